#pragma once

#include <bindery/pointers/ledger.hpp>

/// After reading: finds how a file departs from the schema's placement order.
namespace bindery::detail {

inline void size_open_ranges(ledger& book, const region& area, const std::byte* origin) {
    vector<u32> starts;
    for (opaque_range* range = book.opaque.end();
         range != book.opaque.begin() && (--range)->region + 1 == book.regions.size();) {
        if (range->open_target == nowhere) continue;
        if (starts.empty()) {
            for (const target& each : book.targets_of(area)) starts.push_back(each.address);
            std::sort(starts.begin(), starts.end());
        }
        target& own = book.targets[range->open_target];
        const auto [first, next] = std::equal_range(starts.begin(), starts.end(), own.address);
        const u32 start = range->value->address;
        const u32 end = std::max(start, next == starts.end() ? area.end : *next);
        own.size = end - own.address;
        // Ten thousand pointers to one undescribed record would each copy it.
        book.copied_twice += next - first > 1 ? own.size : 0;
        if (book.copied_twice <= max_work_factor * area.end) range->value->content.assign(origin + start, origin + end);
    }
}

inline Departures& departures_of(ledger& book, const region& area) {
    std::optional<Departures>& departures = area.owner->departures;
    if (!departures) departures = Departures{area.start, area.end, book.shape_of(area), {}, {}, {}, 0};
    return *departures;
}

BINDERY_APART inline void record_departures(ledger& book, const region& area, const std::byte* origin) {
    Departures& found = departures_of(book, area);
    book.in_order(area.start, [&](u32 number, const target& each, u64 usual) {
        if (each.address != usual) found.moves.push_back({number - area.first, each.address});
    });
    u32 covered = area.start;
    const auto keep_gap = [&](u32 end) {
        for (u32 left = most_implied_zeros; left != 0 && covered < end && origin[covered] == std::byte{}; --left)
            ++covered;
        for (u32 left = most_implied_zeros; left != 0 && covered < end && origin[end - 1] == std::byte{}; --left) --end;
        if (covered < end) found.gaps.push_back({covered, {origin + covered, origin + end}});
    };
    for (const target& each : book.by_address()) {
        keep_gap(each.address);
        covered = std::max(covered, each.address + each.size);
    }
    keep_gap(area.end);
}

/// Returns false if the region's undescribed records would take too much memory.
BINDERY_APART inline bool survey_region(ledger& book, placement<owned>& owner, const std::byte* origin, u32 end,
                                        i64 alignment) {
    region& area = book.regions.back();
    area.last = static_cast<u32>(book.targets.size());
    area.end = end;
    area.owner = &owner;
    owner.departures.reset();
    size_open_ranges(book, area, origin);

    bool is_usual = true;
    u32 covered = area.start;
    book.in_order(area.start, [&](u32, const target& each, u64 usual) {
        is_usual = is_usual && each.address == usual &&
                   (usual <= covered || is_all_zero(origin + covered, each.address - covered));
        if (each.address != 0) covered = each.address + each.size;
    });
    is_usual = is_usual && covered + distance_to_multiple(covered, alignment) == end &&
               is_all_zero(origin + covered, end - covered);
    if (!is_usual) record_departures(book, area, origin);
    return book.copied_twice <= max_work_factor * end;
}

} // namespace bindery::detail
