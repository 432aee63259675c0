#pragma once

#include <bindery/vector.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

/// Vector, quaternion and affine matrix arithmetic, without the heap.
///
/// Vectors are columns and a Mat4 holds four columns, so `a * b` applies b first, for matrices and quaternions alike.
/// Direct3D's rows for row vectors are the same 16 floats: only the order of a product is written the other way round.
namespace bindery {

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 v, float factor) { return {v.x * factor, v.y * factor, v.z * factor}; }

constexpr Quat operator+(Quat a, Quat b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
constexpr Quat operator*(Quat q, float factor) { return {q.x * factor, q.y * factor, q.z * factor, q.w * factor}; }

constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
            a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Mat4 operator*(const Mat4& a, const Mat4& b) {
    Mat4 product{};
    for (std::size_t column = 0; column < 16; column += 4)
        for (std::size_t row = 0; row < 4; ++row)
            for (std::size_t k = 0; k < 4; ++k) product.m[column + row] += a.m[4 * k + row] * b.m[column + k];
    return product;
}

} // namespace bindery

namespace bindery::scene {

inline constexpr Vec3 unit_scale{1, 1, 1};
inline constexpr Quat no_rotation{0, 0, 0, 1};
inline constexpr Mat4 identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 scaled(Vec3 v, Vec3 factors) { return {v.x * factors.x, v.y * factors.y, v.z * factors.z}; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
constexpr Quat conjugate(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// Whether a scale is the same along all axes, but for rounding.
inline bool is_even(Vec3 scale) { return length(scale - unit_scale * scale.x) <= 1e-4F * std::abs(scale.x); }

/// `value` at unit length, or `fallback` if it has no direction: zero, infinite or not a number.
template <class Vector> Vector normalised(Vector value, Vector fallback) {
    const float square = dot(value, value);
    return std::isnormal(square) ? value * (1 / std::sqrt(square)) : fallback;
}
inline Vec3 normalised(Vec3 v) { return normalised(v, Vec3{}); }
inline Quat normalised(Quat q) { return normalised(q, no_rotation); }

/// A right-handed turn about a unit axis.
inline Quat turn(Vec3 axis, float radians) {
    const Vec3 v = axis * std::sin(radians / 2);
    return {v.x, v.y, v.z, std::cos(radians / 2)};
}

/// Blends at constant speed along the shorter arc.
inline Quat slerp(Quat a, Quat b, float t) {
    const float cosine = dot(a, b);
    const Quat near_b = cosine < 0 ? b * -1 : b;
    if (!(std::abs(cosine) < 0.9999F)) return normalised(a * (1 - t) + near_b * t);
    const float angle = std::acos(std::abs(cosine));
    return normalised(a * std::sin((1 - t) * angle) + near_b * std::sin(t * angle));
}

/// Columns 0 to 2 are the axes, column 3 is the translation.
constexpr Vec3 column(const Mat4& matrix, std::size_t index) {
    return {matrix.m[4 * index], matrix.m[4 * index + 1], matrix.m[4 * index + 2]};
}

constexpr Mat4 from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
    return {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

constexpr Vec3 transform_direction(const Mat4& matrix, Vec3 v) {
    return column(matrix, 0) * v.x + column(matrix, 1) * v.y + column(matrix, 2) * v.z;
}

constexpr Vec3 transform_point(const Mat4& matrix, Vec3 point) {
    return transform_direction(matrix, point) + column(matrix, 3);
}

/// Negative for a matrix that mirrors.
constexpr float determinant(const Mat4& matrix) {
    return dot(column(matrix, 0), cross(column(matrix, 1), column(matrix, 2)));
}

/// The inverse of an affine matrix, or nothing if it flattens space.
inline std::optional<Mat4> inverse(const Mat4& matrix) {
    const float volume = determinant(matrix);
    if (!std::isnormal(volume)) return std::nullopt;
    const Vec3 a = cross(column(matrix, 1), column(matrix, 2)) * (1 / volume);
    const Vec3 b = cross(column(matrix, 2), column(matrix, 0)) * (1 / volume);
    const Vec3 c = cross(column(matrix, 0), column(matrix, 1)) * (1 / volume);
    const Vec3 origin = column(matrix, 3);
    return from_columns(
        {a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {-dot(a, origin), -dot(b, origin), -dot(c, origin)});
}

/// Scales, then rotates, then translates.
struct Trs {
    Vec3 translation{};
    Quat rotation = no_rotation;
    Vec3 scale = unit_scale;
};

constexpr Mat4 to_matrix(const Trs& trs) {
    const auto [x, y, z, w] = trs.rotation;
    return from_columns(Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * trs.scale.x,
                        Vec3{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * trs.scale.y,
                        Vec3{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * trs.scale.z,
                        trs.translation);
}

/// The rotation that takes the coordinate axes to three orthonormal, right-handed ones.
inline Quat rotation_to(Vec3 x, Vec3 y, Vec3 z) {
    // Each row is the answer times one of its own components; the one with the largest is the most precise.
    if (x.x + y.y + z.z > 0) return normalised(Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z) return normalised(Quat{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    if (y.y >= z.z) return normalised(Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return normalised(Quat{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/// Undoes `to_matrix`. A mirror becomes a negative x scale; shear is lost.
inline Trs decompose(const Mat4& matrix) {
    const float mirror = determinant(matrix) < 0 ? -1.0F : 1.0F;
    const Vec3 x = column(matrix, 0) * mirror;
    const Vec3 y = column(matrix, 1);
    const Vec3 z = column(matrix, 2);
    // An axis that is scaled to nothing follows from the other two.
    const auto axis = [](Vec3 own, Vec3 next, Vec3 last) { return normalised(own, normalised(cross(next, last))); };
    return {column(matrix, 3),
            rotation_to(axis(x, y, z), axis(y, z, x), axis(z, x, y)),
            {length(x) * mirror, length(y), length(z)}};
}

} // namespace bindery::scene
