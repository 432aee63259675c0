"""`check`: a sound game folder has no findings, and each fault put into it is named."""

import json
import re
import struct
import unittest
from pathlib import Path
from typing import Any

from check_samples import SAMPLES
from cli import CORPUS, ToolTest, expected_lines, needs_corpus

MODEL = "chunks[2].body.object.root."
RIGID = MODEL + "sub_objects[0].mesh_sets[0]."
VERTICES = MODEL + "vertex_lists[0]"
TRACKS = "chunks[0].body.motion.root.tracks"
CELL = "collision.cells[0]."
PLACE = "shapes[0].shape.transform.position.x"

# The sample, the field to set and its value, the severity, and how the finding starts; "@" is that field.
FAULTS: list[tuple[str, str, Any, str, str]] = [
    ("n3pmesh", "indices[1]", 3, "error", "@: names no vertex (found 3, of 3)"),
    ("n3pmesh", "indices", [7, 8, 9], "error", "@[0]: names no vertex (found 7, of 3); and 2 more like it"),
    ("n3pmesh", "index_changes[0]", 3, "error", "@: names no index"),
    ("n3pmesh", "least_vertex_count", 9, "error", "the collapses add up to more vertices"),
    ("n3mesh", "indices[2]", 3, "error", "@: names no vertex"),
    ("n3vmesh", "indices", [0, 1], "note", "@: the last triangle is cut short"),
    ("n3cskins", "levels[0].indices[0]", 3, "error", "@: names no vertex"),
    ("n3cskins", "levels[0].uv_indices[0]", 1, "error", "@: names no UV"),
    ("n3cskins", "levels[0].influences[1].joints", [-2], "error", "@: a joint's number is negative"),
    ("n3cskins", "levels[0].influences[1].joints", [1], "error", "parts[0]: names no joint of the skeleton"),
    ("n3cplug", "joint", 1, "error", "plugs[0]: names no joint of the skeleton (found 1, of 1)"),
    ("n3cplug", "texture", "item\\칼.dxt", "note", "@: item\\칼.dxt is missing"),
    ("n3cplug", "texture", "object\\skin.png", "note", "@: object\\skin.png is missing (see "),
    ("n3cplug", "texture", "..\\a.dxt", "note", "@: ..\\a.dxt lies outside the game folder"),
    ("n3cplug", "texture", "\x1b[2J", "note", "@: \\x1b[2J is missing"),
    ("n3anim", "clips[0].start", 1, "note", "clips[0]: ends before it starts"),
    ("n3scene", "active_camera", 1, "error", "@: names no camera"),
    ("gtd", "vertices[40].height", 9, "error", "patches[0]: stale"),
    ("gtd", "vertices[40].tile.tile_1", 1, "error", "vertices[40].tile: names no tile"),
    ("gtd", "tiles[0].file", 1, "error", "@: names no tile file"),
    ("gtd", "tiles[0].texture", 8, "error", "@: names no texture"),
    ("gtd", "rivers[0].index_count", {"value": 36}, "error", "@: is wrong (found 36, not 18)"),
    ("opd", PLACE, 20, "error", CELL + "shapes: stale"),
    ("opd", CELL + "shapes", [], "error", "shapes[0]: stale: no cell lists it"),
    ("opd", CELL + "shapes", [0, 1], "error", "@: names no shape"),
    ("opd", "collision.faces[0][2].x", 6, "error", CELL + "subcells[1]: stale"),
    ("opd", "collision.faces[0][2].x", 9, "error", CELL + "subcells[2]: stale"),
    ("smd", CELL + "subcells[0].faces", [], "error", CELL + "subcells[0]: stale"),
    ("smd", CELL + "subcells[5].faces", [[0, 1, 2]], "note", CELL + "subcells[5]: lists a face that does not cross"),
    ("smd", CELL + "subcells[5].faces", [[3, 4, 5]], "error", "@: names no corner of a face"),
    ("xno", "data_size", {"value": 16}, "error", "@: is wrong (found 16, not "),
    ("xno", "nof0_size", {"value": 448}, "note", "@: is wrong"),
    ("xno", "nof0.is_relocated", 1, "error", "@: is set"),
    ("xno", "chunks[0].body.texture_list.root.textures[0].name", "gone.dds", "note", "@: gone.dds is missing"),
    ("xno", "chunks[1].body.effect_list.root.techniques[0].file", 1, "error", "@: names no effect file"),
    ("xno", "chunks[1].body.effect_list.root.indices[0]", 1, "error", "@: names no technique"),
    ("xno", "chunks[2].body.object.vertex_block_size", {"value": 1}, "note", "@: is wrong"),
    ("xno", RIGID + "node", 2, "error", "@: names no node"),
    ("xno", RIGID + "palette_slot", 1, "error", "@: names no palette slot"),
    ("xno", RIGID + "material", 1, "error", "@: names no material"),
    ("xno", RIGID + "vertex_list", 1, "error", "@: names no vertex list"),
    ("xno", RIGID + "primitive_list", 1, "error", RIGID[:-1] + ": no such primitive list"),
    ("xno", MODEL + "sub_objects[1].mesh_sets[0].node", 54, "note", "@: names no node"),
    ("xno", MODEL + "sub_objects[0].textures[0]", 1, "error", "@: names no texture"),
    ("xno", MODEL + "texture_maps[0].maps[0].texture", 1, "error", "@: names no texture"),
    ("xno", MODEL + "nodes.plain[1].child", 2, "error", "@: names no node"),
    ("xno", MODEL + "nodes.plain[1].sibling", 2, "note", "@: names no node"),
    ("xno", MODEL + "nodes.plain[1].sibling", 1, "error", MODEL + "nodes: the children and siblings reach a node"),
    ("xno", MODEL + "nodes.plain[1].parent", 2, "error", MODEL + "nodes[1]: no such parent"),
    ("xno", MODEL + "nodes.plain[1].palette_slot", 1, "error", "@: names no palette slot"),
    ("xno", VERTICES + ".record.directx.format", 0x1401, "note", VERTICES + ": nobody has described this kind"),
    ("xno", VERTICES + ".record.directx.bones", [1], "error", VERTICES + ": names no palette slot"),
    ("xno", MODEL + "primitive_lists[0].record.directx.indices.u16[2]", 3, "error", VERTICES + ": an index"),
    ("xnm", TRACKS + "[1].target", {"index": 0}, "note", "@: unsorted"),
    ("xnm", TRACKS + "[2].target", {"index": 1}, "error", "@: unsorted"),
    ("xnm", TRACKS + "[0].target", {"index": -1}, "error", "@: is negative"),
    ("xnm", TRACKS + "[0].keys.scalar", [], "error", TRACKS + "[0].keys: the track has no keys"),
    ("xnm", TRACKS + "[0].keys.scalar[1].frame", 5, "error", TRACKS + "[0].keys[2]: unsorted"),
    ("xnm", TRACKS + "[0].keys.scalar[1].frame", 0, "note", TRACKS + "[0].keys[1]: repeats the frame"),
    ("xnm", TRACKS + "[0].last_key_frame", 9, "note", TRACKS + "[0]: first_key_frame and last_key_frame"),
]


