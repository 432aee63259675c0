#pragma once

#include <bindery/members/list.hpp>

/// Bytes that carry no value: signatures and padding.
namespace bindery {

/// A signature: these bytes, on every platform.
template <literal Bytes> struct magic { using builtin = void; };

struct Fill {
    vector<std::byte> content;
    u32 instead_of; ///< it is written while `aligned` asks for this many zeros, so that an edit heals it

    static constexpr auto rules = layout(field("content", unexplained));
};

/// Zeros up to `aligned`. With `counted`, a file may have another number of bytes here.
template <storage S> struct padding { using builtin = void; };
template <> struct padding<owned> {
    using builtin = void;
    std::optional<Fill> unusual;
};

namespace detail {

BINDERY_INLINE constexpr std::size_t distance_to_multiple(i64 position, i64 multiple) {
    if (multiple <= 1 || position < 0) return 0;
    const auto step = static_cast<u32>(multiple);
    const auto at = static_cast<u32>(position);
    return (step & (step - 1)) == 0 ? (0 - at) & (step - 1) : (step - at % step) % step;
}

inline bool is_all_zero(const std::byte* first, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i)
        if (first[i] != std::byte{}) return false;
    return true;
}

template <class Pass> BINDERY_COLD constexpr bool compare_bytes(Pass pass, const char* signature, std::size_t size) {
    for (std::size_t i = 0; i < size && i < pass.left(); ++i) {
        const auto wanted = static_cast<u8>(signature[i]);
        const auto found = static_cast<u8>(pass.at[i]);
        if (!Pass{pass.state, pass.at + i}.ensure(found == wanted, cause::wrong_magic, wanted, found)) return false;
    }
    return pass.need(static_cast<i64>(size));
}

template <class Pass>
BINDERY_SHARED constexpr bool has_signature(const Pass& pass, const char* signature, std::size_t size) {
    return (!std::is_constant_evaluated() && pass.left() >= size && std::memcmp(pass.at, signature, size) == 0) ||
           compare_bytes(pass, signature, size);
}

template <literal Bytes> struct codec<magic<Bytes>> {
    static constexpr std::size_t size = Bytes.view().size();
    static constexpr traits info{kind::magic, size, true};

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool read(Pass& pass, magic<Bytes>*, Field field) {
        if constexpr (Pass::checks)
            if (!has_signature(pass, Bytes.characters, size)) return false;
        field.note(1);
        pass.template advance<char>(role::magic, size);
        return true;
    }
    static constexpr i64 extent(const magic<Bytes>&) { return 1; }
    template <class Pass, class Field> static bool write(Pass& pass, const magic<Bytes>&, Field) {
        return pass.put_many(Bytes.characters, size);
    }
};

template <class S> struct codec<padding<S>> {
    static constexpr traits info{kind::padding};

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] padding<S>* value, Field field) {
        const std::size_t usual = usual_size(pass, field);
        auto claimed = static_cast<i64>(usual);
        if constexpr (Field::has(op::counted)) claimed = field.template value_of<op::counted>(pass.around());
        if (!pass.need(claimed)) return false;
        const auto size = static_cast<std::size_t>(claimed);
        if constexpr (Pass::owns)
            if (size != usual || !is_all_zero(pass.at, size))
                value->unusual = Fill{{pass.at, pass.at + size}, static_cast<u32>(usual)};
        pass.template advance<std::byte>(role::padding, size);
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const padding<S>& value, Field field) {
        const std::size_t usual = usual_size(pass, field);
        const bool kept = value.unusual && value.unusual->instead_of == usual &&
                          (Field::has(op::counted) || value.unusual->content.size() == usual);
        return kept ? put_plain(pass, value.unusual->content) : pass.put_zeros(usual);
    }

private:
    template <class Pass, class Field> static constexpr std::size_t usual_size(const Pass& pass, Field field) {
        return distance_to_multiple(pass.here(), field.template value_of<op::aligned>(pass.around()));
    }
};

} // namespace detail
} // namespace bindery
