"""Checks that folders include each other in one order, with no cycle, and that the core stays pure.

Usage: check_layers.py CORE_LIBRARY
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"

# A folder may include only itself and those before it. Modules come last, each on its own.
FOLDERS = [
    "base", "schema", "expr", "state", "space", "import", "analysis",
    "parts/environment", "parts/sense", "parts/memory", "parts/steer", "parts/brain",
    "parts/motion", "parts/life", "parts/act",
    "model", "sim", "report", "description",
    "host", "output", "study", "selection", "export", "remote",
    "cli", "hdf5",
]  # fmt: skip
PUBLIC = {"ecotone/core.h": "base", "ecotone/game.h": "base", "ecotone/ecotone.h": "host"}
LAST_OF_THE_CORE = "description"

# All that the core may take from the C library: nothing that touches files, threads or the
# process, and no maths that IEEE 754 leaves free to differ between platforms.
ALLOWED = re.compile(
    r"(__)?(mem(chr|cmp|cpy|move|set)|bcmp|str(chr|cmp|cpy|cspn|len|ncmp|pbrk|rchr|spn|str|tod|tol)"
    r"|v?snprintf|malloc|free|qsort|(ceil|floor|fmax|fmin|fmod|frexp|ldexp|sqrt)f?)(_chk)?"
    r"|__isoc23_strtol|__cpu_model|__stack_chk_fail|_GLOBAL_OFFSET_TABLE_"
)


def folder_of(name: str) -> str:
    steps = name.split("/")
    return PUBLIC.get(name) or "/".join(steps[: 2 if steps[0] in ("parts", "modules") else 1])


def allowed_in(name: str) -> list[str]:
    own = folder_of(name)
    if not own.startswith("modules/"):
        return FOLDERS[: FOLDERS.index(own) + 1]
    in_program = name.count("/") > 2
    return [own, *(FOLDERS if in_program else FOLDERS[: FOLDERS.index(LAST_OF_THE_CORE) + 1])]


def bad_includes() -> Iterator[str]:
    for path in sorted(SOURCE.rglob("*.[ch]")):
        name = path.relative_to(SOURCE).as_posix()
        for included in re.findall(r'#include "([\w/.]+)"', path.read_text()):
            if folder_of(included) not in allowed_in(name):
                yield f"src/{name} includes {included}, which comes after it"


def impurities(library: str) -> Iterator[str]:
    lines = subprocess.check_output(["nm", "-f", "sysv", library], text=True).splitlines()
    symbols = [(line.split("|")[0].strip(), line.split("|")[-1].strip()) for line in lines]
    own = {name for name, section in symbols if section != "*UND*"}
    for name, section in symbols:
        if name not in own and not ALLOWED.fullmatch(name):
            yield f"the core calls {name}"
        writable = re.match(r"\.t?(data|bss)", section) and not section.startswith(".data.rel.ro")
        if writable and not name.startswith("."):
            yield f"the core has a global variable, {name}"


def main() -> None:
    problems = sorted({*bad_includes(), *impurities(sys.argv[1])})
    print("\n".join(problems) or "The layers are in order.")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
