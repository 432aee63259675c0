#pragma once

#include <bindery/nn/chunks.hpp>
#include <bindery/nn/scene_rig.hpp>
#include <bindery/nn/surface.hpp>
#include <bindery/nn/triangles.hpp>

/// A model as a scene: `to_scene(file, assets, motions)`.
namespace bindery::nn {
namespace detail {

/// One name for each of `count` things: from the list, or else the kind and a number.
inline std::vector<std::string> names_from(const NameList<owned>* list, const char* kind, std::size_t count,
                                           scene::Builder& builder) {
    std::vector<std::string> names(count);
    if (list)
        for (const Name<owned>& entry : list->names)
            if (const auto index = static_cast<std::size_t>(entry.index); index < count)
                names[index] = builder.name(entry.name);
    for (std::size_t i = 0; i < count; ++i)
        if (names[i].empty()) names[i] = kind + (" " + std::to_string(i));
    return names;
}

/// The part of the conversion that is the same on every platform.
class MeshPlacer {
public:
    std::vector<std::string> material_names;
    std::vector<std::string> target_names;
    const TextureList<owned>* textures = nullptr;

    MeshPlacer(scene::Builder& builder, Rig& rig) : builder_(builder), rig_(rig) {
        for (std::size_t i = 0; i < rig.nodes().size(); ++i)
            if (const NodePose& node = rig.nodes()[i]; node.palette_slot >= 0)
                joint_of_slot_[static_cast<u32>(node.palette_slot)] = scene::add(skin_.joints, {i, node.inverse_bind});
    }

    /// Shaders take the emission as parameters of their own. Those of Sonic the Hedgehog's characters do the same with
    /// vertex colours, which are mostly black or red.
    void allow_for(const EffectList<owned>& effects) {
        const auto is_for_characters = [](const auto& file) {
            return file.name.view().starts_with("CharacterMaterial");
        };
        shows_emission_ = effects.files.empty();
        shows_vertex_colours_ = std::ranges::none_of(effects.files, is_for_characters);
    }

    void place(const Draw& draw, const Mesh& mesh, const Surface& surface, std::vector<scene::MorphTarget> targets) {
        if (!builder_.afford(mesh.vertices.size() + mesh.indices.size())) return;

        const bool is_skinned = (draw.type & sub_object_flag::skinned) != 0 && !skin_.joints.empty();
        const auto shown_by = static_cast<std::size_t>(draw.node);
        const bool can_hide = shown_by < rig_.nodes().size() && rig_.is_ever_hidden(shown_by);
        if (surface.hidden || (is_skinned && can_hide && rig_.nodes()[shown_by].hidden))
            return builder_.assets.left_out("a mesh set of node " + std::to_string(draw.node),
                                            invalid("the game hides it"));

        scene::Primitive primitive = primitive_of(mesh, surface.uv_set, is_skinned);
        primitive.targets = std::move(targets);
        primitive.material = material_for(draw, surface);
        Place place{is_skinned};
        if (!is_skinned) {
            // A rigid mesh is the child of its node, and needs no skin.
            if (const auto joint = joint_of_slot_.find(static_cast<u32>(draw.palette_slot));
                joint != joint_of_slot_.end()) {
                place.parent = skin_.joints[joint->second].node;
                scene::transform(primitive, skin_.joints[joint->second].inverse_bind);
            }
            if (can_hide) place.hidden_with = shown_by;
        }
        mesh_at(place).primitives.push_back(std::move(primitive));
    }

private:
    struct Place {
        bool is_skinned;
        scene::Index parent{};
        scene::Index hidden_with{};

        bool operator<(const Place& other) const {
            return std::tie(is_skinned, parent, hidden_with) <
                   std::tie(other.is_skinned, other.parent, other.hidden_with);
        }
    };

    scene::Builder& builder_;
    Rig& rig_;
    bool shows_emission_ = true;
    bool shows_vertex_colours_ = true;
    scene::Skin skin_;
    std::map<u32, std::size_t> joint_of_slot_;
    std::map<Place, std::size_t> meshes_;
    std::map<std::tuple<u32, i32, scene::Alpha>, std::size_t> materials_;

    [[nodiscard]] scene::Primitive primitive_of(const Mesh& mesh, u32 uv_set, bool is_skinned) const {
        scene::Primitive primitive{.indices = {mesh.indices.begin(), mesh.indices.end()}};
        for (const Vertex& vertex : mesh.vertices) {
            primitive.positions.push_back(vertex.position);
            if (mesh.has.normals) primitive.normals.push_back(vertex.normal);
            if (mesh.has.colours && shows_vertex_colours_) primitive.colours.push_back(scene::linear(vertex.colour));
            if (mesh.has.uv_sets > 0) primitive.uvs.push_back(vertex.uvs[uv_set < mesh.has.uv_sets ? uv_set : 0]);
            if (!is_skinned) continue;
            auto& influences = primitive.influences.emplace_back();
            for (const Influence& influence : vertex.skin())
                if (const auto joint = joint_of_slot_.find(influence.slot); joint != joint_of_slot_.end())
                    influences.push_back({static_cast<u32>(joint->second), influence.weight});
        }
        return primitive;
    }

