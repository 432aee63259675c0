#pragma once

#include <bindery/nn/common.hpp>
#include <bindery/nn/phases.hpp>

/// Models: OB, NT, ME and MT. `Family` gives the records that differ between platforms; see profiles.hpp.
namespace bindery::nn {

/// Bits of a node's `type`.
namespace node_flag {
inline constexpr u32 unit_translation = 0x1, unit_rotation = 0x2, unit_scaling = 0x4, unit_inverse_bind = 0x8,
                     hide = 0x10, hide_branch = 0x20, rotation_order_mask = 0xF00, inherit_only_translation = 0x1000,
                     ik_effector = 0x2000, reset_scaling_x = 0x40000, reset_scaling_y = 0x80000,
                     reset_scaling_z = 0x100000;
}

/// Bits of a sub-object's `type`.
namespace sub_object_flag {
inline constexpr u32 opaque = 0x1, transparent = 0x2, punch_through = 0x4, rigid = 0x100, skinned = 0x200;
}

inline constexpr u32 object_has_extended_nodes = 0x80000;

struct Sphere {
    Vec3 centre;
    f32 radius;
};

/// Three rows, with the translation in elements 3, 7 and 11.
struct Mat3x4 {
    std::array<f32, 12> m;
};

template <class Matrix> struct Node {
    u32 type;
    i16 palette_slot = -1;
    i16 parent = -1;
    i16 child = -1;
    i16 sibling = -1;
    Vec3 translation;
    Rotation32 rotation;
    Vec3 scaling{1, 1, 1};
    Matrix inverse_bind;
    Sphere bounds;
    u32 user;
    Vec3 half_extents; ///< on an IK joint, x is the bone's length
};

/// One draw call. `Extra` is the shader's number on DirectX, and reserved words on OpenGL.
template <class Extra> struct MeshSet {
    Sphere bounds;
    i32 node;
    i32 palette_slot; ///< -1 if skinned
    i32 material;
    i32 vertex_list;
    i32 primitive_list;
    Extra extra;
};

template <storage S, class Extra> struct SubObject {
    u32 type;
    derived<i32> mesh_set_count;
    list<S, MeshSet<Extra>, 1> mesh_sets;
    derived<i32> texture_count;
    list<S, i32, 4> textures;

    static constexpr auto rules = layout(field("mesh_sets", array_of("mesh_set_count", phase::root)),
                                         field("textures", array_of("texture_count", phase::root)));
};

struct ExtendedMeshSet {
    u32 type;
    i32 palette_slot;
    i32 vertex_list;
    std::array<u32, 5> unknown;

