#include <archives/file_names.hpp>
#include <core/files.hpp>

#include <algorithm>
#include <set>

namespace bindery::tool {
namespace {

bool is_device(const std::string& part) {
    const std::string stem = lower_case(part.substr(0, part.find('.')));
    const bool is_port =
        stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '0' && stem[3] <= '9';
    return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

std::vector<std::string> clean_parts(const std::string& stored, const Encoding& encoding) {
    constexpr std::size_t longest_part = 200;
    constexpr std::size_t most_parts = 16;
    const std::optional<std::string> decoded = encoding.to_utf8(stored);
    std::vector<std::string> parts(1);
    for (const char c : decoded.value_or(stored)) {
        const auto code = static_cast<unsigned char>(c);
        const bool is_unfit = code < 0x20 || code == 0x7F || (code > 0x7F && !decoded) ||
                              std::string_view("<>:\"|?*/\\").find(c) != std::string_view::npos;
        if ((c == '/' || c == '\\') && parts.size() < most_parts)
            parts.emplace_back();
        else if (parts.back().size() < longest_part)
            parts.back() += is_unfit ? '_' : c;
    }
    for (std::string& part : parts) {
        part.erase(part.find_last_not_of(". ") + 1);
        if (is_device(part)) part.insert(0, "_");
    }
    std::erase(parts, "");
    return parts;
}

} // namespace

std::vector<std::string> file_names(const std::vector<Entry>& entries, const Encoding& encoding) {
    std::set<std::string> files{std::string(manifest_name)};
    std::set<std::string> folders;
    std::vector<std::string> names;
    for (const Entry& entry : entries) {
        const std::string number = std::to_string(names.size());
        std::vector<std::string> parts = clean_parts(entry.name, encoding);
        if (parts.empty()) parts = {number};
        std::string path;
        for (std::string& part : parts) {
            const bool is_file = &part == &parts.back();
            while (files.contains(lower_case(path + part)) || (is_file && folders.contains(lower_case(path + part))))
                part.insert(0, number + "_");
            path += part;
            (is_file ? files : folders).insert(lower_case(path));
            if (!is_file) path += '/';
        }
        names.push_back(path);
    }
    return names;
}

} // namespace bindery::tool
