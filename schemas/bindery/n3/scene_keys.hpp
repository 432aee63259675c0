#pragma once

#include <bindery/n3/pose.hpp>
#include <bindery/scene/builder.hpp>

/// The game's tracks as the channels of an animation.
namespace bindery::n3::detail {

/// A stretch of the time line, and the frames that it plays a second.
struct Stretch {
    float start = 0;
    float end = 0;
    float speed = frames_per_second;
};

/// An unused clip holds its first frame.
inline Stretch stretch_of(const Clip<owned>& clip) {
    const bool plays = clip.speed > 0 && clip.end > clip.start;
    return plays ? Stretch{clip.start, clip.end, clip.speed} : Stretch{clip.start, clip.start};
}

inline std::size_t key_count(const Track<owned>& track) { return track.vectors.size() + track.rotations.size(); }

/// The frames from one key to the next; 0 for a track that does not move.
inline float key_spacing(const Track<owned>& track) {
    const float spacing = frames_per_second / track.rate.value_or(0);
    return std::isnormal(spacing) && spacing > 0 && key_count(track) > 0 ? spacing : 0;
}

/// From frame 0 to the last key.
inline Stretch whole_stretch(const Transform<owned>& transform) {
    Stretch whole;
    for (const auto* track : {&transform.position_keys, &transform.rotation_keys, &transform.scale_keys})
        whole.end = std::max(whole.end, key_spacing(*track) * static_cast<float>(key_count(*track) - 1));
    return whole;
}

/// The ends of the stretch, and the frame of each key between them. None if the tracks are empty.
inline std::vector<float> key_frames(std::initializer_list<const Track<owned>*> tracks, Stretch stretch) {
    std::vector<float> frames;
    for (const Track<owned>* track : tracks) {
        const float spacing = track ? key_spacing(*track) : 0;
        if (spacing == 0 || !std::isfinite(stretch.end - stretch.start)) continue;
        frames.insert(frames.end(), {stretch.start, stretch.end});
        const auto first_key_from = [&](float frame) {
            const auto count = static_cast<float>(key_count(*track));
            return static_cast<std::size_t>(std::clamp(std::ceil(frame / spacing), 0.0F, count));
        };
        for (std::size_t key = first_key_from(stretch.start); key < first_key_from(stretch.end); ++key)
            frames.push_back(static_cast<float>(key) * spacing);
    }
    std::ranges::sort(frames);
    frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    return frames;
}

/// What moves a node, or two: a joint that scales unevenly needs a second node for its rotation.
struct Mover {
    const Transform<owned>* transform;
    const Joint<owned>* joint; ///< Null for a shape.
    std::size_t outer_node;
    std::size_t rotating_node;

    [[nodiscard]] scene::Trs at(float frame) const { return joint ? sample(*joint, frame) : stance(*transform, frame); }
};

inline void add_channels(scene::Builder& builder, scene::Animation& animation, const Mover& mover, Stretch stretch) {
    const auto add = [&](std::size_t node, scene::Property property, auto part, const std::vector<float>& frames) {
        if (!builder.afford(frames.size() + 1) || frames.empty()) return;
        scene::Channel channel{node, property};
        for (const float frame : frames) channel.add((frame - stretch.start) / stretch.speed, mover.at(frame).*part);
        animation.channels.push_back(std::move(channel));
    };
    const Transform<owned>& transform = *mover.transform;
    const auto* orientation = mover.joint && mover.joint->orientation_keys ? &*mover.joint->orientation_keys : nullptr;
    using scene::Property;
    add(mover.outer_node,
        Property::translation,
        &scene::Trs::translation,
        key_frames({&transform.position_keys}, stretch));
    add(mover.rotating_node,
        Property::rotation,
        &scene::Trs::rotation,
        key_frames({&transform.rotation_keys, orientation}, stretch));
    add(mover.outer_node, Property::scale, &scene::Trs::scale, key_frames({&transform.scale_keys}, stretch));
}

} // namespace bindery::n3::detail
