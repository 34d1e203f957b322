"""A real drawing, with lettering, a scale bar and door swings: traced, read by layers, or refused."""

import itertools
import math
import re
import unittest

from support import Case, Page, png

# In metres on the paper. The building is 18 m by 10 m, and lies far from the paper's corner.
PAPER, PIXEL = (30, 16), 0.04
WALLS = [
    (10, 4, 14, 4.2), (15, 4, 28, 4.2), (10, 13.8, 28, 14), (10, 4, 10.2, 14), (27.8, 4, 28, 14),
    (18, 4, 18.2, 7), (18, 8, 18.2, 14), (18, 10, 22, 10.2), (23, 10, 28, 10.2),
]  # fmt: skip
DOORS = [(14, 4, 15, 4.2), (18, 7, 18.2, 8), (22, 10, 23, 10.2)]
SHELTER, FOOD = (10.2, 13.2, 10.8, 13.8), (27.2, 13.2, 27.8, 13.8)


def swing(x, y, start):
    turns = [math.radians(start + angle) for angle in range(0, 91, 6)]
    arc = [(x + math.cos(turn), y + math.sin(turn)) for turn in turns]
    return [(x, y), *(arc if start else arc[::-1])]


SWINGS = [
    swing(14, 4.1, 0),
    swing(18.1, 8, -90)[:1] + swing(18.1, 8, -90)[:0:-1],
    swing(22, 10.1, 0),
]
NOTES = [[(2, 1.3), (2, 1), (7, 1), (7, 1.3)]] + [
    [(x + 0.3 * u + 0.4 * n, y + 0.35 * v) for u, v in letter]
    for x, y in [(12.5, 9), (22, 6.5), (24, 12)]
    for n, letter in enumerate([[(0, 1), (1, 1), (0, 0), (1, 0)], [(0, 0), (0.5, 1), (1, 0)]] * 2)
]

REST = """
species: {mouse: {count: 4, place: {at_a: shelter}, motion: {indoors: {speed: 0.2 m/s}}}}
devices: {snap: {trap: 0.1, from: 10 min}}
world: {step: 1 min, duration: 20 min}
"""
PLACE = ["--device=snap", "--count=5", "--rounds=0", "--search-seeds=1", "--replicates=2"]


def ring(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north), (west, south)]


def picture(boxes, lines=()):
    columns, rows = (round(side / PIXEL) for side in PAPER)
    image = [bytearray(b"\xff" * 3 * columns) for _ in range(rows)]
    for colour, (west, south, east, north) in boxes:
        first, end = round(west / PIXEL), round(east / PIXEL)
        for row in range(round(south / PIXEL), round(north / PIXEL)):
            image[row][3 * first : 3 * end] = bytes(colour) * (end - first)
    for (x, y), (to_x, to_y) in (pair for line in lines for pair in itertools.pairwise(line)):
        for i in range(301):
            column = int((x + (to_x - x) * i / 300) / PIXEL)
            image[int((y + (to_y - y) * i / 300) / PIXEL)][3 * column : 3 * column + 3] = bytes(3)
    return png([bytes(row) for row in reversed(image)], 8, 2)


LAYERS = {
    "Walls": [ring(*box) for box in WALLS],
    "Doors": SWINGS,
    "Nests": [ring(*SHELTER)],
    "Notes": NOTES,
}


def dxf():
    """In millimetres, far from the origin."""
    entities = [
        f"0\nLINE\n8\n{name}\n10\n{1000 * x + 5e5}\n20\n{1000 * y}\n11\n{1000 * u + 5e5}\n21\n{1000 * v}\n"
        for name, lines in LAYERS.items()
        for line in lines
        for (x, y), (u, v) in itertools.pairwise(line)
    ]
    return "0\nSECTION\n2\nENTITIES\n" + "".join(entities) + "0\nENDSEC\n0\nEOF\n"


def svg():
    """As Inkscape has it: in millimetres at 1 to 100, with a label and a transform for each layer."""
    groups = [
        f'<g id="layer{i}" inkscape:label="{name}" transform="matrix(10 0 0 -10 0 160)" '
        + ('fill="#000">' if name == "Walls" else 'fill="none" stroke="#000" stroke-width=".02">')
        + "".join(f'<polyline points="{" ".join(f"{x},{y}" for x, y in line)}"/>' for line in lines)
        + "</g>"
        for i, (name, lines) in enumerate(LAYERS.items())
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="300mm" height="160mm" viewBox="0 0 300 160">{"".join(groups)}</svg>'
    )


def corners(boxes):
    return [list(corner) for box in boxes for corner in (box[:2], box[2:])]


