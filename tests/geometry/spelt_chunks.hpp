// NT, ME, MT, extended nodes and undescribed records, of which there is no real file either.
#pragma once

#include "building.hpp"
#include "spelt_platforms.hpp"

namespace bindery::test {

/// A root with two children. The second child has the quad, if there is to be one.
inline Speller spelt_extended_nodes(const std::string& id, int type, bool has_quad) {
    Speller file("NS", std::endian::little);
    file.begin_chunk(id);
    const Record top = file.record(0x90), left = file.record(0x90), right = file.record(has_quad ? 0xD0 : 0x90);
    top.at(0x00, 0x80000001, 0xE, half(0), half(10)).at(0x10, left).at(0x18, Vec3{0, 0, 5});
    left.at(0x00, 0x80000001, 0xF, half(-1), half(11), top).at(0x14, right);
    right.at(0x00, has_quad ? 0x80000002 : 0x80000001, 0xE, half(1), half(12), top)
        .at(0x18, Vec3{2, 0, 0})
        .at(0x3C, 99);
    const Record pointers = file.of(top, left, right);
    if (has_quad) {
        const Record materials = spell_ps2_material(file);
        const Record lists = spell_ps2_cells(file);
        const Record set = file.record(0x20).at(0x00, 0x200, -1, 0, 0x5555);
        right.at(0xA0, 1, materials, 1, lists).at(0xB8, 1, file.record(0x20).at(0x00, 0x1, 0, 0, 1, set));
    }
    file.end_chunk(file.record(0x58).at(0x28, 3, 2, pointers, 2).at(0x44, type, 3));
    return file;
}

inline void check_extended_nodes(const Owned<nn::playstation2>& file) {
    const auto& model = *nn::find<nn::Object>(file);
    const auto& pointers = std::get<1>(model.nodes);
    const auto node = [&](std::size_t i) -> auto& { return model.extended_nodes[pointers[i].node]; };
    CHECK(node(0).child.index == pointers[1].node.index);
    CHECK(node(1).parent.index == pointers[0].node.index);
    CHECK(node(1).sibling.index == pointers[2].node.index);
    CHECK((!node(0).parent && node(2).skeleton_node == 12 && node(2).user == 99));
    const auto pose = must(nn::rest_pose(model));
    CHECK((pose[2].parent == 0 && near(scene::column(pose[2].world, 3), {2, 0, 5})));
}

TEST_CASE("NT: a skeleton of extended nodes, whose links form cycles") {
    const auto file = read_exactly<nn::playstation2>(spelt_extended_nodes("NT", 0x100A0020, false));
    CHECK(file.chunks[0].id == nn::ChunkId::node_tree);
    CHECK(draws_of(*nn::find<nn::Object>(file)).empty());
    check_extended_nodes(file);
    check_extended_nodes(after_edits(file));
}

TEST_CASE("ME: geometry that hangs from an extended node") {
    auto file = read_exactly<nn::playstation2>(spelt_extended_nodes("ME", 0x100C0031, true));
    auto& model = *nn::find<nn::Object>(file);
    auto& pointers = std::get<1>(model.nodes);
    nn::ExtendedNode<owned, nn::family::playstation2> added{};
    added.parent.index = pointers[2].node.index;
    const auto entry = model.extended_nodes.add(added);
    model.extended_nodes[pointers[2].node].child.index = entry.index;
    pointers.push_back({entry});

    file = after_edits(file);
    check_extended_nodes(file);
    check_quad(first_mesh(file), {true, false, true, 1});
    CHECK(first_surface(file).texture == 2);
    CHECK(draws_of(*nn::find<nn::Object>(file))[0].node == 2);
    CHECK(must(nn::rest_pose(*nn::find<nn::Object>(file)))[3].parent == 2);
}

TEST_CASE("ME: a part whose nodes are in another file") {
    Speller spelt("NS", std::endian::little);
    spelt.begin_chunk("ME");
    const Record materials = spell_ps2_material(spelt);
    const Record lists = spell_ps2_cells(spelt);
    const Record group = spelt.of(0x201, 1, spelt.record(0x24).at(0x10, 40, -1), 0, 0);
    spelt.end_chunk(spelt.record(0x58)
                        .at(0x10, 1, materials, 1, lists)
                        .at(0x28, 57)
                        .at(0x34, 57, 1, group)
                        .at(0x44, 0x10040031, 3));
    const auto file = after_edits(read_exactly<nn::playstation2>(spelt));
    check_quad(first_mesh(file), {true, false, true, 1});
    CHECK(nn::node_count(*nn::find<nn::Object>(file)) == 0);
    CHECK(nn::find<nn::Object>(file)->node_count.statement.value().value == 57);
}

/// Two targets: the first leaves the list alone, and the second is `list`.
inline void spell_targets(Speller& file, int unchanged_type, int type, Record list) {
    const Record unchanged = file.of(unchanged_type, 0);
    const Record changed = file.of(type, list);
    file.end_chunk(file.of(2, file.of(1, unchanged, 1, changed)));
}

/// The second target lifts each corner by its x.
template <class Profile> void check_targets(const Owned<Profile>& file, const nn::Mesh& mesh) {
    const auto& targets = nn::find<nn::MorphTargets>(file)->targets;
    std::array<nn::Difference, 4> differences;
    CHECK(must(nn::morph_differences<Profile>(targets[1], {}, mesh.vertices, differences)));
    for (std::size_t i = 0; i < 4; ++i) CHECK(near(differences[i].position, {0, 0, quad_corners[i].x}));
    CHECK(near(differences[3].normal, {}));
    CHECK(!must(nn::morph_differences<Profile>(targets[0], {}, mesh.vertices, differences)));
    CHECK(near(differences[3].position, {}));
}

inline Record spell_lift(Speller& file, bool is_absolute) {
    return spell_corners(file.record(48), 12, [=](Record vertex, Vec3 at) {
        vertex.at(0, Vec3{0, 0, at.x} + (is_absolute ? at : Vec3{}));
    });
}

TEST_CASE("MT on DirectX holds differences") {
    Speller spelt = spelt_windows();
    spelt.begin_chunk("MT");
    const Record data = spell_lift(spelt, false);
    spell_targets(spelt, 4, 2, spelt.record(0x30).at(0x00, 0x1, 0x2, 12, 4, data));
    const auto file = after_edits(read_exactly<nn::windows>(spelt));
    check_targets(file, first_mesh(file));
}

TEST_CASE("MT on OpenGL and the GameCube says whether it is absolute") {
    for (const bool is_absolute : {false, true}) {
        Speller lindbergh = spelt_lindbergh();
        lindbergh.begin_chunk("MT");
        const Record data = spell_lift(lindbergh, is_absolute);
        const Record array = lindbergh.of(is_absolute ? 0x1U : 0x80000001U, 3, 0x1406, 12, data);
        spell_targets(lindbergh, 4, 2, lindbergh.of(0x1, 4, 1, array, 48, data, 0, 0, 0));
        const auto file = after_edits(read_exactly<nn::lindbergh>(lindbergh));
        check_targets(file, first_mesh(file));

        Speller gamecube("NG", std::endian::big);
        gamecube.begin_chunk("MT");
        const Record positions = spell_lift(gamecube, is_absolute);
        spell_targets(gamecube, 4, 2,
                      gamecube.record(0x30).at(0x00, half(is_absolute ? 0x101 : 0x201), half(4), positions));
        check_targets(after_edits(read_exactly<nn::gamecube>(gamecube)), first_mesh(quad_file<nn::gamecube>()));
    }
}

TEST_CASE("MT on the PlayStation 2 is read only if the caller knows its kind") {
    Speller spelt("NS", std::endian::little);
    spelt.begin_chunk("MT");
    const Record positions = spelt.record(64, 16).at(48, Vec3{1, 1, 3}, 0x44332211);
    spell_targets(spelt, 0x30, 0x10, spelt.record(0x2C).at(0x00, 1, 1, positions));
    const auto file = after_edits(read_exactly<nn::playstation2>(spelt));
    const auto& target = nn::find<nn::MorphTargets>(file)->targets[1];
    const auto& kept = std::get<1>(*target.vertex_lists[0].record).positions.elements->content;
    CHECK((kept.size() == 64 && kept[63] == std::byte{0x44}));
    const nn::Mesh mesh = first_mesh(quad_file<nn::playstation2>());
    std::array<nn::Difference, 4> out;
    CHECK(!nn::morph_differences<nn::playstation2>(target, {}, mesh.vertices, out));
    must(nn::morph_differences<nn::playstation2>(target, {}, mesh.vertices, out, nn::MorphKind::absolute));
    CHECK(near(out[3].position, {0, 0, 3}));
    must(nn::morph_differences<nn::playstation2>(target, {}, mesh.vertices, out, nn::MorphKind::difference));
    CHECK(near(out[3].position, {1, 1, 3}));
}

TEST_CASE("an undescribed chunk keeps its pointers right when it moves") {
    Speller spelt = spelt_lindbergh();
    spelt.begin_chunk("SF");
    const Record secret = spelt.of(0x5EC2E7);
    spelt.end_chunk(spelt.of(1, secret));
    const buffer bytes = must(write_nn(after_edits(read_exactly<nn::lindbergh>(spelt))));

    const auto word = [&bytes](u32 address) {
        return detail::load_as<u32, std::endian::little>(&bytes[0x20 + address]);
    };
    u32 chunk = 0;
    for (int skipped = 0; skipped < 2; ++skipped) chunk += 8 + word(chunk + 4);
    CHECK(chunk + 0x10 != secret.address);
    CHECK(word(word(word(chunk + 8) + 4)) == 0x5EC2E7);
}

TEST_CASE("a GameCube strip list has an index for each stream") {
    auto file = quad_file<nn::gamecube>();
    auto& list = nn::find<nn::Object>(file)->primitive_lists[0];
    list.type = 0;
    list.record = nn::gx::Strips<owned>{0x1085000A, {}, {4}, {1, 1, 0, 0, 3, 3, 2, 2}};
    check_quad(first_mesh(saved_and_read(file)), skinned_and_textured);
}

} // namespace bindery::test
