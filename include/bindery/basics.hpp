#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

// The walk and the pixel kernels are many tiny functions that only pay once they are fused.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define BINDERY_INLINE [[gnu::always_inline]] inline
#define BINDERY_PREFETCH(address) __builtin_prefetch(address)
#else
#define BINDERY_INLINE inline
#define BINDERY_PREFETCH(address)
#endif

// When optimising for size, the steps that many members repeat become calls, and only those.
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define BINDERY_SHARED [[gnu::noinline]] inline
#define BINDERY_FOLDED [[gnu::always_inline]] inline
#else
#define BINDERY_SHARED BINDERY_INLINE
#define BINDERY_FOLDED BINDERY_INLINE
#endif

#if defined(__GNUC__)
#define BINDERY_COLD [[gnu::cold, gnu::noinline]]
#define BINDERY_APART [[gnu::noinline]]
#define BINDERY_FLATTEN [[gnu::flatten]]
#define BINDERY_PRAGMA(words) _Pragma(#words)
#define BINDERY_UNROLL(times) BINDERY_PRAGMA(GCC unroll times)
#define BINDERY_MEMCPY __builtin_memcpy // -ffreestanding would make a call of every word's copy
#else
#define BINDERY_COLD
#define BINDERY_APART
#define BINDERY_FLATTEN
#define BINDERY_UNROLL(times)
#define BINDERY_MEMCPY std::memcpy
#endif

namespace bindery {

using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
using i64 = std::int64_t;
using u64 = std::uint64_t;
using f32 = float;
using f64 = double;

using byte_span = std::span<const std::byte>;

/// A string literal as a template argument.
template <std::size_t N> struct literal {
    char characters[N]{};

    constexpr literal(const char (&text)[N]) : literal(text, N - 1) {}
    constexpr literal(const char* text, std::size_t length) {
        for (std::size_t i = 0; i < length; ++i) characters[i] = text[i];
    }
    constexpr std::string_view view() const { return {characters, N - 1}; }
};

namespace detail {
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
} // namespace detail

/// The simplest profiles: a byte order and nothing else.
struct little_endian {
    static constexpr std::endian order = std::endian::little;
};
struct big_endian {
    static constexpr std::endian order = std::endian::big;
};

} // namespace bindery
