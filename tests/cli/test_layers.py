"""Layers, and those derived from them, against brute force. Plain grids need no GDAL."""

import itertools
import math
import random

from map_support import SOUTH, WEST, MapCase, flat, middles

LEFT = -1  # what a test reads no data as


def or_left(name):
    return f"if({name}.known, {name}, {LEFT})"


def patches(seed, columns=13, rows=9):
    draw = random.Random(seed)
    return [draw.choices([0, 1, None], [12, 2, 1], k=columns) for _ in range(rows)]


class Reading(MapCase):
    def test_a_point_has_the_value_of_its_cell_here_or_elsewhere(self):
        rows = [[1, 2, 3], [4, 5, 6]]
        text = {"layers": {"v": self.grid("v.asc", rows)}}
        points = [(0, 0), (9.99, 10), (10, 9.99), (29.99, 19.99)]
        got = self.read_at(text, points, "v", "v(x + 10 m, 15 m)", "world.west + world.width")
        self.assertEqual(got, [[4, 1, 5, 3], [2, 2, 3, 3], [WEST + 30] * 4])
        text["world"] = {"edges": "torus"}
        self.assertEqual(self.read_at(text, points, "v(x + 10 m, y - 10 m)"), [[2, 5, 3, 4]])

    def test_a_grid_keeps_its_place_in_a_larger_world(self):
        text = {"world": {"extent": [WEST - 10, SOUTH - 20, WEST + 40, SOUTH + 30]}}
        text["layers"] = {"v": self.grid("v.asc", [[1, 2], [3, 4]])}
        points = [(5, 25), (15, 25), (25, 35), (35, 35), (15, 15)]
        self.assertEqual(self.read_at(text, points, or_left("v")), [[LEFT, 3, 2, LEFT, LEFT]])
        text["world"]["extent"] = [WEST + 20, SOUTH, WEST + 50, SOUTH + 20]
        self.assertIn("does not overlap the world", self.refused(text))

    def test_a_table_of_places_is_in_the_map_s_coordinates(self):
        table = self.write("dens.csv", f"x,y\n{WEST + 15},{SOUTH + 5}\n")
        text = {"layers": {"v": self.grid("v.asc", [[1, 2], [3, 4]])}}
        text |= {"species": {"a": {"place": {"table": table}}}, "measures": {"v": "mean(a, v)"}}
        self.assertEqual(self.measured(text, "--steps=0"), {"v": 4})

    def test_no_data_is_avoided_or_filled_and_never_read_as_a_number(self):
        file = self.grid("v.asc", [[None, 2], [4, None]])
        animal = {"count": 400, "motion": {"steps": {"length": "uniform(0, 20 m)"}}}
        text = {"layers": {"v": file}, "species": {"a": animal}}
        text["measures"] = {"off": "count(a, not v.known)", "mean": "mean(a, v)"}
        for steps in (0, 20):
            got = self.measured(text, f"--steps={steps}")
            self.assertEqual(got["off"], 0)
            self.assertAlmostEqual(got["mean"], 3, delta=0.2)
        text["layers"]["v"] = {"file": file, "no_data": 7}
        self.assertAlmostEqual(self.measured(text, "--steps=0")["mean"], 5, delta=0.4)
        text["layers"]["v"] = file
        animal |= {"motion": {"speed": 3}, "drives": {"sum": {"rate": "v"}}}
        said = self.ecotone("run", self.scenario(text), "--no-files", status=None)
        self.assertNotEqual(said.returncode, 0)
        self.assertIn("no data", said.stderr)

    def test_nobody_is_born_where_there_is_no_data(self):
        animal = {"count": 50, "life": {"breeds": {"scatter": 15}}}
        text = {"layers": {"v": self.grid("v.asc", [[None, 2], [4, None]])}, "species": {"a": animal}}  # fmt: skip
        text["measures"] = {"all": "a.count", "off": "count(a, not v.known)"}
        self.assertEqual(self.measured(text, "--steps=3"), {"all": 400, "off": 0})

    def test_classes_have_names_and_are_not_quantities(self):
        rows = [[1, 2], [3, 7]]
        cover = {"file": self.grid("c.asc", rows), "classes": {"wood": 1, "field": "2 3"}}
        got = self.read_at({"layers": {"c": cover}}, middles(rows, 10), "c.wood", "c.field", "c")
        self.assertEqual(got, [[1, 0, 0, 0], [0, 1, 1, 0], [1, 2, 3, 7]])
        for derived in ({"distance_to": "c"}, {"share": "c", "within": 10}, {"slope": "c"}):
            self.assertIn("say which class", self.refused({"layers": {"c": cover, "d": derived}}))
        self.grid("c.asc", [[1, 2.5]])
        self.assertIn("fractions", self.refused({"layers": {"c": cover}}))

    def test_no_key_is_passed_over_in_silence(self):
        file = self.grid("v.asc", [[1, 2], [3, 4]])
        for layer, said in (
            ({"file": file, "band": 2}, "band"),
            ({"file": file, "cell": 20}, "keeps its own cells"),
            ({"file": file, "where": {"a": "b"}}, "`where`"),
            ({"file": file, "attribute": "a"}, "`attribute`"),
            ({"formula": "x", "attribute": "a"}, "`attribute`"),
            ({"formula": "x", "crs": "EPSG:3035"}, "`crs`"),
            ({"formula": "x", "within": 5}, "go together"),
            ({"formula": "x", "file": file}, "needs one of"),
            ({"formula": "x * time"}, "made once"),
            ({"distance_to": "x < 0"}, "holds nowhere"),
        ):
            with self.subTest(layer):
                self.assertIn(said, self.refused({"layers": {"v": layer}}))

    def test_files_take_turns_by_season_and_what_is_derived_follows(self):
        files = [self.grid("a.asc", [[1, 0, 0]]), self.grid("b.asc", [[0, 0, 1]])]
        layers = {"food": {"file": files, "band": "if(weather.month < 7, 1, 2)"}}
        layers["far"] = {"distance_to": "food"}
        text = {"world": {"step": "1 day", "duration": "4 day"}, "layers": layers}
        text |= {"weather": {"start": "2026-06-29 12:00"}}
        text |= {"species": {"a": {"count": 1, "place": {"point": [5, 5]}}}}
        text |= {"measures": {"food": "mean(a, food)", "far": "mean(a, far)"}}
        self.summary(self.scenario(text), "--out=out")
        got = [(row["food"], row["far"]) for row in self.rows("out/measures.csv")]
        self.assertEqual(got, [("1", "0")] * 2 + [("0", "20")] * 3)
        layers["food"]["band"] = "weather.month - 4"
        said = self.ecotone("run", self.scenario(text), "--no-files", status=None).stderr
        self.assertIn("`band` must be from 1 to 2", said)

    def test_a_layer_starts_a_field(self):
        text = {"layers": {"v": self.grid("v.asc", [[1, 2], [3, 4]])}, "species": {"a": {}}}
        text["fields"] = {"grass": {"cell": 5, "level": {"start": "10 * v", "rate": "v"}}}
        text["measures"] = {
            "all": "total(grass, level)",
            "north_east": "mean(grass, level, x > 10 and y > 10)",
        }
        self.assertEqual(self.measured(text, "--steps=3"), {"all": 4 * 13 * 10, "north_east": 26})


