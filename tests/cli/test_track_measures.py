"""Measures of tracks against closed forms."""

import json
import math
import random

from support import Case


class Measures(Case):
    def measure(self, paths, *words):
        rows = [
            f"{i},{who},{x!r},{y!r}"
            for who, path in enumerate(paths)
            for i, (x, y) in enumerate(path)
        ]
        self.write("own.csv", "\n".join(["frame,id,x,y", *rows]))
        return json.loads(
            self.ecotone("measure", "own.csv", "--fps=10", "--scale=1", "--json", *words).stdout
        )

    def check(self, found, within=1e-4, **expected):
        for key, value in expected.items():
            self.assertAlmostEqual(found[key], value, delta=within * max(1, abs(value)), msg=key)

    def test_a_line(self):
        line = [(500_000 + 0.3 * i, 4e6 + 0.4 * i) for i in range(201)]
        [own] = self.measure([line])["animals"]
        self.check(
            own,
            path=100,
            duration=20,
            displacement=100,
            speed=5,
            median_speed=5,
            top_speed=5,
            pauses=0,
            step_length=0.5,
            step_sd=0,
        )
        self.check(
            own,
            turn_size=0,
            turn_cosine=1,
            msd_8=16,
            msd_exponent=2,
            gyration=0.5 * math.sqrt((201**2 - 1) / 12),
        )
        self.check(own, 1e-3, home_range=0)
        for point in own["msd"]:
            self.check(point, value=(5 * point["lag"]) ** 2)

    def test_a_circle(self):
        turn, radius = 2 * math.pi / 100, 9.5
        ring = [(radius * math.cos(i * turn), radius * math.sin(i * turn)) for i in range(1000)]
        [own] = self.measure(
            [ring], "--arena=-10,-10,10,10", "--round", "--zone=east=0.1,-20,20,20", "--grid=1"
        )["animals"]
        chord = 2 * radius * math.sin(turn / 2)
        self.check(
            own,
            path=999 * chord,
            turn_mean=turn,
            turn_cosine=math.cos(turn),
            gyration=radius,
            thigmotaxis=1,
            wall_distance=0.5,
        )
        self.check(own, home_range=50 * radius**2 * math.sin(turn))
        self.check(own["zones"]["east"], time=48.9, entries=10)
        self.assertEqual((own["occupancy"], own["turning_angles"][9]), ([[1000]], 998))
        for point in own["msd"]:
            self.check(point, value=(2 * radius * math.sin(10 * point["lag"] * turn / 2)) ** 2)

    def test_a_random_walk(self):
        draw, walk = random.Random(1), [(0, 0)]
        for _ in range(40_000):
            walk.append((walk[-1][0] + draw.gauss(0, 2), walk[-1][1] + draw.gauss(0, 2)))
        [own] = self.measure([walk])["animals"]
        self.check(
            own,
            0.015,
            step_length=2 * math.sqrt(math.pi / 2),
            step_sd=2 * math.sqrt(2 - math.pi / 2),
            median_speed=20 * math.sqrt(2 * math.log(2)),
        )
        self.check(own, 0.02, turn_size=math.pi / 2, turn_cosine=0, msd_exponent=1)
        self.check(own, 0.04, msd_8=8 * 8)

    def test_a_home_range_leaves_out_an_excursion(self):
        draw = random.Random(2)
        disc = [
            (x, y)
            for x, y in ((draw.uniform(-1, 1), draw.uniform(-1, 1)) for _ in range(20_000))
            if math.hypot(x, y) < 1
        ]
        [own] = self.measure([[*disc, (50, 0)]])["animals"]
        self.check(own, 0.015, home_range_95=0.95 * math.pi)
        self.check(own, 0.015, home_range=math.sqrt(50**2 - 1) + math.pi - math.acos(1 / 50))

    def test_pauses_cells_and_walls(self):
        xs = (
            [5.0] * 20
            + [5 + i for i in range(45)]
            + [50.0] * 4
            + [51 + i for i in range(44)]
            + [95.0] * 31
        )
        path = [(x, 85) for x in xs]
        [own] = self.measure([path], "--arena=0,0,100,100", "--grid=2")["animals"]
        self.check(
            own,
            pauses=2,
            pause_length=2.5,
            pause_share=5 / 14.3,
            moving_speed=90 / 9.3,
            thigmotaxis=5.9 / 14.3,
        )
        self.assertEqual(own["occupancy"], [[65, 79], [0, 0]])
        self.assertEqual(
            [own["zones"][name]["entries"] for name in ("corner", "wall", "open")], [1, 0, 1]
        )
        [turned] = self.measure([path], "--arena=0,100,100,0", "--grid=2")["animals"]
        self.assertEqual(turned["occupancy"], [[0, 0], [65, 79]])

    def test_stray_fixes_do_not_move_the_walls(self):
        def bounce(distance):
            return abs(distance % 1 - 0.5)

        path = [(bounce(0.02 * i), bounce(0.013 * i)) for i in range(1000)]
        for at, stray in (100, (1.2, 0.2)), (101, (1.21, 0.2)), (500, (0.3, -0.2)):
            path[at] = stray
        [known] = self.measure([path], "--arena=0,0,0.5,0.5")["animals"]
        found = self.measure([path])
        self.check(found["animals"][0], thigmotaxis=known["thigmotaxis"])
        self.assertIn("leaves out 3 positions", str(found["notes"]))
        path = [(x / 2, y) for x, y in path[102:400]] + [(0.25 + i / 50, 0) for i in range(2)]
        self.assertNotIn("leaves out", str(self.measure([path])["notes"]))

    def test_groups(self):
        abreast = [[(0.1 * i, 2.0 * lane) for i in range(50)] for lane in range(4)]
        self.check(
            self.measure(abreast)["groups"][0], polarisation=1, milling=0, nearest_neighbour=2
        )
        mill = [
            [
                (3 * math.cos(i / 500 + k * math.pi / 3), 3 * math.sin(i / 500 + k * math.pi / 3))
                for i in range(50)
            ]
            for k in range(6)
        ]
        self.check(
            self.measure(mill)["groups"][0], 1e-3, polarisation=0, milling=1, nearest_neighbour=3
        )

    def test_tidying_is_off_until_asked_for(self):
        zigzag = [(float(i), i % 3 - 1.0) for i in range(301)]
        self.check(
            self.measure([zigzag])["animals"][0], path=200 * math.sqrt(2) + 100 * math.sqrt(5)
        )
        self.check(self.measure([zigzag], "--smooth=0.3")["animals"][0], 0.005, path=299)
        self.check(self.measure([zigzag], "--resample=0.3s")["animals"][0], path=300, samples=101)
        spiked = [(float(i), 90.0 * (i in (0, 7, 8))) for i in range(30)]
        self.check(self.measure([spiked], "--max-speed=20")["animals"][0], path=28, missing=3)

    def test_a_run_is_measured_as_the_engine_measures_it(self):
        self.write(
            "s.yaml",
            "like: flocking\nworld: {edges: open}\nmeasures: {a: polarisation(bird), b: nearest_distance(bird)}",
        )
        self.summary("s.yaml", "--set=birds=40", "--steps=60", "--tracks=1", "--out=run")
        [group] = json.loads(self.ecotone("measure", "run/tracks.csv", "--json").stdout)["groups"]
        rows = self.rows("run/measures.csv")
        self.check(
            group,
            1e-3,
            polarisation=sum(float(row["a"]) for row in rows[1:]) / 60,
            nearest_neighbour=sum(float(row["b"]) for row in rows) / 61,
        )
