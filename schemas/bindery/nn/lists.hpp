#pragma once

#include <bindery/nn/common.hpp>

/// The chunks that list a model's textures, effects and names.
namespace bindery::nn {

enum class MinFilter : u16 {
    nearest,
    linear,
    nearest_mipmap_nearest,
    nearest_mipmap_linear,
    linear_mipmap_nearest,
    linear_mipmap_linear,
    anisotropic,
    anisotropic_mipmap_nearest,
    anisotropic_mipmap_linear,
    anisotropic4,
    anisotropic4_mipmap_nearest,
    anisotropic4_mipmap_linear,
    anisotropic8,
    anisotropic8_mipmap_nearest,
    anisotropic8_mipmap_linear,
};

enum class MagFilter : u16 { nearest, linear, anisotropic };

template <storage S> struct TextureFile {
    u32 type;
    maybe<c_text<S>> name; ///< absent for an embedded texture
    MinFilter min_filter = MinFilter::linear_mipmap_nearest;
    MagFilter mag_filter = MagFilter::linear;
    u32 global_index;
    u32 bank;

    static constexpr auto rules = layout(field("name", string_pointer, names_file));
};

/// TL
template <storage S> struct TextureList {
    derived<i32> count;
    list<S, TextureFile<S>> textures;

    static constexpr auto rules = layout(field("textures", array_of("count")));
};

/// In the other forms of TL the root comes first.
namespace root_first {
inline constexpr int entries = 1, data_table = 2, content = 3;
}

template <storage S> struct ProjectTexture {
    maybe<c_text<S>> name;
    u32 reserved;

    static constexpr auto rules = layout(field("name", pointed(root_first::content), aligned(4), names_file));
};

template <storage S, class Entry> struct RootFirstList {
    derived<i32> count;
    list<S, Entry> textures;

    static constexpr auto rules = layout(field("textures", array_of("count", root_first::entries)));
};

/// TL in an interface project.
template <storage S> using ProjectTextureList = RootFirstList<S, ProjectTexture<S>>;

template <storage S, int Alignment> struct EmbeddedTexture {
    derived<u32> size;
    bytes<S> file; ///< a whole GVR, SVR, GIM or DDS file

    static constexpr auto rules =
        layout(field("file", array_of("size", root_first::content), aligned(Alignment), unexplained));
};

template <storage S, class Entry, int Alignment> struct PackOf {
    derived<i32> count;
    list<S, Entry> textures;
    list<S, EmbeddedTexture<S, Alignment>> files;

    static constexpr auto rules = layout(field("textures", array_of("count", root_first::entries)),
                                         field("files", array_of("count", root_first::data_table)));
};

/// TL with the textures inside.
template <storage S> using TexturePack = PackOf<S, TextureFile<S>, 8>;
template <storage S> using ProjectTexturePack = PackOf<S, ProjectTexture<S>, 4>;

template <storage S> struct EffectFile {
    u32 type;
    c_text<S> name;

    static constexpr auto rules = layout(field("name", string_pointer));
};

template <storage S> struct Technique {
    u32 type;
    i32 file;
    c_text<S> name;

    static constexpr auto rules = layout(field("name", string_pointer));
};

/// EF
template <storage S> struct EffectList {
    u32 type;
    derived<i32> file_count;
    list<S, EffectFile<S>> files;
    derived<i32> technique_count;
    list<S, Technique<S>> techniques;
    derived<i32> index_count;
    list<S, i16> indices; ///< the technique of each mesh set, or -1

    static constexpr auto rules =
        layout(field("files", array_of("file_count")), field("techniques", array_of("technique_count")),
               field("indices", array_of("index_count")));
};

enum class NameOrder : i32 { index, name };

template <storage S> struct Name {
    i32 index;
    c_text<S> name;

    static constexpr auto rules = layout(field("name", string_pointer));
};

/// NN, MN and TN: the names of nodes, materials and morph targets.
template <storage S> struct NameList {
    NameOrder order;
    derived<i32> count;
    list<S, Name<S>> names;

    static constexpr auto rules = layout(field("names", array_of("count")));
};

} // namespace bindery::nn
