"""Reads a glb file and plays it as the glTF specification says, with none of the library's arithmetic."""

import json
import math
import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Vector = Sequence[float]


def cross(a: Vector, b: Vector) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def rotated(point: Vector, quaternion: Vector) -> Vector:
    twice = [2 * c for c in cross(quaternion, point)]
    return [p + quaternion[3] * t + c for p, t, c in zip(point, twice, cross(quaternion, twice))]


def face_normal(a: Vector, b: Vector, c: Vector) -> Vector:
    """As long as twice the area."""
    return cross([q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)])


class Glb:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        self.json = json.loads(data[20:20 + size])
        self.binary = data[28 + size:]
        self.nodes = self.json["nodes"]
        self.parents = {child: i for i, node in enumerate(self.nodes) for child in node.get("children", [])}

    def names(self, kind: str) -> list[str]:
        return [item.get("name", "") for item in self.json.get(kind, [])]

    def node(self, name: str) -> int:
        return self.names("nodes").index(name)

    def view(self, index: int) -> bytes:
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def read(self, index: int) -> list[Any]:
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        letter = {5123: "H", 5125: "I", 5126: "f"}[accessor["componentType"]]
        records = struct.iter_unpack(f"<{width}{letter}", self.view(accessor["bufferView"]))
        return [record[0] if width == 1 else record for record in records]

    def play(self, name: str, seconds: float) -> None:
        """Sets the nodes to the last key at or before this time."""
        animation = self.json["animations"][self.names("animations").index(name)]
        for channel in animation["channels"]:
            sampler = animation["samplers"][channel["sampler"]]
            key = bisect_right(self.read(sampler["input"]), seconds + 1e-5) - 1
            self.nodes[channel["target"]["node"]][channel["target"]["path"]] = self.read(sampler["output"])[key]

    def to_world(self, index: int, point: Vector = (0, 0, 0)) -> Vector:
        node = self.nodes[index]
        point = [p * s for p, s in zip(point, node.get("scale", (1, 1, 1)))]
        point = rotated(point, node.get("rotation", (0, 0, 0, 1)))
        point = [p + t for p, t in zip(point, node.get("translation", (0, 0, 0)))]
        return self.to_world(self.parents[index], point) if index in self.parents else point

    def primitives(self) -> Iterator[tuple[int, Any]]:
        for index, node in enumerate(self.nodes):
            if "mesh" in node:
                yield from ((index, primitive) for primitive in self.json["meshes"][node["mesh"]]["primitives"])

    def positions(self, index: int, primitive: Any) -> list[Vector]:
        """In the world, after skinning."""
        attributes = primitive["attributes"]
        points = self.read(attributes["POSITION"])
        if "skin" not in self.nodes[index]:
            return [self.to_world(index, point) for point in points]
        skin = self.json["skins"][self.nodes[index]["skin"]]
        inverse_binds = self.read(skin["inverseBindMatrices"])
        sums: list[Vector] = [(0, 0, 0)] * len(points)
        for name in (name for name in attributes if name.startswith("JOINTS")):
            sets = zip(self.read(attributes[name]), self.read(attributes[name.replace("JOINTS", "WEIGHTS")]))
            for v, ((x, y, z), (joints, weights)) in enumerate(zip(points, sets)):
                for joint, weight in zip(joints, weights):
                    m = inverse_binds[joint]
                    local = [m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] for i in range(3)]
                    sums[v] = [s + weight * p for s, p in zip(sums[v], self.to_world(skin["joints"][joint], local))]
        return sums

    def triangles(self, primitive: Any) -> list[tuple[int, int, int]]:
        indices = self.read(primitive["indices"])
        return list(zip(indices[0::3], indices[1::3], indices[2::3]))

    def triangle_count(self) -> int:
        return sum(self.json["accessors"][primitive["indices"]]["count"] // 3 for _, primitive in self.primitives())

    def share_facing_normals(self) -> float:
        """The share of the area whose counter-clockwise side is the one that its normals leave."""
        facing = total = 0.0
        for mesh in self.json["meshes"]:
            for primitive in mesh["primitives"]:
                points, normals = (self.read(primitive["attributes"][name]) for name in ("POSITION", "NORMAL"))
                for corners in self.triangles(primitive):
                    face = face_normal(*(points[i] for i in corners))
                    total += math.hypot(*face)
                    if sum(f * normals[i][axis] for i in corners for axis, f in enumerate(face)) > 0:
                        facing += math.hypot(*face)
        return facing / total
