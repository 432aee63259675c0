#pragma once

#include <bindery/pointers/places.hpp>
#include <bindery/pointers/records.hpp>

#include <algorithm>
#include <map>

namespace bindery::detail {

inline constexpr u32 nowhere = 0xFFFFFFFF;

/// What one pointer leads to.
struct target {
    u32 address;
    u32 size;
    u32 next; ///< in its phase
    u16 alignment;
    bool is_null_if_empty;
};

/// A pointer that a writer has measured: where it lies, and whose presence decides whether it is listed.
struct site {
    u32 holder; ///< a target, or `nowhere` for an offset from the origin
    u32 offset;
    u32 leads_to; ///< a target, or `nowhere` if it is always listed
};

/// The targets under one placement.
struct region {
    u32 first;
    u32 last;
    u32 start;
    u32 end;
    placement<owned>* owner;    ///< when reading
    const Departures* followed; ///< when writing
    bool has_overlaps;
    u32 last_target_end = 0; ///< when writing
};

struct open_pool {
    const void* type;
    void* entries;
    u32 number; ///< when reading, a serial number; when writing, where its entries start in `pooled`
    u32 size;
};

struct pooled_entry {
    u32 index;
    u32 arguments; ///< a hash: the same bytes read with other arguments are another entry
    bool is_read;
};

struct pooled_target {
    u32 target;
    u32 arguments;
};

struct opaque_range {
    relocatable<owned>* value;
    u32 open_target; ///< its target if it runs up to the next one, else `nowhere`
    u32 region;      ///< or `nowhere`
};

/// What owned reading and writing note about pointers. Targets are numbered as a walk meets them, which is the same
/// in every pass, and chained by phase as the walk leaves them, which puts a target before what points to it.
class ledger {
public:
    vector<target> targets;
    vector<region> regions;
    vector<u32> listed; ///< where the pointers since the last relocations lie
    vector<open_pool> pools;

    // Reading only.
    vector<opaque_range> opaque;
    vector<u32> left_out; ///< pointers that a rule explains but does not list
    std::map<u64, pooled_entry> pool_entries;
    u32 pools_opened = 0;
    u32 unresolved_region = 0;
    i64 copied_twice = 0;

    // Writing only.
    vector<site> sites;
    vector<pooled_target> pooled; ///< for each pool entry
    vector<u32> tables;           ///< for each relocations, its count and its entries
    buffer overlapping;           ///< where targets that overlap are written first, one after another
    bool is_apart = false;
    std::size_t next_apart = 0;
    std::size_t region_origin = 0;
    u32 holder = nowhere;
    u32 next_target = 0, next_region = 0, next_pooled = 0, next_table = 0;

    static ledger& of(ledger_handle& handle) {
        if (!handle.book) [[unlikely]]
            create(handle);
        return *handle.book;
    }

    BINDERY_APART static void create(ledger_handle& handle) {
        ledger* const kept = std::exchange(spare(), nullptr);
        handle = {kept ? kept : new ledger, retire, [](ledger* book) { book->rewind(); }};
    }

    BINDERY_INLINE void list(u32 place) { listed.push_back(place); }

    /// In a region, where a pointer lies is known only once its holder has been placed.
    BINDERY_INLINE void list_measured(bool in_region, u32 place, u32 leads_to) {
        if (in_region)
            sites.push_back({holder, place, leads_to});
        else
            list(place);
    }

    BINDERY_APART void add_null_target(i64 alignment, int phase) {
        close_target(open_target(0, alignment, true), 0, phase);
    }

    BINDERY_APART void open_region() {
        regions.push_back({static_cast<u32>(targets.size()), 0, 0, 0, nullptr, nullptr, false});
        std::fill_n(heads_, phase_count, nowhere);
    }

    BINDERY_INLINE u32 open_target(u32 address, i64 alignment, bool is_null_if_empty) {
        targets.push_back({address, 0, nowhere, static_cast<u16>(alignment), is_null_if_empty});
        return static_cast<u32>(targets.size() - 1);
    }

