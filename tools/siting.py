"""Whether `ecotone place` beats even spacing. Usage: siting.py PROGRAM FOLDER"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path

DRAWN = Path(__file__).resolve().parents[1] / "docs" / "plans"
PLANS = [(DRAWN / "barn.yaml", 6), (DRAWN / "bakery.yaml", 8), (Path("warehouse"), 24)]


def print_sitings(program: str, folder: Path) -> None:
    print("\n| Plan | Traps | None | Even | Proposed | Difference |\n|---|---|--:|--:|--:|---|")
    for plan, count in PLANS:
        options = ["--device=snap", f"--count={count}", "--seed=8001", "--json"]
        out = folder / f"place-{plan.stem}"
        found = json.loads(
            subprocess.check_output([program, "place", plan, *options, "--out", out, "--force"])
        )
        means = [f"{found[name]['mean']:.1f}" for name in ("untreated", "even", "proposed")]
        gap = "{mean:.1f} ({low:.1f} to {high:.1f})".format(**found["difference"])
        print("|", " | ".join([plan.stem, str(count), *means, gap]), "|", flush=True)


if __name__ == "__main__":
    print_sitings(sys.argv[1], Path(sys.argv[2]))
