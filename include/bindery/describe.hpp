#pragma once

#include <bindery/describe/names.hpp>
#include <bindery/members/layer.hpp>
#include <bindery/pointers/records.hpp>
#include <bindery/storage/table.hpp>

/// Builds a type's description, as constant data.
namespace bindery {
namespace detail {

// Defined below, and apart, so that a recursive record can take its own address.
template <class T> struct described { static const Type type; };
template <class T> inline constexpr const Type* description = &described<T>::type;

template <class T> using tag = std::type_identity<T>*;

constexpr const token* find_field(const token* rules, const char* name) {
    for (const token* field = rules->first(); field != rules->next(); field = field->next())
        if (same_name(field->name, name)) return field;
    return nullptr;
}

template <class T, class = member_indices<T>> struct record_parts;
template <class T, std::size_t... I> struct record_parts<T, std::index_sequence<I...>> {
    static constexpr std::array<Member, sizeof...(I)> members{
        Member{member_names<T>[I], description<member_type<T, I>>, find_field(rules_of<T>(), member_names<T>[I])}...};

    static void* locate([[maybe_unused]] void* record, [[maybe_unused]] std::size_t index) {
        void* found = nullptr;
        (void)((index == I && (found = &member<I>(*static_cast<T*>(record)))) || ...);
        return found;
    }
};

template <class T> constexpr Type describe_record(kind stored_as) {
    return {.shape = Shape::record,
            .stored_as = stored_as,
            .name = name_of_type<T>.view(),
            .members = record_parts<T>::members,
            .locate = record_parts<T>::locate};
}

template <class T> constexpr Type describe_as(tag<T>) {
    if constexpr (std::is_same_v<T, std::byte>)
        return {.shape = Shape::integer, .is_byte = true};
    else if constexpr (std::is_enum_v<T>)
        return {.shape = Shape::enumeration,
                .is_signed = std::is_signed_v<std::underlying_type_t<T>>,
                .name = name_of_type<T>.view(),
                .names = enumerators_of<T>};
    else if constexpr (std::is_floating_point_v<T>)
        return {.shape = Shape::floating};
    else if constexpr (std::is_integral_v<T>)
        return {.shape = Shape::integer, .is_signed = std::is_signed_v<T>};
    else
        return describe_record<T>(plain<T> ? kind::plain : kind::record);
}

template <class T, std::size_t N> constexpr Type describe_as(tag<std::array<T, N>>) {
    return {.shape = Shape::array,
            .stored_as = plain<T> ? kind::plain : kind::array,
            .length = N,
            .element = description<T>};
}

template <class T, std::size_t Inline> constexpr Type describe_as(tag<vector<T, Inline>>) {
    using List = vector<T, Inline>;
    return {.shape = Shape::list,
            .stored_as = kind::list,
            .element = description<T>,
            .count = [](const void* list) { return static_cast<const List*>(list)->size(); },
            .locate = [](void* list, std::size_t) -> void* { return static_cast<List*>(list)->data(); },
            .resize = [](void* list, std::size_t count) { static_cast<List*>(list)->resize(count); }};
}

template <class T> constexpr Type describe_as(tag<std::optional<T>>) {
    using Maybe = std::optional<T>;
    return {.shape = Shape::maybe,
            .stored_as = kind::maybe,
            .element = description<T>,
            .count = [](const void* held) -> std::size_t { return static_cast<const Maybe*>(held)->has_value(); },
            .locate = [](void* held, std::size_t) -> void* { return &**static_cast<Maybe*>(held); },
            .resize =
                [](void* held, std::size_t count) {
                    if (count == 0)
                        static_cast<Maybe*>(held)->reset();
                    else
                        static_cast<Maybe*>(held)->emplace();
                }};
}

template <class Choice, class = std::make_index_sequence<std::variant_size_v<Choice>>> struct choice_parts;
template <class... Ts, std::size_t... I> struct choice_parts<std::variant<Ts...>, std::index_sequence<I...>> {
    using Choice = std::variant<Ts...>;
    static constexpr std::array<const Type*, sizeof...(Ts)> alternatives{description<Ts>...};

    static std::size_t count(const void* held) { return static_cast<const Choice*>(held)->index(); }
    static void* locate(void* held, std::size_t) {
        void* found = nullptr;
        (void)((found = std::get_if<I>(static_cast<Choice*>(held))) || ...);
        return found;
    }
    static void resize(void* held, std::size_t index) {
        (void)((index == I && (emplace_alternative<I>(*static_cast<Choice*>(held)), true)) || ...);
    }
};

template <class... Ts> constexpr Type describe_as(tag<std::variant<Ts...>>) {
    using Parts = choice_parts<std::variant<Ts...>>;
    return {.shape = Shape::choice,
            .stored_as = kind::choice,
            .alternatives = Parts::alternatives,
            .count = Parts::count,
            .locate = Parts::locate,
            .resize = Parts::resize};
}

template <class Length> constexpr Type describe_as(tag<framed_text<owned_text, Length>>) {
    Type text{.shape = Shape::text, .stored_as = kind::text};
    if constexpr (!std::is_same_v<Length, nul_terminated>) text.number = description<Length>;
    return text;
}

template <std::size_t N> constexpr Type describe_as(tag<fixed_text<N>>) {
    return {.shape = Shape::fixed_text, .length = N};
}

template <class... Fields>
inline constexpr std::array<Named, sizeof...(Fields)> bit_names{Named{Fields::name, Fields::width}...};
template <class Word, class... Fields> constexpr Type describe_as(tag<bit_fields<Word, Fields...>>) {
    return {.shape = Shape::bit_fields, .names = bit_names<Fields...>};
}

/// For the engine's types that hold one value at their start.
template <class Held> constexpr Type holding(kind stored_as, const Type* number = nullptr) {
    Type held = describe_as(tag<Held>{});
    held.stored_as = stored_as;
    held.number = number;
    return held;
}

template <literal Bytes> constexpr Type describe_as(tag<magic<Bytes>>) {
    return {.stored_as = kind::magic, .name = Bytes.view()};
}
template <class T> constexpr Type describe_as(tag<derived<T>>) {
    return {.stored_as = kind::derived, .number = description<T>};
}
template <class T> constexpr Type describe_as(tag<argument<T>>) {
    return {.stored_as = kind::argument, .number = description<T>};
}
constexpr Type describe_as(tag<computed>) { return {.stored_as = kind::computed}; }
template <class T> constexpr Type describe_as(tag<stated<T>>) {
    return holding<std::optional<Statement<T>>>(kind::stated, description<T>);
}
template <class T> constexpr Type describe_as(tag<parameter<T>>) { return holding<T>(kind::parameter); }
template <class S> constexpr Type describe_as(tag<padding<S>>) {
    return holding<decltype(padding<S>::unusual)>(kind::padding);
}
template <class S> constexpr Type describe_as(tag<placement<S>>) {
    return holding<decltype(placement<S>::departures)>(kind::placement);
}
template <class S> constexpr Type describe_as(tag<relocations<S>>) {
    return holding<decltype(relocations<S>::unusual)>(kind::relocations);
}
template <class S> constexpr Type describe_as(tag<relocatable<S>>) {
    return describe_record<relocatable<S>>(kind::relocatable);
}
template <class S, class Transform, class T> constexpr Type describe_as(tag<layer<S, Transform, T>>) {
    return describe_record<layer<S, Transform, T>>(kind::layer);
}
constexpr Type describe_as(tag<interior>) { return {.shape = Shape::integer, .stored_as = kind::link}; }
constexpr Type describe_as(tag<owned_table>) { return {.shape = Shape::table, .stored_as = kind::table}; }
template <class T> constexpr Type describe_as(tag<pool<owned, T>>) { return holding<vector<T>>(kind::pool); }
template <class T> constexpr Type describe_as(tag<shared<owned, T>>) {
    return {.shape = Shape::index, .stored_as = kind::shared, .element = description<T>};
}
template <class T> constexpr Type describe_as(tag<link<owned, T>>) {
    return {.shape = Shape::index, .stored_as = kind::link, .element = description<T>};
}

template <class T> constexpr Type describe_whole() {
    Type type = describe_as(tag<T>{});
    type.size = sizeof(T);
    if constexpr (plain<T>) type.stored_size = stored_size<T>;
    return type;
}

template <class T> const Type described<T>::type = describe_whole<T>();

} // namespace detail

template <class T> constexpr const Type& describe() { return detail::described<T>::type; }

template <class T> Value value_of(const T& document) { return {&describe<T>(), &document}; }

} // namespace bindery
