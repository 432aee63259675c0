"""Each source here has one mistake in its schema. Its first lines hold what the compiler must say about it."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
FLAGS = ["-std=c++20", "-fsyntax-only", "-I", str(FOLDER.parents[1] / "include"), *sys.argv[1:]]
COMPILERS = [name for name in ("g++", "clang++") if shutil.which(name)]
MOST_ERRORS = 4


def compile_source(compiler: str, source: Path) -> subprocess.CompletedProcess[str]:
    command = [compiler, *FLAGS, str(source)]
    return subprocess.run(command, capture_output=True, text=True, check=False, env={**os.environ, "LC_ALL": "C"})


class Mistakes(unittest.TestCase):
    def check(self, source: Path, result: subprocess.CompletedProcess[str]) -> None:
        self.assertNotEqual(result.returncode, 0)
        # Quoted source lines would hold the names whatever the message says.
        lines = [line for line in result.stderr.splitlines() if re.match(r"\S+:", line)]
        said = "\n".join(lines)
        self.assertIn("bindery: bad schema", said)
        self.assertRegex(said, r"report_\w+.*Palette")
        for kind, text in re.findall(r"^// (says|matches): (.*)", source.read_text(), re.MULTILINE):
            self.assertRegex(said, text if kind == "matches" else re.escape(text))
        self.assertLessEqual(sum(" error: " in line for line in lines), MOST_ERRORS, said)

    def test_each_stops_the_compile_and_is_named(self) -> None:
        self.assertTrue(COMPILERS)
        cases = [(compiler, source) for source in sorted(FOLDER.glob("*.cpp")) for compiler in COMPILERS]
        with ThreadPoolExecutor(int(os.environ.get("BINDERY_JOBS", os.cpu_count() or 1))) as pool:
            for (compiler, source), result in zip(cases, pool.map(lambda case: compile_source(*case), cases)):
                with self.subTest(compiler=compiler, source=source.name):
                    self.check(source, result)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