class MadeFiles(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "game/Item").mkdir(parents=True)
        self.put("game/Item/skin.png", "only its name matters")
        for extension in SAMPLES:
            self.make(extension)

    def make(self, extension: str, field: str = "", value: Any = None) -> Path:
        """Writes a sample, with one field changed."""
        document = holder = json.loads(json.dumps(SAMPLES[extension]))
        steps = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", field)]
        for step in steps[:-1]:
            holder = holder[step]
        if steps:
            holder[steps[-1]] = value
        identity = {"format": "nn", "profile": "xbox"} if extension[0] == "x" else {"format": extension, "profile": ""}
        source = {"bindery": 1, **identity, "encoding": "CP949", "document": document}
        self.put("a.json", json.dumps(source))
        self.bindery("convert", "a.json", f"game/Item/a.{extension}")
        return self.folder / f"game/Item/a.{extension}"

    def assert_finds(self, severity: str, start: str, *arguments: object) -> None:
        report = self.bindery("check", *arguments, status=int(severity == "error")).stdout
        self.assertIn(f": {severity}: {start}", report)

    def test_sound_files_have_no_findings(self) -> None:
        summary = f"{len(SAMPLES)} checked, 1 skipped; errors: 0, notes: 0\n"
        self.assertEqual(self.bindery("check", "game").stdout, summary)
        self.assertEqual(self.bindery("check", "game", "--root", "game").stdout, summary)

    def test_each_fault_is_named(self) -> None:
        for extension, field, value, severity, start in FAULTS:
            with self.subTest(extension=extension, field=field, value=value):
                self.make(extension, field, value)
                self.assert_finds(severity, start.replace("@", field), "game")
            self.make(extension)

    def test_a_face_that_only_crosses_a_subcell_is_a_note(self) -> None:
        report = self.bindery("check", self.make("smd", "collision.faces[0][2].x", 9), status=1).stdout
        self.assertIn(f"note: {CELL}subcells[1]: lacks a face that crosses it (face 0)", report)

    def test_a_primitive_list_is_decoded_a_limited_number_of_times(self) -> None:
        model = SAMPLES["xno"]["chunks"][2]["body"]["object"]["root"]
        group = model["sub_objects"][0]
        group = group | {"mesh_sets": [group["mesh_sets"][0] | {"vertex_list": i} for i in range(17)]}
        wide = model | {"vertex_lists": model["vertex_lists"] * 17, "sub_objects": [group]}
        self.assert_finds("note", f"{MODEL}sub_objects[0].mesh_sets[16]: not checked", self.make("xno", MODEL, wide))

    def test_wrong_nof0_entries(self) -> None:
        motion = self.make("xnm")
        sound = motion.read_bytes()
        table = sound.index(b"NOF0") + 16
        first, second = struct.unpack_from("<2I", sound, table)
        for entries, severity, start in [
            ((second, first), "note", "nof0.entries: not in ascending order"),
            ((second, second), "error", "nof0.entries: a pointer is listed twice"),
            ((0x7000, second), "error", "nof0.entries: a pointer is not listed"),
            ((first - 4, second), "error", "chunks[0].body.motion.records: NOF0 lists a word that is no pointer"),
        ]:
            with self.subTest(entries=entries):
                motion.write_bytes(sound[:table] + struct.pack("<2I", *entries) + sound[table + 8:])
                self.assert_finds(severity, start, motion)

    def test_looks_inside_archives(self) -> None:
        def archive(name: bytes, member: bytes) -> bytes:
            header = struct.pack("<4sI2H4x4I", b"#AMB", 32, 0, 4, 1, 32, 64, 64 + len(member))
            return header + struct.pack("<2I24x", 64, len(member)) + member + name.ljust(32, b"\0")

        model = self.make("xno", RIGID + "material", 1).read_bytes()
        self.put("a.amb", archive(b"B.AMB", archive(b"C.XNO", model)))
        self.assertIn(f"a.amb: B.AMB: C.XNO: error: {RIGID}material", self.bindery("check", "a.amb", status=1).stdout)

    def test_an_unreadable_file_is_an_error_and_stops_nothing(self) -> None:
        self.put("game/Item/a.n3joint", b"\1")
        result = self.bindery("check", "game", status=1)
        self.assertIn("a.n3joint: error: root", result.stderr)
        self.assertEqual(result.stdout, f"{len(SAMPLES) - 1} checked, 1 skipped; errors: 1, notes: 0\n")

    def test_the_root_decides_where_references_lead(self) -> None:
        (self.folder / "other").mkdir()
        self.assert_finds("note", "skeleton: item\\a.n3joint is missing", "game/Item/a.n3chr", "--root", "other")
        self.bindery("check", "game", "--root", "nowhere", status=2)
        self.bindery("check", "nowhere", status=1)


