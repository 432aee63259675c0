#pragma once

#include <bindery/members/text.hpp>

#include <variant>

/// Rows whose column types are known only at run time. They stay packed, which is three times as fast as a variant
/// for each cell.
namespace bindery {

/// In the order of `cell`'s alternatives.
enum class cell_type : u8 { int8, uint8, int16, uint16, int32, uint32, string, float32, float64, int64, uint64 };

/// A cell's value. Its text points into the table.
using cell = std::variant<i8, u8, i16, u16, i32, u32, std::string_view, f32, f64, i64, u64>;

inline constexpr std::size_t cell_type_count = std::variant_size_v<cell>;

constexpr cell_type type_of(const cell& value) { return static_cast<cell_type>(value.index()); }

/// Calls `use` with zero or the empty text, of the type that such a cell holds.
template <std::size_t I = 0, class Use> BINDERY_INLINE constexpr auto with_blank(cell_type type, Use&& use) {
    if constexpr (I + 1 < cell_type_count)
        if (static_cast<std::size_t>(type) != I) return with_blank<I + 1>(type, use);
    return use(std::variant_alternative_t<I, cell>{});
}

constexpr cell blank_cell(cell_type type) {
    return with_blank(type, [](auto blank) { return cell(blank); });
}

namespace detail {

template <class Table> struct table_codec;

inline constexpr std::endian cell_order = std::endian::little;
using cell_length = i32;

/// For text, the size of its length.
constexpr std::size_t fixed_size_of(cell_type type) {
    constexpr u8 sizes[cell_type_count]{1, 1, 2, 2, 4, 4, sizeof(cell_length), 4, 8, 8, 8};
    return sizes[static_cast<std::size_t>(type)];
}

constexpr const std::byte* skip_cell(cell_type type, const std::byte* at) {
    return at + fixed_size_of(type) + (type == cell_type::string ? load_as<u32, cell_order>(at) : 0);
}

/// Calls `use` with a stored cell's value.
template <class Use> BINDERY_INLINE auto with_cell(cell_type type, const std::byte* at, Use&& use) {
    return with_blank(type, [&]<class T>(T) {
        if constexpr (is_scalar<T>)
            return use(load_as<T, cell_order>(at));
        else
            return use(T(reinterpret_cast<const char*>(at + sizeof(cell_length)), load_as<u32, cell_order>(at)));
    });
}

inline cell load_cell(cell_type type, const std::byte* at) {
    return with_cell(type, at, [](auto held) { return cell(held); });
}

template <class T> void append_cell(buffer& packed, const T& held) {
    if constexpr (std::is_same_v<T, cell>) {
        std::visit([&packed](const auto& value) { append_cell(packed, value); }, held);
    } else if constexpr (is_scalar<T>) {
        store<cell_order>(packed.extend(sizeof held), held);
    } else {
        append_cell(packed, static_cast<cell_length>(held.size()));
        held.copy(reinterpret_cast<char*>(packed.extend(held.size())), held.size());
    }
}

/// What owned and viewed tables can both do, given `column_type`, `row_start` and the counts.
template <class Table> class table_access {
public:
    /// Takes time in proportion to the column's number, and in a view to the row's too.
    cell at(std::size_t row, std::size_t column) const {
        const std::byte* place = self().row_start(row);
        for (std::size_t i = 0; i < column; ++i) place = skip_cell(self().column_type(i), place);
        return load_cell(self().column_type(column), place);
    }

    /// Empty if there is no such cell, or it has another type. Text is `std::string_view`.
    template <class T> std::optional<T> get(std::size_t row, std::size_t column) const {
        if (row >= self().row_count() || column >= self().column_count()) return std::nullopt;
        const cell value = at(row, column);
        const T* const held = std::get_if<T>(&value);
        return held ? std::optional<T>(*held) : std::nullopt;
    }

    /// Calls `visit(row, column, value)` for each cell, in one pass. It may take a `cell`, or each type for itself.
    template <class Visit> BINDERY_INLINE void for_each_cell(Visit&& visit) const {
        const std::byte* place = self().row_count() != 0 ? self().row_start(0) : nullptr;
        for (std::size_t row = 0, rows = self().row_count(), columns = self().column_count(); row < rows; ++row)
            for (std::size_t column = 0; column < columns; ++column) {
                const cell_type type = self().column_type(column);
                with_cell(type, std::exchange(place, skip_cell(type, place)),
                          [&](const auto& held) { visit(row, column, held); });
            }
    }

private:
    const Table& self() const { return static_cast<const Table&>(*this); }
};

} // namespace detail

class owned_table : public detail::table_access<owned_table> {
public:
    owned_table() = default;
    explicit owned_table(vector<cell_type> columns) : columns_(std::move(columns)) {}

