#pragma once
// Runs the kernels over whole pictures. What is too small for a set of lanes goes through a buffer.

#include <bindery/image/kernels/dxt_encode.hpp>
#include <bindery/image/pixel_format.hpp>

#include <cstring>
#include <type_traits>

namespace bindery::image::kernel {

struct Extent {
    std::size_t width, height;
};

constexpr std::size_t at_most(std::size_t value, std::size_t most) { return value < most ? value : most; }

template <class L, std::size_t InBytes, std::size_t OutBytes, class Convert>
BINDERY_INLINE void map_pixels(const std::byte* in, std::byte* out, std::size_t count, Convert convert) {
    // A load or a store may touch a whole vector, which is twice what the narrowest pixels fill.
    constexpr std::size_t reach = InBytes == 4 && OutBytes == 4 ? L::count : 2 * L::count;
    std::size_t i = 0;
    for (; i + reach <= count; i += L::count) {
        L::template store<OutBytes>(out + i * OutBytes, convert(L::template load<InBytes>(in + i * InBytes)));
    }
    for (; i < count; i += L::count) {
        const std::size_t some = at_most(count - i, L::count);
        std::array<std::byte, 4 * L::count> buffer{};
        std::memcpy(buffer.data(), in + i * InBytes, some * InBytes);
        L::template store<OutBytes>(buffer.data(), convert(L::template load<InBytes>(buffer.data())));
        std::memcpy(out + i * OutBytes, buffer.data(), some * OutBytes);
    }
}

/// A row of blocks, one for each lane.
template <class L, PixelFormat Format> struct BlockRun {
    static constexpr bool alone = Format == PixelFormat::dxt1;
    static constexpr bool explicit_alpha = Format == PixelFormat::dxt2 || Format == PixelFormat::dxt3;
    static constexpr std::size_t words = alone ? 2 : 4;
    static constexpr std::size_t width = 4 * L::count;
    static constexpr std::size_t pitch = 4 * width;
    static constexpr std::size_t size = 4 * words * L::count;

    BINDERY_FLATTEN static void decode(const std::byte* in, std::byte* out, std::size_t out_pitch, std::size_t runs) {
        using AlphaDecoder = std::conditional_t<explicit_alpha, ExplicitAlphaDecoder<L>, InterpolatedAlphaDecoder<L>>;
        for (; runs > 0; --runs, in += size, out += pitch) {
            const auto block = L::template load_records<words>(in);
            const ColourDecoder<L> colour({block[words - 2], block[words - 1]}, alone);
            const AlphaDecoder alpha({block[0], block[1]});
            BINDERY_UNROLL(4)
            for (std::size_t y = 0; y < 4; ++y) {
                const Row<L> colours = colour.row(static_cast<int>(y));
                const Row<L> alphas = alpha.row(static_cast<int>(y));
                BINDERY_UNROLL(4)
                for (std::size_t i = 0; i < 4; ++i)
                    L::template store<4>(out + y * out_pitch + i * width, alone ? colours[i] : colours[i] | alphas[i]);
            }
        }
    }

    BINDERY_FLATTEN static void encode(const std::byte* in, std::size_t in_pitch, std::byte* out, bool premultiplied) {
        Tile<L> tile;
        BINDERY_UNROLL(4)
        for (std::size_t y = 0; y < 4; ++y) {
            const auto row = L::template load_records<4>(in + y * in_pitch);
            BINDERY_UNROLL(4)
            for (std::size_t x = 0; x < 4; ++x) tile[4 * y + x] = row[x];
        }
        if (premultiplied) {
            for (Word<L>& pixel : tile) pixel = premultiply<L>(pixel);
        }
        const HalfBlock<L> colour = encode_colour<L>(tile, alone);
        if constexpr (alone) {
            L::store_records(out, colour);
        } else {
            const auto alpha = explicit_alpha ? encode_explicit_alpha<L>(tile) : encode_interpolated_alpha<L>(tile);
            L::template store_records<4>(out, {alpha[0], alpha[1], colour[0], colour[1]});
        }
    }

    /// Some runs side by side, or what an edge leaves of one.
    struct Strip {
        std::size_t blocks_at, block_bytes, pixels_at;
        Extent extent;
    };

    template <class Whole, class Part> BINDERY_INLINE static void each_strip(Extent picture, Whole whole, Part part) {
        std::size_t blocks_at = 0;
        for (std::size_t y = 0; y < picture.height; y += 4) {
            for (std::size_t x = 0; x < picture.width;) {
                const std::size_t height = at_most(picture.height - y, 4);
                const std::size_t runs = height == 4 ? (picture.width - x) / width : 0;
                const Extent extent{runs > 0 ? runs * width : at_most(picture.width - x, width), height};
                const Strip strip{blocks_at, (extent.width + 3) / 4 * 4 * words, 4 * (y * picture.width + x), extent};
                if (runs > 0)
                    whole(strip, runs);
                else
                    part(strip);
                blocks_at += strip.block_bytes;
                x += extent.width;
            }
        }
    }

    static void decode_picture(const std::byte* in, std::byte* out, Extent picture, bool premultiplied) {
        const auto whole = [&](const Strip& strip, std::size_t runs) {
            decode(in + strip.blocks_at, out + strip.pixels_at, 4 * picture.width, runs);
        };
        each_strip(picture, whole, [&](const Strip& strip) {
            std::array<std::byte, size> blocks{};
            std::array<std::byte, 4 * pitch> pixels;
            std::memcpy(blocks.data(), in + strip.blocks_at, strip.block_bytes);
            decode(blocks.data(), pixels.data(), pitch, 1);
            for (std::size_t y = 0; y < strip.extent.height; ++y)
                std::memcpy(out + strip.pixels_at + 4 * y * picture.width, &pixels[y * pitch], 4 * strip.extent.width);
        });
        if (premultiplied)
            map_pixels<L, 4, 4>(
                out, out, picture.width * picture.height, [](Word<L> p) { return unpremultiply<L>(p); });
    }

    static void encode_picture(const std::byte* in, std::byte* out, Extent picture, bool premultiplied) {
        const auto whole = [&](const Strip& strip, std::size_t runs) {
            for (std::size_t run = 0; run < runs; ++run)
                encode(in + strip.pixels_at + run * pitch,
                       4 * picture.width,
                       out + strip.blocks_at + run * size,
                       premultiplied);
        };
        each_strip(picture, whole, [&](const Strip& strip) {
            std::array<std::byte, size> blocks;
            std::array<std::byte, 4 * pitch> pixels;
            for (std::size_t i = 0; i < 4 * width; ++i) { // the edge repeats, so a part block gains no colour
                const std::size_t x = at_most(i % width, strip.extent.width - 1);
                const std::size_t y = at_most(i / width, strip.extent.height - 1);
                std::memcpy(&pixels[4 * i], in + strip.pixels_at + 4 * (y * picture.width + x), 4);
            }
            encode(pixels.data(), pitch, blocks.data(), premultiplied);
            std::memcpy(out + strip.blocks_at, blocks.data(), strip.block_bytes);
        });
    }
};

enum class Direction : std::uint8_t { decode, encode };

template <class L, Direction Way, class Layout>
BINDERY_FLATTEN void convert_packed(const std::byte* in, std::byte* out, Extent picture) {
    const std::size_t count = picture.width * picture.height;
    if constexpr (Way == Direction::decode) {
        map_pixels<L, Layout::bytes, 4>(in, out, count, [](Word<L> word) { return Layout::template unpack<L>(word); });
    } else {
        map_pixels<L, 4, Layout::bytes>(in, out, count, [](Word<L> pixel) { return Layout::template pack<L>(pixel); });
    }
}

template <class L, Direction Way>
void convert(PixelFormat format, const std::byte* in, std::byte* out, Extent picture) {
    using enum PixelFormat;
    const auto blocks = [&]<PixelFormat Format>() {
        const bool premultiplied = format == dxt2 || format == dxt4;
        if constexpr (Way == Direction::decode)
            BlockRun<L, Format>::decode_picture(in, out, picture, premultiplied);
        else
            BlockRun<L, Format>::encode_picture(in, out, picture, premultiplied);
    };
    switch (format) {
    case r8g8b8: return convert_packed<L, Way, Packed<3, 0, 8, 8, 8>>(in, out, picture);
    case a8r8g8b8: return convert_packed<L, Way, Packed<4, 8, 8, 8, 8>>(in, out, picture);
    case x8r8g8b8: return convert_packed<L, Way, Packed<4, 0, 8, 8, 8>>(in, out, picture);
    case r5g6b5: return convert_packed<L, Way, Rgb565>(in, out, picture);
    case x1r5g5b5: return convert_packed<L, Way, Packed<2, 0, 5, 5, 5>>(in, out, picture);
    case a1r5g5b5: return convert_packed<L, Way, Packed<2, 1, 5, 5, 5>>(in, out, picture);
    case a4r4g4b4: return convert_packed<L, Way, Packed<2, 4, 4, 4, 4>>(in, out, picture);
    case dxt1: return blocks.template operator()<dxt1>();
    case dxt2:
    case dxt3: return blocks.template operator()<dxt3>();
    case dxt4:
    case dxt5: return blocks.template operator()<dxt5>();
    }
}

/// Makes `count` pixels from twice as many in each of two rows.
template <class L>
BINDERY_FLATTEN void halve_rows(const std::byte* upper, const std::byte* lower, std::byte* out, std::size_t count) {
    constexpr std::size_t run = 2 * L::count;
    const auto halve_run = [](const std::byte* above, const std::byte* below, std::byte* to) {
        const auto a = L::template load_records<4>(above);
        const auto b = L::template load_records<4>(below);
        L::template store_records<2>(to, {average<L>({a[0], a[1], b[0], b[1]}), average<L>({a[2], a[3], b[2], b[3]})});
    };
    std::size_t i = 0;
    for (; i + run <= count; i += run) halve_run(upper + 8 * i, lower + 8 * i, out + 4 * i);
    if (i == count) return;
    std::array<std::byte, 8 * run> above{};
    std::array<std::byte, 8 * run> below{};
    std::memcpy(above.data(), upper + 8 * i, 8 * (count - i));
    std::memcpy(below.data(), lower + 8 * i, 8 * (count - i));
    halve_run(above.data(), below.data(), above.data());
    std::memcpy(out + 4 * i, above.data(), 4 * (count - i));
}

} // namespace bindery::image::kernel