class Derived(MapCase):
    def test_distance_and_share(self):
        for seed in range(3):
            rows = patches(seed)
            cells = list(zip(middles(rows, 10), flat(rows), strict=True))
            layers = {"v": self.grid("v.asc", rows), "far": {"distance_to": "v"}}
            layers["near"] = {"share": "v", "within": 30}
            far, near = [], []
            for at, value in cells:
                round_it = [v for p, v in cells if v is not None and math.dist(at, p) <= 30]
                far += [LEFT if value is None else min(math.dist(at, p) for p, v in cells if v)]
                near += [LEFT if value is None else sum(round_it) / len(round_it)]
            got = self.read_at({"layers": layers}, middles(rows, 10), or_left("far"), or_left("near"))  # fmt: skip
            self.assert_close(got[0], far, 1e-4)
            self.assert_close(got[1], near, 1e-6)

    def test_on_a_torus_they_wrap(self):
        def apart(a, b):
            east, north = abs(a[0] - b[0]), abs(a[1] - b[1])
            return math.hypot(min(east, 130 - east), min(north, 90 - north))

        points = [(x, y) for x in range(5, 130, 10) for y in range(5, 90, 10)]
        wood = [(x, y) for x, y in points if x < 20 and y > 70]
        text = {"world": {"size": [130, 90], "edges": "torus"}}
        text["lines"] = {"hedge": {"along": [[5, 85], [15, 85]]}}
        text["layers"] = {
            "wood": {"formula": "x < 20 and y > 70", "cell": 10},
            "wave": {"formula": "sin(2 * pi * x / 130 m)", "cell": 10},
            "far": {"distance_to": "wood"},
            "near": {"share": "wood", "within": 30},
            "steep": {"slope": "wave"},
        }
        far, near, steep, hedge = self.read_at(text, points, "far", "near", "steep", "hedge.distance")  # fmt: skip
        self.assert_close(far, [min(apart(p, w) for w in wood) for p in points], 1e-4)
        self.assert_close(near, [sum(apart(p, w) <= 30 for w in wood) / 29 for p in points], 1e-6)
        turn = 2 * math.pi / 130
        self.assert_close(steep, [abs(math.cos(turn * x)) * math.sin(turn * 10) / 10 for x, _ in points], 1e-6)  # fmt: skip
        self.assert_close(hedge, [min(apart(p, (5, 85)), apart(p, (15, 85))) for p in points], 1e-4)

    def test_no_data_spreads_to_a_formula_unless_that_asks_about_it(self):
        layers = {"v": self.grid("v.asc", [[None, 5, 1]]), "high": {"formula": "v > 2"}}
        layers |= {"filled": {"formula": "if(v.known, v, 9)"}, "coast": {"distance_to": "not v.known"}}  # fmt: skip
        got = self.read_at({"layers": layers}, [(5, 5), (15, 5), (25, 5)], or_left("high"), "filled", "coast")  # fmt: skip
        self.assertEqual(got, [[LEFT, 1, 0], [9, 5, 1], [0, 10, 20]])

    def test_slope_is_that_of_gdaldem(self):
        draw = random.Random(1)
        rows = [[draw.randrange(30) for _ in range(6)] for _ in range(5)]
        layers = {"height": self.grid("h.asc", rows), "steep": {"slope": "height"}}
        self.tool("gdaldem", "slope", "-p", "-of", "AAIGrid", "h.asc", "per-cent.asc")
        theirs = map(float, self.read("per-cent.asc").split()[12:])
        [ours] = self.read_at({"layers": layers}, middles(rows, 10), "100 * steep")
        inner = [pair for pair in zip(ours, theirs, strict=True) if pair[1] >= 0]
        self.assertEqual(len(inner), 12)
        self.assert_close(*zip(*inner, strict=True), 1e-3)

    def test_a_plane_has_its_slope_up_to_its_edges_and_holes(self):
        rows = [[3 * column - 4 * row for column in range(5)] for row in range(5)]
        rows[2][2] = None
        layers = {"height": self.grid("h.asc", rows), "steep": {"slope": "height"}}
        [got] = self.read_at({"layers": layers}, middles(rows, 10), or_left("steep"))
        self.assert_close(got, [0.5] * 12 + [LEFT] + [0.5] * 12, 1e-6)

    def test_a_formula_is_made_once_whatever_the_run_s_seed(self):
        layers = {"v": {"formula": "uniform(0, 1)", "cell": 1}, "w": {"formula": "x + 2 * y", "cell": 10}}  # fmt: skip
        text = {"layers": layers, "species": {"a": {"count": 1, "place": {"point": [12, 27]}}}}
        text["measures"] = {"v": "mean(a, v)", "w": "mean(a, w)"}
        first = self.measured(text, "--steps=1")
        self.assertEqual(first["w"], 65)
        self.assertEqual(self.measured(text, "--steps=1", "--seed=2"), first)
        layers["v"]["seed"] = 2
        self.assertNotEqual(self.measured(text, "--steps=1"), first)


