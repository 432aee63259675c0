#pragma once

#include <bindery/describe.hpp>
#include <bindery/describe/rules.hpp>

#include <map>
#include <vector>

namespace bindery::test {

using Arguments = std::map<std::string_view, i64>;

/// What a record's rules can ask while it is being made up.
class Facts {
public:
    explicit Facts(const Value& record) : record_(record), numbers_(record.parts()) {}

    /// Sets the number of a member that documents do not hold.
    void note(std::size_t member, i64 number) { numbers_[member] = number; }

    i64 value_of(const token* rule, i64 term = 0) const { return evaluate(rule->first(), *this, term); }

    /// As in a writer, a comparison with the bytes around the record comes out as `assumed`.
    bool holds(const token* node, bool assumed, i64 term = 0) const {
        const token* const first = node->first();
        if (node->code == op::both) return holds(first, assumed, term) && holds(first->next(), assumed, term);
        if (node->code == op::either) return holds(first, assumed, term) || holds(first->next(), assumed, term);
        if (node->code == op::negate) return !holds(first, assumed, term);
        if (node->code == op::choose)
            return holds(holds(first, assumed, term) ? first->next() : first->next()->next(), assumed, term);
        return looks_around(node) ? assumed : evaluate(node, *this, term) != 0;
    }

    static bool looks_around(const token* node) {
        return detail::uses(node, op::peek) || detail::uses(node, op::remaining) || detail::uses(node, op::here) ||
               detail::uses(node, op::lowest_target);
    }

    Arguments arguments_for(const Member& member) const {
        Arguments given;
        if (member.field)
            for (const token* rule = member.field->first(); rule != member.field->next(); rule = rule->next())
                if (rule->code == op::with) given[rule->name] = value_of(rule);
        return given;
    }

    /// Whether the rule needs the value of a stored member after this one.
    bool looks_past(const token* rule, std::size_t member) const {
        for (const token* at = rule; at != rule->next(); ++at)
            if (at->code == op::value && index_of(record_, at->name) > member &&
                record_.part(index_of(record_, at->name)).type->stored_as != StoredAs::computed)
                return true;
        return false;
    }

    i64 operator()(const token& fact) const {
        if (fact.code != op::value && fact.code != op::total_of) return fact.code == op::bytes_of;
        const std::size_t index = index_of(record_, fact.name);
        const Value part = record_.part(index);
        if (numbers_[index]) return *numbers_[index];
        if (part.type->stored_as == StoredAs::computed) return value_of(part.member->rule(op::equals));
        if (fact.code == op::value) return extent_of(part, detail::after_name(fact.name, part.member->name));
        i64 total = 0;
        for (std::size_t i = 0; i < part.parts(); ++i) total += extent_of(part.part(i), "");
        return total;
    }

private:
    static std::size_t index_of(const Value& record, const char* path) {
        std::size_t index = 0;
        while (!detail::after_name(path, record.type->members[index].name)) ++index;
        return index;
    }

    static i64 extent_of(const Value& value, const char* path) {
        switch (value.type->shape) {
        case Shape::integer:
        case Shape::enumeration:
        case Shape::bit_fields: return detail::saturate(static_cast<i64>(value.type->bits(value.data)));
        case Shape::floating:
            return value.type->size == sizeof(f32) ? detail::as_number(*static_cast<const f32*>(value.data))
                                                   : detail::as_number(*static_cast<const f64*>(value.data));
        case Shape::text: return static_cast<i64>(static_cast<const owned_text*>(value.data)->size());
        case Shape::list: return static_cast<i64>(value.parts());
        case Shape::maybe:
        case Shape::choice: return value.parts() != 0 ? extent_of(value.part(), path) : 0;
        default:
            if (*path == 0) return 1;
            const Value inner = value.part(index_of(value, path));
            return extent_of(inner, detail::after_name(path, inner.member->name));
        }
    }

    Value record_;
    std::vector<std::optional<i64>> numbers_;
};

} // namespace bindery::test
