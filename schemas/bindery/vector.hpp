#pragma once

#include <array>
#include <bit>

/// The small float records that every 3D format stores.
namespace bindery {

struct Vec2 {
    float x, y;
};

struct Vec3 {
    float x, y, z;
};

struct Quat {
    float x, y, z, w;
};

/// Elements 12 to 14 hold the translation.
struct Mat4 {
    std::array<float, 16> m;
};

struct Rgb {
    float r, g, b;
};

struct Rgba {
    float r, g, b, a;
};

/// A record of floats alone, as an array. `std::bit_cast` gives the record back.
template <class Record> constexpr auto floats_of(const Record& record) {
    return std::bit_cast<std::array<float, sizeof(Record) / sizeof(float)>>(record);
}

} // namespace bindery
