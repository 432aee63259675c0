#pragma once

#include <bindery/basics.hpp>

#include <array>

namespace bindery {

template <literal Name, unsigned Width> struct bits {
    static constexpr const char* name = Name.characters;
    static constexpr unsigned width = Width;
};

/// A word that is split into named fields, from its lowest bit up. It is stored, and copied, as the word.
template <class Word, class... Fields> struct bit_fields {
    static constexpr std::array<const char*, sizeof...(Fields)> bit_names{Fields::name...};
    static constexpr std::array<unsigned, sizeof...(Fields)> bit_widths{Fields::width...};
    static_assert(std::is_unsigned_v<Word> && (Fields::width + ...) == 8 * sizeof(Word),
                  "bindery: bit fields must fill an unsigned word; name the unused bits too");

    Word word;

    template <literal Name> constexpr Word get() const {
        constexpr place at = find(Name.view());
        return static_cast<Word>(word >> at.shift & at.mask);
    }

    /// Changes nothing, and returns false, if the value does not fit.
    template <literal Name> constexpr bool set(u64 value) {
        constexpr place at = find(Name.view());
        if (value > at.mask) return false;
        word = static_cast<Word>((word & ~(at.mask << at.shift)) | value << at.shift);
        return true;
    }

private:
    struct place {
        unsigned shift;
        u64 mask;
    };

    // An unknown name runs off the end, which stops the compile.
    static constexpr place find(std::string_view name) {
        unsigned shift = 0;
        std::size_t index = 0;
        while (name != bit_names[index]) shift += bit_widths[index++];
        return {shift, ~u64{0} >> (64 - bit_widths[index])};
    }
};

} // namespace bindery
