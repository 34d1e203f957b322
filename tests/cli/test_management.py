"""Chance that the whole world shares, and management that responds."""

import math
import statistics

from population_support import Population


def herd(timeline, duration="1 s", rest="", count=4000):
    return f"""
world: {{size: 100 m, step: 1 s, duration: {duration}}}
zones: {{park: {{box: [50 m, 100 m], centre: [25 m, 50 m]}}, pen: {{circle: 5 m, centre: [90, 90]}}}}
species:
  a:
    count: {count}
    drives: {{sick: {{jump_to: 1, when: id < 100 * time}}, immune: {{}}}}
    life: {{sexes: true}}
timeline: {timeline}
{rest}
"""


class Draws(Population):
    def test_each_has_its_distribution(self):
        def poisson(mean, k):
            return math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))

        cases = {
            "poisson(0.3) == 0": poisson(0.3, 0),
            "poisson(4) == 6": poisson(4, 6),
            "poisson(50) < 45": sum(poisson(50, k) for k in range(45)),
            "poisson(1e6) < 1e6 - 1000": 0.1586,
            "binomial(10, 0.8) == 7": math.comb(10, 7) * 0.8**7 * 0.2**3,
            "binomial(400, 0.01) == 0": 0.99**400,
            "beta(2, 1) < 0.5": 0.25,
            "beta(0.5, 0.5) < 0.1": 2 / math.pi * math.asin(math.sqrt(0.1)),
            "beta(0.01, 0.03) > 0.5": 0.25,
            "gamma(2, 3) > 6": 3 * math.exp(-2),
        }
        text = {"species": {"a": {"count": 20000, "traits": {f"t{i}": c for i, c in enumerate(cases)}}}}  # fmt: skip
        text["measures"] = {f"m{i}": f"total(a, t{i})" for i in range(len(cases))}
        for count, (case, chance) in zip(self.measures(str(text), "--steps=0").values(), cases.items(), strict=True):  # fmt: skip
            with self.subTest(case):
                self.assert_share(count, 20000, chance)


class Chances(Population):
    YEARS = """
world: {step: STEP, duration: 4000 year, record_every: 1 year}
chances: {year: {autocorrelation: 0.6}, flood: chance(0.1)}
species: {a: {count: 3, drives: {felt: year}}}
measures: {y: year, f: flood, apart: "spread(a, felt)"}
""".replace("year:", "growth:").replace(": year", ": growth")  # fmt: skip

    def test_years_are_shared_and_autocorrelated_whatever_the_step(self):
        self.run_of(self.YEARS.replace("STEP", "1 year"))
        years, floods = self.series("y"), self.series("f")
        self.assertAlmostEqual(statistics.stdev(years), 1, delta=0.06)
        self.assertAlmostEqual(statistics.correlation(years[1:], years[:-1]), 0.6, delta=0.05)
        self.assert_share(sum(floods), len(floods), 0.1)
        self.assertEqual(set(self.series("apart")), {0})
        self.run_of(self.YEARS.replace("STEP", "73 day"))
        self.assertEqual((self.series("y"), self.series("f")), (years, floods))
        self.assert_one_hash(self.YEARS.replace("STEP", "73 day"), 47)

    def test_a_year_s_draw_acts_on_that_year_s_events(self):
        """A death by a rate, and one in the cycle at the year's end, see the same year."""
        text = """
world: {step: 1 year, duration: 12 year}
chances: {flood: chance(0.5)}
species:
  a: {count: 9000, life: {dies: {drowned: happens(flood * 0.2 /year)}}}
  b: {count: 9000, life: {cycle: {survive: 1 - 0.2 * flood}}}
"""
        self.run_of(text)
        years = [{row["step"] for row in self.events("death") if row["species"] == name} for name in "ab"]  # fmt: skip
        self.assertEqual(years[0], years[1])
        self.assertTrue(2 < len(years[0]) < 10)

    def test_autocorrelation_that_would_do_nothing_is_refused(self):
        text = "chances: {c: {value: 'normal(0, 1)', autocorrelation: 0.5}}\nspecies: {a: {}}"
        self.assertIn("only `anomaly`", self.error(text))


