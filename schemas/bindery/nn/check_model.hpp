#pragma once

#include <bindery/findings.hpp>
#include <bindery/nn/pose.hpp>
#include <bindery/nn/surface.hpp>
#include <bindery/nn/triangles.hpp>

#include <set>

/// The checks of OB, NT and ME.
namespace bindery::nn::detail {

/// A part whose lists are in another file has their counts beside null pointers.
template <class List> std::size_t count_of(const List& list, const stated<i32>& count) {
    return count.statement ? static_cast<std::size_t>(std::max(count.statement->value, 0)) : list.size();
}

template <class Profile> class ModelCheck {
    using Family = typename Profile::family;
    using Model = Object<owned, Family>;

public:
    /// `textures` is the length of the file's texture list. Stage models have none, and index a longer one elsewhere.
    ModelCheck(const Model& model, maybe<std::size_t> textures, Findings& findings, FieldPath at)
        : model_(model), findings_(findings), at_(std::move(at)), textures_(textures),
          slots_(static_cast<std::size_t>(std::max(model.palette_size, 0))) {}

    void run() {
        check_nodes();
        check_materials(model_, at_);
        if constexpr (requires { model_.texture_maps[0].maps; })
            for (std::size_t i = 0; i < model_.texture_maps.size(); ++i)
                check_maps(model_.texture_maps[i].maps, at_["texture_maps"][i]["maps"]);

        std::vector<FieldPath> places;
        for (std::size_t i = 0; i < model_.sub_objects.size(); ++i) {
            const FieldPath group = at_["sub_objects"][i];
            if (textures_)
                findings_.expect_indices(model_.sub_objects[i].textures, *textures_, "texture", group["textures"]);
            for (std::size_t k = 0; k < model_.sub_objects[i].mesh_sets.size(); ++k)
                places.push_back(group["mesh_sets"][k]);
        }
        std::size_t next = 0;
        for_each_mesh_set(model_, [&](const Draw& draw) {
            if (draw.owner == no_entry) return check_draw(model_, draw, places[next++], at_);
            const FieldPath owner = at_["extended_nodes"][(*std::get_if<1>(&model_.nodes))[draw.owner].node.index];
            with_lists(model_, draw, [&](const auto& lists) {
                check_draw(
                    lists, draw, owner["meshes"][std::size_t{0}]["sub_objects"], owner["meshes"][std::size_t{0}]);
                return maybe<error>();
            });
        });
        for (std::size_t i = 0; i < model_.extended_nodes.size(); ++i)
            for (const auto& meshes : model_.extended_nodes[i].meshes)
                check_materials(meshes, at_["extended_nodes"][i]["meshes"][std::size_t{0}]);
    }

private:
    /// Mods that work in the games have no palette and yet use slot 0, and one real model has stray bits in a slot.
    template <class Place> void check_slot(i64 slot, Place place) {
        constexpr i64 stray_bits = 0x6000;
        const bool is_tolerated = slots_ == 0 || (slot > 0 && static_cast<u64>(slot ^ stray_bits) < slots_);
        findings_.expect_index(slot, slots_, "palette slot", place, is_tolerated ? Severity::note : Severity::error);
    }

    void check_nodes() {
        const auto* nodes = std::get_if<0>(&model_.nodes);
        for (std::size_t i = 0; nodes && i < nodes->size(); ++i) {
            const auto& node = (*nodes)[i];
            const auto place = [&](const char* name) { return [&, name] { return at_["nodes"]["plain"][i][name]; }; };
            // One tool ends the last chain of siblings one past the last node.
            const bool is_one_past = std::cmp_equal(node.sibling, nodes->size());
            if (node.child != -1) findings_.expect_index(node.child, nodes->size(), "node", place("child"));
            if (node.sibling != -1)
                findings_.expect_index(node.sibling,
                                       nodes->size(),
                                       "node",
                                       place("sibling"),
                                       is_one_past ? Severity::note : Severity::error);
            if (node.palette_slot != -1) check_slot(node.palette_slot, place("palette_slot"));
        }
        if (nodes && has_loop(*nodes))
            findings_.add(Severity::error, at_["nodes"], "the children and siblings reach a node twice");
        if (!nodes && node_count(model_) > most_extended_nodes)
            findings_.add(Severity::note, at_["nodes"], "not checked: more than 4096 extended nodes");
        else if (const auto pose = rest_pose(model_); !pose)
            findings_.add(Severity::error, at_, pose.error());
    }

    /// The games descend from node 0.
    template <class Nodes> static bool has_loop(const Nodes& nodes) {
        std::vector<bool> is_reached(nodes.size());
        for (std::vector<i16> waiting{0}; !waiting.empty();) {
            const i16 next = waiting.back();
            waiting.pop_back();
            if (!decode::has_index(nodes, next)) continue;
            const auto index = static_cast<std::size_t>(next);
            if (is_reached[index]) return true;
            is_reached[index] = true;
            waiting.insert(waiting.end(), {nodes[index].child, nodes[index].sibling});
        }
        return false;
    }

    template <class Place> void check_texture(i32 texture, Place place) {
        if (textures_ && texture != -1) findings_.expect_index(texture, *textures_, "texture", place);
    }

    template <class Maps> void check_maps(const Maps& maps, const FieldPath& at) {
        for (std::size_t i = 0; i < maps.size(); ++i) check_texture(maps[i].texture, [&] { return at[i]["texture"]; });
    }

    template <class Lists> void check_materials(const Lists& lists, const FieldPath& at) {
        if constexpr (!std::is_same_v<Family, family::psp>)
            for (std::size_t i = 0; i < lists.materials.size(); ++i)
                std::visit(
                    [&](const auto& record) {
                        if constexpr (requires { record.maps.size(); })
                            check_maps(record.maps, at["materials"][i]["record"]["maps"]);
                    },
                    lists.materials[i].record);
    }

    /// `at` is the mesh set, and `owner` the record that has its lists.
    template <class Lists>
    void check_draw(const Lists& lists, const Draw& draw, const FieldPath& at, const FieldPath& owner) {
        const bool is_skinned = (draw.type & sub_object_flag::skinned) != 0;
        const std::size_t nodes = count_of_nodes();
        // One tool names node 54 in every skinned mesh set.
        findings_.expect_index(
            draw.node,
            nodes,
            "node",
            [&] { return at["node"]; },
            is_skinned || nodes == 0 ? Severity::note : Severity::error);
        if (!is_skinned) check_slot(draw.palette_slot, [&] { return at["palette_slot"]; });
        findings_.expect_index(
            draw.material, count_of(lists.materials, lists.material_count), "material", [&] { return at["material"]; });
        // Their materials have no list of maps.
        if constexpr (std::is_same_v<Family, family::psp> || std::is_same_v<Family, family::playstation2>)
            if (const auto surface = surface_of<Profile>(model_, draw))
                check_texture(surface->texture, [&] { return owner["materials"][static_cast<u32>(draw.material)]; });
        if (!findings_.expect_index(
                draw.vertex_list, count_of(lists.vertex_lists, lists.vertex_list_count), "vertex list", [&] {
                    return at["vertex_list"];
                }))
            return;
        if (lists.vertex_list_count.statement || lists.primitive_list_count.statement)
            findings_.add(Severity::note, owner, "not checked: its lists are in another file");
        else if (is_new_pair(draw, decode::has_index(lists.primitive_lists, draw.primitive_list), at))
            check_geometry(draw, is_skinned, at, owner);
    }

    /// Each pair of lists is decoded once. Their number is limited, or it could grow as the square of the file.
    bool is_new_pair(const Draw& draw, bool has_primitives, const FieldPath& at) {
        constexpr std::size_t most_uses = 16;
        auto& uses = decoded_[{draw.owner, has_primitives ? draw.primitive_list : -1}];
        if (!uses.emplace(draw.vertex_list, draw.type & sub_object_flag::skinned).second) return false;
        if (!has_primitives || uses.size() <= most_uses) return true;
        findings_.add(Severity::note, at, "not checked: its primitive list serves more than 16 vertex lists");
        return false;
    }

    void check_geometry(const Draw& draw, bool is_skinned, const FieldPath& at, const FieldPath& owner) {
        const result<Mesh> mesh = triangles<Profile>(model_, draw);
        if (!mesh) {
            const error& failure = mesh.error();
            const bool is_undescribed = failure.cause == cause::undescribed;
            findings_.add(is_undescribed ? Severity::note : Severity::error, failure.depth == 0 ? at : owner, failure);
        }
        if (!is_skinned) return;
        for (const Vertex& vertex : mesh->vertices)
            for (const Influence influence : vertex.skin())
                check_slot(static_cast<i32>(influence.slot),
                           [&] { return owner["vertex_lists"][static_cast<u32>(draw.vertex_list)]; });
    }

    std::size_t count_of_nodes() const {
        return std::visit([&](const auto& nodes) { return count_of(nodes, model_.node_count); }, model_.nodes);
    }

    const Model& model_;
    Findings& findings_;
    FieldPath at_;
    maybe<std::size_t> textures_;
    std::size_t slots_;
    std::map<std::pair<u32, i32>, std::set<std::pair<i32, u32>>> decoded_; ///< by owner and primitive list
};

} // namespace bindery::nn::detail
