#pragma once

#include <bindery/nn/decode/vif.hpp>
#include <bindery/nn/geometry/playstation.hpp>

namespace bindery::nn::decode {

template <class S> fault describe(const ps2::Vertices<S>& list, std::endian, VertexSource& source) {
    source.form = VertexSource::Form::vif_packet;
    source.packet = records_of(list.packet).bytes;
    source.packet_format = list.format;
    source.bones = unsigned_numbers(records_of(list.bones));
    return {};
}

/// Of its arrays, only the positions are described. A view does not know how long they are.
template <class S> fault describe(const ps2::MorphVertices<S>& list, std::endian order, VertexSource& source) {
    if (!list.positions.elements || list.normals.elements || list.colours.elements || list.uvs.elements ||
        list.weights.elements)
        return undescribed("nobody has described PlayStation 2 morph targets but for their positions");
    if (!S::owns) return invalid("PlayStation 2 morph targets need owned storage");
    source.position = {interleaved(list.positions.elements->content, 16, order).take(Number::float32, 3)};
    source.form = VertexSource::Form::one_strip;
    return {};
}

/// `code` is 0 for absent, then 8 bits, 16 bits and f32.
inline Stream take_psp_numbers(Records& records, u32 code, u32 count, bool is_signed) {
    if (code == 0) return {};
    records.align(std::size_t{1} << (code - 1));
    if (code == 1) return records.take(is_signed ? Number::int8 : Number::uint8, count, 1.0 / 128);
    if (code == 2) return records.take(is_signed ? Number::int16 : Number::uint16, count, 1.0 / 32768);
    return records.take(Number::float32, count);
}

inline Stream take_psp_colour(Records& records, u32 code) {
    const auto bits = [](u8 shift, u8 count) { return Component{0, 1.0 / ((1 << count) - 1), shift, count}; };
    if (code < 4) return {};
    records.align(code == 7 ? 4 : 2);
    switch (code) {
    case 4: return records.take_packed(Number::uint16, {bits(0, 5), bits(5, 6), bits(11, 5)});
    case 5: return records.take_packed(Number::uint16, {bits(0, 5), bits(5, 5), bits(10, 5), bits(15, 1)});
    case 6: return records.take_packed(Number::uint16, {bits(0, 4), bits(4, 4), bits(8, 4), bits(12, 4)});
    default: return records.take(Number::uint8, 4, 1.0 / 255);
    }
}

/// Integer positions and UVs come out as the hardware reads them; nobody knows where NN keeps their scale.
inline fault describe_psp(u32 format, Records records, VertexSource& source) {
    source.form = VertexSource::Form::one_strip;
    source.implies_a_weight = false;
    source.weights = take_psp_numbers(records, format >> 9 & 3, (format >> 14 & 7) + 1, false);
    source.uvs[0] = {take_psp_numbers(records, format & 3, 2, false)};
    source.colour = {take_psp_colour(records, format >> 2 & 7)};
    source.normal = {take_psp_numbers(records, format >> 5 & 3, 3, true)};
    source.position = {take_psp_numbers(records, format >> 7 & 3, 3, true)};
    if (!source.position.stream) return invalid("the vertex format has no position", format);
    return check_stride(records);
}

template <class S> fault describe(const psp::Vertices<S>& list, std::endian order, VertexSource& source) {
    source.bones = unsigned_numbers(records_of(list.bones));
    return describe_psp(list.format, interleaved(list.vertices, list.stride, order), source);
}

template <class S> fault describe(const ps3::Vertices<S>& list, std::endian order, VertexSource& source) {
    source.bones = unsigned_numbers(records_of(list.bones));
    return describe_members(ps3_members(list.format), interleaved(list.vertices, list.stride, order), source);
}

} // namespace bindery::nn::decode
