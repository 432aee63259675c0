#pragma once

#include <bindery/pointers/follow.hpp>

/// Shared pointers, links, and the pools that hold their targets.
namespace bindery::detail {

template <class T> inline constexpr char pool_type = 0;

template <class T, class Pass> open_pool* pool_for(const Pass& pass) {
    open_pool* const found = book_of(pass).find_pool(&pool_type<T>);
    if (!found) pass.state->fail(pass.at, cause::invalid, 0, 0, "the schema has no pool for this pointer");
    return found;
}

/// The entry for an address, which is made, empty, on its first mention.
template <class T> pooled_entry& entry_at(ledger& book, const open_pool& holder, u32 address) {
    auto& entries = *static_cast<vector<T>*>(holder.entries);
    const auto [place, is_new] = book.pool_entries.try_emplace(
        u64{holder.number} << 32 | address, pooled_entry{static_cast<u32>(entries.size()), 0, false});
    if (is_new) entries.resize(entries.size() + 1);
    return place->second;
}

template <class T, class Pass, class Field>
u32 hash_arguments([[maybe_unused]] const Pass& pass, [[maybe_unused]] Field field) {
    if constexpr (count_arguments<T>() == 0)
        return 0;
    else
        return hash_of(field.template arguments_for<T>(pass.around()).values);
}

template <class S, class T> struct codec<pool<S, T>> {
    static constexpr traits info{kind::pool, 0, true};

    template <class Pass, class Field>
    static constexpr bool read([[maybe_unused]] Pass& pass, [[maybe_unused]] pool<S, T>* value, Field) {
        if constexpr (Pass::owns) {
            ledger& book = ledger::of(pass.state->pointers);
            value->clear();
            book.pools.push_back({&pool_type<T>, static_cast<vector<T>*>(value), book.pools_opened++, 0});
        }
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const pool<S, T>& value, Field) {
        ledger& book = ledger::of(pass.state->pointers);
        const auto size = static_cast<u32>(value.size());
        book.pools.push_back({&pool_type<T>, const_cast<T*>(value.data()), book.next_pooled, size});
        book.next_pooled += size;
        if (pass.measures()) book.pooled.resize(book.next_pooled, {nowhere, 0});
        return true;
    }

    template <class Pass, class Field>
    static constexpr bool close([[maybe_unused]] Pass& pass, [[maybe_unused]] pool<S, T>* value, Field) {
        if constexpr (Pass::reads) {
            if constexpr (Pass::owns) {
                // While reading, `size` counts the entries that were read and not only linked to.
                const u32 entries_read = pool_for<T>(pass)->size;
                forget(book_of(pass));
                return pass.ensure(entries_read == value->size(), cause::invalid, 0, 0,
                                   "a link leads to none of the records that it may name");
            }
        } else {
            forget(book_of(pass));
        }
        return true;
    }

private:
    static void forget(ledger& book) { book.pools.erase(book.find_pool(&pool_type<T>)); }
};

template <class S, class T> struct codec<shared<S, T>> {
    static constexpr traits info{kind::shared, pointer_size, true};
};

template <class S, class T> struct pointer_rules<shared<S, T>> : pointer_word<true> {
    template <class Pass, class Field>
    static constexpr bool follow(const Pass& pass, [[maybe_unused]] shared<S, T>* value, Field field) {
        static_assert(!codec<T>::info.pinned, "bindery: a shared record cannot hold relocatable bytes directly");
        if constexpr (!Pass::reads) {
            return write(pass, *value, field);
        } else {
            const auto address = static_cast<u32>(field.template recall<op::address_of>());
            if (address == 0) return true;
            if constexpr (Pass::owns) {
                return read_owned(pass, *value, field, address);
            } else {
                if constexpr (Pass::builds) {
                    const auto given = field.template arguments_for<T>(pass.around());
                    *value = {list<S, T>(codec<list<S, T>>::source_of(pass, pass.state->origin + address, 1, given)),
                              address};
                }
                if constexpr (Pass::checks)
                    return read_target<T>(typename Pass::skipping{pass.state, pass.at}, nullptr, field, address);
                else
                    return true;
            }
        }
    }

private:
    template <class Pass, class Field>
    static bool read_owned(const Pass& pass, shared<S, T>& value, Field field, u32 address) {
        open_pool* const holder = pool_for<T>(pass);
        if (!holder) return false;
        auto& entries = *static_cast<vector<T>*>(holder->entries);
        pooled_entry& entry = entry_at<T>(book_of(pass), *holder, address);
        const u32 given = hash_arguments<T>(pass, field);
        if (!entry.is_read || entry.arguments != given) {
            if (entry.is_read) {
                entry.index = static_cast<u32>(entries.size());
                entries.resize(entries.size() + 1);
            }
            value.index = entry.index;
            entry = {value.index, given, true};
            ++holder->size;
            T target{}; // reading it may grow the pool
            if (!read_target(pass, &target, field, address)) return false;
            entries[value.index].~T();
            new (&entries[value.index]) T(std::move(target));
        } else {
            value.index = entry.index;
        }
        list_pointer<Field>(pass, field.template recall<op::offset_of>());
        return true;
    }

    template <class Pass, class Field> static bool write(const Pass& pass, const shared<S, T>& value, Field field) {
        if (!value) return point_at(pass, field, nowhere), true;
        const open_pool* const holder = pool_for<T>(pass);
        if (!holder || !pass.insist(value.index < holder->size, cause::bad_index, holder->size, value.index))
            return false;
        ledger& book = book_of(pass);
        pooled_target& entry = book.pooled[holder->number + value.index];
        const u32 given = hash_arguments<T>(pass, field);
        if (pass.measures() && entry.target == nowhere) entry = {book.next_target, given};
        const u32 number = entry.target;
        if (!pass.insist(entry.arguments == given, cause::invalid, 0, value.index,
                         "the records that share this entry disagree about its layout"))
            return false;
        if (number == book.next_target &&
            !write_target(pass, static_cast<const T*>(holder->entries)[value.index], field))
            return false;
        point_at(pass, field, number);
        return true;
    }
};

template <class S, class T> struct codec<link<S, T>> {
    static constexpr traits info{kind::link, pointer_size, true};

    template <class Pass, class Field>
    static constexpr bool read(Pass& pass, [[maybe_unused]] link<S, T>* value, Field) {
        [[maybe_unused]] const i64 place = pass.here();
        u32 address = 0;
        if ((!Field::is_covered && !pass.need(pointer_size)) || !read_pointer(pass, address)) return false;
        if constexpr (Pass::owns) {
            if (address == 0) return true;
            const open_pool* const holder = pool_for<T>(pass);
            if (!holder) return false;
            value->index = entry_at<T>(book_of(pass), *holder, address).index;
            list_pointer<Field>(pass, place);
        } else if constexpr (Pass::builds) {
            value->address = address;
        }
        return true;
    }

    template <class Pass, class Field> static bool write(Pass& pass, const link<S, T>& value, Field) {
        if (!value) return pass.put(u32{0});
        const open_pool* const holder = pool_for<T>(pass);
        if (!holder || !pass.insist(value.index < holder->size, cause::bad_index, holder->size, value.index))
            return false;
        list_pointer<Field>(pass, pass.here());
        if (pass.measures()) return pass.put(u32{0});
        const ledger& book = book_of(pass);
        const u32 number = book.pooled[holder->number + value.index].target;
        return pass.ensure(number != nowhere, cause::bad_index, holder->size, value.index) &&
               pass.put(book.targets[number].address);
    }
};

} // namespace bindery::detail
