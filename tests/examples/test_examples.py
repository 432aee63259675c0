"""The programs in examples/, on the samples that one of them makes."""

import json
import unittest
import wave

from cli import ToolTest, corpus_files, needs_corpus


class Examples(ToolTest):
    def setUp(self):
        super().setUp()
        self.example("make_samples", ".")

    def assert_exact(self, *paths):
        reports = [json.loads(line) for line in self.bindery("verify", "--json", *paths).stdout.splitlines()]
        self.assertEqual([report["status"] for report in reports], ["exact"] * len(paths))

    def test_the_samples_verify(self):
        self.assert_exact("square.n3pmesh", "red.dxt", "arm.n3joint", "items.tbl", "arm.gno", "arm.gnm")

    def test_vertex_count(self):
        self.assertEqual(self.example("vertex_count", "square.n3pmesh").stdout, "4\n")
        self.assertIn("nothing: the file cannot be opened", self.example("vertex_count", "nothing", status=1).stderr)

    def test_wav(self):
        with wave.open(str(self.folder / "in.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(b"abcd")
        self.example("wav", "in.wav", "out.wav")
        with wave.open(str(self.folder / "out.wav")) as sound:
            self.assertEqual(sound.readframes(9999), b"abcd" + bytes(1600))

    def test_one_profile(self):
        self.assertEqual(self.example("one_profile", "arm.gno").stdout, "0 materials, 0 vertex lists\n")
        self.assertIn("red.dxt: id at 0x0: wrong signature", self.example("one_profile", "red.dxt", status=1).stderr)

    @needs_corpus
    def test_one_profile_on_a_real_model(self):
        model = max(corpus_files(".gno"), key=lambda path: path.stat().st_size)
        self.assertRegex(self.example("one_profile", model).stdout, r"\nnode \d+: material \d+, vertex list \d+\n")

    def test_gpu_buffers(self):
        uploads = self.example("gpu_buffers", "square.n3pmesh", "red.dxt").stdout
        self.assertEqual(uploads, "vertices: 128 bytes\nindices: 12 bytes\npixels 4x4: 8 bytes\n")

    def test_pose(self):
        self.assertEqual(self.example("pose", "arm.gno", "arm.gnm", 20).stdout, "0.00 0.00 0.00\n1.73 1.00 0.00\n")
        self.example("pose", "arm.gno", "arm.gnm", "soon", status=2)

    def test_edit_table(self):
        self.assertEqual(self.example("edit_table", "items.tbl", "items.tbl", "Axe").stdout, "row 2 has key 101\n")
        self.bindery("convert", "items.tbl", "items.json")
        self.assertRegex((self.folder / "items.json").read_text(), r'101,\s*"Axe",\s*1\.5')

    def test_custom_chunk(self):
        self.example("custom_chunk", "arm.gno", "spawns.gno", "gate")
        self.assertEqual(self.example("custom_chunk", "spawns.gno", "spawns.gno", "well").stdout, "gate\nwell\n")
        self.assert_exact("spawns.gno")


if __name__ == "__main__":
    unittest.main()
