#pragma once

#include <bindery/image/image.hpp>
#include <core/formats.hpp>

#include <algorithm>

namespace bindery::tool {

inline bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}
inline bool is_single_picture(std::string_view name) { return is_among(name, {"png", "bmp", "tga", "dxt", "dds"}); }
inline bool is_collection(std::string_view name) { return is_among(name, {"gtt", "tct", "tlt"}); }

/// The pixels of a texture, BMP, TGA or DDS. Only a texture has other levels than 0. Throws `Failure`.
image::Image single_picture(const Document& document, u32 level = 0);

} // namespace bindery::tool
