#include "kernels.hpp"

#include <bindery/image/kernels/simd_lanes.hpp>

namespace bindery::tool {

extern const image::Kernels avx2_kernels;

const image::Kernels& pixel_kernels() {
#ifdef BINDERY_AVX2_KERNELS
    if (xsimd::available_architectures().avx2) return avx2_kernels;
#endif
#if XSIMD_WITH_SSE2 || XSIMD_WITH_NEON64
    static constexpr image::Kernels baseline = image::kernels_for<image::SimdLanes<>>();
#else
    static constexpr image::Kernels baseline = image::kernels_for();
#endif
    return baseline;
}

} // namespace bindery::tool
