#include <bindery/image/bitmap_pixels.hpp>
#include <bindery/image/dds_pixels.hpp>
#include <bindery/n3/pixels.hpp>
#include <bindery/n3/pose.hpp>
#include <bindery/n3/scene_meshes.hpp>
#include <bindery/nn/chunks.hpp>
#include <bindery/nn/morph.hpp>
#include <bindery/nn/pose.hpp>
#include <bindery/nn/surface.hpp>
#include <fuzz/targets.hpp>
#include <pixels/kernels.hpp>

namespace bindery::test {
namespace {

bool stays_below(const auto& indices, std::size_t count) {
    return std::all_of(indices.begin(), indices.end(), [count](u32 index) { return index < count; });
}

void play(const nn::Motion<owned>& motion, std::span<nn::NodePose> nodes) {
    for (const f32 frame : {motion.start_frame, 0.0F, 1.5F, motion.end_frame}) {
        nn::animate(motion, frame, nodes);
        for (const auto& track : motion.tracks) (void)nn::value_at(motion, track, frame);
    }
}

template <class Profile> bool has_sound_meshes(const tool::Document& document) {
    const auto* const file = document.as<nn::File<owned, Profile>>();
    if (!file) return true;
    vector<nn::NodePose> nodes(4);
    bool is_sound = true;
    if (const auto* const object = nn::find<nn::Object>(*file)) {
        nodes = *nn::rest_pose(*object);
        const auto* const morphs = nn::find<nn::MorphTargets>(*file);
        nn::for_each_mesh_set(*object, [&](const nn::Draw& draw) {
            (void)nn::surface_of<Profile>(*object, draw);
            const nn::Mesh mesh = *nn::triangles<Profile>(*object, draw);
            is_sound = is_sound && mesh.indices.size() % 3 == 0 && stays_below(mesh.indices, mesh.vertices.size());
            std::vector<nn::Difference> differences(mesh.vertices.size());
            if (morphs)
                for (const auto& target : morphs->targets)
                    (void)nn::morph_differences<Profile>(target, draw, mesh.vertices, differences);
        });
    }
    if (const auto* const motion = nn::find<nn::Motion>(*file)) play(*motion, nodes);
    return is_sound;
}

template <class... Profiles> struct AnyProfile {
    static bool is_sound(const tool::Document& document) { return (has_sound_meshes<Profiles>(document) && ...); }
};

bool is_whole(const result<image::Image>& picture) {
    return picture->pixels.size() == u64{picture->width} * picture->height;
}

} // namespace

std::string fault_in_geometry(const tool::Document& document) {
    if (const auto* const skeleton = document.as<n3::Skeleton<owned>>())
        for (const f32 frame : {0.0F, 2.5F, 1e9F}) (void)n3::pose(*skeleton, frame);
    // These may keep dangling indices, which a scene drops later.
    if (const auto* const mesh = document.as<n3::ProgressiveMesh<owned>>()) (void)n3::to_primitive(*mesh);
    if (const auto* const skin = document.as<n3::Skin<owned>>()) (void)n3::to_primitive(*skin);
    return nn::model_profiles<AnyProfile>::is_sound(document) ? "" : "a triangle lacks a vertex";
}

std::string fault_in_pixels(const tool::Document& document) {
    const auto& kernels = tool::pixel_kernels();
    bool is_sound = true;
    if (const auto* const texture = document.as<n3::Texture<owned>>())
        for (const u32 level : {0U, 1U, 40U}) is_sound = is_sound && is_whole(n3::decode(*texture, level, kernels));
    if (const auto* const bmp = document.as<image::Bmp<owned>>()) is_sound = is_whole(decode(*bmp, kernels));
    if (const auto* const tga = document.as<image::Tga<owned>>()) is_sound = is_whole(decode(*tga, kernels));
    if (const auto* const dds = document.as<image::Dds<owned>>())
        if (const result<image::Surface> surface = surface_of(*dds))
            is_sound = is_whole(decoded(surface->format, surface->width, surface->height, surface->levels, kernels));
    return is_sound ? "" : "a picture has another number of pixels than its sides make";
}

} // namespace bindery::test
