#pragma once

#include <bindery/engine/scope.hpp>
#include <bindery/engine/writer.hpp>

/// The one walk over a record, which every pass shares: members in order, then the targets of pointers, then checks.
namespace bindery::detail {

/// The pointer rules, which <bindery/pointers.hpp> defines.
template <class T> struct pointer_rules;

template <class Pass>
BINDERY_INLINE constexpr bool failed_inside([[maybe_unused]] const Pass& pass, [[maybe_unused]] const char* name) {
    if constexpr (Pass::checks || !Pass::reads) pass.state->failure.inside(name);
    return false;
}

template <std::size_t I, class Pass, class Record>
BINDERY_INLINE constexpr auto* member_for([[maybe_unused]] Record* record) {
    if constexpr (Pass::builds)
        return &member<I>(*record);
    else
        return static_cast<member_type<Record, I>*>(nullptr);
}

template <class T, std::size_t... I> constexpr auto list_sizes(std::index_sequence<I...>) {
    return std::array<u32, sizeof...(I)>{static_cast<u32>(plan_of<T>.members[I].type.least)...};
}
template <class T> inline constexpr auto member_sizes = list_sizes<T>(member_indices<T>{});

/// Finds the member at which a run of fixed members passes the end.
template <class Pass> BINDERY_COLD constexpr void fail_in_run(Pass pass, const char* const* names, const u32* sizes) {
    for (; pass.need(*sizes); ++names) pass.at += *sizes++;
    pass.state->failure.inside(*names);
}

template <class T> BINDERY_INLINE constexpr bool holds_something(const T& value) {
    if constexpr (codec<T>::info.kind == kind::maybe)
        return value.has_value();
    else if constexpr (codec<T>::info.kind == kind::list)
        return !value.empty();
    else
        return false;
}

template <class T, class Pass, class Value, class Field>
BINDERY_INLINE constexpr bool walk_sized(Pass& pass, Value* value, Field field) {
    const auto start = pass.at;
    if constexpr (!Pass::reads && !Pass::checks) {
        return transfer<T>(pass, value, field);
    } else {
        const i64 size = field.template value_of<op::sized>(pass.around());
        if constexpr (Pass::reads) {
            if (!pass.need(size)) return false;
        } else {
            const i64 measured = field.template recall<op::bytes_of>();
            if (!pass.ensure(size == measured, cause::mismatch, size, measured) ||
                !pass.need(static_cast<std::size_t>(size)))
                return false;
        }
        const auto outer_end = std::exchange(pass.state->end, start + static_cast<std::size_t>(size));
        if (!transfer<T>(pass, value, field)) return false;
        if (!pass.ensure(pass.left() == 0, cause::trailing_bytes, 0, static_cast<i64>(pass.left()))) return false;
        pass.state->end = outer_end;
        return true;
    }
}

template <class Pass, class Field> BINDERY_INLINE constexpr bool meets_requirement(Pass pass, Field field, i64 found) {
    constexpr const char* note = Field::find(op::require)->name;
    return pass.ensure(field.template value_of<op::require>(pass.around(true)) != 0, cause::invalid, 0, found, note);
}

template <class Record, std::size_t I, class Pass, class Value>
BINDERY_INLINE constexpr bool walk_value(Pass& pass, Value* value, scope<Record, I> field) {
    using T = member_type<Record, I>;
    using Field = scope<Record, I>;
    constexpr bool is_maybe = codec<T>::info.kind == kind::maybe && !Field::has(op::pointed);

    if constexpr (Field::has(op::when)) {
        bool held = false;
        if constexpr (Pass::builds) held = holds_something(*value);
        // Measuring goes by the document where it can, as a condition may need the very sizes that it is finding.
        constexpr bool by_document = !Pass::reads && !Pass::checks &&
                                     (is_maybe || (codec<T>::info.kind == kind::list && !Field::has(op::prefixed)));
        const bool present = by_document ? held : field.template value_of<op::when>(pass.around(held)) != 0;
        if constexpr (!Pass::reads) {
            if (!pass.ensure(present || !held, cause::must_be_absent)) return false;
            if (!pass.ensure(!present || held || !is_maybe, cause::must_be_present)) return false;
        } else if constexpr (is_maybe && Pass::builds) {
            if (!present && held) *value = T{};
        }
        if (!present) return field.note(0), true;
    }

    constexpr bool requires_value = Field::has(op::require) && Field::whole.names_member(Field::find(op::require), I);
    if constexpr (Pass::checks && Field::has(op::require) && !requires_value)
        if (!meets_requirement(pass, field, 0)) return false;
    if constexpr (Field::has(op::sets_origin)) pass.state->origin = static_cast<decltype(pass.state->origin)>(pass.at);

    [[maybe_unused]] const auto start = pass.at;
    bool walked = false;
    if constexpr (Field::has(op::pointed))
        walked = pointer_rules<T>::walk_word(pass, field);
    else if constexpr (Field::has(op::sized))
        walked = walk_sized<T>(pass, value, field);
    else
        walked = transfer<T>(pass, value, field);
    if (!walked) return false;

    field.template note<op::bytes_of>(static_cast<i64>(pass.at - start));
    if constexpr (Pass::checks && requires_value)
        return meets_requirement(Pass{pass.state, start}, field, field.template recall<op::value>());
    else
        return true;
}

template <class Record, std::size_t I, class Pass, class Value>
BINDERY_INLINE constexpr bool walk_member(Pass& pass, Value* record, i64* slots) {
    using Field = scope<Record, I>;
    if constexpr (Pass::checks && Field::own.run != 0)
        if (pass.left() < Field::own.run) [[unlikely]]
            return fail_in_run(pass, &member_names<Record>[I], &member_sizes<Record>[I]), false;
    pass.enter(Field::name);
    if (!walk_value(pass, member_for<I, Pass>(record), Field{slots})) [[unlikely]]
        return failed_inside(pass, Field::name);
    pass.leave();
    return true;
}

template <class Record, std::size_t I, class Pass, class Value>
BINDERY_INLINE constexpr bool follow_member(Pass& pass, Value* record, i64* slots) {
    using Field = scope<Record, I>;
    pass.enter(Field::name);
    if (!pointer_rules<member_type<Record, I>>::follow(pass, member_for<I, Pass>(record), Field{slots})) [[unlikely]]
        return failed_inside(pass, Field::name);
    pass.leave();
    return true;
}

template <class Record, std::size_t I, class Pass, class Value>
BINDERY_INLINE constexpr bool close_member(Pass& pass, Value* record, i64* slots) {
    return codec<member_type<Record, I>>::close(pass, member_for<I, Pass>(record), scope<Record, I>{slots}) ||
           failed_inside(pass, scope<Record, I>::name);
}

/// A writer knows the document, so it gathers a record's facts before its first member.
template <class Record, std::size_t Slot, class Pass>
BINDERY_INLINE void gather_fact(Pass& pass, const Record& record, i64* slots) {
    constexpr slot wanted = plan_of<Record>.slots.items[Slot];
    constexpr auto index = static_cast<std::size_t>(wanted.member);
    using T = member_type<Record, index>;
    if constexpr (wanted.is_late) {
        if constexpr (!Pass::measures) slots[Slot] = pass.state->tape[pass.state->played + Slot];
    } else if constexpr (wanted.fact == op::tag_of) {
        slots[Slot] = codec<T>::tag_of(member<index>(record), scope<Record, index>{slots});
    } else if constexpr (wanted.fact == op::total_of) {
        for (const auto& number : member<index>(record)) slots[Slot] = saturate(slots[Slot] + as_number(number));
    } else if constexpr (wanted.path != nullptr) {
        slots[Slot] = look_into<Record, Slot, 0>(member<index>(record));
    } else if constexpr (wanted.fact == op::value && requires { codec<T>::extent(member<index>(record)); }) {
        slots[Slot] = codec<T>::extent(member<index>(record));
    }
}

template <class Position> struct walked {
    Position at;
    bool ok;
};

template <class T, class Members = member_indices<T>, class Slots = std::make_index_sequence<plan_of<T>.slots.size>,
          class Arguments = std::make_index_sequence<plan_of<T>.arguments.size>,
          class Derivations = std::make_index_sequence<plan_of<T>.derivations.size>,
          class Pointers = std::make_index_sequence<plan_of<T>.pointers.size>,
          class Closers = std::make_index_sequence<plan_of<T>.closers.size>>
struct record_walk;

template <class T, std::size_t... M, std::size_t... S, std::size_t... A, std::size_t... D, std::size_t... P,
          std::size_t... C>
struct record_walk<T, std::index_sequence<M...>, std::index_sequence<S...>, std::index_sequence<A...>,
                   std::index_sequence<D...>, std::index_sequence<P...>, std::index_sequence<C...>> {
    static constexpr const auto& rules = plan_of<T>;
    static constexpr bool is_taped = (rules.slots.items[S].is_late || ...);
    template <std::size_t I> using field = scope<T, I>;
    template <std::size_t I> using codec_at = codec<member_type<T, I>>;

    // The pass travels by value, so that its position can stay in a register.
    template <class Pass>
    static constexpr walked<typename Pass::position> run(Pass pass, typename Pass::template pointer<T> record,
                                                         [[maybe_unused]] arguments<sizeof...(A)> given) {
        i64 slots[sizeof...(S) + 1]{};
        (codec_at<rules.arguments.items[A]>::receive(given.values[A], field<rules.arguments.items[A]>{slots}), ...);

        [[maybe_unused]] std::size_t taped = 0;
        if constexpr (!Pass::reads) {
            if constexpr (rules.needs_measure)
                if (!pass.ensure(pass.state->is_measured, cause::buffer_too_small)) return {pass.at, false};
            (gather_fact<T, S>(pass, *record, slots), ...);
            (codec_at<rules.derivations.items[D]>::work_out(pass, member<rules.derivations.items[D]>(*record),
                                                            field<rules.derivations.items[D]>{slots}),
             ...);
            if constexpr (is_taped) {
                taped = pass.state->played;
                pass.state->played += sizeof...(S);
                if constexpr (Pass::measures) pass.state->tape.resize(pass.state->played);
            }
        }

        [[maybe_unused]] const auto origin = pass.state->origin;
        if constexpr (rules.placement != none) codec_at<rules.placement>::open(pass);
        if (!(walk_member<T, M>(pass, record, slots) && ...)) return {pass.at, false};
        if (!(follow_member<T, rules.pointers.items[P]>(pass, record, slots) && ...)) return {pass.at, false};
        if constexpr (rules.placement != none)
            if (!close_member<T, rules.placement>(pass, record, slots)) return {pass.at, false};
        if (!(close_member<T, rules.closers.items[C]>(pass, record, slots) && ...)) return {pass.at, false};
        if constexpr (rules.sets_origin) pass.state->origin = origin;

        if constexpr (!Pass::reads && !Pass::checks && is_taped) ((pass.state->tape[taped + S] = slots[S]), ...);
        return {pass.at, true};
    }
};

template <class T, class Pass, class Value>
BINDERY_INLINE constexpr bool walk_record(Pass& pass, Value* record, arguments_of<T> given) {
    constexpr bool opens_region = plan_of<T>.placement != none;
    static_assert(!opens_region || !Pass::in_region || !Pass::checks, "bindery: placements cannot nest");
    using Inner = std::conditional_t<opens_region, typename Pass::regional, Pass>;
    const auto [at, ok] = record_walk<T>::run(Inner{pass.state, pass.at}, record, given);
    pass.at = at;
    return ok;
}

template <class T>
requires(aggregate<T> && !plain<T>) struct codec<T> {
    static constexpr traits info = checked_traits<T>();

    static constexpr i64 extent(const T&) { return 1; }

    template <class Pass, class Field> BINDERY_INLINE static constexpr bool read(Pass& pass, T* value, Field field) {
        field.note(1);
        return walk_record<T>(pass, value, field.template arguments_for<T>(pass.around()));
    }
    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const T& value, Field field) {
        return walk_record<T>(pass, &value, field.template arguments_for<T>(pass.around()));
    }
};

