#pragma once

#include <bindery/n3/common.hpp>

namespace bindery::n3 {

template <storage S> struct ShapePart {
    Vec3 pivot;
    text<S> mesh;
    Material material;
    derived<i32> texture_count;
    f32 texture_rate; ///< textures a second
    list<S, text<S>> textures;

    static constexpr auto rules =
        layout(field("mesh", names_file), field("textures", counted_by("texture_count"), names_file));
};

struct ShapeEvent {
    i32 id;
    i32 type;
    i32 npc_id;
    i32 npc_status;
};

/// `n3shape`, and each object of an `opd`.
template <storage S> struct Shape {
    argument<u8> is_in_zone;
    Transform<S> transform;
    text<S> collision_mesh;
    text<S> climb_mesh;
    list<S, ShapePart<S>> parts;
    i32 belong;
    maybe<ShapeEvent> event = ShapeEvent{};

    static constexpr auto rules =
        layout(field("collision_mesh", names_file), field("climb_mesh", names_file), field("parts", prefixed<i32>),
               field("event", when(at("is_in_zone") || remaining() > 0)));
};

} // namespace bindery::n3
