#pragma once

#include <bindery/nn/decode/stream.hpp>
#include <bindery/nn/motion.hpp>
#include <bindery/scene/math.hpp>

#include <numbers>

/// Keys of any layout, and the curves between them.
namespace bindery::nn {

/// One number for each of a track's channels, lowest bit first. Angles are binary: 65536 is a turn.
/// Four numbers are a quaternion, which the `quat_` curves also make of Euler keys.
struct TrackValue {
    std::array<f64, 4> numbers{};
    u32 size = 0;

    Vec3 vector() const {
        return {static_cast<f32>(numbers[0]), static_cast<f32>(numbers[1]), static_cast<f32>(numbers[2])};
    }
    Quat quaternion() const { return {vector().x, vector().y, vector().z, static_cast<f32>(numbers[3])}; }
};

/// Like the games, this takes any order but XZY and ZXY for XYZ.
inline Quat rotation_of(Vec3 binary_angles, RotationOrder order) {
    const Vec3 radians = binary_angles * (std::numbers::pi_v<f32> / 32768);
    const Quat x = scene::turn({1, 0, 0}, radians.x);
    const Quat y = scene::turn({0, 1, 0}, radians.y);
    const Quat z = scene::turn({0, 0, 1}, radians.z);
    return order == RotationOrder::xzy ? y * z * x : order == RotationOrder::zxy ? y * x * z : z * y * x;
}

namespace decode {

inline Quat quaternion_log(Quat unit) {
    const f32 sine = scene::length({unit.x, unit.y, unit.z});
    return Quat{unit.x, unit.y, unit.z, 0} * (sine > 0 ? std::atan2(sine, unit.w) / sine : 0);
}

/// The inner control point of a squad curve at `key`.
inline Quat squad_handle(Quat before, Quat key, Quat after) {
    const auto towards = [key](Quat other) {
        return quaternion_log(scene::conjugate(key) * (scene::dot(key, other) < 0 ? other * -1 : other));
    };
    const Quat sum = (towards(before) + towards(after)) * -0.25F;
    const Vec3 axis{sum.x, sum.y, sum.z};
    return key * scene::turn(scene::normalised(axis), 2 * scene::length(axis));
}

constexpr f64 bezier(f64 a, f64 b, f64 c, f64 d, f64 t) {
    const f64 s = 1 - t;
    return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

class Curve {
public:
    /// `alternative` is one of `keys_of`.
    Curve(Records keys, std::size_t alternative) {
        struct KeyLayout {
            Number value;
            u8 values;
            u8 handles;
        };
        constexpr Number real = Number::float32, whole = Number::int32, half = Number::int16;
        constexpr std::array<KeyLayout, keys_of::raw> layouts{{{real, 1, 0},
                                                               {real, 1, 4},
                                                               {real, 1, 2},
                                                               {real, 2, 0},
                                                               {real, 3, 0},
                                                               {real, 4, 0},
                                                               {whole, 1, 0},
                                                               {Number::uint32, 1, 0},
                                                               {whole, 1, 0},
                                                               {whole, 1, 4},
                                                               {whole, 1, 2},
                                                               {whole, 3, 0},
                                                               {half, 1, 0},
                                                               {half, 1, 2},
                                                               {half, 3, 0}}};
        if (alternative >= layouts.size()) return;
        const KeyLayout& key = layouts[alternative];
        frames_ = keys.take(key.value == half ? half : real, 1);
        values_ = keys.take(key.value, key.values);
        handles_ = keys.take(real, key.handles);
        is_stepped_ = alternative == keys_of::integer || alternative == keys_of::word;
    }

    bool empty() const { return frames_.count == 0; }
    f64 frame_of(std::size_t key) const { return frames_.at(key); }

    /// The last key that is not after the frame, or the first.
    std::size_t key_at(f64 frame) const {
        if (frames_.type == Number::int16) frame = std::trunc(frame);
        std::size_t low = 0;
        for (std::size_t high = frames_.count; high - low > 1;) {
            const std::size_t middle = low + (high - low) / 2;
            (frame_of(middle) <= frame ? low : high) = middle;
        }
        return low;
    }

    TrackValue value_of(std::size_t key) const {
        return {{values_.at(key, 0), values_.at(key, 1), values_.at(key, 2), values_.at(key, 3)}, values_.size};
    }

    /// Nothing for a kind of curve that these keys cannot make.
    maybe<TrackValue> value_at(f64 frame, u32 kind, RotationOrder order) const {
        const std::size_t key = key_at(frame);
        const f64 span = key + 1 < frames_.count ? frame_of(key + 1) - frame_of(key) : 0;
        const bool holds = !(span > 0) || is_stepped_ || kind == curve::constant;
        const f64 t = holds ? 0 : (frame - frame_of(key)) / span;
        const bool turns = kind == curve::quat_lerp || kind == curve::quat_slerp || kind == curve::quat_squad;
        if (values_.size == 4 || (turns && values_.size == 3 && values_.type != Number::float32)) {
            const Quat q = holds ? rotation(key, order) : turn_between(key, static_cast<f32>(t), kind, order);
            return TrackValue{{q.x, q.y, q.z, q.w}, 4};
        }
        TrackValue value = value_of(key);
        if (holds) return value;
        if (kind == curve::linear)
            for (u32 i = 0; i < value.size; ++i) value.numbers[i] += t * rise(key, i);
        else if (kind == curve::si_spline && handles_.size == 2)
            value.numbers[0] += hermite(key, span, t);
        else if (kind == curve::bezier && handles_.size == 4)
            value.numbers[0] += bezier_at(key, span, t * span);
        else
            return {};
        return value;
    }

private:
    /// 16-bit angles take the short way round.
    f64 rise(std::size_t key, u32 component) const {
        const f64 change = values_.at(key + 1, component) - values_.at(key, component);
        return values_.type == Number::int16 ? static_cast<i16>(static_cast<i32>(change)) : change;
    }

    f64 hermite(std::size_t key, f64 span, f64 t) const {
        const f64 end = rise(key, 0);
        return bezier(0, span * handles_.at(key, 1) / 3, end - span * handles_.at(key + 1, 0) / 3, end, t);
    }

    f64 bezier_at(std::size_t key, f64 span, f64 frame) const {
        const f64 out = handles_.at(key, 2);
        const f64 in = span + handles_.at(key + 1, 0);
        f64 t = 0;
        for (f64 step = 0.5; step > 1e-8; step /= 2)
            if (bezier(0, out, in, span, t + step) <= frame) t += step;
        const f64 end = rise(key, 0);
        return bezier(0, handles_.at(key, 3), end + handles_.at(key + 1, 1), end, t);
    }

    Quat rotation(std::size_t key, RotationOrder order) const {
        const TrackValue value = value_of(key);
        return value.size == 4 ? scene::normalised(value.quaternion()) : rotation_of(value.vector(), order);
    }

    Quat turn_between(std::size_t key, f32 t, u32 kind, RotationOrder order) const {
        const Quat from = rotation(key, order);
        const Quat to = rotation(key + 1, order);
        if (kind != curve::quat_slerp && kind != curve::quat_squad)
            return scene::normalised(from * (1 - t) + to * (scene::dot(from, to) > 0 ? t : -t));
        const Quat direct = scene::slerp(from, to, t);
        if (kind == curve::quat_slerp || key == 0 || key + 2 >= frames_.count) return direct;
        const Quat inner = scene::slerp(
            squad_handle(rotation(key - 1, order), from, to), squad_handle(from, to, rotation(key + 2, order)), t);
        return scene::slerp(direct, inner, 2 * t * (1 - t));
    }

    Stream frames_, values_, handles_;
    bool is_stepped_ = false;
};

} // namespace decode
} // namespace bindery::nn
