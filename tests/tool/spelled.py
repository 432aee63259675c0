"""Small files spelled out from the formats' descriptions."""

import struct


def string(text):
    return struct.pack("<i", len(text)) + text


def shape(name=b"lamp", textures=(b"object\\a.dxt",)):
    transform = string(name) + struct.pack("<10f3i", 1, 2, 3, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0)
    part = bytes(12) + string(b"object\\a.n3pmesh") + bytes(92) + struct.pack("<if", len(textures), 10)
    return transform + bytes(8) + struct.pack("<i", 1) + part + b"".join(map(string, textures)) + bytes(20)


def texture(fill=1):
    return string(b"") + b"NTF\3" + struct.pack("<4i", 4, 4, 26, 0) + bytes([fill]) * 32


def padded(data, alignment):
    return data + bytes(-len(data) % alignment)


def container(platform, order, chunks, alignment=16, name=None):
    """Each chunk is (id, build): `build(address of its first record)` gives its root, records and listed words."""
    def chunk(identifier, body):
        whole = padded(bytes(8) + body, alignment)
        return identifier + struct.pack("<i", len(whole) - 8) + whole[8:]

    data, listed = b"", []
    for identifier, build in chunks:
        root, records, pointers = build(len(data) + 16)
        data += chunk(platform + identifier, struct.pack(order + "2i", root, 0) + records)
        listed += pointers
    nof0 = chunk(b"NOF0", struct.pack(f"{order}{len(listed) + 2}i", len(listed), 0, *listed))
    sizes = struct.pack(order + "6i", len(chunks), 32, len(data), 32 + len(data), len(nof0), 1)
    nfn0 = chunk(b"NFN0", bytes(8) + name + b"\0") if name else b""
    return platform + b"IF" + struct.pack("<i", 24) + sizes + data + nof0 + nfn0 + chunk(b"NEND", bytes(8))


def texture_list(order, *names):
    def build(start):
        root = start + 20 * len(names)
        entries, strings = b"", b""
        for name in names:
            entries += struct.pack(order + "2i2h2i", 0, root + 8 + len(strings), 4, 1, 0, 0)
            strings += name + b"\0"
        pointers = [start + 20 * i + 4 for i in range(len(names))] + [root + 4]
        return root, entries + struct.pack(order + "2i", len(names), start) + strings, pointers
    return b"TL", build


def name_list(order, identifier, name):
    def build(start):
        records = struct.pack(order + "5i", 0, start + 20, 0, 1, start) + name + b"\0"
        return start + 8, records, [start + 4, start + 16]
    return identifier, build


def pointed(order, identifier, kind, body):
    """A camera or a light."""
    def build(start):
        return start + len(body), body + struct.pack(order + "2I", kind, start), [start + len(body) + 4]
    return identifier, build


def motion(order, identifier, category, kind, interpolation, key, count=2):
    def build(start):
        track = start + count * len(key)
        fields = struct.pack(order + "3I4f3i", kind, interpolation, 0, 0, 9, 0, 9, count, len(key), start)
        root = struct.pack(order + "I2f2if2i", 0x10020000 | category, 0, 9, 1, track, 60, 0, 0)
        return track + 40, key * count + fields + root, [track + 36, track + 56]
    return identifier, build


def unknown(order):
    def build(start):
        return start + 4, b"data" + struct.pack(order + "2i", 7, start), [start + 8]
    return b"SF", build
