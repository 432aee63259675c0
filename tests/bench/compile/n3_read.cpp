#include <bindery/file.hpp>
#include <bindery/n3/mesh.hpp>

int main(int, char** argv) {
    const auto mesh = bindery::read<bindery::n3::ProgressiveMesh>(*bindery::load_file(argv[1]));
    return mesh ? static_cast<int>(mesh->vertices.size()) : -1;
}
