#pragma once

#include <bindery/encoding.hpp>
// The syntax of CSV (RFC 4180), with any separator and any line ends. Knows nothing of tables.

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bindery::tool::csv {

/// What is wrong with one cell. Whoever knows the row and the column adds them.
struct BadCell : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

using detail::is_digit;

/// A cell's text, as a message shows it: short and on one line.
inline std::string shown(std::string_view cell) {
    std::size_t size = std::min<std::size_t>(cell.size(), 40);
    while (size < cell.size() && (cell[size] & 0xc0) == 0x80) ++size;
    std::string start(cell.substr(0, size));
    std::replace_if(
        start.begin(), start.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return '"' + start + (size < cell.size() ? "...\"" : "\"");
}

/// Counts rows and columns from 1, as a spreadsheet does, and gives the column's letters too.
inline std::string place(std::size_t row, std::size_t column) {
    std::string letters;
    for (std::size_t n = column; n > 0; n = (n - 1) / 26) letters.insert(0, 1, static_cast<char>('A' + (n - 1) % 26));
    return "row " + std::to_string(row) + ", column " + std::to_string(column) + " (" + letters + ")";
}

/// Quotes a cell that holds any separator, since a spreadsheet may split on all of them at once.
inline void append_cell(std::string& out, std::string_view cell) {
    if (cell.find_first_of(",;\t\"\r\n") == std::string_view::npos && trimmed(cell) == cell) {
        out += cell;
        return;
    }
    out += '"';
    for (const char c : cell) out.append(c == '"' ? 2 : 1, c);
    out += '"';
}

class RecordReader {
public:
    RecordReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Moves to the next record; false at the end. Every line break inside a cell becomes LF.
    bool next() {
        const bool more = next_leniently();
        if (fault_ != nullptr) throw std::runtime_error(place(row_, fault_column_) + ": " + fault_);
        return more;
    }

    /// Goes on past misplaced quotation marks, as for a title or a separator that is only a guess.
    bool next_leniently() {
        fault_ = nullptr;
        if (rest_.empty()) return false;
        ++row_;
        cells_.clear();
        do read_cell(cells_.emplace_back());
        while (take(separator_));
        take_line_end();
        return true;
    }

    /// If this record has a space after every separator, one such space is no part of the cells that follow.
    void learn_spacing() {
        const auto is_spaced = [](const std::string& cell) { return cell.starts_with(' '); };
        is_spaced_ = cells_.size() > 1 && std::all_of(cells_.begin() + 1, cells_.end(), is_spaced);
    }

    /// Calls `use(cell)`, and adds the place to a `BadCell`. Spreadsheets may leave out empty cells at the end of a
    /// row.
    template <class Use> void with_cell(std::size_t column, Use use) const {
        try {
            use(column < cells_.size() ? std::string_view(cells_[column]) : std::string_view());
        } catch (const BadCell& bad) {
            throw std::runtime_error(place(row_, column + 1) + ": " + bad.what());
        }
    }

    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
    [[nodiscard]] std::size_t row() const { return row_; }
    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] bool is_blank() const {
        return std::all_of(cells_.begin(), cells_.end(), [](const std::string& cell) { return trimmed(cell).empty(); });
    }

private:
    bool take(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    bool take_line_end() {
        const bool carriage_return = take('\r');
        return take('\n') || carriage_return;
    }

    std::string_view take_unquoted() {
        const auto end =
            std::find_if(rest_.begin(), rest_.end(), [&](char c) { return c == separator_ || c == '\r' || c == '\n'; });
        const std::string_view text(rest_.begin(), end);
        rest_.remove_prefix(text.size());
        return text;
    }

    void read_cell(std::string& cell) {
        if (is_spaced_ && cells_.size() > 1) take(' ');
        const std::size_t start = rest_.find_first_not_of(' ');
        if (start == std::string_view::npos || rest_[start] != '"') {
            cell = take_unquoted();
            return;
        }
        rest_.remove_prefix(start + 1);
        while (true) {
            if (rest_.empty()) return note_fault("the quotation mark that opens this cell is never closed");
            if (take_line_end()) {
                cell += '\n';
                continue;
            }
            const char c = rest_.front();
            rest_.remove_prefix(1);
            if (c == '"' && !take('"')) break;
            cell += c;
        }
        if (!trimmed(take_unquoted()).empty())
            note_fault("text follows the closing quotation mark; inside quotation marks, write each one twice");
    }

    void note_fault(const char* cause) {
        if (fault_ != nullptr) return;
        fault_ = cause;
        fault_column_ = cells_.size();
    }

    std::string_view rest_;
    char separator_;
    bool is_spaced_ = false;
    std::size_t row_ = 0;
    std::vector<std::string> cells_;
    const char* fault_ = nullptr;
    std::size_t fault_column_ = 0;
};

} // namespace bindery::tool::csv
