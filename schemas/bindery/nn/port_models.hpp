#pragma once

#include <bindery/nn/decode/members.hpp>
#include <bindery/nn/file.hpp>

/// What changes in a DirectX model with the byte order. Each function gives the reason why it cannot, or null.
namespace bindery::nn::porting {

using Refusal = const char*;

inline Refusal swap_vertices(bytes<owned>& vertices, u32 stride, const maybe<decode::Members>& members) {
    if (vertices.empty()) return nullptr;
    if (!members || stride == 0 || members->bytes() != stride || vertices.size() % stride != 0)
        return "a vertex format that nobody has described cannot change its byte order";
    for (std::byte* number = vertices.begin(); number != vertices.end();)
        for (const decode::Member& member : *members)
            for (u32 i = 0, size = decode::size_of(member.type); i < member.count; ++i, number += size)
                std::reverse(number, number + size);
    return nullptr;
}

inline Refusal swap_vertices(list<owned, dx::VertexList<owned>>& lists) {
    for (dx::VertexList<owned>& each : lists) {
        if (!each.record) continue;
        if (auto* own = std::get_if<dx::Vertices<owned>>(&*each.record)) {
            if (Refusal why = swap_vertices(own->vertices, own->stride, decode::directx_members(own->format)))
                return why;
        } else if (auto* common = std::get_if<CommonVertices<owned>>(&*each.record)) {
            for (CommonArray<owned>& array : common->arrays)
                if (Refusal why = swap_vertices(array.vertices, array.stride, decode::common_members(array.type)))
                    return why;
        } else if (std::holds_alternative<relocatable<owned>>(*each.record)) {
            return "a vertex list that nobody has described cannot change its byte order";
        }
    }
    return nullptr;
}

/// Direct3D's numbers on Windows and on the Xbox 360, as far as both are on record.
struct Pair {
    u16 windows;
    u16 xbox360;
};
inline constexpr Pair blend_factors[]{{1, 0}, {2, 1}, {3, 4}, {5, 6}, {6, 7}};
inline constexpr Pair blend_operations[]{{1, 0}};
inline constexpr Pair comparisons[]{{1, 0}, {2, 1}, {3, 2}, {4, 3}, {5, 4}, {6, 5}, {7, 6}, {8, 7}};
inline constexpr Pair wrap_modes[]{{1, 0}, {2, 1}, {3, 2}};

inline bool renumber(std::initializer_list<u16*> values, std::span<const Pair> pairs, bool to_xbox360) {
    for (u16* const value : values) {
        const auto found = std::find_if(pairs.begin(), pairs.end(), [&](Pair each) {
            return *value == (to_xbox360 ? each.windows : each.xbox360);
        });
        if (found == pairs.end()) return false;
        *value = to_xbox360 ? found->xbox360 : found->windows;
    }
    return true;
}

inline Refusal renumber(dx::ShaderLogic& logic, bool to_xbox360) {
    if (!renumber({&logic.source_factor,
                   &logic.destination_factor,
                   &logic.source_alpha_factor,
                   &logic.destination_alpha_factor},
                  blend_factors,
                  to_xbox360))
        return "a blend factor has no known number on the other platform";
    if (!renumber({&logic.blend_operation}, blend_operations, to_xbox360))
        return "a blend operation has no known number on the other platform";
    if (!renumber({&logic.alpha_comparison, &logic.depth_comparison}, comparisons, to_xbox360))
        return "a comparison has no known number on the other platform";
    return nullptr;
}

template <class Family> Refusal swap_model(Object<owned, Family>& model, [[maybe_unused]] std::endian to) {
    if (!model.extended_nodes.empty())
        return "extended nodes hold undescribed words, which cannot change their byte order";
    for (const auto& material : model.materials)
        if (std::holds_alternative<relocatable<owned>>(material.record))
            return "a material that nobody has described cannot change its byte order";
    for (const auto& primitives : model.primitive_lists)
        if (primitives.record && std::holds_alternative<relocatable<owned>>(*primitives.record))
            return "a primitive list that nobody has described cannot change its byte order";
    if constexpr (std::is_base_of_v<family::directx_g2, Family>) {
        const bool to_xbox360 = to == xbox360::order;
        for (dx::ShaderLogic& logic : model.logics)
            if (Refusal why = renumber(logic, to_xbox360)) return why;
        for (auto& shared_maps : model.texture_maps)
            for (dx::ShaderMap& map : shared_maps.maps)
                if (!renumber({&map.wrap_s, &map.wrap_t}, wrap_modes, to_xbox360))
                    return "a wrap mode has no known number on the other platform";
    }
    return swap_vertices(model.vertex_lists);
}

template <class Family> Refusal swap_model(MorphTargets<owned, Family>& morphs, std::endian) {
    for (auto& target : morphs.targets)
        if (Refusal why = swap_vertices(target.vertex_lists)) return why;
    return nullptr;
}

} // namespace bindery::nn::porting
