#pragma once

#include <bindery/nn/decode/stream.hpp>
#include <bindery/nn/geometry/directx.hpp>

/// What an interleaved vertex holds, from its list's format word: DirectX, the PlayStation 3 and the common format.
namespace bindery::nn::decode {

enum class Role : u8 { position, weights, bone_numbers, normal, colour, second_colour, uv, tangent, binormal };

enum class Packing : u8 {
    none,
    ten_bits,    ///< one word with 10-bit fields at bits 0, 10 and 20, in units of 1/511
    argb,        ///< one word, with alpha in its high byte and blue in its low one
    bytes,       ///< one word, with the first value in its low byte
    with_weights ///< each bone number is followed by its f32 weight
};

struct Member {
    Role role;
    Number type;
    u8 count; ///< of stored numbers, each in the file's byte order
    u8 values = count;
    Packing packing = Packing::none;
    f32 scale = 1;
    u32 offset = 0;
};

class Members {
public:
    const Member* begin() const { return members_.data(); }
    const Member* end() const { return members_.data() + count_; }
    /// The bytes that they take together, which may be less than the stride.
    u32 bytes() const { return bytes_; }

    void add(u32 condition, Member member) {
        if (condition == 0) return;
        member.offset = std::exchange(bytes_, bytes_ + member.count * size_of(member.type));
        members_[count_++] = member;
    }

private:
    std::array<Member, 24> members_{}; // DirectX counts up to 15 UV sets
    u32 count_ = 0;
    u32 bytes_ = 0;
};

constexpr Member floats(Role role, u8 count) { return {role, Number::float32, count}; }
constexpr Member argb(Role role) { return {role, Number::uint32, 1, 4, Packing::argb}; }

/// Nothing for the kinds of weights that nobody has described.
inline maybe<Members> directx_members(u32 format) {
    namespace bit = dx::vertex_format;
    const u32 weight_code = format >> 12 & 0xF;
    if (weight_code != 0 && (weight_code < 5 || weight_code > 7)) return {};
    const auto weights = static_cast<u8>(weight_code - 4);
    Members members;
    // The bit for a packed direction is the next above the plain one's.
    const auto add_direction = [&](u32 plain, Role role) {
        members.add(format & (plain | plain << 1),
                    format & plain ? floats(role, 3) : Member{role, Number::int32, 1, 3, Packing::ten_bits});
    };
    members.add(format & bit::position, floats(Role::position, 3));
    members.add(weight_code,
                format & bit::packed_weights ? Member{Role::weights, Number::uint32, 1, weights, Packing::ten_bits}
                                             : floats(Role::weights, weights));
    members.add(format & bit::bone_numbers, {Role::bone_numbers, Number::uint32, 1, 4, Packing::bytes});
    add_direction(bit::normal, Role::normal);
    members.add(format & bit::colour, argb(Role::colour));
    members.add(format & bit::second_colour, argb(Role::second_colour));
    constexpr std::array<Member, 4> uvs{floats(Role::uv, 2),
                                        Member{Role::uv, Number::int16, 2, 2, Packing::none, 1.0F / 256},
                                        Member{Role::uv, Number::int16, 2, 2, Packing::none, 1.0F / 1024},
                                        Member{Role::uv, Number::float16, 2}};
    for (u32 set = 0; set < (format >> 16 & 0xF); ++set) members.add(1, uvs[format >> 20 & 3]);
    add_direction(bit::tangent, Role::tangent);
    add_direction(bit::binormal, Role::binormal);
    return members;
}

/// The colours, the tangent and the binormal are inferred from DirectX's.
inline Members ps3_members(u32 format) {
    Members members;
    members.add(format & 0x1, floats(Role::position, 3));
    members.add(format & 0xC00, floats(Role::weights, 3));
    members.add(format & 0x800, {Role::bone_numbers, Number::uint8, 4});
    members.add(format & 0x2, floats(Role::normal, 3));
    members.add(format & 0x8, argb(Role::colour));
    members.add(format & 0x10, argb(Role::second_colour));
    members.add(format & 0x30000, floats(Role::uv, 2));
    members.add(format & 0x20000, floats(Role::uv, 2));
    members.add(format & 0x40, floats(Role::tangent, 3));
    members.add(format & 0x100, floats(Role::binormal, 3));
    return members;
}

inline Members common_members(u32 type) {
    Members members;
    members.add(type & 0x1, floats(Role::position, 3));
    members.add(type & 0x2, floats(Role::normal, 3));
    members.add(type & 0x8, floats(Role::colour, 4));
    members.add(type & 0x20, floats(Role::uv, 2));
    members.add(type & 0x40, floats(Role::uv, 2));
    members.add(type & 0x400, {Role::bone_numbers, Number::int32, 2});
    members.add(type & 0x400, floats(Role::weights, 1));
    members.add(type & 0x1000, {Role::bone_numbers, Number::int32, 8, 4, Packing::with_weights});
    return members;
}

/// The member's values in each of the records.
inline Stream stream_of(const Member& member, Records records) {
    records.offset = member.offset;
    const auto fields = [&](std::array<u8, 4> shifts, u8 bits, f64 scale) {
        std::array<Component, 4> parts{};
        for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = {0, scale, shifts[i], bits};
        return records.pick(member.type, std::span(parts).first(member.values));
    };
    switch (member.packing) {
    case Packing::ten_bits: return fields({0, 10, 20}, 10, 1.0 / 511);
    case Packing::argb: return fields({16, 8, 0, 24}, 8, 1.0 / 255);
    case Packing::bytes: return fields({0, 8, 16, 24}, 8, 1);
    case Packing::with_weights: return records.pick(member.type, {{0}, {8}, {16}, {24}});
    default: return records.take(member.type, member.values, member.scale);
    }
}

} // namespace bindery::nn::decode
