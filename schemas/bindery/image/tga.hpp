#pragma once

#include <bindery/bindery.hpp>

namespace bindery::image {

/// An uncompressed true-colour Targa image.
template <storage S> struct Tga {
    derived<u8> id_length;
    u8 colour_map_type;
    u8 image_type = 2;
    u16 colour_map_start;
    u16 colour_map_length;
    u8 colour_map_bits;
    std::array<u16, 2> origin;
    u16 width;
    u16 height;
    u8 bits_per_pixel = 32;
    bit_fields<u8, bits<"alpha_bits", 4>, bits<"right_to_left", 1>, bits<"top_row_first", 1>, bits<"unused", 2>>
        descriptor;
    text<S> id;
    bytes<S> pixels; ///< blue, green, red and, at 32 bits, alpha
    bytes<S> tail;

    static constexpr auto rules =
        layout(field("image_type", require(at("image_type") == 2 && at("colour_map_type") == 0,
                                           "run-length encoded, grey and colour-mapped images are not supported")),
               field("bits_per_pixel",
                     require(one_of(at("bits_per_pixel"), 24, 32), "only 24 and 32 bits a pixel are supported")),
               field("id", counted_by("id_length")),
               field("pixels", counted(at("width") * at("height") * at("bits_per_pixel") / 8)),
               field("tail", until_end, unexplained));
};

} // namespace bindery::image
