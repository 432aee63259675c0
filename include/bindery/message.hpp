#pragma once

#include <bindery/error.hpp>

#include <charconv>
#include <string>

namespace bindery {

/// A field path such as `parts[3].textures[0]`.
inline std::string path_of(const error& failure) {
    std::string path;
    for (std::size_t i = failure.depth; i-- > 0;) {
        const auto& step = failure.steps[i];
        if (failure.shortened && i + 1 == error::kept_steps / 2) path += "..";
        if (step.name) path.append(path.empty() ? "" : ".").append(step.name);
        if (step.index != error::no_index) path.append("[").append(std::to_string(step.index)).append("]");
    }
    return path;
}

inline std::string hex(u64 number) {
    char digits[16];
    return std::string("0x").append(digits, std::to_chars(digits, digits + sizeof digits, number, 16).ptr);
}

inline std::string cause_of(const error& failure) {
    const std::string expected = std::to_string(failure.expected);
    const std::string found = std::to_string(failure.found);
    const std::string note = failure.note ? failure.note : "";
    switch (failure.cause) {
    case cause::truncated: return "needs " + expected + " bytes, " + found + " left";
    case cause::negative_count: return "negative count " + found;
    case cause::trailing_bytes: return found + " bytes are left over";
    case cause::wrong_magic:
        return "wrong signature: expected byte " + hex(static_cast<u64>(failure.expected)) + ", found " +
               hex(static_cast<u64>(failure.found));
    case cause::unknown_choice: return "no known layout for type " + found;
    case cause::undescribed:
    case cause::invalid: return failure.found == 0 ? note : note + " (found " + found + ")";
    case cause::mismatch: return "is " + found + ", but the other members make it " + expected;
    case cause::bad_pointer: return "pointer to " + found + " leaves its range, which ends at " + expected;
    case cause::null_pointer: return "null pointer to a record that must exist";
    case cause::bad_index: return "index " + found + " names no stored entry in a pool of " + expected;
    case cause::too_deep: return "nesting passes the limit of " + expected + " levels";
    case cause::too_much_work: return "its records add up to more than the limit of " + expected + " times the file";
    case cause::too_large: return found + " bytes pass the limit of " + expected;
    case cause::value_out_of_range: return found + " does not fit a field of " + expected + " bytes";
    case cause::must_be_present: return "is absent, but its condition holds";
    case cause::must_be_absent: return "is present, but its condition does not hold";
    case cause::wrong_choice:
        return "holds alternative " + found + ", but the members that choose it select " +
               (failure.expected < 0 ? "none" : expected);
    case cause::buffer_too_small: return "needs a buffer of " + expected + " bytes, given " + found;
    case cause::unknown_parameter: return "the format has no parameter " + note;
    case cause::unmovable: return "records cannot move or change size here, as unexplained bytes point among them";
    }
    return note;
}

/// One line, such as `parts[3].textures[0] at 0x1a4: needs 9012 bytes, 88 left`.
inline std::string message(const error& failure) {
    const std::string path = path_of(failure);
    if (path.empty() && failure.offset == 0) return cause_of(failure);
    return path + (path.empty() ? "at " : " at ") + hex(failure.offset) + ": " + cause_of(failure);
}

} // namespace bindery
