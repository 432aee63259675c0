#pragma once

#include <bindery/c_text/initialiser.hpp>

namespace bindery::ctext {

/// Reads a file of array definitions, `extern` declarations and `typedef`s of structures.
class Parser : public InitialiserReader {
public:
    Parser(std::string_view text, const Dialect& dialect, std::endian order)
        : InitialiserReader(text, dialect, order), steps_left_(2 * u64{text.size()} + 4096) {
        constexpr std::size_t longest = 0x7FFFFFFF;
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < 2)
            fail(at, "the file is UTF-16 or UTF-32; save it as UTF-8 or ASCII");
        if (text.size() > longest) fail(at, "the text passes the limit of ", longest, " bytes");
    }

    /// Fills `unit`, or `failure`.
    bool parse() {
        while (!is_done())
            if (!take(';')) peek() == '#' ? directive() : take("typedef") ? type_definition() : array();
        for (const Definition& each : unit.definitions)
            if (!each.is_defined)
                return fail(each.where, "undefined name ", each.name, each.type ? ": it is only declared" : "");
        for (const Reference& each : unit.references)
            if (const Definition& target = unit.definitions[each.definition]; each.offset > target.size)
                return fail(each.where, "the pointer leads past the end of ", target.name);
        return !failure;
    }

private:
    /// Any other directive could change the data.
    bool directive() {
        const char* const where = at++;
        const std::string_view word = name();
        if (word != "include" && word != "pragma") return fail(where, "#", word, " is not part of the text form");
        return skip_line(), true;
    }

    bool typed_name(const CType*& type, std::string_view& word) {
        type = type_name();
        if (!type && !starts_name(peek())) return fail_expecting("a type");
        if (!type) return word = name(), fail(word.data(), "unknown type ", word);
        const char* first = at;
        while (first != start_ && is_in_name(first[-1])) --first;
        spelling_ = {first, static_cast<std::size_t>(at - first)};
        if (peek() != '\0') take("const");
        return new_name(word);
    }

    bool new_name(std::string_view& word) {
        if (!starts_name(peek())) return fail_expecting("a name");
        word = name();
        return !dialect_.find(word) || fail(word.data(), word, " is a name of the header");
    }

    bool array() {
        start_ = at;
        const bool is_extern = take("extern");
        const CType* type = nullptr;
        std::string_view word;
        if (!typed_name(type, word) || !expect('[')) return false;
        const char* const length_at = here();
        u32 length = none;
        if (!take(']') && !index(length, none - 1)) return false;

        const u32 number = variable(word);
        Definition made = unit.definitions[number];
        if (made.type && made.type != type) return fail(word.data(), word, " was declared as ", made.type_name);
        unit.definitions[number].type = type;
        unit.definitions[number].type_name = spelling_;
        if (is_extern && take(';')) return true;
        if (made.is_defined) return fail(word.data(), word, " is defined twice");

        made = {word, word.data(), type, spelling_, true, data_size_, 0, static_cast<u32>(unit.references.size())};
        if (!expect('=') || !initialiser(*type) || !expect(';')) return false;
        made.size = data_size_ - made.offset;
        made.reference_count = static_cast<u32>(unit.references.size()) - made.first_reference;
        unit.definitions[number] = made;
        return length == none || length == made.size / type->size ||
               fail(length_at, "the length is ", length, ", but ", word, " has ", made.size / type->size,
                    " element(s)");
    }

    bool type_definition() {
        if (peek() != '\0') take("const");
        if (peek() == '\0' || !take("struct")) return fail_expecting("'struct'");
        name();
        if (!expect('{')) return false;
        std::vector<Field> fields;
        do {
            if (!member(fields)) return false;
        } while (!take('}'));
        std::string_view word;
        if (!new_name(word) || !expect(';')) return false;
        const CType& type = unit.types.structure(word, std::move(fields), std::string(word));
        return own_types_.emplace(word, &type).second || fail(word.data(), word, " is defined twice");
    }

    bool member(std::vector<Field>& fields) {
        constexpr std::size_t most_members = 4096;
        start_ = here();
        if (fields.size() == most_members)
            return fail(at, "the structure passes the limit of ", most_members, " members");
        const CType* type = type_name();
        if (!type) return fail_expecting("a type");
        if (take('*')) type = &unit.types.pointer(type);
        if (!starts_name(peek())) return fail_expecting("a name");
        const std::string_view word = name();
        u32 length = none;
        if (take('[') && !index(length, none - 1)) return false;
        if (length == 0) return fail(start_, "an array cannot be empty");
        // A type is worth no more values than the text could hold.
        const u64 steps = u64{length == none ? 1 : length} * type->steps.size();
        if (steps > steps_left_) return fail(start_, "the member has more values than this text could give");
        steps_left_ -= steps;
        fields.push_back({std::string(word), length == none ? type : &unit.types.array(*type, length)});
        return expect(';');
    }

    u64 steps_left_;
    const char* start_ = nullptr;
    std::string_view spelling_;
};

} // namespace bindery::ctext
