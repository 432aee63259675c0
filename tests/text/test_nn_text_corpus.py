"""The text form and moves between platforms, on real files."""

import json
import os
import shutil
import unittest
from pathlib import Path

from cli import ToolTest, needs_corpus
from compiled import compile_and_compare
from nn_files import PLATFORMS, data_chunks, real_files, text_suffix


@needs_corpus
class RealFiles(ToolTest):
    def gather(self, files: list[Path]) -> dict[str, list[Path]]:
        """Copies of the files, in a folder for each extension."""
        folders: dict[str, list[Path]] = {}
        for number, file in enumerate(files):
            kind = file.suffix.lower()[1:]
            (self.folder / kind).mkdir(exist_ok=True)
            copy = self.folder / kind / f"{number}_{file.stem}.{kind}"
            shutil.copyfile(file, copy)
            folders.setdefault(kind, []).append(copy)
        self.assertTrue(folders)
        return folders

    def there_and_back(self, kind: str, other: str) -> None:
        """Leaves the files of the folder `kind` in the folder `back`."""
        self.bindery("convert", kind, f"{kind}-{other}", "--to", other)
        self.bindery("convert", f"{kind}-{other}", "back", "--to", kind)

    def assert_only_departures_differ(self, file: Path, back: Path) -> None:
        chunks, departures = [], []
        for each in (file, back):
            self.bindery("convert", each, "values.json")
            text = (self.folder / "values.json").read_text(encoding="utf-8")
            records: list[object] = []
            document = json.loads(text, object_hook=lambda part: without_departures(part, records))
            chunks.append(document["document"]["chunks"])
            departures.append(records)
        self.assertTrue(departures[0], file.name)
        self.assertTrue(chunks[0] == chunks[1], file.name)

    def test_exporters_files_come_back_from_text(self) -> None:
        for kind, files in self.gather(real_files("game exporter")).items():
            self.there_and_back(kind, text_suffix(files[0])[1:])
            for file in files:
                back = self.folder / "back" / file.name
                if data_chunks(back) != data_chunks(file):
                    self.assert_only_departures_differ(file, back)

    def test_any_file_gives_a_text_that_is_stable(self) -> None:
        os.environ["SOURCE_DATE_EPOCH"] = "0"
        for kind, files in self.gather(real_files("community") + real_files("unknown")).items():
            text = text_suffix(files[0])[1:]
            self.there_and_back(kind, text)
            self.bindery("convert", "back", "again", "--to", text)
            shutil.rmtree(self.folder / "back")
            for first in (self.folder / f"{kind}-{text}").iterdir():
                self.assertTrue(first.read_bytes() == (self.folder / "again" / first.name).read_bytes(), first.name)

    def test_motions_visit_every_platform(self) -> None:
        for kind, files in self.gather([file for file in real_files() if file.suffix[3] not in "oO"]).items():
            for letter in PLATFORMS.keys() - kind[0]:
                self.there_and_back(kind, letter + kind[1:])
                for file in files:
                    back = self.folder / "back" / file.name
                    if offsets(back) != offsets(file):
                        # More padding moves a second chunk, and its pointers with it.
                        visitor = Path(f"{kind}-{letter}{kind[1:]}", f"{file.stem}.{letter}{kind[1:]}")
                        self.bindery("convert", visitor, back, "--param", "alignment=16")
                    self.assertTrue(unpadded(back) == unpadded(file), (file.name, letter))

    def test_models_visit_their_other_byte_order(self) -> None:
        files = self.gather([file for file in real_files() if file.suffix.lower() == ".xno"])["xno"]
        self.there_and_back("xno", "yno")
        for file in files:
            back = self.folder / "back" / file.name
            if unpadded(back) != unpadded(file):
                self.assert_only_departures_differ(file, back)

    def test_converted_files_compile_to_the_same_values(self) -> None:
        by_kind = self.gather([file for file in real_files("game exporter") if file.stat().st_size <= 40_000])
        for letter in "xgi":
            kinds = [files for kind, files in by_kind.items() if kind[0] == letter]
            chosen = [file for files in kinds for file in files[:: 1 + len(files) // 8]]
            self.assertGreater(compile_and_compare(self, chosen), 5000)


def without_departures(part: dict[str, object], found: list[object]) -> dict[str, object]:
    if "records" in part:
        found.append(part.pop("records"))
    return part


def offsets(file: Path) -> list[int]:
    return [chunk.offset for chunk in data_chunks(file)]


def unpadded(file: Path) -> list[tuple[str, int, bytes]]:
    return [(chunk.id, chunk.offset, chunk.content[8:].rstrip(b"\0")) for chunk in data_chunks(file)]


if __name__ == "__main__":
    unittest.main()
