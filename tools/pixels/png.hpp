#pragma once

#include <bindery/image/image.hpp>

#include <span>
#include <string>
#include <vector>

namespace bindery::tool {

/// A larger PNG is refused before its pixels are allocated.
inline constexpr std::uint32_t longest_png_side = 8192;

inline std::string size_text(std::uint64_t width, std::uint64_t height) {
    return std::to_string(width) + "x" + std::to_string(height);
}

/// An 8-bit RGBA PNG file. Throws `std::runtime_error` for an empty image.
std::vector<std::byte> png_bytes(const image::Image& image);

/// Reads any kind of PNG, with the values as stored: gamma and colour profiles are not applied. Throws
/// `std::runtime_error` with the cause.
image::Image read_png(std::span<const std::byte> bytes);

} // namespace bindery::tool
