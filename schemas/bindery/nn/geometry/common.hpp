#pragma once

#include <bindery/nn/common.hpp>
#include <bindery/nn/phases.hpp>

/// The geometry that any platform may use, and the typed pointers that choose between it and a platform's own.
namespace bindery::nn {

/// Bits of a typed pointer that select the common format.
namespace common_type {
inline constexpr u32 mask = 0xFF0000;
inline constexpr u32 vertices = 0x10000, morph = 0x20000, unchanged = 0x40000;
inline constexpr u32 strips_r = 0x10000, strips_l = 0x20000, triangles = 0x40000, quads = 0x80000,
                     triangles_and_quads = 0x100000;
} // namespace common_type

/// A vertex buffer of `stride` bytes a vertex.
constexpr auto interleaved_rules(int phase) {
    return fields(field("vertex_count", equals(at("vertices") / at("stride"))),
                  field("vertices", pointed(phase), counted(at("stride") * at("vertex_count"))));
}

template <storage S> struct CommonArray {
    u32 type; ///< which attributes an element has
    stated<i32> vertex_count;
    u32 stride;
    bytes<S> vertices;

    static constexpr auto rules = layout(interleaved_rules(phase::vertex_lists));
};

template <storage S> struct CommonVertices {
    std::array<CommonArray<S>, 4> arrays; ///< the first has the positions
};

template <storage S> struct CommonStrips {
    u32 arrays_used; ///< bit k: a vertex has an index into array k
    i32 indices_per_vertex;
    derived<i32> strip_count;
    list<S, u16> lengths;
    list<S, u16> indices;

    static constexpr auto rules = layout(
        field("lengths", array_of("strip_count", phase::primitive_lists)),
        field("indices", pointed(phase::primitive_lists), counted(total_of("lengths") * at("indices_per_vertex"))));
};

template <storage S, int Corners> struct Polygons {
    argument<i32> indices_per_vertex;
    derived<i32> count;
    list<S, u16> indices;

    static constexpr auto rules = layout(
        field("count", equals(at("indices") / (Corners * at("indices_per_vertex")))),
        field("indices", pointed(phase::primitive_lists), counted(at("count") * Corners * at("indices_per_vertex"))));
};

template <storage S> struct CommonPolygons {
    argument<u32> type;
    u32 arrays_used;
    i32 indices_per_vertex;
    maybe<Polygons<S, 3>> triangles;
    maybe<Polygons<S, 4>> quads;

    static constexpr auto rules =
        layout(field("triangles", when(!(at("type") & common_type::quads)), pass("indices_per_vertex")),
               field("quads", when(!(at("type") & common_type::triangles)), pass("indices_per_vertex")));
};

inline constexpr auto common_bits = at("type") & common_type::mask;
inline constexpr auto platform_bits = at("type") & 0xFFFF;

/// A morph target's entry for a vertex list that it leaves alone.
struct Unchanged {};

/// The options of a vertex list pointer that follow the platform's own.
constexpr auto other_vertex_options(const auto& is_unchanged) {
    return all_of(option("common", one_of(common_bits, common_type::vertices, common_type::morph)),
                  option("unchanged", common_bits == common_type::unchanged || (!common_bits && is_unchanged)),
                  otherwise("unknown"));
}
template <storage S, class... Own>
using VertexChoice = maybe<choice<Own..., CommonVertices<S>, Unchanged, relocatable<S>>>;

inline constexpr auto other_primitive_options =
    all_of(option("common_strips", one_of(common_bits, common_type::strips_r, common_type::strips_l)),
           option("common_polygons",
                  one_of(common_bits, common_type::triangles, common_type::quads, common_type::triangles_and_quads)),
           otherwise("unknown"));
template <storage S, class... Own>
using PrimitiveChoice = maybe<choice<Own..., CommonStrips<S>, CommonPolygons<S>, relocatable<S>>>;

inline constexpr auto vertex_pointer = all_of(pointed(phase::vertex_lists), pass("type"));
inline constexpr auto primitive_pointer = all_of(pointed(phase::primitive_lists), pass("type"));

/// For platforms whose own geometry has no indices.
template <storage S> struct CommonPrimitiveList {
    u32 type;
    PrimitiveChoice<S> record;

    static constexpr auto rules = layout(field("record", primitive_pointer, other_primitive_options));
};

} // namespace bindery::nn
