"""Verdicts are true: kinds, gaps, windows, seeds, and settings that could do nothing."""

import json
import math
import shutil
import statistics

from support import ROOT, Case, Page, is_long

KINDS = """
params: {calves: 6, risk: 0.01 /s}
world: {duration: 20 s}
species:
  calf:
    count: calves
    traits: {male: chance(0.5), reach: "normal(3 m, 1 m)"}
    drives: {marked: {jump_to: 1, when: happens(risk)}, fat: {start: 1, rate: 0.1, range: [0, 2]}}
    life: {dies: {fate: happens(risk)}}
    motion: {speed: 2}
  hare: {life: {breeds: {rate: risk}}}
measures: {reach: "mean(calf, reach)"}
"""


class Studies(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "cases" / "verdicts", self.folder, dirs_exist_ok=True)

    def study(self, text, *words):
        name = text if text.endswith(".yaml") else self.write("t.yaml", text)
        self.said = self.ecotone("study", name, "--out", "o", "--force", *words).stdout
        self.page = Page(self.read("o/report.html")).text
        return {(row["condition"], row["outcome"]): row for row in self.rows("o/summary.csv")}

    def verdicts(self):
        return [row["verdict"] for row in self.rows("o/claims.csv")]

    def test_kind_unit_and_bounds_follow_from_the_definition(self):
        expected = {
            "final: hare.count": ("count", "", 0, math.inf),
            "final: calf.count": ("count", "", 0, 6),
            "events: death": ("count", "", 0, 6),
            "final: calf.count > 5": ("yes_or_no", "", 0, 1),
            "final: 'most(calf, marked)'": ("yes_or_no", "", 0, 1),
            "final: 'total(calf, male)'": ("count", "", 0, 6),
            "final: 'mean(calf, marked)'": ("quantity", "", 0, 1),
            "final: 'count(calf, male) / calf.count'": ("quantity", "", 0, 1),
            "mean: calf.count": ("quantity", "", 0, 6),
            "final: reach": ("quantity", "m", -math.inf, math.inf),
            "final: 'mean(calf, speed)'": ("quantity", "m/s", 0, math.inf),
            "final: 'most(calf, age)'": ("time", "s", 0, math.inf),
            "final: 'most(calf, age) / 60'": ("quantity", "", 0, math.inf),
            "time_until: calf.count < 6": ("time", "s", 0, 20),
        }
        outcomes = "".join(f"\n  o{i}: {{{text}}}" for i, text in enumerate(expected))
        self.write("s.yaml", KINDS)
        for risk in (0, 0.002, 0.05):
            rows = self.study(f"scenario: s.yaml\nset: {{risk: {risk}}}\noutcomes:{outcomes}")
            for row, (text, (kind, unit, least, most)) in zip(
                rows.values(), expected.items(), strict=True
            ):
                with self.subTest(text, risk=risk):
                    self.assertEqual((row["kind"], row["unit"]), (kind, unit))
                    self.assertTrue(least <= float(row["low"]) <= float(row["high"]) <= most, row)
        self.assertEqual([rows["all", "o0"][end] for end in ("low", "high")], ["0", "inf"])

    def test_seeds_that_agree_prove_no_sameness(self):
        self.study("yes-no.yaml")
        self.assertEqual(self.verdicts(), ["unclear", "unclear"])
        self.assertAlmostEqual(float(self.rows("o/claims.csv")[0]["high"]), 1 - 0.025**0.1)

    def test_seeds_that_agree_inside_the_bounds_prove_none_either(self):
        self.write("s.yaml", """
            params: {p: 0}
            world: {duration: 50 s}
            species:
              deer: {count: 1, traits: {ill: chance(p)}, life: {dies: {fate: "age > if(ill, 20 s, 45 s)"}}}
              tick: {count: 1, active: deer.count > 0, drives: {blood: {rate: 0.01 /s}}}
        """)  # fmt: skip
        design = "design: {conditions: {a: {p: 0.0001}, b: {p: 0.001}}}"
        for outcome in (
            "time_until: deer.count < 1",
            "mean: deer.count",
            "final: 'most(tick, blood)'",
        ):
            claim = "claims: {claim: c, outcome: o, in: b, against: a, expect: same, margin: 0.01}"
            rows = self.study(
                f"scenario: s.yaml\n{design}\noutcomes: {{o: {{{outcome}}}}}\n{claim}"
            )
            self.assertEqual(self.rows("o/effects.csv")[0]["difference"], "0")
            self.assertLess(float(rows["a", "o"]["low"]), float(rows["a", "o"]["mean"]))
            self.assertEqual(self.verdicts(), ["unclear"], outcome)

    def test_deaths_are_bounded_by_the_species_that_is_asked_about(self):
        self.write("s.yaml", """
            world: {duration: 30 s}
            species:
              calf: {count: 6, life: {dies: {cold: happens(0.1)}}}
              cow: {count: 50, life: {dies: {age: happens(0.001)}}}
        """)  # fmt: skip
        outcomes = "{a: {events: death, species: calf}, b: {events: death, detail: cold}}"
        for row in self.study(f"scenario: s.yaml\noutcomes: {outcomes}").values():
            self.assertTrue(float(row["mean"]) < float(row["high"]) <= 6, row)

    def test_a_mark_must_be_of_the_outcomes_kind(self):
        self.write("s.yaml", KINDS)
        head = "scenario: s.yaml\noutcomes: {t: {time_until: calf.count < 6}}\n"
        study = self.write("t.yaml", head + "claims: {claim: c, outcome: t, at_least: 2 m}")
        self.assertIn("`at_least` must be a time", self.refusal("study", study))

    def test_times_that_few_runs_reach_settle_only_which_is_sooner(self):
        """The true means are 1,000 s and 100 s, and the runs last 20 s."""
        self.write("s.yaml", KINDS)
        marks = ("expect: same, margin: 5 s", "statistic: ratio, at_least: 2", "expect: higher")
        claims = "".join(f"\n- {{claim: c, outcome: t, in: a, against: b, {m}}}" for m in marks)
        self.study(
            "scenario: s.yaml\nset: {calves: 1}\nreplicates: 300\n"
            "design: {conditions: {a: {risk: 0.001}, b: {risk: 0.01}}}\n"
            f"outcomes: {{t: {{time_until: calf.count < 1}}}}\nclaims:{claims}"
        )
        self.assertEqual(self.verdicts(), ["unclear", "unclear", "holds"])

    def test_a_claim_over_samples_counts_each_sample(self):
        self.write("s.yaml", KINDS)
        self.study(
            "scenario: s.yaml\ndesign: {latin_hypercube: {risk: [0, 0.001]}, samples: 40}\n"
            "outcomes: {n: {final: calf.count}}\nclaims: {claim: c, outcome: n, at_least: 5}",
            "--replicates=2",
        )
        claim, counts = self.rows("o/claims.csv")[0], [int(r["n"]) for r in self.rows("o/runs.csv")]
        self.assertEqual((claim["verdict"], claim["seeds"]), ("holds", "40"))
        self.assertAlmostEqual(float(claim["estimate"]), statistics.mean(counts))

    def test_a_window_is_finished_after_the_stop_or_marked(self):
        rows = self.study("stopped.yaml")
        self.assertEqual(rows["all", "mean_n"]["mean"], "10")
        self.assertEqual(self.rows("o/runs.csv")[0]["steps"], "6")
        self.assertIn("6 years", self.said)
        head = "scenario: five-years.yaml\nstop_when: lynx.count == 0\n"
        rows = self.study(head + "outcomes: {n: {mean: lynx.count}}")
        self.assertEqual(rows["all", "n"]["cut_short"], "10")
        for text in (self.said, self.page):
            self.assertIn("cut short by stop_when in 10 of 10 runs", text)
        claim = "claims: [{claim: c, outcome: n, at_least: 1}]"
        rows = self.study(head + "outcomes: {n: {mean: lynx.count, to: 60 years}}\n" + claim)
        self.assertEqual((rows["all", "n"]["mean"], self.verdicts()), ("", ["unclear"]))
        self.assertIn("10 were cut short before the window's end", self.said)

    def test_missing_and_censored_runs_show_wherever_a_figure_does(self):
        rows = self.study("missing.yaml")
        known, never = rows["fast", "u"]["runs"], rows["slow", "t"]["censored"]
        for text in (self.said, self.page):
            self.assertIn(f"only {known} of 50 runs have a value", text)
            self.assertIn(f"never reached in {never} of 50 runs, so times count up to 100 s", text)
        self.assertIn("Kaplan-Meier", self.page)
        lacking = sum(int(rows[name, "u"]["missing"]) for name in ("slow", "fast"))
        self.assertEqual(self.rows("o/effects.csv")[1]["missing"], str(lacking))
        self.study(
            self.read("missing.yaml") + "claims: [{claim: c, outcome: u, in: fast, at_least: 0}]"
        )
        self.assertIn(f"expected at least 0; only {known} of 50 runs", self.said)
        self.assertEqual(self.rows("o/claims.csv")[0]["missing"], rows["fast", "u"]["missing"])

    def correlation(self, more):
        self.study(self.read("one-seed.yaml") + more)
        return self.rows("o/sensitivity.csv")[0]

    @is_long
    def test_a_sampled_design_allows_for_the_seed(self):
        """The restricted time's mean and variance have closed forms, and so has the correlation."""
        rates = [0.0001 + 0.0019 * (i + 0.5) / 1000 for i in range(1000)]
        means = [(1 - math.exp(-100 * r)) / r for r in rates]
        squares = [2 * (1 - math.exp(-100 * r) * (1 + 100 * r)) / r**2 for r in rates]
        spread = math.sqrt(statistics.mean(squares) - statistics.mean(means) ** 2)
        truth = statistics.covariance(rates, means) / statistics.stdev(rates) / spread
        found = [self.correlation(f"seed: {1000 * seed + 1}") for seed in range(12)]
        self.assertGreaterEqual(sum(float(f["low"]) < truth < float(f["high"]) for f in found), 10)
        self.assertEqual(len({row["seed"] for row in self.rows("o/runs.csv")}), 100)
        self.assertIn(f"never reached in {found[-1]['censored']} of 100 runs", self.said)
        self.assertEqual(self.correlation("pair_seeds: true")["low"], "")
        self.assertIn("the same one seed", self.said)
        shared = self.correlation("pair_seeds: true\nreplicates: 40")
        self.assertGreater(float(shared["high"]) - float(shared["low"]), 0.1)

    @is_long
    def test_whole_studies_with_a_known_truth(self):
        """Each of 200 agents is a study of its own, from the scenario to the verdict."""
        traits = {
            "rare": ("chance(if(b, 0.1, 0.01))", "final: 'most(a, rare, k == {k})'", 0.09),
            "clump": (
                "floor(exponential(5 + 10 * b))",
                "final: 'most(a, clump, k == {k})'",
                1 / math.expm1(1 / 15) - 1 / math.expm1(1 / 5),
            ),
            "wait": (
                "ceil(exponential(30 - 25 * b))",
                "time_until: 'time >= most(a, wait, k == {k})'",
                sum(math.exp(-t / 5) - math.exp(-t / 30) for t in range(6)),
            ),
        }
        self.write("s.yaml", json.dumps({
            "params": {"b": 0},
            "world": {"size": 300, "duration": 6},
            "species": {"a": {"count": 200, "place": {"point": ["index", 0]}, "traits": {"k": "round(x)", **{name: own[0] for name, own in traits.items()}}}},
        }))  # fmt: skip
        for name, (_, outcome, truth) in traits.items():
            outcomes = "".join(f"\n  o{k}: {{{outcome.format(k=k)}}}" for k in range(200))
            marks = [
                f"at_least: {truth + 1e-9}",
                f"at_most: {truth - 1e-9}",
                "expect: same, margin: 0.02",
            ]
            claims = "".join(
                f"\n- {{claim: c, outcome: o{k}, in: b, against: a, {mark}}}"
                for mark in marks
                for k in range(200)
            )
            design = "design: {conditions: {a: {}, b: {b: 1}}}\nseries: {}\nreplicates: 12"
            self.study(f"scenario: s.yaml\n{design}\noutcomes:{outcomes}\nclaims:{claims}")
            for first in range(0, 600, 200):  # every one of these claims is false
                self.assertLessEqual(self.verdicts()[first : first + 200].count("holds"), 16, name)


