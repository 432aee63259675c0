#pragma once

#include <bindery/pointers/arrange.hpp>
#include <bindery/pointers/pools.hpp>
#include <bindery/pointers/reconcile.hpp>

/// Everything that a schema with pointers needs. This file has the members that hold targets and list pointers.
namespace bindery::detail {

template <class Pass> BINDERY_SHARED constexpr bool pass_over_targets(Pass& pass) {
    const u32 lowest = pass.state->lowest_target;
    if (!pass.ensure(lowest >= pass.here(), cause::invalid, 0, lowest,
                     "a pointer leads to before the place of its targets"))
        return false;
    pass.at = pass.state->end;
    return true;
}

template <class S> struct codec<placement<S>> {
    static constexpr traits info{kind::placement, 0, false, false, true};

    template <class Pass> static constexpr void open(const Pass& pass) {
        if constexpr (Pass::reads) {
            pass.state->lowest_target = nowhere;
            if constexpr (Pass::visits) pass.visitor().placement(pass.state->offset_of(pass.at), pass.at, pass.left());
            if constexpr (Pass::owns) {
                // All of these bytes will be copied, in an order that the processor cannot foresee.
                constexpr std::size_t most_prefetched = 65536;
                prefetch_start(pass.at, pass.left(), most_prefetched);
                ledger::of(pass.state->pointers).open_region();
            }
        } else if (pass.measures()) {
            ledger::of(pass.state->pointers).open_region();
        } else {
            prepare(*pass.state);
        }
    }

    template <class Pass, class Field> static constexpr bool read(Pass&, placement<S>*, Field) { return true; }
    template <class Pass, class Field> static bool write(Pass&, const placement<S>&, Field) { return true; }

    template <class Pass, class Field>
    static constexpr bool close(Pass& pass, [[maybe_unused]] placement<S>* value, Field field) {
        [[maybe_unused]] const i64 alignment = field.template value_of<op::aligned>(pass.around());
        [[maybe_unused]] const auto start = static_cast<u32>(pass.here());
        if constexpr (Pass::reads) {
            if (!pass_over_targets(pass)) return false;
            if constexpr (Pass::owns) {
                book_of(pass).regions.back().start = start;
                if (!pass.ensure(survey_region(book_of(pass), *value, pass.state->origin, static_cast<u32>(pass.here()),
                                               alignment),
                                 cause::too_much_work, max_work_factor))
                    return false;
                note_phases(book_of(pass), field);
            }
        } else if (pass.measures()) {
            ledger& book = book_of(pass);
            book.regions.back().start = start;
            if (!arrange_region(*pass.state, *value, pass.at, alignment)) return false;
            note_phases(book, field);
            if (!pass.need(book.regions.back().end - start)) return false;
            pass.at += book.regions.back().end - start;
        } else {
            const region& area = book_of(pass).regions[book_of(pass).next_region++];
            if (!pass.ensure(area.start == start, cause::mismatch, area.start, start)) return false;
            if (area.followed) finish<Pass::order>(*pass.state, area);
            pass.at += area.end - start;
        }
        return true;
    }

private:
    template <std::size_t Slot = 0, class Field> static void note_phases(const ledger& book, Field field) {
        if constexpr (Slot < Field::whole.slots.size) {
            constexpr slot wanted = Field::whole.slots.items[Slot];
            if constexpr (wanted.fact == op::placed_bytes)
                field.slots[Slot] = book.placed_bytes(static_cast<int>(wanted.phase));
            note_phases<Slot + 1>(book, field);
        }
    }

    BINDERY_APART static void prepare(output& state) {
        ledger& book = *state.pointers.book;
        const region& area = book.regions[book.next_region];
        book.region_origin = static_cast<std::size_t>(state.origin);
        state.last_target_end = area.last_target_end;
        state.placement_end = area.end;
        book.is_apart = area.has_overlaps;
        book.next_apart = 0;
        if (area.has_overlaps) {
            std::size_t size = 0;
            for (const target& each : book.targets_of(area)) size += each.size;
            book.overlapping.room_for(size);
        }
        clear_region(book, area, state.data + state.origin);
    }

    template <std::endian Order> static void finish(output& state, const region& area) {
        std::byte* const origin = state.data + state.origin;
        if (area.has_overlaps && !merge_overlapping(*state.pointers.book, area, origin)) state.departures_clash = true;
        const u32 shift = area.start - area.followed->start;
        for (const u32 place : area.followed->pointers) shift_pointer<Order>(origin + u32{place + shift}, shift);
    }
};

template <class S> struct codec<relocations<S>> {
    static constexpr traits info{kind::relocations, 0, false, true};

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] relocations<S>* value, Field field) {
        i64 count = 0;
        if (!read_count(pass, field, pointer_size, count) || !pass.need(count, pointer_size)) return false;
        const auto size = static_cast<std::size_t>(count);
        if constexpr (Pass::owns)
            survey_table<Pass::order>(ledger::of(pass.state->pointers), *value, pass.state->origin, pass.at, size);
        field.note(count);
        pass.template advance<u32>(role::derived, size);
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const relocations<S>& value, Field field) {
        ledger& book = ledger::of(pass.state->pointers);
        if (pass.measures()) {
            sort_unique(book.listed);
            if (value.unusual && value.unusual->instead_of == hash_of(book.listed))
                book.listed.assign(value.unusual->entries.begin(), value.unusual->entries.end());
            book.tables.push_back(static_cast<u32>(book.listed.size()));
            book.tables.insert(book.tables.end(), book.listed.begin(), book.listed.end());
            book.listed.clear();
        }
        const std::span<const u32> entries(book.tables.data() + book.next_table + 1, book.tables[book.next_table]);
        book.next_table += static_cast<u32>(entries.size() + 1);
        field.note(static_cast<i64>(entries.size()));
        return write_count(pass, field, entries.size()) && pass.put_many(entries.data(), entries.size());
    }
};

