#pragma once
// Opt-in: needs xsimd.

#include <bindery/image/kernels/scalar_lanes.hpp>

#include <xsimd/xsimd.hpp>

#include <bit>
#include <utility>

namespace bindery::image {

/// The lanes of one xsimd architecture. `ScalarLanes` says what each member does.
template <class Arch = xsimd::default_arch> struct SimdLanes {
    static_assert(std::endian::native == std::endian::little, "big-endian hosts use ScalarLanes");

    using Word = xsimd::batch<std::uint32_t, Arch>;
    using Float = xsimd::batch<float, Arch>;
    static constexpr std::size_t count = Word::size;

    template <std::size_t Bytes> BINDERY_INLINE static Word load(const std::byte* from) {
        const auto bytes = Octets::load_unaligned(reinterpret_cast<const std::uint8_t*>(from));
        if constexpr (Bytes == 4)
            return as_word(bytes);
        else
            return as_word(xsimd::swizzle(bytes, mask<std::uint8_t, Spread<Bytes>>())) & ((1U << 8 * Bytes) - 1);
    }

    template <std::size_t Bytes> BINDERY_INLINE static void store(std::byte* to, Word word) {
        auto bytes = xsimd::bitwise_cast<std::uint8_t>(word);
        if constexpr (Bytes != 4) bytes = xsimd::swizzle(bytes, mask<std::uint8_t, Pack<Bytes>>());
        bytes.store_unaligned(reinterpret_cast<std::uint8_t*>(to));
    }

    template <std::size_t Words> BINDERY_INLINE static std::array<Word, Words> load_records(const std::byte* from) {
        const Word first = load<4>(from);
        const Word second = load<4>(from + 4 * count);
        if constexpr (Words == 2)
            return {shuffle<Unzip<0>>(first, second), shuffle<Unzip<1>>(first, second)};
        else
            return transpose({first, second, load<4>(from + 8 * count), load<4>(from + 12 * count)});
    }

    template <std::size_t Words>
    BINDERY_INLINE static void store_records(std::byte* to, const std::array<Word, Words>& record) {
        if constexpr (Words == 2) {
            store<4>(to, shuffle<Zip<0>>(record[0], record[1]));
            store<4>(to + 4 * count, shuffle<Zip<1>>(record[0], record[1]));
        } else {
            const auto words = transpose(record);
            BINDERY_UNROLL(4)
            for (std::size_t i = 0; i < Words; ++i) store<4>(to + 4 * count * i, words[i]);
        }
    }

    BINDERY_INLINE static std::array<Word, 4> in_stored_order(const std::array<Word, 4>& record) {
        return transpose(record);
    }

    template <std::size_t Size>
    BINDERY_INLINE static std::array<Word, 4> look_up(const std::array<Word, Size>& table, Word selectors, int shift) {
        constexpr int bits = std::countr_zero(Size);
#if XSIMD_WITH_AVX2
        if constexpr (std::is_base_of_v<xsimd::avx2, Arch>) {
            // xsimd has no run-time shuffle within a group of four lanes, and this one is twice as fast as selecting.
            const auto pick = [](Word entries, Word index) {
                return as_word(Float(_mm256_permutevar_ps(xsimd::bitwise_cast<float>(entries), index)));
            };
            const auto low = transpose({table[0], table[1], table[2], table[3]});
            const auto high = transpose({table[Size - 4], table[Size - 3], table[Size - 2], table[Size - 1]});
            const Word shifts =
                Word(mask<std::uint32_t, PlaceInGroup>()) * Word(bits) + static_cast<std::uint32_t>(shift);
            const auto record = [&]<std::size_t I>(Repeat<I>) {
                const Word index = xsimd::swizzle(selectors, mask<std::uint32_t, Repeat<I>>()) >> shifts;
                if constexpr (Size == 4)
                    return pick(low[I], index);
                else
                    return select(has_bit(index, 2), pick(high[I], index), pick(low[I], index));
            };
            return {record(Repeat<0>{}), record(Repeat<1>{}), record(Repeat<2>{}), record(Repeat<3>{})};
        }
#endif
        const auto entry = [&](int i) { return select_among<0, Size>(table, selectors, shift + i * bits); };
        return transpose({entry(0), entry(1), entry(2), entry(3)});
    }

    BINDERY_INLINE static Word swap_red_blue(Word word) {
        if constexpr (std::is_same_v<Arch, xsimd::sse2>)
            return ScalarLanes::swap_red_blue(word); // it shuffles no bytes
        else
            return as_word(xsimd::swizzle(xsimd::bitwise_cast<std::uint8_t>(word), mask<std::uint8_t, SwapRedBlue>()));
    }

    BINDERY_INLINE static Word gather(const std::uint32_t* table, Word index) { return Word::gather(table, index); }
    BINDERY_INLINE static bool all(typename Word::batch_bool_type condition) { return xsimd::all(condition); }
    template <class Tested, class T>
    BINDERY_INLINE static xsimd::batch<T, Arch> select(xsimd::batch_bool<Tested, Arch> condition,
                                                       xsimd::batch<T, Arch> yes, xsimd::batch<T, Arch> no) {
        return xsimd::select(xsimd::batch_bool_cast<T>(condition), yes, no);
    }
    BINDERY_INLINE static Float min(Float a, Float b) { return xsimd::min(a, b); }
    BINDERY_INLINE static Float max(Float a, Float b) { return xsimd::max(a, b); }
    BINDERY_INLINE static auto greater(Word a, Word b) {
        return xsimd::batch_bool_cast<std::uint32_t>(xsimd::bitwise_cast<std::int32_t>(a) >
                                                     xsimd::bitwise_cast<std::int32_t>(b));
    }
    BINDERY_INLINE static Float to_float(Word word) { return xsimd::to_float(xsimd::bitwise_cast<std::int32_t>(word)); }
    BINDERY_INLINE static Word truncate(Float x) { return as_word(xsimd::to_int(x)); }

private:
    using Octets = xsimd::batch<std::uint8_t, Arch>;

    // Shuffles are cheapest within a group of four lanes, so lane 4g + p takes record p * groups + g.
    static constexpr std::size_t groups = count / 4;

    // Each of these gives the source of element i of a shuffle.
    template <std::size_t Bytes> struct Spread {
        static constexpr std::size_t source(std::size_t i) { return i / 4 * Bytes + i % 4 % Bytes; }
    };
    template <std::size_t Bytes> struct Pack {
        static constexpr std::size_t source(std::size_t i) { return i < count * Bytes ? i / Bytes * 4 + i % Bytes : i; }
    };
    template <std::size_t Member> struct Unzip {
        static constexpr std::size_t source(std::size_t i) { return 2 * (i % 4 * groups + i / 4) + Member; }
    };
    template <std::size_t Half> struct Zip {
        static constexpr std::size_t source(std::size_t i) {
            const std::size_t record = (Half * count + i) / 2;
            return i % 2 * count + record % groups * 4 + record / groups;
        }
    };
    template <std::size_t First, std::size_t Second> struct TwoOfEach {
        static constexpr std::size_t source(std::size_t i) {
            return i % 4 / 2 * count + i / 4 * 4 + (i % 2 == 0 ? First : Second);
        }
    };

    template <std::size_t Place> struct Repeat {
        static constexpr std::size_t source(std::size_t i) { return i / 4 * 4 + Place; }
    };
    struct PlaceInGroup {
        static constexpr std::size_t source(std::size_t i) { return i % 4; }
    };
    struct SwapRedBlue {
        static constexpr std::size_t source(std::size_t i) { return i % 2 == 0 ? i ^ 2 : i; }
    };

    template <class T, class Order> static constexpr auto mask() {
        return []<std::size_t... I>(std::index_sequence<I...>) {
            return xsimd::batch_constant<T, Arch, static_cast<T>(Order::source(I))...>{};
        }
        (std::make_index_sequence<xsimd::batch<T, Arch>::size>{});
    }

    template <class Batch> BINDERY_INLINE static Word as_word(Batch batch) {
        return xsimd::bitwise_cast<std::uint32_t>(batch);
    }

    template <class Order> BINDERY_INLINE static Word shuffle(Word a, Word b) {
        return as_word(
            xsimd::shuffle(xsimd::bitwise_cast<float>(a), xsimd::bitwise_cast<float>(b), mask<std::uint32_t, Order>()));
    }

    BINDERY_INLINE static std::array<Word, 4> transpose(const std::array<Word, 4>& rows) {
        const Word top_left = shuffle<TwoOfEach<0, 1>>(rows[0], rows[1]);
        const Word top_right = shuffle<TwoOfEach<2, 3>>(rows[0], rows[1]);
        const Word bottom_left = shuffle<TwoOfEach<0, 1>>(rows[2], rows[3]);
        const Word bottom_right = shuffle<TwoOfEach<2, 3>>(rows[2], rows[3]);
        return {shuffle<TwoOfEach<0, 2>>(top_left, bottom_left),
                shuffle<TwoOfEach<1, 3>>(top_left, bottom_left),
                shuffle<TwoOfEach<0, 2>>(top_right, bottom_right),
                shuffle<TwoOfEach<1, 3>>(top_right, bottom_right)};
    }

    BINDERY_INLINE static auto has_bit(Word word, int bit) {
        return xsimd::bitwise_cast<std::int32_t>(word << (31 - bit)) < 0;
    }

    template <std::size_t First, std::size_t Size, class Table>
    BINDERY_INLINE static Word select_among(const Table& table, Word selectors, int shift) {
        if constexpr (Size == 1) {
            return table[First];
        } else {
            return select(has_bit(selectors, shift + std::countr_zero(Size) - 1),
                          select_among<First + Size / 2, Size / 2>(table, selectors, shift),
                          select_among<First, Size / 2>(table, selectors, shift));
        }
    }
};

} // namespace bindery::image
