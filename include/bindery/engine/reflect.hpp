#pragma once

#include <bindery/engine/c_array.hpp>
#include <bindery/rules/token.hpp>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>

#include <array>
#include <utility>

/// All that the engine asks of Boost.PFR.
namespace bindery::detail {

/// The search is costly, so it starts only once PFR has failed on the record, and explains that failure.
template <class T> constexpr std::size_t count_members() {
    if constexpr (boost::pfr::tuple_size_v<T> == 0)
        return 0;
    else if constexpr (requires { typename boost::pfr::tuple_element_t<0, const T>; })
        return boost::pfr::tuple_size_v<T>;
    else
        return c_array::find<T>(), 0;
}

template <class T> inline constexpr std::size_t member_count = count_members<T>();
template <class T> inline constexpr bool has_c_array = member_count<T> != boost::pfr::tuple_size_v<T>;
template <class T> using member_indices = std::make_index_sequence<member_count<T>>;
// PFR binds a const record to find names. Asking it about const records alone halves what it instantiates.
template <class T, std::size_t I> using member_type = std::remove_const_t<boost::pfr::tuple_element_t<I, const T>>;

// PFR ties all members to get one, which must never survive as a call.
template <std::size_t I, class T> BINDERY_FLATTEN BINDERY_INLINE constexpr auto& member(T& record) {
    if constexpr (std::is_const_v<T>)
        return boost::pfr::get<I>(record);
    else
        return const_cast<member_type<T, I>&>(boost::pfr::get<I>(static_cast<const T&>(record)));
}

template <class T, std::size_t... I> constexpr auto list_names(std::index_sequence<I...>) {
    return std::array<const char*, sizeof...(I) + 1>{boost::pfr::get_name<I, T>().data()..., nullptr};
}

/// Ends with a null.
template <class T> inline constexpr auto member_names = list_names<T>(member_indices<T>{});

/// For a mistake: the member of this name, or else the name.
template <class T, std::size_t I = 0> constexpr const void* named_in(const char* name) {
    if constexpr (!std::is_void_v<T>)
        if constexpr (I < member_count<T>)
            return std::string_view(name) == member_names<T>[I] ? &member<I>(the_struct<T>) : named_in<T, I + 1>(name);
    return name;
}

inline constexpr token no_rules{op::layout, 1, 0, nullptr};

template <class T> constexpr const token* rules_of() {
    if constexpr (requires { T::rules.items; })
        return T::rules.items;
    else
        return &no_rules;
}

template <class T> inline constexpr bool is_array = false;
template <class T, std::size_t N> inline constexpr bool is_array<std::array<T, N>> = true;

template <class T>
inline constexpr bool is_scalar = (std::is_arithmetic_v<T> || std::is_enum_v<T>)&&!std::is_same_v<T, bool> &&
                                  sizeof(T) <= 8;

template <std::size_t Size>
using unsigned_of =
    std::conditional_t<Size == 1, u8, std::conditional_t<Size == 2, u16, std::conditional_t<Size == 4, u32, u64>>>;

} // namespace bindery::detail
