#pragma once

#include <bindery/n3/common.hpp>
#include <bindery/n3/texture.hpp>
#include <bindery/n3/zone_header.hpp>

namespace bindery::n3 {

inline constexpr u32 no_tile = 1023;

/// `tile` is about the tile that has this vertex as its low corner.
struct TerrainVertex {
    f32 height;
    bit_fields<u32, bits<"is_full", 1>, bits<"turn_1", 5>, bits<"turn_2", 5>, bits<"tile_1", 10>, bits<"tile_2", 10>,
               bits<"unused", 1>>
        tile;
};

struct PatchBounds {
    f32 middle_height;
    f32 radius;
};

struct Tile {
    i16 file;
    i16 texture;
};

template <storage S> struct TileLightMap {
    i16 x;
    i16 z;
    Texture<S> texture;
};

struct WaterVertex {
    Vec3 position;
    Vec3 normal;
    Argb colour;
    Vec2 uv;
    Vec2 second_uv;
};

template <storage S> struct River {
    list<S, WaterVertex> vertices; ///< rows of four
    stated<i32> index_count;       ///< no indices follow
    text<S> texture;               ///< in misc\river, with a closing NUL

    static constexpr auto rules =
        layout(field("vertices", prefixed<i32>), field("index_count", equals(18 * (at("vertices") / 4 - 1))));
};

template <storage S> struct Pond {
    argument<u8> is_early;
    argument<u8> has_waves;
    stated<i32> vertex_count;
    maybe<i32> row_width;
    maybe<text<S>> texture;
    maybe<Vec2> early_unknown;
    list<S, WaterVertex> vertices;
    maybe<f32> wave_height;
    stated<i32> triangle_count; ///< no triangles follow

    static constexpr auto is_filled = at("vertex_count") > 0;
    static constexpr auto rules =
        layout(field("row_width", when(is_filled)), field("texture", when(is_filled && !at("is_early"))),
               field("early_unknown", when(at("is_early") && is_filled)),
               field("vertices", when(is_filled), counted_by("vertex_count")),
               field("wave_height", when(at("has_waves") && is_filled)),
               field("triangle_count", when(is_filled),
                     equals(2 * (at("row_width") - 1) * (at("vertices") / at("row_width") - 1))));
};

template <storage S> struct WaterTag {
    text<S> name;
    derived<i32> list_version;

    static constexpr auto rules = layout(field("list_version", equals(0)));
};

/// `gtd`. Grids have entry x * side + z.
template <storage S> struct Terrain {
    parameter<ZoneHeader> header = ZoneHeader::named;
    parameter<u8> early_ponds;
    maybe<i32> version = 2;
    maybe<text<S>> name = text<S>{};
    derived<i32> mode;
    i32 side; ///< in vertices, 4 m apart
    list<S, TerrainVertex> vertices;
    list<S, PatchBounds> patches; ///< of 8 by 8 tiles
    bytes<S> grass;
    fixed_text<260> grass_name;
    stated<i32> tile_count;
    derived<i32> tile_file_count;
    list<S, fixed_text<260>> tile_files;
    list<S, Tile> tiles;
    list<S, TileLightMap<S>> light_maps;
    maybe<WaterTag<S>> first_tag;
    list<S, River<S>> rivers;
    maybe<WaterTag<S>> second_tag;
    list<S, Pond<S>> ponds;

    static constexpr auto patch_side = (at("side") - 1) / 8;
    static constexpr auto rules = layout(
        zone_header_rules, field("early_ponds", inferred(0, 1)),
        field("side", require(at("side") > 0, "a terrain needs vertices")),
        field("vertices", counted(at("side") * at("side"))), field("patches", counted(patch_side* patch_side)),
        field("grass", counted(at("side") * at("side"))),
        field("tile_count", require(at("tile_count") >= 0, "negative count")),
        field("tile_file_count", when(at("tile_count"))),
        field("tile_files", when(at("tile_count")), counted_by("tile_file_count"), names_file),
        field("tiles", when(at("tile_file_count")), counted_by("tile_count")), field("light_maps", prefixed<i32>),
        field("first_tag", when(is_scrambled)), field("rivers", prefixed<i32>), field("second_tag", when(is_scrambled)),
        field("ponds", prefixed<i32>, with("is_early", at("early_ponds")),
              with("has_waves", at("version") == 2 || is_scrambled)));
};

} // namespace bindery::n3
