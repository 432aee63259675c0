#pragma once

#include <bindery/nn/decode/common.hpp>
#include <bindery/nn/geometry/gamecube.hpp>

/// On the GameCube each attribute has its own index. The lanes are position, normal, colour, and the UV sets.
namespace bindery::nn::decode {

inline constexpr u32 normal_lane = 1, colour_lane = 2, first_uv_lane = 3;

struct GxSlot {
    u32 type;
    Records records;

    u32 code() const { return type & 0xFF; }

    /// The list's own element size says how the numbers are stored; `unit` is the value of 1 in integers.
    Attribute attribute(u32 lane, u32 components, f64 unit) {
        constexpr u32 difference = 0x200;
        if (records.bytes.empty()) return {};
        const std::size_t size = records.stride / components;
        const Number integer = size == 2 ? Number::int16 : lane == colour_lane ? Number::uint8 : Number::int8;
        return {size >= 4 ? records.take(Number::float32, components) : records.take(integer, components, 1 / unit),
                lane,
                (type & difference) != 0};
    }
    Attribute uv(u32 set) { return attribute(first_uv_lane + set, 2, code() == 2 ? 256 : 1024); }
};

template <class S, class Kind> GxSlot slot_of(const gx::Slot<S, Kind>& slot) {
    return {slot.type, records_of(slot.elements)};
}

inline void describe_gx_skin(GxSlot weights, Records ranges, VertexSource& source) {
    constexpr f64 scale = 1.0 / 16384;
    if (weights.records.bytes.empty()) return;
    const bool is_pool = weights.code() == 8;
    source.bone_numbers = is_pool ? weights.records.take(Number::uint16, 1) : weights.records.take(Number::uint8, 2);
    source.weights = weights.records.take(Number::uint16, 1, scale);
    if (is_pool) source.weight_ranges = ranges.take(Number::uint16, 2);
}

template <class S> fault describe(const gx::Vertices<S>& list, std::endian, VertexSource& source) {
    GxSlot positions = slot_of(list.positions);
    GxSlot normals = slot_of(list.normals);
    source.position = positions.attribute(0, 3, std::ldexp(1.0, 2 * (static_cast<int>(positions.code()) - 2)));
    source.normal = normals.attribute(normal_lane, 3, normals.code() == 2 ? 16384 : 64);
    source.colour = slot_of(list.colours).attribute(colour_lane, 4, 255);
    for (u32 set = 0; set < std::min<std::size_t>(most_uv_sets, 2 + list.more_uvs.size()); ++set)
        source.uvs[set] = (set < 2 ? slot_of(list.uvs[set]) : slot_of(list.more_uvs[set - 2])).uv(set);
    // Indices for a second UV set that has no array lead into the first.
    if (!source.uvs[1].stream) source.uvs[1] = {source.uvs[0].stream, first_uv_lane + 1, source.uvs[0].is_difference};
    if (list.weights && list.weight_ranges)
        describe_gx_skin(slot_of(*list.weights), slot_of(*list.weight_ranges).records, source);
    return {};
}

/// Runs the commands of a display list.
class GxProcessor {
public:
    explicit GxProcessor(byte_span commands) : left_(commands) {}

    fault run(Assembler& out) {
        while (!left_.empty()) {
            const u32 opcode = take(1);
            if (opcode == 0x08) {
                const u32 address = take(1);
                const u32 value = take(4);
                if (address == 0x50) low_descriptor_ = value;
                if (address == 0x60) high_descriptor_ = value;
            } else if (opcode == 0x10) {
                skip(2 + 4 * (std::size_t{take(2)} + 1));
            } else if (opcode >= 0x80 && opcode < 0xC0) {
                if (fault failure = draw(opcode & 0xF8, out)) return failure;
            } else if (opcode != 0) {
                return invalid("unknown command in a display list", opcode);
            }
            if (is_cut_short_) return invalid("a display list ends inside a command", opcode);
        }
        return {};
    }

private:
    void skip(std::size_t size) {
        is_cut_short_ |= size > left_.size();
        left_ = left_.subspan(std::min(size, left_.size()));
    }

    u32 take(std::size_t size) {
        u32 value = 0;
        for (const std::byte byte : left_.first(std::min(size, left_.size())))
            value = value << 8 | std::to_integer<u32>(byte);
        skip(size);
        return value;
    }

    fault draw(u32 primitive, Assembler& out) {
        // Two bits each for position, normal, two colours and eight UV sets: absent, inline, u8 index or u16 index.
        const u32 kinds = (low_descriptor_ >> 9 & 0xFF) | (high_descriptor_ & 0xFFFF) << 8;
        const auto matrix_indices = static_cast<std::size_t>(std::popcount(low_descriptor_ & 0x1FF));
        if ((kinds & 3) == 0) return invalid("a display list draws without positions");
        if (kinds & ~(kinds >> 1) & 0x555555) return invalid("a display list holds attributes in place of indices");
        out.begin(primitive == 0x80   ? Shape::quads
                  : primitive == 0x90 ? Shape::triangles
                  : primitive == 0x98 ? Shape::strip
                  : primitive == 0xA0 ? Shape::fan
                                      : Shape::none,
                  true);
        for (u32 count = take(2); count != 0 && !is_cut_short_; --count) {
            Corner corner = corner_at(no_entry);
            skip(matrix_indices);
            for (u32 attribute = 0; kinds >> 2 * attribute != 0; ++attribute) {
                const u32 kind = kinds >> 2 * attribute & 3;
                if (kind == 0) continue;
                constexpr u32 second_colour = 3;
                const u32 index = take(kind - 1);
                const u32 lane = attribute > second_colour ? attribute - 1 : attribute;
                if (attribute != second_colour && lane < corner.size()) corner[lane] = index;
            }
            out.add(corner);
        }
        return {};
    }

    byte_span left_;
    bool is_cut_short_ = false;
    u32 low_descriptor_ = 0;
    u32 high_descriptor_ = 0;
};

template <class S> fault assemble(const gx::DisplayList<S>& list, const ListContext&, Assembler& out) {
    return GxProcessor(records_of(list.commands).bytes).run(out);
}

template <class S> fault assemble(const gx::Strips<S>& list, const ListContext&, Assembler& out) {
    // Streams count from 1, so an absent attribute's becomes `no_entry`.
    const auto stream = [&list](u32 shift, u32 mask) { return (list.format >> shift & mask) - 1; };
    const Corner lanes{stream(16, 3), stream(18, 3), stream(20, 3), stream(22, 7), stream(25, 7), no_entry, no_entry};
    const auto streams = static_cast<u32>(std::popcount(list.format & 0xAAAA));
    return IndexRuns{unsigned_numbers(records_of(list.indices)), Shape::strip, true, streams, lanes}.add_runs(
        unsigned_numbers(records_of(list.lengths)), out);
}

} // namespace bindery::nn::decode
