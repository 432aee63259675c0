#pragma once

#include <bindery/nn/common.hpp>
#include <bindery/nn/phases.hpp>

namespace bindery::nn {
namespace ps2 {

struct Colour {
    Rgb diffuse;
    f32 specular;
    Rgb ambient;
    f32 alpha;
    Rgba emissive;
};

/// One texture layer, with colours from 0 to 255. Members that start with `gs_` go to the hardware's registers.
struct Layer {
    Colour colour{{255, 255, 255}, 0, {255, 255, 255}, 128, {}};
    f32 power;
    f32 colour_clamp;
    f32 alpha_clamp;
    u32 gs_test;
    u32 flags;
    u32 gs_primitive_mode;
    u32 gs_alpha;
    u32 user;
    u32 map_type; ///< 0: no texture
    u16 wrap_mode;
    u16 texture;
    Vec2 offset;
    u32 gs_texture_alpha;
    u16 gs_lod_l;
    i16 gs_lod_k;
    std::array<u16, 4> gs_clamp;
};

// The "PXPlus" family has colours from 0 to 1. Nobody knows how it announces a second layer, so its colour block and
// texture map keep whatever follows them.

template <storage S> struct PlusColour {
    Colour colour;
    Rgba clamp;
    relocatable<S> rest;
};

struct PlusLogic {
    u32 gs_primitive_mode;
    u32 gs_test;
    u32 gs_alpha;
    u32 reserved;
};

template <storage S> struct PlusMap {
    u32 type;
    i32 texture;
    Vec2 offset;
    f32 blend;
    u32 run_time;
    u64 gs_texture_1;
    u64 gs_texture_0;
    u64 gs_clamp;
    u64 gs_texture_alpha;
    f32 uv_area;
    u32 reserved;
    relocatable<S> rest;
};

template <storage S> struct PlusDescriptor {
    u32 flags;
    u32 user;
    PlusColour<S> colour;
    shared<S, PlusLogic> logic;
    maybe<PlusMap<S>> map;
    f32 polygon_area;
    std::array<u32, 2> reserved;

    static constexpr auto rules = layout(field("colour", pointed(phase::colours), aligned(16)),
                                         field("logic", pointed(phase::logics), aligned(16)),
                                         field("map", pointed(phase::texture_maps), aligned(16)));
};

template <storage S> struct Material {
    stated<u32> type;
    choice<Layer, std::array<Layer, 2>, PlusDescriptor<S>, relocatable<S>> record;

    static constexpr auto rules =
        layout(field("record", pointed(phase::materials), aligned(16), tagged_by("type"), option("single", 0x400),
                     option("double", 0x800), option("pxplus", 0x1000), otherwise("unknown")));
};

} // namespace ps2

namespace psp {

/// Where one game keeps the index of a material's first texture.
inline constexpr std::size_t first_texture_offset = 0xBC;

/// Nearly all of it is undescribed.
template <storage S> struct Material {
    u32 type; ///< byte 0: the number of colour textures; byte 1: of effect textures
    relocatable<S> record;

    static constexpr auto rules = layout(field("record", pointed(phase::materials)));
};

} // namespace psp
} // namespace bindery::nn
