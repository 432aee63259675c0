#pragma once

#include <bindery/nn/decode/stream.hpp>
#include <bindery/nn/mesh.hpp>

/// From strips, fans and lists of corners to triangles.
namespace bindery::nn::decode {

enum class Shape { none, triangles, strip, fan, quads };

/// A triangle's corner, in its place among the mesh's indices, and a word of room for welding.
struct PlacedCorner {
    Corner corner;
    u32 spare;
};

/// Without the call that comparing arrays makes.
BINDERY_INLINE constexpr bool differ(const Corner& a, const Corner& b) {
    u32 bits = 0;
    BINDERY_UNROLL(7)
    for (std::size_t lane = 0; lane < a.size(); ++lane) bits |= a[lane] ^ b[lane];
    return bits != 0;
}

constexpr Corner corner_at(u32 position) {
    Corner corner{};
    corner.fill(no_entry);
    corner[0] = position;
    return corner;
}

/// Counts the corners of triangles, and keeps as many as there is room for.
class Assembler {
public:
    explicit Assembler(std::span<PlacedCorner> room = {}) : room_(room) {}

    std::size_t corners_given() const { return given_; }
    std::size_t corners_made() const { return made_; }

    void begin(Shape shape, bool is_clockwise = false) {
        shape_ = shape;
        is_clockwise_ = is_clockwise;
        length_ = 0;
    }

    /// A triangle that repeats a position only joins two strips. Where there are no indices, the coordinates tell.
    BINDERY_INLINE void add(const Corner& corner, maybe<Vec3> position = {}) {
        const std::size_t number = length_++;
        Point& point = latest_[number % 4];
        point.corner = corner;
        point.position = position;
        const Point &older = latest_[(number - 2) % 4], &newer = latest_[(number - 1) % 4];
        ++given_;
        if (shape_ == Shape::strip && number >= 2) emit(older, newer, point, number % 2 == 1);
        if (shape_ == Shape::triangles && number % 3 == 2) emit(older, newer, point);
        if ((shape_ == Shape::fan && number >= 2) || (shape_ == Shape::quads && number % 4 >= 2))
            emit(hub_, newer, point);
        if (number == 0 || (shape_ == Shape::quads && number % 4 == 0)) hub_ = point;
    }

private:
    struct Point {
        Corner corner{};
        maybe<Vec3> position{};
    };

    static bool coincide(const Point& a, const Point& b) {
        if (!a.position || !b.position) return a.corner[0] == b.corner[0];
        return a.position->x == b.position->x && a.position->y == b.position->y && a.position->z == b.position->z;
    }

    BINDERY_INLINE void emit(const Point& a, const Point& b, const Point& c, bool is_odd = false) {
        if (coincide(a, b) || coincide(b, c) || coincide(a, c)) return;
        const bool swaps = is_odd != is_clockwise_;
        for (const Point* point : {swaps ? &b : &a, swaps ? &a : &b, &c}) {
            if (made_ < room_.size()) room_[made_].corner = point->corner;
            ++made_;
        }
    }

    std::span<PlacedCorner> room_;
    std::size_t given_ = 0;
    std::size_t made_ = 0;
    std::size_t length_ = 0;
    Shape shape_ = Shape::none;
    bool is_clockwise_ = false;
    Point hub_;
    std::array<Point, 4> latest_; ///< in turn
};

/// An array with `per_corner` indices for each corner, which is used up run by run.
struct IndexRuns {
    Stream indices;
    Shape shape;
    bool is_clockwise = false;
    u32 per_corner = 1;
    Corner lanes = corner_at(0); ///< which of those indices each lane takes
    u32 restart = no_entry;      ///< an index that starts a new run
    std::size_t next = 0;

    fault add_run(u64 length, Assembler& out) {
        if (per_corner == 0 || length > (indices.count - next) / per_corner)
            return invalid("a run of indices is past the end of its array", static_cast<i64>(length));
        out.begin(shape, is_clockwise);
        for (; length != 0; --length, next += per_corner) {
            Corner corner;
            BINDERY_UNROLL(7)
            for (std::size_t lane = 0; lane < corner.size(); ++lane)
                corner[lane] = lanes[lane] < per_corner ? indices.index(next + lanes[lane]) : no_entry;
            if (corner[0] == restart && restart != no_entry)
                out.begin(shape, is_clockwise);
            else
                out.add(corner);
        }
        return {};
    }

    fault add_runs(const Stream& lengths, Assembler& out) {
        for (std::size_t run = 0; run < lengths.count; ++run)
            if (fault failure = add_run(lengths.index(run), out)) return failure;
        return {};
    }
};

} // namespace bindery::nn::decode
