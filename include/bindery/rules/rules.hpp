#pragma once

#include <bindery/rules/expression.hpp>

/// What a record's `static constexpr auto rules = layout(field("name", rule...), ...)` can say. See docs/rules.md.
namespace bindery {
namespace detail {

template <class... Operands>
constexpr auto make_rule(op code, i64 value, const char* name, const Operands&... operands) {
    return node<sort::rule>(code, value, name, lift(operands)...);
}

/// Marks a rule whose operand is a bare member that takes its value from the rule's own member.
inline constexpr i64 derives_operand = 1;

} // namespace detail

template <std::size_t... N> constexpr auto field(const char* member, const rule<N>&... rules) {
    return detail::node<sort::field>(op::field, 0, member, rules...);
}
template <std::size_t... N> constexpr auto layout(const tokens<sort::field, N>&... fields) {
    return detail::node<sort::field>(op::layout, 0, nullptr, fields...);
}

/// Several `field`s that more than one layout can use.
template <std::size_t... N> constexpr auto fields(const tokens<sort::field, N>&... each) {
    return detail::side_by_side(each...);
}

/// Several rules that more than one field can use.
template <std::size_t... N> constexpr auto all_of(const rule<N>&... each) { return detail::side_by_side(each...); }

// Presence and validity

/// The member is stored only if the condition holds. It must be a `maybe`, a list, or derived.
constexpr auto when(const auto& condition) { return detail::make_rule(op::when, 0, nullptr, condition); }
/// Refuses a file or document for which the condition fails. Tested before the member, unless it names the member.
constexpr auto require(const auto& condition, const char* otherwise) {
    return detail::make_rule(op::require, 0, otherwise, condition);
}
/// The value of a `derived`, `stated` or `computed` member.
constexpr auto equals(const auto& value) { return detail::make_rule(op::equals, 0, nullptr, value); }

// Lengths

/// The number of elements.
constexpr auto counted(const auto& count) { return detail::make_rule(op::counted, 0, nullptr, count); }
/// The number of elements is in another member, which follows from the list when it is `derived`.
constexpr auto counted_by(const char* member) {
    return detail::make_rule(op::counted, detail::derives_operand, nullptr, at(member));
}
/// The number of elements is stored right before them.
template <class Count>
inline constexpr auto prefixed = detail::make_rule(op::prefixed,
                                                   (std::is_signed_v<Count> ? -1 : 1) * i64{sizeof(Count)}, nullptr);
/// Elements follow until the file, or the enclosing `sized` member, ends.
inline constexpr auto until_end = detail::make_rule(op::until_end, 0, nullptr);
/// Elements follow while the condition holds; `term()` is the number read so far.
constexpr auto repeat_while(const auto& condition) {
    return detail::make_rule(op::repeat_while, 0, nullptr, condition);
}
/// The member takes exactly this many bytes.
constexpr auto sized(const auto& bytes) { return detail::make_rule(op::sized, 0, nullptr, bytes); }
constexpr auto sized_by(const char* member) {
    return detail::make_rule(op::sized, detail::derives_operand, nullptr, at(member));
}
/// For `padding` and `placement`, where they end; for a pointed member, where it starts.
constexpr auto aligned(const auto& multiple) { return detail::make_rule(op::aligned, 0, nullptr, multiple); }

// Choices: one `option` for each alternative, in order. The first that fits is taken.

/// Options are then values of this member, which follows from the choice when it is `derived`.
constexpr auto tagged_by(const char* member) {
    return detail::make_rule(op::tagged_by, detail::derives_operand, nullptr, at(member));
}
constexpr auto option(const char* name, const auto& tag_or_condition) {
    return detail::make_rule(op::option, 0, name, tag_or_condition);
}
constexpr auto otherwise(const char* name) { return detail::make_rule(op::otherwise, 0, name); }

// Arguments and parameters

/// Gives the member's record, or each of its elements, the `argument` of this name.
constexpr auto with(const char* argument, const auto& value) { return detail::make_rule(op::with, 0, argument, value); }
/// Hands members down under their own names.
constexpr auto pass(const auto*... members) { return detail::side_by_side(with(members, at(members))...); }
/// This `argument` is the record's place in its list.
inline constexpr auto element_index = detail::make_rule(op::element_index, 0, nullptr);
/// The values of a `parameter` to try when the caller gives none, the default first.
constexpr auto inferred(const auto&... candidates) {
    return detail::make_rule(op::inferred, sizeof...(candidates), nullptr, candidates...);
}

// Pointers, which need <bindery/pointers.hpp>

inline constexpr int phase_count = 16;
/// A u32 offset from the origin stands in the member's place. Targets are placed phase by phase, and within a phase
/// before what points to them.
constexpr auto pointed(int phase = 0) { return detail::make_rule(op::pointed, phase, nullptr); }
/// Visits this target before those of the record's other pointers.
inline constexpr auto follow_first = detail::make_rule(op::follow_first, 0, nullptr);
/// Keeps a pointer out of the `relocations`.
inline constexpr auto unlisted = detail::make_rule(op::unlisted, 0, nullptr);
/// The range that an `interior` pointer leads into.
constexpr auto into(const auto& address, const auto& size) {
    return detail::side_by_side(detail::make_rule(op::relative_to, 0, nullptr, address),
                                detail::make_rule(op::within, 0, nullptr, size));
}
/// Pointers, alignment and `here()` count from this member's start, for the rest of the record.
inline constexpr auto sets_origin = detail::make_rule(op::sets_origin, 0, nullptr);

// Encoding

/// A number's byte order, whatever the profile's.
inline constexpr auto always_little = detail::make_rule(op::always_little, 0, nullptr);
inline constexpr auto always_big = detail::make_rule(op::always_big, 0, nullptr);
/// The stored codes of a `table`'s column types, in the order of `cell_type`.
constexpr auto type_codes(const auto&... codes) { return detail::make_rule(op::type_codes, 0, nullptr, codes...); }
/// Nobody knows what these bytes mean. They are kept, and counted as opaque.
inline constexpr auto unexplained = detail::make_rule(op::unexplained, 0, nullptr);
/// The text, or each text in the member, is the path of another file.
inline constexpr auto names_file = detail::make_rule(op::names_file, 0, nullptr);

} // namespace bindery
