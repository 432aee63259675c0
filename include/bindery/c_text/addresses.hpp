#pragma once

#include <bindery/c_text/expression.hpp>
#include <bindery/c_text/unit.hpp>

namespace bindery::ctext {

/// Values that braces leave out are zero, so data can outgrow its text, but by no more than this.
constexpr std::size_t max_data_size(std::string_view text) {
    constexpr u64 factor = 16, allowance = 65536, most = 0x7FFFFFFF;
    return static_cast<std::size_t>(std::min(factor * text.size() + allowance, most));
}

/// Reads what a pointer can be: a variable, a place in one, a string, or null.
class AddressReader : public ExpressionReader {
public:
    AddressReader(std::string_view text, const Dialect& dialect)
        : ExpressionReader(text, dialect), unit{Types(&dialect.types)}, most_data_(max_data_size(text)) {}

    Unit unit;

protected:
    const std::size_t most_data_;

    /// A variable's number, which it gets on its first mention.
    u32 variable(std::string_view word) {
        const u32 number = variables_.add(word, static_cast<u32>(unit.definitions.size()));
        if (number == unit.definitions.size()) unit.definitions.push_back({word, word.data()});
        return number;
    }

    bool index(u32& found, u32 most) {
        const char* const where = here();
        Number given;
        if (!expression(given) || !expect(']')) return false;
        found = static_cast<u32>(given.bits);
        return (given.sort == Number::integer && given.bits >= 0 && given.bits <= most) ||
               fail(where, "expected a whole number from 0 to ", most);
    }

    bool address(Reference& found) {
        if (take('(')) {
            const char* const inside = at;
            while (!name().empty()) {
            }
            const bool is_cast = take('*');
            if (!is_cast) at = inside;
            return descend() && (is_cast ? expect(')') && address(found) : address(found) && expect(')')) && ascend();
        }
        if (peek() == '"') return literal(found);
        if (take("NULL") || take("0")) return true;
        found.is_slice = take('&');
        if (!starts_name(peek())) return fail_expecting("a pointer");
        // Pointers tend to come in the order of their targets.
        if (const u32 next = latest_ + 1;
            next < unit.definitions.size() && unit.definitions[next].type && take(unit.definitions[next].name)) {
            latest_ = next;
        } else {
            const std::string_view word = name();
            if (peek() == '(') return at = word.data(), fail_unknown_name();
            latest_ = variable(word);
        }
        found.definition = latest_;
        return !found.is_slice || designator(found);
    }

private:
    bool literal(Reference& found) {
        Definition text{"the string", at, nullptr, {}, true, static_cast<u32>(unit.strings.size())};
        if (!string(unit.strings)) return false;
        unit.strings += '\0';
        text.size = static_cast<u32>(unit.strings.size()) - text.offset;
        found.definition = static_cast<u32>(unit.definitions.size());
        unit.definitions.push_back(text);
        return true;
    }

    /// `[3].normal[1]`
    bool designator(Reference& found) {
        const Definition& target = unit.definitions[found.definition];
        const CType* type = target.type;
        if (!type) return fail(target.where, "undefined name ", target.name);
        u32 place = 0;
        if (take('[') && !index(place, static_cast<u32>(most_data_ / type->size))) return false;
        for (found.offset = place * type->size;;) {
            if (type->kind == Kind::array && take('[')) {
                if (!index(place, type->length)) return false;
                type = type->element;
                found.offset += place * type->size;
            } else if (take('.')) {
                const std::string_view word = name();
                const Field* const field = type->field(word);
                if (!field) return fail(word.data(), type->name, " has no member '", word, "'");
                type = field->type;
                found.offset += field->offset;
            } else {
                return true;
            }
        }
    }

    NameTable variables_;
    u32 latest_ = none;
};

} // namespace bindery::ctext
