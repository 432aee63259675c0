#pragma once

#include <bindery/nn/common.hpp>

namespace bindery::nn {

/// Bits of a motion's `type`.
namespace category {
inline constexpr u32 node = 0x1, camera = 0x2, light = 0x4, morph = 0x8, material = 0x10, mask = 0x1F;
}
inline constexpr u32 motion_version_2 = 0x10000000;

/// Bits of a motion's `type` and of a track's `interpolation`.
namespace repeat {
inline constexpr u32 trigger = 0x40, none = 0x10000, clamp = 0x20000, loop = 0x40000, mirror = 0x80000,
                     offset = 0x100000;
}

/// Bits of a track's `interpolation`.
namespace curve {
inline constexpr u32 spline = 0x1, linear = 0x2, constant = 0x4, bezier = 0x10, si_spline = 0x20, trigger = 0x40,
                     quat_lerp = 0x200, quat_slerp = 0x400, quat_squad = 0x800, mask = 0xE77;
}

/// Bits of a track's `type`. Those from 0x100 up say what is animated, and depend on the motion's category.
namespace channel {
inline constexpr u32 frame_float = 0x1, frame_16 = 0x2, angle_32 = 0x8, angle_16 = 0x10, value_mask = 0xFFFFFF00;
inline constexpr u32 translation = 0x700, rotation = 0x3800, quaternion = 0x4000, scaling = 0x38000;
inline constexpr u32 node_user_integer = 0x40000, node_user_float = 0x80000, node_hide = 0x100000;
inline constexpr u32 camera_roll = 0x200000, camera_field_of_view = 0x10000000, light_angles = 0x30000000;
inline constexpr u32 material_hide = 0x100, texture_index = 0x200000, texture_layer = 0x1E00000,
                     material_user = 0x2000000;
inline constexpr u32 morph_weight = 0x1000000;
} // namespace channel

template <class Frame, class Value> struct Key {
    Frame frame;
    Value value;
};

/// The handles are relative to the key, in (frame, value).
template <class Value> struct BezierKey {
    f32 frame;
    Value value;
    Vec2 in;
    Vec2 out;
};

/// The handles are slopes a frame.
template <class Frame, class Value> struct SplineKey {
    Frame frame;
    Value value;
    f32 in;
    f32 out;
};

/// What a material motion's texture track animates.
struct LayerTarget {
    i16 material;
    i16 layer;
};

namespace key_layout {

/// A number for each layout, whose low five bits are the size of a key.
constexpr int numbered(int number, int size) { return number << 5 | size; }
inline constexpr int raw = 0, scalar = numbered(1, 8), scalar_bezier = numbered(2, 24), scalar_spline = numbered(3, 16),
                     uv = numbered(4, 12), triple = numbered(5, 16), quaternion = numbered(6, 20),
                     integer = numbered(7, 8), word = numbered(8, 8), angle = numbered(9, 8),
                     angle_bezier = numbered(10, 24), angle_spline = numbered(11, 16), rotation = numbered(12, 16),
                     angle_16 = numbered(13, 4), angle_16_spline = numbered(14, 12), rotation_16 = numbered(15, 8);

constexpr auto animates(u32 categories, u32 channels) {
    return (at("motion_category") & categories) && (at("type") & channels);
}

inline constexpr u32 placed = category::node | category::camera | category::light;
inline constexpr auto is_angle = animates(placed, channel::rotation) ||
                                 animates(category::light, channel::light_angles) ||
                                 animates(category::camera, channel::camera_roll | channel::camera_field_of_view);
inline constexpr auto is_integer = animates(category::node, channel::node_hide) ||
                                   animates(category::material, channel::material_hide | channel::texture_index);
inline constexpr auto is_word =
    animates(category::node, channel::node_user_integer) || animates(category::material, channel::material_user);

inline constexpr auto values = at("type") & channel::value_mask;
// Clearing the lowest value bit leaves some for a pair, and clearing the next leaves some for a triple.
inline constexpr auto is_group = values & (values - 1);

constexpr auto by_curve(int plain, int bezier, int spline) {
    return choose(
        at("interpolation") & curve::bezier, bezier, choose(at("interpolation") & curve::si_spline, spline, plain));
}

/// The frame bits play no part: some tools set them wrongly, and the games ignore them.
inline constexpr auto expected = choose(
    is_angle,
    choose(at("type") & channel::angle_16, choose(is_group, rotation_16, by_curve(angle_16, angle_16, angle_16_spline)),
           choose(is_group, rotation, by_curve(angle, angle_bezier, angle_spline))),
    choose(is_group, choose(is_group&(is_group - 1), triple, uv),
           choose(animates(placed, channel::quaternion), quaternion,
                  choose(is_integer, integer, choose(is_word, word, by_curve(scalar, scalar_bezier, scalar_spline))))));

} // namespace key_layout

template <storage S>
using Keys =
    choice<list<S, Key<f32, f32>, 2>, list<S, BezierKey<f32>>, list<S, SplineKey<f32, f32>>, list<S, Key<f32, Vec2>>,
           list<S, Key<f32, Vec3>, 1>, list<S, Key<f32, Quat>>, list<S, Key<f32, i32>, 2>, list<S, Key<f32, u32>, 2>,
           list<S, Key<f32, Angle32>, 2>, list<S, BezierKey<Angle32>>, list<S, SplineKey<f32, Angle32>>,
           list<S, Key<f32, Rotation32>, 1>, list<S, Key<i16, Angle16>, 4>, list<S, SplineKey<i16, Angle16>>,
           list<S, Key<i16, Rotation16>, 2>, bytes<S>>;

/// The index of each layout in `Keys`, as in `track.keys.emplace<keys_of::scalar>()`.
namespace keys_of {
enum : std::size_t {
    scalar,
    scalar_bezier,
    scalar_spline,
    uv,
    triple,
    quaternion,
    integer,
    word,
    angle,
    angle_bezier,
    angle_spline,
    rotation,
    angle_16,
    angle_16_spline,
    rotation_16,
    raw,
};
}

/// A submotion. The games need tracks sorted by target.
template <storage S> struct Track {
    argument<u32> motion_category;
    u32 type;
    u32 interpolation;
    choice<i32, LayerTarget> target;
    f32 start_frame;
    f32 end_frame;
    f32 first_key_frame;
    f32 last_key_frame;
    derived<i32> key_count;
    stated<i32> key_size;
    computed expected_layout;
    computed stored_layout;
    Keys<S> keys;

    static constexpr auto is_raw = at("stored_layout") == key_layout::raw;
    static constexpr auto is_of_layer = key_layout::animates(category::material, channel::texture_layer);
    static constexpr auto rules = layout(
        field("target", option("index", !is_of_layer), otherwise("texture")),
        field("key_count", equals(choose(is_raw, at("keys") / at("key_size"), at("keys")))),
        field("key_size", equals(at("expected_layout") & 31)), field("expected_layout", equals(key_layout::expected)),
        field("stored_layout",
              equals(choose(at("key_size") == (at("expected_layout") & 31), at("expected_layout"), key_layout::raw))),
        field("keys", pointed(), counted(choose(is_raw, at("key_count") * at("key_size"), at("key_count"))),
              tagged_by("stored_layout"), option("scalar", key_layout::scalar),
              option("scalar_bezier", key_layout::scalar_bezier), option("scalar_spline", key_layout::scalar_spline),
              option("uv", key_layout::uv), option("triple", key_layout::triple),
              option("quaternion", key_layout::quaternion), option("integer", key_layout::integer),
              option("word", key_layout::word), option("angle", key_layout::angle),
              option("angle_bezier", key_layout::angle_bezier), option("angle_spline", key_layout::angle_spline),
              option("rotation", key_layout::rotation), option("angle_16", key_layout::angle_16),
              option("angle_16_spline", key_layout::angle_16_spline), option("rotation_16", key_layout::rotation_16),
              otherwise("raw")));
};

/// MO, MM, MC, ML and MA
template <storage S> struct Motion {
    u32 type = category::node | repeat::clamp | motion_version_2;
    f32 start_frame;
    f32 end_frame;
    derived<i32> track_count;
    list<S, Track<S>> tracks;
    maybe<f32> frame_rate = 60.0F; ///< 30 if absent
    maybe<std::array<u32, 2>> reserved = std::array<u32, 2>{};

    static constexpr auto rules =
        layout(field("tracks", array_of("track_count"), with("motion_category", at("type") & category::mask)),
               field("frame_rate", when(at("type") & motion_version_2)),
               // One tool cuts the root short at the end of its chunk.
               field("reserved", when((at("type") & motion_version_2) && remaining() >= 8)));
};

} // namespace bindery::nn
