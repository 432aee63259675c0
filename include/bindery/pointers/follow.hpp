#pragma once

#include <bindery/members/choice.hpp>
#include <bindery/members/numbers.hpp>
#include <bindery/pointers/ledger.hpp>

/// The `pointed` rule: a word in the record, and a target that is walked once the record's own bytes are.
namespace bindery::detail {

/// What following a pointer costs from the budget, besides its target's lists and text.
inline constexpr std::size_t pointer_cost = 32;

template <class Pass> BINDERY_INLINE ledger& book_of(const Pass& pass) { return *pass.state->pointers.book; }

/// Reads a pointer that is known to be there, and checks its bounds.
template <class Pass> BINDERY_SHARED constexpr bool read_pointer(Pass& pass, u32& address) {
    address = load_as<u32, Pass::order>(pass.at);
    const i64 end = pass.state->end - pass.state->origin;
    if (!pass.ensure(address <= end, cause::bad_pointer, end, address)) return false;
    pass.template advance<u32>(role::pointer, 1);
    return true;
}

/// The same for a pointer that will be followed. Gives `nowhere` on failure.
template <bool MayBeNull, class Pass> BINDERY_SHARED constexpr u32 read_address(Pass& pass) {
    if (!pass.ensure(MayBeNull || load_as<u32, Pass::order>(pass.at) != 0, cause::null_pointer)) return nowhere;
    u32 address = 0;
    if (!read_pointer(pass, address)) return nowhere;
    if (address != 0 && address < pass.state->lowest_target) pass.state->lowest_target = address;
    return address;
}

/// Notes a pointer at `place` for the relocations.
template <class Field, class Pass>
BINDERY_INLINE void list_pointer([[maybe_unused]] const Pass& pass, [[maybe_unused]] i64 place) {
    if constexpr (!Field::has(op::unlisted)) {
        if constexpr (Pass::reads)
            (Pass::in_region ? book_of(pass) : ledger::of(pass.state->pointers)).list(static_cast<u32>(place));
        else if (pass.measures())
            ledger::of(pass.state->pointers).list_measured(Pass::in_region, static_cast<u32>(place), nowhere);
    }
}

template <class T> struct unwrapped { using type = T; };
template <class T> struct unwrapped<std::optional<T>> { using type = T; };

template <class T, class Pass, class Field>
BINDERY_INLINE constexpr i64 alignment_of([[maybe_unused]] const Pass& pass, [[maybe_unused]] Field field) {
    if constexpr (Field::has(op::aligned))
        return field.template value_of<op::aligned>(pass.around());
    else
        return codec<typename unwrapped<T>::type>::info.kind == kind::text ? 1 : i64{pointer_size};
}

template <class Field> inline constexpr int phase_of = static_cast<int>(Field::find(op::pointed)->value);

template <class T> constexpr bool is_null_if_empty() {
    if constexpr (codec<T>::info.kind == kind::choice)
        return codec<T>::only_lists;
    else
        return codec<T>::info.kind == kind::list;
}

/// Moves to a target, and pays for the visit.
template <bool Descends, class Pass> BINDERY_SHARED constexpr bool jump(Pass& pass, u32 address, std::size_t least) {
    pass.at = pass.state->origin + address;
    return pass.charge(pointer_cost + least) && (!Descends || pass.descend());
}

template <class T, class Pass, class Field>
BINDERY_INLINE constexpr bool read_target(const Pass& pass, T* value, Field field, u32 address) {
    Pass inner;
    inner.state = pass.state;
    [[maybe_unused]] const std::byte* const start = pass.state->origin + address;
    [[maybe_unused]] u32 number = 0;
    if constexpr (Pass::owns)
        number = book_of(pass).open_target(address, alignment_of<T>(pass, field), is_null_if_empty<T>());
    if constexpr (Pass::visits) pass.visitor().follow(pass.state->offset_of(start));
    constexpr bool may_recurse =
        codec<T>::info.kind != kind::list && !is_null_if_empty<T>() && codec<T>::info.kind != kind::text;
    if (!jump<may_recurse>(inner, address, codec<T>::info.least) || !codec<T>::read(inner, value, field)) return false;
    if constexpr (may_recurse) inner.ascend();
    if constexpr (Pass::visits) pass.visitor().come_back();
    if constexpr (Pass::owns)
        book_of(pass).close_target(number, static_cast<std::size_t>(inner.at - start), phase_of<Field>);
    return true;
}

/// A writer's state outside the target that it is in.
struct excursion {
    std::byte* data;
    std::size_t end;
    i64 origin;
    std::size_t start;
    u32 holder;
    u32 number;
    bool is_null; ///< then it has no count to agree with
};

/// Turns the writer to the next target. Measuring takes each target to start at 0.
BINDERY_APART inline bool enter_target(output& state, excursion& trip, std::size_t at, i64 alignment,
                                       bool is_null_if_empty) {
    ledger& book = *state.pointers.book;
    trip = {state.data, state.end, state.origin, 0, book.holder, book.next_target++, false};
    if (state.depth_left-- == 0) return state.fail(at, cause::too_deep, default_max_depth, 0, nullptr), false;
    ++state.open_targets;
    if (!state.data) {
        book.holder = book.open_target(0, alignment, is_null_if_empty);
        state.origin = 0;
        return true;
    }
    if (trip.number >= book.targets.size()) return state.fail(at, cause::unmovable, 0, 0, nullptr), false;
    const target& place = book.targets[trip.number];
    trip.start = book.start_of(place, state);
    trip.is_null = place.address == 0;

    state.origin = static_cast<i64>(trip.start) - place.address;
    return true;
}

BINDERY_APART inline bool leave_target(output& state, const excursion& trip, std::size_t at, int phase) {
    ledger& book = *state.pointers.book;
    if (!state.data)
        book.close_target(trip.number, at, phase);
    else if (at != state.end)
        return state.fail(at, cause::trailing_bytes, 0, static_cast<i64>(state.end - at), nullptr), false;
    book.holder = trip.holder;
    state.data = trip.data;
    state.end = trip.end;
    state.origin = trip.origin;
    --state.open_targets;
    ++state.depth_left;
    return true;
}

template <class T, class Pass, class Field>
BINDERY_INLINE bool write_unless_null(Pass& pass, const T& value, Field field, [[maybe_unused]] bool is_null) {
    if constexpr (codec<T>::info.kind == kind::choice && is_null_if_empty<T>()) {
        if (is_null) return codec<T>::write_nothing(pass, field);
    } else if constexpr (is_null_if_empty<T>()) {
        if (is_null) return true;
    }
    return codec<T>::write(pass, value, field);
}

/// Measures or writes the next target. Its number is `book.next_target` before the call.
template <class T, class Pass, class Field>
BINDERY_INLINE bool write_target(const Pass& pass, const T& value, Field field) {
    excursion trip;
    if (!enter_target(*pass.state, trip, pass.at, alignment_of<T>(pass, field), is_null_if_empty<T>())) return false;
    Pass inner{pass.state, trip.start};
    return write_unless_null(inner, value, field, trip.is_null) &&
           leave_target(*pass.state, trip, inner.at, phase_of<Field>);
}

template <class T> inline constexpr bool is_plain_list = false;
template <class T, std::size_t Inline> inline constexpr bool is_plain_list<vector<T, Inline>> = plain<T>;
template <class... Ts> inline constexpr bool is_plain_list<std::variant<Ts...>> = (is_plain_list<Ts> && ...);

/// Most targets are lists of plain elements. Those ask nothing about their surroundings and hold no pointers, so the
/// writer's state can stay as it is.
template <class T, class Field>
inline constexpr bool is_leaf = is_plain_list<T> && !Field::has(op::until_end) && !Field::has(op::repeat_while) &&
                                !uses(Field::whole.tokens + Field::own.field, op::here) &&
                                !uses(Field::whole.tokens + Field::own.field, op::remaining);

template <class T, class Pass, class Field>
BINDERY_INLINE bool write_leaf(const Pass& pass, const T& value, Field field) {
    output& state = *pass.state;
    ledger& book = book_of(pass);
    const u32 number = book.next_target++;
    const i64 word = field.template recall<op::offset_of>();
    std::byte* const data = state.data;
    const std::size_t end = state.end;
    Pass inner{&state, 0};
    u32 address = 1;
    if (data) {
        if (!pass.insist(number < book.targets.size(), cause::unmovable)) return false;
        const target& place = book.targets[number];
        address = place.address;
        store<Pass::order>(data + (state.origin + word), address);
        inner.at = book.start_of(place, state);
    }
    if (!write_unless_null(inner, value, field, address == 0)) return false;
    state.data = data;
    state.end = end;
    if (!data) {
        book.close_target(book.open_target(0, alignment_of<T>(pass, field), true), inner.at, phase_of<Field>);
        if constexpr (!Field::has(op::unlisted)) book.list_measured(true, static_cast<u32>(word), number);
        address = inner.at != 0;
    }
    field.template note<op::address_of>(address);
    return true;
}

/// Lists the pointer at `word`, or stores the address there. Gives that address; while measuring, whether there is one.
template <std::endian Order> BINDERY_APART u32 point_word_at(output& state, i64 word, u32 number, bool is_listed) {
    ledger& book = *state.pointers.book;
    if (!state.data) {
        if (number != nowhere && is_listed) book.list_measured(true, static_cast<u32>(word), number);
        return number != nowhere && book.targets[number].size != 0;
    }
    const u32 address = number == nowhere ? 0 : book.targets[number].address;
    store<Order>(state.data + (state.origin + word), address);
    return address;
}

/// Fills the word that `walk_word` left open.
template <class Pass, class Field> BINDERY_INLINE void point_at(const Pass& pass, Field field, u32 number) {
    field.template note<op::address_of>(point_word_at<Pass::order>(*pass.state, field.template recall<op::offset_of>(),
                                                                   number, !Field::has(op::unlisted)));
}

template <bool MayBeNull> struct pointer_word {
    template <class Pass, class Field> BINDERY_INLINE static constexpr bool walk_word(Pass& pass, Field field) {
        static_assert(Pass::in_region, "bindery: a pointed member needs a placement in its record or in one above it");
        static_assert(phase_of<Field> >= 0 && phase_of<Field> < phase_count, "bindery: phases run from 0 to 15");
        if constexpr (!Field::own.is_covered)
            if (!pass.need(pointer_size)) return false;
        field.template note<op::offset_of>(pass.here());
        if constexpr (Pass::reads) {
            const u32 address = read_address<MayBeNull>(pass);
            if (address == nowhere) return false;
            field.template note<op::address_of>(address);
        } else {
            pass.at += pointer_size;
        }
        return true;
    }
};

template <class T> inline constexpr bool may_be_null = codec<T>::info.kind == kind::maybe || is_null_if_empty<T>();

template <class T> struct pointer_rules : pointer_word<may_be_null<T>> {
    static constexpr bool is_maybe = codec<T>::info.kind == kind::maybe;

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool follow(const Pass& pass, T* value, Field field) {
        if constexpr (!Pass::reads && is_leaf<T, Field>) {
            return write_leaf(pass, *value, field);
        } else if constexpr (!Pass::reads) {
            if (!is_stored(pass, field)) return true;
            const bool is_null = is_maybe && !holds_something(*value);
            const u32 number = is_null ? nowhere : book_of(pass).next_target;
            if (!is_null && !write_target(pass, *value, field)) return false;
            point_at(pass, field, number);
            return true;
        } else if constexpr (!Pass::checks && !Pass::builds) {
            return true;
        } else {
            const auto address = static_cast<u32>(field.template recall<op::address_of>());
            if constexpr (may_be_null<T>)
                if (address == 0)
                    return read_null(Pass{pass.state, pass.state->origin + field.template recall<op::offset_of>()},
                                     value, field);
            if (!read_target(pass, value, field, address)) return false;
            if constexpr (Pass::owns) list_pointer<Field>(pass, field.template recall<op::offset_of>());
            return true;
        }
    }

private:
    template <class Pass, class Field>
    static constexpr bool read_null(Pass pass, [[maybe_unused]] T* value, Field field) {
        if constexpr (Pass::owns && is_null_if_empty<T>())
            book_of(pass).add_null_target(alignment_of<T>(pass, field), phase_of<Field>);
        if constexpr (codec<T>::info.kind == kind::choice && is_null_if_empty<T>())
            return codec<T>::read_nothing(pass, value, field);
        else if constexpr (Pass::builds)
            start_afresh(*value);
        return true;
    }
};

/// One into an empty range is not listed, as measuring cannot tell yet whether that range will have an address.
template <> struct codec<interior> {
    static constexpr traits info{kind::link, pointer_size, true};

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] interior* value, Field field) {
        const i64 base = field.template value_of<op::relative_to>(pass.around());
        const i64 end = base == 0 ? 0 : base + field.template value_of<op::within>(pass.around());
        if (!Field::is_covered && !pass.need(pointer_size)) return false;
        const u32 address = load_as<u32, Pass::order>(pass.at);
        if (!pass.ensure(address >= base && address <= end, cause::bad_pointer, end, address)) return false;
        if constexpr (Pass::builds) value->offset = static_cast<u32>(address - base);
        if constexpr (Pass::owns) {
            if (end != base)
                list_pointer<Field>(pass, pass.here());
            else if (address != 0)
                ledger::of(pass.state->pointers).left_out.push_back(static_cast<u32>(pass.here()));
        }
        pass.template advance<u32>(role::pointer, 1);
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const interior& value, Field field) {
        const i64 base = field.template value_of<op::relative_to>(pass.around());
        const i64 size = field.template value_of<op::within>(pass.around());
        if (base != 0 && size != 0) list_pointer<Field>(pass, pass.here());
        return pass.ensure(value.offset <= size, cause::bad_pointer, size, value.offset) &&
               pass.template put_number<u32>(base + value.offset);
    }
};

} // namespace bindery::detail
