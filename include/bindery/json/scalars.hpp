#pragma once

#include <bindery/encoding.hpp>
#include <bindery/json/form.hpp>
#include <bindery/json/hex.hpp>
#include <bindery/message.hpp>

#include <charconv>
#include <cmath>

/// JSON's numbers and strings into described values. Each function gives the cause of a failure, or nothing.
namespace bindery::json {

using Complaint = std::optional<std::string>;

BINDERY_COLD inline std::string expectation(const Type& type) {
    if (is_bytes(type)) return "expected a string of hex digits";
    switch (type.shape) {
    case Shape::nothing: return "expected true";
    case Shape::integer: return "expected a whole number";
    case Shape::floating: return "expected a number";
    case Shape::index: return "expected an index or null";
    case Shape::text:
    case Shape::fixed_text: return "expected a string";
    case Shape::array:
    case Shape::list: return "expected an array";
    case Shape::enumeration: {
        std::string names = "expected a number or one of:";
        for (const Named& each : type.names) names.append(" ").append(each.name);
        return names;
    }
    default: return "expected an object";
    }
}

template <class Number> bool parse_whole(std::string_view digits, Number& number) {
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return problem == std::errc{} && end == digits.data() + digits.size();
}

/// Some tools write an integer as 3.0 or 1e3.
BINDERY_COLD inline Complaint parse_real_magnitude(std::string_view digits, u64& magnitude) {
    constexpr f64 exact_limit = 9007199254740992.0;
    f64 real = 0;
    const bool parsed = parse_whole(digits.substr(digits.starts_with('-')), real);
    if (parsed && real != std::floor(real)) return "expected a whole number, not " + std::string(digits);
    if (!parsed || real > exact_limit) return std::string(digits) + " is out of range";
    magnitude = static_cast<u64>(real);
    return std::nullopt;
}

BINDERY_COLD inline Complaint outside(std::string_view digits, u64 least, u64 greatest) {
    return std::string(digits) + " is out of range: " + (least != 0 ? "-" : "") + std::to_string(least) + " to " +
           std::to_string(greatest);
}

BINDERY_COLD inline Complaint too_great_for(const Type& real, std::string_view digits) {
    return std::string(digits) + " is out of range for a float of " + std::to_string(8 * real.size) + " bits";
}

/// An integer of `width` bits.
BINDERY_INLINE Complaint parse_integer(std::string_view digits, bool is_signed, unsigned width, u64& bits) {
    // Most cells of a table are a single digit, which fits all but the narrowest bit fields.
    if (digits.size() == 1 && (bits = static_cast<u64>(digits[0] - '0')) < 10 && width > 4) return std::nullopt;
    const bool is_negative = digits.starts_with('-');
    u64 magnitude = 0;
    if (!parse_whole(digits.substr(is_negative), magnitude))
        if (Complaint complaint = parse_real_magnitude(digits, magnitude)) return complaint;
    const u64 greatest = ~u64{0} >> (64 - width + is_signed);
    const u64 least = is_signed ? greatest + 1 : 0;
    if (magnitude > (is_negative ? least : greatest)) return outside(digits, least, greatest);
    bits = is_negative ? 0 - magnitude : magnitude;
    return std::nullopt;
}

// Through a copy, as the place may have been made for a number of another type.
template <class Real> BINDERY_INLINE bool assign_real(void* value, std::string_view digits) {
    Real real = 0;
    const bool fits = digits == "0" || parse_whole(digits, real);
    std::memcpy(value, &real, sizeof real);
    return fits;
}

BINDERY_INLINE Complaint assign_number(const Type& type, void* value, std::string_view digits) {
    if (type.shape == Shape::floating) {
        const bool fits = type.size == sizeof(f32) ? assign_real<f32>(value, digits) : assign_real<f64>(value, digits);
        return fits ? Complaint{} : too_great_for(type, digits);
    }
    if (type.shape != Shape::integer && type.shape != Shape::enumeration && type.shape != Shape::index)
        return expectation(type);
    u64 bits = 0;
    Complaint complaint = parse_integer(digits, type.is_signed, static_cast<unsigned>(8 * type.size), bits);
    type.set_bits(value, bits);
    return complaint;
}

inline Complaint assign_bytes(const Type& type, void* value, std::string_view digits) {
    const std::size_t size = digits.size() / 2;
    if (digits.size() % 2 != 0) return "an odd number of hex digits";
    if (type.shape == Shape::list)
        type.resize(value, size);
    else if (size != type.length)
        return "expected " + std::to_string(type.length) + " bytes, not " + std::to_string(size);
    return size == 0 || decode_hex(digits.data(), size, static_cast<u8*>(type.part(value))) ? Complaint{}
                                                                                            : expectation(type);
}

/// Bytes, already in the file's encoding, into either kind of text.
inline Complaint assign_stored_text(const Type& type, void* value, std::string_view stored) {
    if (type.shape == Shape::text) {
        static_cast<owned_text*>(value)->clear();
        stored.copy(static_cast<owned_text*>(value)->extend(stored.size()), stored.size());
    } else {
        if (stored.size() > type.length)
            return "the text has " + std::to_string(stored.size()) + " bytes, and its field " +
                   std::to_string(type.length);
        std::memset(value, 0, type.length);
        stored.copy(static_cast<char*>(value), stored.size());
    }
    return std::nullopt;
}

inline Complaint assign_string(const Type& type, void* value, std::string_view text, const Encoding& encoding) {
    if (is_bytes(type)) return assign_bytes(type, value, text);
    if (type.shape == Shape::text || type.shape == Shape::fixed_text) {
        if (Encoding::is_ascii(text)) return assign_stored_text(type, value, text);
        const auto stored = encoding.from_utf8(text);
        return stored ? assign_stored_text(type, value, *stored)
                      : "the text has characters that " + encoding.name() + " lacks";
    }
    if (type.shape == Shape::enumeration)
        for (const Named& each : type.names)
            if (each.name == text) return type.set_bits(value, static_cast<u64>(each.value)), std::nullopt;
    return expectation(type);
}

} // namespace bindery::json
