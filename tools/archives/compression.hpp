#pragma once

#include <bindery/storage/vector.hpp>

#include <optional>

namespace bindery::tool {

/// What the compressed parts of one file, nested ones included, may inflate to in all.
class InflationBudget {
public:
    static constexpr std::size_t least_mib = 64;
    static constexpr std::size_t factor = 20;

    explicit InflationBudget(std::size_t file_size);

    /// A zlib stream's content. Throws `Failure`.
    buffer inflate(byte_span stream);
    /// Throws `Failure` past the limit.
    void spend(u64 bytes);

private:
    u64 left_;
};

buffer deflate(byte_span content);

/// The content of a `ZIP!` member, or nothing for any other.
std::optional<buffer> unzip_member(byte_span member, InflationBudget& budget);

/// A `ZIP!` member of the same kind as `old`.
buffer zip_member(byte_span content, byte_span old);

} // namespace bindery::tool
