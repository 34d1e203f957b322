"""Polygons as zones and barriers, and lines whose crossing is an event, against brute force."""

import itertools
import math
import random

from map_support import MapCase, box, world

STAR = [
    [50 + (45, 15)[i % 2] * math.cos(i * math.pi / 7), 50 + (45, 15)[i % 2] * math.sin(i * math.pi / 7)]
    for i in range(14)
]  # fmt: skip


def edges(ring):
    return list(itertools.pairwise([*ring, ring[0]]))


def holds(ring, at):
    """By the angle that the ring turns through, seen from the point."""
    rays = [[complex(*p) - complex(*at) for p in edge] for edge in edges(ring)]
    return abs(sum(math.atan2((b / a).imag, (b / a).real) for a, b in rays)) > 1


def distance(segments, at):
    def to(a, b):
        along = (complex(*at) - complex(*a)) / (complex(*b) - complex(*a))
        return abs(along - min(max(along.real, 0), 1)) * math.dist(a, b)

    return min(to(a, b) for a, b in segments)


def meet(one, other):
    def sides(line, ends):
        way = complex(*line[1]) - complex(*line[0])
        return math.prod(((complex(*end) - complex(*line[0])) / way).imag for end in ends) < 0

    return one[0] != one[1] and sides(one, other) and sides(other, one)


def scatter(count):
    draw = random.Random(1)
    return [(round(draw.uniform(0, 100), 2), round(draw.uniform(0, 100), 2)) for _ in range(count)]


def strides(rows):
    rows = sorted(rows, key=lambda row: int(row["id"]))
    for pair in itertools.pairwise(rows):
        if pair[0]["id"] == pair[1]["id"]:
            yield [(float(row["x"]), float(row["y"])) for row in pair]


class Polygons(MapCase):
    def test_inside_and_distance(self):
        points = scatter(300)
        text = {"zones": {"z": {"polygon": STAR}, "back": {"polygon": STAR[::-1]}}}
        text["lines"] = {"road": {"along": STAR}}
        got = self.read_at(text, points, "z.inside", "back.inside", "z.distance", "road.distance")
        inside = [holds(STAR, at) for at in points]
        self.assertEqual(got[:2], [inside, inside])
        outside = [0 if holds(STAR, at) else distance(edges(STAR), at) for at in points]
        self.assert_close(got[2], outside, 1e-4)
        self.assert_close(got[3], [distance(edges(STAR)[:-1], at) for at in points], 1e-4)

    def test_its_edge_is_in_a_zone(self):
        text = {"zones": {"z": {"polygon": box(10, 10, 30, 30)[:4]}}}
        points = [(10, 20), (30, 20), (20, 10), (20, 30), (30, 30), (30.01, 30), (40, 30)]
        self.assertEqual(self.read_at(text, points, "z.inside"), [[1, 1, 1, 1, 1, 0, 0]])

    def test_a_map_s_polygons_have_holes_are_chosen_and_are_merged(self):
        file = self.features(
            "land.geojson",
            ("Polygon", [box(0, 0, 50, 50), box(10, 10, 20, 20)], {"use": "wood", "age": 80}),
            ("MultiPolygon", [[box(50, 0, 70, 50)], [box(80, 80, 90, 90)]], {"use": "wood", "age": 5}),
            ("Polygon", [box(0, 60, 30, 100)], {"use": "lake", "age": 5}),
        )  # fmt: skip
        wood = {"file": file, "where": {"use": "wood"}}
        zones = {"wood": wood, "young": {"file": file, "where": {"use": "wood", "age": "5.0"}}}
        text = {"world": world(100, 100), "zones": zones, "lines": {"edge": wood}}
        points = [(5, 5), (14, 15), (49, 30), (85, 85), (15, 70)]
        got = self.read_at(text, points, "wood.distance", "young.inside", "edge.distance")
        self.assertEqual(got, [[0, 4, 0, 0, 20], [0, 0, 0, 1, 0], [5, 4, 20, 5, 20]])
        text["species"] = {"a": {"count": 8700, "place": {"zone": "wood"}}}
        text["measures"] = {"out": "count(a, not wood.inside)", "young": "count(a, young.inside)"}
        got = self.measured(text, "--steps=0")
        self.assertEqual(got["out"], 0)
        self.assertAlmostEqual(got["young"], 8700 * 1100 / 3500, delta=170)
        wood["where"] = {"use": "wod"}
        self.assertRegex(self.refused(text), "no feature has `wod`.*wood")

    def test_animals_are_spread_over_the_part_of_a_zone_that_is_in_the_world(self):
        for kind in ("wall", "torus"):
            text = {"world": {"edges": kind}, "zones": {"z": {"polygon": box(60, -300, 500, 20)[:4]}}}  # fmt: skip
            text["species"] = {"a": {"count": 2000, "place": {"zone": "z"}}}
            text["measures"] = {"x": "mean(a, x)", "y": "mean(a, y)"}
            self.assert_close(self.measured(text, "--steps=0").values(), [80, 10], 1)

    def test_a_walled_zone_keeps_out_all_who_do_not_fly(self):
        for motion in ({"speed": 7}, {"steps": {"length": "exponential(20 m)"}}):
            text = {"zones": {"lake": {"polygon": STAR}}, "walls": {"round_zone": "lake"}}
            text["species"] = {"a": {"count": 40, "motion": motion}}
            moves = list(strides(self.tracked(text, "--steps=20")))
            self.assertFalse([at for _, at in moves if holds(STAR, at)])
            self.assertGreater(sum(math.dist(*move) for move in moves), 3 * len(moves))
            text["species"]["a"]["flies"] = True
            self.assertTrue([at for _, at in strides(self.tracked(text, "--steps=5")) if holds(STAR, at)])  # fmt: skip

    def test_keep_inside_brings_them_into_a_polygon(self):
        animal = {"count": 100, "motion": {"max_speed": 1, "response": 0}}
        animal["steer"] = [{"keep_inside": {"zone": "z"}, "margin": 2, "weight": 5}, {"wander": 9}]
        text = {"zones": {"z": {"polygon": STAR}}, "species": {"a": animal}}
        text["measures"] = {"far": "most(a, z.distance)"}
        self.assertLess(self.measured(text, "--steps=150")["far"], 2)


