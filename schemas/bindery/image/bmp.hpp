#pragma once

#include <bindery/bindery.hpp>

namespace bindery::image {

struct PaletteColour {
    u8 blue, green, red, unused;
};

/// An uncompressed Windows bitmap.
template <storage S> struct Bmp {
    magic<"BM"> signature;
    stated<u32> file_size;
    std::array<u16, 2> reserved;
    derived<u32> pixel_offset;
    derived<u32> header_size;
    i32 width;
    i32 height; ///< positive: the bottom row comes first
    u16 planes = 1;
    u16 bits_per_pixel = 24;
    u32 compression;
    u32 image_size; ///< may be 0
    std::array<i32, 2> pixels_per_metre;
    u32 colours_used; ///< 0 means all
    u32 colours_important;
    bytes<S> header_rest;
    list<S, PaletteColour> palette;
    bytes<S> gap;
    bytes<S> rows; ///< each padded to a multiple of 4
    bytes<S> tail;

    static constexpr int file_header = 14, info_header = 40;
    static constexpr auto before_gap = file_header + at("header_size") + 4 * at("palette");
    static constexpr auto rules = layout(
        field("file_size", equals(at("pixel_offset") + at("rows") + at("tail"))),
        field("pixel_offset", equals(before_gap + at("gap"))),
        field("header_size", equals(info_header + at("header_rest")),
              require(at("header_size") >= info_header, "unknown kind of bitmap header")),
        field("width", require(at("width") >= 0, "negative width")),
        field("compression",
              require(at("compression") == 0, "run-length encoded and other compressed bitmaps are not supported")),
        field("header_rest", counted(at("header_size") - info_header), unexplained,
              require(one_of(at("bits_per_pixel"), 8, 24, 32), "only 8, 24 and 32 bits a pixel are supported")),
        field("palette", when(at("bits_per_pixel") == 8), counted(choose(at("colours_used"), at("colours_used"), 256))),
        field("gap", counted(at("pixel_offset") - before_gap), unexplained),
        field("rows",
              counted(divide_up(at("width") * at("bits_per_pixel"), 32) * 4 * larger(at("height"), 0 - at("height")))),
        field("tail", until_end, unexplained));
};

} // namespace bindery::image
