#pragma once

#include <bindery/n3/terrain.hpp>
#include <bindery/scene/math.hpp>

#include <algorithm>
#include <string>
#include <vector>

/// The triangles of terrain and water, and the bounds of the terrain's patches.
namespace bindery::n3 {

inline constexpr float tile_metres = 4;
inline constexpr std::size_t patch_tiles = 8;
inline constexpr std::size_t colour_map_tiles = 32; ///< Along each side of one texture of a `tct`.

struct GridPoint {
    std::size_t x, z;
};

/// The number of tiles along each side. The calls below take points up to it, inclusive.
template <storage S> result<std::size_t> tiles_across(const Terrain<S>& terrain) {
    if (terrain.side <= 0 || i64{terrain.side} * terrain.side != static_cast<i64>(terrain.vertices.size()))
        return invalid("the terrain's side does not match its vertices", terrain.side);
    return static_cast<std::size_t>(terrain.side) - 1;
}

template <storage S> Vec3 ground_position(const Terrain<S>& terrain, GridPoint point) {
    const float height = terrain.vertices[point.x * static_cast<std::size_t>(terrain.side) + point.z].height;
    return {static_cast<float>(point.x) * tile_metres, height, static_cast<float>(point.z) * tile_metres};
}

/// From the slopes between the point's neighbours.
template <storage S> Vec3 ground_normal(const Terrain<S>& terrain, GridPoint point) {
    const auto before = [](std::size_t i) { return i == 0 ? i : i - 1; };
    const auto after = [&](std::size_t i) { return std::min(i + 1, static_cast<std::size_t>(terrain.side) - 1); };
    const auto [x, z] = point;
    const Vec3 along_x = ground_position(terrain, {after(x), z}) - ground_position(terrain, {before(x), z});
    const Vec3 along_z = ground_position(terrain, {x, after(z)}) - ground_position(terrain, {x, before(z)});
    return scene::normalised(scene::cross(along_z, along_x), Vec3{0, 1, 0});
}

/// The corners of the two upward triangles of the tile whose low corner is `low`. The diagonals alternate.
constexpr std::array<GridPoint, 6> tile_triangles(GridPoint low) {
    const GridPoint next_x{low.x + 1, low.z};
    const GridPoint next_z{low.x, low.z + 1};
    const GridPoint high{low.x + 1, low.z + 1};
    if ((low.x + low.z) % 2 == 0) return {low, next_z, high, low, high, next_x};
    return {low, next_z, next_x, next_x, next_z, high};
}

namespace detail {

/// Repeats two triangles, given as offsets from a square's first corner, over rows of `width` vertices.
inline std::vector<u32> tile_rows(std::size_t vertices, u32 width, const std::array<u32, 6>& offsets) {
    std::vector<u32> indices;
    for (u32 row = 0; width > 1 && row + 1 < vertices / width; ++row)
        for (u32 column = 0; column + 1 < width; ++column)
            for (const u32 offset : offsets) indices.push_back(row * width + column + offset);
    return indices;
}

inline std::string water_reference(std::string_view stored) {
    const std::string name(stored.substr(0, stored.find('\0')));
    return name.empty() ? name : "misc\\river\\" + name;
}

} // namespace detail

/// The water's texture as a reference from the game folder; empty if it has none.
template <storage S> std::string water_texture(const River<S>& river) { return detail::water_reference(river.texture); }
template <storage S> std::string water_texture(const Pond<S>& pond) {
    return pond.texture ? detail::water_reference(*pond.texture) : std::string();
}

/// Three indices for each triangle.
template <storage S> std::vector<u32> water_triangles(const River<S>& river) {
    return detail::tile_rows(river.vertices.size(), 4, {4, 0, 1, 4, 1, 5});
}
template <storage S> std::vector<u32> water_triangles(const Pond<S>& pond) {
    const auto width = static_cast<u32>(pond.row_width.value_or(0));
    return detail::tile_rows(pond.vertices.size(), width, {0, 1, width, width, 1, width + 1});
}

/// The bounds that the heights give a patch.
template <storage S> PatchBounds patch_bounds(const Terrain<S>& terrain, GridPoint patch) {
    constexpr float half_diagonal_squared = 511.96063F; // The editor's root of 2 is slightly wrong.
    const GridPoint low{patch.x * patch_tiles, patch.z * patch_tiles};
    float least = ground_position(terrain, low).y;
    float greatest = least;
    for (std::size_t x = low.x; x <= low.x + patch_tiles; ++x)
        for (std::size_t z = low.z; z <= low.z + patch_tiles; ++z) {
            least = std::min(least, ground_position(terrain, {x, z}).y);
            greatest = std::max(greatest, ground_position(terrain, {x, z}).y);
        }
    const float half_height = (greatest - least) / 2;
    return {(least + greatest) / 2, std::sqrt(half_diagonal_squared + half_height * half_height)};
}

/// Brings the patch bounds into step with the heights, and gives the number that changed. The editor rounded its radii
/// otherwise, so one that is within a millionth stays: an unedited terrain keeps its bytes.
inline result<std::size_t> rebuild_patch_bounds(Terrain<owned>& terrain) {
    const result<std::size_t> tiles = tiles_across(terrain);
    if (!tiles) return tiles;
    const std::size_t across = *tiles / patch_tiles;
    terrain.patches.resize(across * across);
    std::size_t changed = 0;
    for (std::size_t i = 0; i < terrain.patches.size(); ++i) {
        PatchBounds& stored = terrain.patches[i];
        const PatchBounds fresh = patch_bounds(terrain, {i / across, i % across});
        if (stored.middle_height == fresh.middle_height && std::abs(stored.radius / fresh.radius - 1) <= 1e-6F)
            continue;
        stored = fresh;
        ++changed;
    }
    return changed;
}

} // namespace bindery::n3
