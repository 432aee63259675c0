#pragma once

#include <bindery/engine/scope.hpp>
#include <bindery/engine/writer.hpp>

/// The one walk over a record, which every pass shares: members in order, then the targets of pointers, then checks.
namespace bindery::detail {

/// The pointer rules, which <bindery/pointers.hpp> defines.
template <class T> struct pointer_rules;

template <class State> BINDERY_SHARED constexpr void note_path(State* state, const char* name) {
    state->failure.inside(name);
}
template <class State> BINDERY_SHARED constexpr void note_path(State* state, std::size_t index) {
    state->failure.inside_element(index);
}

template <class Pass>
BINDERY_FOLDED constexpr bool failed_inside([[maybe_unused]] const Pass& pass, [[maybe_unused]] const char* name) {
    if constexpr (Pass::checks) note_path(pass.state, name);
    return false;
}

struct member_size {
    const char* name;
    u32 least;
};

template <class T, std::size_t... I> constexpr auto list_sizes(std::index_sequence<I...>) {
    return std::array<member_size, sizeof...(I)>{
        {{member_names<T>[I], static_cast<u32>(plan_of<T>.members[I].type.least)}...}};
}
template <class T> inline constexpr auto member_sizes = list_sizes<T>(member_indices<T>{});

/// Finds the member at which a run of fixed members passes the end.
template <class Pass> BINDERY_COLD constexpr bool fail_in_run(Pass pass, const member_size* member) {
    for (; pass.need(member->least); ++member) pass.at += member->least;
    return failed_inside(pass, member->name);
}

template <class Pass>
BINDERY_SHARED constexpr bool has_run(const Pass& pass, std::size_t size, const member_size* first) {
    if constexpr (Pass::checks)
        if (pass.left() < size) [[unlikely]]
            return fail_in_run(pass, first), false;
    return true;
}

template <class T> BINDERY_INLINE constexpr bool holds_something(const T& value) {
    if constexpr (codec<T>::info.kind == kind::maybe)
        return value.has_value();
    else if constexpr (codec<T>::info.kind == kind::list)
        return !value.empty();
    else
        return false;
}

template <class T, class Pass, class Field>
BINDERY_INLINE constexpr bool walk_sized(Pass& pass, T* value, Field field) {
    const auto outer_end = pass.state->end;
    if (!pass.measures()) {
        const i64 size = field.template value_of<op::sized>(pass.around());
        if constexpr (Pass::reads) {
            if (!pass.need(size)) return false;
        } else {
            const i64 measured = field.template recall<op::bytes_of>();
            if (!pass.ensure(size == measured, cause::mismatch, size, measured) ||
                !pass.need(static_cast<std::size_t>(size)))
                return false;
        }
        pass.state->end = pass.at + static_cast<std::size_t>(size);
    }
    if (!transfer<T>(pass, value, field)) return false;
    if (!pass.measures() && !pass.ensure(pass.left() == 0, cause::trailing_bytes, 0, static_cast<i64>(pass.left())))
        return false;
    pass.state->end = outer_end;
    return true;
}

template <class Pass, class Field> BINDERY_INLINE constexpr bool meets_requirement(Pass pass, Field field, i64 found) {
    constexpr const char* note = Field::find(op::require)->name;
    return pass.ensure(field.template value_of<op::require>(pass.around(true)) != 0, cause::invalid, 0, found, note);
}

/// The rules that any member can have: presence, requirements, size and origin.
template <class T, class Pass, class Field>
BINDERY_INLINE constexpr bool walk_by_rules(Pass& pass, T* value, Field field) {
    if constexpr (Field::has(op::when)) {
        constexpr bool is_maybe = codec<T>::info.kind == kind::maybe && !Field::has(op::pointed);
        bool held = false;
        if constexpr (Pass::builds) held = holds_something(*value);
        bool present = field.template value_of<op::when>(pass.around(held)) != 0;
        if constexpr (!Pass::reads) {
            // Measuring goes by the document where it can, as a condition may need the very sizes that it is finding.
            constexpr bool by_document = is_maybe || (codec<T>::info.kind == kind::list && !Field::has(op::prefixed));
            if (present != held && (held || is_maybe)) [[unlikely]] {
                if (!pass.ensure(false, held ? cause::must_be_absent : cause::must_be_present)) return false;
                if constexpr (by_document) present = held;
            }
        } else if constexpr (is_maybe && Pass::builds) {
            if (!present && held) start_afresh(*value);
        }
        if (!present) return field.note(0), true;
    }

    constexpr bool requires_value =
        Field::has(op::require) && Field::whole.names_member(Field::find(op::require), Field::index);
    if constexpr (Pass::checks && Field::has(op::require) && !requires_value)
        if (!meets_requirement(pass, field, 0)) return false;
    if constexpr (Field::has(op::sets_origin)) pass.state->origin = static_cast<decltype(pass.state->origin)>(pass.at);

    [[maybe_unused]] const auto start = pass.at;
    bool walked = false;
    if constexpr (Field::has(op::pointed))
        walked = pointer_rules<T>::walk_word(pass, field);
    else if constexpr (Field::has(op::sized))
        walked = walk_sized<T>(pass, value, field);
    else if constexpr (Pass::reads)
        walked = codec<T>::read(pass, value, field);
    else
        walked = codec<T>::write(pass, *value, field);
    if (!walked) return false;

    if constexpr (Field::template asks_for<op::bytes_of>)
        field.template note<op::bytes_of>(static_cast<i64>(pass.at - start));
    if constexpr (Pass::checks && requires_value)
        return meets_requirement(Pass{pass.state, start}, field, field.shown_value());
    else
        return true;
}

// A member is walked by one of three steps. The first two depend on no record, so that most members of a large
// schema instantiate nothing.

template <class T> struct idle_step {
    template <class Pass> static constexpr bool walk(Pass&, T*, i64*, const char*) { return true; }
};

template <class T> struct plain_step {
    template <class Pass>
    BINDERY_INLINE static constexpr bool walk(Pass& pass, [[maybe_unused]] T* value, i64*,
                                              [[maybe_unused]] const char* name) {
        if constexpr (Pass::reads) {
            if constexpr (Pass::visits) pass.visitor().enter(name);
            if constexpr (Pass::builds) load<Pass::order>(pass.at, *value);
            pass.template advance<T>(role::value, 1);
            if constexpr (Pass::visits) pass.visitor().leave();
            return true;
        } else {
            return pass.template put<Pass::order, true>(*value);
        }
    }
};

template <class Record, std::size_t I> struct ruled_step {
    using T = member_type<Record, I>;
    using Field = scope<Record, I>;

    template <class Pass>
    BINDERY_INLINE static constexpr bool walk(Pass& pass, T* value, i64* slots, const char* name) {
        if constexpr (Pass::visits) pass.visitor().enter(name);
        bool ok = false;
        if constexpr (Field::has(op::when) || Field::has(op::require) || Field::has(op::sets_origin) ||
                      Field::template asks_for<op::bytes_of>)
            ok = walk_by_rules<T>(pass, value, Field{slots});
        else if constexpr (Field::has(op::pointed))
            ok = pointer_rules<T>::walk_word(pass, Field{slots});
        else if constexpr (Pass::reads)
            ok = codec<T>::read(pass, value, Field{slots});
        else
            ok = codec<T>::write(pass, *value, Field{slots});
        if (!ok) [[unlikely]]
            return failed_inside(pass, name);
        if constexpr (Pass::visits) pass.visitor().leave();
        return true;
    }
};

template <class Record, std::size_t I, bool Reads>
using step_for = std::conditional_t<plan_of<Record>.members[I].is_idle(), idle_step<member_type<Record, I>>,
                                    std::conditional_t<plan_of<Record>.members[I].is_only_copied(Reads),
                                                       plain_step<member_type<Record, I>>, ruled_step<Record, I>>>;

template <class T, class Pass, class Field>
BINDERY_INLINE constexpr bool follow_member(const Pass& pass, T* value, Field field) {
    if constexpr (Pass::visits) pass.visitor().enter(Field::name);
    if (!pointer_rules<T>::follow(pass, value, field)) [[unlikely]]
        return failed_inside(pass, Field::name);
    if constexpr (Pass::visits) pass.visitor().leave();
    return true;
}

/// A writer knows the document, so it gathers a record's facts before its first member.
template <class Record, std::size_t Slot>
BINDERY_INLINE void gather_fact([[maybe_unused]] Record& record, [[maybe_unused]] i64* slots) {
    constexpr slot wanted = plan_of<Record>.slots.items[Slot];
    constexpr auto index = static_cast<std::size_t>(wanted.member);
    using T = member_type<Record, index>;
    if constexpr (wanted.fact == op::tag_of) {
        slots[Slot] = codec<T>::tag_of(member<index>(record), scope<Record, index>{slots});
    } else if constexpr (wanted.fact == op::total_of) {
        for (const auto& number : member<index>(record)) slots[Slot] = saturate(slots[Slot] + as_number(number));
    } else if constexpr (wanted.path != nullptr) {
        slots[Slot] = look_into<Record, Slot, 0>(member<index>(record));
    } else if constexpr (requires { codec<T>::extent(member<index>(record)); }) {
        slots[Slot] = codec<T>::extent(member<index>(record));
    }
}

template <class Position> struct walked {
    Position at;
    bool ok;
};

/// Gives a member's address, or null in a pass that builds nothing.
template <std::size_t I, bool Builds> struct part {
    static constexpr std::nullptr_t of(const void*) { return nullptr; }
};
template <std::size_t I> struct part<I, true> {
    template <class Record> BINDERY_INLINE static constexpr auto* of(Record* record) { return &member<I>(*record); }
};

template <const auto& Plan, auto List, class = std::make_index_sequence<(Plan.*List).size>> struct sequence_of;
template <const auto& Plan, auto List, std::size_t... I> struct sequence_of<Plan, List, std::index_sequence<I...>> {
    using type = std::index_sequence<(Plan.*List).items[I]...>;
};

template <class T, bool Reads, class Plan = std::remove_const_t<decltype(plan_of<T>)>, class = member_indices<T>,
          class = typename sequence_of<plan_of<T>, &Plan::arguments>::type,
          class = typename sequence_of<plan_of<T>, &Plan::pointers>::type,
          class = typename sequence_of<plan_of<T>, Reads ? &Plan::read_closers : &Plan::write_closers>::type,
          class = typename sequence_of<plan_of<T>, &Plan::gathered>::type,
          class = typename sequence_of<plan_of<T>, &Plan::taped>::type,
          class = typename sequence_of<plan_of<T>, &Plan::derivations>::type>
struct record_walk;

template <class T, bool Reads, class Plan, std::size_t... Member, std::size_t... Argument, std::size_t... Pointer,
          std::size_t... Closer, std::size_t... Gathered, std::size_t... Taped, std::size_t... Derived>
struct record_walk<T, Reads, Plan, std::index_sequence<Member...>, std::index_sequence<Argument...>,
                   std::index_sequence<Pointer...>, std::index_sequence<Closer...>, std::index_sequence<Gathered...>,
                   std::index_sequence<Taped...>, std::index_sequence<Derived...>> {
    static constexpr const Plan& rules = plan_of<T>;
    template <std::size_t I> using codec_at = codec<member_type<T, I>>;
    template <std::size_t I> static constexpr std::size_t run_at = rules.members[I].run;
    template <std::size_t I> static constexpr const char* name_at = member_names<T>[I];
    template <std::size_t I> static constexpr int argument_at = rules.members[I].argument;

    // The pass travels by value, so that its position can stay in a register.
    template <class Pass>
    static constexpr walked<typename Pass::position> run(Pass pass, [[maybe_unused]] T* record,
                                                         [[maybe_unused]] arguments<sizeof...(Argument)> given) {
        constexpr bool builds = Pass::builds;
        i64 slots[rules.slots.size + 1]{};
        (codec_at<Argument>::receive(given.values[argument_at<Argument>], scope<T, Argument>{slots}), ...);

        [[maybe_unused]] std::size_t taped = 0;
        if constexpr (!Reads) {
            if constexpr (rules.needs_measure)
                if (!pass.state->is_measured && !pass.measures())
                    return {pass.at, pass.insist(false, cause::buffer_too_small)};
            if constexpr (sizeof...(Taped) != 0) {
                taped = pass.state->advance_tape(sizeof...(Taped));
                const i64* recorded = pass.state->tape.data() + taped;
                ((slots[Taped] = *recorded++), ...);
            }
            (gather_fact<T, Gathered>(*record, slots), ...);
            (codec_at<Derived>::work_out(pass, *part<Derived, true>::of(record), scope<T, Derived>{slots}), ...);
        }

        [[maybe_unused]] const auto origin = pass.state->origin;
        if constexpr (rules.placement != none) codec_at<rules.placement>::open(pass);
        const bool ok =
            (((run_at<Member> == 0 || has_run(pass, run_at<Member>, &member_sizes<T>[Member])) &&
              step_for<T, Member, Reads>::walk(pass, part<Member, builds>::of(record), slots, name_at<Member>)) &&
             ...) &&
            (follow_member<member_type<T, Pointer>>(pass, part<Pointer, builds>::of(record),
                                                    scope<T, Pointer>{slots}) &&
             ...) &&
            ((codec_at<Closer>::close(pass, part<Closer, builds>::of(record), scope<T, Closer>{slots}) ||
              failed_inside(pass, name_at<Closer>)) &&
             ...);
        if constexpr (rules.sets_origin) pass.state->origin = origin;

        if constexpr (!Reads && sizeof...(Taped) != 0) {
            i64* recorded = pass.state->tape.data() + taped;
            ((*recorded++ = slots[Taped]), ...);
        }
        return {pass.at, ok};
    }
};

template <class T, class Pass>
BINDERY_INLINE constexpr bool walk_record(Pass& pass, const T* record, arguments_of<T> given) {
    constexpr bool opens_region = plan_of<T>.placement != none;
    static_assert(!opens_region || !Pass::in_region || !Pass::checks, "bindery: placements cannot nest");
    using Inner = std::conditional_t<opens_region, typename Pass::regional, Pass>;
    // Writers change nothing, but share the readers' walk.
    const auto [at, ok] = record_walk<T, Pass::reads>::run(Inner{pass.state, pass.at}, const_cast<T*>(record), given);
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
    if constexpr (Pass::visits) pass.visitor().enter(index);
    bool ok = false;
    if constexpr (sort == kind::record) {
        if constexpr (index_argument<T>() != none) given.values[index_argument<T>()] = static_cast<u32>(index);
        ok = walk_record<T>(pass, element, given);
    } else {
        ok = transfer<T>(pass, element, bare_scope{});
    }
    if constexpr (Pass::visits)
        if (ok) pass.visitor().leave();
    if constexpr (Pass::checks)
        if (!ok) [[unlikely]]
            note_path(pass.state, index);
    return ok;
}

} // namespace bindery::detail
