// Printing to the debugger's console, without a heap.
#pragma once

#include <bindery/error.hpp>

/// In startup.S.
extern "C" void board_print(const char* text);

namespace board {

inline void print(const char* before, std::size_t number, const char* after) {
    char digits[24]{};
    char* first = &digits[sizeof digits - 1];
    do *--first = static_cast<char>('0' + number % 10);
    while ((number /= 10) != 0);
    board_print(before);
    board_print(first);
    board_print(after);
}

/// Prints an error's field path, offset and cause, and gives a failing exit status.
inline int report(const bindery::error& failure) {
    for (std::size_t i = failure.depth; i-- > 0;) {
        const auto& step = failure.steps[i];
        if (step.name != nullptr) board_print("."), board_print(step.name);
        if (step.index != bindery::error::no_index) print("[", step.index, "]");
    }
    print(" at byte ", failure.offset, ": ");
    print("cause ", static_cast<std::size_t>(failure.cause), "\n");
    return 1;
}

} // namespace board
