"""Scenarios that nobody would write run too, with one hash. ECOTONE_SEEDS=500 tries more."""

import itertools
import os

from random_scenario import scenario_of
from support import Case

SEEDS = range(int(os.environ.get("ECOTONE_SEEDS", "12")))
STEPS = 12


class RandomScenarios(Case):
    def test_one_hash_at_any_threads_and_width_and_across_a_snapshot(self):
        widths, shared = self.widths(), 0
        for seed in SEEDS:
            with self.subTest(f"python3 random_scenario.py {seed}"):
                words = [self.write("s.json", scenario_of(seed)), "--seed", seed]
                plain = self.summary(*words, "--steps", STEPS, "--threads", 1)
                shared += max(plain["populations"].values()) > 2048
                for width, threads in zip(widths, itertools.cycle([3, 2, 7])):
                    options = ["--steps", STEPS, "--threads", threads]
                    run = self.summary(*words, *options, env={"ECOTONE_SIMD": width})
                    self.assertEqual(run["hash"], plain["hash"], (width, threads))
                self.summary(*words, "--steps", 5, "--save=half", "--out=out", "--force")
                rest = self.summary("--load", "half", "--steps", STEPS - 5)
                self.assertEqual(rest["hash"], plain["hash"])
        self.assertGreater(shared, len(SEEDS) / 5, "too few have a crowd for threads to share")
