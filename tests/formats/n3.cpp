// N3 layouts as bytes spelled out from their descriptions, and every family made from nothing.
#include <bindery/identify.hpp>
#include <bindery/n3/formats.hpp>
#include <support/corpus.hpp>
#include <support/spelling.hpp>

#include <doctest/doctest.h>

namespace {

using namespace bindery;
using namespace bindery::test;

/// Reads a file, and checks that both storages give its bytes back, and survive its prefixes.
template <template <class> class Format> Format<owned> exact(byte_span file, options given = {}) {
    std::vector<std::byte> scratch(file.size());
    given.scratch = scratch;
    auto document = read<Format>(file, given);
    REQUIRE(outcome(document) == "ok");
    CHECK(in_hex(write(*document)) == in_hex(file));
    CHECK(in_hex(write(*view<Format>(file, given))) == in_hex(file));
    std::size_t wrong_prefixes = 0;
    for (std::size_t size = 0; size < file.size(); ++size) {
        const std::vector<std::byte> prefix(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
        const auto shorter = read<Format>(prefix, given);
        wrong_prefixes += outcome(shorter) != outcome(view<Format>(prefix, given)) ||
                          (shorter && in_hex(write(*shorter)) != in_hex(prefix));
    }
    CHECK(wrong_prefixes == 0);
    return *std::move(document);
}

Spelling transform() { return Spelling().str("t").f32s(1, 2, 3, 0, 0, 0, 1, 1, 1, 1).i32s(0, 0, 0); }

Spelling texture(u32 format, int width, int height, int mips, std::size_t bytes, int version = 3) {
    return Spelling().str("").raw("NTF").u8s(version).i32s(width, height, format, mips).fill(bytes, 0x5A);
}
constexpr u32 dxt1 = 0x31545844, dxt5 = 0x35545844;

TEST_CASE("texture sizes follow from the header") {
    const auto mipped = exact<n3::Texture>(texture(dxt5, 32, 8, 1, 256 + 64 + 2 * 64));
    CHECK((mipped.levels.size() == 320 && mipped.legacy.size() == 128));
    CHECK(exact<n3::Texture>(texture(dxt1, 12, 12, 1, 72 + 32 + 2 * 36, 7)).levels.size() == 104);
    for (const u32 format : {20U, 21U, 22U, 23U, 24U, 25U, 26U})
        CHECK(exact<n3::Texture>(texture(format, 8, 8, 1,
                                         80 * (format == 20   ? 3U
                                               : format <= 22 ? 4U
                                                              : 2U)))
                  .legacy.empty());
    CHECK(read<n3::Texture>(texture(dxt5, 1024, 4, 0, 4096 + 2048 + 131072))->legacy.size() == 2048 + 131072);
    CHECK(read<n3::Texture>(texture(23, 512, 4, 0, 4096 + 131072))->legacy.size() == 131072);
    CHECK(outcome(read<n3::Texture>(texture(26, 4, 4, 0, 32, 9))) ==
          "version at 0x7: unknown texture version (found 9)");
}

TEST_CASE("a collection is split by sizes, whatever its pixels spell") {
    Spelling file = texture(26, 4, 4, 0, 0).append(texture(26, 4, 4, 0, 8)).append(texture(26, 4, 4, 0, 32));
    CHECK(exact<n3::Textures>(file).textures.size() == 2);
    CHECK(path_of(read<n3::Textures>(file.fill(5)).error()).starts_with("textures[2]"));
}

TEST_CASE("light maps keep the order of their blocks, and negative offsets") {
    const Spelling block = Spelling().i32s(1, 0, 1).append(texture(26, 4, 4, 1, 32));
    const auto maps = exact<n3::LightMaps>(Spelling().i32s(0, 88, 0, -1, 20).append(block).append(block));
    REQUIRE(maps.patches.size() == 4);
    CHECK((maps.patches[0].maps->front().z == 1 && !maps.patches[1].maps && maps.patches[2].negative_offset == -1));
}

/// The game's own loop.
Spelling enciphered(Spelling plain, u32 state = 0x0816, u32 multiplier = 0x6081, u32 increment = 0x1608) {
    for (std::byte& each : plain.bytes) {
        each ^= static_cast<std::byte>(state >> 8);
        state = ((state + static_cast<u32>(each)) * multiplier + increment) & 0xFFFF;
    }
    return plain;
}

TEST_CASE("a table has eleven column types") {
    const Spelling plain = Spelling()
                               .i32s(11, 6, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 1, 42)
                               .u8s(-1, 200)
                               .i16s(-2, 60000)
                               .i32s(-3)
                               .str("\xB0\xA1")
                               .f32s(0.5)
                               .f64s(0.1)
                               .i32s(-4, -1, 0, 1);
    auto table = exact<n3::Table>(enciphered(plain));
    auto& cells = table.content->cells;
    CHECK(cells.get<u16>(0, 4) == 60000);
    CHECK(cells.get<std::string_view>(0, 6) == "\xB0\xA1");
    CHECK(cells.get<f64>(0, 8) == 0.1);
    CHECK(cells.get<i64>(0, 9) == -4);
    CHECK(cells.get<u64>(0, 10) == u64{1} << 32);
    CHECK((!cells.get<i32>(0, 0) && !cells.get<u32>(1, 0) && !cells.set(0, 0, 1.0F)));
    CHECK(cells.set(0, 6, std::string_view("a longer text")));
    CHECK(read<n3::Table>(*write(table))->content->cells.get<f32>(0, 7) == 0.5F);

    CHECK(exact<n3::Table>(enciphered(plain, 0x0418, 0x8041, 0x1804)).cipher_start == 0x0418);
    const Spelling own = enciphered(plain, 0x1234, 0x5679, 0x9ABC);
    CHECK(outcome(read<n3::Table>(own)).find("unknown cipher") != std::string::npos);
    exact<n3::Table>(
        own, {.parameters = {{"cipher_start", 0x1234}, {"cipher_multiplier", 0x5679}, {"cipher_increment", 0x9ABC}}});
}

TEST_CASE("a table in the block format keeps whole blocks after an edit") {
    auto table = exact<n3::Table>(Spelling(std::endian::big)
                                      .i32s(0x4C26437F, 0x80F15798, 0x79FCAF26, 0x86D6208E, 0x15, 0x114F7756,
                                            0xA2179EF2, 0x0F619462, 0xAA129E90, 0xEEFB70F6, 0x230D94BD));
    CHECK(table.content->cells.append_row({u32{1}, std::string_view("one")}));
    CHECK(exact<n3::Table>(*write(table)).content->cells.get<std::string_view>(0, 1) == "one");
}

Spelling effect_part(int type, int version, int base) {
    Spelling part = Spelling()
                        .i32s(type)
                        .f32s(0.5)
                        .u8s(version, base)
                        .f32s(2)
                        .fill(base >= 3 ? 8 : 0)
                        .u8s(type)
                        .fill(36 + 1 + 12)
                        .i32s(1)
                        .f32s(30)
                        .fixed("fx\\a", 260);
    if (base < 2) part.i32s(1);
    part.i32s(5, 6).f32s(0.25, 0.75);
    if (base >= 2) part.i32s(0x1C7);
    return base >= 4 ? part.fixed("fx\\b", 260) : part;
}

Spelling effect(int version, const Spelling& part, std::size_t slots) {
    return Spelling().i32s(version).f32s(1, 2).u8s(0).append(part).fill(4 * (slots - 1));
}

TEST_CASE("effect bundles of every version") {
    const Spelling ground = effect_part(4, 0, 0).f32s(1, 2, 3, 4).u8s(1);
    const auto oldest = exact<n3::Effect>(effect(0, ground, 8));
    const auto& base = std::get<4>(oldest.slots[0].part).base;
    CHECK((oldest.slots.size() == 8 && base.alpha_blending == 1U && base.source_blend == 5 && base.fade_in == 0.75F &&
           !base.render_flags));
    CHECK(exact<n3::Effect>(effect(1, ground, 26)).slots.size() == 26);
    CHECK(exact<n3::Effect>(effect(2, ground, 16).u8s(1)).is_static == 1);
    for (std::size_t ending = 40; ending < 50; ++ending) {
        const Spelling file = effect(3, ground, 16).u8s(0).fill(ending);
        if (ending == 44 || ending == 45)
            CHECK(exact<n3::Effect>(file).extension.size() == ending - 40);
        else
            CHECK(!read<n3::Effect>(file));
    }
    CHECK(outcome(read<n3::Effect>(effect(4, ground, 26))) == "version at 0x0: unknown bundle version (found 4)");
}

TEST_CASE("each version of an effect part adds its fields") {
    // The bytes of each version's body; particles have no colours, path or spread here.
    const std::vector<std::vector<std::size_t>> sizes{{0, 0, 0, 82, 86, 98, 99, 100, 113, 121, 126, 138},
                                                      {17, 17, 17, 18, 34, 98, 99, 100, 113, 125},
                                                      {281, 281, 282, 294, 298, 310, 311, 312, 313, 573},
                                                      {17, 21, 22, 23}};
    for (int type = 1; type <= 4; ++type) {
        const auto& of_type = sizes[static_cast<std::size_t>(type - 1)];
        for (std::size_t version = 0; version <= of_type.size(); ++version) {
            const std::size_t size = version < of_type.size() ? of_type[version] : 0;
            const Spelling file =
                effect(0, effect_part(type, static_cast<int>(version), static_cast<int>(version % 5)).fill(size), 8);
            const auto bundle = read<n3::Effect>(file);
            if (size != 0)
                CHECK(in_hex(write(*bundle)) == in_hex(file));
            else
                CHECK(outcome(bundle).find("unknown part version") != std::string::npos);
        }
    }
}

Spelling collision(int cell) {
    Spelling block = Spelling()
                         .f32s(256, 128)
                         .i32s(1)
                         .f32s(0, 0, 0, 1, 0, 0, 0, 0, 1)
                         .i32s(3, 1)
                         .i16s(0)
                         .i32s(1, 0, 1, 2)
                         .fill(15 * 4);
    return block.fill(static_cast<std::size_t>(256 / cell * (128 / cell) - 1) * 4);
}

Spelling zone_shape() { return Spelling().i32s(0x41B).append(transform()).str("").str("").i32s(0, 1, 0, 0, 0, 0); }

TEST_CASE("the grid cell and the kind of header are inferred") {
    for (const int cell : {4, 8, 16, 32, 64, 128}) {
        const Spelling file = Spelling().i32s(0).str("zone").append(collision(cell)).i32s(1).append(zone_shape());
        const auto zone = read<n3::ZoneObjects>(file);
        CHECK((zone->grid_cell == cell && zone->header == n3::ZoneHeader::named));
        CHECK(in_hex(write(*zone)) == in_hex(file));
        CHECK(static_cast<bool>(read<n3::ZoneObjects>(file, {.parameters = {{"grid_cell", 16}}})) == (cell == 16));
    }
    CHECK(exact<n3::ZoneObjects>(collision(128).i32s(0)).header == n3::ZoneHeader::bare);
    const auto scrambled = exact<n3::ZoneObjects>(Spelling()
                                                      .str("name")
                                                      .i32s(0)
                                                      .append(collision(64))
                                                      .i32s(2)
                                                      .append(zone_shape())
                                                      .str("one")
                                                      .append(zone_shape())
                                                      .str("two"));
    CHECK(
        (scrambled.shapes[1].first_tag->view() == "one" && scrambled.collision.cells[0].subcells[0].faces[0][2] == 2));
}

TEST_CASE("a server map may end early, and has warps of two sizes") {
    const Spelling map = Spelling().i32s(2).f32s(4, 1, 2, 3, 4).append(collision(128)).i32s(0).i16s(1, 1, 0, 7);
    const Spelling warp =
        Spelling().i32s(0, 1).i16s(9).fixed("gate", 32).fixed("", 258).i32s(500).i16s(21, 0).f32s(1, 2, 3, 4);
    CHECK(!exact<n3::ServerMap>(map).respawns);
    CHECK(std::get<0>(*exact<n3::ServerMap>(Spelling(map).append(warp)).warps)[0].price == 500);
    CHECK(std::get<1>(*exact<n3::ServerMap>(Spelling(map).append(warp).i16s(2, 0)).warps)[0].nation == 2);
}

TEST_CASE("a terrain has light maps, rivers and ponds") {
    const Spelling water = Spelling().f32s(1, 2, 3, 0, 1, 0).i32s(-1).f32s(4, 5, 6, 7);
    Spelling file = Spelling().i32s(2).str("zone").i32s(9);
    for (int i = 0; i < 81; ++i) file.f32s(i).i32s(0x80000000U | 5 << 11 | 3 << 1 | 1);
    file.f32s(40, 46).fill(81).fixed("zone", 260).i32s(1, 1).fixed("dtex\\a.gtt", 260).i16s(0, 7);
    file.i32s(1).i16s(-2, 3).append(texture(26, 16, 16, 1, 2 * (256 + 64 + 16)));
    file.i32s(1, 4).append(water).append(water).append(water).append(water).i32s(0).str({"r\0", 2});
    file.i32s(2, 0, 1, 1).str("p").append(water).f32s(0.5).i32s(0);
    const auto terrain = exact<n3::Terrain>(file);
    CHECK((terrain.vertices[80].height == 80 && terrain.vertices[0].tile.get<"tile_1">() == 5 &&
           terrain.vertices[0].tile.get<"turn_1">() == 3));
    CHECK((terrain.light_maps[0].x == -2 && terrain.light_maps[0].texture.width == 16));
    CHECK((terrain.rivers[0].vertices[3].colour == 0xFFFFFFFF && terrain.rivers[0].vertices[3].second_uv.y == 7));
    CHECK((!terrain.ponds[0].row_width && terrain.ponds[1].wave_height == 0.5F));
}

Spelling control_fields(std::string_view id) {
    return Spelling().str(id).i32s(1, 2, 3, 4, 5, 6, 7, 8, 9, 10).str("tip").str("").str("");
}

Spelling labels(int version, bool spacing) {
    Spelling file = Spelling().str("").i16s(2, version);
    for (int i = 0; i < 2; ++i) {
        file.i32s(6).str("").i16s(0, version).append(control_fields("label")).str("Arial").i32s(10, 1, -1).str("text");
        if (spacing) file.i32s(3);
    }
    return file.append(control_fields("root"));
}

TEST_CASE("line spacing follows the node version, or its inverse") {
    for (const int version : {0, 1})
        for (const bool spacing : {false, true}) {
            const auto screen = exact<n3::Interface>(labels(version, spacing));
            CHECK(std::get<n3::Label<owned>>(screen.root.children[1].body).line_spacing.has_value() == spacing);
            CHECK((screen.spacing_present == n3::Spacing::by_version) == (spacing == (version == 1)));
        }
    CHECK(!read<n3::Interface>(labels(1, true), {.parameters = {{"spacing_present", 0}}}));
    CHECK(!exact<n3::Interface>(labels(0, false), {.parameters = {{"file_version", 1097}}}).root.version);
    CHECK(outcome(read<n3::Interface>(labels(3, true))) == "root.version at 0x6: unknown node version (found 3)");
    CHECK(outcome(read<n3::Interface>(Spelling().str("").i16s(1, 1).i32s(11).fill(200))) ==
          "root.children[0].type at 0x8: unknown type of control (found 11)");
}

TEST_CASE("inference does not explain away a damaged ending") {
    const Spelling blank = Spelling().fill(4 + 40 + 12);
    const Spelling file =
        Spelling().str("").i32s(1, 6).str("").i32s(0).append(blank).str("").i32s(-1).str("").append(blank).fill(4);
    CHECK(read<n3::Interface>(file).error().cause == cause::trailing_bytes);
    CHECK(outcome(read<n3::Interface>(file, {.parameters = {{"spacing_present", 1}}})) == "ok");
}

TEST_CASE("optional tails tell absent from empty") {
    const Spelling character = transform().str("").str("").str("a.n3joint").i32s(0, 0).str("").i32s(-1, -1, -1, -1);
    CHECK(!exact<n3::Character>(character).effects);
    CHECK(exact<n3::Character>(Spelling(character).str("").str("skin")).effects->empty());
    CHECK(exact<n3::Character>(Spelling(character).fill(16, 0xFF)).unused_ranges);
    const Spelling plug = Spelling().str("cloak").i32s(1, 3).fill(12 + 64 + 12 + 92).str("m").str("");
    CHECK(!exact<n3::Plug>(plug).trace_steps);
    CHECK(
        exact<n3::Plug>(Spelling(plug).i32s(4, -1).f32s(0, 1).i32s(1).str("glow").fill(28)).effect_mesh->name.view() ==
        "glow");
}

TEST_CASE("a sky's schedule stays in file order") {
    const auto sky = exact<n3::Sky>(
        Spelling().fill(40).i32s(2).str("dusk").i32s(1, 60000, 0, 0).f32s(1).str("dawn").i32s(-1, 100, 0, 0).f32s(1));
    CHECK((sky.schedule[0].time == 60000 && sky.schedule[1].time == 100));
}

TEST_CASE("bitmaps may be top-down with padded rows, but not run-length encoded") {
    const auto bmp = [](int compression) {
        return Spelling().raw("BM").i32s(62, 0, 54, 40, 1, -2).i16s(1, 24).i32s(compression).fill(20).fill(8, 7);
    };
    CHECK(exact<image::Bmp>(bmp(0)).rows.size() == 8);
    CHECK(outcome(read<image::Bmp>(bmp(1))).find("run-length") != std::string::npos);
    const auto tga = [](int type) {
        return Spelling().u8s(2, 0, type).fill(9).i16s(1, 1).u8s(24, 0x20).raw("id").u8s(1, 2, 3);
    };
    CHECK(exact<image::Tga>(tga(2)).id.view() == "id");
    CHECK(outcome(read<image::Tga>(tga(10))).find("run-length") != std::string::npos);
}

template <class Document> void fill_in(Document&) {}
void fill_in(n3::Table<owned>& table) { table.content->cells = owned_table({cell_type::uint32}); }
void fill_in(n3::Effect<owned>& effect) { effect.slots.resize(16); }
void fill_in(n3::Terrain<owned>& terrain) {
    terrain.side = 9, terrain.vertices.resize(81), terrain.patches.resize(1), terrain.grass.resize(81);
}
void fill_in(n3::ServerMap<owned>& map) { map.side = 1, map.heights = {2}, map.tile_events = {1}; }

template <class Owned> struct family;
template <template <class> class Format> struct family<Format<owned>> {
    static void is_exact(byte_span file) { exact<Format>(file); }

    static bool is_exact_from_a_view(byte_span file) {
        std::vector<std::byte> scratch(file.size());
        const auto copy = write(*view<Format>(file, {.scratch = scratch}));
        return copy && copy->size() == file.size() && std::memcmp(copy->data(), file.data(), file.size()) == 0;
    }
};

TEST_CASE("every family can be made from nothing") {
    n3::for_each_format<owned>([]<class Document>(const std::string& name) {
        CAPTURE(name);
        Document document{};
        fill_in(document);
        const auto file = write(document);
        REQUIRE(outcome(file) == "ok");
        family<Document>::is_exact(*file);
    });
}

CORPUS_TEST_CASE("every real N3 file is exact from a view") {
    std::size_t count = 0;
    n3::for_each_format<owned>([&count]<class Document>(const std::string& name) {
        for (const auto& path : corpus_files({"." + name})) {
            CAPTURE(path);
            const auto file = read_file(path);
            if (identify(file, path.string()).format == name) CHECK(family<Document>::is_exact_from_a_view(file));
            ++count;
        }
    });
    CHECK(count != 0);
}

} // namespace
