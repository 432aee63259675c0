#pragma once

#include <bindery/nn/chunks.hpp>
#include <bindery/nn/encode/geometry.hpp>
#include <bindery/nn/encode/materials.hpp>
#include <bindery/nn/pose.hpp>

/// Making models and adding to them, for any platform. After a failure the model is as it was.
namespace bindery::nn {

template <class Profile> using ModelOf = Object<owned, typename Profile::family>;

namespace encode {

inline void assign(Mat4& to, const Mat4& from) { to = from; }
inline void assign(Mat3x4& to, const Mat4& from) {
    for (std::size_t i = 0; i < to.m.size(); ++i) to.m[i] = from.m[i % 4 * 4 + i / 4];
}

/// The last node and then its ancestors, at rest.
template <class Nodes> result<vector<NodePose>> pose_of_chain(const Nodes& nodes) {
    vector<NodePose> chain;
    for (auto index = static_cast<i32>(nodes.size() - 1); index >= 0; index = nodes[static_cast<u32>(index)].parent) {
        if (!decode::has_index(nodes, index) || chain.size() == nodes.size())
            return invalid("the parents make no tree", index);
        chain.push_back(decode::pose_of(nodes[static_cast<u32>(index)], static_cast<i32>(chain.size() + 1)));
    }
    chain.back().parent = -1;
    decode::begin_pose(chain);
    decode::end_pose(chain);
    place_nodes(chain);
    return chain;
}

/// Makes the last node its parent's last child.
template <class Nodes> void link_last(Nodes& nodes) {
    const auto index = static_cast<i16>(nodes.size() - 1);
    const i16 parent = nodes.back().parent;
    i16* link = parent < 0 ? nullptr : &nodes[static_cast<u16>(parent)].child;
    for (auto& node : std::span(nodes.data(), nodes.size() - 1)) {
        // Some files end a row of siblings with the number of nodes, which would now name this one.
        if (node.sibling == index) node.sibling = -1;
        if (node.parent == parent && node.sibling < 0) link = &node.sibling;
    }
    if (link) *link = index;
}

struct Box {
    Vec3 low, high;

