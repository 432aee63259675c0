"""unpack and pack, on archives spelled out from their descriptions."""

import json
import struct
import unittest
import zlib

import spelled
from cli import ToolTest, corpus_files, needs_corpus

MODEL = spelled.container(b"NZ", "<", [spelled.texture_list("<", b"a.dds")])
TXB = b"#TXB" + struct.pack(">5i2i2h2i", 16, 0, 0, 1, 24, 0, 44, 1, 1, 0, 0) + b"A.DDS\0"


def amb(members, order="<", version=0x20, gap=b"", has_names=True):
    upper = (version - 0x20) // 8
    start = len(spelled.padded(bytes(version + len(members) * (16 + 4 * upper)), 32))
    table, data = b"", b""
    for _, content in members:
        table += struct.pack(f"{order}{upper + 3}I2H", start + len(data) if content else 0, *[0] * upper, len(content),
                             0, 1, 2)
        data += spelled.padded(content + gap, 16) if content else b""
    names = b"".join(name.ljust(32, b"\0") for name, _ in members) if has_names else b""
    offsets = (len(members), version, start, start + len(data) if has_names else 0)
    if version == 0x30:
        header = struct.pack(order + "4Q", *offsets)
    else:
        header = struct.pack(f"{order}2I{4 * upper}x2I{4 * upper}x", *offsets)
    head = b"#AMB" + struct.pack(order + "I2H4B", version, 0, 4, order == ">", 0, 0, 0)
    return (head + header + table).ljust(start, b"\0") + data + names


def compressed(archive):
    return archive[:15] + b"\2" + struct.pack("<I", len(archive)) + zlib.compress(archive[16:], 1)


def zipped(content, word):
    stream = zlib.compress(content, 1)
    return b"ZIP!" + struct.pack("<2" + word, len(content), len(stream)) + stream


def phone(members, base=0):
    """A member's content may be a list of members."""
    head = struct.pack("<2i4x", len(members), 4) + b"".join(bytes([len(name)]) + name + b"\xff" for name, _ in members)
    offsets, contents = [], []
    for _, content in members:
        offsets.append(base + len(head) + 8 * len(members) + sum(map(len, contents)))
        contents.append(phone(content, offsets[-1]) if isinstance(content, list) else content)
    return head + struct.pack(f"<{2 * len(members)}i", *offsets, *map(len, contents)) + b"".join(contents)