class LateSettings(Case):
    SCENARIO = """
        params: {n: 5, pace: 1, later: 2, when: 3 s, zeal: 1, ripe: 0, gene: 1, spot: 5}
        world: {duration: 20 s}
        species:
          a: {count: n, traits: {own: {value: pace, doc: Not zeal.}}, motion: {speed: own * zeal}}
          b:
            count: 1
            place: {point: [spot, 5]}
            traits: {own: ripe, kept: gene}
            life: {breeds: {rate: 0.01, young: {kept: parent.kept}}}
        timeline: [{at: when, release: a, count: later}]
        measures: {share: a.count / n}
    """

    def test_between_branches(self):
        self.write("s.yaml", self.SCENARIO)
        study = self.write("t.yaml", "scenario: s.yaml\nbranch: true\nburn_in: 5 s\nreplicates: 1")
        spent = {"pace": "a trait", "gene": "a trait", "spot": "start", "later": "has passed"}
        for name, why in spent.items():
            self.assertIn(why, self.refusal("study", study, f"--vary={name}=1,2"))
        for name, when in (("zeal", 3), ("ripe", 3), ("pace", 9), ("later", 9)):
            self.ecotone("study", study, f"--vary={name}=1,2", f"--set=when={when}", "--force")

    def test_after_a_snapshot(self):
        self.summary(self.write("s.yaml", self.SCENARIO), "--time=5s", "--save=s")
        for setting in ("n=9", "pace=2", "later=3", "when=4s"):
            self.assertIn(
                "would change nothing", self.refusal("run", "--load=s", f"--set={setting}")
            )
        self.assertFalse((self.folder / "results").exists())
        for setting in ("n=5", "zeal=2", "ripe=1"):
            self.summary("--load=s", f"--set={setting}")
