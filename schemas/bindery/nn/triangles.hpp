#pragma once

#include <bindery/nn/decode/directx.hpp>
#include <bindery/nn/decode/gamecube.hpp>
#include <bindery/nn/decode/opengl.hpp>
#include <bindery/nn/decode/playstation.hpp>

/// One way to a mesh set's triangles, for every platform and either storage.
namespace bindery::nn {

using decode::PlacedCorner;

struct MeshRoom {
    std::size_t vertices; ///< at most
    std::size_t indices;
};

/// `scratch` must be as long as the indices will be.
struct MeshBuffers {
    std::span<Vertex> vertices;
    std::span<u32> indices;
    std::span<PlacedCorner> scratch;
};

/// A mesh in the caller's buffers.
struct MeshSpans {
    Attributes has;
    std::span<Vertex> vertices;
    std::span<u32> indices;
};

namespace decode {

inline void add_strip(const VertexSource& source, std::size_t length, Assembler& out) {
    out.begin(Shape::strip);
    for (u32 i = 0; i < length; ++i) out.add(corner_at(source.first_index + i), source.position.stream.vector(i));
}

inline fault assemble_unindexed(const VertexSource& source, Assembler& out) {
    if (source.form == VertexSource::Form::one_strip)
        return add_strip(source, source.position.stream.count, out), fault{};
    VifBatches batches(source);
    while (batches.next()) add_strip(batches.batch(), batches.size(), out);
    return batches.failure();
}

template <class List> fault describe_list(const List& list, std::endian order, VertexSource& source) {
    if (!list.record) return invalid("the pointer is null");
    return std::visit([&](const auto& record) { return describe(record, order, source); }, *list.record);
}

template <class List> fault assemble_list(const List& list, std::endian order, std::size_t vertices, Assembler& out) {
    if (!list.record) return invalid("the pointer is null");
    const ListContext context{list.type, order, vertices};
    return std::visit([&](const auto& record) { return assemble(record, context, out); }, *list.record);
}

/// Describes a draw's vertices, and hands its corners to `out`. The streams outlive a view's temporaries, as they
/// point into the file.
template <class S, class Family>
fault trace(const Object<S, Family>& object, const Draw& draw, std::endian order, VertexSource& source,
            Assembler& out) {
    return detail::with_lists(object, draw, [&](const auto& lists) -> fault {
        if (!has_index(lists.vertex_lists, draw.vertex_list)) return invalid("no such vertex list", draw.vertex_list);
        fault failure = describe_list(lists.vertex_lists[static_cast<u32>(draw.vertex_list)], order, source);
        if (!failure && source.form != VertexSource::Form::indexed) failure = assemble_unindexed(source, out);
        if (failure) return in_element(*failure, "vertex_lists", draw.vertex_list);
        if (source.form != VertexSource::Form::indexed) return {};

        if (!has_index(lists.primitive_lists, draw.primitive_list))
            return invalid("no such primitive list", draw.primitive_list);
        failure = assemble_list(
            lists.primitive_lists[static_cast<u32>(draw.primitive_list)], order, source.position.stream.count, out);
        return failure ? in_element(*failure, "primitive_lists", draw.primitive_list) : failure;
    });
}

/// Fills `order` with the corners' places, equal corners together and in the order of the vertex list. Gives the number
/// of different ones. They are first dealt into ranges of position indices, in linear time; `spare` counts those.
inline std::size_t sort_corners(std::span<PlacedCorner> corners, std::span<u32> order) {
    if (corners.empty()) return 0;
    u32 least = no_entry, greatest = 0;
    for (PlacedCorner& each : corners) {
        least = std::min(least, each.corner[0]);
        greatest = std::max(greatest, each.corner[0]);
        each.spare = 0;
    }
    const auto shift = std::bit_width(u64{greatest - least} / corners.size());
    const auto range_of = [=](u32 position) { return static_cast<std::size_t>(u64{position - least} >> shift); };
    const std::span<PlacedCorner> ranges = corners.first(range_of(greatest) + 1);

    for (const PlacedCorner& each : corners) ++ranges[range_of(each.corner[0])].spare;
    for (u32 total = 0; PlacedCorner & range : ranges) range.spare = std::exchange(total, total + range.spare);
    for (u32 place = 0; const PlacedCorner& each : corners) order[ranges[range_of(each.corner[0])].spare++] = place++;

    const auto are_different = [corners](u32 a, u32 b) { return differ(corners[a].corner, corners[b].corner); };
    std::size_t different = 0;
    for (u32 first = 0; const PlacedCorner& range : ranges) {
        const auto held = order.subspan(first, range.spare - first);
        first = range.spare;
        different += !held.empty();
        if (std::adjacent_find(held.begin(), held.end(), are_different) == held.end()) continue;
        std::sort(held.begin(), held.end(), [corners](u32 a, u32 b) { return corners[a].corner < corners[b].corner; });
        for (std::size_t i = 1; i < held.size(); ++i) different += are_different(held[i - 1], held[i]);
    }
    return different;
}

/// Makes a vertex for each different corner. The mesh's indices come as the order of `sort_corners`.
inline fault weld(const VertexSource& source, const Draw& draw, std::span<PlacedCorner> corners, MeshSpans& mesh) {
    const bool is_batched = source.form == VertexSource::Form::vif_packet;
    VifBatches batches(source);
    fault failure;
    u32 count = 0;
    for (const u32 place : mesh.indices) {
        auto& [corner, vertex] = corners[place];
        if (count == 0 || differ(corner, mesh.vertices[count - 1].source)) {
            while (is_batched && corner[0] - batches.batch().first_index >= batches.size() && batches.next()) {
            }
            read_vertex(batches.batch(), draw, corner, *new (&mesh.vertices[count++]) Vertex, mesh.has, failure);
            if (failure) return in_element(*failure, "vertex_lists", draw.vertex_list);
        }
        vertex = count - 1;
    }
    std::transform(corners.begin(), corners.end(), mesh.indices.begin(), [](const auto& each) { return each.spare; });
    return {};
}

/// `vertices_for(count)` gives the room for the vertices, once their number is known.
template <class S, class Family, class Room>
result<MeshSpans> make_mesh(const Object<S, Family>& object, const Draw& draw, std::endian order,
                            std::span<u32> indices, std::span<PlacedCorner> scratch, Room vertices_for) {
    VertexSource source;
    Assembler assembler(scratch);
    if (const auto failure = trace(object, draw, order, source, assembler)) return *failure;
    const std::size_t corners = assembler.corners_made();
    if (corners > scratch.size()) return too_small(corners, scratch.size(), sizeof(PlacedCorner));
    if (corners > indices.size()) return too_small(corners, indices.size(), sizeof(u32));
    const std::size_t count = sort_corners(scratch.first(corners), indices.first(corners));
    const std::span<Vertex> vertices = vertices_for(count);
    if (count > vertices.size()) return too_small(count, vertices.size(), sizeof(Vertex));
    MeshSpans mesh{{}, vertices.first(count), indices.first(corners)};
    if (const auto failure = weld(source, draw, scratch.first(corners), mesh)) return *failure;
    return mesh;
}

} // namespace decode

/// How long the buffers for `triangles` must be.
template <class Profile, class S>
result<MeshRoom> room_for_triangles(const Object<S, typename Profile::family>& object, const Draw& draw) {
    decode::VertexSource source;
    decode::Assembler counter;
    if (const auto failure = decode::trace(object, draw, Profile::order, source, counter)) return *failure;
    return MeshRoom{std::min(counter.corners_given(), counter.corners_made()), counter.corners_made()};
}

/// A mesh set's triangles and the vertices that they use, without the heap. Points and lines are left out.
template <class Profile, class S>
result<MeshSpans> triangles(const Object<S, typename Profile::family>& object, const Draw& draw,
                            const MeshBuffers& room) {
    return decode::make_mesh(
        object, draw, Profile::order, room.indices, room.scratch, [&room](std::size_t) { return room.vertices; });
}

/// The same, in memory of its own.
template <class Profile, class S>
result<Mesh> triangles(const Object<S, typename Profile::family>& object, const Draw& draw) {
    const result<MeshRoom> room = room_for_triangles<Profile>(object, draw);
    if (!room) return room.error();
    Mesh mesh;
    vector<PlacedCorner> scratch;
    mesh.indices.extend(room->indices);
    scratch.extend(room->indices);
    const auto made =
        decode::make_mesh(object, draw, Profile::order, mesh.indices, scratch, [&mesh](std::size_t count) {
            return std::span(mesh.vertices.extend(count), count);
        });
    if (!made) return made.error();
    mesh.has = made->has;
    return mesh;
}

} // namespace bindery::nn
