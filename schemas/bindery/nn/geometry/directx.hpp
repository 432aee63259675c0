#pragma once

#include <bindery/nn/geometry/common.hpp>

namespace bindery::nn::dx {

/// Bits of a vertex list's `format`. Bits 16 to 19 count the UV sets.
namespace vertex_format {
inline constexpr u32 position = 0x1, normal = 0x2, colour = 0x8, second_colour = 0x10, tangent = 0x40, binormal = 0x100,
                     bone_numbers = 0x400, packed_weights = 0x800, four_weights = 0x7000;
}

template <storage S> struct Vertices {
    u32 format;
    u32 fvf; ///< the same attributes as a Direct3D code
    u32 stride;
    stated<u32> vertex_count;
    bytes<S> vertices;
    derived<i32> bone_count;
    list<S, u32, 4> bones; ///< palette slots
    std::array<u32, 5> run_time;

    static constexpr auto rules =
        layout(interleaved_rules(phase::vertex_buffers), field("bones", array_of("bone_count", phase::vertex_lists)));
};

template <storage S> struct VertexList {
    u32 type = 1; ///< 2 in a morph target
    VertexChoice<S, Vertices<S>> record;

    static constexpr auto rules =
        layout(field("record", vertex_pointer, option("directx", !common_bits && one_of(platform_bits, 1, 2)),
                     other_vertex_options(platform_bits == 4)));
};

template <storage S> struct Strips {
    static constexpr u32 wide_indices = 0x8000;

    u32 format = 0x4810;
    derived<u32> index_count;
    derived<u32> strip_count;
    list<S, u16, 4> lengths;
    choice<list<S, u16>, list<S, u32>> indices;
    std::array<u32, 3> run_time;

    static constexpr auto rules = layout(field("lengths", array_of("strip_count", phase::indices)),
                                         field("indices", array_of("index_count", phase::indices),
                                               option("u16", !(at("format") & wide_indices)), otherwise("u32")));
};

template <storage S> struct PrimitiveList {
    u32 type = 1;
    PrimitiveChoice<S, Strips<S>> record;

    static constexpr auto rules = layout(field(
        "record", primitive_pointer, option("directx", !common_bits && platform_bits == 1), other_primitive_options));
};

} // namespace bindery::nn::dx
