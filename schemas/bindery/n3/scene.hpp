#pragma once

#include <bindery/n3/scene_keys.hpp>
#include <bindery/n3/scene_meshes.hpp>

#include <variant>

/// Meshes, shapes, characters and zones as right-handed scenes: `to_scene(document, assets)`.
namespace bindery::n3 {

/// A document that another one refers to.
using Linked = std::variant<ProgressiveMesh<owned>, Mesh<owned>, Skins<owned>, Part<owned>, Plug<owned>,
                            Skeleton<owned>, Clips<owned>, Terrain<owned>, ZoneObjects<owned>>;

class Assets : public scene::Assets {
public:
    /// The file beside the converted one that has its stem and this extension, such as ".tct".
    virtual std::optional<std::string> find_companion(std::string_view extension) = 0;
    /// Reads a file that was found, in the format that its extension names.
    virtual std::optional<Linked> open(const std::string& file) = 0;
};

namespace detail {

class SceneBuilder : public scene::Builder {
    using Index = scene::Index;

public:
    explicit SceneBuilder(n3::Assets& source) : Builder(source), files_(source) {}

    /// A mesh or a skin on its own.
    void add(const Geometry auto& geometry) {
        std::string label;
        if constexpr (requires { geometry.name; }) label = name(geometry.name);
        result<scene::Primitive> primitive = to_primitive(geometry);
        if (!primitive) fail(primitive.error());
        add_node({.name = label, .mesh = add_mesh(label, *std::move(primitive))});
    }

    void add(const Part<owned>& part, Index parent = {}, Index skin = {}) {
        const Index mesh = mesh_for(part.skins, material_for(part.material, part.texture));
        add_node({.name = name(part.name), .parent = skin ? Index{} : parent, .mesh = mesh, .skin = skin});
    }

    void add(const Plug<owned>& plug, Index parent = {}) {
        scene::Primitive primitive = load_mesh(find(plug.mesh));
        primitive.material = material_for(plug.material, plug.texture);
        scene::transform(primitive, plug_matrix(plug));
        add_node({.name = name(plug.name), .parent = parent, .mesh = add_mesh(stem(plug.mesh), std::move(primitive))});
    }

    void add(const Shape<owned>& shape, Index parent = {}) {
        const std::size_t node = add_node({name(shape.transform.name), parent, stance(shape.transform)});
        add_channels(*this, shape_keys_, {&shape.transform, nullptr, node, node}, whole_stretch(shape.transform));
        for (const ShapePart<owned>& part : shape.parts) {
            const std::size_t material =
                material_for(part.material, part.textures.empty() ? "" : part.textures[0].view());
            add_node({stem(part.mesh), node, {part.pivot}, mesh_for(part.mesh, material)});
        }
    }

    void add(const Character<owned>& character) {
        const std::size_t root = add_node({name(character.transform.name), {}, stance(character.transform)});
        const auto skeleton = load<Skeleton>(find(character.skeleton));
        const std::vector<Mover> joints = skeleton ? add_joints(*skeleton, root) : std::vector<Mover>{};
        const Index skin = skeleton ? add_skin(*skeleton, joints) : Index{};
        for (const auto& reference : character.parts)
            if (const auto part = load<Part>(find(reference))) add(*part, root, skin);
        for (const auto& reference : character.plugs) {
            const auto plug = load<Plug>(find(reference));
            if (!plug || plug->joint < 0) continue;
            const auto joint = static_cast<std::size_t>(plug->joint);
            add(*plug, joint < joints.size() ? joints[joint].rotating_node : root);
        }
        if (skeleton) add_clips(load<Clips>(find(character.clips)).value_or(Clips<owned>{}), joints);
    }

    void add(const Terrain<owned>& terrain) {
        add_ground(terrain);
        if (const auto objects = load<ZoneObjects>(files_.find_companion(".opd"))) add_objects(*objects);
    }

    void add(const ZoneObjects<owned>& objects) {
        if (const auto terrain = load<Terrain>(files_.find_companion(".gtd"))) add_ground(*terrain);
        add_objects(objects);
    }

