#pragma once

#include <bindery/bindery.hpp>
#include <bindery/scene/gltf.hpp>
#include <bindery/scene/repair.hpp>

/// Writes a scene as binary glTF 2.0. This header needs Boost.JSON.
namespace bindery::scene {

template <storage S> struct Glb {
    magic<"glTF"> signature;
    u32 version = 2;
    derived<u32> size;
    derived<u32> json_size;
    magic<"JSON"> json_type;
    text<S> json;
    derived<u32> binary_size;
    magic<"BIN\0"> binary_type;
    bytes<S> binary;

    static constexpr int headers = 28;
    static constexpr auto rules =
        layout(field("size", equals(headers + at("json_size") + at("binary_size"))),
               field("json", counted_by("json_size")), field("binary", counted_by("binary_size")));
};

/// Repairs the scene first, so the file is valid whatever its numbers and indices were.
inline result<buffer> to_glb(Scene scene) {
    repair(scene);
    for (const Skin& skin : scene.skins)
        if (skin.joints.size() > 0x10000)
            return invalid("a skin can have at most 65,536 joints", static_cast<i64>(skin.joints.size()));

    detail::GltfBuilder builder;
    std::string json = boost::json::serialize(builder.describe(scene));
    if (builder.buffer.overflowed()) return invalid("the scene's data passes the limit of 1 GiB");
    json.resize((json.size() + 3) / 4 * 4, ' ');

    Glb<owned> file{};
    file.json = json;
    file.binary = std::move(builder.buffer.bytes);
    return write(file);
}

} // namespace bindery::scene
