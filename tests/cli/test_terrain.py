"""Rasters, slopes and water."""

import re
import struct
import unittest

from support import ROOT, Case, png

SAMPLES = ROOT.parent / "shared" / "samples" / "rasters"
GRID = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 10\nNODATA_value -1\n1 2 3.5\n4 5 -1\n"
CORNERS = """
species: {a: {swims: true, place: {list: [[5, 15], [25, 15], [5, 5], [10, 10], [25, 5]]}}}
measures:
  north_west: mean(a, terrain.height, x == 5 and y == 15)
  north_east: mean(a, terrain.height, x == 25 and y == 15)
  south_west: mean(a, terrain.height, x == 5 and y == 5)
  between: mean(a, terrain.height, x == 10)
  wet: total(a, terrain.water * x)
"""
READ = {"north_west": 1, "north_east": 3.5, "south_west": 4, "between": 3, "wet": 25}


class Rasters(Case):
    def scenario(self, content, rest=""):
        self.write("maps/ground", content)
        return self.write(
            "maps/s.yaml", f"terrain: {{file: ground{rest}}}\nworld: {{size: [30, 20]}}{CORNERS}"
        )

    def test_a_grid_reads_north_up_however_it_is_saved(self):
        forms = [
            GRID,
            GRID.upper().replace(" ", "\t").replace("\n", "\r\n"),
            GRID.replace(".", ","),
            GRID.encode("utf-16"),
        ]
        for content in [*forms, GRID.replace("-1", "nan"), GRID + "NOTES\n"]:
            self.assertEqual(self.summary(self.scenario(content), "--steps", 0)["measures"], READ)

    def test_a_png_of_any_kind(self):
        rows = [[10, 20, 35], [40, 50, 0]]
        greys = bytes(value for value in range(51) for _ in range(3))
        images = [
            png([bytes(row) for row in rows], 8, 0),
            png([struct.pack(">3H", *(257 * v for v in row)) for row in rows], 16, 0),
            png([bytes(b for v in row for b in (v, v, v, 255)) for row in rows], 8, 6),
            png([bytes(row) for row in rows], 8, 3, greys),
        ]
        for image in images:
            found = self.summary(
                self.scenario(image, ", height: 25.5 * value, water: 0.5"), "--steps", 0
            )["measures"]
            for name, value in READ.items():
                self.assertAlmostEqual(found[name], value, 4)
        self.assertIn("cut short", self.refusal("check", self.scenario(images[0][:50])))

    def test_a_malformed_grid_names_the_line_and_the_cause(self):
        cases = {
            GRID[:-4]: "ground:8:4: error: the file ends after 5 of its 3 x 2 values",
            GRID.replace("3.5", "3.x"): "ground:7:5: error: `3.x` is not a number",
            GRID + "7": "ground:9:1: error: there are more than",
            GRID.replace("nrows", "nrow"): "ground:2:1: error: `nrow` is not a heading",
            GRID.replace("cellsize 10\n", ""): "without `cellsize`",
            GRID.replace(
                "cellsize 10", "cellsize 0"
            ): "ground:5:10: error: `cellsize` must be above 0",
            GRID.replace("ncols 3", "ncols 3e9"): "the limit is",
            "": "without `ncols`",
        }
        for content, message in cases.items():
            self.assertIn(message, self.refusal("check", self.scenario(content)))

    def test_a_snapshot_holds_its_raster_and_knows_a_changed_one(self):
        self.summary(self.scenario(GRID), "--steps", 1, "--save", "s")
        self.assertIn(
            "changed", self.refusal("run", self.scenario(GRID.replace("3.5", "9")), "--load", "s")
        )
        self.assertEqual(self.summary("--load", "s", "--steps", 1)["measures"], READ)

    @unittest.skipUnless(SAMPLES.exists(), "the folder of real users' files is absent")
    def test_real_users_files(self):
        facts = {
            "dem-west-bijou-gully": [
                "129 x 267 m",
                "43 x 89 cells, 2739 with no data; from 1680.78 to 1725.43",
            ],
            "dem-srtm-degrees": ["144 x 144", "from 2186 to 3345", "in degrees", "x 13,343 m"],
            "undeclared-nodata": ["76 x 55 cells, 2028 with no data; from 1660", "warning"],
            "dxdy-xllcenter-footer": ["5000 x 2500 m", "mean 51.3495", "(1067250, 241446.5)"],
            "decimal-commas": ["15 x 12", "from 0 to 3450, mean 347.154"],
            "nodata-nan": ["3 x 2 cells, 1 with no data; from -1 to 3"],
        }
        for name, expected in facts.items():
            text = f"terrain: {{file: {SAMPLES / name}.asc}}\nspecies: {{a: {{}}}}\n"
            run = self.ecotone("check", self.write(f"{name}.yaml", text))
            for fact in expected:
                self.assertIn(fact, run.stdout + run.stderr)
        corner = "measures: {m: 'mean(terrain, level, x < 70 and y > world.height - 90)'}"
        self.write("s.yaml", self.read("dem-srtm-degrees.yaml") + corner)
        self.assertEqual(self.summary("s.yaml", "--steps", 0)["measures"], {"m": 2588})


