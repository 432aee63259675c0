#pragma once

#include <bindery/c_text/expression.hpp>
#include <bindery/c_text/unit.hpp>

#include <cmath>

namespace bindery::ctext {

/// Values that braces leave out are zero, so data can outgrow its text, but by no more than this.
constexpr std::size_t max_data_size(std::string_view text) {
    constexpr u64 factor = 16, allowance = 65536, most = 0x7FFFFFFF;
    return static_cast<std::size_t>(std::min(factor * text.size() + allowance, most));
}

/// Reads an array's initialiser into stored form, by C's rules: inner braces may be left out, and so may last values.
class InitialiserReader : public ExpressionReader {
public:
    InitialiserReader(std::string_view text, const Dialect& dialect, std::endian order)
        : ExpressionReader(text, dialect), unit{Types(&dialect.types)}, order_(order), most_data_(max_data_size(text)) {
    }

    Unit unit;
    /// To find where the text gives the value at this offset of the data.
    u32 watched = none;
    const char* watched_at = nullptr;

protected:
    bool initialiser(const CType& type) {
        type_ = &type;
        step_ = limit_ = type.steps.data() + type.steps.size();
        braces_ = 0;
        return expect('{') && values();
    }

    /// A variable's number, which it gets on its first mention.
    u32 variable(std::string_view word) {
        const auto [found, is_new] = variables_.try_emplace(word, static_cast<u32>(unit.definitions.size()));
        if (is_new) unit.definitions.push_back({word, word.data()});
        return found->second;
    }

    bool index(u32& found, u32 most) {
        const char* const where = here();
        Number given;
        if (!expression(given) || !expect(']')) return false;
        found = static_cast<u32>(given.bits);
        return (given.sort == Number::integer && given.bits >= 0 && given.bits <= most) ||
               fail(where, "expected a whole number from 0 to ", most);
    }

    u32 data_size_ = 0;

private:
    /// Up to and with the closing brace.
    bool values() {
        while (!take('}')) {
            if (!value()) return false;
            if (!take(',') && peek() != '}') return fail_expecting("',' or '}'");
        }
        return true;
    }

    BINDERY_INLINE bool value() {
        const char next = peek();
        if (!is_digit(next) && next != '-') return any_value(next);
        const char* const where = at;
        Number given;
        return expression(given) && store(given, where);
    }

    bool any_value(char next) {
        const char* const where = at;
        if (next == '{') {
            const Step* outer = nullptr;
            if (!descend() || !open(outer)) return false;
            ++at;
            return values() && (close(outer), ascend());
        }
        const Symbol* const known = starts_name(next) ? symbol() : nullptr;
        if (known && known->sort == Symbol::macro) return call(*known, where);
        if (!find_slot(where)) return false;
        if (!known && step_->kind == Kind::pointer) return pointer();
        Number given;
        return (known ? expression_from(*known, given) : expression(given)) && store(given, where);
    }

    bool call(const Symbol& macro, const char* where) {
        if (!expect('(') || !descend()) return false;
        const Step* outer[3]{}; // as deep as a body's braces go
        std::size_t braces = 0;
        bool is_first = true;
        const auto next_argument = [&] { return std::exchange(is_first, false) || take(',') || fail_call(macro); };
        for (const Part& part : macro.parts) {
            if (part.what == Part::argument) {
                if (!next_argument() || !(part.scale ? scaled(*part.scale) : value())) return false;
            } else if (part.what == Part::open) {
                if (!open(outer[braces++])) return false;
            } else if (part.what == Part::close) {
                while (step_ != limit_ && step_->kind == Kind::end) ++step_;
                if (step_ != limit_) return fail(where, macro.name, " gives too few values for ", type_->name);
                close(outer[--braces]);
            } else if (!(part.what == Part::constant ? store(part.value, where) : next_argument() && halves())) {
                return false;
            }
        }
        take(',');
        return (take(')') || fail_call(macro)) && ascend();
    }

    BINDERY_COLD bool fail_call(const Symbol& macro) {
        return fail(here(), macro.name, " takes ", std::count(macro.body.begin(), macro.body.end(), '$'),
                    " argument(s), between commas");
    }

    BINDERY_INLINE bool scaled(const Scale& by) {
        const char* const where = here();
        Number given;
        return expression(given) && scale(by, given, where) && store(given, where);
    }

