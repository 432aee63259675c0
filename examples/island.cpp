// Makes a small Knight Online game folder from nothing: a zone with ground, sea and shapes, and a skinned serpent.
// `bindery convert FOLDER/Zones/island.gtd island.glb` then gives the scene in the README's picture.
#include "save.hpp"

#include <bindery/n3/cells.hpp>
#include <bindery/n3/ground.hpp>
#include <bindery/n3/pixels_encode.hpp>
#include <bindery/n3/pose.hpp>

#include <numbers>

using namespace bindery;

constexpr float pi = std::numbers::pi_v<float>;
constexpr float extent = 256;

static float number(auto count) { return static_cast<float>(count); }

/// From 0 to 1, the same on every run.
static float noise(u32 seed) {
    for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 15) * 0x2C1B3C6D;
    return number(seed >> 16) / 65535;
}

static float height(float x, float z) {
    const auto hill = [=](float at_x, float at_z, float radius) {
        return std::exp(-std::pow(std::hypot(x - at_x, z - at_z) / radius, 2.F));
    };
    const float ripples = std::sin(x / 9 + 2 * std::sin(z / 17)) * std::cos(z / 11);
    return hill(128, 140, 78) * (26 + 4 * ripples) + 30 * hill(100, 160, 26) + 15 * hill(196, 100, 22) - 8;
}

static Vec3 ground_colour(float x, float z) {
    const float y = height(x, z);
    const auto above = [y](float level, float width) { return std::clamp((y - level) / width, 0.F, 1.F); };
    Vec3 colour = scene::lerp({10, 70, 130}, {240, 220, 165}, above(-7, 7));
    colour = scene::lerp(colour, {95, 160, 70}, above(2, 2.5F));
    return scene::lerp(colour, {150, 140, 130}, above(22, 8));
}

/// `colour_at(u, v)` gives red, green and blue from 0 to 255.
static n3::Texture<owned> paint(u32 side, auto colour_at) {
    auto picture = image::Image::blank(side, side);
    for (u32 i = 0; i < side * side; ++i) {
        const u32 row = i / side;
        const Vec3 c = colour_at((number(i % side) + .5F) / number(side), (number(row) + .5F) / number(side));
        picture.pixels[i] = {static_cast<u8>(c.x), static_cast<u8>(c.y), static_cast<u8>(c.z), 255};
    }
    return *n3::encode(picture, {.format = image::PixelFormat::x8r8g8b8});
}

static n3::Texture<owned> stripes(Vec3 first, Vec3 second, float count) {
    return paint(64, [=](float, float v) { return std::sin(v * count * pi) > 0 ? first : second; });
}

static n3::Textures<owned> colour_map() {
    n3::Textures<owned> map{};
    for (const float x : {0.F, 128.F})
        for (const float z : {128.F, 256.F})
            map.textures.push_back(
                paint(128, [=](float u, float v) { return ground_colour(x + 128 * u, z - 128 * v); }));
    return map;
}

static n3::Terrain<owned> terrain() {
    n3::Terrain<owned> land{};
    land.side = 65;
    for (float x = 0; x <= extent; x += n3::tile_metres)
        for (float z = 0; z <= extent; z += n3::tile_metres) {
            land.vertices.push_back({height(x, z), {}});
            auto& tile = land.vertices.back().tile;
            tile.set<"tile_1">(n3::no_tile);
            tile.set<"tile_2">(n3::no_tile);
        }
    land.grass.resize(land.vertices.size());
    n3::Pond<owned>& sea = land.ponds.emplace_back();
    sea.row_width = 2;
    sea.texture = "sea.dxt";
    sea.wave_height = 0.2F;
    for (const float z : {extent, 0.F})
        for (const float x : {0.F, extent})
            sea.vertices.push_back({{x, 0, z}, {0, 1, 0}, 0x80FFFFFF, {x / 32, z / 32}, {}});
    return land;
}

/// Spins an outline of radii and heights about the y axis.
static n3::ProgressiveMesh<owned> lathe(const std::vector<Vec2>& outline) {
    constexpr int sides = 10;
    n3::ProgressiveMesh<owned> mesh{};
    for (const auto [radius, y] : outline)
        for (int side = 0; side <= sides; ++side) {
            const Vec3 out{std::cos(2 * pi * number(side) / sides), 0, std::sin(2 * pi * number(side) / sides)};
            const auto here = static_cast<int>(mesh.vertices.size());
            mesh.vertices.push_back(
                {out * radius + Vec3{0, y, 0}, out, {number(side) / sides, 1 - y / outline.back().y}});
            if (side == 0 || here <= sides) continue;
            for (const int back : {sides + 2, 1, 0, sides + 2, 0, sides + 1})
                mesh.indices.push_back(static_cast<u16>(here - back));
        }
    mesh.least_vertex_count = static_cast<i32>(mesh.vertices.size());
    mesh.least_index_count = static_cast<i32>(mesh.indices.size());
    return mesh;
}

static n3::ZoneObjects<owned> objects() {
    n3::ZoneObjects<owned> zone{};
    zone.collision.width = zone.collision.length = extent;
    const auto plant = [&zone](const std::string& name, float x, float z, float size) {
        n3::Shape<owned>& shape = zone.shapes.emplace_back().shape;
        shape.transform = {name, {x, height(x, z) - 1, z}, scene::no_rotation, scene::unit_scale * size, {}, {}, {}};
        n3::ShapePart<owned>& part = shape.parts.emplace_back();
        part.mesh = "object\\" + name + ".n3pmesh";
        part.textures.push_back("object\\" + name + ".dxt");
    };
    plant("lighthouse", 194, 102, 1);
    for (u32 i = 0; i < 900; i += 3) {
        const float x = 176 * noise(i);
        const float z = extent * noise(i + 1);
        if (height(x, z) > 4 && height(x, z) < 22) plant("fir", x, z, 0.7F + 0.6F * noise(i + 2));
    }
    for (const n3::Face& face : n3::wall_faces({8, 0, 8}, {248, 0, 8})) zone.collision.faces.push_back(face);
    return zone;
}

