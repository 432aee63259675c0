#pragma once

#include <bindery/engine/walk.hpp>

#include <optional>
#include <variant>

namespace bindery {

/// A member that is stored only `when` a condition holds, or behind a pointer that may be null.
template <class T> using maybe = std::optional<T>;

/// One of several layouts, picked by its field's options. The field's other rules apply to the alternative.
template <class... Alternatives> using choice = std::variant<Alternatives...>;

namespace detail {

template <class T> BINDERY_INLINE constexpr i64 extent_of([[maybe_unused]] const T& value) {
    if constexpr (requires { codec<T>::extent(value); })
        return codec<T>::extent(value);
    else
        return 1;
}

template <class T> struct codec<std::optional<T>> {
    static constexpr traits inner = codec<T>::info;
    static constexpr traits info{inner.kind == kind::unsupported ? kind::unsupported : kind::maybe,
                                 0,
                                 false,
                                 inner.needs_count,
                                 inner.pinned,
                                 inner.alternatives,
                                 inner.is_plain_inside};

    static constexpr i64 extent(const std::optional<T>& value) { return value ? extent_of(*value) : 0; }
    template <class Field> static constexpr i64 tag_of(const std::optional<T>& value, Field field) {
        return value ? codec<T>::tag_of(*value, field) : 0;
    }

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool read(Pass& pass, std::optional<T>* value, Field field) {
        if constexpr (Pass::owns)
            value->emplace();
        else if constexpr (Pass::builds)
            *value = std::optional<T>(T{});
        return codec<T>::read(pass, Pass::builds ? &**value : nullptr, field);
    }
    template <class Pass, class Field>
    BINDERY_INLINE static bool write(Pass& pass, const std::optional<T>& value, Field field) {
        return codec<T>::write(pass, *value, field);
    }
};

/// `variant::emplace` would instantiate a move and a destruction of every alternative, for each alternative.
template <std::size_t N, class Choice> BINDERY_INLINE void emplace_alternative(Choice& value) {
    // A fresh variant holds its first alternative, and then needs no call through a table.
    using First = std::variant_alternative_t<0, Choice>;
    if (First* const first = std::get_if<0>(&value))
        first->~First();
    else
        value.~Choice();
    new (&value) Choice(std::in_place_index<N>);
}

template <class Pass> BINDERY_SHARED constexpr void refuse_layout(Pass pass) {
    pass.ensure(false, cause::invalid, 0, 0, "no known layout fits");
}

template <class Choice, class Indices, class... Ts> struct choice_codec;

template <class Choice, std::size_t... I, class... Ts> struct choice_codec<Choice, std::index_sequence<I...>, Ts...> {
    static constexpr std::array<std::size_t, sizeof...(Ts)> sizes{codec<Ts>::info.least...};
    static constexpr bool fixed = ((codec<Ts>::info.fixed && codec<Ts>::info.least == sizes[0]) && ...);
    static constexpr traits info{((codec<Ts>::info.kind == kind::unsupported) || ...) ? kind::unsupported
                                                                                      : kind::choice,
                                 fixed ? sizes[0] : 0,
                                 fixed,
                                 (codec<Ts>::info.needs_count || ...),
                                 (codec<Ts>::info.pinned || ...),
                                 sizeof...(Ts)};
    /// Then a null pointer is an empty list of the selected kind.
    static constexpr bool only_lists = ((codec<Ts>::info.kind == kind::list) && ...);

    BINDERY_INLINE static constexpr i64 extent(const Choice& value) {
        i64 found = 0;
        (void)((value.index() == I && (found = extent_of(*std::get_if<I>(&value)), true)) || ...);
        return found;
    }

    template <class Field> static constexpr i64 tag_of(const Choice& value, Field) {
        constexpr i64 tags[]{tag<I, Field>()..., 0};
        return tags[value.index() < sizeof...(Ts) ? value.index() : sizeof...(Ts)];
    }

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool read(Pass& pass, Choice* value, Field field) {
        const surroundings around = pass.around();
        bool ok = false;
        if (((fits<I>(field, around) && (ok = read_as<I, Ts>(pass, value, field), true)) || ...)) return ok;
        return refuse(pass, field);
    }

    /// Selects the alternative and leaves it empty.
    template <class Pass, class Field> static constexpr bool read_nothing(Pass& pass, Choice* value, Field field) {
        const surroundings around = pass.around();
        return ((fits<I>(field, around) && (select<I, Pass>(value, field), true)) || ...) || refuse(pass, field);
    }

    /// An empty list has no type, so any alternative will do, but a reader must find one.
    template <class Pass, class Field> static bool write_nothing(const Pass& pass, Field field) {
        return (fits<I>(field, pass.around(true)) || ...) ||
               pass.ensure(false, cause::invalid, 0, 0, "no known layout fits");
    }

    template <class Pass, class Field>
    BINDERY_INLINE static bool is_selected(const Pass& pass, const Choice& value, Field field) {
        i64 selected = none;
        (void)((fits<I>(field, pass.around(value.index() == I)) && (selected = I, true)) || ...);
        return pass.ensure(selected == static_cast<i64>(value.index()), cause::wrong_choice, selected,
                           static_cast<i64>(value.index()));
    }

    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const Choice& value, Field field) {
        if (!pass.measures() && !is_selected(pass, value, field)) return false;
        bool ok = true;
        (void)((value.index() == I && (ok = write_as<I, Ts>(pass, *std::get_if<I>(&value), field), true)) || ...);
        return ok;
    }

private:
    template <std::size_t N, class Field>
    static constexpr const token* option = Field::whole.tokens + Field::option_at(N);

