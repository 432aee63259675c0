#include "near.hpp"

#include <bindery/scene/repair.hpp>

#include <doctest/doctest.h>

#include <limits>
#include <random>

using namespace bindery;
using namespace bindery::scene;
using test::near;
using test::quarter_turn;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Scene one_triangle() {
    Scene scene;
    scene.meshes.push_back({.primitives = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}}}});
    scene.nodes.push_back({.mesh = 0});
    return scene;
}

Primitive& first_primitive(Scene& scene) { return scene.meshes.at(0).primitives.at(0); }

} // namespace

TEST_CASE("a Trs scales, then turns to the left, then moves") {
    const Mat4 matrix = to_matrix({{10, 0, 0}, turn({0, 0, 1}, quarter_turn), {2, 3, 4}});
    CHECK(near(transform_point(matrix, {1, 0, 0}), {10, 2, 0}));
    CHECK(near(transform_direction(matrix, {0, 1, 1}), {-3, 0, 4}));
}

TEST_CASE("products, inverses and decompositions agree") {
    std::mt19937 random(1);
    const auto number = [&random] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    const auto rotation = [&] { return normalised(Quat{number(), number(), number(), number()}); };
    for (int i = 0; i < 200; ++i) {
        const Quat a = rotation();
        const Quat b = rotation();
        CHECK(near(to_matrix({.rotation = a * b}), to_matrix({.rotation = a}) * to_matrix({.rotation = b})));
        const Vec3 scale{2 + number(), i % 2 == 0 ? -1.0F : 1.0F, 2 + number()};
        const Mat4 matrix = to_matrix({{number(), number(), number()}, a, scale});
        CHECK(near(inverse(matrix).value() * matrix, identity));
        CHECK(near(to_matrix(decompose(matrix)), matrix));
    }
    CHECK(!inverse(to_matrix({.scale = {1, 0, 1}})));
}

TEST_CASE("slerp keeps its speed and takes the short way") {
    const Quat end = turn({0, 1, 0}, 2);
    for (const Quat b : {end, end * -1})
        CHECK(near(to_matrix({.rotation = slerp(no_rotation, b, 0.25F)}),
                   to_matrix({.rotation = turn({0, 1, 0}, 0.5F)})));
}

TEST_CASE("a mirrored primitive still faces along its normals") {
    Scene scene = one_triangle();
    Primitive& primitive = first_primitive(scene);
    primitive.normals.assign(3, {0, 0, 1});
    transform(primitive, to_matrix({.scale = {1, 1, -1}}));
    CHECK(near(primitive.normals[0], {0, 0, -1}));
    CHECK(near(smooth_normals(primitive)[0], {0, 0, -1}));
}

TEST_CASE("repair keeps the triangles that can be drawn, and gives them normals") {
    Scene scene = one_triangle();
    first_primitive(scene) = {.positions = {{not_a_number, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                              .normals = {{}, {not_a_number, 0, 0}, {0, 0, 0}, {0, 5, 0}},
                              .indices = {0, 1, 2, 1, 2, 3, 1, 2, 4, 1},
                              .material = 7};
    repair(scene);
    const Primitive& primitive = first_primitive(scene);
    CHECK(primitive.indices == std::vector<std::uint32_t>{0, 1, 2});
    REQUIRE(primitive.normals.size() == 3);
    CHECK(near(primitive.normals[0], {0, 0, 1}));
    CHECK(near(primitive.normals[1], {0, 0, 1}));
    CHECK(near(primitive.normals[2], {0, 1, 0}));
    CHECK(!primitive.material);
}

TEST_CASE("repair drops an empty mesh and keeps the nodes right") {
    Scene scene = one_triangle();
    scene.meshes.insert(scene.meshes.begin(), Mesh{.primitives = {Primitive{}}});
    scene.nodes.push_back({.mesh = 1});
    repair(scene);
    CHECK(scene.meshes.size() == 1);
    CHECK(!scene.nodes[0].mesh);
    CHECK(scene.nodes[1].mesh == Index{0});
}

TEST_CASE("repair merges, sorts and scales influences") {
    Scene scene = one_triangle();
    scene.nodes = {{.mesh = 0, .skin = 0}, {}, {}};
    scene.skins = {{{{1, identity}, {2, identity}}}};
    first_primitive(scene).influences = {{{0, 0.1F}, {1, 0.2F}, {9, 0.5F}, {1, 0.1F}}, {}, {{1, not_a_number}}};
    repair(scene);
    const auto& influences = first_primitive(scene).influences;
    REQUIRE(influences[0].size() == 2);
    CHECK(influences[0][0].joint == 1);
    CHECK(influences[0][0].weight == doctest::Approx(0.75));
    CHECK(influences[1].at(0).weight == 1);
    CHECK(influences[2].at(0).weight == 1);
    CHECK(scene.nodes[1].parent == Index{3});
    CHECK(scene.nodes[2].parent == Index{3});
}

TEST_CASE("repair cuts a loop of parents once") {
    Scene scene{.nodes = {{.parent = 1}, {.parent = 2}, {.parent = 1}, {.parent = 3}, {.parent = 99}}};
    repair(scene);
    CHECK(scene.nodes[0].parent == Index{1});
    CHECK(scene.nodes[1].parent == Index{2});
    for (const std::size_t root : {2U, 3U, 4U}) CHECK(!scene.nodes[root].parent);
}

TEST_CASE("repair orders keys, and keeps every animation under a name of its own") {
    Scene scene = one_triangle();
    Channel channel;
    for (const float time : {0.0F, 1.0F, 1.0F, 0.5F, not_a_number, 2.0F})
        channel.add(time, Vec3{static_cast<float>(channel.times.size()), 0, 0});
    scene.animations = {{"walk", {channel, channel}}, {"walk"}, {""}};
    repair(scene);
    REQUIRE(scene.animations[0].channels.size() == 1);
    CHECK(scene.animations[0].channels[0].times == std::vector<float>{0, 1, 2});
    CHECK(scene.animations[0].channels[0].values == std::vector<float>{0, 0, 0, 2, 0, 0, 5, 0, 0});
    CHECK(scene.animations[1].name == "walk#1");
    CHECK(scene.animations[2].name == "#2");
    CHECK(scene.animations[2].channels.size() == 1);
}
