#pragma once

#include <bindery/engine/plain.hpp>
#include <bindery/storage/vector.hpp>

/// A document's lists are scattered over the heap, and waiting for each in turn would be most of the time to write it.
namespace bindery::detail {

/// Asks for the first few cache lines of a list. After those, the processor sees the pattern by itself.
BINDERY_INLINE void prefetch_start([[maybe_unused]] const void* first, std::size_t size) {
    constexpr std::size_t line = 64, most = 32 * line;
    for (std::size_t at = 0; at < size && at < most; at += line)
        BINDERY_PREFETCH(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(first) + at));
}

template <class T> inline constexpr bool lies_apart = false;
template <class T> inline constexpr bool lies_apart<vector<T>> = true;

/// Asks for the lists and text in a value, without looking into those. In a loop it asks for fixed amounts, as a branch
/// on each length would be mispredicted.
template <bool InLoop> struct prefetcher {
    template <class T> BINDERY_INLINE static void lists_of([[maybe_unused]] const T& value) {
        constexpr kind sort = codec<T>::info.kind;
        if constexpr (sort == kind::record) {
            members_of(value, member_indices<T>{});
        } else if constexpr (sort == kind::maybe) {
            if (value) lists_of(*value);
        } else if constexpr (sort == kind::text) {
            BINDERY_PREFETCH(value.padded_data());
        } else if constexpr (lies_apart<T>) {
            constexpr std::size_t usual_size = 256;
            prefetch_start(value.data(), InLoop ? usual_size : value.size() * sizeof(typename T::value_type));
        }
    }

    template <class T, std::size_t... I>
    BINDERY_INLINE static void members_of(const T& record, std::index_sequence<I...>) {
        (lists_of(member<I>(record)), ...);
    }
};

/// Asks for the lists of an element that comes a little later.
template <class T> BINDERY_INLINE void prefetch_ahead(const T* element, const T* end) {
    constexpr std::ptrdiff_t ahead = 12;
    if (end - element > ahead) prefetcher<true>::lists_of(element[ahead]);
}

template <class T> BINDERY_INLINE void prefetch_document(const T& document) {
    prefetch_start(&document, sizeof document);
    prefetcher<false>::lists_of(document);
}

} // namespace bindery::detail
