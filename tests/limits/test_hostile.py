"""Files made to exhaust time, memory or the stack are handled or refused within a second, under a cap of 256 MB."""

import json
import os
import unittest
from pathlib import Path

import crafted
from capped import CappedTest

WORK_LIMIT = "limit of 16 times the file"


class Hostile(CappedTest):
    def ends(self, *arguments: object, status: int = 1, saying: str = "^") -> None:
        with self.subTest(arguments):
            outcome = self.capped(*arguments)
            self.assertEqual(outcome.status, status, outcome.said[-500:])
            self.assertRegex(outcome.said[-2000:], saying)
            self.assertNotIn("bad_alloc", outcome.said)
            self.assertLess(outcome.cpu_seconds, 1)

    def refused_by_every_verb(self, path: Path, saying: str) -> None:
        for verb in "verify", "info", "check", "explain":
            self.ends(verb, path, saying=saying)
        self.ends("diff", path, path, status=2, saying=saying)
        self.ends("convert", path, "out.json", saying=saying)
        self.assertFalse((self.folder / "out.json").exists())

    def test_cycles_are_kept_and_make_no_scene(self) -> None:
        for make in crafted.nn_nodes, crafted.nn_extended_nodes:
            self.ends("convert", self.put("tree.xno", make([-1, 0, 1])), "tree.glb", status=0)
            for parents in [0], [1, 2, 0], [*range(1, 10_000), 0]:
                path = self.put("cycle.xno", make(parents))
                self.ends("verify", path, status=0)
                self.ends("convert", path, "cycle.json", status=0)
                self.ends("convert", path, "cycle.glb", saying="its own ancestor|4096 extended nodes")
                self.ends("check", path)

    def test_ten_thousand_pointers_to_one_large_record(self) -> None:
        self.refused_by_every_verb(self.put("a.xna", crafted.nn_names(10_000, b"x" * (1 << 20), True)), WORK_LIMIT)
        self.refused_by_every_verb(self.put("a.tlt", crafted.light_maps(10_000, 512)), WORK_LIMIT)

    def test_ten_thousand_pointers_to_one_undescribed_record(self) -> None:
        path = self.put("a.xno", crafted.nn_undescribed_materials(10_000, 1 << 20))
        self.ends("verify", path, saying=WORK_LIMIT)
        self.ends("convert", path, "a.json", saying=WORK_LIMIT)

    def test_a_few_pointers_to_one_record(self) -> None:
        self.ends("verify", self.put("a.xna", crafted.nn_names(10, b"x" * (1 << 20), True)), status=0)
        self.ends("verify", self.put("a.xno", crafted.nn_undescribed_materials(10, 1 << 20)), status=0)

    def test_deep_binary(self) -> None:
        deep = self.put("deep.n3joint", crafted.joint(1) * 100_000 + crafted.joint(0))
        self.refused_by_every_verb(deep, "limit of 256 levels")

    def test_the_deepest_binary_that_is_allowed_survives_json(self) -> None:
        deepest = self.put("deepest.n3joint", crafted.joint(1) * 256 + crafted.joint(0))
        self.ends("convert", deepest, "deepest.json", status=0)
        self.ends("convert", "deepest.json", "again.n3joint", status=0)
        self.assertEqual((self.folder / "again.n3joint").read_bytes(), deepest.read_bytes())

    def test_many_records_at_the_greatest_depth(self) -> None:
        path = self.put("a.n3joint", crafted.joint(1) * 255 + crafted.joint(15_000) + crafted.joint(0) * 15_000)
        self.ends("convert", path, "a.json", status=0)

    def test_explain_shortens_the_paths_of_a_deep_tree(self) -> None:
        path = self.put("deep.n3joint", crafted.joint(1) * 256 + crafted.joint(0))
        rows = self.bindery("explain", path).stdout.splitlines()
        self.assertLess(max(map(len, rows)), 400)
        self.assertRegex(rows[-1], r"root\.children\[0\]\.children\(\d+ steps\)")
        self.assertEqual(self.bindery("explain", path, "--at", path.stat().st_size - 1).stdout.count("[0]"), 256)

    def test_deep_json(self) -> None:
        self.bindery("convert", self.put("leaf.n3joint", crafted.joint(0)), "leaf.json")
        envelope = json.loads((self.folder / "leaf.json").read_text())
        before, after = json.dumps(envelope["document"]["root"]).split('"children": []')
        envelope["document"]["root"] = "ROOT"
        for depth, limit in (300, "256 levels"), (100_000, r"\d+ levels of JSON"):
            opening = before + '"children": [' if depth < 1000 else '{"children": ['
            root = opening * depth + ("]" + after) * depth
            path = self.put("deep.json", json.dumps(envelope).replace('"ROOT"', root).encode())
            self.ends("convert", path, "deep.n3joint", saying="limit of " + limit)
        brackets = self.put("deep.json", b'{"document": ' + b"[" * 100_000)
        self.ends("convert", brackets, "deep.n3joint", saying="limit of")

    def test_deep_c_text(self) -> None:
        for opening in b"(", b"-":
            path = self.put("deep.xto", b"NNS_VECTOR a[] = {{" + (opening + b" ") * 100_000)
            self.ends("convert", path, "deep.xno", saying="limit of")

    def test_thousandfold_inflation(self) -> None:
        path = self.put("zeros.amb", crafted.archive_of_zeros(1000))
        self.ends("unpack", path, "out", saying="limit of")
        self.ends("verify", path, saying="limit of")

    def test_inflated_entries_that_multiply(self) -> None:
        for count, size in (15, 40 << 20), (2_000_000, 0):
            self.ends("unpack", self.put("a.amb", crafted.archive_of_copies(count, size)), "out", saying="limit of")
        self.ends("unpack", self.put("a.amb", crafted.archive_of_copies(3, 100)), "out", status=0)

    def test_an_entry_a_hundred_thousand_folders_deep(self) -> None:
        self.ends("unpack", self.put("a.amb", crafted.phone_archive(b"a/" * 100_000)), "out", status=0)

    def test_vast_pictures(self) -> None:
        for side, saying in (2**31 - 1, r"needs \d+ bytes, 0 left"), (2**31, "negative width"):
            for mips in 0, 1:
                self.refused_by_every_verb(self.put("vast.dxt", crafted.texture_header(side, side, mips)), saying)
        self.ends("convert", self.put("vast.bmp", crafted.bitmap(2**31 - 1, 2**31)), "a.png", saying="needs")
        for name, content in ("a.bmp", crafted.bitmap(0, 2**31)), ("a.dxt", crafted.texture_header(0, 2**31 - 1)):
            self.ends("convert", self.put(name, content), "a.png")
        for side, saying in (2**31 - 1, "limit"), (16_384, "limit is 8192"), (8192, "8192"):
            self.ends("convert", self.put("vast.png", crafted.png(side)), "a.dxt", saying=saying)

    def test_a_count_of_two_billion(self) -> None:
        count = 2_000_000_000
        for name, content in {
            "a.n3mesh": crafted.words(count),
            "a.n3anim": crafted.words(count),
            "a.n3vmesh": crafted.words(count),
            "a.n3joint": crafted.joint(count),
            "a.xna": crafted.nn_file(b"NN", bytes(8), crafted.words(0, count, crafted.FIRST_RECORD)),
        }.items():
            self.refused_by_every_verb(self.put(name, content), r"needs \d{10,} bytes, \d+ left")

    def test_a_file_over_two_gibibytes(self) -> None:
        path = self.put("sparse.n3vmesh", crafted.mesh(1))
        os.truncate(path, 2**31)
        self.refused_by_every_verb(path, "limit of 2147483647")


if __name__ == "__main__":
    unittest.main()
