"""Where plants start, how a stand thins, the usage of rules, and exports."""

import itertools
import json
import math
import re
import statistics
import struct

from support import Case, Page

HERB = "plant: {radius: 1, growth: 100}"
VISIT = ["meadow-cows", "--set=size=4", "--set=first_visit=100 day", "--steps", 250]


class Plants(Case):
    def placed(self, scenario):
        self.ecotone(
            "run",
            self.write("s.yaml", scenario),
            "--steps",
            0,
            "--no-files",
            "--save",
            "s",
            "--force",
        )
        self.ecotone("export", "s", "--to", "s.csv", "--force")
        return self.rows("s.csv")

    def test_a_crowded_stand_thins_itself(self):
        self.ecotone("run", "stand", "--out", "o")
        rows = [r for r in self.rows("o/measures.csv") if 0.1 < float(r["density"]) < 2]
        x, y = ([math.log(float(r[name])) for r in rows] for name in ("density", "mass"))
        self.assertGreater(x[0] - x[-1], math.log(10))
        slope = statistics.linear_regression(x, y).slope
        print(f"log mass on log density has the slope {slope:.3f}")
        self.assertAlmostEqual(slope, -1.5, delta=0.3)

    def test_a_table_of_stems_however_it_is_saved(self):
        scenario = f"species: {{a: {{{HERB}, place: {{table: t.txt, origin: [-5, 6000000], with: {{radius: row.crown_width / 2}}}}}}}}"
        for table in (
            "x y crown_width\n -1.5\t6000000.25 3\n2 6000001 1\n",
            "Plot 7\r\nX (m);Y (m);Crown width (m);Note\r\n-1,5;6000000,25;3;ok\r\n2;6000001;1;\r\n",
            "species,x,y,crown width\na,-1.5,6000000.25,3\nb,0,0,\na,2,6000001,1\n",
        ):
            self.write("t.txt", table)
            found = [[float(r[name]) for name in ("x", "y", "size")] for r in self.placed(scenario)]
            self.assertEqual(found, [[3.5, 0.25, 3], [7, 1, 1]])
        for table, complaint in (
            ("x,y,crown_width\n1,6000001,1\n-9,6000001,1\n", "t.txt:3:1: error: this is outside"),
            ("x,y,crown_width\n1,6000001,\n", "needs a number under `crown_width`"),
            ("x,z\n1,2\n", "needs a column `y`"),
            (
                "x,y,crown_width\n# a note\n#DIV/0!,6000001,1\n",
                "t.txt:3:1: error: this row needs a number under `x`, and `#DIV/0!` is not",
            ),
        ):
            self.write("t.txt", table)
            self.assertIn(complaint, self.refusal("run", "s.yaml", "--no-files"))

    def test_an_image_sets_the_density(self):
        self.write("d.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n3 0\n0 1\n")
        rows = self.placed(f"species: {{a: {{{HERB}, count: 4000, place: {{image: d.asc}}}}}}")
        self.assertTrue(all((float(r["x"]) < 50) == (float(r["y"]) >= 50) for r in rows))
        self.assertAlmostEqual(statistics.mean(float(r["x"]) < 50 for r in rows), 0.75, delta=0.03)

    def test_rain_comes_every_15_to_25_days(self):
        self.write(
            "s.yaml",
            "world: {step: 1 day}\nweather: {rain: 60, rain_every: [15 day, 25 day]}\nspecies: {a: {count: 1}}\nmeasures: {rain: weather.rain}",
        )
        self.ecotone("run", "s.yaml", "--steps", 7305, "--out", "o")
        rain = [float(row["rain"]) for row in self.rows("o/measures.csv")]
        gaps = {b - a for a, b in itertools.pairwise(day for day, mm in enumerate(rain) if mm)}
        self.assertTrue({17, 23} <= gaps <= set(range(15, 26)), gaps)
        self.assertAlmostEqual(24 * sum(rain) / 240, 60, delta=0.5)

    def test_rules_that_never_fire_are_named(self):
        brain = "{start: a, graph: {a: {next: [{b: time == 2}, {c: false}]}, b: {until: true, then: a}, c: {until: true, then: a}}}"
        run = self.ecotone(
            "run",
            self.write("s.yaml", f"species:\n  s: {{count: 3000, brain: {brain}}}"),
            "--steps",
            10,
            "--threads",
            2,
            "--out",
            "o",
        )
        counts = {
            r["rule"]: (int(r["considered"]) / 3000, int(r["fired"]) / 3000)
            for r in self.rows("o/rules.csv")
        }
        self.assertEqual(
            counts, {"a to b": (9, 1), "a to c": (8, 0), "b then a": (1, 1), "c then a": (0, 0)}
        )
        self.assertIn("`a to c` never fired (s.yaml:2)", run.stdout)
        self.assertIn("`c then a` was never considered", run.stdout)
        self.assertEqual(Page(self.read("o/report.html")).text.count("never "), 2)

    def test_an_act_that_a_parameter_switches_off_is_not_named(self):
        own = "brain: {start: a, graph: {a: {end: true}}}, acts: {kill: s, within: 0, when: state.a and able}"
        path = self.write("s.yaml", f"params: {{able: 1}}\nspecies: {{s: {{count: 1, {own}}}}}")
        for on in (0, 1):
            run = self.ecotone("run", path, "--no-files", f"--set=able={on}")
            self.assertEqual(run.stdout.count("never fired"), on)

    def test_nor_is_an_exit_that_one_switches_off_or_the_states_behind_it(self):
        for way in ("able and x < 0", "happens(able * x / 1e12)", "chance(able / 1e12)"):
            states = f"a: {{next: {{b: '{way}'}}}}, b: {{timeout: 1 s, then: c}}, c: {{next: {{a: x > 0}}}}"
            text = f"params: {{able: 1}}\nspecies: {{s: {{count: 1, brain: {{start: a, graph: {{{states}}}}}}}}}"
            for on in (0, 1):
                run = self.ecotone("run", self.write("s.yaml", text), "--no-files", "--steps=3", f"--set=able={on}")  # fmt: skip
                self.assertEqual(run.stdout.count("never "), 3 * on, way)

    def test_nor_is_a_rule_from_the_library(self):
        text = "like: library/mouse-16\nspecies: {mouse: {acts: {kill: mouse, within: 0}}}"
        run = self.ecotone("run", self.write("s.yaml", text), "--steps=3", "--out=o")
        self.assertEqual(run.stdout.count("never "), 1)
        self.assertIn("(s.yaml:2)", run.stdout)
        self.assertGreater(sum(row["fired"] == "0" for row in self.rows("o/rules.csv")), 10)

    def test_nor_is_a_habit_a_leaf_or_sowing(self):
        for own in (
            "brain: {start: a, habits: {a: {}, b: {chance: 1, when: able and x < 0}}}",
            "brain: {start: a, hierarchy: {a: {stimuli: 1}, b: {stimuli: 2, when: able and x < 0}}}",
            "brain: {start: a, graph: {a: {end: true}}}, acts: {sow: s, when: able and x < 0}",
        ):
            text = f"params: {{able: 1}}\nspecies: {{s: {{count: 1, {own}}}}}"
            for on in (0, 1):
                run = self.ecotone(
                    "run", self.write("s.yaml", text), "--no-files", f"--set=able={on}"
                )
                self.assertEqual(run.stdout.count("never "), on, own)

    def visited(self, measures, *settings):
        """The measures, over one visit to a young meadow."""
        text = f"like: library/visitors\nworld: {{record_every: 1 min}}\nmeasures: {measures}"
        words = ["first_visit=30 day", "season=1 day", "farmers=0", *settings]
        path = self.write("s.yaml", text)
        self.ecotone("run", path, *(f"--set={word}" for word in words), "--out", "o", "--force")
        return self.rows("o/measures.csv")

    def test_farmers_sow_only_when_told_to(self):
        for sowing in (0, 1):
            rows = self.visited("{n: wheat.count}", "size=1", "farmers=1", f"sowing={sowing}")
            self.assertEqual(float(rows[-1]["n"]) > 15, sowing == 1)

    def test_keepers_spare_flowers_and_cut_bushes(self):
        measures = "{flowers: 'total(campanula, standing)', bushes: 'mean(bush, standing)'}"
        kept, wild = (
            self.visited(measures, "size=3", "flowers=8", f"keepers={n}")[-1] for n in (1, 0)
        )
        self.assertGreaterEqual(float(kept["flowers"]), float(wild["flowers"]))
        self.assertLess(float(kept["bushes"]), 0.5)

    def test_cows_keep_a_body_apart(self):
        rows = self.visited(
            "{gap: 'least(cow, herd.distance)'}", "size=8", "cows=3", "first_visit=0"
        )
        self.assertTrue(2.2 < min(float(row["gap"]) for row in rows if row["gap"]) < 3.2)

    def test_exports_hold_an_arena_s_obstructions(self):
        """The block covers 1 m2 in the south-west of 2 m by 2 m, and is 0.1 m high."""
        text = 'world: {size: 2 m}\narena: {tile: 1 cm, map: "..\\n#."}\nspecies: {a: {count: 1, place: {point: [1.5, 1.5]}}}'
        self.summary(self.write("s.yaml", text), "--steps=1", "--save=s")
        for extension in ("pov", "png", "glb"):
            self.ecotone("export", "s", "--to", f"w.{extension}")
        top = 0
        for face in re.findall(r"^<(.*),0\.1,(.*)>,<(.*),0\.1,(.*)>,<(.*),0\.1,(.*)>", self.read("w.pov"), re.M):  # fmt: skip
            ax, ay, bx, by, cx, cy = map(float, face)
            top += abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / 2
        self.assertAlmostEqual(top, 1, 4)
        glb = (self.folder / "w.glb").read_bytes()
        self.assertIn(b'"extensionsRequired":["EXT_mesh_gpu_instancing"]', glb)

    def test_every_export_holds_every_agent(self):
        alive = sum(self.summary(*VISIT, "--save", "s")["populations"].values())
        for extension in ("csv", "pov", "GLB", "png"):
            self.ecotone("export", "s", "--to", f"w.{extension}")
        self.assertEqual(len(self.rows("w.csv")), alive)
        self.assertEqual(self.read("w.pov").count("\nobject {"), alive)
        glb = (self.folder / "w.GLB").read_bytes()
        tree = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
        copies = [
            tree["accessors"][
                node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"]
            ]
            for node in tree["nodes"][1:]
        ]
        self.assertEqual(sum(accessor["count"] for accessor in copies), alive)
        self.assertTrue(all(a["max"][0] <= 4 and a["min"][2] >= -4 for a in copies))
        self.assertEqual(
            struct.unpack_from(">II", (self.folder / "w.png").read_bytes(), 16), (2048, 2048)
        )
        self.assertIn("--force", self.refusal("export", "s", "--to", "w.csv"))
        self.assertIn(".pov, .glb", self.refusal("export", "s", "--to", "w.obj"))
        self.assertIn("w.csv", self.refusal("export", "w.csv", "--to", "other.csv"))
