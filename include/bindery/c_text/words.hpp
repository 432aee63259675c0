#pragma once

#include <bindery/engine/plain.hpp>

/// Stored numbers whose width and byte order are known only at run time.
namespace bindery::ctext {

template <class Word> BINDERY_INLINE Word in_order(Word word, std::endian order) {
    return order == std::endian::native ? word : boost::endian::endian_reverse(word);
}

BINDERY_INLINE u64 load_word(const std::byte* from, u32 size, std::endian order) {
    constexpr std::endian host = std::endian::native;
    if (size == 4) return in_order(detail::load_as<u32, host>(from), order);
    if (size == 2) return in_order(detail::load_as<u16, host>(from), order);
    return size == 1 ? static_cast<u8>(*from) : in_order(detail::load_as<u64, host>(from), order);
}

BINDERY_INLINE void store_word(std::byte* to, u32 size, std::endian order, u64 word) {
    constexpr std::endian host = std::endian::native;
    if (size == 4) return detail::store<host>(to, in_order(static_cast<u32>(word), order));
    if (size == 2) return detail::store<host>(to, in_order(static_cast<u16>(word), order));
    if (size == 1) return detail::store<host>(to, static_cast<u8>(word));
    detail::store<host>(to, in_order(word, order));
}

constexpr i64 sign_extended(u64 word, u32 size) { return static_cast<i64>(word << (64 - 8 * size)) >> (64 - 8 * size); }

} // namespace bindery::ctext
