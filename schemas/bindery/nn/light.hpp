#pragma once

#include <bindery/nn/common.hpp>

namespace bindery::nn {

struct LightBase {
    u32 user;
    Rgba colour;
    f32 intensity;
};

struct Falloff {
    f32 start, end;
};

struct ParallelLight {
    LightBase base;
    Vec3 direction;
};

struct PointLight {
    LightBase base;
    Vec3 position;
    Falloff falloff;
};

/// `Spread` is an angle for a spot light, and a range for a directional one.
template <class Spread> struct TargetLight {
    LightBase base;
    Vec3 position;
    Vec3 target;
    Spread inner;
    Spread outer;
    Falloff falloff;
};

template <class Spread> struct RotationLight {
    LightBase base;
    Vec3 position;
    RotationOrder rotation_order;
    Rotation32 rotation;
    Spread inner;
    Spread outer;
    Falloff falloff;
};

struct GlLight {
    u32 user;
    Rgba ambient;
    Rgba diffuse;
    Rgba specular;
    std::array<f32, 4> position;
    Vec3 spot_direction;
    f32 spot_exponent;
    f32 spot_cutoff;
    std::array<f32, 3> attenuation; ///< constant, linear, quadratic
};

/// LI
template <storage S> struct Light {
    stated<u32> type;
    choice<ParallelLight, PointLight, TargetLight<Angle32>, RotationLight<Angle32>, TargetLight<f32>,
           RotationLight<f32>, GlLight, relocatable<S>>
        settings;

    static constexpr auto rules =
        layout(field("settings", pointed(), tagged_by("type"), option("parallel", 0x1), option("point", 0x2),
                     option("target_spot", 0x4), option("rotation_spot", 0x8), option("target_directional", 0x10),
                     option("rotation_directional", 0x20), option("standard_gl", 0x10000), otherwise("unknown")));
};

} // namespace bindery::nn
