// The least firmware that views a file and reports an error with its field path. test_firmware.py measures it.
#include "../../examples/firmware/board.hpp"

#if defined(VIEW_GAMECUBE)
#include <bindery/nn/file.hpp>
#define FORMAT bindery::nn::File, bindery::nn::gamecube
#elif defined(VIEW_SKELETON)
#include <bindery/n3/animation.hpp>
#define FORMAT bindery::n3::Skeleton
#else
#include <bindery/n3/mesh.hpp>
#define FORMAT bindery::n3::ProgressiveMesh
#endif

extern "C" const std::byte asset[];
extern "C" const std::size_t asset_size;

extern "C" int firmware_main() {
    const auto document = bindery::view<FORMAT>({asset, asset_size});
    // Without this, the optimiser could check the file and never build the view.
    asm volatile("" : : "g"(&document) : "memory");
    return document ? 0 : board::report(document.error());
}
