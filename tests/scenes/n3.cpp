#include "near.hpp"

#include <bindery/n3/scene_meshes.hpp>
#include <support/corpus.hpp>

#include <doctest/doctest.h>

#include <random>
#include <set>

using namespace bindery;
using namespace bindery::n3;
using test::near;
using test::quarter_turn;

namespace {

/// A triangle that gains a fourth vertex, and then a fifth, which must come with the fourth.
ProgressiveMesh<owned> growing_mesh() {
    ProgressiveMesh<owned> mesh{};
    mesh.vertices.resize(5);
    mesh.indices = {0, 1, 2, 2, 1, 2, 0, 3, 3};
    mesh.collapses = {{3, 0, 3, -7, 0, 0, {}}, {3, 2, 1, 0, 2, 0, {}}, {3, 1, 1, 2, 3, 1, {}}};
    mesh.index_changes = {2, 3, 8};
    mesh.lod_controls = {{10, 5}, {30, 1}};
    return mesh;
}

/// From no rotation at frame 0 to a quarter turn at frame 1.
Track<owned> quarter_turn_about(Vec3 axis) {
    Track<owned> track{};
    track.rate = 30.F;
    track.rotations = {scene::no_rotation, scene::turn(axis, quarter_turn)};
    return track;
}

using Squares = std::set<std::pair<std::size_t, std::size_t>>;

Squares squares_under(const Face& face) {
    Squares squares;
    for_each_square_under(face, {4, 16, 16}, [&](std::size_t x, std::size_t z) { squares.emplace(x, z); });
    return squares;
}

ZoneObjects<owned> small_zone() {
    ZoneObjects<owned> zone{};
    zone.collision.width = 48;
    zone.collision.length = 32;
    for (const Vec3 position : {Vec3{17, 0, 3}, Vec3{-5, 0, 900}, Vec3{31, 9, 15}})
        zone.shapes.emplace_back().shape.transform.position = position;
    return zone;
}

/// Each (cell, subcell, face) that a grid lists.
std::set<std::array<std::size_t, 3>> listed_faces(const Collision<owned>& collision) {
    std::set<std::array<std::size_t, 3>> listed;
    for (std::size_t c = 0; c < collision.cells.size(); ++c)
        for (std::size_t s = 0; s < collision.cells[c].subcells.size(); ++s)
            for (const auto& corners : collision.cells[c].subcells[s].faces) listed.insert({c, s, corners[0] / 3});
    return listed;
}

} // namespace

TEST_CASE("a progressive mesh gives each of its levels") {
    ProgressiveMesh<owned> mesh = growing_mesh();
    const std::vector<u16> full{0, 1, 3, 3, 1, 2, 0, 3, 4};
    CHECK(level_of_detail(mesh)->indices == full);
    CHECK(level_of_detail(mesh, 4)->indices == full);
    CHECK(level_of_detail(mesh, 4)->vertex_count == 5);
    CHECK(level_of_detail(mesh, 3)->indices == std::vector<u16>{0, 1, 2});
    CHECK(level_of_detail(mesh, 2)->indices.empty());
    CHECK(detail_target(mesh, 0) == 5);
    CHECK(detail_target(mesh, 20) == 3);
    CHECK(detail_target(mesh, 99) == 1);

    mesh.index_changes[2] = 9;
    CHECK(!level_of_detail(mesh));
    mesh = growing_mesh();
    mesh.collapses[2].change_start = 3;
    CHECK(!level_of_detail(mesh));
}

TEST_CASE("a track is sampled at its own rate, and only for its own kind") {
    Track<owned> track{};
    track.rate = 15.F;
    track.vectors = {{0, 0, 0}, {4, 0, 0}, {4, 8, 0}};
    const Vec3 fallback{7, 7, 7};
    CHECK(near(sample(track, 1, fallback), {2, 0, 0}));
    CHECK(near(sample(track, 3, fallback), {4, 4, 0}));
    CHECK(near(sample(track, 1e30F, fallback), {4, 8, 0}));
    CHECK(near(sample(track, -5, fallback), fallback));
    CHECK(sample(track, 1, scene::no_rotation).w == 1);
}

