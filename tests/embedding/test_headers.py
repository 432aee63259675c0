"""Every header alone, all of them together, and the single headers, on each compiler of BINDERY_COMPILERS."""

import itertools
import os
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from outside import CONSUMER, DEPENDENCY_HEADERS, LIBRARY_PATHS, ROOT, WARNINGS, FolderTest, run

COMPILERS = os.environ.get("BINDERY_COMPILERS", "c++").split()
HEADERS = [path.relative_to(ROOT / tree) for tree in ("include", "schemas") for path in (ROOT / tree).rglob("*.hpp")]
BARE = ["-fno-exceptions", "-fno-rtti"]
# It warns about a deprecated call inside libstdc++ 12's own stable_sort.
QUIRKS = {"clang++-22": ["-Wno-deprecated-declarations"]}


class Headers(FolderTest):
    def check_each(self, check, cases):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for case, outcome in [(case, pool.submit(check, case)) for case in cases]:
                with self.subTest(case):
                    outcome.result()

    def source(self, name, headers, text=""):
        path = self.folder / f"{name}.cpp"
        path.write_text("".join(f"#include <{header}>\n" for header in headers) + text)
        return path

    def test_each_compiles_alone_and_twice(self):
        def check(header):
            source = self.source("_".join(header.parts), [header, header])
            run("c++", "-std=c++20", "-fsyntax-only", *WARNINGS, *BARE, *LIBRARY_PATHS, source)

        self.check_each(check, HEADERS)

    def test_all_link_from_two_units(self):
        units = [self.source("first", HEADERS), self.source("second", HEADERS[::-1], "int main() {}\n")]
        run("c++", "-std=c++20", *WARNINGS, *LIBRARY_PATHS, *units, "-o", self.folder / "both")

    @unittest.skipUnless("clang++-22" in COMPILERS, "needs Clang 22 and its libc++")
    def test_what_msvc_is_known_to_reject(self):
        """As in its library, iterators are not pointers and headers bring few others; windows.h has these macros."""
        strict = ["-stdlib=libc++", "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY", "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES",
                  "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW", "-pedantic-errors", "-Wno-c2y-extensions"]
        macros = [f"-D{name}=" for name in ("near", "far", "pascal", "cdecl", "IN", "OUT", "OPTIONAL")]
        macros += ["-Dsmall=char", "-Dhyper=long", "-Dinterface=struct"]

        def check(source):
            run("clang++-22", "-std=c++20", "-fsyntax-only", *strict, *macros, *LIBRARY_PATHS, source)

        self.check_each(check, [self.source("all", HEADERS), *(ROOT / "tests/manual").glob("*.cpp")])

    def test_single_headers_on_every_compiler(self):
        for game in "n3", "nn":
            run(sys.executable, ROOT / "packaging/single_header.py", game, self.folder / f"bindery_{game}.hpp")
            run("c++", "-std=c++20", "-fsyntax-only", "-isystem", DEPENDENCY_HEADERS, "-I", self.folder,
                self.source(game, [f"bindery_{game}.hpp"]))

        def check(numbered):
            number, (compiler, flags) = numbered
            program = self.folder / f"single{number}"
            paths = ["-I", self.folder, "-isystem", DEPENDENCY_HEADERS]
            warnings = WARNINGS + QUIRKS.get(compiler, [])
            run(compiler, *flags, *warnings, *paths, "-static-libstdc++", CONSUMER, "-o", program)
            run(program)

        modes = [[standard, *features] for standard in ("-std=c++20", "-std=c++2b") for features in ([], BARE)]
        self.check_each(check, enumerate(itertools.product(COMPILERS, modes)))
