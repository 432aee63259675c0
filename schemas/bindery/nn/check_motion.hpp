#pragma once

#include <bindery/findings.hpp>
#include <bindery/nn/motion.hpp>

#include <set>

namespace bindery::nn {

namespace detail {

template <class KeyList>
void check_keys(const Track<owned>& track, const KeyList& keys, Findings& findings, const FieldPath& at) {
    if (keys.empty()) return findings.add(Severity::error, at["keys"], "the track has no keys");
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i].frame == keys[i - 1].frame)
            findings.add(Severity::note, at["keys"][i], "repeats the frame of the key before it");
        else if (!(keys[i].frame > keys[i - 1].frame))
            findings.add(Severity::error, at["keys"][i], "unsorted: its frame is before that of the key before it");
    }
    if (track.first_key_frame != static_cast<f32>(keys.front().frame) ||
        track.last_key_frame != static_cast<f32>(keys.back().frame))
        findings.add(Severity::note, at, "first_key_frame and last_key_frame are not those of its keys");
}

inline i32 target_of(const Track<owned>& track) {
    const auto* layer = std::get_if<LayerTarget>(&track.target);
    return layer ? layer->material : *std::get_if<i32>(&track.target);
}

} // namespace detail

/// `at` is the motion's own path.
inline void check(const Motion<owned>& motion, Findings& findings, const FieldPath& at = {}) {
    std::set<i32> met;
    for (std::size_t i = 0; i < motion.tracks.size(); ++i) {
        const Track<owned>& track = motion.tracks[i];
        const FieldPath place = at["tracks"][i];
        const i32 target = detail::target_of(track);
        const i32 before = i == 0 ? target : detail::target_of(motion.tracks[i - 1]);
        if (target < 0) findings.add(Severity::error, place["target"], "is negative");
        // Real motions have a whole target out of order, but none has a target's tracks apart.
        if (!met.insert(target).second && target != before)
            findings.add(Severity::error, place["target"], "unsorted: apart from the other tracks of its target");
        else if (target < before)
            findings.add(Severity::note, place["target"], "unsorted: a game that makes one pass will skip it");
        findings.expect_usual(track.key_size, place["key_size"], Severity::error);
        std::visit(
            [&](const auto& keys) {
                if constexpr (requires { keys.front().frame; }) detail::check_keys(track, keys, findings, place);
            },
            track.keys);
    }
}

} // namespace bindery::nn
