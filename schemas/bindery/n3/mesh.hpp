#pragma once

#include <bindery/n3/common.hpp>

namespace bindery::n3 {

struct Collapse {
    i32 indices_gained;
    i32 change_count;
    i32 vertices_gained;
    i32 change_start; ///< may be negative when there are no changes
    i32 collapse_to;
    u8 must_continue;
    std::array<std::byte, 3> padding;
};

struct LodControl {
    f32 distance;
    i32 vertex_count;
};

/// `n3pmesh`
template <storage S> struct ProgressiveMesh {
    text<S> name;
    derived<i32> collapse_count;
    derived<i32> index_change_count;
    derived<i32> vertex_count;
    derived<i32> index_count;
    i32 least_vertex_count;
    i32 least_index_count;
    list<S, Vertex> vertices;
    list<S, u16> indices; ///< in their fully collapsed state
    list<S, Collapse> collapses;
    list<S, i32> index_changes;
    list<S, LodControl, 4> lod_controls;

    static constexpr auto rules =
        layout(field("vertices", counted_by("vertex_count")), field("indices", counted_by("index_count")),
               field("collapses", counted_by("collapse_count")),
               field("index_changes", counted_by("index_change_count")), field("lod_controls", prefixed<i32>));
};

/// `n3mesh`
template <storage S> struct Mesh {
    list<S, Vertex> vertices;
    list<S, u16> indices;

    static constexpr auto rules = layout(field("vertices", prefixed<i32>), field("indices", prefixed<i32>));
};

/// `n3vmesh`. Without indices, each three vertices are a triangle.
template <storage S> struct CollisionMesh {
    text<S> name;
    list<S, Vec3> vertices;
    list<S, u16> indices;

    static constexpr auto rules = layout(field("vertices", prefixed<i32>), field("indices", prefixed<i32>));
};

} // namespace bindery::n3
