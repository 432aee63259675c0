"""Makes a C program that includes text files and compares each compiled value with the binary file's."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from cli import ToolTest
from nn_files import byte_order, data_chunks, text_suffix

SUPPORT = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void Check(const void*);
typedef struct { const void* start; size_t size; size_t element; Check* check; size_t seen; } Variable;
static Variable* variables;
static unsigned char file[1 << 23];
static size_t at, compared;
static int is_big, has_long_root, has_layers;

static void require(int holds) {
    if (!holds) printf("differs before offset %lu\n", (unsigned long)at), exit(1);
}

static uint64_t stored(size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; ++i) word |= (uint64_t)file[at++] << 8 * (is_big ? size - 1 - i : i);
    return word;
}

static void number(const void* value, size_t size) {
    union { uint8_t one; uint16_t two; uint32_t four; uint64_t eight; } word;
    memcpy(&word, value, size);
    require(stored(size) == (size == 1 ? word.one : size == 2 ? word.two : size == 4 ? word.four : word.eight));
    ++compared;
}

static void variable(const void* inside, size_t offset) {
    Variable* found = variables;
    while (found->start && (uintptr_t)inside - (uintptr_t)found->start >= found->size) ++found;
    require(found->start != NULL);
    at = offset - ((uintptr_t)inside - (uintptr_t)found->start);
    if (found->seen) { require(found->seen == at); return; }
    found->seen = at;
    for (size_t i = 0; i < found->size; i += found->element) found->check((const char*)found->start + i);
}

static void pointer(const void* to, int is_string) {
    const size_t address = (size_t)stored(4), resume = at;
    require((address == 0) == (to == NULL));
    if (to && is_string) require(strcmp((const char*)to, (const char*)file + 32 + address) == 0);
    if (to && !is_string) variable(to, 32 + address);
    at = resume;
}
"""


def member_check(record: str, kind: str, name: str, length: str) -> str:
    if kind.endswith("*") or kind in ("bindery_pointer", "bindery_string"):
        return f"pointer(v->{name}, {int(kind == 'bindery_string')});"
    check = f"check_{kind}(&v->{name});"
    if length:
        check = f"for (size_t i = 0; i < {length}; ++i) check_{kind}(&v->{name}[i]);"
    if record == "NNS_MOTION" and name in ("frame_rate", "reserved"):
        return f"if (v->type & NND_MOTIONTYPE_VERSION2) {check}"
    if (record, name) == ("NNS_SUBMOTION", "target"):
        halves = "number(&v->target, 2), number((const char*)&v->target + 2, 2);"
        return f"if (has_layers && (v->type & 0x1E00000)) {halves} else {check}"
    return f"if (has_long_root) {check}" if name == "long_root" else check


def type_checks(source: str) -> list[str]:
    """A function for each typedef, in their order."""
    checks = []
    for body, record, base, alias, length in re.findall(
        r"typedef const struct \w+\s*{(.*?)} (\w+);|typedef ((?:const )?\w+) (\w+)(?:\[(\d+)\])?;", source, re.S
    ):
        members = re.findall(r"(\S+) (\w+)(?:\[(\d+)\])?;", body)
        if record:
            code = " ".join(member_check(record, *member) for member in members)
        elif length:
            code = f"for (size_t i = 0; i < {length}; ++i) check_{base}(&(*v)[i]);"
        else:
            code = "number(v, sizeof *v);" if base.startswith("const") else f"check_{base}(v);"
        name = record or alias
        checks.append(f"void check_{name}(const void* p) {{ {name}* v = ({name}*)p; {code} }}")
    return checks


def program(header: Path, pairs: list[tuple[Path, Path]]) -> str:
    """Each pair is a text and its binary file, which the program takes as an argument. It prints a count of values."""
    lines = [f'#include "{path.name}"' for path in (header, *(text for text, _ in pairs))]
    lines += [SUPPORT, *type_checks(header.read_text(encoding="ascii"))]
    calls = []
    for number, (path, binary) in enumerate(pairs, 1):
        text = path.read_text(encoding="ascii")
        table = [
            f"{{ {name}, sizeof {name}, sizeof {name}[0], check_{kind}, 0 }},"
            for kind, name in re.findall(r"^(\w+) (\w+)\[\] =", text, re.M)
            if kind not in ("bindery_Alignment", "bindery_ChunkHeader")
        ]
        lines += [*type_checks(text), f"static Variable table_{number}[] = {{", *table, "{ NULL, 0, 0, NULL, 0 } };"]
        calls.append(f'variables = table_{number}; is_big = {int(byte_order(binary.read_bytes()) == ">")};')
        calls.append(f'in = fopen(paths[{number}], "rb"); require(in && fread(file, 1, sizeof file, in)); fclose(in);')
        roots = re.findall(r"^\t(?:NNS|bindery)_\w+\t+: (\w+)", text, re.M)
        for root, chunk in zip(roots, data_chunks(binary), strict=True):
            calls.append(f"has_long_root = {int(chunk.version == 3)}; has_layers = {int(chunk.id.endswith('MA'))};")
            calls.append(f"variable({root}, {chunk.root});")
        calls.append("for (; variables->start; ++variables) require(variables->seen != 0);")
    ending = 'printf("%lu\\n", (unsigned long)compared); return 0; }'
    return "\n".join([*lines, "int main(int count, char** paths) { FILE* in; (void)count;", *calls, ending, ""])


def compile_and_compare(test: ToolTest, binaries: list[Path]) -> int:
    """Converts files of one platform, compiles them as C and as C++, and gives the number of values compared."""
    header = test.folder / "nn.h"
    test.bindery("convert", binaries[0], header)
    pairs = [(test.folder / (f"asset{number}" + text_suffix(file)), file) for number, file in enumerate(binaries)]
    for text, binary in pairs:
        test.bindery("convert", binary, text)
    source, built = test.folder / "check.c", test.folder / "check"
    source.write_text(program(header, pairs), encoding="ascii")
    counts = set()
    for compiler, language in (
        (os.environ.get("CC", "cc"), ["-std=c99"]),
        (os.environ.get("CXX", "c++"), ["-std=c++11", "-x", "c++"]),
    ):
        warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-misleading-indentation"]
        build = [*shlex.split(compiler), *language, *warnings, str(source), "-o", str(built)]
        for command in (build, [str(path) for path in (built, *binaries)]):
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            test.assertEqual(result.returncode, 0, (result.stdout + result.stderr)[:2000])
        counts.add(int(result.stdout))
    test.assertEqual(len(counts), 1)
    return counts.pop()
