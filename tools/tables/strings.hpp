#pragma once
// Strings in CSV cells: any bytes at all, in a form that a spreadsheet neither runs nor changes. How a cell is read is
// a promise to users; which cells are guarded is not.

#include "numbers.hpp"

#include <bindery/encoding.hpp>
#include <bindery/json/hex.hpp>
#include <core/code_page.hpp>
#include <core/files.hpp>

#include <functional>

namespace bindery::tool::csv {

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_control(char c) { return (is_ascii(c) && c < ' ' && c != '\n') || c == 0x7f; }

/// The bytes of the UTF-8 character that `text` starts with.
inline std::string_view first_character(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
    return text.substr(0, size);
}

inline std::string hex_digits(std::string_view bytes) {
    std::string digits(2 * bytes.size(), ' ');
    json::encode_hex(reinterpret_cast<const u8*>(bytes.data()), bytes.size(), digits.data());
    return digits;
}

inline std::optional<std::string> from_hex_digits(std::string_view digits) {
    std::string bytes(digits.size() / 2, ' ');
    const bool is_hex =
        digits.size() % 2 == 0 && json::decode_hex(digits.data(), bytes.size(), reinterpret_cast<u8*>(bytes.data()));
    return is_hex ? std::optional(bytes) : std::nullopt;
}

/// `{x92}` is the byte 0x92. Backslashes are too common in tables to serve.
inline constexpr std::size_t escape_size = 5;

inline std::string escaped(std::string_view bytes) {
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) text += "{x" + hex_digits(bytes.substr(i, 1)) + '}';
    return text;
}

inline std::optional<std::string> escape_at_start(std::string_view text) {
    if (!text.starts_with("{x") || text.size() < escape_size || text[escape_size - 1] != '}') return std::nullopt;
    return from_hex_digits(text.substr(2, 2));
}

/// An apostrophe before a letter is the text's own, as in 'Tis.
inline bool starts_with_guard(std::string_view cell) {
    return cell.starts_with(guard) && (cell.size() == 1 || (is_ascii(cell[1]) && !is_letter(cell[1])));
}

inline std::string stored_text(std::string_view text, const Encoding& encoding) {
    if (std::optional<std::string> stored = encoding.from_utf8(text)) return std::move(*stored);
    if (!code_page("UTF-8").from_utf8(text)) throw BadCell("the text is not UTF-8; save the file as CSV in UTF-8");
    while (!text.empty() && encoding.from_utf8(first_character(text))) text.remove_prefix(first_character(text).size());
    throw BadCell("the character " + shown(first_character(text)) + " does not fit the encoding " + encoding.name());
}

inline std::string read_string(std::string_view cell, const Encoding& encoding) {
    if (starts_with_guard(cell)) cell.remove_prefix(1);
    std::string stored;
    std::size_t start = 0;
    for (std::size_t at = cell.find('{'); at != std::string_view::npos; at = cell.find('{', at + 1)) {
        if (const std::optional<std::string> byte = escape_at_start(cell.substr(at))) {
            stored += stored_text(cell.substr(start, at - start), encoding) + *byte;
            start = at + escape_size;
        }
    }
    return stored + stored_text(cell.substr(start), encoding);
}

/// Whether a spreadsheet, in some language, may take it for a number, date, time or truth value and respell it.
inline bool looks_like_value(std::string_view cell) {
    if (std::all_of(cell.begin(), cell.end(), is_digit))
        return cell.size() > widest_safe_number || (cell.size() > 1 && cell[0] == '0');
    const std::string text = lower_case(std::string(trimmed(cell)));
    if (text == "true" || text == "false") return true;
    if (std::none_of(text.begin(), text.end(), is_digit)) return false;
    if (std::count_if(text.begin(), text.end(), std::not_fn(is_ascii)) > 3) return false; // more than a currency sign
    constexpr std::string_view months =
        " january february march april may june july august september october november december";
    for (auto word = text.begin(); (word = std::find_if(word, text.end(), is_letter)) != text.end();) {
        const auto end = std::find_if_not(word, text.end(), is_letter);
        const std::string spaced = ' ' + std::string(word, end);
        const std::string_view words = end - word < 3 ? " e t am pm" : months;
        if (words.find(spaced) == std::string_view::npos) return false;
        word = end;
    }
    return true;
}

inline bool looks_like_formula(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of(" \n"), cell.size()));
    const std::array<std::string_view, 8> signs{"=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20"};
    return std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) { return cell.starts_with(sign); });
}

/// UTF-8, with escapes for control characters, for what looks like an escape, and for what `encoding` does not explain.
inline std::string readable(std::string_view stored, const Encoding& encoding, bool escapes_first) {
    if (!escapes_first && std::ranges::none_of(stored, is_control) && stored.find("{x") == std::string_view::npos)
        if (std::optional<std::string> whole = encoding.to_utf8(stored)) return std::move(*whole);

    constexpr std::size_t longest_character = 4;
    std::string text;
    while (!stored.empty()) {
        std::size_t size = 0;
        std::optional<std::string> character;
        while (!character && size < std::min(longest_character, stored.size()))
            character = encoding.to_utf8(stored.substr(0, ++size));
        if (!character) size = 1;
        const bool is_plain =
            character && !is_control(stored[0]) && !escape_at_start(stored) && !std::exchange(escapes_first, false);
        text += is_plain ? *character : escaped(stored.substr(0, size));
        stored.remove_prefix(size);
    }
    return text;
}

inline std::string string_cell(std::string_view stored, const Encoding& encoding) {
    std::string cell = readable(stored, encoding, false);
    if (starts_with_guard(cell) || looks_like_formula(cell) || looks_like_value(cell))
        cell = starts_with_guard(guard + cell) ? guard + cell : readable(stored, encoding, true);
    // An encoding whose characters depend on their neighbours may not come back piece by piece.
    try {
        return read_string(cell, encoding) == stored ? cell : escaped(stored);
    } catch (const BadCell&) {
        return escaped(stored);
    }
}

} // namespace bindery::tool::csv
