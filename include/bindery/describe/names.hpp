#pragma once

#include <bindery/describe/type.hpp>
#include <bindery/schema.hpp>

/// The names of types and enumerators, cut from the compiler's own signatures.
namespace bindery::detail {

#if defined(_MSC_VER) && !defined(__clang__)
#define BINDERY_SIGNATURE __FUNCSIG__
inline constexpr std::string_view after_argument = ">(void)";
#else
#define BINDERY_SIGNATURE __PRETTY_FUNCTION__
inline constexpr std::string_view after_argument = "]";
#endif

constexpr bool is_in_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/// The last name in a signature's template argument, without arguments of its own; empty for a number or a cast.
constexpr std::string_view name_in(std::string_view signature) {
    const char* last = signature.data() + signature.size() - after_argument.size();
    for (int depth = 0; depth != 0 || !is_in_name(last[-1]); --last) depth += (last[-1] == '>') - (last[-1] == '<');
    const char* first = last;
    while (is_in_name(first[-1])) --first;
    if (*first >= '0' && *first <= '9') return {};
    return {first, static_cast<std::size_t>(last - first)};
}

template <class T> constexpr auto type_name() { return name_in(BINDERY_SIGNATURE); }
template <auto Enumerator> constexpr auto enumerator_name() { return name_in(BINDERY_SIGNATURE); }

// A copy, so that the whole signature does not end up in the program.
template <class T>
inline constexpr literal<type_name<T>().size() + 1> name_of_type{type_name<T>().data(), type_name<T>().size()};
template <auto V>
inline constexpr literal<enumerator_name<V>().size() + 1> name_of_enumerator{enumerator_name<V>().data(),
                                                                             enumerator_name<V>().size()};

template <auto... V> constexpr auto name_all(enumerators<V...>) {
    std::array<Named, (0 + ... + std::size_t{!enumerator_name<V>().empty()})> named{};
    std::size_t count = 0;
    for (const Named& each : {Named{name_of_enumerator<V>.view(), static_cast<i64>(V)}...})
        if (!each.name.empty()) named[count++] = each;
    return named;
}

template <class E, std::size_t... I> auto small_values(std::index_sequence<I...>) -> enumerators<static_cast<E>(I)...>;

template <class E> constexpr auto name_enumerators() {
    if constexpr (requires { names_of(E{}); })
        return name_all(decltype(names_of(E{})){});
    else
        return name_all(decltype(small_values<E>(std::make_index_sequence<32>{})){});
}

template <class E> inline constexpr auto enumerators_of = name_enumerators<E>();

} // namespace bindery::detail
