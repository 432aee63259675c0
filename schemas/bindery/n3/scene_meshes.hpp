#pragma once

#include <bindery/n3/cells.hpp>
#include <bindery/n3/ground.hpp>
#include <bindery/n3/level_of_detail.hpp>
#include <bindery/n3/pose.hpp>
#include <bindery/scene/builder.hpp>

#include <numeric>

/// The game's geometry and materials in the terms of a scene, still left-handed.
namespace bindery::n3 {

/// Real skins have up to 48.
inline constexpr std::size_t max_joints_per_vertex = 256;

namespace detail {

template <class Vertices, class Indices>
scene::Primitive primitive_of(const Vertices& vertices, const Indices& indices) {
    scene::Primitive primitive{.indices = {indices.begin(), indices.end()}};
    for (const auto& vertex : vertices) {
        primitive.positions.push_back(vertex.position);
        primitive.normals.push_back(vertex.normal);
        primitive.uvs.push_back(vertex.uv);
    }
    return primitive;
}

} // namespace detail

inline result<scene::Primitive> to_primitive(const ProgressiveMesh<owned>& mesh) {
    const result<DetailLevel> level = level_of_detail(mesh);
    if (!level) return level.error();
    return detail::primitive_of(mesh.vertices, level->indices);
}

inline result<scene::Primitive> to_primitive(const Mesh<owned>& mesh) {
    scene::Primitive primitive = detail::primitive_of(mesh.vertices, mesh.indices);
    if (mesh.indices.empty()) {
        primitive.indices.resize(mesh.vertices.size());
        std::iota(primitive.indices.begin(), primitive.indices.end(), u32{0});
    }
    return primitive;
}

inline result<scene::Primitive> to_primitive(const CollisionMesh<owned>& mesh) {
    const auto faces = collision_faces(mesh, scene::identity);
    if (!faces) return faces.error();
    scene::Primitive primitive;
    for (const Face& face : *faces)
        for (const Vec3 corner : face)
            primitive.indices.push_back(static_cast<u32>(scene::add(primitive.positions, corner)));
    return primitive;
}

/// In the bind pose. A skin indexes its UVs apart, so each pair of a vertex and a UV becomes one vertex.
inline result<scene::Primitive> to_primitive(const Skin<owned>& skin) {
    scene::Primitive primitive;
    std::map<std::pair<u16, u16>, u32> vertex_of;
    for (std::size_t corner = 0; corner < skin.indices.size(); ++corner) {
        const u16 index = skin.indices[corner];
        const bool has_uv = corner < skin.uv_indices.size();
        const u16 uv = has_uv ? skin.uv_indices[corner] : u16{0};
        if (index >= std::min(skin.vertices.size(), skin.influences.size()))
            return in_element(invalid("names no vertex", index), "indices", corner);
        if (has_uv && uv >= skin.uvs.size()) return in_element(invalid("names no UV", uv), "uv_indices", corner);
        const auto [vertex, is_new] = vertex_of.try_emplace({index, uv}, static_cast<u32>(vertex_of.size()));
        primitive.indices.push_back(vertex->second);
        if (!is_new) continue;

        const Influence<owned>& influence = skin.influences[index];
        if (influence.joints.size() > max_joints_per_vertex)
            return in_element(
                invalid("more than 256 joints", static_cast<i64>(influence.joints.size())), "influences", index);
        primitive.positions.push_back(influence.bind_position);
        primitive.normals.push_back(skin.vertices[index].normal);
        if (has_uv) primitive.uvs.push_back(skin.uvs[uv]);
        auto& influences = primitive.influences.emplace_back();
        for (std::size_t i = 0; i < influence.joints.size(); ++i)
            influences.push_back({static_cast<u32>(influence.joints[i]), weight(influence, i)});
    }
    return primitive;
}

/// The finest level that is filled.
inline result<scene::Primitive> to_primitive(const Skins<owned>& skins) {
    for (const Skin<owned>& level : skins.levels)
        if (!level.indices.empty()) return to_primitive(level);
    return {};
}

template <class Document>
concept Geometry = requires(const Document& document) {
    to_primitive(document);
};

template <class Water> scene::Primitive water_primitive(const Water& water) {
    scene::Primitive primitive = detail::primitive_of(water.vertices, water_triangles(water));
    // The game draws both sides, so the stored normals need not agree with the winding.
    primitive.normals = scene::smooth_normals(primitive);
    for (const WaterVertex& vertex : water.vertices) {
        const auto part = [&vertex](int shift) { return static_cast<float>(vertex.colour >> shift & 0xFF) / 255; };
        primitive.colours.push_back(scene::linear({part(16), part(8), part(0), part(24)}));
    }
    return primitive;
}

/// The tiles that one texture of the colour map covers, from the corner `low`.
inline scene::Primitive ground_primitive(const Terrain<owned>& terrain, GridPoint low, GridPoint high) {
    scene::Primitive primitive;
    const auto share = [](std::size_t tiles) { return static_cast<float>(tiles) / colour_map_tiles; };
    for (std::size_t x = low.x; x <= high.x; ++x)
        for (std::size_t z = low.z; z <= high.z; ++z) {
            primitive.positions.push_back(ground_position(terrain, {x, z}));
            primitive.normals.push_back(ground_normal(terrain, {x, z}));
            primitive.uvs.push_back({share(x - low.x), 1 - share(z - low.z)});
            if (x == high.x || z == high.z) continue;
            for (const GridPoint corner : tile_triangles({x, z}))
                primitive.indices.push_back(
                    static_cast<u32>((corner.x - low.x) * (high.z - low.z + 1) + corner.z - low.z));
        }
    return primitive;
}

inline scene::Surface to_surface(const Material& material, std::string_view texture) {
    constexpr u32 first_argument_only = 2, texture_argument = 2, blend_one = 2;
    const auto has = [&material](u32 flag) { return (material.render_flags & flag) != 0; };
    scene::Surface surface{material.diffuse, material.emissive, std::string(texture)};
    surface.rest.unlit = has(render::unlit) || (material.colour_operation == first_argument_only &&
                                                material.colour_argument_1 == texture_argument);
    if (surface.rest.unlit) surface.diffuse = {1, 1, 1, surface.diffuse.a};
    if (!has(render::diffuse_alpha)) surface.diffuse.a = 1;
    surface.is_additive = has(render::alpha_blending) && material.destination_blend == blend_one;
    surface.rest.alpha = has(render::alpha_blending) ? scene::Alpha::blend : scene::Alpha::mask;
    surface.rest.wrap_u = surface.rest.wrap_v = has(render::clamp_uv) ? scene::Wrap::clamp : scene::Wrap::repeat;
    surface.rest.nearest = has(render::point_sampling);
    surface.rest.two_sided = has(render::two_sided) || has(render::faces_camera);
    return surface;
}

} // namespace bindery::n3
