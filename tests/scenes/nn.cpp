#include "near.hpp"

#include <bindery/nn/build.hpp>
#include <bindery/nn/scene.hpp>

#include <doctest/doctest.h>

using namespace bindery;
using namespace bindery::nn;
using test::near;

namespace {

/// Has no files, and notes what was asked for or left out.
struct NoAssets : scene::Assets {
    std::vector<std::string> notes;

    std::optional<std::string> find(std::string_view reference) override {
        notes.emplace_back(reference);
        return std::nullopt;
    }
    std::vector<image::Image> pictures(const std::string&) override { return {}; }
    std::vector<std::byte> png(const image::Image&) override { return {}; }
    std::string utf8(std::string_view stored) override { return std::string(stored); }
    void left_out(const std::string& subject, const error&) override { notes.push_back(subject); }
};

constexpr Vec3 tip{1, 2, 3};

Mesh triangle(Vec3 first_corner, bool is_skinned) {
    Mesh mesh{{.normals = true, .weights = is_skinned, .uv_sets = 1}, {}, {0, 1, 2}};
    for (const Vec3 corner : {first_corner, Vec3{4, 0, 0}, Vec3{0, 5, 0}})
        mesh.vertices.push_back(
            {.position = corner, .normal = {0, 0, 1}, .influences = {{{1, 0.25F}, {2, 0.75F}}}, .influence_count = 2});
    return mesh;
}

/// A stretched body, an arm that undoes the stretch and a hand that only follows; a skinned mesh and a rigid one.
struct Figure {
    File<owned, mobile> file{};
    NoAssets assets;

    Figure() {
        auto made = new_model<mobile>();
        REQUIRE(add_node(made, -1, {{0, 1, 0}, {}, {1, 3, 1}}));
        REQUIRE(add_node(made, 0, {{2, 0, 0}, {0, 0, 5000}}));
        REQUIRE(add_node(made, 1, {{0, 2, 1}, {3000, 0, 0}}));
        std::get<0>(made.nodes)[1].type |= node_flag::reset_scaling_y;
        std::get<0>(made.nodes)[2].type |= node_flag::inherit_only_translation;
        REQUIRE(add_mesh<mobile>(made, triangle(tip, true), {.texture = 0}));
        REQUIRE(add_mesh<mobile>(made, triangle(tip, false), {}, 2));
        add_chunk(file, ChunkId::object, made);
    }

    ModelOf<mobile>& model() { return *find<Object>(file); }
};

/// Ten frames at 20 a second, over which one value goes from `first` to `last`.
template <std::size_t Layout, class Value>
NamedMotion motion_of(u32 kind, i32 target, u32 channels, Value first, Value last) {
    Motion<owned> motion{};
    motion.type = kind | repeat::loop | motion_version_2;
    motion.frame_rate = 20.F;
    Track<owned>& track = motion.tracks.emplace_back();
    track.type = channels;
    track.interpolation = (Layout == keys_of::integer ? curve::constant : curve::linear) | repeat::clamp;
    track.target = target;
    motion.end_frame = track.end_frame = track.last_key_frame = 10;
    track.keys.emplace<Layout>() = {{0, first}, {10, last}};
    return {"motion", motion};
}

void show_last_frame(scene::Scene& played) {
    for (const scene::Channel& channel : played.animations.at(0).channels) {
        scene::Trs& local = played.nodes.at(channel.node).local;
        const float* end = channel.values.data() + channel.values.size();
        if (channel.property == scene::Property::rotation)
            local.rotation = {end[-4], end[-3], end[-2], end[-1]};
        else
            (channel.property == scene::Property::scale ? local.scale : local.translation) = {end[-3], end[-2],
                                                                                              end[-1]};
    }
}

Mat4 world(const scene::Scene& in, scene::Index node) {
    return node ? world(in, in.nodes[*node].parent) * scene::to_matrix(in.nodes[*node].local) : scene::identity;
}

/// Where the first vertex of a mesh is, by glTF's rules.
Vec3 first_vertex(const scene::Scene& in, std::size_t mesh) {
    const scene::Primitive& primitive = in.meshes.at(mesh).primitives.at(0);
    const auto node = std::ranges::find(in.nodes, scene::Index{mesh}, &scene::Node::mesh);
    if (!node->skin)
        return scene::transform_point(world(in, static_cast<std::size_t>(node - in.nodes.begin())),
                                      primitive.positions[0]);
    Vec3 sum{};
    for (const auto [joint, weight] : primitive.influences.at(0)) {
        const auto& [bone, inverse_bind] = in.skins.at(*node->skin).joints.at(joint);
        sum = sum + scene::transform_point(world(in, bone) * inverse_bind, primitive.positions[0]) * weight;
    }
    return sum;
}

} // namespace

