"""The same bits at every thread count and vector width, whatever is recorded."""

import itertools
import re

from support import BUILD, ROOT, SANITIZED, Case, is_long
from windows import WINDOWS, arguments

THREADS = [2, 7, 1]


def combinations(number, widths, recordings):
    """Threads, width and recording, for the scenario of that number.

    Each scenario gets every value of each; or under the sanitizers, only one combination.
    Either way, the scenarios between them have every combination.
    """
    if SANITIZED:
        every = list(itertools.product(recordings, widths, THREADS))
        return [every[number % len(every)][::-1]]
    turns = range(max(len(THREADS), len(widths)))
    return [
        (THREADS[(number + i) % 3], widths[i % len(widths)], recordings[(number + i) % 2])
        for i in turns
    ]


class Hashes(Case):
    def test_every_shipped_scenario_has_a_window(self):
        folder = ROOT / "scenarios"
        shipped = {str(p.relative_to(folder).with_suffix("")) for p in folder.rglob("*.yaml")}
        self.assertEqual(shipped, set(WINDOWS))

    def test_one_hash_for_each_scenario(self):
        widths = self.widths()
        self.assertGreater(len(widths), 1)
        recordings = [[], ["--out", "out", "--force", "--tracks", 7]]
        lines = [f"One hash at 1, 2 and 7 threads; {', '.join(widths)}; with and without tracks:"]
        for number, (name, window) in enumerate(WINDOWS.items()):
            for threads, width, files in combinations(number, widths, recordings):
                words = [*arguments(name), "--threads", threads, *files]
                run = self.summary(*words, env={"ECOTONE_SIMD": width})
                self.assertEqual((run["threads"], run["simd"]), (threads, width))
                self.assertEqual(run["hash"], window["hash"], (width, words))
            for event in window["events"]:
                self.assertGreater(run["events"][event], 0, f"no {event} in the window of {name}")
            lines.append(f"  {name:<16} {run['hash']}")
        (BUILD / "tests" / "hashes.txt").write_text("\n".join(lines) + "\n")

    def test_a_grid_has_one_hash_and_survives_a_snapshot(self):
        words = ["deer", "--set=grid=1", "--set=predator_at=0", "--set=sight=100"]
        hashes = {
            self.summary(*words, "--steps", 200, env={"ECOTONE_SIMD": width})["hash"]
            for width in self.widths()
        }
        self.summary(*words, "--steps", 105, "--save", "half")
        self.assertEqual(hashes, {self.summary("--load", "half", "--steps", 95)["hash"]})

    def test_seeds_differ_and_take_64_bits(self):
        seeds = ["0", "1", str(2**32 + 1), "-8795449841720950000", str(2**64 - 1)]
        runs = [self.summary("flocking", "--steps", 0, "--seed", seed) for seed in seeds]
        self.assertEqual([run["seed"] for run in runs], seeds)
        self.assertEqual(len({run["hash"] for run in runs}), len(seeds))
        self.assertIn("64 bits", self.refusal("run", "flocking", "--seed", 2**64))

    def test_measures_change_nothing(self):
        self.write(
            "more.yaml",
            "like: hunt\nmeasures: {a: 'mean(prey, danger.distance / 0)', b: milling(prey)}",
        )
        words = ["more.yaml", *arguments("hunt")[1:], "--out", "out"]
        self.assertEqual(self.summary(*words)["hash"], WINDOWS["hunt"]["hash"])

    @is_long
    def test_every_parameter_of_hunt_changes_the_run(self):
        base = {"prey_count": 300, "predator_count": 12, "release_at": 4, "size": 700}
        base |= {"teamwork": 1, "fear": 1, "handling_time": 4, "endurance": 40, "variation": 0.1}
        self.check_every_parameter("hunt", 100, base)

    @is_long
    def test_every_parameter_of_island_changes_the_run(self):
        base = {"prey_count": 60, "size": 200, "prey_sight": 8, "call_range": 20, "hunters": 6}
        base |= {"drought_at": "40s", "fertility": "1/min", "predator_life_expectancy": "1200s"}
        base |= {"appetite": 0.6, "hunting_time": "35s", "resting_time": "20s"}
        # A predator is hurt only by starving, which takes longer than this.
        self.check_every_parameter(
            "island", 500, base, idle={"predator_regeneration"}, to={"size": 210}
        )

    def check_every_parameter(self, name, steps, base, idle=frozenset(), to=None):
        words = [name, "--steps", steps, *(f"--set={k}={v}" for k, v in base.items())]
        plain = self.summary(*words)
        listing = self.ecotone("check", name).stdout
        written = dict(re.findall(r"^  (\w+) +[\d.]+ (\S*)", listing, re.M))
        base_units = {"min": "s", "day": "s", "/min": "/s", "deg/s": "rad/s"}
        for name, value in plain["parameters"].items():
            if name in idle:
                continue
            with self.subTest(name):
                changed = value // 2 if isinstance(value, int) else value / 2
                changed = (to or {}).get(name, changed if value else 1)
                unit = base_units.get(written[name], "")
                self.assertNotEqual(
                    self.summary(*words, f"--set={name}={changed}{unit}")["hash"], plain["hash"]
                )
