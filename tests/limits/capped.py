"""Runs the tool under limits of the operating system."""

import os
import resource
import subprocess
from typing import NamedTuple

from cli import TOOL, ToolTest

MEGABYTE = 1_000_000
RUNAWAY_SECONDS = 20


class Outcome(NamedTuple):
    status: int
    said: str
    cpu_seconds: float


class CappedTest(ToolTest):
    def capped(self, *arguments: object, memory: int = 256 * MEGABYTE, file_size: int = 1000 * MEGABYTE) -> Outcome:
        def restrict() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
            resource.setrlimit(resource.RLIMIT_CPU, (RUNAWAY_SECONDS, RUNAWAY_SECONDS))

        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = subprocess.run(
            [str(word) for word in (TOOL, *arguments)], cwd=self.folder, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, preexec_fn=restrict, env={**os.environ, "MALLOC_ARENA_MAX": "1"}, check=False,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime
        return Outcome(result.returncode, result.stdout.decode(errors="surrogateescape"), seconds)
