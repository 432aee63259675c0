#pragma once

#include <bindery/nn/decode/common.hpp>
#include <bindery/nn/geometry/opengl.hpp>

namespace bindery::nn::decode {

struct GlNumber {
    Number type;
    f64 unit;       ///< the value of 1
    f64 normalised; ///< the same in a colour, a normal or a weight
};

constexpr maybe<GlNumber> number_of(gl::DataType type) {
    switch (type) {
    case gl::DataType::int8: return GlNumber{Number::int8, 1, 0x7F};
    case gl::DataType::uint8: return GlNumber{Number::uint8, 1, 0xFF};
    case gl::DataType::int16: return GlNumber{Number::int16, 1, 0x7FFF};
    case gl::DataType::uint16: return GlNumber{Number::uint16, 1, 0xFFFF};
    case gl::DataType::int32: return GlNumber{Number::int32, 1, 0x7FFFFFFF};
    case gl::DataType::uint32: return GlNumber{Number::uint32, 1, 0xFFFFFFFF};
    case gl::DataType::float32: return GlNumber{Number::float32, 1, 1};
    case gl::DataType::float64: return GlNumber{Number::float64, 1, 1};
    case gl::DataType::fixed: return GlNumber{Number::int32, 0x10000, 0x10000};
    }
    return {};
}

inline fault describe_array(const gl::VertexArray& array, Records buffer, i32 vertex_count, VertexSource& source) {
    namespace bit = gl::array_type;
    const maybe<GlNumber> number = number_of(array.data_type);
    if (!number) return invalid("unknown type of number in a vertex array", static_cast<u32>(array.data_type));
    if (array.components < 1 || array.components > 4)
        return invalid("a vertex array must have 1 to 4 components", array.components);
    const auto components = static_cast<u32>(array.components);
    buffer.stride = array.stride != 0 ? static_cast<u32>(array.stride) : components * size_of(number->type);
    buffer.offset = array.start.offset;
    const bool is_normalised = array.type & (bit::weights | bit::normal | bit::colour);
    Stream stream = buffer.take(number->type, components, 1 / (is_normalised ? number->normalised : number->unit));
    stream.count = std::min(stream.count, static_cast<std::size_t>(std::max<i32>(vertex_count, 0)));

    const Attribute attribute{stream, 0, (array.type & bit::difference) != 0};
    if (array.type & bit::position) source.position = attribute;
    if (array.type & bit::weights) source.weights = stream;
    if (array.type & bit::bone_numbers) source.bone_numbers = stream;
    if (array.type & bit::normal) source.normal = attribute;
    if (array.type & bit::colour) source.colour = attribute;
    for (u32 set = 0; set < most_uv_sets; ++set)
        if (array.type & bit::first_uv << set) source.uvs[set] = attribute;
    return {};
}

template <class S> fault describe(const gl::Vertices<S>& list, std::endian order, VertexSource& source) {
    source.bones = unsigned_numbers(records_of(list.bones));
    for (const gl::VertexArray& array : list.arrays)
        if (fault failure = describe_array(array, interleaved(list.buffer, 0, order), list.vertex_count, source))
            return failure;
    return {};
}

constexpr Shape shape_of(gl::Mode mode) {
    switch (mode) {
    case gl::Mode::triangles: return Shape::triangles;
    case gl::Mode::triangle_strip:
    case gl::Mode::quad_strip: return Shape::strip;
    case gl::Mode::triangle_fan:
    case gl::Mode::polygon: return Shape::fan;
    case gl::Mode::quads: return Shape::quads;
    default: return Shape::none;
    }
}

template <class S> fault assemble(const gl::Primitives<S>& list, const ListContext& context, Assembler& out) {
    const maybe<GlNumber> number = number_of(list.data_type);
    if (!number) return invalid("unknown type of index", static_cast<u32>(list.data_type));
    if (list.runs.size() != list.index_counts.size()) return invalid("runs and index counts differ in number");
    // The PlayStation 3 starts a new strip at this index.
    const u32 restart = context.vertex_count <= 0xFFFF ? 0xFFFF : no_entry;
    u64 total = 0;
    for (std::size_t run = 0; run < list.runs.size(); ++run) {
        Records buffer = interleaved(list.buffer, size_of(number->type), context.order);
        buffer.offset = list.runs[run].start.offset;
        const auto length = static_cast<u32>(list.index_counts[run]);
        // Runs that overlap could ask for any amount of work.
        if ((total += length) > list.buffer.size() / buffer.stride)
            return invalid("the runs have more indices than their buffer", static_cast<i64>(total));
        IndexRuns runs{buffer.take(number->type, 1), shape_of(list.mode), false, 1, corner_at(0), restart};
        if (fault failure = runs.add_run(length, out)) return failure;
    }
    return {};
}

} // namespace bindery::nn::decode
