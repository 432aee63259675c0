#pragma once

#include <bindery/basics.hpp>

#include <optional>

/// What platforms, chunks and files are called. An extension is the platform's letter, `n` for binary or `t` for text,
/// and the letter of the last data chunk. This header declares no format.
namespace bindery::nn {

struct PlatformName {
    std::string_view profile;
    std::string_view id; ///< starts the file, and its first two letters each chunk
    char letter;
    bool starts_extensions = true; ///< whether files are known to be named by the letter
};

inline constexpr PlatformName platform_names[]{
    {"playstation2", "NSIF", 's'},
    {"gamecube", "NGIF", 'g'},
    {"xbox", "NXIF", 'x'},
    {"xbox_big_endian", "NYIF", 'y'},
    {"lindbergh", "NLIF", 'l'},
    {"playstation_portable", "NUIF", 'u'},
    {"playstation3", "NCIF", 'c'},
    {"xbox360", "NEIF", 'e'},
    {"windows", "NZIF", 'z'},
    {"mobile", "NIIF", 'i'},
    {"nintendo_ds", "DSIF", 'd', false},
    {"nifl", "NIFL", 0, false},
};

/// 0 for an unknown id.
constexpr char letter_of(std::string_view id) {
    for (const PlatformName& platform : platform_names)
        if (platform.id == id) return platform.letter;
    return 0;
}

/// The platform whose extensions start with this letter.
constexpr std::optional<PlatformName> platform_with(char letter) {
    for (const PlatformName& platform : platform_names)
        if (platform.starts_extensions && platform.letter == letter) return platform;
    return {};
}

constexpr u16 two_letters(const char* letters) { return static_cast<u16>(letters[0] << 8 | letters[1]); }

enum class ChunkId : u16 {
    textures = two_letters("TL"),
    effects = two_letters("EF"),
    node_names = two_letters("NN"),
    material_names = two_letters("MN"),
    morph_names = two_letters("TN"),
    object = two_letters("OB"),
    node_tree = two_letters("NT"),
    mesh_object = two_letters("ME"),
    morph_targets = two_letters("MT"),
    node_motion = two_letters("MO"),
    morph_motion = two_letters("MM"),
    camera_motion = two_letters("MC"),
    light_motion = two_letters("ML"),
    material_motion = two_letters("MA"),
    camera = two_letters("CA"),
    light = two_letters("LI"),
    shader_files = two_letters("SF"),
    shader_indices = two_letters("SI"),
};

enum class Form : char { binary = 'n', text = 't' };

struct ChunkKind {
    ChunkId id;
    const char* letters;
    char extension; ///< 0 if nobody knows it
    std::string_view type_name;
};

inline constexpr ChunkKind chunk_kinds[]{
    {ChunkId::textures, "TL", 't', "TEXLIST"},
    {ChunkId::effects, "EF", 'e', "EFFECTLIST"},
    {ChunkId::node_names, "NN", 'a', "NODENAMELIST"},
    {ChunkId::material_names, "MN", 'u', "MATERIALNAMELIST"},
    {ChunkId::morph_names, "TN", 'h', "MTNAMELIST"},
    {ChunkId::object, "OB", 'o', "OBJECT"},
    {ChunkId::node_motion, "MO", 'm', "MOTION"},
    {ChunkId::morph_motion, "MM", 'f', "MOTION"},
    {ChunkId::camera_motion, "MC", 'd', "MOTION"},
    {ChunkId::light_motion, "ML", 'i', "MOTION"},
    {ChunkId::material_motion, "MA", 'v', "MOTION"},
    {ChunkId::light, "LI", 'l', "LIGHT"},
    {ChunkId::camera, "CA", 'c', "CAMERA"},
    {ChunkId::morph_targets, "MT", 'g', "MORPH"},
    {ChunkId::node_tree, "NT", 'p', "NODE_TREE_OBJECT"},
    {ChunkId::mesh_object, "ME", 'q', "MESH_OBJECT"},
    {ChunkId::shader_files, "SF", 0, "SHADERFILE"},
    {ChunkId::shader_indices, "SI", 0, "SHADERIDX"},
};

/// Null for an id that nobody has described.
constexpr const ChunkKind* kind_of(ChunkId id) {
    for (const ChunkKind& kind : chunk_kinds)
        if (kind.id == id) return &kind;
    return nullptr;
}

/// A model without a texture list may end in `j`.
inline constexpr char bare_model_letter = 'j';

struct Extension {
    char platform;
    Form form;
    char content;

    /// The last chunk of such a file.
    constexpr std::optional<ChunkId> last_chunk() const {
        for (const ChunkKind& kind : chunk_kinds)
            if (content != 0 && kind.extension == (content == bare_model_letter ? 'o' : content)) return kind.id;
        return {};
    }
    friend constexpr bool operator==(const Extension&, const Extension&) = default;
};

/// What the end of a file's name says, in either case. A binary file is better known by its first bytes.
constexpr std::optional<Extension> parse_extension(std::string_view name) {
    if (name.size() < 4 || name[name.size() - 4] != '.') return {};
    const auto lower = [name](std::size_t from_end) {
        return bindery::detail::lower_case(name[name.size() - from_end]);
    };
    const Extension found{lower(3), static_cast<Form>(lower(2)), lower(1)};
    const bool has_form = found.form == Form::binary || found.form == Form::text;
    if (!has_form || !found.last_chunk() || !platform_with(found.platform)) return {};
    return found;
}

} // namespace bindery::nn
