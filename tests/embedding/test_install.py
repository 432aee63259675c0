"""`meson install`, and programs that find the result with pkg-config and CMake."""

import shlex
import shutil

from outside import CONSUMER, DEPENDENCY_HEADERS, ROOT, FolderTest, documented, run


class Install(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run("meson", "install", "-C", ROOT / "build", "--destdir", cls.folder / "root")
        (cls.prefix,) = (path.parents[1] for path in cls.folder.rglob("bin/bindery"))

    def test_the_tool_runs(self):
        self.assertIn("verify", run(self.prefix / "bin/bindery", "--help"))

    def test_pkg_config(self):
        flags = run(
            "pkg-config",
            "--cflags",
            "bindery",
            PKG_CONFIG_PATH=self.prefix / "share/pkgconfig",
            PKG_CONFIG_SYSROOT_DIR=self.folder / "root",
        )
        program = self.folder / "by_pkg_config"
        run("c++", "-std=c++20", *shlex.split(flags), "-isystem", DEPENDENCY_HEADERS, CONSUMER, "-o", program)
        run(program)

    def test_cmake(self):
        (self.folder / "CMakeLists.txt").write_text(documented("cmake"))
        shutil.copy(CONSUMER, self.folder / "main.cpp")
        build = self.folder / "cmake"
        prefixes = f"{self.prefix};{DEPENDENCY_HEADERS.parent}"
        run("cmake", "-S", self.folder, "-B", build, f"-DCMAKE_PREFIX_PATH={prefixes}")
        run("cmake", "--build", build)
        run(build / "game")
