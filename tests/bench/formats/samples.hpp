#pragma once

#include "file_set.hpp"

#include <core/formats.hpp>

#include <algorithm>
#include <map>

namespace bindery::bench {

/// Some of a family's real files.
struct Sample {
    std::string family;
    std::string size; ///< "tiny", "typical" or "large"; empty for all of them
    const tool::Format* format;
    std::vector<std::vector<std::byte>> files;

    std::string row(const std::string& work) const { return family + " " + work + (size.empty() ? "" : ", " + size); }

    /// A whole family overflows the caches. The others stay inside, as a file does that was just loaded or edited.
    FileSet repeated() const { return FileSet(files, size.empty() ? FileSet::large : FileSet::small); }
};

/// Each family whole, and then the smallest, the middle and the largest tenth of its files.
inline const std::vector<Sample>& all_samples() {
    static const std::vector<Sample> all = [] {
        std::map<std::string, Sample> families;
        for (const auto& path : test::corpus_files()) {
            auto bytes = test::read_file(path);
            const Identity identity = identify(bytes, path.filename().string());
            if (!identity || identity != identify_by_name(path.filename().string())) continue;
            const std::string name =
                std::string(identity.format) + (identity.profile.empty() ? "" : " ") + std::string(identity.profile);
            families.try_emplace(name, Sample{name, "", &tool::format_of(identity), {}})
                .first->second.files.push_back(std::move(bytes));
        }
        std::vector<Sample> samples;
        for (auto& [name, whole] : families) {
            samples.push_back(whole);
            auto& files = whole.files;
            std::stable_sort(files.begin(), files.end(), [](auto& a, auto& b) { return a.size() < b.size(); });
            const auto count = std::ssize(files);
            const auto tenth = std::max<std::ptrdiff_t>(1, count / 10);
            const auto add = [&](const char* size, auto first) {
                samples.push_back({samples.back().family, size, samples.back().format, {first, first + tenth}});
            };
            if (count >= 2) add("tiny", files.begin());
            if (count != 2) add("typical", files.begin() + (count - tenth) / 2);
            if (count >= 2) add("large", files.end() - tenth);
        }
        return samples;
    }();
    return all;
}

} // namespace bindery::bench
