#pragma once

#include <bindery/scene/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

/// A scene that belongs to no game, with the conventions of glTF: right-handed, Y up, counter-clockwise front faces,
/// UV (0, 0) at the top left, linear colours, time in seconds, names in UTF-8.
namespace bindery::scene {

/// A position in one of the scene's lists, or none.
using Index = std::optional<std::size_t>;

struct Influence {
    std::uint32_t joint; ///< A position in `Skin::joints`.
    float weight;
};

/// What a weight of 1 adds to each vertex. An empty list adds nothing.
struct MorphTarget {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
};

/// Triangles of one material. Each attribute is empty or as long as `positions`.
struct Primitive {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
    std::vector<Vec2> uvs{};
    std::vector<Rgba> colours{};
    std::vector<std::vector<Influence>> influences{};
    std::vector<MorphTarget> targets{};
    std::vector<std::uint32_t> indices{};
    Index material{};
};

struct Mesh {
    std::string name{};
    std::vector<Primitive> primitives{};
    std::vector<std::string> target_names{}; ///< One for each morph target.
};

/// Any number of nodes may show the same mesh. A skinned mesh follows its joints and ignores its own node's place.
struct Node {
    std::string name{};
    Index parent{};
    Trs local{};
    Index mesh{};
    Index skin{};
};

struct Joint {
    std::size_t node;
    Mat4 inverse_bind;
};

struct Skin {
    std::vector<Joint> joints{};
};

struct Image {
    std::string name{};
    std::vector<std::byte> png{};
    bool has_alpha = false; ///< Whether any pixel is less than opaque.
};

enum class Wrap { repeat, clamp, mirror };
enum class Alpha { opaque, mask, blend };

struct Material {
    std::string name{};
    Rgba colour{1, 1, 1, 1};
    Rgb emission{};
    Index image{};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;
    Alpha alpha = Alpha::opaque;
    bool two_sided = false;
    bool unlit = false;
};

enum class Property { translation, rotation, scale, weights };

/// Keys that are blended linearly. Each has 3 values, 4 for a rotation, or one for each morph target.
struct Channel {
    std::size_t node = 0;
    Property property = Property::translation;
    std::vector<float> times{};
    std::vector<float> values{};
    bool is_stepped = false; ///< Each key holds until the next.

    void add(float time, Vec3 v) {
        times.push_back(time);
        values.insert(values.end(), {v.x, v.y, v.z});
    }

    void add(float time, Quat q) {
        times.push_back(time);
        values.insert(values.end(), {q.x, q.y, q.z, q.w});
    }
};

struct Animation {
    std::string name{};
    std::vector<Channel> channels{};
};

struct Scene {
    std::string name{};
    std::vector<Node> nodes{};
    std::vector<Mesh> meshes{};
    std::vector<Skin> skins{};
    std::vector<Material> materials{};
    std::vector<Image> images{};
    std::vector<Animation> animations{};
};

/// Appends `item` and gives its position.
template <class T> std::size_t add(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

/// Moves a primitive into another space. Under a mirror its fronts stay fronts.
inline void transform(Primitive& primitive, const Mat4& matrix) {
    const Mat4 back = inverse(matrix).value_or(identity);
    const auto turn_normals = [&back](std::vector<Vec3>& normals) {
        for (Vec3& n : normals) n = {dot(column(back, 0), n), dot(column(back, 1), n), dot(column(back, 2), n)};
    };
    for (Vec3& position : primitive.positions) position = transform_point(matrix, position);
    turn_normals(primitive.normals);
    for (MorphTarget& target : primitive.targets) {
        for (Vec3& offset : target.positions) offset = transform_direction(matrix, offset);
        turn_normals(target.normals);
    }
    if (determinant(matrix) < 0)
        for (std::size_t i = 2; i < primitive.indices.size(); i += 3)
            std::swap(primitive.indices[i - 1], primitive.indices[i]);
}

/// Turns a left-handed scene into a right-handed one, by negating z throughout.
inline void mirror_z(Scene& scene) {
    constexpr Mat4 mirror = to_matrix({.scale = {1, 1, -1}});
    for (Mesh& mesh : scene.meshes)
        for (Primitive& primitive : mesh.primitives) transform(primitive, mirror);
    for (Node& node : scene.nodes) {
        const auto [x, y, z, w] = node.local.rotation;
        node.local = {transform_point(mirror, node.local.translation), {-x, -y, z, w}, node.local.scale};
    }
    for (Skin& skin : scene.skins)
        for (Joint& joint : skin.joints) joint.inverse_bind = mirror * joint.inverse_bind * mirror;
    for (Animation& animation : scene.animations)
        for (Channel& channel : animation.channels)
            for (std::size_t i = 0; i < channel.values.size(); ++i)
                if (channel.property == Property::rotation ? i % 4 < 2
                                                           : channel.property == Property::translation && i % 3 == 2)
                    channel.values[i] = -channel.values[i];
}

/// For each vertex, the mean direction of the triangles around it, by area; up where there is none.
/// The indices must be in range.
inline std::vector<Vec3> smooth_normals(const Primitive& primitive) {
    const auto& [positions, indices] = std::tie(primitive.positions, primitive.indices);
    std::vector<Vec3> normals(positions.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Vec3 first = positions[indices[i]];
        const Vec3 face = cross(positions[indices[i + 1]] - first, positions[indices[i + 2]] - first);
        for (std::size_t corner = i; corner < i + 3; ++corner)
            normals[indices[corner]] = normals[indices[corner]] + face;
    }
    for (Vec3& normal : normals) normal = normalised(normal, Vec3{0, 1, 0});
    return normals;
}

} // namespace bindery::scene
