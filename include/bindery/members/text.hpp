#pragma once

#include <bindery/members/list.hpp>

namespace bindery {

/// Ways to store a text's length, besides an integer type for a prefix.
struct nul_terminated {};
struct varint_prefix {}; ///< seven bits a byte, the lowest first

template <class Text, class Length> struct framed_text : Text { using Text::Text; };

/// Text after its length, unless its field has `counted` or `until_end`.
template <storage S, class Length = i32> using text = framed_text<typename S::text, Length>;
template <storage S> using c_text = text<S, nul_terminated>;

/// Text up to the first NUL in a field of N bytes. What follows the NUL is kept until the text is assigned.
template <std::size_t N> struct fixed_text {
    std::array<char, N> characters;

    constexpr std::string_view view() const {
        const std::string_view all(characters.data(), N);
        return all.substr(0, all.find('\0'));
    }
    constexpr operator std::string_view() const { return view(); }

    /// Changes nothing, and returns false, if the text and its NUL do not fit.
    [[nodiscard]] constexpr bool assign(std::string_view value) {
        if (value.size() >= N) return false;
        for (std::size_t i = 0; i < N; ++i) characters[i] = i < value.size() ? value[i] : '\0';
        return true;
    }
};

namespace detail {

template <class Pass> constexpr bool read_varint(Pass& pass, i64& number) {
    constexpr std::size_t longest = 5;
    std::size_t length = 0;
    u8 last = 0x80;
    for (; last >= 0x80 && length < longest; ++length) {
        if (!pass.need(static_cast<i64>(length) + 1)) return false;
        last = static_cast<u8>(pass.at[length]);
        number |= i64{last & 0x7F} << (7 * length);
    }
    if (!pass.ensure(last < 0x80 && (last != 0 || length == 1), cause::invalid, 0, number,
                     "the length is not in its shortest form"))
        return false;
    pass.template advance<u8>(role::derived, length);
    return true;
}

template <class Pass> bool write_varint(Pass& pass, std::size_t number) {
    for (; number >= 0x80; number >>= 7)
        if (!pass.put(static_cast<u8>(number | 0x80))) return false;
    return pass.put(static_cast<u8>(number));
}

/// The bytes before the first NUL, or all of them.
constexpr std::size_t length_to_nul(const std::byte* first, std::size_t most) {
    if (!std::is_constant_evaluated() && most != 0) {
        const void* const nul = std::memchr(first, 0, most);
        return nul ? static_cast<std::size_t>(static_cast<const std::byte*>(nul) - first) : most;
    }
    std::size_t length = 0;
    while (length < most && first[length] != std::byte{}) ++length;
    return length;
}

template <class Text, class Length> struct codec<framed_text<Text, Length>> {
    using T = framed_text<Text, Length>;
    static constexpr traits info{kind::text, sizeof(Length)};
    template <class Field> static constexpr bool by_rule = Field::has(op::counted) || Field::has(op::until_end);
    template <class Field> static constexpr bool has_nul = !by_rule<Field> && std::is_same_v<Length, nul_terminated>;

    static constexpr i64 extent(const T& value) { return static_cast<i64>(value.size()); }

    template <class Pass, class Field> BINDERY_INLINE static constexpr bool read(Pass& pass, T* value, Field field) {
        i64 length = 0;
        if constexpr (by_rule<Field>)
            read_count(pass, field, 1, length);
        else if constexpr (has_nul<Field>)
            length = static_cast<i64>(length_to_nul(pass.at, pass.left()));
        else if constexpr (std::is_same_v<Length, varint_prefix>) {
            if (!read_varint(pass, length)) return false;
        } else if (!read_number<Length>(pass, length))
            return false;
        const i64 stored = length + has_nul<Field>;
        if (!(Pass::in_region ? pass.claim(1, stored) : pass.need(stored))) return false;

        const auto size = static_cast<std::size_t>(length);
        if constexpr (Pass::owns && Pass::in_region)
            fill_apart(pass, *value, size);
        else if constexpr (Pass::owns)
            fill(pass, *value, size);
        else if constexpr (Pass::builds)
            *value = T(pass.at, size);
        field.note(length);
        pass.template advance<char>(role::text, size + has_nul<Field>);
        return true;
    }

    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const T& value, Field field) {
        if constexpr (by_rule<Field>) {
            return write_count(pass, field, value.size()) && put_plain(pass, value);
        } else if constexpr (has_nul<Field>) {
            return pass.ensure(value.view().find('\0') == std::string_view::npos, cause::invalid, 0, 0,
                               "the text holds a NUL, which would end it") &&
                   put_plain(pass, value) && pass.put('\0');
        } else if constexpr (std::is_same_v<Length, varint_prefix>) {
            return write_varint(pass, value.size()) && put_plain(pass, value);
        } else {
            return pass.template put_number<Length>(extent(value)) && put_plain(pass, value);
        }
    }
};

} // namespace detail
} // namespace bindery