@needs_corpus
class RealFiles(ToolTest):
    def test_no_n3_file_has_an_error(self) -> None:
        self.assertIn(" 0 skipped; errors: 0,", self.bindery("check", CORPUS / "n3").stdout)

    def test_only_nn_files_of_other_tools_have_errors_and_known_faults_are_found(self) -> None:
        report = self.bindery("check", CORPUS / "nn", status=1).stdout.splitlines()
        known = {
            "tracks-unsorted": "target: unsorted", "frames-not-ascending": "repeats the frame",
            "key-range-wrong": "last_key_frame", "node-link-range": "sibling: names no node",
            "mesh-set-node-range": "node: names no node", "mesh-set-palette-range": "names no palette slot",
            "node-palette-range": "names no palette slot", "size-nof0-wrong": "nof0_size: is wrong",
            "vertex-block-size-wrong": "vertex_block_size: is wrong", "null-pointer-listed": "error: nof0.entries",
            "nof0-unsorted": "not in ascending order",
        }
        for line in expected_lines("nn"):
            prefix = f"{CORPUS / line['path']}: "
            own = "\n".join(each for each in report if each.startswith(prefix))
            with self.subTest(line["path"]):
                if line["made_by"] == "game exporter":
                    self.assertNotIn(": error: ", own)
                for trait in known.keys() & line["variant"].split(","):
                    self.assertIn(known[trait], own)


if __name__ == "__main__":
    unittest.main()
