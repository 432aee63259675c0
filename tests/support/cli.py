"""What the command-line tests share. BINDERY names the tool, BINDERY_CORPUS the folder of real files."""

import json
import os
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

TOOL = Path(os.environ["BINDERY"]).resolve()
EXAMPLES = TOOL.parent / "examples"
CORPUS = Path(os.environ.get("BINDERY_CORPUS", "")).resolve()
EXPECTED = Path(os.environ.get("BINDERY_EXPECTED", CORPUS.parent / "expected"))

needs_corpus = unittest.skipUnless(os.environ.get("BINDERY_CORPUS"), "no corpus")


def corpus_files(*extensions: str) -> list[Path]:
    """The corpus files, sorted, with one of these lower-case extensions (".n3pmesh")."""
    return sorted(path for path in CORPUS.rglob("*") if path.suffix.lower() in extensions and path.is_file())


def expected_lines(game: str) -> list[Any]:
    """What independent readers found in each real file of "n3" or "nn". Without that, the test is skipped."""
    listing = EXPECTED / f"{game}.jsonl"
    if not listing.is_file():
        raise unittest.SkipTest("no expected values")
    return [json.loads(line) for line in listing.read_bytes().splitlines()]


class ToolTest(unittest.TestCase):
    """Gives each test an empty folder, `self.folder`, and runs the tool in it."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def put(self, name: str | Path, content: str | bytes) -> Path:
        """Makes a file, and its folders."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    @contextmanager
    def edit_json(self, source: str, output: str, *options: str) -> Iterator[Any]:
        """Gives a file's JSON to be changed, and converts that. `self.remarks` is what the tool then said."""
        self.bindery("convert", source, "edited.json")
        file = json.loads((self.folder / "edited.json").read_bytes())
        yield file
        self.remarks = self.bindery("convert", self.put("edited.json", json.dumps(file)).name, output, *options).stdout

    def bindery(self, *arguments: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs the tool and checks its exit status."""
        return self.run_program(TOOL, *arguments, status=status)

    def example(self, name: str, *arguments: object, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs a program from examples/ and checks its exit status."""
        return self.run_program(EXAMPLES / name, *arguments, status=status)

    def run_program(self, *words: object, status: int) -> subprocess.CompletedProcess[str]:
        command = [str(word) for word in words]
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8", errors="surrogateescape", check=False
        )
        self.assertEqual(result.returncode, status, f"{command}\n{result.stderr}")
        return result
