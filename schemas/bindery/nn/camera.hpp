#pragma once

#include <bindery/nn/common.hpp>

namespace bindery::nn {

struct CameraSettings {
    argument<u32> type;
    u32 user;
    Angle32 field_of_view; ///< vertical
    f32 aspect;
    f32 near_plane;
    f32 far_plane;
    Vec3 position;
    maybe<Vec3> target;
    maybe<Angle32> roll;
    maybe<Vec3> up_vector;
    maybe<Vec3> up_target;
    maybe<RotationOrder> rotation_order;
    maybe<Rotation32> rotation;

    static constexpr auto rules =
        layout(field("target", when(at("type") & 0x40)), field("roll", when(at("type") & 0x80)),
               field("up_vector", when(at("type") & 0x100)), field("up_target", when(at("type") & 0x200)),
               field("rotation_order", when(at("type") & 0x400)), field("rotation", when(at("type") & 0x800)));
};

/// CA
struct Camera {
    static constexpr u32 target_roll = 0x0FF, target_up_vector = 0x17F, target_up_target = 0x27F, rotated = 0xC3F;

    u32 type; ///< a bit for each of the settings
    CameraSettings settings;

    static constexpr auto rules = layout(field("settings", pointed(), pass("type")));
};

} // namespace bindery::nn
