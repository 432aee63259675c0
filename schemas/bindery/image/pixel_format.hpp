#pragma once

#include <cstdint>

namespace bindery::image {

/// The values are Direct3D 9's. Channels are named from the most significant bit of a little-endian word.
enum class PixelFormat : std::uint32_t {
    r8g8b8 = 20,
    a8r8g8b8 = 21,
    x8r8g8b8 = 22,
    r5g6b5 = 23,
    x1r5g5b5 = 24,
    a1r5g5b5 = 25,
    a4r4g4b4 = 26,
    dxt1 = 0x31545844,
    dxt2 = 0x32545844,
    dxt3 = 0x33545844,
    dxt4 = 0x34545844,
    dxt5 = 0x35545844,
};

/// 0 for a value that is no format.
constexpr std::uint32_t bits_per_pixel(PixelFormat format) {
    using enum PixelFormat;
    switch (format) {
    case dxt1: return 4;
    case dxt2:
    case dxt3:
    case dxt4:
    case dxt5: return 8;
    case r5g6b5:
    case x1r5g5b5:
    case a1r5g5b5:
    case a4r4g4b4: return 16;
    case r8g8b8: return 24;
    case a8r8g8b8:
    case x8r8g8b8: return 32;
    }
    return 0;
}

constexpr bool is_compressed(PixelFormat format) { return bits_per_pixel(format) == 4 || bits_per_pixel(format) == 8; }

/// The bytes of one picture, whose sides must be below 2^31. Compressed formats store whole blocks of 4 by 4 pixels.
constexpr std::uint64_t stored_size(PixelFormat format, std::uint64_t width, std::uint64_t height) {
    if (is_compressed(format)) return (width + 3) / 4 * ((height + 3) / 4) * 2 * bits_per_pixel(format);
    return width * height * (bits_per_pixel(format) / 8);
}

} // namespace bindery::image
