"""make bench-peers: Mesa and yuka on the `flocking` rule, and SLiM on `spatial-population`.

Usage: against_peers.py BUILD_FOLDER
"""

from __future__ import annotations

import csv
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Command, Flock, Programs, compare, output_of, show, timer

PEERS = Path(__file__).parent / "peers"

# Mesa is too slow for a hundred steps of the larger flock.
CASES = [(Flock(400, 150, 15), 100), (Flock(10_000, 707, 5), 10)]
SEEDS = (1, 2, 3)


def install(result: Path, command: Command) -> bool:
    if not result.exists() and shutil.which(str(command[0])):
        print("Installing:", *command)
        subprocess.run([str(word) for word in command], check=True)
    if not result.exists():
        print(f"Skipping a peer: {command[0]} is not installed.")
    return result.exists()


def flocking(programs: Programs) -> None:
    mesa, yuka = programs.build / "mesa", programs.build / "yuka"
    python, package = mesa / "bin" / "python", yuka / "node_modules" / "yuka"
    peers: dict[str, Command] = {}
    if install(
        python,
        ["micromamba", "create", "-qy", "-p", mesa, "-c", "conda-forge", "mesa=3.3", "networkx"],
    ):
        peers["Mesa"] = [python, PEERS / "mesa_flocking.py"]
    if install(package, ["npm", "install", "--silent", "--no-save", "--prefix", yuka, "yuka@0.7"]):
        peers["yuka"] = ["node", PEERS / "yuka_flocking.mjs", package]
    for name, command in peers.items():
        for flock, steps in CASES:
            theirs = timer([*command, flock.birds, flock.size, flock.radius, steps])
            result = compare(theirs, timer(programs.flocking(flock, steps)), pairs=3)
            show(f"{name} / Ecotone, {flock}, {steps} steps", result.ratio, result.nanoseconds())


def our_mean(programs: Programs, *options: str) -> float:
    """Of the census in years 26 to 50."""
    with tempfile.TemporaryDirectory() as folder:
        output_of(
            [programs.build / "ecotone", "run", "spatial-population", "--out", folder, *options]
        )
        with open(Path(folder, "populations.csv"), newline="", encoding="utf-8") as file:
            return statistics.mean(int(row["count"]) for row in list(csv.DictReader(file))[26:])


def population(programs: Programs) -> None:
    prefix = programs.build / "slim"
    slim = prefix / "bin" / "slim"
    if not install(
        slim, ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "slim=5.2"]
    ):
        return

    def theirs(seed: int, fecundity: float, dispersal: float) -> Command:
        values = ["-d", f"FECUNDITY={fecundity}", "-d", f"DISPERSAL={dispersal}"]
        return [slim, "-l", 0, "-s", seed, *values, PEERS / "spatial_population.slim"]

    result = compare(timer(theirs(1, 1, 0.5)), timer(programs.run("spatial-population")), pairs=3)
    show("SLiM / Ecotone, spatial-population", result.ratio, result.nanoseconds(), least=10)
    for fecundity, dispersal in ((1, 0.5), (1.5, 0.2), (0.7, 2)):
        settings = [f"--set=fecundity={fecundity}", f"--set=dispersal={dispersal}"]
        ours = statistics.mean(our_mean(programs, f"--seed={seed}", *settings) for seed in SEEDS)
        mean = statistics.mean(
            json.loads(output_of(theirs(seed, fecundity, dispersal)))["mean"] for seed in SEEDS
        )
        what = f"per cent between their means, at ({fecundity}, {dispersal})"
        show(what, 100 * abs(ours / mean - 1), f"{ours:.0f} / {mean:.0f}", most=1)


def main() -> None:
    programs = Programs(Path(sys.argv[1]).resolve())
    flocking(programs)
    population(programs)


if __name__ == "__main__":
    main()
