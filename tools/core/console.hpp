#pragma once

#include <functional>
#include <span>
#include <string>

namespace bindery::tool {

/// Text that is safe for a terminal: control characters, and bytes that are not UTF-8, become `\xNN`.
std::string printable(std::string_view text);

/// Such as `4e 58 49 46`.
std::string hex_dump(std::span<const std::byte> bytes);

/// To standard output, as it is.
void print(std::string_view text);

/// One line to standard error, made printable.
void complain(std::string_view text);

/// What the work on one file has to say.
struct Remarks {
    std::string out; ///< as for `print`
    std::string errors;

    void say(std::string_view line) { out += printable(line) + '\n'; }
    void complain(std::string_view line) { errors += printable(line) + '\n'; }
};

/// Runs `work(index, remarks)` for all indices on all cores. Remarks come out in order, and a terminal shows the
/// progress. `work` must not throw.
void in_parallel(std::size_t count, const std::function<void(std::size_t, Remarks&)>& work);

} // namespace bindery::tool
