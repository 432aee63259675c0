#pragma once

#include <bindery/n3/mesh.hpp>

#include <algorithm>
#include <limits>
#include <vector>

/// A progressive mesh stores its indices fully collapsed. These calls give the triangles of any level.
namespace bindery::n3 {

inline constexpr std::size_t full_detail = std::numeric_limits<std::size_t>::max();

/// Triangles over the first `vertex_count` of the mesh's vertices.
struct DetailLevel {
    std::size_t vertex_count = 0;
    std::vector<u16> indices;
};

/// The finest level with at most `target` vertices or, where that would leave a hole, the next whole one.
template <storage S>
result<DetailLevel> level_of_detail(const ProgressiveMesh<S>& mesh, std::size_t target = full_detail) {
    const auto size = [](const auto& list) { return static_cast<i64>(list.size()); };
    const i64 wanted = static_cast<i64>(std::min(target, mesh.vertices.size()));
    std::vector<u16> indices(mesh.indices.begin(), mesh.indices.end());
    i64 vertex_count = mesh.least_vertex_count;
    i64 index_count = mesh.least_index_count;
    i64 changes_left = size(mesh.index_changes);

    for (std::size_t step = 0; step < mesh.collapses.size(); ++step) {
        const Collapse collapse = mesh.collapses[step];
        if (vertex_count + collapse.vertices_gained > wanted && collapse.must_continue == 0) break;
        vertex_count += collapse.vertices_gained;
        index_count += collapse.indices_gained;
        if (collapse.change_count <= 0) continue;

        const i64 end = i64{collapse.change_start} + collapse.change_count;
        changes_left -= collapse.change_count;
        if (collapse.change_start < 0 || end > size(mesh.index_changes) || changes_left < 0)
            return in_element(invalid("its run leaves the index changes", end), "collapses", step);
        for (auto change = static_cast<std::size_t>(collapse.change_start); static_cast<i64>(change) < end; ++change) {
            const i64 position = mesh.index_changes[change];
            if (position < 0 || position >= size(indices))
                return in_element(invalid("names no index", position), "index_changes", change);
            indices[static_cast<std::size_t>(position)] = static_cast<u16>(vertex_count - 1);
        }
    }
    if (vertex_count < 0 || vertex_count > size(mesh.vertices))
        return invalid("the collapses add up to more vertices than the mesh has", vertex_count);
    if (index_count < 0 || index_count > size(indices))
        return invalid("the collapses add up to more indices than the mesh has", index_count);
    indices.resize(static_cast<std::size_t>(index_count));
    return DetailLevel{static_cast<std::size_t>(vertex_count), std::move(indices)};
}

/// The target that the game picks. `distance` is the distance to the camera, times its field of view in radians,
/// divided by the largest component of the object's scale.
template <storage S> std::size_t detail_target(const ProgressiveMesh<S>& mesh, float distance) {
    if (mesh.lod_controls.empty()) return full_detail;
    LodControl nearer = mesh.lod_controls.front();
    double count = nearer.vertex_count;
    for (const LodControl farther : mesh.lod_controls) {
        if (distance >= farther.distance) {
            count = farther.vertex_count;
        } else if (distance > nearer.distance) {
            const auto share = static_cast<double>((distance - nearer.distance) / (farther.distance - nearer.distance));
            count += share * (farther.vertex_count - count);
        }
        nearer = farther;
    }
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

} // namespace bindery::n3
