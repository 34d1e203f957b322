"""make bench-peers: Mesa and yuka on the `flocking` rule. Usage: against_peers.py BUILD_FOLDER"""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from harness import Command, Flock, Programs, compare, show, timer

PEERS = Path(__file__).parent / "peers"

# Mesa is too slow for a hundred steps of the larger flock.
CASES = [(Flock(400, 150, 15), 100), (Flock(10_000, 707, 5), 10)]


def install(result: Path, command: Command) -> bool:
    if not result.exists() and shutil.which(str(command[0])):
        print("Installing:", *command)
        subprocess.run([str(word) for word in command], check=True)
    if not result.exists():
        print(f"Skipping a peer: {command[0]} is not installed.")
    return result.exists()


def main() -> None:
    programs = Programs(Path(sys.argv[1]).resolve())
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


if __name__ == "__main__":
    main()
