#pragma once

#include <bindery/engine/evaluate.hpp>

namespace bindery::detail {

/// What a record's parent hands down, in the order of its `argument` members.
template <std::size_t N> struct arguments { u32 values[N]; };
template <> struct arguments<0> {};

template <class T> constexpr std::size_t count_arguments() {
    if constexpr (codec<T>::info.kind == kind::record)
        return plan_of<T>.arguments.size;
    else
        return 0;
}
template <class T> using arguments_of = arguments<count_arguments<T>()>;

template <class Record, std::size_t Slot, std::size_t Skipped, class T> constexpr i64 look_into(const T& value) {
    constexpr const char* path = plan_of<Record>.slots.items[Slot].path + Skipped;
    if constexpr (*path == 0) {
        return as_number(value);
    } else if constexpr (codec<T>::info.kind == kind::maybe) {
        return value ? look_into<Record, Slot, Skipped>(*value) : 0;
    } else {
        constexpr int index = find_member(member_names<T>.data(), path);
        static_assert(index != none, "bindery: a dotted name in this record's rules names no member");
        constexpr auto length = static_cast<std::size_t>(after_name(path, member_names<T>[index]) - path);
        return look_into<Record, Slot, Skipped + length>(member<index>(value));
    }
}

/// One member during a walk of its record: its rules, and the facts that the record has gathered.
template <class Record, std::size_t I> struct scope {
    static constexpr std::size_t index = I;
    static constexpr const auto& whole = plan_of<Record>;
    static constexpr const member_plan& own = whole.members[I];
    static constexpr const char* name = member_names<Record>[I];
    static constexpr bool is_covered = own.is_covered && own.rule(op::pointed) == 0;
    static constexpr bool is_named = own.is_named;

    i64* slots;

    static constexpr bool has(op rule) { return own.rule(rule) != 0; }
    static constexpr const token* find(op rule) { return whole.tokens + own.rule(rule); }

    static constexpr std::endian order_in(std::endian profile) {
        return has(op::always_little) ? std::endian::little : has(op::always_big) ? std::endian::big : profile;
    }

    /// The token of the member's `n`th option.
    static constexpr std::size_t option_at(std::size_t n) {
        const token* rule = whole.tokens[own.field].first();
        while ((rule->code != op::option && rule->code != op::otherwise) || n-- != 0) rule = rule->next();
        return static_cast<std::size_t>(rule - whole.tokens);
    }

    template <std::size_t Token> BINDERY_INLINE constexpr i64 value_at(const surroundings& around) const {
        return evaluate<Record, Token>(slots, around);
    }
    /// The value of a rule's operand.
    template <op Rule> BINDERY_INLINE constexpr i64 value_of(const surroundings& around) const {
        return evaluate<Record, own.rule(Rule) + 1U>(slots, around);
    }
    /// What the rules make of a derived, stated or computed member.
    BINDERY_INLINE constexpr i64 derivation(const surroundings& around) const {
        if constexpr (has(op::equals))
            return value_of<op::equals>(around);
        else
            return slots[own.source];
    }

    template <op Fact, i64 Phase = 0> static constexpr int slot = whole.find_slot(Fact, I, Phase);

    template <op Fact> static constexpr bool asks_for = slot<Fact> != none;

    template <op Fact> BINDERY_INLINE constexpr i64 recall() const {
        static_assert(asks_for<Fact>);
        return slots[slot<Fact>];
    }

    /// The member's value, for an error, if a rule names the whole of it.
    BINDERY_FOLDED constexpr i64 shown_value() const {
        if constexpr (asks_for<op::value>)
            return recall<op::value>();
        else
            return 0;
    }

    /// Remembers a fact about the member, if any rule asks for it.
    template <op Fact = op::value> BINDERY_INLINE constexpr void note([[maybe_unused]] i64 fact) const {
        if constexpr (slot<Fact> != none) slots[slot<Fact>] = fact;
    }

    /// Remembers a plain value, and its members that dotted names ask for.
    template <std::size_t Slot = 0, class T> BINDERY_INLINE constexpr void note_parts(const T& value) const {
        if constexpr (is_scalar<T> || Slot == whole.slots.size) {
            note(as_number(value));
        } else {
            if constexpr (whole.slots.items[Slot].member == I && whole.slots.items[Slot].path != nullptr)
                slots[Slot] = look_into<Record, Slot, 0>(value);
            note_parts<Slot + 1>(value);
        }
    }

    /// The value of the member's `with` rule for the argument `Names[N]`.
    template <const auto& Names, std::size_t N, class Child = void>
    BINDERY_INLINE constexpr u32 argument(const surroundings& around) const {
        constexpr std::size_t rule = find_with(Names[N]);
        if constexpr (rule == 0) {
            constexpr std::string_view missing = Names[N];
            report_mistake<Record, "no with() or pass() gives this argument",
                           literal<missing.size() + 1>(Names[N], missing.size())>();
            spell_out(
                [] { return schema_mistake("no with() or pass() gives this argument", named_in<Child>(Names[N])); });
            return 0;
        } else {
            return static_cast<u32>(evaluate<Record, rule + 1>(slots, around));
        }
    }

    template <class Child>
    BINDERY_INLINE constexpr arguments_of<Child> arguments_for(const surroundings& around) const {
        if constexpr (count_arguments<Child>() == 0)
            return {};
        else
            return gather<Child>(around, std::make_index_sequence<count_arguments<Child>()>{});
    }

private:
    static constexpr std::size_t find_with(const char* argument) {
        if (own.field == 0) return 0;
        for (const token* rule = whole.tokens[own.field].first(); rule != whole.tokens[own.field].next();
             rule = rule->next())
            if (rule->code == op::with && same_name(rule->name, argument))
                return static_cast<std::size_t>(rule - whole.tokens);
        return 0;
    }

    template <class Child, std::size_t N> BINDERY_INLINE constexpr u32 unless_index(const surroundings& around) const {
        if constexpr (plan_of<Child>.members[N].rule(op::element_index) != 0)
            return 0;
        else
            return argument<member_names<Child>, N, Child>(around);
    }

    template <class Child, std::size_t... N>
    BINDERY_INLINE constexpr arguments_of<Child> gather(const surroundings& around, std::index_sequence<N...>) const {
        return {{unless_index<Child, plan_of<Child>.arguments.items[N]>(around)...}};
    }
};

/// Stands in for a scope where there are no rules: in a list's elements, and at the root, whose arguments are 0.
struct bare_scope {
    static constexpr bool is_covered = false;
    static constexpr bool is_named = false;
    static constexpr bool has(op) { return false; }
    static constexpr std::endian order_in(std::endian profile) { return profile; }
    template <op Fact = op::value> constexpr void note(i64) const {}
    template <class Child> constexpr arguments_of<Child> arguments_for(const surroundings&) const { return {}; }
};

} // namespace bindery::detail
