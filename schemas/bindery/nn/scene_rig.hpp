#pragma once

#include <bindery/nn/morph.hpp>
#include <bindery/nn/pose.hpp>
#include <bindery/scene/builder.hpp>

/// A model's nodes and motions as those of a scene.
namespace bindery::nn {

/// A node or morph motion, from any platform. The name is in UTF-8.
struct NamedMotion {
    std::string name;
    Motion<owned> motion;
};

namespace detail {

/// glTF has none of NN's curves, Euler angles or rules of inheritance, so motions are sampled at every frame.
class Rig {
public:
    /// Scene node i is the model's node i.
    Rig(scene::Builder& builder, std::vector<NodePose> nodes, const std::vector<std::string>& names,
        std::span<const NamedMotion> motions)
        : builder_(builder), rest_(std::move(nodes)), traits_(rest_.size()) {
        survey(rest_);
        for (const NamedMotion& motion : motions)
            if (is_playable(motion)) motions_.push_back(motion);
        for (NamedMotion& named : motions_) {
            // A motion that repeats would show its first frame in place of its last.
            constexpr u32 modes = repeat::trigger | repeat::none | repeat::loop | repeat::mirror | repeat::offset;
            named.motion.type = (named.motion.type & ~modes) | repeat::clamp;
            play(named.motion, [this](float, float, std::span<const NodePose> posed) { survey(posed); });
        }
        add_nodes(names);
    }

    [[nodiscard]] std::span<const NodePose> nodes() const { return rest_; }
    [[nodiscard]] bool is_ever_hidden(std::size_t node) const { return traits_[node].is_ever_hidden; }

    /// glTF cannot hide a node, but it can scale one to nothing.
    void hide_with(std::size_t scene_node, std::size_t node) {
        outputs_.push_back({scene_node, node, Role::visibility});
        builder_.scene.nodes[scene_node].local = local(outputs_.back(), rest_);
    }

    /// Call it once the meshes are in place.
    void add_animations(std::size_t morph_targets) {
        std::vector<bool> moves(3 * outputs_.size());
        for (const NamedMotion& named : motions_)
            builder_.scene.animations.push_back({named.name,
                                                 is_morph(named.motion) ? morph_channels(named.motion, morph_targets)
                                                                        : node_channels(named.motion, moves)});
        // What one motion moves, all of them set, so that none shows what another left behind.
        for (std::size_t i = 0; i < motions_.size(); ++i) {
            if (is_morph(motions_[i].motion)) continue;
            std::vector<scene::Channel> all = std::exchange(builder_.scene.animations[i].channels, {});
            for (std::size_t c = 0; c < all.size(); ++c)
                if (moves[c]) builder_.scene.animations[i].channels.push_back(std::move(all[c]));
        }
    }

private:
    struct Traits {
        bool is_ever_hidden = false;
        bool needs_two_nodes = false; ///< It undoes an uneven scale, which one node could do only with shear.
    };

    enum class Role { whole, outer, inner, visibility };

    /// A scene node that follows one of the model's.
    struct Output {
        std::size_t scene_node;
        std::size_t node;
        Role role;
    };

    scene::Builder& builder_;
    std::vector<NodePose> rest_;
    std::vector<Traits> traits_;
    std::vector<NamedMotion> motions_;
    std::vector<Output> outputs_;

    static bool is_morph(const Motion<owned>& motion) { return (motion.type & category::mask) == category::morph; }

    static bool inherits_oddly(const NodePose& node) {
        using namespace node_flag;
        constexpr u32 odd =
            inherit_only_translation | ik_effector | reset_scaling_x | reset_scaling_y | reset_scaling_z;
        return node.parent >= 0 && (node.type & odd) != 0;
    }

    static const Mat4& parent_world(const NodePose& node, std::span<const NodePose> posed) {
        return posed[static_cast<std::size_t>(node.parent)].world;
    }

    bool is_playable(const NamedMotion& named) {
        if (is_morph(named.motion)) return true;
        if ((named.motion.type & category::mask) != category::node) {
            builder_.assets.left_out(named.name, invalid("glTF can play only node and morph motions"));
            return false;
        }
        for (const Track<owned>& track : named.motion.tracks)
            if (const i32* node = std::get_if<i32>(&track.target);
                node && static_cast<std::size_t>(*node) >= rest_.size()) {
                builder_.assets.left_out(named.name, invalid("some tracks move nodes that the model lacks", *node));
                break;
            }
        return true;
    }

    void survey(std::span<const NodePose> posed) {
        for (std::size_t i = 0; i < posed.size(); ++i) {
            traits_[i].is_ever_hidden |= posed[i].hidden;
            if (inherits_oddly(posed[i]))
                traits_[i].needs_two_nodes |= !scene::is_even(scene::decompose(parent_world(posed[i], posed)).scale);
        }
    }

