"""Gaps, food, crowding, storeys and treatments."""

import math
import unittest
from collections import Counter

from support import Case

# Two rooms with a door between, and a gap in each.
SHED = """
world: {size: [10 m, 2 m], step: 1 min}
building:
  open: true
  shapes:
    - wall: [[5, 0], [5.2, 2]]
    - door: [[5, 1], [5.2, 1.4]]
    - gap: [[0, 1], [0.2, 1.2], [9.8, 1], [10, 1.2]]
    - shelter: [[1, 0], [1.2, 0.2], [8, 0], [8.2, 0.2]]
    - food: [[3, 0], [3.2, 0.2], [7, 1.8], [7.2, 2]]
"""

STOREYS = """
params: {tick: 1 s}
world: {size: [9 m, 0.2 m], step: tick}
building:
  shapes:
    - wall: [[4, 0], [5, 0.2]]
    - shelter: [[0, 0], [0.2, 0.2]]
    - food: [[8.8, 0], [9, 0.2]]
    - {stairs: [[3.9, 0.1], [5.1, 0.1]], length: 30 m}
species:
  mouse: {count: 400, place: {at_a: shelter}, motion: {indoors: {speed: 0.2 m/s, to_food: true, smell: 99 m}}}
measures: {on_the_way: "mean(mouse, not indoors.at_food)", fastest: "most(mouse, speed)"}
"""