BLACK = [((0, 0, 0), box) for box in WALLS]
COLOURED = [((250, 230, 30), SHELTER), ((20, 180, 60), FOOD)]
TRACED = f"""
drawings: {{file: real.png, between: [[50, 375], [175, 375]], apart: 5 m}}
building:
  open: true
  shapes: [wall: {corners(WALLS)}, door: {corners(DOORS)}, shelter: {corners([SHELTER])}, food: {corners([FOOD])}]
  rooms: {{"<b>Shop": [12, 8], Bakehouse: [22, 7], Flour store: [25, 12]}}
"""
BY_LAYERS = "building: {open: true, layers: {wall: Walls, door: Doors, shelter: Nests}}\n"


class Drawings(Case):
    def setUp(self):
        super().setUp()
        self.write("real.png", picture(BLACK + COLOURED, SWINGS + NOTES))

    def wall_length(self, text):
        result = self.ecotone("check", self.write("s.yaml", text + REST))
        self.assertEqual(result.stderr, "")
        return float(re.search(r"has (\d+) m along", result.stdout)[1])

    def test_traced_or_read_by_layers_it_has_the_clean_plans_walls(self):
        self.write(
            "clean.png", picture(BLACK + COLOURED + [((160, 40, 200), box) for box in DOORS])
        )
        self.write("plan.dxf", dxf())
        self.write("plan.svg", svg())
        clean = self.wall_length("building: {image: clean.png, width: 30 m, open: true}")
        self.assertAlmostEqual(
            clean, 2 * (7.8 + 9.6) + 2 * (9.6 + 5.8) + 2 * (9.6 + 3.6) - 5, delta=4
        )
        for text in (
            TRACED,
            "drawings: {file: plan.svg, width: 30 m}\n" + BY_LAYERS,
            "drawings: {file: plan.dxf, scale: 1 mm}\n" + BY_LAYERS,
        ):
            with self.subTest(text):
                self.assertAlmostEqual(self.wall_length(text) / clean, 1, delta=0.03)

    def test_untraced_it_is_not_planned_on(self):
        doors = [((160, 40, 200), box) for box in DOORS]
        for boxes, lines in (
            (BLACK, SWINGS + NOTES),
            (BLACK + doors, NOTES),
            (BLACK + doors, SWINGS[2:]),
        ):
            self.write("real.png", picture(boxes + COLOURED, lines))
            self.write("s.yaml", "building: {image: real.png, width: 30 m, open: true}" + REST)
            self.assertIn("a floor that is in doubt", self.refusal("place", "s.yaml", *PLACE))
            self.ecotone("run", "s.yaml", "--out=o", "--force")
            self.assertIn("trace its walls", Page(self.read("o/report.html")).text)

    def test_the_plan_has_the_drawing_the_rooms_and_distances_from_walls(self):
        self.ecotone("place", self.write("s.yaml", TRACED + REST), *PLACE, "--out=o")
        page = Page(self.read("o/plan.html"))
        self.assertTrue(any(link.startswith("data:image/png") for link in page.attributes["href"]))
        self.assertNotIn("b", page.tags)
        rooms = {
            "<b>Shop": (10.2, 4.2, 18, 13.8),
            "Bakehouse": (18.2, 4.2, 27.8, 10),
            "Flour store": (18.2, 10.2, 27.8, 13.8),
        }
        for row in self.rows("o/positions.csv"):
            x, y = float(row["x"]), float(row["y"])
            west, south, east, north = rooms[row["room"]]
            gaps = {"west": x - west, "east": east - x, "south": y - south, "north": north - y}
            self.assertAlmostEqual(float(row["across"]), x - 10.2, delta=0.06)
            said = re.findall(r"(?:against|([\d.]+) m from) the (\w+) wall", row["where"])
            self.assertEqual(len(said), 2)
            for metres, side in said:
                self.assertAlmostEqual(float(metres or 0.1), gaps[side], delta=0.06)
            self.assertIn(row["where"], page.text)

    def test_mistakes(self):
        self.write("plan.svg", svg())
        self.write("plan.dxf", dxf())
        self.write("cut.svg", svg()[:300])
        self.write("text.png", "a plan")
        for drawing, building, said in [
            ("file: plan.svg", "", "just one of `width`"),
            ("file: plan.svg, apart: 5 m, between: [[1, 1], [1, 1]]", "", "are the same"),
            ("file: plan.pdf, width: 9", "", "a PNG, an SVG or a DXF"),
            ("file: text.png, width: 9", "", "is not a PNG"),
            ("file: cut.svg, width: 9", "", "cut.svg.*this SVG cannot be read"),
            ("file: real.png, width: 30", BY_LAYERS, "needs an SVG or a DXF"),
            (
                "file: plan.svg, width: 30",
                BY_LAYERS.replace("Walls", "Wall"),
                "did you mean `Walls`",
            ),
            (
                "file: plan.dxf, scale: 1 mm",
                BY_LAYERS.replace("Walls", "Wall"),
                "did you mean `Walls`",
            ),
        ]:
            with self.subTest(said):
                text = f"drawings: {{{drawing}}}\n{building}species: {{rock: {{}}}}"
                self.assertRegex(self.refusal("check", self.write("s.yaml", text)), said)


if __name__ == "__main__":
    unittest.main()
