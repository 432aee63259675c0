#pragma once

#include <bindery/storage/vector.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

/// Everything here throws `Failure`.
namespace bindery::tool {

buffer read_file(const std::filesystem::path& path);

/// Replaces the buffer's content, reusing its memory. If `wants` refuses a file by its first bytes, only those are
/// kept. Gives the file's size.
std::uintmax_t read_file(const std::filesystem::path& path, buffer& bytes,
                         const std::function<bool(byte_span first)>& wants);

/// Writes beside the file and then renames, so that a failure or an interrupt leaves the old one whole.
/// Makes the folders that it needs.
void write_file(const std::filesystem::path& path, byte_span bytes);

/// Makes an interrupt wait until no file is half written.
void guard_writes();

struct Listing {
    std::vector<std::string> files; ///< sorted within each path
    std::vector<std::string> problems;
};

/// The files among and below these paths. Links to folders are not followed.
Listing list_files(const std::vector<std::string>& paths);

/// ASCII letters only.
std::string lower_case(std::string text);

/// In lower case, without the dot.
std::string extension_of(const std::filesystem::path& path);

inline byte_span as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }
inline buffer buffer_of(byte_span bytes) { return {bytes.data(), bytes.data() + bytes.size()}; }
inline std::string_view as_text(byte_span bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

} // namespace bindery::tool
