#pragma once

#include <bindery/nn/common.hpp>
#include <bindery/nn/phases.hpp>

namespace bindery::nn::gx {

enum class BlendType : u32 { none, blend, logic, subtract };
enum class BlendFactor : u32 {
    zero,
    one,
    other_colour,
    inverse_other_colour,
    source_alpha,
    inverse_source_alpha,
    destination_alpha,
    inverse_destination_alpha,
};
/// Not the numbers of GX itself.
enum class Comparison : u32 { never, less, less_equal, equal, unequal, greater_equal, greater, always };
enum class AlphaJoin : u32 { both, either, differ, agree };

struct TextureMap {
    u32 type = 0x400C0101;
    i32 texture;
    Vec2 offset;
    f32 blend = 1;
};

template <storage S> struct Descriptor {
    argument<i32> map_count;
    u32 flags;
    Rgba diffuse{1, 1, 1, 1};
    Rgb ambient{1, 1, 1};
    Rgb specular;
    f32 specular_level;
    f32 specular_gloss;
    BlendType blend_type = BlendType::blend;
    BlendFactor source_factor = BlendFactor::source_alpha;
    BlendFactor destination_factor = BlendFactor::inverse_source_alpha;
    u32 logic_operation = 5;
    Comparison depth_comparison = Comparison::less_equal;
    std::array<u8, 2> alpha_references;
    u16 reserved;
    std::array<Comparison, 2> alpha_comparisons{Comparison::greater, Comparison::always};
    AlphaJoin alpha_join;
    u32 user;
    list<S, TextureMap, 1> maps;

    static constexpr auto rules = layout(field("maps", counted_by("map_count")));
};

template <storage S> struct Material {
    static constexpr u32 all_members = 0x1FFFF;

    u32 type = all_members; ///< and one more bit for each texture map
    choice<Descriptor<S>, relocatable<S>> record;

    static constexpr auto rules =
        layout(field("record", pointed(phase::materials), with("map_count", bit_count(at("type") >> 17)),
                     option("gamecube", (at("type") & all_members) == all_members), otherwise("unknown")));
};

} // namespace bindery::nn::gx
