#include <bindery/image/bitmap_pixels.hpp>
#include <bindery/image/dds_pixels.hpp>
#include <bindery/n3/pixels.hpp>
#include <pixels/kernels.hpp>
#include <pixels/picture.hpp>

namespace bindery::tool {

image::Image single_picture(const Document& document, u32 level) {
    const image::Kernels& kernels = pixel_kernels();
    if (const auto* const texture = document.as<n3::Texture<owned>>())
        return take(n3::decode(*texture, level, kernels));
    if (level != 0) throw Failure("--level applies only to a single texture");
    if (const auto* const bmp = document.as<image::Bmp<owned>>()) return take(decode(*bmp, kernels));
    if (const auto* const tga = document.as<image::Tga<owned>>()) return take(decode(*tga, kernels));
    const image::Surface top = take(surface_of(document.get<image::Dds<owned>>()));
    return take(decoded(top.format, top.width, top.height, top.levels, kernels));
}

} // namespace bindery::tool
