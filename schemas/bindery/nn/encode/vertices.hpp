#pragma once

#include <bindery/nn/decode/vertices.hpp>

/// Decoding in reverse: a new vertex list is made blank, described as streams, and filled through them.
namespace bindery::nn::encode {

using bindery::detail::store;
using decode::fault;
using decode::Number;
using decode::Stream;
using decode::VertexSource;

constexpr u32 bits_if(bool condition, u32 bits) { return condition ? bits : 0; }

template <class T> void append(vector<std::byte>& bytes, T value, std::endian order) {
    bytes.resize(bytes.size() + sizeof value);
    store(bytes.end() - sizeof value, value, order);
}

/// The stream must be of f32 or unsigned integers, in writable bytes that are still zero.
inline void put(const Stream& stream, std::size_t element, u32 component, f64 value) {
    if (component >= stream.size) return;
    const decode::Component& part = stream.components[component];
    std::byte* const to = const_cast<std::byte*>(stream.first) + element * stream.stride + part.offset;
    if (stream.type == Number::float32) return store(to, static_cast<f32>(value / part.scale), stream.order);
    const u32 size = size_of(stream.type);
    const f64 greatest = std::ldexp(1.0, static_cast<int>(part.bits != 0 ? part.bits : 8 * size)) - 1;
    const u32 word = static_cast<u32>(value > 0 ? std::min(std::round(value / part.scale), greatest) : 0) << part.shift;
    for (u32 i = 0; i < size; ++i)
        to[stream.order == std::endian::big ? size - 1 - i : i] |= static_cast<std::byte>(word >> 8 * i & 0xFF);
}

inline void put(const decode::Attribute& to, std::size_t element, std::initializer_list<f32> values) {
    u32 component = 0;
    for (const f32 value : values) put(to.stream, element, component++, value);
}

/// What every platform needs to know about a mesh.
struct Plan {
    const Mesh& mesh;
    std::endian order;
    bool is_opengl_es;
    vector<u32> bones{}; ///< the palette slots in use, ascending; none if the mesh is rigid
    u32 influences = 0;  ///< the most that a vertex has
    vector<u16> strip{}; ///< all triangles, joined by repeated indices

    u32 number_of(u32 slot) const {
        return static_cast<u32>(std::lower_bound(bones.begin(), bones.end(), slot) - bones.begin());
    }

    /// Calls `use` with pieces of the strip that overlap by two. `longest` must be even, to keep the winding.
    template <class Use> void for_each_piece(std::size_t longest, Use use) const {
        for (std::size_t first = 0; first + 2 < strip.size(); first += longest - 2)
            use(std::span(strip).subspan(first, std::min(longest, strip.size() - first)));
    }
};

/// Carries the strip on where the triangle shares its last edge, and otherwise jumps.
inline void add_triangle(vector<u16>& strip, std::array<u16, 3> corners) {
    if (!strip.empty()) {
        const std::size_t odd = strip.size() % 2;
        for (std::size_t turn = 0; turn < 3; ++turn)
            if (corners[(turn + odd) % 3] == strip[strip.size() - 2] && corners[(turn + 1 - odd) % 3] == strip.back())
                return strip.push_back(corners[(turn + 2) % 3]);
        strip.push_back(strip.back());
        strip.resize(strip.size() + 1 + odd, corners[0]);
    }
    strip.insert(strip.end(), corners.begin(), corners.end());
}

inline fault prepare(Plan& plan) {
    const Mesh& mesh = plan.mesh;
    if (mesh.vertices.size() > 0xFFFF)
        return invalid("a mesh may have 65535 vertices at most", static_cast<i64>(mesh.vertices.size()));
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0)
        return invalid("a mesh needs whole triangles", static_cast<i64>(mesh.indices.size()));
    for (const u32 index : mesh.indices)
        if (index >= mesh.vertices.size()) return invalid("an index is past the last vertex", index);
    const auto at = [&mesh](std::size_t i) { return static_cast<u16>(mesh.indices[i]); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) add_triangle(plan.strip, {at(i), at(i + 1), at(i + 2)});
    if (!mesh.has.weights) return {};

    for (const Vertex& vertex : mesh.vertices) {
        if (vertex.influence_count > most_influences) return invalid("too many weights", vertex.influence_count);
        plan.influences = std::max(plan.influences, vertex.influence_count);
        f32 sum = 0;
        for (const auto& [slot, weight] : vertex.skin()) {
            if (!(weight >= 0)) return invalid("a weight is negative or not a number", slot);
            sum += weight;
            plan.bones.push_back(slot);
        }
        if (!(std::abs(sum - 1) < 0.01F))
            return invalid("a vertex's weights must sum to 1", &vertex - &mesh.vertices[0]);
    }
    std::sort(plan.bones.begin(), plan.bones.end());
    plan.bones.erase(std::unique(plan.bones.begin(), plan.bones.end()), plan.bones.end());
    if (plan.bones.size() > 256)
        return invalid("a mesh may use 256 bones at most", static_cast<i64>(plan.bones.size()));
    return {};
}

/// Each weight makes up for the rounding of those before it, so that none is left over for an unused bone.
inline void put_skin(const VertexSource& to, std::size_t element, const Plan& plan, Vertex vertex) {
    const std::span skin(vertex.influences.data(), vertex.influence_count);
    std::sort(skin.begin(), skin.end(), [](Influence a, Influence b) { return a.slot < b.slot; });
    f64 total = 0, owed = 0;
    for (const Influence& influence : skin) total += influence.weight;
    for (u32 k = 0; k < skin.size(); ++k) {
        const u32 bone = to.bones.count != 0 ? plan.number_of(skin[k].slot) : skin[k].slot;
        const u32 place = to.bone_numbers ? k : bone;
        owed += skin[k].weight / total;
        put(to.bone_numbers, element, k, bone);
        put(to.weights, element, place, owed);
        owed -= to.weights.at(element, place);
    }
}

/// Stores the vertices that `indices` name or, if there are none, all of them.
inline fault fill(const VertexSource& to, const Plan& plan, std::span<const u16> indices = {}) {
    const Attributes& has = plan.mesh.has;
    if ((has.normals && !to.normal.stream) || (has.colours && !to.colour.stream))
        return invalid("this platform's vertex has no room for colours beside normals or weights");
    if (has.uv_sets > most_uv_sets || (has.uv_sets != 0 && !to.uvs[has.uv_sets - 1].stream))
        return invalid("this platform's vertex has no room for so many UV sets", has.uv_sets);
    const bool puts_skin = has.weights && !to.weight_ranges;
    if (puts_skin && (to.bone_numbers ? plan.influences > to.bone_numbers.size : plan.bones.size() > to.weights.size))
        return invalid("this platform's vertex has no room for so many weights", plan.influences);
    for (std::size_t i = 0; i < (indices.empty() ? plan.mesh.vertices.size() : indices.size()); ++i) {
        const Vertex& vertex = plan.mesh.vertices[indices.empty() ? i : indices[i]];
        put(to.position, i, {vertex.position.x, vertex.position.y, vertex.position.z});
        put(to.normal, i, {vertex.normal.x, vertex.normal.y, vertex.normal.z});
        put(to.colour, i, {vertex.colour.r, vertex.colour.g, vertex.colour.b, vertex.colour.a});
        for (u32 set = 0; set < has.uv_sets; ++set) put(to.uvs[set], i, {vertex.uvs[set].x, vertex.uvs[set].y});
        if (puts_skin) put_skin(to, i, plan, vertex);
    }
    return {};
}

} // namespace bindery::nn::encode
