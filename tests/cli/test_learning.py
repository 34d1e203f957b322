"""Learning from outcomes and from others, against closed forms."""

import itertools
import math

from population_support import Population
from support import Page, is_long


def lone(learns, own="", measures="{}", duration="20 s", step="1 s", count=1):
    return f"""
world: {{size: 20 m, step: {step}, duration: {duration}, record_every: 1 s}}
species:
  a:
    count: {count}
    learns: {learns}
    {own}
measures: {measures}
"""


class Expectations(Population):
    def test_rescorla_and_wagner_s_curve_at_any_step(self):
        learns = "{v: {expect: 2 * (time < 20 s), when: 'mod(time, 2 s) < 1 s', learning: 0.3}}"
        for step in ("1 s", "0.125 s"):
            self.run_of(lone(learns, measures="{v: 'mean(a, v)'}", duration="30 s", step=step))
            curve = self.series("v")[2::2]
            top = 2 * (1 - 0.7**10)
            for trial, value in enumerate(curve, 1):
                right = 2 * (1 - 0.7**trial) if trial <= 10 else top * 0.7 ** (trial - 10)
                self.assertAlmostEqual(value, right, places=5)

    def test_a_cue_that_predicts_already_blocks_another(self):
        learns = "{food: {expect: 1, when: FIRST, every: 1 s, learning: 0.2, cues: {tone: 1, light: time >= 40 s}}}"
        names = "{tone: 'mean(a, food.tone)', light: 'mean(a, food.light)', both: 'mean(a, food)'}"
        blocked, control = (
            self.measures(lone(learns.replace("FIRST", first), "", names, "80 s"))
            for first in ("true", "time >= 40 s")
        )
        self.assertAlmostEqual(blocked["light"], 0.8**40 / 2, places=5)
        self.assertAlmostEqual(control["light"], 0.5, places=5)
        self.assertAlmostEqual(blocked["both"], control["both"], places=5)

    def test_trials_at_a_rate_count_the_same_at_any_step(self):
        learns = "{v: {expect: 1, when: happens(3 /s), learning: 0.2}}"
        for step in ("2 s", "0.05 s"):
            found = self.measures(
                lone(learns, "", "{v: 'mean(a, v)'}", "2 s", step, 4000).replace(
                    ", record_every: 1 s", ""
                )
            )
            self.assertAlmostEqual(found["v"], 1 - math.exp(-6 * 0.2), delta=0.012)

    def test_several_trials_in_a_step_come_to_the_same_with_several_cues(self):
        learns = (
            "{v: {expect: 1, every: 2 s, learning: 0.05, cues: {bell: 1, light: 1, smell: 0.5}}}"
        )
        for step in ("1 s", "10 s"):
            text = lone(learns, "", "{v: 'mean(a, v)'}", "20 s", step).replace(
                ", record_every: 1 s", ""
            )
            self.assertAlmostEqual(self.measures(text)["v"], 1 - (1 - 0.05 * 2.25) ** 10, places=5)

    def test_each_song_that_is_heard_is_a_lesson(self):
        own = "calls: {song: {when: id == 0 and time < 10 s, every: 1 s, range: 50 m}}\n    senses: {h: {hear: song}}"
        learns = "{v: {expect: 0, when: false, start: id == 0, copies: {from: h, trust: 0.1}}}"
        for step in ("1 s", "0.25 s"):
            found = self.measures(
                lone(learns, own, "{v: 'mean(a, v, id == 1)'}", step=step, count=2)
            )
            self.assertAlmostEqual(found["v"], 1 - 0.9**10, places=5)

    def test_it_is_inherited_or_not(self):
        own = "life: {breeds: {when: time == 9 s}}"
        for inherited, young in (("", 1), (", inherited: 0.25", 2), (", inherited: 1", 5)):
            learns = f"{{v: {{expect: 5, when: time == 1 s, learning: 1, start: 1{inherited}}}}}"
            self.assertEqual(
                self.measures(lone(learns, own, "{v: 'mean(a, v, id == 1)'}"))["v"], young
            )

    def test_a_neighbour_s_values_are_copied_with_a_trust(self):
        own = "senses: {wise: {see: kin, range: 50 m, where: other.id == 0}}"
        learns = "{v: {expect: 0, when: false, start: 8 * (id == 0), copies: {from: wise, trust: 0.5, every: 10 s}}}"
        self.run_of(
            lone(
                learns, own, "{v: 'mean(a, v, id > 0)', t: 'mean(a, v, id == 0)'}", "25 s", count=3
            )
        )
        self.assertEqual((self.series("v")[::10], self.series("t")[-1]), ([0, 4, 6], 8))

    def test_the_report_and_the_description_show_it(self):
        own = "senses: {spots: {remember: true, value: 7, same_within: 1 m}}"
        self.run_of(lone("{v: {expect: 1, every: 1 s}}", own))
        page = Page(self.read("o/report.html")).text
        self.assertRegex(page, r"(?s)Learning.*the eldest.*remembers at the end.*spotsa place.*7")
        self.ecotone("describe", "s.yaml", "--out=d.html")
        section = Page(self.read("d.html").split("<h3>Learning")[1].split("<h3>")[0]).text
        for part in ("updates the expectation", "remembers places"):
            self.assertIn(part, section)

    def test_mistakes(self):
        for learns, said in (
            ("{v: {expect: 1}}", "`when` or `every`"),
            ("{v: {choose: [a, b], every: 1}}", "`reward` or `gain`"),
            ("{v: {choose: [a], every: 1, reward: 1}}", "at least two"),
            ("{v: {choose: [a, a], every: 1, reward: 1}}", "already"),
            ("{v: {expect: 1, every: 1, copies: nobody}}", "no sense called `nobody`"),
        ):
            self.assertIn(said, self.error(lone(learns)))


