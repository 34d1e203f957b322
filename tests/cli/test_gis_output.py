"""What a run writes for a GIS, read back by GDAL's own tools; and tracks measured on maps."""

import csv
import json
import math
import random
import re

from map_support import CRS, SOUTH, WEST, MapCase, flat, on_the_map, world


def herd():
    deer = {"count": 1, "place": {"point": [5, 25], "heading": 0}, "traits": {"mass": 80}}
    deer |= {"motion": {"steps": {"length": 4, "turn": 0}}, "drives": {"worn": {"rate": "1 / 1 h"}}}
    text = {"world": world(40, 30, step="1 h", duration="6 h")}
    text |= {"weather": {"start": "2024-02-28 22:00"}}
    text |= {"species": {"deer": deer, "hare": {"count": 2, "place": {"point": [35, 5]}}}}
    text |= {"lines": {"road": {"along": [[15, 0], [15, 30]]}}}
    text |= {"fields": {"grass": {"cell": 10, "level": {"start": "x + 100 * y"}}}}
    return text | {"occupancy": {"use": {"of": "deer", "grid": [4, 2], "every": "1 h"}}}


class Written(MapCase):
    def values_at(self, file, points):
        given = "".join(f"{x} {y}\n" for x, y in on_the_map(points))
        said = self.tool("gdallocationinfo", "-valonly", "-l_srs", CRS, file, given=given)
        return [float(line) for line in said.splitlines()]

    def points_of(self, layer, *options):
        words = ["ogr2ogr", "-f", "GeoJSON", *options, "/vsistdout/", "out/run.gpkg", layer]
        return json.loads(self.tool(*words))["features"]

    def test_tracks_have_the_chosen_species_columns_and_interval(self):
        choice = ["--tracks=3h", "--track-species=deer", "--track-columns=mass,worn"]
        self.summary(self.scenario(herd()), "--out=out", *choice)
        names = ("date", "map_x", "map_y", "mass", "worn")
        rows = self.rows("out/tracks.csv")
        self.assertEqual([row["date"][:16] for row in rows], ["2024-02-28T22:00", "2024-02-29T01:00", "2024-02-29T04:00"])  # fmt: skip
        for i, row in enumerate(rows):
            expected = [WEST + 5 + 12 * i, SOUTH + 25, 80, 3 * i]
            self.assert_close([float(row[name]) for name in names[1:]], expected, 1e-4)
        for word, said in (("--track-species=dear", "deer"), ("--track-columns=mas", "mass")):
            self.assertIn(said, self.refusal("run", "s.json", "--tracks=1", word))

    def test_everything_opens_at_the_right_place(self):
        file = self.grid("v.asc", [[1, 2], [3, 4]], corner=(WEST + 13, SOUTH + 6))
        text = herd() | {"layers": {"v": {"file": file, "no_data": 0}}}
        self.summary(self.scenario(text), "--out=out", "--tracks=6h", "--gis")
        self.assertEqual(self.values_at("out/layer-v.tif", [(22.9, 16.1), (23.1, 15.9)]), [1, 4])
        corners = [(0.1, 0.1), (9.9, 10.1), (10.1, 9.9), (39.9, 29.9)]
        self.assertEqual(self.values_at("out/field-grass.tif", corners), [505, 1505, 515, 2535])
        cells = [(9.9, 15.1), (10.1, 15.1), (20.1, 29.9), (35, 25), (15, 14.9)]
        self.assertEqual(self.values_at("out/occupancy-use.tif", cells), [1, 2, 3, 0, 0])
        [event] = self.points_of("events")
        self.assertEqual(event["properties"]["event"], "road_crossing")
        self.assertEqual(event["geometry"]["coordinates"], [WEST + 15, SOUTH + 25])
        fixes = self.points_of("tracks", "-t_srs", "EPSG:4326", "-where", "species = 'deer'")
        expected = self.transformed(on_the_map([(5, 25), (29, 25)]), CRS, "EPSG:4326")
        self.assert_close(flat(fix["geometry"]["coordinates"] for fix in fixes), flat(expected), 1e-9)  # fmt: skip
        self.assertEqual(fixes[1]["properties"]["date"][:16], "2024-02-29T04:00")

    def test_a_column_that_would_clash_is_refused_before_the_run(self):
        traits = {"fid": 0.5, "Geom": 2, "wkt": 3, "map_x": 5, "Map_X": 6, "Speed": 7}
        path = self.scenario({"world": world(40, 30), "species": {"a": {"count": 1, "traits": traits}}})  # fmt: skip
        for name in traits:
            said = self.refusal("run", path, "--tracks=1", "--gis", f"--track-columns={name}")
            self.assertIn(f"`{name}`", said)

    def test_a_user_s_files_are_never_replaced_and_stale_maps_go(self):
        path = self.scenario(herd())
        for name in ("run.gpkg", "field-grass.tif"):
            self.write(f"{name}.d/{name}", "mine")
            self.assertIn(name, self.refusal("run", path, "--gis", f"--out={name}.d", "--force"))
            self.assertEqual(self.contents(f"{name}.d"), {name: b"mine"})
        self.write("out/forest.tif", "mine")
        self.summary(path, "--gis", "--out=out", "--force")
        self.write("out/field-grass.tif", "edited")
        self.summary(path, "--out=out", "--force")
        left = {str(p.relative_to(self.folder)): p.read_text() for p in self.folder.glob("out/**/*.[tg][ip][fk]*")}  # fmt: skip
        self.assertEqual(left, {"out/forest.tif": "mine", "out/earlier/field-grass.tif": "edited"})

    def test_a_map_that_is_read_is_never_replaced_or_removed(self):
        self.summary(self.scenario(herd()), "--gis", "--out=out")
        file = "out/field-grass.tif"
        before = (self.folder / file).read_bytes()
        path = self.scenario(herd() | {"layers": {"old": file}})
        for words in (["--out=out", "--gis"], ["--out=out"], ["--no-files", f"--save={file}"]):
            self.ecotone("run", path, "--force", *words, status=None)
            self.assertEqual((self.folder / file).read_bytes(), before, words)

    def test_gis_needs_a_place_and_gdal_before_the_run_begins(self):
        self.assertIn("lies on a map", self.refusal("run", "flocking", "--gis", "--out=out"))
        absent = {"ECOTONE_GDAL": "/no/such/library.so"}
        self.assertIn("need GDAL", self.refusal("run", self.scenario(herd()), "--gis", "--out=out", env=absent))  # fmt: skip
        self.assertEqual(list(self.folder.glob("out/*")), [])


