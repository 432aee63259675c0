#pragma once

#include <bindery/n3/common.hpp>

namespace bindery::n3 {

enum class SkyChange : u32 {
    sky_colour,
    fog_colour,
    stars,
    moon_phase,
    sun_disc,
    sun_glow,
    sun_flare,
    clouds_1,
    clouds_2,
    cloud_textures,
    light_0,
    light_1,
    light_2,
};

template <storage S> struct SkyEvent {
    text<S> name;
    SkyChange kind;
    u32 time; ///< game seconds after midnight
    std::array<u32, 2> parameters;
    f32 duration; ///< real seconds
};

/// `n3sky`
template <storage S> struct Sky {
    std::array<text<S>, 3> suns;   ///< disc, glow, flare
    std::array<text<S>, 6> clouds; ///< wisps, puffs, tatters, streaks, dense, overcast
    text<S> moon;
    list<S, SkyEvent<S>> schedule; ///< in file order, which need not be by time

    static constexpr auto rules = layout(field("suns", names_file), field("clouds", names_file),
                                         field("moon", names_file), field("schedule", prefixed<i32>));
};

} // namespace bindery::n3
