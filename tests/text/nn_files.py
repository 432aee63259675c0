"""What the tests of the text form share: a reader of the NN container that owes nothing to the library."""

import struct
from pathlib import Path
from typing import NamedTuple

from cli import CORPUS, expected_lines

PLATFORMS = {letter: "N" + letter.upper() for letter in "sgxylucezi"}
DATA_START = 32


class Chunk(NamedTuple):
    id: str
    offset: int
    root: int
    version: int
    content: bytes


def byte_order(data: bytes) -> str:
    return "<" if data[12] else ">"


def data_chunks(path: Path) -> list[Chunk]:
    data = path.read_bytes()
    order = byte_order(data)
    chunks, offset = [], DATA_START
    for _ in range(struct.unpack_from(order + "i", data, 8)[0]):
        end = offset + 8 + struct.unpack_from("<i", data, offset + 4)[0]
        root, version = struct.unpack_from(order + "Ii", data, offset + 8)
        chunks.append(Chunk(data[offset:offset + 4].decode(), offset, DATA_START + root, version, data[offset:end]))
        offset = end
    return chunks


def real_files(made_by: str = "") -> list[Path]:
    """The NX, NG and NI files of the corpus that have a regular name."""
    return [
        CORPUS / each["path"]
        for each in expected_lines("nn")
        if each["made_by"].startswith(made_by) and Path(each["path"]).suffix.lower()[:-1] in (".xn", ".gn", ".in")
    ]


def text_suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    return suffix[:2] + "t" + suffix[3]
