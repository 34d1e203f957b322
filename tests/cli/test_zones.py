"""Named zones."""

import math
import random

from support import Case

ZONES = "zones: {pond: {circle: 20, centre: [30 + time * 1 m/s, 40]}, wood: {box: [20, 60], corner: [70, 10]}}\n"


class Zones(Case):
    def test_distances_agree_with_geometry(self):
        draws = random.Random(1)
        places = [[x, draws.randrange(100)] for x in range(1, 100, 3)]
        expected = {}
        for x, y in places:
            to_pond = max(0, math.hypot(x - 30, y - 40) - 20)
            to_wood = math.hypot(max(70 - x, 0, x - 90), max(10 - y, 0, y - 70))
            for zone, distance in (("pond", to_pond), ("wood", to_wood)):
                expected[f"mean(a, {zone}.distance + 1000 m * {zone}.inside, x == {x})"] = (
                    distance or 1000
                )
        measures = {f"m{i}": formula for i, formula in enumerate(expected)}
        self.write(
            "s.yaml", ZONES + f"species: {{a: {{place: {{list: {places}}}}}}}\nmeasures: {measures}"
        )
        found = self.summary("s.yaml", "--steps", 0)["measures"]
        self.assertGreater(list(expected.values()).count(1000), 5)
        for name, formula in measures.items():
            self.assertAlmostEqual(found[name], expected[formula], 3, formula)

    def test_a_zone_does_what_its_shape_does(self):
        def run(area):
            steer = f"[{{keep_inside: {area}}}, {{wander: 5}}]"
            species = f"a: {{count: 50, place: {area}, steer: {steer}, motion: {{speed: 1}}}}"
            self.write("s.yaml", ZONES + f"species: {{{species}}}")
            return self.summary("s.yaml", "--steps", 50)["hash"]

        self.assertEqual(run("{zone: wood}"), run("{box: [20, 60], corner: [70, 10]}"))
        self.assertNotEqual(run("{zone: wood}"), run("{zone: pond}"))

    def test_a_zone_moves_and_shapes_a_field(self):
        fields = "fields: {grass: {cell: 10, level: {start: wood.inside}}}\n"
        measures = "measures: {cells: 'total(grass, level)', centre: pond.x}\n"
        self.write("s.yaml", ZONES + fields + measures + "species: {a: {count: 1}}")
        self.assertEqual(
            self.summary("s.yaml", "--steps", 7)["measures"], {"cells": 12, "centre": 37}
        )

    def test_a_parameter_that_only_a_zone_uses_is_used(self):
        text = "params: {reach: 5}\nzones: {z: {circle: reach}}\nspecies: {a: {place: {zone: z}}}"
        self.assertEqual(self.ecotone("check", self.write("s.yaml", text)).stderr, "")

    def test_mistakes_are_named(self):
        for text, cause in [
            (ZONES + "species: {a: {place: {zone: wod}}}", "`wood`"),
            ("species: {a: {place: {zone: wood}}}", "none under `zones`"),
            (ZONES + "species: {wood: {}}", "already one of the `species`"),
            ("zones: {z: {circle: 'uniform(1, 2)'}}\nspecies: {a: {}}", "random draw"),
            ("zones: {z: {}}\nspecies: {a: {}}", "box"),
        ]:
            message = self.refusal("check", self.write("s.yaml", text))
            self.assertRegex(message, r"s\.yaml:\d+:\d+")
            self.assertIn(cause, message)
