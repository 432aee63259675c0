#pragma once

#include <bindery/scene/glb_buffer.hpp>
#include <bindery/scene/scene.hpp>

#include <map>
#include <string_view>

namespace bindery::scene::detail {

/// Describes a repaired scene in glTF 2.0's JSON, and fills the buffer that the description points into.
class GltfBuilder {
    using object = boost::json::object;
    using array = boost::json::array;

public:
    GlbBuffer buffer;

    object describe(const Scene& scene) {
        object gltf{{"asset", object{{"version", "2.0"}, {"generator", "bindery"}}}, {"scene", 0}};
        const auto put = [&gltf](const char* key, array list) {
            if (!list.empty()) gltf[key] = std::move(list);
        };
        array nodes = describe(scene.nodes);
        array roots;
        for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
            const Index parent = scene.nodes[i].parent;
            (parent ? children(nodes[*parent].get_object()) : roots).emplace_back(i);
        }
        object top = named(scene.name);
        top["nodes"] = std::move(roots);
        gltf["scenes"].emplace_array().push_back(std::move(top));
        put("nodes", std::move(nodes));
        put("meshes", describe(scene.meshes));
        put("skins", describe(scene.skins));
        put("animations", describe(scene.animations));
        put("materials", describe(scene.materials));
        put("images", describe(scene.images));
        put("textures", std::move(textures_));
        put("samplers", std::move(samplers_));
        put("accessors", std::move(buffer.accessors));
        put("bufferViews", std::move(buffer.views));
        // A scene without data still gets its binary chunk, which may not be empty.
        if (buffer.bytes.empty()) buffer.bytes.resize(4);
        gltf["buffers"].emplace_array().push_back(object{{"byteLength", buffer.bytes.size()}});
        if (std::ranges::any_of(scene.materials, &Material::unlit))
            gltf["extensionsUsed"].emplace_array().push_back(unlit);
        return gltf;
    }

private:
    static constexpr const char* unlit = "KHR_materials_unlit";

    array textures_;
    array samplers_;
    std::map<std::array<std::size_t, 4>, std::size_t> texture_of_;
    std::map<std::vector<float>, std::size_t> accessor_of_times_;

    static array& children(object& node) {
        boost::json::value& list = node["children"];
        return list.is_array() ? list.get_array() : list.emplace_array();
    }

    static object named(const std::string& name) { return name.empty() ? object{} : object{{"name", name}}; }

    template <class Record> static array floats(const Record& record) {
        const auto values = floats_of(record);
        return array(values.begin(), values.end());
    }

    template <class T> array describe(const std::vector<T>& items) {
        array list;
        for (const T& item : items) list.push_back(describe(item));
        return list;
    }

    static object describe(const Node& node) {
        object json = named(node.name);
        const auto put = [&json](const char* key, const auto& value, const auto& usual) {
            if (array list = floats(value); list != floats(usual)) json[key] = std::move(list);
        };
        put("translation", node.local.translation, Vec3{});
        put("rotation", node.local.rotation, no_rotation);
        put("scale", node.local.scale, unit_scale);
        if (node.mesh) json["mesh"] = *node.mesh;
        if (node.skin) json["skin"] = *node.skin;
        return json;
    }

    template <class Record>
    void add_attribute(object& attributes, std::string_view key, const std::vector<Record>& values) {
        if (values.empty()) return;
        const Bounds bounds = key == "POSITION" ? Bounds::give : Bounds::omit;
        attributes[key] = buffer.add_accessor<float>(values, Usage::vertices, bounds);
    }

    /// glTF takes influences four at a time, in as many sets as the busiest vertex needs.
    void add_influences(object& attributes, const std::vector<std::vector<Influence>>& vertices) {
        std::size_t most = 0;
        for (const auto& influences : vertices) most = std::max(most, influences.size());
        if (!buffer.has_room(most * vertices.size() * (sizeof(float) + sizeof(std::uint16_t)))) return;
        for (std::size_t first = 0; first < most; first += 4) {
            std::vector<std::array<std::uint16_t, 4>> joints(vertices.size());
            std::vector<std::array<float, 4>> weights(vertices.size());
            for (std::size_t v = 0; v < vertices.size(); ++v)
                for (std::size_t i = first; i < std::min(first + 4, vertices[v].size()); ++i) {
                    joints[v][i - first] = static_cast<std::uint16_t>(vertices[v][i].joint);
                    weights[v][i - first] = vertices[v][i].weight;
                }
            const std::string set = std::to_string(first / 4);
            attributes["JOINTS_" + set] = buffer.add_accessor<std::uint16_t>(joints, Usage::vertices);
            add_attribute(attributes, "WEIGHTS_" + set, weights);
        }
    }

    std::size_t add_indices(const Primitive& primitive) {
        if (primitive.positions.size() > 0xFFFF)
            return buffer.add_accessor<std::uint32_t>(primitive.indices, Usage::indices);
        const std::vector<std::uint16_t> narrow(primitive.indices.begin(), primitive.indices.end());
        return buffer.add_accessor<std::uint16_t>(narrow, Usage::indices);
    }

