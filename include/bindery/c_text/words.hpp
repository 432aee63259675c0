#pragma once

#include <bindery/engine/plain.hpp>

/// Stored numbers whose width and byte order are known only at run time.
namespace bindery::ctext {

BINDERY_INLINE u64 load_word(const std::byte* from, u32 size, std::endian order) {
    if (size == 4) return detail::load_as<u32>(from, order);
    if (size == 2) return detail::load_as<u16>(from, order);
    return size == 1 ? static_cast<u8>(*from) : detail::load_as<u64>(from, order);
}

BINDERY_INLINE void store_word(std::byte* to, u32 size, std::endian order, u64 word) {
    if (size == 4) return detail::store(to, static_cast<u32>(word), order);
    if (size == 2) return detail::store(to, static_cast<u16>(word), order);
    if (size == 1) return detail::store(to, static_cast<u8>(word), order);
    detail::store(to, word, order);
}

constexpr i64 sign_extended(u64 word, u32 size) { return static_cast<i64>(word << (64 - 8 * size)) >> (64 - 8 * size); }

} // namespace bindery::ctext
