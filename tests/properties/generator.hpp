#pragma once

#include <core/formats.hpp>
#include <properties/dice.hpp>
#include <properties/facts.hpp>

#include <algorithm>
#include <set>

namespace bindery::test {

inline void* editable(const Value& value) { return const_cast<void*>(value.data); }

/// Makes up values from their description alone. It takes a record's members in the order of a reader, and draws those
/// that rules depend on from the constants in the rules, so that most documents meet them.
class Generator {
public:
    explicit Generator(Dice& dice) : dice_(dice) {}

    /// For a value whose record's rules are to be ignored.
    void fill(const Value& value) {
        const Value no_record = value_of(Nothing{});
        fill({value.type, value.data, &unruled}, Facts(no_record));
    }

private:
    struct Nothing {};
    static constexpr Member unruled{"", nullptr, nullptr};
    static constexpr i64 longest_list = 2048;
    static constexpr int attempts = 12;
    static constexpr int attempts_at_root = 500;

    /// Returns false if the record's other members allow no value, or only a large one.
    bool fill(const Value& value, const Facts& facts, bool is_element = false) {
        const Type& type = *value.type;
        const Member& member = is_element ? unruled : *value.member;
        if (type.stored_as == StoredAs::shared || type.stored_as == StoredAs::link) return point(value, facts), true;
        switch (type.shape) {
        case Shape::nothing: return true;
        case Shape::record: return fill_record(value, facts.arguments_for(*value.member)), true;
        case Shape::maybe:
            type.resize(editable(value), member.rule(op::pointed) && dice_.one_in(5) ? 0 : 1);
            return value.parts() == 0 || fill(value.part(), facts);
        case Shape::choice: return choose(value, facts) && fill(value.part(), facts);
        case Shape::table: return fill_table(*static_cast<owned_table*>(editable(value))), true;
        case Shape::fixed_text:
            for (std::size_t i = 0; i < type.length; ++i)
                static_cast<char*>(editable(value))[i] = dice_.one_in(6) ? '\0' : character();
            return true;
        case Shape::text:
        case Shape::list:
        case Shape::array: return fill_sequence(value, member, facts);
        default: return type.set_bits(editable(value), number_for(type)), true;
        }
    }

    bool fill_sequence(const Value& value, const Member& member, const Facts& facts) {
        const Type& type = *value.type;
        const i64 count = type.shape == Shape::array ? static_cast<i64>(type.length) : count_for(type, member, facts);
        if (type.shape != Shape::array && (count < 0 || count > longest_list)) return false;
        const auto size = static_cast<std::size_t>(count);
        if (type.shape == Shape::text) return *static_cast<owned_text*>(editable(value)) = text_of(size), true;
        const i64 most_records = records_ < 400 ? 64 : 0;
        if (type.element->stored_as == StoredAs::record && type.shape == Shape::list && count > most_records)
            return false;
        if (type.shape == Shape::list) type.resize(editable(value), size);
        if (type.element->is_byte && size != 0) {
            std::generate_n(static_cast<u8*>(editable(value.part())), size,
                            [this] { return dice_.one_in(2) ? u8{0} : static_cast<u8>(dice_.bits()); });
            return true;
        }
        const std::size_t outer_index = index_;
        for (std::size_t i = 0; i < size; ++i) index_ = i, fill(value.part(i), facts, true);
        index_ = outer_index;
        return true;
    }

    i64 count_for(const Type& type, const Member& member, const Facts& facts) {
        if (const token* const rule = member.rule(op::counted); rule && !Facts::looks_around(rule))
            return facts.value_of(rule);
        else if (rule)
            return 0;
        if (type.shape == Shape::text) return static_cast<i64>(dice_.one_in(4) ? 0 : dice_.below(30));
        const i64 wanted = small_count();
        const token* const rule = member.rule(op::repeat_while);
        if (!rule) return wanted;
        i64 count = 0;
        while (count <= longest_list && facts.holds(rule->first(), count < wanted, count)) ++count;
        return count;
    }

    /// Random bytes may look like the record that a reader peeks for.
    static bool may_be_mistaken(const Value& choice, std::size_t alternative) {
        return choice.type->alternatives[alternative]->stored_as == StoredAs::relocatable &&
               detail::uses(choice.member->field, op::peek);
    }

    bool choose(const Value& value, const Facts& facts) {
        const token* const tag = value.member->rule(op::tagged_by);
        const std::size_t wanted = dice_.below(value.type->alternatives.size());
        for (std::size_t index = 0; const token* const option = value.member->option(index); ++index)
            if ((option->code == op::otherwise && !may_be_mistaken(value, index)) ||
                (option->code == op::option &&
                 (tag ? facts.value_of(tag) == facts.value_of(option) : facts.holds(option->first(), index == wanted))))
                return value.type->resize(editable(value), index), true;
        return false;
    }

