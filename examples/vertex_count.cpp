#include <bindery/file.hpp>
#include <bindery/message.hpp>
#include <bindery/n3/mesh.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) return std::fputs("usage: vertex_count FILE.n3pmesh\n", stderr), 2;
    const auto bytes = bindery::load_file(argv[1]);
    const auto mesh = bytes ? bindery::view<bindery::n3::ProgressiveMesh>(*bytes) : bytes.error();
    if (!mesh) return std::fprintf(stderr, "%s: %s\n", argv[1], message(mesh.error()).c_str()), 1;
    std::printf("%zu\n", mesh->vertices.size());
}
