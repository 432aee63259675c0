#pragma once

#include <bindery/rules/token.hpp>

/// Expressions over member names. All arithmetic is on 64-bit integers, and saturates.
namespace bindery {
namespace detail {

template <std::size_t N> constexpr const expression<N>& lift(const expression<N>& tree) { return tree; }

template <class T>
requires std::is_integral_v<T> || std::is_enum_v<T>
constexpr expression<1> lift(T number) {
    return node<sort::expression>(op::constant, static_cast<i64>(number), nullptr);
}

template <class... Operands> constexpr auto apply(op code, const Operands&... operands) {
    return node<sort::expression>(code, 0, nullptr, lift(operands)...);
}

template <class T> inline constexpr bool is_expression = false;
template <std::size_t N> inline constexpr bool is_expression<expression<N>> = true;

template <class A, class B>
concept operands = is_expression<A> || is_expression<B>;

} // namespace detail

/// A number's value (a float rounded up), the length of a list or text, 0 for an absent member.
/// `at("header.count")` reaches into a plain record.
constexpr auto at(const char* member) { return detail::node<sort::expression>(op::value, 0, member); }
/// The sum of a list of integers.
constexpr auto total_of(const char* member) { return detail::node<sort::expression>(op::total_of, 0, member); }
/// The bytes that a member takes in its record.
constexpr auto bytes_of(const char* member) { return detail::node<sort::expression>(op::bytes_of, 0, member); }
/// Where a pointed member lies, from the origin.
constexpr auto address_of(const char* member) { return detail::node<sort::expression>(op::address_of, 0, member); }
/// The bytes of all targets in one phase of a `placement`.
constexpr auto placed_bytes(const char* placement, int phase) {
    return detail::node<sort::expression>(op::placed_bytes, phase, placement);
}

/// Bytes up to the end of the file, or of the enclosing `sized` member.
constexpr auto remaining() { return detail::apply(op::remaining); }
/// The present offset from the origin.
constexpr auto here() { return detail::apply(op::here); }
/// The least target of the pointers read so far, from the origin.
constexpr auto lowest_target() { return detail::apply(op::lowest_target); }
/// The running number inside `sum` and `repeat_while`.
constexpr auto term() { return detail::apply(op::term); }

/// The u32 that lies `ahead` bytes on, or -1 past the end.
constexpr auto peek(const auto& ahead) { return detail::apply(op::peek, ahead); }

/// Whether these four characters lie `ahead` bytes on.
constexpr auto lies_ahead(const char (&id)[5], const auto& ahead) {
    u32 word = 0;
    for (std::size_t i = 0; i < 4; ++i) word = word << 8 | static_cast<u8>(id[i]);
    constexpr i64 in_reading_order = 1;
    return detail::apply(
        op::equal, detail::node<sort::expression>(op::peek, in_reading_order, nullptr, detail::lift(ahead)), word);
}

constexpr auto choose(const auto& condition, const auto& if_so, const auto& if_not) {
    return detail::apply(op::choose, condition, if_so, if_not);
}
constexpr auto smaller(const auto& a, const auto& b) { return detail::apply(op::smaller, a, b); }
constexpr auto larger(const auto& a, const auto& b) { return detail::apply(op::larger, a, b); }
constexpr auto bit_count(const auto& bits) { return detail::apply(op::bit_count, bits); }
constexpr auto floor_log2(const auto& number) { return detail::apply(op::floor_log2, number); }
/// Adds up `addend` for `term()` from 0 to `terms` - 1, and for at most 64 terms.
constexpr auto sum(const auto& terms, const auto& addend) { return detail::apply(op::sum, terms, addend); }

#define BINDERY_OPERATOR(symbol, code)                                                                                 \
    template <class A, class B>                                                                                        \
    requires detail::operands<A, B>                                                                                    \
    constexpr auto operator symbol(const A& a, const B& b) { return detail::apply(op::code, a, b); }

BINDERY_OPERATOR(+, add)
BINDERY_OPERATOR(-, subtract)
BINDERY_OPERATOR(*, multiply)
BINDERY_OPERATOR(/, divide)
BINDERY_OPERATOR(%, modulo)
BINDERY_OPERATOR(&, bit_and)
BINDERY_OPERATOR(|, bit_or)
BINDERY_OPERATOR(<<, shift_left)
BINDERY_OPERATOR(>>, shift_right)
BINDERY_OPERATOR(==, equal)
BINDERY_OPERATOR(!=, unequal)
BINDERY_OPERATOR(<, less)
BINDERY_OPERATOR(<=, less_equal)
BINDERY_OPERATOR(>, greater)
BINDERY_OPERATOR(>=, greater_equal)
BINDERY_OPERATOR(&&, both)
BINDERY_OPERATOR(||, either)
#undef BINDERY_OPERATOR

template <std::size_t N> constexpr auto operator!(const expression<N>& a) { return detail::apply(op::negate, a); }

template <std::size_t N> constexpr auto one_of(const expression<N>& value, const auto&... candidates) {
    return (... || (value == candidates));
}
template <std::size_t N> constexpr auto between(const expression<N>& value, const auto& least, const auto& greatest) {
    return value >= least && value <= greatest;
}
/// `value / divisor`, rounded up.
template <std::size_t N> constexpr auto divide_up(const expression<N>& value, const auto& divisor) {
    return (value + (divisor - 1)) / divisor;
}

} // namespace bindery
