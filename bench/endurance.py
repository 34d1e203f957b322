"""Checks that memory stays flat through ten million steps with births and deaths."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

from harness import SCENARIOS, Command, Programs, peak_bytes, show

SCENARIO = SCENARIOS / "turnover.yaml"
STEPS = (1_000_000, 10_000_000)


def show_growth(what: str, commands: list[Command]) -> None:
    short, long = (peak_bytes(command) for command in commands)
    show(what, long / short, f"{long / 1e6:.2f} / {short / 1e6:.2f} MB", most=1.1)


def endurance(programs: Programs) -> None:
    quiet = [programs.run(SCENARIO, "--steps", steps) for steps in STEPS]
    show_growth("peak memory, 10 million steps / 1 million", quiet)
    with tempfile.TemporaryDirectory() as folder:
        run = [
            programs.build / "ecotone",
            "run",
            SCENARIO,
            "--threads=1",
            "--force",
            "--out",
            folder,
        ]
        show_growth("the same, writing results", [[*run, "--steps", steps] for steps in STEPS])
        events = json.loads(Path(folder, "run.json").read_text())["events"]
    deaths = events["death"] + events["kill"]
    show("millions of births in that run", events["birth"] / 1e6, f"{deaths:,} deaths", least=1)
