#pragma once

#include <bindery/scene/scene.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <set>
#include <span>

/// Games tolerate what glTF forbids: numbers that are not finite, indices that dangle, repeated frames.
/// `repair` settles all of it in one place, so that a conversion can pass on what a file says.
namespace bindery::scene {

namespace detail {

/// Replaces each float of a record that is not finite.
template <class Record> void make_finite(Record& record, const Record& fallback = {}) {
    auto floats = floats_of(record);
    for (std::size_t i = 0; i < floats.size(); ++i)
        if (!std::isfinite(floats[i])) floats[i] = floats_of(fallback)[i];
    record = std::bit_cast<Record>(floats);
}

inline float saturated(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }
inline Rgb saturated(Rgb c) { return {saturated(c.r), saturated(c.g), saturated(c.b)}; }
inline Rgba saturated(Rgba c) { return {saturated(c.r), saturated(c.g), saturated(c.b), saturated(c.a)}; }

inline void forget_if_dangling(Index& index, std::size_t count) {
    if (index && *index >= count) index.reset();
}

/// Drops the triangles that lack a corner, and the vertices that no triangle uses.
inline void keep_drawable(Primitive& primitive) {
    const std::size_t count = primitive.positions.size();
    const auto usable = [&](std::uint32_t index) { return index < count && is_finite(primitive.positions[index]); };
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
        const auto corners = std::span(primitive.indices).subspan(i, 3);
        if (std::ranges::all_of(corners, usable)) indices.insert(indices.end(), corners.begin(), corners.end());
    }
    std::vector<std::uint32_t> used(count);
    for (const std::uint32_t index : indices) used[index] = 1;
    std::vector<std::uint32_t> moved_to(count);
    std::exclusive_scan(used.begin(), used.end(), moved_to.begin(), std::uint32_t{0});
    for (std::uint32_t& index : indices) index = moved_to[index];
    primitive.indices = std::move(indices);

