#pragma once

#include <bindery/storage/table.hpp>

namespace bindery {

inline constexpr std::size_t max_text_columns = 255;

namespace detail {

/// A row as runs of fixed bytes. Each run but the last ends with a text's length, so a row costs a step per text.
struct row_shape {
    u32 runs[max_text_columns + 1];
    std::size_t texts = 0;
    std::size_t least = 0;

    constexpr row_shape() { runs[0] = 0; }

    constexpr bool add(cell_type type) {
        runs[texts] += static_cast<u32>(fixed_size_of(type));
        least += fixed_size_of(type);
        if (type != cell_type::string) return true;
        if (texts == max_text_columns) return false;
        runs[++texts] = 0;
        return true;
    }
};

template <class Table> struct table_codec {
    static constexpr traits info{kind::table, 3 * sizeof(i32)};

    template <class Pass, class Field> static constexpr bool read(Pass& pass, [[maybe_unused]] Table* value, Field) {
        static_assert(Pass::order == cell_order, "bindery: tables are little-endian");
        i64 columns = 0;
        if (!read_number<i32>(pass, columns) || !pass.need(columns, sizeof(i32)) || !has_columns(pass, columns))
            return false;
        const std::byte* const codes = pass.at;
        const auto type_at = [codes](std::size_t column) {
            return type_for<Field>(load_as<i32, cell_order>(codes + column * sizeof(i32)));
        };
        const auto width = static_cast<std::size_t>(columns);

        row_shape shape;
        for (std::size_t column = 0; column < width; ++column) {
            if (!pass.ensure(type_at(column) != no_type, cause::invalid, 0, load_as<i32, cell_order>(pass.at),
                             "unknown column type") ||
                !fits(pass, shape.add(type_at(column))))
                return false;
            pass.template advance<i32>(role::governing, 1);
        }

        i64 rows = 0;
        if (!read_number<i32>(pass, rows) || !pass.need(rows, shape.least)) return false;
        const auto height = static_cast<std::size_t>(rows);
        const std::byte* const first = pass.at;
        [[maybe_unused]] u32* starts = nullptr;
        if constexpr (Pass::owns) starts = value->starts_.room_for(height, pass.state->settings->arena);
        for (std::size_t row = 0; row < height; ++row) {
            if constexpr (Pass::owns) starts[row] = static_cast<u32>(pass.at - first);
            if (!Pass::visits && skip_row(pass, shape)) continue;
            if (!walk_row(pass, row, width, type_at)) return false;
        }

        const auto size = static_cast<std::size_t>(pass.at - first);
        if constexpr (Pass::owns) {
            value->starts_.adopt(height);
            fill(Pass{pass.state, first}, value->packed_, size);
            value->columns_.resize(width);
            for (std::size_t column = 0; column < width; ++column) value->columns_[column] = type_at(column);
        } else if constexpr (Pass::builds) {
            value->type_for_ = &type_for<Field>;
            value->codes_ = codes;
            value->packed_ = first;
            value->columns_ = width;
            value->rows_ = height;
        }
        return pass.charge(size);
    }

    template <class Pass, class Field> static bool write(Pass& pass, const Table& value, Field) {
        const auto columns = static_cast<i64>(value.column_count());
        if (!has_columns(pass, columns) || !pass.template put_number<i32>(columns)) return false;
        row_shape shape;
        for (const cell_type type : value.columns_) {
            const auto index = static_cast<std::size_t>(type);
            if (!pass.insist(index < code_count<Field>, cause::invalid, 0, 0, "the format lacks this column type") ||
                !fits(pass, shape.add(type)) ||
                !pass.template put_number<i32>(Field::find(op::type_codes)->first()[index].value))
                return false;
        }
        return pass.template put_number<i32>(static_cast<i64>(value.row_count())) && put_plain(pass, value.packed_);
    }

private:
    static constexpr auto no_type = static_cast<cell_type>(cell_type_count);
    template <class Field> static constexpr std::size_t code_count = Field::find(op::type_codes)->span - 1U;

    template <class Field> static constexpr cell_type type_for(i64 code) {
        static_assert(Field::has(op::type_codes) && code_count<Field> <= cell_type_count,
                      "bindery: a table needs type_codes()");
        constexpr const token* codes = Field::find(op::type_codes)->first();
        for (std::size_t i = 0; i < code_count<Field>; ++i)
            if (codes[i].value == code) return static_cast<cell_type>(i);
        return no_type;
    }

    template <class Pass> static constexpr bool has_columns(const Pass& pass, i64 columns) {
        return pass.ensure(columns > 0, cause::invalid, 0, columns, "a table needs at least one column");
    }
    template <class Pass> static constexpr bool fits(const Pass& pass, bool added) {
        return pass.ensure(added, cause::invalid, 0, 0, "more text columns than the limit of 255");
    }

    /// Leaves a bad row to `walk_row`, which can name the cell.
    template <class Pass> BINDERY_INLINE static constexpr bool skip_row(Pass& pass, const row_shape& shape) {
        const u64 left = pass.left();
        u64 size = shape.runs[0];
        for (std::size_t text = 1; text <= shape.texts && size <= left; ++text)
            size += u64{load_as<u32, cell_order>(pass.at + size - sizeof(cell_length))} + shape.runs[text];
        if (size > left) return false;
        pass.at += size;
        return true;
    }

    template <class Pass, class Types>
    static constexpr bool walk_row(Pass& pass, std::size_t row, std::size_t width, Types type_at) {
        if constexpr (Pass::visits) pass.visitor().enter(row);
        for (std::size_t column = 0; column < width; ++column) {
            if constexpr (Pass::visits) pass.visitor().enter(column);
            const auto skip = [&pass]<class T>(const T&) {
                using Stored = std::conditional_t<is_scalar<T>, T, text<viewed<>, cell_length>>;
                typename Pass::skipping inner{pass.state, pass.at};
                const bool ok = codec<Stored>::read(inner, nullptr, bare_scope{});
                pass.at = inner.at;
                return ok;
            };
            if (!with_blank(type_at(column), skip)) {
                if constexpr (Pass::checks) {
                    pass.state->failure.inside_element(column);
                    pass.state->failure.inside_element(row);
                }
                return false;
            }
            if constexpr (Pass::visits) pass.visitor().leave();
        }
        if constexpr (Pass::visits) pass.visitor().leave();
        return true;
    }
};

template <> struct codec<owned_table> : table_codec<owned_table> {};
template <> struct codec<viewed_table> : table_codec<viewed_table> {};

} // namespace detail
} // namespace bindery
