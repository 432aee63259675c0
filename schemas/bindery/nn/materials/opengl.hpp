#pragma once

#include <bindery/nn/materials/shader.hpp>

/// Materials on OpenGL, in its own numbers. Each material's blocks lie right before its descriptor.
namespace bindery::nn::gl {

inline constexpr i32 wrap_repeat = 0x2901, wrap_clamp = 0x812F, wrap_mirror = 0x8370;
inline constexpr auto beside = pointed(phase::materials);

struct Filter {
    u16 mag_filter;
    u16 min_filter;
    f32 anisotropy;
};

struct Lod {
    i32 base_level;
    i32 greatest_level;
    f32 least_lod;
    f32 greatest_lod;
    f32 bias;
};

struct CombinerInput {
    u16 source;
    u16 operand;
};

struct Combiner {
    u16 rgb_function;
    std::array<CombinerInput, 3> rgb_inputs;
    u16 alpha_function;
    std::array<CombinerInput, 3> alpha_inputs;
};

// Lindbergh and PlayStation 3

struct Logic {
    u32 flags = 0x19;
    u16 source_factor = 0x302;
    u16 destination_factor = 0x303;
    u16 source_alpha_factor = 0x302;
    u16 destination_alpha_factor = 0x303;
    Rgba blend_colour;
    u16 blend_operation = 0x8006;
    u16 logic_operation = 0x1505;
    u16 alpha_comparison = 0x204;
    u16 depth_comparison = 0x203;
    f32 alpha_reference;
};

inline constexpr auto sampler_rules =
    fields(field("border_colour", pointed(phase::texture_maps)), field("filter", pointed(phase::texture_maps)),
           field("lod", pointed(phase::texture_maps)));

struct ShaderMap {
    u32 type = 0x60000002;
    i32 texture;
    i32 uv_set; ///< negative: generated
    f32 blend = 1;
    Vec2 offset;
    Vec2 scale{1, 1};
    i32 wrap_s = wrap_repeat;
    i32 wrap_t = wrap_repeat;
    maybe<Rgba> border_colour;
    maybe<Filter> filter;
    maybe<Lod> lod;
    std::array<u32, 3> reserved;

    static constexpr auto rules = layout(sampler_rules);
};

struct OldColour {
    u32 flags;
    Rgba ambient;
    Rgba diffuse;
    Rgba specular;
    Rgba emission;
    f32 shininess;
    u32 colour_material_mode;
};

struct OldMap {
    u32 type;
    i32 texture;
    i32 environment_mode;
    maybe<Combiner> combiner;
    Rgba environment_colour;
    Vec2 offset;
    Vec2 scale;
    i32 wrap_s;
    i32 wrap_t;
    maybe<Rgba> border_colour;
    maybe<Filter> filter;
    maybe<Lod> lod;
    std::array<u32, 3> reserved;

    static constexpr auto rules = layout(field("combiner", pointed(phase::texture_maps)), sampler_rules);
};

template <storage S> struct OldDescriptor {
    u32 flags;
    u32 user;
    OldColour colour;
    maybe<OldColour> back_colour;
    shared<S, Logic> logic;
    derived<i32> map_count;
    list<S, OldMap> maps;

    static constexpr auto rules =
        layout(field("colour", pointed(phase::colours)), field("back_colour", pointed(phase::colours)),
               field("logic", pointed(phase::logics)), field("maps", array_of("map_count", phase::texture_maps)));
};

template <storage S> struct Material {
    static constexpr u32 old = 1, standard = 2, with_profile = 4;

    u32 type = standard;
    choice<ShaderMaterial<S, Logic, ShaderMap>, OldDescriptor<S>, relocatable<S>> record;

    static constexpr auto rules = layout(field("record", beside, with("has_profile", (at("type") & with_profile) != 0),
                                               option("shader", one_of(at("type"), standard, standard | with_profile)),
                                               option("old", at("type") == old), otherwise("unknown")));
};

// OpenGL ES 1.1

struct EsLogic {
    u32 flags = 0x19;
    u16 source_factor = 0x302;
    u16 destination_factor = 0x303;
    u16 blend_operation = 0x8006;
    u16 logic_operation = 0x1505;
    u16 alpha_comparison = 0x204;
    u16 depth_comparison = 0x203;
    f32 alpha_reference;
};

struct EsCombiner {
    Combiner combiner;
    Rgba environment_colour;
};

struct EsMap {
    u32 type = 0x40000100;
    i32 texture;
    i32 environment_mode = 0x2100;
    maybe<EsCombiner> combiner;
    Vec2 offset;
    Vec2 scale{1, 1};
    i32 wrap_s = wrap_repeat;
    i32 wrap_t = wrap_repeat;
    maybe<Filter> filter;
    f32 lod_bias;
    u32 run_time;

    static constexpr auto rules = layout(field("combiner", beside), field("filter", beside));
};

template <storage S> struct EsDescriptor {
    u32 flags;
    u32 user;
    shared<S, ShaderColour> colour;
    EsLogic logic;
    derived<i32> map_count;
    list<S, EsMap> maps;

    static constexpr auto rules =
        layout(field("colour", beside), field("logic", beside), field("maps", array_of("map_count", phase::materials)));
};

template <storage S> struct EsMaterial {
    u32 type = 8;
    choice<EsDescriptor<S>, relocatable<S>> record;

    static constexpr auto rules =
        layout(field("record", beside, option("opengl_es", at("type") == 8), otherwise("unknown")));
};

} // namespace bindery::nn::gl