TEST_CASE_FIXTURE(Figure, "a scene puts vertices where the matrix palette does, whatever nodes inherit") {
    std::array motions{motion_of<keys_of::angle>(category::node, 0, 0x800 | channel::angle_32, 0, 9000)};
    auto made = to_scene(file, assets, motions);
    REQUIRE(made);
    CHECK(made->animations.at(0).channels.at(0).times.back() == 0.5F);
    show_last_frame(*made);

    auto nodes = *rest_pose(model());
    motions[0].motion.type = category::node | repeat::clamp;
    animate(motions[0].motion, 10, nodes);
    std::array<Mat4, 3> palette{};
    fill_palette(nodes, palette);
    const auto moved_by = [&](std::size_t slot) { return scene::transform_point(palette[slot], tip); };
    CHECK(!near(moved_by(1), tip, 0.5F));
    CHECK(near(first_vertex(*made, 0), moved_by(1) * 0.25F + moved_by(2) * 0.75F));
    CHECK(near(first_vertex(*made, 1), moved_by(2)));
}

TEST_CASE_FIXTURE(Figure, "a motion that hides a node shrinks its mesh in one step, and nothing else") {
    const std::array motions{motion_of<keys_of::integer>(category::node, 2, channel::node_hide, 0, 1)};
    const auto made = to_scene(file, assets, motions);
    REQUIRE(made->animations.at(0).channels.size() == 1);
    const scene::Channel& channel = made->animations[0].channels[0];
    CHECK(made->nodes.at(channel.node).mesh == scene::Index{1});
    CHECK(channel.is_stepped);
    CHECK(channel.values.front() == 1);
    CHECK(channel.values.back() == 0);
}

TEST_CASE_FIXTURE(Figure, "morph targets become differences, and their motion weights") {
    auto smiling = model();
    const Draw smile = *add_mesh<mobile>(smiling, triangle(tip + Vec3{0, 1, 0}, true), {});
    MorphTargets<owned, mobile::family> morphs{};
    morphs.targets.emplace_back().vertex_lists.push_back(smiling.vertex_lists[static_cast<u32>(smile.vertex_list)]);
    add_chunk(file, ChunkId::morph_targets, morphs);
    add_chunk(file, ChunkId::morph_names, NameList<owned>{{}, {}, {{0, "smile"}}});

    const std::array motions{motion_of<keys_of::scalar>(category::morph, 0, channel::morph_weight, 0.F, 0.5F)};
    const auto made = to_scene(file, assets, motions);
    REQUIRE(made);
    CHECK(made->meshes.at(0).target_names == std::vector<std::string>{"smile"});
    CHECK(near(made->meshes[0].primitives.at(0).targets.at(0).positions.at(0), {0, 1, 0}));
    CHECK(made->meshes.at(1).primitives.at(0).targets.at(0).positions.empty());
    CHECK(made->animations.at(0).channels.at(0).property == scene::Property::weights);
    CHECK(made->animations[0].channels[0].values.back() == 0.5F);
}

TEST_CASE_FIXTURE(Figure, "names and textures come from the other chunks, and what is left out is named") {
    add_chunk(file, ChunkId::node_names, NameList<owned>{{}, {}, {{2, "hand"}, {7, "nothing"}}});
    TextureList<owned> textures{};
    textures.textures.emplace_back().name = "skin.dds";
    add_chunk(file, ChunkId::textures, textures);
    const std::array motions{motion_of<keys_of::scalar>(category::material, 0, 0x1000, 0.F, 1.F)};
    const auto made = to_scene(file, assets, motions);
    CHECK(made->nodes.at(1).name == "node 1");
    CHECK(made->nodes.at(2).name == "hand");
    CHECK(made->animations.empty());
    CHECK(assets.notes == std::vector<std::string>{"motion", "skin.dds"});
}

TEST_CASE_FIXTURE(Figure, "colours that a shader takes as parameters are not shown") {
    Mesh tinted = triangle(tip, false);
    tinted.has.colours = true;
    REQUIRE(add_mesh<mobile>(model(), tinted, {.emission = {0, 1, 0}}));
    const auto plain = to_scene(file, assets);
    CHECK(plain->meshes.at(2).primitives.at(0).colours.size() == 3);
    CHECK(plain->materials.at(2).emission.g == doctest::Approx(1));

    EffectList<owned> effects{};
    effects.files.push_back({0, "CharacterMaterial.fx"});
    add_chunk(file, ChunkId::effects, effects);
    const auto shaded = to_scene(file, assets);
    CHECK(shaded->meshes.at(2).primitives.at(0).colours.empty());
    CHECK(shaded->materials.at(2).emission.g == 0);
}
