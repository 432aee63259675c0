#include <core/files.hpp>
#include <core/folder_index.hpp>
#include <pixels/like.hpp>
#include <pixels/picture.hpp>

namespace bindery::tool {
namespace fs = std::filesystem;
namespace {

/// The deepest folder below `like` that lies as both files do.
fs::path matching_folder(const fs::path& like, const fs::path& input, const fs::path& output) {
    fs::path found = like;
    fs::path shared;
    std::error_code unreadable; // opening the file reports that
    for (fs::path in = input.parent_path(), out = output.parent_path();
         in.has_filename() && in.filename() == out.filename() && in.filename() != "..";
         in = in.parent_path(), out = out.parent_path()) {
        shared = in.filename() / shared;
        if (fs::is_directory(like / shared, unreadable)) found = like / shared;
    }
    return found;
}

} // namespace

std::optional<Document> open_like(const Job& job, std::string_view format) {
    const auto& names = job.settings.values("--like");
    if (names.empty()) return std::nullopt;
    fs::path path = names.front();
    if (fs::is_directory(path)) {
        const fs::path folder = matching_folder(path, job.input, job.output);
        path =
            index_of_this_run().find(folder, job.output.filename().u8string()).value_or(folder / job.output.filename());
    }
    return about("--like " + path.string(), [&] {
        Document like = job.settings.open(path);
        if (like.format().identity.format != format)
            throw Failure("it is " + std::string(like.format().identity.format) + ", not " + std::string(format));
        return like;
    });
}

bool has_like(const Settings& settings, const fs::path& input, std::string_view to) {
    const auto& names = settings.values("--like");
    if (std::error_code unreadable; names.empty() || !fs::is_directory(names.front(), unreadable)) return true;
    // Inputs that would have shared a name kept their extension.
    if (const std::string kept = extension_of(input.stem()); is_single_picture(kept) || is_collection(kept))
        return kept == to;
    const fs::path folder = matching_folder(names.front(), input, input);
    const auto lies_there = [&](std::string_view extension) {
        return index_of_this_run().find(folder, input.filename().replace_extension(extension).u8string()).has_value();
    };
    const auto is_source = [&](std::string_view extension) { return extension != "png" && lies_there(extension); };
    return lies_there(to) ||
           (std::ranges::none_of(single_pictures, is_source) && std::ranges::none_of(collections, is_source));
}

} // namespace bindery::tool
