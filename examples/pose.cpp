// Poses a GameCube model's skeleton at one frame of a motion, and prints where its nodes are.
#include "fail.hpp"

#include <bindery/file.hpp>
#include <bindery/nn/chunks.hpp>
#include <bindery/nn/pose.hpp>

#include <cstdlib>

using namespace bindery;

int main(int argc, char** argv) {
    char* rest = nullptr;
    const float frame = argc == 4 ? std::strtof(argv[3], &rest) : 0;
    if (argc != 4 || rest == argv[3] || *rest != '\0') return usage("pose MODEL.gno MOTION.gnm FRAME");

    // A view points into its bytes, so they must outlive it.
    const auto model_bytes = load_file(argv[1]);
    if (!model_bytes) return fail(argv[1], model_bytes.error());
    const auto model_file = view<nn::File, nn::gamecube>(*model_bytes);
    if (!model_file) return fail(argv[1], model_file.error());
    const auto model = nn::find<nn::Object>(*model_file);
    if (!model) return fail(argv[1], invalid("the file holds no model"));

    const auto motion_bytes = load_file(argv[2]);
    if (!motion_bytes) return fail(argv[2], motion_bytes.error());
    const auto motion_file = view<nn::File, nn::gamecube>(*motion_bytes);
    if (!motion_file) return fail(argv[2], motion_file.error());
    const auto motion = nn::find<nn::Motion>(*motion_file, nn::ChunkId::node_motion);
    if (!motion) return fail(argv[2], invalid("the file holds no node motion"));

    // Once for each model.
    auto nodes = nn::rest_pose(*model);
    if (!nodes) return fail(argv[1], nodes.error());

    // Once for each frame. `nn::fill_palette` would now give a vertex shader its matrices.
    nn::animate(*motion, frame, *nodes);
    for (const nn::NodePose& node : *nodes) {
        const Vec3 place = scene::transform_point(node.world, {});
        std::printf("%.2f %.2f %.2f\n", place.x, place.y, place.z);
    }
    return 0;
}
