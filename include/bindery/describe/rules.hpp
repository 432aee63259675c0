#pragma once

#include <bindery/describe/type.hpp>
#include <bindery/engine/evaluate.hpp>
#include <bindery/message.hpp>

/// Rules at run time: as text, and as values.
namespace bindery {

/// The value of an expression. `fact(token)` answers for members and for the surroundings, `peek` included.
template <class Facts> i64 evaluate(const token* node, Facts&& fact, i64 term = 0) {
    if (node->code == op::constant) return node->value;
    if (node->code == op::term) return term;
    if (node->span == 1 || node->code == op::peek) return fact(*node);
    const token* const second = node->first()->next();
    const i64 first = evaluate(node->first(), fact, term);
    if (node->code == op::choose) return evaluate(first != 0 ? second : second->next(), fact, term);
    if (node->code != op::sum)
        return detail::operate(node->code, first, second == node->next() ? 0 : evaluate(second, fact, term));
    i64 total = 0;
    for (i64 i = 0; i < first && i < detail::most_terms; ++i) total += evaluate(second, fact, i);
    return detail::saturate(total);
}

namespace detail {

struct spelling {
    op code;
    const char* text;
    int binding; ///< of an operator between its operands; 0 for a call
};

inline constexpr spelling spellings[]{
    {op::when, "when", 0},
    {op::counted, "counted", 0},
    {op::prefixed, "prefixed", 0},
    {op::until_end, "until_end", 0},
    {op::repeat_while, "repeat_while", 0},
    {op::sized, "sized", 0},
    {op::equals, "equals", 0},
    {op::require, "require", 0},
    {op::aligned, "aligned", 0},
    {op::pointed, "pointed", 0},
    {op::follow_first, "follow_first", 0},
    {op::unlisted, "unlisted", 0},
    {op::relative_to, "relative_to", 0},
    {op::within, "within", 0},
    {op::sets_origin, "sets_origin", 0},
    {op::with, "with", 0},
    {op::element_index, "element_index", 0},
    {op::inferred, "inferred", 0},
    {op::tagged_by, "tagged_by", 0},
    {op::option, "option", 0},
    {op::otherwise, "otherwise", 0},
    {op::always_little, "always_little", 0},
    {op::always_big, "always_big", 0},
    {op::type_codes, "type_codes", 0},
    {op::unexplained, "unexplained", 0},
    {op::names_file, "names_file", 0},
    {op::total_of, "total_of", 0},
    {op::bytes_of, "bytes_of", 0},
    {op::address_of, "address_of", 0},
    {op::placed_bytes, "placed_bytes", 0},
    {op::remaining, "remaining", 0},
    {op::here, "here", 0},
    {op::peek, "peek", 0},
    {op::lowest_target, "lowest_target", 0},
    {op::term, "term", 0},
    {op::negate, "not", 0},
    {op::choose, "choose", 0},
    {op::smaller, "smaller", 0},
    {op::larger, "larger", 0},
    {op::bit_count, "bit_count", 0},
    {op::floor_log2, "floor_log2", 0},
    {op::sum, "sum", 0},
    {op::either, "or", 1},
    {op::both, "and", 2},
    {op::equal, "==", 3},
    {op::unequal, "!=", 3},
    {op::less, "<", 3},
    {op::less_equal, "<=", 3},
    {op::greater, ">", 3},
    {op::greater_equal, ">=", 3},
    {op::bit_or, "|", 4},
    {op::bit_and, "&", 5},
    {op::shift_left, "<<", 6},
    {op::shift_right, ">>", 6},
    {op::add, "+", 7},
    {op::subtract, "-", 7},
    {op::multiply, "*", 8},
    {op::divide, "/", 8},
    {op::modulo, "%", 8},
};

} // namespace detail

/// A rule or expression as text. Bit operators bind more tightly than comparisons.
inline std::string to_text(const token* node, int outer_binding = 0) {
    constexpr i64 least_in_hex = 256;
    if (node->code == op::value) return node->name;
    if (node->code == op::constant)
        return node->value < least_in_hex ? std::to_string(node->value) : hex(static_cast<u64>(node->value));
    const detail::spelling* how = detail::spellings;
    while (how->code != node->code) ++how;
    if (how->binding != 0) {
        const std::string both = to_text(node->first(), how->binding) + " " + how->text + " " +
                                 to_text(node->first()->next(), how->binding + 1);
        return how->binding < outer_binding ? "(" + both + ")" : both;
    }
    std::string operands = node->name && node->code != op::require ? node->name : "";
    const auto add = [&operands](const std::string& operand) { operands += (operands.empty() ? "" : ", ") + operand; };
    if (node->code == op::prefixed)
        add((node->value < 0 ? "i" : "u") + std::to_string(8 * (node->value < 0 ? -node->value : node->value)));
    if (node->code == op::pointed || node->code == op::placed_bytes) add("phase " + std::to_string(node->value));
    for (const token* operand = node->first(); operand != node->next(); operand = operand->next())
        add(to_text(operand));
    const std::string name = node->code == op::peek && node->value != 0 ? "peek_big" : how->text;
    return operands.empty() ? name : name + "(" + operands + ")";
}

} // namespace bindery
