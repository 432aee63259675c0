#pragma once
// Pixels to and from their stored formats, and mip levels. Each function takes a set of kernels, and all sets decode
// alike. The default needs no library; with xsimd, include <bindery/image/kernels/simd_lanes.hpp> and pass
// `kernels_for<SimdLanes<>>()`.

#include <bindery/error.hpp>
#include <bindery/image/image.hpp>
#include <bindery/image/kernels/pictures.hpp>
#include <bindery/image/pixel_format.hpp>

#include <span>

namespace bindery::image {

/// The kernels as compiled for one instruction set, so that a program can choose at run time.
struct Kernels {
    void (*decode)(PixelFormat, const std::byte* in, std::byte* out, kernel::Extent);
    void (*encode)(PixelFormat, const std::byte* in, std::byte* out, kernel::Extent);
    void (*halve_rows)(const std::byte* upper, const std::byte* lower, std::byte* out, std::size_t count);
};

template <class Lanes = ScalarLanes> constexpr Kernels kernels_for() {
    return {kernel::convert<Lanes, kernel::Direction::decode>,
            kernel::convert<Lanes, kernel::Direction::encode>,
            kernel::halve_rows<Lanes>};
}

constexpr error too_few_bytes() { return invalid("the stored pixels do not match the format and size"); }
constexpr error not_whole() { return invalid("the image's pixels do not match its size"); }

namespace detail {
constexpr bool holds_picture(PixelFormat format, std::uint32_t width, std::uint32_t height, std::size_t bytes,
                             std::size_t pixels) {
    return bits_per_pixel(format) != 0 && std::uint64_t{width} * height <= pixels &&
           stored_size(format, width, height) <= bytes;
}
} // namespace detail

/// Gives false, having written nothing, if the format is unknown or either span is too short.
[[nodiscard]] inline bool decode(PixelFormat format, std::uint32_t width, std::uint32_t height,
                                 std::span<const std::byte> in, std::span<Pixel> out,
                                 const Kernels& kernels = kernels_for()) {
    if (!detail::holds_picture(format, width, height, in.size(), out.size())) return false;
    kernels.decode(format, in.data(), std::as_writable_bytes(out).data(), {width, height});
    return true;
}

/// Like `decode`, into a new image.
inline result<Image> decoded(PixelFormat format, std::uint32_t width, std::uint32_t height,
                             std::span<const std::byte> in, const Kernels& kernels = kernels_for()) {
    if (!detail::holds_picture(format, width, height, in.size(), SIZE_MAX / 2 / sizeof(Pixel))) return too_few_bytes();
    Image image = Image::to_fill(width, height);
    kernels.decode(format, in.data(), std::as_writable_bytes(std::span(image.pixels)).data(), {width, height});
    return image;
}

/// The reverse of `decode`. In DXT1 and A1R5G5B5, a pixel of less than half alpha becomes transparent.
[[nodiscard]] inline bool encode(PixelFormat format, std::uint32_t width, std::uint32_t height,
                                 std::span<const Pixel> in, std::span<std::byte> out,
                                 const Kernels& kernels = kernels_for()) {
    if (!detail::holds_picture(format, width, height, out.size(), in.size())) return false;
    kernels.encode(format, std::as_bytes(in).data(), out.data(), {width, height});
    return true;
}

/// The next mip level: each pixel is the average of four, weighted by alpha. An odd last row or column is left out.
inline Image halved(const Image& image, const Kernels& kernels = kernels_for()) {
    if (!image.is_whole()) return {};
    Image half = Image::to_fill(image.width / 2, image.height / 2);
    for (std::size_t y = 0; y < half.height; ++y) {
        kernels.halve_rows(std::as_bytes(image.row(2 * y)).data(),
                           std::as_bytes(image.row(2 * y + 1)).data(),
                           std::as_writable_bytes(half.row(y)).data(),
                           half.width);
    }
    return half;
}

} // namespace bindery::image
