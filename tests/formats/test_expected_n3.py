"""Every real N3 file is exact, also by way of JSON, and holds the values that independent readers found."""

import json
import math
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from cli import CORPUS, needs_corpus
from expected import GameTest, Json, Undecodable, chosen, flat

ODD = CORPUS.parent / "corpus-odd" / "n3"
COLUMN_TYPES = "int8 uint8 int16 uint16 int32 uint32 string float32 float64 int64 uint64".split()
SKY_CHANGES = """sky_colour fog_colour stars moon_phase sun_disc sun_glow sun_flare clouds_1 clouds_2 cloud_textures
    light_0 light_1 light_2""".split()
# The number or name of each pixel format, and its bits a pixel.
PIXELS: dict[str, tuple[int | str, int]] = {
    "r8g8b8": (20, 24), "a8r8g8b8": (21, 32), "x8r8g8b8": (22, 32), "r5g6b5": (23, 16), "x1r5g5b5": (24, 16),
    "a1r5g5b5": (25, 16), "a4r4g4b4": (26, 16), "dxt1": ("DXT1", 4), **{f"dxt{n}": (f"DXT{n}", 8) for n in range(2, 6)},
}
CONTROLS = {
    "group": "base", "progress_bar": "progress", "scroll_bar": "scrollbar", "text": "string", "track_bar": "trackbar",
    "edit_box": "edit", "tree_item": "tree-item",
}


def pick(record: Json, *same: str, **renamed: str) -> Json:
    """Members by our name, or as `their_name="our_name"`; an absent one is None."""
    return {theirs: record.get(ours) for theirs, ours in ({name: name for name in same} | renamed).items()}


def counts(record: Json, *same: str, **renamed: str) -> Json:
    return {name: len(items or []) for name, items in pick(record, *same, **renamed).items()}


def descend(node: Json) -> Iterator[Json]:
    yield node
    for child in node["children"]:
        yield from descend(child)


def key_count(track: Json) -> int:
    return len(track.get("vectors", []) + track.get("rotations", []))


def transform(holder: Json) -> Json:
    own = holder["transform"]
    keys = [key_count(own[f"{role}_keys"]) for role in ("position", "rotation", "scale")]
    return pick(own, "name", "position", "rotation", "scale") | {"keys": keys}


def material(holder: Json) -> Json:
    own = holder["material"]
    blend = [own["source_blend"], own["destination_blend"]]
    return {"material": pick(own, "diffuse", "render_flags") | {"blend": blend}}


def mesh(d: Json) -> Json:
    first = flat(d["vertices"][0]) if d.get("vertices") else None
    return pick(d, "name") | counts(d, "vertices", "indices") | {"first_vertex": first}


def progressive_mesh(d: Json) -> Json:
    least = pick(d, min_vertices="least_vertex_count", min_indices="least_index_count")
    return mesh(d) | least | counts(d, "collapses", "index_changes", lods="lod_controls")


