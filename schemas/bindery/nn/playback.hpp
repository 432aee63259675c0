#pragma once

#include <bindery/nn/decode/curves.hpp>

/// A motion's values at a frame.
namespace bindery::nn {

struct FrameRange {
    f64 start;
    f64 end;
};

/// Where a frame falls in a range under the `repeat` bits of `mode`, or nothing if the range is inactive there.
inline maybe<f64> repeated(f64 frame, FrameRange range, u32 mode) {
    const f64 length = range.end - range.start;
    if (!std::isfinite(frame) || !std::isfinite(length)) return {};
    if (mode & repeat::trigger) return frame;
    if (mode & repeat::none) return range.start <= frame && frame < range.end ? maybe<f64>(frame) : std::nullopt;
    if (mode & repeat::clamp) return std::max(range.start, std::min(frame, range.end));
    if (!(mode & (repeat::loop | repeat::mirror))) return {};
    if (length <= 0) return range.start;
    const f64 laps = std::floor((frame - range.start) / length);
    const f64 into = frame - range.start - laps * length;
    return !(mode & repeat::loop) && std::fmod(laps, 2) != 0 ? range.end - into : range.start + into;
}

namespace decode {

struct Timing {
    u32 motion_type;
    FrameRange motion;
    u32 interpolation;
    FrameRange track;
    FrameRange keys;
};

inline maybe<f64> track_frame(const Timing& timing, f64 frame) {
    const maybe<f64> at = repeated(frame, timing.motion, timing.motion_type);
    if (!at) return {};
    if (timing.motion_type & category::material) return repeated(*at, timing.track, timing.interpolation);
    if (*at < timing.track.start || *at > timing.track.end) return {};
    const bool holds_last_pose = (timing.motion_type & repeat::clamp) && *at == timing.track.end;
    return repeated(*at,
                    timing.keys,
                    holds_last_pose ? repeat::clamp | (timing.interpolation & repeat::trigger) : timing.interpolation);
}

inline maybe<TrackValue> play(const Timing& timing, const Curve& keys, f64 frame, RotationOrder order) {
    const maybe<f64> at = track_frame(timing, frame);
    if (!at || keys.empty()) return {};
    const u32 kind = timing.interpolation & curve::mask;
    if (kind != curve::trigger) return keys.value_at(*at, kind, order);
    const std::size_t key = keys.key_at(*at);
    const f64 age = *at - keys.frame_of(key);
    const bool fires = timing.motion_type & category::material ? age <= 1 : age >= 0 && age < 1;
    return fires ? maybe<TrackValue>(keys.value_of(key)) : std::nullopt;
}

} // namespace decode

/// Nothing if the track is inactive at this frame, or if nobody has described its keys or its curve. A trigger is
/// active for one frame from each key. `order` is the node's, and serves the `quat_` curves through Euler keys.
template <class S>
maybe<TrackValue> value_at(const Motion<S>& motion, const Track<S>& track, f32 frame,
                           RotationOrder order = RotationOrder::xyz) {
    const decode::Timing timing{motion.type,
                                {motion.start_frame, motion.end_frame},
                                track.interpolation,
                                {track.start_frame, track.end_frame},
                                {track.first_key_frame, track.last_key_frame}};
    return decode::play(timing, {decode::records_of(track.keys), track.keys.index()}, frame, order);
}

} // namespace bindery::nn
