#pragma once

#include <bindery/nn/lists.hpp>
#include <bindery/nn/materials/shader.hpp>

namespace bindery::nn::dx {

// G1: Xbox, and Sonic the Hedgehog (2006). Blend factors and comparisons are OpenGL's numbers.

struct Colour {
    Rgba diffuse{1, 1, 1, 1};
    Rgba ambient{1, 1, 1, 1};
    Rgba specular;
    Rgba emissive;
    f32 specular_power;
    std::array<u32, 3> reserved;
};

struct Logic {
    u32 blends = 1;
    u32 source_factor = 0x302;
    u32 destination_factor = 0x303;
    u32 blend_colour;
    u32 blend_operation = 0x8006;
    u32 logic_operation;
    u32 tests_alpha = 1;
    u32 alpha_comparison = 0x204;
    u32 alpha_reference;
    u32 tests_depth = 1;
    u32 depth_comparison = 0x203;
    u32 writes_depth = 1;
    std::array<u32, 4> reserved; ///< one tool leaves these out, so that they overlap the next record
};

struct TextureMap {
    u32 type = 0x400C0101;
    i32 texture;
    Vec2 offset;
    f32 blend = 1;
    u32 run_time;
    MinFilter min_filter = MinFilter::linear_mipmap_nearest;
    MagFilter mag_filter = MagFilter::linear;
    f32 mip_bias;
    u32 greatest_mip_level;
    std::array<u32, 3> reserved;
};

template <storage S> struct Descriptor {
    argument<i32> map_count;
    u32 flags;
    u32 user;
    shared<S, Colour> colour;
    shared<S, Logic> logic;
    shared<S, TextureMaps<S, TextureMap>> maps;
    std::array<u32, 3> reserved;

    static constexpr auto rules =
        layout(field("colour", pointed(phase::colours)), field("logic", pointed(phase::logics)),
               field("maps", pointed(phase::texture_maps), with("count", at("map_count"))));
};

inline constexpr auto is_g1 = at("type") == 0 || between(at("type"), 0x10, 0x1F);

template <storage S> struct Material {
    u32 type; ///< 0, or 0x10 and the number of texture maps
    choice<Descriptor<S>, relocatable<S>> record;

    static constexpr auto rules = layout(field("record", pointed(phase::materials), with("map_count", at("type") & 0xF),
                                               option("directx", is_g1), otherwise("unknown")));
};

// G2: Windows and Xbox 360. The enumerations are each machine's own Direct3D numbers; the defaults are Windows'.

struct ShaderLogic {
    u32 flags = 0x19;
    u16 source_factor = 5;
    u16 destination_factor = 6;
    u16 source_alpha_factor = 5;
    u16 destination_alpha_factor = 6;
    u32 blend_colour;
    u16 blend_operation = 1;
    u16 logic_operation = 0x1505;
    u16 alpha_comparison = 5;
    u16 depth_comparison = 4;
    u32 alpha_reference;
};

struct ShaderMap {
    u32 type = 0x60000002;
    i32 texture;
    i32 uv_set; ///< negative: generated
    f32 blend = 1;
    Vec2 offset;
    Vec2 scale{1, 1};
    u16 wrap_s = 1;
    u16 wrap_t = 1;
    u32 border_colour;
    std::array<u32, 3> run_time;
    std::array<u32, 3> reserved;
};

/// A G1 material among G2 ones. It has no pools to share through.
template <storage S> struct LoneDescriptor {
    argument<i32> map_count;
    u32 flags;
    u32 user;
    Colour colour;
    Logic logic;
    list<S, TextureMap> maps;
    std::array<u32, 3> reserved;

    static constexpr auto rules =
        layout(field("colour", pointed(phase::colours)), field("logic", pointed(phase::logics)),
               field("maps", array_of("map_count", phase::texture_maps)));
};

template <storage S> struct G2Material {
    static constexpr u32 standard = 0x10000000, with_profile = 0x20000000;

    u32 type = standard;
    choice<ShaderMaterial<S, ShaderLogic, ShaderMap>, LoneDescriptor<S>, relocatable<S>> record;

    static constexpr auto rules =
        layout(field("record", pointed(phase::materials), with("has_profile", (at("type") & with_profile) != 0),
                     with("map_count", at("type") & 0xF), option("shader", at("type") & standard),
                     option("directx", is_g1), otherwise("unknown")));
};

} // namespace bindery::nn::dx
