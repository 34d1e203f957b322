"""Territories, and the dispersal that leads to them."""

import collections
import math
import statistics

from population_support import Population


def land(home, count=20, own="", duration="1 s", rest="", place="{}", world=""):
    return f"""
world: {{size: 20 m, step: 1 s, duration: {duration}, {world}}}
species:
  a:
    count: {count}
    place: {place}
    senses:
      home: {{cell: 1 m, {home}}}
    {own}
measures:
  holders: total(a, home.count)
  held: total(a, home.area)
{rest}
"""


TURNOVER = """
world: {size: 16 m, edges: EDGES, step: 1 s, duration: 40 s}
species:
  a:
    count: 60
    senses:
      home:
        territory: true
        cell: 1 m
        needs: uniform(1, 9)
        by_sex: true
        until: happens(0.02 /s)
        inherits: true
      near: {see: kin, range: 30 m}
    drives: {area: home.area, in_it: home.inside, free: home.vacant}
    motion: {speed: 1.5 m/s, noise: 60 deg}
    life:
      sexes: true
      breeds: {mate: near, rate: 0.2 /s}
      dies: {crowding: happens(a.count / 2000 s)}
"""


class Territories(Population):
    def test_of_twenty_that_claim_one_place_at_once_one_gets_it_by_lot(self):
        text = land("territory: true, needs: 9", place="{point: [10.5, 10.5]}")
        winners = set()
        for seed in range(12):
            self.assertEqual(self.run_of(text, f"--seed={seed}")["measures"], {"holders": 1, "held": 9})  # fmt: skip
            winners.add(self.events("territory")[0]["id"])
        self.assertGreater(len(winners), 5)

    def test_no_two_ever_hold_one_place(self):
        for edges in ("wall", "torus"):
            frames = self.frames(TURNOVER.replace("EDGES", edges), "female,area,in_it,free")
            shared = 0
            for step in range(2, 41):
                cells, areas = collections.defaultdict(list), collections.Counter()
                for k in frames[step].keys() & frames[step - 1].keys():
                    own, was = frames[step][k], frames[step - 1][k]
                    cells[int(was["x"]), int(was["y"]), own["female"]].append(own)
                    areas[own["female"]] += own["area"]
                self.assertLessEqual(max(areas.values()), 256)
                for here in cells.values():
                    owners = sum(own["in_it"] for own in here)
                    self.assertLessEqual(owners, 1)
                    self.assertFalse(owners and any(own["free"] for own in here))
                    shared += owners and len(here) > 1
            self.assertGreater(shared, 30)
            self.assertEqual({row["detail"] for row in self.events("territory")}, {"claimed", "inherited"})  # fmt: skip

    def test_a_crowd_fills_the_land_and_no_more(self):
        self.assertEqual(self.measures(land("territory: true", 8000)), {"holders": 400, "held": 400})  # fmt: skip
        text = land("territory: true, by_sex: true", 16000, "life: {sexes: true}")
        self.assertEqual(self.measures(text), {"holders": 800, "held": 800})

    def test_poor_habitat_makes_it_larger_and_too_little_makes_none(self):
        for quality, reach, area in (("1", 9, 12), ("0.25", 9, 48), ("0.25", 3, 0), ("y > 10 and y < 11", 9, 12), ("x < 5", 9, 0)):  # fmt: skip
            home = f"territory: true, needs: 12, quality: {quality}, reach: {reach}"
            self.assertEqual(self.measures(land(home, 1, place="{point: [10.5, 10.5]}"))["held"], area)  # fmt: skip

    def test_it_is_lost_at_death_and_the_young_come_first(self):
        life = "life: {breeds: {when: id == 0 and time == 1 s, litter: 2}, dies: {x: id == 0 and time == 3 s}}"  # fmt: skip
        rest = "timeline: {at: 2 s, release: a, count: 30, place: {point: [3.5, 3.5]}}"
        for inherits, heirs, how in (("true", {"1", "2"}, "inherited"), ("false", set(map(str, range(3, 33))), "claimed")):  # fmt: skip
            home = f"territory: id == 0 or id > 2, needs: 5, inherits: {inherits}"
            self.run_of(land(home, 1, life, "6 s", rest, "{point: [3.5, 3.5]}"))
            first, second = self.events("territory")
            self.assertEqual((first["id"], second["time"], second["detail"]), ("0", "4", how))
            self.assertIn(second["id"], heirs)

    def test_one_that_is_carried_off_leaves_it_free(self):
        rest = "timeline: {at: 3 s, translocate: a, where: home.count, place: {point: [15, 15]}}"
        self.run_of(land("territory: x < 10", 2, "", "5 s", rest, "{point: [3.5, 3.5]}"))
        self.assertEqual({row["id"] for row in self.events("territory")}, {"0", "1"})
        self.assertEqual(self.series("held"), [0, 1, 1, 1, 1, 1])

    def test_dispersers_walk_over_costs_until_they_settle(self):
        """A dear strip lies between them and the only habitat, with a cheap pass in the north."""
        text = """
world: {size: [60 m, 40 m], step: 1 s, duration: 200 s, tile: 1 m}
layers: {bog: {formula: abs(x - 30) < 5 and y < 32, cell: 1 m}}
species:
  a:
    count: 12
    place: {point: [10, "uniform(5, 15)"]}
    senses: {home: {territory: true, cell: 1 m, needs: 9, quality: x > 45}}
    drives: {wet: {jump_to: 1, when: bog and y < 30}}
    steer:
      priority: [{arrive: home}, {route: [58, 2 + 3 * id], cost: 1 + 30 * bog}]
      weight: 4
    motion: {max_speed: 1 m/s}
measures: {holders: "count(a, home.count and home.distance < 1)", wet: "total(a, wet)"}
"""
        self.assertEqual(self.measures(text), {"holders": 12, "wet": 0})

    def test_one_hash(self):
        text = TURNOVER.replace("EDGES", "torus").replace("16 m", "90 m").replace("30 m", "4 m")
        self.assert_one_hash(text.replace("count: 60", "count: 2500").replace("2000 s", "25000 s"), 8)  # fmt: skip

    def test_mistakes(self):
        self.assertIn("no sexes", self.error(land("territory: true, by_sex: true")))
        self.assertIn(
            "make `cell` larger", self.error(land("territory: true").replace("1 m", "1 mm"))
        )


