#pragma once

#include <bindery/nn/geometry/common.hpp>

namespace bindery::nn::gl {

enum class DataType : u32 {
    int8 = 0x1400,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    float32,
    float64 = 0x140A,
    fixed = 0x140C
};
enumerators<DataType::int8, DataType::uint8, DataType::int16, DataType::uint16, DataType::int32, DataType::uint32,
            DataType::float32, DataType::float64, DataType::fixed>
    names_of(DataType);

enum class Mode : u32 {
    points,
    lines,
    line_loop,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan,
    quads,
    quad_strip,
    polygon
};

/// Bits of a vertex array's `type`.
namespace array_type {
inline constexpr u32 position = 0x1, weights = 0x2, bone_numbers = 0x4, normal = 0x8, colour = 0x10, first_uv = 0x100,
                     difference = 0x80000000;
}

inline constexpr auto into_buffer = into(at("buffer"), at("buffer_size"));
inline constexpr auto with_buffer = all_of(with("buffer", address_of("buffer")), pass("buffer_size"));

struct VertexArray {
    argument<u32> buffer;
    argument<u32> buffer_size;
    u32 type; ///< which attribute
    i32 components;
    DataType data_type;
    i32 stride;
    interior start;

    static constexpr auto rules = layout(field("start", into_buffer));
};

template <storage S> struct Vertices {
    u32 type;
    i32 vertex_count;
    derived<i32> array_count;
    list<S, VertexArray> arrays;
    derived<i32> buffer_size;
    bytes<S> buffer;
    derived<i32> bone_count;
    list<S, u16, 12> bones; ///< palette slots
    u32 run_time;

    static constexpr auto rules = layout(field("arrays", array_of("array_count", phase::vertex_lists), with_buffer),
                                         field("buffer", array_of("buffer_size", phase::vertex_lists), follow_first),
                                         field("bones", array_of("bone_count", phase::vertex_lists)));
};

template <storage S> struct VertexList {
    u32 type = 1; ///< 2 in a morph target
    VertexChoice<S, Vertices<S>> record;

    static constexpr auto rules =
        layout(field("record", vertex_pointer, option("opengl", !common_bits && (platform_bits & 3)),
                     other_vertex_options(platform_bits & 4)));
};

struct IndexRun {
    argument<u32> buffer;
    argument<u32> buffer_size;
    interior start;

    static constexpr auto rules = layout(field("start", into_buffer));
};

template <storage S> struct Primitives {
    Mode mode = Mode::triangle_strip;
    list<S, i32, 2> index_counts;
    DataType data_type = DataType::uint16;
    list<S, IndexRun> runs;
    derived<i32> run_count;
    derived<i32> buffer_size;
    bytes<S> buffer;
    u32 run_time;

    static constexpr auto rules =
        layout(field("index_counts", array_of("run_count", phase::primitive_lists)),
               field("runs", array_of("run_count", phase::primitive_lists), with_buffer),
               field("buffer", array_of("buffer_size", phase::primitive_lists), follow_first));
};

template <storage S> struct PrimitiveList {
    u32 type = 1;
    PrimitiveChoice<S, Primitives<S>> record;

    static constexpr auto rules = layout(field(
        "record", primitive_pointer, option("opengl", !common_bits && (platform_bits & 1)), other_primitive_options));
};

} // namespace bindery::nn::gl
