// Tables to CSV and back. docs/tables.md defines the form.
#include "header.hpp"
#include "strings.hpp"

#include <bindery/n3/table.hpp>
#include <core/converter.hpp>

namespace bindery::tool::csv {
namespace {

using Table = n3::Table<owned>;

// What a header without settings means, whatever the defaults of the tool become.
constexpr std::string_view usual_encoding = "CP949";
constexpr std::string_view usual_cipher = "0816-6081-1608";

std::string hex_word(u16 word) { return digits_of(0x10000 | word, 16).substr(1); }

HeaderSettings settings_of(const Table& table, const Encoding& encoding) {
    HeaderSettings settings;
    if (encoding.name() != usual_encoding) settings["encoding"] = encoding.name();
    const std::string cipher =
        hex_word(table.cipher_start) + '-' + hex_word(table.cipher_multiplier) + '-' + hex_word(table.cipher_increment);
    if (cipher != usual_cipher) settings["cipher"] = cipher;
    if (table.content->prefix) settings["blocks"] = hex_digits(as_text(*table.content->prefix));
    if (!table.content.padding.empty()) settings["padding"] = hex_digits(as_text(table.content.padding));
    return settings;
}

[[noreturn]] void refuse_setting(const std::string& name, const std::string& value, const char* wanted) {
    throw Failure("the header's setting " + name + " is " + shown(value) + ", but must be " + wanted);
}

void set_cipher(Table& table, const std::string& text) {
    const bool is_shaped = text.size() == usual_cipher.size() && text[4] == '-' && text[9] == '-';
    std::size_t at = 0;
    for (parameter<u16>* const constant : {&table.cipher_start, &table.cipher_multiplier, &table.cipher_increment}) {
        if (!is_shaped || !from_hex_digits(text.substr(at, 4))) refuse_setting("cipher", text, "like 0816-6081-1608");
        std::from_chars(text.data() + at, text.data() + at + 4, constant->value, 16);
        at += 5;
    }
}

/// Gives the encoding's name.
std::string apply_settings(const HeaderSettings& settings, Table& table) {
    std::string encoding(usual_encoding);
    set_cipher(table, std::string(usual_cipher));
    for (const auto& [name, value] : settings) {
        const std::optional<std::string> bytes = from_hex_digits(value);
        if (name == "encoding") {
            if (!is_code_page(value)) refuse_setting(name, value, "the name of an encoding");
            encoding = value;
        } else if (name == "cipher") {
            set_cipher(table, value);
        } else if (name == "blocks") {
            auto& prefix = table.content->prefix.emplace();
            if (!bytes || bytes->size() != prefix.size()) refuse_setting(name, value, "10 hexadecimal digits");
            std::memcpy(prefix.data(), bytes->data(), prefix.size());
            table.has_blocks.emplace();
        } else if (name == "padding") {
            if (!bytes) refuse_setting(name, value, "pairs of hexadecimal digits");
            table.content.padding.assign(as_bytes(*bytes).begin(), as_bytes(*bytes).end());
        } else {
            throw Failure("the header has the unknown setting " + shown(name) + "; a later bindery may know it");
        }
    }
    return encoding;
}

std::string to_csv(const Table& table, const Encoding& encoding) {
    const owned_table& cells = table.content->cells;
    std::string out(byte_order_mark); // without it, Excel takes UTF-8 for the local code page
    const auto end_cell = [&](std::size_t column) { column + 1 < cells.column_count() ? out += ',' : out += "\r\n"; };
    for (std::size_t column = 0; column < cells.column_count(); ++column) {
        append_cell(out, std::string(name_of(cells.column_type(column))) +
                             (column == 0 ? settings_text(settings_of(table, encoding)) : ""));
        end_cell(column);
    }
    cells.for_each_cell([&]<class T>(std::size_t, std::size_t column, const T& held) {
        if constexpr (std::is_same_v<T, std::string_view>) {
            const std::string text = string_cell(held, encoding);
            append_cell(out, column == 0 && trimmed(text).empty() ? guard + text : text); // blank rows are skipped
        } else {
            out += number_cell(held);
        }
        end_cell(column);
    });
    return out;
}

NumberReader survey_numbers(RecordReader reader, const Header& header) {
    const auto is_float = [](std::optional<cell_type> type) {
        return type == cell_type::float32 || type == cell_type::float64;
    };
    NumberReader numbers(reader.separator());
    if (std::ranges::none_of(header.columns, is_float)) return numbers;
    while (reader.next())
        for (std::size_t column = 0; column < std::min(header.columns.size(), reader.cells().size()); ++column)
            if (is_float(header.columns[column])) numbers.observe(reader.cells()[column]);
    return numbers;
}

void refuse_untyped_cells(const RecordReader& reader, const Header& header) {
    for (std::size_t column = 0; column < reader.cells().size(); ++column)
        if (column >= header.columns.size() || !header.columns[column])
            reader.with_cell(column, [](std::string_view text) {
                if (!trimmed(text).empty())
                    throw BadCell(shown(text) + " is in a column that has no type in the header");
            });
}

owned_table read_rows(RecordReader reader, const Header& header, const Encoding& encoding) {
    vector<cell_type> types;
    for (const std::optional<cell_type> type : header.columns)
        if (type) types.push_back(*type);
    owned_table cells(types);

    const NumberReader numbers = survey_numbers(reader, header);
    std::string stored;
    while (reader.next()) {
        if (reader.is_blank()) continue;
        refuse_untyped_cells(reader, header);
        std::size_t column = 0;
        const auto give = [&]<class T>(T& value) {
            while (!header.columns[column]) ++column;
            reader.with_cell(column, [&](std::string_view text) {
                if constexpr (std::is_same_v<T, std::string_view>)
                    value = stored = read_string(text, encoding);
                else
                    value = numbers.read<T>(text, name_of(*header.columns[column]));
            });
            ++column;
        };
        if (!cells.append_row_from(give))
            throw Failure("row " + std::to_string(reader.row()) + ": the table passes the limit of 2 GiB");
    }
    return cells;
}

std::optional<Document> load(const Job& job, byte_span input) {
    if (job.from != "csv") return std::nullopt;
    const RecordReader reader = find_header(without_byte_order_mark(as_text(input)));
    const Header header = read_header(reader);

    Table table{};
    const std::string recorded = apply_settings(header.settings, table);
    for (const auto& [name, constant] : {std::pair{"cipher_start", &table.cipher_start},
                                         {"cipher_multiplier", &table.cipher_multiplier},
                                         {"cipher_increment", &table.cipher_increment}}) {
        const auto given = job.settings.parameters.find(name);
        if (given == job.settings.parameters.end()) continue;
        if (!std::in_range<u16>(given->second)) throw Failure(name + std::string(" must be from 0 to 65535"));
        *constant = static_cast<u16>(given->second);
    }
    table.content->cells =
        read_rows(reader, header, code_page(job.settings.encoding.empty() ? recorded : job.settings.encoding));
    return Document::of(std::move(table));
}

bool save(const Job& job, Document& document, buffer& out) {
    const Table* const table = document.as<Table>();
    if (job.to != "csv" || !table) return false;
    const std::string text = to_csv(*table, job.settings.encoding_for(document.format()));
    out = buffer_of(as_bytes(text));
    return true;
}

bool handles(std::string_view from, std::string_view to) {
    return (from == "tbl" && to == "csv") || (from == "csv" && to == "tbl");
}

const Registration registration{{.handles = handles, .load = load, .save = save}};

} // namespace
} // namespace bindery::tool::csv
