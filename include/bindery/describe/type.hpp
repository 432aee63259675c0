#pragma once

#include <bindery/engine/codec.hpp>

#include <cstring>

/// The type-erased description of owned documents, which all cold passes share.
namespace bindery {

/// How a value is held in memory.
enum class Shape : u8 {
    nothing, ///< derived, magic, computed, argument
    integer,
    floating,
    enumeration, ///< an integer with `names`
    bit_fields,  ///< an integer whose `names` have widths as values
    index,       ///< a u32 into a pool of `element`, or `no_entry`
    text,        ///< an `owned_text`
    fixed_text,  ///< `length` characters
    array,       ///< `length` of `element`
    list,
    maybe,
    choice,
    record,
    table, ///< an `owned_table`
};

using StoredAs = detail::kind;
using Role = detail::role;

struct Type;

struct Member {
    const char* name;
    const Type* type;
    const token* field; ///< its `field()` in the record's rules, or null
    std::size_t name_length = std::string_view(name).size();

    constexpr std::string_view key() const { return {name, name_length}; }

    /// Its first rule of this sort, or null.
    constexpr const token* rule(op code) const {
        if (field)
            for (const token* each = field->first(); each != field->next(); each = each->next())
                if (each->code == code) return each;
        return nullptr;
    }

    /// The `option` or `otherwise` of a choice's alternative.
    constexpr const token* option(std::size_t alternative) const {
        if (field)
            for (const token* each = field->first(); each != field->next(); each = each->next())
                if ((each->code == op::option || each->code == op::otherwise) && alternative-- == 0) return each;
        return nullptr;
    }
};

struct Named {
    std::string_view name;
    i64 value;
};

struct Type {
    Shape shape = Shape::nothing;
    StoredAs stored_as = StoredAs::plain;
    bool is_signed = false;
    bool is_byte = false;        ///< `std::byte`: runs of it are data, not numbers
    std::string_view name{};     ///< of a record or enum, without namespace and template arguments; a magic's bytes
    std::size_t size = 0;        ///< in memory
    std::size_t stored_size = 0; ///< of a plain type
    std::size_t length = 0;
    const Type* element = nullptr;
    /// The stored number of a derived or stated member, or a text's length; null if the text ends with a NUL.
    const Type* number = nullptr;
    std::span<const Member> members{};
    std::span<const Type* const> alternatives{};
    std::span<const Named> names{};

    /// A list's size, 1 or 0 for a maybe, or a choice's alternative.
    std::size_t (*count)(const void* value) = nullptr;
    /// A record's member `index`, a list's first element, or what a maybe or choice holds.
    void* (*locate)(void* value, std::size_t index) = nullptr;
    /// Makes `count` give this number. New values are value-initialised; a list keeps its old ones.
    void (*resize)(void* value, std::size_t count) = nullptr;

    /// A record's member, an array's or list's element, or what a maybe or choice holds.
    void* part(void* value, std::size_t index = 0) const {
        if (shape == Shape::array) return static_cast<std::byte*>(value) + index * element->size;
        if (shape == Shape::list) return static_cast<std::byte*>(locate(value, 0)) + index * element->size;
        return locate(value, index);
    }
    const void* part(const void* value, std::size_t index = 0) const { return part(const_cast<void*>(value), index); }

    /// The elements of an array or list.
    std::size_t size_of(const void* value) const { return shape == Shape::array ? length : count(value); }

    /// The bits of a number, sign-extended if it is signed.
    u64 bits(const void* value) const {
        switch (size) {
        case 1: return widen<i8, u8>(value);
        case 2: return widen<i16, u16>(value);
        case 4: return widen<i32, u32>(value);
        default: return widen<i64, u64>(value);
        }
    }
    void set_bits(void* value, u64 word) const {
        const auto put = [value](auto narrowed) { std::memcpy(value, &narrowed, sizeof narrowed); };
        switch (size) {
        case 1: return put(static_cast<u8>(word));
        case 2: return put(static_cast<u16>(word));
        case 4: return put(static_cast<u32>(word));
        default: return put(word);
        }
    }

private:
    template <class Signed, class Unsigned> u64 widen(const void* value) const {
        Unsigned word;
        std::memcpy(&word, value, sizeof word);
        return is_signed ? static_cast<u64>(i64{static_cast<Signed>(word)}) : word;
    }
};

/// A value with its description, and the member that it is or lies in, whose rules apply to it.
struct Value {
    const Type* type;
    const void* data;
    const Member* member = nullptr;

    Value part(std::size_t index = 0) const {
        if (type->shape == Shape::record)
            return {type->members[index].type, type->part(data, index), &type->members[index]};
        return {type->shape == Shape::choice ? type->alternatives[type->count(data)] : type->element,
                type->part(data, index), member};
    }

    /// How many parts it has.
    std::size_t parts() const {
        switch (type->shape) {
        case Shape::record: return type->members.size();
        case Shape::array: return type->length;
        case Shape::list:
        case Shape::maybe: return type->count(data);
        case Shape::choice: return 1;
        default: return 0;
        }
    }

    const char* alternative_name() const { return member->option(type->count(data))->name; }
};

} // namespace bindery