def skin(d: Json) -> Json:
    influences = sum(len(each["joints"]) for each in d.get("influences", []))
    return mesh(d) | counts(d, "uvs") | {"faces": len(d.get("indices", [])) // 3, "influences": influences}


def plug(d: Json) -> Json:
    own = pick(d, "name", "joint", "position", "mesh", "texture", "trace_steps", plug_type="type")
    return own | material(d) | {"fx_mesh": progressive_mesh(d["effect_mesh"]) if "effect_mesh" in d else None}


def shape(d: Json) -> Json:
    parts = [pick(part, "pivot", "mesh", "textures", fps="texture_rate") | material(part) for part in d["parts"]]
    game = flat([d["belong"], d.get("event", [])])
    return transform(d) | pick(d, "collision_mesh", "climb_mesh") | {"parts": parts, "game": game}


def character(d: Json) -> Json:
    files = pick(d, "parts", "plugs", "collision_skin", joint="skeleton", anim="clips", fx_plug="effects")
    ranges = d["range_starts"] + d["range_ends"] + [-1] * (4 if "unused_ranges" in d else 0)
    return transform(d) | pick(d, "collision_mesh", "climb_mesh") | files | {"joint_ranges": ranges}


def skeleton(d: Json) -> Json:
    joints = list(descend(d["root"]))
    parents = {id(child): index for index, joint in enumerate(joints) for child in joint["children"]}
    return {
        "joints": len(joints),
        "orient_track": d["has_orientation"],
        "names": [joint["transform"]["name"] for joint in joints],
        "parents": [parents.get(id(joint), -1) for joint in joints],
        "keys": sum(sum(transform(joint)["keys"]) + key_count(joint.get("orientation_keys", {})) for joint in joints),
        "root": transform(d["root"]),
    }


def clips(d: Json) -> Json:
    return counts(d, count="clips") | {"clips": [pick(c, "start", "end", "name", fps="speed") for c in d["clips"]]}


def sky(d: Json) -> Json:
    first = d["schedule"][0] | {"kind": SKY_CHANGES.index(d["schedule"][0]["kind"])}
    return pick(d, "suns", "clouds", "moon") | counts(d, events="schedule") | {"first_event": flat(first)}


def camera(d: Json) -> Json:
    lens = pick(d, "aspect", at="look_at", fov="field_of_view", near="near_plane", far="far_plane")
    return transform(d) | lens | pick(d, "fog_colour", fog="has_fog")


def light(d: Json) -> Json:
    kind = ["point", "spot", "directional"].index(d["type"]) + 1
    return transform(d) | pick(d, "diffuse", "number", on="is_on") | {"light_type": kind}


def stage(d: Json) -> Json:
    return d | {"frames": [d["current_frame"], d["first_frame"], d["last_frame"]]}


def texture(d: Json) -> Json:
    name, bits = PIXELS[d["format"]]
    block = 4 if isinstance(name, str) else 1
    sides = [[math.ceil((d[side] >> level) / block) * block for side in ("width", "height")] for level in range(16)]
    size = len(d["levels"]) // 2
    mips = list(accumulate(width * height * bits // 8 for width, height in sides)).index(size) + 1
    stored = {"pixel_bytes": size, "legacy_bytes": len(d["legacy"]) // 2, "first_bytes": d["levels"][:16]}
    return d | stored | {"format": name, "mips": mips}


def textures(d: Json) -> Json:
    return counts(d, "textures") | {"first": texture(d["textures"][0]), "last": texture(d["textures"][-1])}


def light_maps(d: Json) -> Json:
    patches = [patch["maps"] for patch in d["patches"] if "maps" in patch]
    addresses = {0: 0} | {move["target"]: move["address"] for move in d.get("blocks", {}).get("moves", [])}
    lowest = min(addresses, key=addresses.__getitem__)
    first = patches[lowest][0] | texture(patches[lowest][0]["texture"]) if patches else None
    sizes = {"slots": len(d["patches"]), "patches": len(patches), "textures": sum(map(len, patches))}
    return sizes | {"first": first, "version": 0}  # Any other version is refused.


def bitmap(d: Json) -> Json:
    stored = {"tail_bytes": len(d["tail"]) // 2, "first_bytes": d.get("rows", d.get("pixels"))[:16]}
    fields = zip(d.get("descriptor", {}).values(), (0, 4, 5, 6))
    return d | stored | {"bits": d["bits_per_pixel"], "descriptor": sum(value << shift for value, shift in fields)}


def table(d: Json) -> Json:
    cells = d["content"]["plain"]["cells"]
    rows = cells["rows"] or [None]
    types = [COLUMN_TYPES.index(column) + 1 for column in cells["columns"]]
    return counts(cells, "rows") | {"types": types, "first_row": rows[0], "last_row": rows[-1]}


def effect(d: Json) -> Json:
    parts = [
        pick(part["base"], base="version", frames="frame_count", texture="texture_stem")
        | {"slot": slot, "type": kind, "version": part["version"]}
        for slot, (kind, part) in enumerate(chosen(each["part"]) for each in d["slots"])
        if kind != "empty"
    ]
    tail = (f"{d['is_static']:02x}" if "is_static" in d else "") + d.get("extension", "")
    return d | counts(d, "slots") | {"parts": parts, "tail": tail}


def effect_plug(d: Json) -> Json:
    lists = {"bundles": [part["bundle"] for part in d["parts"]], "joints": [part["joint"] for part in d["parts"]]}
    return d | lists | {"extension": len(d["parts"][0]["extension"]) // 2}


def unscrambled(name: str) -> str:
    state, plain = 0x0816, ""
    for byte in name.raw if isinstance(name, Undecodable) else name.encode("cp949"):
        plain += chr(byte ^ state >> 8)
        state = ((state + byte) * 0x6081 + 0x1608) % 2**16
    return plain


def zone_header(d: Json) -> Json:
    name = unscrambled(d["name"]) if d["header"] == "scrambled" else d.get("name", "")
    return pick(d, "header", "version") | {"name": name}


def terrain(d: Json) -> Json:
    lists = counts(d, "tiles", "rivers", "ponds", lightmaps="light_maps") | {"tile_files": d.get("tile_files", [])}
    return zone_header(d) | pick(d, size="side", grass="grass_name") | lists


def collision(d: Json) -> Json:
    own = d["collision"]
    cells = [cell for cell in own["cells"] if cell["state"]]
    return pick(d, "grid_cell") | pick(own, "width", "length") | counts(own, "faces") | {
        "cells": len(cells),
        "shape_refs": sum(len(cell.get("shapes", [])) for cell in cells),
        "face_refs": sum(len(subcell["faces"]) for cell in cells for subcell in cell["subcells"]),
    }


def zone_objects(d: Json) -> Json:
    first = d["shapes"][0]["shape"]["transform"]["name"] if d["shapes"] else None
    return zone_header(d) | collision(d) | counts(d, "shapes") | {"first_shape": first}


def server_map(d: Json) -> Json:
    warps = len(chosen(d["warps"])[1]) if "warps" in d else 0
    return collision(d) | pick(d, size="side", unit="tile_size") | counts(d, "objects", "respawns") | {"warps": warps}


def interface(d: Json) -> Json:
    root = d["root"]
    bodies = [chosen(node["body"]) for node in descend(root)]
    by_version = d["spacing_present"] == "by_version"
    return pick(root, "id", "version") | counts(root, "children") | {
        "region": flat(root["region"]),
        "sounds": "open_sound" in root,
        "spacing": root["version"] != 0 if by_version else d["spacing_present"] == "present",
        "nodes": len(bodies),
        "controls": Counter(CONTROLS.get(kind, kind) for kind, _ in bodies),
    }


SUMMARIES: dict[str, Callable[[Any], Json]] = {
    "n3pmesh": progressive_mesh, "n3mesh": mesh, "n3vmesh": mesh, "n3cskin": skin,
    "n3cskins": lambda d: d | {"lods": [skin(level) for level in d["levels"]]},
    "n3cpart": lambda d: d | material(d) | {"reserved": (d["reserved"] + 2**31) % 2**32 - 2**31},
    "n3cplug": plug, "n3shape": shape, "n3chr": character, "n3joint": skeleton, "n3anim": clips, "n3sky": sky,
    "n3camera": camera, "n3light": light, "n3scene": stage, "dxt": texture, "gtt": textures, "tct": textures,
    "tlt": light_maps, "bmp": bitmap, "tga": bitmap, "tbl": table, "fxb": effect, "n3fxplug": effect_plug,
    "gtd": terrain, "opd": zone_objects, "smd": server_map, "uif": interface,
}


@needs_corpus
class RealFiles(GameTest):
    game = "n3"

    def summary(self, line: Json) -> Json:
        dump = self.dump(line)
        own = SUMMARIES[dump["format"]](dump["document"])
        return own | {"family" if "family" in line else "format": dump["format"]}

    def test_every_file_is_exact_also_by_way_of_json(self) -> None:
        self.assert_all_exact()

    def test_values_agree_with_independent_readers(self) -> None:
        self.assert_all_agree(self.summary, set())

    def test_odd_files_are_known_for_what_they_are(self) -> None:
        verdicts = [json.loads(line) for line in self.bindery("verify", "--json", ODD, status=1).stdout.splitlines()]
        outcomes = {(each["path"][-3:], each["format"], each["status"]) for each in verdicts}
        self.assertEqual(outcomes, {("dxt", "tga", "exact"), ("tbl", "tbl", "error")})
        for each in verdicts:
            self.assertEqual("unknown cipher" in each.get("error", ""), each["format"] == "tbl")


if __name__ == "__main__":
    unittest.main()
