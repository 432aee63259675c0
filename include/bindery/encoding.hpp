#pragma once

#include <bindery/basics.hpp>

#include <optional>
#include <string>

namespace bindery {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// How a file's text bytes relate to UTF-8. This base class knows ASCII alone; derive from it for a code page.
class Encoding {
public:
    Encoding() = default;
    Encoding(const Encoding&) = delete;
    Encoding& operator=(const Encoding&) = delete;
    virtual ~Encoding() = default;

    virtual std::string name() const { return "ASCII"; }

    /// Empty unless `from_utf8` would give the same bytes back.
    std::optional<std::string> to_utf8(std::string_view stored) const {
        if (is_ascii(stored)) return std::string(stored);
        std::optional<std::string> text = decode(stored);
        return text && encode(*text) == stored ? std::move(text) : std::nullopt;
    }

    /// Empty if the encoding lacks one of the characters.
    std::optional<std::string> from_utf8(std::string_view text) const {
        if (is_ascii(text)) return std::string(text);
        // Some converters drop or replace what they lack without saying so.
        std::optional<std::string> stored = encode(text);
        return stored && decode(*stored) == text ? std::move(stored) : std::nullopt;
    }

    static bool is_ascii(std::string_view text) {
        unsigned bits = 0;
        for (const char c : text) bits |= static_cast<unsigned char>(c);
        return bits < 0x80;
    }

protected:
    virtual std::optional<std::string> decode(std::string_view /*stored*/) const { return std::nullopt; }
    virtual std::optional<std::string> encode(std::string_view /*text*/) const { return std::nullopt; }
};

} // namespace bindery
