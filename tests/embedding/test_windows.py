"""The MinGW-w64 build of the command line, under Wine, against the native one."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from outside import DEPENDENCY_HEADERS, ROOT, FolderTest, run

KOREAN = "나이트 온라인"
CONVERSIONS = {".n3pmesh": "glb", ".n3chr": "glb", ".dxt": "png", ".tbl": "csv", ".gno": "json", ".uif": "json"}


class Windows(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        shutil.copytree(os.environ["BINDERY_CORPUS"], cls.folder / KOREAN)
        cls.wine = {
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": str(DEPENDENCY_HEADERS.parent / "toolchains/windows/Library/bin"),
            "WINEPREFIX": str(cls.folder / "wine"),
        }
        cls.addClassCleanup(subprocess.run, ["wineserver", "--wait"], env=os.environ | cls.wine)

    def on_windows(self, *arguments):
        return run("wine", ROOT / "build-windows/bindery.exe", *arguments, cwd=self.folder, **self.wine)

    def natively(self, *arguments):
        return run(ROOT / "build/bindery", *arguments, cwd=self.folder)

    def test_verify(self):
        def statuses(output):
            return {each["path"].replace("\\", "/"): each["status"] for each in map(json.loads, output.splitlines())}

        found = statuses(self.on_windows("verify", "--json", KOREAN))
        self.assertIn("exact", found.values())
        self.assertEqual(found, statuses(self.natively("verify", "--json", KOREAN)))

    def test_convert(self):
        files = sorted(path.relative_to(self.folder) for path in (self.folder / KOREAN).rglob("*"))
        for extension, form in CONVERSIONS.items():
            with self.subTest(extension):
                source = next(path for path in files if path.suffix == extension)
                ours, native = Path(f"결과{extension}.{form}"), Path(f"native{extension}.{form}")
                self.on_windows("convert", source, ours)
                if form == "png":
                    # Another zlib may compress differently, so both go back to a texture first.
                    self.natively("convert", ours, ours := ours.with_name("windows.dds"))
                    self.natively("convert", source, native)
                    self.natively("convert", native, native := native.with_name("native.dds"))
                else:
                    self.natively("convert", source, native)
                self.assertNotEqual((self.folder / ours).read_bytes(), (self.folder / source).read_bytes())
                self.assertEqual((self.folder / ours).read_bytes(), (self.folder / native).read_bytes())