TEST_CASE("a joint rotates, then takes its orientation, then scales; frame 0 is the bind pose") {
    Skeleton<owned> skeleton{};
    Joint<owned>& root = skeleton.root;
    root.transform.scale = {1, 2, 3};
    root.transform.rotation_keys = quarter_turn_about({0, 0, 1});
    root.orientation_keys = quarter_turn_about({1, 0, 0});
    root.children.emplace_back().transform.position = {1, 0, 0};
    const std::vector<Mat4> posed = pose(skeleton, 1);
    CHECK(near(scene::column(posed.at(1), 3), {0, 0, 3}));
    const Influence<owned> vertex{{2, 0, 0}, {}, {}, {1}, {}};
    CHECK(near(skinned_position(vertex, posed, inverse_bind_pose(skeleton)), {0, 0, 6}));
}

TEST_CASE("a plug's position is scaled with it") {
    Plug<owned> plug{};
    plug.position = {1, 0, 0};
    plug.rotation = scene::to_matrix({.rotation = scene::turn({0, 0, 1}, quarter_turn)});
    plug.scale = {2, 3, 1};
    CHECK(near(scene::transform_point(plug_matrix(plug), {1, 0, 0}), {2, 2, 0}));
}

TEST_CASE("tiles face up, with alternating diagonals, and water is rows of squares") {
    Terrain<owned> terrain{};
    terrain.side = 3;
    terrain.vertices.resize(9);
    const scene::Primitive ground = ground_primitive(terrain, {0, 0}, {2, 2});
    CHECK(std::ranges::count(ground.indices, 4) == 8);
    for (const Vec3 normal : scene::smooth_normals(ground)) CHECK(near(normal, {0, 1, 0}));

    Pond<owned> pond{};
    pond.row_width = 2;
    pond.vertices.resize(5);
    CHECK(water_triangles(pond) == std::vector<u32>{0, 1, 2, 2, 1, 3});
    pond.row_width = -1;
    CHECK(water_triangles(pond).empty());
    River<owned> river{};
    river.vertices.resize(12);
    CHECK(water_triangles(river).size() == 36);
}

TEST_CASE("only the patches around an edit get new bounds") {
    Terrain<owned> terrain{};
    terrain.side = 17;
    terrain.vertices.resize(17 * 17);
    CHECK(*rebuild_patch_bounds(terrain) == 4);
    terrain.vertices[8 * 17 + 12].height = 20;
    CHECK(*rebuild_patch_bounds(terrain) == 2);
    CHECK(terrain.patches[1].middle_height == 10);
    CHECK(terrain.patches[3].radius == doctest::Approx(24.7378));
    CHECK(terrain.patches[2].middle_height == 0);
    terrain.side = 25;
    CHECK(!rebuild_patch_bounds(terrain));
}

TEST_CASE("a face covers the squares that its edges touch, and those inside if it points up") {
    CHECK(squares_under({{{1, 0, 1}, {1, 0, 2}, {4, 0, 1}}}) == Squares{{0, 0}, {1, 0}});
    CHECK(squares_under({{{1, 0, 1}, {1, 0, 30}, {30, 0, 1}}}).contains({1, 1}));
    CHECK(!squares_under({{{1, 0, 1}, {30, 0, 1}, {1, 0, 30}}}).contains({1, 1}));
    CHECK(squares_under({{{-1e30F, 0, -1e30F}, {0, 0, 1e30F}, {1e30F, 0, -1e30F}}}).size() == 256);
    CHECK(squares_under({{{std::nanf(""), 0, 1}, {1, 0, 2}, {4, 0, 1}}}).empty());
}

TEST_CASE("walking along a wall finds the squares that a test of each one does") {
    std::mt19937 random(6);
    const auto coordinate = [&random] { return static_cast<double>(random() % 160) / 2 - 8; };
    for (int i = 0; i < 200; ++i) {
        const n3::detail::GroundPoint p{coordinate(), coordinate()}, q{coordinate(), coordinate()};
        Squares expected;
        for (u32 x = 0; x < 16; ++x)
            for (u32 z = 0; z < 16; ++z)
                if (touches(p, q, {4.0 * x, 4.0 * z}, 4)) expected.emplace(x, z);
        const auto lifted = [](auto point) {
            return Vec3{static_cast<float>(point.x), 0, static_cast<float>(point.z)};
        };
        CHECK(squares_under(wall_faces(lifted(p), lifted(q))[0]) == expected);
    }
}

