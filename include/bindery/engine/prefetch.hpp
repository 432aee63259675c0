#pragma once

#include <bindery/engine/reflect.hpp>
#include <bindery/storage/vector.hpp>

/// A large document's lists are scattered over the heap, and waiting for each would be most of the time to write it.
namespace bindery::detail {

/// Asks for the first few cache lines of a list. After those, the processor sees the pattern by itself.
BINDERY_INLINE void prefetch_start([[maybe_unused]] const void* first, std::size_t size) {
    constexpr std::size_t line = 64, most = 32 * line;
    for (std::size_t at = 0; at < size && at < most; at += line) BINDERY_PREFETCH(static_cast<const char*>(first) + at);
}

template <class T> inline constexpr bool lies_apart = false;
template <class T> inline constexpr bool lies_apart<vector<T>> = true;

template <std::size_t I, class T> BINDERY_INLINE void prefetch_member([[maybe_unused]] const T& record) {
    if constexpr (lies_apart<member_type<T, I>>) BINDERY_PREFETCH(member<I>(record).data());
}

/// Asks for the lists of a record that comes a little later.
template <class T, std::size_t... I>
BINDERY_INLINE void prefetch_lists(const T* element, const T* end, std::index_sequence<I...>) {
    constexpr std::ptrdiff_t ahead = 8;
    if constexpr ((lies_apart<member_type<T, I>> || ...))
        if (end - element > ahead) (prefetch_member<I>(element[ahead]), ...);
}

} // namespace bindery::detail
