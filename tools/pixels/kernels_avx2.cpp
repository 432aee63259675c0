// Compiled with AVX2 enabled, so nothing else belongs here: the linker might pick this copy of an inline function.
#include <bindery/image/kernels/simd_lanes.hpp>
#include <bindery/image/pixels.hpp>

namespace bindery::tool {

extern const image::Kernels avx2_kernels = image::kernels_for<image::SimdLanes<xsimd::avx2>>();

} // namespace bindery::tool
