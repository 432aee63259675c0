#pragma once

#include <bindery/nn/decode/assembler.hpp>
#include <bindery/nn/decode/members.hpp>
#include <bindery/nn/decode/vertices.hpp>
#include <bindery/nn/geometry/common.hpp>

/// Each platform has a `describe` for its vertex list and an `assemble` for its primitive list. These are the common
/// format's.
namespace bindery::nn::decode {

inline fault check_stride(const Records& records) {
    if (records.offset <= records.stride) return {};
    return invalid("the attributes need more bytes than the stride", static_cast<i64>(records.offset));
}

/// A stream of a raw buffer, whose numbers are in the file's byte order in either storage.
template <class Bytes> Records interleaved(const Bytes& buffer, std::size_t stride, std::endian order) {
    return {records_of(buffer).bytes, stride, order};
}

/// In the morph targets of DirectX and the PlayStation 3, every attribute is a difference.
inline fault describe_members(const Members& members, Records records, VertexSource& source, u32 lane = 0,
                              u32 uv_set = 0) {
    for (const Member& member : members) {
        const Attribute attribute{stream_of(member, records), lane, true};
        if (member.role == Role::position) source.position = attribute;
        if (member.role == Role::normal) source.normal = attribute;
        if (member.role == Role::colour) source.colour = attribute;
        if (member.role == Role::uv && uv_set < most_uv_sets) source.uvs[uv_set++] = attribute;
        if (member.role == Role::weights) source.weights = attribute.stream;
        if (member.role == Role::bone_numbers) {
            source.bone_numbers = attribute.stream;
            source.skin_lane = lane;
        }
        if (member.packing == Packing::with_weights)
            source.weights =
                stream_of({Role::weights, Number::float32, 8, 4, member.packing, 1, member.offset + 4}, records);
    }
    records.offset = members.bytes();
    return check_stride(records);
}

template <class S> fault describe(const CommonVertices<S>& list, std::endian order, VertexSource& source) {
    u32 lane = 0;
    for (const auto& array : list.arrays) {
        const u32 first_uv_set = array.type & 0x20 ? 0 : 1;
        if (fault failure = describe_members(common_members(array.type),
                                             interleaved(array.vertices, array.stride, order),
                                             source,
                                             lane++,
                                             first_uv_set))
            return failure;
    }
    return {};
}

inline IndexRuns common_runs(Records indices, u32 arrays_used, i32 per_corner, Shape shape, bool is_clockwise) {
    IndexRuns runs{unsigned_numbers(indices), shape, is_clockwise, static_cast<u32>(per_corner)};
    for (u32 lane = 0, next = 0; lane < 4; ++lane) runs.lanes[lane] = arrays_used >> lane & 1 ? next++ : no_entry;
    return runs;
}

/// What a primitive list's record does not say about itself.
struct ListContext {
    u32 type; ///< of the pointer to it
    std::endian order;
    std::size_t vertex_count;
};

template <class S> fault assemble(const CommonStrips<S>& list, const ListContext& context, Assembler& out) {
    return common_runs(records_of(list.indices),
                       list.arrays_used,
                       list.indices_per_vertex,
                       Shape::strip,
                       context.type & common_type::strips_r)
        .add_runs(unsigned_numbers(records_of(list.lengths)), out);
}

/// Nobody knows the winding of these; it is taken to be counter-clockwise.
template <class S> fault assemble(const CommonPolygons<S>& list, const ListContext&, Assembler& out) {
    const auto add = [&](const auto& polygons, Shape shape) -> fault {
        if (!polygons || polygons->indices.empty()) return {};
        IndexRuns runs =
            common_runs(records_of(polygons->indices), list.arrays_used, list.indices_per_vertex, shape, false);
        return runs.add_run(runs.indices.count / std::max<u32>(runs.per_corner, 1), out);
    };
    const fault failure = add(list.triangles, Shape::triangles);
    return failure ? failure : add(list.quads, Shape::quads);
}

template <class Record> fault describe(const Record&, std::endian, VertexSource&) {
    return undescribed("nobody has described this kind of vertex list");
}

template <class S> fault assemble(const relocatable<S>&, const ListContext& context, Assembler&) {
    return undescribed("nobody has described this kind of primitive list", context.type);
}

} // namespace bindery::nn::decode
