"""Whether `ecotone fit` finds hidden values. Usage: recovery.py PROGRAM FOLDER"""

from __future__ import annotations

import csv
import json
import math
import random
import subprocess
import sys
from pathlib import Path
from typing import Any

TRIALS = 100
FIT = ["--arena=0,0,0.5,0.5", "--set=round=0", "--runs=400", "--hold-out=0", "--json", "--force"]
UNITS = {
    "run_speed": "m/s",
    "linger_speed": "m/s",
    "turning": "rad",
    "wall_gap": "m",
    "jitter": "m",
}


def fit_hidden(
    program: str, out: Path, truth: dict[str, float], trial: int
) -> list[dict[str, Any]]:
    """Each trial has its own data and its own simulations. The tracker's errors are added here."""
    hidden = [f"--set={name}={value}{UNITS.get(name, '')}" for name, value in truth.items()]
    run = [
        "run",
        "open-field",
        "--set=mice=4",
        "--time=1min",
        f"--seed={7001 + trial}",
        "--tracks=5",
    ]
    subprocess.check_output([program, *run, *hidden, "--out", out / "data", "--force"])
    errors = random.Random(trial)
    with open(out / "data" / "tracks.csv", encoding="utf-8") as file:
        rows = [
            [
                row["time"],
                row["id"],
                *(float(row[axis]) + errors.gauss(0, truth.get("jitter", 0)) for axis in "xy"),
            ]
            for row in csv.DictReader(file)
        ]
    with open(out / "tracked.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["time", "id", "x (m)", "y (m)"], *rows])
    fit = [
        "fit",
        "open-field",
        str(out / "tracked.csv"),
        "--keep-jumps",
        f"--seed={10_000 * (trial + 1)}",
    ]
    said = subprocess.check_output(
        [program, *fit, *FIT, "--out", out / "fit"], stderr=subprocess.DEVNULL
    )
    parameters: list[dict[str, Any]] = json.loads(said)["parameters"]
    return parameters


def drawn(draw: random.Random, low: float, high: float) -> float:
    return (
        math.exp(draw.uniform(math.log(low), math.log(high)))
        if low > 0
        else draw.uniform(low, high)
    )


def print_recovery(program: str, folder: Path) -> None:
    out, draw = folder / "recovery", random.Random(7001)
    priors = {own["name"]: own["prior"] for own in fit_hidden(program, out, {}, TRIALS)}
    held, misfits = dict.fromkeys(priors, 0), 0
    for trial in range(TRIALS):
        truth = {name: drawn(draw, *ends) for name, ends in priors.items()}
        found = fit_hidden(program, out, truth, trial)
        misfits += found[0]["low"] is None
        for own in found:
            held[own["name"]] += (
                own["low"] is not None and own["low"] <= truth[own["name"]] <= own["high"]
            )
    print(f"\n| Parameter | Truth held, of {TRIALS} |\n|---|--:|")
    for name, count in held.items():
        print(f"| `{name}` | {count} |")
    print(f"\nThe mean is {sum(held.values()) / len(held):.1f}.")
    print(f"{misfits} trials said that the model does not fit.")


if __name__ == "__main__":
    print_recovery(sys.argv[1], Path(sys.argv[2]))
