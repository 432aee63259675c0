#pragma once

#include <bindery/bindery.hpp>
#include <bindery/vector.hpp>

/// Records that several Knight Online formats share. All are little-endian and packed.
namespace bindery::n3 {

/// 0xAARRGGBB.
using Argb = u32;

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

/// Evenly spaced keys. They are vectors or rotations whatever the track's role: cameras turn by look-at points.
template <storage S> struct Track {
    derived<i32> count;
    derived<u32> kind;
    maybe<f32> rate; ///< keys a second
    list<S, Vec3> vectors;
    list<S, Quat> rotations;

    static constexpr auto rules =
        layout(field("count", equals(at("vectors") + at("rotations"))),
               field("kind", when(at("count") != 0), equals(at("rotations") > 0),
                     require(at("kind") <= 1, "unknown kind of key")),
               field("rate", when(at("count") != 0)),
               field("vectors", when(at("count") != 0 && at("kind") == 0), counted_by("count")),
               field("rotations", when(at("kind") == 1), counted_by("count")));
};

template <storage S> struct Transform {
    text<S> name;
    Vec3 position{};
    Quat rotation{0, 0, 0, 1};
    Vec3 scale{1, 1, 1};
    Track<S> position_keys;
    Track<S> rotation_keys;
    Track<S> scale_keys;
};

/// Direct3D 9's material and texture stage.
struct Material {
    Rgba diffuse{1, 1, 1, 1};
    Rgba ambient{0.5F, 0.5F, 0.5F, 1};
    Rgba specular{};
    Rgba emissive{};
    f32 power{};
    u32 colour_operation = 4;
    u32 colour_argument_1 = 0;
    u32 colour_argument_2 = 2;
    u32 render_flags{};
    u32 source_blend = 5;
    u32 destination_blend = 6;
};

/// Bits of `render_flags`. Real files set others too.
namespace render {
inline constexpr u32 alpha_blending = 0x1, no_fog = 0x2, two_sided = 0x4, faces_camera = 0x8, point_sampling = 0x10,
                     sways = 0x20, unlit = 0x40, diffuse_alpha = 0x80, no_depth_write = 0x100, clamp_uv = 0x200,
                     no_depth_test = 0x400;
}

} // namespace bindery::n3
