#pragma once

#include <bindery/basics.hpp>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace bindery::tool {

/// Looks names up without regard to ASCII case. Each folder is listed once, so share one index among all the files of
/// a run; any thread may use it.
class FolderIndex {
public:
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder, const std::u8string& name) {
        const std::scoped_lock lock(mutex_);
        const auto [listing, is_new] = listings_.try_emplace(folder);
        if (is_new) listing->second = list(folder);
        const auto match = listing->second.find(folded(name));
        if (match == listing->second.end()) return std::nullopt;
        // Where names differ only in case, the one as written wins, then the first in byte order.
        const auto& spellings = match->second;
        return folder / (std::ranges::count(spellings, name) != 0 ? name : std::ranges::min(spellings));
    }

private:
    using Listing = std::map<std::u8string, std::vector<std::u8string>>;

    std::mutex mutex_;
    std::map<std::filesystem::path, Listing> listings_;

    static std::u8string folded(std::u8string name) {
        for (char8_t& c : name) c = static_cast<char8_t>(detail::lower_case(static_cast<char>(c)));
        return name;
    }

    static Listing list(const std::filesystem::path& folder) {
        Listing listing;
        std::error_code unreadable; // Such a folder holds nothing that we could use.
        for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
            const std::u8string name = entry.path().filename().u8string();
            listing[folded(name)].push_back(name);
        }
        return listing;
    }
};

inline FolderIndex& index_of_this_run() {
    static FolderIndex shared_by_all_jobs;
    return shared_by_all_jobs;
}

} // namespace bindery::tool
