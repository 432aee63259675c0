"""What the command-line tests share. BINDERY names the tool, BINDERY_CORPUS the folder of real files."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOL = Path(os.environ["BINDERY"]).resolve()
EXAMPLES = TOOL.parent / "examples"
CORPUS = Path(os.environ.get("BINDERY_CORPUS", "")).resolve()
EXPECTED = Path(os.environ.get("BINDERY_EXPECTED", CORPUS.parent / "expected"))

needs_corpus = unittest.skipUnless(os.environ.get("BINDERY_CORPUS"), "no corpus")


def corpus_files(*extensions: str) -> list[Path]:
    """The corpus files, sorted, with one of these lower-case extensions (".n3pmesh")."""
    return sorted(path for path in CORPUS.rglob("*") if path.suffix.lower() in extensions and path.is_file())


class ToolTest(unittest.TestCase):
    """Gives each test an empty folder, `self.folder`, and runs the tool in it."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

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
