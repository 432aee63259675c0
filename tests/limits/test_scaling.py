"""Ten times the input takes about ten times the work. The margins are wide: work that grows with the square of the
input takes a hundred times as long."""

import shutil
import unittest
from collections.abc import Callable

import crafted
from capped import MEGABYTE, CappedTest

READING = ["verify IN", "info IN", "check IN", "explain IN", "diff IN IN"]
BY_JSON = ["convert IN a.json", "convert a.json back.EXT", "diff IN back.EXT"]
MEMORY_FOR_A_BYTE = 48


class Scaling(CappedTest):
    def seconds_for(self, extension: str, content: bytes, calls: list[str]) -> list[float]:
        shutil.rmtree(self.folder / "folder", ignore_errors=True)
        path = self.put(f"in.{extension}", content)
        seconds = []
        for call in calls:
            words = call.replace("IN", path.name).replace("EXT", extension).split()
            outcome = self.capped(*words, memory=64 * MEGABYTE + MEMORY_FOR_A_BYTE * len(content))
            self.assertIn(outcome.status, (0, 1) if words[0] == "check" else (0,), f"{call}\n{outcome.said[-500:]}")
            self.assertNotIn("bad_alloc", outcome.said, call)
            seconds.append(outcome.cpu_seconds)
        return seconds

    def grows_linearly(self, extension: str, make: Callable[[int], bytes], count: int, calls: list[str]) -> None:
        small = self.seconds_for(extension, make(count), calls)
        large = self.seconds_for(extension, make(10 * count), calls)
        for call, usual, tenfold in zip(calls, small, large):
            with self.subTest(call):
                self.assertLess(tenfold, 25 * usual + 0.25)

    def test_mesh(self) -> None:
        self.grows_linearly("n3vmesh", crafted.mesh, 10_000, READING + BY_JSON + ["convert IN a.glb"])

    def test_joints(self) -> None:
        def make(count: int) -> bytes:
            return crafted.joint(count) + crafted.joint(0, b"bone") * count

        self.grows_linearly("n3joint", make, 5000, READING + BY_JSON)

    def test_texture(self) -> None:
        def make(rows: int) -> bytes:
            return crafted.texture(256, 1 << rows.bit_length())  # powers of two, so it grows eightfold

        pictures = ["convert IN a.png", "convert a.png back.dxt", "convert IN a.dds"]
        self.grows_linearly("dxt", make, 400, READING + BY_JSON + pictures)

    def test_table(self) -> None:
        def make(rows: int) -> bytes:
            return b"u32,string,f32\n" + b"".join(b"%d,item %d,0.5\n" % (row, row) for row in range(rows))

        calls = [call.replace("IN", "a.tbl").replace("EXT", "tbl") for call in READING + BY_JSON]
        self.grows_linearly("csv", make, 10_000, ["convert IN a.tbl", "convert a.tbl back.csv", *calls])

    def test_names_behind_pointers(self) -> None:
        by_text = ["convert IN a.xta", "convert a.xta back.xna", "convert IN a.gna"]
        self.grows_linearly("xna", lambda n: crafted.nn_names(n, b"a" * 23, False), 5000, READING + BY_JSON + by_text)

    def test_chains_of_nodes(self) -> None:
        for make, usual in (crafted.nn_nodes, 3000), (crafted.nn_extended_nodes, 400):
            calls = READING + BY_JSON + ["convert IN a.glb", "convert IN a.xto", "convert a.xto back.xno"]
            self.grows_linearly("xno", lambda count: make([*range(1, count), -1]), usual, calls)

    def test_archive_of_equal_names(self) -> None:
        calls = ["verify IN", "info IN", "unpack IN folder", "pack folder back.amb"]
        self.grows_linearly("amb", lambda count: crafted.archive([b"same.bin"] * count), 300, calls)


if __name__ == "__main__":
    unittest.main()
