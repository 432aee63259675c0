#pragma once
// BMP and TGA documents, viewed or owned, to and from images.

#include <bindery/image/bmp.hpp>
#include <bindery/image/pixels.hpp>
#include <bindery/image/tga.hpp>

namespace bindery::image {
namespace detail {

/// How an uncompressed picture's rows are stored.
struct Rows {
    u32 width;
    u32 height;
    u64 pitch;
    bool top_first;

    static constexpr Rows of(u32 width, u32 height, u32 bits_per_pixel, u32 alignment, bool top_first) {
        return {width, height, (u64{width} * bits_per_pixel / 8 + alignment - 1) / alignment * alignment, top_first};
    }
    [[nodiscard]] constexpr bool fit(u64 bytes) const { return pitch == 0 || height <= bytes / pitch; }
    [[nodiscard]] constexpr std::size_t offset(std::size_t y) const {
        return (top_first ? y : height - 1 - y) * static_cast<std::size_t>(pitch);
    }
};

inline result<Image> room_for(const Rows& rows, std::size_t stored_bytes) {
    if (rows.width == 0 || rows.height == 0) return invalid("the image has no pixels");
    if (!rows.fit(stored_bytes)) return too_few_bytes();
    return Image::to_fill(rows.width, rows.height);
}

inline result<Image> decode_rows(PixelFormat format, const Rows& rows, byte_span stored, const Kernels& kernels) {
    result<Image> image = room_for(rows, stored.size());
    for (std::size_t y = 0; y < image->height; ++y) {
        kernels.decode(format, &stored[rows.offset(y)], std::as_writable_bytes(image->row(y)).data(), {rows.width, 1});
    }
    return image;
}

inline result<buffer> encode_rows(PixelFormat format, const Image& image, u32 alignment, const Kernels& kernels) {
    if (image.pixels.empty() || !image.is_whole()) return not_whole();
    const Rows rows = Rows::of(image.width, image.height, bits_per_pixel(format), alignment, false);
    if (!rows.fit(max_file_size)) return invalid("the image passes the limit of 2 GiB a file");
    buffer stored(static_cast<std::size_t>(rows.pitch * rows.height));
    for (std::size_t y = 0; y < image.height; ++y)
        kernels.encode(format, std::as_bytes(image.row(y)).data(), &stored[rows.offset(y)], {image.width, 1});
    return stored;
}

template <class Palette> result<Image> decode_indices(const Palette& palette, const Rows& rows, byte_span stored) {
    std::array<Pixel, 256> colours{};
    for (std::size_t i = 0; i < std::min(palette.size(), colours.size()); ++i)
        colours[i] = {palette[i].red, palette[i].green, palette[i].blue, 255};
    result<Image> image = room_for(rows, stored.size());
    u8 highest = 0;
    for (std::size_t y = 0; y < image->height; ++y) {
        const std::byte* index = &stored[rows.offset(y)];
        BINDERY_UNROLL(4)
        for (Pixel& pixel : image->row(y)) {
            const auto entry = std::to_integer<u8>(*index++);
            pixel = colours[entry];
            highest = std::max(highest, entry);
        }
    }
    if (image && highest >= palette.size()) return invalid("a pixel names a colour beyond the palette", highest);
    return image;
}

} // namespace detail

/// Always opaque: the fourth byte of a 32-bit pixel is unused.
template <storage S> result<Image> decode(const Bmp<S>& bmp, const Kernels& kernels = kernels_for()) {
    if (bmp.width < 0) return invalid("negative width", bmp.width);
    const auto height = static_cast<u32>(bmp.height < 0 ? -i64{bmp.height} : i64{bmp.height});
    const auto rows = detail::Rows::of(static_cast<u32>(bmp.width), height, bmp.bits_per_pixel, 4, bmp.height < 0);
    switch (bmp.bits_per_pixel) {
    case 8: return detail::decode_indices(bmp.palette, rows, bmp.rows);
    case 24: return detail::decode_rows(PixelFormat::r8g8b8, rows, bmp.rows, kernels);
    case 32: return detail::decode_rows(PixelFormat::x8r8g8b8, rows, bmp.rows, kernels);
    default: return invalid("only 8, 24 and 32 bits a pixel are supported", bmp.bits_per_pixel);
    }
}

template <storage S> result<Image> decode(const Tga<S>& tga, const Kernels& kernels = kernels_for()) {
    if (tga.bits_per_pixel != 24 && tga.bits_per_pixel != 32)
        return invalid("only 24 and 32 bits a pixel are supported", tga.bits_per_pixel);
    const bool top_first = tga.descriptor.template get<"top_row_first">() != 0;
    result<Image> image = detail::decode_rows(tga.bits_per_pixel == 24 ? PixelFormat::r8g8b8 : PixelFormat::a8r8g8b8,
                                              detail::Rows::of(tga.width, tga.height, tga.bits_per_pixel, 1, top_first),
                                              tga.pixels,
                                              kernels);
    if (tga.descriptor.template get<"right_to_left">() != 0)
        for (std::size_t y = 0; y < image->height; ++y) std::reverse(image->row(y).begin(), image->row(y).end());
    return image;
}

/// 24 bits a pixel. The format has no alpha.
inline result<Bmp<owned>> to_bmp(const Image& image, const Kernels& kernels = kernels_for()) {
    result<buffer> rows = detail::encode_rows(PixelFormat::r8g8b8, image, 4, kernels);
    if (!rows) return rows.error();
    Bmp<owned> bmp{};
    bmp.width = static_cast<i32>(image.width);
    bmp.height = static_cast<i32>(image.height);
    bmp.rows = std::move(*rows);
    return bmp;
}

/// 24 bits a pixel if the image is opaque, else 32.
inline result<Tga<owned>> to_tga(const Image& image, const Kernels& kernels = kernels_for()) {
    if (image.width > 0xffff || image.height > 0xffff) return invalid("a TGA cannot have a side above 65535");
    const bool opaque = transparency(image) == Transparency::none;
    result<buffer> pixels =
        detail::encode_rows(opaque ? PixelFormat::r8g8b8 : PixelFormat::a8r8g8b8, image, 1, kernels);
    if (!pixels) return pixels.error();
    Tga<owned> tga{};
    tga.width = static_cast<u16>(image.width);
    tga.height = static_cast<u16>(image.height);
    tga.bits_per_pixel = opaque ? 24 : 32;
    tga.descriptor.set<"alpha_bits">(opaque ? 0 : 8);
    tga.pixels = std::move(*pixels);
    const byte_span footer = std::as_bytes(std::span("\0\0\0\0\0\0\0\0TRUEVISION-XFILE."));
    tga.tail.assign(footer.begin(), footer.end());
    return tga;
}

} // namespace bindery::image
