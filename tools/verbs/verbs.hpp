#pragma once

#include <core/settings.hpp>

/// Each verb gives the exit status, or throws `Failure` or `Misuse`.
namespace bindery::tool {

using Paths = std::vector<std::string>;

int verify(const Settings& settings, const Paths& paths, bool as_json);
int info(const Settings& settings, const std::string& path);
int convert(const Settings& settings, const std::string& input, const std::string& output, const std::string& to);
int check(const Settings& settings, const Paths& paths);
int explain(const Settings& settings, const std::string& path, std::optional<std::size_t> offset);
int diff(const Settings& settings, const std::string& first, const std::string& second);
int layout(const Settings& settings, const std::string& name);
int unpack(const Settings& settings, const std::string& path, const std::string& folder);
int pack(const Settings& settings, const std::string& folder, const std::string& output);

} // namespace bindery::tool
