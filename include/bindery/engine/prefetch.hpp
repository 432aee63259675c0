#pragma once

#include <bindery/engine/plain.hpp>
#include <bindery/storage/vector.hpp>

/// Waiting in turn for each of a document's scattered lists, or each of a file's scattered fields, would be most of the
/// time that a pass takes.
namespace bindery::detail {

inline constexpr std::size_t prefetched_start = 2048;

/// Asks for the first few cache lines of a list. After those, the processor sees the pattern by itself.
BINDERY_INLINE void prefetch_start([[maybe_unused]] const void* first, std::size_t size,
                                   std::size_t most = prefetched_start) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < size && at < most; at += line)
        BINDERY_PREFETCH(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(first) + at));
}

template <class T> inline constexpr bool lies_apart = false;
template <class T> inline constexpr bool lies_apart<vector<T>> = true;

template <class T> BINDERY_INLINE void prefetch_lists(const T& value);

template <class T, std::size_t... I> BINDERY_INLINE void prefetch_members(const T& record, std::index_sequence<I...>) {
    (prefetch_lists(member<I>(record)), ...);
}

/// Asks for the lists in a value, without looking into those. The amounts are fixed, as a branch on each
/// length would be mispredicted.
template <class T> BINDERY_INLINE void prefetch_lists([[maybe_unused]] const T& value) {
    [[maybe_unused]] constexpr std::size_t usual_size = 256;
    if constexpr (codec<T>::info.kind == kind::record)
        prefetch_members(value, member_indices<T>{});
    else if constexpr (lies_apart<T>)
        prefetch_start(value.data(), usual_size);
}

/// Asks for the lists of an element that comes a little later.
template <class T> BINDERY_INLINE void prefetch_ahead(const T* element, const T* end) {
    constexpr std::ptrdiff_t ahead = 12;
    if (end - element > ahead) prefetch_lists(element[ahead]);
}

} // namespace bindery::detail