    object describe(const Primitive& primitive) {
        object attributes;
        add_attribute(attributes, "POSITION", primitive.positions);
        add_attribute(attributes, "NORMAL", primitive.normals);
        add_attribute(attributes, "TEXCOORD_0", primitive.uvs);
        add_attribute(attributes, "COLOR_0", primitive.colours);
        add_influences(attributes, primitive.influences);
        object json{{"attributes", std::move(attributes)}, {"indices", add_indices(primitive)}};
        if (primitive.material) json["material"] = *primitive.material;
        array targets;
        for (const MorphTarget& target : primitive.targets) {
            object offsets;
            if (target.positions.empty()) offsets["POSITION"] = buffer.add_zeros(primitive.positions.size());
            add_attribute(offsets, "POSITION", target.positions);
            add_attribute(offsets, "NORMAL", target.normals);
            targets.push_back(std::move(offsets));
        }
        if (!targets.empty()) json["targets"] = std::move(targets);
        return json;
    }

    object describe(const Mesh& mesh) {
        object json = named(mesh.name);
        json["primitives"] = describe(mesh.primitives);
        if (!mesh.target_names.empty())
            json["extras"].emplace_object()["targetNames"] = array(mesh.target_names.begin(), mesh.target_names.end());
        return json;
    }

    object describe(const Skin& skin) {
        array nodes;
        std::vector<Mat4> matrices;
        for (const Joint& joint : skin.joints) {
            nodes.emplace_back(joint.node);
            matrices.push_back(joint.inverse_bind);
        }
        return {{"joints", std::move(nodes)},
                {"inverseBindMatrices", buffer.add_accessor<float>(matrices, Usage::other)}};
    }

    template <std::size_t width> std::size_t add_keys(const std::vector<float>& values) {
        std::vector<std::array<float, width>> keys(values.size() / width);
        for (std::size_t i = 0; i < values.size(); ++i) keys[i / width][i % width] = values[i];
        return buffer.add_accessor<float>(keys, Usage::other);
    }

    object describe(const Channel& channel) {
        const auto [times, is_new] = accessor_of_times_.try_emplace(channel.times);
        if (is_new) times->second = buffer.add_accessor<float>(channel.times, Usage::other, Bounds::give);
        const std::size_t values = channel.property == Property::weights    ? add_keys<1>(channel.values)
                                   : channel.property == Property::rotation ? add_keys<4>(channel.values)
                                                                            : add_keys<3>(channel.values);
        return {
            {"input", times->second}, {"output", values}, {"interpolation", channel.is_stepped ? "STEP" : "LINEAR"}};
    }

    object describe(const Animation& animation) {
        constexpr std::array paths{"translation", "rotation", "scale", "weights"};
        array channels;
        for (const Channel& channel : animation.channels) {
            const object target{{"node", channel.node}, {"path", paths[static_cast<std::size_t>(channel.property)]}};
            channels.push_back(object{{"sampler", channels.size()}, {"target", target}});
        }
        return {
            {"name", animation.name}, {"channels", std::move(channels)}, {"samplers", describe(animation.channels)}};
    }

    std::size_t add_texture(std::size_t image, const Material& material) {
        constexpr std::array<std::size_t, 3> wraps{10497, 33071, 33648};
        const std::size_t u = wraps[static_cast<std::size_t>(material.wrap_u)];
        const std::size_t v = wraps[static_cast<std::size_t>(material.wrap_v)];
        const std::size_t filter = material.nearest ? 9728 : 9729;
        const auto [texture, is_new] = texture_of_.try_emplace({image, u, v, filter}, textures_.size());
        if (is_new) {
            textures_.push_back(object{{"source", image}, {"sampler", samplers_.size()}});
            samplers_.push_back(object{{"wrapS", u}, {"wrapT", v}, {"magFilter", filter}});
        }
        return texture->second;
    }

    object describe(const Material& material) {
        object surface{{"baseColorFactor", floats(material.colour)}, {"metallicFactor", 0}};
        if (material.image)
            surface["baseColorTexture"].emplace_object()["index"] = add_texture(*material.image, material);
        object json = named(material.name);
        json["pbrMetallicRoughness"] = std::move(surface);
        if (const auto [r, g, b] = material.emission; r + g + b > 0) {
            json["emissiveFactor"] = floats(material.emission);
            // These games multiply all light, the material's own too, by the texture.
            if (material.image)
                json["emissiveTexture"].emplace_object()["index"] = add_texture(*material.image, material);
        }
        if (material.alpha != Alpha::opaque) json["alphaMode"] = material.alpha == Alpha::mask ? "MASK" : "BLEND";
        if (material.two_sided) json["doubleSided"] = true;
        if (material.unlit) json["extensions"].emplace_object()[unlit].emplace_object();
        return json;
    }

    object describe(const Image& image) {
        object json = named(image.name);
        json["mimeType"] = "image/png";
        json["bufferView"] = buffer.add_view(image.png);
        return json;
    }
};

} // namespace bindery::scene::detail
