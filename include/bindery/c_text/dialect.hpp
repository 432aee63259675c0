#pragma once

#include <bindery/c_text/name_table.hpp>
#include <bindery/c_text/scanner.hpp>

namespace bindery::ctext {

/// A macro that multiplies its argument, and perhaps cuts the product to an integer of `width` bytes.
struct Scale {
    f32 factor;
    u32 width;
};

/// It applies to a value whose bits under `mask` are its own.
struct Constant {
    std::string name;
    u32 value;
    u32 mask;
};
using Constants = std::vector<Constant>;

/// One part of a macro's body.
struct Part {
    enum What : u8 { open, close, argument, halves, constant } what;
    const Scale* scale = nullptr;
    Number value{};
};

struct Symbol {
    enum Sort : u8 { type, macro, scale, constant, infinity, quiet_nan, signalling_nan, null, size_of } sort;
    std::string name;
    u32 number = 0; ///< its place in the dialect
    const CType* named_type = nullptr;
    u32 value = 0;
    Scale scaling{};
    std::string_view body{};
    std::vector<Part> parts{};
};

/// The names that a text may use without defining them: what its C header holds.
class Dialect {
public:
    /// Two 16-bit numbers in one 32-bit word, the first at the lower address.
    static constexpr std::string_view halves = "BINDERY_HALVES";

    Types types;

    Dialect() {
        add({Symbol::infinity, "BINDERY_INFINITY"});
        add({Symbol::quiet_nan, "BINDERY_NAN"});
        add({Symbol::signalling_nan, "BINDERY_SIGNALLING_NAN"});
        add({Symbol::null, "NULL"});
        add({Symbol::size_of, "sizeof"});
        for (const u32 size : {1U, 2U, 4U, 8U})
            for (const Kind kind : {Kind::signed_integer, Kind::unsigned_integer}) types.scalar(kind, size);
        types.scalar(Kind::floating, 4);
        types.byte(), types.bits(), types.string(), types.pointer();
        name_types();
    }

    const Symbol* find(std::string_view name) const {
        const u32 number = by_name_.find(name);
        return number == none ? nullptr : &symbols_[number];
    }
    const CType* find_type(std::string_view name) const {
        const Symbol* const symbol = find(name);
        return symbol ? symbol->named_type : nullptr;
    }
    const std::deque<Symbol>& symbols() const { return symbols_; }

    /// Makes the types that were added since the last call known by name.
    void name_types() {
        for (; named_types_ < types.all().size(); ++named_types_)
            add_alias(types.all()[named_types_].name, types.all()[named_types_]);
    }
    void add_alias(std::string name, const CType& type) { add({Symbol::type, std::move(name), 0, &type}); }

    void add_scale(std::string name, Scale scale) { add({Symbol::scale, std::move(name), 0, nullptr, 0, scale}); }

    /// A constant may be in several sets, with one value.
    void add_constants(std::string set, Constants constants) {
        for (const Constant& each : constants) add({Symbol::constant, each.name, 0, nullptr, each.value});
        sets_.emplace(std::move(set), std::move(constants));
    }
    const Constants* constants(std::string_view set) const {
        const auto found = sets_.find(set);
        return found == sets_.end() ? nullptr : &found->second;
    }

    /// The body, which must be static text, is C with `$` for each argument in turn: `{ $, 0, SCALE( $ ) }`.
    void add_macro(std::string name, std::string_view body) {
        Symbol macro{Symbol::macro, std::move(name)};
        macro.body = body;
        const Scale* scale = nullptr;
        for (Scanner in(body); !in.is_done();) {
            if (is_digit(in.peek())) {
                in.number(macro.parts.emplace_back(Part{Part::constant}).value);
            } else if (in.take(halves)) {
                macro.parts.push_back({Part::halves});
                while (*in.at++ != ')') {
                }
            } else if (starts_name(in.peek())) {
                scale = &find(in.name())->scaling;
            } else if (const char mark = *in.at++; mark == '$') {
                macro.parts.push_back({Part::argument, std::exchange(scale, nullptr)});
            } else if (mark == '{' || mark == '}') {
                macro.parts.push_back({mark == '{' ? Part::open : Part::close});
            }
        }
        add(std::move(macro));
    }

private:
    void add(Symbol made) {
        if (find(made.name)) return;
        made.number = static_cast<u32>(symbols_.size());
        const Symbol& symbol = symbols_.emplace_back(std::move(made));
        by_name_.add(symbol.name, symbol.number);
    }

    std::deque<Symbol> symbols_;
    NameTable by_name_;
    std::map<std::string, Constants, std::less<>> sets_;
    std::size_t named_types_ = 0;
};

/// What a C compiler makes of the macro. Returns false if the product does not fit 32 bits.
BINDERY_INLINE bool apply(const Scale& scale, Number& value) {
    value = value.sort == Number::real ? Number::of(value.as_double() * f64{scale.factor})
                                       : Number::of(value.as_float() * scale.factor);
    if (scale.width == 0) return true;
    const f64 product = value.as_double();
    if (!(product > -2147483649.0 && product < 2147483648.0)) return false;
    const auto whole = static_cast<i32>(product);
    value = {Number::integer, scale.width == 2 ? i32{static_cast<i16>(whole)} : whole};
    return true;
}

} // namespace bindery::ctext