template <class S> struct codec<relocatable<S>> {
    static constexpr traits info{kind::relocatable, 0, false, false, true};
    template <class Field> static constexpr bool is_open = !Field::has(op::counted) && !Field::has(op::until_end);

    static constexpr i64 extent(const relocatable<S>& value) { return static_cast<i64>(value.content.size()); }

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] relocatable<S>* value, Field field) {
        static_assert(!is_open<Field> || Pass::in_region,
                      "bindery: relocatable bytes need a count, or a pointer to them");
        i64 count = 0;
        if constexpr (!is_open<Field>)
            if (!read_count(pass, field, 1, count) || !pass.need(count) ||
                !pass.charge(static_cast<std::size_t>(count)))
                return false;
        const auto size = static_cast<std::size_t>(count);
        if constexpr (Pass::owns) {
            ledger& book = ledger::of(pass.state->pointers);
            fill(pass, value->content, size);
            value->address = static_cast<u32>(pass.here());
            book.opaque.push_back({value,
                                   is_open<Field> && book.targets.size() > book.regions.back().first
                                       ? static_cast<u32>(book.targets.size() - 1)
                                       : nowhere,
                                   Pass::in_region ? static_cast<u32>(book.regions.size() - 1) : nowhere});
        } else if constexpr (Pass::builds) {
            value->content = bytes<S>(list_source{pass.at, nullptr, nullptr, static_cast<u32>(size)});
        }
        field.note(count);
        pass.template advance<std::byte>(role::opaque, size);
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const relocatable<S>& value, Field field) {
        if (!write_count(pass, field, value.content.size())) return false;
        const Pass start = pass;
        if (!put_plain(pass, value.content)) return false;
        const u32 shift = static_cast<u32>(start.here()) - value.address;
        if (shift == 0 && pass.state->is_measured) return true;
        for (const u32 offset : value.pointers) {
            if (!start.insist(u64{offset} + pointer_size <= value.content.size(), cause::bad_pointer, extent(value),
                              offset))
                return false;
            list_pointer<bare_scope>(pass, start.here() + offset);
            if (!pass.measures()) shift_pointer<Pass::order>(start.to() + offset, shift);
        }
        return true;
    }
};

} // namespace bindery::detail
