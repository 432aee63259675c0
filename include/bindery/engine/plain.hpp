#pragma once

#include <bindery/engine/codec.hpp>
#include <bindery/engine/shuffle.hpp>

#include <boost/endian/detail/endian_reverse.hpp>

/// Plain types are numbers, and arrays and rule-free records of them. They are copied, never walked.
namespace bindery::detail {

struct plain_shape {
    bool is_plain = false;
    std::size_t size = 0;
    std::size_t word = 0; ///< the size of all its numbers, or 0 if they differ
};

constexpr bool has_layout_rules(const token* rules) {
    for (const token* at = rules->first(); at != rules->next(); ++at)
        if (at->code != op::field && at->code != op::unexplained && at->code != op::names_file) return true;
    return false;
}

template <class T> constexpr plain_shape find_shape();
template <class T> inline constexpr plain_shape shape_of = find_shape<T>();

template <class T, std::size_t... I> constexpr plain_shape join_shapes(std::index_sequence<I...>) {
    plain_shape all{true, 0, 1};
    for (const plain_shape& part : std::array<plain_shape, sizeof...(I)>{shape_of<member_type<T, I>>...})
        all = {all.is_plain && part.is_plain, all.size + part.size,
               all.size == 0 || all.word == part.word ? part.word : 0};
    return all;
}

template <class T> constexpr plain_shape find_shape() {
    if constexpr (is_scalar<T>) {
        return {true, sizeof(T), sizeof(T)};
    } else if constexpr (is_array<T>) {
        constexpr plain_shape element = shape_of<typename T::value_type>;
        return {element.is_plain, element.size * std::tuple_size_v<T>, element.word};
    } else if constexpr (aggregate<T>) {
        if constexpr (!has_layout_rules(rules_of<T>())) return join_shapes<T>(member_indices<T>{});
    }
    return {};
}

template <class T>
concept plain = shape_of<T>
.is_plain;

template <class T> inline constexpr std::size_t stored_size = shape_of<T>.size;

/// Whether the bytes in the file are the bytes in memory.
template <class T, std::endian Order>
inline constexpr bool is_verbatim = stored_size<T> == sizeof(T) &&
                                    (Order == std::endian::native || shape_of<T>.word == 1);

/// Calls `visit(part, offset)` for each element of an array or member of a record.
template <class T, class Visit> BINDERY_INLINE constexpr void for_each_part(T& value, Visit visit) {
    using Plain = std::remove_const_t<T>;
    if constexpr (is_array<Plain>) {
        for (std::size_t i = 0; i < value.size(); ++i) visit(value[i], i * stored_size<typename Plain::value_type>);
    } else {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            [[maybe_unused]] std::size_t offset = 0;
            ((visit(member<I>(value), offset), offset += stored_size<member_type<Plain, I>>), ...);
        }
        (member_indices<Plain>{});
    }
}

template <std::endian Order, class Word> BINDERY_INLINE constexpr Word in_order(Word word) {
    if constexpr (Order == std::endian::native)
        return word;
    else
        return boost::endian::endian_reverse(word);
}

// Floats move as integers, because some processors change a signalling NaN that they load.
template <std::endian Order, class T> BINDERY_FLATTEN constexpr void load(const std::byte* from, T& value) {
    if constexpr (is_scalar<T>) {
        using Word = unsigned_of<sizeof(T)>;
        if (std::is_constant_evaluated()) {
            std::array<std::byte, sizeof(T)> copy{};
            for (std::size_t i = 0; i < sizeof(T); ++i) copy[i] = from[i];
            value = std::bit_cast<T>(in_order<Order>(std::bit_cast<Word>(copy)));
        } else {
            Word word;
            BINDERY_MEMCPY(&word, from, sizeof word);
            word = in_order<Order>(word);
            BINDERY_MEMCPY(&value, &word, sizeof word);
        }
    } else if constexpr (is_verbatim<T, Order>) {
        if (std::is_constant_evaluated()) {
            std::array<std::byte, sizeof(T)> copy{};
            for (std::size_t i = 0; i < sizeof(T); ++i) copy[i] = from[i];
            value = std::bit_cast<T>(copy);
        } else {
            std::memcpy(&value, from, sizeof value);
        }
    } else {
        for_each_part(value, [from](auto& part, std::size_t offset) { load<Order>(from + offset, part); });
    }
}

template <class T, std::endian Order> BINDERY_INLINE constexpr T load_as(const std::byte* from) {
    T value;
    load<Order>(from, value);
    return value;
}

template <std::endian Order, class T> BINDERY_FLATTEN void store(std::byte* to, const T& value) {
    if constexpr (is_verbatim<T, Order>) {
        std::memcpy(to, &value, sizeof value);
    } else if constexpr (is_scalar<T>) {
        unsigned_of<sizeof(T)> word;
        std::memcpy(&word, &value, sizeof word);
        word = in_order<Order>(word);
        std::memcpy(to, &word, sizeof word);
    } else {
        for_each_part(value, [to](const auto& part, std::size_t offset) { store<Order>(to + offset, part); });
    }
}

