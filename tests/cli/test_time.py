"""The calendar, the timeline's times, and `study --check-step`."""

import datetime

from support import Case


class Calendar(Case):
    def test_yearly_times_keep_their_date_for_centuries(self):
        scenario = """
            params: {span: 300 years}
            world: {step: 1 day, duration: span, record_every: 50 years}
            weather: {start: 2026-05-01 00:00}
            species: {yearly: {}, plain: {}}
            timeline:
              - {at: 1 year + 300 days, every: 1 year, until: 250 years, release: yearly, count: 1}
              - {every: 365 days, release: plain, count: 1}
        """
        self.ecotone("run", self.write("s.yaml", scenario), "--out=o")

        def dates(rows):
            start = datetime.date(2026, 5, 1)
            return [start + datetime.timedelta(seconds=float(row["time"])) for row in rows]

        self.assertEqual(
            sorted(set(dates(self.rows("o/populations.csv")))),
            [datetime.date(year, 5, 1) for year in range(2026, 2327, 50)],
        )
        events = self.rows("o/events.csv")
        self.assertEqual(
            dates(row for row in events if row["species"] == "yearly"),
            [datetime.date(year, 2, 25) for year in range(2028, 2277)],
        )
        plain = [float(row["time"]) / 86400 for row in events if row["species"] == "plain"]
        self.assertEqual(plain, list(range(365, 301 * 365, 365)))

    def test_a_year_is_365_days_without_a_calendar_and_at_a_step_of_a_year(self):
        for rest in ("", "weather: {}"):
            step = "1 year" if rest else "1 day"
            text = f"world: {{step: {step}, duration: 40 years}}\nspecies: {{a: {{}}}}\n{rest}"
            self.assertEqual(self.summary(self.write("s.yaml", text))["time"], 40 * 365 * 86400)


class Timeline(Case):
    def test_a_repeat_keeps_its_pace_at_any_step(self):
        scenario = """
            params: {tick: 1 s}
            world: {step: tick, duration: 100 s}
            species: {slow: {}, quick: {}}
            timeline:
              - {every: 2.5 s, release: slow, count: 1}
              - {every: 0.3 s, until: 60 s, release: quick, count: 1}
        """
        self.write("s.yaml", scenario)
        for tick in (10, 1, 0.1):
            run = self.summary("s.yaml", f"--set=tick={tick}")
            self.assertEqual(run["populations"], {"slow": 41, "quick": 201})

    def test_a_one_off_happens_once_unless_a_button_asks_again(self):
        scenario = """
            params: {once: 2 s, again: {value: 2 s, button: Again}}
            world: {duration: 20 s}
            species: {a: {}, b: {}}
            timeline:
              - {at: once, release: a, count: 1}
              - {at: again, release: b, count: 1}
              - {at: 5 s, set: {once: 10 s, again: 10 s}}
        """
        whole = self.summary(self.write("s.yaml", scenario))
        self.assertEqual(whole["populations"], {"a": 1, "b": 2})
        self.summary("s.yaml", "--time=7s", "--save=half")
        self.assertEqual(self.summary("--load=half")["hash"], whole["hash"])

    def test_a_bare_number_for_days_or_kilometres_is_a_question(self):
        scenario = """
            params: {wait: 2 day, size: 3 km, pace: 1 m/s}
            world: {step: 1 h, duration: wait, size: size}
            species: {a: {count: 1, motion: {speed: pace}}}
        """
        self.write("s.yaml", scenario)
        for command in ("run", "study", "check"):
            self.assertIn("wait=3day or wait=3s?", self.refusal(command, "s.yaml", "--set=wait=3"))
        self.assertIn("size=1km or size=1m?", self.refusal("study", "s.yaml", "--vary=size=1,2"))
        self.assertEqual(self.summary("s.yaml", "--set=wait=0", "--set=pace=3")["steps"], 0)
        shown = self.ecotone("study", "s.yaml", "--set=wait=1day", "--show-run=0").stdout
        self.assertEqual(self.ecotone(*shown.split()[1:], "--no-files").returncode, 0)


class Conditions(Case):
    def test_one_that_is_not_a_number_fails_a_study_but_a_summary_of_nobody_does_not(self):
        self.write("s.yaml", "world: {duration: 5 s}\nspecies: {a: {}}")
        for condition, status in (("sqrt(2 - time) > 9", 1), ("mean(a, x) > 9", 0)):
            for key in (
                f"stop_when: '{condition}'",
                f"outcomes: {{t: {{time_until: '{condition}'}}}}",
            ):
                study = self.write("t.yaml", f"scenario: s.yaml\nreplicates: 1\n{key}")
                said = self.ecotone("study", study, "--force", status=status).stderr
                self.assertEqual("t.yaml:3" in said, bool(status))


class CheckStep(Case):
    SCENARIO = """
        world: {step: 1 day, duration: 8 day}
        species:
          by_rate: {count: 2000, life: {log: false, dies: {luck: happens(0.1 /day)}}}
          by_step: {count: 2000, life: {log: false, dies: {luck: chance(0.1)}}}
          by_period: {count: 1, period: 2 day, drives: {turns: {follow: turns + 1}, days: {rate: 1 /day}}}
        measures: {turns: "mean(by_period, turns)", days: "mean(by_period, days)"}
    """

    def test_it_catches_what_depends_on_the_step_and_nothing_else(self):
        said = self.ecotone("study", self.write("s.yaml", self.SCENARIO), "--check-step").stdout
        rows = self.rows("results/s-step-check/step_check.csv")
        moving = {row["outcome"] for row in rows if row["moves"] == "yes"}
        self.assertEqual(moving, {"final_by_step", "turns"})
        self.assertEqual({name for name in moving if name in said}, moving)
        self.assertNotIn("by_rate", said)
        for row in rows:
            steps = 8 / float(row["step_share"])
            if row["outcome"] == "final_by_step":
                self.assertAlmostEqual(float(row["mean"]), 2000 * 0.9**steps, delta=25)
            if row["outcome"] == "turns":
                self.assertEqual(float(row["mean"]), steps / 2)

    def test_a_study_is_checked_in_each_condition_and_for_the_same_time(self):
        self.write(
            "s.yaml", "params: {p: 0}\nspecies: {a: {count: 500, life: {dies: {x: chance(p)}}}}"
        )
        study = """
            scenario: s.yaml
            steps: 4
            design: {conditions: {safe: {}, risky: {p: 0.1}}}
            outcomes: {left: {final: a.count}, ended: {final: time}}
        """
        self.ecotone("study", self.write("t.yaml", study), "--check-step", "--out=o")
        moving = {
            (r["condition"], r["outcome"])
            for r in self.rows("o/step_check.csv")
            if r["moves"] == "yes"
        }
        self.assertEqual(moving, {("risky", "left")})
        self.assertIn("--shard", self.refusal("study", "t.yaml", "--check-step", "--shard=1/2"))
