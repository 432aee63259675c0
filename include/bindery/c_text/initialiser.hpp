#pragma once

#include <bindery/c_text/addresses.hpp>
#include <bindery/c_text/pattern.hpp>

#include <cmath>

namespace bindery::ctext {

/// Reads an array's initialiser into stored form, by C's rules: inner braces may be left out, and so may last values.
class InitialiserReader : public AddressReader {
public:
    InitialiserReader(std::string_view text, const Dialect& dialect, std::endian order)
        : AddressReader(text, dialect), order_(order) {
        constexpr std::size_t text_a_byte = 3, text_a_variable = 512; // in most files, at least
        unit.data.reserve(text.size() / text_a_byte);
        unit.definitions.reserve(text.size() / text_a_variable);
    }

    /// To find where the text gives the value at this offset of the data.
    u32 watched = none;
    const char* watched_at = nullptr;

protected:
    bool initialiser(const CType& type) {
        type_ = &type;
        step_ = limit_ = type.steps.data() + type.steps.size();
        braces_ = 0;
        pattern_ = &patterns_[&type];
        if (!expect('{')) return false;
        while (!take('}')) {
            if (watched == none && step_ == limit_) repeat_all();
            if (peek() == '}') continue;
            const bool is_start = step_ == limit_;
            pattern_->start(at);
            if (!value()) return false;
            pattern_->finish(at, is_start && step_ == limit_);
            if (!separator()) return false;
        }
        return true;
    }

    u32 data_size_ = 0;

private:
    /// Up to and with the closing brace.
    bool values() {
        while (!take('}'))
            if (!value() || !separator()) return false;
        return true;
    }

    BINDERY_INLINE bool separator() { return take(',') || peek() == '}' || fail_expecting("',' or '}'"); }

    /// Takes elements for as long as they are written like the pattern. It keeps so far from the text's end that
    /// neither a piece nor the number after it needs a check of its own.
    void repeat_all() {
        if (!pattern_->is_ready()) return;
        const Pattern::Piece* const pieces = pattern_->pieces().data();
        const u32 size = type_->size;
        const char* const last = end() - std::min(left(), quick::reach + Pattern::longest_text);
        const char* next = at;
        while (next < last && *next != '}' && (u64{data_size_} + size <= unit.data.size() || grow(next))) {
            const char* const start = next;
            element_ = data_size_;
            if (!repeat(pieces, next, last) || (*next != ',' && !is_last_element(next))) [[unlikely]] {
                while (!unit.references.empty() && unit.references.back().place >= element_) unit.references.pop_back();
                std::fill_n(unit.data.data() + element_, size, std::byte{});
                next = start;
                break;
            }
            data_size_ += size;
            for (next += *next == ','; next < last && is_blank(*next);) ++next;
        }
        if (!failure) at = next;
    }

    bool is_last_element(const char* next) { return at = next, peek() == '}'; }

    BINDERY_INLINE bool repeat(const Pattern::Piece* pieces, const char*& next, const char* last) {
        std::byte* const element = unit.data.data() + element_;
        const std::endian order = order_;
        for (const Pattern::Piece* piece = pieces; next < last && piece->take_text(next); ++piece) {
            if (!piece->slot) return true;
            const Step& slot = *piece->slot;
            Number given;
            const char* const after = piece->is_number ? quick::number(next, given) : nullptr;
            if (after && (!piece->scale || apply(*piece->scale, given)) && fits_as_it_is(given, slot)) [[likely]] {
                store_word(element + slot.offset, slot.size, order, static_cast<u64>(given.bits));
                next = after;
            } else {
                at = next;
                if (!repeat_slowly(*piece)) return false;
                next = before_blanks(at);
            }
        }
        return false;
    }

    bool repeat_slowly(const Pattern::Piece& piece) {
        const char next = peek();
        const char* const where = at;
        // Macros are in capitals, so most variables need no search.
        const bool is_variable = piece.slot->kind == Kind::pointer && next >= 'a';
        const Symbol* const known = starts_name(next) && !is_variable ? symbol() : nullptr;
        if (next == '{' || next == '}' || (known && known->sort == Symbol::macro)) return false;
        if (!known && piece.slot->kind == Kind::pointer && !is_digit(next)) return pointer(*piece.slot);
        Number given;
        return (known ? expression_from(*known, given) : expression(given)) &&
               (!piece.scale || scale(*piece.scale, given, where)) && put(given, *piece.slot, where);
    }

    BINDERY_INLINE static bool fits_as_it_is(const Number& given, const Step& slot) {
        if (slot.kind == Kind::floating) return given.sort == Number::single;
        return given.sort == Number::integer && fits(given.bits, slot.size);
    }

    /// As in C, a signed field takes an unsigned pattern of its width, and the reverse.
    BINDERY_INLINE static bool fits(i64 number, u32 size) {
        return size == 8 || static_cast<u64>((number >> (8 * size - 1)) + 1) <= 2;
    }

    bool value() {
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
        if (!known && step_->kind == Kind::pointer)
            return pointer(*step_) && (pattern_->add(where, at, *step_++), true);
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
            } else {
                pattern_->spoil();
            }
        }
        take(',');
        return (take(')') || fail_call(macro)) && ascend();
    }

    BINDERY_COLD bool fail_call(const Symbol& macro) {
        return fail(here(), macro.name, " takes ", std::count(macro.body.begin(), macro.body.end(), '$'),
                    " argument(s), between commas");
    }

    bool scaled(const Scale& by) {
        const char* const where = here();
        Number given;
        return expression(given) && scale(by, given, where) && store(given, where, &by);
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
    bool go_on(const char* where) {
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
        constexpr u64 cleared_ahead = 8192;
        unit.data.resize(static_cast<std::size_t>(std::min<u64>(needed + cleared_ahead, most_data_)));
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

    bool store(Number given, const char* where, const Scale* scaled_by = nullptr) {
        if (!find_slot(where)) return false;
        pattern_->add(where, at, *step_, scaled_by);
        return put(given, *step_++, where);
    }

    bool put(Number given, const Step& slot, const char* where) {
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

    bool fit_integer(Number& given, u32 size, const char* where) {
        if (given.sort != Number::integer) {
            const f64 real = given.as_double();
            if (!(std::abs(real) < 0x1p53) || real != std::trunc(real)) return fail(where, "expected a whole number");
            given = {Number::integer, static_cast<i64>(real)};
        }
        return fits(given.bits, size) || fail(where, given.bits, " does not fit a field of ", size, " byte(s)");
    }

    bool pointer(const Step& slot) {
        Reference found{element_ + slot.offset, none, 0, false, at};
        if (found.place == watched) watched_at = at;
        if (!address(found)) return false;
        if (found.definition != none) unit.references.push_back(found);
        return true;
    }

    std::endian order_;
    std::map<const CType*, Pattern> patterns_;
    Pattern* pattern_ = nullptr;
    const CType* type_ = nullptr;
    const Step* step_ = nullptr;
    const Step* limit_ = nullptr; ///< where the innermost braces, or else the element, end
    u32 braces_ = 0;
    u32 element_ = 0;
};

} // namespace bindery::ctext
