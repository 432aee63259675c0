#pragma once

#include <bindery/n3/common.hpp>

/// Effects. Parts carry no length, so a version that nobody has described cannot be skipped, and is refused.
namespace bindery::n3 {

using Path = fixed_text<260>;
/// One byte: 0 is false.
using Flag = u8;

constexpr auto since(int version) { return when(at("version") >= version); }

struct FixedRotation {
    Flag is_on;
    Vec3 degrees; ///< may be leftover memory when off
};

struct Atlas {
    u32 columns, rows, frames;
};

struct EmitterPath {
    f32 frame_rate;
    Path shape;

    static constexpr auto rules = layout(field("shape", names_file));
};

struct ParticleChange {
    f32 texture_spin;
    Vec2 growth;
};

struct SizeOffset {
    f32 offset;
    u8 unknown;
};

enum class EmitType : u32 { plain, spread, gather };

template <storage S> struct Particles {
    static constexpr int oldest = 3, newest = 11;

    argument<u8> version;
    i32 pool_size;
    f32 least_size;
    maybe<f32> greatest_size;
    f32 least_life;
    f32 greatest_life;
    Vec3 spawn_low;
    Vec3 spawn_high;
    f32 spawn_interval;
    i32 spawn_count;
    EmitType emit_type;
    maybe<f32> spread_degrees;
    maybe<Vec3> gather_point;
    Vec3 emit_direction;
    f32 speed;
    f32 acceleration;
    f32 spin;
    f32 gravity;
    Flag has_colours;
    list<S, Argb> colours;
    Flag has_path;
    maybe<EmitterPath> path;
    maybe<ParticleChange> change;
    maybe<Flag> has_fixed_count;
    maybe<Flag> axis_lock;
    maybe<FixedRotation> fixed_rotation;
    maybe<std::array<f32, 2>> range;
    maybe<SizeOffset> size_offset;
    maybe<Atlas> atlas;

    static constexpr auto rules =
        layout(field("greatest_size", since(4)), field("spread_degrees", when(at("emit_type") == EmitType::spread)),
               field("gather_point", when(at("emit_type") == EmitType::gather)),
               field("colours", when(at("has_colours")), prefixed<i32>), field("path", when(at("has_path"))),
               field("change", since(5)), field("has_fixed_count", since(6)), field("axis_lock", since(7)),
               field("fixed_rotation", since(8)), field("range", since(9)), field("size_offset", since(10)),
               field("atlas", since(11)));
};

struct Growth {
    Vec2 speed;
    Vec2 acceleration;
};

struct Billboard {
    static constexpr int oldest = 0, newest = 9;

    argument<u8> version;
    i32 copies;
    Vec2 size;
    Flag loops_texture;
    f32 radius;
    maybe<Flag> turns_about_y_only;
    maybe<Growth> growth;
    maybe<Mat4> rotation;
    maybe<Flag> unknown;
    maybe<Flag> spins;
    maybe<FixedRotation> fixed_rotation;
    maybe<Atlas> atlas;

    static constexpr auto rules =
        layout(field("turns_about_y_only", since(3)), field("growth", since(4)), field("rotation", since(5)),
               field("unknown", since(6)), field("spins", since(7)), field("fixed_rotation", since(8)),
               field("atlas", since(9)));
};

enum class Scroll : u8 { none, up, down, left, right };

struct EffectMesh {
    static constexpr int oldest = 0, newest = 9;

    argument<u8> version;
    Path shape;
    Scroll scroll;
    Vec2 scroll_speed;
    Vec3 growth;
    maybe<Flag> loops_texture;
    maybe<Vec3> growth_acceleration;
    maybe<f32> shape_frame_rate;
    maybe<Vec3> unit_scale;
    maybe<Flag> loops_shape;
    maybe<Flag> is_fixed_to_view;
    maybe<Flag> fades_while_blinking;
    maybe<Path> second_shape;

