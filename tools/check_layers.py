"""Checks that includes point down the layers, and that the core stays pure.

Usage: check_layers.py CORE_LIBRARY
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "src"

# From the top down. A folder may include those on its own line and below.
LAYERS = [
    ["cli"],
    ["study", "export", "remote"],
    ["output"],
    ["host"],
    ["report"],
    ["engine"],
    ["sense", "mind", "motion", "life"],
    ["measure", "story"],
    ["world"],
    ["expr", "schema", "formats", "stats"],
    ["base"],
]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}

# All that the core may take from the C library: nothing that touches files, threads or the
# process, and no maths that IEEE 754 leaves free to differ between platforms.
ALLOWED = re.compile(
    r"(__)?(mem(chr|cmp|cpy|move|set)|bcmp|str(chr|cmp|cpy|cspn|len|ncmp|pbrk|rchr|spn|str|tod|tol)"
    r"|v?snprintf|malloc|free|qsort|(ceil|floor|fmax|fmin|fmod|frexp|ldexp|sqrt)f?)(_chk)?"
    r"|__isoc23_strtol|__cpu_model|__stack_chk_fail|_GLOBAL_OFFSET_TABLE_"
)


def bad_includes() -> Iterator[str]:
    for path in sorted(SOURCE.rglob("*.[ch]")):
        own = path.parent.name
        for folder, name in re.findall(r'#include "(\w+)/([\w.]+)"', path.read_text()):
            target = (
                {"core.h": "base", "ecotone.h": "host"}[name] if folder == "ecotone" else folder
            )
            if DEPTH[target] < DEPTH[own]:
                yield f"src/{own}/{path.name} includes {folder}/{name}, which is above it"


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
