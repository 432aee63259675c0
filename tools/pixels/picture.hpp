#pragma once

#include <bindery/image/image.hpp>
#include <core/formats.hpp>

namespace bindery::tool {

/// The pixels of a texture, BMP, TGA or DDS. Only a texture has other levels than 0. Throws `Failure`.
image::Image single_picture(const Document& document, u32 level = 0);

} // namespace bindery::tool
