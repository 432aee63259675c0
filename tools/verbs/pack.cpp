#include <archives/file_names.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <verbs/verbs.hpp>

#include <algorithm>

namespace bindery::tool {
namespace fs = std::filesystem;
namespace {

/// A folder's files by their relative paths in lower case, but for the output itself.
std::map<std::string, fs::path> files_in(const fs::path& folder, const fs::path& output) {
    if (!fs::is_directory(folder)) throw Failure("this is no folder");
    const Listing listing = list_files({folder.string()});
    if (!listing.problems.empty()) throw Failure(listing.problems.front());
    std::map<std::string, fs::path> files;
    for (const std::string& file : listing.files) {
        std::error_code ignored;
        const fs::path name = fs::path(file).lexically_relative(folder);
        if (!fs::equivalent(file, output, ignored) && !files.emplace(lower_case(name.generic_string()), name).second)
            throw Failure("two files are called " + name.string() + " but for letter case");
    }
    return files;
}

Document new_archive(const Settings& settings, const fs::path& output) {
    const std::string extension = extension_of(output);
    if (extension == "gtt" || extension == "tct") return Document(format_of({extension}));
    if (extension != "amb") throw Misuse("a new archive must be called .amb, .gtt or .tct");
    return Document(format_of({"amb", settings.profile.empty() ? "little_endian" : settings.profile}));
}

/// What file managers leave behind, and in a texture collection all but textures.
bool is_stray(const fs::path& name, const Format& format) {
    const std::string last = lower_case(name.filename().string());
    return last.starts_with('.') || last == "thumbs.db" || last == "desktop.ini" ||
           (!is_amb(format) && extension_of(name) != "dxt");
}

} // namespace

int pack(const Settings& settings, const std::string& folder, const std::string& output) {
    guard_writes();
    return about(folder, [&] {
        std::map<std::string, fs::path> files = files_in(folder, output);
        const auto load = [&](const fs::path& name) {
            return about(name.string(), [&] { return read_file(folder / name); });
        };
        const auto manifest = files.extract(std::string(manifest_name));
        const buffer json = manifest ? load(manifest.mapped()) : buffer{};
        Document archive =
            manifest ? about(std::string(manifest_name), [&] { return from_json_file(as_text(json), settings); })
                     : new_archive(settings, output);
        const Encoding& encoding = settings.encoding_for(archive.format());

        // Writing checks a manifest that was edited by hand.
        buffer bytes;
        archive.write(bytes);
        InflationBudget listing_budget(json.size());
        std::vector<Entry> entries = entries_of(archive, listing_budget);
        const std::vector<std::string> names = file_names(entries, encoding);
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const auto file = files.extract(lower_case(names[i]));
            if (!file)
                throw Failure(names[i] + " is missing; games count entries, so leave an empty file or edit " +
                              std::string(manifest_name));
            entries[i].content = load(file.mapped());
        }

        for (const auto& [key, name] : files) {
            if (is_stray(name, archive.format())) continue;
            std::string inside = name.generic_string();
            std::replace(inside.begin(), inside.end(), '/', '\\');
            const std::optional<std::string> stored = encoding.from_utf8(inside);
            if (!stored) throw Failure("the name " + inside + " has characters that " + encoding.name() + " lacks");
            if (manifest && is_amb(archive.format())) complain("adding " + inside);
            entries.push_back({*stored, load(name)});
        }

        const std::size_t count = entries.size();
        InflationBudget budget(json.size());
        put_entries(archive, std::move(entries), budget);
        archive.write(bytes);
        write_file(output, bytes);
        print(std::to_string(count) + " files packed\n");
        return 0;
    });
}

} // namespace bindery::tool
