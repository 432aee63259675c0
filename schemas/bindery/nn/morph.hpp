#pragma once

#include <bindery/nn/playback.hpp>
#include <bindery/nn/triangles.hpp>

/// Morph targets (MT) and their motions (MM).
namespace bindery::nn {

/// What a target adds to a vertex at weight 1.
struct Difference {
    Vec3 position{};
    Vec3 normal{};
    Rgba colour{};
    std::array<Vec2, most_uv_sets> uvs{};
};

/// What a target holds where the file does not say: on the PlayStation 2 and the PSP, and in the common format.
enum class MorphKind { unknown, absolute, difference };

namespace decode {

inline fault assume(MorphKind kind, VertexSource& target) {
    if (kind == MorphKind::unknown) return undescribed("nobody knows whether this kind of morph target is absolute");
    for (Attribute* attribute : {&target.position, &target.normal, &target.colour})
        attribute->is_difference = kind == MorphKind::difference;
    for (Attribute& uv : target.uvs) uv.is_difference = kind == MorphKind::difference;
    return {};
}

template <class Value> void read_difference(VertexReader& reader, const Attribute& from, const Value& base, Value& to) {
    if (!reader.read(from, to) || from.is_difference) return;
    auto floats = floats_of(to);
    for (std::size_t i = 0; i < floats.size(); ++i) floats[i] -= floats_of(base)[i];
    to = std::bit_cast<Value>(floats);
}

inline fault read_differences(const VertexSource& target, std::span<const Vertex> vertices, std::span<Difference> out) {
    fault failure;
    for (std::size_t i = 0; i < vertices.size() && !failure; ++i) {
        const Vertex& base = vertices[i];
        VertexReader reader(target, base.source, failure);
        read_difference(reader, target.position, base.position, out[i].position);
        read_difference(reader, target.normal, base.normal, out[i].normal);
        read_difference(reader, target.colour, base.colour, out[i].colour);
        for (u32 set = 0; set < most_uv_sets; ++set)
            read_difference(reader, target.uvs[set], base.uvs[set], out[i].uvs[set]);
    }
    return failure;
}

} // namespace decode

/// Fills `out` for the vertices that `triangles` gave. False means that the target leaves them alone.
template <class Profile, class S>
result<bool> morph_differences(const MorphTarget<S, typename Profile::family>& target, const Draw& draw,
                               std::span<const Vertex> vertices, std::span<Difference> out,
                               MorphKind kind = MorphKind::unknown) {
    if (out.size() < vertices.size()) return decode::too_small(vertices.size(), out.size(), sizeof(Difference));
    std::fill_n(out.begin(), vertices.size(), Difference{});
    if (draw.owner != no_entry || !decode::has_index(target.vertex_lists, draw.vertex_list)) return false;
    const auto& list = target.vertex_lists[static_cast<u32>(draw.vertex_list)];
    if (!list.record || std::holds_alternative<Unchanged>(*list.record)) return false;

    decode::VertexSource source;
    decode::fault failure = decode::describe_list(list, Profile::order, source);
    if (!failure && (source.form != decode::VertexSource::Form::indexed || (list.type & common_type::mask)))
        failure = decode::assume(kind, source);
    if (!failure) failure = decode::read_differences(source, vertices, out);
    if (failure) return in_element(*failure, "vertex_lists", draw.vertex_list);
    return true;
}

/// Each target's weight at a frame; 0 where no track is active.
template <class S> void morph_weights(const Motion<S>& motion, f32 frame, std::span<f32> weights) {
    std::fill(weights.begin(), weights.end(), 0.0F);
    if (!(motion.type & category::morph)) return;
    for (const auto& track : motion.tracks) {
        const i32* const target = std::get_if<i32>(&track.target);
        if (!target || !decode::has_index(weights, *target) || !(track.type & channel::morph_weight)) continue;
        if (const auto value = value_at(motion, track, frame))
            weights[static_cast<u32>(*target)] = static_cast<f32>(value->numbers[0]);
    }
}

} // namespace bindery::nn
