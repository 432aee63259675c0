#pragma once

#include <bindery/nn/geometry/common.hpp>

namespace bindery::nn::gx {

/// One attribute's array. Each has its own count and its own indices; an unused one is all zero.
/// `Attribute` gives the layouts that the low byte of `type` chooses from.
template <storage S, class Attribute> struct Slot {
    u16 type;
    derived<u16> count;
    typename Attribute::template Elements<S> elements;

    static constexpr auto rules =
        layout(field("elements", array_of("count", phase::vertex_arrays), Attribute::options));
};

inline constexpr auto element_type = at("type") & 0xFF;

/// Type t from 2 to 10 is in units of 4^-(t - 2).
struct Positions {
    template <storage S> using Elements = choice<list<S, Vec3>, list<S, std::array<i16, 3>>>;
    static constexpr auto options = all_of(option("f32", element_type <= 1), option("i16", element_type <= 10));
};

/// In units of 1/16384 and 1/64; the last has a binormal and a tangent too.
struct Normals {
    template <storage S>
    using Elements =
        choice<list<S, Vec3>, list<S, std::array<i16, 3>>, list<S, std::array<i8, 3>>, list<S, std::array<Vec3, 3>>>;
    static constexpr auto options = all_of(option("f32", element_type <= 1), option("i16", element_type == 2),
                                           option("i8", element_type == 3), option("frames", element_type == 4));
};

struct Colours {
    template <storage S> using Elements = choice<list<S, std::array<u8, 4>>>;
    static constexpr auto options = option("rgba8", element_type <= 1);
};

/// Type 2 is in units of 1/256, type 3 of 1/1024.
struct Uvs {
    template <storage S> using Elements = choice<list<S, Vec2>, list<S, std::array<i16, 2>>>;
    static constexpr auto options = all_of(option("f32", element_type <= 1), option("i16", element_type <= 3));
};

/// Weights are in units of 1/16384, and follow the position's index.
struct WeightPair {
    u8 first_slot;
    u8 second_slot;
    u16 first_weight;
};

struct PooledWeight {
    u16 slot;
    u16 weight;
};

struct Weights {
    template <storage S> using Elements = choice<list<S, WeightPair>, list<S, PooledWeight>>;
    static constexpr auto options = all_of(option("pairs", element_type <= 1), option("pool", element_type == 8));
};

struct WeightRange {
    u16 count;
    u16 first;
};

struct WeightRanges {
    template <storage S> using Elements = choice<list<S, WeightRange>>;
    static constexpr auto options = option("ranges", element_type <= 1);
};

template <storage S> struct Vertices {
    static constexpr u32 plain = 1, morph = 2, wide = 0x10;

    argument<u32> type;
    Slot<S, Positions> positions;
    Slot<S, Normals> normals;
    Slot<S, Colours> colours;
    std::array<Slot<S, Uvs>, 2> uvs;
    list<S, Slot<S, Uvs>> more_uvs;
    maybe<Slot<S, Weights>> weights = Slot<S, Weights>{};
    maybe<Slot<S, WeightRanges>> weight_ranges = Slot<S, WeightRanges>{};

    static constexpr auto rules =
        layout(field("more_uvs", counted(choose(platform_bits == wide, 2, platform_bits == morph))),
               field("weights", when(platform_bits != morph)), field("weight_ranges", when(platform_bits != morph)));
};

template <storage S> struct VertexList {
    u32 type = 1;
    VertexChoice<S, Vertices<S>> record;

    static constexpr auto rules =
        layout(field("record", vertex_pointer, option("gamecube", !common_bits && one_of(platform_bits, 1, 2, 0x10)),
                     other_vertex_options(platform_bits == 4)));
};

template <storage S> struct DisplayList {
    u32 format; ///< which index stream each attribute uses
    bytes<S> commands;
    derived<u32> size;
    u32 reserved;

    static constexpr auto rules = layout(field("commands", array_of("size", phase::indices), aligned(32)));
};

template <storage S> struct Strips {
    u32 format;
    derived<u32> strip_count;
    list<S, u16> lengths;
    list<S, u16> indices; ///< one for each stream of each vertex

    static constexpr auto rules = layout(
        field("lengths", array_of("strip_count", phase::indices)),
        field("indices", pointed(phase::indices), counted(total_of("lengths") * bit_count(at("format") & 0xAAAA))));
};

template <storage S> struct PrimitiveList {
    u32 type = 4;
    PrimitiveChoice<S, DisplayList<S>, Strips<S>> record;

    static constexpr auto rules =
        layout(field("record", primitive_pointer, option("display_list", !common_bits && platform_bits == 4),
                     option("strips", !common_bits && platform_bits == 0), other_primitive_options));
};

} // namespace bindery::nn::gx
