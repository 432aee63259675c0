"""Small sound documents, as JSON, for test_check.py to spoil."""

import struct
from typing import Any

Json = dict[str, Any]


def vector(*values: float) -> Json:
    return dict(zip("xyzw", values))


def zeros(names: str) -> Json:
    return dict.fromkeys(names.split(), 0)


ORIGIN, ONES, UV = vector(0, 0, 0), vector(1, 1, 1), vector(0, 0)
CORNERS = [vector(1, 0, 1), vector(1, 0, 2), vector(2, 0, 1)]
COLOURS = dict.fromkeys(["diffuse", "ambient", "specular", "emissive"], dict.fromkeys("rgba", 1))
IDENTITY = {"m": [int(i % 5 == 0) for i in range(16)]}

TRANSFORM = {"name": "", "position": ONES, "rotation": vector(0, 0, 0, 1), "scale": ONES}
TRANSFORM |= {"position_keys": {}, "rotation_keys": {}, "scale_keys": {}}
PLACED = {"transform": TRANSFORM, "collision_mesh": "", "climb_mesh": ""}
MATERIAL = COLOURS | zeros("power colour_operation colour_argument_1 colour_argument_2 render_flags")
MATERIAL |= zeros("source_blend destination_blend")
VERTICES = [{"position": corner, "normal": ONES, "uv": UV} for corner in CORNERS]
COLLAPSE = zeros("change_start collapse_to must_continue") | {"padding": "000000"}
SKIN = {
    "name": "", "vertices": [{"position": corner, "normal": ONES} for corner in CORNERS], "indices": [0, 1, 2],
    "uvs": [UV], "uv_indices": [0, 0, 0],
    "influences": [{"bind_position": corner, "stale_pointers": [0, 0], "joints": [0]} for corner in CORNERS],
}
SHAPE = PLACED | {"parts": [], "belong": 0, "event": zeros("id type npc_id npc_status")}
CELL = {"state": 1, "shapes": [0], "subcells": [{"faces": [[0, 1, 2]]}] + [{"faces": []}] * 15}
COLLISION = {"width": 32, "length": 16, "faces": [CORNERS], "cells": [CELL, {"state": 0}]}
TILE = zeros("is_full turn_1 turn_2 tile_1 unused") | {"tile_2": 1023}
WATER = {"position": ORIGIN, "normal": ONES, "colour": 0, "uv": UV, "second_uv": UV}

SPHERE = {"centre": ORIGIN, "radius": 1}
NODE = {
    "type": 0, "palette_slot": -1, "parent": -1, "child": -1, "sibling": -1, "translation": ORIGIN, "rotation": ORIGIN,
    "scaling": ONES, "inverse_bind": IDENTITY, "bounds": SPHERE, "user": 0, "half_extents": ONES,
}
FILTERS = {"min_filter": "linear", "mag_filter": "linear"}
MAP = FILTERS | zeros("texture blend run_time mip_bias greatest_mip_level") | {"type": 0x101, "offset": UV}
MESH_SET = zeros("node palette_slot material vertex_list primitive_list extra") | {"bounds": SPHERE}
# Positions, three weights and four bone numbers.
SKINNED = b"".join(struct.pack("<6f4x", *corner.values(), 1, 0, 0) for corner in CORNERS)
VERTEX_LIST = {"format": 0x7401, "fvf": 0, "stride": 28, "vertices": SKINNED.hex(), "bones": [0], "run_time": [0] * 5}
STRIP = {"format": 0x4810, "lengths": [3], "indices": {"u16": [0, 1, 2]}, "run_time": [0] * 3}
MODEL = {
    "texture_maps": [{"maps": [MAP | {"reserved": [0] * 3}]}],
    "bounds": SPHERE,
    "materials": [{"type": 0x11, "record": {"directx": {
        "flags": 0, "user": 0, "colour": None, "logic": None, "maps": 0, "reserved": [0] * 3,
    }}}],
    "vertex_lists": [{"type": 1, "record": {"directx": VERTEX_LIST}}],
    "primitive_lists": [{"type": 1, "record": {"directx": STRIP}}],
    "node_depth": 2,
    "nodes": {"plain": [NODE | {"child": 1}, NODE | {"parent": 0, "palette_slot": 0}]},
    "palette_size": 1,
    "sub_objects": [
        {"type": 0x101, "mesh_sets": [MESH_SET], "textures": [0]},
        {"type": 0x201, "mesh_sets": [MESH_SET | {"palette_slot": -1}], "textures": [0]},
    ],
    "texture_count": 1,
}
TEXTURES = {"textures": [FILTERS | zeros("type global_index bank") | {"name": "skin.png"}]}
EFFECTS = {
    "type": 0, "files": [{"type": 0, "name": "a.fx"}], "techniques": [{"type": 0, "file": 0, "name": "a"}],
    "indices": [0, -1],
}


