// Curves, repeat modes and poses, against values worked out by hand.
#pragma once

#include "checks.hpp"

namespace bindery::test {

using OwnedMotion = nn::Motion<owned>;

/// One track for node 0, over the range of its keys, where both it and the motion hold their ends.
template <std::size_t Layout>
OwnedMotion motion_of(u32 channels, u32 curve, std::variant_alternative_t<Layout, nn::Keys<owned>> keys) {
    OwnedMotion motion{};
    auto& track = motion.tracks.emplace_back();
    track.type = channels | nn::channel::frame_float;
    track.interpolation = curve | nn::repeat::clamp;
    motion.start_frame = track.start_frame = track.first_key_frame = keys.front().frame;
    motion.end_frame = track.end_frame = track.last_key_frame = keys.back().frame;
    track.keys.emplace<Layout>(std::move(keys));
    return motion;
}

inline constexpr double inactive = -999;

inline doctest::Approx number_at(const OwnedMotion& motion, float frame, std::size_t component = 0) {
    const auto value = nn::value_at(motion, motion.tracks[0], frame);
    return doctest::Approx(value ? value->numbers[component] : inactive);
}

/// The angle of a quaternion about z, in degrees.
inline doctest::Approx degrees_at(const OwnedMotion& motion, float frame) {
    const Quat q = nn::value_at(motion, motion.tracks[0], frame).value().quaternion();
    return doctest::Approx(std::remainder(std::atan2(q.z, q.w) * 180 / quarter_turn, 360)).epsilon(1e-3);
}

TEST_CASE("each curve gives its value between two keys") {
    namespace keys = nn::keys_of;
    namespace curve = nn::curve;
    CHECK(number_at(motion_of<keys::scalar>(0x100, curve::constant, {{0, 1}, {4, 5}, {8, 0}}), 7.9F) == 5);
    CHECK(number_at(motion_of<keys::scalar>(0x100, curve::linear, {{0, 1}, {4, 5}, {8, 0}}), 5) == 3.75);
    CHECK(number_at(motion_of<keys::triple>(0x700, curve::linear, {{0, {0, 0, 2}}, {4, {0, 0, 6}}}), 1, 2) == 3);
    CHECK(number_at(motion_of<keys::uv>(0x1800000, curve::linear, {{0, {0, 2}}, {4, {0, 6}}}), 1, 1) == 3);
    CHECK(number_at(motion_of<keys::integer>(0x100000, curve::linear, {{0, 1}, {4, 0}}), 3) == 1);
    CHECK(number_at(motion_of<keys::scalar>(0x100, curve::spline, {{0, 1}, {4, 5}}), 1) == inactive);
    // 1 + 8t + (12 - 16 + 4)t^2 + (8 - 4 - 8)t^3 at t = 1/4
    CHECK(number_at(motion_of<keys::scalar_spline>(0x100, curve::si_spline, {{0, 1, 9, 2}, {4, 5, -1, 9}}), 1) ==
          2.9375);
    // At t = 1/2 the frame is (3 * 1 + 3 * 4 + 8) / 8, and the value (3 * 6 + 3 * 4 + 2) / 8.
    CHECK(number_at(motion_of<keys::scalar_bezier>(0x100, curve::bezier, {{0, 0, {}, {1, 6}}, {8, 2, {-4, 2}, {}}}),
                    2.875F) == 4);
}

TEST_CASE("16-bit angles take the short way round, and 32-bit ones do not") {
    CHECK(number_at(motion_of<nn::keys_of::angle_16>(0x810, nn::curve::linear, {{-2, 30000}, {2, -30000}}), -1) ==
          31384);
    CHECK(number_at(motion_of<nn::keys_of::angle>(0x808, nn::curve::linear, {{-2, 30000}, {2, -30000}}), -1) == 15000);
}

TEST_CASE("rotations blend as quaternions") {
    const auto about_z = [](float degrees) { return scene::turn({0, 0, 1}, degrees * quarter_turn / 90); };
    const auto turning = [&](u32 curve) {
        return motion_of<nn::keys_of::quaternion>(
            0x4000, curve, {{0, about_z(0)}, {4, about_z(120) * -1}, {8, about_z(140)}, {12, about_z(140)}});
    };
    CHECK(degrees_at(turning(nn::curve::quat_slerp), 1) == 30);
    CHECK(degrees_at(turning(nn::curve::quat_lerp), 1) == 27.796); // 2 atan2(sin 60, 3 + cos 60)
    CHECK(degrees_at(turning(nn::curve::quat_squad), 1) == 30);
    CHECK(degrees_at(turning(nn::curve::quat_squad), 6) == 137.5); // halfway from 130 to the handles' 145
    CHECK(degrees_at(motion_of<nn::keys_of::rotation_16>(0x3810, nn::curve::quat_slerp, {{0, {}}, {3, {0, 0, 16384}}}),
                     1) == 30);
}

TEST_CASE("each repeat mode maps the frame") {
    auto motion = motion_of<nn::keys_of::scalar>(0x100, nn::curve::linear, {{2, 2}, {6, 6}});
    const auto check = [&motion](u32 mode, std::array<double, 4> expected) {
        CAPTURE(mode);
        const std::array<float, 4> frames{1, 3, 6, 11};
        OwnedMotion by_motion = motion, by_track = motion;
        by_motion.type = nn::category::node | mode;
        by_track.end_frame = by_track.tracks[0].end_frame = 20;
        by_track.start_frame = by_track.tracks[0].start_frame = 0;
        by_track.tracks[0].interpolation = nn::curve::linear | mode;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            CHECK(number_at(by_motion, frames[i]) == expected[i]);
            CHECK(number_at(by_track, frames[i]) == expected[i]);
        }
    };
    check(nn::repeat::none, {inactive, 3, inactive, inactive});
    check(nn::repeat::clamp, {2, 3, 6, 6});
    check(nn::repeat::loop, {5, 3, 2, 3});
    check(nn::repeat::mirror, {3, 3, 6, 3});
    check(nn::repeat::offset, {inactive, inactive, inactive, inactive});