def leap(phase, start="[500, 500]", rest="", own=""):
    return f"""
world: {{size: 1000 m, step: 1 year, duration: 1 year}}
species: {{a: {{count: 4000, place: {{point: {start}}}, {own} life: {{cycle: {phase}}}}}}}
{rest}
"""


class Dispersal(Population):
    def landings(self, text):
        self.run_of(text, "--tracks=1")
        return [(float(r["x"]), float(r["y"])) for r in self.rows("o/tracks.csv") if r["step"] == "1"]  # fmt: skip

    def test_distances_follow_the_kernel_in_every_direction(self):
        ends = self.landings(leap("{disperse: exponential(40 m)}"))
        self.assert_share(sum(math.dist(end, (500, 500)) > 60 for end in ends), 4000, math.exp(-1.5))  # fmt: skip
        self.assert_share(sum(x > 500 and y - 500 > x - 500 for x, y in ends), 4000, 1 / 8)

    def test_a_leap_out_of_the_world_is_drawn_again(self):
        east = [x for x, _ in self.landings(leap("{disperse: ['normal(0, 10)', 0]}", "[0, 500]"))]
        self.assertAlmostEqual(statistics.mean(east), 10 * math.sqrt(2 / math.pi), delta=0.4)

    def test_it_lands_only_where_it_may_or_else_stays(self):
        zones = "zones: {isle: {circle: 50 m, centre: [700, 500]}}"
        ends = self.landings(leap("{disperse: 'uniform(0, 400)', into: isle.inside}", rest=zones))
        self.assertLessEqual(max(math.dist(end, (700, 500)) for end in ends), 50.01)
        ends = self.landings(leap("{disperse: 10, into: isle.inside}", rest=zones))
        self.assertEqual(set(ends), {(500, 500)})

    def test_by_cells_it_goes_to_the_middle_of_another(self):
        ends = set(self.landings(leap("{disperse: 30 m, cell: 100 m}", "[510, 510]")))
        self.assertEqual(ends, {(x, y) for x in (450, 550, 650) for y in (450, 550, 650)} - {(550, 550)})  # fmt: skip

    def test_a_year_can_have_rounds_of_leaping_and_settling(self):
        own = "senses: {home: {territory: true, cell: 10 m}},"
        round_ = (
            "{disperse: 'uniform(0, 500)', into: home.vacant, when: not home.count}, {claim: home}"
        )
        rest = "measures: {n: 'total(a, home.inside)'}"
        self.assertLess(self.measures(leap(f"[{round_}]", rest=rest, own=own))["n"], 3000)
        self.assertEqual(self.measures(leap(f"[{', '.join([round_] * 8)}]", rest=rest, own=own))["n"], 4000)  # fmt: skip
