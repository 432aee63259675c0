#pragma once

#include <bindery/image/image.hpp>

#include <span>
#include <vector>

namespace bindery::tool {

/// A larger PNG is refused before its pixels are allocated.
inline constexpr std::uint32_t longest_png_side = 8192;

/// An 8-bit RGBA PNG file. Throws `std::runtime_error` for an empty image.
std::vector<std::byte> png_bytes(const image::Image& image);

/// Reads any kind of PNG, with the values as stored: gamma and colour profiles are not applied. Throws
/// `std::runtime_error` with the cause.
image::Image read_png(std::span<const std::byte> bytes);

} // namespace bindery::tool
