"""A write that fails leaves the old output whole, and a file's strings cannot steer the terminal."""

import os
import shutil
import signal
import stat
import subprocess
import unittest
from pathlib import Path

import crafted
from capped import CappedTest
from cli import TOOL

OLD = b"the old output"
NOBODY = 65534


class FailedWrites(CappedTest):
    def setUp(self) -> None:
        super().setUp()
        self.input = self.put("in.n3vmesh", crafted.mesh(1000))
        (self.folder / "out").mkdir()
        self.output = self.put("out/old.json", OLD)

    def assert_only_the_old_output(self) -> None:
        self.assertEqual(self.output.read_bytes(), OLD)
        self.assertEqual(list(self.output.parent.iterdir()), [self.output])

    def test_full_disk(self) -> None:
        outcome = self.capped("convert", self.input, self.output, file_size=4096)
        self.assertEqual(outcome.status, 1)
        self.assertIn("cannot write", outcome.said)
        self.assert_only_the_old_output()

    def test_full_disk_under_pack(self) -> None:
        self.bindery("unpack", self.put("in.amb", crafted.archive([b"a.bin"], bytes(8192))), "entries")
        self.output = self.output.rename(self.output.with_suffix(".amb"))
        self.assertEqual(self.capped("pack", "entries", self.output, file_size=4096).status, 1)
        self.assert_only_the_old_output()

    def test_unwritable_folder(self) -> None:
        tool = shutil.copy(TOOL, self.folder)
        self.folder.chmod(0o755)
        self.output.parent.chmod(0o555)
        self.addCleanup(self.output.parent.chmod, 0o755)
        user = NOBODY if os.geteuid() == 0 else None  # root may write anywhere
        result = subprocess.run([tool, "convert", self.input, self.output], user=user, capture_output=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"cannot write", result.stderr)
        self.assert_only_the_old_output()

    def test_interrupt_during_the_write(self) -> None:
        self.input.write_bytes(crafted.mesh(150_000))
        for number in signal.SIGINT, signal.SIGTERM:
            statuses = (self.interrupt_while_writing(number) for _ in range(200))
            self.assertEqual(next(status for status in statuses if status is not None), 128 + number)
            self.assert_only_the_old_output()

    def interrupt_while_writing(self, number: signal.Signals) -> int | None:
        """The exit status, or None if the tool was not caught while it filled its new file."""
        def new_files() -> list[Path]:
            return [path for path in self.output.parent.iterdir() if path != self.output]

        self.output.write_bytes(OLD)
        # A finished file takes the old one's permissions. From then on it may be too late to stop the renaming.
        self.output.chmod(0o700)
        with subprocess.Popen([TOOL, "convert", self.input, self.output]) as tool:
            while not new_files():
                if tool.poll() is not None:
                    return None
            os.kill(tool.pid, signal.SIGSTOP)
            os.waitid(os.P_PID, tool.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            caught = any(not path.stat().st_mode & stat.S_IXUSR for path in new_files())
            os.kill(tool.pid, number)
            os.kill(tool.pid, signal.SIGCONT)
            status = tool.wait()
        self.assertEqual(new_files(), [])
        self.assertTrue(self.output.read_bytes().endswith((OLD, b"\n}\n")), "however late, the output is whole")
        return status if caught else None


class ControlCharacters(CappedTest):
    STRING = b"a\x1b]0;x\x07\r\x08\x7f\xc2\x9bz"

    def shows_none(self, *arguments: object) -> str:
        with self.subTest(arguments):
            outcome = self.capped(*arguments)
            self.assertIn(outcome.status, (0, 1), outcome.said)
            self.assertNotRegex(outcome.said, "[\x00-\x08\x0b-\x1f\x7f-\x9f\udc80-\udcff]")
            return outcome.said
        return ""

    def test_in_strings(self) -> None:
        for extension, make in {
            "n3vmesh": lambda name: crafted.mesh(1, name),
            "n3cskins": crafted.text,
            "xna": lambda name: crafted.nn_names(2, name, False),
            "amb": lambda name: crafted.archive([name]),
        }.items():
            odd, plain = self.put(f"odd.{extension}", make(self.STRING)), self.put(f"plain.{extension}", make(b"a"))
            for encoding in "CP949", "UTF-8", "ISO-8859-1":
                for call in ("info", odd), ("explain", odd), ("check", odd), ("verify", odd):
                    self.shows_none(*call, "--encoding", encoding)
                if extension != "n3cskins":
                    self.assertIn("]0;x", self.shows_none("diff", odd, plain, "--encoding", "UTF-8"))
        self.shows_none("unpack", "odd.amb", "entries")

    def test_in_references(self) -> None:
        part = crafted.text(b"") + bytes(4 + 92) + crafted.text(self.STRING) * 2
        for call in ["check"], ["info"]:
            self.shows_none(*call, self.put("a.n3cpart", part))
        self.shows_none("convert", "a.n3cpart", "a.glb")

    def test_in_file_names(self) -> None:
        self.put(os.fsdecode(self.STRING) + ".n3vmesh", b"broken")
        for call in ("verify", "."), ("verify", ".", "--json"), ("check", "."), ("convert", ".", "o", "--to", "json"):
            self.assertIn("]0;x", self.shows_none(*call))

    def test_in_mistaken_text(self) -> None:
        for name, output, content in [
            ("a.json", "a.n3vmesh", b'{"\\u001b]0;x\\u0007\\u009b": 1}'),
            ("b.json", "a.n3vmesh", b'{"bindery": 1, "format": "\\u001b]0;x\\u0007", "document": {}}'),
            ("a.csv", "a.tbl", b'int32\n"\x1b]0;x\x07"\n'),
            ("a.xto", "a.xno", b"float " + self.STRING),
        ]:
            self.assertIn(name, self.shows_none("convert", self.put(name, content), output))


if __name__ == "__main__":
    unittest.main()
