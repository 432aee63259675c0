#pragma once

#include <bindery/engine/reader.hpp>
#include <bindery/storage/vector.hpp>

namespace bindery::detail {

struct output {
    std::byte* data = nullptr;
    std::size_t end = 0;
    i64 origin = 0;
    u32 depth_left = default_max_depth;
    u32 open_targets = 0;
    bool is_measured = false;
    bool follows_departures = true;
    bool departures_clash = false; ///< an edit cannot be stored in records that overlap
    /// Sizes that measuring found, in the order that writing needs them.
    vector<i64, 16> tape;
    std::size_t played = 0;
    ledger_handle pointers;
    error failure; ///< left unset until something fails

    output() {}
    output(const output&) = delete;
    output& operator=(const output&) = delete;
    ~output() { pointers.close(); }

    void start_writing(std::span<std::byte> room) {
        data = room.data();
        end = room.size();
        is_measured = true;
        played = 0;
        if (pointers.book) pointers.rewind(pointers.book);
    }

    BINDERY_COLD void fail(std::size_t at, cause why, i64 expected, i64 found, const char* note) {
        failure = make_error(why, at, expected, found, note);
    }
};

/// A writing pass. The one that measures stores nothing and leaves most checks to the one that follows.
template <std::endian Order, bool Measures, bool InRegion = false> struct writer {
    static constexpr bool reads = false;
    static constexpr bool measures = Measures;
    static constexpr bool checks = !Measures;
    static constexpr bool builds = true;
    static constexpr bool in_region = InRegion;
    static constexpr std::endian order = Order;

    using position = std::size_t;
    using regional = writer<Order, Measures, true>;
    template <class T> using pointer = const T*;

    output* state;
    position at;

    BINDERY_INLINE std::size_t left() const { return state->end - at; }
    BINDERY_INLINE i64 here() const { return static_cast<i64>(at) - state->origin; }
    BINDERY_INLINE std::byte* to() const { return state->data + at; }

    BINDERY_INLINE surroundings around(bool assumed = false) const {
        const bool knows_end = !Measures && (!InRegion || state->open_targets == 0);
        return {nullptr, static_cast<i64>(left()), here(), 0, Order, true, knows_end, assumed};
    }

    /// A check that measuring cannot go on without.
    BINDERY_INLINE bool insist(bool holds, cause why, i64 expected = 0, i64 found = 0,
                               const char* note = nullptr) const {
        if (!holds) [[unlikely]]
            return state->fail(at, why, expected, found, note), false;
        return true;
    }
    BINDERY_INLINE bool ensure(bool holds, cause why, i64 expected = 0, i64 found = 0,
                               const char* note = nullptr) const {
        return Measures || insist(holds, why, expected, found, note);
    }
    BINDERY_INLINE bool need(std::size_t bytes) const {
        return ensure(bytes <= left(), cause::buffer_too_small, static_cast<i64>(at + bytes),
                      static_cast<i64>(state->end));
    }

    BINDERY_INLINE bool descend() const { return insist(state->depth_left-- != 0, cause::too_deep, default_max_depth); }
    BINDERY_INLINE void ascend() const { ++state->depth_left; }

    template <std::endian ValueOrder = Order, bool HasRoom = false, class T> BINDERY_INLINE bool put(const T& value) {
        if constexpr (!Measures) {
            if (!HasRoom && !need(stored_size<T>)) return false;
            store<ValueOrder>(to(), value);
        }
        at += stored_size<T>;
        return true;
    }

    /// Writes a count, size or tag, which must fit its field.
    template <class T, std::endian ValueOrder = Order, bool HasRoom = false>
    BINDERY_INLINE bool put_number(i64 number) {
        const auto narrowed = static_cast<T>(number);
        return ensure(as_number(narrowed) == number, cause::value_out_of_range, sizeof(T), number) &&
               put<ValueOrder, HasRoom>(narrowed);
    }

    template <class T> BINDERY_INLINE bool put_many(const T* values, std::size_t count) {
        if constexpr (!Measures) {
            if (!need(count * stored_size<T>)) return false;
            store_many<Order>(to(), values, count);
        }
        at += count * stored_size<T>;
        return true;
    }

    BINDERY_INLINE bool put_zeros(std::size_t count) {
        if constexpr (!Measures) {
            if (!need(count)) return false;
            if (count != 0) std::memset(to(), 0, count);
        }
        at += count;
        return true;
    }

    void enter(auto) const {}
    void leave() const {}
};

} // namespace bindery::detail
