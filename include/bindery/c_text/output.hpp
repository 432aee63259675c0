#pragma once

#include <bindery/c_text/dialect.hpp>

#include <cmath>

namespace bindery::ctext {

/// C's tokens, into a growing text. No locale has a say.
class Output {
public:
    std::size_t size() const { return size_; }
    void shorten(std::size_t size) { size_ = size; }
    void reserve(std::size_t size) { room(size); }
    std::string finish() && { return text_.resize(size_), std::move(text_); }

    BINDERY_INLINE void put(std::string_view piece) {
        std::copy(piece.begin(), piece.end(), room(piece.size()));
        size_ += piece.size();
    }
    template <class... Pieces> void put(std::string_view first, const Pieces&... more) { put(first), put(more...); }

    void insert(std::size_t place, std::string_view piece) {
        put(piece);
        std::rotate(text_.data() + place, text_.data() + size_ - piece.size(), text_.data() + size_);
    }

    BINDERY_INLINE void decimal(i64 value) {
        char* const first = room(longest_number);
        end_at(value == static_cast<i32>(value)
                   ? std::to_chars(first, first + longest_number, static_cast<i32>(value)).ptr
                   : std::to_chars(first, first + longest_number, value).ptr);
    }

    BINDERY_INLINE void hexadecimal(u64 value, int least_digits = 1) {
        char* next = room(longest_number);
        *next++ = '0';
        *next++ = 'x';
        const int digits = std::max(least_digits, (static_cast<int>(std::bit_width(value)) + 3) / 4);
        for (int shift = 4 * digits; shift != 0;) *next++ = "0123456789ABCDEF"[value >> (shift -= 4) & 15];
        end_at(next);
    }

    /// The shortest literal that gives these bits.
    BINDERY_INLINE void floating(u32 bits) {
        constexpr u32 sign = 0x80000000, infinity = 0x7F800000;
        if (bits & sign) put("-");
        bits &= ~sign;
        if (bits >= infinity) return not_finite(bits - infinity);
        const auto value = std::bit_cast<f32>(bits);
        if (value < 0x1p24F && static_cast<f32>(static_cast<i32>(value)) == value)
            return decimal(static_cast<i32>(value)), put(".0F");
        char* const first = room(longest_number);
        end_at(value < 0x1p24F
                   ? std::to_chars(first, first + longest_number, value).ptr
                   : std::to_chars(first, first + longest_number, value, std::chars_format::scientific).ptr);
        put("F");
    }

    /// The argument that the scale turns into this value. Returns false if no float does.
    bool unscaled(const Scale& scale, Number wanted) {
        const auto works = [&](f32 argument) {
            Number product = Number::of(argument);
            return std::isfinite(argument) && apply(scale, product) && product.bits == wanted.bits;
        };
        if (scale.width == 0) {
            const f32 nearest = wanted.as_float() / scale.factor;
            for (const f32 each : {nearest, std::nextafter(nearest, 0.0F), std::nextafter(nearest, 2 * nearest)})
                if (works(each)) return floating(std::bit_cast<u32>(each)), true;
            return false;
        }
        // The product is cut toward zero, so aim half a unit further out.
        constexpr i64 million = 1000000;
        const f64 aim = wanted.bits == 0 ? 0 : std::abs(wanted.as_double()) + 0.5;
        const auto millionths = static_cast<i64>(aim * million / f64{scale.factor} + 0.5); // NOLINT: never negative
        const auto argument = static_cast<f32>(static_cast<f64>(millionths) / million);
        if (!works(wanted.bits < 0 ? -argument : argument)) return false;
        if (wanted.bits < 0) put("-");
        decimal(millionths / million);
        const std::size_t point = size_;
        decimal(million + millionths % million);
        text_[point] = '.';
        return put("F"), true;
    }

    /// The constants that make up the value, and any bits that they leave.
    void named(const Constants& names, u32 value) {
        u32 explained = 0;
        for (const Constant& each : names) {
            if ((value & each.mask) != each.value || (explained & each.mask)) continue;
            put(explained ? " | " : "", each.name);
            explained |= each.mask;
        }
        if (explained && !(value & ~explained)) return;
        put(explained ? " | " : "");
        hexadecimal(value & ~explained);
    }

    /// Octal escapes end after three digits, whatever follows, and an escaped `?` starts no trigraph.
    void string(std::string_view bytes) {
        put("\"");
        for (const char c : bytes) {
            const auto digit = [c](int shift) { return static_cast<char>('0' + (static_cast<u8>(c) >> shift & 7)); };
            if (c < ' ' || c > '~')
                put(std::string{'\\', digit(6), digit(3), digit(0)});
            else
                put(c == '"' || c == '\\' || c == '?' ? "\\" : "", std::string_view(&c, 1));
        }
        put("\"");
    }

private:
    static constexpr std::size_t longest_number = 32;

    BINDERY_INLINE char* room(std::size_t size) {
        if (size > text_.size() - size_) [[unlikely]]
            text_.resize(size_ + std::max(size, size_ / 2 + 256));
        return text_.data() + size_;
    }
    BINDERY_INLINE void end_at(const char* last) { size_ = static_cast<std::size_t>(last - text_.data()); }

    void not_finite(u32 payload) {
        constexpr u32 quiet = 0x400000;
        if (payload == 0) return put("BINDERY_INFINITY");
        put(payload & quiet ? "BINDERY_NAN( " : "BINDERY_SIGNALLING_NAN( ");
        hexadecimal(payload & ~quiet);
        put(" )");
    }

    std::string text_;
    std::size_t size_ = 0;
};

/// Any bytes as the end of a C name: ASCII letters and digits stay, other ASCII becomes `_`, and the rest hexadecimal.
inline std::string identifier_from(std::string_view bytes) {
    std::string name;
    for (const char c : bytes) {
        const auto code = static_cast<u8>(c);
        if (code >= 0x80)
            name += {"0123456789abcdef"[code >> 4], "0123456789abcdef"[code & 15]};
        else if (c != '_' && is_in_name(c))
            name += c;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    if (name.ends_with('_')) name.pop_back();
    return name;
}

} // namespace bindery::ctext
