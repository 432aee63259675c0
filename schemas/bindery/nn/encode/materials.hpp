#pragma once

#include <bindery/nn/encode/vertices.hpp>
#include <bindery/nn/surface.hpp>

/// A `make` for each platform's material. What a `Surface` does not say keeps the value that is usual in real files.
namespace bindery::nn::encode {

template <class Wrapped> constexpr Wrapped by_wrap(Wrap wrap, Wrapped repeat, Wrapped clamp, Wrapped mirror) {
    return wrap == Wrap::repeat ? repeat : wrap == Wrap::clamp ? clamp : mirror;
}

/// Xbox and GameCube
template <class Map> Map multiplying_map(const Surface& surface) {
    const auto wrap = [](Wrap mode) { return by_wrap<u32>(mode, 0x40000, 0x10000, 0x100000); };
    Map map{};
    map.type = 0x40000001 | 0x100U << surface.uv_set | wrap(surface.wrap_u) | wrap(surface.wrap_v) << 1;
    map.texture = surface.texture;
    return map;
}

template <class Map>
Map wrapped_map(const Surface& surface, decltype(Map::wrap_s) repeat, decltype(Map::wrap_s) clamp,
                decltype(Map::wrap_s) mirror) {
    Map map{};
    map.texture = surface.texture;
    map.wrap_s = by_wrap(surface.wrap_u, repeat, clamp, mirror);
    map.wrap_t = by_wrap(surface.wrap_v, repeat, clamp, mirror);
    return map;
}

template <class Map> Map gl_map(const Surface& surface) {
    return wrapped_map<Map>(surface, gl::wrap_repeat, gl::wrap_clamp, gl::wrap_mirror);
}

constexpr Rgba opaque(Rgb colour) { return {colour.r, colour.g, colour.b, 1}; }

template <class Model, class Record> void set_shader_colour(const Surface& surface, Model& model, Record& record) {
    ShaderColour colour{};
    colour.diffuse = surface.diffuse;
    colour.emission = opaque(surface.emission);
    record.flags = bits_if(surface.two_sided, 0x1) | bits_if(surface.unlit, 0x2);
    record.colour = model.colours.add(colour);
}

template <class Model, class Logic, class Map>
ShaderMaterial<owned, Logic, Map> shader_material(const Surface& surface, Model& model, Logic logic, Map map) {
    ShaderMaterial<owned, Logic, Map> record{};
    set_shader_colour(surface, model, record);
    record.logic = model.logics.add(logic);
    if (surface.texture < 0) return record;
    map.uv_set = static_cast<i32>(surface.uv_set);
    record.map_roles = map_role::base;
    record.map_count = 1;
    record.maps = model.texture_maps.add({{}, {map}});
    return record;
}

/// What decides a material besides its surface.
struct MaterialUse {
    std::endian order;
    bool has_vertex_colours;
};

template <class Model> void make(const Surface& surface, MaterialUse use, Model& model, dx::Material<owned>& material) {
    auto& record = material.record.emplace<dx::Descriptor<owned>>();
    dx::Colour colour{};
    colour.diffuse = surface.diffuse;
    colour.emissive = opaque(surface.emission);
    record.flags = bits_if(surface.hidden, 0x1) | bits_if(surface.two_sided, 0x2) | bits_if(surface.unlit, 0x4) |
                   bits_if(use.has_vertex_colours, 0x10);
    record.colour = model.colours.add(colour);
    record.logic = model.logics.add({});
    if (surface.texture < 0) return;
    material.type = 0x11;
    record.maps = model.texture_maps.add({{}, {multiplying_map<dx::TextureMap>(surface)}});
}

template <class Model>
void make(const Surface& surface, MaterialUse use, Model& model, dx::G2Material<owned>& material) {
    constexpr dx::ShaderLogic xbox360_logic{0x19, 6, 7, 6, 7, 0, 0, 0x1505, 4, 3, 0};
    material.record =
        use.order == std::endian::big
            ? shader_material(surface, model, xbox360_logic, wrapped_map<dx::ShaderMap>(surface, 0, 2, 1))
            : shader_material(surface, model, dx::ShaderLogic{}, wrapped_map<dx::ShaderMap>(surface, 1, 3, 2));
}

template <class Model> void make(const Surface& surface, MaterialUse, Model& model, gl::Material<owned>& material) {
    material.record = shader_material(surface, model, gl::Logic{}, gl_map<gl::ShaderMap>(surface));
}

template <class Model> void make(const Surface& surface, MaterialUse, Model& model, gl::EsMaterial<owned>& material) {
    auto& record = material.record.emplace<gl::EsDescriptor<owned>>();
    set_shader_colour(surface, model, record);
    if (surface.texture < 0) return;
    record.maps.push_back(gl_map<gl::EsMap>(surface));
    record.maps[0].type = 0x40000000 | 0x100U << surface.uv_set;
}

template <class Model> void make(const Surface& surface, MaterialUse use, Model&, gx::Material<owned>& material) {
    auto& record = material.record.emplace<gx::Descriptor<owned>>();
    record.flags = bits_if(use.has_vertex_colours, 0x1) | bits_if(surface.two_sided, 0x2) |
                   bits_if(surface.unlit, 0x100) | bits_if(surface.hidden, 0x200);
    record.diffuse = surface.diffuse;
    if (surface.texture < 0) return;
    material.type = material.type << 1 | 1;
    record.maps.push_back(multiplying_map<gx::TextureMap>(surface));
}

template <class Model> void make(const Surface& surface, MaterialUse, Model&, ps2::Material<owned>& material) {
    auto& layer = material.record.emplace<ps2::Layer>();
    layer.colour.diffuse = decode::rgb_of(surface.diffuse, 255);
    layer.colour.alpha = surface.diffuse.a * 128;
    layer.colour.emissive = opaque(decode::rgb_of(opaque(surface.emission), 255));
    if (surface.texture < 0) return;
    layer.map_type = 0x100U << surface.uv_set;
    layer.texture = static_cast<u16>(surface.texture);
}

/// Zeros, but for the texture map as one game has it: a word that marks a colour map, the index, and a strength.
template <class Model> void make(const Surface& surface, MaterialUse use, Model&, psp::Material<owned>& material) {
    constexpr std::size_t size_with_one_texture = 0xD0;
    material.record.content.resize(size_with_one_texture);
    if (surface.texture < 0) return;
    material.type = 1;
    std::byte* const index = &material.record.content[psp::first_texture_offset];
    store(index - 4, u32{0x0B000000}, use.order);
    store(index, surface.texture, use.order);
    store(index + 4, 1.0F, use.order);
}

} // namespace bindery::nn::encode
