#pragma once

#include <bindery/n3/footprint.hpp>
#include <bindery/n3/mesh.hpp>
#include <bindery/n3/world.hpp>
#include <bindery/scene/math.hpp>

#include <vector>

/// Making collision faces, and rebuilding the grid of cells that lists a zone's faces and shapes.
namespace bindery::n3 {

inline constexpr std::size_t max_cells = std::size_t{1} << 20;
inline constexpr std::size_t max_listed_faces = std::size_t{1} << 24;

/// The faces that the editor makes of a line that nobody may cross: a tall rectangle, facing both ways.
constexpr std::array<Face, 4> wall_faces(Vec3 from, Vec3 to) {
    constexpr float reach = 5000;
    const Vec3 a_top{from.x, reach, from.z};
    const Vec3 b_top{to.x, reach, to.z};
    const Vec3 a_bottom{from.x, -reach, from.z};
    const Vec3 b_bottom{to.x, -reach, to.z};
    return {
        {{a_top, b_top, b_bottom}, {b_bottom, b_top, a_top}, {a_top, b_bottom, a_bottom}, {a_bottom, b_bottom, a_top}}};
}

/// The faces of a collision mesh, moved by a shape's matrix.
template <storage S> result<std::vector<Face>> collision_faces(const CollisionMesh<S>& mesh, const Mat4& matrix) {
    std::vector<Face> faces((mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size()) / 3);
    for (std::size_t i = 0; i < 3 * faces.size(); ++i) {
        const std::size_t index = mesh.indices.empty() ? i : mesh.indices[i];
        if (index >= mesh.vertices.size()) return invalid("an index names no vertex", static_cast<i64>(index));
        faces[i / 3][i % 3] = scene::transform_point(matrix, mesh.vertices[index]);
    }
    return faces;
}

namespace detail {

/// New cells for a collision block. They replace its own only when all has gone well.
class CellGrid {
public:
    static result<CellGrid> for_extent(const Collision<owned>& collision, i32 grid_cell) {
        if (grid_cell <= 0) return invalid("a grid cell must have a size", grid_cell);
        const double columns = std::ceil(static_cast<double>(collision.width) / grid_cell);
        const double rows = std::ceil(static_cast<double>(collision.length) / grid_cell);
        if (!(columns >= 1 && rows >= 1 && columns * rows <= max_cells))
            return invalid("the width and the length must make from 1 to 1,048,576 cells");
        CellGrid grid;
        grid.squares_ = {
            static_cast<double>(grid_cell), static_cast<std::size_t>(columns), static_cast<std::size_t>(rows)};
        grid.cells_.resize(grid.squares_.columns * grid.squares_.rows);
        return grid;
    }

    [[nodiscard]] std::size_t size() const { return cells_.size(); }

    /// A position beyond the map belongs to the nearest cell.
    [[nodiscard]] std::size_t cell_at(Vec3 position) const {
        const auto along = [this](float metres, std::size_t count) {
            const double cell = std::min(static_cast<double>(metres) / squares_.side, static_cast<double>(count - 1));
            return cell > 0 ? static_cast<std::size_t>(cell) : 0;
        };
        return along(position.z, squares_.rows) * squares_.columns + along(position.x, squares_.columns);
    }

    void list_shape(std::size_t cell, u16 shape) { present(cell).shapes.push_back(shape); }

    /// Lists the faces and hands the cells over. Gives the number of cells whose lists changed.
    result<std::size_t> finish(Collision<owned>& collision) {
        // Files mark the cells along walls with 1, 2 or 3, and nobody knows why.
        u32 wall_state = 1;
        for (const Cell<owned>& cell : collision.cells) wall_state = std::max(wall_state, cell.state);
        for (u32 number = 0; number < collision.faces.size(); ++number) {
            const Face& face = collision.faces[number];
            const bool is_wall = std::ranges::any_of(face, [](Vec3 corner) { return std::abs(corner.y) >= 999; });
            list_face(face, number, is_wall ? wall_state : 1);
            if (listed_faces_ > max_listed_faces) return invalid("the subcells would list more than 16,777,216 faces");
        }
        std::size_t changed = 0;
        for (std::size_t i = 0; i < cells_.size(); ++i)
            if (i >= collision.cells.size() || !lists_the_same(cells_[i], collision.cells[i])) ++changed;
        collision.cells = std::move(cells_);
        return changed;
    }

private:
    SquareGrid squares_{};
    vector<Cell<owned>> cells_;
    std::size_t listed_faces_ = 0;

    static bool lists_the_same(const Cell<owned>& a, const Cell<owned>& b) {
        constexpr auto faces = &Subcell<owned>::faces;
        return a.shapes == b.shapes && std::ranges::equal(a.subcells, b.subcells, {}, faces, faces);
    }

    Cell<owned>& present(std::size_t index, u32 state = 1) {
        Cell<owned>& cell = cells_[index];
        cell.state = std::max(cell.state, state);
        cell.subcells.resize(subcells_in_cell);
        return cell;
    }

    void list_face(const Face& face, u32 number, u32 state) {
        constexpr std::size_t n = subcells_across;
        const std::array<u32, 3> corners{3 * number, 3 * number + 1, 3 * number + 2};
        const SquareGrid subcells{squares_.side / n, squares_.columns * n, squares_.rows * n};
        for_each_square_under(face, subcells, [&](std::size_t x, std::size_t z) {
            auto& listed = present(z / n * squares_.columns + x / n, state).subcells[z % n * n + x % n].faces;
            if (!listed.empty() && listed.back() == corners) return;
            listed.push_back(corners);
            ++listed_faces_;
        });
    }
};

} // namespace detail

/// Lists each shape by its position and each face by the ground that it covers. Gives the number of cells whose lists
/// changed. The faces stay where they are: a file does not say which of them belong to which shape.
inline result<std::size_t> rebuild_cells(ZoneObjects<owned>& zone) {
    if (zone.shapes.size() > 0x10000)
        return invalid("cells can list at most 65,536 shapes", static_cast<i64>(zone.shapes.size()));
    auto grid = detail::CellGrid::for_extent(zone.collision, zone.grid_cell);
    if (!grid) return grid.error();
    for (std::size_t i = 0; i < zone.shapes.size(); ++i)
        grid->list_shape(grid->cell_at(zone.shapes[i].shape.transform.position), static_cast<u16>(i));
    return grid->finish(zone.collision);
}

/// The same for a server's map. It does not hold the shapes, so their lists stay, as do the tile events.
inline result<std::size_t> rebuild_cells(ServerMap<owned>& map) {
    auto grid = detail::CellGrid::for_extent(map.collision, map.grid_cell);
    if (!grid) return grid.error();
    if (!map.collision.cells.empty() && map.collision.cells.size() != grid->size())
        return invalid("the lists of shapes cannot follow a change of the map's size; clear the cells first");
    for (std::size_t i = 0; i < map.collision.cells.size(); ++i)
        for (const u16 shape : map.collision.cells[i].shapes) grid->list_shape(i, shape);
    return grid->finish(map.collision);
}

} // namespace bindery::n3