class Ground(Case):
    def test_all_start_on_a_small_island_unless_they_are_put_in_the_sea(self):
        """The island is 0.8% of the world. Spread evenly, they are 2/3 of its radius out."""
        text = """
world: {size: 1 km, duration: 1 s}
terrain: {height: "50 m - hypot(x - 500 m, y - 500 m)", water: 0 m}
species:
  goat: {count: 1000}
  castaway: {count: 300, place: {circle: 20 m, centre: [100, 100]}}
measures:
  wet: count(goat, terrain.water)
  out: mean(goat, hypot(x - 500 m, y - 500 m))
  adrift: count(castaway, hypot(x - 100 m, y - 100 m) <= 20 m)
"""
        got = self.summary(self.write("s.yaml", text))["measures"]
        self.assertEqual((got["wet"], got["adrift"]), (0, 300))
        self.assertAlmostEqual(got["out"], 100 / 3, delta=1.5)

    def test_slopes_slow_and_speed(self):
        places = "[{at: [50, 50], heading: 0}, {at: [50, 50], heading: 180 deg}, {at: [50, 50], heading: 90 deg}]"
        self.write(
            "s.yaml",
            f"terrain: {{height: x / 10}}\nspecies: {{a: {{place: {{list: {places}}}, motion: {{speed: 2, climb: 3}}}}}}",
        )
        self.summary("s.yaml", "--steps", 1, "--tracks", 1, "--out", "o")
        for row, speed in zip(self.rows("o/tracks.csv")[3:], (1.4, 2.6, 2), strict=True):
            self.assertAlmostEqual(float(row["speed"]), speed, 4)

    def test_the_map_shows_water_where_it_is(self):
        """The lake is the north-western 40 m by 20 m. The map has 125 rows, from the north."""
        species = "species: {a: {count: 3}}"
        self.write(
            "s.yaml", f"terrain: {{height: 'if(x < 40 and y > 80, -1, 1)', water: 0}}\n{species}"
        )
        self.write("flat.yaml", species)
        for name in ("s", "flat"):
            self.summary(f"{name}.yaml", "--steps", 2, "--out", name)
        water = re.search(r'stroke="#cfe3f0" d="([^"]*)"', self.read("s/report.html"))
        self.assertEqual(water[1], "".join(f"M0 {row}.5H50" for row in range(25)))
        self.assertNotIn('class="relief"', self.read("flat/report.html"))

    def test_fields_and_traits_start_from_the_ground(self):
        self.write(
            "s.yaml",
            """
terrain: {height: x / 10, cell: 1}
fields: {grass: {cell: 10, level: {start: terrain.height > 7}}}
species: {a: {place: {list: [[40, 9]]}, traits: {born_at: terrain.height}}}
measures: {cells: 'total(grass, level)', born_at: 'mean(a, born_at)'}
""",
        )
        measures = self.summary("s.yaml", "--steps", 0)["measures"]
        self.assertEqual(measures["cells"], 30)
        self.assertAlmostEqual(measures["born_at"], 4, 5)

    def test_nobody_crosses_a_stream_at_any_speed(self):
        """The stream is one cell wide. The hills add lakes, and differ from seed to seed."""
        terrain = "terrain: {cell: 1, hill_size: 20, water: -0.3, height: 'if(abs(x - 50.5) < 0.1, -1, hills)'}"
        measures = "measures: {wet: 'count(a, terrain.water)', crossed: 'count(a, (x > 50) != (home > 50))', lakes: 'mean(terrain, terrain.water)'}"
        lakes = set()
        for seed, motion in enumerate(
            ["speed: 0.3, noise: 1", "speed: 7, noise: 1", "speed: 40, noise: 1", "tile: 2"]
        ):
            self.write(
                "s.yaml",
                f"{terrain}\nspecies: {{a: {{count: 500, traits: {{home: x}}, motion: {{{motion}}}}}}}\n{measures}",
            )
            run = self.summary("s.yaml", "--steps", 60, "--seed", seed, "--out", seed)
            rows = self.rows(f"{seed}/measures.csv")
            self.assertEqual({(row["wet"], row["crossed"]) for row in rows}, {("0", "0")}, motion)
            lakes.add(run["measures"]["lakes"])
        self.assertEqual(len(lakes), 4)
        self.assertTrue(all(0.02 < share < 0.5 for share in lakes), lakes)
