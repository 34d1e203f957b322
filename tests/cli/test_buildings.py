"""Floor plans, and the animals that go about them."""

import math
import random
import re
import struct
import unittest

from support import Case, png

WALKER = """
species:
  mouse: {count: 12, place: {at_a: shelter}, motion: {indoors: {speed: 0.3 m/s}}}
"""

ROOMS = """
params: {open: false, hug: 10 m, hungry: false, pace: 0.3 m/s, tick: 1 s}
world: {size: [10 m, 6 m], step: tick}
building:
  open: open
  shapes:
    - wall: [[5, 0], [5.2, 6]]
    - door: [[5, 2], [5.2, 3]]
    - shelter: [[0, 0], [0.4, 0.4]]
    - food: [[4.6, 5.6], [5, 6]]
species:
  mouse:
    count: 12
    place: {at_a: shelter}
    motion: {indoors: {speed: pace, hug: hug, to_food: hungry, smell: 100 m}}
measures:
  exposed: mean(mouse, indoors.exposed)
  beyond: count(mouse, x > 5 m)
  fed: count(mouse, indoors.at_food)
"""

COLOURS = {
    "#": (0, 0, 0),
    ".": (255, 255, 255),
    "S": (250, 230, 30),
    "F": (20, 180, 60),
    "W": (30, 90, 240),
    "G": (230, 20, 20),
    "D": (160, 40, 200),
    "R": (170, 110, 50),
}
PLAN = [
    "..............",
    ".######G#####.",
    ".#S...#....F#.",
    ".#....D..R..#.",
    ".#....#..R..#.",
    ".#W.........#.",
    ".############.",
    "..............",
]


def as_map(rows, scale=0.4):
    return f"building:\n  open: time > 1 h\n  scale: {scale}\n  map: |\n" + "".join(
        f"    {row}\n" for row in rows
    )


def drawn(pixel, depth=8, colour=2, palette=b"", plan=PLAN):
    """Each character becomes eight pixels by eight."""
    rows = [
        b"".join(pixel(letter, i, j) for letter in row for i in range(8))
        for row in plan
        for j in range(8)
    ]
    return png(rows, depth, colour, palette)


