// Models built from nothing, for every platform.
#pragma once

#include "checks.hpp"

#include <bindery/nn/build.hpp>
#include <support/allocations.hpp>

#include <algorithm>
#include <random>

namespace bindery::test {

inline nn::Mesh quad_mesh(nn::Attributes has) {
    nn::Mesh mesh{has, {}, {0, 1, 2, 2, 1, 3}};
    for (const Vec3 corner : quad_corners) {
        const Vec2 uv{corner.x / 2, corner.y / 2};
        mesh.vertices.push_back({corner,
                                 {0, 0, 1},
                                 {1, 0.5F, 0, 1},
                                 {uv, uv},
                                 {{{1, quad_weight(corner)}, {0, 1 - quad_weight(corner)}}},
                                 2});
    }
    return mesh;
}

/// A chain of nodes, one unit apart. The mesh's node is the second.
template <class Profile> Owned<Profile> file_of(const nn::Mesh& mesh, const nn::Surface& surface, i32 nodes = 2) {
    auto model = nn::new_model<Profile>();
    for (i32 i = 0; i < nodes; ++i) must(nn::add_node(model, i - 1, {{0, i == 0 ? 0.0F : 1.0F, 0}}));
    must(nn::add_mesh<Profile>(model, mesh, surface, 1));
    nn::TextureList<owned> list{};
    for (const char* name : {"unused.png", "quad.png"}) list.textures.emplace_back().name = name;
    Owned<Profile> file{};
    nn::add_chunk(file, nn::ChunkId::textures, std::move(list));
    nn::add_chunk(file, nn::ChunkId::object, std::move(model));
    return file;
}

inline constexpr nn::Attributes skinned_and_textured{.normals = true, .weights = true, .uv_sets = 1};

template <class Profile> Owned<Profile> quad_file() {
    return file_of<Profile>(quad_mesh(skinned_and_textured), {.texture = 1});
}

TEST_CASE_TEMPLATE("a skinned, textured quad is built, written, and comes back", Profile, BINDERY_TEST_PLATFORMS) {
    const buffer bytes = must(write_nn(quad_file<Profile>()));
    const auto file = must(read_nn<Profile>(bytes));
    check_quad(first_mesh(file), skinned_and_textured);
    CHECK(first_surface(file).texture == 1);
    CHECK(must(write_nn(file)) == bytes);

    const auto& model = *nn::find<nn::Object>(file);
    CHECK(near(model.bounds.centre, {0.5F, 0.5F, 0}));
    CHECK((model.node_depth == 2 && model.palette_size == 2 && model.texture_count == 2));
    const auto nodes = must(nn::rest_pose(model));
    CHECK(near(scene::column(nodes[1].world, 3), {0, 1, 0}));
    std::array<Mat4, 2> palette{};
    nn::fill_palette(nodes, palette);
    CHECK(near(palette[1], scene::identity));
}

TEST_CASE_TEMPLATE("a rigid quad keeps its colours and its surface", Profile, BINDERY_TEST_PLATFORMS) {
    constexpr bool is_ps2 = Profile::letter == 's', is_psp = Profile::letter == 'u';
    const nn::Attributes has{.normals = !is_ps2, .colours = true, .uv_sets = is_ps2 || is_psp ? 1 : 2};
    const nn::Surface given{{1, 0.5F, 0.25F, 0.5F}, {}, 1, 1, nn::Wrap::clamp, nn::Wrap::mirror, true, true};
    const auto file = saved_and_read(file_of<Profile>(quad_mesh(has), given));
    check_quad(first_mesh(file), has);
    const nn::Surface surface = first_surface(file);
    CHECK(surface.texture == 1);
    if (!is_psp) CHECK((surface.diffuse.b == 0.25F && surface.diffuse.a == 0.5F && surface.uv_set == 1));
    if (!is_psp && !is_ps2)
        CHECK((surface.wrap_u == given.wrap_u && surface.wrap_v == given.wrap_v && surface.two_sided && surface.unlit));
}

/// Vertex i lies at x = i. Each triangle starts at its least corner, and they are sorted.
inline std::vector<std::array<float, 3>> triangles_of(const nn::Mesh& mesh) {
    std::vector<std::array<float, 3>> all(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) all[i / 3][i % 3] = mesh.vertices[mesh.indices[i]].position.x;
    for (auto& corners : all)
        std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
    std::sort(all.begin(), all.end());
    return all;
}

/// Runs of neighbours among strangers, with one to four of six bones a vertex.
inline nn::Mesh random_mesh() {
    constexpr u32 count = 60;
    std::mt19937 random(4);
    nn::Mesh mesh{skinned_and_textured};
    for (u32 i = 0; i < count; ++i) {
        nn::Vertex vertex{{static_cast<float>(i), static_cast<float>(random() % 9), 0}};
        vertex.influence_count = 1 + i % 4;
        for (u32 k = 0; k < vertex.influence_count; ++k)
            vertex.influences[k] = {(i + k) % 6, 1 / static_cast<float>(vertex.influence_count)};
        mesh.vertices.push_back(vertex);
    }
    for (int run = 0; run < 30; ++run)
        for (auto i = static_cast<u32>(random() % (count - 8)), last = i + static_cast<u32>(random() % 6); i <= last;
             ++i)
            for (const u32 index : {i + i % 2, i + 1 - i % 2, i + 2}) mesh.indices.push_back(index);
    return mesh;
}

TEST_CASE_TEMPLATE("any triangles keep their winding and their weights", Profile, BINDERY_TEST_PLATFORMS) {
    const nn::Mesh given = random_mesh();
    const nn::Mesh mesh = first_mesh(saved_and_read(file_of<Profile>(given, {}, 6)));
    CHECK(triangles_of(mesh) == triangles_of(given));
    for (const nn::Vertex& vertex : mesh.vertices) {
        const nn::Vertex& original = given.vertices[static_cast<u32>(vertex.position.x)];
        CHECK(vertex.influence_count == original.influence_count);
        for (const auto& [slot, weight] : original.skin()) CHECK(std::abs(weight_on(vertex, slot) - weight) < 0.004F);
    }
}

TEST_CASE("a mesh that cannot be stored is refused, and the model stays as it was") {
    auto file = quad_file<nn::playstation2>();
    const buffer before = must(write_nn(file));
    auto& model = *nn::find<nn::Object>(file);
    const auto refusal = [&model](auto spoil) {
        nn::Mesh mesh = quad_mesh(skinned_and_textured);
        spoil(mesh);
        return complaint(nn::add_mesh<nn::playstation2>(model, mesh, {}));
    };
    using doctest::Contains;
    CHECK(refusal([](nn::Mesh& mesh) { mesh.has.colours = true; }).c_str() == Contains("colours"));
    CHECK(refusal([](nn::Mesh& mesh) { mesh.has.uv_sets = 2; }).c_str() == Contains("UV sets"));
    CHECK(refusal([](nn::Mesh& mesh) { mesh.indices[0] = 4; }).c_str() == Contains("past the last vertex"));
    CHECK(refusal([](nn::Mesh& mesh) { mesh.indices.pop_back(); }).c_str() == Contains("whole triangles"));
    CHECK(refusal([](nn::Mesh& mesh) { mesh.vertices[0].influence_count = 1; }).c_str() == Contains("sum to 1"));
    CHECK(refusal([](nn::Mesh& mesh) { mesh.vertices[0].influences[0].slot = 2; }).c_str() == Contains("palette"));
    CHECK(!nn::add_node(model, 2));
    CHECK(!nn::add_node(model, 0, {.scale = {1, 0, 1}}));
    CHECK(must(write_nn(file)) == before);
}

TEST_CASE("a view gives triangles and a pose in the caller's buffers, without the heap") {
    const buffer bytes = must(write_nn(quad_file<nn::gamecube>()));
    std::array<nn::Vertex, 4> vertices;
    std::array<u32, 6> indices{};
    std::array<nn::PlacedCorner, 6> scratch{};
    std::array<nn::NodePose, 2> nodes;
    nn::Draw draw{};

    const std::size_t before = allocations;
    const auto file = view_gamecube(bytes);
    const auto model = *nn::find<nn::Object>(*file);
    nn::for_each_mesh_set(model, [&draw](const nn::Draw& each) { draw = each; });
    const auto room = nn::room_for_triangles<nn::gamecube>(model, draw);
    const auto mesh = nn::triangles<nn::gamecube>(model, draw, {vertices, indices, scratch});
    const auto surface = nn::surface_of<nn::gamecube>(model, draw);
    const auto pose = nn::rest_pose(model, nodes);
    const std::size_t after = allocations;

    CHECK(after == before);
    CHECK((room->indices == 6 && room->vertices >= 4 && surface->texture == 1 && pose->size() == 2));
    check_quad({mesh->has, {vertices.begin(), vertices.end()}, {indices.begin(), indices.end()}}, skinned_and_textured);
    for (const nn::MeshBuffers& small : {nn::MeshBuffers{std::span(vertices).first(3), indices, scratch},
                                         {vertices, std::span(indices).first(5), scratch},
                                         {vertices, indices, std::span(scratch).first(5)}}) {
        const auto refused = nn::triangles<nn::gamecube>(model, draw, small);
        CHECK((!refused && refused.error().cause == cause::buffer_too_small));
    }
}

} // namespace bindery::test
