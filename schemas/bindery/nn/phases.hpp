#pragma once

/// The order in which SEGA's exporters place a model's records. Within a phase, a record follows those that it points
/// to, so a platform that keeps each descriptor beside its data gives both the same phase.
namespace bindery::nn::phase {

enum : int {
    nodes,
    colours,
    logics,
    texture_maps,
    materials,
    material_table,
    vertex_arrays,
    vertex_lists,
    vertex_table,
    indices,
    primitive_lists,
    primitive_table,
    root,
    vertex_block,
    vertex_buffers,
};

} // namespace bindery::nn::phase
