#pragma once

#include <bindery/pointers/ledger.hpp>

/// Before and after writing: gives the targets their addresses, and fills in what lies between them.
namespace bindery::detail {

/// Places the targets as the file had them. Returns false if the record no longer fits the document.
BINDERY_APART inline bool follow_departures(ledger& book, region& area, const Departures& record, i64 alignment) {
    const auto holds = [&record](u64 address, u64 size) {
        return address >= record.start && address + size <= record.end;
    };
    if (record.shape != book.shape_of(area) || !holds(record.start, 0) || record.end > max_file_size) return false;
    u64 accounted = 2 * most_implied_zeros;
    for (const target& each : book.targets_of(area)) accounted += u64{each.size} + 2 * most_implied_zeros;
    for (const Gap& gap : record.gaps) {
        if (!holds(gap.address, gap.content.size())) return false;
        accounted += gap.content.size();
    }
    if (record.end - record.start > accounted) return false;
    for (const u32 place : record.pointers)
        if (!holds(place, pointer_size)) return false;

    const u32 shift = area.start - record.start;
    const i64 distance = i64{area.start} - record.start;
    bool fits = alignment <= 1 || distance % alignment == 0;
    const Move* move = record.moves.begin();
    book.in_order(record.start, [&](u32 number, target& each, u64 usual) {
        const bool moved = move != record.moves.end() && move->target == number - area.first;
        const u64 address = moved ? move++->address : usual;
        const bool is_null = address == 0 && each.size == 0 && each.is_null_if_empty;
        fits = fits && (is_null || (address != 0 && holds(address, each.size) &&
                                    (each.alignment <= 1 || distance % each.alignment == 0)));
        each.address = static_cast<u32>(address);
    });
    if (!fits || move != record.moves.end()) return false;

    for (target& each : book.targets_of(area))
        if (each.address != 0) each.address += shift;
    for (const u32 place : record.pointers) book.listed.push_back(place + shift);
    u32 covered = 0;
    for (const target& each : book.by_address()) {
        area.has_overlaps = area.has_overlaps || each.address < covered;
        covered = std::max(covered, each.address + each.size);
    }
    area.last_target_end = covered;
    area.end = record.end + shift;
    area.followed = &record;
    return true;
}

/// Ends the measuring of a region.
BINDERY_APART inline bool arrange_region(output& state, const placement<owned>& owner, std::size_t at, i64 alignment) {
    ledger& book = *state.pointers.book;
    region& area = book.regions.back();
    area.last = static_cast<u32>(book.targets.size());
    if (!owner.departures || !state.follows_departures ||
        !follow_departures(book, area, *owner.departures, alignment)) {
        if (owner.departures && owner.departures->pinned) return state.fail(at, cause::unmovable, 0, 0, nullptr), false;
        u64 last = area.start;
        book.in_order(area.start, [&last](u32, target& each, u64 usual) {
            each.address = static_cast<u32>(usual);
            last = std::max(last, usual + each.size);
        });
        if (last > max_file_size)
            return state.fail(at, cause::too_large, max_file_size, static_cast<i64>(last), nullptr), false;
        area.last_target_end = static_cast<u32>(last);
        area.end = static_cast<u32>(last + distance_to_multiple(static_cast<i64>(last), alignment));
    }
    const target* const all = book.targets.data();
    for (const site& pointer : book.sites)
        if (pointer.leads_to == nowhere || all[pointer.leads_to].address != 0)
            book.listed.push_back((pointer.holder == nowhere ? 0 : all[pointer.holder].address) + pointer.offset);
    book.sites.clear();
    return true;
}

/// Targets that overlap were written apart. Puts them in place, and says whether they agree on their common bytes.
inline bool merge_overlapping(ledger& book, const region& area, std::byte* origin) {
    const auto for_each_target = [&](auto action) {
        const std::byte* apart = book.overlapping.data();
        for (const target& each : book.targets_of(area)) {
            if (each.size != 0) action(origin + each.address, apart, each.size);
            apart += each.size;
        }
    };
    bool agree = true;
    for_each_target([](std::byte* to, const std::byte* from, u32 size) { std::memcpy(to, from, size); });
    for_each_target([&agree](std::byte* to, const std::byte* from, u32 size) {
        agree = agree && std::memcmp(to, from, size) == 0;
    });
    return agree;
}

/// Before a region's targets are written: zeros, and the gaps' content, wherever no target will be.
inline void clear_region(ledger& book, const region& area, std::byte* origin) {
    if (area.followed) {
        std::memset(origin + area.start, 0, area.end - area.start);
        for (const Gap& gap : area.followed->gaps)
            std::copy(gap.content.begin(), gap.content.end(),
                      origin + area.start + (gap.address - area.followed->start));
        return;
    }
    u32 last = area.start;
    for (const target& each : book.targets_of(area)) {
        if (each.address == 0) continue;
        // The padding before a target is shorter than its alignment; what else this clears is written later.
        const u32 before = std::min<u32>(each.alignment, each.address - area.start);
        if (before == pointer_size)
            std::memset(origin + each.address - pointer_size, 0, pointer_size);
        else if (each.alignment > 1)
            std::memset(origin + each.address - before, 0, before);
        last = std::max(last, each.address + each.size);
    }
    std::memset(origin + last, 0, area.end - last);
}

template <std::endian Order> void shift_pointer(std::byte* word, u32 shift) {
    const u32 address = load_as<u32, Order>(word);
    if (address != 0) store<Order>(word, address + shift);
}

} // namespace bindery::detail
