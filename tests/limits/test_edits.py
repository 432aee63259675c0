"""Edits to JSON that once crashed, or gave a file which could not be read. Each is refused, and no file is written."""

import json
import unittest
from typing import Any

import crafted
from capped import CappedTest

POSITIONS = {"type": 1, "elements": {"f32": [{"x": 1, "y": 2, "z": 3}]}}


class Edits(CappedTest):
    def setUp(self) -> None:
        super().setUp()
        self.bindery("convert", self.put("model.xno", crafted.nn_nodes([-1])), "model.json")
        self.file = json.loads((self.folder / "model.json").read_text())
        self.body = self.file["document"]["chunks"][0]["body"]["object"]

    def convert(self, output: str, status: int) -> str:
        self.put("edited.json", json.dumps(self.file))
        (self.folder / output).unlink(missing_ok=True)
        said = self.bindery("convert", "edited.json", output, status=status).stderr
        self.assertEqual((self.folder / output).exists(), status == 0)
        return said

    def test_a_type_without_a_layout_beside_an_empty_list(self) -> None:
        def empty(alternative: str) -> dict[str, Any]:
            return {"type": 0, "elements": {alternative: []}}

        slots: dict[str, Any] = {
            "positions": POSITIONS, "normals": empty("f32"), "colours": empty("rgba8"), "uvs": [empty("f32")] * 2,
            "more_uvs": [], "weights": empty("pairs"), "weight_ranges": empty("ranges"),
        }
        root: dict[str, Any] = {**self.body["root"], "nodes": {"plain": []}}
        root["vertex_lists"] = [{"type": 1, "record": {"gamecube": slots}}]
        self.file["profile"] = "gamecube"
        self.file["document"]["chunks"][0]["body"]["object"] = {"root": root, "version": 3}
        self.convert("a.gno", 0)
        slots["normals"] = {**empty("f32"), "type": 99}
        self.assertRegex(self.convert("a.gno", 1), r"json: chunks.*normals.elements.*no known layout fits")

    def test_a_short_root_before_vertices(self) -> None:
        vertices = {"format": 1, "fvf": 2, "stride": 12, "vertices": "ff" * 36, "bones": [], "run_time": [0] * 5}
        self.body["root"]["vertex_lists"] = [{"type": 1, "record": {"directx": vertices}}]
        self.convert("a.xno", 0)
        del self.body["root"]["long_root"]
        self.assertRegex(self.convert("a.xno", 1), r"json: chunks.*long_root.*is absent, but its condition holds")

    def test_a_stated_size_that_hides_the_next_chunk(self) -> None:
        self.file["document"]["nof0"].update(size={"value": 8}, filler={"content": "00", "instead_of": 0})
        self.assertIn("would not read back", self.convert("a.xno", 1))

    def test_table_rows_that_are_no_arrays(self) -> None:
        self.bindery("convert", self.put("a.csv", b"u32\n7\n"), "a.json")
        self.file = json.loads((self.folder / "a.json").read_text())
        rows: Any
        for rows in "7", 7, None, True, {}, ["7"], [7], [None], [True], [{}]:
            self.file["document"]["content"]["plain"]["cells"]["rows"] = rows
            self.assertIn("expected an array", self.convert("a.tbl", 1))


if __name__ == "__main__":
    unittest.main()