    result<scene::Scene> finish() {
        if (!shape_keys_.channels.empty()) scene.animations.push_back(std::move(shape_keys_));
        scene::mirror_z(scene);
        return Builder::finish();
    }

private:
    n3::Assets& files_;
    std::map<std::pair<std::array<u32, sizeof(Material) / 4>, std::string>, std::size_t> materials_;
    std::map<std::pair<std::string, std::size_t>, std::size_t> meshes_;
    scene::Animation shape_keys_{"shapes"};

    std::size_t add_node(scene::Node node) { return scene::add(scene.nodes, std::move(node)); }

    std::size_t add_mesh(std::string label, scene::Primitive primitive) {
        scene::Mesh mesh{std::move(label)};
        if (afford(primitive)) mesh.primitives.push_back(std::move(primitive));
        return scene::add(scene.meshes, std::move(mesh));
    }

    std::optional<std::string> find(std::string_view reference) {
        return reference.empty() || !afford(1) ? std::nullopt : assets.find(reference);
    }

    template <template <class> class Format> std::optional<Format<owned>> load(const std::optional<std::string>& file) {
        std::optional<Linked> linked = file ? files_.open(*file) : std::nullopt;
        if (!linked) return std::nullopt;
        if (auto* document = std::get_if<Format<owned>>(&*linked)) return std::move(*document);
        assets.left_out(*file, invalid("it is not the kind of file that is needed here"));
        return std::nullopt;
    }

    /// Cloaks name a plain mesh where other plugs name a progressive one, so any kind will do.
    scene::Primitive load_mesh(const std::optional<std::string>& file) {
        const std::optional<Linked> linked = file ? files_.open(*file) : std::nullopt;
        if (!linked) return {};
        const auto convert = []<class Document>(const Document& document) -> result<scene::Primitive> {
            if constexpr (Geometry<Document>)
                return to_primitive(document);
            else
                return invalid("it is not a mesh");
        };
        result<scene::Primitive> primitive = std::visit(convert, *linked);
        if (!primitive) assets.left_out(*file, primitive.error());
        return *std::move(primitive);
    }

    std::size_t material_for(const Material& material, std::string_view texture) {
        const auto words = std::bit_cast<std::array<u32, sizeof(Material) / 4>>(material);
        const auto [known, is_new] = materials_.try_emplace({words, std::string(texture)});
        if (is_new) known->second = add_material(to_surface(material, texture));
        return known->second;
    }

    /// Each pair of a file and a material is one mesh, however many nodes show it.
    Index mesh_for(std::string_view reference, std::size_t material) {
        const std::optional<std::string> file = find(reference);
        if (!file) return std::nullopt;
        const auto [known, is_new] = meshes_.try_emplace({*file, material});
        if (!is_new) return known->second;
        scene::Primitive primitive = load_mesh(file);
        primitive.material = material;
        return known->second = add_mesh(stem(reference), std::move(primitive));
    }

    std::vector<Mover> add_joints(const Skeleton<owned>& skeleton, std::size_t root) {
        std::vector<Mover> joints;
        for_each_joint(skeleton.root, root, [&](const Joint<owned>& joint, std::size_t parent) {
            const Transform<owned>& transform = joint.transform;
            const std::string label = name(transform.name);
            scene::Trs rest = sample(joint, 0);
            Index outer;
            // A node scales before it rotates, and a joint after. Only an uneven scale tells the two apart.
            if (!scene::is_even(rest.scale) || !std::ranges::all_of(transform.scale_keys.vectors, scene::is_even)) {
                outer = add_node({label + " scale", parent, {rest.translation, scene::no_rotation, rest.scale}});
                rest = {.rotation = rest.rotation};
            }
            const std::size_t node = add_node({label, outer.value_or(parent), rest});
            joints.push_back({&transform, &joint, outer.value_or(node), node});
            return node;
        });
        return joints;
    }