class Use(MapCase):
    def test_animals_are_placed_in_proportion_to_a_weight(self):
        text = {"layers": {"v": self.grid("v.asc", [[0, 1, 3, None, 6]])}}
        text["species"] = {"a": {"count": 10_000, "place": {"weight": "v"}}}
        text["measures"] = {f"n{i}": f"count(a, floor(x / 10 m) == {i})" for i in range(5)}
        got = list(self.measured(text, "--steps=0").values())
        self.assertEqual((got[0], got[3]), (0, 0))
        self.assert_close(got, [0, 1000, 3000, 0, 6000], 4 * 50)

    def test_a_rare_habitat_is_found_and_an_absent_one_is_an_error(self):
        rare = {"formula": "x > 99 and y > 99", "cell": 1}
        text = {"layers": {"v": rare}, "measures": {"in": "count(a, v)"}}
        for count in (1, 300):
            text["species"] = {"a": {"count": count, "place": {"weight": "v"}}}
            self.assertEqual(self.measured(text, "--steps=0"), {"in": count})
        text["species"]["a"]["place"] |= {"box": [10, 10]}
        said = self.ecotone("run", self.scenario(text), "--no-files", status=None).stderr
        self.assertIn("no place could be found", said)

    def furthest_north(self, rows, cost):
        animal = {"count": 1, "place": {"point": [15, 15]}, "motion": {"max_speed": 2, "response": 0}}  # fmt: skip
        animal["steer"] = {"route": [195, 15], "cost": cost, "weight": 4}
        text = {"layers": {"bog": self.grid("v.asc", rows)}, "species": {"a": animal}}
        path = [(float(r["x"]), float(r["y"])) for r in self.tracked(text, "--steps=200")]
        self.assertLess(math.dist(path[-1], (195, 15)), 3)
        return max(y for _, y in path)

    def test_a_route_goes_round_a_bog_only_when_that_is_cheaper(self):
        """The bog is 30 m across, and the way round its north end about 80 m longer."""

        def bog(value):
            return [[value if 9 <= c < 12 and r >= 2 else 0 for c in range(21)] for r in range(12)]

        self.assertLess(self.furthest_north(bog(1), "1 + 1.5 * bog"), 30)
        self.assertGreater(self.furthest_north(bog(1), "1 + 4 * bog"), 99)
        self.assertGreater(self.furthest_north(bog(None), "1 + bog"), 99)


