"""make reproduce: reruns the studies of docs/replication.md, and prints its tables.

Usage: reproduce.py PROGRAM FOLDER. It carries on where it was stopped.
"""

from __future__ import annotations

import csv
import json
import subprocess
import sys
from pathlib import Path

from hidden_nests import print_hidden_nests
from recovery import print_recovery
from siting import print_sitings

Row = dict[str, str]

FRESH = ["--seed", "2001", "--replicates"]

# Each study, with the options of each of its runs.
STUDIES: dict[str, list[list[str]]] = {
    "island-ablation": [[]],
    "mouse-thesis": [[]],
    "mouse-guarding": [[]],
    "deer-alarm": [[]],
    "heritage-deer": [[]],
    "rodent-control": [[]],
    "trap-layouts": [[]],
    "trap-assumptions": [[]],
    "musk-ox-ring": [[], ["--seed", "30001", "--replicates", "100"]],
    "meadow-alone": [[]],
    "meadow-visitors": [[]],
    "hunt-controls": [[]],
    "hunt-open-questions": [[]],
    "food-web-persistence": [[]],
    "valley-cascade": [[]],
    "lynx-viability": [[]],
    "learning-foragers": [[]],
    "learning-bees": [[]],
    "learning-migration": [[]],
    "learning-farmers": [[]],
    "hunt-flocking": [
        [],
        [*FRESH, "100"],
        [*FRESH, "30", "--set=separation=0"],
    ],
}

# The values that the hunt paper leaves out.
OPEN_VALUES = [
    "prey_sight", "predator_sight", "prey_turn", "predator_turn", "prey_cohesion", "prey_alignment",
    "predator_cohesion", "predator_alignment", "separation", "spacing", "pursuit", "evasion",
    "prey_foresight", "predator_foresight", "edge_zone", "edge_push",
]  # fmt: skip


def claims_of(program: str, folder: Path, study: str, options: list[str]) -> list[Row]:
    out = folder / "_".join([study, *(option.lstrip("-") for option in options)])
    subprocess.run(
        [program, "study", study, *options, "--out", out], check=True, stdout=subprocess.DEVNULL
    )
    with open(out / "claims.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def figure(claim: Row) -> str:
    value, low, high = (f"{float(claim[key] or 'nan'):.3g}" for key in ("estimate", "low", "high"))
    return f"{value} ({low} to {high})"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_claims(program: str, folder: Path, study: str, options: list[str]) -> None:
    print(f"\n`{' '.join(['ecotone study', study, *options])}`\n")
    print("| Claim | Published | Expected | Ours | Verdict |\n|---|---|---|---|---|")
    for claim in claims_of(program, folder, study, options):
        print_row(
            claim["claim"], claim["published"], claim["expected"], figure(claim), claim["verdict"]
        )


def print_dependence(program: str, folder: Path) -> None:
    run = subprocess.check_output([program, "run", "hunt", "--steps=0", "--no-files", "--json"])
    defaults = json.loads(run)["parameters"]
    print("\n`hunt-flocking` with each open value halved / doubled, on 30 seeds\n")
    print("| Value | Fewer kills | No difference | Bursts | Seed |\n|---|---|---|---|---|")
    for name in OPEN_VALUES:
        unit = "rad/s" if name.endswith("_turn") else ""
        half, double = (
            claims_of(
                program,
                folder,
                "hunt-flocking",
                [*FRESH, "30", f"--set={name}={defaults[name] * factor:.6g}{unit}"],
            )
            for factor in (0.5, 2)
        )
        cells = [f"{a['verdict']} / {b['verdict']}" for a, b in zip(half, double, strict=True)]
        print_row(f"`{name}`", *(cell.replace("fails", "**fails**") for cell in cells))


def print_video_error(folder: Path, program: str) -> None:
    """The error of the mean counts over many seeds, which no one run's outcome can give."""
    areas = "".join(f"  a{i}: {{final: video.cell_{i + 1}}}\n" for i in range(25))
    study, out = folder / "video.yaml", folder / "video"
    study.write_text(f"scenario: mouse-box\nseed: 40001\nreplicates: 2000\noutcomes:\n{areas}")
    for words in (["study", study], ["run", "mouse-box", "--force"]):
        subprocess.run(
            [program, *words, "--out", out / str(words[0])], check=True, stdout=subprocess.DEVNULL
        )
    with (
        open(out / "study" / "runs.csv", encoding="utf-8") as runs_file,
        open(out / "run" / "occupancy.csv", encoding="utf-8") as file,
    ):
        runs, cells = list(csv.DictReader(runs_file)), list(csv.DictReader(file))[:25]
    means = [sum(float(run[f"a{i}"]) for run in runs) / len(runs) for i in range(25)]
    error = sum(
        abs(mean - float(cell["observed"])) for mean, cell in zip(means, cells, strict=True)
    )
    print(f"\n`mouse-box` against the video: {error / 25:.2f}, from", *map(round, means))


def main() -> None:
    program, folder = sys.argv[1], Path(sys.argv[2])
    for study, variants in STUDIES.items():
        for options in variants:
            print_claims(program, folder, study, options)
    print_video_error(folder, program)
    print_dependence(program, folder)
    print_recovery(program, folder)
    print_sitings(program, folder)
    print_hidden_nests(program, folder)


if __name__ == "__main__":
    main()
