#pragma once

#include "files.hpp"

#include <bindery/message.hpp>
#include <bindery/nn/morph.hpp>
#include <bindery/nn/pose.hpp>
#include <bindery/nn/surface.hpp>

#include <doctest/doctest.h>
#include <scenes/near.hpp>

#include <vector>

namespace bindery::test {

template <class T> T must(result<T> outcome) {
    if (!outcome) FAIL(message(outcome.error()));
    return *std::move(outcome);
}

template <class T> std::string complaint(const result<T>& outcome) { return outcome ? "" : message(outcome.error()); }

template <class Object> std::vector<nn::Draw> draws_of(const Object& object) {
    std::vector<nn::Draw> draws;
    nn::for_each_mesh_set(object, [&draws](const nn::Draw& draw) { draws.push_back(draw); });
    return draws;
}

inline Vec3 face_of(const nn::Mesh& mesh, std::size_t first_index) {
    const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[first_index + k]].position; };
    return scene::cross(corner(1) - corner(0), corner(2) - corner(0));
}

inline float weight_on(const nn::Vertex& vertex, u32 slot) {
    float sum = 0;
    for (const nn::Influence& influence : vertex.skin()) sum += influence.slot == slot ? influence.weight : 0;
    return sum;
}

/// The unit square as a strip that faces +z. Its UVs are half its x and y.
inline constexpr std::array<Vec3, 4> quad_corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};

/// On slot 1; the rest is on slot 0.
constexpr float quad_weight(Vec3 corner) { return 0.25F + corner.y / 2; }

inline void check_quad(const nn::Mesh& mesh, nn::Attributes has) {
    constexpr float rounding = 0.004F;
    REQUIRE(mesh.vertices.size() == 4);
    REQUIRE(mesh.indices.size() == 6);
    CHECK((mesh.has.normals == has.normals && mesh.has.colours == has.colours && mesh.has.weights == has.weights));
    CHECK(mesh.has.uv_sets == has.uv_sets);
    for (const std::size_t first : {0U, 3U}) CHECK(near(face_of(mesh, first), {0, 0, 1}));
    for (std::size_t i = 0; i < 4; ++i) {
        const nn::Vertex& vertex = mesh.vertices[i];
        CHECK(near(vertex.position, quad_corners[i]));
        CHECK(near(vertex.normal, {0, 0, has.normals ? 1.0F : 0.0F}));
        for (u32 set = 0; set < has.uv_sets; ++set)
            CHECK(near({vertex.uvs[set].x, vertex.uvs[set].y, 0}, vertex.position * 0.5F));
        if (has.colours) CHECK(near(Vec3{vertex.colour.r, vertex.colour.g, vertex.colour.b}, {1, 0.5F, 0}, rounding));
        CHECK(vertex.colour.a == 1);
        REQUIRE(vertex.skin().size() == (has.weights ? 2 : 1));
        const float upper = has.weights ? quad_weight(vertex.position) : 1;
        CHECK(near(Vec3{weight_on(vertex, 0), weight_on(vertex, 1), 0}, {1 - upper, upper, 0}, rounding));
    }
}

template <class Profile> nn::Mesh first_mesh(const Owned<Profile>& file) {
    const auto& model = *nn::find<nn::Object>(file);
    return must(nn::triangles<Profile>(model, draws_of(model).at(0)));
}

template <class Profile> nn::Surface first_surface(const Owned<Profile>& file) {
    const auto& model = *nn::find<nn::Object>(file);
    return must(nn::surface_of<Profile>(model, draws_of(model).at(0)));
}

template <class Profile> Owned<Profile> saved_and_read(const Owned<Profile>& file) {
    return must(read_nn<Profile>(must(write_nn(file))));
}

#define BINDERY_TEST_PLATFORMS                                                                                         \
    nn::playstation2, nn::gamecube, nn::xbox, nn::xbox_big_endian, nn::lindbergh, nn::playstation_portable,            \
        nn::playstation3, nn::xbox360, nn::windows, nn::mobile

} // namespace bindery::test