constexpr int serpent_joints = 8;
constexpr float joint_length = 6;

/// A chain that stands straight at frame 0, the bind pose, and sways from frame 10 to frame 40.
static n3::Skeleton<owned> spine() {
    n3::Skeleton<owned> skeleton{};
    n3::Joint<owned>* joint = &skeleton.root;
    for (int i = 0; i < serpent_joints; ++i) {
        if (i > 0) joint = &joint->children.emplace_back();
        joint->transform.name = "spine " + std::to_string(i);
        joint->transform.position.y = i > 0 ? joint_length : 0;
        joint->transform.rotation_keys.rate = 3.F;
        const float bend = i < 4 ? 0.25F - 0.2F * number(i) : 0.6F;
        for (const float share : {0.F, 1.F, 0.7F, 1.2F, 1.F})
            joint->transform.rotation_keys.rotations.push_back(scene::turn({0, 0, 1}, -bend * share));
    }
    return skeleton;
}

static n3::Skins<owned> serpent_skin() {
    std::vector<Vec2> outline;
    for (const float radius :
         {3.6F, 3.5F, 3.3F, 3.1F, 2.9F, 2.7F, 2.5F, 2.3F, 2.2F, 2.1F, 2.F, 2.F, 2.2F, 3.4F, 3.2F, 2.F, 0.F})
        outline.push_back({radius, joint_length / 2 * number(outline.size())});
    const n3::ProgressiveMesh<owned> body = lathe(outline);
    n3::Skins<owned> skins{};
    n3::Skin<owned>& skin = skins.levels[0];
    skin.indices = skin.uv_indices = body.indices;
    for (const auto& [position, normal, uv] : body.vertices) {
        skin.vertices.push_back({position, normal});
        skin.uvs.push_back(uv);
        const float along = std::clamp(position.y / joint_length - 0.5F, 0.F, serpent_joints - 1.F);
        const i32 lower = std::min(static_cast<i32>(along), serpent_joints - 2);
        const float share = along - number(lower);
        skin.influences.push_back({position, {}, {}, {lower, lower + 1}, {1 - share, share}});
    }
    return skins;
}

static int save_serpent(const std::filesystem::path& folder) {
    n3::Character<owned> serpent{};
    serpent.transform.name = "serpent";
    serpent.transform.position = {92, -4, 44};
    serpent.skeleton = "chr\\serpent.n3joint";
    serpent.parts = {"chr\\serpent.n3cpart"};
    serpent.clips = "chr\\serpent.n3anim";
    n3::Clips<owned> list{};
    n3::Clip<owned>& sway = list.clips.emplace_back();
    sway.name = "sway";
    sway.start = 10;
    sway.end = 40;
    const n3::Part<owned> body{"body", 0, {}, "chr\\serpent.dxt", "chr\\serpent.n3cskins"};
    return save(serpent, folder / "serpent.n3chr") || save(spine(), folder / "serpent.n3joint") ||
           save(list, folder / "serpent.n3anim") || save(body, folder / "serpent.n3cpart") ||
           save(serpent_skin(), folder / "serpent.n3cskins") ||
           save(stripes({250, 170, 40}, {200, 90, 30}, 16), folder / "serpent.dxt");
}

int main(int argc, char** argv) {
    if (argc != 2) return usage("island FOLDER");
    const std::filesystem::path game = argv[1];
    std::error_code unneeded; // A folder that cannot be made fails its first save.
    for (const char* folder : {"Zones", "Object", "Chr", "Misc/River"}) create_directories(game / folder, unneeded);

    // Writing never rebuilds derived data.
    n3::Terrain<owned> land = terrain();
    if (const auto patches = n3::rebuild_patch_bounds(land); !patches) return fail("terrain", patches.error());
    n3::ZoneObjects<owned> zone = objects();
    if (const auto cells = n3::rebuild_cells(zone); !cells) return fail("objects", cells.error());

    const auto fir = lathe({{.5F, 0}, {.5F, 2.5F}, {3.2F, 2.5F}, {1.2F, 6}, {2.4F, 6}, {0, 11}});
    const auto lighthouse =
        lathe({{5.5F, 0}, {3.5F, 28}, {5.5F, 29}, {5.5F, 30}, {2.5F, 30}, {2.5F, 35}, {4, 35}, {0, 40}});
    return save(land, game / "Zones/island.gtd") || save(zone, game / "Zones/island.opd") ||
           save(colour_map(), game / "Zones/island.tct") || save(fir, game / "Object/fir.n3pmesh") ||
           save(lighthouse, game / "Object/lighthouse.n3pmesh") ||
           save(stripes({45, 115, 60}, {30, 90, 50}, 4), game / "Object/fir.dxt") ||
           save(stripes({215, 50, 45}, {250, 250, 245}, 8), game / "Object/lighthouse.dxt") ||
           save(stripes({40, 160, 205}, {48, 168, 210}, 4), game / "Misc/River/sea.dxt") || save_serpent(game / "Chr");
}