    bool halves() {
        const char* const where = here();
        Number first, second;
        if (!expression(first) || !expect(',') || !expression(second) || !fit_integer(first, 2, where) ||
            !fit_integer(second, 2, where))
            return false;
        if (order_ == std::endian::big) std::swap(first, second);
        return store({Number::integer, (second.bits & 0xFFFF) << 16 | (first.bits & 0xFFFF)}, where);
    }

    /// After the last value of an element, starts the next one.
    BINDERY_INLINE bool go_on(const char* where) {
        if (braces_ != 0) return fail(where, "too many values for ", type_->name);
        if (u64{data_size_} + type_->size > unit.data.size() && !grow(where)) return false;
        element_ = std::exchange(data_size_, data_size_ + type_->size);
        step_ = type_->steps.data();
        return true;
    }

    bool grow(const char* where) {
        const u64 needed = u64{data_size_} + type_->size;
        if (needed > most_data_)
            return fail(where, "the data passes the limit of ", most_data_, " bytes for this text");
        unit.data.resize(static_cast<std::size_t>(std::min<u64>(2 * needed + 4096, most_data_)));
        return true;
    }

    BINDERY_INLINE bool find_slot(const char* where) {
        for (;; ++step_) {
            if (step_ == limit_ && !go_on(where)) return false;
            if (step_->is_value()) return true;
        }
    }

    BINDERY_INLINE bool open(const Step*& outer) {
        for (;; ++step_) {
            if (step_ == limit_ && !go_on(at)) return false;
            if (step_->kind != Kind::end) break;
        }
        outer = std::exchange(limit_, step_ + step_->type->steps.size());
        step_ += !step_->is_value();
        ++braces_;
        return true;
    }

    BINDERY_INLINE void close(const Step* outer) {
        step_ = std::exchange(limit_, outer);
        --braces_;
    }

    BINDERY_INLINE bool store(Number given, const char* where) {
        if (!find_slot(where)) return false;
        const Step& slot = *step_++;
        if (slot.kind == Kind::floating) {
            if (given.sort != Number::single && !fit_float(given, where)) return false;
        } else if (slot.kind == Kind::pointer) {
            if (given.sort != Number::integer || given.bits != 0)
                return fail(where, "expected a pointer, found a number");
        } else if (!fit_integer(given, slot.size, where)) {
            return false;
        }
        if (element_ + slot.offset == watched) watched_at = where;
        store_word(unit.data.data() + element_ + slot.offset, slot.size, order_, static_cast<u64>(given.bits));
        return true;
    }

    bool fit_float(Number& given, const char* where) {
        constexpr f64 rounds_to_infinity = 0x1.FFFFFFp127;
        if (std::abs(given.as_double()) >= rounds_to_infinity)
            return fail(where, "the number is too large for a float");
        return given = Number::of(given.as_float()), true;
    }

    /// As in C, a signed field takes an unsigned pattern of its width, and the reverse.
    BINDERY_INLINE bool fit_integer(Number& given, u32 size, const char* where) {
        if (given.sort != Number::integer) {
            const f64 real = given.as_double();
            if (!(std::abs(real) < 0x1p53) || real != std::trunc(real)) return fail(where, "expected a whole number");
            given = {Number::integer, static_cast<i64>(real)};
        }
        return size == 8 || (given.bits >> (8 * size) == 0 || given.bits >> (8 * size - 1) == -1) ||
               fail(where, given.bits, " does not fit a field of ", size, " byte(s)");
    }

    bool pointer() {
        Reference found{element_ + step_++->offset, none, 0, false, at};
        if (found.place == watched) watched_at = at;
        if (!address(found)) return false;
        if (found.definition != none) unit.references.push_back(found);
        return true;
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
        const std::string_view word = name();
        if (peek() == '(') return at = word.data(), fail_unknown_name();
        found.definition = variable(word);
        return !found.is_slice || designator(found);
    }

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

    std::endian order_;
    std::size_t most_data_;
    std::unordered_map<std::string_view, u32> variables_;
    const CType* type_ = nullptr;
    const Step* step_ = nullptr;
    const Step* limit_ = nullptr; ///< where the innermost braces, or else the element, end
    u32 braces_ = 0;
    u32 element_ = 0;
};

} // namespace bindery::ctext
