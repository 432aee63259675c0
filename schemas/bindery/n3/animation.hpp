#pragma once

#include <bindery/n3/common.hpp>

namespace bindery::n3 {

/// Joints are numbered depth first, a parent before its children.
template <storage S> struct Joint {
    argument<u8> has_orientation;
    Transform<S> transform;
    maybe<Track<S>> orientation_keys = Track<S>{};
    list<S, Joint> children;

    static constexpr auto rules = layout(field("orientation_keys", when(at("has_orientation"))),
                                         field("children", prefixed<i32>, pass("has_orientation")));
};

/// `n3joint`. Nothing in the file tells the old layout, without orientation keys, from the current one.
template <storage S> struct Skeleton {
    parameter<u8> has_orientation = 1;
    Joint<S> root;

    static constexpr auto rules =
        layout(field("has_orientation", inferred(1, 0)), field("root", pass("has_orientation")));
};

/// A range of frames on the skeleton's one time line. The game picks clips by position, so unused ones stay.
template <storage S> struct Clip {
    u32 stale_pointer;
    f32 start;
    f32 end;
    f32 speed = 30; ///< frames a second
    f32 trace_start;
    f32 trace_end;
    std::array<f32, 2> sound_frames;
    f32 blend_time;
    i32 blend_flags;
    std::array<f32, 2> strike_frames;
    text<S> name; ///< old files count a closing NUL
};

/// `n3anim`
template <storage S> struct Clips {
    list<S, Clip<S>> clips;

    static constexpr auto rules = layout(field("clips", prefixed<i32>));
};

} // namespace bindery::n3
