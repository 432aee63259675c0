#include "fixtures.hpp"

#include <bindery/image/kernels/simd_lanes.hpp>
#include <bindery/image/pixels.hpp>

#include <doctest/doctest.h>

using namespace bindery;
using namespace bindery::test;

// The command-line tests compare the kernels that the tool picks with an independent decoder.
TEST_CASE("SIMD kernels give the bytes of the scalar ones, at every edge") {
    const image::Kernels simd = image::kernels_for<image::SimdLanes<>>();
    for (const auto format : pixel_formats) {
        for (const std::uint32_t width : {1U, 7U, 32U, 45U}) {
            CAPTURE(format);
            CAPTURE(width);
            const std::uint32_t height = 9;
            const Bytes stored = noise(stored_size(format, width, height), width);
            auto expected = image::Image::blank(width, height);
            auto actual = expected;
            REQUIRE(image::decode(format, width, height, stored, expected.pixels));
            REQUIRE(image::decode(format, width, height, stored, actual.pixels, simd));
            CHECK(actual == expected);

            std::fill_n(actual.pixels.begin(), 4 * width + 3, rgba(9, 99, 199));
            Bytes expected_bytes(stored.size());
            Bytes actual_bytes(stored.size());
            REQUIRE(image::encode(format, width, height, actual.pixels, expected_bytes));
            REQUIRE(image::encode(format, width, height, actual.pixels, actual_bytes, simd));
            CHECK(actual_bytes == expected_bytes);
            CHECK(image::halved(actual, simd) == image::halved(actual));
        }
    }
}
