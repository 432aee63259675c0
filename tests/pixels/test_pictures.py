"""Pictures through the command line, against files that are spelled out here."""

import random
import struct
import unittest
import zlib
from pathlib import Path

from cli import CORPUS, ToolTest, corpus_files, needs_corpus

DXT1, DXT3, DXT5 = (int.from_bytes(code, "little") for code in (b"DXT1", b"DXT3", b"DXT5"))


def png(width: int, height: int, samples: bytes, colour_type: int = 6, depth: int = 8, **chunks: bytes) -> bytes:
    pitch = len(samples) // height
    rows = b"".join(b"\0" + samples[pitch * y:pitch * (y + 1)] for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    out = b"\x89PNG\r\n\x1a\n"
    for name, data in {"IHDR": header, **chunks, "IDAT": zlib.compress(rows), "IEND": b""}.items():
        out += struct.pack(">I", len(data)) + name.encode() + data + struct.pack(">I", zlib.crc32(name.encode() + data))
    return out


def read_png(path: Path) -> tuple[int, int, bytes]:
    """Reads what the tool writes: RGBA without filters."""
    data = path.read_bytes()
    width, height = struct.unpack_from(">II", data, 16)
    packed, at = b"", 8
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] if name == b"IDAT" else b""
        at += size + 12
    rows = bytearray(zlib.decompress(packed))
    assert not any(rows[::4 * width + 1])
    del rows[::4 * width + 1]
    return width, height, bytes(rows)


def texture(width: int, height: int, code: int, mips: int, body: bytes, name: bytes = b"") -> bytes:
    return struct.pack("<i", len(name)) + name + b"NTF\3" + struct.pack("<iiIi", width, height, code, mips) + body


def noise(size: int) -> bytes:
    return random.Random(size).randbytes(size)


