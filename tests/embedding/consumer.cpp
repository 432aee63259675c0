// Somebody else's program. It writes a file of each game and views it again, or fails.
#if __has_include(<bindery_n3.hpp>)
#include <bindery_n3.hpp>
#include <bindery_nn.hpp>
#else
#include <bindery/n3/mesh.hpp>
#include <bindery/nn/lists.hpp>
#endif

using namespace bindery;

// The least NN layout that has pointers.
template <storage S> struct Names {
    nn::NameList<S> list;
    placement<S> targets;

    static constexpr auto rules = layout(field("targets", aligned(4)));
};

int main() {
    n3::ProgressiveMesh<owned> mesh{};
    mesh.vertices.push_back({{1, 2, 3}, {}, {}});
    const auto mesh_bytes = write(mesh);
    const auto mesh_again = view<n3::ProgressiveMesh>(*mesh_bytes);
    if (!mesh_again || mesh_again->vertices[0].position.z != 3) return 1;

    Names<owned> names{};
    names.list.names.push_back({7, "tail"});
    const auto name_bytes = write<big_endian>(names);
    const auto names_again = view<Names, big_endian>(*name_bytes);
    return names_again && names_again->list.names[0].name == "tail" ? 0 : 1;
}
