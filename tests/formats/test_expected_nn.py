"""Every real NN file is exact, also by way of JSON, and holds the values that independent readers found."""

import re
import unittest
from collections.abc import Callable
from typing import Any

from cli import CORPUS, needs_corpus
from expected import GameTest, Json, chosen, flat

# tests/geometry compares these.
OF_TRIANGLES = {"object.triangles", "object.area", "object.bounds"}
PLATFORMS = {
    "gamecube": ("NG", "big"), "xbox": ("NX", "little"), "xbox_big_endian": ("NY", "big"), "mobile": ("NI", "little"),
    "nifl": ("NIFL", "little"),
}
CHUNKS = {
    "textures": "TL", "effects": "EF", "node_names": "NN", "object": "OB", "camera": "CA", "node_motion": "MO",
    "camera_motion": "MC", "material_motion": "MA",
}
MIN_FILTERS = """nearest linear nearest_mipmap_nearest nearest_mipmap_linear linear_mipmap_nearest linear_mipmap_linear
    anisotropic anisotropic_mipmap_nearest anisotropic_mipmap_linear""".split()
MAG_FILTERS = ["nearest", "linear", "anisotropic"]
CATEGORIES = {1: "node", 2: "camera", 4: "light", 8: "morph", 16: "material"}


def textures(root: Json) -> Json:
    filtered = [each for each in root["textures"] if "min_filter" in each]
    filters = [[MIN_FILTERS.index(each["min_filter"]), MAG_FILTERS.index(each["mag_filter"])] for each in filtered]
    return {"names": [each.get("name") for each in root["textures"]], "filters": filters}


def effects(root: Json) -> Json:
    return root | {key: [each["name"] for each in root[key]] for key in ("files", "techniques")}


def node_names(root: Json) -> Json:
    return {"sort": ["index", "name"].index(root["order"]), "names": [each["name"] for each in root["names"]]}


def model(root: Json) -> Json:
    nodes = chosen(root["nodes"])[1]
    return {key: len(root[key]) for key in ("materials", "vertex_lists", "primitive_lists", "sub_objects")} | {
        "nodes": len(nodes),
        "mesh_sets": sum(len(group["mesh_sets"]) for group in root["sub_objects"]),
        "first_translation": nodes[0]["translation"] if nodes else None,
        "skinned": any(group["type"] & 0x200 for group in root["sub_objects"]),
    }


def camera(root: Json) -> Json:
    own = root["settings"]
    return dict(own, type=root["type"], fovy=own["field_of_view"], znear=own["near_plane"], zfar=own["far_plane"])


def track(own: Json) -> Json:
    keys = chosen(own["keys"])[1]
    target = flat(own["target"])
    return own | {"id": target[0] if len(target) == 1 else target, "keys": len(keys), "first_key": flat(keys[0])}


def motion(root: Json) -> Json:
    tracks = [track(each) for each in root["tracks"]]
    return {
        "category": CATEGORIES[root["type"] & 0x1F],
        "type": root["type"],
        "start": root["start_frame"],
        "end": root["end_frame"],
        "rate": root.get("frame_rate"),
        "tracks": len(tracks),
        "keys": sum(each["keys"] for each in tracks),
        "first_track": tracks[0] if tracks else None,
    }


SUMMARIES: dict[str, tuple[str, Callable[[Json], Json]]] = {
    "textures": ("textures", textures), "effects": ("effects", effects), "node_names": ("node_names", node_names),
    "object": ("object", model), "camera": ("camera", camera),
    **{f"{kind}_motion": ("motion", motion) for kind in CATEGORIES.values()},
}


def container(file: Json, profile: str, stored_count: bytes) -> Json:
    platform, order = PLATFORMS[profile]

    def name_of(chunk: Json) -> str:
        prefix = chunk["prefix"]["value"].to_bytes(2, "big").decode() if "prefix" in chunk else platform[:2]
        return str(prefix + (CHUNKS.get(chunk["id"]) or chunk["id"].to_bytes(2, "big").decode()))

    ending = ["NOF0", "NFN0", "NEND"] if "nfn0" in file else ["NOF0", "NEND"]
    summary: Json = {
        "platform": platform,
        "byte_order": order,
        "chunks": [(platform + "IF")[:4], *map(name_of, file["chunks"]), *ending],
        "nof0": int.from_bytes(stored_count, "big" if order == "big" else "little"),
        "name": file["nfn0"].get("name", "") if "nfn0" in file else None,
    }
    for chunk in file["chunks"]:
        if chunk["id"] in SUMMARIES:
            key, summarise = SUMMARIES[chunk["id"]]
            summary[key] = summarise(chosen(chunk["body"])[1]["root"])
    return summary


def members(archive: Json) -> list[list[Any]]:
    if "sizes" in archive:
        return [[entry["name"], size] for entry, size in zip(archive["entries"], archive["sizes"])]
    tables = archive["tables"]
    return [[name, len(entry["content"]) // 2] for name, entry in zip(tables.get("names", []), tables["entries"])]


def has_departures(value: Any) -> bool:
    """JSON holds a placement only if it departs from the schema's order."""
    if isinstance(value, dict):
        return "moves" in value or has_departures(list(value.values()))
    return isinstance(value, list) and any(map(has_departures, value))


@needs_corpus
class RealFiles(GameTest):
    game = "nn"

    @classmethod
    def has_own_extension(cls, line: Json) -> bool:
        return re.fullmatch(r"[gxi]n\w|[xy]ncp|amb", cls.extension_of(line)) is not None

    def summary(self, line: Json) -> Json:
        dump = self.dump(line)
        if dump["format"].startswith("amb"):
            return {"members": members(dump["document"])}
        # JSON leaves the number of NOF0's entries out, so it comes from the file that was made of the JSON.
        counts = re.findall(b"NOF0....(....)", self.rebuilt(line), re.DOTALL)
        files = [dump["document"][part] for part in ("project", "textures")] if len(counts) == 2 else [dump["document"]]
        containers = [container(file, dump["profile"], count) for file, count in zip(files, counts)]
        return containers[0] | {"containers": containers}

    def test_every_file_is_exact_also_by_way_of_json(self) -> None:
        self.assert_all_exact()

    def test_values_agree_with_independent_readers(self) -> None:
        self.assert_all_agree(self.summary, OF_TRIANGLES)

    def test_archives_unpack_to_their_members(self) -> None:
        for number, line in enumerate(line for line in self.lines if "members" in line):
            self.bindery("unpack", CORPUS / line["path"], number)
            files = (self.folder / str(number)).iterdir()
            unpacked = {file.name: file.stat().st_size for file in files if file.suffix != ".json"}
            self.assertEqual(unpacked, dict(line["members"]), line["path"])

    def test_under_a_hundredth_is_opaque(self) -> None:
        described = [line for line in self.lines if not {"NIFL", "nCPJ"} & set(flat(line))]
        verdicts = [self.verdicts[line["path"]] for line in described]
        self.assertLess(sum(each["opaque_bytes"] for each in verdicts), 0.01 * sum(each["bytes"] for each in verdicts))

    def test_the_schema_places_records_as_the_exporter_does(self) -> None:
        exported = [line for line in self.lines if line["made_by"] == "game exporter"]
        departing = [line["path"] for line in exported if has_departures(self.dump(line))]
        self.assertLess(len(departing), 0.02 * len(exported), departing)


if __name__ == "__main__":
    unittest.main()
