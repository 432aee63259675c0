"""The text form and moves between platforms, through the tool, on texts that were written by hand."""

import os
import re
import struct
import unittest
from pathlib import Path

from cli import ToolTest
from compiled import compile_and_compare
from nn_files import PLATFORMS, data_chunks

SAMPLES = Path(__file__).resolve().parent / "samples"
HATCH = (SAMPLES / "hatch.xtm").read_text(encoding="ascii")
SHADER = (SAMPLES / "shader.ztg").read_text(encoding="ascii")


class TextTest(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        os.environ["SOURCE_DATE_EPOCH"] = "1709544600"

    def converted(self, source: Path, name: str) -> Path:
        self.bindery("convert", source, name)
        return self.folder / name

    def binary(self, sample: str) -> Path:
        return self.converted(SAMPLES / sample, sample[:-2] + "n" + sample[-1])

    def refusal(self, source: Path, name: str) -> str:
        complaint = self.bindery("convert", source, name, status=1).stderr
        self.assertFalse((self.folder / name).exists())
        return complaint


class Text(TextTest):
    def test_macros_give_the_bytes_that_c_would(self) -> None:
        content = data_chunks(self.binary("hatch.xtm"))[0].content
        self.assertEqual(content[:4], b"NXMO")
        self.assertEqual(struct.unpack_from("<6h", content, 16), (0, 0, 12, 16383, 24, 16384))
        self.assertEqual(struct.unpack_from("<fifIfI", content, 52), (24, 2**30 + 1, -1, 0x7FC00012, 1, 0xFF800000))

    def test_each_root_becomes_its_chunk(self) -> None:
        for sample, ids in (
            ("lists.gtd", "TL TL TL EF NN MN TN LI MA CA MC"),
            ("shader.ztg", "OB MT"),
            ("linked.stp", "NT"),
            ("opaque.utq", "ME"),
        ):
            self.assertEqual(" ".join(chunk.id[2:] for chunk in data_chunks(self.binary(sample))), ids)

    def test_samples_go_round_and_compile(self) -> None:
        for sample in sorted(SAMPLES.iterdir()):
            with self.subTest(sample.name):
                binary = self.binary(sample.name)
                back = self.converted(self.converted(binary, "again" + sample.suffix), "back" + binary.suffix)
                self.assertEqual(data_chunks(back), data_chunks(binary))
                self.assertGreater(compile_and_compare(self, [binary]), 10)

    def test_the_layout_of_a_text(self) -> None:
        text = self.converted(self.binary("hatch.xtm"), "out.xtm").read_text(encoding="ascii")
        self.assertRegex(
            text,
            r"^/\*\n\tbindery Version [\d.]+\n\tCreate\t\t: Mon Mar 04 09:30:00 2024\n\tNNS_MOTION\t: nnmotion_out\n"
            r"\*/\n\n/\* MOTION START \*/\n\nNNS_MOTION_KEY_ROTATION_Y_A16 nnkey_out_0",
        )
        self.assertTrue(text.endswith(HATCH[HATCH.index("\t\tMOT_FRAMERATE"):]))
        self.assertIn(HATCH[HATCH.index("\tSUBMOT("):HATCH.index("turn )")], text)
        self.assertIn("\tMOTKEY( MFRM_S16( 24 ), MVAL_A16( 90.002752F ) ),\n", text)
        self.assertIn("\t{ 24.0F, 1073741825, { -1.0F, BINDERY_NAN( 0x12 ) }, { 1.0F, -BINDERY_INFINITY } },\n", text)
        lists = self.converted(self.binary("lists.gtd"), "out.gtd").read_text(encoding="ascii")
        for part in ("MANM_NAME", "SMOT_SUBID0_SUBID1( 3, 1 )", "MOT_END_KEYFRAME( 10.0F )", "{ 0x400, NULL, 99,"):
            self.assertIn(part, lists)

    def test_any_file_name_stays_a_name(self) -> None:
        text = self.converted(self.binary("hatch.xtm"), "1 é;#{}.xtm").read_text(encoding="ascii")
        self.assertIn("NNS_MOTION nnmotion_1_c3a9[] =", text)

    def test_texts_as_people_keep_them(self) -> None:
        expected = data_chunks(self.binary("hatch.xtm"))
        for text in (
            HATCH.replace("\n", "\r\n"),
            HATCH.replace("\n", "\r"),
            "\ufeff" + HATCH,
            HATCH.replace("\t", "    "),
            re.sub(r"/\* (.*) \*/", r"// \1", HATCH),
            re.sub(r"/\*.*?\*/", "", HATCH, flags=re.S).strip(),
            HATCH.replace(",\n}", "\n}"),
            HATCH.replace(")\n}", "),\n}"),
            re.sub(r"\s+", " ", HATCH).replace("( ", "(").replace(", ", ","),
            '#include "nn.h"\nextern NNS_MOTION hatch[];\n' + HATCH.replace("\nNNS_S", "\nstatic const NNS_S"),
        ):
            self.assertEqual(data_chunks(self.converted(self.put("kept.XTM", text), "kept.xnm")), expected)

    def test_faults_have_a_place_and_a_cause(self) -> None:
        for old, new, complaint in (
            ("( turn )", "( spin )", "line 34, column 17: undefined name spin"),
            ("SMOT_ID", "SMOT_NODE", "line 27, column 3: unknown macro SMOT_NODE"),
            ("TYPE_LINEAR", "TYPE_LINE", "line 26, column 16: undefined name NND_SMOTIPTYPE_LINE"),
            ("KEYFRAME( 3 )", "KEYFRAME( 2 )", "line 32, column 20: the count is 2, but turn has 3 element(s)"),
            ("KEYFRAME( 3 )", "KEYFRAME( 4 )", "line 32, column 20: the count is 4, but turn has 3 element(s)"),
            ("KEYFRAME( 3 )", "KEYFRAME( -1 )", "line 32, column 20: the count is -1, but turn has 3 element(s)"),
            ("SUBMOT( 2 )", "SUBMOT( 3 )", "line 45, column 17: the count is 3, but tracks has 2 element(s)"),
            ("SUBMOT( 2 )", "SUBMOT( 99999 )", "line 45, column 17: the count is 99999, but tracks has 2 element(s)"),
            ("( tracks )", "( NULL )", "line 45, column 17: track_count: is 2"),
            ("KEYSIZE( 4 )", "KEYSIZE( 8 )", "line 34, column 17: turn has 12 bytes, but"),
            ("( turn )", "( swing )", "line 34, column 17: swing is an array of NNS_MOTION_KEY_ROTATION_X_BEZIER, but"),
            ("( turn )", '( "turn" )', "line 34, column 17: expected an array, found the string"),
            ("/* End of File */", "bindery_u8 more[] = { 1 };", "line 55, column 12: more follows the last root"),
            (HATCH, "", "line 1, column 1: the file defines no root"),
        ):
            with self.subTest(new):
                source = self.put("bad.xtm", HATCH.replace(old, new))
                self.assertIn("bad.xtm: " + complaint, self.refusal(source, "a.xnm"))
        short = self.put("bad.ztg", SHADER + 'bindery_ChunkHeader header[] = { { model, "OB", 0, 1, -1 } };')
        self.assertIn("model has a long root", self.refusal(short, "a.zng"))

    def test_the_platform_of_another_name_is_an_option(self) -> None:
        source = self.put("hatch.c", HATCH)
        self.assertIn("--profile", self.refusal(source, "a.gnm"))
        self.bindery("convert", source, "a.gnm", "--profile", "NG")
        self.assertEqual(data_chunks(self.folder / "a.gnm")[0].id, "NGMO")

    def test_a_bad_date_or_name_is_refused(self) -> None:
        binary = self.binary("hatch.xtm")
        self.assertIn("must end in .xtm", self.refusal(binary, "a.xto"))
        os.environ["SOURCE_DATE_EPOCH"] = "soon"
        self.assertIn("SOURCE_DATE_EPOCH", self.refusal(binary, "a.xtm"))


class Platforms(TextTest):
    def test_chunks_other_than_models_go_everywhere(self) -> None:
        source = self.binary("lists.gtd")
        for letter, platform in PLATFORMS.items():
            moved = self.converted(source, f"moved.{letter}nd")
            self.assertEqual({chunk.id[:2] for chunk in data_chunks(moved)}, {platform})
            direct = self.put(f"direct.{letter}td", (SAMPLES / "lists.gtd").read_text(encoding="ascii"))
            self.assertEqual(data_chunks(moved), data_chunks(self.converted(direct, f"direct.{letter}nd")))

    def test_a_folder_gives_the_files_of_one_kind(self) -> None:
        report = self.bindery("convert", SAMPLES, "out", "--to", "gnm").stdout
        self.assertIn("1 converted, 0 failed", report)
        self.assertEqual(data_chunks(self.folder / "out" / "hatch.gnm")[0].id, "NGMO")

    def test_a_model_changes_its_numbers_with_its_byte_order(self) -> None:
        source = self.binary("shader.ztg")
        moved = self.converted(source, "moved.eng")
        content = data_chunks(moved)[0].content
        self.assertIn(struct.pack(">3fI2h", 1, 2, 3, 0x80FF2010, 0x0102, 0x0304), content)
        self.assertIn(struct.pack(">I4HI4H", 0x19, 6, 7, 1, 0, 0, 0, 0x1505, 4, 3), content)
        self.assertIn(struct.pack(">2f2H", 1, 1, 0, 2), content)
        self.assertIn(struct.pack(">3f", 0.5, 0, 0), data_chunks(moved)[1].content)
        self.assertEqual(data_chunks(self.converted(moved, "back.zng")), data_chunks(source))

    def test_what_cannot_be_carried_is_named(self) -> None:
        self.assertIn("chunks[0].OB: a model cannot move", self.refusal(self.binary("shader.ztg"), "a.xng"))
        for old, new, complaint in (
            ("0x19, 5,", "0x19, 9,", "chunks[0].OB: a blend factor"),
            ("0x110009", "0x110001", "chunks[0].OB: a vertex format"),
            ("{ 0x30000000,", "{ 0x40,", "chunks[0].OB: a material"),
        ):
            text = SHADER.replace(old, new).replace("colour, logic, 0, 0", "NULL, NULL, 0, 0")
            self.assertIn(complaint, self.refusal(self.put("a.ztg", text), "a.eng"))
        raw_keys = self.put("a.xtm", HATCH.replace("FRAME( 3 )", "FRAME( 2 )").replace("SIZE( 4 )", "SIZE( 6 )"))
        self.assertIn("chunks[0].MO: keys", self.refusal(raw_keys, "a.gnm"))
        self.converted(raw_keys, "a.inm")

    def test_an_undescribed_chunk_keeps_its_byte_order(self) -> None:
        source = self.binary("hatch.xtm")
        source.write_bytes(source.read_bytes().replace(b"NXMO", b"NXSF"))
        moved = self.converted(source, "a.inm")
        self.assertEqual(data_chunks(moved)[0].content, b"NI" + data_chunks(source)[0].content[2:])
        self.assertIn("chunks[0].SF: a chunk that nobody has described", self.refusal(source, "a.gnm"))
        self.assertIn("chunks[0] (SF): nobody has described", self.refusal(source, "a.xtm"))


if __name__ == "__main__":
    unittest.main()
