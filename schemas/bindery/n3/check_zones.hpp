#pragma once

#include <bindery/findings.hpp>
#include <bindery/n3/cells.hpp>
#include <bindery/n3/ground.hpp>

/// Checks of a zone's terrain, objects and grids. `at` is the record's own path.
namespace bindery::n3 {

namespace detail {

inline void check_tiles(const Terrain<owned>& terrain, Findings& findings, const FieldPath& at) {
    constexpr std::size_t textures_a_file = 8;
    for (std::size_t i = 0; i < terrain.tiles.size(); ++i) {
        const Tile tile = terrain.tiles[i];
        findings.expect_index(
            tile.file, terrain.tile_files.size(), "tile file", [&] { return at["tiles"][i]["file"]; });
        findings.expect_index(tile.texture, textures_a_file, "texture", [&] { return at["tiles"][i]["texture"]; });
    }
    for (std::size_t i = 0; i < terrain.vertices.size(); ++i) {
        const auto& tile = terrain.vertices[i].tile;
        for (const u32 number : {tile.get<"tile_1">(), tile.get<"tile_2">()})
            if (number != no_tile)
                findings.expect_index(number, terrain.tiles.size(), "tile", [&] { return at["vertices"][i]["tile"]; });
    }
}

inline void check_patches(const Terrain<owned>& terrain, Findings& findings, const FieldPath& at) {
    Terrain<owned> fresh{};
    fresh.side = terrain.side;
    fresh.vertices = terrain.vertices;
    fresh.patches = terrain.patches;
    if (const auto changed = rebuild_patch_bounds(fresh); !changed)
        return findings.add(Severity::error, at, changed.error());
    using Bits = std::array<u32, 2>;
    for (std::size_t i = 0; i < std::min(fresh.patches.size(), terrain.patches.size()); ++i)
        if (std::bit_cast<Bits>(fresh.patches[i]) != std::bit_cast<Bits>(terrain.patches[i]))
            findings.add(Severity::error, at["patches"][i], "stale: the bounds do not fit the heights");
}

/// The items that the other list lacks.
template <class List> List lacking(const List& items, List other) {
    std::sort(other.begin(), other.end());
    List absent;
    for (const auto& item : items)
        if (!std::binary_search(other.begin(), other.end(), item)) absent.push_back(item);
    return absent;
}

/// Whether one of a face's corners lies in a subcell.
template <class Zone> bool has_corner_in(const Zone& zone, const Face& face, std::size_t cell, std::size_t subcell) {
    constexpr std::size_t across = subcells_across;
    const double side = static_cast<double>(zone.grid_cell.value) / across;
    const auto columns = static_cast<std::size_t>(std::ceil(static_cast<double>(zone.collision.width) / side / across));
    const std::size_t x = cell % columns * across + subcell % across;
    const std::size_t z = cell / columns * across + subcell / across;
    const auto lies_in = [side](f32 metres, std::size_t square) {
        return std::floor(static_cast<double>(metres) / side) == static_cast<double>(square);
    };
    return std::ranges::any_of(face, [&](Vec3 corner) { return lies_in(corner.x, x) && lies_in(corner.z, z); });
}

/// The editors' rules differ from ours, but all list a face at its corners, until a subcell is full.
template <class Zone>
void compare_faces(const Zone& zone, std::size_t cell, const Cell<owned>& fresh, Findings& findings,
                   const FieldPath& at) {
    constexpr std::size_t full_subcell = 256;
    const Cell<owned>& stored = zone.collision.cells[cell];
    const Subcell<owned> empty{};
    for (std::size_t i = 0; i < std::max(stored.subcells.size(), fresh.subcells.size()); ++i) {
        const auto& listed = (i < stored.subcells.size() ? stored.subcells[i] : empty).faces;
        const auto& needed = (i < fresh.subcells.size() ? fresh.subcells[i] : empty).faces;
        if (listed == needed) continue;
        const FieldPath place = at["subcells"][i];
        for (const auto& corners : lacking(needed, listed)) {
            const u32 face = corners[0] / 3;
            if (listed.size() < full_subcell && has_corner_in(zone, zone.collision.faces[face], cell, i))
                findings.add(Severity::error,
                             place,
                             "stale: it lacks a face that has a corner in it",
                             "face " + std::to_string(face));
            else
                findings.add(Severity::note, place, "lacks a face that crosses it", "face " + std::to_string(face));
        }
        if (!lacking(listed, needed).empty())
            findings.add(Severity::note, place, "lists a face that does not cross it");
    }
}

template <class Zone> void check_cells(const Zone& zone, Findings& findings, const FieldPath& at) {
    const Collision<owned>& stored = zone.collision;
    const FieldPath cells = at["collision"]["cells"];
    for (std::size_t i = 0; i < stored.cells.size(); ++i)
        for (std::size_t k = 0; k < stored.cells[i].subcells.size(); ++k)
            for (const auto& face : stored.cells[i].subcells[k].faces)
                findings.expect_index(std::ranges::max(face), 3 * stored.faces.size(), "corner of a face", [&] {
                    return cells[i]["subcells"][k]["faces"];
                });
    if (stored.cells.empty() && stored.faces.empty()) return;
    Zone fresh = zone;
    if (const auto changed = rebuild_cells(fresh); !changed)
        return findings.add(Severity::note, cells, "not checked: " + cause_of(changed.error()));
    for (std::size_t i = 0; i < std::min(stored.cells.size(), fresh.collision.cells.size()); ++i) {
        const Cell<owned>& cell = fresh.collision.cells[i];
        if (cell.state == 0 && stored.cells[i].state == 0) continue;
        compare_faces(zone, i, cell, findings, cells[i]);
        if (!lacking(stored.cells[i].shapes, cell.shapes).empty())
            findings.add(Severity::error, cells[i]["shapes"], "stale: it lists a shape that does not stand in it");
    }
}

} // namespace detail

inline void check(const Terrain<owned>& terrain, Findings& findings, const FieldPath& at = {}) {
    detail::check_tiles(terrain, findings, at);
    detail::check_patches(terrain, findings, at);
    for (std::size_t i = 0; i < terrain.rivers.size(); ++i)
        findings.expect_usual(terrain.rivers[i].index_count, at["rivers"][i]["index_count"], Severity::error);
    for (std::size_t i = 0; i < terrain.ponds.size(); ++i)
        findings.expect_usual(terrain.ponds[i].triangle_count, at["ponds"][i]["triangle_count"], Severity::error);
}

inline void check(const ZoneObjects<owned>& zone, Findings& findings, const FieldPath& at = {}) {
    std::vector<bool> is_listed(zone.shapes.size());
    for (std::size_t i = 0; i < zone.collision.cells.size(); ++i)
        for (const u16 shape : zone.collision.cells[i].shapes)
            if (findings.expect_index(
                    shape, zone.shapes.size(), "shape", [&] { return at["collision"]["cells"][i]["shapes"]; }))
                is_listed[shape] = true;
    for (std::size_t i = 0; i < zone.shapes.size(); ++i) {
        if (is_listed[i]) continue;
        const Vec3 position = zone.shapes[i].shape.transform.position;
        const bool is_on_map = position.x >= 0 && position.x < zone.collision.width && position.z >= 0 &&
                               position.z < zone.collision.length;
        findings.add(is_on_map ? Severity::error : Severity::note,
                     at["shapes"][i],
                     is_on_map ? "stale: no cell lists it, so it is never drawn" : "lies off the map, in no cell");
    }
    detail::check_cells(zone, findings, at);
}

inline void check(const ServerMap<owned>& map, Findings& findings, const FieldPath& at = {}) {
    detail::check_cells(map, findings, at);
}

} // namespace bindery::n3