def track(target: int) -> Json:
    return zeros("start_frame first_key_frame") | {
        "type": 0x101, "interpolation": 0x20002, "target": {"index": target}, "end_frame": 2, "last_key_frame": 2,
        "keys": {"scalar": [{"frame": frame, "value": 0} for frame in range(3)]},
    }


def chunk(name: str, kind: str, root: Json, **more: Any) -> Json:
    return {"id": name, "body": {kind: {"root": root, "version": 0} | more}}


def container(*chunks: Json) -> Json:
    ending = {"gap": "", "nof0": {"is_relocated": 0}, "nend": {"reserved": [0, 0]}}
    return {"alignment": 16, "version": 1, "chunks": list(chunks)} | ending


MOTION = {"type": 1, "start_frame": 0, "end_frame": 2, "tracks": [track(1), track(2), track(3)]}

SAMPLES: dict[str, Json] = {
    "n3pmesh": {
        "name": "", "least_vertex_count": 2, "least_index_count": 0, "vertices": VERTICES, "indices": [0, 1, 1],
        "collapses": [COLLAPSE | {"indices_gained": 3, "change_count": 1, "vertices_gained": 1}],
        "index_changes": [2], "lod_controls": [],
    },
    "n3mesh": {"vertices": VERTICES, "indices": [0, 1, 2]},
    "n3vmesh": {"name": "", "vertices": CORNERS, "indices": [0, 1, 2]},
    "n3cskins": {"name": "", "levels": [SKIN] + [{"name": ""}] * 3},
    "n3cpart": {"name": "", "reserved": 0, "material": MATERIAL, "texture": "", "skins": "item\\a.n3cskins"},
    "n3cplug": {
        "name": "", "type": 0, "joint": 0, "position": ORIGIN, "rotation": IDENTITY, "scale": ONES,
        "material": MATERIAL, "mesh": "Item\\A.N3PMesh", "texture": "",
    },
    "n3joint": {"has_orientation": 1, "root": {"transform": TRANSFORM, "orientation_keys": {}, "children": []}},
    "n3anim": {"clips": [
        zeros("stale_pointer start end speed trace_start trace_end blend_time blend_flags")
        | {"sound_frames": [0, 0], "strike_frames": [0, 0], "name": ""}
    ]},
    "n3chr": PLACED | {
        "skeleton": "item\\a.n3joint", "parts": ["item\\a.n3cpart"], "plugs": ["item\\a.n3cplug"], "clips": "",
        "range_starts": [-1, -1], "range_ends": [-1, -1],
    },
    "n3scene": zeros("active_camera current_frame first_frame last_frame")
    | {"cameras": ["item\\skin.png"], "lights": [], "shapes": [], "characters": []},
    "gtd": {
        "header": "named", "early_ponds": 0, "version": 2, "name": "a", "side": 9,
        "vertices": [{"height": 0, "tile": TILE}] * 81, "patches": [{"middle_height": 0, "radius": 22.626547}],
        "grass": "00" * 81, "grass_name": "", "tile_files": ["item\\skin.png"], "tiles": [zeros("file texture")],
        "light_maps": [], "rivers": [{"vertices": [WATER] * 8, "texture": ""}], "ponds": [],
    },
    "opd": {
        "header": "named", "grid_cell": 16, "version": 1, "name": "a", "collision": COLLISION,
        "shapes": [{"type": 0, "shape": SHAPE}],
    },
    "smd": {
        "grid_cell": 16, "side": 1, "tile_size": 4, "heights": [0], "collision": COLLISION, "objects": [],
        "tile_events": [1],
    },
    "xno": container(
        chunk("textures", "texture_list", TEXTURES),
        chunk("effects", "effect_list", EFFECTS),
        chunk("object", "object", MODEL, vertex_block={}, reserved=[0, 0]),
    ),
    "xnm": container(chunk("node_motion", "motion", MOTION)),
}
