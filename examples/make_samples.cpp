// Makes a few files of both games from nothing. `./dev demo` verifies them, and the other examples are tested on them.
#include "save.hpp"

#include <bindery/n3/animation.hpp>
#include <bindery/n3/mesh.hpp>
#include <bindery/n3/table.hpp>
#include <bindery/n3/texture.hpp>
#include <bindery/nn/chunks.hpp>

using namespace bindery;

static n3::ProgressiveMesh<owned> square() {
    n3::ProgressiveMesh<owned> mesh{};
    mesh.name = "square";
    for (const float y : {0.F, 1.F})
        for (const float x : {0.F, 1.F}) mesh.vertices.push_back({{x, y, 0}, {0, 0, -1}, {x, 1 - y}});
    mesh.indices = {0, 2, 1, 1, 2, 3};
    mesh.least_vertex_count = 4;
    mesh.least_index_count = 6;
    return mesh;
}

static n3::Texture<owned> red() {
    n3::Texture<owned> texture{};
    texture.name = "red";
    texture.width = texture.height = 4;
    texture.levels.resize(8); // One DXT1 block, all of its first colour.
    texture.levels[1] = std::byte{0xF8};
    texture.legacy.resize(8);
    return texture;
}

/// A shoulder that turns a quarter about z in a second, and a hand two units along x.
static n3::Skeleton<owned> arm() {
    n3::Skeleton<owned> skeleton{};
    n3::Transform<owned>& shoulder = skeleton.root.transform;
    shoulder.name = "shoulder";
    shoulder.rotation_keys.rate = 1.F;
    shoulder.rotation_keys.rotations = {{0, 0, 0, 1}, {0, 0, 0.70710678F, 0.70710678F}};
    n3::Transform<owned>& hand = skeleton.root.children.emplace_back().transform;
    hand.name = "hand";
    hand.position = {2, 0, 0};
    return skeleton;
}

static result<n3::Table<owned>> items() {
    n3::Table<owned> items{};
    items.content->cells = owned_table({cell_type::uint32, cell_type::string, cell_type::float32});
    if (!items.content->cells.append_row({u32{100}, std::string_view("Dagger"), 1.5F})) return invalid("a wrong row");
    return items;
}

/// The same arm as an NN node tree.
static nn::File<owned, nn::gamecube> arm_model() {
    nn::Object<owned, nn::family::gamecube> model{};
    model.nodes = list<owned, nn::Node<nn::Mat3x4>>(2);
    auto& nodes = *std::get_if<0>(&model.nodes);
    nodes[0].type = nodes[1].type = nn::node_flag::unit_inverse_bind;
    nodes[0].child = 1;
    nodes[1].parent = 0;
    nodes[1].translation = {2, 0, 0};
    model.node_depth = 2;

    nn::NameList<owned> names{};
    names.names = {{0, "shoulder"}, {1, "hand"}};

    nn::File<owned, nn::gamecube> file{};
    nn::add_chunk(file, nn::ChunkId::object, model);
    nn::add_chunk(file, nn::ChunkId::node_names, names);
    return file;
}

static nn::File<owned, nn::gamecube> arm_motion() {
    constexpr u32 rotation_z = 0x2000;
    constexpr nn::Angle32 quarter_turn = 0x4000;
    nn::Motion<owned> motion{};
    auto& track = motion.tracks.emplace_back();
    track.type = nn::channel::frame_float | nn::channel::angle_32 | rotation_z;
    track.interpolation = nn::curve::linear | nn::repeat::clamp;
    motion.end_frame = track.end_frame = track.last_key_frame = 60;
    track.keys.emplace<nn::keys_of::angle>() = {{0, 0}, {60, quarter_turn}};

    nn::File<owned, nn::gamecube> file{};
    nn::add_chunk(file, nn::ChunkId::node_motion, motion);
    return file;
}

int main(int argc, char** argv) {
    if (argc != 2) return usage("make_samples FOLDER");
    const std::filesystem::path folder = argv[1];
    std::error_code unneeded; // A folder that cannot be made fails the first save.
    std::filesystem::create_directories(folder, unneeded);
    const auto table = items();
    if (!table) return fail("items.tbl", table.error());
    return save(square(), folder / "square.n3pmesh") || save(red(), folder / "red.dxt") ||
           save(arm(), folder / "arm.n3joint") || save(*table, folder / "items.tbl") ||
           save(arm_model(), folder / "arm.gno") || save(arm_motion(), folder / "arm.gnm");
}
