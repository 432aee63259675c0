#pragma once

#include <bindery/n3/common.hpp>

namespace bindery::n3 {

struct SkinVertex {
    Vec3 position; ///< the game overwrites it; skin from the bind position
    Vec3 normal;
};

template <storage S> struct Influence {
    Vec3 bind_position;
    derived<i32> joint_count;
    std::array<u32, 2> stale_pointers;
    list<S, i32, 4> joints;
    list<S, f32, 4> weights; ///< empty for a single joint

    static constexpr auto rules = layout(field("joints", counted_by("joint_count")),
                                         field("weights", when(at("joint_count") >= 2), counted_by("joint_count")));
};

/// `n3cskin`
template <storage S> struct Skin {
    text<S> name;
    derived<i32> face_count;
    derived<i32> vertex_count;
    derived<i32> uv_count;
    list<S, SkinVertex> vertices;
    list<S, u16> indices;
    list<S, Vec2> uvs;
    list<S, u16> uv_indices;
    list<S, Influence<S>> influences;

    static constexpr auto is_filled = at("face_count") != 0 && at("vertex_count") != 0;
    static constexpr auto rules = layout(
        field("face_count", equals(at("indices") / 3)), field("vertices", when(is_filled), counted_by("vertex_count")),
        field("indices", when(is_filled), counted(3 * at("face_count"))),
        field("uvs", when(is_filled), counted_by("uv_count")),
        field("uv_indices", when(at("uv_count") > 0 && is_filled), counted(3 * at("face_count"))),
        field("influences", when(is_filled), counted_by("vertex_count")));
};

/// `n3cskins`
template <storage S> struct Skins {
    text<S> name;
    std::array<Skin<S>, 4> levels; ///< the finest first; any may be empty
};

} // namespace bindery::n3
