#pragma once
// New textures, from an image or from levels that are already encoded.

#include <bindery/n3/pixels.hpp>

#include <bit>

namespace bindery::n3 {

inline constexpr u32 longest_texture_side = 8192;

/// All of a texture but its pixels.
struct TextureStyle {
    image::PixelFormat format = image::PixelFormat::dxt1;
    bool has_mips = true;
    owned_text name{};
    u8 version = 3;
};

template <storage S> TextureStyle style_of(const Texture<S>& texture) {
    return {texture.format, texture.has_mips != 0, texture.name.view(), texture.version};
}

/// DXT1 where that keeps the image's alpha, else DXT5.
inline image::PixelFormat suited_format(const image::Image& image) {
    return transparency(image) == image::Transparency::graded ? image::PixelFormat::dxt5 : image::PixelFormat::dxt1;
}

/// Why the game cannot be relied on to load a texture of this size, or null.
constexpr const char* size_fault(u32 width, u32 height) {
    if (width < 4 || height < 4) return "the game cannot load a texture with a side below 4";
    if (width > longest_texture_side || height > longest_texture_side)
        return "the game cannot load a texture with a side above 8192";
    const bool is_shipped_exception = width == 12 && height == 12;
    if (!(std::has_single_bit(width) && std::has_single_bit(height)) && !is_shipped_exception)
        return "the game needs both sides of a texture to be powers of two";
    return nullptr;
}

namespace detail {

inline std::size_t legacy_size(const Texture<owned>& texture) {
    const bool compressed = is_compressed(texture.format);
    const auto pixels = [&](u32 level) {
        return static_cast<std::size_t>(texture.width >> level) * static_cast<std::size_t>(texture.height >> level);
    };
    std::size_t size = 0;
    if (compressed) {
        const u32 last = texture.has_mips != 0 ? level_count(texture) - 1 : 1;
        for (u32 level = 1; level <= last; ++level) size += 2 * pixels(level);
    }
    if (texture.has_mips == 0 && texture.width >= (compressed ? 1024 : 512)) size += 256 * 256 * 2;
    return size;
}

/// Fills the levels from `first` on, given the image of that level.
inline bool encode_levels(Texture<owned>& texture, u32 first, const image::Image& image,
                          const image::Kernels& kernels) {
    image::Image smaller;
    for (u32 index = first; index < level_count(texture); ++index) {
        const image::Image& source = index == first ? image : smaller;
        const Level level = *find_level(texture, index);
        const std::span bytes(texture.levels.data() + level.offset, level.size);
        if (!image::encode(texture.format, level.width, level.height, source.pixels, bytes, kernels)) return false;
        if (texture.version == enciphered_texture_version) toggle_cipher(texture.format, level, bytes.data());
        if (index + 1 < level_count(texture)) smaller = halved(source, kernels);
    }
    return true;
}

/// Where a block's pixels are as they were, so are its bytes, and editing one part of a texture costs the rest nothing.
template <storage S>
void keep_unchanged_blocks(Texture<owned>& texture, const image::Image& now, const Texture<S>& old,
                           const image::Image& before) {
    const auto block_size = static_cast<std::size_t>(stored_size(texture.format, 4, 4));
    std::size_t offset = 0;
    for (std::size_t top = 0; top < now.height; top += 4) {
        for (std::size_t left = 0; left < now.width; left += 4, offset += block_size) {
            bool same = true;
            for (std::size_t i = 0; same && i < 16; ++i)
                same = now.at(left + i % 4, top + i / 4) == before.at(left + i % 4, top + i / 4);
            if (same) std::memcpy(texture.levels.data() + offset, old.levels.data() + offset, block_size);
        }
    }
}

} // namespace detail

/// Every byte is zero. The legacy images stay so: only a card without DXT, or with little memory, would show them.
inline result<Texture<owned>> blank_texture(u32 width, u32 height, const TextureStyle& style) {
    if (const char* const fault = size_fault(width, height)) return invalid(fault);
    if (bits_per_pixel(style.format) == 0) return invalid("unknown pixel format", static_cast<i64>(style.format));
    Texture<owned> texture{};
    texture.name = style.name.view();
    texture.version = style.version;
    texture.width = static_cast<i32>(width);
    texture.height = static_cast<i32>(height);
    texture.format = style.format;
    texture.has_mips = style.has_mips ? 1 : 0;
    u64 size = 0;
    for (u32 level = 0; level < level_count(texture); ++level)
        size += stored_size(style.format, width >> level, height >> level);
    texture.levels.resize(static_cast<std::size_t>(size));
    texture.legacy.resize(detail::legacy_size(texture));
    return texture;
}

inline result<Texture<owned>> encode(const image::Image& image, const TextureStyle& style,
                                     const image::Kernels& kernels = image::kernels_for()) {
    result<Texture<owned>> texture = blank_texture(image.width, image.height, style);
    if (texture && !detail::encode_levels(*texture, 0, image, kernels)) return image::not_whole();
    return texture;
}

/// A replacement for `old`, in its style. An image that is the one decoded from `old` gives `old` itself.
inline result<Texture<owned>> encode_like(const image::Image& image, const Texture<owned>& old,
                                          const image::Kernels& kernels = image::kernels_for()) {
    const result<image::Image> before = decode(old, 0, kernels);
    if (before && *before == image) return old;
    result<Texture<owned>> texture = encode(image, style_of(old), kernels);
    if (texture && before && is_compressed(old.format) && before->width == image.width &&
        before->height == image.height)
        detail::keep_unchanged_blocks(*texture, image, old, *before);
    return texture;
}

/// Takes encoded levels, largest first and back to back, without touching them. Those that the game has no use for
/// are left out, and those that are missing are made from the smallest one given.
inline result<Texture<owned>> from_levels(u32 width, u32 height, byte_span levels, const TextureStyle& style,
                                          const image::Kernels& kernels = image::kernels_for()) {
    result<Texture<owned>> texture = blank_texture(width, height, style);
    if (!texture) return texture;
    for (u32 index = 0; index < level_count(*texture); ++index) {
        const Level level = *find_level(*texture, index);
        if (level.offset + level.size > levels.size()) {
            if (index == 0) return invalid("too few bytes for the largest level");
            detail::encode_levels(*texture, index, halved(*decode(*texture, index - 1, kernels), kernels), kernels);
            break;
        }
        std::byte* const bytes = texture->levels.data() + level.offset;
        std::memcpy(bytes, levels.data() + level.offset, level.size);
        if (style.version == enciphered_texture_version) detail::toggle_cipher(style.format, level, bytes);
    }
    return texture;
}

} // namespace bindery::n3
