#pragma once

#include <bindery/n3/shape.hpp>
#include <bindery/n3/zone_header.hpp>

/// A zone's objects and collision, for the client and for the server. Writing never rebuilds the cells.
namespace bindery::n3 {

inline constexpr u32 subcells_across = 4;
inline constexpr u32 subcells_in_cell = subcells_across * subcells_across;

using Face = std::array<Vec3, 3>;

template <storage S> struct Subcell {
    list<S, std::array<u32, 3>> faces; ///< the numbers of each face's corners: 3f, 3f + 1, 3f + 2

    static constexpr auto rules = layout(field("faces", prefixed<i32>));
};

template <storage S> struct Cell {
    u32 state; ///< 0: absent; real files have 1, and 2 or 3 beside walls
    list<S, u16, 4> shapes;
    list<S, Subcell<S>> subcells; ///< 4 by 4, z in the outer loop

    static constexpr auto rules = layout(field("shapes", when(at("state")), prefixed<i32>),
                                         field("subcells", when(at("state")), counted(subcells_in_cell)));
};

template <storage S> struct Collision {
    argument<i32> grid_cell;
    f32 width;
    f32 length;
    list<S, Face> faces;
    list<S, Cell<S>> cells; ///< z in the outer loop

    static constexpr auto rules = layout(
        field("width", require(at("width") >= 0, "the width is negative or no number")),
        field("length", require(at("length") >= 0, "the length is negative or no number")),
        field("faces", prefixed<i32>),
        field("cells", counted(divide_up(at("length"), at("grid_cell")) * divide_up(at("width"), at("grid_cell")))));
};

inline constexpr auto grid_cell_rules = fields(
    field("grid_cell", inferred(16, 8, 32, 4, 64, 128), require(at("grid_cell") > 0, "a grid cell must have a size")),
    field("collision", pass("grid_cell")));

template <storage S> struct ZoneShape {
    argument<i32> index;
    argument<i32> tagged_index;
    maybe<text<S>> first_tag;
    u32 type = 0x41B; ///< 0x141B with an event
    Shape<S> shape;

    static constexpr auto rules =
        layout(field("index", element_index), field("first_tag", when(at("index") == at("tagged_index"))),
               field("shape", with("is_in_zone", 1)));
};

/// `opd`
template <storage S> struct ZoneObjects {
    parameter<ZoneHeader> header = ZoneHeader::named;
    parameter<i32> grid_cell = 16;
    maybe<i32> version = 1;
    maybe<text<S>> name = text<S>{};
    derived<i32> mode;
    Collision<S> collision;
    derived<i32> shape_count;
    list<S, ZoneShape<S>> shapes;
    maybe<text<S>> second_tag;

    static constexpr auto rules = layout(zone_header_rules, grid_cell_rules,
                                         field("shapes", counted_by("shape_count"),
                                               with("tagged_index", choose(is_scrambled, at("shape_count") / 2, -1))),
                                         field("second_tag", when(is_scrambled)));
};

struct ServerObject {
    i32 belong;
    i16 event_id;
    i16 event_type;
    i16 npc_id;
    i16 status;
    Vec3 position;
};

struct Respawn {
    Vec3 low_corner;
    f32 size_z;
    f32 size_x;
};

struct Warp {
    i16 id;
    fixed_text<32> name;
    fixed_text<256> announcement;
    std::array<std::byte, 2> padding_1;
    u32 price;
    i16 zone;
    std::array<std::byte, 2> padding_2;
    Vec3 position;
    f32 radius;
};

struct NationWarp {
    Warp warp;
    i16 nation;
    std::array<std::byte, 2> padding;
};

/// `smd`. Grids have entry x * side + z.
template <storage S> struct ServerMap {
    parameter<i32> grid_cell = 16;
    i32 side;
    f32 tile_size = 4;
    list<S, f32> heights;
    Collision<S> collision;
    list<S, ServerObject> objects;
    list<S, i16> tile_events; ///< 0 blocked, 1 free, else an event's number
    maybe<list<S, Respawn>> respawns;
    maybe<choice<list<S, Warp>, list<S, NationWarp>>> warps;

    static constexpr auto rules = layout(
        grid_cell_rules, field("side", require(at("side") > 0, "a map needs vertices")),
        field("heights", counted(at("side") * at("side"))), field("objects", prefixed<i32>),
        field("tile_events", counted(at("side") * at("side"))), field("respawns", when(remaining() > 0), prefixed<i32>),
        field("warps", when(remaining() > 0), prefixed<i32>,
              option("plain", peek(0) > 0 && remaining() - 4 == peek(0) * sizeof(Warp)), otherwise("with_nation")));
};

} // namespace bindery::n3
