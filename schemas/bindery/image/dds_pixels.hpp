#pragma once
// DDS files that hold one flat picture in a `PixelFormat`.

#include <bindery/image/dds.hpp>
#include <bindery/image/pixel_format.hpp>

#include <algorithm>

namespace bindery::image {

/// A picture and its mip levels, still encoded.
struct Surface {
    PixelFormat format;
    u32 width;
    u32 height;
    u32 level_count;
    byte_span levels;
};

namespace detail {

struct DdsSpelling {
    PixelFormat format;
    std::array<u32, 4> masks;
    std::array<u32, 2> extended; ///< its DXGI formats, plain and sRGB; 0 for none
};

inline constexpr std::array<DdsSpelling, 10> dds_spellings{{
    {PixelFormat::r8g8b8, {0xff0000, 0xff00, 0xff, 0}, {}},
    {PixelFormat::a8r8g8b8, {0xff0000, 0xff00, 0xff, 0xff000000}, {87, 91}},
    {PixelFormat::x8r8g8b8, {0xff0000, 0xff00, 0xff, 0}, {88, 93}},
    {PixelFormat::r5g6b5, {0xf800, 0x7e0, 0x1f, 0}, {85}},
    {PixelFormat::x1r5g5b5, {0x7c00, 0x3e0, 0x1f, 0}, {}},
    {PixelFormat::a1r5g5b5, {0x7c00, 0x3e0, 0x1f, 0x8000}, {86}},
    {PixelFormat::a4r4g4b4, {0xf00, 0xf0, 0xf, 0xf000}, {115}},
    {PixelFormat::dxt1, {}, {71, 72}},
    {PixelFormat::dxt3, {}, {74, 75}},
    {PixelFormat::dxt5, {}, {77, 78}},
}};

inline PixelFormat format_of(const DdsExtension& extension) {
    const bool premultiplied = (extension.alpha_mode & 7) == 2;
    for (const DdsSpelling& known : dds_spellings) {
        if (extension.format == 0 || std::count(known.extended.begin(), known.extended.end(), extension.format) == 0)
            continue;
        if (premultiplied && known.format == PixelFormat::dxt3) return PixelFormat::dxt2;
        if (premultiplied && known.format == PixelFormat::dxt5) return PixelFormat::dxt4;
        return known.format;
    }
    return {};
}

inline PixelFormat format_of(DdsPixelFormat stored) {
    if ((stored.flags & DdsPixelFormat::has_code) != 0) return PixelFormat{stored.code};
    if ((stored.flags & DdsPixelFormat::has_alpha) == 0) stored.masks[3] = 0;
    for (const DdsSpelling& known : dds_spellings) {
        if (!is_compressed(known.format) && known.masks == stored.masks &&
            bits_per_pixel(known.format) == stored.bits_per_pixel)
            return known.format;
    }
    return {};
}

} // namespace detail

/// The result points into `dds`.
template <storage S> result<Surface> surface_of(const Dds<S>& dds) {
    constexpr u32 cube_or_volume = 0x200 | 0x200000;
    constexpr u32 two_dimensions = 3;
    constexpr u32 extended_cube = 0x4;
    if ((dds.capabilities[1] & cube_or_volume) != 0 ||
        (dds.extension && (dds.extension->dimension != two_dimensions || dds.extension->array_size > 1 ||
                           (dds.extension->flags & extended_cube) != 0)))
        return invalid("cube maps, volumes and arrays are not supported");
    const PixelFormat format = dds.extension ? detail::format_of(*dds.extension) : detail::format_of(dds.pixel_format);
    if (bits_per_pixel(format) == 0)
        return invalid("the pixel format is not supported: save as DXT1 to DXT5 (BC1 to BC3), or in BGR(A) order");
    if (dds.width == 0 || dds.height == 0 || dds.width > 0xffff || dds.height > 0xffff)
        return invalid("the sides must be from 1 to 65535");
    if (dds.level_count > 16) return invalid("more mip levels than the sides allow", dds.level_count);

    const u32 count = std::max<u32>(dds.level_count, 1);
    u64 size = 0;
    for (u32 level = 0; level < count; ++level)
        size += stored_size(format, std::max<u32>(dds.width >> level, 1), std::max<u32>(dds.height >> level, 1));
    if (size > dds.levels.size()) {
        error failure = make_error(
            cause::truncated, dds.extension ? 148 : 128, static_cast<i64>(size), static_cast<i64>(dds.levels.size()));
        failure.inside("levels");
        return failure;
    }
    return Surface{format, dds.width, dds.height, count, {dds.levels.data(), static_cast<std::size_t>(size)}};
}

/// With the Direct3D 9 header alone, which every DDS reader knows.
inline Dds<owned> to_dds(const Surface& surface) {
    constexpr u32 required_fields = 0x1007, has_pitch = 0x8, has_level_count = 0x20000, has_size = 0x80000;
    constexpr u32 is_texture = 0x1000, is_mip_chain = 0x400008;
    const bool compressed = is_compressed(surface.format);
    const bool has_mips = surface.level_count > 1;
    Dds<owned> dds{};
    dds.flags = required_fields | (compressed ? has_size : has_pitch) | (has_mips ? has_level_count : 0);
    dds.height = surface.height;
    dds.width = surface.width;
    dds.pitch_or_size = static_cast<u32>(stored_size(surface.format, surface.width, compressed ? surface.height : 1));
    dds.level_count = surface.level_count;
    dds.capabilities[0] = is_texture | (has_mips ? is_mip_chain : 0);
    dds.levels.assign(surface.levels.begin(), surface.levels.end());

    DdsPixelFormat& stored = dds.pixel_format;
    if (compressed) {
        stored.flags = DdsPixelFormat::has_code;
        stored.code = static_cast<u32>(surface.format);
        return dds;
    }
    for (const detail::DdsSpelling& known : detail::dds_spellings)
        if (known.format == surface.format) stored.masks = known.masks;
    stored.flags = DdsPixelFormat::has_colour | (stored.masks[3] != 0 ? DdsPixelFormat::has_alpha : 0);
    stored.bits_per_pixel = bits_per_pixel(surface.format);
    return dds;
}

} // namespace bindery::image