def dxt1_pixel(block: bytes, index: int) -> bytes:
    first, second, selectors = struct.unpack("<HHI", block)
    ends = [((end >> 11) * 33 // 4, (end >> 5 & 63) * 65 // 16, (end & 31) * 33 // 4) for end in (first, second)]
    weights = [(1, 0), (0, 1), (2, 1), (1, 2)] if first > second else [(1, 0), (0, 1), (1, 1), (0, 0)]
    p, q = weights[selectors >> 2 * index & 3]
    return bytes([(p * a + q * b) // (p + q) for a, b in zip(*ends)] + [255]) if p + q else bytes(4)


class PictureTest(ToolTest):
    def convert(self, name: str, content: bytes, output: str, *options: str) -> Path:
        self.put(name, content)
        self.bindery("convert", name, output, *options)
        return self.folder / output

    def pixels_of(self, name: str, content: bytes, *options: str) -> tuple[int, int, bytes]:
        return read_png(self.convert(name, content, "seen.png", *options))

    def refusal(self, name: str, content: bytes, output: str, *options: str) -> str:
        self.put(name, content)
        message = self.bindery("convert", name, output, *options, status=1).stderr
        self.assertFalse((self.folder / output).exists())
        return message

    def test_blocks_decode_at_each_level(self) -> None:
        body = noise(256 + 64 + 256)
        for level, (width, height, start) in enumerate([(64, 8, 0), (32, 4, 256)]):
            places = [(x, y) for y in range(height) for x in range(width)]
            offsets = [(start + (y // 4 * width // 4 + x // 4) * 8, y % 4 * 4 + x % 4) for x, y in places]
            expected = b"".join(dxt1_pixel(body[at:at + 8], index) for at, index in offsets)
            seen = self.pixels_of("a.dxt", texture(64, 8, DXT1, 1, body), f"--level={level}")
            self.assertEqual(seen, (width, height, expected))

    def test_new_texture_suits_its_alpha(self) -> None:
        for alpha, code, size in ((255, DXT1, 21856), (0, DXT1, 21856), (99, DXT5, 32776)):
            made = self.convert("a.png", png(128, 128, bytes([255, 0, 0, alpha]) * 128 * 128), "a.dxt").read_bytes()
            self.assertEqual((made[:24], len(made)), (texture(128, 128, code, 1, b""), size))
            self.assertEqual(self.pixels_of("b.dxt", made)[2][:4], bytes([255, 0, 0, alpha]) if alpha else bytes(4))

    def test_format_and_mips_can_be_chosen(self) -> None:
        made = self.convert("a.png", png(4, 4, b"\x11\x22\x33\x44" * 16), "a.dxt", "--format=A4R4G4B4", "--mips=no")
        self.assertEqual(made.read_bytes(), texture(4, 4, 26, 0, b"\x23\x41" * 16))
        self.assertIn("dxt5", self.refusal("a.dxt", made.read_bytes(), "b.dxt", "--format=bc7"))
        self.assertIn("does not apply", self.refusal("a.dxt", made.read_bytes(), "b.png", "--format=dxt1"))

    def test_like_a_folder_skips_pictures_from_other_formats(self) -> None:
        for output in "game/ui/a.dxt", "game/ui/a.tga", "game/ui/b.BMP", "game/ui/c.dxt":
            self.convert("in.png", png(4, 4, noise(64)), output)
        self.bindery("convert", "game", "pictures", "--to=png")
        said = self.bindery("convert", "pictures", "new", "--to=dxt", "--like=game").stdout
        self.assertEqual(said, "2 converted, 0 failed, 2 skipped\n")
        self.assertEqual(sorted(path.name for path in self.folder.glob("new/ui/*")), ["a.dxt", "c.dxt"])
        (self.folder / "game/ui/c.dxt").unlink()
        self.assertIn("c.dxt", self.bindery("convert", "pictures", "new", "--to=dxt", "--like=game", status=1).stderr)

    def test_like_keeps_format_name_and_mips(self) -> None:
        old = texture(8, 8, DXT3, 0, noise(64 + 32), b"moss\xb0")
        seen = self.convert("old.dxt", old, "old.png").read_bytes()
        self.assertEqual(self.convert("same.png", seen, "same.dxt", "--like=old.dxt").read_bytes(), old)
        made = self.convert("new.png", png(16, 4, noise(256)), "new.dxt", "--like=old.dxt").read_bytes()
        self.assertEqual(made[:-96], texture(16, 4, DXT3, 0, b"", b"moss\xb0"))
        self.assertIn("--like gone.dxt", self.refusal("new.png", seen, "other.dxt", "--like=gone.dxt"))

    def test_sizes_that_the_game_cannot_load(self) -> None:
        self.assertIn("100x60, but the game needs", self.refusal("a.png", png(100, 60, bytes(24000)), "a.dxt"))
        self.assertIn("below 4", self.refusal("a.png", png(2, 2, bytes(16)), "a.dxt"))

    def test_dds_keeps_the_blocks(self) -> None:
        levels = noise(128 + 32 + 8)
        original = texture(16, 16, DXT1, 1, levels + bytes(160))
        dds = self.convert("a.dxt", original, "a.dds").read_bytes()
        self.assertEqual(struct.unpack_from("<4s7I", dds), (b"DDS ", 124, 0xA1007, 16, 16, 128, 0, 3))
        self.assertEqual((dds[76:88], dds[128:]), (b"\x20\0\0\0\4\0\0\0DXT1", levels))
        self.assertEqual(self.pixels_of("a.dds", dds), self.pixels_of("a.dxt", original))
        down_to_one_pixel = dds[:28] + struct.pack("<I", 5) + dds[32:] + noise(16)
        self.assertEqual(self.convert("b.dds", down_to_one_pixel, "b.dxt").read_bytes(), original)
        self.assertIn("needs 168 bytes, 167 left", self.refusal("c.dds", dds[:-1], "c.dxt"))

    def test_bmp_and_tga(self) -> None:
        pixels = noise(37 * 3 * 4)
        opaque = bytes(255 if i % 4 == 3 else byte for i, byte in enumerate(pixels))
        for name, expected in (("a.tga", pixels), ("a.bmp", opaque)):
            made = self.convert("a.png", png(37, 3, pixels), name).read_bytes()
            self.assertEqual(self.pixels_of(name, made), (37, 3, expected))
        self.assertEqual(self.pixels_of("misnamed.dxt", (self.folder / "a.tga").read_bytes())[2], pixels)

    def test_every_kind_of_png_gives_its_stored_values(self) -> None:
        for content, expected in (
            (png(1, 1, b"\x80", 0, 1), b"\xff\xff\xff\xff"),
            (png(1, 1, b"\x40\x20", 4), b"\x40\x40\x40\x20"),
            (png(1, 1, b"\1", 3, PLTE=b"abcdef", tRNS=b"\0\7"), b"def\7"),
            (png(1, 1, b"aabbcc", 2, 16), b"abc\xff"),
            (png(1, 1, b"abc", 2, gAMA=struct.pack(">I", 100000)), b"abc\xff"),
        ):
            self.assertEqual(self.pixels_of("a.png", content)[2], expected)

    def test_bad_png(self) -> None:
        self.assertIn("cut short", self.refusal("a.png", png(8, 8, noise(256))[:100], "a.dxt"))
        self.assertIn("Not a PNG", self.refusal("a.png", b"GIF89a" * 9, "a.dxt"))
        self.assertIn("limit is 8192", self.refusal("a.png", png(9000, 1, b""), "a.dxt"))
        self.assertIn("too short", self.refusal("a.png", png(8000, 8000, b""), "a.dxt"))

    def test_collections_are_sheets(self) -> None:
        pieces = b"".join(texture(4, 4, 21, 1, bytes([n, n, n, 255]) * 16) for n in range(4))
        for name, corners in (("a.gtt", [0, 1, 2, 3]), ("a.tct", [1, 3, 0, 2])):
            width, height, pixels = self.pixels_of(name, pieces)
            self.assertEqual((width, height, [pixels[4 * i] for i in (0, 7, 56, 63)]), (8, 8, corners))
        edited = self.convert("b.png", png(8, 8, b"\x09\x09\x09\xff" + pixels[4:]), "b.tct", "--like=a.tct")
        self.assertEqual(edited.read_bytes(), pieces.replace(b"\1\1\1", b"\x09\x09\x09", 1))
        self.assertIn("--like", self.refusal("b.png", png(8, 8, pixels), "c.tct"))

    @needs_corpus
    def test_real_textures_come_back_exactly(self) -> None:
        originals = {path.relative_to(CORPUS): path.read_bytes() for path in corpus_files(".dxt")}
        originals = {name: content for name, content in originals.items() if b"NTF" in content[:400]}
        for name, content in originals.items():
            self.put("game" / name, content)
        for middle in ("png", "dds"):
            self.bindery("convert", "game", middle, "--to", middle)
            self.bindery("convert", middle, f"from_{middle}", "--to=dxt", "--like=game")
            for name, content in originals.items():
                again = self.folder / f"from_{middle}" / name.with_suffix(".dxt")
                self.assertTrue(again.read_bytes() == content, name)

    @needs_corpus
    def test_real_collections_come_back_exactly(self) -> None:
        for path in corpus_files(".gtt", ".tct", ".tlt"):
            self.bindery("convert", path, "sheet.png")
            self.bindery("convert", "sheet.png", "again" + path.suffix, "--like", path)
            self.assertTrue((self.folder / ("again" + path.suffix)).read_bytes() == path.read_bytes(), path)


if __name__ == "__main__":
    unittest.main()
