#pragma once

#include <bindery/bindery.hpp>

namespace bindery::image {

struct DdsPixelFormat {
    static constexpr u32 has_alpha = 0x1, has_code = 0x4, has_colour = 0x40;

    u32 size = 32;
    u32 flags;
    u32 code; ///< four characters, or a Direct3D 9 format
    u32 bits_per_pixel;
    std::array<u32, 4> masks; ///< red, green, blue, alpha
};

/// The header that Direct3D 10 added.
struct DdsExtension {
    static constexpr u32 code = 0x30315844; // DX10

    u32 format;
    u32 dimension;
    u32 flags;
    u32 array_size;
    u32 alpha_mode;
};

/// A DirectDraw Surface of any kind.
template <storage S> struct Dds {
    magic<"DDS "> signature;
    derived<u32> header_size;
    u32 flags;
    u32 height;
    u32 width;
    u32 pitch_or_size;
    u32 depth;
    u32 level_count; ///< 0 means 1
    std::array<u32, 11> reserved;
    DdsPixelFormat pixel_format;
    std::array<u32, 4> capabilities;
    u32 unused;
    maybe<DdsExtension> extension;
    bytes<S> levels; ///< the largest first, back to back

    static constexpr auto rules =
        layout(field("header_size", equals(124)),
               field("extension", when((at("pixel_format.flags") & DdsPixelFormat::has_code) &&
                                       at("pixel_format.code") == DdsExtension::code)),
               field("levels", until_end));
};

} // namespace bindery::image
