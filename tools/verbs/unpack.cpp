#include <archives/file_names.hpp>
#include <core/console.hpp>
#include <core/files.hpp>
#include <core/json_file.hpp>
#include <verbs/verbs.hpp>

namespace bindery::tool {
namespace fs = std::filesystem;
namespace {

/// Unpacking again must not undo a user's edits, nor follow a link out of the folder.
void ensure_free(const fs::path& folder, const std::string& name, byte_span content) {
    fs::path path = folder;
    for (const fs::path& part : fs::path(name))
        if (fs::is_symlink(path /= part))
            throw Failure(path.string() + " is a link, which may lead outside the folder");
    if (fs::exists(path) && (!fs::is_regular_file(path) || as_text(read_file(path)) != as_text(content)))
        throw Failure(path.string() + " exists with other content; unpack into an empty folder");
}

} // namespace

int unpack(const Settings& settings, const std::string& path, const std::string& folder) {
    guard_writes();
    return about(path, [&] {
        const buffer bytes = read_file(path);
        Document archive = settings.open(bytes, path);
        const Encoding& encoding = settings.encoding_for(archive.format());
        InflationBudget budget(bytes.size());
        const std::vector<Entry> entries = entries_of(archive, budget);
        const std::vector<std::string> names = file_names(entries, encoding);
        hollow_out(archive);
        const buffer manifest = to_json_file(archive, encoding);

        const auto for_each_file = [&](auto action) {
            for (std::size_t i = 0; i < entries.size(); ++i) action(names[i], entries[i].content);
            action(std::string(manifest_name), manifest);
        };
        for_each_file([&](const std::string& name, byte_span content) { ensure_free(folder, name, content); });
        for_each_file(
            [&](const std::string& name, byte_span content) { write_file(fs::path(folder) / name, content); });
        print(std::to_string(entries.size()) + " files unpacked\n");
        return 0;
    });
}

} // namespace bindery::tool
