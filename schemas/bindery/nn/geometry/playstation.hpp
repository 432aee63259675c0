#pragma once

#include <bindery/nn/geometry/opengl.hpp>

/// Geometry on Sony's machines. These layouts are known in part, so records keep whatever follows the known members.
namespace bindery::nn {
namespace ps2 {

template <storage S> struct Vertices {
    u32 format;
    derived<i32> quadword_count;
    bytes<S> packet; ///< VIF commands that hold whole strips
    derived<i32> bone_count;
    list<S, u32, 4> bones; ///< palette slots

    static constexpr auto rules =
        layout(field("quadword_count", equals(at("packet") / 16)),
               field("packet", pointed(phase::vertex_lists), aligned(16), counted(16 * at("quadword_count"))),
               field("bones", array_of("bone_count", phase::vertex_lists)));
};

/// Its length is not stored: it has as many elements as the model's list has vertices.
template <storage S> struct MorphArray {
    u32 type;
    maybe<relocatable<S>> elements;

    static constexpr auto rules = layout(field("elements", pointed(phase::vertex_lists), aligned(16)));
};

template <storage S> struct MorphVertices {
    i32 strip_count;
    MorphArray<S> positions;
    MorphArray<S> normals;
    MorphArray<S> colours;
    MorphArray<S> uvs;
    MorphArray<S> weights;
};

template <storage S> struct VertexList {
    u32 type = 1;
    VertexChoice<S, Vertices<S>, MorphVertices<S>> record;

    static constexpr auto rules = layout(
        field("record", vertex_pointer, option("playstation2", !common_bits && !one_of(platform_bits, 0x10, 0x30)),
              option("morph", !common_bits && platform_bits == 0x10), other_vertex_options(platform_bits == 0x30)));
};

} // namespace ps2

namespace psp {

template <storage S> struct Vertices {
    u32 unknown_1;
    u32 format;              ///< the hardware's vertex type
    std::array<u8, 5> sizes; ///< of weights, UV, colour, normal and position
    u8 stride;
    u16 reserved;
    maybe<relocatable<S>> strip_lengths;
    bytes<S> vertices;
    list<S, u32, 4> bones; ///< palette slots
    derived<u32> bone_count;
    stated<u32> vertex_count;
    u32 unknown_2;
    relocatable<S> rest;

    static constexpr auto rules =
        layout(interleaved_rules(phase::vertex_lists), field("strip_lengths", pointed(phase::vertex_lists)),
               field("bones", array_of("bone_count", phase::vertex_lists)));
};

template <storage S> struct VertexList {
    u32 type = 1;
    VertexChoice<S, Vertices<S>> record;

    static constexpr auto rules =
        layout(field("record", vertex_pointer, option("psp", !common_bits), other_vertex_options(false)));
};

} // namespace psp

namespace ps3 {

template <storage S> struct Vertices {
    u32 format;
    u32 stride;
    stated<u32> vertex_count;
    bytes<S> vertices;
    derived<u32> bone_count;
    list<S, u16, 12> bones; ///< palette slots
    relocatable<S> rest;

    static constexpr auto rules =
        layout(interleaved_rules(phase::vertex_lists), field("bones", array_of("bone_count", phase::vertex_lists)));
};

template <storage S> struct VertexList {
    u32 type = 1;
    VertexChoice<S, Vertices<S>> record;

    static constexpr auto rules =
        layout(field("record", vertex_pointer, option("playstation3", !common_bits && platform_bits != 4),
                     other_vertex_options(platform_bits == 4)));
};

template <storage S> struct PrimitiveList {
    u32 type = 1;
    PrimitiveChoice<S, gl::Primitives<S>> record;

    // Only the first five words are known to be OpenGL's, so the next two must look like its buffer.
    static constexpr auto has_buffer = peek(24) > 0 && peek(24) + peek(20) <= here() + remaining();
    static constexpr auto rules = layout(
        field("record", primitive_pointer, option("opengl", !common_bits && has_buffer), other_primitive_options));
};

} // namespace ps3
} // namespace bindery::nn
