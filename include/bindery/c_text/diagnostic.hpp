#pragma once

#include <bindery/encoding.hpp>

#include <optional>
#include <string>

namespace bindery::ctext {

/// What went wrong, and where in a text. Lines and columns count from 1; line 0 means that no text is at fault.
struct Diagnostic {
    std::string cause;
    u32 line = 0;
    u32 column = 0;
};

/// A value or a diagnostic. Unlike `result`, it can name what a text names.
template <class T> struct [[nodiscard]] Outcome {
    T value{};
    std::optional<Diagnostic> failure{};

    explicit operator bool() const { return !failure; }
    const Diagnostic& error() const { return *failure; }
    T& operator*() { return value; }
    const T& operator*() const { return value; }
    T* operator->() { return &value; }
    const T* operator->() const { return &value; }
};

/// A column is a UTF-8 character, as in editors.
inline Diagnostic diagnose(std::string_view text, const char* where, std::string cause) {
    Diagnostic found{std::move(cause), 1, 1};
    for (const char* at = without_byte_order_mark(text).data(); at < where; ++at) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == where || at[1] != '\n'))) {
            ++found.line;
            found.column = 1;
        } else if ((*at & 0xC0) != 0x80) {
            ++found.column;
        }
    }
    return found;
}

/// One line, such as `walk.xtm:12:3: unknown macro MOTKEY_X`.
inline std::string message(const Diagnostic& failure, std::string_view file) {
    std::string line(file);
    if (failure.line != 0)
        line.append(":").append(std::to_string(failure.line)).append(":").append(std::to_string(failure.column));
    return line.append(": ").append(failure.cause);
}

template <class... Parts> std::string joined(const Parts&... parts) {
    std::string all;
    const auto add = [&all]<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part>)
            all += std::to_string(part);
        else
            all += part;
    };
    (add(parts), ...);
    return all;
}

} // namespace bindery::ctext
