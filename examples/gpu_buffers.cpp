// Loads a mesh and its texture into the buffers that a graphics API takes. Vertices and pixels are not copied.
#include "fail.hpp"

#include <bindery/file.hpp>
#include <bindery/n3/level_of_detail.hpp>
#include <bindery/n3/pixels.hpp>

using namespace bindery;

// Stands in for glBufferData, glCompressedTexImage2D and the like.
static void upload(const std::string& what, byte_span bytes) {
    std::printf("%s: %zu bytes\n", what.c_str(), bytes.size());
}

static int load_mesh(const char* path) {
    const auto bytes = load_file(path);
    if (!bytes) return fail(path, bytes.error());
    const auto mesh = view<n3::ProgressiveMesh>(*bytes);
    if (!mesh) return fail(path, mesh.error());
    // The file holds the coarsest indices. This expands them, and checks that each names a vertex.
    const auto finest = n3::level_of_detail(*mesh);
    if (!finest) return fail(path, finest.error());

    // Position, normal and uv, as little-endian floats. On a big-endian machine, use `copy_to`.
    upload("vertices", mesh->vertices.bytes());
    upload("indices", std::as_bytes(std::span(finest->indices)));
    return 0;
}

static int load_texture(const char* path) {
    const auto bytes = load_file(path);
    if (!bytes) return fail(path, bytes.error());
    const auto texture = view<n3::Texture>(*bytes);
    if (!texture) return fail(path, texture.error());

    // The levels are in `texture->format`, a D3DFORMAT. `n3::decode(*texture)` gives RGBA instead.
    buffer deciphered;
    for (u32 number = 0; number < n3::level_count(*texture); ++number) {
        const auto level = n3::find_level(*texture, number);
        if (!level) return fail(path, level.error());
        upload("pixels " + std::to_string(level->width) + "x" + std::to_string(level->height),
               n3::plain_bytes(*texture, *level, deciphered));
    }
    return 0;
}

int main(int argc, char** argv) {
    if (argc != 3) return usage("gpu_buffers MESH.n3pmesh TEXTURE.dxt");
    return load_mesh(argv[1]) || load_texture(argv[2]);
}
