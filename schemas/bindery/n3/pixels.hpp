#pragma once
// The pixels of a texture, viewed or owned. <bindery/n3/pixels_encode.hpp> goes the other way.

#include <bindery/codec/rc4.hpp>
#include <bindery/image/pixels.hpp>
#include <bindery/n3/texture.hpp>

namespace bindery::n3 {

inline constexpr u8 enciphered_texture_version = 7;

/// Where one mip level lies in `Texture::levels`.
struct Level {
    u32 width;
    u32 height;
    std::size_t offset;
    std::size_t size;
};

template <storage S> constexpr u32 level_count(const Texture<S>& texture) {
    if (texture.has_mips == 0) return 1;
    u32 count = 0;
    for (i32 side = std::min(texture.width, texture.height); side >= 4; side /= 2) ++count;
    return count;
}

/// Level 0 is the largest.
template <storage S> constexpr result<Level> find_level(const Texture<S>& texture, u32 level) {
    if (bits_per_pixel(texture.format) == 0) return invalid("unknown pixel format", static_cast<i64>(texture.format));
    if (texture.width <= 0 || texture.height <= 0) return invalid("the texture has no pixels");
    if (level >= level_count(texture)) return invalid("the texture has no such mip level", level);
    Level found{};
    for (u32 i = 0; i <= level; ++i) {
        found = {
            static_cast<u32>(texture.width) >> i, static_cast<u32>(texture.height) >> i, found.offset + found.size, 0};
        const u64 size = stored_size(texture.format, found.width, found.height);
        if (size > texture.levels.size() - found.offset) return invalid("the texture has too few bytes for its size");
        found.size = static_cast<std::size_t>(size);
    }
    return found;
}

namespace detail {

/// Enciphers and deciphers alike. The stream starts again for each compressed level, and for each row of another.
inline void toggle_cipher(image::PixelFormat format, const Level& level, std::byte* bytes) {
    static constexpr rc4_key key(std::array<u8, 16>{
        0xf5, 0x06, 0x21, 0x61, 0x7d, 0x29, 0x19, 0x71, 0x5c, 0x81, 0x8d, 0x9d, 0xe9, 0xc9, 0xfd, 0x20});
    const std::size_t run = is_compressed(format) ? level.size : level.size / level.height;
    for (std::size_t at = 0; at < level.size; at += run) encipher(key, {bytes + at, run});
}

} // namespace detail

/// The bytes of a level from `find_level`, as a graphics card takes them. Only version 7 needs `scratch`.
template <storage S> byte_span plain_bytes(const Texture<S>& texture, const Level& level, buffer& scratch) {
    const byte_span stored(texture.levels.data() + level.offset, level.size);
    if (texture.version != enciphered_texture_version) return stored;
    scratch.assign(stored.begin(), stored.end());
    detail::toggle_cipher(texture.format, level, scratch.data());
    return scratch;
}

template <storage S>
result<image::Image> decode(const Texture<S>& texture, u32 level = 0,
                            const image::Kernels& kernels = image::kernels_for()) {
    const result<Level> found = find_level(texture, level);
    if (!found) return found.error();
    buffer scratch;
    return image::decoded(texture.format, found->width, found->height, plain_bytes(texture, *found, scratch), kernels);
}

} // namespace bindery::n3