    void fill_record(const Value& record, const Arguments& given) {
        ++records_;
        const std::size_t outer_pools = pools_.size();
        const std::size_t index = index_;
        for (int left = records_ == 1 ? attempts_at_root : attempts; left != 0; --left) {
            Facts facts(record);
            bool fits = true;
            for (const bool targets : {false, true})
                for (std::size_t i = 0; fits && i < record.parts(); ++i) {
                    const Member& member = record.type->members[i];
                    if (member.type->stored_as == StoredAs::argument) {
                        const auto found = given.find(member.name);
                        facts.note(i, found != given.end() ? found->second : static_cast<i64>(index));
                    } else if (targets == (member.rule(op::pointed) != nullptr)) {
                        fits = fill_member(record, i, facts, given);
                    }
                }
            pools_.resize(outer_pools);
            if (fits) return;
        }
    }

    bool fill_member(const Value& record, std::size_t index, Facts& facts, const Arguments& given) {
        const Value value = record.part(index);
        const Member& member = *value.member;
        const StoredAs kind = value.type->stored_as;
        if (kind == StoredAs::pool) return pools_.push_back(value), true;
        if (kind == StoredAs::padding || kind == StoredAs::placement || kind == StoredAs::relocations) return true;
        if (record.type->stored_as == StoredAs::relocatable && index != 0) return true;
        if (record.type->stored_as == StoredAs::layer) return index != 0 || (fill_record(value, given), true);

        const token* const condition = member.rule(op::when);
        if (condition && !facts.holds(condition->first(), !dice_.one_in(detail::uses(condition, op::peek) ? 2 : 4))) {
            if (value.type->resize) value.type->resize(editable(value), 0);
            return facts.note(index, 0), true;
        }
        const token* const requirement = member.rule(op::require);
        for (int attempt = 0; attempt < 4 * attempts; ++attempt) {
            if (!draw_member(record, index, facts)) return false;
            if (!requirement || facts.holds(requirement->first(), true)) return true;
        }
        return false;
    }

    bool draw_member(const Value& record, std::size_t index, Facts& facts) {
        const Value value = record.part(index);
        const Member& member = *value.member;
        const StoredAs kind = value.type->stored_as;
        if (kind == StoredAs::derived || kind == StoredAs::stated) {
            const token* const rule = member.rule(op::equals);
            facts.note(index, rule && !facts.looks_past(rule, index) ? facts.value_of(rule)
                              : is_count(*record.type, member)       ? small_count()
                                                                     : governing_number(*record.type));
        } else if (kind == StoredAs::parameter) {
            const token* const candidates = member.rule(op::inferred);
            const token* candidate = candidates->first();
            for (auto skipped = dice_.below(static_cast<std::size_t>(candidates->value)); skipped != 0; --skipped)
                candidate = candidate->next();
            value.type->set_bits(editable(value), static_cast<u64>(evaluate(candidate, facts)));
        } else if (!fill(value, facts)) {
            return false;
        } else if (is_named(*record.type, member)) {
            govern(value, *record.type);
        }
        return true;
    }

    /// Makes the numbers in a value ones that the record's rules may tell apart.
    void govern(const Value& value, const Type& record) {
        const Type& type = *value.type;
        if (type.shape == Shape::integer || type.shape == Shape::bit_fields)
            type.set_bits(editable(value), static_cast<u64>(governing_number(record)));
        else if (type.shape == Shape::floating && type.size == sizeof(f32))
            *static_cast<f32*>(editable(value)) = static_cast<f32>(governing_number(record));
        else if (type.stored_as == StoredAs::plain || type.shape == Shape::maybe)
            for (std::size_t i = 0; i < value.parts(); ++i) govern(value.part(i), record);
        else if (type.shape == Shape::list && type.element->shape == Shape::integer)
            for (std::size_t i = 0; i < value.parts(); ++i) type.element->set_bits(editable(value.part(i)), i % 5);
    }