    static constexpr auto rules =
        layout(field("shape", names_file), field("loops_texture", since(2)), field("growth_acceleration", since(3)),
               field("shape_frame_rate", since(4)), field("unit_scale", since(5)), field("loops_shape", since(6)),
               field("is_fixed_to_view", since(7)), field("fades_while_blinking", since(8)),
               field("second_shape", since(9), names_file));
};

struct GroundDecal {
    static constexpr int oldest = 0, newest = 3;

    argument<u8> version;
    Vec2 size;
    Vec2 growth;
    Flag loops_texture;
    maybe<f32> gap;
    maybe<Flag> mirrors_uvs;
    maybe<Flag> other_uv_mode;

    static constexpr auto rules =
        layout(field("gap", since(1)), field("mirrors_uvs", since(2)), field("other_uv_mode", since(3)));
};

struct Blinking {
    f32 hidden_time;
    f32 shown_time;
};

/// What all parts start with.
struct EffectBase {
    u8 version;
    f32 life;
    maybe<Blinking> blinking;
    u8 type; ///< repeats the slot's
    Vec3 velocity;
    Vec3 acceleration;
    Vec3 spin;
    Flag is_on_ground;
    Vec3 position;
    i32 frame_count;
    f32 frame_rate;
    Path texture_stem; ///< frame k is the stem, k in four digits, and `.dxt`
    maybe<u32> alpha_blending;
    u32 source_blend;
    u32 destination_blend;
    f32 fade_out;
    f32 fade_in;
    maybe<u32> render_flags;
    maybe<Path> second_texture;

    static constexpr auto rules = layout(field("version", require(at("version") <= 4, "unknown base version")),
                                         field("blinking", since(3)), field("alpha_blending", when(at("version") < 2)),
                                         field("render_flags", since(2)), field("second_texture", since(4)));
};

template <class Body> struct EffectPart {
    f32 start_time;
    u8 version; ///< of the body; each type counts its own
    EffectBase base;
    Body body;

    static constexpr auto rules =
        layout(field("version", require(between(at("version"), Body::oldest, Body::newest), "unknown part version")),
               field("body", pass("version")));
};

struct EmptySlot {};

template <storage S> struct EffectSlot {
    derived<i32> type;
    choice<EmptySlot, EffectPart<Particles<S>>, EffectPart<Billboard>, EffectPart<EffectMesh>, EffectPart<GroundDecal>>
        part;

    static constexpr auto rules = layout(field("part", tagged_by("type"), option("empty", 0), option("particles", 1),
                                               option("billboard", 2), option("mesh", 3), option("ground", 4)));
};

/// `fxb`
template <storage S> struct Effect {
    i32 version = 2;
    f32 life; ///< 0: for ever
    f32 velocity;
    Flag scales_with_target;
    list<S, EffectSlot<S>> slots;
    maybe<Flag> is_static = Flag{};
    bytes<S> extension;

    // Versions 1 and 2 went from 16 slots to 26 without a new number; ten slots are longer than the closing flag.
    static constexpr auto has_slot =
        choose(at("version") == 0, term() < 8, term() < 26 && (term() != 16 || at("version") == 3 || remaining() > 1));
    static constexpr auto rules =
        layout(field("version", require(between(at("version"), 0, 3), "unknown bundle version")),
               field("slots", repeat_while(has_slot)), field("is_static", since(2)),
               field("extension", when(at("version") == 3), until_end, unexplained,
                     require(between(at("extension"), 4, 5), "version 3 ends with an extension of 4 or 5 bytes")));
};

template <storage S> struct AttachedEffect {
    text<S> name;
    text<S> bundle;
    i32 joint;
    Vec3 offset;
    Vec3 direction;
    std::array<std::byte, 8> extension;

    static constexpr auto rules = layout(field("bundle", names_file), field("extension", unexplained));
};

/// `n3fxplug`
template <storage S> struct EffectPlug {
    text<S> name;
    list<S, AttachedEffect<S>> parts;

    static constexpr auto rules = layout(field("parts", prefixed<i32>));
};

} // namespace bindery::n3
