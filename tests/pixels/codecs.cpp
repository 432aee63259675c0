#include "fixtures.hpp"

#include <bindery/codec/des.hpp>
#include <bindery/codec/feedback_cipher.hpp>
#include <bindery/codec/rc4.hpp>
#include <bindery/image/pixels.hpp>

#include <doctest/doctest.h>

using namespace bindery;
using namespace bindery::test;
using image::Image;
using image::Pixel;
using enum image::PixelFormat;

namespace {

template <class Key> Bytes enciphered(const Key& key, Bytes bytes) {
    encipher(key, bytes);
    return bytes;
}

template <class Key> Bytes deciphered_in_place(const Key& key, Bytes bytes) {
    decipher(key, bytes, bytes.data());
    return bytes;
}

Image decoded(image::PixelFormat format, std::uint32_t width, std::uint32_t height, const Bytes& bytes) {
    Image image = Image::blank(width, height);
    REQUIRE(image::decode(format, width, height, bytes, image.pixels));
    return image;
}

Bytes encoded(image::PixelFormat format, const Image& image) {
    Bytes bytes(static_cast<std::size_t>(stored_size(format, image.width, image.height)));
    REQUIRE(image::encode(format, image.width, image.height, image.pixels, bytes));
    return bytes;
}

Image through(image::PixelFormat format, const Image& image) {
    return decoded(format, image.width, image.height, encoded(format, image));
}

} // namespace

TEST_CASE("the feedback cipher gives known bytes") {
    CHECK(enciphered(feedback_key{0x0816, 0x6081, 0x1608}, spelled({2, 0, 0, 0, 6, 0, 0, 0, 7, 0, 0, 0})) ==
          spelled({0x0a, 0x2e, 0xaf, 0xac, 0xc5, 0x61, 0x13, 0xb2, 0xe8, 0xa4, 0x2e, 0x14}));
}

TEST_CASE("deciphering undoes enciphering, for any key and length") {
    std::mt19937 random(7);
    const auto word = [&] { return static_cast<std::uint16_t>(random()); };
    for (unsigned size = 0; size < 400; ++size) {
        const feedback_key key{word(), word(), word()};
        const Bytes plain = noise(size, size);
        const Bytes secret = enciphered(key, plain);
        REQUIRE(deciphered_in_place(key, secret) == plain);
        Bytes apart(size);
        bindery::detail::decipher_baseline(key, secret, apart.data());
        REQUIRE(apart == plain);
    }
}

TEST_CASE("the DES rounds give known bytes") {
    // The usual worked example, 0123456789abcdef to 85e813540f0ab405, with both blocks permuted as DES would.
    const Bytes plain = spelled({0xcc, 0x00, 0xcc, 0xff, 0xf0, 0xaa, 0xf0, 0xaa});
    CHECK(enciphered(des_key{0x133457799bbcdff1}, plain) == spelled({0x0a, 0x4c, 0xd9, 0x95, 0x43, 0x42, 0x32, 0x34}));
    const des_key key{0xfea8019775739776};
    CHECK(enciphered(key, Bytes(9)) == spelled({0xef, 0x27, 0xee, 0x37, 0xd5, 0x28, 0xff, 0xe5, 0}));
    CHECK(deciphered_in_place(key, enciphered(key, noise(259))) == noise(259));
}

TEST_CASE("each row of a DES box holds every digit") {
    for (const auto& box : bindery::detail::des::boxes) {
        for (const std::uint64_t row : box) {
            unsigned seen = 0;
            for (int shift = 0; shift < 64; shift += 4) seen |= 1U << (row >> shift & 15);
            CHECK(seen == 0xffff);
        }
    }
}

TEST_CASE("RC4 gives the key stream of RFC 6229") {
    const rc4_key key(std::array<std::uint8_t, 5>{1, 2, 3, 4, 5});
    CHECK(enciphered(key, Bytes(8)) == spelled({0xb2, 0x39, 0x63, 0x05, 0xf0, 0x3d, 0xc0, 0x27}));
}

TEST_CASE("uncompressed formats put their channels where Direct3D does") {
    const auto pixel = [](image::PixelFormat format, const Bytes& bytes) {
        return decoded(format, 1, 1, bytes).at(0, 0);
    };
    CHECK(pixel(r8g8b8, spelled({1, 2, 3})) == Pixel{3, 2, 1, 255});
    CHECK(pixel(a8r8g8b8, spelled({1, 2, 3, 4})) == Pixel{3, 2, 1, 4});
    CHECK(pixel(x8r8g8b8, spelled({1, 2, 3, 4})) == Pixel{3, 2, 1, 255});
    CHECK(pixel(r5g6b5, spelled({0x01, 0xfc})) == Pixel{255, 130, 8, 255});
    CHECK(pixel(x1r5g5b5, spelled({0x01, 0x7e})) == Pixel{255, 132, 8, 255});
    CHECK(pixel(a1r5g5b5, spelled({0x01, 0x7e})) == Pixel{255, 132, 8, 0});
    CHECK(pixel(a4r4g4b4, spelled({0x21, 0x43})) == Pixel{0x33, 0x22, 0x11, 0x44});
}

TEST_CASE("uncompressed formats give back the values that they stored, and round others to the nearest") {
    for (const auto format : {r8g8b8, a8r8g8b8, r5g6b5, a1r5g5b5, a4r4g4b4}) {
        const Bytes bytes = noise(stored_size(format, 37, 21));
        CHECK(encoded(format, decoded(format, 37, 21, bytes)) == bytes);
    }
    const Image greys = painted(256, 1, [](std::uint32_t x, std::uint32_t) { return rgba(x, x, x); });
    CHECK(largest_difference(through(x1r5g5b5, greys), greys) == 4);
    CHECK(largest_difference(through(a4r4g4b4, greys), greys) == 8);
    CHECK(through(x8r8g8b8, greys) == greys);
}

