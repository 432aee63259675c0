#pragma once

#include <bindery/members/filler.hpp>

namespace bindery {

/// A record stored under a reversible transform of the same length, such as a cipher, up to the end of the file or
/// of the enclosing `sized` member. `counted` gives the record's own bytes where padding follows. `Transform` has:
///
///     static constexpr std::array<const char*, N> takes;    the arguments that `with` must give
///     static std::size_t block_size(const u32* arguments);  the stored size is a multiple of this
///     static void decode(const u32* arguments, byte_span stored, std::byte* plain);
///     static void encode(const u32* arguments, std::span<std::byte> in_place);
template <storage S, class Transform, class T> struct layer {
    using builtin = void;
    T plain;
    bytes<S> padding;

    constexpr T* operator->() { return &plain; }
    constexpr const T* operator->() const { return &plain; }

    static constexpr auto rules = layout(field("padding", unexplained));
};

namespace detail {

template <class S, class Transform, class T> struct codec<layer<S, Transform, T>> {
    using Layer = layer<S, Transform, T>;
    static constexpr traits info{codec<T>::info.kind == kind::unsupported ? kind::unsupported : kind::layer};

    template <class Pass, class Field> static bool read(Pass& pass, Layer* value, Field field) {
        static_assert(Pass::checks, "bindery: a viewed layer cannot be inside a list's elements");
        const auto key = key_of(pass, field, std::make_index_sequence<Transform::takes.size()>{});
        const std::size_t stored = pass.left();
        const std::size_t short_by =
            distance_to_multiple(static_cast<i64>(stored), static_cast<i64>(Transform::block_size(key.data())));
        auto size = static_cast<i64>(stored);
        if constexpr (Field::has(op::counted)) size = field.template value_of<op::counted>(pass.around());
        if (!pass.need(size) || !pass.need(static_cast<i64>(stored + short_by))) return false;

        input& state = *pass.state;
        [[maybe_unused]] std::conditional_t<Pass::owns, buffer, int> temporary{};
        std::byte* plain = nullptr;
        if constexpr (Pass::owns) {
            plain = temporary.room_for(stored);
        } else {
            const std::span<std::byte> scratch = state.settings->scratch.subspan(state.scratch_used);
            if (!pass.ensure(scratch.size() >= stored, cause::buffer_too_small, static_cast<i64>(stored),
                             static_cast<i64>(scratch.size())))
                return false;
            plain = scratch.data();
            state.scratch_used += stored;
        }
        Transform::decode(key.data(), {pass.at, stored}, plain);

        const window outer = state;
        const std::size_t outer_offset = std::exchange(state.start_offset, state.offset_of(pass.at));
        const std::byte* const outer_start = std::exchange(state.start, plain);
        state.origin = plain;
        state.end = plain + size;
        Pass inner{&state, plain};
        if constexpr (Pass::visits) inner.visitor().enter("plain");
        if (!walk_record<T>(inner, Pass::builds ? &value->plain : nullptr,
                            field.template arguments_for<T>(pass.around())) ||
            !inner.ensure(inner.left() == 0, cause::trailing_bytes, 0, static_cast<i64>(inner.left())))
            return failed_inside(inner, "plain");
        if constexpr (Pass::visits) inner.visitor().leave();

        const std::size_t rest = stored - static_cast<std::size_t>(size);
        if constexpr (Pass::owns)
            value->padding.assign(inner.at, inner.at + rest);
        else if constexpr (Pass::builds)
            value->padding = bytes<S>(list_source{inner.at, nullptr, nullptr, static_cast<u32>(rest)});
        inner.template advance<std::byte>(role::padding, rest);
        if constexpr (Pass::visits) pass.visitor().template layer<Transform>(key.data(), state.start_offset, stored);

        static_cast<window&>(state) = outer;
        state.start = outer_start;
        state.start_offset = outer_offset;
        pass.at += stored;
        field.note(size);
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const Layer& value, Field field) {
        const auto key = key_of(pass, field, std::make_index_sequence<Transform::takes.size()>{});
        const std::size_t start = pass.at;
        const i64 origin = std::exchange(pass.state->origin, static_cast<i64>(start));
        if (!walk_record<T>(pass, &value.plain, field.template arguments_for<T>(pass.around())))
            return failed_inside(pass, "plain");
        pass.state->origin = origin;

        const std::size_t size = pass.at - start;
        field.note(static_cast<i64>(size));
        const auto block = static_cast<i64>(Transform::block_size(key.data()));
        const bool fits = block > 1 && distance_to_multiple(static_cast<i64>(size + value.padding.size()), block) == 0;
        if (!(fits ? put_plain(pass, value.padding)
                   : pass.put_zeros(distance_to_multiple(static_cast<i64>(size), block))))
            return false;
        if (!pass.measures()) Transform::encode(key.data(), {pass.state->data + start, pass.at - start});
        return true;
    }

private:
    template <class Pass, class Field, std::size_t... N>
    static auto key_of(const Pass& pass, Field field, std::index_sequence<N...>) {
        return std::array<u32, sizeof...(N)>{field.template argument<Transform::takes, N>(pass.around())...};
    }
};

} // namespace detail
} // namespace bindery
