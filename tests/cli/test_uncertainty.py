"""Studies of a scenario whose parameters are uncertain, where the truth has a closed form."""

import json
import shlex
import statistics

from support import Case, Page

NORMALS = [statistics.NormalDist().inv_cdf((i + 0.5) / 200) for i in range(200)]

# The mean of `size` is a * scale, with a standard deviation of 1 * scale from `a` and 1 from chance.
SCENARIO = f"""
params: {{a: 10, twice: 20, scale: 1}}
world: {{step: 1 s, duration: 2 s}}
species: {{vole: {{count: 1, traits: {{size: "normal(a * scale, 1)"}}}}}}
measures:
  size: mean(vole, size)
  gap: twice - 2 * a
  clock: {{value: time / 1 s, in_studies: mean}}
uncertainty:
  a: {{estimate: 10, draws: {[10 + z for z in NORMALS]}}}
  twice: {{estimate: 20, draws: {[2 * (10 + z) for z in NORMALS]}}}
"""


class Uncertainty(Case):
    def study(self, *words, scenario="s.yaml"):
        self.write("s.yaml", SCENARIO)
        self.said = self.ecotone("study", scenario, "--out=o", "--force", *words).stdout
        return self.rows("o/runs.csv")

    def reach(self, table, outcome):
        row = next(row for row in self.rows(f"o/{table}.csv") if row["outcome"] == outcome)
        return (float(row["high"]) - float(row["low"])) / 2

    def test_many_seeds_leave_the_uncertainty_and_not_the_chance(self):
        self.study("--vary=scale=1,3", "--replicates=1000")
        self.assertAlmostEqual(self.reach("summary", "size"), 1.96, delta=0.25)
        self.assertAlmostEqual(self.reach("effects", "size"), 2 * 1.96, delta=0.4)
        for text in self.said, Page(self.read("o/report.html")).text:
            self.assertIn("the uncertainty of a, twice, from 500 draws", text)

    def test_conditions_share_a_draw_and_parameters_keep_their_correlation(self):
        runs = self.study("--vary=scale=1,3")
        drawn = [run["drawn_a"] for run in runs]
        self.assertEqual(drawn, [a for a in drawn[::4] for _ in range(4)])
        self.assertGreater(len(set(drawn)), 15)
        self.assertLess(max(abs(float(run["gap"])) for run in runs), 1e-9)
        self.assertEqual({run["clock"] for run in runs}, {"1.5"})
        command = shlex.split(self.ecotone("study", "o", "--show-run=7").stdout)
        alone = self.ecotone(*command[1:], "--no-files", "--json").stdout
        self.assertEqual(json.loads(alone)["hash"], runs[7]["hash"])

    def test_a_parameter_that_is_given_a_value_is_held(self):
        self.write("own.yaml", "like: s.yaml\nparams: {a: 3}")
        for words, scenario in (
            (["--set=a=3"], "s.yaml"),
            (["--vary=a=3"], "s.yaml"),
            ([], "own.yaml"),
        ):
            for run in self.study("--replicates=4", *words, scenario=scenario):
                self.assertAlmostEqual(float(run["drawn_twice"]) - float(run["gap"]), 6)
            self.assertIn("the uncertainty of twice,", self.said)
        self.write("t.yaml", "scenario: s.yaml\ndesign: {conditions: {fit: {}, low: {a: 3}}}")
        fit, low = self.study(scenario="t.yaml")[:2]
        self.assertAlmostEqual(float(fit["gap"]), 0)
        self.assertAlmostEqual(float(low["drawn_twice"]) - float(low["gap"]), 6)
        self.assertEqual(low["drawn_a"], "")
        self.write("exact.yaml", "like: s.yaml\nuncertainty: null")
        self.assertNotIn("drawn_a", self.study(scenario="exact.yaml")[0])
        self.assertIn("The parameters are taken as exact", self.said)

    def test_one_draw_gives_no_interval(self):
        self.study("--replicates=3")
        self.assertEqual({row["low"] for row in self.rows("o/summary.csv")}, {""})
        self.assertIn("at least 4 replicates", self.said)

    def test_a_chance_of_extinction_that_the_data_leave_open_stays_open(self):
        self.write(
            "v.yaml",
            "params: {doomed: 0}\nworld: {step: 1 s, duration: 2 s}\n"
            "species: {vole: {count: 1, life: {dies: {fate: doomed > 0}}}}\n"
            "uncertainty: {doomed: {estimate: 0, draws: [0, 1]}}",
        )
        self.study("--viability=vole", "--replicates=200", scenario="v.yaml")
        end = self.rows("o/viability.csv")[-1]
        self.assertEqual((end["low"], end["high"]), ("0", "1"))

    def test_refusals(self):
        for entry, cause in {
            "b: {estimate: 1, draws: [1, 2]}": "no parameter `b`",
            "a: {estimate: 1, draws: [1, 7]}": "s.yaml:3:.*from 0 to 5",
            "a: {estimate: 1, draws: [1]}": "at least two",
            "a: {draws: [1, 2]}": "`estimate`",
        }.items():
            head = "params: {a: {value: 1, range: [0, 5]}}\nspecies: {vole: {count: a}}\n"
            self.write("s.yaml", f"{head}uncertainty: {{{entry}}}")
            self.assertRegex(self.refusal("check", "s.yaml"), cause)
