#pragma once

#include <bindery/nn/check_model.hpp>
#include <bindery/nn/check_motion.hpp>
#include <bindery/nn/chunks.hpp>

/// `check(file, findings)` adds what would break a game, though the file reads and writes. References need a folder,
/// and are left to the caller.
namespace bindery::nn {

/// `at` is the list's own path.
inline void check(const EffectList<owned>& effects, Findings& findings, const FieldPath& at = {}) {
    for (std::size_t i = 0; i < effects.techniques.size(); ++i)
        findings.expect_index(effects.techniques[i].file, effects.files.size(), "effect file", [&] {
            return at["techniques"][i]["file"];
        });
    for (std::size_t i = 0; i < effects.indices.size(); ++i)
        if (effects.indices[i] != -1)
            findings.expect_index(
                effects.indices[i], effects.techniques.size(), "technique", [&] { return at["indices"][i]; });
}

namespace detail {

inline void check_entries(const StoredEntries& stored, Findings& findings, const FieldPath& at) {
    vector<u32> ascending(stored.entries.begin(), stored.entries.end());
    bindery::detail::sort_unique(ascending);
    if (ascending.size() != stored.entries.size())
        findings.add(Severity::error, at, "a pointer is listed twice, so a game would relocate it twice");
    else if (stored.first_unlisted)
        findings.add(
            Severity::error, at, "a pointer is not listed", "at " + hex(*stored.first_unlisted) + " of the data");
    else if (bindery::detail::hash_of(ascending) != stored.instead_of)
        findings.add(Severity::error, at, "a null pointer, or a word outside the data, is listed");
    else
        findings.add(Severity::note, at, "not in ascending order");
}

inline void check_placement(const Departures& departures, Findings& findings, const FieldPath& at) {
    // A listed word in bytes that nothing points to does no harm.
    if (!departures.pointers.empty())
        findings.add(departures.pinned != 0 ? Severity::error : Severity::note,
                     at,
                     "NOF0 lists a word that is no pointer",
                     "at " + hex(departures.pointers[0]) + " of the data");
    else
        findings.add(Severity::note, at, "not laid out as SEGA's exporter would");
}

/// The games find the chunks through the offsets and the data's size; the other sizes are wrong in real files.
template <class Profile>
void check_container(const File<owned, Profile>& file, Findings& findings, const FieldPath& at) {
    findings.expect_usual(file.data_size, at["data_size"], Severity::error);
    findings.expect_usual(file.size, at["size"], Severity::note);
    findings.expect_usual(file.nof0_size, at["nof0_size"], Severity::note);
    findings.expect_usual(file.nof0.size, at["nof0"]["size"], Severity::note);
    if (file.nfn0) findings.expect_usual(file.nfn0->size, at["nfn0"]["size"], Severity::note);
    findings.expect_usual(file.nend.size, at["nend"]["size"], Severity::note);
    if (file.nof0.entries.unusual) check_entries(*file.nof0.entries.unusual, findings, at["nof0"]["entries"]);
    if (file.nof0.is_relocated != 0 && !std::is_same_v<Profile, nifl>)
        findings.add(Severity::error, at["nof0"]["is_relocated"], "is set, so a game would not relocate the pointers");
}

template <class Profile, class AnyBody>
void check_body(const File<owned, Profile>& file, const AnyBody& body, Findings& findings, const FieldPath& at) {
    if constexpr (requires { body.records.departures; })
        if (body.records.departures) check_placement(*body.records.departures, findings, at["records"]);
    if constexpr (requires { body.vertex_block_size; })
        findings.expect_usual(body.vertex_block_size, at["vertex_block_size"], Severity::note);
    if constexpr (requires { body.root.sub_objects; }) {
        const auto* const list = find<TextureList>(file);
        ModelCheck<Profile>(
            body.root, list ? maybe<std::size_t>(list->textures.size()) : std::nullopt, findings, at["root"])
            .run();
    } else if constexpr (requires { nn::check(body.root, findings); }) {
        nn::check(body.root, findings, at["root"]);
    }
}

/// The name of the alternative that a chunk's body holds.
inline constexpr std::array body_names{"project_texture_list",
                                       "project_texture_pack",
                                       "texture_pack",
                                       "texture_list",
                                       "effect_list",
                                       "name_list",
                                       "motion",
                                       "camera",
                                       "light",
                                       "object",
                                       "morph_targets",
                                       "other"};

} // namespace detail

template <class Profile> void check(const File<owned, Profile>& file, Findings& findings, const FieldPath& at = {}) {
    detail::check_container(file, findings, at);
    for (std::size_t i = 0; i < file.chunks.size(); ++i) {
        const auto& chunk = file.chunks[i];
        static_assert(std::variant_size_v<decltype(chunk.body)> == detail::body_names.size());
        const FieldPath place = at["chunks"][i];
        findings.expect_usual(chunk.size, place["size"], Severity::note);
        const FieldPath inside = place["body"][detail::body_names[chunk.body.index()]];
        std::visit([&](const auto& body) { detail::check_body(file, body, findings, inside); }, chunk.body);
    }
}

template <class Profile>
void check(const Project<owned, Profile>& project, Findings& findings, const FieldPath& at = {}) {
    check(project.project, findings, at["project"]);
    check(project.textures, findings, at["textures"]);
}

} // namespace bindery::nn
