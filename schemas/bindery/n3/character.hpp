#pragma once

#include <bindery/n3/mesh.hpp>

namespace bindery::n3 {

/// `n3cpart`: a skinned body part.
template <storage S> struct Part {
    text<S> name;
    u32 reserved;
    Material material;
    text<S> texture;
    text<S> skins;

    static constexpr auto rules = layout(field("texture", names_file), field("skins", names_file));
};

/// A weapon's trail, between two points on its Y axis.
struct Trace {
    Argb colour;
    f32 from;
    f32 to;
};

/// `n3cplug`: a rigid attachment.
template <storage S> struct Plug {
    text<S> name;
    u32 type;
    i32 joint; ///< negative: not drawn
    Vec3 position;
    Mat4 rotation{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    Vec3 scale{1, 1, 1};
    Material material;
    text<S> mesh;
    text<S> texture;
    maybe<i32> trace_steps;
    maybe<Trace> trace;
    maybe<i32> has_effect_mesh;
    maybe<ProgressiveMesh<S>> effect_mesh;

    static constexpr auto rules =
        layout(field("mesh", names_file), field("texture", names_file), field("trace_steps", when(remaining() > 0)),
               field("trace", when(at("trace_steps") > 0)), field("has_effect_mesh", when(remaining() > 0)),
               field("effect_mesh", when(at("has_effect_mesh"))));
};

/// `n3chr`
template <storage S> struct Character {
    Transform<S> transform;
    text<S> collision_mesh;
    text<S> climb_mesh;
    text<S> skeleton;
    list<S, text<S>> parts;
    list<S, text<S>> plugs;
    text<S> clips;
    std::array<i32, 2> range_starts{-1, -1}; ///< the first joint of the lower and of the upper body
    std::array<i32, 2> range_ends{-1, -1};
    maybe<magic<"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF">> unused_ranges;
    maybe<text<S>> effects;
    maybe<text<S>> collision_skin;

    static constexpr auto rules =
        layout(field("collision_mesh", names_file), field("climb_mesh", names_file), field("skeleton", names_file),
               field("parts", prefixed<i32>, names_file), field("plugs", prefixed<i32>, names_file),
               field("clips", names_file), field("unused_ranges", when(remaining() == 16 && peek(0) == 0xFFFFFFFF)),
               field("effects", when(remaining() > 0), names_file),
               field("collision_skin", when(remaining() > 0), names_file));
};

} // namespace bindery::n3
