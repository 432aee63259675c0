"""The programs in examples/, on the samples that one of them makes."""

import json
import unittest

from cli import ToolTest, corpus_files, needs_corpus


class Examples(ToolTest):
    def setUp(self):
        super().setUp()
        self.example("make_samples", ".")

    def assert_exact(self, *paths):
        reports = [json.loads(line) for line in self.bindery("verify", "--json", *paths).stdout.splitlines()]
        self.assertEqual([report["status"] for report in reports], ["exact"] * len(paths))

    def test_the_samples_verify(self):
        self.assert_exact("square.n3pmesh", "red.dxt", "arm.n3joint", "items.tbl", "empty.gno")

    def test_one_profile(self):
        self.assertEqual(self.example("one_profile", "empty.gno").stdout, "0 materials, 0 vertex lists\n")
        self.assertIn("red.dxt: id at 0x0: wrong signature", self.example("one_profile", "red.dxt", status=1).stderr)

    @needs_corpus
    def test_one_profile_on_a_real_model(self):
        model = max(corpus_files(".gno"), key=lambda path: path.stat().st_size)
        self.assertRegex(self.example("one_profile", model).stdout, r"\nnode \d+: material \d+, vertex list \d+\n")

    def test_edit_table(self):
        self.assertEqual(self.example("edit_table", "items.tbl", "items.tbl", "Axe").stdout, "row 2 has key 101\n")
        self.bindery("convert", "items.tbl", "items.json")
        self.assertRegex((self.folder / "items.json").read_text(), r'101,\s*"Axe",\s*1\.5')

    def test_custom_chunk(self):
        self.example("custom_chunk", "empty.gno", "spawns.gno", "gate")
        self.assertEqual(self.example("custom_chunk", "spawns.gno", "spawns.gno", "well").stdout, "gate\nwell\n")
        self.assert_exact("spawns.gno")


if __name__ == "__main__":
    unittest.main()
