// The seven platforms of which there is no real file, against bytes spelt out from their descriptions.
#pragma once

#include "speller.hpp"

namespace bindery::test {

// In all of these, bone 0 is slot 1 and bone 1 is slot 0, the diffuse green is a half, and the texture is number 2.
template <class Profile> nn::Surface check_spelt(const Speller& spelt, nn::Attributes has) {
    const auto file = read_exactly<Profile>(spelt);
    for (const auto& each : {file, after_edits(file)}) {
        check_quad(first_mesh(each), has);
        CHECK(first_surface(each).texture == 2);
        CHECK(first_surface(each).diffuse.g == (Profile::letter == 'u' ? 1 : 0.5F));
        const auto nodes = must(nn::rest_pose(*nn::find<nn::Object>(each)));
        CHECK(near(scene::column(nodes[1].world, 3), {0, 1, 0}));
        CHECK(near(nodes[1].world * nodes[1].inverse_bind, scene::identity));
    }
    return first_surface(file);
}

inline Record spell_shader_colour(Speller& file) {
    return file.record(0x4C).at(0x00, 2).at(0x14, Vec3{1, 0.5F, 0}, 1.0F);
}

/// Ends a DirectX model, and gives its vertex buffer to be filled.
inline Record spell_directx(Speller& file, Record header, Record nodes, Record materials, u32 format, u32 stride,
                            u32 root_size) {
    const Record bones = file.of(1, 0);
    const Record list = file.record(0x30).at(0x00, format).at(0x08, stride, 4).at(0x14, 2, bones);
    const Record vertex_lists = file.of(1, list);
    const Record lengths = file.of(half(4));
    const Record indices = file.of(half(0), half(1), half(2), half(3));
    const Record strips = file.record(0x20).at(0x00, 0x4810, 4, 1, lengths, indices);
    const Record root = spell_root(file, nodes, {materials, vertex_lists, file.of(1, strips)}, 0x28, root_size);
    const Record vertices = file.record(4 * stride);
    list.at(0x10, vertices);
    header.at(0x10, 4 * stride, vertices);
    file.end_chunk(root, root_size == 0x58 ? 3 : 0);
    return vertices;
}

TEST_CASE("NY: the Xbox's records, big-endian") {
    Speller file("NY", std::endian::big);
    const Record header = file.begin_chunk("OB", 0x20);
    const Record nodes = spell_nodes(file);
    const Record colour = file.record(0x50).at(0x00, Vec3{1, 0.5F, 0}, 1.0F);
    const Record logic = file.record(0x40).at(0x00, 1, 0x302, 0x303);
    const Record map = file.record(0x30).at(0x00, 0x40210101, 2).at(0x18, half(4), half(1));
    const Record material = file.record(0x20).at(0x00, 0x2, 0, colour, logic, map);
    spell_corners(
        spell_directx(file, header, nodes, file.of(0x11, material), 0x1740B, 52, 0x44), 52, [](Record vertex, Vec3 at) {
            vertex.at(0, at, Vec3{quad_weight(at), 1 - quad_weight(at), 0}, byte(0), byte(0), byte(1), byte(0))
                .at(28, Vec3{0, 0, 1}, 0xFFFF8000, at.x / 2, at.y / 2);
        });
    const nn::Surface surface = check_spelt<nn::xbox_big_endian>(file, {true, true, true, 1});
    CHECK((surface.wrap_u == nn::Wrap::clamp && surface.wrap_v == nn::Wrap::mirror && surface.two_sided));
}

/// With a user profile, and a normal map before the base map.
inline Record spell_g2_material(Speller& file, int clamp, int mirror) {
    const Record colour = spell_shader_colour(file);
    const Record logic = file.record(0x1C).at(0x00, 0x19);
    const Record maps =
        file.record(0x80).at(0x00, 0x60000001, 0).at(0x40, 0x60000002, 2).at(0x60, half(clamp), half(mirror));
    return file.of(0x30000000, file.of(0x1, 0, colour, logic, 0x3, 2, maps, 77));
}

inline Speller spelt_windows() {
    Speller file("NZ", std::endian::little);
    const Record header = file.begin_chunk("OB", 0x20);
    const Record nodes = spell_nodes(file);
    const Record materials = spell_g2_material(file, 3, 2);
    // One weight and no bone numbers; 16-bit UVs in units of 1/1024.
    spell_corners(spell_directx(file, header, nodes, materials, 0x21500B, 36, 0x58), 36, [](Record vertex, Vec3 at) {
        vertex.at(0, at, quad_weight(at), Vec3{0, 0, 1}, byte(0), byte(128), byte(255), byte(255))
            .at(32, half(at.x > 0 ? 512 : 0), half(at.y > 0 ? 512 : 0));
    });
    return file;
}

TEST_CASE("NZ: the standard shader material, and weights without bone numbers") {
    const nn::Surface surface = check_spelt<nn::windows>(spelt_windows(), {true, true, true, 1});
    CHECK((surface.wrap_u == nn::Wrap::clamp && surface.wrap_v == nn::Wrap::mirror && surface.two_sided));
    const auto file = read_exactly<nn::windows>(spelt_windows());
    CHECK(std::get<0>(nn::find<nn::Object>(file)->materials[0].record).user_profile == 77U);
}

TEST_CASE("NE: packed weights and normals, and half floats") {
    Speller file("NE", std::endian::big);
    const Record header = file.begin_chunk("OB", 0x20);
    const Record nodes = spell_nodes(file);
    const Record materials = spell_g2_material(file, 2, 1);
    spell_corners(spell_directx(file, header, nodes, materials, 0x317C05, 28, 0x58), 28, [](Record vertex, Vec3 at) {
        const int weight = at.y > 0 ? 383 : 128;
        vertex.at(0, at, weight | (511 - weight) << 10, 0x00000100, 511 << 20)
            .at(24, half(at.x > 0 ? 0x3800 : 0), half(at.y > 0 ? 0x3800 : 0));
    });
    const nn::Surface surface = check_spelt<nn::xbox360>(file, {true, false, true, 1});
    CHECK((surface.wrap_u == nn::Wrap::clamp && surface.wrap_v == nn::Wrap::mirror));
}

inline Record spell_gl_material(Speller& file) {
    const Record colour = spell_shader_colour(file);
    const Record logic = file.record(0x28).at(0x00, 0x19, half(0x302), half(0x303));
    const Record filter = file.of(half(0x2601), half(0x2703), 4.0F);
    const Record map = file.record(0x40).at(0x00, 0x60000002, 2).at(0x20, 0x812F, 0x8370).at(0x2C, filter);
    return file.of(2, file.of(0, 0, colour, logic, 0x2, 1, map));
}

inline Record spell_gl_strip(Speller& file, Record indices, int count) {
    const Record counts = file.of(count);
    return file.of(1, file.of(5, counts, 0x1403, file.of(indices), 1, 2 * count, indices, 0));
}

inline Speller spelt_lindbergh() {
    Speller file("NL", std::endian::little);
    file.begin_chunk("OB");
    const Record nodes = spell_nodes(file);
    const Record materials = spell_gl_material(file);
    const Record data = file.record(92);
    spell_corners(data, 12, [](Record vertex, Vec3 at) { vertex.at(0, at); });
    spell_corners(data + 48, 1, [](Record vertex, Vec3 at) { vertex.at(0, byte(at.y > 0 ? 191 : 64)); });
    spell_corners(data + 52, 2, [](Record vertex, Vec3) { vertex.at(0, byte(0), byte(1)); });
    spell_corners(data + 60, 8, [](Record vertex, Vec3 at) { vertex.at(0, at.x / 2, at.y / 2); });
    const Record arrays = file.record(4 * 0x14)
                              .at(0x00, 0x1, 3, 0x1406, 12, data)
                              .at(0x14, 0x2, 1, 0x1401, 1, data + 48)
                              .at(0x28, 0x4, 2, 0x1401, 2, data + 52)
                              .at(0x3C, 0x100, 2, 0x1406, 8, data + 60);
    const Record lists = file.of(1, file.of(0x107, 4, 4, arrays, 92, data, 2, file.of(half(1), half(0)), 0));
    const Record strips = spell_gl_strip(file, file.of(half(0), half(1), half(2), half(3)), 4);
    file.end_chunk(spell_root(file, nodes, {materials, lists, strips}, 0x30, 0x58), 3);
    return file;
}

TEST_CASE("NL: an array for each attribute, and an implied weight") {
    const nn::Surface surface = check_spelt<nn::lindbergh>(spelt_lindbergh(), {false, false, true, 1});
    CHECK((surface.wrap_u == nn::Wrap::clamp && surface.wrap_v == nn::Wrap::mirror && !surface.two_sided));
}

TEST_CASE("NC: its own vertex list, and an index that restarts the strip") {
    Speller file("NC", std::endian::big);
    file.begin_chunk("OB");
    const Record nodes = spell_nodes(file);
    const Record materials = spell_gl_material(file);
    const Record data = spell_corners(file.record(4 * 88), 88, [](Record vertex, Vec3 at) {
        vertex.at(0, at, Vec3{quad_weight(at), 0, 0}, byte(0), byte(0), byte(0), byte(1), Vec3{0, 0, 1}, 0xFFFF8000)
            .at(48, at.x / 2, at.y / 2, at.x / 2, at.y / 2);
    });
    const Record lists = file.of(1, file.of(0x120D5B, 88, 4, data, 2, file.of(half(1), half(0)), 0x12345678));
    const Record indices = file.of(half(0), half(1), half(2), half(0xFFFF), half(2), half(1), half(3));
    file.end_chunk(spell_root(file, nodes, {materials, lists, spell_gl_strip(file, indices, 7)}, 0x30, 0x58), 3);
    check_spelt<nn::playstation3>(file, {true, true, true, 2});

    const auto edited = after_edits(read_exactly<nn::playstation3>(file));
    const auto& rest = std::get<0>(*nn::find<nn::Object>(edited)->vertex_lists[0].record).rest.content;
    CHECK((rest.size() == 4 && rest[3] == std::byte{0x78}));
}

TEST_CASE("NU: hardware vertices, and a material that travels as bytes with its pointers") {
    Speller file("NU", std::endian::little);
    file.begin_chunk("OB");
    const Record nodes = spell_nodes(file);
    const Record material = file.record(0xD0).at(0xBC, 2);
    material.at(0x20, material + 0xBC);
    const Record materials = file.of(1, material);
    const Record data = spell_corners(file.record(4 * 28), 28, [](Record vertex, Vec3 at) {
        const int weight = at.y > 0 ? 24576 : 8192;
        vertex.at(0, half(weight), half(32768 - weight), at.x / 2, at.y / 2, 0xFF0080FF, at);
    });
    const Record counts = file.of(4);
    const Record bones = file.of(1, 0);
    const Record list = file.record(0x28)
                            .at(0x04, 0x459F, byte(4), byte(8), byte(4), byte(0), byte(12), byte(28))
                            .at(0x10, counts, data, bones, 2, 4);
    file.end_chunk(spell_root(file, nodes, {materials, file.of(1, list)}, 0x24, 0x58), 3);
    check_spelt<nn::playstation_portable>(file, {false, true, true, 1});

    const auto edited = after_edits(read_exactly<nn::playstation_portable>(file));
    const auto& kept = nn::find<nn::Object>(edited)->materials[0].record;
    REQUIRE(kept.pointers == vector<u32>{0x20});
    CHECK(kept.address != material.address);
    CHECK(detail::load_as<u32, std::endian::little>(&kept.content[0x20]) == kept.address + 0xBC);
}

inline Record spell_ps2_material(Speller& file) {
    const Record layer =
        file.record(0x70, 16).at(0x00, Vec3{255, 127.5F, 0}).at(0x1C, 128.0F).at(0x50, 0x100, half(0), half(2));
    return file.of(0x400, layer);
}

/// Format 0x11: two bones, in three cells a vertex.
inline Record spell_ps2_cells(Speller& file) {
    const Record packet =
        file.record(16 * 16, 16).at(0x00, 0x01000404).at(0x0C, 0x6C0E8000, 4, 0, 0, 208 * 4).at(0xF0, 0x17000000);
    spell_corners(packet + 0x30, 48, [](Record vertex, Vec3 at) {
        vertex.at(0, at, quad_weight(at), Vec3{0, 0, 1}).at(32, at.x / 2, at.y / 2, 0, 4);
    });
    return file.of(1, file.of(0x11, 16, packet, 2, file.of(1, 0)));
}

TEST_CASE("NS: VIF packets") {
    Speller file("NS", std::endian::little);
    file.begin_chunk("OB");
    const Record nodes = spell_nodes(file);
    const auto check = [&](Record materials, Record lists, nn::Attributes has) {
        file.end_chunk(spell_root(file, nodes, {materials, lists, file.of(0, 0)}, 0x24, 0x44, has.weights));
        check_spelt<nn::playstation2>(file, has);
    };
    const auto positions = [](Record vertex, Vec3 at) { vertex.at(0, at); };
    const auto short_uvs = [](Record vertex, Vec3 at) {
        vertex.at(0, half(at.x > 0 ? 2048 : 0), half(at.y > 0 ? 2048 : 0));
    };

    SUBCASE("interleaved") {
        const Record materials = spell_ps2_material(file);
        check(materials, spell_ps2_cells(file), {true, false, true, 1});
    }
    SUBCASE("an UNPACK for each attribute, in the second buffer, after a mask") {
        const Record materials = spell_ps2_material(file);
        const Record packet =
            file.record(160, 16).at(0, 0x01000404, 0x6C020200, 4).at(40, 0x01000103, 0x20000000, 0x40404040);
        spell_corners(packet.at(52, 0x78040202) + 56, 12, positions);
        spell_corners(packet.at(104, 0x7E044203) + 108, 4, [](Record vertex, Vec3) { vertex.at(0, 0x80004080); });
        spell_corners(packet.at(124, 0x75040204) + 128, 4, short_uvs);
        check(materials, file.of(1, file.of(0xA, 10, packet.at(144, 0x17000000), 0, 0)), {false, true, false, 1});
    }
    SUBCASE("PXPlus") {
        const Record colour = file.record(0x40, 16).at(0x00, Vec3{1, 0.5F, 0}).at(0x1C, 1.0F);
        const Record logic = file.record(0x10, 16);
        const Record map = file.record(0x40, 16).at(0x00, 0x100, 2);
        const Record materials = file.of(0x1000, file.record(0x20, 16).at(0x08, colour, logic, map));
        const Record packet = file.record(176, 16).at(0, 0x01000104, 0x6C010000, 4, 4, 20);
        spell_corners(packet.at(24, 0x68040004) + 28, 12, positions);
        spell_corners(packet.at(76, 0x69040005) + 80, 6, [](Record vertex, Vec3) { vertex.at(4, half(4096)); });
        spell_corners(packet.at(104, 0x65040006) + 108, 4, short_uvs);
        spell_corners(packet.at(124, 0x64040014) + 128, 8, [](Record vertex, Vec3 at) {
            const int weight = (at.y > 0 ? 3 : 1) << 25;
            vertex.at(0, weight, ((1 << 27) - weight) | 4);
        });
        check(materials, file.of(1, file.of(0x8E0010, 11, packet.at(160, 0x17000000), 2, file.of(1, 0))),
              {true, false, true, 1});
    }
    SUBCASE("the common format in their place") {
        const Record materials = spell_ps2_material(file);
        const Record points = spell_corners(file.record(4 * 44), 44, [](Record vertex, Vec3 at) {
            vertex.at(0, at, 1, quad_weight(at), 0, 1 - quad_weight(at));
        });
        const Record normals = file.of(Vec3{0, 0, 1});
        const Record lists =
            file.of(0x10000, file.record(0x40).at(0x00, 0x1001, 4, 44, points).at(0x20, 0x2, 1, 12, normals));
        const Record corners = file.of(half(0), half(0), half(1), half(0), half(3), half(0), half(2), half(0));
        const Record quads = file.of(0x80000, file.of(0x5, 2, 1, corners));
        file.end_chunk(spell_root(file, nodes, {materials, lists, quads}, 0x24, 0x44));
        check_spelt<nn::playstation2>(file, {true, false, true, 0});
    }
}

} // namespace bindery::test