class Measured(MapCase):
    def setUp(self):
        super().setUp()
        draw = random.Random(1)
        self.fixes = [(draw.gauss(2000, 300), draw.gauss(2000, 200)) for _ in range(60)]
        self.raster("wood.tif", [[0, 1], [0, 1]], side=2000)

    def measure(self, heading, points, *words):
        with open(self.folder / "fixes.csv", "w", newline="") as file:
            csv.writer(file).writerows([("time", *heading), *((3600 * i, *at) for i, at in enumerate(points))])  # fmt: skip
        said = self.ecotone("measure", "fixes.csv", "--layer=wood=wood.tif", "--json", *words)
        return json.loads(said.stdout)["animals"][0]

    def test_habitat_and_kernel_ranges_against_brute_force(self):
        def variance(values):
            return sum((v - sum(values) / 60) ** 2 for v in values) / 59

        width = math.sqrt(sum(variance(axis) for axis in zip(*self.fixes, strict=True)) / 2) * 60 ** (-1 / 6)  # fmt: skip
        cells = [(x, y) for x in range(620, 3400, 40) for y in range(820, 3200, 40)]
        density = {at: sum(math.exp(-((math.dist(at, fix) / width) ** 2) / 2) for fix in self.fixes) for at in cells}  # fmt: skip

        def densest(share):
            wanted = share * sum(density.values())
            return [at for at in sorted(cells, key=density.get, reverse=True) if (wanted := wanted - density[at]) > 0]  # fmt: skip

        got = self.measure("xy", on_the_map(self.fixes), f"--crs={CRS}")
        for percent in (50, 95):
            area = 1600 * len(densest(percent / 100))
            self.assertAlmostEqual(got[f"kernel_range_{percent}"] / area, 1, delta=0.015)
        wood, within = got["habitats"]["wood"], densest(0.95)
        self.assertAlmostEqual(wood["used"], sum(x > 2000 for x, _ in self.fixes) / 60)
        self.assertAlmostEqual(wood["available"], sum(x > 2000 for x, _ in within) / len(within), delta=0.015)  # fmt: skip
        self.assertIsNone(got["thigmotaxis"])

    def test_compare_and_fit_go_by_the_use_of_the_scenario_s_layers(self):
        """Steps of 1 km in a world of 4 km mix quickly, so the pull shows in the share of fixes."""
        deer = {"count": 1, "motion": {"steps": {"length": "gamma(2, 500 m)", "select": "pull * wood"}}}  # fmt: skip
        text = {"params": {"pull": {"value": 1.5, "range": [-3, 3]}}, "layers": {"wood": "wood.tif"}}  # fmt: skip
        text |= {"world": {"step": "1 h", "duration": "300 h"}, "species": {"deer": deer}}
        rows = self.tracked(text, "--seed=7")  # a typical share; one seed in ten is rightly missed
        self.write("fixes.csv", "time,x,y\n" + "".join(f"{r['time']},{r['map_x']},{r['map_y']}\n" for r in rows))  # fmt: skip
        share = sum(float(row["x"]) >= 2000 for row in rows) / len(rows)
        data = ["s.json", "fixes.csv", f"--crs={CRS}"]
        said = self.ecotone("compare", *data, "--set=pull=-1.5").stdout
        [observed] = re.findall(r"outside +use_of_wood +([\d.]+)", said)
        self.assertAlmostEqual(float(observed), share, delta=1e-3)
        found = json.loads(self.ecotone("fit", *data, "--fit=pull=-3:3", "--runs=200", "--json").stdout)  # fmt: skip
        [pull] = found["parameters"]
        self.assertTrue(0.5 < pull["low"] < 1.5 < pull["high"] < 2.8, pull)

    def test_tracks_in_any_system_measure_alike(self):
        points = on_the_map(self.fixes)
        own = self.measure("xy", points, f"--crs={CRS}")
        for heading, crs, words in (
            (("longitude", "latitude"), "EPSG:4326", []),
            ("xy", "EPSG:3857", ["--crs=EPSG:3857"]),
        ):
            got = self.measure(heading, self.transformed(points, CRS, crs), *words)
            self.assertEqual(got["habitats"]["wood"]["used"], own["habitats"]["wood"]["used"])
            for name in ("path", "kernel_range_95"):
                self.assertAlmostEqual(got[name] / own[name], 1, delta=1e-3)
        layer = ["measure", "fixes.csv", "--layer=wood=wood.tif"]
        self.assertIn("which coordinate system", self.refusal(*layer))
        self.assertIn("does not overlap", self.refusal(*layer, "--crs=EPSG:3035"))


class Observed(MapCase):
    def test_each_animal_s_fixes_are_joined_in_any_order_of_rows(self):
        def report(*rows):
            lines = [f"{name},{WEST + x},{SOUTH + 10 + x % 7}" if x else f"{name},NA," for name, x in rows]  # fmt: skip
            self.write("fixes.csv", "\n".join(["id,x_,y_", *lines]))
            self.summary(self.scenario(text), "--steps=1", "--out=out", "--force")
            return re.findall(r"<[^<]*#b3261e[^<]*", self.read("out/report.html"))

        text = herd() | {"observed": "fixes.csv"}
        apart = report(("ada", 1), ("ada", 12), ("ada", 23), ("bo", 4), ("bo", 35))
        mixed = [("ada", 1), ("bo", 4), ("ada", 12), ("bo", None), ("ada", 23), ("bo", 35)]
        self.assertEqual(report(*mixed), apart)
        self.assertNotEqual(report(*(("ada", x) for x in (1, 12, 23, 4, 35))), apart)
        self.write("fixes.csv", "x,y\n1,2\n3,4\n")
        self.assertIn("no fix lies in the world", self.refused(text))
