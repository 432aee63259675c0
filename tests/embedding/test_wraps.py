"""bindery as a Meson subproject, and its own wraps, against local repositories made from the packaged headers."""

import configparser
import json
import re
import shutil

from outside import CONSUMER, DEPENDENCY_HEADERS, ROOT, FolderTest, commit, copy_checkout, documented, run

# Where a Boost library keeps more than boost/NAME and boost/NAME.hpp.
OTHER_BOOST_HEADERS = {
    "assert": ["current_function.hpp"],
    "config": ["cstdint.hpp", "detail/workaround.hpp", "limits.hpp", "static_assert.hpp", "version.hpp"],
    "throw_exception": ["exception/exception.hpp"],
}

# Each wrap's folder of headers, and where its repository keeps that.
OTHER_WRAPS = {"cli11": ("CLI", "include"), "doctest": ("doctest", "."), "xsimd": ("xsimd", "include")}


def copy_headers(names, destination):
    for name in names:
        source = DEPENDENCY_HEADERS / name
        if source.exists():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, destination / name)


class Wraps(FolderTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.host = cls.folder / "host"
        # Git may use only local repositories, and looks for the wraps' ones under `host`.
        cls.offline = {
            "GIT_ALLOW_PROTOCOL": "file",
            "GIT_CONFIG_COUNT": 1,
            "GIT_CONFIG_KEY_0": f"url.{cls.host.as_uri()}/.insteadOf",
            "GIT_CONFIG_VALUE_0": "https://github.com/",
        }
        cls.make_boost()
        for wrap, (headers, place) in OTHER_WRAPS.items():
            repository, tag = cls.repository_of(wrap)
            copy_headers([headers], repository / place)
            commit(repository, tag)

    @classmethod
    def repository_of(cls, name):
        wrap = configparser.ConfigParser()
        wrap.read(ROOT / f"subprojects/{name}.wrap")
        return cls.host / wrap["wrap-git"]["url"].removeprefix("https://github.com/"), wrap["wrap-git"]["revision"]

    @classmethod
    def make_boost(cls):
        boost, tag = cls.repository_of("boost")
        overlay = (ROOT / "subprojects/packagefiles/boost/meson.build").read_text()
        submodules = {"libs/python": "1" * 40}  # Has no repository, so fetching all of Boost would fail.
        for name in re.search("'''(.*)'''", overlay, re.DOTALL)[1].split():
            library = boost.with_name(f"{name}.git")
            headers = [name, f"{name}.hpp", *OTHER_BOOST_HEADERS.get(name, [])]
            copy_headers([f"boost/{header}" for header in headers], library / "include")
            submodules[f"libs/{name}"] = commit(library, tag)
        boost.mkdir()
        entries = (f'[submodule "{path}"]\npath = {path}\nurl = ../{path[5:]}.git\n' for path in submodules)
        (boost / ".gitmodules").write_text("".join(entries))
        commit(boost, tag, submodules)

    def test_a_parent_project_gets_the_library_alone(self):
        library = copy_checkout(self.folder / "bindery")
        commit(library, "tested")
        game = self.folder / "game"
        (game / "subprojects").mkdir(parents=True)
        wrap = documented("ini").replace("URL", library.as_uri()).replace("REVISION", "tested")
        (game / "subprojects/bindery.wrap").write_text(wrap)
        (game / "meson.build").write_text(
            "project('game', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=0'])\n"
            f"executable('game', '{CONSUMER}', dependencies: dependency('bindery'))\n"
        )
        run("meson", "setup", "build", cwd=game, **self.offline)
        run("ninja", "-C", game / "build")
        run(game / "build/game")

        def introspect(what):
            return json.loads(run("meson", "introspect", what, game / "build"))

        self.assertEqual([target["name"] for target in introspect("--targets")], ["game"])
        self.assertEqual(introspect("--tests"), [])
        self.assertEqual(introspect("--installed"), {})
        self.assertNotRegex((game / "build/compile_commands.json").read_text(), "-W(conversion|shadow|extra|all)")

    def test_the_project_builds_on_its_wraps(self):
        project = copy_checkout(self.folder / "project")
        options = ["--force-fallback-for=boost,cli11,doctest,xsimd", "-Doptimization=0"]
        run("meson", "setup", "build", *options, cwd=project, **self.offline)
        # Preprocessing finds every missing header, at a fraction of the cost of compiling.
        for unit in json.loads((project / "build/compile_commands.json").read_text()):
            if "/tools/" in unit["file"] or "/support/" in unit["file"]:
                (project / "build" / unit["output"]).parent.mkdir(parents=True, exist_ok=True)
                run("sh", "-c", unit["command"] + " -E", cwd=unit["directory"])
        self.assertTrue((project / "subprojects/boost/libs/json/include/boost/json.hpp").is_file())
