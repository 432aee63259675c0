#pragma once

#include <bindery/nn/mesh.hpp>
#include <bindery/nn/playback.hpp>

/// Node matrices, at rest and under a motion, and the matrix palette.
namespace bindery::nn {

/// An extended node's parent is found by searching, so their number is limited.
inline constexpr std::size_t most_extended_nodes = 4096;

/// A translation, binary Euler angles and a scale.
struct EulerPose {
    Vec3 translation{};
    Vec3 angles{};
    Vec3 scale = scene::unit_scale;
};

struct NodePose {
    u32 type = 0; ///< of `node_flag`
    i32 parent = -1;
    i32 palette_slot = -1;
    Mat4 inverse_bind = scene::identity;
    EulerPose rest{};

    scene::Trs local{};
    Mat4 world = scene::identity;
    bool hidden = false; ///< by its own flag, an ancestor's `hide_branch` or the motion

    /// Used while posing.
    struct {
        Vec3 angles;
        bool has_quaternion, hidden_by_motion, hides_branch, is_placed;
        i32 waiting_child;
    } work{};

    RotationOrder order() const { return static_cast<RotationOrder>((type & node_flag::rotation_order_mask) >> 8); }
};

constexpr Mat4 to_matrix(const Mat4& matrix) { return matrix; }
constexpr Mat4 to_matrix(const Mat3x4& rows) {
    const auto column = [&rows](std::size_t i) { return Vec3{rows.m[i], rows.m[4 + i], rows.m[8 + i]}; };
    return scene::from_columns(column(0), column(1), column(2), column(3));
}

namespace decode {

template <class AnyNode> NodePose pose_of(const AnyNode& node, i32 parent) {
    NodePose pose{node.type, parent, node.palette_slot};
    const auto [x, y, z] = node.rotation;
    if (!(node.type & node_flag::unit_inverse_bind)) pose.inverse_bind = to_matrix(node.inverse_bind);
    if (!(node.type & node_flag::unit_translation)) pose.rest.translation = node.translation;
    if (!(node.type & node_flag::unit_rotation))
        pose.rest.angles = {static_cast<f32>(x), static_cast<f32>(y), static_cast<f32>(z)};
    if (!(node.type & node_flag::unit_scaling)) pose.rest.scale = node.scaling;
    return pose;
}

/// What tells one extended node from another, in either storage.
template <class Pointer> u32 identity_of(const Pointer& pointer) {
    if constexpr (requires { pointer.address; })
        return pointer.address;
    else
        return pointer.index;
}

template <class Pointers, class Link> i32 place_of(const Pointers& pointers, const Link& link) {
    if (!link) return -1;
    u32 place = 0;
    while (place < pointers.size() && identity_of(pointers[place].node) != identity_of(link)) ++place;
    return static_cast<i32>(place);
}

inline void place_node(NodePose& node, const NodePose* parent, const Mat4& placement) {
    const Mat4& above = parent ? parent->world : placement;
    const Mat4& axes = node.type & node_flag::inherit_only_translation ? placement : above;
    const auto axis = [&](u32 i) {
        const bool resets = &axes == &above && (node.type & node_flag::reset_scaling_x << i);
        return resets ? scene::normalised(scene::column(axes, i)) : scene::column(axes, i);
    };
    const Vec3 origin =
        scene::transform_point(node.type & node_flag::ik_effector ? placement : above, node.local.translation);
    node.world = scene::from_columns(axis(0), axis(1), axis(2), origin) *
                 scene::to_matrix({{}, node.local.rotation, node.local.scale});
    node.work.hides_branch = (node.type & node_flag::hide_branch) || (parent && parent->work.hides_branch);
    node.hidden = node.work.hides_branch || node.work.hidden_by_motion || (node.type & node_flag::hide);
    node.work.is_placed = true;
}

inline void begin_pose(std::span<NodePose> nodes) {
    for (NodePose& node : nodes) {
        node.local = {node.rest.translation, scene::no_rotation, node.rest.scale};
        node.work = {node.rest.angles, false, false, false, false, -1};
    }
}

inline void apply_track(u32 channels, const TrackValue& value, NodePose& node) {
    u32 next = 0;
    const auto replace = [&](u32 group, Vec3& components) {
        u32 bit = group & (0 - group);
        for (f32* component : {&components.x, &components.y, &components.z}) {
            if ((channels & bit) && next < value.size) *component = static_cast<f32>(value.numbers[next++]);
            bit <<= 1;
        }
    };
    if (value.size == 4) {
        node.local.rotation = value.quaternion();
        node.work.has_quaternion = true;
        return;
    }
    replace(channel::translation, node.local.translation);
    replace(channel::rotation, node.work.angles);
    replace(channel::scaling, node.local.scale);
    if (channels & channel::node_hide) node.work.hidden_by_motion = value.numbers[0] != 0;
}

inline void end_pose(std::span<NodePose> nodes) {
    for (NodePose& node : nodes)
        if (!node.work.has_quaternion) node.local.rotation = rotation_of(node.work.angles, node.order());
}

} // namespace decode

/// Works out each `world` and `hidden` from the `local`s. Parents may come in any order. IK chains are not solved.
/// It fails only if the parents make no tree, which `rest_pose` has ruled out.
inline maybe<error> place_nodes(std::span<NodePose> nodes, const Mat4& placement = scene::identity) {
    const auto at = [nodes](i32 index) { return index < 0 ? nullptr : &nodes[static_cast<u32>(index)]; };
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].parent >= 0 && !decode::has_index(nodes, nodes[i].parent))
            return in_element(invalid("no such parent", nodes[i].parent), "nodes", i);
        nodes[i].work.is_placed = false;
        nodes[i].work.waiting_child = -1;
    }
    for (i32 first = 0; decode::has_index(nodes, first); ++first) {
        if (at(first)->work.is_placed) continue;
        // Climb to the highest ancestor that is not yet placed, and leave a trail to come back down.
        i32 top = first;
        while (NodePose* const parent = at(at(top)->parent)) {
            if (parent->work.is_placed) break;
            if (parent->work.waiting_child >= 0)
                return in_element(invalid("a node is its own ancestor", top), "nodes", top);
            parent->work.waiting_child = std::exchange(top, at(top)->parent);
        }
        for (NodePose* node = at(top); node; node = at(node->work.waiting_child))
            decode::place_node(*node, at(node->parent), placement);
    }
    return {};
}

