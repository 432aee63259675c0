#pragma once

#include <bindery/vector.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

/// Which squares of a grid on the ground a collision face belongs to. In double precision, which agrees best with the
/// grids in real files.
namespace bindery::n3 {

/// Squares of `side` metres, from the origin along x and z.
struct SquareGrid {
    double side;
    std::size_t columns;
    std::size_t rows;
};

namespace detail {

struct GroundPoint {
    double x, z;
};

/// Positive if c lies on the inner side of the edge from a to b, for a face that points up.
inline double side_of(GroundPoint a, GroundPoint b, GroundPoint c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

/// Whether the segment from p to q touches the closed square whose low corner is `low`.
inline bool touches(GroundPoint p, GroundPoint q, GroundPoint low, double side) {
    const GroundPoint high{low.x + side, low.z + side};
    if (std::max(p.x, q.x) < low.x || std::min(p.x, q.x) > high.x) return false;
    if (std::max(p.z, q.z) < low.z || std::min(p.z, q.z) > high.z) return false;
    const auto [least, most] = std::minmax(
        {side_of(p, q, low), side_of(p, q, high), side_of(p, q, {low.x, high.z}), side_of(p, q, {high.x, low.z})});
    return least <= 0 && most >= 0;
}

struct Interval {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }

    /// Widens to the x of the segment from p to q, as far as its z lies within `band`.
    void include(GroundPoint p, GroundPoint q, Interval band) {
        if (std::max(p.z, q.z) < band.low || std::min(p.z, q.z) > band.high) return;
        for (const GroundPoint end : {p, q}) {
            const double z = std::clamp(end.z, band.low, band.high);
            include(z == end.z ? end.x : p.x + (q.x - p.x) * (z - p.z) / (q.z - p.z));
        }
    }

    /// Visits the squares along one axis that this may touch, with one to spare at each end against rounding.
    template <class Visit> void for_each_square(double side, std::size_t count, Visit visit) const {
        const auto within = [count](double square) {
            return static_cast<std::size_t>(std::clamp(std::floor(square), 0.0, static_cast<double>(count)));
        };
        for (std::size_t i = within(low / side - 1), end = within(high / side + 2); i < end; ++i) visit(i);
    }
};

} // namespace detail

/// Calls `visit(column, row)` for each square that an edge of the face touches or, if the face points up, that lies
/// inside it. A square may come more than once. The time is in proportion to the squares, not to the face's bounding
/// box.
template <class Visit> void for_each_square_under(const std::array<Vec3, 3>& face, SquareGrid grid, Visit visit) {
    using namespace detail;
    std::array<GroundPoint, 4> outline{};
    Interval depth;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        outline[i] = {static_cast<double>(face[i % 3].x), static_cast<double>(face[i % 3].z)};
        if (!std::isfinite(outline[i].x + outline[i].z)) return;
        depth.include(outline[i].z);
    }
    const bool points_up = side_of(outline[0], outline[1], outline[2]) > 0;
    const auto corner = [&grid](std::size_t index) { return static_cast<double>(index) * grid.side; };

    depth.for_each_square(grid.side, grid.rows, [&](std::size_t row) {
        const Interval band{corner(row), corner(row + 1)};
        Interval across;
        for (std::size_t edge = 0; edge < 3; ++edge) {
            Interval along;
            along.include(outline[edge], outline[edge + 1], band);
            across.include(outline[edge], outline[edge + 1], band);
            along.for_each_square(grid.side, grid.columns, [&](std::size_t column) {
                if (touches(outline[edge], outline[edge + 1], {corner(column), band.low}, grid.side))
                    visit(column, row);
            });
        }
        if (!points_up) return;
        // A square that no edge touches is wholly inside or wholly outside, so its middle decides.
        across.for_each_square(grid.side, grid.columns, [&](std::size_t column) {
            const GroundPoint middle{corner(column) + grid.side / 2, band.low + grid.side / 2};
            const auto is_inside = [&](std::size_t edge) {
                return side_of(outline[edge], outline[edge + 1], middle) > 0;
            };
            if (is_inside(0) && is_inside(1) && is_inside(2)) visit(column, row);
        });
    });
}

} // namespace bindery::n3
