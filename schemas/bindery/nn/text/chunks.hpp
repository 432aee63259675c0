#pragma once

#include <bindery/nn/extensions.hpp>
#include <bindery/nn/text/vocabulary.hpp>

#include <functional>

/// What the text form knows of chunks, on any platform.
namespace bindery::nn::text_form {

using Trace = std::function<std::optional<error>(byte_span, Tracer&)>;

inline constexpr u32 data_start = File<owned, mobile>::info_size;

/// What a data chunk holds besides its records.
struct ChunkHeader {
    static constexpr i32 worked_out = -1;

    ChunkId id{};
    i32 version = 0;
    bool has_vertex_block = true; ///< this and what follows are for DirectX models
    i32 vertex_block_size = worked_out;
    std::array<u32, 2> reserved{};

    friend bool operator==(const ChunkHeader&, const ChunkHeader&) = default;
};

struct RootType {
    std::string_view name;
    ChunkId id;
    bool comes_first = false; ///< that is how the schema tells it from other roots with this id
};

inline constexpr RootType root_types[]{
    {"NNS_TEXFILELIST", ChunkId::textures},
    {"bindery_TexturePack", ChunkId::textures, true},
    {"bindery_ProjectTextureList", ChunkId::textures, true},
    {"bindery_ProjectTexturePack", ChunkId::textures, true},
    {"bindery_EffectList", ChunkId::effects},
    {"NNS_NODENAMELIST", ChunkId::node_names},
    {"NNS_MATERIALNAMELIST", ChunkId::material_names},
    {"NNS_MORPHTARGETNAMELIST", ChunkId::morph_names},
    {"NNS_OBJECT", ChunkId::object},
    {"NNS_MORPHTARGETLIST", ChunkId::morph_targets},
    {"NNS_MOTION", ChunkId::node_motion},
    {"NNS_CAMERAPTR", ChunkId::camera},
    {"NNS_LIGHTPTR", ChunkId::light},
};

constexpr const RootType* root_type(std::string_view name) {
    for (const RootType& each : root_types)
        if (each.name == name) return &each;
    return nullptr;
}

inline constexpr i32 long_root_version = LongRoot{}.version;

/// The header that a root implies. A model's root is short if the rest of its type is zero, or missing.
inline ChunkHeader implied_header(const RootType& root, const ctext::CType& type, byte_span bytes, std::endian order) {
    const auto word = [&](u32 offset) { return static_cast<u32>(ctext::load_word(&bytes[offset], 4, order)); };
    if (root.id == ChunkId::node_motion) return {category_of(word(0)).chunk};
    if (root.id != ChunkId::object) return {root.id};
    constexpr u32 is_node_tree = 0x20000, is_mesh_object = 0x40000;
    const u32 extension = type.field("long_root")->offset;
    if (bindery::detail::is_all_zero(bytes.data() + extension, bytes.size() - extension)) return {root.id};
    const u32 flags = word(extension);
    return {flags & is_node_tree     ? ChunkId::node_tree
            : flags & is_mesh_object ? ChunkId::mesh_object
                                     : root.id,
            long_root_version};
}

/// Such as `chunks[1] (OB)`.
inline std::string chunk_label(std::size_t index, ChunkId id) {
    const auto letter = [id](int shift) {
        const auto c = static_cast<char>(static_cast<u16>(id) >> shift);
        return c >= ' ' && c <= '~' ? c : '?';
    };
    return ctext::joined("chunks[", index, "] (", std::string{letter(8), letter(0)}, ")");
}

} // namespace bindery::nn::text_form
