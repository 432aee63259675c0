#pragma once

#include <bindery/engine/prefetch.hpp>
#include <bindery/storage/storage.hpp>

namespace bindery::detail {

template <class Count, class Pass> BINDERY_INLINE constexpr bool read_number(Pass& pass, i64& number) {
    if (!pass.need(sizeof(Count))) return false;
    number = as_number(load_as<Count, Pass::order>(pass.at));
    pass.template advance<Count>(role::derived, 1);
    return true;
}

template <class Field> struct prefix_of {
    static constexpr i64 width = Field::find(op::prefixed)->value;
    using Unsigned = unsigned_of<static_cast<std::size_t>(width < 0 ? -width : width)>;
    using type = std::conditional_t<(width < 0), std::make_signed_t<Unsigned>, Unsigned>;
};

/// Finds how many elements of `each` bytes follow, by the field's rule.
template <class Pass, class Field>
BINDERY_FOLDED constexpr bool read_count(Pass& pass, Field field, std::size_t each, i64& count) {
    if constexpr (Field::has(op::prefixed))
        return read_number<typename prefix_of<Field>::type>(pass, count);
    else if constexpr (Field::has(op::counted))
        count = field.template value_of<op::counted>(pass.around());
    else
        count = static_cast<i64>(pass.left() / each);
    return true;
}

template <class Pass, class Field> BINDERY_INLINE bool write_count(Pass& pass, Field field, std::size_t size) {
    const auto count = static_cast<i64>(size);
    if constexpr (Field::has(op::prefixed)) {
        return pass.template put_number<typename prefix_of<Field>::type>(count);
    } else if constexpr (Field::has(op::counted)) {
        const i64 wanted = field.template value_of<op::counted>(pass.around());
        return pass.ensure(wanted == count, cause::mismatch, wanted, count);
    } else {
        return true;
    }
}

/// Copies plain elements that are known to be there into a list.
template <class Pass, class T, std::size_t Inline>
BINDERY_INLINE void fill(const Pass& pass, vector<T, Inline>& values, std::size_t count) {
    T* const room = values.room_for(count, pass.state->settings->arena);
    // A copy of fixed length is a move or two, where one of any length is a call.
    if (Inline != 0 && is_verbatim<T, Pass::order> && count <= Inline && pass.left() >= Inline * sizeof(T))
        std::memcpy(room, pass.at, Inline * sizeof(T));
    else
        load_many<Pass::order>(pass.at, room, count);
    values.adopt(count);
}

// Schemas with pointers have hundreds of short lists, which share these.
template <class Pass, class T, std::size_t Inline>
BINDERY_APART void fill_apart(Pass pass, vector<T, Inline>& values, std::size_t count) {
    fill(pass, values, count);
}
template <class Pass, class T>
BINDERY_APART walked<std::size_t> put_apart(Pass pass, const T* values, std::size_t count) {
    const bool ok = pass.put_many(values, count);
    return {pass.at, ok};
}

template <class Pass, class T, std::size_t Inline>
BINDERY_INLINE bool put_plain(Pass& pass, const vector<T, Inline>& values) {
    // The same trick; what it writes too much, later members overwrite. Targets of pointers have no such order.
    if constexpr (Inline != 0 && is_verbatim<T, Pass::order> && !Pass::in_region) {
        constexpr std::size_t most = vector<T, Inline>::padded_size();
        if (const std::size_t size = values.size() * sizeof(T); size <= most && pass.left() >= most) [[likely]] {
            if (!pass.measures()) std::memcpy(pass.to(), values.padded_data(), most);
            pass.at += size;
            return true;
        }
    }
    if constexpr (Pass::in_region) {
        if (pass.measures()) {
            prefetch_start(values.data(), values.size() * sizeof(T)); // the run that writes follows at once
            return pass.add_up(values.size() * stored_size<T>);
        }
        const auto [at, ok] = put_apart(pass, values.data(), values.size());
        pass.at = at;
        return ok;
    } else {
        return pass.put_many(values.data(), values.size());
    }
}

template <class Pass, class Field>
BINDERY_INLINE constexpr bool ends_here(const Pass& pass, Field field, std::size_t count, bool assumed) {
    if constexpr (Field::has(op::repeat_while)) {
        surroundings around = pass.around(!assumed);
        around.term = static_cast<i64>(count);
        return field.template value_of<op::repeat_while>(around) == 0;
    } else {
        const surroundings around = pass.around(assumed);
        return around.knows_remaining ? pass.left() == 0 : assume(around, op::equal, 0);
    }
}

template <class List, class T> struct list_codec {
    static constexpr traits info{kind::list, 0, false, true};

    static constexpr i64 extent(const List& values) { return static_cast<i64>(values.size()); }

    template <class Pass, class Field>
    BINDERY_INLINE static constexpr bool read(Pass& pass, List* values, Field field) {
        constexpr traits element = codec<T>::info;
        constexpr bool is_open = Field::has(op::repeat_while) || (Field::has(op::until_end) && !plain<T>);
        const auto given = field.template arguments_for<T>(pass.around());
        i64 claimed = 0;
        if constexpr (!is_open) {
            // Paying first keeps nested lists from each claiming the whole file.
            constexpr bool pays = !plain<T> || Pass::in_region || element.least == 0;
            if (!read_count(pass, field, element.least, claimed) ||
                !(pays ? pass.claim(element.least, claimed) : pass.need(claimed, element.least)))
                return false;
        }
        auto count = static_cast<std::size_t>(claimed);
        [[maybe_unused]] const std::byte* const first = pass.at;

        if constexpr (plain<T> && !is_open) {
            if constexpr (Pass::owns && Pass::in_region)
                fill_apart(pass, *values, count);
            else if constexpr (Pass::owns)
                fill(pass, *values, count);
            if constexpr (Field::template asks_for<op::total_of>) {
                i64 total = 0;
                for (std::size_t i = 0; i < count; ++i)
                    total = saturate(total + as_number(load_as<T, Pass::order>(first + i * sizeof(T))));
                field.template note<op::total_of>(total);
            }
            constexpr bool governs = Field::template asks_for<op::total_of>;
            pass.template advance<T>(governs                       ? role::governing
                                     : Field::has(op::unexplained) ? role::opaque
                                                                   : role::elements,
                                     count);
        } else if constexpr (is_open) {
            static_assert(!Pass::template tours_over<T>(), "bindery: for_each_node needs lists with a count");
            if (!read_open(pass, values, field, given, count)) return false;
        } else if constexpr (Pass::template tours_over<T>()) {
            pass.state->tour->walk(pass, given, count);
        } else if constexpr (!Pass::checks && (element.fixed || Field::has(op::pointed))) {
            pass.at += count * element.least;
        } else if (count != 0) {
            if (!read_counted(pass, values, given, count)) return false;
        } else if constexpr (Pass::owns) {
            values->clear();
        }

        field.note(static_cast<i64>(count));
        if constexpr (Pass::builds && !Pass::owns) *values = List(source_of(pass, first, count, given));
        return true;
    }

    template <class Pass, class Field> BINDERY_INLINE static bool write(Pass& pass, const List& values, Field field) {
        constexpr bool is_open = Field::has(op::repeat_while) || Field::has(op::until_end);
        if (!write_count(pass, field, values.size())) return false;
        if constexpr (plain<T> && !Field::has(op::repeat_while)) {
            if (!put_plain(pass, values)) return false;
        } else if (!values.empty()) {
            if (!pass.descend()) return false;
            const auto given = field.template arguments_for<T>(pass.around());
            std::size_t index = 0;
            if constexpr (Pass::in_region)
                if (pass.measures()) prefetch_start(values.data(), values.size() * sizeof(T));
            for (const T& element : values) {
                // An element that has bytes is itself the proof that the end has not come.
                if constexpr (Field::has(op::repeat_while) || (is_open && codec<T>::info.least == 0))
                    if (!pass.ensure(!ends_here(pass, field, index, false), cause::mismatch, static_cast<i64>(index),
                                     extent(values)))
                        return false;
                prefetch_ahead(&element, values.end());
                if (!walk_element<T>(pass, &element, given, index++)) return false;
            }
            pass.ascend();
        }
        if constexpr (is_open)
            return pass.ensure(ends_here(pass, field, values.size(), true), cause::invalid, 0, extent(values),
                               "a reader would expect more elements");
        else
            return true;
    }

    template <class Pass, class Arguments>
    BINDERY_INLINE static constexpr list_source source_of(const Pass& pass, const std::byte* first, std::size_t count,
                                                          [[maybe_unused]] const Arguments& given) {
        static_assert(count_arguments<T>() <= most_list_arguments,
                      "bindery: a list's elements take at most four arguments");
        list_source source{first, pass.state->origin, pass.state->end, static_cast<u32>(count)};
        if constexpr (count_arguments<T>() != 0)
            for (std::size_t i = 0; i < count_arguments<T>(); ++i) source.given[i] = given.values[i];
        return source;
    }

private:
    /// A view only checks its elements; they are decoded when iterated.
    template <class Pass> BINDERY_INLINE static constexpr auto for_elements(const Pass& pass) {
        if constexpr (Pass::owns)
            return pass;
        else
            return typename Pass::skipping{pass.state, pass.at};
    }

    template <class Pass, class Arguments>
    BINDERY_INLINE static constexpr bool read_counted(Pass& pass, [[maybe_unused]] List* values, Arguments given,
                                                      std::size_t count) {
        if (!pass.descend()) return false;
        auto inner = for_elements(pass);
        [[maybe_unused]] T* room = nullptr;
        if constexpr (Pass::owns) room = values->room_for(count, pass.state->settings->arena);
        for (std::size_t index = 0; index < count; ++index) {
            T* element = nullptr;
            if constexpr (Pass::owns) element = new (room + index) T;
            if (!walk_element<T>(inner, element, given, index)) [[unlikely]] {
                if constexpr (Pass::owns) values->adopt(index + 1);
                return false;
            }
        }
        if constexpr (Pass::owns) values->adopt(count);
        pass.at = inner.at;
        pass.ascend();
        return true;
    }

    template <class Pass, class Field, class Arguments>
    static constexpr bool read_open(Pass& pass, [[maybe_unused]] List* values, Field field, Arguments given,
                                    std::size_t& count) {
        static_assert(!codec<T>::info.pinned, "bindery: elements with a placement or relocatable bytes need a count");
        [[maybe_unused]] constexpr std::size_t first_capacity = 8;
        if (!pass.descend()) return false;
        auto inner = for_elements(pass);
        if constexpr (Pass::owns) values->clear();
        for (; !ends_here(inner, field, count, false); ++count) {
            T* element = nullptr;
            if constexpr (Pass::owns) {
                if (count == values->capacity()) values->reserve(count == 0 ? first_capacity : 2 * count);
                element = new (values->end()) T;
                values->adopt(count + 1);
            }
            if (!inner.charge(codec<T>::info.least + 1) || !walk_element<T>(inner, element, given, count)) return false;
        }
        pass.at = inner.at;
        pass.ascend();
        return true;
    }
};

template <class T, std::size_t Inline> struct codec<vector<T, Inline>> : list_codec<vector<T, Inline>, T> {};
template <class T, std::endian Order> struct codec<view_list<T, Order>> : list_codec<view_list<T, Order>, T> {};

template <class T, std::size_t N>
requires(!plain<T>) struct codec<std::array<T, N>> {
    static constexpr traits element = codec<T>::info;
    static constexpr traits info{element.kind == kind::unsupported ? kind::unsupported : kind::array, N* element.least,
                                 element.fixed, false, element.pinned};

    template <class Pass, class Field> static constexpr bool read(Pass& pass, std::array<T, N>* values, Field field) {
        return walk(pass, values, field);
    }
    template <class Pass, class Field> static bool write(Pass& pass, const std::array<T, N>& values, Field field) {
        return walk(pass, &values, field);
    }

private:
    template <class Pass, class Values, class Field>
    BINDERY_INLINE static constexpr bool walk(Pass& pass, Values* values, Field field) {
        const auto given = field.template arguments_for<T>(pass.around());
        for (std::size_t index = 0; index < N; ++index)
            if (!walk_element<T>(pass, Pass::builds ? &(*values)[index] : nullptr, given, index)) return false;
        return true;
    }
};

} // namespace bindery::detail
