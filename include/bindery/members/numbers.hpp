#pragma once

#include <bindery/engine/walk.hpp>

/// Numbers that a document does not simply hold.
namespace bindery {

/// A stored count, size or tag that follows from other members, so that it can never be stale.
template <class T> struct derived { using builtin = void; };

template <class T> struct Statement {
    T value;
    /// If set, `value` holds only while the rules give this number, so that an edit heals it.
    std::optional<T> instead_of;
};

/// Like `derived`, for a number that real files do not always keep in step. An owned document holds it only where it
/// differs; a view always does.
template <class T> struct stated {
    std::optional<Statement<T>> statement;

    constexpr stated() = default;
    constexpr stated(T value) : statement(Statement<T>{value, std::nullopt}) {}
};

/// Not stored: a name for an expression, for the rules that follow.
struct computed {
    using builtin = void;
};

/// Not stored: a number of at most 32 bits that the record's parent hands down.
template <class T> struct argument { using builtin = void; };

/// Not stored: given by the caller or inferred, and kept so that the document is written as it was read.
template <class T> struct parameter {
    T value{};

    constexpr parameter() = default;
    constexpr parameter(T given) : value(given) {}
    constexpr operator T() const { return value; }
};

namespace detail {

template <class T, class Pass, class Field> BINDERY_INLINE constexpr bool read_worked_out(Pass& pass, Field field) {
    constexpr std::endian order = Field::order_in(Pass::order);
    if constexpr (!Field::is_covered)
        if (!pass.need(sizeof(T))) return false;
    field.note(as_number(load_as<T, order>(pass.at)));
    field.template note<op::offset_of>(pass.state->end - pass.at);
    pass.template advance<T, order>(role::derived, 1);
    return true;
}

template <class T, class Pass, class Field> BINDERY_INLINE bool write_worked_out(Pass& pass, Field field) {
    return pass.template put_number<T, Field::order_in(Pass::order), Field::is_covered>(
        field.template recall<op::value>());
}

template <class Pass, class Field>
BINDERY_INLINE constexpr bool is_stored([[maybe_unused]] const Pass& pass, [[maybe_unused]] Field field) {
    if constexpr (Field::has(op::when))
        return field.template value_of<op::when>(pass.around()) != 0;
    else
        return true;
}

template <class Wanted, class Found>
BINDERY_SHARED constexpr bool agree(input* state, std::size_t from_end, Wanted wanted, Found found) {
    if (as_number(wanted) != as_number(found)) [[unlikely]]
        return state->fail(state->end - from_end, cause::mismatch, as_number(wanted), as_number(found), nullptr), false;
    return true;
}

template <class T> struct codec<derived<T>> {
    static constexpr traits info{kind::derived, sizeof(T), true};

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool read(Pass& pass, derived<T>* value, Field field) {
        if (!read_worked_out<T>(pass, field)) return false;
        // A constant is checked at once, so that nothing is read out of step.
        if constexpr (Field::has(op::equals))
            if constexpr (Field::find(op::equals)->first()->code == op::constant) return close(pass, value, field);
        return true;
    }

    /// What could not be written back is refused.
    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool close([[maybe_unused]] Pass& pass, const derived<T>*,
                                               [[maybe_unused]] Field field) {
        if constexpr (Pass::checks) {
            const i64 wanted = field.derivation(pass.around());
            const i64 found = field.template recall<op::value>();
            const auto from_end = static_cast<std::size_t>(field.template recall<op::offset_of>());
            if (!is_stored(pass, field)) return true;
            // A count or a size fits a register on any processor.
            if constexpr (Field::has(op::equals) || sizeof(T) > sizeof(u32))
                return agree(pass.state, from_end, wanted, found);
            else if constexpr (Field::whole.slots.items[Field::own.source].fact == op::tag_of)
                return agree(pass.state, from_end, wanted, found);
            else
                return agree(pass.state, from_end, static_cast<u32>(wanted), static_cast<T>(found));
        }
        return true;
    }

    template <class Pass, class Field> BINDERY_INLINE static void work_out(Pass& pass, const derived<T>&, Field field) {
        field.note(field.derivation(pass.around()));
    }
    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const derived<T>&, Field field) {
        return write_worked_out<T>(pass, field);
    }
};

template <class T> struct codec<stated<T>> {
    static constexpr traits info{kind::stated, sizeof(T), true};

    template <class Pass, class Field> BINDERY_INLINE static constexpr bool read(Pass& pass, stated<T>*, Field field) {
        return read_worked_out<T>(pass, field);
    }

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool close([[maybe_unused]] Pass& pass, [[maybe_unused]] stated<T>* value,
                                               [[maybe_unused]] Field field) {
        if constexpr (Pass::builds) {
            const i64 found = field.template recall<op::value>();
            if constexpr (Pass::owns) {
                const i64 usual = field.derivation(pass.around());
                if (usual != found && is_stored(pass, field))
                    value->statement = Statement<T>{static_cast<T>(found), static_cast<T>(usual)};
                else
                    value->statement.reset();
            } else {
                *value = static_cast<T>(found);
            }
        }
        return true;
    }

    template <class Pass, class Field>
    BINDERY_INLINE static void work_out(Pass& pass, const stated<T>& value, Field field) {
        const i64 usual = field.derivation(pass.around());
        const bool applies =
            value.statement && (!value.statement->instead_of || *value.statement->instead_of == static_cast<T>(usual));
        field.note(applies ? as_number(value.statement->value) : usual);
    }
    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const stated<T>&, Field field) {
        return write_worked_out<T>(pass, field);
    }
};