    const auto compact = [&]<class T>(std::vector<T>& attribute) {
        std::vector<T> kept;
        for (std::size_t i = 0; i < count && attribute.size() == count; ++i)
            if (used[i] != 0) kept.push_back(std::move(attribute[i]));
        attribute = std::move(kept);
    };
    compact(primitive.positions);
    compact(primitive.normals);
    compact(primitive.uvs);
    compact(primitive.colours);
    compact(primitive.influences);
    for (MorphTarget& target : primitive.targets) {
        compact(target.positions);
        compact(target.normals);
    }
}

/// Leaves each joint once, the strongest first (many viewers read only four), with weights that sum to 1.
inline void repair(std::vector<Influence>& influences, std::size_t joints) {
    std::ranges::stable_sort(influences, {}, &Influence::joint);
    double sum = 0;
    std::vector<Influence> kept;
    for (const auto [joint, weight] : influences) {
        constexpr float least = 1e-9F;
        if (joint >= joints || !(weight > least)) continue;
        if (kept.empty() || kept.back().joint != joint) kept.push_back({joint, 0});
        kept.back().weight += saturated(weight);
    }
    for (const Influence& influence : kept) sum += static_cast<double>(influence.weight);
    for (Influence& influence : kept)
        influence.weight = static_cast<float>(static_cast<double>(influence.weight) / sum);
    std::ranges::stable_sort(kept, std::greater{}, &Influence::weight);
    influences = kept.empty() ? std::vector<Influence>{{0, 1}} : std::move(kept);
}

inline void repair(Primitive& primitive, const Scene& scene, std::size_t targets, std::size_t joints) {
    keep_drawable(primitive);
    const std::size_t count = primitive.positions.size();
    const std::vector<Vec3> computed = smooth_normals(primitive);
    for (std::size_t i = 0; i < primitive.normals.size(); ++i)
        primitive.normals[i] = normalised(primitive.normals[i], computed[i]);

    forget_if_dangling(primitive.material, scene.materials.size());
    if (primitive.material && scene.materials[*primitive.material].image) primitive.uvs.resize(count);
    for (Vec2& uv : primitive.uvs) make_finite(uv);
    for (Rgba& colour : primitive.colours) colour = saturated(colour);

    primitive.influences.resize(joints > 0 ? count : 0);
    for (auto& influences : primitive.influences) repair(influences, joints);

    primitive.targets.resize(targets);
    for (MorphTarget& target : primitive.targets) {
        if (primitive.normals.empty()) target.normals.clear();
        for (Vec3& offset : target.positions) make_finite(offset);
        for (Vec3& offset : target.normals) make_finite(offset);
    }
}

/// Cuts each loop of parents at one place.
inline void repair_tree(std::vector<Node>& nodes) {
    for (Node& node : nodes) forget_if_dangling(node.parent, nodes.size());
    std::vector<Index> reached_from(nodes.size());
    for (std::size_t start = 0; start < nodes.size(); ++start)
        for (Index at = start; at && !reached_from[*at]; at = nodes[*at].parent) {
            reached_from[*at] = start;
            Index& parent = nodes[*at].parent;
            if (parent && reached_from[*parent] == start) parent.reset();
        }
}

/// A joint whose node is missing or already taken gets a node of its own, which stays with the taken one.
inline void repair(Skin& skin, std::vector<Node>& nodes, std::size_t given_nodes) {
    std::set<std::size_t> taken;
    for (auto& [node, matrix] : skin.joints) {
        if (node >= given_nodes) node = add(nodes, Node{});
        if (!taken.insert(node).second) node = add(nodes, Node{.parent = node});
        make_finite(matrix, identity);
        matrix = from_columns(column(matrix, 0), column(matrix, 1), column(matrix, 2), column(matrix, 3));
    }
}

/// Leaves keys whose times ascend from 0; of those at one time, the last.
inline void repair(Channel& channel, std::size_t width) {
    Channel kept{channel.node, channel.property, {}, {}, channel.is_stepped};
    Quat previous = no_rotation;
    for (std::size_t i = 0; i < channel.times.size() && (i + 1) * width <= channel.values.size(); ++i) {
        const float time = channel.times[i];
        const auto key = std::span(channel.values).subspan(i * width, width);
        const auto finite = [](float value) { return std::isfinite(value); };
        if (!finite(time) || !std::ranges::all_of(key, finite)) continue;
        if (time < (kept.times.empty() ? 0 : kept.times.back())) continue;
        if (!kept.times.empty() && time == kept.times.back()) {
            kept.times.pop_back();
            kept.values.resize(kept.values.size() - width);
        }
        if (channel.property == Property::rotation) {
            // Tools that blend by component take the short way only between keys on the same side.
            const Quat rotation = normalised(Quat{key[0], key[1], key[2], key[3]});
            previous = dot(previous, rotation) < 0 ? rotation * -1 : rotation;
            kept.add(time, previous);
        } else {
            kept.times.push_back(time);
            kept.values.insert(kept.values.end(), key.begin(), key.end());
        }
    }
    channel = std::move(kept);
}

/// Of a value that never changes, only the first and the last key say anything.
inline void shorten_if_constant(Channel& channel, std::size_t width) {
    const std::span<const float> values(channel.values);
    if (channel.times.size() <= 2 || !std::ranges::equal(values.subspan(width), values.first(values.size() - width)))
        return;
    channel.times = {channel.times.front(), channel.times.back()};
    channel.values.resize(2 * width);
}

inline std::size_t values_per_key(const Channel& channel, const Scene& scene) {
    if (channel.node >= scene.nodes.size()) return 0;
    if (channel.property != Property::weights) return channel.property == Property::rotation ? 4 : 3;
    const Index mesh = scene.nodes[channel.node].mesh;
    return mesh ? scene.meshes[*mesh].target_names.size() : 0;
}

inline void repair(Animation& animation, const Scene& scene) {
    std::set<std::pair<std::size_t, Property>> animated;
    std::vector<Channel> kept;
    for (Channel& channel : animation.channels) {
        const std::size_t width = values_per_key(channel, scene);
        if (width == 0) continue;
        repair(channel, width);
        shorten_if_constant(channel, width);
        if (!channel.times.empty() && animated.emplace(channel.node, channel.property).second)
            kept.push_back(std::move(channel));
    }
    // Games pick clips by position, so one that moves nothing keeps its place.
    if (kept.empty()) kept.emplace_back().add(0, scene.nodes.front().local.translation);
    animation.channels = std::move(kept);
}

inline void repair_meshes(Scene& scene) {
    std::vector<std::size_t> joints(scene.meshes.size());
    for (const Node& node : scene.nodes) {
        if (!node.mesh || !node.skin) continue;
        const std::size_t count = scene.skins[*node.skin].joints.size();
        joints[*node.mesh] = joints[*node.mesh] == 0 ? count : std::min(joints[*node.mesh], count);
    }
    std::vector<Mesh> kept;
    std::vector<Index> moved_to(scene.meshes.size());
    for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
        Mesh& mesh = scene.meshes[i];
        for (Primitive& primitive : mesh.primitives) repair(primitive, scene, mesh.target_names.size(), joints[i]);
        std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); });
        if (!mesh.primitives.empty()) moved_to[i] = add(kept, std::move(mesh));
    }
    scene.meshes = std::move(kept);
    for (Node& node : scene.nodes) {
        if (node.mesh) node.mesh = moved_to[*node.mesh];
        if (!node.mesh) node.skin.reset();
    }
}

/// The joints of a skin need a common ancestor.
inline void join_roots(Scene& scene) {
    const auto is_root = [](const Node& node) { return !node.parent && !node.skin; };
    if (scene.skins.empty() || std::ranges::count_if(scene.nodes, is_root) < 2) return;
    for (Node& node : scene.nodes)
        if (is_root(node)) node.parent = scene.nodes.size();
    scene.nodes.push_back({.name = scene.name});
}

} // namespace detail

/// Makes a scene fit for glTF. Nodes, materials and animations keep their positions; meshes that draw nothing go.
inline void repair(Scene& scene) {
    for (Material& material : scene.materials) {
        detail::forget_if_dangling(material.image, scene.images.size());
        material.colour = detail::saturated(material.colour);
        material.emission = detail::saturated(material.emission);
    }
    if (scene.nodes.empty()) scene.nodes.push_back({.name = scene.name});
    detail::repair_tree(scene.nodes);
    for (Node& node : scene.nodes) {
        detail::forget_if_dangling(node.mesh, scene.meshes.size());
        detail::forget_if_dangling(node.skin, scene.skins.size());
        detail::make_finite(node.local, Trs{});
        node.local.rotation = normalised(node.local.rotation);
    }
    const std::size_t given_nodes = scene.nodes.size();
    for (Skin& skin : scene.skins) {
        if (skin.joints.empty()) skin.joints.push_back({given_nodes, identity});
        detail::repair(skin, scene.nodes, given_nodes);
    }
    detail::repair_meshes(scene);
    detail::join_roots(scene);

    std::set<std::string> names;
    for (std::size_t i = 0; i < scene.animations.size(); ++i) {
        std::string& name = scene.animations[i].name;
        while (name.empty() || !names.insert(name).second) name += "#" + std::to_string(i);
        detail::repair(scene.animations[i], scene);
    }
}

} // namespace bindery::scene