    std::size_t row_count() const { return starts_.size(); }
    std::size_t column_count() const { return columns_.size(); }
    cell_type column_type(std::size_t column) const { return columns_[column]; }
    const vector<cell_type>& column_types() const { return columns_; }
    const std::byte* row_start(std::size_t row) const { return packed_.data() + starts_[row]; }

    /// Edits change nothing, and return false, if a cell does not exist or a value has another type than its column.
    /// They take time in proportion to the bytes after the place of the edit.
    [[nodiscard]] bool insert_row(std::size_t row, std::span<const cell> values) {
        if (row > row_count() || values.size() != column_count()) return false;
        buffer added;
        for (std::size_t column = 0; column < values.size(); ++column) {
            if (type_of(values[column]) != columns_[column]) return false;
            detail::append_cell(added, values[column]);
        }
        const u32 start = offset_of(row);
        if (!splice(row, start, 0, added)) return false;
        starts_.insert(starts_.begin() + row, start);
        return true;
    }
    [[nodiscard]] bool append_row(std::span<const cell> values) { return insert_row(row_count(), values); }
    [[nodiscard]] bool append_row(std::initializer_list<cell> values) {
        return append_row(std::span(values.begin(), values.size()));
    }

    /// The quick way to fill a table: `give(value)` is called for each column, and sets a value of the column's type.
    /// Its text must not lie in this table.
    template <class Give> [[nodiscard]] bool append_row_from(Give give) {
        const std::size_t start = packed_.size();
        const auto append = [&]<class T>(T value) {
            give(value);
            if constexpr (!detail::is_scalar<T>)
                if (value.size() > max_file_size - packed_.size()) return false;
            detail::append_cell(packed_, value);
            return packed_.size() <= max_file_size;
        };
        for (const cell_type type : columns_)
            if (static_cast<std::size_t>(type) >= cell_type_count || !with_blank(type, append))
                return packed_.adopt(start), false;
        starts_.push_back(static_cast<u32>(start));
        return true;
    }

    [[nodiscard]] bool erase_row(std::size_t row) {
        if (row >= row_count() || !splice(row + 1, starts_[row], offset_of(row + 1) - starts_[row], {})) return false;
        starts_.erase(starts_.begin() + row);
        return true;
    }

    [[nodiscard]] bool set(std::size_t row, std::size_t column, const cell& value) {
        if (row >= row_count() || column >= column_count() || type_of(value) != columns_[column]) return false;
        const std::byte* place = row_start(row);
        for (std::size_t i = 0; i < column; ++i) place = detail::skip_cell(columns_[i], place);
        buffer added;
        detail::append_cell(added, value);
        return splice(row + 1, static_cast<std::size_t>(place - packed_.data()),
                      static_cast<std::size_t>(detail::skip_cell(columns_[column], place) - place), added);
    }

    friend bool operator==(const owned_table& a, const owned_table& b) {
        return a.columns_ == b.columns_ && a.packed_ == b.packed_;
    }

private:
    template <class> friend struct detail::table_codec;

    u32 offset_of(std::size_t row) const { return row < row_count() ? starts_[row] : static_cast<u32>(packed_.size()); }

    bool splice(std::size_t first_moved_row, std::size_t offset, std::size_t removed, const buffer& added) {
        if (added.size() > max_file_size - packed_.size()) return false;
        if (removed == added.size()) {
            if (removed != 0) std::memcpy(packed_.data() + offset, added.data(), removed);
            return true;
        }
        packed_.insert(packed_.erase(packed_.begin() + offset, packed_.begin() + offset + removed), added.begin(),
                       added.end());
        for (std::size_t row = first_moved_row; row < row_count(); ++row)
            starts_[row] += static_cast<u32>(added.size() - removed);
        return true;
    }

    vector<cell_type> columns_;
    vector<u32> starts_;
    buffer packed_;
};

class viewed_table : public detail::table_access<viewed_table> {
public:
    constexpr std::size_t row_count() const { return rows_; }
    constexpr std::size_t column_count() const { return columns_; }
    constexpr cell_type column_type(std::size_t column) const {
        return type_for_(detail::load_as<i32, detail::cell_order>(codes_ + column * sizeof(i32)));
    }
    constexpr const std::byte* row_start(std::size_t row) const {
        const std::byte* place = packed_;
        for (std::size_t i = 0; i < row * columns_; ++i) place = detail::skip_cell(column_type(i % columns_), place);
        return place;
    }

private:
    template <class> friend struct detail::table_codec;

    cell_type (*type_for_)(i64 code) = nullptr;
    const std::byte* codes_ = nullptr;
    const std::byte* packed_ = nullptr;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
};

/// Stored little-endian: an i32 count of columns, an i32 code for each, an i32 count of rows, then row after row.
template <storage S> using table = std::conditional_t<S::owns, owned_table, viewed_table>;

} // namespace bindery
