#pragma once

#include <bindery/n3/texture.hpp>
#include <bindery/pointers.hpp>

namespace bindery::n3 {

template <storage S> struct PatchLightMap {
    i32 x; ///< its place within the patch
    i32 z;
    Texture<S> texture;
};

template <storage S> struct LightMapPatch {
    maybe<i32> negative_offset; ///< means none, as 0 does
    maybe<list<S, PatchLightMap<S>>> maps;

    static constexpr auto rules =
        layout(field("negative_offset", when(peek(0) > 0x7FFFFFFF),
                     require(at("negative_offset") < 0, "the offset must be negative")),
               field("maps", when(!at("negative_offset")), pointed(), aligned(1), prefixed<i32>));
};

/// `tlt`. The number of patches is not stored: their table runs up to the first block.
template <storage S> struct LightMaps {
    derived<i32> version;
    list<S, LightMapPatch<S>> patches; ///< entry x + side * z
    placement<S> blocks;

    static constexpr auto rules =
        layout(field("version", equals(0)), field("patches", repeat_while(remaining() > 0 && here() < lowest_target())),
               field("blocks", aligned(1)));
};

} // namespace bindery::n3
