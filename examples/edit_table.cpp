// Copies a table's last row under the next key, with a new name. The cipher is inferred, and kept on writing.
#include "save.hpp"

#include <bindery/file.hpp>
#include <bindery/n3/table.hpp>

#include <algorithm>
#include <limits>
#include <vector>

using bindery::u32;

int main(int argc, char** argv) {
    if (argc != 4) return usage("edit_table IN.tbl OUT.tbl NAME");
    const auto bytes = bindery::load_file(argv[1]);
    if (!bytes) return fail(argv[1], bytes.error());
    auto table = bindery::read<bindery::n3::Table>(*bytes);
    if (!table) return fail(argv[1], table.error());

    auto& cells = table->content->cells;
    if (!cells.get<u32>(0, 0) || !cells.get<std::string_view>(0, 1))
        return fail(argv[1], bindery::invalid("the rows do not start with a key and a name"));
    u32 greatest_key = 0;
    for (std::size_t row = 0; row < cells.row_count(); ++row)
        greatest_key = std::max(greatest_key, *cells.get<u32>(row, 0));
    if (greatest_key == std::numeric_limits<u32>::max()) return fail(argv[1], bindery::invalid("no key is left"));

    // Text is bytes in the game's encoding, which agrees with ASCII.
    std::vector<bindery::cell> added{greatest_key + 1, std::string_view(argv[3])};
    for (std::size_t column = added.size(); column < cells.column_count(); ++column)
        added.push_back(cells.at(cells.row_count() - 1, column));
    if (!cells.append_row(added)) return fail(argv[1], bindery::invalid("the table is full"));

    std::printf("row %zu has key %u\n", cells.row_count(), greatest_key + 1);
    return save(*table, argv[2]);
}
