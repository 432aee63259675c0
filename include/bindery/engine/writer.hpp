#pragma once

#include <bindery/engine/reader.hpp>
#include <bindery/storage/vector.hpp>

namespace bindery::detail {

struct output {
    std::byte* data = nullptr;
    std::size_t end = max_file_size;
    i64 origin = 0;
    u32 depth_left = default_max_depth;
    u32 open_targets = 0;
    u32 last_target_end = 0; ///< of the placement that is being written, from the origin
    u32 placement_end = 0;
    bool is_measured = false;
    bool follows_departures = true;
    bool departures_clash = false; ///< an edit cannot be stored in records that overlap
    /// Sizes that measuring found, in the order that writing needs them.
    vector<i64, 16> tape;
    std::size_t played = 0;
    assumptions assumed;
    ledger_handle pointers;
    error failure; ///< left unset until something fails

    output() {}
    output(const output&) = delete;
    output& operator=(const output&) = delete;
    ~output() { pointers.close(); }

    /// Where the next `count` sizes are on the tape.
    std::size_t advance_tape(std::size_t count) {
        played += count;
        if (played > tape.size()) tape.resize(played);
        return played - count;
    }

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
    BINDERY_COLD bool fail_unless_measuring(std::size_t at, cause why, i64 expected, i64 found, const char* note) {
        if (data) fail(at, why, expected, found, note);
        return !data;
    }
    BINDERY_COLD void fail_room(std::size_t at, std::size_t bytes) {
        const auto needed = static_cast<i64>(u64{at} + bytes);
        if (data)
            fail(at, cause::buffer_too_small, needed, static_cast<i64>(end), nullptr);
        else
            fail(at, cause::too_large, max_file_size, needed, nullptr);
    }
};

/// The writing pass. Without `output::data` it only measures, and then leaves most checks to the run that follows.
/// That is a flag, not a second template, because each pass costs seconds of compile time on a large schema.
template <std::endian Order, bool InRegion = false> struct writer {
    static constexpr bool reads = false;
    static constexpr bool checks = true;
    static constexpr bool builds = true;
    static constexpr bool visits = false;
    static constexpr bool in_region = InRegion;
    static constexpr std::endian order = Order;

    using position = std::size_t;
    using regional = writer<Order, true>;

    output* state;
    position at;

    BINDERY_INLINE bool measures() const { return state->data == nullptr; }
    BINDERY_INLINE std::size_t left() const { return state->end - at; }
    BINDERY_INLINE i64 here() const { return static_cast<i64>(at) - state->origin; }
    BINDERY_INLINE std::byte* to() const { return state->data + at; }

    BINDERY_INLINE surroundings around(bool assumed = false) const {
        const bool in_target = InRegion && state->open_targets != 0;
        // Only padding follows the last target, so it does no harm if a reader finds room for more there.
        const bool is_followed = in_target && !measures() && here() + static_cast<i64>(left()) < state->last_target_end;
        const i64 remaining = is_followed ? state->placement_end - here() : static_cast<i64>(left());
        const bool knows_remaining = is_followed || (!in_target && !measures() && state->is_measured);
        return {nullptr, remaining,       here(),  0, Order,
                true,    knows_remaining, assumed, 0, InRegion ? nullptr : &state->assumed};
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
        return holds || state->fail_unless_measuring(at, why, expected, found, note);
    }
    BINDERY_INLINE bool need(std::size_t bytes) const {
        if (bytes > left()) [[unlikely]]
            return state->fail_room(at, bytes), false;
        return true;
    }

    BINDERY_INLINE bool descend() const { return insist(state->depth_left-- != 0, cause::too_deep, default_max_depth); }
    BINDERY_INLINE void ascend() const { ++state->depth_left; }

    template <std::endian ValueOrder = Order, bool HasRoom = false, class T> BINDERY_INLINE bool put(const T& value) {
        if constexpr (!HasRoom)
            if (!need(stored_size<T>)) return false;
        if (!measures()) store<ValueOrder>(to(), value);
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
        if (!need(count * stored_size<T>)) return false;
        if (!measures()) store_many<Order>(to(), values, count);
        at += count * stored_size<T>;
        return true;
    }

    /// All that measuring does with bytes.
    BINDERY_INLINE bool add_up(std::size_t bytes) { return need(bytes) && (at += bytes, true); }

    bool put_zeros(std::size_t count) {
        if (!need(count)) return false;
        if (!measures() && count != 0) std::memset(to(), 0, count);
        at += count;
        return true;
    }
};

} // namespace bindery::detail