    BINDERY_INLINE void close_target(u32 number, std::size_t size, int phase) {
        target* const all = targets.data();
        all[number].size = static_cast<u32>(size);
        (heads_[phase] == nowhere ? heads_[phase] : all[tails_[phase]].next) = number;
        tails_[phase] = number;
    }

    /// Where a target is to be written. The writer's bytes become those that hold it, and end with it.
    BINDERY_INLINE std::size_t start_of(const target& place, output& state) {
        std::size_t start = region_origin + place.address;
        if (is_apart) [[unlikely]] {
            start = std::exchange(next_apart, next_apart + place.size);
            state.data = overlapping.data();
        }
        state.end = start + place.size;
        return start;
    }

    i64 placed_bytes(int phase) const {
        i64 total = 0;
        for (u32 number = heads_[phase]; number != nowhere; number = targets[number].next)
            total += targets[number].size;
        return total;
    }

    /// The placement order of the open region: calls `place(number, target, usual address)`, which sets or keeps the
    /// target's address. Returns where the last target ends.
    template <class Place> BINDERY_INLINE u64 in_order(u64 cursor, Place place) {
        target* const all = targets.data();
        for (const u32 head : heads_)
            for (u32 number = head; number != nowhere; number = all[number].next) {
                target& next = all[number];
                const bool is_null = next.size == 0 && next.is_null_if_empty;
                place(number, next,
                      is_null ? 0 : cursor + distance_to_multiple(static_cast<i64>(cursor), next.alignment));
                if (next.address != 0) cursor = u64{next.address} + next.size;
            }
        return cursor;
    }

    std::span<target> targets_of(const region& area) { return {targets.data() + area.first, area.last - area.first}; }

    u32 shape_of(const region& area) {
        hasher hash;
        for (const target& each : targets_of(area)) hash.add(each.size);
        return hash.value;
    }

    /// The open region's targets that have bytes, by address. Even a file that departs mostly has them in order.
    vector<target> by_address() {
        vector<target> sorted;
        sorted.reserve(targets.size() - regions.back().first);
        in_order(0, [&sorted](u32, const target& each, u64) {
            if (each.size != 0) sorted.push_back(each);
        });
        const auto is_before = [](const target& a, const target& b) { return a.address < b.address; };
        if (!std::is_sorted(sorted.begin(), sorted.end(), is_before))
            std::sort(sorted.begin(), sorted.end(), is_before);
        return sorted;
    }

    open_pool* find_pool(const void* type) {
        for (std::size_t i = pools.size(); i-- > 0;)
            if (pools[i].type == type) return &pools[i];
        return nullptr;
    }

private:
    /// Each thread keeps its last ledger, unless that grew large: small files would spend their time allocating.
    static ledger*& spare() {
        struct keeper {
            ledger* book = nullptr;
            ~keeper() { delete std::exchange(book, nullptr); }
        };
        thread_local keeper kept;
        return kept.book;
    }

    static void retire(ledger* book) {
        constexpr std::size_t large = 65536;
        const std::size_t room = book->targets.capacity() + book->listed.capacity() + book->pooled.capacity() +
                                 book->regions.capacity() + book->tables.capacity() + book->opaque.capacity() +
                                 book->overlapping.capacity();
        if (room > large || spare()) return delete book;
        spare() = book;
        [](auto&... lists) { (lists.clear(), ...); }(book->targets, book->regions, book->listed, book->pools,
                                                     book->opaque, book->left_out, book->pool_entries, book->sites,
                                                     book->pooled, book->tables);
        book->rewind();
        book->holder = nowhere;
        book->next_region = book->unresolved_region = 0;
        book->copied_twice = 0;
    }

    void rewind() { next_target = next_pooled = next_table = 0; }

    u32 heads_[phase_count];
    u32 tails_[phase_count];
};

} // namespace bindery::detail
