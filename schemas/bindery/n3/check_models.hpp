#pragma once

#include <bindery/findings.hpp>
#include <bindery/n3/animation.hpp>
#include <bindery/n3/character.hpp>
#include <bindery/n3/level_of_detail.hpp>
#include <bindery/n3/skin.hpp>

/// Checks of meshes, skins and what joins them to a skeleton. `at` is the record's own path.
namespace bindery::n3 {

/// Every level counts: the stored indices are only those of the coarsest.
inline void check(const ProgressiveMesh<owned>& mesh, Findings& findings, const FieldPath& at = {}) {
    findings.expect_indices(mesh.indices, mesh.vertices.size(), "vertex", at["indices"]);
    if (const auto level = level_of_detail(mesh); !level) findings.add(Severity::error, at, level.error());
}

namespace detail {

template <class AnyMesh> void check_triangles(const AnyMesh& mesh, Findings& findings, const FieldPath& at) {
    findings.expect_indices(mesh.indices, mesh.vertices.size(), "vertex", at["indices"]);
    if ((mesh.indices.empty() ? mesh.vertices.size() : mesh.indices.size()) % 3 != 0)
        findings.add(
            Severity::note, at[mesh.indices.empty() ? "vertices" : "indices"], "the last triangle is cut short");
}

} // namespace detail

inline void check(const Mesh<owned>& mesh, Findings& findings, const FieldPath& at = {}) {
    detail::check_triangles(mesh, findings, at);
}

inline void check(const CollisionMesh<owned>& mesh, Findings& findings, const FieldPath& at = {}) {
    detail::check_triangles(mesh, findings, at);
}

inline void check(const Skin<owned>& skin, Findings& findings, const FieldPath& at = {}) {
    findings.expect_indices(skin.indices, skin.vertices.size(), "vertex", at["indices"]);
    findings.expect_indices(skin.uv_indices, skin.uvs.size(), "UV", at["uv_indices"]);
    for (std::size_t i = 0; i < skin.influences.size(); ++i)
        if (std::ranges::any_of(skin.influences[i].joints, [](i32 joint) { return joint < 0; }))
            findings.add(Severity::error, at["influences"][i]["joints"], "a joint's number is negative");
}

inline void check(const Skins<owned>& skins, Findings& findings, const FieldPath& at = {}) {
    for (std::size_t i = 0; i < skins.levels.size(); ++i) check(skins.levels[i], findings, at["levels"][i]);
}

inline void check(const Plug<owned>& plug, Findings& findings, const FieldPath& at = {}) {
    if (plug.effect_mesh) check(*plug.effect_mesh, findings, at["effect_mesh"]);
}

inline void check(const Clips<owned>& list, Findings& findings, const FieldPath& at = {}) {
    for (std::size_t i = 0; i < list.clips.size(); ++i)
        if (list.clips[i].end < list.clips[i].start)
            findings.add(Severity::note, at["clips"][i], "ends before it starts");
}

inline std::size_t joint_count(const Joint<owned>& root) {
    std::size_t count = 1;
    for (const Joint<owned>& child : root.children) count += joint_count(child);
    return count;
}

/// The greatest joint number that a skin uses, or -1. Its character's skeleton must have that joint.
inline i32 last_joint(const Skin<owned>& skin) {
    i32 last = -1;
    for (const Influence<owned>& influence : skin.influences)
        for (const i32 joint : influence.joints) last = std::max(last, joint);
    return last;
}

inline i32 last_joint(const Skins<owned>& skins) {
    i32 last = -1;
    for (const Skin<owned>& level : skins.levels) last = std::max(last, last_joint(level));
    return last;
}

} // namespace bindery::n3
