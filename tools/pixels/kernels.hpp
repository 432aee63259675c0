#pragma once

#include <bindery/image/pixels.hpp>

namespace bindery::tool {

/// The fastest kernels that this processor runs.
const image::Kernels& pixel_kernels();

} // namespace bindery::tool
