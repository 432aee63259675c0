#pragma once

#include <bindery/pointers/survey.hpp>

/// After reading: compares a file's relocation table with the pointers that the rules met.
namespace bindery::detail {

/// Hands listed words that no pointer rule met, in ascending order, to the opaque bytes or the region they lie in.
template <std::endian Order> class stray_pointers {
public:
    stray_pointers(ledger& book, const std::byte* origin) : book_(book), origin_(origin), after_(book.opaque.begin()) {
        std::sort(book.opaque.begin(), book.opaque.end(),
                  [](const auto& a, const auto& b) { return a.value->address < b.value->address; });
    }

    /// Lists those that find a home.
    void adopt(std::span<const u32> places) {
        while (!places.empty()) {
            const std::size_t in_opaque = adopt_in_opaque(places);
            const auto run = places.first(std::max<std::size_t>(in_opaque, 1));
            if (in_opaque != 0 || adopt_in_region(run[0]))
                book_.listed.insert(book_.listed.end(), run.data(), run.data() + run.size());
            places = places.subspan(run.size());
        }
    }

private:
    u32 word_at(u32 place) const { return load_as<u32, Order>(origin_ + place); }

    /// Gives how many of the first places lie in one range of opaque bytes.
    std::size_t adopt_in_opaque(std::span<const u32> places) {
        while (after_ != book_.opaque.end() && after_->value->address <= places[0]) ++after_;
        if (after_ == book_.opaque.begin()) return 0;
        relocatable<owned>& holder = *after_[-1].value;
        const u32 start = holder.address;
        const u32 next = after_ == book_.opaque.end() ? nowhere : after_->value->address;
        const auto is_held = [&](u32 place) {
            return place < next && u64{place} + pointer_size <= start + holder.content.size();
        };
        if (!is_held(places[0])) return 0;

        const std::span<const u32> held(places.begin(), std::partition_point(places.begin(), places.end(), is_held));
        std::transform(held.begin(), held.end(), holder.pointers.extend(held.size()),
                       [start](u32 place) { return place - start; });
        const auto leaves = [&](u32 place) {
            return word_at(place) != 0 && word_at(place) - start > holder.content.size();
        };
        if (after_[-1].region != nowhere && std::any_of(held.begin(), held.end(), leaves))
            departures_of(book_, book_.regions[after_[-1].region]).pinned = 1;
        return held.size();
    }

    bool adopt_in_region(u32 place) {
        const region* area =
            std::partition_point(book_.regions.begin() + book_.unresolved_region, book_.regions.end(),
                                 [place](const region& each) { return each.end < u64{place} + pointer_size; });
        if (area == book_.regions.end() || place < area->start || word_at(place) == 0) return false;
        Departures& found = departures_of(book_, *area);
        found.pointers.push_back(place);
        const Gap* gap = std::partition_point(found.gaps.begin(), found.gaps.end(), [place](const Gap& each) {
            return each.address + each.content.size() <= place;
        });
        if (gap == found.gaps.end() || gap->address >= place + pointer_size) found.pinned = 1;
        return true;
    }

    ledger& book_;
    const std::byte* origin_;
    const opaque_range* after_; ///< the first that starts past the last word
};

/// For a table with more or other entries than the pointer rules met, as every file with an undescribed chunk has.
template <std::endian Order>
BINDERY_APART void reconcile_table(ledger& book, relocations<owned>& owner, const std::byte* origin,
                                   const std::byte* table, std::size_t count) {
    vector<u32> entries;
    load_many<Order>(table, entries.room_for(count), count);
    entries.adopt(count);
    vector<u32> ascending = entries;
    sort_unique(ascending);

    const std::size_t met = book.listed.size();
    sort_unique(book.left_out);
    stray_pointers<Order>(book, origin).adopt(difference(difference(ascending, book.listed), book.left_out));
    std::inplace_merge(book.listed.begin(), book.listed.begin() + met, book.listed.end());
    if (entries == book.listed) return;
    owner.unusual = StoredEntries{std::move(entries), hash_of(book.listed)};
    if (ascending == book.listed) return;
    if (const vector<u32> unlisted = difference(book.listed, ascending); !unlisted.empty())
        owner.unusual->first_unlisted = unlisted[0];
}

template <std::endian Order>
void survey_table(ledger& book, relocations<owned>& owner, const std::byte* origin, const std::byte* table,
                  std::size_t count) {
    sort_unique(book.listed);
    const u32* const listed = book.listed.data();
    u32 mismatch = count != book.listed.size();
    if (mismatch == 0)
        for (std::size_t i = 0; i < count; ++i) mismatch |= load_as<u32, Order>(table + i * pointer_size) ^ listed[i];
    if (mismatch != 0) reconcile_table<Order>(book, owner, origin, table, count);
    book.listed.clear();
    book.opaque.clear();
    book.left_out.clear();
    book.unresolved_region = static_cast<u32>(book.regions.size());
}

} // namespace bindery::detail
