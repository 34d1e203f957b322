"""`ecotone selection`, on tracks that are simulated here with known coefficients."""

import base64
import itertools
import json
import math
import random
import re
import statistics

from map_support import CRS, SOUTH, WEST, MapCase
from support import BUILD, Page, is_long

CELLS, SIDE = 120, 50
SIZE, HOUR = CELLS * SIDE, 3600
SHAPE, SCALE = 1.5, 80
LAYER = ["--crs", CRS, "--layer=forest=forest.tif"]


def patches(seed, *codes):
    """Rows from the north, in squares of three cells."""
    rng = random.Random(seed)
    squares = [rng.choices(codes, k=CELLS // 3) for _ in range(CELLS // 3)]
    return [[squares[row // 3][column // 3] for column in range(CELLS)] for row in range(CELLS)]


FOREST, COVER = patches(1, 0, 0, 1), patches(2, 1, 1, 2, 3)


def at(rows, x, y):
    return rows[CELLS - 1 - int(y // SIDE)][int(x // SIDE)]


def walk(rng, steps, score, most, straightness=0.0):
    """By rejection, which is exact. No score may be over `most`."""
    x, y, heading = SIZE / 2, SIZE / 2, rng.uniform(0, math.tau)
    fixes = [(x, y)]
    while len(fixes) <= steps:
        length, way = rng.gammavariate(SHAPE, SCALE), rng.vonmisesvariate(heading, straightness)
        to = x + length * math.cos(way), y + length * math.sin(way)
        if 0 < min(to) <= max(to) < SIZE and rng.random() < math.exp(score(*to) - most):
            (x, y), heading = to, way
            fixes.append(to)
    return fixes


def liking(forest):
    return lambda x, y: forest * at(FOREST, x, y), max(forest, 0)


class Selection(MapCase):
    def setUp(self):
        super().setUp()
        self.raster("forest.tif", FOREST, side=SIDE)

    def collars(self, *tracks, times=None):
        rows = (
            f"deer {i},{times[n] if times else n * HOUR},{WEST + x:.2f},{SOUTH + y:.2f}\n"
            for i, track in enumerate(tracks)
            for n, (x, y) in enumerate(track)
        )
        return self.write("fixes.csv", "id,time (s),x,y\n" + "".join(rows))

    def fit(self, *words, runs=0):
        said = self.ecotone("selection", "fixes.csv", "--json", f"--runs={runs}", *words)
        return json.loads(said.stdout)

    def assert_holds(self, coefficient, truth):
        self.assertLess(abs(coefficient["estimate"] - truth), 3 * coefficient["se"], coefficient)

    @is_long
    def test_each_animals_interval_has_honest_coverage(self):
        rng = random.Random(1)
        self.collars(*(walk(rng, 250, *liking(0.8), straightness=0.6) for _ in range(200)))
        fit = self.fit(*LAYER, "--controls=30")
        for term, truth in (("forest", 0.8), ("turn_cosine", 0.6)):
            self.assert_holds(fit["coefficients"][term], truth)
            each = [animal["coefficients"][term] for animal in fit["animals"]]
            self.assertIn(sum(own["low"] < truth < own["high"] for own in each), range(182, 198))
            spread = statistics.stdev(own["estimate"] for own in each)
            self.assertAlmostEqual(
                statistics.mean(own["se"] for own in each) / spread, 1, delta=0.12
            )
        self.assertAlmostEqual(fit["free_gamma"]["shape"], SHAPE, delta=0.04)
        self.assertAlmostEqual(fit["free_gamma"]["scale"], SCALE, delta=3)

    def test_animals_that_differ_widen_the_interval(self):
        rng = random.Random(2)
        self.collars(*(walk(rng, 400, *liking(forest)) for forest in (-0.5, 0, 0.5, 1, 1.5, 2)))
        fit = self.fit(*LAYER, "--controls=20")
        together = fit["coefficients"]["forest"]
        alone = [animal["coefficients"]["forest"]["estimate"] for animal in fit["animals"]]
        self.assertGreater(together["se"], 5 * together["se_within"])
        self.assertAlmostEqual(together["se"], statistics.stdev(alone) / 6**0.5, delta=0.08)

    def test_the_steps_are_the_real_ones_and_the_controls_might_have_been(self):
        track = walk(random.Random(3), 200, *liking(1))
        late = [n * HOUR + (n >= 100) * 900 for n in range(201)]  # one fix is off the timetable
        self.collars(track, times=late)
        fit = self.fit(
            *LAYER,
            "--out=out",
            "--write-steps",
            "--controls=300",
            "--term=from=forest(x, y) * step.length",
        )
        self.assertEqual((fit["steps"], fit["strata"], fit["interval"]), (199, 197, HOUR))
        rows = self.rows("out/steps.csv")
        taken = [row for row in rows if row["case"] == "1"]
        for row, n in zip(taken, [*range(2, 100), *range(102, 201)], strict=True):
            before, start, end = (complex(*fix) for fix in track[n - 2 : n + 1])
            turn = (end - start) / (start - before)
            self.assertAlmostEqual(float(row["length"]), abs(end - start), delta=0.02)
            self.assertAlmostEqual(float(row["turn_cosine"]), turn.real / abs(turn), delta=0.01)
            self.assertAlmostEqual(math.sin(float(row["turn"])), turn.imag / abs(turn), delta=0.01)
            self.assertEqual(float(row["from"]) > 0, at(FOREST, *track[n - 1]))
        ends = [(float(row["end_x"]) - WEST, float(row["end_y"]) - SOUTH) for row in rows]
        wrong = sum(
            int(row["forest"]) != at(FOREST, *end) for row, end in zip(rows, ends, strict=True)
        )
        self.assertLess(wrong, 5)  # those within a millimetre of a cell's edge
        mean = statistics.mean(float(row["length"]) for row in rows)
        self.assertAlmostEqual(mean / fit["mean_length"], 1, delta=0.02)

    def test_a_home_range_is_recovered_and_the_fitted_scenario_runs_anywhere(self):
        def score(x, y):
            east, north = (x - SIZE / 2) / 1000, (y - SIZE / 2) / 1000
            return at(FOREST, x, y) - 6 * east**2 - 3 * north**2 + 4 * east * north

        self.collars(walk(random.Random(4), 1500, score, 1))
        fit = self.fit(*LAYER, "--home-range", "--controls=50", "--out=a b/fit", runs=20)
        for term, truth in {"forest": 1, "home_xx": -6, "home_yy": -3, "home_xy": 4}.items():
            self.assert_holds(fit["coefficients"][term], truth)
        for measure in fit["check"]:
            reach = measure["high"] - measure["low"]
            self.assertLess(abs(measure["observed"] - measure["median"]), reach, measure)
        self.assertIn("Simulated", Page(self.read("a b/fit/report.html")).text)
        run = self.summary("a b/fit/fitted.yaml", "--set=copies=1000", "--steps=100")
        used = {measure["name"]: measure["observed"] for measure in fit["check"]}["use_of_forest"]
        self.assertAlmostEqual(run["measures"]["use_of_forest"], used, delta=0.07)
        self.assertEqual(run["warnings"], [])

    def test_a_page_holds_no_real_fix_unless_asked_and_says_what_it_does(self):
        def page_of(scenario):
            said = self.ecotone("lab", scenario, "--out=page.html", "--force").stdout
            packed = re.search('id="files">(.*?)</script>', self.read("page.html"))[1]
            files = json.loads(packed)["files"].values()
            return said, b"".join(map(base64.b64decode, files)).decode("latin-1")

        track = walk(random.Random(9), 60, *liking(1))
        self.collars(track)
        self.fit(*LAYER, "--home-range", "--controls=20", "--out=fit")
        self.assertFalse((self.folder / "fit/steps.csv").exists())
        if not (BUILD / "lab-blank.html").exists():
            self.skipTest("the lab is not built")
        self.write("plain.yaml", "like: fit/fitted.yaml")
        self.write("drawn.yaml", "like: fit/fitted.yaml\nobserved: fit/fixes.csv")
        for scenario, count in ("plain.yaml", 0), ("drawn.yaml", len(track)):
            said, held = page_of(scenario)
            numbers = [float(word) for word in re.findall(r"\b\d{6,7}(?:\.\d+)?", held)]
            places = [complex(x - WEST, y - SOUTH) for x, y in itertools.pairwise(numbers)]
            found = sum(any(abs(complex(*fix) - own) < 0.02 for own in places) for fix in track)
            self.assertEqual(found, count)
            self.assertIn("fit/fitted.yaml discloses where real animals live", said)
            self.assertEqual("every real fix" in said, count > 0)

    def test_the_draws_have_each_interval_and_the_fits_correlations(self):
        rng = random.Random(10)
        for likings in [1], [0, 1, 2]:
            self.collars(*(walk(rng, 150, *liking(forest)) for forest in likings))
            fit = self.fit(*LAYER, "--controls=20", "--out=fit", "--force")
            lists = re.findall(r'"beta_(\w+)":[^[]*(\[.*?])', self.read("fit/fitted.yaml"), re.S)
            draws = {term: json.loads(text) for term, text in lists}
            self.assertEqual(draws.keys(), fit["coefficients"].keys())
            for term, own in fit["coefficients"].items():
                spread = (own["high"] - own["low"]) / 2 / 1.96
                self.assertAlmostEqual(statistics.stdev(draws[term]) / spread, 1, delta=0.12)
                mean = statistics.mean(draws[term])
                self.assertAlmostEqual(mean, own["estimate"], delta=spread / 5)
            if len(likings) == 1:  # minus the correlation of a gamma variate with its logarithm
                found = statistics.correlation(draws["step_length"], draws["log_step_length"])
                self.assertAlmostEqual(found, -((SHAPE * (math.pi**2 / 2 - 4)) ** -0.5), delta=0.06)

    def test_the_check_finds_a_missing_home_range(self):
        def score(x, y):
            return -((math.hypot(x - SIZE / 2, y - SIZE / 2) / 300) ** 2)

        self.collars(walk(random.Random(5), 500, score, 0))
        within = {own["name"]: own["within"] for own in self.fit(*LAYER, runs=20)["check"]}
        self.assertFalse(within["home_range_95"])

    def test_classes_are_set_against_the_most_used(self):
        self.raster("cover.tif", COVER, side=SIDE)
        scores = {1: 0, 2: -1, 3: -math.inf}
        self.collars(walk(random.Random(6), 800, lambda x, y: scores[at(COVER, x, y)], 0)[1:])
        unsaid = self.refusal("selection", "fixes.csv", "--crs", CRS, "--layer=cover=cover.tif")
        self.assertIn("are they classes?", unsaid)
        layer = "--layer=cover={file: cover.tif, classes: {wood: 1, field: 2, lake: 3}}"
        fit = self.fit("--crs", CRS, layer, "--term=twice=2 * cover.field", runs=2)
        terms = fit["coefficients"]
        self.assertNotIn("cover_wood", terms)
        self.assert_holds(terms["cover_field"], -1)
        self.assertEqual([name for name, own in terms.items() if own["unbounded"]], ["cover_lake"])
        self.assertIsNone(terms["twice"]["estimate"])
        self.assertRegex(" ".join(fit["warnings"]), "cover_lake.*no lower bound.*twice.*no coeff")

    def test_degrees_give_the_same_fit(self):
        track = walk(random.Random(7), 300, *liking(1))
        self.collars(track)
        in_metres = self.fit(*LAYER)["coefficients"]["forest"]["estimate"]
        places = self.transformed([(WEST + x, SOUTH + y) for x, y in track], CRS, "EPSG:4326")
        rows = (f"{n * HOUR},{lon},{lat}\n" for n, (lon, lat) in enumerate(places))
        self.write("fixes.csv", "time (s),longitude,latitude\n" + "".join(rows))
        in_degrees = self.fit(LAYER[-1])["coefficients"]["forest"]["estimate"]
        self.assertAlmostEqual(in_degrees, in_metres, delta=0.01)

    def test_what_cannot_be_fitted_is_refused_with_its_cause(self):
        track = walk(random.Random(8), 60, *liking(1))
        self.collars(track)
        for words, cause in (
            (LAYER[-1:], "coordinate system|--scale"),
            (["--crs=EPSG:32633", LAYER[-1]], "no fix lies on the map|does not overlap"),
            ([*LAYER, "--term=a=forrest"], "--term a=forrest.*did you mean `forest`"),
            ([*LAYER, "--term=a=time"], "a term can use"),
            ([*LAYER, "--term=a=log(forest)"], "not a finite number"),
            ([*LAYER, "--term=forest=1"], "two terms called `forest`"),
            ([*LAYER, "--without=turn"], "no term `turn`"),
        ):
            with self.subTest(words):
                self.assertRegex(self.refusal("selection", "fixes.csv", *words), cause)
        self.collars(track[:15])
        self.assertIn("at least 20 steps", self.refusal("selection", "fixes.csv", *LAYER))
        self.assertFalse((self.folder / "results").exists() and self.contents("results"))
