#pragma once

#include <core/folder_index.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Finds the files that an asset names, as the games do on Windows, but never outside one folder.
/// References are UTF-8 here. Decode them first: the second byte of a CP949 or Shift-JIS character can look like a
/// letter or a backslash.
namespace bindery::tool {

struct Resolution {
    enum class Status {
        found,     ///< Where the game would find it.
        misplaced, ///< Not there, but beside the file that names it, or at the end of an absolute path.
        missing,
        outside, ///< It leads out of the root, by `..` or by a symbolic link.
    };

    Status status = Status::missing;
    std::filesystem::path path{}; ///< Empty unless found or misplaced.
};

class References {
    using path = std::filesystem::path;
    using Status = Resolution::Status;

public:
    References(const path& root, FolderIndex& index) : root_(std::filesystem::canonical(root)), index_(&index) {}

    /// Takes as the root the nearest folder above `file` that holds any of its references; failing that, its own.
    /// The choice is made once, so a later reference cannot widen it.
    static References nearest(const path& file, std::span<const std::string> references, FolderIndex& index) {
        const path own = folder_of(file);
        for (path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
            References candidate(folder, index);
            const auto is_held = [&](const std::string& reference) {
                return candidate.walk(folder, split(reference)).status == Status::found;
            };
            if (std::ranges::any_of(references, is_held)) return candidate;
        }
        return {own, index};
    }

    [[nodiscard]] const path& root() const { return root_; }

    /// Resolves a reference that the file `referrer` makes.
    [[nodiscard]] Resolution resolve(std::string_view reference, const path& referrer) const {
        const std::vector<std::u8string> names = split(reference);
        Resolution direct = walk(root_, names);
        if (direct.status != Status::missing || names.empty()) return direct;

        // Editors left their own folders in some files: "d:\game\item\axe.n3cplug", or "object\" for any folder.
        const bool is_absolute = reference.find(':') != std::string_view::npos;
        const std::span all(names);
        Resolution guess = is_absolute && names.size() > 2 ? walk(root_, all.last(2)) : direct;
        if (guess.status != Status::found) guess = walk(folder_of(referrer), all.last(1));
        if (guess.status != Status::found) return direct;
        return {names.size() == 1 ? Status::found : Status::misplaced, std::move(guess.path)};
    }

private:
    path root_;
    FolderIndex* index_;

    static path folder_of(const path& file) {
        return std::filesystem::canonical(std::filesystem::absolute(file).parent_path());
    }

    /// The names along a reference. A `..` remains only where it climbs above the start.
    static std::vector<std::u8string> split(std::string_view reference) {
        std::vector<std::u8string> names;
        while (!reference.empty()) {
            const std::string_view name = reference.substr(0, reference.find_first_of("/\\"));
            reference.remove_prefix(std::min(name.size() + 1, reference.size()));
            if (name == ".." && !names.empty() && names.back() != u8"..")
                names.pop_back();
            else if (!name.empty() && name != ".")
                names.emplace_back(name.begin(), name.end());
        }
        return names;
    }

    [[nodiscard]] bool contains(const path& real) const {
        return std::ranges::mismatch(root_, real).in1 == root_.end();
    }

    /// Only names from a folder's own listing are ever joined to a path, so a drive or a device name means nothing.
    [[nodiscard]] Resolution walk(path at, std::span<const std::u8string> names) const {
        for (const std::u8string& name : names) {
            if (name == u8".." || !contains(at)) return {Status::outside};
            const std::optional<path> entry = index_->find(at, name);
            if (!entry) return {};
            std::error_code broken_link;
            at = std::filesystem::canonical(*entry, broken_link);
            if (broken_link) return {};
        }
        if (!contains(at)) return {Status::outside};
        return is_regular_file(at) ? Resolution{Status::found, std::move(at)} : Resolution{};
    }
};

} // namespace bindery::tool
