#pragma once

#include <bindery/json/printer.hpp>
#include <bindery/message.hpp>

/// JSON's numbers and strings into described values. Each function gives the cause of a failure, or nothing.
namespace bindery::json {

using Complaint = std::optional<std::string>;

inline std::string expectation(const Type& type) {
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

/// An integer of `width` bits. It may be written as 3.0 or 1e3, as some tools do.
inline Complaint parse_integer(std::string_view digits, bool is_signed, unsigned width, u64& bits) {
    const bool is_negative = digits.starts_with('-');
    u64 magnitude = 0;
    if (!parse_whole(digits.substr(is_negative), magnitude)) {
        constexpr f64 exact_limit = 9007199254740992.0;
        f64 real = 0;
        const bool parsed = parse_whole(digits.substr(is_negative), real);
        if (parsed && real != std::floor(real)) return "expected a whole number, not " + std::string(digits);
        magnitude = parsed && real <= exact_limit ? static_cast<u64>(real) : 0;
        if (magnitude == 0 && (!parsed || real != 0)) return std::string(digits) + " is out of range";
    }
    const u64 greatest = ~u64{0} >> (64 - width + is_signed);
    const u64 least = is_signed ? greatest + 1 : 0;
    if (magnitude > (is_negative ? least : greatest))
        return std::string(digits) + " is out of range: " + (is_signed ? "-" : "") + std::to_string(least) + " to " +
               std::to_string(greatest);
    bits = is_negative ? 0 - magnitude : magnitude;
    return std::nullopt;
}

inline Complaint assign_number(const Type& type, void* value, std::string_view digits) {
    if (type.shape == Shape::floating) {
        const bool fits = type.size == sizeof(f32) ? parse_whole(digits, *static_cast<f32*>(value))
                                                   : parse_whole(digits, *static_cast<f64*>(value));
        return fits
                   ? Complaint{}
                   : std::string(digits) + " is out of range for a float of " + std::to_string(8 * type.size) + " bits";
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
        *static_cast<owned_text*>(value) = stored;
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
