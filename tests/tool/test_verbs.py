"""verify, info, convert, explain, diff and layout, as a user calls them."""

import json
import struct
import unittest
from pathlib import Path

import spelled
from cli import ToolTest

DOCS = Path(__file__).parents[2] / "docs"


class Verbs(ToolTest):
    def setUp(self):
        super().setUp()
        self.put("lamp.n3shape", spelled.shape())

    def test_the_version_is_that_of_the_package(self):
        version = self.bindery("--version").stdout.strip()
        self.assertIn(f"version: '{version}',", (DOCS.parent / "meson.build").read_text())

    def test_a_json_header_in_any_letter_case_and_order(self):
        self.bindery("convert", "lamp.n3shape", "lamp.json")
        document = json.loads((self.folder / "lamp.json").read_text())["document"]
        self.put("typed.json", json.dumps({"document": document, "format": "N3Shape", "bindery": 1.0}).encode())
        self.bindery("convert", "typed.json", "again.n3shape")
        self.assertEqual((self.folder / "again.n3shape").read_bytes(), spelled.shape())

    def test_verify_goes_on_past_a_bad_file(self):
        self.put("a/cut.N3Shape", spelled.shape()[:-30])
        self.put("option.ini", b"[Sound]\r\n")
        lines = map(json.loads, self.bindery("verify", ".", "--json", status=1).stdout.splitlines())
        cut, lamp, other = lines
        self.assertEqual(cut["error"], "parts[0].textures[0] at 0xd0: needs 12 bytes, 2 left")
        self.assertEqual(lamp, {"path": "./lamp.n3shape", "format": "n3shape", "profile": None, "status": "exact",
                                "bytes": len(spelled.shape()), "opaque_bytes": 0})
        self.assertEqual((cut["status"], other["status"]), ("error", "skipped"))
        self.assertIn("nothing.dxt: cannot open", self.bindery("verify", "nothing.dxt", status=1).stderr)

    def test_wrong_calls(self):
        for call in (["frobnicate"], ["info"], ["info", "lamp.n3shape", "--param", "cell=3"],
                     ["info", "lamp.n3shape", "--profile", "amiga"], ["info", "lamp.n3shape", "--encoding", "klingon"],
                     ["convert", ".", "out"], ["convert", ".", "out", "--to", "doc"],
                     ["convert", "lamp.n3shape", "./lamp.n3shape"], ["layout", "exe"]):
            self.assertEqual(self.bindery(*call, status=2).stdout, "")

    def test_info_shows_parameters_names_and_references(self):
        self.put("zone.opd", struct.pack("<2f", 64, 64) + bytes(4 + 4 * 4 + 4))
        self.assertIn("parameter grid_cell: 32\n", self.bindery("info", "zone.opd").stdout)
        self.bindery("info", "zone.opd", "--param", "grid_cell=16", "--param", "header=bare", status=1)
        self.put("odd.n3shape", spelled.shape("램프\x1b".encode("cp949")))
        shown = self.bindery("info", "odd.n3shape").stdout
        self.assertIn('name: "램프\\u001b"\nparts: 1\n', shown)
        self.assertIn("reference: object\\a.dxt\n", shown)

    def test_an_edit_in_json(self):
        self.bindery("convert", "lamp.n3shape", "lamp.json")
        dump = json.loads((self.folder / "lamp.json").read_text())
        dump["document"]["transform"]["name"] = "긴 이름"
        dump["document"]["parts"][0]["textures"].append("b.dxt")
        self.put("lamp.json", json.dumps(dump).encode())
        self.bindery("convert", "lamp.json", "lamp.n3shape")
        self.assertEqual((self.folder / "lamp.n3shape").read_bytes(),
                         spelled.shape("긴 이름".encode("cp949"), (b"object\\a.dxt", b"b.dxt")))

    def test_a_mistake_leaves_the_old_file(self):
        self.bindery("convert", "lamp.n3shape", "lamp.json")
        text = (self.folder / "lamp.json").read_text()
        for old, new, complaint in [('"pivot"', '"pivet"', 'parts[0] at line 20: unknown member "pivet"'),
                                    ('"lamp"', '"🙂"', "transform.name at line 8: the text has characters that CP949"),
                                    ('"bindery": 1', '"bindery": 2', "version 1, not 2")]:
            self.put("bad.json", text.replace(old, new).encode())
            self.assertIn(complaint, self.bindery("convert", "bad.json", "lamp.n3shape", status=1).stderr)
        for wrong in ("lamp.n3pmesh", "lamp.png"):
            self.bindery("convert", "lamp.json", wrong, status=1)
        self.bindery("convert", "lamp.n3shape", "lamp.jsn", status=1)
        self.assertEqual((self.folder / "lamp.n3shape").read_bytes(), spelled.shape())
        self.assertEqual(len(list(self.folder.iterdir())), 3)

    def test_folders_keep_outputs_apart_and_inputs_whole(self):
        self.put("game/lamp.n3shape", spelled.shape())
        self.put("game/LAMP.dxt", spelled.texture())
        self.put("game/ui/icon.DXT", spelled.texture())
        self.put("game/ui/cut.dxt", spelled.texture()[:-1])
        self.put("game/notes.txt", b"")
        self.assertEqual(self.bindery("convert", "game", "dump", "--to", "json", status=1).stdout,
                         "3 converted, 1 failed, 1 skipped\n")
        self.assertEqual(sorted(path.name for path in (self.folder / "dump").rglob("*.json")),
                         ["LAMP.dxt.json", "icon.json", "lamp.n3shape.json"])
        self.bindery("convert", "dump", "back", "--to", "dxt")
        self.assertEqual([path.read_bytes() for path in (self.folder / "back").rglob("*.dxt")], [spelled.texture()] * 2)
        self.assertIn("is an input", self.bindery("convert", "back", "back", "--to", "dxt", status=1).stderr)

    def test_explain(self):
        rows = self.bindery("explain", "lamp.n3shape").stdout.splitlines()
        self.assertRegex(rows[1], r'^00000004  6c 61 6d 70 +transform.name = "lamp"$')
        self.assertRegex(self.bindery("explain", "lamp.n3shape", "--at", "0xd").stdout,
                         r"^0000000c  00 00 00 40 +transform.position.y = 2\n$")
        self.put("many.n3shape", spelled.shape(textures=[b"t"] * 1000))
        self.assertIn("parts[0].textures[8...] (4960 bytes, folded)", self.bindery("explain", "many.n3shape").stdout)
        self.put("cut.n3shape", spelled.shape()[:-30])
        broken = self.bindery("explain", "cut.n3shape", status=1)
        self.assertRegex(broken.stdout, r"parts\[0\].textures\[0\] = 12\n.*\(2 bytes not read\)\n$")
        self.assertIn("needs 12 bytes", broken.stderr)

    def test_diff(self):
        self.put("other.n3shape", spelled.shape(b"torch", (b"object\\a.dxt", b"b")))
        self.assertEqual(self.bindery("diff", "lamp.n3shape", "lamp.n3shape").stdout, "")
        self.assertEqual(self.bindery("diff", "lamp.n3shape", "other.n3shape", status=1).stdout,
                         'transform.name: "lamp" -> "torch"\nparts[0].textures[1]: (absent) -> "b"\n')
        self.bindery("diff", "lamp.n3shape", "missing.n3shape", status=2)
        self.put("a.xnt", spelled.container(b"NX", "<", [spelled.texture_list("<", b"a")]))
        self.put("b.cnt", spelled.container(b"NC", ">", [spelled.texture_list(">", b"b")]))
        self.assertEqual(self.bindery("diff", "a.xnt", "b.cnt", status=1).stdout,
                         'profile: xbox -> playstation3\n'
                         'chunks[0].body.texture_list.root.textures[0].name: "a" -> "b"\n')

    def test_layout(self):
        self.assertIn("nn: xbox, windows", self.bindery("layout").stdout)
        self.assertIn("| grid_cell | parameter i32, not stored | `inferred(16,", self.bindery("layout", "OPD").stdout)
        self.assertIn("## nn (gamecube)", self.bindery("layout", "gno").stdout)

    def test_the_format_reference_is_current(self):
        reference = (DOCS / "formats.md").read_text(encoding="utf-8")
        self.assertTrue(reference == self.bindery("layout", "all").stdout, "run: bindery layout all > docs/formats.md")


if __name__ == "__main__":
    unittest.main()
