#pragma once

#include <bindery/image/image.hpp>
#include <core/formats.hpp>

#include <algorithm>
#include <array>

namespace bindery::tool {

inline bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

inline constexpr std::array<std::string_view, 5> single_pictures{"png", "bmp", "tga", "dxt", "dds"};
inline constexpr std::array<std::string_view, 3> collections{"gtt", "tct", "tlt"};

inline bool is_single_picture(std::string_view name) { return std::ranges::count(single_pictures, name) != 0; }
inline bool is_collection(std::string_view name) { return std::ranges::count(collections, name) != 0; }

/// The pixels of a texture, BMP, TGA or DDS. Only a texture has other levels than 0. Throws `Failure`.
image::Image single_picture(const Document& document, u32 level = 0);

} // namespace bindery::tool