    Index add_skin(const Skeleton<owned>& skeleton, const std::vector<Mover>& joints) {
        scene::Skin skin;
        for (const Mat4& matrix : inverse_bind_pose(skeleton))
            skin.joints.push_back({joints[skin.joints.size()].rotating_node, matrix});
        return scene::add(scene.skins, std::move(skin));
    }

    void add_animation(std::string label, Stretch stretch, const std::vector<Mover>& joints) {
        if (!afford(1)) return;
        scene::Animation& animation = scene.animations.emplace_back(scene::Animation{std::move(label)});
        for (const Mover& joint : joints) add_channels(*this, animation, joint, stretch);
    }

    /// Without clips, the whole time line is one animation.
    void add_clips(const Clips<owned>& list, const std::vector<Mover>& joints) {
        for (const Clip<owned>& clip : list.clips) add_animation(name(clip.name), stretch_of(clip), joints);
        Stretch whole;
        for (const Mover& joint : joints) whole.end = std::max(whole.end, whole_stretch(*joint.transform).end);
        if (list.clips.empty() && whole.end > 0) add_animation("all frames", whole, joints);
    }

    void add_objects(const ZoneObjects<owned>& objects) {
        const std::size_t group = add_node({.name = "shapes"});
        for (const ZoneShape<owned>& placed : objects.shapes) add(placed.shape, group);
    }

    std::vector<image::Image> load_colour_map(std::size_t count) {
        const std::optional<std::string> file = files_.find_companion(".tct");
        std::vector<image::Image> textures = file ? assets.pictures(*file) : std::vector<image::Image>{};
        if (textures.empty() || textures.size() == count) return textures;
        assets.left_out(*file,
                        invalid("its number of textures does not fit the terrain", static_cast<i64>(textures.size())));
        return {};
    }

    void add_ground(const Terrain<owned>& terrain) {
        const result<std::size_t> tiles = tiles_across(terrain);
        if (!tiles) return fail(tiles.error());
        const std::size_t across = (*tiles + colour_map_tiles - 1) / colour_map_tiles;
        const std::vector<image::Image> colour_map = load_colour_map(across * across);
        scene::Mesh ground{"terrain"};
        for (std::size_t i = 0; i < across * across; ++i) {
            const GridPoint low{i / across * colour_map_tiles, i % across * colour_map_tiles};
            const GridPoint high{std::min(low.x + colour_map_tiles, *tiles),
                                 std::min(low.z + colour_map_tiles, *tiles)};
            scene::Primitive& block = ground.primitives.emplace_back(ground_primitive(terrain, low, high));
            if (!afford(block)) return;
            if (colour_map.empty()) continue;
            const std::string label = "colour map " + std::to_string(i);
            block.material = scene::add(scene.materials,
                                        {.name = label,
                                         .image = add_image(label, colour_map[i]),
                                         .wrap_u = scene::Wrap::clamp,
                                         .wrap_v = scene::Wrap::clamp});
        }
        add_node({.name = "terrain", .mesh = scene::add(scene.meshes, std::move(ground))});
        for (const River<owned>& river : terrain.rivers) add_water("river", river);
        for (const Pond<owned>& pond : terrain.ponds) add_water("pond", pond);
    }

    void add_water(const char* label, const auto& water) {
        scene::Primitive primitive = water_primitive(water);
        primitive.material =
            material_for({.render_flags = render::alpha_blending | render::two_sided}, water_texture(water));
        add_node({.name = label, .mesh = add_mesh(label, std::move(primitive))});
    }
};

} // namespace detail

/// Takes an owned ProgressiveMesh, Mesh, CollisionMesh, Skin, Skins, Part, Plug, Shape or Character, or either half of
/// a zone: Terrain or ZoneObjects. What it refers to comes from `assets`, or is left out.
template <class Document> result<scene::Scene> to_scene(const Document& document, Assets& assets) {
    detail::SceneBuilder builder(assets);
    builder.add(document);
    return builder.finish();
}

} // namespace bindery::n3
