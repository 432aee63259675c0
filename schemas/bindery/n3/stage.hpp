#pragma once

#include <bindery/n3/common.hpp>

/// Cameras, lights, and the editor's scenes that list them.
namespace bindery::n3 {

struct Viewport {
    u32 x, y, width, height;
    f32 least_depth, greatest_depth;
};

/// `n3camera`. The transform's position is the eye, and its scale the up vector.
template <storage S> struct Camera {
    Transform<S> transform;
    Vec3 look_at;
    Vec3 cached_eye;
    Vec3 cached_look_at;
    Vec3 cached_up;
    bytes<S> old_cache;
    f32 field_of_view; ///< vertical, in radians
    f32 aspect;
    f32 near_plane;
    f32 far_plane;
    Viewport viewport;
    Mat4 view_matrix;
    Mat4 inverse_view_matrix;
    Mat4 projection_matrix;
    maybe<std::array<f32, 24>> frustum = std::array<f32, 24>{};
    i32 has_fog;
    Argb fog_colour;

    static constexpr int old_cache_size = 10348;
    static constexpr int after_old_cache = 240;
    static constexpr auto rules = layout(
        field("old_cache", when(remaining() == old_cache_size + after_old_cache), counted(old_cache_size), unexplained),
        field("frustum", when(!at("old_cache"))));
};

enum class LightType : u32 { point = 1, spot, directional };

/// `n3light`
template <storage S> struct Light {
    Transform<S> transform;
    LightType type = LightType::point;
    Rgba diffuse;
    Rgba specular;
    Rgba ambient;
    Vec3 position;
    Vec3 direction;
    f32 range;
    f32 falloff;
    std::array<f32, 3> attenuation;
    f32 inner_cone;
    f32 outer_cone;
    i32 is_on;
    i32 number;
};

/// `n3scene`
template <storage S> struct Stage {
    i32 active_camera;
    f32 current_frame;
    f32 first_frame;
    f32 last_frame;
    list<S, text<S>> cameras;
    list<S, text<S>> lights;
    list<S, text<S>> shapes;
    list<S, text<S>> characters;

    static constexpr auto rules =
        layout(field("cameras", prefixed<i32>, names_file), field("lights", prefixed<i32>, names_file),
               field("shapes", prefixed<i32>, names_file), field("characters", prefixed<i32>, names_file));
};

} // namespace bindery::n3