    motion.tracks[0].interpolation = nn::curve::linear | nn::repeat::loop;
    CHECK(number_at(motion, 9) == 6); // the last pose holds
    CHECK(number_at(motion, std::nanf("")) == inactive);
    CHECK(nn::repeated(7, {2, 2}, nn::repeat::loop) == 2);
}

TEST_CASE("a trigger fires for one frame") {
    const auto motion = motion_of<nn::keys_of::word>(0x40000, nn::curve::trigger, {{0, 1}, {4, 0xFFFFFFFF}, {8, 3}});
    CHECK(nn::value_at(motion, motion.tracks[0], 4.5F).value().numbers[0] == 0xFFFFFFFF);
    CHECK(number_at(motion, 3.5F) == inactive);
    CHECK(number_at(motion, 5) == inactive);
}

TEST_CASE("a morph motion gives weights") {
    auto motion = motion_of<nn::keys_of::scalar>(nn::channel::morph_weight, nn::curve::linear, {{0, 0}, {4, 1}});
    motion.type = nn::category::morph | nn::repeat::clamp;
    motion.tracks[0].target = 1;
    std::array<float, 2> weights{9, 9};
    nn::morph_weights(motion, 1, weights);
    CHECK(weights == std::array{0.0F, 0.25F});
}

TEST_CASE("the axes turn in the node's order") {
    const auto turned = [](nn::RotationOrder order) {
        return scene::transform_point(scene::to_matrix({{}, nn::rotation_of({16384, 16384, 16384}, order)}), {1, 2, 3});
    };
    CHECK(near(turned(nn::RotationOrder::xyz), {3, 2, -1}));
    CHECK(near(turned(nn::RotationOrder::xzy), {2, 1, -3}));
    CHECK(near(turned(nn::RotationOrder::zxy), {1, -3, 2}));
}

TEST_CASE("a pose follows the nodes' flags and the motion") {
    namespace flag = nn::node_flag;
    nn::Object<owned, nn::family::directx> model{};
    auto& stored = std::get<0>(model.nodes);
    stored.resize(2); // the child comes first
    stored[0].parent = 1;
    stored[0].translation = {1, 0, 0};
    stored[0].palette_slot = 0;
    stored[0].inverse_bind = scene::to_matrix({{-1, 0, 0}});
    stored[1].translation = {0, 0, 5};
    stored[1].rotation = {0, 0, 16384};
    stored[1].scaling = {2, 2, 2};
    const auto child = [&](u32 own_flags, u32 parent_flags = 0) {
        stored[0].type = own_flags;
        stored[1].type = parent_flags;
        return must(nn::rest_pose(model))[0];
    };
    const auto tip = [](const nn::NodePose& node) { return scene::transform_point(node.world, {1, 0, 0}); };
    CHECK(near(tip(child(0)), {0, 4, 5}));
    CHECK(near(tip(child(flag::unit_translation)), {0, 2, 5}));
    CHECK(near(tip(child(0, flag::unit_rotation | flag::unit_scaling)), {2, 0, 5}));
    CHECK(near(tip(child(flag::inherit_only_translation)), {1, 2, 5}));
    CHECK(near(tip(child(flag::reset_scaling_x)), {0, 3, 5}));
    CHECK(near(tip(child(flag::ik_effector)), {1, 2, 0}));
    CHECK(near(child(flag::unit_inverse_bind).inverse_bind, scene::identity));
    CHECK((child(flag::hide).hidden && child(0, flag::hide_branch).hidden && !child(0, flag::hide).hidden));

    auto nodes = must(nn::rest_pose(model));
    std::array<Mat4, 1> palette{};
    nn::animate(motion_of<nn::keys_of::scalar>(0x200, nn::curve::linear, {{0, 0}, {4, 4}}), 3, nodes);
    nn::fill_palette(nodes, palette);
    CHECK(near(scene::transform_point(palette[0], {1, 0, 0}), {-6, 2, 5}));
    nn::animate(motion_of<nn::keys_of::angle>(0x2008, nn::curve::constant, {{0, 16384}}), 0, nodes);
    CHECK(near(tip(nodes[0]), {-2, 2, 5}));
    nn::animate(motion_of<nn::keys_of::integer>(0x100000, nn::curve::constant, {{0, 1}}), 0, nodes);
    CHECK((nodes[0].hidden && near(tip(nodes[0]), {0, 4, 5})));
}

} // namespace bindery::test