def eastward(count, line, **rest):
    animal = {"count": count, "place": {"point": [5, 50], "heading": 0}, "motion": {"speed": 10}}
    text = {"lines": {"road": {"along": [[30, 0], [30, 100]], **line}}, "species": {"a": animal}}
    text["measures"] = {"over": "count(a, x > 30)", "back": "count(a, x < 30 and vx < 0)"}
    return text | rest


class Crossings(MapCase):
    def test_every_crossing_is_an_event_on_the_line(self):
        text = {"lines": {"road": {"along": STAR}}}
        text["species"] = {"a": {"count": 30, "motion": {"steps": {"length": "uniform(0, 60)"}}}}
        moves = list(strides(self.tracked(text, "--steps=20")))
        events = [row for row in self.rows("out/events.csv") if row["event"] == "road_crossing"]
        road = edges(STAR)[:-1]
        self.assertEqual(len(events), sum(meet(move, edge) for move in moves for edge in road))
        self.assertGreater(len(events), 300)
        for event in events:
            self.assertLess(distance(road, (float(event["x"]), float(event["y"]))), 1e-4)

    def test_the_chances_of_turning_back_and_of_dying(self):
        text = eastward(4000, {"turns_back": 0.25, "kills": 0.2})
        got = self.summary(self.scenario(text), "--steps=3", "--out=out")["measures"]
        events = self.rows("out/events.csv")
        counts = [sum(e["event"] == kind for e in events) for kind in ("road_refusal", "road_crossing", "death")]  # fmt: skip
        self.assert_close(counts, [1000, 3000, 600], 100)
        self.assertEqual(got, {"over": counts[1] - counts[2], "back": counts[0]})
        deaths = {(e["step"], e["x"], e["detail"]) for e in events if e["event"] == "death"}
        self.assertEqual(deaths, {("3", "30", "road")})

    def test_lines_are_met_in_order_by_those_they_affect(self):
        text = eastward(100, {"kills": "bold"})
        text["species"]["a"] |= {"traits": {"bold": "chance(0.5)"}, "motion": {"speed": 60}}
        text["species"]["bird"] = {**text["species"]["a"], "flies": True}
        text["lines"]["fence"] = {"along": [[40, 0], [40, 100]], "turns_back": 1}
        text["measures"] = {"bold": "count(a, bold)", "x": "mean(a, x)", "birds": "total(bird, x)"}
        self.assertEqual(self.measured(text, "--steps=1"), {"bold": 0, "x": 5, "birds": 6500})
        text["lines"]["road"]["affects"] = "bird"
        got = self.measured(text, "--steps=1")
        self.assertGreater(got["bold"], 30)
        self.assertAlmostEqual(got["birds"], 3250, delta=1200)

    def test_one_crossing_a_lap_by_every_motion_even_from_a_stop_on_the_line(self):
        motions = [{"speed": 5}, {"speed": 20}, {"speed": 70}, {"steps": {"length": 35, "turn": 0}}]
        for motion, x, period in itertools.product(motions, (30, 99), (1, 2)):
            text = eastward(1, {"along": [[x, 0], [x, 100]]}, world={"edges": "torus"})
            text["species"]["a"] |= {"motion": motion, "period": period}
            text["measures"] = {"n": "events.road_crossing"}
            laps = 40 * motion.get("speed", 35 / period) / 100
            with self.subTest(motion=motion, x=x, period=period):
                self.assertEqual(self.measured(text, "--time=40s")["n"], laps)

    def test_a_fence_holds_whatever_the_motion(self):
        motions = [{"speed": 9}, {"max_speed": 9}, {"tile": 4}, {"run": {}}, {"steps": {"length": 30}}]  # fmt: skip
        for motion in motions:
            text = {"lines": {"fence": {"along": [[0, 80], [80, 0]], "turns_back": 1}}}
            animal = {"count": 50, "place": {"point": [35, 35]}, "motion": motion}
            text["species"] = {"a": animal}
            text["measures"] = {"most": "most(a, x + y)", "n": "events.fence_refusal"}
            got = self.measured(text, "--steps=500")
            self.assertLessEqual(got["most"], 80, motion)
            self.assertGreater(got["n"], 0, motion)

    def test_a_wall_follows_a_line_from_a_map(self):
        file = self.features("fence.geojson", ("LineString", [[30, -50], [40, 50], [30, 150]], {}))
        text = eastward(30, {}, world=world(100, 100), walls={"follows": "road"})
        text["lines"]["road"] = {"file": file}
        del text["species"]["a"]["place"]["heading"]
        furthest = max(float(row["x"]) for row in self.tracked(text, "--steps=30"))
        self.assertTrue(35 < furthest < 40, furthest)
        self.assertNotIn("road_crossing", self.read("out/events.csv"))
