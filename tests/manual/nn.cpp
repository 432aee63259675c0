// The manual's C++ for NN files. test_manual.py checks that each block is here.
#include <bindery/nn.hpp>
#include <bindery/nn/build.hpp>
#include <bindery/nn/check.hpp>
#include <bindery/nn/port.hpp>
#include <bindery/nn/pose.hpp>
#include <bindery/nn/text.hpp>
#include <bindery/nn/triangles.hpp>

#include <doctest/doctest.h>

#include <cstdio>

namespace {

using namespace bindery;

const nn::Mesh triangle{{}, {{.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}}, {0, 1, 2}};

void report(const error& failure) { FAIL(message(failure)); }

/// Moves the first node from x = 0 to 25 in as many frames.
nn::Motion<owned> slide() {
    nn::Motion<owned> motion{};
    auto& track = motion.tracks.emplace_back();
    track.type = nn::channel::frame_float | 0x100;
    track.interpolation = nn::curve::linear | nn::repeat::clamp;
    motion.end_frame = track.end_frame = track.last_key_frame = 25;
    track.keys.emplace<nn::keys_of::scalar>() = {{0, 0}, {25, 25}};
    return motion;
}

buffer built(const nn::Mesh& mesh) {
    auto model = nn::new_model<nn::gamecube>();
    auto root = nn::add_node(model, -1);
    auto draw = nn::add_mesh<nn::gamecube>(model, mesh, nn::Surface{.texture = 0}, *root);
    nn::File<bindery::owned, nn::gamecube> file{};
    nn::add_chunk(file, nn::ChunkId::object, std::move(model));
    auto bytes = bindery::write(file);

    REQUIRE((draw && bytes));
    return *bytes;
}

TEST_CASE("nn.md: building and reading") {
    const buffer bytes = built(triangle);
    std::size_t corners = 0;
    const auto upload = [&corners](const auto&, const auto& indices) { corners += indices.size(); };

    auto file = bindery::read<nn::File, nn::gamecube>(bytes);
    if (!file) return report(file.error());
    if (const auto model = nn::find<nn::Object>(*file))
        nn::for_each_mesh_set(*model, [&](const nn::Draw& draw) {
            if (const auto mesh = nn::triangles<nn::gamecube>(*model, draw)) upload(mesh->vertices, mesh->indices);
        });

    CHECK(corners == 3);
}

TEST_CASE("nn.md: poses") {
    const auto model = *nn::find<nn::Object>(*read<nn::File, nn::gamecube>(built(triangle)));
    const nn::Motion<owned> motion = slide();
    std::array<Mat4, 1> palette{};

    auto nodes = nn::rest_pose(model);
    nn::animate(motion, 12.5F, *nodes);
    nn::fill_palette(*nodes, palette);

    CHECK(palette[0].m[12] == 12.5F);
}

bool has_errors(const result<nn::File<owned, nn::gamecube>>& file) {
    bindery::Findings findings;
    check(*file, findings);
    for (const bindery::Finding& finding : findings) std::puts(message(finding).c_str());
    return findings.has_errors();
}

TEST_CASE("check.md") {
    auto file = read<nn::File, nn::gamecube>(built(triangle));
    CHECK(!has_errors(file));
    nn::find<nn::Object>(*file)->materials.clear();
    CHECK(has_errors(file));
}

TEST_CASE("nn-text.md") {
    nn::File<owned, nn::gamecube> file{};
    nn::add_chunk(file, nn::ChunkId::node_motion, slide());
    const i64 seconds_since_1970 = 0;

    auto text = nn::to_text(file, {.name = "walk", .created = seconds_since_1970});
    auto back = nn::from_text<nn::gamecube>(*text);
    if (!back) std::puts(message(back.error(), "walk.gtm").c_str());
    auto moved = nn::port<nn::xbox>(*back);
    std::string header = nn::c_header<nn::gamecube>();

    CHECK(nn::find<nn::Motion>(*moved)->end_frame == 25);
    CHECK(header.find("NNS_MOTION") != std::string::npos);
}

} // namespace
