#pragma once

#include <bindery/engine/mistake.hpp>

#include <boost/pfr/core.hpp>

/// PFR counts each element of a C array as a member, and then fails. This finds the array, and names it.
namespace bindery::detail::c_array {

struct any_value {
    template <class T> operator T() const;
};
template <std::size_t> using any_value_for = any_value;

/// Whether the record takes `Before` values, braces, and `After` more values. Braces take a whole array.
template <class T, std::size_t... Before, std::size_t... After>
constexpr bool takes_braces(std::index_sequence<Before...>, std::index_sequence<After...>) {
    return requires { T{any_value_for<Before>{}..., {}, any_value_for<After>{}...}; };
}

/// How many of PFR's `Count` members are one real member, which starts at `First`.
template <class T, std::size_t Count, std::size_t First, std::size_t Length = 1> constexpr std::size_t length_at() {
    if constexpr (First + Length == Count)
        return Length;
    else if constexpr (takes_braces<T>(std::make_index_sequence<First>{},
                                       std::make_index_sequence<Count - First - Length>{}))
        return Length;
    else
        return length_at<T, Count, First, Length + 1>();
}

template <class T> struct address { const T* of; };

template <class Record, auto Member> constexpr void report_c_array() {
    static_assert(sizeof(Record) == 0, "bindery: bad schema; a member is a C array, so use std::array. The struct and "
                                       "the member are named nearby");
}

/// Given the true number of members, PFR's own binding of them works.
template <class T, std::size_t Members, std::size_t Array> constexpr auto address_of_array() {
    using namespace boost::pfr::detail;
    auto members = tie_as_tuple(the_struct<T>, std::integral_constant<std::size_t, Members>{});
    auto& found = get<Array>(members);
    return address<std::remove_reference_t<decltype(found)>>{&found};
}

template <class T, std::size_t First = 0, std::size_t Members = 0, std::size_t Array = boost::pfr::tuple_size_v<T>>
constexpr void find() {
    constexpr std::size_t count = boost::pfr::tuple_size_v<T>;
    if constexpr (First < count) {
        constexpr std::size_t length = length_at<T, count, First>();
        find<T, First + length, Members + 1, (length > 1 && Array == count ? Members : Array)>();
    } else if constexpr (Array != count) {
        report_c_array<T, address_of_array<T, Members, Array>()>();
    }
}

} // namespace bindery::detail::c_array
