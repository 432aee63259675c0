#pragma once

#include <bindery/bindery.hpp>
#include <bindery/image/pixel_format.hpp>

namespace bindery::image {
enumerators<PixelFormat::r8g8b8, PixelFormat::a8r8g8b8, PixelFormat::x8r8g8b8, PixelFormat::r5g6b5,
            PixelFormat::x1r5g5b5, PixelFormat::a1r5g5b5, PixelFormat::a4r4g4b4, PixelFormat::dxt1, PixelFormat::dxt2,
            PixelFormat::dxt3, PixelFormat::dxt4, PixelFormat::dxt5>
    names_of(PixelFormat);
}

namespace bindery::n3 {

/// `dxt`, and the NTF record inside other files. No size is stored: all follow from the header.
template <storage S> struct Texture {
    using Format = image::PixelFormat;

    text<S> name;
    magic<"NTF"> signature;
    u8 version = 3; ///< 7: the pixels are enciphered
    i32 width;
    i32 height;
    Format format = Format::dxt1;
    i32 has_mips;
    computed bits_per_pixel;
    computed level_count;
    bytes<S> levels; ///< the largest first, back to back
    bytes<S> legacy; ///< smaller copies for old cards, in no stated format

    static constexpr auto is_dxt = at("format") >= Format::dxt1;
    static constexpr auto level_width = at("width") >> term();
    static constexpr auto level_height = at("height") >> term();
    static constexpr auto level_pixels =
        choose(is_dxt, divide_up(level_width, 4) * divide_up(level_height, 4) * 16, level_width* level_height);
    static constexpr auto small_copy = choose(at("width") >= choose(is_dxt, 1024, 512), 256 * 256 * 2, 0);

    static constexpr auto rules = layout(
        field("version", require(at("version") <= 4 || at("version") == 7, "unknown texture version")),
        field("width", require(at("width") >= 0, "negative width")),
        field("height", require(at("height") >= 0, "negative height")),
        field("format",
              require(between(at("format"), Format::r8g8b8, Format::a4r4g4b4) ||
                          one_of(at("format"), Format::dxt1, Format::dxt2, Format::dxt3, Format::dxt4, Format::dxt5),
                      "unknown pixel format")),
        field("bits_per_pixel", equals(choose(is_dxt, choose(at("format") == Format::dxt1, 4, 8),
                                              choose(at("format") == Format::r8g8b8, 24,
                                                     choose(at("format") <= Format::x8r8g8b8, 32, 16))))),
        // Mips stop where either side would fall below 4.
        field("level_count", equals(choose(at("has_mips"), floor_log2(smaller(at("width"), at("height"))) - 1, 1))),
        field("levels", counted(sum(at("level_count"), level_pixels) * at("bits_per_pixel") / 8)),
        field(
            "legacy", unexplained,
            counted(choose(at("has_mips"),
                           choose(is_dxt, 2 * sum(at("level_count"), choose(term(), level_width* level_height, 0)), 0),
                           choose(is_dxt, at("width") * at("height") / 2, 0) + small_copy))));
};

/// `gtt` and `tct`
template <storage S> struct Textures {
    list<S, Texture<S>> textures;

    static constexpr auto rules = layout(field("textures", until_end));
};

} // namespace bindery::n3
