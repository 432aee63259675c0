#pragma once

#include <bindery/error.hpp>
#include <bindery/options.hpp>
#include <bindery/storage/vector.hpp>

#include <cstdio>

namespace bindery {

/// A file's bytes.
inline result<buffer> load_file(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    if (!file) return invalid("the file cannot be opened");
    // A folder opens too, but its first read fails.
    const bool is_readable = (std::fgetc(file) != EOF || std::ferror(file) == 0) && std::fseek(file, 0, SEEK_END) == 0;
    const long length = is_readable ? std::ftell(file) : -1;
    const auto size = static_cast<std::size_t>(length);
    result<buffer> bytes;
    if (length > 0 && size > max_file_size)
        bytes = make_error(cause::too_large, 0, max_file_size, length);
    else if (length < 0 || std::fseek(file, 0, SEEK_SET) != 0 ||
             (size != 0 && std::fread(bytes->room_for(size), 1, size, file) != size))
        bytes = invalid("the file cannot be read");
    else
        bytes->adopt(size);
    std::fclose(file);
    return bytes;
}

} // namespace bindery
