#pragma once

#include <bindery/basics.hpp>

#include <cstring>

namespace bindery::detail {

inline constexpr std::size_t shuffle_width = 32;

#if defined(__GNUC__) && defined(__x86_64__)
inline constexpr bool has_shuffle = true;

// Baseline x86-64 has no byte shuffle, so a compiler cannot vectorise a swap on its own there.
inline bool can_shuffle() { return __builtin_cpu_supports("avx2"); }

[[gnu::target("avx2")]] inline void shuffle_once(std::byte* to, const std::byte* from, const u8* pattern) {
    using lanes [[gnu::vector_size(shuffle_width)]] = char;
    lanes bytes;
    lanes order;
    std::memcpy(&bytes, from, sizeof bytes);
    std::memcpy(&order, pattern, sizeof order);
    bytes = __builtin_ia32_pshufb256(bytes, order);
    std::memcpy(to, &bytes, sizeof bytes);
}

/// Reorders at least `shuffle_width` bytes by a pattern of `period` bytes that stays within groups of 16.
/// Returns how many it did, which is all of them if the period is one vector.
[[gnu::target("avx2")]] inline std::size_t shuffle(std::byte* to, const std::byte* from, std::size_t size,
                                                   const u8* pattern, std::size_t period) {
    std::size_t done = 0;
    if (period == shuffle_width) {
        for (; done + shuffle_width < size; done += shuffle_width) shuffle_once(to + done, from + done, pattern);
        shuffle_once(to + size - shuffle_width, from + size - shuffle_width, pattern);
        return size;
    }
    for (std::size_t phase = 0; done + shuffle_width <= size; done += shuffle_width) {
        shuffle_once(to + done, from + done, pattern + phase);
        phase = phase + shuffle_width == period ? 0 : phase + shuffle_width;
    }
    return done;
}

template <class Work> [[gnu::target("avx2"), gnu::flatten]] auto widened(Work work) { return work(); }

/// Runs loops that the compiler vectorises, with the widest vectors that the processor has.
template <class Work> auto with_wide_vectors(Work work) { return can_shuffle() ? widened(work) : work(); }
#else
template <class Work> auto with_wide_vectors(Work work) { return work(); }

inline constexpr bool has_shuffle = false;
bool can_shuffle();
std::size_t shuffle(std::byte* to, const std::byte* from, std::size_t size, const u8* pattern, std::size_t period);
#endif

} // namespace bindery::detail
