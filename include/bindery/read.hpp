#pragma once

#include <bindery/schema.hpp>

namespace bindery {

/// A checked view. It reads like its document, and remembers its source so that it can be written.
template <class Document> struct View : Document {
    using document_type = Document;
    byte_span source_bytes;
    std::span<std::byte> scratch_bytes;
    u32 max_depth;
};

namespace detail {

template <class T>
concept viewed_document = requires {
    typename T::document_type;
};

template <class T> struct profile_of { using type = little_endian; };
template <class T>
requires requires { typename T::profile; }
struct profile_of<T> {
    using type = typename T::profile;
};

/// A format's own profile: `using profile = ...` in its root, or little-endian.
template <class T> using default_profile = typename profile_of<T>::type;

/// Kept apart from the plan, which would otherwise be stored in the program.
template <class T> inline constexpr auto is_parameter = []<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<bool, sizeof...(I)>{(plan_of<T>.members[I].type.kind == kind::parameter)...};
}
(member_indices<T>{});

template <class T> constexpr const char* unknown_parameter(const options& given) {
    for (const setting& each : given.parameters) {
        if (!each.name) continue;
        if constexpr (!plain<T>) {
            const int index = find_member(member_names<T>.data(), each.name);
            if (index != none && is_parameter<T>[static_cast<std::size_t>(index)]) continue;
        }
        return each.name;
    }
    return nullptr;
}

template <class T, class Pass> BINDERY_INLINE constexpr bool read_whole(input& state, T* document) {
    Pass pass{&state, state.start};
    const bool ok = codec<T>::read(pass, document, bare_scope{}) &&
                    pass.ensure(pass.left() == 0, cause::trailing_bytes, 0, static_cast<i64>(pass.left()));
    if constexpr (Pass::owns) state.pointers.close();
    return ok;
}

/// If the defaults explain all but a file's last few bytes, it is damaged, whatever other parameters would make of it.
constexpr bool looks_damaged(const error& failure, std::size_t size) {
    constexpr i64 few = 64;
    return failure.cause == cause::trailing_bytes && failure.depth == 0 && failure.found <= few &&
           static_cast<std::size_t>(failure.found) <= size / 16;
}

/// Tries the other candidates of the parameters. `first` ends with the trial that fits, or got furthest.
template <class T, class Pass> BINDERY_COLD constexpr bool read_by_trial(input& first, byte_span bytes, T* document) {
    if (looks_damaged(first.failure, bytes.size())) return false;
    for (u32 trial = 1, trials = first.trials; trial < trials; ++trial) {
        input state(bytes, *first.settings);
        state.trial = trial;
        state.visitor = first.visitor;
        if constexpr (Pass::builds) start_afresh(*document);
        const bool ok = read_whole<T, Pass>(state, document);
        if (ok || state.failure.offset > first.failure.offset) first.trial = trial;
        if (ok) return true;
        if (first.trial == trial) first.failure = state.failure;
        if (state.trials > trials) trials = state.trials;
    }
    return false;
}

template <class T> constexpr bool infers() {
    if constexpr (plain<T>)
        return false;
    else
        return plan_of<T>.infers;
}

template <class T> BINDERY_INLINE constexpr bool accepts(input& state, byte_span bytes) {
    if (bytes.size() > max_file_size) [[unlikely]]
        return state.fail(state.start, cause::too_large, max_file_size, static_cast<i64>(bytes.size()), nullptr), false;
    if (state.settings != &default_options)
        if (const char* const name = unknown_parameter<T>(*state.settings))
            return state.fail(state.start, cause::unknown_parameter, 0, 0, name), false;
    return true;
}

template <class T, class Pass> BINDERY_INLINE constexpr bool read_file(input& state, byte_span bytes, T* document) {
    if (!accepts<T>(state, bytes)) return false;
    if (read_whole<T, Pass>(state, document)) return true;
    if constexpr (infers<T>())
        return read_by_trial<T, Pass>(state, bytes, document);
    else
        return false;
}

template <class T> BINDERY_COLD constexpr void give_up(result<T>& partial, const error& failure) {
    start_afresh(*partial);
    partial.fail(failure);
}

template <class T, std::endian Order> constexpr result<View<T>> view_as(byte_span bytes, const options& given) {
    // A view skips most bytes, so the processor sees no pattern, and would wait for each field in turn.
    if (!std::is_constant_evaluated() && bytes.size() <= prefetched_start) prefetch_start(bytes.data(), bytes.size());
    result<View<T>> viewed(uncleared{});
    viewed->source_bytes = bytes;
    viewed->scratch_bytes = given.scratch;
    viewed->max_depth = given.max_depth;
    input state(bytes, given);
    if (!read_file<T, reader<Order, reading::view>>(state, bytes, &*viewed)) [[unlikely]]
        give_up(viewed, state.failure);
    return viewed;
}

template <class T, std::endian Order> result<T> read_as(byte_span bytes, const options& given) {
    result<T> owned_document(uncleared{});
    input state(bytes, given);
    if (!read_file<T, reader<Order, reading::own>>(state, bytes, &*owned_document)) [[unlikely]]
        give_up(owned_document, state.failure);
    return owned_document;
}

} // namespace detail

/// Checks the bytes once, and gives a document that points into them. It uses no heap, at any alignment.
template <template <class> class Format, class Profile = detail::default_profile<Format<owned>>>
constexpr auto view(byte_span bytes, const options& given = default_options) {
    return detail::view_as<Format<viewed<Profile::order>>, Profile::order>(bytes, given);
}
template <template <class, class> class Format, class Profile>
constexpr auto view(byte_span bytes, const options& given = default_options) {
    return detail::view_as<Format<viewed<Profile::order>, Profile>, Profile::order>(bytes, given);
}

/// Gives a document that owns its values, and can be edited.
template <template <class> class Format, class Profile = detail::default_profile<Format<owned>>>
result<Format<owned>> read(byte_span bytes, const options& given = default_options) {
    return detail::read_as<Format<owned>, Profile::order>(bytes, given);
}
template <template <class, class> class Format, class Profile>
result<Format<owned, Profile>> read(byte_span bytes, const options& given = default_options) {
    return detail::read_as<Format<owned, Profile>, Profile::order>(bytes, given);
}
/// For a record that needs no storage, or one that is spelt out with `owned`.
template <class Document, class Profile = detail::default_profile<Document>>
result<Document> read(byte_span bytes, const options& given = default_options) {
    return detail::read_as<Document, Profile::order>(bytes, given);
}

} // namespace bindery