    Vec3 centre() const { return (low + high) * 0.5F; }
    void include(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
};

inline Sphere sphere_around(const Mesh& mesh, Box& box) {
    for (const Vertex& vertex : mesh.vertices) box.include(vertex.position);
    Sphere sphere{box.centre(), 0};
    for (const Vertex& vertex : mesh.vertices)
        sphere.radius = std::max(sphere.radius, scene::length(vertex.position - sphere.centre));
    return sphere;
}

/// Widens the model's sphere and box to hold the mesh, and gives the mesh's own sphere.
template <class AnyModel> Sphere grow_bounds(AnyModel& model, const Mesh& mesh) {
    const Sphere old = model.bounds;
    const bool is_first = model.vertex_lists.empty();
    const Vec3 reach = model.long_root ? model.long_root->half_extents : scene::unit_scale * old.radius;
    Box own{mesh.vertices[0].position, mesh.vertices[0].position};
    Box all = is_first ? own : Box{old.centre - reach, old.centre + reach};
    model.bounds = sphere_around(mesh, all);
    if (!is_first)
        model.bounds.radius = std::max(model.bounds.radius, old.radius + scene::length(old.centre - all.centre()));
    if (model.long_root) model.long_root->half_extents = all.high - all.centre();
    return sphere_around(mesh, own);
}

/// The set goes last, so that the others keep their places in an effect list.
template <class AnyModel, class Set> void add_mesh_set(AnyModel& model, u32 type, Set set, i32 texture) {
    if constexpr (std::is_same_v<decltype(set.extra), i32>)
        for (const auto& group : model.sub_objects) set.extra += static_cast<i32>(group.mesh_sets.size());
    if (model.sub_objects.empty() || model.sub_objects.back().type != type)
        model.sub_objects.emplace_back().type = type;
    auto& group = model.sub_objects.back();
    group.mesh_sets.push_back(set);
    if (texture >= 0 && std::find(group.textures.begin(), group.textures.end(), texture) == group.textures.end())
        group.textures.insert(std::find_if(group.textures.begin(),
                                           group.textures.end(),
                                           [texture](i32 other) { return other > texture; }),
                              texture);
    model.texture_count = std::max(model.texture_count, texture + 1);
    // The root has the blending bits as they are, and `rigid` and `skinned` right above them.
    if (model.long_root) model.long_root->type |= (type & 0x7) | (type >> 5 & 0x18);
}

} // namespace encode

/// An empty model, with the root that the platform's files have.
template <class Profile> ModelOf<Profile> new_model() {
    using Family = typename Profile::family;
    constexpr u32 loaded_binary = 0x20;
    ModelOf<Profile> model{};
    if (std::is_same_v<typename Family::SharedColour, ShaderColour> || std::is_same_v<Family, family::psp>)
        model.long_root = LongRoot{loaded_binary, 3, {}};
    return model;
}

/// Appends a node as the last child of `parent` (-1: as a root), and gives its index. It takes the next palette slot,
/// and is bound where it rests.
template <class Family> result<i32> add_node(Object<owned, Family>& model, i32 parent, const EulerPose& rest = {}) {
    auto* const nodes = std::get_if<0>(&model.nodes);
    if (!nodes) return invalid("the model has extended nodes");
    if (parent != -1 && !decode::has_index(*nodes, parent)) return invalid("no such parent", parent);
    if (nodes->size() >= 0x7FFF || model.palette_size >= 0x7FFF) return invalid("a model may have 32767 nodes at most");
    const auto whole = [](f32 angle) { return static_cast<Angle32>(std::lround(angle)); };
    auto& node = nodes->emplace_back();
    node.palette_slot = static_cast<i16>(model.palette_size);
    node.parent = static_cast<i16>(parent);
    node.translation = rest.translation;
    node.rotation = {whole(rest.angles.x), whole(rest.angles.y), whole(rest.angles.z)};
    node.scaling = rest.scale;
    const result<vector<NodePose>> chain = encode::pose_of_chain(*nodes);
    const maybe<Mat4> inverse_bind = chain ? scene::inverse(chain->front().world) : std::nullopt;
    if (!inverse_bind) {
        nodes->pop_back();
        return chain ? invalid("a node that is scaled to nothing cannot be bound") : chain.error();
    }
    encode::assign(node.inverse_bind, *inverse_bind);
    encode::link_last(*nodes);
    model.node_depth = std::max(model.node_depth, static_cast<i32>(chain->size()));
    ++model.palette_size;
    return static_cast<i32>(nodes->size() - 1);
}

/// Appends a vertex list, a primitive list, a material and a mesh set. A mesh without weights is rigid, and follows
/// `node`. `blending` is `opaque`, `transparent` or `punch_through`. A mesh that the platform cannot hold is refused.
template <class Profile>
result<Draw> add_mesh(ModelOf<Profile>& model, const Mesh& mesh, const Surface& surface, i32 node = 0,
                      u32 blending = sub_object_flag::opaque) {
    using Family = typename Profile::family;
    const auto* const nodes = std::get_if<0>(&model.nodes);
    if (!nodes || !decode::has_index(*nodes, node)) return invalid("no such plain node", node);
    const i32 slot = mesh.has.weights ? -1 : (*nodes)[static_cast<u32>(node)].palette_slot;
    if (!mesh.has.weights && slot < 0) return invalid("a rigid mesh needs a node with a palette slot", node);
    if (surface.texture >= 0xFFFF) return invalid("the texture index is too large", surface.texture);
    if (surface.uv_set >= most_uv_sets) return invalid("no such UV set", surface.uv_set);

    encode::Plan plan{mesh, Profile::order, std::is_same_v<Family, family::opengl_es>};
    if (const auto failure = encode::prepare(plan)) return *failure;
    if (!plan.bones.empty() && i64{plan.bones.back()} >= model.palette_size)
        return invalid("a weight is for a slot past the palette", plan.bones.back());
    typename Family::template VertexList<owned> vertices{};
    if (const auto failure = encode::make(plan, vertices)) return *failure;

    const auto next = [](const auto& list) { return static_cast<i32>(list.size()); };
    const Draw draw{blending | (mesh.has.weights ? sub_object_flag::skinned : sub_object_flag::rigid),
                    node,
                    slot,
                    next(model.materials),
                    next(model.vertex_lists),
                    next(model.primitive_lists)};
    const Sphere bounds = encode::grow_bounds(model, mesh);
    model.vertex_lists.push_back(std::move(vertices));
    if constexpr (!std::is_same_v<Family, family::psp>) {
        // The PlayStation 2 has a null pointer for each mesh set.
        auto& primitives = model.primitive_lists.emplace_back();
        if constexpr (!std::is_same_v<Family, family::playstation2>) encode::make(plan, primitives);
    }
    encode::make(surface, {Profile::order, mesh.has.colours}, model, model.materials.emplace_back());
    encode::add_mesh_set(model,
                         draw.type,
                         MeshSet<typename Family::MeshSetExtra>{
                             bounds, node, slot, draw.material, draw.vertex_list, draw.primitive_list, {}},
                         surface.texture);
    return draw;
}

} // namespace bindery::nn