template <class T> constexpr int index_argument() {
    for (std::size_t i = 0; i < plan_of<T>.arguments.size; ++i)
        if (plan_of<T>.members[plan_of<T>.arguments.items[i]].rule(op::element_index)) return static_cast<int>(i);
    return none;
}

/// Walks one element of a list or array. It has no rules of its own, so it must describe itself.
template <class T, class Pass, class Value>
BINDERY_INLINE constexpr bool walk_element(Pass& pass, Value* element, [[maybe_unused]] arguments_of<T> given,
                                           std::size_t index) {
    constexpr kind sort = codec<T>::info.kind;
    static_assert(sort == kind::plain || sort == kind::record || sort == kind::text || sort == kind::array,
                  "bindery: a list's elements must be numbers, text, arrays or records; wrap others in a record");
    pass.enter(index);
    bool ok = false;
    if constexpr (sort == kind::record) {
        if constexpr (index_argument<T>() != none) given.values[index_argument<T>()] = static_cast<u32>(index);
        ok = walk_record<T>(pass, element, given);
    } else {
        ok = transfer<T>(pass, element, bare_scope{});
    }
    if (ok)
        pass.leave();
    else if constexpr (Pass::checks || !Pass::reads)
        pass.state->failure.inside_element(index);
    return ok;
}

} // namespace bindery::detail
