#pragma once

#include <core/converter.hpp>

/// `--like`: an old file whose style a new one takes, or a folder of them.
namespace bindery::tool {

/// Nothing without the option. Throws `Failure` if the file is missing or has another format.
std::optional<Document> open_like(const Job& job, std::string_view format);

/// A game's pictures come from several formats. False for one that the folder shows to have come from another than
/// `to`.
bool has_like(const Settings& settings, const std::filesystem::path& input, std::string_view to);

} // namespace bindery::tool
