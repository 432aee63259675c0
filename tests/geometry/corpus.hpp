// Real models, against the figures of an independent reader.
#pragma once

#include "building.hpp"

#include <support/corpus.hpp>

#include <boost/json.hpp>

namespace bindery::test {

struct Totals {
    std::size_t triangles = 0, facing = 0, with_normals = 0, bad_weights = 0;
    double area = 0;
    std::array<Vec3, 2> bounds{{{1e30F, 1e30F, 1e30F}, {-1e30F, -1e30F, -1e30F}}};
    bool skinned = false;

    void add(const nn::Mesh& mesh) {
        triangles += mesh.indices.size() / 3;
        skinned |= mesh.has.weights;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vec3 face = face_of(mesh, i);
            area += scene::length(face) / 2;
            with_normals += mesh.has.normals;
            facing += scene::dot(face, mesh.vertices[mesh.indices[i]].normal) > 0;
        }
        for (const nn::Vertex& vertex : mesh.vertices) {
            const auto [x, y, z] = vertex.position;
            auto& [low, high] = bounds;
            low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
            high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
            float sum = 0;
            for (const nn::Influence& influence : vertex.skin()) sum += influence.weight;
            bad_weights += mesh.has.weights && std::abs(sum - 1) > 0.01F;
        }
    }
};

template <class Profile, class Object> Totals check_model(const Object& object, const boost::json::value& expected) {
    Totals totals;
    for (const nn::Draw& draw : draws_of(object)) {
        const auto mesh = nn::triangles<Profile>(object, draw);
        CHECK(complaint(mesh) == "");
        totals.add(*mesh);
        CHECK(complaint(nn::surface_of<Profile>(object, draw)) == "");
    }
    CHECK(complaint(nn::rest_pose(object)) == "");
    CHECK(totals.triangles == expected.at("triangles").to_number<std::size_t>());
    CHECK(totals.area == doctest::Approx(expected.at("area").to_number<double>()).epsilon(1e-5));
    CHECK(totals.skinned == expected.at("skinned").as_bool());
    CHECK(totals.bad_weights == 0);
    for (std::size_t side = 0; side < 2 && totals.triangles != 0; ++side) {
        const auto& corner = expected.at("bounds").at(side);
        const auto at = [&corner](std::size_t axis) { return corner.at(axis).to_number<float>(); };
        CHECK(near(totals.bounds[side], {at(0), at(1), at(2)}, 0));
    }
    return totals;
}

/// Calls `check(file, expected)` for each real file with such a chunk, owned and, where it can be, viewed.
template <class Check> void for_each_real(std::string_view chunk, Check check) {
    for (const std::string& line : expected_lines("nn.jsonl")) {
        const boost::json::object entry = boost::json::parse(line).as_object();
        if (!entry.contains(chunk)) continue;
        const std::string path(entry.at("path").as_string());
        CAPTURE(path);
        const auto bytes = read_file(corpus_folder() / path);
        if (entry.at("platform") == "NG") {
            check(must(read_nn<nn::gamecube>(bytes)), entry.at(chunk));
            check(must(view_gamecube(bytes)), entry.at(chunk));
        } else if (entry.at("platform") == "NI") {
            check(must(read_nn<nn::mobile>(bytes)), entry.at(chunk));
            check(must(view_mobile(bytes)), entry.at(chunk));
        } else {
            check(must(read_nn<nn::xbox>(bytes)), entry.at(chunk));
        }
    }
}

CORPUS_TEST_CASE("triangle counts, areas and bounds of real models agree with an independent reader's") {
    std::size_t facing = 0, with_normals = 0;
    for_each_real("object", [&]<class File>(const File& file, const boost::json::value& expected) {
        const Totals totals = check_model<typename File::profile>(*nn::find<nn::Object>(file), expected);
        facing += totals.facing;
        with_normals += totals.with_normals;
    });
    CHECK(facing >= with_normals - with_normals / 100);
}

template <class Profile> void check_edit(Owned<Profile> file, const boost::json::value& expected) {
    auto& model = *nn::find<nn::Object>(file);
    const std::size_t nodes = nn::node_count(model);
    const i32 node = must(nn::add_node(model, nodes == 0 ? -1 : 0));
    const nn::Attributes has{.normals = true, .uv_sets = 1};
    const nn::Draw added = must(nn::add_mesh<Profile>(model, quad_mesh(has), {}, node));

    file = saved_and_read(file);
    auto& edited = *nn::find<nn::Object>(file);
    CHECK(nn::node_count(edited) == nodes + 1);
    CHECK(must(nn::triangles<Profile>(edited, added)).indices.size() == 6);
    edited.sub_objects.back().mesh_sets.pop_back();
    check_model<Profile>(edited, expected);
}

CORPUS_TEST_CASE("a real model keeps its geometry when a node and a mesh are added") {
    for_each_real("object", []<class File>(const File& file, const boost::json::value& expected) {
        if constexpr (!requires { file.source_bytes; }) check_edit(file, expected);
    });
}

CORPUS_TEST_CASE("every track of a real motion has a value in the middle of its keys") {
    for_each_real("motion", [](const auto& file, const boost::json::value&) {
        auto motion = *nn::find<nn::Motion>(file);
        motion.type = (motion.type & nn::category::mask) | nn::repeat::trigger;
        for (auto track : motion.tracks) {
            track.interpolation = (track.interpolation & nn::curve::mask) | nn::repeat::clamp;
            const float middle = (track.first_key_frame + track.last_key_frame) / 2;
            if (middle < track.start_frame || middle > track.end_frame) continue;
            const auto value = nn::value_at(motion, track, middle);
            REQUIRE(value);
            CHECK(scene::is_finite(value->vector()));
        }
    });
}

} // namespace bindery::test
