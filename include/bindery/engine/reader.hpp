#pragma once

#include <bindery/engine/evaluate.hpp>
#include <bindery/error.hpp>
#include <bindery/options.hpp>

namespace bindery::detail {

/// Bookkeeping for pointers. Only schemas that have pointers define it, so it brings its own functions.
class ledger;
struct ledger_handle {
    ledger* book = nullptr;
    void (*release)(ledger*) = nullptr;
    void (*rewind)(ledger*) = nullptr;

    void close() {
        if (book) release(book);
        book = nullptr;
    }
};

/// All that is needed to decode bytes that were checked before.
struct window {
    const std::byte* origin = nullptr;
    const std::byte* end = nullptr;
    u32 lowest_target = 0xFFFFFFFF;
};

/// With a visitor for one type of record in them; see tree.hpp.
template <class Tour> struct toured : window { Tour* tour; };

struct input : window {
    const std::byte* start;
    std::size_t start_offset = 0; ///< of `start` in the file: inside a layer, `start` is in another buffer
    const options* settings;
    i64 work_left;
    u32 depth_left;
    u32 trial = 0;  ///< which candidates the inferred parameters take, a digit each
    u32 trials = 1; ///< how many combinations they have
    std::size_t scratch_used = 0;
    void* visitor = nullptr;
    ledger_handle pointers;
    error failure; ///< left unset until something fails

    constexpr input(byte_span bytes, const options& given)
        : window{bytes.data(), bytes.data() + bytes.size()}, start(bytes.data()), settings(&given),
          work_left(max_work_factor * static_cast<i64>(bytes.size()) + 65536), depth_left(given.max_depth) {}

    constexpr std::size_t offset_of(const std::byte* at) const {
        return start_offset + static_cast<std::size_t>(at - start);
    }

    BINDERY_COLD constexpr void fail(const std::byte* at, cause why, i64 expected, i64 found, const char* note) {
        failure = make_error(why, offset_of(at), expected, found, note);
    }
    BINDERY_COLD constexpr void fail_count(const std::byte* at, i64 count, std::size_t each) {
        if (count < 0)
            fail(at, cause::negative_count, 0, count, nullptr);
        else
            fail(at, cause::truncated, multiply(count, static_cast<i64>(each)), end - at, nullptr);
    }
};

enum class reading : u8 {
    check,  ///< tests the bytes and builds nothing
    view,   ///< tests them and builds a view
    own,    ///< tests them and builds an owned document
    skip,   ///< passes over checked bytes
    decode, ///< builds a view of checked bytes
};

/// A reading pass: small enough to travel in two registers.
template <std::endian Order, reading Mode, bool InRegion = false, class Visitor = void> struct reader {
    static constexpr bool reads = true;
    static constexpr bool checks = Mode <= reading::own;
    static constexpr bool builds = Mode != reading::check && Mode != reading::skip;
    static constexpr bool owns = Mode == reading::own;
    static constexpr bool visits = checks && !std::is_void_v<Visitor>;
    static constexpr bool tours = !checks && !std::is_void_v<Visitor>;
    /// Under a `placement`, where pointers may lead to the same bytes many times.
    static constexpr bool in_region = InRegion;
    static constexpr std::endian order = Order;

    using position = const std::byte*;
    using regional = reader<Order, Mode, true, Visitor>;
    using skipping =
        reader<Order, checks ? reading::check : reading::skip, InRegion, std::conditional_t<checks, Visitor, void>>;

    std::conditional_t<checks, input, std::conditional_t<tours, toured<Visitor>, window>>* state;
    position at;

    template <class T> static constexpr bool tours_over() {
        if constexpr (tours) return std::is_same_v<T, typename Visitor::node>;
        return false;
    }

    static constexpr bool measures() { return false; }
    BINDERY_INLINE constexpr std::size_t left() const { return static_cast<std::size_t>(state->end - at); }
    BINDERY_INLINE constexpr i64 here() const { return at - state->origin; }

    BINDERY_FOLDED constexpr surroundings around(bool = false) const {
        return {at, state->end - at, here(), state->lowest_target, Order};
    }

    BINDERY_FOLDED constexpr bool ensure([[maybe_unused]] bool holds, [[maybe_unused]] cause why,
                                         [[maybe_unused]] i64 expected = 0, [[maybe_unused]] i64 found = 0,
                                         [[maybe_unused]] const char* note = nullptr) const {
        if constexpr (checks)
            if (!holds) [[unlikely]]
                return state->fail(at, why, expected, found, note), false;
        return true;
    }

    BINDERY_SHARED constexpr bool need(i64 bytes) const { return need(bytes, 1); }
    /// Whether `count` elements of at least `each` bytes can follow.
    BINDERY_INLINE constexpr bool need([[maybe_unused]] i64 count, [[maybe_unused]] std::size_t each) const {
        if constexpr (checks)
            if (static_cast<u64>(count) > (each == 0 ? max_file_size : left() / each)) [[unlikely]]
                return state->fail_count(at, count, each), false;
        return true;
    }

    /// A view cannot remember what it has seen, so all passes pay for their work from one budget.
    BINDERY_INLINE constexpr bool charge([[maybe_unused]] std::size_t bytes) const {
        if constexpr (checks)
            return ensure((state->work_left -= static_cast<i64>(bytes)) >= 0, cause::too_much_work, max_work_factor);
        else
            return true;
    }

    BINDERY_INLINE constexpr bool descend() const {
        if constexpr (checks)
            return ensure(state->depth_left-- != 0, cause::too_deep, state->settings->max_depth);
        else
            return true;
    }
    BINDERY_FOLDED constexpr void ascend() const {
        if constexpr (checks) ++state->depth_left;
    }

    /// Checks and pays for `count` elements of at least `each` bytes.
    BINDERY_SHARED constexpr bool claim(std::size_t each, i64 count) const {
        return need(count, each) && charge(static_cast<std::size_t>(count) * (each != 0 ? each : 1));
    }

    /// Moves past `count` plain values that are known to be there.
    template <class T, std::endian ValueOrder = Order>
    BINDERY_INLINE constexpr void advance([[maybe_unused]] role what, std::size_t count) {
        if constexpr (visits) visitor().template values<T, ValueOrder>(what, state->offset_of(at), at, count);
        at += count * stored_size<T>;
    }

    constexpr auto& visitor() const { return *static_cast<Visitor*>(state->visitor); }
};

} // namespace bindery::detail