# Three rooms in a row. Staying pays 1 a second in the first, nothing in the second, and 3 in the last.
ROOMS = """{way: {choose: [stay, onward], every: 1 s, horizon: HORIZON, learning: 0.2, exploring: 0.5,
      situations: {first: room == 0, second: room == 1, last: true},
      reward: "way.stay * if(room == 0, 1, 3 * (room == 2))"}}"""
WALK = 'drives: {room: {follow: "mod(room + way.onward, 3)"}}'

BRAINS = {
    "graph": "{start: idle, graph: {idle: {next: [{work: job.work}]}, work: {next: [{idle: job.idle}]}}}",
    "hierarchy": "{start: idle, hierarchy: {idle: {stimuli: job.idle}, work: {stimuli: job.work}}}",
    "habits": "{start: idle, habits: {idle: {}, work: {chance: job.work}}}",
}


class Choices(Population):
    def test_the_values_and_the_best_policy_of_a_small_problem(self):
        rooms, options = ("first", "second", "last"), ("stay", "onward")
        names = {
            f"{r}_{o}": f"mean(a, way.value.{r}.{o})" for r, o in itertools.product(rooms, options)
        }
        for horizon, best in ((1, "stay"), (5, "onward")):
            kept, values = math.exp(-1 / horizon), [[0, 0]] * 3
            for _ in range(200):
                values = [
                    [
                        pay * horizon * (1 - kept) + kept * max(values[room]),
                        kept * max(values[(room + 1) % 3]),
                    ]
                    for room, pay in enumerate((1, 0, 3))
                ]
            found = self.measures(
                lone(ROOMS.replace("HORIZON", str(horizon)), WALK, str(names), "9000 s")
            )
            for got, right in zip(found.values(), itertools.chain(*values), strict=True):
                self.assertAlmostEqual(got, right, delta=0.01)
            self.assertEqual(max(options, key=lambda option: found[f"first_{option}"]), best)

    def test_every_brain_follows_a_choice_whose_reward_comes_late(self):
        """Work pays only in a lump, eight seconds after it began."""
        learns = "{job: {choose: [idle, work], every: 10 s, gain: pay, reward: 0.1 * state.idle, exploring: 0.2}}"
        for name, brain in BRAINS.items():
            own = f"drives: {{pay: {{rate: '5 * (state.work and mod(time, 10 s) == 8 s)'}}}}\n    brain: {brain}"
            with self.subTest(name):
                found = self.measures(
                    lone(learns, own, "{n: 'count(a, state.work)'}", "1505 s", count=400)
                )
                self.assert_share(found["n"], 400, 0.9)

    def test_a_temperature_gives_softmax_odds(self):
        learns = "{job: {choose: [idle, work], every: 1 s, reward: job.work, learning: 1, exploring: 0, temperature: 0.5}}"
        found = self.measures(lone(learns, "", "{n: 'count(a, job.work)'}", "60 s", count=4000))
        self.assert_share(found["n"], 4000, 1 / (1 + math.exp(-2)))

    def test_learners_spread_as_the_ideal_free_distribution_says(self):
        """Each patch's food is shared among those who are there, and they must walk to it."""
        text = """
params: {rich: 3}
world: {size: [100 m, 20 m], step: 0.5 s, duration: 5 h, record_every: 1 min}
zones: {west: {circle: 5 m, centre: [40, 10]}, east: {circle: 5 m, centre: [60, 10]}}
species:
  a:
    count: 120
    traits: {offset: "uniform(0, 1 min)"}
    learns:
      go:
        choose: [west, east]
        when: time > offset
        every: 1 min
        reward: west.inside * rich / max(count(a, west.inside), 1) + east.inside / max(count(a, east.inside), 1)
        learning: 0.8
        start: 3
        exploring: 0.03
    steer: {route: ["if(go.west, west.x, east.x)", 10], weight: 4}
    motion: {max_speed: 10 m/s}
measures: {west: "mean(a, west.inside)"}
"""
        for rich in (3, 0.5):
            self.run_of(text, f"--set=rich={rich}")
            share = sum(self.series("west")[-60:]) / 60
            self.assertAlmostEqual(share / (rich / (rich + 1)), 1, delta=0.1)
            self.assertAlmostEqual((1 - share) * (rich + 1), 1, delta=0.1)

    def test_one_hash(self):
        self.assert_one_hash(lone(ROOMS.replace("HORIZON", "3"), WALK, count=2500), 12)


@is_long
class Foragers(Population):
    def test_they_learn_the_marginal_value_theorem_s_stay(self):
        for travel in (7, 60, 240):
            best = max(range(1, 600), key=lambda stay: (1 - math.exp(-stay / 60)) / (stay + travel))
            found = self.summary("foragers", f"--set=travel_time={travel}")["measures"]
            self.assertAlmostEqual(found["residence"] / best, 1, delta=0.05)
