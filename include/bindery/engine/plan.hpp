#pragma once

#include <bindery/engine/codec.hpp>
#include <bindery/rules/rules.hpp>

/// A record's rules, resolved against its members and checked, at compile time.
namespace bindery::detail {

inline constexpr std::size_t pointer_size = 4;
inline constexpr int none = -1;

/// A fact about a member that a walk of its record remembers for the rules.
struct slot {
    op fact;
    int member;
    i64 phase;
    const char* path; ///< the rest of a dotted name, or null
};

struct member_plan {
    traits type;
    u16 field = 0;           ///< its token, or 0
    u16 rules[rule_count]{}; ///< the token of its first rule of each sort, or 0
    int source = none;       ///< the slot that it is derived from when it has no `equals`
    int argument = none;
    std::size_t run = 0;      ///< the bytes of the fixed members that start here, which share one bounds check
    bool is_covered = false;  ///< lies in such a run
    bool is_named = false;    ///< a rule asks for its value
    bool is_measured = false; ///< a rule asks for its bytes

    constexpr u16 rule(op code) const { return rules[static_cast<std::size_t>(code)]; }
    constexpr bool is_idle() const { return type.kind == kind::argument && !rule(op::require); }
    constexpr bool is_only_copied(bool reads) const {
        return type.kind == kind::plain && field == 0 && !is_measured && !(reads && is_named);
    }
    constexpr bool is_worked_out() const {
        return type.kind == kind::derived || type.kind == kind::stated || type.kind == kind::computed;
    }
};

template <class T, std::size_t Capacity> struct short_list {
    T items[Capacity + 1]{};
    std::size_t size = 0;
    constexpr void add(const T& item) { items[size++] = item; }
};

constexpr bool uses(const token* tree, op code) {
    for (const token* at = tree; at != tree->next(); ++at)
        if (at->code == code) return true;
    return false;
}

constexpr bool is_comparison(op code) { return code >= op::equal && code <= op::greater_equal; }

/// Such as `remaining() > 4`. A writer can assume its outcome, and confirm that once the file is whole.
constexpr bool bounds_remaining(const token* node) {
    return is_comparison(node->code) && node[1].code == op::remaining && !uses(node + 2, op::remaining);
}

constexpr bool needs_remaining(const token* tree) {
    for (const token* at = tree + 1; at != tree->next(); ++at)
        if (at->code == op::remaining && !bounds_remaining(at - 1)) return true;
    return false;
}

constexpr bool is_fact(op code) { return code >= op::value && code <= op::offset_of; }

/// If `path` is `name` or starts with `name.`, what follows; otherwise null.
constexpr const char* after_name(const char* path, const char* name) {
    for (; *name != 0; ++name, ++path)
        if (*path != *name) return nullptr;
    return *path == '.' ? path + 1 : *path == 0 ? path : nullptr;
}

constexpr bool same_name(const char* a, const char* b) {
    while (*a != 0 && *a == *b) ++a, ++b;
    return *a == *b;
}

constexpr int find_member(const char* const* names, const char* path) {
    for (int i = 0; names[i] != nullptr; ++i)
        if (after_name(path, names[i])) return i;
    return none;
}

// Only a few sizes of plan exist, so that its member functions are seldom instantiated.
template <std::size_t Members> struct plan {
    const token* tokens;
    const char* const* names;
    std::size_t count;

    member_plan members[Members]{};
    short_list<slot, 3 * Members> slots{};
    short_list<std::size_t, Members> arguments{};
    short_list<std::size_t, Members> pointers{};     ///< in the order that they are followed
    short_list<std::size_t, Members> derivations{};  ///< each after those that it needs
    short_list<std::size_t, Members> read_closers{}; ///< members that have work at the record's end
    short_list<std::size_t, Members> write_closers{};
    short_list<std::size_t, 3 * Members> gathered{}; ///< slots that a writer fills from the document
    short_list<std::size_t, 3 * Members> taped{};    ///< slots that it fills by measuring
    int placement = none;
    bool sets_origin = false;
    bool needs_measure = false;
    bool infers = false;
    traits whole{kind::record, 0, true};

    const char* mistake = nullptr;
    const char* culprit = nullptr;

    constexpr int find_slot(op fact, int member, i64 phase = 0, const char* path = nullptr) const {
        for (std::size_t i = 0; i < slots.size; ++i) {
            const slot& known = slots.items[i];
            if (known.fact == fact && known.member == member && known.phase == phase &&
                (known.path && path ? same_name(known.path, path) : !known.path && !path))
                return static_cast<int>(i);
        }
        return none;
    }

    constexpr int slot_of(const token& fact) const {
        const int member = find_member(names, fact.name);
        const char* const path = after_name(fact.name, names[member]);
        return find_slot(fact.code, member, fact.value, *path != 0 ? path : nullptr);
    }

    constexpr bool names_member(const token* tree, std::size_t member) const {
        for (const token* at = tree; at != tree->next(); ++at)
            if (is_fact(at->code) && after_name(at->name, names[member])) return true;
        return false;
    }

    constexpr void build() {
        for (const token* field = tokens->first(); field != tokens->next(); field = field->next()) attach(field);
        for (std::size_t i = 0; i < count && !mistake; ++i) resolve(i);
        for (std::size_t i = 0; i < count && !mistake; ++i) check(i);
        if (mistake) return;
        // A placement closes first, as other members may be derived from it.
        if (count != 0 && members[count - 1].type.kind == kind::placement) {
            placement = static_cast<int>(count - 1);
            read_closers.add(count - 1);
            write_closers.add(count - 1);
        }
        for (std::size_t i = 0; i < count; ++i) add_up(i);
        for (const bool first : {true, false})
            for (std::size_t i = 0; i < count; ++i)
                if (members[i].rule(op::pointed) && (members[i].rule(op::follow_first) != 0) == first) pointers.add(i);
        order_derivations();
    }

private:
    constexpr void ensure(bool holds, const char* otherwise, const char* name) {
        if (holds || mistake) return;
        mistake = otherwise;
        culprit = name;
    }

    constexpr int add_slot(op fact, int member, i64 phase = 0, const char* path = nullptr) {
        if (fact == op::value) members[member].is_named = true;
        if (fact == op::bytes_of) members[member].is_measured = true;
        const int known = find_slot(fact, member, phase, path);
        if (known != none) return known;
        const bool late = fact == op::bytes_of || fact == op::placed_bytes ||
                          (fact == op::value && (members[member].type.kind == kind::layer ||
                                                 members[member].type.kind == kind::relocations));
        needs_measure = needs_measure || late;
        const bool is_held =
            fact == op::tag_of || fact == op::total_of ||
            (fact == op::value && !members[member].is_worked_out() && members[member].type.kind != kind::argument);
        if (late)
            taped.add(slots.size);
        else if (is_held)
            gathered.add(slots.size);
        slots.add({fact, member, phase, path});
        return static_cast<int>(slots.size - 1);
    }

    constexpr void attach(const token* field) {
        const int index = find_member(names, field->name);
        ensure(index != none && same_name(names[index], field->name), "no member has this name", field->name);
        if (mistake) return;
        member_plan& member = members[index];
        ensure(member.field == 0, "the member has two field() entries", field->name);
        member.field = static_cast<u16>(field - tokens);
        for (const token* rule = field->first(); rule != field->next(); rule = rule->next()) {
            u16& first = member.rules[static_cast<std::size_t>(rule->code)];
            ensure(first == 0 || rule->code == op::with || rule->code == op::option,
                   "the member has the same rule twice", field->name);
            if (first == 0) first = static_cast<u16>(rule - tokens);
        }
    }

    constexpr void resolve(std::size_t i) {
        const member_plan& member = members[i];
        const auto self = static_cast<int>(i);
        if (member.type.kind == kind::derived || member.type.kind == kind::stated) add_slot(op::value, self);
        if (member.type.kind == kind::derived || member.rule(op::pointed)) add_slot(op::offset_of, self);
        if (member.rule(op::pointed)) add_slot(op::address_of, self);
        if (member.rule(op::sized)) add_slot(op::bytes_of, self);
        if (member.field == 0) return;
        const token* const field = tokens + member.field;
        for (const token* rule = field->first(); rule != field->next() && !mistake; rule = rule->next()) {
            for (const token* at = rule->first(); at != rule->next(); ++at)
                if (is_fact(at->code)) resolve_fact(i, *rule, *at);
            const bool may_derive = rule->code == op::counted || rule->code == op::sized || rule->code == op::tagged_by;
            if (mistake || !may_derive || rule->value != derives_operand) continue;
            member_plan& operand = members[find_member(names, rule->first()->name)];
            const op fact = rule->code == op::counted ? op::value : rule->code == op::sized ? op::bytes_of : op::tag_of;
            if (operand.is_worked_out() && operand.source == none && !operand.rule(op::equals))
                operand.source = add_slot(fact, self);
        }
        needs_measure = needs_measure || needs_remaining(field);
    }

    constexpr void resolve_fact(std::size_t user, const token& rule, const token& fact) {
        const int used = find_member(names, fact.name);
        ensure(used != none, "no member has this name", fact.name);
        if (mistake) return;
        const char* const path = after_name(fact.name, names[used]);
        ensure(*path == 0 || members[used].type.is_plain_inside, "only a plain record can be looked into", fact.name);
        add_slot(fact.code, used, fact.value, *path != 0 ? path : nullptr);
        // Targets are read, and derived members checked, after all of the record's own bytes.
        const bool runs_last = (members[user].rule(op::pointed) && rule.code != op::when && rule.code != op::require) ||
                               (rule.code == op::equals && members[user].type.kind != kind::computed);
        const auto position = static_cast<std::size_t>(used);
        ensure(runs_last || position < user || (position == user && rule.code == op::require),
               "the member comes after a rule that needs its value", fact.name);
    }

    constexpr void check(std::size_t i) {
        const member_plan& member = members[i];
        const kind sort = member.type.kind;
        const char* const name = names[i];
        const int counts = !!member.rule(op::counted) + !!member.rule(op::prefixed) + !!member.rule(op::until_end) +
                           !!member.rule(op::repeat_while);
        ensure(sort != kind::unsupported, "the member's type cannot be stored", name);
        ensure(counts >= int{member.type.needs_count}, "the list has no count", name);
        ensure(counts <= 1, "the list has two counts", name);
        ensure(!member.is_worked_out() || member.source != none || member.rule(op::equals),
               "nothing says what the member is derived from", name);
        ensure(member.is_worked_out() || !member.rule(op::equals), "only a derived member can have equals()", name);
        const bool can_be_absent = sort == kind::maybe || sort == kind::list || sort == kind::magic ||
                                   sort == kind::derived || sort == kind::stated;
        ensure(!member.rule(op::when) || can_be_absent, "a conditional member must be a maybe, a list or derived",
               name);
        ensure(sort != kind::maybe || member.rule(op::when) || member.rule(op::pointed), "the maybe has no condition",
               name);
        ensure(!member.rule(op::when) || !member.rule(op::pointed) || sort == kind::maybe,
               "a conditional pointer must be a maybe", name);
        ensure(sort != kind::shared || member.rule(op::pointed), "a shared member must be pointed()", name);
        ensure(sort != kind::placement || i + 1 == count, "a placement must be the last member", name);
        ensure((sort != kind::padding && sort != kind::placement) || member.rule(op::aligned),
               "the member needs aligned()", name);
        std::size_t options = 0;
        if (member.field != 0)
            for (const token* rule = tokens[member.field].first(); rule != tokens[member.field].next();
                 rule = rule->next())
                options += rule->code == op::option || rule->code == op::otherwise;
        ensure(options == member.type.alternatives, "a choice needs one option for each alternative", name);
    }

    constexpr void add_up(std::size_t i) {
        member_plan& member = members[i];
        const kind sort = member.type.kind;
        if (member.rule(op::pointed) && !member.rule(op::when)) {
            member.type.least = pointer_size;
            member.type.fixed = true;
        } else if (member.rule(op::when) || member.rule(op::sized)) {
            member.type.least = 0;
            member.type.fixed = false;
        } else if (sort == kind::list && member.rule(op::prefixed)) {
            const i64 width = tokens[member.rule(op::prefixed)].value;
            member.type.least = static_cast<std::size_t>(width < 0 ? -width : width);
        } else if (member.rule(op::counted)) {
            member.type.least = 0;
        }
        whole.least += member.type.least;
        whole.fixed = whole.fixed && member.type.fixed;
        whole.pinned = whole.pinned || member.type.pinned;

        // A signature is compared as far as it goes, so that a short file of another kind is named as such.
        member.is_covered = member.type.fixed && (member.rule(op::pointed) ||
                                                  (sort != kind::record && sort != kind::array && sort != kind::magic));
        if (member.is_covered) {
            std::size_t first = i;
            while (first > 0 && members[first - 1].is_covered && !members[first - 1].rule(op::require)) --first;
            members[first].run += member.type.least;
        }

        if (sort == kind::argument) {
            member.argument = static_cast<int>(arguments.size);
            arguments.add(i);
        }

        if (sort == kind::derived || sort == kind::stated || sort == kind::pool) read_closers.add(i);
        if (sort == kind::pool) write_closers.add(i);
        sets_origin = sets_origin || member.rule(op::sets_origin);
        needs_measure = needs_measure || sort == kind::placement || sort == kind::relocations;
        infers = infers || sort == kind::parameter;
    }

    constexpr void order_derivations() {
        bool placed[Members]{};
        for (bool progress = true; progress;) {
            progress = false;
            for (std::size_t i = 0; i < count; ++i) {
                if (placed[i] || !members[i].is_worked_out()) continue;
                bool ready = true;
                if (const u16 rule = members[i].rule(op::equals))
                    for (std::size_t other = 0; other < count && ready; ++other)
                        ready = placed[other] || !members[other].is_worked_out() || !names_member(tokens + rule, other);
                if (!ready) continue;
                derivations.add(i);
                placed[i] = progress = true;
            }
        }
        for (std::size_t i = 0; i < count; ++i)
            ensure(placed[i] || !members[i].is_worked_out(), "the member is derived from itself", names[i]);
    }
};

template <class T, std::size_t... I> constexpr auto make_plan(std::index_sequence<I...>) {
    plan<sizeof...(I) <= 8    ? 8
         : sizeof...(I) <= 16 ? 16
         : sizeof...(I) <= 32 ? 32
                              : 200>
        made{rules_of<T>(), member_names<T>.data(), sizeof...(I)};
    ((made.members[I].type = codec<member_type<T, I>>::info), ...);
    made.build();
    return made;
}

template <class T> inline constexpr auto plan_of = make_plan<T>(member_indices<T>{});

template <class T> constexpr traits checked_traits() {
    constexpr const auto& made = plan_of<T>;
    if constexpr (made.mistake != nullptr && !has_c_array<T>) {
        constexpr std::string_view what = made.mistake;
        constexpr std::string_view name = made.culprit;
        report_mistake<T, literal<what.size() + 1>(what.data(), what.size()),
                       literal<name.size() + 1>(name.data(), name.size())>();
        spell_out([] { return schema_mistake(plan_of<T>.mistake, named_in<T>(plan_of<T>.culprit)); });
    }
    return made.whole;
}

} // namespace bindery::detail
