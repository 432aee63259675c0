#pragma once

#include <bindery/nn/camera.hpp>
#include <bindery/nn/light.hpp>
#include <bindery/nn/lists.hpp>
#include <bindery/nn/motion.hpp>
#include <bindery/nn/profiles.hpp>

/// The container: an info chunk, data chunks, NOF0, perhaps NFN0, and NEND. Chunk sizes are little-endian everywhere.
namespace bindery::nn {

enumerators<ChunkId::textures, ChunkId::effects, ChunkId::node_names, ChunkId::material_names, ChunkId::morph_names,
            ChunkId::object, ChunkId::node_tree, ChunkId::mesh_object, ChunkId::morph_targets, ChunkId::node_motion,
            ChunkId::morph_motion, ChunkId::camera_motion, ChunkId::light_motion, ChunkId::material_motion,
            ChunkId::camera, ChunkId::light, ChunkId::shader_files, ChunkId::shader_indices>
    names_of(ChunkId);

/// The bodies of a family's model chunks.
template <storage S, class Family, bool = Family::has_models> struct model_bodies {
    using object = std::conditional_t<Family::has_vertex_block, DirectXObjectBody<S, Family>, ObjectBody<S, Family>>;
    using morph_targets = Body<S, MorphTargets<S, Family>, phase::root>;
};
template <storage S, class Family> struct model_bodies<S, Family, false> {
    using object = Mark;
    using morph_targets = Unchanged;
};

template <storage S, class Family, class Other = UnknownChunk<S>> struct Chunk {
    using Model = typename model_bodies<S, Family>::object;
    using Morphs = typename model_bodies<S, Family>::morph_targets;

    argument<u16> platform;
    argument<u32> alignment;
    argument<u32> data_end;
    stated<u16> prefix; ///< the platform's two letters, in all but a few chunks
    ChunkId id;
    stated<u32> size;
    choice<Body<S, ProjectTextureList<S>>, Body<S, ProjectTexturePack<S>>, Body<S, TexturePack<S>>,
           Body<S, TextureList<S>>, Body<S, EffectList<S>>, Body<S, NameList<S>>, Body<S, Motion<S>>, Body<S, Camera>,
           Body<S, Light<S>>, Model, Morphs, Other>
        body;

    // Only their shape tells the forms of TL apart: where the root is, how long it is, and how long the entries are.
    static constexpr auto is_texture_list = at("id") == ChunkId::textures;
    static constexpr auto has_root_first = is_texture_list && peek(0) == here() + 8 && peek(8) > 0;
    static constexpr auto has_data_table = has_root_first && peek(12) == here() + 20;
    // Some files state a size that runs past NOF0.
    static constexpr auto room = at("data_end") - here();

    static constexpr auto rules = layout(
        field("prefix", always_big, equals(at("platform"))), field("id", always_big),
        field("size", always_little, equals(bytes_of("body"))),
        field("body", sized(smaller(at("size"), room)), pass("alignment", "id"),
              option("project_texture_list", (peek(12) == here() + 16) && has_root_first),
              option("project_texture_pack", (peek(16) - peek(12) == 8 * peek(8)) && has_data_table),
              option("texture_pack", has_data_table), option("texture_list", is_texture_list),
              option("effect_list", at("id") == ChunkId::effects),
              option("name_list", one_of(at("id"), ChunkId::node_names, ChunkId::material_names, ChunkId::morph_names)),
              option("motion", one_of(at("id"), ChunkId::node_motion, ChunkId::morph_motion, ChunkId::camera_motion,
                                      ChunkId::light_motion, ChunkId::material_motion)),
              option("camera", at("id") == ChunkId::camera), option("light", at("id") == ChunkId::light),
              option("object",
                     Family::has_models&& one_of(at("id"), ChunkId::object, ChunkId::node_tree, ChunkId::mesh_object)),
              option("morph_targets", (at("id") == ChunkId::morph_targets) && Family::has_models), otherwise("other")));
};

/// The padding before NFN0 or NEND. Some files state wrong sizes and some have more padding, so it is as long as the
/// alignment asks if the next chunk starts there, and otherwise as long as `size` leaves after `used` bytes.
constexpr auto before_next_chunk(const auto& used) {
    const auto usual = (0 - here()) & (at("alignment") - 1);
    return all_of(aligned(at("alignment")),
                  counted(choose(lies_ahead("NEND", usual) || lies_ahead("NFN0", usual), usual, at("size") - used)));
}

/// NOF0
template <storage S> struct PointerChunk {
    argument<u32> alignment;
    magic<"NOF0"> id;
    stated<u32> size;
    derived<i32> count;
    i32 is_relocated; ///< 0 on disk, but for NIFL
    relocations<S> entries;
    padding<S> filler;

    static constexpr auto used = 8 + 4 * at("count");
    static constexpr auto rules =
        layout(field("size", always_little, equals(used + bytes_of("filler"))), field("entries", counted_by("count")),
               field("filler", before_next_chunk(used)));
};

/// NFN0
template <storage S> struct NameChunk {
    argument<u32> alignment;
    magic<"NFN0"> id;
    stated<u32> size;
    std::array<u32, 2> reserved;
    maybe<c_text<S>> name = c_text<S>{};
    padding<S> filler;

    static constexpr auto used = 8 + bytes_of("name");
    static constexpr auto rules = layout(field("size", always_little, equals(used + bytes_of("filler"))),
                                         field("name", when(at("size") > 8)), field("filler", before_next_chunk(used)));
};

/// NEND, with anything after it.
template <storage S> struct EndChunk {
    argument<u32> alignment;
    magic<"NEND"> id;
    stated<u32> size;
    std::array<u32, 2> reserved;
    padding<S> filler;

    static constexpr auto rules = layout(field("size", always_little, equals(8 + bytes_of("filler"))),
                                         field("filler", aligned(at("alignment")), counted(remaining())));
};

/// Later mobile releases widened pointers to 8 bytes without saying so. In those, a zero word follows every pointer;
/// a few that NOF0 lists are enough to tell. On Lindbergh's profile they may count from the file's start.
template <class Profile> constexpr auto has_narrow_pointers(const auto& nof0) {
    if constexpr (Profile::id.view() != "NIIF" && Profile::id.view() != "NLIF") {
        return here() >= 0;
    } else {
        const auto count = peek(nof0 + 8);
        const auto entry = peek(nof0 + 12 + 4 * (count - term()));
        const auto any = [count](const auto& holds) { return sum(smaller(count, 8), holds) > 0; };
        const auto first_chunk = peek(0) >> 16; // little-endian, so the letters are swapped
        const auto is_other_kind = [first_chunk](const auto*... swapped) {
            return (... && (first_chunk != two_letters(swapped)));
        };
        return count < 2 || is_other_kind("LT", "BO", "NN", "OM", "AM") ||
               (any(peek(entry + 4) != 0) && any((entry & 7) || peek(entry - 28) != 0));
    }
}

/// A binary NN file of one platform.
template <storage S, class Profile> struct File {
    using profile = Profile;
    using Family = typename Profile::family;
    using DataChunk = Chunk<S, Family, typename Profile::template OtherChunk<S>>;

    parameter<u32> alignment = Profile::alignment;
    magic<Profile::id> id;
    stated<u32> size;
    derived<i32> chunk_count;
    derived<i32> data_offset;
    stated<i32> data_size;
    derived<i32> nof0_offset;
    stated<i32> nof0_size;
    i32 version = 1;
    list<S, DataChunk> chunks;
    bytes<S> gap;
    PointerChunk<S> nof0;
    maybe<NameChunk<S>> nfn0;
    EndChunk<S> nend;

    static constexpr int info_size = 32;
    static constexpr auto data_end = at("nof0_offset") - info_size;
    static constexpr auto rules = layout(
        // Chunk offsets do not show the alignment, but the length of NEND does.
        field("alignment", inferred(choose(lies_ahead("NEND", remaining() - 16), 16, Profile::alignment)),
              require(one_of(at("alignment"), 4, 8, 16, 32), "the alignment must be 4, 8, 16 or 32")),
        field("size", always_little, equals(info_size - 8)), field("data_offset", equals(info_size)),
        field("data_size", equals(bytes_of("chunks"))),
        field("nof0_offset", equals(info_size + bytes_of("chunks") + at("gap"))),
        field("nof0_size", equals(bytes_of("nof0"))),
        field("chunks", sets_origin, counted_by("chunk_count"), pass("alignment"), with("data_end", data_end),
              with("platform", two_letters(Profile::id.characters)),
              require(has_narrow_pointers<Profile>(data_end), "64-bit rebuilds of NN files are not supported")),
        field("gap", counted(data_end - here()), unexplained), field("nof0", pass("alignment")),
        field("nfn0", when(lies_ahead("NFN0", 0)), pass("alignment")), field("nend", pass("alignment")));
};

/// `xncp` and `yncp`: a 2D interface project and its textures.
template <storage S, class Profile> struct Project {
    using profile = Profile;

    derived<u32> signature;
    derived<u32> project_size;
    File<S, Profile> project;
    derived<u32> textures_size;
    File<S, Profile> textures;

    static constexpr auto rules =
        layout(field("signature", equals(0x43504146)), // FAPC, or CPAF when big-endian
               field("project", sized_by("project_size")), field("textures", sized_by("textures_size")));
};

} // namespace bindery::nn
