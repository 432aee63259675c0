#pragma once

#include <bindery/nn/decode/stream.hpp>
#include <bindery/nn/mesh.hpp>

/// From streams to vertices.
namespace bindery::nn::decode {

struct Attribute {
    Stream stream{};
    u32 lane = 0;               ///< which of a corner's indices it uses
    bool is_difference = false; ///< in a morph target
};

/// A vertex list of any platform.
struct VertexSource {
    /// The last two need no primitive list.
    enum class Form { indexed, one_strip, vif_packet };

    Attribute position{};
    Attribute normal{};
    Attribute colour{};
    std::array<Attribute, most_uv_sets> uvs{};

    u32 skin_lane = 0;
    Stream weights{};
    Stream bone_numbers{};        ///< if absent, weight k is for bone k
    Stream bones{};               ///< the palette slot of each bone number; if empty, the number itself
    Stream weight_ranges{};       ///< if present, a count and a first element of `weights` and `bone_numbers`
    bool implies_a_weight = true; ///< what the stored weights lack goes to the next bone

    Form form = Form::indexed;
    u32 first_index = 0; ///< the index that the streams' first element has
    byte_span packet{};
    u32 packet_format = 0;
};

/// Reads one corner's attributes. After an index out of range it gives defaults, and `failure` is set.
class VertexReader {
public:
    /// `failure` is the caller's, as making an empty one for each vertex would take longer than reading it.
    VertexReader(const VertexSource& source, const Corner& corner, fault& failure)
        : source_(source), corner_(corner), failure_(failure) {}

    /// The element that the corner names, if it has this attribute.
    BINDERY_INLINE maybe<std::size_t> find(const Stream& stream, u32 lane) {
        if (!stream || corner_[lane] == no_entry) return {};
        const u32 element = corner_[lane] - source_.first_index;
        if (element < stream.count) return element;
        failure_ = invalid("an index is past the end of its vertex array", corner_[lane]);
        return {};
    }

    BINDERY_INLINE bool read(const Attribute& from, Vec2& to) {
        const auto at = find(from.stream, from.lane);
        if (at) to = {from.stream.real(*at, 0), from.stream.real(*at, 1)};
        return at.has_value();
    }
    BINDERY_INLINE bool read(const Attribute& from, Vec3& to) {
        const auto at = find(from.stream, from.lane);
        if (at) to = from.stream.vector(*at);
        return at.has_value();
    }
    BINDERY_INLINE bool read(const Attribute& from, Rgba& to) {
        const Stream& stream = from.stream;
        const auto at = find(stream, from.lane);
        if (at) to = {stream.real(*at, 0), stream.real(*at, 1), stream.real(*at, 2), stream.real(*at, 3, 1)};
        return at.has_value();
    }

    void read_skin(Vertex& vertex) {
        if (source_.weight_ranges) return read_range(vertex);
        const Stream& numbers = source_.bone_numbers;
        const auto weighed = find(source_.weights, source_.skin_lane);
        const auto numbered = find(numbers, source_.skin_lane);
        if (failure_) return;
        const std::size_t bones = numbered ? numbers.size : source_.bones.count;
        const u32 stored = weighed ? source_.weights.size : 0;
        f64 rest = 1;
        for (u32 k = 0; k < stored; ++k) {
            const f64 weight = source_.weights.at(*weighed, k);
            add(vertex, k >= bones ? no_entry : numbered ? numbers.index(*numbered, k) : k, weight);
            rest -= weight;
        }
        constexpr f64 rounding = 1e-5;
        if (source_.implies_a_weight && rest > rounding && stored < bones)
            add(vertex, numbered ? numbers.index(*numbered, stored) : stored, rest);
    }

private:
    void read_range(Vertex& vertex) {
        const auto at = find(source_.weight_ranges, source_.skin_lane);
        if (!at) return;
        const u32 count = source_.weight_ranges.index(*at, 0);
        const u32 first = source_.weight_ranges.index(*at, 1);
        if (count > most_influences)
            failure_ = invalid("a vertex has more than 8 weights", count);
        else if (first + count > source_.weights.count)
            failure_ = invalid("a range of weights is past the end of their pool", first + count);
        for (u32 k = first; !failure_ && k < first + count; ++k)
            add(vertex, source_.bone_numbers.index(k), source_.weights.at(k));
    }

    void add(Vertex& vertex, u32 bone, f64 weight) {
        if (!(weight > 0)) return;
        const Stream& bones = source_.bones;
        if (bone == no_entry || (bones.count != 0 && bone >= bones.count)) {
            failure_ = invalid("a weight is for a bone that the vertex list does not have", static_cast<i32>(bone));
            return;
        }
        const u32 slot = bones.count != 0 ? bones.index(bone) : bone;
        u32 place = 0;
        while (place < vertex.influence_count && vertex.influences[place].slot != slot) ++place;
        if (place == most_influences) {
            failure_ = invalid("a vertex has more than 8 weights", place + 1);
            return;
        }
        vertex.influence_count = std::max(vertex.influence_count, place + 1);
        vertex.influences[place] = {slot, vertex.influences[place].weight + static_cast<f32>(weight)};
    }

    const VertexSource& source_;
    const Corner& corner_;
    fault& failure_;
};

/// Fills a new vertex, and notes in `has` which attributes it had.
inline void read_vertex(const VertexSource& source, const Draw& draw, const Corner& corner, Vertex& vertex,
                        Attributes& has, fault& failure) {
    VertexReader reader(source, corner, failure);
    vertex.source = corner;
    if (!reader.read(source.position, vertex.position) && !failure) failure = invalid("a vertex has no position");
    has.normals |= reader.read(source.normal, vertex.normal);
    has.colours |= reader.read(source.colour, vertex.colour);
    for (u32 set = 0; set < most_uv_sets; ++set)
        if (reader.read(source.uvs[set], vertex.uvs[set])) has.uv_sets = std::max(has.uv_sets, set + 1);
    if (draw.type & sub_object_flag::skinned) reader.read_skin(vertex);
    has.weights |= vertex.influence_count != 0;
    if (vertex.influence_count == 0 && draw.palette_slot >= 0)
        vertex.influences[vertex.influence_count++] = {static_cast<u32>(draw.palette_slot), 1};
}

} // namespace bindery::nn::decode
