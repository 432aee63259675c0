"""Tables to CSV and back, against tables that are spelled out here."""

import csv
import io
import struct
import unittest
from collections.abc import Sequence

from cli import CORPUS, ToolTest, corpus_files, expected_lines, needs_corpus

I8, U8, I16, U16, I32, U32, STRING, F32, F64, I64, U64 = range(1, 12)
USUAL_KEY = (0x0816, 0x6081, 0x1608)
Cell = int | float | bytes


def table(types: Sequence[int], rows: Sequence[Sequence[Cell]], key: tuple[int, int, int] = USUAL_KEY) -> bytes:
    """Bytes in a column of numbers are its stored bits."""
    plain = struct.pack(f"<{len(types) + 2}i", len(types), *types, len(rows))
    for row in rows:
        for code, cell in zip(types, row, strict=True):
            if isinstance(cell, bytes):
                plain += (struct.pack("<i", len(cell)) if code == STRING else b"") + cell
            else:
                plain += struct.pack("<" + " bBhHiI-fdqQ"[code], cell)
    state, multiplier, increment = key
    stored = bytearray()
    for byte in plain:
        stored.append(byte ^ state >> 8)
        state = ((state + stored[-1]) * multiplier + increment) & 0xFFFF
    return bytes(stored)


class CsvTest(ToolTest):
    def to_table(self, text: str, *options: str) -> bytes:
        self.put("in.csv", text)
        self.bindery("convert", "in.csv", "out.tbl", *options)
        return (self.folder / "out.tbl").read_bytes()

    def round_trip(self, stored: bytes, *options: str) -> list[list[str]]:
        """Checks that the table comes back with no options, and gives the CSV's cells."""
        self.put("in.tbl", stored)
        self.bindery("convert", "in.tbl", "out.csv", *options)
        text = (self.folder / "out.csv").read_bytes().decode()
        self.assertEqual(self.to_table(text), stored)
        return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))

    def refusal(self, text: str | bytes, *options: str) -> str:
        self.put("bad.csv", text)
        message = self.bindery("convert", "bad.csv", "bad.tbl", *options, status=1).stderr
        self.assertFalse((self.folder / "bad.tbl").exists())
        return message

    def test_every_type_at_its_limits(self) -> None:
        lowest: list[Cell] = [-128, 0, -32768, 0, -(2**31), 0, b"", -0.0, 5e-324, -(2**63), 0]
        highest: list[Cell] = [127, 255, 32767, 65535, 2**31 - 1, 2**32 - 1, b"a", 0.1, 1 / 3, 2**63 - 1, 2**64 - 1]
        cells = self.round_trip(table(range(1, 12), [lowest, highest]))
        self.assertEqual(cells[0], "i8 u8 i16 u16 i32 u32 string f32 f64 i64 u64".split())
        self.assertEqual(cells[1][4:9], ["-2147483648", "0", "", "'-0", "'5e-324"])
        self.assertEqual(cells[2][7:10], ["0.1", "'0.3333333333333333", "'9223372036854775807"])

    def test_float_bits(self) -> None:
        rows = [[struct.pack("<I", bits)] for bits in (0x7FA00001, 0xFF800000, 0x7F7FFFFF, 0x3F900000)]
        cells = [row[0] for row in self.round_trip(table([F32], rows))]
        self.assertEqual(cells[1:], ["nan(7fa00001)", "'-inf", "'3.4028235e+38", "1.125"])

    def test_strings_keep_their_spelling(self) -> None:
        spellings = {
            b"=1+1": "'=1+1",
            b"+x": "'+x",
            b"-5": "'-5",
            b" @a": "' @a",
            b"'=a": "''=a",
            b"'Tis": "'Tis",
            b"007": "'007",
            b"25-Dec-03": "'25-Dec-03",
            b"TRUE": "{x54}RUE",
            b"480 MP": "480 MP",
            b"12": "12",
            b"": "'",
            b'a,"b";\nc\r\n\t\0': 'a,"b";\nc{x0d}\n{x09}{x00}',
            b"Chr\\x41.n3chr": "Chr\\x41.n3chr",
            b"{x41} {x}": "{x7b}x41} {x}",
            b"\xb0\xcb \x92 ": "\uac80 {x92} ",
            b"\xa3\xbd1": "{xa3}{xbd}1",
        }
        cells = self.round_trip(table([STRING], [[stored] for stored in spellings]))
        self.assertEqual([row[0] for row in cells[1:]], list(spellings.values()))

    def test_any_bytes_survive(self) -> None:
        rows: list[list[Cell]] = [[a, bytes(byte for b in range(256) for byte in (a, b))] for a in range(0, 256, 5)]
        for encoding in ("CP949", "CP932", "UTF-8", "CP1258"):
            self.round_trip(table([U32, STRING], rows), "--encoding", encoding)

    def test_header_carries_encoding_and_cipher(self) -> None:
        stored = table([U32, STRING], [[1, "\u5251".encode("gbk")]], (1, 2, 0xABCD))
        constants = ("cipher_start=1", "cipher_multiplier=2", "cipher_increment=0xabcd")
        cells = self.round_trip(stored, "--encoding", "GBK", *(f"--param={constant}" for constant in constants))
        self.assertEqual(cells, [["u32 [cipher=0001-0002-abcd encoding=GBK]", "string"], ["1", "\u5251"]])
        self.assertEqual(self.to_table("u8\n1", "--param", "cipher_start=7"), table([U8], [[1]], (7, 0x6081, 0x1608)))
        recoded = self.to_table("string [encoding=GBK]\n\xe9", "--encoding=CP1252")
        self.assertEqual(recoded, table([STRING], [[b"\xe9"]]))

    def test_block_format(self) -> None:
        signature = bytes.fromhex("4c26437f80f1579879fcaf2686d6208e")
        stored = signature + bytes.fromhex("00000015 114f7756a2179ef2 0f619462aa129e90 eefb70f6230d94bd")
        self.assertEqual(self.round_trip(stored)[0][0], "u32 [blocks=0000000000 cipher=0418-8041-1804 padding=000000]")
        header = "u32 [blocks=0102030405 cipher=0418-8041-1804 padding=aabbcc]"
        self.assertEqual(self.round_trip(self.to_table(header + ",string"))[0][0], header)
        self.assertEqual(self.round_trip(self.to_table(header + ",string\n1,a"))[1], ["1", "a"])

    def test_as_spreadsheets_save_it(self) -> None:
        expected = table([U32, F32, STRING], [[1, 1.125, b"a;b,\nc"], [2, -0.5, b""]])
        for text in (
            'u32,f32,string\n1,1.125,"a;b,\nc"\n2,-0.5,',
            '\ufeffu32,f32,string\r\n1,1.125,"a;b,\r\nc"\r\n2,-.5\r\n\r\n',
            'sep=;\nItems, "new";;\n;;\nu32;f32;string\n1;1,125;"a;b,\nc"\n;;\n \n2,0;-5,00E-01;\n',
            'u32\tf32\tstring\r1\t1.125\t"a;b,\rc"\r2\t-0.5\t\r',
            ',"Key: U32", weight:f32,,string,\n,1,"1,125",, "a;b,\nc",\n, +2 ,"-0,5",,,\n',
        ):
            with self.subTest(text):
                self.assertEqual(self.to_table(text), expected)

    def test_spaces_belong_to_strings_unless_the_header_has_them(self) -> None:
        self.assertEqual(self.to_table("u8,string\n1, a "), table([U8, STRING], [[1, b" a "]]))
        self.assertEqual(self.to_table("u8, string\n1, a "), table([U8, STRING], [[1, b"a "]]))

    def test_refusals_name_the_cell_and_the_cause(self) -> None:
        for cell, kind, cause in (
            ("256", "u8", "holds 0 to 255"),
            ("-1", "u32", "does not fit u32"),
            ("1.5", "i32", "not a whole number"),
            ("1.23457E+11", "i64", "plain digits"),
            ("1.000", "i32", "thousands"),
            ('"1,234"', "f32", "thousands"),
            ("1e39", "f32", "does not fit f32"),
            ("NaN", "f32", "not a plain number"),
            ("nan(0)", "f32", "bits of a NaN"),
            ("", "i16", "empty"),
            ("a\U0001f600", "string", '"\U0001f600" does not fit the encoding CP949'),
            ('"a', "string", "never closed"),
            ('"a"b', "string", "follows the closing"),
            ("a", "", "no type"),
        ):
            with self.subTest(cell):
                message = self.refusal(f"Title\nu32,{kind}\n\n1,{cell}\n")
                self.assertIn("bad.csv: row 4, column 2 (B): ", message)
                self.assertIn(cause, message)
        self.assertIn("row 3, column 2", self.refusal("u32;f32\n1;0,5\n2;1.234\n"))
        self.assertIn("not UTF-8", self.refusal(b"string\n\xb0\xcb"))

    def test_bad_headers(self) -> None:
        self.assertIn('column 2 (B): "int" is not a column type', self.refusal("u32,int\n1,2"))
        self.assertIn('unknown setting "colour"', self.refusal("u32 [colour=red]"))
        self.assertIn("cipher", self.refusal("u32 [cipher=12]"))
        self.assertIn("limit of 255", self.refusal("string," * 256))
        self.assertIn("limit of 255", self.refusal("," * 256 + "string"))
        for text in (b"", b"1,2\n", "u32,u32\n".encode("utf-16")):
            self.assertIn("no header row", self.refusal(text))

    @needs_corpus
    def test_real_tables_come_back_exactly(self) -> None:
        self.bindery("convert", CORPUS, "csv", "--to", "csv")
        self.bindery("convert", "csv", "tbl", "--to", "tbl")
        for path in corpus_files(".tbl"):
            again = (self.folder / "tbl" / path.relative_to(CORPUS)).with_suffix(".tbl")
            self.assertEqual(again.read_bytes(), path.read_bytes(), path)

        for entry in expected_lines("n3"):
            if entry.get("family") == "tbl" and entry["rows"] > 0:
                path = (self.folder / "csv" / entry["path"]).with_suffix(".csv")
                with path.open(encoding="utf-8", newline="") as file:
                    rows = list(csv.reader(file))
                self.assertEqual(len(rows) - 1, entry["rows"])
                for code, cell, value in zip(entry["types"], rows[1], entry["first_row"], strict=True):
                    if code < STRING or (code == STRING and "not-cp949" not in entry["variant"]):
                        self.assertIn(cell, (str(value), f"'{value}"), entry["path"])


if __name__ == "__main__":
    unittest.main()
