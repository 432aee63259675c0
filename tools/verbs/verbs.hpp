#pragma once

#include <core/settings.hpp>

/// Each verb gives the exit status, or throws `Failure` or `Misuse`.
namespace bindery::tool {

using Paths = std::vector<std::string>;

int verify(const Settings& settings, const Paths& paths, bool as_json);
int info(const Settings& settings, const std::string& path);
int convert(const Settings& settings, const std::string& input, const std::string& output, const std::string& to);

/// Puts a file's path in front of a failure in `work`.
template <class Work> auto about(const std::string& path, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        throw Failure(path + ": " + failure.what());
    }
}

} // namespace bindery::tool
