#pragma once

#include <bindery/nn/file.hpp>

#include <string>

/// Which extension a file should have, given its chunks.
namespace bindery::nn {

/// Lower case, with its dot.
inline std::string to_string(const Extension& extension) {
    return {'.', extension.platform, static_cast<char>(extension.form), extension.content};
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
    return parse_extension(to_string({Profile::letter, form, content_letter(chunk_ids(file))}));
}

} // namespace bindery::nn
