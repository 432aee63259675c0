#pragma once

#include <bindery/nn/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

/// Arrays of numbers whose layout is known only at run time. Every platform's vertices, indices and keys are first
/// described as streams, so that what decodes them is neither a template nor written more than once.
namespace bindery::nn::decode {

enum class Number : u8 { int8, uint8, int16, uint16, int32, uint32, float16, float32, float64 };

constexpr u32 size_of(Number type) {
    constexpr std::array<u8, 9> sizes{1, 1, 2, 2, 4, 4, 2, 4, 8};
    return sizes[static_cast<std::size_t>(type)];
}

inline f64 from_half(u16 half) {
    const int exponent = half >> 10 & 0x1F;
    const int fraction = half & 0x3FF;
    const f64 special = fraction == 0 ? std::numeric_limits<f64>::infinity() : std::numeric_limits<f64>::quiet_NaN();
    const f64 size = exponent == 0x1F ? special
                     : exponent == 0  ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 0x400, exponent - 25);
    return half & 0x8000 ? -size : size;
}

/// Where one of an element's numbers lies. With `bits`, it is only that part of an integer.
struct Component {
    u8 offset = 0;
    f64 scale = 1;
    u8 shift = 0;
    u8 bits = 0;
};

inline constexpr u32 most_components = 8;

struct Stream {
    const std::byte* first = nullptr;
    std::size_t count = 0; ///< only elements that lie wholly within the bytes
    std::size_t stride = 0;
    std::endian order = std::endian::native;
    Number type = Number::uint8;
    u32 size = 0; ///< components; 0 for an absent stream
    std::array<Component, most_components> components{};

    explicit operator bool() const { return size != 0; }

    /// `element` must be less than `count`. A component that is not stored is `otherwise`.
    f64 at(std::size_t element, u32 component = 0, f64 otherwise = 0) const {
        if (component >= size) return otherwise;
        const Component& part = components[component];
        const f64 whole = number(first + element * stride + part.offset);
        if (part.bits == 0) return whole * part.scale;
        const i64 range = i64{1} << part.bits;
        const i64 field = static_cast<i64>(whole) >> part.shift & (range - 1);
        const bool is_negative = type == Number::int32 && field >= range / 2;
        return static_cast<f64>(is_negative ? field - range : field) * part.scale;
    }
    BINDERY_INLINE f32 real(std::size_t element, u32 component, f64 otherwise = 0) const {
        if (const std::byte* const from = as_stored(Number::float32, element, component)) return load<f32>(from);
        return static_cast<f32>(at(element, component, otherwise));
    }
    /// `no_entry` for a number that cannot be an index.
    BINDERY_INLINE u32 index(std::size_t element, u32 component = 0) const {
        if (const std::byte* const from = as_stored(Number::uint16, element, component)) return load<u16>(from);
        const f64 value = at(element, component);
        return value >= 0 && value < no_entry ? static_cast<u32>(value) : no_entry;
    }
    BINDERY_INLINE Vec3 vector(std::size_t element) const {
        return {real(element, 0), real(element, 1), real(element, 2)};
    }

private:
    /// Where a component lies, if it has this type and needs no arithmetic, as most do.
    BINDERY_INLINE const std::byte* as_stored(Number wanted, std::size_t element, u32 component) const {
        const bool is_plain =
            type == wanted && component < size && components[component].bits == 0 && components[component].scale == 1;
        return is_plain ? first + element * stride + components[component].offset : nullptr;
    }

    template <class T> T load(const std::byte* from) const { return bindery::detail::load_as<T>(from, order); }

    BINDERY_INLINE f64 number(const std::byte* from) const {
        switch (type) {
        case Number::int8: return load<i8>(from);
        case Number::uint8: return load<u8>(from);
        case Number::int16: return load<i16>(from);
        case Number::uint16: return load<u16>(from);
        case Number::int32: return load<i32>(from);
        case Number::uint32: return load<u32>(from);
        case Number::float16: return from_half(load<u16>(from));
        case Number::float32: return load<f32>(from);
        default: return load<f64>(from);
        }
    }
};

/// Records of `stride` bytes, from which streams are taken one after another.
struct Records {
    byte_span bytes;
    std::size_t stride;
    std::endian order;
    std::size_t offset = 0; ///< of the next stream within a record

    /// Components at offsets of their own. It takes up no room.
    Stream pick(Number type, std::span<const Component> components) const {
        Stream stream{nullptr, 0, stride, order, type};
        u64 extent = 0;
        for (const Component& part : components.first(std::min<std::size_t>(components.size(), most_components))) {
            stream.components[stream.size++] = part;
            extent = std::max(extent, u64{offset} + part.offset + size_of(type));
        }
        if (stream && stride != 0 && extent <= bytes.size()) {
            stream.first = bytes.data() + offset;
            stream.count = static_cast<std::size_t>(bytes.size() - extent) / stride + 1;
        }
        return stream;
    }
    Stream pick(Number type, std::initializer_list<Component> components) const {
        return pick(type, std::span(components.begin(), components.size()));
    }

    /// Numbers side by side.
    Stream take(Number type, u32 count, f64 scale = 1) {
        std::array<Component, most_components> components{};
        for (u32 i = 0; i < most_components; ++i) components[i] = {static_cast<u8>(i * size_of(type)), scale};
        const Stream stream = pick(type, std::span(components).first(std::min(count, most_components)));
        offset += std::size_t{count} * size_of(type);
        return stream;
    }

    /// Bit fields of one integer.
    Stream take_packed(Number type, std::initializer_list<Component> fields) {
        const Stream stream = pick(type, fields);
        offset += size_of(type);
        return stream;
    }

    void align(std::size_t multiple) { offset = (offset + multiple - 1) / multiple * multiple; }
};

/// The elements of a list of plain records, in either storage.
template <class T, std::size_t Inline> Records records_of(const vector<T, Inline>& list) {
    static_assert(sizeof(T) == bindery::detail::stored_size<T>, "bindery: the record has padding in memory");
    return {std::as_bytes(std::span(list.data(), list.size())), sizeof(T), std::endian::native};
}
template <class T, std::endian Order> Records records_of(const view_list<T, Order>& list) {
    return {list.bytes(), bindery::detail::stored_size<T>, Order};
}
template <class... Lists> Records records_of(const choice<Lists...>& lists) {
    return std::visit([](const auto& list) { return records_of(list); }, lists);
}

inline Stream unsigned_numbers(Records records) {
    return records.take(records.stride == 2 ? Number::uint16 : Number::uint32, 1);
}

/// Nothing, or why a record cannot be interpreted.
using fault = maybe<error>;

inline error too_small(std::size_t needed, std::size_t given, std::size_t element_size) {
    return make_error(cause::buffer_too_small,
                      0,
                      static_cast<i64>(u64{needed} * element_size),
                      static_cast<i64>(u64{given} * element_size));
}

template <class List> bool has_index(const List& list, i64 index) {
    return index >= 0 && static_cast<u64>(index) < list.size();
}

} // namespace bindery::nn::decode