/// Poses `node_count(object)` nodes as the model stores them, without the heap.
template <class S, class Family>
result<std::span<NodePose>> rest_pose(const Object<S, Family>& object, std::span<NodePose> room) {
    const std::size_t count = node_count(object);
    if (room.size() < count) return decode::too_small(count, room.size(), sizeof(NodePose));
    const std::span<NodePose> nodes = room.first(count);
    if (const auto* plain = std::get_if<0>(&object.nodes)) {
        auto pose = nodes.begin();
        for (const auto& node : *plain) *pose++ = decode::pose_of(node, node.parent);
    } else {
        if (count > most_extended_nodes) return invalid("more than 4096 extended nodes", static_cast<i64>(count));
        std::fill(nodes.begin(), nodes.end(), NodePose{});
        for (std::size_t i = 0; i < count; ++i)
            detail::visit_extended_node(object, i, [&](const auto& node) {
                nodes[i] = decode::pose_of(node, decode::place_of(*std::get_if<1>(&object.nodes), node.parent));
            });
    }
    decode::begin_pose(nodes);
    decode::end_pose(nodes);
    if (const auto failure = place_nodes(nodes)) return *failure;
    return nodes;
}

template <class S, class Family> result<vector<NodePose>> rest_pose(const Object<S, Family>& object) {
    vector<NodePose> nodes(node_count(object));
    if (const auto posed = rest_pose(object, std::span<NodePose>(nodes)); !posed) return posed.error();
    return nodes;
}

/// Poses the nodes that `rest_pose` gave. What no active track replaces is at rest, whatever came before.
/// Tracks for nodes that the model lacks are ignored, as is a motion of another category.
template <class S>
void animate(const Motion<S>& motion, f32 frame, std::span<NodePose> nodes, const Mat4& placement = scene::identity) {
    decode::begin_pose(nodes);
    for (const auto& track : motion.tracks) {
        const i32* const target = std::get_if<i32>(&track.target);
        if (!(motion.type & category::node) || !target || !decode::has_index(nodes, *target)) continue;
        NodePose& node = nodes[static_cast<u32>(*target)];
        if (const auto value = value_at(motion, track, frame, node.order()))
            decode::apply_track(track.type, *value, node);
    }
    decode::end_pose(nodes);
    place_nodes(nodes, placement);
}

/// The matrices that take stored vertices to their posed places. Slots that no node fills get the identity.
inline void fill_palette(std::span<const NodePose> nodes, std::span<Mat4> palette) {
    std::fill(palette.begin(), palette.end(), scene::identity);
    for (const NodePose& node : nodes)
        if (decode::has_index(palette, node.palette_slot))
            palette[static_cast<u32>(node.palette_slot)] = node.world * node.inverse_bind;
}

} // namespace bindery::nn
