"""`convert` to glb, and `convert --rebuild`, on the files that the examples make and on real ones."""

import json
import math
import shutil
import struct
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cli import CORPUS, ToolTest, corpus_files, expected_lines, needs_corpus
from glb import Glb, Vector

HERE = Path(__file__).resolve().parent
NODE = shutil.which("node")
needs_validator = unittest.skipUnless(
    NODE and (HERE.parents[1] / "node_modules/gltf-validator").is_dir(), "no gltf-validator; run `npm install`"
)
SERPENT = "game/Chr/serpent.n3chr"


def xyz(*values: float) -> dict[str, float]:
    return dict(zip("xyzw", values))


class ModelTest(ToolTest):
    def export(self, source: object, *options: object) -> Glb:
        self.remarks = self.bindery("convert", source, "out.glb", *options).stderr
        return Glb(self.folder / "out.glb")

    @contextmanager
    def edit(self, path: str, *options: str) -> Iterator[Any]:
        with self.edit_json(path, path, *options) as file:
            yield file["document"]

    def assert_valid(self, *files: object) -> None:
        self.run_program(NODE, HERE / "validate.mjs", *files, status=0)

    def assert_near(self, found: Vector, expected: Vector, tolerance: float = 1e-3) -> None:
        self.assertLess(math.dist(found, expected), tolerance, f"{found} is not {expected}")