class Plans(Case):
    def test_drawings_read_as_the_map_does(self):
        def grey_scan(letter, i, j):
            shade = {"#": 130, ".": 225 + (i * 7 + j * 3) % 12}.get(letter)
            return bytes([shade] * 3 if shade else COLOURS[letter])

        def transparent(letter, i, j):
            return bytes([0, 0, 0, 0] if letter == "." else [*COLOURS[letter], 255])

        def blueprint(letter, i, j):
            return bytes({"#": (255, 255, 255), ".": (20, 20, 70)}.get(letter, COLOURS[letter]))

        def smoothed(letter, i, j):
            """Walls fade at their edges, and leave a faint halo on the floor."""
            shade = {"#": 0 if 0 < i < 7 else 120, ".": 255 if 0 < i < 7 else 200}.get(letter)
            return bytes(COLOURS[letter] if shade is None else [shade] * 3)

        def muted(letter, i, j):
            """Pale walls beside some black, pale food, dark water and a reddish brown."""
            own = {
                "#": (170 * (i != 3),) * 3,
                "F": (198, 239, 206),
                "W": (20, 40, 75),
                "R": (165, 42, 42),
            }
            return bytes(own.get(letter, COLOURS[letter]))

        order = list(COLOURS)
        drawings = {
            "plain": drawn(lambda letter, i, j: bytes(COLOURS[letter])),
            "deep": drawn(
                lambda letter, i, j: struct.pack(">3H", *(257 * c for c in COLOURS[letter])), 16
            ),
            "palette": drawn(
                lambda letter, i, j: bytes([order.index(letter)]),
                colour=3,
                palette=b"".join(map(bytes, COLOURS.values())),
            ),
            "transparent": drawn(transparent, colour=6),
            "grey": drawn(grey_scan),
            "blueprint": drawn(blueprint),
            "smoothed": drawn(smoothed),
            "muted": drawn(muted),
        }
        expected = self.summary(self.write("map.yaml", as_map(PLAN) + WALKER), "--steps=200")
        other = [row.replace("D", ".") for row in PLAN]
        changed = self.summary(self.write("other.yaml", as_map(other) + WALKER), "--steps=200")
        self.assertNotEqual(changed["hash"], expected["hash"])
        self.write(
            "image.yaml", "building: {image: plan.png, scale: 5 cm, open: time > 1 h}" + WALKER
        )
        for name, image in drawings.items():
            with self.subTest(name):
                self.write("plan.png", image)
                self.assertEqual(
                    self.summary("image.yaml", "--steps=200")["hash"], expected["hash"]
                )

    def test_what_lies_round_the_building_is_not_floor(self):
        def check(plan):
            self.write("plan.png", drawn(lambda letter, i, j: bytes(COLOURS[letter]), plan=plan))
            text = "building: {image: plan.png, scale: 5 cm, open: true}" + WALKER
            result = self.ecotone("check", self.write("s.yaml", text))
            return re.search("The building has.*", result.stdout)[0], result.stderr

        plain = check(PLAN)
        self.assertIn("Shelters: 1; food: 1; water: 1; gaps: 1", plain[0])
        self.assertEqual(
            check(["#" * 16, *(f"#{row}#" for row in PLAN + PLAN[:1] * 4), "#" * 16]), plain
        )
        self.assertEqual(check([*PLAN, "..S...........", PLAN[0]]), plain)
        self.assertIn("reaches the edge", check([row.replace("G", ".") for row in PLAN])[1])

    def test_a_hairline_at_an_angle_holds_them(self):
        """Its ink is shared between the two nearest pixels, as a drawing program would."""

        def shade(x, y):
            ink = max(0, 1 - abs(x - (30.5 + 0.37 * y)))
            return 0 if x > 96 else round(255 * (1 - ink))

        rows = [bytes(shade(x, y) for x in range(100)) for y in range(60)]
        self.write("plan.png", png(rows, 8, 0))
        self.write(
            "s.yaml",
            "world: {step: 20 s}\nbuilding: {image: plan.png, width: 10 m, shapes: "
            "[{shelter: [[0, 0], [1, 1]]}]}" + WALKER,
        )
        result = self.ecotone("run", "s.yaml", "--steps=200", "--tracks=1", "--out=o")
        self.assertIn("sealed off", result.stderr)
        past = [float(r["x"]) - 3.1 - 0.37 * (6 - float(r["y"])) for r in self.rows("o/tracks.csv")]
        self.assertTrue(-0.5 < max(past) < 0, max(past))

    def test_a_sealed_room_is_located(self):
        rows = ["#########", "#S...#..#", "#....#..#", "#....#..#", "#########"]
        said = self.ecotone("check", self.write("s.yaml", as_map(rows, 1) + WALKER)).stderr
        x, y = re.search(r"room of 6 square metres round \((.*), (.*)\) m is sealed", said).groups()
        self.assertAlmostEqual(float(x), 7, delta=0.15)
        self.assertAlmostEqual(float(y), 2.5, delta=0.15)
        self.assertEqual(
            self.ecotone("check", self.write("t.yaml", as_map(PLAN) + WALKER)).stderr, ""
        )

    def test_what_the_mice_cannot_use_is_pointed_out(self):
        house = "like: library/house-mouse\n"
        said = self.ecotone(
            "check",
            self.write(
                "s.yaml", house + as_map(["S.D.G", "..#.."], 1).replace("time > 1 h", "false")
            ),
        ).stderr
        self.assertIn("the door at (2.1, 1.1) m is never open", said)
        self.assertIn("no food that `mouse` can reach", said)
        self.write("s.yaml", house + as_map(["S.F#G", "...##"], 1))
        self.assertRegex(
            self.refusal("check", "s.yaml"), r"the gap at \(4.\d, 1.\d\) m is sealed off"
        )

    def test_mistakes(self):
        self.write("blank.png", png([b"\xff" * 9] * 9, 8, 0))
        self.write("notes.txt", "a plan")
        for building, said in [
            (as_map(["S..", ".x."]), r"s.yaml:6:1.*character 2"),
            (as_map(["...", ".#."]), "no shelter"),
            (as_map(["##", "##"]), "no free floor"),
            (as_map(PLAN, 100), "check its scale"),
            ("building: {image: blank.png}", "just one of `scale`"),
            ("building: {image: blank.png, width: 9}", "no walls can be seen"),
            ("building: {image: notes.txt, width: 9}", "not a PNG"),
            ("building: {shapes: [{wall: [[0, 0], [200, 1]]}]}", "outside the plan"),
            ("building: {shapes: [{wall: [[0, 0]]}]}", "two corners"),
            ("title: none", "needs the scenario to have a `building`"),
        ]:
            with self.subTest(said):
                self.assertRegex(
                    self.refusal("check", self.write("s.yaml", building + WALKER)), said
                )