    template <std::size_t N, class Field> static constexpr i64 tag() {
        return option<N, Field>->code == op::option ? option<N, Field>->first()->value : 0;
    }

    template <std::size_t N, class Field>
    BINDERY_INLINE static constexpr bool fits([[maybe_unused]] Field field,
                                              [[maybe_unused]] const surroundings& around) {
        if constexpr (option<N, Field>->code == op::otherwise)
            return true;
        else if constexpr (Field::has(op::tagged_by))
            return field.template value_of<op::tagged_by>(around) ==
                   field.template value_at<Field::option_at(N) + 1>(around);
        else
            return field.template value_at<Field::option_at(N) + 1>(around) != 0;
    }

    template <class Pass, class Field> static constexpr bool refuse(const Pass& pass, [[maybe_unused]] Field field) {
        if constexpr (Field::has(op::tagged_by))
            return pass.ensure(false, cause::unknown_choice, 0, field.template value_of<op::tagged_by>(pass.around()));
        else
            return refuse_layout(pass), false;
    }

    template <std::size_t N, class Pass, class Field>
    BINDERY_INLINE static constexpr void select([[maybe_unused]] Choice* value, Field field) {
        if constexpr (Pass::owns)
            emplace_alternative<N>(*value);
        else if constexpr (Pass::builds)
            *value = Choice(std::in_place_index<N>);
        constexpr i64 selected = tag<N, Field>();
        field.template note<op::tag_of>(selected);
    }

    template <std::size_t N, class T, class Pass, class Field>
    BINDERY_INLINE static constexpr bool read_as(Pass& pass, Choice* value, Field field) {
        constexpr const char* name = option<N, Field>->name;
        select<N, Pass>(value, field);
        if constexpr (Pass::visits) pass.visitor().enter(name);
        if (!codec<T>::read(pass, Pass::builds ? std::get_if<N>(value) : nullptr, field))
            return failed_inside(pass, name);
        if constexpr (Pass::visits) pass.visitor().leave();
        return true;
    }

    template <std::size_t N, class T, class Pass, class Field>
    BINDERY_INLINE static bool write_as(Pass& pass, const T& value, Field field) {
        constexpr const char* name = option<N, Field>->name;
        return codec<T>::write(pass, value, field) || failed_inside(pass, name);
    }
};

template <class... Ts>
struct codec<std::variant<Ts...>> : choice_codec<std::variant<Ts...>, std::index_sequence_for<Ts...>, Ts...> {};

} // namespace detail
} // namespace bindery
