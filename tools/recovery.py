"""Whether `ecotone fit` finds hidden values. Usage: recovery.py PROGRAM FOLDER"""

from __future__ import annotations

import json
import math
import random
import subprocess
import sys
from pathlib import Path

TRIALS, BLOCKS = 20, 2
PRIORS = {
    "run_speed": (0.05, 0.4),
    "pause_time": (0.5, 6.0),
    "turning": (math.radians(10), math.radians(150)),
}
UNITS = {"run_speed": "m/s", "pause_time": "s", "turning": "rad"}


def print_block(program: str, folder: Path, draw: random.Random, first: int) -> None:
    """Each trial has its own data and its own 2,000 simulations."""
    held = dict.fromkeys(PRIORS, 0)
    widths: dict[str, list[float]] = {name: [] for name in PRIORS}
    for trial in range(first, first + TRIALS):
        truth = {name: draw.uniform(*ends) for name, ends in PRIORS.items()}
        out = folder / f"recovery-{trial}"
        hidden = [f"--set={name}={value}{UNITS[name]}" for name, value in truth.items()]
        run = [
            "run",
            "open-field",
            "--set=mice=4",
            "--time=3min",
            f"--seed={7001 + trial}",
            "--tracks=5",
            "--force",
        ]
        subprocess.check_output([program, *run, *hidden, "--out", out / "data"])
        ranges = [
            f"--fit={name}={low}{UNITS[name]}:{high}{UNITS[name]}"
            for name, (low, high) in PRIORS.items()
        ]
        fit = [
            "fit",
            "open-field",
            str(out / "data" / "tracks.csv"),
            "--set=mice=4",
            "--arena=0,0,0.5,0.5",
            f"--seed={10_000 * (trial + 1)}",
        ]
        found = json.loads(
            subprocess.check_output(
                [program, *fit, *ranges, "--json", "--out", out / "fit"], stderr=subprocess.DEVNULL
            )
        )
        for own in found["parameters"]:
            name = own["name"]
            held[name] += own["low"] <= truth[name] <= own["high"]
            widths[name].append((own["high"] - own["low"]) / (PRIORS[name][1] - PRIORS[name][0]))
    print(f"\n| Parameter | Truth held, of {TRIALS} | Mean width over the prior's | Widest |")
    print("|---|--:|--:|--:|")
    for name, own_widths in widths.items():
        print(
            f"| `{name}` | {held[name]} | {sum(own_widths) / TRIALS:.2f} | {max(own_widths):.2f} |"
        )


def print_recovery(program: str, folder: Path) -> None:
    draw = random.Random(7001)
    for block in range(BLOCKS):
        print_block(program, folder, draw, block * TRIALS)


if __name__ == "__main__":
    print_recovery(sys.argv[1], Path(sys.argv[2]))