// The same for a byte order that is known only at run time.
template <class T> BINDERY_INLINE T load_as(const std::byte* from, std::endian order) {
    return order == std::endian::big ? load_as<T, std::endian::big>(from) : load_as<T, std::endian::little>(from);
}

template <class T> BINDERY_INLINE void store(std::byte* to, T value, std::endian order) {
    order == std::endian::big ? store<std::endian::big>(to, value) : store<std::endian::little>(to, value);
}

/// After how many bytes an array's swaps repeat in step with whole vectors.
template <class T> constexpr std::size_t swap_period() {
    const std::size_t unit = shape_of<T>.word != 0 ? shape_of<T>.word : sizeof(T);
    std::size_t period = shuffle_width;
    while (period % unit != 0) period += shuffle_width;
    return period;
}

template <class T> constexpr void mark_swaps(const T& value, u8* pattern, std::size_t at, std::size_t period) {
    if constexpr (is_scalar<T>) {
        for (std::size_t i = 0; i < sizeof(T) && at + i < period; ++i)
            pattern[at + i] = static_cast<u8>((at + sizeof(T) - 1 - i) % 16);
    } else {
        for_each_part(value,
                      [=](const auto& part, std::size_t offset) { mark_swaps(part, pattern, at + offset, period); });
    }
}

template <class T>
inline constexpr auto swap_pattern = [] {
    std::array<u8, swap_period<T>()> pattern{};
    for (std::size_t at = 0; at < pattern.size(); at += sizeof(T)) mark_swaps(T{}, pattern.data(), at, pattern.size());
    return pattern;
}();

/// Swaps as many elements as vectors can, and returns their number.
template <class T> BINDERY_INLINE std::size_t swap_in_bulk(void* to, const void* from, std::size_t count) {
    constexpr std::size_t longest_pattern = 1024;
    if constexpr (has_shuffle && stored_size<T> == sizeof(T) && swap_period<T>() <= longest_pattern)
        if (count * sizeof(T) >= shuffle_width && can_shuffle())
            return shuffle(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), count * sizeof(T),
                           swap_pattern<T>.data(), swap_pattern<T>.size()) /
                   sizeof(T);
    return 0;
}

template <std::endian Order, class T>
BINDERY_INLINE void load_many(const std::byte* from, T* values, std::size_t count) {
    if constexpr (is_verbatim<T, Order>) {
        if (count != 0) std::memcpy(values, from, count * sizeof(T));
    } else {
        for (std::size_t i = swap_in_bulk<T>(values, from, count); i < count; ++i)
            load<Order>(from + i * stored_size<T>, values[i]);
    }
}

template <std::endian Order, class T>
BINDERY_INLINE void store_many(std::byte* to, const T* values, std::size_t count) {
    if constexpr (is_verbatim<T, Order>) {
        // Late in a long record GCC makes a `rep movsb` of memcpy. That suits arrays, but takes long to start on a
        // name.
        if (count != 0)
            std::is_same_v<T, char> ? std::memmove(to, values, count) : std::memcpy(to, values, count * sizeof(T));
    } else {
        for (std::size_t i = swap_in_bulk<T>(to, values, count); i < count; ++i)
            store<Order>(to + i * stored_size<T>, values[i]);
    }
}

/// Expressions saturate here, far enough below 2^63 for sums not to overflow.
inline constexpr i64 huge = i64{1} << 54;

template <class T> BINDERY_INLINE constexpr i64 as_number(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (!(value >= 0)) return -1;
        if (value >= static_cast<T>(huge)) return huge;
        const auto whole = static_cast<i64>(value);
        return static_cast<T>(whole) < value ? whole + 1 : whole;
    } else if constexpr (std::is_same_v<T, u64>) {
        return value < u64{huge} ? static_cast<i64>(value) : huge;
    } else if constexpr (std::is_same_v<T, i64>) {
        return value > huge ? huge : value < -huge ? -huge : value;
    } else if constexpr (is_scalar<T>) {
        return static_cast<i64>(value);
    } else if constexpr (requires { T::bit_widths; }) {
        return as_number(value.word);
    } else {
        return 1;
    }
}

template <plain T> struct codec<T> {
    static constexpr traits info{kind::plain, stored_size<T>, true, false, false, 0, true};

    static constexpr i64 extent(const T& value) { return as_number(value); }

    template <class Pass, class Field> BINDERY_INLINE static constexpr bool read(Pass& pass, T* value, Field field) {
        constexpr std::endian order = Field::order_in(Pass::order);
        if constexpr (!Field::is_covered)
            if (!pass.need(stored_size<T>)) return false;
        if constexpr (Pass::builds) load<order>(pass.at, *value);
        if constexpr (Field::is_named) field.note_parts(load_as<T, order>(pass.at));
        pass.template advance<T, order>(Field::is_named ? role::governing : role::value, 1);
        return true;
    }

    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const T& value, Field) {
        return pass.template put<Field::order_in(Pass::order), Field::is_covered>(value);
    }
};

} // namespace bindery::detail