class Management(Population):
    def test_a_cull_starts_at_a_prevalence(self):
        cull = "{every: 1 s, when: prevalence >= 0.1, harvest: a, where: sick}"
        self.run_of(herd(cull, "6 s", "measures: {prevalence: 'mean(a, sick)'}"))
        self.assertEqual([row["time"] for row in self.events("harvest")], ["5"] * 400)

    def test_a_quota_follows_a_count(self):
        quota = "{at: 1 s, every: 1 s, harvest: a, where: male, count: '0.5 * (count(a, male) - 1000)'}"  # fmt: skip
        self.run_of(herd(quota, "4 s", "measures: {m: 'count(a, male)', f: 'count(a, female)'}"))
        males = self.series("m")
        for before, after in zip(males, males[1:], strict=False):
            self.assertEqual(before - after, math.floor((before - 1000) / 2 + 0.5))
        self.assertEqual(len(set(self.series("f"))), 1)
        self.assert_share(sum(int(row["id"]) < 2000 for row in self.events("harvest")), males[0] - males[-1], 0.5)  # fmt: skip

    def test_a_harvest_that_comes_several_times_in_a_step_draws_afresh(self):
        left = self.run_of(herd("{at: 0.25 s, every: 0.25 s, harvest: a, share: 0.2}"))[
            "populations"
        ]["a"]
        self.assert_share(left, 4000, 0.8**4)

    def test_a_share_of_a_zone_is_vaccinated(self):
        rest = "measures: {there: 'count(a, park.inside)', done: 'total(a, immune)', stray: 'total(a, immune, not park.inside)'}"  # fmt: skip
        found = self.measures(herd("{treat: a, where: park.inside, share: 0.3, does: {immune: 1}}", rest=rest))  # fmt: skip
        self.assert_share(found["done"], found["there"], 0.3)
        self.assertEqual(found["stray"], 0)

    def test_the_translocated_are_the_same_animals(self):
        move = "{at: 1 s, translocate: a, where: park.inside, count: 25, place: {zone: pen}, does: {immune: 1}}"  # fmt: skip
        frames = self.frames(herd(move), "immune,female")
        moved = [k for k in frames[0] if frames[0][k] != frames[1][k]]
        self.assertCountEqual(moved, [int(row["id"]) for row in self.events("translocate")])
        self.assertEqual(len(moved), 25)
        for before, after in ((frames[0][k], frames[1][k]) for k in moved):
            self.assertLessEqual(before["x"], 50)
            self.assertLessEqual(math.dist((after["x"], after["y"]), (90, 90)), 5.001)
            self.assertEqual((after["immune"], after["female"]), (1, before["female"]))

    def test_the_removed_have_departed(self):
        self.run_of(herd("[{at: 1 s, remove: a, count: 7}, {at: 1 s, harvest: a, count: 5}]"))
        last = self.rows("o/populations.csv")[-1]
        self.assertEqual((last["count"], last["deaths"], last["departed"]), ("3988", "12", "7"))

    def test_a_rule_reads_a_summary_as_the_step_began(self):
        text = """
world: {step: 1 s, duration: 3 s}
species: {a: {count: 4, drives: {v: {start: id, follow: "v + mean(a, v)"}}}}
measures: {m: "mean(a, v)"}
"""
        self.run_of(text)
        self.assertEqual(self.series("m"), [1.5, 3, 6, 12])
        self.assert_one_hash(text, 4)

    def test_one_hash(self):
        timeline = "[{every: 1 s, when: 'mean(a, sick) > 0.02', harvest: a, count: 30}, {every: 1 s, translocate: a, share: 0.1, place: {zone: pen}}]"  # fmt: skip
        self.assert_one_hash(herd(timeline), 6)