    /// Calls `visit(frame, seconds, nodes)` for each frame, the last one included.
    template <class Visit> void play(const Motion<owned>& motion, Visit visit) {
        const float stored_rate = motion.frame_rate.value_or(0);
        const float rate = std::isnormal(stored_rate) && stored_rate > 0 ? stored_rate : 30;
        const float length = motion.end_frame > motion.start_frame ? motion.end_frame - motion.start_frame : 0;
        const auto steps =
            static_cast<std::size_t>(std::min(std::ceil(length), static_cast<float>(scene::max_elements)));
        if (!builder_.afford((u64{steps} + 1) * (1 + rest_.size() + outputs_.size() + motion.tracks.size()))) return;
        std::vector<NodePose> posed = rest_;
        for (std::size_t step = 0; step <= steps; ++step) {
            const float elapsed = std::min(static_cast<float>(step), length);
            if (!is_morph(motion)) animate(motion, motion.start_frame + elapsed, posed);
            visit(motion.start_frame + elapsed, elapsed / rate, posed);
        }
    }

    static scene::Trs local(const Output& output, std::span<const NodePose> posed) {
        const NodePose& node = posed[output.node];
        if (output.role == Role::visibility) return {.scale = node.hidden ? Vec3{} : scene::unit_scale};
        const scene::Trs inner{{}, node.local.rotation, node.local.scale};
        if (output.role == Role::inner) return inner;
        if (!inherits_oddly(node)) return node.local;
        const auto undone = [](const Mat4& matrix) { return scene::inverse(matrix).value_or(scene::identity); };
        const Mat4 relative = undone(parent_world(node, posed)) * node.world;
        return scene::decompose(output.role == Role::outer ? relative * undone(scene::to_matrix(inner)) : relative);
    }

    void add_nodes(const std::vector<std::string>& names) {
        std::vector<scene::Node>& nodes = builder_.scene.nodes;
        nodes.resize(rest_.size());
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            nodes[i].name = names[i];
            if (rest_[i].parent >= 0) nodes[i].parent = static_cast<std::size_t>(rest_[i].parent);
            outputs_.push_back({i, i, traits_[i].needs_two_nodes ? Role::inner : Role::whole});
            if (!traits_[i].needs_two_nodes) continue;
            const std::size_t outer = scene::add(nodes, {names[i] + " reset", nodes[i].parent});
            nodes[i].parent = outer;
            outputs_.push_back({outer, i, Role::outer});
        }
        for (const Output& output : outputs_) nodes[output.scene_node].local = local(output, rest_);
    }

    /// Three channels for each output. `moves` notes which of them leave the rest pose.
    std::vector<scene::Channel> node_channels(const Motion<owned>& motion, std::vector<bool>& moves) {
        using scene::Property;
        std::vector<scene::Channel> channels;
        if (!builder_.afford(moves.size())) return channels;
        for (const Output& output : outputs_)
            for (const Property property : {Property::translation, Property::rotation, Property::scale})
                channels.push_back(
                    {.node = output.scene_node, .property = property, .is_stepped = output.role == Role::visibility});
        play(motion, [&](float, float seconds, std::span<const NodePose> posed) {
            for (std::size_t i = 0; i < outputs_.size(); ++i) {
                const scene::Trs now = local(outputs_[i], posed);
                const scene::Trs& rest = builder_.scene.nodes[outputs_[i].scene_node].local;
                const auto record = [&]<class Value>(std::size_t channel, Value value, Value at_rest) {
                    channels[channel].add(seconds, value);
                    if (floats_of(value) != floats_of(at_rest)) moves[channel] = true;
                };
                record(3 * i, now.translation, rest.translation);
                record(3 * i + 1, now.rotation, rest.rotation);
                record(3 * i + 2, now.scale, rest.scale);
            }
        });
        return channels;
    }

    std::vector<scene::Channel> morph_channels(const Motion<owned>& motion, std::size_t targets) {
        scene::Channel weights{.property = scene::Property::weights};
        play(motion, [&](float frame, float seconds, std::span<const NodePose>) {
            if (!builder_.afford(targets)) return;
            weights.times.push_back(seconds);
            weights.values.resize(weights.values.size() + targets);
            morph_weights(motion, frame, std::span(weights.values).last(targets));
        });
        std::vector<scene::Channel> channels;
        for (const scene::Node& node : builder_.scene.nodes) {
            if (node.mesh && builder_.afford(weights.values.size())) channels.push_back(weights);
            ++weights.node;
        }
        return channels;
    }
};

} // namespace detail
} // namespace bindery::nn
