"""What the tests that use bindery from outside the checkout share. BINDERY_DEPS is the dependencies' prefix."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEPENDENCY_HEADERS = Path(os.environ.get("BINDERY_DEPS", ROOT / ".deps")) / "include"
LIBRARY_PATHS = ["-I", ROOT / "include", "-I", ROOT / "schemas", "-isystem", DEPENDENCY_HEADERS]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
CONSUMER = Path(__file__).with_name("consumer.cpp")


def run(*command, cwd=None, **environment):
    """Runs a command that must succeed, and gives its output."""
    words = [str(word) for word in command]
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    result = subprocess.run(words, cwd=cwd, env=variables, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(words)}: status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def documented(language):
    """The block of code in this language in docs/embedding.md."""
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)[1]


def copy_checkout(destination):
    """Copies the project's own files, without what a build has left among them."""
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, destination / name)
    return destination


def commit(folder, tag, submodules=None):
    """Makes a folder into a repository of one tagged commit. `submodules` maps paths to commits."""
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    for path, revision in (submodules or {}).items():
        run("git", "update-index", "--add", "--cacheinfo", f"160000,{revision},{path}", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", tag, cwd=folder)
    run("git", "tag", tag, cwd=folder)
    return run("git", "rev-parse", "HEAD", cwd=folder).strip()


class FolderTest(unittest.TestCase):
    """Gives the tests of a class an empty folder, `folder`."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