class Hills(MapCase):
    def test_a_ridge_hides_those_whose_line_of_sight_it_cuts(self):
        """The ridge is halfway between them, so the line passes it at their mean height."""
        for eyes, hides, along in itertools.product(((1, 8), (1, 10), (6, 6)), (True, False), "xy"):
            text = {"world": {"size": 101}, "measures": {"seen": "mean(a, s.count)"}}
            text["terrain"] = {"height": f"5 * (abs({along} - 50.5) < 0.6)", "cell": 1, "hides": hides}  # fmt: skip
            text["species"] = {
                name: {"count": 1, "place": {"point": point}, "eye_height": eye}
                for name, point, eye in zip("ab", ([20.5, 10.5], [80.5, 90.5]), eyes, strict=True)
            }
            text["species"]["a"]["senses"] = {"s": {"see": "b", "range": 200}}
            with self.subTest(eyes=eyes, hides=hides, along=along):
                seen = not hides or sum(eyes) / 2 > 5
                self.assertEqual(self.measured(text, "--steps=1")["seen"], seen)

    def test_what_lies_behind_a_ridge_cannot_be_killed(self):
        text = {"terrain": {"height": "9 * (abs(x - 50) < 2)", "hides": True}}
        hunter = {"count": 1, "place": {"point": [40, 50]}, "acts": [{"kill": "b", "within": 30}]}
        text["species"] = {"a": hunter, "b": {"count": 2, "place": {"list": [[60, 50], [15, 50]]}}}
        text["measures"] = {"x": "total(b, x)"}
        self.assertEqual(self.measured(text, "--steps=3"), {"x": 60})
