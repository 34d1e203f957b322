"""Whether `ecotone catches` finds hidden nests. Usage: hidden_nests.py PROGRAM FOLDER

Each trial hides three nests in the tutorial's bakery, and traps there for a month. The scenario
that infers from that log knows neither the nests nor the number of mice. Its plan, and one that was
made with no records, are then tried where the mice really are.
"""

from __future__ import annotations

import csv
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

DRAWN = Path(__file__).resolve().parents[1] / "docs" / "plans"
TRIALS, STUDENT_19 = 20, 2.093
DAY, FIRST_DAY, DAYS, SERVICE = 86400, 30, 30, 10
START = date(2027, 3, 1)

SITE = """like: bakery.yaml
params: {tick: 2 min, room: 3}
world: {duration: burn_in + 30 day}
building: {harbourage: 5 m}
"""
# Against the walls of each room.
MONITORS = [
    (7.5, 2.3), (2.3, 6.1), (4.1, 11.7), (8.9, 8.3), (9.3, 7.1), (14.9, 5.1), (16.1, 6.3),
    (17.1, 2.3), (27.1, 2.3), (30.9, 9.1), (33.9, 11.7), (34.1, 2.3), (37.3, 8.1), (41.9, 3.1),
]  # fmt: skip
# The stretches of wall along which a nest may lie: west, east, and how far north.
WALLS = [(2.4, 8.6, 7.2), (6.4, 8.6, 2.2), (9.6, 11.4, 11.6), (13.2, 14.6, 2.2), (15.4, 19.6, 6.2),
         (24.4, 30.4, 2.2), (31.8, 36.6, 11.6), (31.8, 36.6, 2.2), (37.4, 41.6, 11.6)]  # fmt: skip


class Site:
    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = str(Path(program).resolve()), folder
        shutil.copytree(DRAWN, folder, dirs_exist_ok=True)
        (folder / "site.yaml").write_text(SITE)

    def ecotone(self, *words: str) -> str:
        return subprocess.check_output(
            [self.program, *words, "--force"], cwd=self.folder, text=True
        )

    def rows(self, name: str) -> list[dict[str, str]]:
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def hide_nests(self, draw: random.Random) -> None:
        corners = []
        for west, east, north in draw.choices(WALLS, k=3):
            x = round(draw.uniform(west, east), 1)
            corners += [[x, north], [x, north]]
        text = re.sub(r"  harbourage.*\n", "", (DRAWN / "bakery.yaml").read_text())
        text = text.replace("  shapes:\n", f"  shapes:\n    - shelter: {corners}\n")
        (self.folder / "hidden.yaml").write_text(text)

    def truth(self, devices: str, settings: str) -> str:
        (self.folder / "truth.yaml").write_text(
            f"like: hidden.yaml\nparams: {{tick: 2 min, {settings}}}\n"
            f"world: {{duration: burn_in + 30 day}}\ndevices: {devices}\n"
        )
        return "truth.yaml"

    def trap_for_a_month(self, settings: str, seed: int) -> tuple[int, int]:
        """Writes the log, and gives the true numbers at its first and last dates."""
        devices = f"{{snap: {{place: {{list: {[list(at) for at in MONITORS]}}}}}}}"
        truth = self.truth(
            devices, f"{settings}, servicing: {SERVICE} day, burn_in: {FIRST_DAY + 0.5} day"
        )
        self.ecotone("run", truth, f"--seed={seed}", "--out=month")
        caught: Counter[tuple[int, int]] = Counter()
        for row in self.rows("month/events.csv"):
            if row["detail"] == "snap":
                visit = int((float(row["time"]) / DAY - FIRST_DAY - 0.5) / SERVICE) + 1
                caught[
                    MONITORS.index((round(float(row["x"]), 1), round(float(row["y"]), 1))), visit
                ] += 1
        visits = range(DAYS // SERVICE + 1)
        lines = [["number", "device", "x", "y", *(START + timedelta(SERVICE * n) for n in visits)]]
        for i, at in enumerate(MONITORS):
            lines.append([i + 1, "snap", *at, "set", *(caught[i, n] for n in visits[1:])])
        with open(self.folder / "log.csv", "w", newline="") as file:
            csv.writer(file).writerows(lines)
        counts = {
            float(row["time"]): int(row["count"]) for row in self.rows("month/populations.csv")
        }
        return counts[(FIRST_DAY + 0.5) * DAY], counts[max(counts)]

    def plan(self, scenario: str, out: str, *effort: str) -> None:
        self.ecotone(
            "place",
            scenario,
            "--device=snap",
            "--count=6",
            "--replicates=2",
            f"--out={out}",
            *effort,
        )

    def alive_under(self, plan: str, settings: str, seed: int) -> float:
        truth = self.truth(
            f"{{snap: {{place: {{table: {plan}/positions.csv}}}}}}", f"{settings}, burn_in: 7 day"
        )
        (self.folder / "trial.yaml").write_text(
            f"scenario: {truth}\nseed: {seed}\nreplicates: 8\nburn_in: 7 day\n"
            "outcomes: {alive: {mean: mouse.count, every: 1 h}}\n"
        )
        self.ecotone("study", "trial.yaml", "--out=trial")
        return statistics.mean(float(row["alive"]) for row in self.rows("trial/runs.csv"))


def print_hidden_nests(program: str, folder: Path, first_trial: int = 9201) -> None:
    site = Site(program, folder / "hidden-nests")
    site.plan("site.yaml", "blind")
    held: Counter[str] = Counter()
    gains = []
    print(
        "\n| Trial | First date | Inferred | Last date | Inferred | Blind plan | New plan |"
        "\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for trial in range(first_trial, first_trial + TRIALS):
        draw = random.Random(trial)
        site.hide_nests(draw)
        colony = f"room: {draw.randint(3, 6)}, uptake: {0.03 * 2 ** draw.uniform(-1, 1):.3f}"
        truths = site.trap_for_a_month(f"{colony}, founders: {draw.randint(15, 80)}", trial)
        found = json.loads(site.ecotone("catches", "site.yaml", "log.csv", "--out=found", "--json"))
        cells = []
        for name, truth in zip(("first", "last"), truths, strict=True):
            own = found["mouse"][name]
            held[name] += own["low"] <= truth <= own["high"]
            cells += [str(truth), "{median:.0f} ({low:.0f} to {high:.0f})".format(**own)]
        site.plan("found/inferred.yaml", "informed", "--rounds=4")
        now = f"{colony}, founders: {truths[1]}"
        blind, informed = (
            site.alive_under(plan, now, 10 * trial) for plan in ("blind", "informed")
        )
        gains.append(informed - blind)
        print(f"| {trial} |", " | ".join(cells), f"| {blind:.1f} | {informed:.1f} |", flush=True)
    mean, half = statistics.mean(gains), STUDENT_19 * statistics.stdev(gains) / TRIALS**0.5
    print(
        f"\nThe 90% interval held the first number in {held['first']} of {TRIALS}, "
        f"and the last in {held['last']}."
    )
    print(
        "The new plan less the blind one: "
        f"{mean:.2f} ({mean - half:.2f} to {mean + half:.2f}) mice alive."
    )


if __name__ == "__main__":
    print_hidden_nests(sys.argv[1], Path(sys.argv[2]))
