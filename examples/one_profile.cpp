// Lists a GameCube model's draw calls. The profile is a type, so the program holds no code for any other platform.
#include "fail.hpp"

#include <bindery/file.hpp>
#include <bindery/nn/chunks.hpp>

namespace nn = bindery::nn;

// A game would choose this in its build: nn::xbox, nn::playstation2, nn::windows and so on.
using Platform = nn::gamecube;

int main(int argc, char** argv) {
    if (argc != 2) return usage("one_profile MODEL.gno");
    const auto bytes = bindery::load_file(argv[1]);
    if (!bytes) return fail(argv[1], bytes.error());
    const auto file = bindery::view<nn::File, Platform>(*bytes);
    if (!file) return fail(argv[1], file.error());

    const auto model = nn::find<nn::Object>(*file);
    if (!model) return fail(argv[1], bindery::invalid("the file holds no model"));
    std::printf("%zu materials, %zu vertex lists\n", model->materials.size(), model->vertex_lists.size());
    for (const auto& sub_object : model->sub_objects)
        for (const auto& draw : sub_object.mesh_sets)
            std::printf("node %d: material %d, vertex list %d\n", draw.node, draw.material, draw.vertex_list);
    return 0;
}
