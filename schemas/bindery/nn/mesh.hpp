#pragma once

#include <bindery/nn/object.hpp>

/// Geometry in a form that belongs to no platform: right-handed, in the model's bind space, UV (0, 0) at the top left.
namespace bindery::nn {

inline constexpr u32 most_uv_sets = 4;
inline constexpr u32 most_influences = 8;

struct Influence {
    u32 slot; ///< in the matrix palette; not a node's index
    f32 weight;
};

/// A vertex's indices into its list's arrays, the position's first. Unused ones are `no_entry`.
using Corner = std::array<u32, 3 + most_uv_sets>;

struct Vertex {
    Vec3 position{};
    Vec3 normal{};
    Rgba colour{1, 1, 1, 1};
    std::array<Vec2, most_uv_sets> uvs{};
    std::array<Influence, most_influences> influences{};
    u32 influence_count = 0;
    Corner source{};

    std::span<const Influence> skin() const { return {influences.data(), influence_count}; }
};

/// Which members of the vertices come from the file.
struct Attributes {
    bool normals = false;
    bool colours = false;
    bool weights = false; ///< otherwise the mesh is rigid: each vertex has its one slot, at weight 1
    u32 uv_sets = 0;
};

/// Three indices make a triangle, counter-clockwise from the front.
struct Mesh {
    Attributes has{};
    vector<Vertex> vertices{};
    vector<u32> indices{};
};

/// A mesh set, with what its sub-object adds.
struct Draw {
    u32 type; ///< of `sub_object_flag`
    i32 node;
    i32 palette_slot;
    i32 material;
    i32 vertex_list;
    i32 primitive_list;
    u32 owner = no_entry; ///< the extended node that has those lists, if it is not the model itself
};

namespace detail {

/// Calls `visit` with an extended node, if there is one at this place in the node list.
template <class S, class Family, class Visit>
void visit_extended_node(const Object<S, Family>& object, std::size_t index, Visit visit) {
    const auto* pointers = std::get_if<1>(&object.nodes);
    if (!pointers || index >= pointers->size()) return;
    const auto pointer = (*pointers)[index].node;
    if (object.extended_nodes.has(pointer)) visit(object.extended_nodes[pointer]);
}

/// Calls `use` with the record that has a draw's materials, vertex lists and primitive lists.
template <class S, class Family, class Use>
maybe<error> with_lists(const Object<S, Family>& object, const Draw& draw, Use use) {
    if (draw.owner == no_entry) return use(object);
    maybe<error> failure = invalid("no such node has meshes", draw.owner);
    visit_extended_node(object, draw.owner, [&](const auto& node) {
        if (!node.meshes.empty()) failure = use(node.meshes[0]);
    });
    return failure;
}

} // namespace detail

template <class S, class Family> std::size_t node_count(const Object<S, Family>& object) {
    return std::visit([](const auto& nodes) { return nodes.size(); }, object.nodes);
}

/// Calls `visit(const Draw&)` in drawing order, also for the mesh sets that hang from extended nodes.
template <class S, class Family, class Visit> void for_each_mesh_set(const Object<S, Family>& object, Visit visit) {
    for (const auto& group : object.sub_objects)
        for (const auto& set : group.mesh_sets)
            visit(Draw{group.type, set.node, set.palette_slot, set.material, set.vertex_list, set.primitive_list});
    for (u32 index = 0; index < node_count(object); ++index)
        detail::visit_extended_node(object, index, [&](const auto& node) {
            for (const auto& meshes : node.meshes)
                for (const auto& group : meshes.sub_objects)
                    for (const auto& set : group.mesh_sets)
                        visit(Draw{group.type | set.type,
                                   static_cast<i32>(index),
                                   set.palette_slot,
                                   group.material,
                                   set.vertex_list,
                                   -1,
                                   index});
        });
}

} // namespace bindery::nn