class Walking(Case):
    def series(self, name, *words):
        self.ecotone("run", self.write("s.yaml", ROOMS), "--out=o", "--force", *words)
        return [float(row[name]) for row in self.rows("o/measures.csv")]

    def test_a_door_holds_at_any_speed_until_it_opens(self):
        fast = ["--steps=50", "--set=pace=20", "--set=tick=30"]
        self.assertEqual(max(self.series("beyond", *fast)), 0)
        self.assertGreater(max(self.series("beyond", *fast, "--set=open=1")), 3)

    def test_a_crowd_walks_the_same_on_one_thread_and_on_three(self):
        """Among traps, bait and lures, over each other's marks, as doors open and shut."""
        crowd = """
like: warehouse
params: {burn_in: 0, founders: 700, room: 50, curiosity: 0.5, uptake: 0.3, layout: walls}
building: {open: "mod(time, 4 min) < 2 min"}
species:
  mouse:
    drives: {hunger: {start: 1}}
    steer: {seek: [20, 12], when: wariness > 0.95}
devices:
  peanuts: {lure: 0.5, reach: 1 m, place: {in_the_open: 9}}
  meal: {bait: 0.5, capacity: 3, meal: 0.2, place: {along_walls: 7}}
"""
        words = [self.write("s.yaml", crowd), "--steps=12"]
        one, three = (self.summary(*words, f"--threads={threads}") for threads in (1, 3))
        self.assertGreater(one["measures"]["caught"], 10)
        self.assertEqual(one["hash"], three["hash"])

    def test_they_keep_to_edges_only_if_they_like_them(self):
        means = [
            sum(self.series("exposed", "--steps=2000", f"--set=hug={hug}")) / 2000
            for hug in (0, 30)
        ]
        self.assertGreater(means[0], 0.6)
        self.assertLess(means[1], 0.2)

    def test_an_errand_goes_round_by_the_walls_at_their_speed(self):
        arrival = self.series("fed", "--steps=60", "--set=hungry=1").index(12)
        self.assertTrue((4.4 + 5.4) / 0.3 < arrival < 1.2 * (4.4 + 5.4) / 0.3, arrival)

    def test_in_random_plans_they_go_at_any_angle_and_never_through_a_wall(self):
        for seed in range(6):
            draw = random.Random(seed)
            rows = ["".join(draw.choice("#...") for _ in range(20)) for _ in range(20)]
            rows[10] = rows[10][:10] + "S" + rows[10][11:]
            self.write("s.yaml", as_map(rows, 0.2) + WALKER.replace("0.3 m/s", "0.15 m/s"))
            self.ecotone("run", "s.yaml", "--steps=300", "--tracks=1", "--out=o", "--force")
            last, angles = {}, set()
            for row in self.rows("o/tracks.csv"):
                x, y = float(row["x"]), float(row["y"])
                x0, y0 = last.get(row["id"], (x, y))
                last[row["id"]] = x, y
                self.assertLess(math.hypot(x - x0, y - y0), 0.1501)
                angles.add(round(math.degrees(math.atan2(y - y0, x - x0)) / 10))
                for share in (0.25, 0.5, 0.75, 1):
                    at = x0 + (x - x0) * share, y0 + (y - y0) * share
                    self.assertNotEqual(rows[19 - int(at[1] / 0.2)][int(at[0] / 0.2)], "#", at)
            self.assertGreater(len(angles), 30)

    def test_rivals_take_separate_shelters_and_the_rest_leave(self):
        text = """
params: {males: true}
species:
  mouse:
    count: 7
    place: {point: [1.5, 1.5]}
    motion: {indoors: {speed: 1 m/s, settles: true, marks: males, room: 3, to_nest: time > 200 s}}
measures:
  west: count(mouse, indoors.at_nest and x < 2 m)
  east: count(mouse, indoors.at_nest and x > 2 m)
  overmarked: total(mouse, indoors.overmarked)
"""
        self.write("s.yaml", as_map(["######", "#S..S#", "#....G", "######"], 1) + text)
        for males, each in ((1, 1), (0, 3)):
            self.ecotone(
                "run", "s.yaml", "--steps=230", f"--set=males={males}", "--out=o", "--force"
            )
            end = self.rows("o/measures.csv")[-1]
            self.assertEqual((int(end["west"]), int(end["east"])), (each, each))
            self.assertEqual(int(end["overmarked"]) > 0, males)
            left = self.rows("o/events.csv")
            self.assertEqual([row["detail"] for row in left], ["leaving"] * (7 - 2 * each))
            self.assertTrue(all(float(row["x"]) >= 5 for row in left))

    def test_marks_are_overmarked_less_when_they_fade_or_are_respected(self):
        def overmarked(keys):
            text = f"""
species: {{mouse: {{count: 6, motion: {{indoors: {{speed: 1 m/s, marks: true, {keys}}}}}}}}}
measures: {{overmarked: "total(mouse, indoors.overmarked)"}}
"""
            self.write("s.yaml", as_map(["#########", *["#.......#"] * 3, "#########"], 1) + text)
            return self.summary("s.yaml", "--steps=300")["measures"]["overmarked"]

        bold = overmarked("respect: 0")
        self.assertLess(overmarked("respect: 0, marks_last: 1 s"), bold / 2)
        self.assertLess(overmarked("respect: 1"), bold / 2)


if __name__ == "__main__":
    unittest.main()
