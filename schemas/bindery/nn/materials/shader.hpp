#pragma once

#include <bindery/nn/common.hpp>
#include <bindery/nn/phases.hpp>

/// The "standard shader" material, which DirectX G2 and OpenGL share but for their logic blocks and texture maps.
namespace bindery::nn {

struct ShaderColour {
    u32 flags = 2;
    Rgba ambient{1, 1, 1, 1};
    Rgba diffuse{1, 1, 1, 1};
    Rgba specular;
    Rgba emission;
    f32 shininess;
    f32 specular_intensity;
};

/// A material's texture maps, which several materials may share.
template <storage S, class Map> struct TextureMaps {
    argument<i32> count;
    list<S, Map> maps;

    static constexpr auto rules = layout(field("maps", counted_by("count")));
};

/// Bits of a texture map's `type` that give its role.
namespace map_role {
inline constexpr u32 normal = 0x1, base = 0x2, decal = 0x4, specular = 0x8;
}

template <storage S, class Logic, class Map> struct ShaderMaterial {
    argument<u8> has_profile;
    u32 flags;
    u32 user;
    shared<S, ShaderColour> colour;
    shared<S, Logic> logic;
    u32 map_roles;
    i32 map_count;
    shared<S, TextureMaps<S, Map>> maps;
    maybe<u32> user_profile;

    static constexpr auto rules =
        layout(field("colour", pointed(phase::colours)), field("logic", pointed(phase::logics)),
               field("maps", pointed(phase::texture_maps), with("count", at("map_count"))),
               field("user_profile", when(at("has_profile"))));
};

} // namespace bindery::nn
