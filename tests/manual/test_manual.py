"""Every block of code in the README and the manual is run here, or stands in a program that the tests run."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from cli import TOOL, ToolTest

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = [*ROOT.glob("examples/*.cpp"), *ROOT.glob("tests/manual/*.cpp")]
BLOCKS = [
    (page.name, language, code)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.name != "formats.md"
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
]


def blocks(language):
    # tests/embedding follows that page.
    return [(page, code) for page, each, code in BLOCKS if each == language and page != "embedding.md"]


def bare(code):
    """Without comments, includes and spacing."""
    return re.sub(r"//.*|#include.*|\s", "", code)


def includes(code):
    return set(re.findall(r"#include (<.*?>)", code))


class Manual(ToolTest):
    def setUp(self):
        """Gives the files that the examples make the names that the manual uses."""
        super().setUp()
        self.example("make_samples", ".")
        self.example("island", ".")
        (self.folder / "UI").mkdir()
        for name, source in {
            "Chr/mob_kenta.n3chr": "Chr/serpent.n3chr", "moss.dxt": "Object/fir.dxt", "UI/moss.dxt": "Object/fir.dxt",
            "Item_Org.tbl": "items.tbl", "Quest_Menu_Tw.tbl": "items.tbl", "SON_MODEL.INO": "arm.gno",
            "SON_RUN.INM": "arm.gnm",
            **{f"Zones/arena.{kind}": f"Zones/island.{kind}" for kind in ("gtd", "opd", "tct")},
        }.items():
            shutil.copy(self.folder / source, self.folder / name)
        shutil.copytree(self.folder / "Object", self.folder / "game/Object")
        self.bindery("convert", "Zones/arena.opd", "arena.json")
        with self.edit_json("Zones/arena.opd", "Misc/catapult.n3shape") as zone:
            zone.update(format="n3shape", document=zone["document"]["shapes"][0]["shape"])
        with self.edit_json("arm.gnm", "walk.gnm") as file:
            motion = file["document"]["chunks"][0]["body"]["motion"]["root"]
            keys = {"angle_16": [{"frame": 0, "value": 0}, {"frame": 24, "value": 16384}]}
            motion["tracks"] = [
                {**motion["tracks"][0], "type": 0x1012, "target": {"index": node}, "keys": keys} for node in range(16)
            ]
        self.bindery("convert", "walk.gnm", "walk.xnm")

    def shell(self, commands, status=0):
        (self.folder / "build").unlink(missing_ok=True)
        (self.folder / "build").symlink_to(TOOL.parent)
        # Debian's Blender takes the first Python on the path for its own, so the system's programs come first.
        path = os.pathsep.join([str(TOOL.parent), os.defpath, os.environ["PATH"]])
        result = subprocess.run(["sh", "-ec", commands], cwd=self.folder, env={**os.environ, "PATH": path},
                                capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, commands + result.stderr)
        return result.stdout

    def test_no_block_is_of_another_kind(self):
        kinds = {language for page, language, _ in BLOCKS if page != "embedding.md"}
        self.assertEqual(kinds, {"c", "console", "cpp", "csv", "sh"})
        self.assertEqual([language for page, language, _ in BLOCKS if page == "embedding.md"], ["ini", "cmake", "sh"])

    def test_cpp_stands_in_a_tested_program(self):
        programs = [(bare(text), includes(text)) for text in map(Path.read_text, PROGRAMS)]
        for page, code in blocks("cpp"):
            self.assertTrue(any(bare(code) in text and includes(code) <= headers for text, headers in programs),
                            f"{page}:\n{code}")

    def follow(self, page, code):
        # These tests are themselves run by ./dev.
        for verb in re.findall(r"^\./dev (\w+)", code, re.M):
            self.assertIn(f"./dev {verb}", (ROOT / ".ci/run").read_text(), page)
        self.shell(re.sub(r"^\./dev .*", "", code, flags=re.M))

    def test_commands_succeed(self):
        for page, code in blocks("sh"):
            if "blender" not in code:
                with self.subTest(page):
                    self.follow(page, code)

    @unittest.skipUnless(shutil.which("blender"), "no Blender")
    def test_the_picture_is_rendered(self):
        [block] = [(page, code) for page, code in blocks("sh") if "blender" in code]
        (self.folder / "tests").symlink_to(ROOT / "tests")
        self.follow(*block)
        # An empty sky would compress to far less.
        self.assertGreater((self.folder / "picture.png").stat().st_size, 100_000)

    def test_the_transcript_of_check(self):
        [(_, transcript)] = blocks("console")
        command, output = transcript.removeprefix("$ ").split("\n", 1)
        with self.edit_json("square.n3pmesh", "Item/axe.n3pmesh") as mesh:
            mesh["document"]["indices"][1:4] = [90] * 3
        with self.edit_json("Chr/serpent.n3cpart", "Item/axe.n3cpart") as part:
            part["document"].update(texture="item\\axe.dxt", skins="")
        self.assertEqual(self.shell(command, status=1), output)

    def test_the_table(self):
        [(_, table)] = blocks("csv")
        self.put("typed.csv", table)
        self.shell("bindery convert typed.csv typed.tbl; bindery convert typed.tbl again.csv")
        self.assertEqual((self.folder / "again.csv").read_text(encoding="utf-8-sig"), table)

    @unittest.skipUnless(shutil.which("cc"), "no C compiler")
    def test_c_is_written_and_compiles(self):
        [(_, written), (_, program)] = blocks("c")
        self.put("main.c", program + "int main(void) { return last_frame() != 60; }\n")
        self.shell("bindery convert walk.xnm walk.xtm; bindery convert walk.xnm nn.h; cc main.c -o main; ./main")
        self.assertIn(written, (self.folder / "walk.xtm").read_text())


if __name__ == "__main__":
    unittest.main()
