"""Views on a Cortex-M4: they run under qemu, use no heap, and keep to the sizes that docs/embedding.md states."""

import os
import re
import subprocess
from pathlib import Path

from outside import DEPENDENCY_HEADERS, LIBRARY_PATHS, ROOT, WARNINGS, FolderTest, documented, run

EXAMPLE = ROOT / "examples/firmware"
CORPUS = Path(os.environ["BINDERY_CORPUS"])
TARGET = ["-mcpu=cortex-m4", "-mthumb"]
COMPILE = ["-std=c++20", "-Os", "-ffreestanding", "-fno-exceptions", "-fno-rtti", "-ffunction-sections", "-Wno-psabi"]
LINK = ["-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", "-T", EXAMPLE / "stm32f405.ld"]
QEMU = ["qemu-system-arm", "-machine", "netduinoplus2", "-nographic", "-semihosting", "-kernel"]
KIB = 1024


class Firmware(FolderTest):
    def compile(self, name, source, *flags):
        self.unit = self.folder / f"{name}.o"
        run("arm-none-eabi-g++", *TARGET, *COMPILE, *WARNINGS, *LIBRARY_PATHS, "-fcallgraph-info=su", *flags, "-c",
            source, "-o", self.unit)

    def boot(self, asset=b""):
        """Links the unit with a file in flash, and runs it. Gives the exit status and the output."""
        (self.folder / "asset").write_bytes(asset)
        (self.folder / "asset.S").write_text(
            f'.section .rodata\n.global asset, asset_size\nasset_size: .word {len(asset)}\n'
            '.byte 0\nasset: .incbin "asset"\n'  # At an odd address.
        )
        self.image = self.unit.with_suffix(".elf")
        run("arm-none-eabi-g++", *TARGET, *LINK, EXAMPLE / "startup.S", "asset.S", self.unit, "-o", self.image,
            cwd=self.folder)
        self.assertNotRegex(self.symbols(), r"malloc|\b_?free|sbrk|operator (new|delete)|__cxa_")
        result = subprocess.run([*QEMU, self.image], input="", capture_output=True, text=True, timeout=60)
        return result.returncode, result.stderr

    def symbols(self):
        return run("arm-none-eabi-nm", "--demangle", self.image)

    def code_size(self):
        """All code in the image: the view, start-up, the printing of errors, and what they take from libc."""
        size = int(re.search(r"^\.text\s+(\d+)", run("arm-none-eabi-size", "-A", self.image), re.MULTILINE)[1])
        print(f"{self.image.stem}: {size} bytes of code")
        return size

    def stack_bound(self):
        """From GCC's call graph: the deepest chain of frames without recursion, and the most that a recursion adds."""
        graph = self.unit.with_suffix(".ci").read_text()
        self.assertNotRegex(graph, r"__indirect_call|\(dynamic\)")
        frames = {name: int(size) for name, size in re.findall(r'title: "(.+?)" label: ".*?(\d+) bytes \(', graph)}
        calls = {}
        for caller, callee in re.findall(r'sourcename: "(.+?)" targetname: "(.+?)"', graph):
            calls.setdefault(caller, set()).add(callee)
        cycles = [0]

        def deepest(function, chain):
            if function in chain:
                cycles.append(sum(frames[each] for each in chain[chain.index(function):]))
                return 0
            below = (deepest(callee, [*chain, function]) for callee in calls.get(function, ()))
            return frames.get(function, 0) + max(below, default=0)

        bound = deepest("firmware_main", []), max(cycles)
        print(f"{self.unit.stem}: {bound[0]} bytes of stack, and {bound[1]} a level")
        return bound

    def check_view(self, name, extension):
        self.compile(name, Path(__file__).with_name("view_asset.cpp"), f"-DVIEW_{name.upper()}")
        files = [path for path in CORPUS.rglob("*") if path.suffix.lower() == extension]
        asset = max((path.read_bytes() for path in sorted(files) if path.stat().st_size < 900 * KIB), key=len)
        self.assertEqual(self.boot(asset), (0, ""))
        status, output = self.boot(asset[: len(asset) // 2])
        self.assertEqual(status, 1)
        self.assertRegex(output, r"^\.\w+.* at byte \d+")

    def test_the_example(self):
        self.compile("example", EXAMPLE / "main.cpp")
        expected = "height in flash: 1\nheight in the copy: 5\n.vertices at byte 31: cause 0\n"
        self.assertEqual(self.boot(), (0, expected))
        commands = "exec </dev/null 2>&1\n" + documented("sh")
        self.assertEqual(run("sh", "-ec", commands, cwd=ROOT, BOOST=DEPENDENCY_HEADERS), expected)

    def test_a_mesh(self):
        self.check_view("mesh", ".n3pmesh")
        base, level = self.stack_bound()
        self.assertLessEqual(self.code_size(), 4 * KIB)
        self.assertLessEqual(base, 2 * KIB)
        self.assertEqual(level, 0)

    def test_a_skeleton(self):
        self.check_view("skeleton", ".n3joint")
        base, level = self.stack_bound()
        self.assertLessEqual(self.code_size(), 6 * KIB)
        self.assertLessEqual(base, 4 * KIB)
        self.assertLessEqual(level, 128)

    def test_a_gamecube_model(self):
        self.check_view("gamecube", ".gno")
        self.assertIn("nn::gx::", self.symbols())
        self.assertNotRegex(self.symbols(), r"nn::(dx|gl|ps2|ps3|psp)::|family::(?!gamecube)")
        base, level = self.stack_bound()
        self.assertLessEqual(self.code_size(), 20 * KIB)
        self.assertLessEqual(base, 8 * KIB)
        self.assertEqual(level, 0)