class Archives(ToolTest):
    count = 0

    def unpack(self, data, extension="amb"):
        """Gives the folder, which must pack to the same bytes."""
        self.count += 1
        self.archive = self.folder / f"{self.count}.{extension}"
        self.archive.write_bytes(data)
        self.bindery("unpack", self.archive, self.archive.stem)
        self.assertEqual(self.pack(), data)
        return self.folder / self.archive.stem

    def pack(self):
        self.bindery("pack", self.archive.stem, self.archive)
        return self.archive.read_bytes()

    def test_every_header_in_both_byte_orders(self):
        for order in "<>":
            for version in (0x20, 0x28, 0x30):
                with self.subTest(order=order, version=version):
                    members = [(b".\\A.TXB", TXB), (b"", b""), (b"SUB\\M.ZNO", MODEL)]
                    folder = self.unpack(amb(members, order, version, gap=b"junk between members"))
                    self.assertEqual([(folder / name).read_bytes() for name in ("A.TXB", "1", "SUB/M.ZNO")],
                                     [TXB, b"", MODEL])
                    self.assertEqual(json.loads(self.bindery("verify", "--json", self.archive).stdout)["members"], 2)
                    (folder / "A.TXB").write_bytes(b"other")
                    self.assertEqual(self.pack(), amb([(b".\\A.TXB", b"other")] + members[1:], order, version))

    def test_a_texture_block_is_a_format(self):
        self.put("A.TXB", TXB)
        self.assertIn("reference: A.DDS", self.bindery("info", "A.TXB").stdout)

    def test_without_names_the_index_serves(self):
        self.assertEqual((self.unpack(amb([(b"", b"x"), (b"", b"y")], has_names=False)) / "1").read_bytes(), b"y")

    def test_compression_of_the_whole_and_of_members(self):
        for data in (compressed(amb([(b"M.ZNO", MODEL)])), amb([(b"M.ZNO", zipped(MODEL, "I"))]),
                     amb([(b"M.ZNO", zipped(MODEL, "Q"))])):
            member = self.unpack(data) / "M.ZNO"
            self.assertEqual(member.read_bytes(), MODEL)
            member.write_bytes(b"edited " * 100)
            packed = self.pack()
            self.assertLess(len(packed), 700)
            self.assertEqual((self.unpack(packed) / "M.ZNO").read_bytes(), b"edited " * 100)

    def test_nested_phone_archives_follow_their_place(self):
        inner = [(b"M.INO", MODEL), (b"DEEP.AMB", [(b"X", b"x")])]
        folder = self.unpack(phone([(b"A", b"odd"), (b"IN.AMB", inner)]))
        self.assertEqual((folder / "IN.AMB").read_bytes(), phone(inner))
        (folder / "A").write_bytes(b"longer")
        self.assertEqual(self.pack(), phone([(b"A", b"longer"), (b"IN.AMB", inner)]))

    def test_names_stay_inside_the_folder_and_apart(self):
        names = [b"..\\..\\up", b"/etc/abs", b"C:\\drive", b"same", b"SAME", b"same\\below", b"NUL.txt", b"\x1b[2J",
                 b"bindery-archive.json"]
        folder = self.unpack(amb([(name, bytes([i + 1])) for i, name in enumerate(names)]))
        files = [path for path in self.folder.rglob("*") if path.is_file() and path != self.archive]
        self.assertEqual(len(files), len(names) + 1)
        self.assertTrue(all(folder in path.parents for path in files))

    def test_unpacking_neither_follows_links_nor_undoes_edits(self):
        folder = self.unpack(amb([(b"SUB\\A", b"a")]))
        (folder / "SUB/A").write_bytes(b"edit")
        self.assertIn("other content", self.bindery("unpack", self.archive, folder, status=1).stderr)
        (self.folder / "linked").mkdir()
        (self.folder / "linked/SUB").symlink_to(self.folder)
        self.assertIn("is a link", self.bindery("unpack", self.archive, "linked", status=1).stderr)

    def test_packing_adds_new_files_and_names_missing_ones(self):
        folder = self.unpack(amb([(b"A", b"a")]))
        (folder / "B.BIN").write_bytes(b"b")
        (folder / ".DS_Store").write_bytes(b"stray")
        again = self.unpack(self.pack())
        self.assertEqual(sorted(path.name for path in again.iterdir()), ["A", "B.BIN", "bindery-archive.json"])
        (again / "A").unlink()
        self.assertIn("A is missing", self.bindery("pack", again, "out.amb", status=1).stderr)
        (again / "bindery-archive.json").unlink()
        self.assertEqual((self.unpack(self.pack()) / "B.BIN").read_bytes(), b"b")

    def test_verify_names_a_broken_member(self):
        self.put("a.amb", amb([(b"IN.AMB", amb([(b"M.ZNO", MODEL[:-20])]))]))
        self.assertIn("a.amb: IN.AMB: M.ZNO: ", self.bindery("verify", "a.amb", status=1).stderr)

    def test_texture_collections(self):
        folder = self.unpack(spelled.texture(1) + spelled.texture(2), "gtt")
        (folder / "000000.dxt").write_bytes(spelled.texture(3))
        self.assertEqual(self.pack(), spelled.texture(3) + spelled.texture(2))

    @needs_corpus
    def test_real_archives(self):
        for path in corpus_files(".amb", ".gtt", ".tct"):
            with self.subTest(path):
                self.unpack(path.read_bytes(), path.suffix[1:])


if __name__ == "__main__":
    unittest.main()
