#pragma once

#include <bindery/describe.hpp>

#include <vector>

namespace bindery::json {

/// Holds a table's next row as described values while its cells arrive.
class Rows {
public:
    struct Cell {
        const Type* type;
        u64 number = 0; ///< room for a number of any type
        text<owned> characters{};

        void* value() { return type->shape == Shape::text ? static_cast<void*>(&characters) : &number; }
    };

    owned_table* table = nullptr;
    vector<cell_type> columns;
    std::vector<Cell> cells;

    /// Once the columns are known.
    void start() {
        *table = owned_table(columns);
        cells.clear();
        for (const cell_type type : columns)
            cells.push_back({with_blank(type, []<class T>(T) {
                return &describe<std::conditional_t<detail::is_scalar<T>, T, text<owned>>>();
            })});
    }

    [[nodiscard]] BINDERY_FLATTEN bool append() {
        const Cell* next = cells.data();
        return table->append_row_from([&next]<class T>(T& value) {
            if constexpr (detail::is_scalar<T>)
                std::memcpy(&value, &next++->number, sizeof value);
            else
                value = next++->characters.view();
        });
    }
};

} // namespace bindery::json
