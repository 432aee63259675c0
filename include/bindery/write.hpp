#pragma once

#include <bindery/read.hpp>

namespace bindery {
namespace detail {

template <class T>
concept owned_document = !viewed_document<T>;

template <class Profile, class T>
inline constexpr std::endian order_for =
    std::conditional_t<std::is_void_v<Profile>, default_profile<T>, Profile>::order;

template <std::endian Order, class T>
BINDERY_APART bool run_writer(output& state, const T& document, std::size_t& size) {
    writer<Order> pass{&state, 0};
    const bool ok = codec<T>::write(pass, document, bare_scope{});
    size = pass.at;
    return ok;
}

template <class T> constexpr bool needs_measure() {
    if constexpr (plain<T>)
        return false;
    else
        return plan_of<T>.needs_measure;
}

/// Measures, asks `room(size)` for a span, and writes into it.
template <std::endian Order, class T, class Room> result<std::size_t> measure_and_write(const T& document, Room room) {
    for (bool follows_departures = true;; follows_departures = false) {
        output state;
        state.follows_departures = follows_departures;
        std::size_t size = 0;
        if (!run_writer<Order>(state, document, size)) return state.failure;
        const std::span<std::byte> out = room(size);
        if (out.size() < size)
            return make_error(cause::buffer_too_small, 0, static_cast<i64>(size), static_cast<i64>(out.size()));
        state.start_writing(out.first(size));
        std::size_t written = 0;
        if (!run_writer<Order>(state, document, written)) return state.failure;
        if (written != size)
            return make_error(cause::mismatch, written, static_cast<i64>(size), static_cast<i64>(written));
        if (!state.departures_clash) return size;
    }
}

/// Most documents need no measuring if the buffer is large enough, so that is tried first. After any failure, the
/// measured run finds the right error.
template <std::endian Order, class T, class Room>
result<std::size_t> write_into(const T& document, std::span<std::byte> ready, Room room) {
    prefetch_start(&document, sizeof document);
    if constexpr (!needs_measure<T>()) {
        output state;
        state.data = ready.data();
        state.end = ready.size() < max_file_size ? ready.size() : max_file_size;
        std::size_t size = 0;
        if (!ready.empty() && run_writer<Order>(state, document, size) && state.assumed.hold(state.end - size))
            return size;
    }
    return measure_and_write<Order>(document, room);
}

} // namespace detail

/// The size that `write` would give.
template <class Profile = void, detail::owned_document T> result<std::size_t> measure(const T& document) {
    detail::output state;
    std::size_t size = 0;
    if (!detail::run_writer<detail::order_for<Profile, T>>(state, document, size)) return state.failure;
    return size;
}

/// Writes into the caller's bytes, any of which may change, and gives the size of the file.
template <class Profile = void, detail::owned_document T>
result<std::size_t> write(const T& document, std::span<std::byte> out) {
    return detail::write_into<detail::order_for<Profile, T>>(document, out, [out](std::size_t) { return out; });
}

/// Replaces the buffer's content, reusing its memory. After a failure it is empty.
template <class Profile = void, detail::owned_document T> result<std::size_t> write(const T& document, buffer& out) {
    const std::size_t ready = out.capacity();
    const auto room = [&out](std::size_t size) { return std::span(out.room_for(size), size); };
    result<std::size_t> size = detail::write_into<detail::order_for<Profile, T>>(document, room(ready), room);
    out.adopt(*size);
    return size;
}

template <class Profile = void, detail::owned_document T> result<buffer> write(const T& document) {
    result<buffer> out;
    if (const auto size = write<Profile>(document, *out); !size) out = size.error();
    return out;
}

} // namespace bindery
