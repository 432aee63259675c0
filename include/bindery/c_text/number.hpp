#pragma once

#include <bindery/c_text/words.hpp>

namespace bindery::ctext {

/// The value of a constant expression, with as much of its C type as matters.
struct Number {
    enum Sort : u8 { integer, single, real } sort = integer;
    /// An integer, or the bits of a float or a double: moving a NaN as a float may change it.
    i64 bits = 0;

    static Number of(f32 value) { return {single, std::bit_cast<u32>(value)}; }
    static Number of(f64 value) { return {real, std::bit_cast<i64>(value)}; }

    BINDERY_INLINE f64 as_double() const {
        return sort == integer ? static_cast<f64>(bits) : sort == real ? std::bit_cast<f64>(bits) : f64{as_float()};
    }
    BINDERY_INLINE f32 as_float() const {
        if (sort == single) return std::bit_cast<f32>(static_cast<u32>(bits));
        return sort == integer ? static_cast<f32>(bits) : static_cast<f32>(std::bit_cast<f64>(bits));
    }
    void negate() {
        const auto word = static_cast<u64>(bits);
        bits = static_cast<i64>(sort == integer ? 0 - word : word ^ u64{1} << (sort == single ? 31 : 63));
    }
};

using detail::is_digit;
constexpr bool starts_name(char c) { return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }
inline constexpr auto name_characters = [] {
    std::array<bool, 256> table{};
    for (std::size_t c = 0; c < 128; ++c)
        table[c] = starts_name(static_cast<char>(c)) || is_digit(static_cast<char>(c));
    return table;
}();
constexpr bool is_in_name(char c) { return name_characters[static_cast<u8>(c)]; }

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// Eight characters, the first in the lowest byte.
BINDERY_INLINE u64 eight_characters(const char* at) {
    return detail::load_as<u64, std::endian::little>(reinterpret_cast<const std::byte*>(at));
}

namespace quick {

/// The characters that `number` may look at.
inline constexpr std::ptrdiff_t reach = 40;

/// 1, 0.1, 0.01 and so on, each rounded once.
inline constexpr std::array<f64, 23> place_values = [] {
    std::array<f64, 23> values{};
    f64 exact_power = 1;
    for (f64& each : values) each = 1 / std::exchange(exact_power, 10 * exact_power);
    return values;
}();
inline constexpr u32 powers_of_ten[]{1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

/// Appends up to eight digits to `value`, all at once, as a branch on each would be mispredicted. Gives their number.
BINDERY_INLINE u32 digits(const char*& at, u64& value) {
    u64 word = eight_characters(at) ^ 0x3030303030303030;
    const u32 count = static_cast<u32>(std::countr_zero(((word + 0x7676767676767676) | word) & 0x8080808080808080)) / 8;
    word = word << (32 - 4 * count) << (32 - 4 * count);
    // Pairs of digits, and then two products that each gather two pairs in their upper half.
    constexpr u64 pairs = 0x000000FF000000FF, even = 100 + (u64{1000000} << 32), odd = 1 + (u64{10000} << 32);
    word = word * 10 + (word >> 8);
    value = value * powers_of_ten[count] + (((word & pairs) * even + (word >> 16 & pairs) * odd) >> 32);
    at += count;
    return count;
}

inline constexpr auto hex_values = [] {
    std::array<u8, 256> table{};
    table.fill(0xFF);
    for (u8 i = 0; i < 16; ++i)
        table[static_cast<u8>("0123456789ABCDEF"[i])] = table[static_cast<u8>("0123456789abcdef"[i])] = i;
    return table;
}();

BINDERY_INLINE const char* hexadecimal(const char* first, Number& value) {
    const char* at = first;
    u32 word = 0;
    for (; at != first + 8 && hex_values[static_cast<u8>(*at)] < 16; ++at)
        word = word << 4 | hex_values[static_cast<u8>(*at)];
    value = {Number::integer, word};
    return at == first || is_in_name(*at) || *at == '.' ? nullptr : at;
}

/// Reads the usual short literals, and gives where they end. Gives null for any other, which may still be valid.
BINDERY_INLINE const char* number(const char* at, Number& value) {
    constexpr u32 exact_digits = 15;
    const bool is_negative = *at == '-';
    const char* const first = at += is_negative;
    u64 all = 0;
    u32 whole = 1;
    if (is_digit(at[0]) && !is_digit(at[1]))
        all = static_cast<u64>(*at++ - '0');
    else
        whole = digits(at, all);
    if (*at != '.') {
        if (*at == 'x' && whole == 1 && all == 0 && !is_negative) return hexadecimal(at + 1, value);
        value = {Number::integer, is_negative ? -static_cast<i64>(all) : static_cast<i64>(all)};
        return whole == 0 || is_in_name(*at) || (whole > 1 && *first == '0') ? nullptr : at;
    }
    u32 places = digits(++at, all);
    if (is_digit(*at)) places += digits(at, all);
    if (whole == 0 || whole + places > exact_digits) return nullptr;
    if (*at == 'e') {
        if (at[1] != '-' || !is_digit(at[2]) || !is_digit(at[3])) return nullptr;
        places += static_cast<u32>(10 * (at[2] - '0') + (at[3] - '0'));
        if (places >= place_values.size()) return nullptr;
        at += 4;
    }
    // The product is off by at most two units in its last place, which matters only near half way between two floats.
    constexpr u64 dropped_bits = 0x1FFFFFFF, half_way = 0x10000000, margin = 8;
    const f64 product = static_cast<f64>(static_cast<i64>(all)) * place_values[places];
    const bool is_doubtful = (std::bit_cast<u64>(product) & dropped_bits) - (half_way - margin) <= 2 * margin;
    if ((*at | 0x20) != 'f' || is_in_name(at[1]) || is_doubtful) return nullptr;
    value = {Number::single, std::bit_cast<u32>(static_cast<f32>(product)) | u32{is_negative} << 31};
    return at + 1;
}

} // namespace quick

/// Like `memcmp`, without the call that would cost more than the few words of a name.
BINDERY_INLINE bool is_same_text(const char* one, const char* other, std::size_t size) {
    if (size < 8) return std::string_view(one, size) == std::string_view(other, size);
    u64 difference = eight_characters(one + size - 8) ^ eight_characters(other + size - 8);
    for (std::size_t i = 0; i + 8 < size; i += 8) difference |= eight_characters(one + i) ^ eight_characters(other + i);
    return difference == 0;
}

} // namespace bindery::ctext
