#pragma once

#include <bindery/engine/reflect.hpp>

#include <new>

namespace bindery::detail {

enum class kind : u8 {
    unsupported,
    plain, ///< numbers, and arrays and rule-free records of them
    record,
    array,
    list,
    text,
    maybe,
    choice,
    magic,
    derived,
    stated,
    computed,
    argument,
    parameter,
    padding,
    layer,
    table,
    shared,
    link,
    pool,
    placement,
    relocations,
    relocatable,
};

/// What a record's plan must know about a member's type.
struct traits {
    detail::kind kind = kind::unsupported;
    std::size_t least = 0;    ///< the fewest bytes that it is stored in
    bool fixed = false;       ///< always that many
    bool needs_count = false; ///< is or holds a list that its field must give a count
    bool pinned = false;      ///< is or holds something that is completed later in the read, so must not move
    std::size_t alternatives = 0;
    bool is_plain_inside = false; ///< is plain, or a maybe of something plain
};

/// How a type is stored. A specialisation has `info`, its traits, and
///
///     bool read(pass, T* value, field)         `value` is null in passes that build nothing
///     bool write(pass, const T& value, field)  also measures
///     i64 extent(const T& value)               what `at()` gives, if anything
///
/// and, if it has work at its record's start or end, `open` and `close` with the arguments of `read`.
template <class T> struct codec { static constexpr traits info{}; };

template <class T, class Pass, class Value, class Field>
BINDERY_INLINE constexpr bool transfer(Pass& pass, Value* value, Field field) {
    if constexpr (Pass::reads)
        return codec<T>::read(pass, value, field);
    else
        return codec<T>::write(pass, *value, field);
}

/// Assigning an empty value would instantiate the move of all that it can hold.
template <class T> constexpr void start_afresh(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        value = T{};
    } else {
        value.~T();
        new (&value) T{};
    }
}

/// What a run of bytes is, for a visitor of the walk.
enum class role : u8 {
    value,     ///< one value that nothing else depends on
    governing, ///< one value that the layout depends on
    derived,   ///< a count, size or tag
    pointer,
    elements,
    text,
    magic,
    padding,
    opaque,
};

/// A `builtin` member type keeps the engine's own aggregates from being taken for records.
template <class T>
concept aggregate = std::is_class_v<T> && std::is_aggregate_v<T> && !is_array<T> && !requires {
    typename T::builtin;
};

} // namespace bindery::detail