class MadeFiles(ModelTest):
    def setUp(self) -> None:
        super().setUp()
        self.example("island", "game")

    def test_either_half_gives_the_whole_zone(self) -> None:
        for half in ("gtd", "opd"):
            zone = self.export(f"game/Zones/island.{half}")
            self.assertEqual(self.remarks, "")
            self.assertCountEqual(zone.names("meshes"), ["terrain", "pond", "fir", "lighthouse"])
            self.assertGreater(zone.names("nodes").count("fir"), 100)
            self.assertEqual(len(zone.names("images")), 4 + 3)
            self.assertGreater(zone.share_facing_normals(), 0.99)
            self.assert_near(zone.to_world(zone.node("lighthouse"))[::2], (194, -102))

    def test_the_colour_map_lies_with_z_upwards(self) -> None:
        zone = self.export("game/Zones/island.gtd")
        block = zone.json["meshes"][0]["primitives"][1]
        points, uvs = (zone.read(block["attributes"][name]) for name in ("POSITION", "TEXCOORD_0"))
        self.assertEqual(zone.names("materials")[block["material"]], "colour map 1")
        self.assertEqual(points[uvs.index((0, 0))][::2], (0, -256))
        self.assertEqual(points[uvs.index((1, 1))][::2], (128, -128))

    def test_a_clip_moves_the_skin_as_the_game_would(self) -> None:
        quarter = xyz(math.sqrt(0.5), 0, 0, math.sqrt(0.5))
        with self.edit("game/Chr/serpent.n3joint") as skeleton:
            joint = skeleton["root"]
            joint["transform"]["scale"] = xyz(1, 1, 2)
            joint["transform"]["rotation_keys"] = {"rate": 3, "rotations": [xyz(0, 0, 0, 1)] * 2 + [quarter]}
            while joint.get("children"):
                joint = joint["children"][0]
                joint["transform"]["rotation_keys"] = {}
        serpent = self.export(SERPENT)
        body = next(serpent.primitives())
        self.assert_near(serpent.positions(*body)[-1], (92, -4 + 48, -44))
        # The tip turns from y to z, and only then is z doubled.
        serpent.play("sway", 10 / 30)
        self.assert_near(serpent.positions(*body)[-1], (92, -4, -(44 + 2 * 48)))

    def test_a_plug_follows_its_joint(self) -> None:
        with self.edit("game/Chr/serpent.n3cpart") as part:
            pass
        plug = {"name": "hat", "type": 0, "joint": 7, "position": xyz(0, 1, 2), "scale": xyz(2, 2, 2),
                "rotation": {"m": [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1]}, "material": part["material"],
                "mesh": "object\\fir.n3pmesh", "texture": ""}
        self.put("hat.json", json.dumps({"bindery": 1, "format": "n3cplug", "document": plug}))
        self.bindery("convert", "hat.json", "game/Chr/hat.n3cplug")
        with self.edit(SERPENT) as character:
            character["plugs"] = ["chr\\hat.n3cplug"]
        serpent = self.export(SERPENT)
        hat = list(serpent.primitives())[1]
        self.assertEqual(serpent.parents[hat[0]], serpent.node("spine 7"))
        # The fir is 11 high, and the plug's rotation lays it along z.
        self.assert_near(serpent.positions(*hat)[-1], (92, -4 + 42 + 2, -(44 + 4 + 22)))

    @needs_validator
    def test_odd_files_give_valid_exports(self) -> None:
        with self.edit("game/Chr/serpent.n3anim") as clips:
            sway = clips["clips"][0]
            changes: list[Any] = [{"end": 10}, {"end": 0}, {"speed": 0}, {"name": ""}, {"start": -5, "end": 1e30}]
            clips["clips"] += [sway | change for change in changes]
        with self.edit("game/Chr/serpent.n3cskins") as skins:
            skin = skins["levels"][0]
            skin["vertices"][0]["normal"] = xyz(0, 0, 0)
            skin["influences"][1] |= {"joints": [0, 1, 2, 3, 4, 5, 5, 99, -1], "weights": [0.3] * 9}
        with self.edit("game/Object/fir.n3pmesh") as fir:
            fir["indices"][0] = 60000
        with self.edit("game/Object/lighthouse.n3pmesh") as lighthouse:
            lighthouse["least_index_count"] = 0
        self.bindery("convert", "game", "out", "--to", "glb")
        self.assert_valid(*(self.folder / "out").rglob("*.glb"))
        serpent = self.export(SERPENT)
        self.assertEqual(serpent.names("animations"), ["sway", "sway#1", "sway#2", "sway#3", "#4", "sway#5"])
        self.assertIn("JOINTS_1", next(serpent.primitives())[1]["attributes"])

        # The validator does notice a fault.
        exported = self.folder / "out.glb"
        exported.write_bytes(exported.read_bytes().replace(struct.pack("<f", 1), struct.pack("<f", 3)))
        self.run_program(NODE, HERE / "validate.mjs", exported, status=1)

    def test_a_missing_or_broken_file_is_named_and_the_rest_exported(self) -> None:
        (self.folder / "game/Chr/serpent.dxt").unlink()
        self.put("game/Chr/serpent.n3anim", b"\x05\0\0\0")
        serpent = self.export(SERPENT)
        self.assertIn("chr\\serpent.dxt is missing", self.remarks)
        self.assertIn("serpent.n3anim: clips", self.remarks)
        self.assertEqual(serpent.triangle_count(), 320)
        self.assertEqual(serpent.names("animations"), ["all frames"])

    def test_references_stay_under_the_root(self) -> None:
        (self.folder / "game/Chr/serpent.dxt").rename(self.folder / "private.dxt")
        with self.edit("game/Chr/serpent.n3cpart") as part:
            part["texture"] = "..\\private.dxt"
        self.assertEqual(self.export(SERPENT).names("images"), [])
        self.assertIn("lies outside", self.remarks)
        shutil.copy(self.folder / SERPENT, self.folder)
        self.assertEqual(self.export("serpent.n3chr").triangle_count(), 0)
        self.assertEqual(self.export("serpent.n3chr", "--root", "game").triangle_count(), 320)

    def test_a_korean_reference_resolves(self) -> None:
        name = "\uac02"  # In CP949 its second byte is an "A".
        (self.folder / "game/Chr/serpent.dxt").rename(self.folder / f"game/Chr/{name}.DXT")
        with self.edit("game/Chr/serpent.n3cpart") as part:
            part["texture"] = f"CHR/{name}.dxt"
        self.assertEqual(self.export(SERPENT).names("images"), [name])

    def test_only_rebuild_rebuilds(self) -> None:
        for path, key in (("game/Zones/island.gtd", "patches"), ("game/Zones/island.opd", "collision")):
            with self.edit(path) as before:
                if key == "patches":
                    before["vertices"][0]["height"] = 90
                else:
                    before["shapes"][0]["shape"]["transform"]["position"] = xyz(250, 0, 250)
            with self.edit(path, "--rebuild") as stale:
                self.assertEqual(stale[key], before[key])
            self.assertIn("1 changed" if key == "patches" else "2 changed", self.remarks)
            with self.edit(path) as rebuilt:
                self.assertNotEqual(rebuilt[key], before[key])
        self.assertEqual(rebuilt["collision"]["cells"][-1]["shapes"], [0])

    def test_an_nn_motion_becomes_an_animation(self) -> None:
        self.example("make_samples", "nn")
        arm = self.export("nn/arm.gno", "--motion", "nn/arm.gnm")
        arm.play("arm", 0.5)
        self.assert_near(arm.to_world(arm.node("hand")), (math.sqrt(2), math.sqrt(2), 0))
        self.assertIn("holds no model", self.bindery("convert", "nn/arm.gnm", "out.glb", status=1).stderr)
        wrong = self.bindery("convert", "nn/arm.gno", "out.glb", "--motion", "nn/red.dxt", status=1)
        self.assertIn("red.dxt: it holds no motion", wrong.stderr)