    static constexpr auto rules = layout(field("unknown", unexplained));
};

template <storage S> struct ExtendedSubObject {
    u32 type;
    i32 material;
    u32 unknown_1;
    derived<i32> mesh_set_count;
    list<S, ExtendedMeshSet> mesh_sets;
    std::array<u32, 3> unknown_2;

    static constexpr auto rules =
        layout(field("mesh_sets", array_of("mesh_set_count", phase::root)), field("unknown_2", unexplained));
};

/// A count may stand beside a null pointer, in a part whose lists are in another file.
inline constexpr auto drawing_rules =
    fields(field("materials", array_of("material_count", phase::material_table)),
           field("vertex_lists", array_of("vertex_list_count", phase::vertex_table)),
           field("primitive_lists", array_of("primitive_list_count", phase::primitive_table)),
           field("sub_objects", array_of("sub_object_count", phase::root)));

template <storage S, class Family> struct NodeMeshes {
    std::array<u32, 4> bounds;
    stated<i32> material_count;
    list<S, typename Family::template Material<S>> materials;
    stated<i32> vertex_list_count;
    list<S, typename Family::template VertexList<S>> vertex_lists;
    stated<i32> primitive_list_count;
    list<S, typename Family::template PrimitiveList<S>> primitive_lists;
    stated<i32> sub_object_count;
    list<S, ExtendedSubObject<S>> sub_objects;
    i32 unknown_count;
    maybe<relocatable<S>> unknown_list;
    std::array<u32, 2> unknown;

    static constexpr auto rules = layout(drawing_rules, field("bounds", unexplained),
                                         field("unknown_list", pointed(phase::root)), field("unknown", unexplained));
};

/// A node that is linked by pointers and may carry its own geometry.
template <storage S, class Family> struct ExtendedNode {
    derived<u32> form;
    u32 type;
    i16 palette_slot = -1;
    i16 skeleton_node;
    link<S, ExtendedNode> parent;
    link<S, ExtendedNode> child;
    link<S, ExtendedNode> sibling;
    Vec3 translation;
    Rotation32 rotation;
    Vec3 scaling{1, 1, 1};
    u32 user;
    Mat4 inverse_bind;
    std::array<u32, 4> reserved;
    list<S, NodeMeshes<S, Family>> meshes; ///< none or one

    static constexpr auto rules =
        layout(field("form", equals(0x80000001 + at("meshes")),
                     require(one_of(at("form"), 0x80000001, 0x80000002), "unknown form of node")),
               field("meshes", counted(at("form") - 0x80000001)));
};

template <storage S, class Family> struct ExtendedNodePointer {
    shared<S, ExtendedNode<S, Family>> node;

    static constexpr auto rules = layout(field("node", pointed(phase::nodes)));
};

struct LongRoot {
    u32 type;
    i32 version = 3;
    Vec3 half_extents;
};

/// OB, NT and ME
template <storage S, class Family> struct Object {
    argument<i32> chunk_version;
    argument<u32> vertex_block;
    pool<S, typename Family::SharedColour> colours;
    pool<S, typename Family::SharedLogic> logics;
    pool<S, typename Family::template SharedMaps<S>> texture_maps;
    pool<S, ExtendedNode<S, Family>> extended_nodes;
    Sphere bounds;
    stated<i32> material_count;
    list<S, typename Family::template Material<S>> materials;
    stated<i32> vertex_list_count;
    list<S, typename Family::template VertexList<S>> vertex_lists;
    stated<i32> primitive_list_count;
    list<S, typename Family::template PrimitiveList<S>> primitive_lists;
    stated<i32> node_count;
    i32 node_depth;
    choice<list<S, Node<typename Family::Matrix>>, list<S, ExtendedNodePointer<S, Family>>> nodes;
    i32 palette_size;
    stated<i32> sub_object_count;
    list<S, SubObject<S, typename Family::MeshSetExtra>> sub_objects;
    i32 texture_count;
    maybe<LongRoot> long_root;

    // One tool writes version 3 with a short root, so that the vertex block starts where the rest would be. The
    // version of PlayStation 2 files is not on record, so there the room before the chunk's end decides.
    static constexpr int extension = sizeof(LongRoot);
    static constexpr auto is_long = (at("chunk_version") == 3 || Family::sizes_root_by_room) &&
                                    remaining() >= extension && !between(at("vertex_block") - here(), 0, extension - 1);
    static constexpr auto rules =
        layout(drawing_rules,
               field("nodes", array_of("node_count", phase::nodes),
                     option("plain", !(at("long_root.type") & object_has_extended_nodes)), otherwise("extended")),
               field("long_root", when(is_long)));
};

template <storage S, class Family> struct ObjectBody {
    argument<u32> alignment;
    Object<S, Family> root;
    i32 version;
    placement<S> records;

    static constexpr auto rules = layout(
        field("root", pointed(phase::root), unlisted, with("chunk_version", at("version")), with("vertex_block", 0)),
        field("records", aligned(at("alignment"))));
};

/// On DirectX all vertex buffers lie together after the root.
template <storage S, class Family> struct DirectXObjectBody {
    argument<u32> alignment;
    Object<S, Family> root;
    i32 version;
    stated<u32> vertex_block_size;
    maybe<Mark> vertex_block = Mark{};
    std::array<u32, 2> reserved;
    placement<S> records;

    static constexpr auto rules = layout(
        field("root", pointed(phase::root), unlisted, with("chunk_version", at("version")),
              with("vertex_block", address_of("vertex_block"))),
        field("vertex_block_size", equals(placed_bytes("records", phase::vertex_buffers))),
        field("vertex_block", pointed(phase::vertex_block), follow_first), field("records", aligned(at("alignment"))));
};

/// Entry i changes the model's vertex list i.
template <storage S, class Family> struct MorphTarget {
    derived<i32> count;
    list<S, typename Family::template VertexList<S>> vertex_lists;

    static constexpr auto rules = layout(field("vertex_lists", array_of("count", phase::vertex_table)));
};

/// MT
template <storage S, class Family> struct MorphTargets {
    derived<i32> count;
    list<S, MorphTarget<S, Family>> targets;

    static constexpr auto rules = layout(field("targets", array_of("count", phase::root)));
};

} // namespace bindery::nn