template <> struct codec<computed> {
    static constexpr traits info{kind::computed, 0, true};

    template <class Pass, class Field> BINDERY_INLINE static constexpr bool read(Pass& pass, computed*, Field field) {
        work_out(pass, computed{}, field);
        return true;
    }
    template <class Pass, class Field>
    BINDERY_INLINE static constexpr void work_out(Pass& pass, const computed&, Field field) {
        field.note(field.derivation(pass.around()));
    }
    template <class Pass, class Field> static bool write(Pass&, const computed&, Field) { return true; }
};

template <class T> struct codec<argument<T>> {
    static constexpr traits info{sizeof(T) <= sizeof(u32) ? kind::argument : kind::unsupported, 0, true};

    template <class Field> BINDERY_INLINE static constexpr void receive(u32 given, Field field) {
        field.note(as_number(static_cast<T>(given)));
    }
    template <class Pass, class Field> static constexpr bool read(Pass&, argument<T>*, Field) { return true; }
    template <class Pass, class Field> static bool write(Pass&, const argument<T>&, Field) { return true; }
};

constexpr const setting* find_setting(const options& given, const char* name) {
    for (const setting& candidate : given.parameters)
        if (candidate.name && same_name(candidate.name, name)) return &candidate;
    return nullptr;
}

template <class T> struct codec<parameter<T>> {
    static constexpr traits info{kind::parameter, 0, true};

    static constexpr i64 extent(const parameter<T>& given) { return as_number(given.value); }

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] parameter<T>* value, Field field) {
        static_assert(Pass::checks,
                      "bindery: a parameter cannot be inside a list's elements; hand it down as an argument");
        static_assert(Field::has(op::inferred), "bindery: a parameter needs inferred()");
        i64 number = 0;
        if (const setting* const given = find_setting(*pass.state->settings, Field::name)) {
            number = given->value;
        } else {
            constexpr auto candidates = static_cast<u32>(Field::find(op::inferred)->value);
            number =
                candidate<Field::own.rule(op::inferred) + 1U>(pass.state->trial % candidates, field, pass.around());
            pass.state->trial /= candidates;
            pass.state->trials *= candidates;
        }
        if constexpr (Pass::builds) value->value = static_cast<T>(number);
        field.note(number);
        return pass.ensure(as_number(static_cast<T>(number)) == number, cause::value_out_of_range, sizeof(T), number);
    }
    template <class Pass, class Field> static bool write(Pass&, const parameter<T>&, Field) { return true; }

private:
    template <std::size_t Token, class Field>
    static constexpr i64 candidate(u32 index, Field field, const surroundings& around) {
        constexpr const token* node = Field::whole.tokens + Token;
        if constexpr (node->next() != Field::find(op::inferred)->next())
            if (index != 0) return candidate<Token + node->span>(index - 1, field, around);
        return field.template value_at<Token>(around);
    }
};

} // namespace detail
} // namespace bindery
