#pragma once

#include <bindery/basics.hpp>

#include <array>

namespace bindery::image {

/// Every kernel is written once, over a set of lanes that each hold one pixel or one block. This is the set of one
/// lane, which needs no library and suits either byte order; `SimdLanes` has the same members.
struct ScalarLanes {
    using Word = std::uint32_t;
    using Float = float;
    static constexpr std::size_t count = 1;

    /// A little-endian value of `Bytes` bytes for each lane, in order. May read `4 * count` bytes.
    template <std::size_t Bytes> BINDERY_INLINE static Word load(const std::byte* from) {
        Word word = 0;
        BINDERY_UNROLL(4)
        for (std::size_t i = 0; i < Bytes; ++i) word |= std::to_integer<Word>(from[i]) << 8 * i;
        return word;
    }

    /// The reverse of `load`. May write `4 * count` bytes.
    template <std::size_t Bytes> BINDERY_INLINE static void store(std::byte* to, Word word) {
        BINDERY_UNROLL(4)
        for (std::size_t i = 0; i < Bytes; ++i) to[i] = static_cast<std::byte>(word >> 8 * i & 0xff);
    }

    /// A record of 2 or 4 words for each lane. Lanes take records in any order, but always the same one.
    template <std::size_t Words> BINDERY_INLINE static std::array<Word, Words> load_records(const std::byte* from) {
        if constexpr (Words == 2)
            return {load<4>(from), load<4>(from + 4)};
        else
            return {load<4>(from), load<4>(from + 4), load<4>(from + 8), load<4>(from + 12)};
    }

    template <std::size_t Words>
    BINDERY_INLINE static void store_records(std::byte* to, const std::array<Word, Words>& record) {
        BINDERY_UNROLL(4)
        for (std::size_t i = 0; i < Words; ++i) store<4>(to + 4 * i, record[i]);
    }

    /// Records of 4 words, rearranged so that storing the words in turn does what `store_records` does.
    BINDERY_INLINE static std::array<Word, 4> in_stored_order(const std::array<Word, 4>& record) { return record; }

    /// The entries that four selectors name, from bit `shift` up, in stored order. `Size` is 4 or 8.
    template <std::size_t Size>
    BINDERY_INLINE static std::array<Word, 4> look_up(const std::array<Word, Size>& table, Word selectors, int shift) {
        selectors >>= shift;
        constexpr int bits = Size == 4 ? 2 : 3;
        return {table[selectors % Size],
                table[(selectors >> bits) % Size],
                table[(selectors >> 2 * bits) % Size],
                table[(selectors >> 3 * bits) % Size]};
    }

    /// Exchanges the first and third bytes.
    template <class W> BINDERY_INLINE static W swap_red_blue(W word) {
        const W pair = word & 0x00ff00ffU;
        return (word ^ pair) | pair << 16 | pair >> 16;
    }

    BINDERY_INLINE static Word gather(const std::uint32_t* table, Word index) { return table[index]; }
    BINDERY_INLINE static bool all(bool condition) { return condition; }
    template <class T> BINDERY_INLINE static T select(bool condition, T yes, T no) { return condition ? yes : no; }
    BINDERY_INLINE static Float min(Float a, Float b) { return a < b ? a : b; }
    BINDERY_INLINE static Float max(Float a, Float b) { return a > b ? a : b; }

    /// These three are for values from 0 to 2^31.
    BINDERY_INLINE static bool greater(Word a, Word b) { return a > b; }
    BINDERY_INLINE static Float to_float(Word word) { return static_cast<Float>(static_cast<std::int32_t>(word)); }
    BINDERY_INLINE static Word truncate(Float x) { return static_cast<Word>(static_cast<std::int32_t>(x)); }
};

} // namespace bindery::image
