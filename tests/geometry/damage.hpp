// The interpreters on files that read well but make no sense. The sanitizers watch.
#pragma once

#include "building.hpp"

namespace bindery::test {

TEST_CASE_TEMPLATE("a damaged model gives an error or a mesh whose indices are in range", Profile,
                   BINDERY_TEST_PLATFORMS) {
    const buffer whole = must(write_nn(quad_file<Profile>()));
    std::mt19937 random(Profile::letter);
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
        buffer bytes = whole;
        for (int i = 0; i < 4; ++i)
            bytes[random() % bytes.size()] ^= static_cast<std::byte>(round % 2 ? random() : 1U << random() % 8);
        const auto file = read_nn<Profile>(bytes);
        const auto* const model = nn::find<nn::Object>(*file);
        if (!file || !model) continue;
        refused += !nn::rest_pose(*model);
        for (const nn::Draw& draw : draws_of(*model)) {
            const auto mesh = nn::triangles<Profile>(*model, draw);
            refused += !mesh || !nn::surface_of<Profile>(*model, draw);
            for (const u32 index : mesh->indices) CHECK(index < mesh->vertices.size());
        }
    }
    CHECK(refused > 0);
}

TEST_CASE("an error names the list at fault") {
    using doctest::Contains;
    auto file = quad_file<nn::xbox>();
    auto& model = *nn::find<nn::Object>(file);
    const auto problem = [&model] { return complaint(nn::triangles<nn::xbox>(model, draws_of(model)[0])); };
    auto& strips = std::get<0>(*model.primitive_lists[0].record);
    std::get<0>(strips.indices)[3] = 4;
    CHECK(problem().c_str() == Contains("vertex_lists[0]"));
    strips.lengths[0] = 5;
    CHECK(problem().c_str() == Contains("primitive_lists[0]"));
    std::get<0>(*model.vertex_lists[0].record).stride = 8;
    CHECK(problem().c_str() == Contains("stride"));
    std::get<0>(model.nodes)[0].parent = 1;
    CHECK(complaint(nn::rest_pose(model)).c_str() == Contains("its own ancestor"));
}

} // namespace bindery::test
