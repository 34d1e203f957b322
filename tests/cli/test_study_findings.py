"""What a study finds, against closed forms and against sums done here from its runs."""

import itertools
import json
import math
import shlex
import sqlite3
import statistics

from support import Case, Page

T9 = 2.262157  # Student's t at 9 degrees of freedom

# y is p + 2 q + noise, where the noise has a part that all conditions of a seed share.
LINEAR = """
params: {p: 0, q: 0, r: {value: 0, whole: true}}
species: {a: {count: 1, traits: {shared: 'normal(0, 5)', own: 'normal(0, 1)'}}}
measures: {y: '100 + p + 2 * q + mean(a, shared + p * own / 10)', exact: 3 * p - 2 * q + 0 * r}
"""


class Findings(Case):
    def study(self, scenario, text, *words):
        self.write("s.yaml", scenario)
        self.write("study.yaml", f"scenario: s.yaml\n{text}")
        self.ecotone("study", "study.yaml", "--out", "o", "--force", *words)
        return self.rows("o/runs.csv")

    def assert_interval(self, row, key, values):
        half = T9 * statistics.stdev(values) / math.sqrt(len(values))
        for name, offset in ((key, 0), ("low", -half), ("high", half)):
            self.assertAlmostEqual(float(row[name]), statistics.mean(values) + offset, 5)

    def test_a_grid_its_means_and_its_paired_effects(self):
        runs = self.study(
            LINEAR, "steps: 0\ndesign: {grid: {p: [0, 1], q: {from: 0, to: 0.6, count: 3}}}"
        )
        self.assertEqual(
            list(runs[0])[:8], ["run", "condition", "seed", "status", "hash", "p", "q", "final_a"]
        )
        cells = itertools.product(range(1, 11), ["0", "1"], ["0", "0.3", "0.6"])
        self.assertEqual([(int(r["seed"]), r["p"], r["q"]) for r in runs], list(cells))
        y = [float(run["y"]) for run in runs]
        self.assertEqual(len(set(y[::6])), 10)
        summary = [row for row in self.rows("o/summary.csv") if row["outcome"] == "y"]
        self.assert_interval(summary[4], "mean", y[4::6])
        effect = next(
            row for row in self.rows("o/effects.csv") if (row["outcome"], row["in"]) == ("y", "p=1")
        )
        self.assert_interval(
            effect,
            "difference",
            [(sum(y[i + 3 : i + 6]) - sum(y[i : i + 3])) / 3 for i in range(0, 60, 6)],
        )
        database = sqlite3.connect(self.folder / "o" / "results.sqlite")
        self.assertAlmostEqual(
            database.execute("SELECT avg(y) FROM runs").fetchone()[0], statistics.mean(y)
        )
        database.close()

    def test_each_verdict_can_be_reached(self):
        pair = "in: more, against: base"
        claims = {
            f"{pair}, expect: higher": "holds",
            f"{pair}, expect: lower": "fails",
            f"{pair}, expect: same, margin: 2": "holds",
            f"{pair}, expect: same, margin: 0.5": "fails",
            f"{pair}, expect: same, margin: 1": "unclear",
            f"{pair}, statistic: ratio, expect: same, margin: 2%": "holds",
            f"{pair}, statistic: ratio, at_least: 2": "fails",
            "in: base, against: twin, expect: higher": "fails",
            "in: {p: 0}, at_least: 90, at_most: 110": "holds",
            "in: base, at_least: 100": "unclear",
            "statistic: spread, at_most: 1": "fails",
            "statistic: relative_spread, at_most: 20%": "holds",
        }
        listed = "".join(f"\n- {{claim: c, outcome: y, {claim}}}" for claim in claims)
        text = f"steps: 0\ndesign: {{conditions: {{base: {{}}, more: {{p: 1}}, twin: {{}}}}}}\nclaims: {listed}"
        self.study(LINEAR, text)
        self.assertEqual(
            [row["verdict"] for row in self.rows("o/claims.csv")], list(claims.values())
        )
        self.study(LINEAR, text, "--replicates", 1)
        self.assertEqual({row["verdict"] for row in self.rows("o/claims.csv")}, {"unclear"})

    def test_ten_yeses_do_not_make_a_certainty(self):
        claims = ", ".join(
            f"{{claim: c, outcome: ok, at_least: {least}}}" for least in (0.69, 0.99)
        )
        self.study(LINEAR, f"steps: 0\noutcomes: {{ok: {{final: y > 0}}}}\nclaims: [{claims}]")
        self.assertEqual(
            [row["verdict"] for row in self.rows("o/claims.csv")], ["holds", "unclear"]
        )
        self.assertAlmostEqual(float(self.rows("o/summary.csv")[0]["low"]), 0.025 ** (1 / 10))

    def test_intervals_cover_a_known_mean_95_times_in_100(self):
        """The `index`th draw of each seed is independent of the others, so each condition is a trial."""
        scenario = (
            "params: {k: 0}\nspecies: {a: {count: 1500, place: {point: [index / 100, 0]}, "
            "traits: {v: 'normal(7, 2)'}}}\nmeasures: {m: 'mean(a, v, abs(x * 100 - k) < 0.5)'}"
        )
        self.study(
            scenario,
            "steps: 0\nreplicates: 5\ndesign: {grid: {k: {from: 0, to: 1499, count: 1500}}}",
        )
        rows = [row for row in self.rows("o/summary.csv") if row["outcome"] == "m"]
        covered = statistics.mean(float(row["low"]) <= 7 <= float(row["high"]) for row in rows)
        self.assertAlmostEqual(covered, 0.95, delta=0.02)

    def indices(self):
        rows = self.rows("o/sensitivity.csv")
        return {(row["outcome"], row["parameter"], row["index"]): row for row in rows}

    def test_sobol_indices_of_the_ishigami_function(self):
        scenario = "params: {a: 0, b: 0, c: 0}\nspecies: {s: {}}\nmeasures: {y: 1000 + sin(a) + 7 * sin(b)^2 + 0.1 * c^4 * sin(a)}"
        ranges = ", ".join(f"{name}: [-180 deg, 180 deg]" for name in "abc")
        self.study(scenario, f"steps: 0\ndesign: {{sobol: {{{ranges}}}, samples: 4000}}")
        first, second, both = (
            (1 + 0.1 * math.pi**4 / 5) ** 2 / 2,
            49 / 8,
            0.01 * math.pi**8 * 8 / 225,
        )
        shares = {"first_order": [first, second, 0], "total": [first + both, second, both]}
        indices = self.indices()
        for (index, values), (i, name) in itertools.product(shares.items(), enumerate("abc")):
            row, truth = indices["y", name, index], values[i] / (first + second + both)
            self.assertAlmostEqual(float(row["estimate"]), truth, delta=0.02)
            self.assertTrue(float(row["low"]) <= truth <= float(row["high"]))
            self.assertLess(float(row["high"]) - float(row["low"]), 0.1)

    def test_morris_finds_the_slopes_of_a_plane(self):
        runs = self.study(
            LINEAR, "steps: 0\ndesign: {morris: {p: [0, 2], q: [1, 5], r: [0, 9]}, trajectories: 7}"
        )
        self.assertEqual(len(runs), 28)
        indices = self.indices()
        for name, effect in (("p", 6), ("q", -8), ("r", 0)):
            for index, value in (("mu", effect), ("mu_star", abs(effect)), ("sigma", 0)):
                self.assertAlmostEqual(float(indices["exact", name, index]["estimate"]), value)

    def test_a_latin_hypercube_has_one_point_in_each_slice(self):
        runs = self.study(
            LINEAR,
            "steps: 0\ndesign: {latin_hypercube: {p: [0, 300], q: [0, 300], r: [1, 3]}, samples: 300}",
        )
        p, q, exact = ([float(run[name]) for run in runs] for name in ("p", "q", "exact"))
        for values in (p, q):
            self.assertEqual(sorted(map(int, values)), list(range(300)))
        self.assertEqual(sorted(run["r"] for run in runs), sorted("123" * 100))
        self.assertLess(abs(statistics.correlation(p, q)), 0.2)
        found = self.indices()["exact", "q", "correlation"]
        self.assertAlmostEqual(float(found["estimate"]), statistics.correlation(q, exact))

    def test_outcomes_agree_with_the_run_done_alone(self):
        text = """
set: {size: 600, release_at: 10}
design: {grid: {predator_count: [0, 8]}}
seeds: [-3]
time: 900 s
burn_in: 50 s
stop_when: prey.count <= 40
outcomes:
  left: {final: prey.count}
  order: {mean: prey_polarisation, from: 60, to: 90}
  fewest: {least: prey_groups, to: 200}
  kills: {events: kill, species: predator}
  none: {events: kill, other_species: predator}
  bursts: {burstiness: kill}
  wait: {time_until: events.kill >= 30}
"""
        calm, run = self.study("like: hunt", text)
        self.assertEqual(
            [calm[k] for k in ("wait", "wait_reached", "bursts", "time")], ["", "0", "", "900"]
        )
        waits = [row for row in self.rows("o/summary.csv") if row["outcome"] == "wait"]
        self.assertEqual((waits[0]["mean"], waits[0]["censored"]), ("850", "1"))

        command = shlex.split(self.ecotone("study", "study.yaml", "--show-run", 1).stdout)
        self.assertEqual(self.summary(*command[2:], "--out", "alone")["hash"], run["hash"])
        times = [float(r["time"]) for r in self.rows("alone/events.csv") if r["event"] == "kill"]
        gaps = [b - a for a, b in itertools.pairwise(t for t in times if t > 50)]
        spread, mean, measures = (
            statistics.stdev(gaps),
            statistics.mean(gaps),
            self.rows("alone/measures.csv"),
        )
        expected = {
            "left": 100 - len(times),
            "time": times[59],
            "kills": len(gaps) + 1,
            "none": 0,
            "bursts": (spread - mean) / (spread + mean),
            "wait": times[29] - 50,
            "order": statistics.mean(float(r["prey_polarisation"]) for r in measures[61:91]),
            "fewest": min(float(r["prey_groups"]) for r in measures[50:201]),
        }
        for name, value in expected.items():
            self.assertAlmostEqual(float(run[name]), value, 9, name)

    def test_a_time_never_reached_settles_only_what_it_can(self):
        claims = {
            "at_least: 5": "holds",
            "at_most: 5": "fails",
            "at_most: 60": "unclear",
            "at_least: 45": "unclear",
        }
        text = (
            "time: 100 s\nstop_when: time >= 10\noutcomes: {t: {time_until: a.count == 0}}\nclaims:"
        )
        self.study(LINEAR, text + "".join(f"\n- {{claim: c, outcome: t, {c}}}" for c in claims))
        self.assertEqual(
            [row["verdict"] for row in self.rows("o/claims.csv")], list(claims.values())
        )
        self.assertEqual(self.rows("o/summary.csv")[0]["mean"], "10")

    def test_a_branch_changes_only_what_its_condition_names(self):
        text = "steps: 6\nburn_in: 3\nbranch: true\ndesign: {conditions: {control: {}, b: {p: 2}}}"
        runs = self.study(LINEAR + "timeline: [{at: 1, set: {p: 5}}]", text, "--replicates", 1)
        self.assertEqual([run["exact"] for run in runs], ["15", "6"])
        self.write("t.yaml", "scenario: starter\nburn_in: 9\nbranch: true")
        for name in ("herd_size", "hunter_at"):
            self.assertIn("between branches", self.refusal("study", "t.yaml", f"--vary={name}=1,2"))

    def test_conditions_branch_from_one_burn_in(self):
        text = "design: {grid: {radius: [15, 3]}}\nreplicates: 2\nsteps: 30\nburn_in: 20 s\nbranch: true"
        runs = self.study("like: flocking", text)
        self.write("cue.yaml", "like: flocking\ntimeline: [{at: 20 s, set: {radius: 3}}]")
        for run, scenario in zip(runs, ["flocking", "cue.yaml"] * 2, strict=True):
            self.assertEqual(
                run["hash"], self.summary(scenario, "--steps", 30, "--seed", run["seed"])["hash"]
            )
        first, second = self.ecotone("study", "study.yaml", "--show-run", 3).stdout.split("&&")
        self.ecotone(*shlex.split(first)[1:])
        self.assertEqual(self.summary(*shlex.split(second)[2:])["hash"], runs[3]["hash"])

    def test_users_text_stays_text(self):
        name = '=1+1, "<img src=x>"; DROP TABLE runs'
        study = {
            "scenario": "flocking",
            "title": name,
            "steps": 2,
            "design": {"conditions": {name: {}, "b": {"radius": 2}}},
            "outcomes": {"select": {"final": "bird.count", "doc": name}},
            "series": {name: "polarisation"},
            "claims": [
                {"claim": name, "published": name, "outcome": "select", "in": name, "at_least": 1}
            ],
        }
        self.ecotone(
            "study", self.write("study.json", json.dumps(study)), "--out", "file:it's ?a %b"
        )
        self.assertEqual(self.rows("file:it's ?a %b/runs.csv")[0]["condition"], "'" + name)
        page = Page(self.read("file:it's ?a %b/report.html"))
        self.assertNotIn("img", page.tags)
        self.assertGreater(page.text.count(name), 8)
        self.assertNotRegex(" ".join(page.attributes["d"]), "nan|inf")

    def test_mistakes_are_placed_and_explained(self):
        claim = "design: {grid: {p: [0, 1]}}\nclaims: [{claim: c, outcome: y, "
        cases = {
            "replicats: 3": "2:1: error: unknown key `replicats`; did you mean `replicates`?",
            "design: {grid: {pp: [1]}}": "2:17: error: there is no parameter `pp`",
            "design: {grid: {r: [1, 1.5]}}": "2:24: error: `r` must be a whole number",
            "design: {grid: {p: [1, 1.0]}}": "twice",
            "design: {sobol: {p: [2, 1]}}": "wrong way round",
            "design: {sobol: {p: [0, 1]}, samples: 1e9}": "the limit is",
            "seeds: [1, 2, 1]": "2:15: error: this seed is listed twice",
            "seeds: [1]\nreplicates: 2": "not both",
            "set: {p: 1}\ndesign: {grid: {p: [1]}}": "cannot also be set",
            "branch: true": "needs a `burn_in`",
            "outcomes: {o: {final: yy}}": "2:23: error: the name `yy` is unknown",
            "outcomes: {o: {events: kill}}": "no `kill` events",
            "outcomes: {Seed: {final: y}}": "already has a column",
            claim + "in: {p: 1}, against: {p: 0}, expect: same}]": "`margin` go together",
            claim + "in: {p: 2}, at_least: 0}]": "no condition has `p` at 2",
            claim + "expect: lower}]": "needs `against`",
        }
        self.write("s.yaml", LINEAR)
        for text, message in cases.items():
            with self.subTest(text):
                self.assertIn(
                    message,
                    self.refusal("check", self.write("t.yaml", f"scenario: s.yaml\n{text}")),
                )
        self.assertIn(
            "--vary p=1,x: error: `x` is not a number",
            self.refusal("study", "s.yaml", "--vary", "p=1,x"),
        )
        self.assertIn("ecotone study", self.refusal("run", "hunt-flocking"))
        self.assertIn("40 runs", self.ecotone("check", "hunt-flocking").stdout)
