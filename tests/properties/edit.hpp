#pragma once

#include <properties/generator.hpp>

namespace bindery::test {

/// What a document keeps about the layout of the file that it came from. Edits must heal these, not maintain them.
inline bool is_layout_record(const Type& type) {
    return type.stored_as == StoredAs::stated || type.stored_as == StoredAs::padding ||
           type.stored_as == StoredAs::placement || type.stored_as == StoredAs::relocations;
}

inline void gather_editable(const Value& value, std::vector<Value>& numbers, std::vector<Value>& holders) {
    const Type& type = *value.type;
    if (is_layout_record(type) || type.shape == Shape::nothing || type.stored_as == StoredAs::relocatable) return;
    if (type.stored_as == StoredAs::plain) return numbers.push_back(value);
    if (type.shape == Shape::list || type.shape == Shape::maybe || type.shape == Shape::text ||
        type.shape == Shape::table)
        holders.push_back(value);
    const bool is_bulk = type.shape == Shape::list && type.element->stored_as == StoredAs::plain;
    const std::size_t parts = is_bulk || type.stored_as == StoredAs::layer ? value.parts() != 0 : value.parts();
    for (std::size_t i = 0; i < parts; ++i) gather_editable(value.part(i), numbers, holders);
}

inline void change(const Value& value, Dice& dice) {
    const Type& type = *value.type;
    if (!type.resize) return Generator(dice).fill(value);
    if (type.shape == Shape::maybe) return type.resize(editable(value), 1 - value.parts());

    const std::size_t size = value.parts();
    if (size == 0 || dice.one_in(3)) return type.resize(editable(value), size + 1 + dice.below(2));
    // No owned value points into itself, so two can be swapped as bytes.
    auto* const some = static_cast<std::byte*>(editable(value.part(dice.below(size))));
    auto* const last = static_cast<std::byte*>(editable(value.part(size - 1)));
    if (some != last) std::swap_ranges(some, some + type.element->size, last);
    if (!dice.one_in(3)) type.resize(editable(value), size - 1);
}

/// Makes one change with no regard for the rules: to a number or text, a list's length or order, or a member's
/// presence.
/// Gives the member's name.
inline std::string_view edit(const Value& document, Dice& dice) {
    std::vector<Value> numbers;
    std::vector<Value> holders;
    gather_editable(document, numbers, holders);
    const bool of_number = holders.empty() || (!numbers.empty() && dice.one_in(4));
    if (of_number && numbers.empty()) return "";
    // The first are the outermost, such as a file's chunks.
    const Value value = of_number ? dice.among(numbers) : dice.one_in(8) ? holders.front() : dice.among(holders);
    change(value, dice);
    return value.member->name;
}

} // namespace bindery::test
