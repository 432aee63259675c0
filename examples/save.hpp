// How the examples write a file.
#pragma once

#include "fail.hpp"

#include <bindery/write.hpp>

#include <filesystem>
#include <fstream>

/// Writes a document beside its place and then moves it there, so that a failure leaves an old file whole.
/// Gives the exit status.
template <class Document> int save(const Document& document, const std::filesystem::path& path) {
    const auto bytes = bindery::write(document);
    if (!bytes) return fail(path.string(), bytes.error());

    const auto draft = std::filesystem::path(path) += ".part";
    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes->data()), static_cast<std::streamsize>(bytes->size()));
    file.close();
    std::error_code failure;
    if (file) std::filesystem::rename(draft, path, failure);
    if (file && !failure) return 0;
    std::filesystem::remove(draft, failure);
    return fail(path.string(), bindery::invalid("the file cannot be written"));
}
