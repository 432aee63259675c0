#pragma once

#include <bindery/scene/math.hpp>

#include <algorithm>

namespace bindery::test {

inline constexpr float quarter_turn = 1.57079633F;

inline bool near(Vec3 a, Vec3 b, float tolerance = 1e-4F) { return scene::length(a - b) <= tolerance; }

inline bool near(const Mat4& a, const Mat4& b, float tolerance = 1e-4F) {
    return std::ranges::equal(a.m, b.m, [tolerance](float x, float y) { return std::abs(x - y) <= tolerance; });
}

} // namespace bindery::test
