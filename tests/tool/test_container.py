"""The NN container and its chunks on every platform, against bytes spelled out from their descriptions."""

import json
import struct
import unittest

import spelled
from cli import ToolTest

PLATFORMS = {b"NS": "<", b"NG": ">", b"NX": "<", b"NY": ">", b"NL": "<", b"NU": "<", b"NC": ">", b"NE": ">",
             b"NZ": "<", b"NI": "<", b"DS": "<"}
NODE, CAMERA, LIGHT, MORPH, MATERIAL = 1, 2, 4, 8, 16
LINEAR, BEZIER, SPLINE = 2, 0x10, 0x20


class Container(ToolTest):
    def load(self, data):
        """The document of a file, which must come back exactly from it."""
        self.put("in", data)
        self.bindery("convert", "in", "in.json")
        self.dump = json.loads((self.folder / "in.json").read_text())
        self.assertEqual(self.save(), data)
        return self.dump["document"]

    def save(self):
        self.put("edited.json", json.dumps(self.dump, sort_keys=True))
        self.bindery("convert", "edited.json", "out")
        return (self.folder / "out").read_bytes()

    def root(self, data):
        (body,) = self.load(data)["chunks"][0]["body"].values()
        self.assertNotIn("records", body)
        return body["root"]

    def test_edits_move_what_follows_on_every_platform(self):
        for platform, order in PLATFORMS.items():
            def file(*names, alignment=32 if platform == b"NG" else 16):
                chunks = [spelled.texture_list(order, *names), spelled.name_list(order, b"MN", b"skin"),
                          spelled.name_list(order, b"TN", b"smile"), spelled.unknown(order)]
                return spelled.container(platform, order, chunks, alignment, b"file.xno")

            with self.subTest(platform):
                textures = self.load(file(b"a.dds"))["chunks"][0]["body"]["texture_list"]["root"]["textures"]
                textures.append(dict(textures[0], name="b.dds"))
                textures[0]["name"] = "a name that is a good deal longer.dds"
                self.assertEqual(self.save(), file(b"a name that is a good deal longer.dds", b"b.dds"))

    def test_dropping_a_chunk(self):
        chunks = [spelled.texture_list(">", b"a.gvr"), spelled.unknown(">")]
        del self.load(spelled.container(b"NG", ">", chunks))["chunks"][0]
        self.assertEqual(self.save(), spelled.container(b"NG", ">", chunks[1:]))

    def test_every_camera(self):
        common = struct.pack(">2i6f", 0, 8000, 1.5, 1, 99, 1, 2, 3)
        vectors = struct.pack(">6f", 0, 0, 0, 4, 5, 6)
        for kind, rest, last in [(0xFF, struct.pack(">3fi", 0, 0, 0, 7), ("roll", 7)),
                                 (0x17F, vectors, ("up_vector", {"x": 4, "y": 5, "z": 6})),
                                 (0x27F, vectors, ("up_target", {"x": 4, "y": 5, "z": 6})),
                                 (0xC3F, struct.pack(">4i", 4, 1, 2, 3), ("rotation", {"x": 1, "y": 2, "z": 3}))]:
            camera = self.root(spelled.container(b"NC", ">", [spelled.pointed(">", b"CA", kind, common + rest)]))
            self.assertEqual(list(camera["settings"].items())[-1], last)

    def test_every_light(self):
        for kind, size, name in [(1, 36, "parallel"), (2, 44, "point"), (4, 64, "target_spot"),
                                 (8, 68, "rotation_spot"), (0x10, 64, "target_directional"),
                                 (0x20, 68, "rotation_directional"),
                                 (0x10000, 100, "standard_gl"), (0x40, 24, "unknown")]:
            body = bytes(size - 4) + struct.pack("<f", 1234.5)
            light = self.root(spelled.container(b"NL", "<", [spelled.pointed("<", b"LI", kind, body)]))
            self.assertEqual(list(light["settings"]), [name])
            self.assertIn(body.hex() if name == "unknown" else "1234.5", json.dumps(light))

    def test_every_key_layout(self):
        for identifier, category, kind, interpolation, fields, name in [
            (b"MM", MORPH, 0x1000001, LINEAR, "ff", "scalar"), (b"MO", NODE, 0x101, BEZIER, "6f", "scalar_bezier"),
            (b"ML", LIGHT, 0x200001, SPLINE, "4f", "scalar_spline"), (b"MA", MATERIAL, 0x1800001, LINEAR, "3f", "uv"),
            (b"MA", MATERIAL, 0xE01, LINEAR, "4f", "triple"), (b"MO", NODE, 0x4001, 0x400, "5f", "quaternion"),
            (b"MO", NODE, 0x100001, 4, "fi", "integer"), (b"MA", MATERIAL, 0x2000001, 0x40, "fI", "word"),
            (b"MC", CAMERA, 0x10000009, LINEAR, "fi", "angle"),
            (b"ML", LIGHT, 0x20000009, BEZIER, "fi4f", "angle_bezier"),
            (b"MC", CAMERA, 0x200009, SPLINE, "fi2f", "angle_spline"), (b"MO", NODE, 0x3809, LINEAR, "f3i", "rotation"),
            (b"MO", NODE, 0x812, LINEAR, "2h", "angle_16"), (b"MO", NODE, 0x1012, SPLINE, "2h2f", "angle_16_spline"),
            (b"MO", NODE, 0x3812, LINEAR, "4h", "rotation_16"), (b"MO", NODE, 0x105, 1, "7f", "raw"),
        ]:
            with self.subTest(name):
                count = len(struct.unpack(">" + fields, bytes(struct.calcsize(">" + fields))))
                key = struct.pack(">" + fields, *range(3, 3 + count))

                def file(keys):
                    chunk = spelled.motion(">", identifier, category, kind, interpolation, key, keys)
                    return spelled.container(b"NE", ">", [chunk])

                keys = self.root(file(2))["tracks"][0]["keys"]
                if name != "raw":
                    self.assertEqual(keys[name][1]["frame"], 3)
                    self.assertIn(str(2 + count), json.dumps(keys[name][1]))
                keys[name] += keys[name]
                self.assertEqual(self.save(), file(4))

    def test_a_wrong_nof0_size_is_kept_until_the_table_changes(self):
        data = bytearray(spelled.container(b"NX", "<", [spelled.texture_list("<", b"a")]))
        data[24:32] = struct.pack("<2i", 24, 0)
        document = self.load(bytes(data))
        document["version"] = 1
        document["chunks"][0]["body"]["texture_list"]["root"]["textures"] *= 4
        self.assertEqual(self.save(), spelled.container(b"NX", "<", [spelled.texture_list("<", *[b"a"] * 4)]))

    def test_embedded_textures(self):
        def build(start):
            root = struct.pack(">3i", 1, start + 12, start + 32)
            entry = struct.pack(">2i2h2i", 0, 0, 1, 1, 0, 0)
            return start, root + entry + struct.pack(">2i", 4, start + 40) + b"GVRT", [start + 4, start + 36, start + 8]

        pack = self.root(spelled.container(b"NG", ">", [(b"TL", build)]))
        self.assertEqual((pack["files"], pack["textures"][0]["min_filter"]), ([{"file": b"GVRT".hex()}], "linear"))

    def test_a_64_bit_rebuild_is_refused_by_name(self):
        def rebuild(base, track_size):
            def build(start):
                track = struct.pack("<3I4f2i", 0x101, 2, 0, 0, 9, 0, 9, 1, 8).ljust(track_size - 8, b"\0")
                root = struct.pack("<I2fiqf2i", 0x10020001, 0, 9, 1, base + start + 8, 60, 0, 0)
                end = start + 8 + track_size
                return end, bytes(8) + track + struct.pack("<q", base + start) + root, [base + end - 8, base + end + 16]
            return [(b"MO", build)]

        for platform, chunks in [(b"NI", rebuild(0, 44)), (b"NL", rebuild(32, 48))]:
            self.put("wide", spelled.container(platform, "<", chunks))
            self.assertIn("64-bit", self.bindery("info", "wide", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
