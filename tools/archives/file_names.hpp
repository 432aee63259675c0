#pragma once

#include <archives/entries.hpp>
#include <bindery/encoding.hpp>

namespace bindery::tool {

/// Beside an unpacked archive's files: all that the archive holds apart from them.
inline constexpr std::string_view manifest_name = "bindery-archive.json";

/// A relative path for each entry, with forward slashes. They stay inside their folder, are legal on Windows too, and
/// differ in more than letter case.
std::vector<std::string> file_names(const std::vector<Entry>& entries, const Encoding& encoding);

} // namespace bindery::tool
