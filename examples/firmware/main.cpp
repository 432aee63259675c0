// Firmware for a Cortex-M4: views a mesh in flash, walks it, and writes an edited copy into a fixed buffer.
// It needs no heap, exceptions, RTTI or operating system. docs/embedding.md has the commands to build and run it.
#include "board.hpp"

#include <bindery/n3/mesh.hpp>

#include <array>

namespace n3 = bindery::n3;

// An `n3pmesh` of one triangle, as `xxd -i` or #embed would bring it in.
constexpr unsigned char file[]{
#include "triangle.inc"
};
constexpr auto asset = std::bit_cast<std::array<std::byte, sizeof file>>(file);

// A damaged asset stops the build.
static_assert(bindery::view<n3::ProgressiveMesh>(asset));
static_assert(bindery::view<n3::ProgressiveMesh>(asset)->name == "tri");
static_assert(bindery::view<n3::ProgressiveMesh>(asset)->vertices[2].position.y == 1);

static std::array<std::byte, 256> copy;

static float height_of(bindery::byte_span bytes) {
    const auto mesh = bindery::view<n3::ProgressiveMesh>(bytes);
    float height = 0;
    for (const n3::Vertex vertex : mesh->vertices)
        if (vertex.position.y > height) height = vertex.position.y;
    return height;
}

extern "C" int firmware_main() {
    const auto mesh = bindery::view<n3::ProgressiveMesh>(asset);
    if (!mesh) return board::report(mesh.error());

    const auto size = bindery::write(*mesh, copy, [](std::string_view field, bindery::Vec3& value) {
        if (field == "position") value.y *= 5;
    });
    if (!size) return board::report(size.error());

    board::print("height in flash: ", static_cast<std::size_t>(height_of(asset)), "\n");
    board::print("height in the copy: ", static_cast<std::size_t>(height_of({copy.data(), *size})), "\n");

    const auto cut_short = bindery::view<n3::ProgressiveMesh>({copy.data(), 64});
    if (!cut_short) board::report(cut_short.error());
    return 0;
}
