"""Files that no exporter would write, packed by hand."""

import struct
import zlib

IDENTITY = struct.pack("<16f", *(float(i % 5 == 0) for i in range(16)))
FIRST_RECORD = 32  # of a file's first chunk, from the origin of pointers


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *(number & 0xFFFFFFFF for number in numbers))


def text(characters: bytes) -> bytes:
    return words(len(characters)) + characters


def nn_file(letters: bytes, records: bytes, root: bytes, version: int = 0) -> bytes:
    """An Xbox file of one chunk, whose root follows its records. Its NOF0 is empty, which readers tolerate."""
    records += bytes(-len(records) % 4)
    body = words(FIRST_RECORD + len(records), version, 0, 0, 0, 0) + records + root
    body += bytes(-(len(body) + 8) % 16)
    chunk = b"NX" + letters + text(body)
    info = b"NXIF" + words(24, 1, 32, len(chunk), 32 + len(chunk), 16, 1)
    return info + chunk + b"NOF0" + words(8, 0, 0) + b"NEND" + words(8, 0, 0)


def nn_names(count: int, name: bytes, shared: bool) -> bytes:
    first_name = FIRST_RECORD + 8 * count
    entries = b"".join(words(i, first_name + (0 if shared else i * (len(name) + 1))) for i in range(count))
    return nn_file(b"NN", entries + (name + b"\0") * (1 if shared else count), words(0, count, FIRST_RECORD))


def nn_object(records: bytes, materials: int = 0, nodes: int = 0, extended: bool = False) -> bytes:
    """The records start with the table of materials or of nodes."""
    root = bytes(16) + words(materials, FIRST_RECORD if materials else 0, 0, 0, 0, 0)
    root += words(nodes, 1, FIRST_RECORD if nodes else 0, 0, 0, 0, 0)
    return nn_file(b"OB", records, root + words(0x80000 if extended else 0, 3, 0, 0, 0), version=3)


def nn_undescribed_materials(count: int, size: int) -> bytes:
    return nn_object(words(0x40, FIRST_RECORD + 8 * count) * count + b"\x55" * size, materials=count)


def nn_nodes(parents: list[int]) -> bytes:
    rest = bytes(24) + struct.pack("<3f", 1, 1, 1) + IDENTITY + bytes(32)
    nodes = b"".join(struct.pack("<I4h", 0, -1, parent, -1, -1) + rest for parent in parents)
    return nn_object(nodes, nodes=len(parents))


def nn_extended_nodes(parents: list[int]) -> bytes:
    """Each node's parent, child and sibling are all the same node."""
    rest = bytes(24) + struct.pack("<3f", 1, 1, 1) + words(0) + IDENTITY + bytes(16)
    places = [FIRST_RECORD + 4 * len(parents) + (24 + len(rest)) * i for i in range(len(parents))]
    links = (0 if parent < 0 else places[parent] for parent in parents)
    nodes = b"".join(words(0x80000001, 0, 0xFFFF, link, link, link) + rest for link in links)
    return nn_object(words(*places) + nodes, nodes=len(parents), extended=True)


def joint(children: int, name: bytes = b"") -> bytes:
    return text(name) + struct.pack("<10f", 0, 0, 0, 0, 0, 0, 1, 1, 1, 1) + words(0, 0, 0, 0, children)


def mesh(triangles: int, name: bytes = b"") -> bytes:
    """An n3vmesh."""
    corners = struct.pack("<9f", 0, 0, 0, 1.25, 0, 0, 0, 1.25, 0)
    return text(name) + words(3 * triangles) + corners * triangles + words(0)


def texture_header(width: int, height: int, mips: int = 0) -> bytes:
    return text(b"") + b"NTF\x03" + words(width, height) + b"DXT1" + words(mips)


def texture(width: int, height: int) -> bytes:
    return texture_header(width, height) + bytes(width * height)  # half of it is the copy for old cards


def light_maps(patches: int, side: int) -> bytes:
    """A tlt whose patches all point to one block."""
    return words(0) + words(4 + 4 * patches) * patches + words(1, 0, 0) + texture(side, side)


def bitmap(width: int, height: int) -> bytes:
    return b"BM" + words(54, 0, 54, 40, width, height) + struct.pack("<2H", 1, 24) + bytes(24)


def png(side: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">2I5B", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def archive(names: list[bytes], content: bytes = b"data") -> bytes:
    first_data = 32 + 16 * len(names)
    entries = b"".join(words(first_data + i * len(content), len(content), 0, 0) for i in range(len(names)))
    header = b"#AMB" + words(0x20, 0x40000, 0, len(names), 32, first_data, first_data + len(content) * len(names))
    return header + entries + content * len(names) + b"".join(name.ljust(32, b"\0") for name in names)


def archive_of_zeros(mebibytes: int) -> bytes:
    """A compressed AMB of about a thousandth of that size."""
    deflater = zlib.compressobj(9, wbits=-15)
    piece = deflater.compress(bytes(1 << 20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    size = mebibytes << 20
    checksum = struct.pack(">2H", size % 65521, 1)
    return b"#AMB" + words(0x20, 0x40000, 2 << 24, size) + b"\x78\xda" + piece * mebibytes + deflater.flush() + checksum


def archive_of_copies(count: int, size: int) -> bytes:
    """A compressed AMB whose entries all point to the same zeros."""
    first_data = 32 + 16 * count
    tables = words(count, 32, first_data, 0) + words(first_data if size else 0, size, 0, 0) * count + bytes(size)
    return b"#AMB" + words(0x20, 0x40000, 2 << 24, len(tables)) + zlib.compress(tables, 1)


def phone_archive(name: bytes) -> bytes:
    """One entry, whose name is from 16 KiB to 2 MiB long."""
    length = bytes([len(name) & 0x7F | 0x80, len(name) >> 7 & 0x7F | 0x80, len(name) >> 14])
    header = words(1, 0) + length + name + b"\xff"
    return header + words(len(header) + 8, 4) + b"data"
