#pragma once
// The sixteen rounds of DES (FIPS 46-3) without its initial and final permutations, on each 8-byte block alone.
// For reading old formats; it protects nothing.

#include <bindery/basics.hpp>

#include <array>
#include <utility>

namespace bindery {

/// The key's first byte is the most significant.
struct des_key {
    std::uint64_t bits;

    friend constexpr bool operator==(des_key, des_key) = default;
};

inline constexpr std::size_t des_block_size = 8;

namespace detail::des {

inline constexpr std::array<std::uint8_t, 56> key_choice_1{
    57, 49, 41, 33, 25, 17, 9,  1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60, 52, 44, 36,
    63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29, 21, 13, 5, 28, 20, 12, 4};
inline constexpr std::array<std::uint8_t, 48> key_choice_2{
    14, 17, 11, 24, 1,  5,  3,  28, 15, 6,  21, 10, 23, 19, 12, 4,  26, 8,  16, 7,  27, 20, 13, 2,
    41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32};
inline constexpr std::array<std::uint8_t, 16> key_rotations{1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1};
inline constexpr std::array<std::uint8_t, 32> round_permutation{16, 7, 20, 21, 29, 12, 28, 17, 1,  15, 23,
                                                                26, 5, 18, 31, 10, 2,  8,  24, 14, 32, 27,
                                                                3,  9, 19, 13, 30, 6,  22, 11, 4,  25};
// Four rows a box, a hexadecimal digit a column.
inline constexpr std::array<std::array<std::uint64_t, 4>, 8> boxes{{
    {0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d},
    {0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9},
    {0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c},
    {0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e},
    {0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453},
    {0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d},
    {0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c},
    {0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b},
}};

// The standard counts bits from 1, starting at the most significant.
constexpr std::uint64_t pick_bits(std::uint64_t from, int width, std::span<const std::uint8_t> positions) {
    std::uint64_t picked = 0;
    for (const int position : positions) {
        picked = picked << 1 | (from >> (width - position) & 1);
    }
    return picked;
}

// Each box's output, already permuted.
inline constexpr auto permuted_boxes = [] {
    std::array<std::array<std::uint32_t, 64>, 8> table{};
    for (std::size_t box = 0; box < table.size(); ++box) {
        for (std::size_t input = 0; input < 64; ++input) {
            const std::uint64_t row = boxes[box][(input >> 4 & 2) | (input & 1)];
            const std::uint64_t digit = row >> (60 - 4 * (input >> 1 & 15)) & 15;
            table[box][input] = static_cast<std::uint32_t>(pick_bits(digit << (28 - 4 * box), 32, round_permutation));
        }
    }
    return table;
}();

using round_keys = std::array<std::uint64_t, 16>;

constexpr round_keys schedule(des_key key) {
    constexpr std::uint64_t lowest_bit_of_each_half = 1U << 28 | 1U;
    std::uint64_t halves = pick_bits(key.bits, 64, key_choice_1);
    round_keys keys{};
    for (std::size_t round = 0; round < keys.size(); ++round) {
        for (int turn = 0; turn < key_rotations[round]; ++turn) {
            halves = (halves << 1 & ~lowest_bit_of_each_half) | (halves >> 27 & lowest_bit_of_each_half);
        }
        keys[round] = pick_bits(halves, 56, key_choice_2);
    }
    return keys;
}

constexpr std::uint64_t run_rounds(const round_keys& keys, std::uint64_t block) {
    for (const std::uint64_t key : keys) {
        const auto right = static_cast<std::uint32_t>(block);
        std::uint32_t mixed = 0;
        BINDERY_UNROLL(8)
        for (unsigned box = 0; box < 8; ++box) {
            const std::uint32_t expanded = std::rotl(right, static_cast<int>(4 * box + 5));
            mixed |= permuted_boxes[box][(expanded ^ key >> (42 - 6 * box)) & 63];
        }
        block = std::rotl(block, 32) ^ mixed;
    }
    return std::rotl(block, 32);
}

constexpr void run_blocks(const round_keys& keys, std::span<const std::byte> in, std::byte* out) {
    for (; in.size() >= des_block_size; in = in.subspan(des_block_size)) {
        std::uint64_t block = 0;
        for (const std::byte byte : in.first<des_block_size>()) {
            block = block << 8 | std::to_integer<std::uint64_t>(byte);
        }
        block = run_rounds(keys, block);
        for (int shift = 56; shift >= 0; shift -= 8) {
            *out++ = static_cast<std::byte>(block >> shift & 0xff);
        }
    }
    for (const std::byte byte : in) {
        *out++ = byte;
    }
}

} // namespace detail::des

/// Writes `in.size()` bytes to `out`, which may be `in.data()`. Bytes after the last whole block pass unchanged.
constexpr void decipher(des_key key, std::span<const std::byte> in, std::byte* out) {
    auto keys = detail::des::schedule(key);
    for (std::size_t round = 0; round < keys.size() / 2; ++round) {
        std::swap(keys[round], keys[keys.size() - 1 - round]);
    }
    detail::des::run_blocks(keys, in, out);
}

constexpr void encipher(des_key key, std::span<std::byte> in_place) {
    detail::des::run_blocks(detail::des::schedule(key), in_place, in_place.data());
}

} // namespace bindery