    std::size_t material_for(const Draw& draw, const Surface& surface) {
        using scene::Alpha;
        const Alpha alpha = (draw.type & sub_object_flag::transparent) != 0     ? Alpha::blend
                            : (draw.type & sub_object_flag::punch_through) != 0 ? Alpha::mask
                                                                                : Alpha::opaque;
        const auto [known, is_new] = materials_.try_emplace({draw.owner, draw.material, alpha});
        if (!is_new) return known->second;

        const auto wrap = [](Wrap mode) {
            return mode == Wrap::clamp    ? scene::Wrap::clamp
                   : mode == Wrap::mirror ? scene::Wrap::mirror
                                          : scene::Wrap::repeat;
        };
        const auto [r, g, b] = shows_emission_ ? surface.emission : Rgb{};
        scene::Surface made{surface.diffuse, {r, g, b, 1}};
        made.rest = {.wrap_u = wrap(surface.wrap_u),
                     .wrap_v = wrap(surface.wrap_v),
                     .alpha = alpha,
                     .two_sided = surface.two_sided,
                     .unlit = surface.unlit};
        if (const auto index = static_cast<std::size_t>(draw.material); index < material_names.size())
            made.rest.name = material_names[index];
        if (const auto index = static_cast<std::size_t>(surface.texture); textures && index < textures->textures.size())
            if (const auto& name = textures->textures[index].name) made.texture = name->view();
        return known->second = builder_.add_material(made);
    }

    scene::Mesh& mesh_at(const Place& place) {
        scene::Scene& out = builder_.scene;
        const auto [known, is_new] = meshes_.try_emplace(place, out.meshes.size());
        if (!is_new) return out.meshes[known->second];

        const std::string name = place.parent ? out.nodes[*place.parent].name : place.is_skinned ? "skin" : "mesh";
        const bool needs_own_node = !place.parent || place.hidden_with;
        const std::size_t node = needs_own_node
                                     ? scene::add(out.nodes, {place.parent ? name + " mesh" : name, place.parent})
                                     : *place.parent;
        out.nodes[node].mesh = known->second;
        if (place.is_skinned) out.nodes[node].skin = scene::add(out.skins, skin_);
        if (place.hidden_with) rig_.hide_with(node, *place.hidden_with);
        return out.meshes.emplace_back(scene::Mesh{.name = name, .target_names = target_names});
    }
};

inline scene::MorphTarget target_of(std::span<const Difference> differences) {
    scene::MorphTarget target;
    for (const Difference& difference : differences) {
        target.positions.push_back(difference.position);
        target.normals.push_back(difference.normal);
    }
    return target;
}

template <class Profile>
std::vector<scene::MorphTarget> targets_of(const MorphTargets<owned, typename Profile::family>& morphs,
                                           const Draw& draw, const Mesh& mesh, scene::Builder& builder) {
    std::vector<scene::MorphTarget> targets;
    std::vector<Difference> differences(mesh.vertices.size());
    for (const auto& target : morphs.targets) {
        if (!builder.afford(1 + differences.size())) break;
        const result<bool> changes = morph_differences<Profile>(target, draw, mesh.vertices, differences);
        if (!changes) builder.assets.left_out("morph target " + std::to_string(targets.size()), changes.error());
        targets.push_back(*changes ? target_of(differences) : scene::MorphTarget{});
    }
    return targets;
}

} // namespace detail

/// The file's model, with the names, textures and morph targets of its other chunks. Each motion is an animation.
template <class Profile>
result<scene::Scene> to_scene(const File<owned, Profile>& file, scene::Assets& assets,
                              std::span<const NamedMotion> motions = {}) {
    const auto* object = find<Object>(file);
    if (!object) return invalid("the file holds no model");
    const auto nodes = rest_pose(*object);
    if (!nodes) return nodes.error();
    const auto* morphs = find<MorphTargets>(file);

    scene::Builder builder(assets);
    const auto names = [&](ChunkId id, const char* kind, std::size_t count) {
        return detail::names_from(find<NameList>(file, id), kind, count, builder);
    };
    detail::Rig rig(
        builder, {nodes->begin(), nodes->end()}, names(ChunkId::node_names, "node", nodes->size()), motions);
    detail::MeshPlacer placer(builder, rig);
    placer.material_names = names(ChunkId::material_names, "material", object->materials.size());
    placer.target_names = names(ChunkId::morph_names, "target", morphs ? morphs->targets.size() : 0);
    placer.textures = find<TextureList>(file);
    if (const auto* effects = find<EffectList>(file)) placer.allow_for(*effects);

    for_each_mesh_set(*object, [&](const Draw& draw) {
        if (!builder.afford(1)) return;
        const result<Mesh> mesh = triangles<Profile>(*object, draw);
        if (!mesh) return builder.fail(mesh.error());
        const result<Surface> surface = surface_of<Profile>(*object, draw);
        if (!surface) assets.left_out("material " + std::to_string(draw.material), surface.error());
        placer.place(draw,
                     *mesh,
                     *surface,
                     morphs ? detail::targets_of<Profile>(*morphs, draw, *mesh, builder)
                            : std::vector<scene::MorphTarget>{});
    });
    rig.add_animations(placer.target_names.size());
    return builder.finish();
}

} // namespace bindery::nn
