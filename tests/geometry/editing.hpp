// Edits in C++: offsets, counts, alignment and NOF0 follow.
#pragma once

#include "building.hpp"
#include "motions.hpp"

namespace bindery::test {

TEST_CASE_TEMPLATE("a model is edited", Profile, BINDERY_TEST_PLATFORMS) {
    auto file = saved_and_read(quad_file<Profile>());
    const std::string_view longer = "a name that is long enough to move every chunk behind it.png";
    nn::find<nn::TextureList>(file)->textures[1].name = longer;
    CHECK(must(nn::add_node(*nn::find<nn::Object>(file), 0, {{5, 0, 0}})) == 2);
    nn::Mesh moved = quad_mesh(skinned_and_textured);
    for (nn::Vertex& vertex : moved.vertices) vertex.position.x += 3;
    const nn::Draw added = must(nn::add_mesh<Profile>(*nn::find<nn::Object>(file), moved, {.texture = 0}));
    nn::add_chunk(file, nn::ChunkId::node_motion,
                  motion_of<nn::keys_of::scalar>(0x100, nn::curve::linear, {{0, 1}, {10, 2}}));

    file = saved_and_read(file);
    CHECK(*nn::find<nn::TextureList>(file)->textures[1].name == longer);
    const auto& model = *nn::find<nn::Object>(file);
    const auto& nodes = std::get<0>(model.nodes);
    CHECK((nodes.size() == 3 && nodes[0].child == 1 && nodes[1].sibling == 2 && nodes[2].palette_slot == 2));
    CHECK((model.materials.size() == 2 && model.sub_objects[0].textures == vector<i32, 4>{0, 1}));
    CHECK(must(nn::surface_of<Profile>(model, added)).texture == 0);
    CHECK(must(nn::triangles<Profile>(model, added)).vertices[0].position.x == 3);
    CHECK(scene::length(model.bounds.centre) <= model.bounds.radius);
    CHECK(scene::length(model.bounds.centre - Vec3{4, 1, 0}) <= model.bounds.radius + 1e-5F);

    auto& keys = std::get<nn::keys_of::scalar>(nn::find<nn::Motion>(file)->tracks[0].keys);
    keys.insert(keys.begin() + 1, {5, 7});
    file.chunks.erase(file.chunks.begin());
    file = saved_and_read(file);
    CHECK(!nn::find<nn::TextureList>(file));
    CHECK(number_at(*nn::find<nn::Motion>(file), 5) == 7);
    check_quad(first_mesh(file), skinned_and_textured);
}

TEST_CASE("records that materials share stay shared, and equal ones stay apart") {
    auto file = quad_file<nn::xbox>();
    auto* model = nn::find<nn::Object>(file);
    model->materials.push_back(model->materials[0]);
    model->materials.push_back(model->materials[0]);
    const auto descriptor = [&model](std::size_t i) -> auto& { return std::get<0>(model->materials[i].record); };
    descriptor(2).colour = model->colours.add(model->colours[descriptor(0).colour]);

    file = saved_and_read(file);
    model = nn::find<nn::Object>(file);
    model->colours[descriptor(0).colour].diffuse.r = 0.5F;
    must(nn::add_node(*model, 1));

    file = saved_and_read(file);
    model = nn::find<nn::Object>(file);
    CHECK((model->colours.size() == 2 && model->logics.size() == 1 && model->texture_maps.size() == 1));
    CHECK(descriptor(1).colour.index == descriptor(0).colour.index);
    CHECK(model->colours[descriptor(1).colour].diffuse.r == 0.5F);
    CHECK(model->colours[descriptor(2).colour].diffuse.r == 1);
}

TEST_CASE("a material's number of texture maps cannot go stale") {
    auto file = quad_file<nn::gamecube>();
    auto& material = nn::find<nn::Object>(file)->materials[0];
    std::get<0>(material.record).maps.emplace_back();
    CHECK(complaint(write_nn(file)).c_str() == doctest::Contains("maps"));
    material.type = material.type << 1 | 1;
    file = saved_and_read(file);
    CHECK(std::get<0>(nn::find<nn::Object>(file)->materials[0].record).maps.size() == 2);
}

} // namespace bindery::test
