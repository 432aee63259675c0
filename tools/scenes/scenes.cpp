// `convert` to glb, and its option --rebuild.
#include <bindery/nn/scene.hpp>
#include <bindery/scene/glb.hpp>
#include <scenes/file_assets.hpp>

namespace bindery::tool {
namespace {

template <class... Kinds> struct AnyOf {
    static bool has(const Format& format) { return ((*format.owned_type == typeid(Kinds)) || ...); }

    /// Calls `use` with the document, if it is of one of these types.
    static bool visit(const Document& document, const auto& use) {
        return ((document.as<Kinds>() && (use(*document.as<Kinds>()), true)) || ...);
    }
};

template <template <class> class... Formats> using AnyN3 = AnyOf<Formats<owned>...>;
template <class... Profiles> using AnyNn = AnyOf<nn::File<owned, Profiles>...>;

using N3Model = AnyN3<n3::ProgressiveMesh, n3::Mesh, n3::CollisionMesh, n3::Skin, n3::Skins, n3::Part, n3::Plug,
                      n3::Shape, n3::Character, n3::Terrain, n3::ZoneObjects>;
using NnFile = nn::model_profiles<AnyNn>;

bool handles(std::string_view from, std::string_view to) {
    const auto is_model = [from](const Format& format) {
        return format.identity.format == from && (N3Model::has(format) || NnFile::has(format));
    };
    return to == "glb" && std::ranges::any_of(all_formats(), is_model);
}

bool holds_model(const Document& document) {
    bool holds = N3Model::has(document.format());
    NnFile::visit(document, [&holds](const auto& file) { holds = nn::find<nn::Object>(file) != nullptr; });
    return holds;
}

/// Most NN files are motions, which a folder's conversion passes over.
bool wants(const Settings& settings, const std::filesystem::path& input, std::string_view to) {
    if (to != "glb") return true;
    const auto is_nn = [&](byte_span first) { return identify(first, input.filename().string()).format == "nn"; };
    buffer bytes;
    read_file(input, bytes, is_nn);
    return !is_nn(bytes) || holds_model(settings.open(bytes, input));
}

/// Gives the number of motions that it took.
std::size_t take_motions(const Document& document, const std::filesystem::path& path,
                         std::vector<nn::NamedMotion>& motions) {
    const std::size_t before = motions.size();
    NnFile::visit(document, [&](auto& file) {
        for (auto& chunk : file.chunks)
            if (auto* body = std::get_if<nn::Body<owned, nn::Motion<owned>>>(&chunk.body))
                motions.push_back({printable(path.stem().string()), std::move(body->root)});
    });
    return motions.size() - before;
}

/// Morph targets and names often come in files of their own. Gives whether `from` had any chunks for this model.
bool take_chunks(const Document& from, const Document& model) {
    bool took = false;
    NnFile::visit(model, [&]<class File>(File& file) {
        if (File* const other = from.as<File>())
            for (auto& chunk : other->chunks) {
                using enum nn::ChunkId;
                if (std::ranges::count(std::array{morph_targets, morph_names, node_names, material_names, textures},
                                       chunk.id) == 0)
                    continue;
                file.chunks.push_back(std::move(chunk));
                took = true;
            }
    });
    return took;
}

std::vector<nn::NamedMotion> gather_motions(const Job& job, const Document& model) {
    std::vector<nn::NamedMotion> motions;
    take_motions(model, job.input, motions);
    for (const std::string& path : job.settings.values("--motion")) {
        try {
            if (N3Model::has(model.format()))
                throw Failure("only NN models take motions; a character names its own clips");
            const Document document = job.settings.open(path);
            const bool had_motions = take_motions(document, path, motions) != 0;
            if ((holds_model(document) || !take_chunks(document, model)) && !had_motions)
                throw Failure("it holds no motion");
        } catch (const Failure& failure) {
            throw Failure("--motion " + path + ": " + failure.what());
        }
    }
    return motions;
}

bool save(const Job& job, Document& document, buffer& out) {
    if (job.to != "glb") return false;
    if (!holds_model(document)) throw Failure("it holds no model; a motion goes with its model, after --motion");
    const std::vector<nn::NamedMotion> motions = gather_motions(job, document);
    FileAssets assets(job, document);
    scene::Scene made;
    N3Model::visit(document, [&](const auto& model) { made = take(n3::to_scene(model, assets)); });
    NnFile::visit(document, [&](const auto& file) { made = take(nn::to_scene(file, assets, motions)); });
    made.name = printable(job.input.stem().string());
    out = take(scene::to_glb(std::move(made)));
    return true;
}

void rebuild(const Job& job, Document& document) {
    if (job.settings.values("--rebuild").empty()) return;
    const auto report = [&job](result<std::size_t> changed, const char* what) {
        job.remarks.say(job.input.string() + ": " + what + " rebuilt, " + std::to_string(take(std::move(changed))) +
                        " changed");
    };
    AnyN3<n3::Terrain>::visit(document,
                              [&](auto& terrain) { report(n3::rebuild_patch_bounds(terrain), "patch bounds"); });
    AnyN3<n3::ZoneObjects, n3::ServerMap>::visit(document,
                                                 [&](auto& zone) { report(n3::rebuild_cells(zone), "cells"); });
}

const Registration registration{{
    .handles = handles,
    .wants = wants,
    .adjust = rebuild,
    .save = save,
    .options = {{"--motion", Option::Takes::many,
                 "NN motions to put in a glb as animations; also morph targets and names"},
                {"--rebuild", Option::Takes::nothing,
                 "Rebuild the cells of an opd or smd, or the patch bounds of a gtd"}},
}};

} // namespace
} // namespace bindery::tool
