#include "fixtures.hpp"

#include <bindery/image/bitmap_pixels.hpp>
#include <bindery/image/dds_pixels.hpp>
#include <bindery/n3/pixels_encode.hpp>

#include <doctest/doctest.h>

using namespace bindery;
using namespace bindery::test;
using image::Image;
using enum image::PixelFormat;

namespace {

buffer as_buffer(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }

template <class T> std::string_view refusal(const result<T>& outcome) { return outcome ? "" : outcome.error().note; }

} // namespace

TEST_CASE("a new texture of any format and shape has the sizes that the declaration demands") {
    for (const auto format : pixel_formats) {
        for (const auto& [width, height] : {std::pair{4U, 4U}, {12U, 12U}, {8U, 64U}, {512U, 4U}, {1024U, 8U}}) {
            for (const bool has_mips : {false, true})
                CHECK(write(*n3::blank_texture(width, height, {format, has_mips})));
        }
    }
    CHECK(write(*n3::blank_texture(128, 128, {dxt1}))->size() == 21856);
    CHECK(write(*n3::blank_texture(128, 128, {a1r5g5b5}))->size() == 43704);
}

TEST_CASE("every mip level of a written texture decodes from a view") {
    const auto bytes = write(*n3::encode(gradient(64, 16), {a8r8g8b8}));
    const auto texture = view<n3::Texture>(*bytes);
    REQUIRE(texture);
    REQUIRE(n3::level_count(*texture) == 3);
    Image expected = gradient(64, 16);
    for (u32 level = 0; level < 3; ++level, expected = halved(expected))
        CHECK(*n3::decode(*texture, level) == expected);
    CHECK(refusal(n3::decode(*texture, 3)) == "the texture has no such mip level");
}

TEST_CASE("version 7 starts its key stream again for each row, or each compressed level") {
    const buffer stream = as_buffer(spelled({0x90, 0x4d, 0x4f, 0x1f, 0x13, 0xa9, 0xe5, 0xf3}));
    const auto starts_stream = [&](const n3::Texture<owned>& texture, std::size_t offset) {
        return std::equal(stream.begin(), stream.end(), texture.levels.begin() + offset);
    };
    const auto rows = n3::encode(Image::blank(8, 8), {a4r4g4b4, true, "", 7});
    CHECK((starts_stream(*rows, 0) && starts_stream(*rows, 16) && starts_stream(*rows, 136)));
    const auto blocks = n3::from_levels(8, 8, Bytes(40), {dxt1, true, "", 7});
    CHECK((starts_stream(*blocks, 0) && !starts_stream(*blocks, 16) && starts_stream(*blocks, 32)));
    for (const auto format : {r5g6b5, dxt5}) {
        CHECK(*n3::decode(*n3::encode(gradient(16, 8), {format, true, "", 7}), 1) ==
              *n3::decode(*n3::encode(gradient(16, 8), {format}), 1));
    }
}

TEST_CASE("a texture that contradicts itself is refused, never read past") {
    auto texture = *n3::blank_texture(8, 8, {});
    texture.levels.pop_back();
    CHECK(n3::decode(texture, 0));
    CHECK_FALSE(n3::decode(texture, 1));
    texture.width = texture.height = 0x7fffffff;
    CHECK_FALSE(n3::decode(texture));
    CHECK_FALSE(n3::encode(Image{8, 8, {}}, {}));
    CHECK_FALSE(n3::encode(gradient(2, 8), {}));
    CHECK_FALSE(n3::encode(gradient(20, 8), {}));
}

TEST_CASE("replacing a texture leaves the blocks that were not edited") {
    auto old = *n3::from_levels(16, 16, noise(336), {dxt3, true, "moss"});
    old.legacy[0] = std::byte{1};
    Image image = *n3::decode(old);
    CHECK(n3::encode_like(image, old)->legacy == old.legacy);

    for (u32 i = 0; i < 16; ++i) image.at(4 + i % 4, i / 4) = {255, 0, 0, 255};
    const auto edited = n3::encode_like(image, old);
    CHECK(*n3::decode(*edited) == image);
    CHECK(edited->name == "moss");
    CHECK(std::equal(old.levels.begin() + 32, old.levels.begin() + 256, edited->levels.begin() + 32));
}

TEST_CASE("encoded levels are kept, cut to the game's chain, or completed") {
    const Bytes top = noise(256);
    const auto completed = n3::from_levels(8, 8, top, {a8r8g8b8});
    CHECK(*n3::decode(*completed, 1) == halved(*image::decoded(a8r8g8b8, 8, 8, top)));
    CHECK(n3::from_levels(8, 8, top, {dxt1})->levels == buffer(top.begin(), top.begin() + 40));
    CHECK_FALSE(n3::from_levels(16, 16, top, {a8r8g8b8}));
}

TEST_CASE("BMP rows are padded, and start at the bottom unless the height is negative") {
    const Image column{1, 2, {{1, 2, 3, 255}, {4, 5, 6, 255}}};
    auto bmp = *to_bmp(column);
    CHECK(bmp.rows == as_buffer(spelled({6, 5, 4, 0, 3, 2, 1, 0})));
    CHECK(*decode(bmp) == column);
    bmp.bits_per_pixel = 32;
    CHECK(*decode(bmp) == column);
    bmp.height = -2;
    CHECK(decode(bmp)->at(0, 0) == column.at(0, 1));

    bmp.bits_per_pixel = 8;
    bmp.rows = as_buffer(spelled({1, 9, 9, 9, 0, 9, 9, 9}));
    bmp.palette = {{6, 5, 4, 0}, {3, 2, 1, 0}};
    CHECK(*decode(bmp) == column);
    bmp.palette.pop_back();
    CHECK(refusal(decode(bmp)) == "a pixel names a colour beyond the palette");
    bmp.height = std::numeric_limits<i32>::min();
    CHECK_FALSE(decode(bmp));
}

TEST_CASE("TGA keeps alpha, and is read from any corner") {
    Image image = gradient(19, 3);
    CHECK(to_tga(image)->bits_per_pixel == 24);
    CHECK(*decode(*to_tga(image)) == image);
    image.at(0, 2).a = 7;
    auto tga = *to_tga(image);
    CHECK(tga.pixels[3] == std::byte{7});
    CHECK(*decode(tga) == image);
    tga.descriptor.word |= 0x30;
    CHECK(decode(tga)->at(18, 0).a == 7);
    tga.pixels.pop_back();
    CHECK_FALSE(decode(tga));
}

TEST_CASE("DDS names every format, and refuses what is not one whole picture") {
    const Bytes levels = noise(80);
    for (const auto format : pixel_formats)
        CHECK(surface_of(image::to_dds({format, 4, 4, 2, levels}))->format == format);

    auto dds = image::to_dds({dxt1, 8, 8, 4, levels});
    CHECK(surface_of(dds)->levels.size() == 56);
    dds.extension = image::DdsExtension{77, 3, 0, 1, 0};
    CHECK(surface_of(dds).error().cause == cause::truncated);
    dds.level_count = 0;
    CHECK(surface_of(dds)->format == dxt5);
    dds.extension->format = 98;
    CHECK_FALSE(surface_of(dds));
    dds.extension.reset();
    dds.capabilities[1] = 0xfe00;
    CHECK(refusal(surface_of(dds)) == "cube maps, volumes and arrays are not supported");
}
