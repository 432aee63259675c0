#pragma once

#include <bindery/image/image.hpp>
#include <bindery/image/pixel_format.hpp>

#include <array>
#include <cstdlib>
#include <initializer_list>
#include <random>
#include <vector>

namespace bindery::test {

using Bytes = std::vector<std::byte>;

inline constexpr auto pixel_formats = [] {
    using enum image::PixelFormat;
    return std::array{r8g8b8, a8r8g8b8, x8r8g8b8, r5g6b5, x1r5g5b5, a1r5g5b5, a4r4g4b4, dxt1, dxt2, dxt3, dxt4, dxt5};
}();

inline Bytes spelled(std::initializer_list<int> values) {
    Bytes bytes;
    for (const int value : values) bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

inline Bytes noise(std::uint64_t size, unsigned seed = 1) {
    std::mt19937 random(seed);
    Bytes bytes(static_cast<std::size_t>(size));
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random() & 0xff);
    return bytes;
}

template <class Paint> image::Image painted(std::uint32_t width, std::uint32_t height, Paint paint) {
    image::Image image = image::Image::blank(width, height);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) image.at(x, y) = paint(x, y);
    }
    return image;
}

inline image::Pixel rgba(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a = 255) {
    return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b),
            static_cast<std::uint8_t>(a)};
}

/// A smooth opaque picture with no symmetry, for sides up to 64.
inline image::Image gradient(std::uint32_t width, std::uint32_t height) {
    return painted(width, height, [](std::uint32_t x, std::uint32_t y) { return rgba(3 * x, 200 - 2 * y, x + y); });
}

inline int largest_difference(const image::Image& a, const image::Image& b) {
    if (a.width != b.width || a.height != b.height) return 256;
    int largest = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const image::Pixel p = a.pixels[i];
        const image::Pixel q = b.pixels[i];
        largest =
            std::max({largest, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b), std::abs(p.a - q.a)});
    }
    return largest;
}

} // namespace bindery::test
