#pragma once

#include <bindery/n3/animation.hpp>
#include <bindery/n3/character.hpp>
#include <bindery/n3/skin.hpp>
#include <bindery/scene/math.hpp>

#include <algorithm>
#include <vector>

/// Tracks, poses and skinning, in the game's own left-handed space. Time is counted in frames.
namespace bindery::n3 {

inline constexpr float frames_per_second = 30;

namespace detail {

template <class Keys, class Value, class Blend>
Value sample_keys(const Keys& keys, maybe<f32> rate, float frame, Value fallback, Blend blend) {
    const float place = frame * rate.value_or(0) / frames_per_second;
    if (keys.empty() || !(place >= 0)) return fallback;
    const std::size_t last = keys.size() - 1;
    if (place >= static_cast<float>(last)) return keys[last];
    const auto index = static_cast<std::size_t>(place);
    return blend(keys[index], keys[index + 1], place - static_cast<float>(index));
}

} // namespace detail

/// A track's value at a frame. Its last key holds; before frame 0, or without keys of this kind, `fallback` does.
template <storage S> Vec3 sample(const Track<S>& track, float frame, Vec3 fallback) {
    return detail::sample_keys(track.vectors, track.rate, frame, fallback, scene::lerp);
}
template <storage S> Quat sample(const Track<S>& track, float frame, Quat fallback) {
    return detail::sample_keys(track.rotations, track.rate, frame, fallback, scene::slerp);
}

template <storage S> scene::Trs sample(const Transform<S>& transform, float frame) {
    return {sample(transform.position_keys, frame, transform.position),
            sample(transform.rotation_keys, frame, transform.rotation),
            sample(transform.scale_keys, frame, transform.scale)};
}

/// Where a shape or a character stands. The game skips a rotation whose w is exactly 0.
template <storage S> scene::Trs stance(const Transform<S>& transform, float frame = 0) {
    scene::Trs placed = sample(transform, frame);
    if (placed.rotation.w == 0) placed.rotation = scene::no_rotation;
    return placed;
}

/// A joint's values, with its orientation folded into its rotation. Only `joint_matrix` puts them together rightly.
template <storage S> scene::Trs sample(const Joint<S>& joint, float frame) {
    scene::Trs values = sample(joint.transform, frame);
    if (joint.orientation_keys)
        values.rotation = sample(*joint.orientation_keys, frame, scene::no_rotation) * values.rotation;
    return values;
}

/// From a joint's space to its parent's. Unlike other transforms, a joint rotates before it scales.
inline Mat4 joint_matrix(const scene::Trs& values) {
    return scene::to_matrix({values.translation, scene::no_rotation, values.scale}) *
           scene::to_matrix({.rotation = values.rotation});
}

/// Visits the joints in the order of their numbers. `visit(joint, inherited)` returns what the children inherit.
template <storage S, class Inherited, class Visit>
void for_each_joint(const Joint<S>& joint, const Inherited& inherited, const Visit& visit) {
    const Inherited handed_down = visit(joint, inherited);
    for (const auto& child : joint.children) for_each_joint(child, handed_down, visit);
}

/// For each joint, the matrix from its space to the character's. Frame 0 is the bind pose.
template <storage S> std::vector<Mat4> pose(const Skeleton<S>& skeleton, float frame) {
    std::vector<Mat4> matrices;
    for_each_joint(skeleton.root, scene::identity, [&](const Joint<S>& joint, const Mat4& parent) {
        return matrices.emplace_back(parent * joint_matrix(sample(joint, frame)));
    });
    return matrices;
}

/// For each joint, the matrix from the character's space in the bind pose to its own.
template <storage S> std::vector<Mat4> inverse_bind_pose(const Skeleton<S>& skeleton) {
    std::vector<Mat4> matrices = pose(skeleton, 0);
    for (Mat4& matrix : matrices) matrix = scene::inverse(matrix).value_or(scene::identity);
    return matrices;
}

/// A single joint has no stored weight.
template <storage S> float weight(const Influence<S>& influence, std::size_t index) {
    return index < influence.weights.size() ? influence.weights[index] : 1;
}

/// Where a skin's vertex is in a pose. Joints that the skeleton lacks count for nothing.
template <storage S>
Vec3 skinned_position(const Influence<S>& influence, std::span<const Mat4> posed, std::span<const Mat4> inverse_bind) {
    Vec3 sum{};
    for (std::size_t i = 0; i < influence.joints.size(); ++i) {
        const auto joint = static_cast<std::size_t>(influence.joints[i]);
        if (joint >= std::min(posed.size(), inverse_bind.size())) continue;
        const Vec3 in_joint = scene::transform_point(inverse_bind[joint], influence.bind_position);
        sum = sum + scene::transform_point(posed[joint], in_joint) * weight(influence, i);
    }
    return sum;
}

/// From a plug's mesh to the space of the joint that carries it.
template <storage S> Mat4 plug_matrix(const Plug<S>& plug) {
    const auto axis = [&plug](std::size_t index) { return scene::column(plug.rotation, index); };
    return scene::from_columns(axis(0) * plug.scale.x,
                               axis(1) * plug.scale.y,
                               axis(2) * plug.scale.z,
                               scene::scaled(plug.position, plug.scale));
}

/// The frame that a clip shows after some seconds, held at its end. An unused clip shows its start.
template <storage S> float frame_at(const Clip<S>& clip, float seconds) {
    return std::max(clip.start, std::min(clip.start + seconds * clip.speed, clip.end));
}

} // namespace bindery::n3
