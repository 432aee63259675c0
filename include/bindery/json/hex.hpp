#pragma once

#include <bindery/basics.hpp>

#include <cstring>

/// Pixel data is most of a game's JSON. These loops work on local blocks of a fixed size, which compilers vectorise.
namespace bindery::json {

inline constexpr std::size_t hex_block = 64;

/// Writes two digits for each of `size` bytes.
inline void encode_hex(const u8* bytes, std::size_t size, char* digits) {
    const auto digit = [](int nibble) { return static_cast<char>(nibble + (nibble < 10 ? '0' : 'a' - 10)); };
    const auto encode = [digit](const u8* from, std::size_t count, char* to) {
        for (std::size_t i = 0; i < count; ++i) {
            to[2 * i] = digit(from[i] >> 4);
            to[2 * i + 1] = digit(from[i] & 15);
        }
    };
    for (; size >= hex_block; size -= hex_block, bytes += hex_block, digits += 2 * hex_block) {
        char block[2 * hex_block];
        encode(bytes, hex_block, block);
        std::memcpy(digits, block, sizeof block);
    }
    encode(bytes, size, digits);
}

/// Makes `size` bytes, and says whether all the characters were digits.
inline bool decode_hex(const char* digits, std::size_t size, u8* bytes) {
    const auto decode = [](const char* from, std::size_t count, u8* to) {
        u8 strays = 0;
        for (std::size_t i = 0; i < 2 * count; ++i)
            strays |=
                static_cast<u8>((static_cast<u8>(from[i] - '0') > 9) & (static_cast<u8>((from[i] | 0x20) - 'a') > 5));
        const auto nibble = [](char c) { return static_cast<u8>((c & 15) + (c > '9' ? 9 : 0)); };
        for (std::size_t i = 0; i < count; ++i)
            to[i] = static_cast<u8>(nibble(from[2 * i]) << 4 | nibble(from[2 * i + 1]));
        return strays == 0;
    };
    for (; size >= hex_block; size -= hex_block, bytes += hex_block, digits += 2 * hex_block) {
        u8 block[hex_block];
        if (!decode(digits, hex_block, block)) return false;
        std::memcpy(bytes, block, sizeof block);
    }
    return decode(digits, size, bytes);
}

} // namespace bindery::json
