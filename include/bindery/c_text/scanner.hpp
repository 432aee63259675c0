#pragma once

#include <bindery/c_text/diagnostic.hpp>
#include <bindery/c_text/number.hpp>

#include <charconv>

namespace bindery::ctext {

/// C's tokens, straight from the text. It keeps the first failure, after which the text seems to have ended.
class Scanner {
public:
    explicit Scanner(std::string_view text)
        : at(without_byte_order_mark(text).data()), text_(text), end_(text.data() + text.size()) {}

    const char* at;
    std::optional<Diagnostic> failure;

    template <class... Parts> BINDERY_COLD bool fail(const char* where, const Parts&... cause) {
        if (!failure) failure = diagnose(text_, where, joined(cause...));
        at = end_;
        return false;
    }

    BINDERY_COLD bool fail_expecting(std::string_view wanted) {
        const char next = peek();
        const char* const where = at;
        if (is_done()) return fail(where, "expected ", wanted, ", but the file ends");
        if (next <= ' ' || next > '~')
            return fail(where, "expected ", wanted, ", found byte ", u32{static_cast<u8>(next)},
                        ", which is not plain ASCII text");
        return fail(where, "expected ", wanted, ", found '", is_in_name(next) ? name() : std::string_view(at, 1), "'");
    }

    /// The first character of the next token, or NUL at the end.
    BINDERY_INLINE char peek() {
        const char* next = at;
        while (next != end_ && is_blank(*next)) ++next;
        at = next;
        return next == end_ ? '\0' : *next == '/' ? peek_past_comments() : *next;
    }
    const char* here() { return peek(), at; }
    std::ptrdiff_t left() const { return end_ - at; }
    const char* end() const { return end_; }
    bool is_done() { return here() == end_; }

    BINDERY_INLINE bool take(char mark) { return peek() == mark && (++at, true); }
    BINDERY_INLINE bool expect(char mark) { return take(mark) || fail_expecting(std::string{'\'', mark, '\''}); }

    /// Takes this name if it comes next. Call `peek` first.
    BINDERY_INLINE bool take(std::string_view word) {
        if (static_cast<std::size_t>(end_ - at) <= word.size() || is_in_name(at[word.size()]) ||
            !is_same_text(at, word.data(), word.size()))
            return false;
        at += word.size();
        return true;
    }

    /// Empty if no name comes next.
    std::string_view name() {
        const char* const first = here();
        const char* last = first;
        while (last != end_ && is_in_name(*last)) ++last;
        at = last;
        return {first, static_cast<std::size_t>(last - first)};
    }

    void skip_line() {
        while (at != end_ && *at != '\n' && *at != '\r') ++at;
    }

    /// A literal without a sign. Call `peek` first.
    bool number(Number& value) {
        const char* const last = left() >= quick::reach ? quick::number(at, value) : nullptr;
        return last ? (at = last, true) : any_number(value);
    }

    /// Appends the bytes of one or more adjacent literals.
    bool string(std::string& bytes) {
        while (take('"')) {
            const char* const first = at - 1;
            for (; at != end_ && *at != '"' && *at != '\n' && *at != '\r';) {
                const char* const where = at;
                char next = *at++;
                if (next == '\\' && !escape(next)) return fail(where, "unknown escape in a string");
                if (next == '\0') return fail(where, "a string cannot hold a NUL");
                bytes += next;
            }
            if (at == end_ || *at++ != '"') return fail(first, "the string does not end on its line");
        }
        return true;
    }

private:
    std::string_view rest() const { return {at, static_cast<std::size_t>(end_ - at)}; }

    char peek_past_comments() {
        for (; at != end_; ++at) {
            if (rest().starts_with("//")) {
                skip_line();
                if (at == end_) break;
            } else if (rest().starts_with("/*")) {
                const std::size_t length = rest().find("*/", 2);
                if (length == std::string_view::npos) return fail(at, "the comment never ends"), '\0';
                at += length + 1;
            } else if (!is_blank(*at)) {
                return *at;
            }
        }
        return '\0';
    }

    bool escape(char& meaning) {
        constexpr std::string_view letters = "abfnrtv\\'\"?", meanings = "\a\b\f\n\r\t\v\\'\"?";
        if (at == end_) return false;
        if (const std::size_t index = letters.find(*at); index != std::string_view::npos)
            return meaning = meanings[index], ++at, true;
        u8 code = 0;
        const auto [last, error] = *at == 'x' ? std::from_chars(at + 1, end_, code, 16)
                                              : std::from_chars(at, at + rest().substr(0, 3).size(), code, 8);
        meaning = static_cast<char>(code);
        at = last;
        return error == std::errc{};
    }

    bool any_number(Number& value) {
        const char* const first = at;
        const bool is_hex = rest().starts_with("0x") || rest().starts_with("0X");
        const auto is_exponent = [is_hex](char c) { return (c | 0x20) == (is_hex ? 'p' : 'e'); };
        bool is_real = false;
        for (; at != end_ && (is_in_name(*at) || *at == '.' || ((*at == '-' || *at == '+') && is_exponent(at[-1])));
             ++at)
            is_real = is_real || *at == '.' || is_exponent(*at);

        const char* const digits = first + (is_hex ? 2 : 0);
        const auto format = is_hex ? std::chars_format::hex : std::chars_format::general;
        const char* last = at;
        std::from_chars_result read{};
        if (!is_real) {
            while ((last[-1] | 0x20) == 'u' || (last[-1] | 0x20) == 'l') --last;
            u64 whole = 0;
            read = std::from_chars(digits, last, whole, is_hex ? 16 : *first == '0' ? 8 : 10);
            value = {Number::integer, static_cast<i64>(whole)};
        } else if ((last[-1] | 0x20) == 'f') {
            f32 single = 0;
            read = std::from_chars(digits, --last, single, format);
            value = Number::of(single);
        } else {
            f64 real = 0;
            read = std::from_chars(digits, last, real, format);
            value = Number::of(real);
        }
        if (read.ec == std::errc{} && read.ptr == last) return true;
        return fail(first, "'", std::string_view(first, static_cast<std::size_t>(at - first)),
                    read.ec == std::errc::result_out_of_range ? "' is out of range" : "' is not a number");
    }

    std::string_view text_;
    const char* end_;
};

} // namespace bindery::ctext
