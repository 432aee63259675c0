#pragma once

#include <bindery/storage/vector.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace bindery::image {

/// Colour is not multiplied by alpha.
struct Pixel {
    std::uint8_t r, g, b, a;

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// Rows run from the top, without padding.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    vector<Pixel> pixels;

    /// Transparent black.
    static Image blank(std::uint32_t width, std::uint32_t height) {
        Image image = to_fill(width, height);
        if (!image.pixels.empty()) std::memset(image.pixels.data(), 0, image.pixels.size() * sizeof(Pixel));
        return image;
    }

    /// The caller must set every pixel.
    static Image to_fill(std::uint32_t width, std::uint32_t height) {
        Image image{width, height, {}};
        image.pixels.room_for(std::size_t{width} * height);
        image.pixels.adopt(std::size_t{width} * height);
        return image;
    }

    Pixel& at(std::size_t x, std::size_t y) { return pixels[y * width + x]; }
    [[nodiscard]] const Pixel& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }
    std::span<Pixel> row(std::size_t y) { return {pixels.data() + y * width, width}; }
    [[nodiscard]] std::span<const Pixel> row(std::size_t y) const { return {pixels.data() + y * width, width}; }

    /// Whether the pixels match the sides.
    [[nodiscard]] bool is_whole() const { return pixels.size() == std::uint64_t{width} * height; }

    friend bool operator==(const Image&, const Image&) = default;
};

enum class Transparency : std::uint8_t { none, cut_out, graded };

/// `cut_out` means that every alpha is 0 or 255.
inline Transparency transparency(const Image& image) {
    const auto first = std::find_if(image.pixels.begin(), image.pixels.end(), [](Pixel p) { return p.a != 255; });
    if (first == image.pixels.end()) return Transparency::none;
    const bool graded = std::any_of(first, image.pixels.end(), [](Pixel p) { return p.a != 0 && p.a != 255; });
    return graded ? Transparency::graded : Transparency::cut_out;
}

} // namespace bindery::image
