#pragma once

#include <bindery/c_text/dialect.hpp>

namespace bindery::ctext {

inline constexpr u32 max_nesting = 64;

/// Reads constant expressions: terms joined by `|`, with signs, parentheses, casts and `sizeof`.
class ExpressionReader : public Scanner {
public:
    ExpressionReader(std::string_view text, const Dialect& dialect)
        : Scanner(text), dialect_(dialect), followers_(dialect.symbols().size(), &dialect.symbols().front()) {}

    bool expression(Number& value) {
        const bool is_negative = take('-');
        if (!(is_digit(peek()) ? number(value) : term(value))) return false;
        if (is_negative) value.negate();
        return peek() != '|' || join(value);
    }

    /// The same, when `symbol` has taken the first name.
    bool expression_from(const Symbol& first, Number& value) {
        return named_term(first, value) && (peek() != '|' || join(value));
    }

    /// Takes the next name if the dialect has it. Data repeats itself, so what followed last time is tried first.
    BINDERY_INLINE const Symbol* symbol() {
        const Symbol*& follower = followers_[previous_];
        if (!take(follower->name)) {
            const char* const first = at;
            const Symbol* const found = dialect_.find(name());
            if (!found) return at = first, nullptr;
            follower = found;
        }
        previous_ = follower->number;
        return follower;
    }

    /// Takes the name of a type if one comes next, with the words that mean nothing for data.
    const CType* type_name() {
        const char* const start = here();
        if (const Symbol* known = symbol(); known && known->named_type) return known->named_type;
        at = start;
        while (peek() != '\0' && (take("const") || take("static") || take("struct"))) {
        }
        const char* const first = here();
        const std::string_view word = name();
        if (const CType* known = dialect_.find_type(word)) return known;
        if (const auto own = own_types_.find(word); own != own_types_.end()) return own->second;
        return at = first, nullptr;
    }

    BINDERY_COLD bool fail_unknown_name() {
        const char* const where = here();
        const std::string_view word = name();
        return fail(where, peek() == '(' ? "unknown macro " : "undefined name ", word);
    }

    BINDERY_INLINE bool scale(const Scale& by, Number& value, const char* where) {
        return apply(by, value) || fail(where, "the scaled value does not fit 32 bits");
    }

protected:
    BINDERY_INLINE bool descend() {
        return ++depth_ <= max_nesting || fail(at, "nesting passes the limit of ", max_nesting, " levels");
    }
    BINDERY_INLINE bool ascend() { return --depth_, true; }

    const Dialect& dialect_;
    std::map<std::string_view, const CType*> own_types_;

private:
    bool join(Number& value) {
        for (Number other; take('|'); value.bits |= other.bits) {
            const char* const where = at - 1;
            if (!term(other)) return false;
            if (value.sort != Number::integer || other.sort != Number::integer) return fail(where, "| needs integers");
        }
        return true;
    }

    bool term(Number& value) {
        const char next = peek();
        if (is_digit(next) || next == '.') return number(value);
        if (starts_name(next)) {
            const Symbol* const known = symbol();
            return known ? named_term(*known, value) : fail_unknown_name();
        }
        if (next != '-' && next != '+' && next != '(') return fail_expecting("a number");
        ++at;
        if (!descend() || !(next == '(' ? cast_or_group(value) : term(value))) return false;
        if (next == '-') value.negate();
        return ascend();
    }

    bool cast_or_group(Number& value) {
        const char* const where = at;
        const CType* const type = cast_type();
        if (!type) return expression(value) && expect(')');
        if (!expect(')') || !term(value)) return false;
        if (type->kind == Kind::floating) return value = Number::of(value.as_float()), true;
        if (type->kind > Kind::floating) return fail(where, "a number cannot be cast to ", type->name);
        if (value.sort != Number::integer && !scale({1, 4}, value, where)) return false;
        const auto word = static_cast<u64>(value.bits);
        value.bits = type->kind == Kind::signed_integer ? sign_extended(word, type->size)
                                                        : static_cast<i64>(word & ~u64{0} >> (64 - 8 * type->size));
        return true;
    }

    const CType* cast_type() {
        static constexpr std::pair<std::string_view, std::string_view> usual[]{
            {"float", "bindery_f32"},    {"int", "bindery_i32"},     {"unsigned int", "bindery_u32"},
            {"unsigned", "bindery_u32"}, {"short", "bindery_i16"},   {"int16_t", "bindery_i16"},
            {"uint16_t", "bindery_u16"}, {"int32_t", "bindery_i32"}, {"uint32_t", "bindery_u32"}};
        if (const CType* known = type_name()) return known;
        for (const auto& [spelling, own] : usual)
            if (take(spelling)) return dialect_.find_type(own);
        return nullptr;
    }

    bool argument(Number& value) { return expect('(') && descend() && expression(value) && ascend() && expect(')'); }

    bool named_term(const Symbol& known, Number& value) {
        constexpr i64 infinity = 0x7F800000, quiet = 0x400000;
        const char* const where = at - known.name.size();
        switch (known.sort) {
        case Symbol::constant: return value = {Number::integer, known.value}, true;
        case Symbol::null: return value = {}, true;
        case Symbol::infinity: return value = {Number::single, infinity}, true;
        case Symbol::scale: return argument(value) && scale(known.scaling, value, where);
        case Symbol::quiet_nan:
        case Symbol::signalling_nan:
            if (!argument(value)) return false;
            if (value.sort != Number::integer || value.bits >= quiet || value.bits < (known.sort != Symbol::quiet_nan))
                return fail(where, "no NaN has this payload");
            value = {Number::single, value.bits | infinity | (known.sort == Symbol::quiet_nan ? quiet : 0)};
            return true;
        case Symbol::size_of: {
            const CType* const type = expect('(') ? type_name() : nullptr;
            if (!type) return fail_expecting("a type");
            return value = {Number::integer, type->size}, expect(')');
        }
        default: return fail(where, "expected a number, found ", known.name);
        }
    }

    std::vector<const Symbol*> followers_;
    u32 previous_ = 0;
    u32 depth_ = 0;
};

} // namespace bindery::ctext
