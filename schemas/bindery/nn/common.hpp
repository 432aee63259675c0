#pragma once

#include <bindery/bindery.hpp>
#include <bindery/pointers.hpp>
#include <bindery/vector.hpp>

/// What all of SEGA's NN chunks share.
namespace bindery::nn {

/// Binary angles: 65536 is one turn in both.
using Angle32 = i32;
using Angle16 = i16;

struct Rotation32 {
    Angle32 x, y, z;
};

struct Rotation16 {
    Angle16 x, y, z;
};

/// The first axis is applied first.
enum class RotationOrder : i32 { xyz, xzy, yxz, yzx, zxy, zyx };

/// A target with no bytes: only its address matters.
struct Mark {};

/// In chunks other than models, the exporter places all records, and then all strings.
inline constexpr int strings_phase = 1;
inline constexpr auto string_pointer = pointed(strings_phase);

/// A pointer to an array whose count is in another member.
constexpr auto array_of(const char* count, int phase = 0) { return all_of(pointed(phase), counted_by(count)); }

/// A data chunk after its id and size.
template <storage S, class Root, int RootPhase = 0> struct Body {
    argument<u32> alignment;
    Root root;
    i32 version;
    placement<S> records;

    static constexpr auto rules =
        layout(field("root", pointed(RootPhase), unlisted), field("records", aligned(at("alignment"))));
};

/// A chunk that nobody has described. It keeps its pointers right when it moves.
template <storage S> struct UnknownChunk {
    argument<u32> alignment;
    interior root;
    i32 version;
    relocatable<S> data;
    padding<S> filler;

    static constexpr auto rules =
        layout(field("root", unlisted, into(here() + 8, remaining() - 8)), field("data", until_end),
               field("filler", aligned(at("alignment")), counted(0)));
};

} // namespace bindery::nn
