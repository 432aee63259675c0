#pragma once

#include <bindery/engine/plain.hpp>

/// Runs of bytes are most of many documents. These loops take a byte's two digits as one word, and work on blocks of a
/// fixed size, which compilers vectorise.
namespace bindery::json {
namespace hex {

inline constexpr std::size_t encoding_block = 128, decoding_block = 256, short_block = 16;

/// Calls `work(first, count)` until it fails or all is covered. The last two calls may overlap.
template <std::size_t Block, class Work> bool in_blocks(std::size_t size, Work work) {
    if (size < short_block) return work(0, size);
    return detail::with_wide_vectors([=] {
        std::size_t done = 0;
        for (; done + Block <= size; done += Block)
            if (!work(done, Block)) return false;
        for (; done < size; done += short_block)
            if (!work(done + short_block <= size ? done : size - short_block, short_block)) return false;
        return true;
    });
}

BINDERY_INLINE void encode(const u8* bytes, std::size_t count, char* digits) {
    u16 pairs[encoding_block];
    for (std::size_t i = 0; i < count; ++i) {
        const auto nibbles = static_cast<u16>((bytes[i] >> 4 | bytes[i] << 8) & 0x0F0F);
        const auto letters = static_cast<u16>(static_cast<u16>(nibbles + 0x0606) >> 4 & 0x0101);
        pairs[i] =
            detail::in_order<std::endian::little>(static_cast<u16>(nibbles + 0x3030 + letters * ('a' - '0' - 10)));
    }
    std::memcpy(digits, pairs, 2 * count);
}

BINDERY_INLINE bool decode(const char* digits, std::size_t count, u8* bytes) {
    u8 nibbles[2 * decoding_block];
    u8 worst = 0;
    BINDERY_UNROLL(4)
    for (std::size_t i = 0; i < 2 * count; ++i) {
        // 0 to 9 for a digit and 10 to 15 for a letter. Each reading gives more than 15 for any other character.
        const auto digit = static_cast<u8>(digits[i] - '0');
        const auto letter = static_cast<u8>((digits[i] | 0x20) - 'a');
        const auto as_digit = static_cast<u8>(digit | (static_cast<u8>(digit + 6) & 0xF0));
        const auto as_letter = static_cast<u8>((letter < 6 ? letter : u8{6}) + 10);
        nibbles[i] = as_digit < as_letter ? as_digit : as_letter;
        worst |= nibbles[i];
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto pair = detail::load_as<u16, std::endian::little>(reinterpret_cast<std::byte*>(nibbles + 2 * i));
        bytes[i] = static_cast<u8>(static_cast<u16>(pair * 0x1001) >> 8);
    }
    return worst < 16;
}

} // namespace hex

/// Writes two digits for each of `size` bytes.
inline void encode_hex(const u8* bytes, std::size_t size, char* digits) {
    hex::in_blocks<hex::encoding_block>(size, [=](std::size_t first, std::size_t count) {
        return hex::encode(bytes + first, count, digits + 2 * first), true;
    });
}

/// Makes `size` bytes, and says whether all the characters were digits.
inline bool decode_hex(const char* digits, std::size_t size, u8* bytes) {
    return hex::in_blocks<hex::decoding_block>(size, [=](std::size_t first, std::size_t count) {
        return hex::decode(digits + 2 * first, count, bytes + first);
    });
}

} // namespace bindery::json
