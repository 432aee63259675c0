#pragma once
// The header row of a table in CSV. Users keep these files, so whatever is accepted here must stay accepted, with the
// same meaning. A later need gets a new setting, which this reader refuses by name. See docs/tables.md.

#include "records.hpp"

#include <bindery/members/table.hpp>
#include <core/files.hpp>

#include <array>
#include <map>
#include <optional>

namespace bindery::tool::csv {

/// In the order of `cell_type`.
inline constexpr std::array<std::string_view, cell_type_count> type_names{"i8",     "u8",  "i16", "u16", "i32", "u32",
                                                                          "string", "f32", "f64", "i64", "u64"};

constexpr std::string_view name_of(cell_type type) { return type_names[static_cast<std::size_t>(type)]; }

using HeaderSettings = std::map<std::string, std::string>;

struct Header {
    /// One for each column of the CSV, which has no type if its header cell is empty.
    std::vector<std::optional<cell_type>> columns;
    HeaderSettings settings;
};

/// Reads `type`, or `any name: type`, perhaps followed by `[settings]`.
inline std::optional<cell_type> type_in(std::string_view cell) {
    cell = trimmed(cell);
    if (cell.ends_with(']')) cell = cell.substr(0, cell.rfind('['));
    const std::string name = lower_case(std::string(trimmed(cell.substr(cell.rfind(':') + 1))));
    const auto found = std::find(type_names.begin(), type_names.end(), name);
    if (found == type_names.end()) return std::nullopt;
    return static_cast<cell_type>(found - type_names.begin());
}

inline void read_settings(std::string_view cell, HeaderSettings& settings) {
    cell = trimmed(cell);
    if (!cell.ends_with(']')) return;
    cell.remove_suffix(1);
    cell.remove_prefix(cell.rfind('[') + 1);
    while (!(cell = trimmed(cell)).empty()) {
        const std::string_view word = cell.substr(0, cell.find(' '));
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) throw BadCell("the setting " + shown(word) + " is not NAME=VALUE");
        if (!settings.emplace(lower_case(std::string(word.substr(0, equals))), word.substr(equals + 1)).second)
            throw BadCell("the setting " + shown(word.substr(0, equals)) + " is given twice");
        cell.remove_prefix(word.size());
    }
}

inline std::string settings_text(const HeaderSettings& settings) {
    std::string text;
    for (const auto& [name, value] : settings) text += (text.empty() ? " [" : " ") + name + '=' + value;
    return text.empty() ? text : text + ']';
}

/// Gives a reader whose record is the header: the first one in which at least half of the filled cells are types,
/// under the separator that finds most of them.
inline RecordReader find_header(std::string_view text) {
    std::optional<RecordReader> best;
    std::ptrdiff_t most_types = 0;
    for (const char separator : {',', ';', '\t'}) {
        RecordReader reader(text, separator);
        while ((!best || reader.row() < best->row()) && reader.next_leniently()) {
            const auto& cells = reader.cells();
            const auto types =
                std::count_if(cells.begin(), cells.end(), [](auto& cell) { return type_in(cell).has_value(); });
            const auto filled =
                std::count_if(cells.begin(), cells.end(), [](auto& cell) { return !trimmed(cell).empty(); });
            if (types == 0 || 2 * types < filled) continue;
            if (!best || reader.row() < best->row() || types > most_types) {
                best = reader;
                most_types = types;
            }
            break;
        }
    }
    if (!best)
        throw std::runtime_error("no header row of column types, such as u32,string,f32, was found; the file must be "
                                 "CSV in UTF-8, with commas, semicolons or tabs");
    best->learn_spacing();
    return *best;
}

inline Header read_header(const RecordReader& reader) {
    Header header;
    std::size_t texts = 0;
    const auto add_column = [&](std::string_view cell) {
        const std::optional<cell_type> type = header.columns.emplace_back(type_in(cell));
        if (trimmed(cell).empty()) return;
        if (!type)
            throw BadCell(shown(cell) +
                          " is not a column type: use i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 or string");
        if (type == cell_type::string && ++texts > max_text_columns)
            throw BadCell("more string columns than the limit of " + std::to_string(max_text_columns));
        read_settings(cell, header.settings);
    };
    for (std::size_t column = 0; column < reader.cells().size(); ++column) reader.with_cell(column, add_column);
    while (!header.columns.back()) header.columns.pop_back();
    // A short row costs time for each column that it leaves out.
    if (std::count(header.columns.begin(), header.columns.end(), std::nullopt) > 255)
        throw std::runtime_error("the header has more empty cells among its types than the limit of 255");
    return header;
}

} // namespace bindery::tool::csv
