#pragma once

#include <bindery/c_text/dialect.hpp>

namespace bindery::ctext {

/// One value of an element, and the text before it.
struct Piece {
    u32 text_size;
    Step slot;
    const Scale* scale = nullptr;
    const Constants* names = nullptr;
    bool is_halves = false;
};

/// A way to write one element of an array, worked out once for all of them.
struct Form {
    std::string text; ///< all but the values
    std::vector<Piece> pieces;
    /// Values that a macro supplies itself, so that the form fits only elements that have them.
    std::vector<std::pair<Step, u64>> fixed;

    void add(Piece piece) {
        piece.text_size = static_cast<u32>(text.size() - std::exchange(used_, text.size()));
        pieces.push_back(piece);
    }

private:
    std::size_t used_ = 0;
};

namespace forms {

inline void add_plain(Form& form, const CType& type, u32 offset) {
    constexpr u32 values_in_a_line = 16, steps_in_a_line = 48, fields_in_a_line = 9;
    if (type.kind < Kind::array) return form.add({0, {type.kind, static_cast<u8>(type.size), offset, &type}});
    // A long record gets a line for each member, which says what it is.
    const bool is_outermost = form.text.empty();
    const bool is_tall = is_outermost && type.kind == Kind::structure &&
                         (type.fields.size() > fields_in_a_line || type.steps.size() > steps_in_a_line);
    form.text += "{";
    for (const Field& field : type.fields) {
        form.text += &field == type.fields.data() ? "" : ",";
        form.text += is_tall ? "\n\t\t/* " + field.name + " */\t" : " ";
        add_plain(form, *field.type, offset + field.offset);
    }
    for (u32 i = 0; i < type.length; ++i) {
        form.text += i == 0 ? " " : i % values_in_a_line == 0 ? ",\n\t\t\t" : ", ";
        add_plain(form, *type.element, offset + i * type.element->size);
    }
    form.text += is_tall ? "\n\t}" : " }";
}

class CallCompiler {
public:
    CallCompiler(const Dialect& dialect, const CType& type, std::string_view pattern)
        : dialect_(dialect), in_(pattern), copied_(pattern.data()), step_(type.steps.data()) {}

    Form compile() && {
        call();
        form_.text.append(copied_, in_.at);
        return std::move(form_);
    }

private:
    const Step& next_slot() {
        while (!step_->is_value()) ++step_;
        return *step_++;
    }

    void call() {
        const Symbol& macro = *dialect_.find(in_.name());
        in_.take('(');
        for (const Part& part : macro.parts) {
            if (part.what == Part::constant) form_.fixed.emplace_back(next_slot(), static_cast<u64>(part.value.bits));
            if (part.what != Part::argument && part.what != Part::halves) continue;
            in_.peek() == '$' ? value(part) : call();
            in_.take(',');
        }
        in_.take(')');
    }

    void value(const Part& part) {
        form_.text.append(copied_, in_.at++);
        const Constants* const names = starts_name(*in_.at) ? dialect_.constants(in_.name()) : nullptr;
        copied_ = in_.at;
        form_.add({0, next_slot(), part.scale, names, part.what == Part::halves});
    }

    const Dialect& dialect_;
    Scanner in_;
    const char* copied_;
    const Step* step_;
    Form form_;
};

} // namespace forms

/// Nested braces, which can hold any value.
inline Form plain_form(const CType& type) {
    Form form;
    forms::add_plain(form, type, 0);
    return form;
}

/// The pattern is a macro call as it is to appear, with `$` for each value or pair of halves, and `$set` for one that
/// is written with a set of constants.
inline Form macro_form(const Dialect& dialect, const CType& type, std::string_view pattern) {
    return forms::CallCompiler(dialect, type, pattern).compile();
}

} // namespace bindery::ctext
