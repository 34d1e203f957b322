"""Times programs side by side, and prints ratios against their targets.

A shared machine's speed changes from moment to moment, so a time means little alone. Each ratio
is the median over alternating pairs, and one-thread runs are pinned to one processor.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PAIRS = 9
SCENARIOS = Path(__file__).resolve().parent / "scenarios"

Command = Sequence[object]
Timer = Callable[[], float]


@dataclass(frozen=True)
class Flock:
    birds: int
    size: float
    radius: float

    def __str__(self) -> str:
        return f"({self.birds}, {self.size}, {self.radius})"

    def settings(self) -> list[str]:
        return [f"--set={name}={value}" for name, value in vars(self).items()]


def pin() -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def output_of(command: Command, pinned: bool = True) -> str:
    words = [str(word) for word in command]
    return subprocess.check_output(words, preexec_fn=pin if pinned else None, text=True)


def timer(command: Command, pinned: bool = True, per: str | None = "agent_steps") -> Timer:
    """Gives the seconds for each agent-step, or in all, from the JSON that the command prints."""

    def run() -> float:
        result = json.loads(output_of(command, pinned))
        return float(result["seconds"] / (result[per] if per else 1))

    return run


def wall_timer(*commands: Command) -> Timer:
    """Gives the seconds that the commands take, run at once on any processors."""

    def run() -> float:
        began = time.perf_counter()
        lines = [[str(word) for word in command] for command in commands]
        for process in [subprocess.Popen(line, stdout=subprocess.DEVNULL) for line in lines]:
            if process.wait():
                raise subprocess.CalledProcessError(process.returncode, process.args)
        return time.perf_counter() - began

    return run


def peak_bytes(command: Command) -> int:
    """Asks GNU time, since a child of Python would count Python's own pages."""
    words = ["time", "--format=%M", *(str(word) for word in command)]
    run = subprocess.run(words, capture_output=True, text=True, check=True)
    return int(run.stderr.split()[-1]) * 1024


@dataclass(frozen=True)
class Comparison:
    ratio: float
    top: float
    bottom: float

    def nanoseconds(self) -> str:
        return f"{self.top * 1e9:.1f} / {self.bottom * 1e9:.1f} ns"


def compare(top: Timer, bottom: Timer, pairs: int = PAIRS) -> Comparison:
    times = [(top(), bottom()) for _ in range(pairs)]
    return Comparison(
        statistics.median(a / b for a, b in times),
        statistics.median(a for a, _ in times),
        statistics.median(b for _, b in times),
    )


def show(
    what: str, value: float, detail: str, most: float | None = None, least: float | None = None
) -> None:
    verdict = ""
    if most is not None:
        verdict = f"at most {most:g}: {'met' if value <= most else 'MISSED'}"
    if least is not None:
        verdict = f"at least {least:g}: {'met' if value >= least else 'MISSED'}"
    print(f"{what:<54} {value:>8.2f}  {verdict:<22} {detail}", flush=True)


def ceiling(command: Command) -> None:
    result = compare(wall_timer(command), wall_timer(command, command))
    show("the same for two unrelated processes (the ceiling)", 2 * result.ratio, "")


@dataclass(frozen=True)
class Programs:
    build: Path

    def run(self, scenario: object, *options: object, threads: int = 1) -> Command:
        fixed = ["--no-files", "--json", "--threads", threads]
        return [self.build / "ecotone", "run", scenario, *fixed, *options]

    def flocking(self, flock: Flock, steps: int = 100, threads: int = 1) -> Command:
        return self.run("flocking", "--steps", steps, *flock.settings(), threads=threads)

    def yardstick(self, flock: Flock, steps: int = 100) -> Command:
        return [self.build / "yardstick", flock.birds, flock.size, flock.radius, steps]