TEST_CASE("DXT blocks decode as spelled") {
    using Row = vector<Pixel>;
    const Bytes red_to_blue = spelled({0x00, 0xf8, 0x1f, 0x00, 0xe4, 0xe4, 0, 0});
    CHECK(decoded(dxt1, 4, 1, red_to_blue).pixels ==
          Row{{255, 0, 0, 255}, {0, 0, 255, 255}, {170, 0, 85, 255}, {85, 0, 170, 255}});
    const Bytes blue_to_red = spelled({0x1f, 0x00, 0x00, 0xf8, 0xe4, 0xe4, 0, 0});
    CHECK(decoded(dxt1, 4, 1, blue_to_red).pixels == Row{{0, 0, 255, 255}, {255, 0, 0, 255}, {127, 0, 127, 255}, {}});

    const auto with_alpha = [&](image::PixelFormat format, Bytes bytes) {
        bytes.insert(bytes.end(), blue_to_red.begin(), blue_to_red.end());
        return decoded(format, 4, 2, bytes);
    };
    CHECK(with_alpha(dxt3, spelled({0x10, 0xf2, 0, 0, 0, 0, 0, 0})).at(3, 0) == Pixel{170, 0, 85, 255});
    CHECK(with_alpha(dxt3, spelled({0x10, 0xf2, 0, 0, 0, 0, 0, 0})).at(2, 0) == Pixel{85, 0, 170, 34});
    CHECK(with_alpha(dxt2, spelled({0, 0x0a, 0, 0, 0, 0, 0, 0})).at(2, 0) == Pixel{128, 0, 255, 170});

    const auto alphas = [&](int first, int second) {
        std::vector<int> values;
        const Image image = with_alpha(dxt5, spelled({first, second, 0x88, 0xc6, 0xfa, 0, 0, 0}));
        for (const Pixel pixel : image.pixels) values.push_back(pixel.a);
        return values;
    };
    CHECK(alphas(210, 70) == std::vector{210, 70, 190, 170, 150, 130, 110, 90});
    CHECK(alphas(50, 100) == std::vector{50, 100, 60, 70, 80, 90, 0, 255});
}

TEST_CASE("DXT keeps a smooth picture close, whatever its size") {
    for (const auto format : {dxt1, dxt2, dxt3, dxt4, dxt5}) {
        for (const std::uint32_t side : {1U, 6U, 37U}) {
            CHECK(largest_difference(through(format, gradient(side, 13)), gradient(side, 13)) <= 9);
        }
    }
}

TEST_CASE("DXT keeps flat colours within one step, and blocks of two stored colours exactly") {
    const Image flats =
        painted(1024, 4, [](std::uint32_t x, std::uint32_t) { return rgba(x / 4, 255 - x / 4, x / 4 * 7); });
    CHECK(largest_difference(through(dxt1, flats), flats) <= 1);

    const Image colours = decoded(r5g6b5, 2, 64, noise(256));
    const Image pairs =
        painted(4, 256, [&](std::uint32_t x, std::uint32_t y) { return colours.at(x * y % 3 % 2, y / 4); });
    CHECK(through(dxt1, pairs) == pairs);
    CHECK(through(dxt5, pairs) == pairs);
}

TEST_CASE("DXT1 has holes where alpha is below half, and nowhere else") {
    Image image = decoded(a8r8g8b8, 32, 32, noise(4096));
    for (std::size_t i = 0; i < 256; ++i) image.pixels[i].a = i < 128 ? 0 : 255;
    const Image result = through(dxt1, image);
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        REQUIRE(result.pixels[i].a == (image.pixels[i].a < 128 ? 0 : 255));

    Image cut_out = gradient(16, 16);
    for (std::size_t i = 0; i < cut_out.pixels.size(); i += 3) cut_out.pixels[i] = {};
    CHECK(largest_difference(through(dxt1, cut_out), cut_out) <= 9);
}

TEST_CASE("DXT3 and DXT5 keep alpha within half a step") {
    const Image image = painted(64, 4, [](std::uint32_t x, std::uint32_t y) { return rgba(0, 0, 0, 4 * x + y); });
    CHECK(largest_difference(through(dxt3, image), image) == 8);
    CHECK(largest_difference(through(dxt5, image), image) == 1);
}

TEST_CASE("short spans and unknown formats are refused") {
    std::vector<Pixel> pixels(25);
    Bytes bytes(31);
    CHECK_FALSE(image::decode(dxt1, 5, 5, bytes, pixels));
    CHECK_FALSE(image::encode(dxt1, 5, 5, pixels, bytes));
    CHECK_FALSE(image::decode(dxt1, 8, 4, bytes, pixels));
    CHECK_FALSE(image::decode(image::PixelFormat{27}, 1, 1, bytes, pixels));
}

TEST_CASE("a mip level averages four pixels, and unseen colour does not bleed") {
    const Image half = image::halved(painted(7, 2, [](std::uint32_t x, std::uint32_t y) {
        if (x < 2) return rgba(10 * x, 20 * y, 7);
        return x == 2 && y == 0 ? rgba(200, 100, 50) : rgba(40, 40, 40, 0);
    }));
    CHECK(half == Image{3, 1, {{5, 10, 7, 255}, {200, 100, 50, 64}, {40, 40, 40, 0}}});
}
