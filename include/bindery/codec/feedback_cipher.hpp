#pragma once
// A byte stream cipher with 16 bits of state. Each byte is XORed with the state's high byte, and then
// state = (state + enciphered byte) * multiplier + increment. It hides data and protects nothing.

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

// The state is affine in the enciphered bytes, so the states of a whole vector are a weighted prefix sum.
// A lane holds two bytes. Nothing is divided by the multiplier, so even ones work too.
template <class Lanes, std::size_t... Lane>
[[gnu::always_inline]] inline void decipher_lanes(feedback_key key, std::span<const std::byte> in, std::byte* out,
                                                  std::index_sequence<Lane...> /*lanes*/) {
    constexpr std::size_t count = sizeof...(Lane);
    const auto product = [](std::uint32_t a, std::uint32_t b) { return static_cast<std::uint16_t>(a * b); };
    const std::uint16_t per_lane = product(key.multiplier, key.multiplier);
    const std::uint16_t per_2_lanes = product(per_lane, per_lane);
    const std::uint16_t per_4_lanes = product(per_2_lanes, per_2_lanes);
    const std::uint16_t per_8_lanes = product(per_4_lanes, per_4_lanes);
    const std::uint16_t lane_increment = product(key.increment, key.multiplier + 1U);
    const Lanes zero{};
    Lanes powers{};
    std::uint16_t per_vector = 1;
    for (std::size_t lane = 0; lane < count; ++lane) {
        powers[lane] = per_vector;
        per_vector = product(per_vector, per_lane);
    }

    Lanes carry = zero + key.start;
    for (; in.size() >= sizeof(Lanes); in = in.subspan(sizeof(Lanes)), out += sizeof(Lanes)) {
        Lanes bytes;
        std::memcpy(&bytes, in.data(), sizeof bytes);
        const Lanes first = bytes & 0xff;
        Lanes sums = first * per_lane + (bytes >> 8) * key.multiplier + lane_increment;
        sums += __builtin_shufflevector(sums, zero, (Lane < 1 ? count : Lane - 1)...) * per_lane;
        sums += __builtin_shufflevector(sums, zero, (Lane < 2 ? count : Lane - 2)...) * per_2_lanes;
        sums += __builtin_shufflevector(sums, zero, (Lane < 4 ? count : Lane - 4)...) * per_4_lanes;
        if constexpr (count > 8) {
            sums += __builtin_shufflevector(sums, zero, (Lane < 8 ? count : Lane - 8)...) * per_8_lanes;
        }
        const Lanes at_first = carry * powers + __builtin_shufflevector(sums, zero, (Lane < 1 ? count : Lane - 1)...);
        const Lanes at_second = (at_first + first) * key.multiplier + key.increment;
        carry = carry * per_vector + __builtin_shufflevector(sums, sums, (Lane * 0 + count - 1)...);
        bytes ^= (at_first >> 8) | (at_second & 0xff00);
        std::memcpy(out, &bytes, sizeof bytes);
    }
    key.start = carry[0];
    decipher_bytes(key, in, out);
}

inline void decipher_baseline(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    decipher_lanes<lanes8>(key, in, out, std::make_index_sequence<8>{});
}

#ifdef __SSE2__
[[gnu::target("avx2")]] inline void decipher_avx2(feedback_key key, std::span<const std::byte> in, std::byte* out) {
    decipher_lanes<lanes16>(key, in, out, std::make_index_sequence<16>{});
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