    void point(const Value& pointer, const Facts& facts) {
        const auto is_its_pool = [&](const Value& pool) { return pool.type->element == pointer.type->element; };
        const auto found = std::find_if(pools_.rbegin(), pools_.rend(), is_its_pool);
        if (pointer.type->shape != Shape::index || found == pools_.rend() || dice_.one_in(6)) return;
        const Value pool = *found;
        const std::size_t size = pool.parts();
        const bool adds = pointer.type->stored_as == StoredAs::shared && (size == 0 || !dice_.one_in(4));
        if (!adds && size == 0) return;
        pointer.type->set_bits(editable(pointer), adds ? size : dice_.below(size));
        if (!adds) return;
        pool.type->resize(editable(pool), size + 1);
        fill({pool.type->element, pool.part(size).data, pointer.member}, facts);
    }

    void fill_table(owned_table& table) {
        vector<cell_type> columns(1 + dice_.below(6));
        for (cell_type& type : columns) type = static_cast<cell_type>(dice_.below(cell_type_count));
        table = owned_table(columns);
        const std::string characters = text_of(12);
        for (i64 rows = small_count(); rows != 0; --rows) {
            std::vector<cell> row;
            const auto draw = [&]<class T>(T& held) {
                if constexpr (detail::is_scalar<T>)
                    describe<T>().set_bits(&held, number_for(describe<T>()));
                else
                    held = std::string_view(characters).substr(dice_.below(characters.size() + 1));
            };
            for (const cell_type type : columns) std::visit(draw, row.emplace_back(blank_cell(type)));
            if (!table.append_row(row)) throw std::logic_error("a table refused a row of its own types");
        }
    }

    /// Lists thin out as the document grows, which also ends recursion.
    i64 small_count() { return static_cast<i64>(dice_.below(records_ < 40 ? 4 : records_ < 150 ? 2 : 1)); }

    u64 number_for(const Type& type) {
        if (type.shape == Shape::enumeration && !type.names.empty() && !dice_.one_in(16))
            return static_cast<u64>(dice_.among(type.names).value);
        if (type.shape == Shape::floating && type.size == sizeof(f32) && !dice_.one_in(8))
            return std::bit_cast<u32>(static_cast<f32>(dice_.below(64)) / 8);
        return dice_.one_in(3) ? dice_.bits() : dice_.below(3);
    }

    i64 governing_number(const Type& record) {
        std::vector<i64>& constants = constants_[&record];
        if (constants.empty()) {
            std::set<i64> found{0};
            std::set<const Type*> seen;
            gather_constants(record, found, seen);
            constants.assign(found.begin(), found.end());
        }
        if (dice_.one_in(2)) return small_count() + dice_.one_in(4);
        const i64 first = dice_.among(constants);
        return dice_.one_in(4) ? first | dice_.among(constants) : first;
    }

    /// Those of a record's rules, and of the records that it hands arguments to.
    static void gather_constants(const Type& type, std::set<i64>& found, std::set<const Type*>& seen) {
        if (!seen.insert(&type).second) return;
        if (type.element) gather_constants(*type.element, found, seen);
        for (const Type* alternative : type.alternatives) gather_constants(*alternative, found, seen);
        for (const Member& member : type.members) {
            for (const token* at = member.field; at && at != member.field->next(); ++at)
                if (at->code == op::constant) found.insert(at->value);
            if (member.rule(op::with)) gather_constants(*member.type, found, seen);
        }
    }

    static bool names(const token* rule, const Member& member) {
        return rule && std::any_of(rule, rule->next(), [&member](const token& at) {
                   return detail::is_fact(at.code) && detail::after_name(at.name, member.name);
               });
    }
    static bool is_named(const Type& record, const Member& member) {
        return std::any_of(record.members.begin(), record.members.end(),
                           [&member](const Member& user) { return names(user.field, member); });
    }
    static bool is_count(const Type& record, const Member& member) {
        const auto is_counted_by_it = [&member](const Member& user) {
            const token* const rule = user.rule(op::counted);
            const bool holds_records = user.type->element && user.type->element->stored_as == StoredAs::record;
            return names(rule, member) && (rule->value == detail::derives_operand || holds_records);
        };
        return !member.rule(op::require) && std::any_of(record.members.begin(), record.members.end(), is_counted_by_it);
    }

    char character() { return static_cast<char>(dice_.one_in(40) ? 1 + dice_.below(255) : ' ' + dice_.below(95)); }
    std::string text_of(std::size_t length) {
        std::string text(length, ' ');
        for (char& each : text) each = character();
        return text;
    }

    Dice& dice_;
    std::size_t records_ = 0;
    std::size_t index_ = 0; ///< of the element that is being filled
    std::vector<Value> pools_;
    std::map<const Type*, std::vector<i64>> constants_;
};

inline tool::Document generate(const tool::Format& format, Dice& dice) {
    tool::Document document(format);
    Generator(dice).fill(document.value());
    return document;
}

} // namespace bindery::test
