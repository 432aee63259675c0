#include "corpus.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>

namespace bindery::test {
namespace {

std::filesystem::path folder_named_by(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

bool same_but_for_case(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

} // namespace

bool has_corpus() { return !corpus_folder().empty(); }

std::filesystem::path corpus_folder() { return folder_named_by("BINDERY_CORPUS"); }

std::vector<std::filesystem::path> corpus_files(std::initializer_list<std::string_view> extensions) {
    std::vector<std::filesystem::path> files;
    if (!has_corpus()) return files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_folder())) {
        const std::string extension = entry.path().extension().string();
        const auto matches = [&](std::string_view wanted) { return same_but_for_case(extension, wanted); };
        const bool is_wanted = extensions.size() == 0 || std::any_of(extensions.begin(), extensions.end(), matches);
        if (is_wanted && entry.is_regular_file()) files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<std::string> expected_lines(std::string_view name) {
    std::filesystem::path folder = folder_named_by("BINDERY_EXPECTED");
    if (folder.empty()) folder = corpus_folder() / ".." / "expected";
    std::ifstream file(folder / name);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
}

std::vector<std::byte> read_file(const std::filesystem::path& path) {
    std::vector<std::byte> bytes(static_cast<std::size_t>(std::filesystem::file_size(path)));
    std::ifstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    return bytes;
}

} // namespace bindery::test
