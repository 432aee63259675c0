#pragma once

#include <bindery/nn/decode/stream.hpp>
#include <bindery/nn/mesh.hpp>
#include <bindery/nn/profiles.hpp>

/// What the materials of all platforms have in common.
namespace bindery::nn {

enum class Wrap { repeat, clamp, mirror };

/// How a mesh set blends is not here but in its `Draw::type`.
struct Surface {
    Rgba diffuse{1, 1, 1, 1};
    Rgb emission{};
    i32 texture = -1; ///< the base colour's, in the texture list
    u32 uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool two_sided = false;
    bool unlit = false;
    bool hidden = false;
};

namespace decode {

constexpr Rgb rgb_of(Rgba colour, f32 scale = 1) { return {colour.r * scale, colour.g * scale, colour.b * scale}; }

/// Bits 8 to 11 of a texture map's type name a UV set; without one, the coordinates are generated.
constexpr maybe<u32> uv_set_of(u32 map_type) {
    const u32 sets = map_type >> 8 & 0xF;
    return sets == 0 ? maybe<u32>() : static_cast<u32>(std::countr_zero(sets));
}

constexpr Wrap gl_wrap(i32 mode) {
    return mode == gl::wrap_repeat ? Wrap::repeat : mode == gl::wrap_mirror ? Wrap::mirror : Wrap::clamp;
}

/// Xbox and GameCube: the first map that tints the surface through a UV set.
template <class Maps> void take_base_map(const Maps& maps, Surface& surface) {
    const auto wrap = [](u32 bits) {
        return bits & 0x10000 ? Wrap::clamp : bits & 0x100000 ? Wrap::mirror : Wrap::repeat;
    };
    for (const auto& map : maps) {
        if (!uv_set_of(map.type) || (map.type & 0xF) > 5) continue;
        surface.texture = map.texture;
        surface.uv_set = *uv_set_of(map.type);
        surface.wrap_u = wrap(map.type);
        surface.wrap_v = wrap(map.type >> 1);
        return;
    }
}

template <class Maps> void take_gl_map(const Maps& maps, Surface& surface) {
    constexpr u32 environment = 0x1;
    for (const auto& map : maps) {
        if (map.type & environment) continue;
        surface.texture = map.texture;
        surface.uv_set = uv_set_of(map.type).value_or(0);
        surface.wrap_u = gl_wrap(map.wrap_s);
        surface.wrap_v = gl_wrap(map.wrap_t);
        return;
    }
}

inline Surface g1_surface(u32 flags, const dx::Colour& colour) {
    return {.diffuse = colour.diffuse,
            .emission = rgb_of(colour.emissive),
            .two_sided = (flags & 0x2) != 0,
            .unlit = (flags & 0x4) != 0,
            .hidden = (flags & 0x1) != 0};
}

template <class Colour> Surface shader_surface(u32 flags, const Colour& colour) {
    return {.diffuse = colour.diffuse,
            .emission = rgb_of(colour.emission),
            .two_sided = (flags & 0x1) != 0,
            .unlit = (flags & 0x2) != 0};
}

template <class Pool, class Pointer> auto entry_or_default(const Pool& pool, const Pointer& pointer) {
    return pool.has(pointer) ? pool[pointer] : std::remove_cvref_t<decltype(pool[pointer])>{};
}

/// A visitor of material records. `Model` holds their pools.
template <class Model> struct SurfaceReader {
    const Model& model;
    std::endian order;
    u32 type;

    template <class S> Surface operator()(const dx::Descriptor<S>& material) const {
        Surface surface = g1_surface(material.flags, entry_or_default(model.colours, material.colour));
        if (model.texture_maps.has(material.maps)) take_base_map(model.texture_maps[material.maps].maps, surface);
        return surface;
    }

    template <class S> Surface operator()(const dx::LoneDescriptor<S>& material) const {
        Surface surface = g1_surface(material.flags, material.colour);
        take_base_map(material.maps, surface);
        return surface;
    }

    template <class S, class Logic, class Map> Surface operator()(const ShaderMaterial<S, Logic, Map>& material) const {
        Surface surface = shader_surface(material.flags, entry_or_default(model.colours, material.colour));
        if (!model.texture_maps.has(material.maps)) return surface;
        const auto& shared_maps = model.texture_maps[material.maps];
        for (const Map& map : shared_maps.maps) {
            if (!(map.type & map_role::base) || map.uv_set < 0) continue;
            surface.texture = map.texture;
            surface.uv_set = static_cast<u32>(map.uv_set);
            surface.wrap_u = wrap_of(map.wrap_s);
            surface.wrap_v = wrap_of(map.wrap_t);
            break;
        }
        return surface;
    }

    template <class S> Surface operator()(const gl::OldDescriptor<S>& material) const {
        Surface surface = shader_surface(material.flags, material.colour);
        take_gl_map(material.maps, surface);
        return surface;
    }

    template <class S> Surface operator()(const gl::EsDescriptor<S>& material) const {
        constexpr u32 two_sided_lighting = 0x8;
        Surface surface = shader_surface(material.flags, entry_or_default(model.colours, material.colour));
        surface.two_sided |= (material.flags & two_sided_lighting) != 0;
        take_gl_map(material.maps, surface);
        return surface;
    }

    template <class S> Surface operator()(const gx::Descriptor<S>& material) const {
        Surface surface{.diffuse = material.diffuse,
                        .two_sided = (material.flags & 0x2) != 0,
                        .unlit = (material.flags & 0x100) != 0,
                        .hidden = (material.flags & 0x200) != 0};
        take_base_map(material.maps, surface);
        return surface;
    }

    /// The hardware's alpha is opaque at 128.
    Surface operator()(const ps2::Layer& layer) const {
        Surface surface = ps2_surface(layer.colour, 255, 128);
        if (layer.map_type != 0) surface.texture = layer.texture;
        surface.uv_set = layer.map_type & 0x200 ? 1 : 0;
        return surface;
    }
    Surface operator()(const std::array<ps2::Layer, 2>& layers) const { return (*this)(layers[0]); }

    template <class S> Surface operator()(const ps2::PlusDescriptor<S>& material) const {
        Surface surface = ps2_surface(material.colour.colour, 1, 1);
        if (material.map) surface.texture = material.map->texture;
        return surface;
    }

    /// An undescribed material is plain white. Of the PSP's, one game's texture index is known.
    template <class S> Surface operator()(const relocatable<S>& material) const {
        Surface surface;
        if constexpr (std::is_same_v<Model, Object<S, family::psp>>) {
            Records words{records_of(material.content).bytes, 4, order, psp::first_texture_offset};
            const Stream texture = words.take(Number::int32, 1);
            if ((type & 0xFF) != 0 && texture.count != 0) surface.texture = static_cast<i32>(texture.at(0));
        }
        return surface;
    }

private:
    static Wrap wrap_of(i32 opengl) { return gl_wrap(opengl); }
    /// Direct3D counts from 1 on Windows, and from 0 on the Xbox 360.
    Wrap wrap_of(u16 direct3d) const {
        const int mode = direct3d - (order == std::endian::little ? 1 : 0);
        return mode <= 0 ? Wrap::repeat : mode == 1 ? Wrap::mirror : Wrap::clamp;
    }

    static Surface ps2_surface(const ps2::Colour& colour, f32 white, f32 opaque) {
        const auto [r, g, b] = colour.diffuse;
        return {{r / white, g / white, b / white, std::min(colour.alpha / opaque, 1.0F)},
                rgb_of(colour.emissive, 1 / white)};
    }
};

template <class S, class Family>
result<Surface> surface_in(const Object<S, Family>& object, const Draw& draw, std::endian order) {
    Surface surface;
    const fault failure = detail::with_lists(object, draw, [&](const auto& lists) -> fault {
        if (!has_index(lists.materials, draw.material)) return invalid("no such material", draw.material);
        const auto& material = lists.materials[static_cast<u32>(draw.material)];
        SurfaceReader<Object<S, Family>> reader{object, order, 0};
        if constexpr (std::is_same_v<Family, family::psp>) {
            reader.type = material.type;
            surface = reader(material.record);
        } else {
            surface = std::visit(reader, material.record);
        }
        return {};
    });
    return failure ? result<Surface>(*failure) : surface;
}

} // namespace decode

/// The summary of a mesh set's material.
template <class Profile, class S>
result<Surface> surface_of(const Object<S, typename Profile::family>& object, const Draw& draw) {
    return decode::surface_in(object, draw, Profile::order);
}

} // namespace bindery::nn
