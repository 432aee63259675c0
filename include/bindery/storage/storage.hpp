#pragma once

#include <bindery/storage/text.hpp>
#include <bindery/storage/view_list.hpp>

namespace bindery {

/// Storage for documents that own their values and can be edited.
struct owned {
    static constexpr bool owns = true;
    template <class T, std::size_t Inline> using list = vector<T, Inline>;
    using text = owned_text;
};

/// Storage for documents that point into the caller's bytes.
template <std::endian Order = std::endian::little> struct viewed {
    static constexpr bool owns = false;
    static constexpr std::endian order = Order;
    template <class T, std::size_t> using list = view_list<T, Order>;
    using text = viewed_text;
};

template <class S>
concept storage = requires {
    S::owns;
};

/// Owned, it keeps up to `Inline` plain elements without allocating.
template <storage S, class T, std::size_t Inline = 0> using list = typename S::template list<T, Inline>;
template <storage S> using bytes = list<S, std::byte>;

} // namespace bindery
