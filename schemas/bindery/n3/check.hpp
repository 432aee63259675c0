#pragma once

#include <bindery/n3/check_models.hpp>
#include <bindery/n3/check_zones.hpp>
#include <bindery/n3/stage.hpp>

/// `check(document, findings)` adds what would break the game, though the document reads and writes. There is one for
/// each format that has indices, sizes or grids of its own. References need a folder, and are left to the caller.
namespace bindery::n3 {

inline void check(const Stage<owned>& stage, Findings& findings, const FieldPath& at = {}) {
    if (!stage.cameras.empty())
        findings.expect_index(stage.active_camera, stage.cameras.size(), "camera", [&] { return at["active_camera"]; });
}

} // namespace bindery::n3