@needs_corpus
class RealFiles(ModelTest):
    @needs_validator
    def test_every_export_is_valid(self) -> None:
        self.bindery("convert", CORPUS, "out", "--to", "glb")
        exports = [path.relative_to(self.folder) for path in (self.folder / "out").rglob("*.glb")]
        self.assertGreaterEqual(len(exports), len(corpus_files(".n3pmesh", ".n3chr", ".gtd", ".xno", ".gno", ".ino")))
        self.assert_valid(*exports)

    @needs_validator
    def test_every_motion_is_valid_on_its_platforms_largest_model(self) -> None:
        for letter in "xgi":
            models, motions = corpus_files(f".{letter}no"), corpus_files(f".{letter}nm")
            if models and motions:
                largest = max(models, key=lambda path: path.stat().st_size)
                self.assertEqual(len(self.export(largest, "--motion", *motions).names("animations")), len(motions))
                self.assert_valid("out.glb")

    @needs_validator
    def test_morph_targets_and_their_motion_come_from_files_of_their_own(self) -> None:
        sonic = CORPUS / "nn/ni/sonic4-wp7/SON_MODEL.INO"
        shutil.copyfile(sonic, self.folder / "faces.ing")
        with self.edit("faces.ing") as file:
            base = file["chunks"][1]["body"]["object"]["root"]["vertex_lists"][0]
            base["record"]["opengl"]["arrays"][0]["type"] |= 0x80000000  # As differences, its positions double.
            root = {"targets": [{"vertex_lists": [base | {"type": 2}]}]}
            file["chunks"] = [{"id": "morph_targets", "body": {"morph_targets": {"root": root, "version": 0}}}]
        self.example("make_samples", ".")
        (self.folder / "arm.gnm").rename(self.folder / "arm.gnf")
        with self.edit("arm.gnf") as file:
            motion = file["chunks"][0]["body"]["motion"]["root"]
            file["chunks"][0]["id"], motion["type"] = "morph_motion", 0x10020008
            keys = [{"frame": 0, "value": 0}, {"frame": 60, "value": 1}]
            motion["tracks"][0] |= {"type": 0x1000001, "keys": {"scalar": keys}}
        model = self.export(sonic, "--motion", "faces.ing", "arm.gnf")
        self.assert_valid("out.glb")
        node, first = next(model.primitives())
        self.assertEqual(model.read(first["targets"][0]["POSITION"]), model.read(first["attributes"]["POSITION"]))
        model.play("arm", 0.5)
        self.assertEqual(model.nodes[node]["weights"], 0.5)

    def test_a_png_or_dds_stands_in_for_a_consoles_texture(self) -> None:
        shutil.copyfile(CORPUS / "nn/ni/sonic4-wp7/SON_MODEL.INO", self.folder / "sonic.ino")
        self.example("make_samples", ".")
        self.assertEqual(self.export("sonic.ino").names("images"), [])
        self.assertIn("sonic_def.pvr is missing", self.remarks)
        for name in ("SONIC_DEF.DDS", "sonic_def.png"):
            self.bindery("convert", "red.dxt", name)
            self.assertEqual(self.export("sonic.ino").names("images"), ["sonic_def"])
            (self.folder / name).unlink()

    def test_nn_models_have_the_expected_triangles_and_bounds(self) -> None:
        for entry in (entry for entry in expected_lines("nn") if "object" in entry):
            with self.subTest(entry["path"]):
                model = self.export(CORPUS / entry["path"])
                self.assertEqual(model.triangle_count(), entry["object"]["triangles"])
                # Heads are bound to another model's pose, so at rest they are not where their vertices are stored.
                if 0 < model.triangle_count() <= 3000 and "_Head" not in entry["path"]:
                    axes = list(zip(*(point for part in model.primitives() for point in model.positions(*part))))
                    low, high = entry["object"]["bounds"]
                    bounds = [min(axis) for axis in axes] + [max(axis) for axis in axes]
                    self.assert_near(bounds, low + high, 2e-3 * math.dist(low, high))

    def test_n3_characters_have_the_expected_joints_and_clips_and_face_outwards(self) -> None:
        entries = {entry["path"].lower(): entry for entry in expected_lines("n3")}
        for name in ("mob_kenta", "mob_ramia", "mob_skeleton_100dun_fire"):
            entry = entries[f"n3/1298/chr/{name}.n3chr"]
            joints, clips = (entries["n3/1298/" + entry[key].replace("\\", "/")] for key in ("joint", "anim"))
            character = self.export(CORPUS / entry["path"])
            self.assertEqual(self.remarks, "")
            bones = character.json["skins"][0]["joints"]
            self.assertEqual([character.names("nodes")[bone] for bone in bones], joints["names"])
            self.assertEqual(len(character.names("animations")), clips["count"])
            self.assertGreater(character.share_facing_normals(), 0.95)


if __name__ == "__main__":
    unittest.main()
