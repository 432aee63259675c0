#pragma once
// A byte stream cipher with 16 bits of state. Each byte is XORed with the state's high byte, and then
// state = (state + enciphered byte) * multiplier + increment. It hides data and protects nothing.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__ARM_NEON))
#if __has_builtin(__builtin_shufflevector) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define BINDERY_VECTOR_CIPHER
#endif
#endif

namespace bindery {

struct feedback_key {
    std::uint16_t start, multiplier, increment;

    friend constexpr bool operator==(feedback_key, feedback_key) = default;
};

namespace detail {

constexpr void decipher_bytes(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    std::uint32_t state = key.start;
    for (const std::byte enciphered : in) {
        *out++ = enciphered ^ static_cast<std::byte>(state >> 8 & 0xff);
        state = (state + std::to_integer<std::uint32_t>(enciphered)) * key.multiplier + key.increment;
    }
}

#ifdef BINDERY_VECTOR_CIPHER

using lanes8 = std::uint16_t __attribute__((vector_size(16)));
using lanes16 = std::uint16_t __attribute__((vector_size(32)));

// Doubles how many terms each lane of `sums` covers, by adding the sum that is `Reach` lanes earlier. Vectors go by
// reference because passing a wide one by value depends on the instruction set.
template <std::size_t Reach, class Lanes, std::size_t... Lane>
[[gnu::always_inline]] inline void widen_sums(Lanes& wider, const Lanes& sums, Lanes& before, std::uint16_t weight,
                                              std::index_sequence<Lane...> /*lanes*/) {
    constexpr std::size_t count = sizeof...(Lane);
    Lanes earlier;
    if constexpr (count == 8 && Reach < 4) { // SSE2 has no short shift across two vectors
        earlier = __builtin_shufflevector(sums, Lanes{}, (Lane < Reach ? count : Lane - Reach)...) |
                  __builtin_shufflevector(before, Lanes{}, (Lane < Reach ? count - Reach + Lane : count)...);
    } else {
        earlier = __builtin_shufflevector(before, sums, (count - Reach + Lane)...);
    }
    wider = sums + earlier * weight;
    before = sums;
}

// The state is affine in the enciphered bytes. A lane holds a pair of them, which adds one term; its state is that of
// the same lane a vector earlier, plus a weighted sum of the terms between. Nothing is divided by the multiplier, so
// even ones work too. Each stage works on a different vector, so that none waits for another.
template <class Lanes>
[[gnu::always_inline]] inline void decipher_lanes(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    constexpr std::size_t count = sizeof(Lanes) / 2;
    constexpr std::size_t lag = (count == 8 ? 4 : 5) * sizeof(Lanes);
    constexpr std::make_index_sequence<count> lanes;
    if (in.size() < lag) return decipher_bytes(key, in, out);

    const auto product = [](std::uint32_t a, std::uint32_t b) { return static_cast<std::uint16_t>(a * b); };
    std::array<std::uint16_t, count + 1> power{1}; // what n pairs multiply the state by
    for (std::size_t n = 1; n <= count; ++n) power[n] = product(power[n - 1], product(key.multiplier, key.multiplier));
    const std::uint16_t pair_increment = product(key.increment, key.multiplier + 1U);
    const auto second_weight = static_cast<std::uint16_t>(key.multiplier - product(power[1], 256));

    struct Stage {
        Lanes sums{}, before{};
    };
    Stage of_1;
    Stage of_2;
    Stage of_4;
    Stage of_8;
    Stage of_16;
    const Lanes& whole = count == 8 ? of_8.sums : of_16.sums;
    of_1.sums[count - 1] = key.start;
    Lanes state{}; // after each pair, so it deciphers two bytes further on
    Lanes bytes;
    std::size_t at = 0;
    for (; at + sizeof(Lanes) <= in.size(); at += sizeof(Lanes)) {
        state = state * power[count] + whole;
        if (at >= lag) {
            std::memcpy(&bytes, in.data() + (at - lag + 2), sizeof bytes);
            const Lanes second_state = (state + (bytes & 0xff)) * key.multiplier + key.increment;
            bytes ^= (state >> 8) | (second_state & 0xff00);
            std::memcpy(out + (at - lag + 2), &bytes, sizeof bytes);
        }
        if constexpr (count == 16) widen_sums<8>(of_16.sums, of_8.sums, of_8.before, power[8], lanes);
        widen_sums<4>(of_8.sums, of_4.sums, of_4.before, power[4], lanes);
        widen_sums<2>(of_4.sums, of_2.sums, of_2.before, power[2], lanes);
        widen_sums<1>(of_2.sums, of_1.sums, of_1.before, power[1], lanes);
        std::memcpy(&bytes, in.data() + at, sizeof bytes);
        of_1.sums = bytes * power[1] + (bytes >> 8) * second_weight + pair_increment;
    }
    decipher_bytes(key, in.first(2), out);
    key.start = (state * power[count] + whole)[0];
    decipher_bytes(key, in.subspan(at - lag + 2), out + (at - lag + 2));
}

inline void decipher_baseline(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    decipher_lanes<lanes8>(key, in, out);
}

#ifdef __SSE2__
[[gnu::target("avx2")]] inline void decipher_avx2(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    decipher_lanes<lanes16>(key, in, out);
}
#endif

#else

inline void decipher_baseline(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    decipher_bytes(key, in, out);
}

#endif

} // namespace detail

/// Writes `in.size()` plain bytes to `out`, which may be `in.data()`.
inline void decipher(feedback_key key, std::span<const std::byte> in, std::byte* out) {
#if defined(BINDERY_VECTOR_CIPHER) && defined(__SSE2__)
    if (__builtin_cpu_supports("avx2")) {
        detail::decipher_avx2(key, in, out);
        return;
    }
#endif
    detail::decipher_baseline(key, in, out);
}

constexpr void encipher(feedback_key key, std::span<std::byte> in_place) {
    // Each byte waits for the one before. With the state in the top half of a word nothing needs a mask,
    // and the state's own product runs beside the byte's.
    const std::uint32_t top_multiplier = std::uint32_t{key.multiplier} << 16;
    const std::uint32_t top_increment = std::uint32_t{key.increment} << 16;
    std::uint32_t state = std::uint32_t{key.start} << 16;
    std::uint32_t carried = state * key.multiplier + top_increment;
    for (std::byte& byte : in_place) {
        const std::uint32_t enciphered = std::to_integer<std::uint32_t>(byte) ^ state >> 24;
        byte = static_cast<std::byte>(enciphered);
        state = carried + enciphered * top_multiplier;
        carried = state * key.multiplier + top_increment;
    }
}

} // namespace bindery

#undef BINDERY_VECTOR_CIPHER
