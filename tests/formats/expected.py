"""Takes one game's real files through JSON and back, and compares them with what independent readers found."""

import json
import struct
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cli import CORPUS, TOOL, ToolTest, expected_lines

Json = dict[str, Any]
LABELS = {"path", "variant", "made_by", "source"}


class Undecodable(str):
    """Bytes that are not text, as a lenient reader shows them."""

    raw: bytes

    def __new__(cls, raw: bytes) -> "Undecodable":
        text = super().__new__(cls, raw, "cp949", "replace")
        text.raw = raw
        return text


def simplified(record: Json) -> Any:
    """A JSON object as the expected values spell it: vectors as lists, text as text, and no number for NaN."""
    match "".join(record):
        case "xy" | "xyz" | "xyzw" | "rgba":
            return list(record.values())
        case "textafter":
            return record["text"]
        case "hex":
            return Undecodable(bytes.fromhex(record["hex"]))
        case "bits":
            return None
    return record


def chosen(choice: Json) -> tuple[str, Any]:
    """The name and the value of a choice's alternative."""
    return next(iter(choice.items()))


def flat(values: Any) -> list[Any]:
    if isinstance(values, dict):
        values = list(values.values())
    return [leaf for value in values for leaf in flat(value)] if isinstance(values, list) else [values]


def disagreements(found: Any, expected: Any, unchecked: set[str], path: str = "") -> Iterator[str]:
    """An expected key that was not found is one too, so none goes unchecked by mistake."""
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in expected:
            if key in found:
                yield from disagreements(found[key], expected[key], unchecked, f"{path}{key}.")
            elif path + key not in unchecked:
                yield f"{path}{key} goes unchecked"
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for index, (ours, theirs) in enumerate(zip(found, expected)):
            yield from disagreements(ours, theirs, unchecked, f"{path}{index}.")
    elif found != expected:
        are_numbers = isinstance(found, int | float) and isinstance(expected, float)
        if not are_numbers or struct.unpack("f", struct.pack("f", found))[0] != expected:
            yield f"{path[:-1]} is {found!r}, not {expected!r}"


def tool_output(*arguments: object) -> str:
    return subprocess.run([str(TOOL), *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


class GameTest(ToolTest):
    """Converts the corpus folder `game` once for all tests of a class."""

    game: str
    lines: list[Json]
    verdicts: dict[str, Json]
    work: Path

    @classmethod
    def setUpClass(cls) -> None:
        work = tempfile.TemporaryDirectory()
        cls.addClassCleanup(work.cleanup)
        cls.work = Path(work.name)
        cls.lines = expected_lines(cls.game)
        verdicts = map(json.loads, tool_output("verify", "--json", CORPUS / cls.game).splitlines())
        cls.verdicts = {Path(each["path"]).relative_to(CORPUS).as_posix(): each for each in verdicts}
        tool_output("convert", CORPUS / cls.game, cls.work / cls.game, "--to", "json")

        # A folder converts to one extension, so the dumps are sorted by the one that they came from.
        by_extension = defaultdict(list)
        for line in cls.lines:
            dump = cls.work / (line["path"] + ".json")
            dump = dump if dump.exists() else (cls.work / line["path"]).with_suffix(".json")
            cls.place_of(line, "json").parent.mkdir(parents=True, exist_ok=True)
            dump.rename(cls.place_of(line, "json"))
            by_extension[cls.extension_of(line)].append(line)
        for extension, lines in by_extension.items():
            if cls.has_own_extension(lines[0]):
                tool_output("convert", cls.work / extension, cls.work / extension, "--to", extension)
            else:
                for line in lines:
                    tool_output("convert", cls.place_of(line, "json"), cls.place_of(line, extension))

    @classmethod
    def has_own_extension(cls, line: Json) -> bool:
        """False for a file that is known only by its content."""
        return True

    @staticmethod
    def extension_of(line: Json) -> str:
        return Path(line["path"]).suffix[1:].lower()

    @classmethod
    def place_of(cls, line: Json, extension: str) -> Path:
        return (cls.work / cls.extension_of(line) / str(line["path"])).with_suffix("." + extension)

    def dump(self, line: Json) -> Json:
        return dict(json.loads(self.place_of(line, "json").read_bytes(), object_hook=simplified))

    def rebuilt(self, line: Json) -> bytes:
        return self.place_of(line, self.extension_of(line)).read_bytes()

    def assert_all_exact(self) -> None:
        self.assertEqual(set(self.verdicts), {line["path"] for line in self.lines})
        self.assertEqual([path for path, verdict in self.verdicts.items() if verdict["status"] != "exact"], [])
        differing = [line["path"] for line in self.lines if self.rebuilt(line) != (CORPUS / line["path"]).read_bytes()]
        self.assertEqual(differing, [])

    def assert_all_agree(self, summary: Callable[[Json], Json], unchecked: set[str]) -> None:
        faults = [
            f"{line['path']}: {fault}"
            for line in self.lines
            for fault in disagreements(summary(line) | {"bytes": len(self.rebuilt(line))}, line, LABELS | unchecked)
        ]
        self.assertEqual(len(faults), 0, "\n".join(["", *faults[:40]]))
