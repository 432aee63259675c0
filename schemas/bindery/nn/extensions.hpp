#pragma once

#include <bindery/nn/file.hpp>

#include <string>

/// The extension rule: the platform's letter, `n` for binary or `t` for text, and the letter of the last data chunk.
namespace bindery::nn {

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

    /// Lower case, with its dot.
    std::string text() const { return {'.', platform, static_cast<char>(form), content}; }

    /// The last chunk of such a file.
    constexpr maybe<ChunkId> last_chunk() const {
        for (const ChunkKind& kind : chunk_kinds)
            if (content != 0 && kind.extension == (content == bare_model_letter ? 'o' : content)) return kind.id;
        return {};
    }
    friend constexpr bool operator==(const Extension&, const Extension&) = default;
};

inline constexpr char platform_letters[]{playstation2::letter,
                                         gamecube::letter,
                                         xbox::letter,
                                         xbox_big_endian::letter,
                                         lindbergh::letter,
                                         playstation_portable::letter,
                                         playstation3::letter,
                                         xbox360::letter,
                                         windows::letter,
                                         mobile::letter};

/// What the end of a file's name says, in either case. A binary file is better known by its first bytes.
constexpr maybe<Extension> parse_extension(std::string_view name) {
    if (name.size() < 4 || name[name.size() - 4] != '.') return {};
    const auto lower = [name](std::size_t from_end) {
        const char c = name[name.size() - from_end];
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    };
    const Extension found{lower(3), static_cast<Form>(lower(2)), lower(1)};
    if ((found.form != Form::binary && found.form != Form::text) || !found.last_chunk()) return {};
    for (const char letter : platform_letters)
        if (letter == found.platform) return found;
    return {};
}

/// The letter that ends a file with these chunks, or 0. A light or camera takes its motion's letter if it has one.
constexpr char content_letter(std::span<const ChunkId> chunks) {
    if (chunks.empty() || !kind_of(chunks.back())) return 0;
    for (const ChunkId id : chunks)
        if ((chunks.back() == ChunkId::light && id == ChunkId::light_motion) ||
            (chunks.back() == ChunkId::camera && id == ChunkId::camera_motion))
            return kind_of(id)->extension;
    return kind_of(chunks.back())->extension;
}

/// Whether a file with these chunks may end in this letter.
constexpr bool fits(char letter, std::span<const ChunkId> chunks) {
    if (letter != bare_model_letter) return letter == content_letter(chunks);
    for (const ChunkId id : chunks)
        if (id == ChunkId::textures) return false;
    return content_letter(chunks) == kind_of(ChunkId::object)->extension;
}

template <class S, class Profile> vector<ChunkId, 8> chunk_ids(const File<S, Profile>& file) {
    vector<ChunkId, 8> ids;
    for (const auto& chunk : file.chunks) ids.push_back(chunk.id);
    return ids;
}

/// Nothing if the platform or the last chunk has no known letter.
template <class S, class Profile>
maybe<Extension> extension_of(const File<S, Profile>& file, Form form = Form::binary) {
    return parse_extension(Extension{Profile::letter, form, content_letter(chunk_ids(file))}.text());
}

} // namespace bindery::nn