TEST_CASE("rebuilt cells list shapes by position, and keep the file's mark for walls") {
    ZoneObjects<owned> zone = small_zone();
    zone.collision.cells.emplace_back().state = 3;
    zone.collision.faces.push_back(wall_faces({37, 0, 25}, {41, 0, 25})[0]);
    REQUIRE(rebuild_cells(zone));
    const auto& cells = zone.collision.cells;
    REQUIRE(cells.size() == 6);
    CHECK(cells[0].state == 0);
    CHECK(cells[1].state == 1);
    CHECK(cells[1].shapes == vector<u16, 4>{0, 2});
    CHECK(cells[3].shapes == vector<u16, 4>{1});
    CHECK(cells[5].state == 3);
    CHECK(listed_faces(zone.collision) == std::set<std::array<std::size_t, 3>>{{5, 9, 0}, {5, 10, 0}});
    CHECK(*rebuild_cells(zone) == 0);

    zone.collision.width = 1e9F;
    CHECK(!rebuild_cells(zone));
    CHECK(cells.size() == 6);
}

CORPUS_TEST_CASE("every level of a real mesh uses only its own vertices, and the last is whole") {
    for (const auto& path : test::corpus_files({".n3pmesh"})) {
        CAPTURE(path);
        const auto stored = test::read_file(path);
        const auto mesh = view<ProgressiveMesh>(stored);
        REQUIRE(mesh);
        for (const std::size_t target : {mesh->vertices.size() / 3, mesh->vertices.size() / 2, full_detail}) {
            const auto level = level_of_detail(*mesh, target);
            REQUIRE(level);
            CHECK(std::ranges::all_of(level->indices, [&](u16 index) { return index < level->vertex_count; }));
            if (target == full_detail) CHECK(level->indices.size() == mesh->indices.size());
        }
    }
}

CORPUS_TEST_CASE("a viewed skeleton's bind pose is undone by its inverse") {
    for (const auto& path : test::corpus_files({".n3joint"})) {
        CAPTURE(path);
        const auto stored = test::read_file(path);
        const auto skeleton = view<Skeleton>(stored);
        REQUIRE(skeleton);
        const std::vector<Mat4> bind = pose(*skeleton, 0);
        const std::vector<Mat4> inverse = inverse_bind_pose(*skeleton);
        for (std::size_t i = 0; i < bind.size(); ++i) CHECK(near(bind[i] * inverse[i], scene::identity, 1e-3F));
    }
}

CORPUS_TEST_CASE("real terrains keep their patch bounds") {
    for (const auto& path : test::corpus_files({".gtd"})) {
        CAPTURE(path);
        auto terrain = read<Terrain>(test::read_file(path));
        REQUIRE(terrain);
        const auto changed = rebuild_patch_bounds(*terrain);
        REQUIRE(changed);
        CHECK(*changed == 0);
    }
}

// The rule was worked out from real files. Over 46 of them it adds no entry, and misses 19 in 1,757,475.
CORPUS_TEST_CASE("rebuilt cells agree with the editor's") {
    std::size_t missed = 0;
    for (const auto& path : test::corpus_files({".opd"})) {
        CAPTURE(path);
        auto zone = read<ZoneObjects>(test::read_file(path));
        REQUIRE(zone);
        const Collision<owned> before = zone->collision;
        REQUIRE(rebuild_cells(*zone));
        const auto stored = listed_faces(before);
        const auto rebuilt = listed_faces(zone->collision);
        CHECK(std::ranges::includes(stored, rebuilt));
        missed += stored.size() - rebuilt.size();
        std::size_t other_shapes = 0, other_states = 0;
        for (std::size_t i = 0; i < before.cells.size(); ++i) {
            other_shapes += before.cells[i].shapes != zone->collision.cells[i].shapes;
            other_states += before.cells[i].state != zone->collision.cells[i].state;
        }
        CHECK(other_shapes == (path.filename() == "freezone.opd" ? 1 : 0)); // It lists one shape nowhere.
        CHECK(other_states <= 6);
    }
    CHECK(missed <= 19);
}