class Premises(Case):
    def run_it(self, text, *words):
        self.ecotone("run", self.write("s.yaml", text), "--out=o", "--force", *words)
        return {name: float(value or 0) for name, value in self.rows("o/measures.csv")[-1].items()}

    def arrivals(self, more=""):
        text = (
            "like: library/house-mouse\nparams: {founders: 0, arrivals: 8, burn_in: 0, litter: 0}\n"
        )
        self.run_it(text + SHED + more, "--time=10day")
        return Counter(
            float(r["x"]) > 5 for r in self.rows("o/events.csv") if r["event"] == "release"
        )

    def test_newcomers_come_through_each_open_gap(self):
        both = self.arrivals()
        self.assertEqual(both.total(), 160)
        self.assertAlmostEqual(both[True], 80, delta=26)
        self.assertEqual(
            self.arrivals("devices: {sealant: {place: {list: [[0.1, 1.1]]}}}"), {True: 80}
        )
        self.assertEqual(self.arrivals("devices: {sealant: {place: {share: 1}}}"), {})
        busy = self.arrivals("premises: {signs: {entry: 3, at: [9.9, 1.1]}}")
        self.assertEqual(busy.total(), 320)
        self.assertAlmostEqual(busy[True], 240, delta=32)

    def test_a_building_needs_no_gap_and_then_the_surplus_die_of_crowding(self):
        text = (
            "like: library/house-mouse\nparams: {founders: 40, adrift_for: 1 day, arrivals: 0}\n"
            + SHED
        )
        for plan, cause in ((text, "leaving"), (text.replace("- gap:", "- wall:"), "crowding")):
            self.run_it(plan, "--time=12day")
            causes = {row["detail"] for row in self.rows("o/events.csv")}
            self.assertEqual(causes & {"leaving", "crowding"}, {cause})

    def test_no_more_is_eaten_than_there_is_at_any_step(self):
        text = (
            SHED
            + """
params: {tick: 1 min, proofed: 0}
premises: {restock: 10 / 1 h, lasts: 2 h}
devices: {bins: {proof: 0.5, place: {share: proofed}}}
species:
  mouse:
    count: 5
    place: {at_a: shelter}
    drives: {eaten: {rate: indoors.eating}}
    motion: {indoors: {speed: 1 m/s, to_food: true, eats: 1 / 1 min}}
measures: {eaten: "total(mouse, eaten)", left: premises.food}
""".replace("\nparams", "params")
        )
        for tick, proofed, share in (("5s", 0, 1), ("2min", 0, 1), ("1min", 1, 0.5)):
            words = ["--time=10h", f"--set=tick={tick}", f"--set=proofed={proofed}"]
            end = self.run_it(text.replace("step: 1 min", "step: tick"), *words)
            most = 2 * (20 + 100) * share
            self.assertTrue(0.98 * most < end["eaten"] + end["left"] <= most + 1e-3, end)

    def test_less_food_means_fewer_mice(self):
        text = "like: library/house-mouse\nparams: {founders: 30, room: 15, tick: 2 min}\n" + SHED
        left = []
        for grams in (3, 300):
            self.run_it(text, "--time=15day", f"--set=food_supply={grams}")
            left.append(int(self.rows("o/populations.csv")[-1]["count"]))
        self.assertLess(left[0], left[1] / 2)

    def test_a_shut_door_holds_and_a_cleared_shelter_is_left(self):
        text = (
            SHED
            + """
params: {roams: false}
species:
  mouse: {count: 20, place: {point: [2, 1]}, motion: {indoors: {speed: 1 m/s, to_nest: not roams}}}
measures: {east: "count(mouse, x > 5.2 m)", home: "count(mouse, indoors.at_nest)"}
"""
        )
        shut = "devices: {closer: {shut: true, place: {share: 1}}}"
        clear = "devices: {sweep: {clear: 1, from: 10 min, place: {list: [[1, 0.5]]}}}"
        self.assertGreater(self.run_it(text, "--steps=30", "--set=roams=1")["east"], 2)
        self.assertEqual(self.run_it(text + shut, "--steps=30", "--set=roams=1")["east"], 0)
        self.assertEqual(self.run_it(text + clear, "--steps=9")["east"], 0)
        end = self.run_it(text + clear, "--steps=15")
        self.assertEqual((end["east"], end["home"]), (20, 20))

    def test_stairs_take_their_length_at_any_step(self):
        for tick in (1, 10):
            self.run_it(STOREYS, "--time=2000s", f"--set=tick={tick}s")
            rows = self.rows("o/measures.csv")
            mean = tick * sum(float(row["on_the_way"]) for row in rows)
            self.assertAlmostEqual(
                mean, (3.8 + 30 + 3.8) / 0.2, delta=4 * 150 / math.sqrt(400) + tick
            )
            self.assertLess(max(float(row["fastest"]) for row in rows), 0.201)

    def test_only_those_that_can_run_under_racks(self):
        text = STOREYS.replace("- wall:", "- rack:").replace("30 m", "1000 m")
        under = text.replace("smell:", "under_racks: true, smell:")
        self.assertEqual(self.run_it(text, "--time=60s")["on_the_way"], 1)
        self.assertEqual(self.run_it(under, "--time=60s")["on_the_way"], 0)

    def test_a_snapshot_goes_on_as_the_unbroken_run(self):
        self.write(
            "s.yaml",
            "like: library/brown-rat\n"
            + SHED
            + """
params: {founders: 9, food_supply: 20, burn_in: 2 h, sealed: 0.5, proofed: 0.5, arrivals: 9}
premises: {signs: [{in_use: 0.5, at: [1, 0]}, {in_use: 0.5, at: [8, 0]}]}
""",
        )
        for steps in (120, 300):
            self.summary("s.yaml", f"--steps={steps}", "--save=half", "--force")
            self.assertEqual(
                self.summary("--load=half", f"--steps={900 - steps}")["hash"],
                self.summary("s.yaml", "--steps=900")["hash"],
            )

    def test_rats_breed_and_only_their_own_traps_catch_them(self):
        text = (
            "like: library/brown-rat\nparams: {layout: walls, burn_in: 0, tick: 2 min, number: 8}\n"
            + SHED
        )
        self.assertEqual(self.run_it(text, "--time=25day", "--set=method=snap")["caught"], 0)
        self.assertIn(
            ("birth", "rat"), {(r["event"], r["species"]) for r in self.rows("o/events.csv")}
        )
        self.assertGreater(self.run_it(text, "--time=25day")["caught"], 3)

    def test_mistakes(self):
        walker = "species: {mouse: {motion: {indoors: {speed: 1}}}}\n"
        for text, said in [
            (SHED + "devices: {a: {seal: 1, place: {list: [[4, 1]]}}}", "has no gap within 2 m"),
            (SHED + "devices: {a: {seal: 1, place: {along_walls: 2}}}", "placed by `share`"),
            (SHED + "devices: {a: {trap: 1, place: {share: 1}}}", "only for a treatment"),
            (SHED + "devices: {a: {trap: 1, keep_out: attic}}", "no room or zone `attic`"),
            (SHED + "premises: {signs: {in_use: 1, at: [4.5, 2]}}", "there is no shelter at"),
            (
                SHED + "    - stairs: [[1, 1], [5.1, 0.2]]",
                r"the end at \(5.1, 0.3\) m is not on the floor",
            ),
            (SHED + "  rooms: {hall: [5.1, 0.2]}", "is not on the floor; the nearest"),
            (SHED + "  storeys: {one: [1, 1], two: [9, 1]}", "this is in `one` already"),
        ]:
            with self.subTest(said):
                self.assertRegex(self.refusal("check", self.write("s.yaml", walker + text)), said)


if __name__ == "__main__":
    unittest.main()
