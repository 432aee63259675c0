#pragma once

#include <bindery/basics.hpp>

/// Rules are data: a tree in prefix order, which the engine compiles and the tools print.
namespace bindery {

enum class op : u8 {
    // Rules. They come first, because plans index them.
    when,
    counted,
    prefixed,
    until_end,
    repeat_while,
    sized,
    equals,
    require,
    aligned,
    pointed,
    follow_first,
    unlisted,
    relative_to,
    within,
    sets_origin,
    with,
    element_index,
    inferred,
    tagged_by,
    option,
    otherwise,
    always_little,
    always_big,
    type_codes,
    unexplained,
    names_file,
    field,
    layout,
    // Facts about a member, which its record remembers.
    value,
    total_of,
    bytes_of,
    address_of,
    placed_bytes,
    tag_of,
    offset_of,
    // Facts about the surroundings.
    constant,
    remaining,
    here,
    peek,
    lowest_target,
    term,
    // Operators.
    add,
    subtract,
    multiply,
    divide,
    modulo,
    bit_and,
    bit_or,
    shift_left,
    shift_right,
    equal,
    unequal,
    less,
    less_equal,
    greater,
    greater_equal,
    both,
    either,
    negate,
    choose,
    smaller,
    larger,
    bit_count,
    floor_log2,
    sum,
};

inline constexpr std::size_t rule_count = static_cast<std::size_t>(op::field);

struct token {
    op code;
    u16 span; ///< this token and all below it
    i64 value;
    const char* name;

    constexpr const token* next() const { return this + span; }
    /// The tokens directly below are `first()`, `first()->next()` and so on, up to `next()`.
    constexpr const token* first() const { return this + 1; }
};

/// Keeps an expression, a rule and a field from being passed as each other.
enum class sort : u8 { expression, rule, field };

template <sort Sort, std::size_t N> struct tokens { token items[N]; };

template <std::size_t N> using expression = tokens<sort::expression, N>;
template <std::size_t N> using rule = tokens<sort::rule, N>;

namespace detail {

constexpr token* append(token* to, const token* from, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) to[i] = from[i];
    return to + count;
}

template <sort Sort, sort... Below, std::size_t... N>
constexpr auto node(op code, i64 value, const char* name, const tokens<Below, N>&... children) {
    constexpr std::size_t size = (1 + ... + N);
    tokens<Sort, size> tree{{{code, static_cast<u16>(size), value, name}}};
    [[maybe_unused]] token* end = tree.items + 1;
    ((end = append(end, children.items, N)), ...);
    return tree;
}

/// Several rules or fields that act as one argument.
template <sort Sort, std::size_t... N> constexpr auto side_by_side(const tokens<Sort, N>&... rules) {
    tokens<Sort, (0 + ... + N)> all{};
    token* end = all.items;
    ((end = append(end, rules.items, N)), ...);
    return all;
}

} // namespace detail
} // namespace bindery
