#pragma once

#include <bindery/nn/decode/common.hpp>
#include <bindery/nn/geometry/directx.hpp>

namespace bindery::nn::decode {

template <class S> fault describe(const dx::Vertices<S>& list, std::endian order, VertexSource& source) {
    source.bones = unsigned_numbers(records_of(list.bones));
    const maybe<Members> members = directx_members(list.format);
    if (!members) return undescribed("nobody has described this kind of weights", list.format);
    return describe_members(*members, interleaved(list.vertices, list.stride, order), source);
}

template <class S> fault assemble(const dx::Strips<S>& list, const ListContext&, Assembler& out) {
    constexpr u32 triangles = 0x8, strips = 0x10, fans = 0x20, clockwise = 0x400;
    const Shape shape = list.format & strips      ? Shape::strip
                        : list.format & triangles ? Shape::triangles
                        : list.format & fans      ? Shape::fan
                                                  : Shape::none;
    return IndexRuns{unsigned_numbers(records_of(list.indices)), shape, (list.format & clockwise) != 0}.add_runs(
        unsigned_numbers(records_of(list.lengths)), out);
}

} // namespace bindery::nn::decode
