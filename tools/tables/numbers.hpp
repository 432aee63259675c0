#pragma once
// Numbers in CSV cells, written so that a spreadsheet gives them back, and read as spreadsheets write them.

#include "records.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

namespace bindery::tool::csv {

/// A leading apostrophe makes a cell text, which a spreadsheet leaves alone.
inline constexpr char guard = '\'';

/// A spreadsheet saves a number as it shows it, and shows no more characters than this.
inline constexpr std::size_t widest_safe_number = 11;

template <class Float> using BitsOf = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;

template <class... Arguments> std::string digits_of(Arguments... arguments) {
    std::array<char, 400> buffer; // a double without an exponent can take 327
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

template <class Number> std::string number_cell(Number value) {
    const auto is_safe = [](const std::string& text) {
        return text.size() - (text[0] == '-' ? 1 : 0) <= widest_safe_number && text != "-0";
    };
    if constexpr (std::floating_point<Number>) {
        if (std::isnan(value)) return "nan(" + digits_of(std::bit_cast<BitsOf<Number>>(value), 16) + ")";
        const std::string text = digits_of(value, std::chars_format::fixed);
        return is_safe(text) && std::isfinite(value) ? text : guard + digits_of(value);
    } else {
        const std::string text = digits_of(value);
        return is_safe(text) ? text : guard + text;
    }
}

/// Reads the numbers of one file, whose decimal mark it learns from the cells that leave no doubt.
class NumberReader {
public:
    explicit NumberReader(char separator) : comma_is_usual_(separator != ',') {}

    /// Call for every cell of a float column before reading any.
    void observe(std::string_view cell) {
        const std::string_view text = trimmed(cell);
        if (text.starts_with(guard) || may_be_grouped(text)) return;
        saw_point_ |= text.find('.') != std::string_view::npos;
        saw_comma_ |= text.find(',') != std::string_view::npos;
    }

    template <class Number> [[nodiscard]] Number read(std::string_view cell, std::string_view type) const {
        std::string_view text = trimmed(cell);
        if (text.empty()) throw BadCell("the cell is empty, but the column is " + std::string(type));
        const bool guarded = text.starts_with(guard);
        if (guarded) text.remove_prefix(1);
        if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
        if (may_be_grouped(text) &&
            !(std::floating_point<Number> && (guarded || is_decimal_mark(text[text.size() - 4]))))
            throw BadCell(shown(cell) + " may hold a thousands separator or a decimal mark; write it without the " +
                          "separator" + (std::floating_point<Number> ? ", or add a 0 after the decimals" : ""));
        if constexpr (std::floating_point<Number>)
            return read_float<Number>(text, type);
        else
            return read_integer<Number>(text, type);
    }

private:
    /// Like 1,234 or -12.500.
    static bool may_be_grouped(std::string_view text) {
        if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
        if (text.size() < 5 || text.size() > 7 || text[0] == '0') return false;
        const char mark = text[text.size() - 4];
        return (mark == '.' || mark == ',') &&
               std::count_if(text.begin(), text.end(), is_digit) + 1 == std::ssize(text);
    }

    [[nodiscard]] bool is_decimal_mark(char mark) const {
        return mark == '.' ? !saw_comma_ : !saw_point_ && (saw_comma_ || comma_is_usual_);
    }

    template <class Number, class... Base> static std::errc parse(std::string_view text, Number& value, Base... base) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
        return end == text.data() + text.size() ? error : std::errc::invalid_argument;
    }

    template <class Float> static Float read_float(std::string_view text, std::string_view type) {
        if (text.starts_with("nan(") && text.ends_with(')')) {
            BitsOf<Float> bits = 0;
            if (parse(text.substr(4, text.size() - 5), bits, 16) != std::errc{} ||
                !std::isnan(std::bit_cast<Float>(bits)))
                throw BadCell(shown(text) + " does not hold the bits of a NaN of " + std::string(type));
            return std::bit_cast<Float>(bits);
        }
        std::string pointed(text);
        std::replace(pointed.begin(), pointed.end(), ',', '.');
        Float value = 0;
        const std::errc error = parse(pointed, value);
        if (error == std::errc::result_out_of_range) throw BadCell(shown(text) + " does not fit " + std::string(type));
        // Other programs write NaN for a value that is missing.
        if (error != std::errc{} || std::isnan(value))
            throw BadCell(shown(text) + " is not a plain number, but the column is " + std::string(type));
        return value;
    }

    template <class Integer> static Integer read_integer(std::string_view text, std::string_view type) {
        std::string_view whole = text;
        const std::size_t mark = text.find_first_of(".,");
        if (mark != std::string_view::npos && text.find_first_not_of('0', mark + 1) == std::string_view::npos)
            whole = text.substr(0, mark);
        const std::string_view magnitude = whole.substr(whole.starts_with('-') ? 1 : 0);
        // An exponent is refused too: a spreadsheet writes one when it has dropped digits.
        if (magnitude.empty() || !std::all_of(magnitude.begin(), magnitude.end(), is_digit))
            throw BadCell(shown(text) + " is not a whole number in plain digits, but the column is " +
                          std::string(type));
        Integer value = 0;
        if (parse(whole, value) != std::errc{})
            throw BadCell(shown(text) + " does not fit " + std::string(type) + ", which holds " +
                          digits_of(std::numeric_limits<Integer>::min()) + " to " +
                          digits_of(std::numeric_limits<Integer>::max()));
        return value;
    }

    bool comma_is_usual_;
    bool saw_point_ = false;
    bool saw_comma_ = false;
};

} // namespace bindery::tool::csv
