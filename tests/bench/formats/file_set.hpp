#pragma once

#include <bench/harness.hpp>
#include <bindery/storage/vector.hpp>
#include <support/corpus.hpp>

#include <stdexcept>

namespace bindery::bench {

/// For work that takes a millisecond or so.
inline constexpr int many_rounds = 41;

/// Real files, repeated; by default until they no longer fit in a core's caches.
class FileSet {
public:
    static constexpr std::size_t large = 24 << 20;
    static constexpr std::size_t small = 128 << 10;

    explicit FileSet(const std::vector<std::vector<std::byte>>& originals, std::size_t least_size = large) {
        while (!originals.empty() && bytes.size() < least_size)
            for (const auto& file : originals) {
                bytes.insert(bytes.end(), file.begin(), file.end());
                files.emplace_back(file);
            }
        const std::byte* next = bytes.data();
        for (byte_span& file : files) file = {std::exchange(next, next + file.size()), file.size()};
    }

    static std::vector<std::vector<std::byte>> load(std::initializer_list<std::string_view> extensions) {
        std::vector<std::vector<std::byte>> originals;
        for (const auto& path : test::corpus_files(extensions)) originals.push_back(test::read_file(path));
        return originals;
    }

    int rounds() const { return bytes.size() < large ? many_rounds : 7; }

    /// Work that calls `use` with each file, and keeps what it gives.
    Work each(auto use) const {
        return [this, use] {
            for (const byte_span file : files) keep(use(file));
        };
    }

    /// Each file into the same buffer, as a reader that drops each document also reuses its memory.
    Work copying() const {
        return each([](byte_span file) {
            static buffer copy;
            return std::memcpy(copy.room_for(file.size()), file.data(), file.size());
        });
    }

    std::vector<std::byte> bytes;
    std::vector<byte_span> files;
};

/// Work that calls `use` with each document, and keeps what it gives.
template <class Documents> Work each_of(const Documents& documents, auto use) {
    return [&documents, use] {
        for (const auto& document : documents) keep(use(document));
    };
}

inline bool same_bytes(byte_span a, byte_span b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size()) == 0;
}

} // namespace bindery::bench
