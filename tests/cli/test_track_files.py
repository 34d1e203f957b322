"""Reading tracking files: each format, each way of saving one, and what would be a guess."""

import gzip
import itertools
import json
import math
import random
import unittest

from support import ROOT, Case, Page

SAMPLES = ROOT.parent / "shared" / "samples" / "tracks"
DRAW = random.Random(1)
PATHS = [
    [(round(DRAW.uniform(10, 90), 3), round(DRAW.uniform(10, 90), 3)) for _ in range(30)]
    for _ in range(2)
]
LENGTHS = [sum(math.dist(a, b) for a, b in itertools.pairwise(path)) for path in PATHS]


def table(heading, row):
    return (
        heading
        + "\n"
        + "".join(row(i, *a, *b) + "\n" for i, (a, b) in enumerate(zip(*PATHS, strict=True)))
    )


def long_table(heading, row):
    return table(heading, lambda i, x, y, u, v: f"{row(i, 'a', x, y)}\n{row(i, 'b', u, v)}")


LONG = long_table("frame,id,x,y", lambda i, who, x, y: f"{i},{who},{x},{y}")


class Files(Case):
    def measure(self, content, *words):
        return json.loads(
            self.ecotone("measure", self.write("own.csv", content), "--json", *words).stdout
        )

    def paths(self, content, *words):
        return [round(animal["path"], 2) for animal in self.measure(content, *words)["animals"]]

    def refused(self, content, *words):
        return self.refusal("measure", self.write("own.csv", content), "--json", *words)


class Formats(Files):
    def test_each_format_gives_the_same_paths(self):
        stacked = (
            "scorer"
            + ",net" * 12
            + "\nindividuals"
            + ",a" * 6
            + ",b" * 6
            + "\nbodyparts"
            + ",nose,nose,nose,Tail base,Tail base,Tail base" * 2
        )
        cases = {
            "table of positions": (LONG, []),
            "Ecotone": (
                long_table(
                    "step,time,species,id,x,y,heading,speed,state",
                    lambda i, who, x, y: f"{i},{i / 10},deer,{who},{x},{y},0,0,",
                ),
                [],
            ),
            "idtracker": (
                table("seconds,x1,y1,x2,y2", lambda i, *rest: ",".join(map(str, (i / 25, *rest)))),
                [],
            ),
            "each row is a frame": (
                table(
                    "X1\tY1\tProbId1\tX2\tY2\tProbId2",
                    lambda _, x, y, u, v: f"{x}\t{y}\t1\t{u}\t{v}\t1",
                ),
                [],
            ),
            "`Bo_X` as x": (
                table("Frame,Ann_X,Ann_Y,Bo_X,Bo_Y", lambda *row: ",".join(map(str, row))),
                ["--wide"],
            ),
            "`m1.back.x`": (
                table(
                    "t,m1.nose.x,m1.nose.y,m1.back.x,m1.back.y,m2.back.x,m2.back.y",
                    lambda i, *rest: ",".join(map(str, (i, 0, 0, *rest))),
                ),
                ["--point=back"],
            ),
            "DeepLabCut": (
                table(
                    stacked + "\ncoords" + ",x,y,likelihood" * 4,
                    lambda i, x, y, u, v: f"{i},1,1,1,{x},{y},1,,,,{u},{v},0.99",
                ),
                ["--point=tail_base"],
            ),
            "SLEAP": (
                long_table(
                    "track,frame_idx,instance.score,head.x,head.y,head.score,thorax.score,thorax.x,thorax.y",
                    lambda i, who, x, y: f"{who},{i},0.5,1,1,1,0.9,{x},{y}",
                ),
                ["--point=thorax", "--min-likelihood=0.8"],
            ),
            "`individual`": (
                long_table(
                    "time,individual,keypoint,x,y,confidence",
                    lambda i, who, x, y: f"{i},{who},ear,0,0,1\n{i},{who},hip,{x},{y},1",
                ),
                ["--point=hip"],
            ),
            "`posX`": (
                long_table(
                    "Time (ms),Collar_ID,posX,posY,velocity_x,velocity_y",
                    lambda i, who, x, y: f"{i},{who},{x},{y},1,1",
                ),
                [],
            ),
            "`across`": (
                long_table("when,who,across,up", lambda i, who, x, y: f"0:00:{i:02},{who},{x},{y}"),
                ["--x=across", "--y=up", "--id=who", "--time-column=when"],
            ),
        }
        for words, (content, flags) in cases.items():
            with self.subTest(words):
                self.assertEqual(
                    self.paths(content, *flags), [round(length, 2) for length in LENGTHS]
                )
                self.assertIn(words, self.measure(content, *flags)["notes"][0]["text"])

    def test_ethovision_gives_its_centre_and_its_units(self):
        heading = '"Number of header lines:";"4";\n"Arena name";"X, Y";\n"Trial time";"Recording time";"X center";"Y center";"X nose";"Y nose";\n"s";"s";"cm";"cm";"cm";"cm";'
        result = self.measure(
            table(heading, lambda i, x, y, u, v: f"{i + 7};{i};{x};{y};{u};{v};".replace(".", ","))
        )
        self.assertEqual(result["units"], {"length": "cm", "time": "s"})
        self.assertAlmostEqual(result["animals"][0]["path"], LENGTHS[0], 2)

    def test_however_it_is_saved(self):
        expected = self.measure(LONG)["animals"]
        heading, *rows = LONG.splitlines()
        european = LONG.replace(",", ";").replace(".", ",")
        forms = [
            *(LONG.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
            *(LONG.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,,,\n", ",\n")),
            *(LONG.replace(",", between) for between in (";", "\t", "|", "   ", " , ")),
            european,
            "sep=;\n" + european,
            european.replace(";", "\t"),
            "\n".join('"' + line.replace(";", '","') + '"' for line in european.splitlines()),
            gzip.compress(LONG.encode("utf-16")),
            "\n".join([heading + ",", *(row + ",7" for row in rows), "Total,,1,1"]),
            "Été 2024, x and y in pixels\n# made with x y\n\n".encode("cp1252") + LONG.encode(),
            "# " + LONG.replace(",", " "),
            "\n".join([heading.upper(), *rows[:9], "# a pause", heading.upper(), *rows[9:]]),
            "\n".join([heading, *rows[:2], *reversed(rows[2:])]),
            "\n".join([f"{heading},note", *(f'{row},"one\ntwo, ""three"""' for row in rows)]),
        ]
        for form in forms:
            with self.subTest(form[:60]):
                found = self.measure(form)["animals"]
                self.assertEqual(
                    [{k: round(a[k], 2) for k in ("samples", "missing", "path")} for a in found],
                    [{k: round(a[k], 2) for k in ("samples", "missing", "path")} for a in expected],
                )

    def test_spellings_of_a_missing_value(self):
        spellings = [
            "",
            "NA",
            "nan",
            "NaN",
            "-",
            "null",
            "None",
            "#N/A",
            "n/a",
            "-9999",
            "?",
            "inf",
        ]
        rows = [f"{i + 1},{word},{word}" for i, word in enumerate(spellings)]
        [animal] = self.measure("\n".join(["t,x,y", "0,0,0", *rows, "20,3,4"]))["animals"]
        self.assertEqual((animal["samples"], animal["missing"], animal["path"]), (14, 12, 5))

    def test_marks_between_thousands(self):
        for cells in (("1,054.5", "1,055"), ("1.054,5", "1.055"), ("1 054,5", "1 055")):
            self.assertEqual(self.paths("t;x;y\n0;{};0\n1;{};0".format(*cells)), [0.5])

    def test_dates_in_every_form(self):
        for first, second, flags in (
            ("2024-03-01T23:00:00Z", "2024-03-02T03:00:00+02:00", []),
            ("12/03/2024 23:00", "13/03/2024 01:00", []),
            ("3/12/24 11:00 PM", "3/13/24 1:00 AM", []),
            ("01.03.2024 23:00:00", "02.03.2024 01:00:00", ["--dates=dmy"]),
            ("03/01/2024 23:00:00", "03/02/2024 01:00:00", ["--dates=mdy"]),
            ("1-Mar-2024 23:00", "2-Mar-2024 01:00", []),
            ("23:00:00", "01:00:00", []),
            ("1709334000000", "1709341200000", []),
        ):
            with self.subTest(first):
                [animal] = self.measure(
                    f"timestamp,Longitude,Latitude\n{first},179.5,60\n{second},-179.5,60", *flags
                )["animals"]
                self.assertEqual(animal["duration"], 7200)
                self.assertAlmostEqual(
                    animal["path"], 2 * 6371008.8 * math.asin(0.5 * math.sin(math.radians(0.5))), 1
                )

    def test_several_files_make_one_set(self):
        self.write("one.csv", LONG)
        found = self.measure(LONG, "one.csv")
        self.assertEqual(
            [animal["id"] for animal in found["animals"]], ["own/a", "own/b", "one/a", "one/b"]
        )
        self.assertEqual([group["animals"] for group in found["groups"]], [2, 2])
        self.write("may.csv", "date,id,lon,lat\n2024-05-01,tern,0,1\n2024-05-02,tern,0,2")
        [tern] = self.measure("date,id,lon,lat\n2024-06-01,tern,0,3", "may.csv")["animals"]
        self.assertEqual((tern["samples"], round(tern["path"] / 111195)), (3, 2))
        self.assertIn("measure them apart", self.refused(LONG, "may.csv"))

    def test_what_is_written_reads_back(self):
        risky = (
            LONG.replace(",a,", ",<b>=a,").replace(",b,", ",=b,").replace(str(PATHS[0][4][0]), "NA")
        )
        before = self.measure(risky, "--fps=30", "--scale=1/500", "--out=out")["animals"]
        after = self.measure(self.read("out/tracks.csv"))["animals"]
        for key in ("samples", "missing", "path", "speed", "home_range"):
            for a, b in zip(before, after, strict=True):
                self.assertAlmostEqual(a[key], b[key], 4)
        self.assertIn("<b>=a", Page(self.read("out/report.html")).text)
        self.assertEqual(self.rows("out/animals.csv")[1]["id"], "'=b")
        self.assertIn("--force", self.refused(LONG, "--out=out"))
        self.assertIn(
            "this command reads", self.refusal("measure", "out/tracks.csv", "--out=out", "--force")
        )


class Doubts(Files):
    def test_it_names_the_choices_and_the_flag(self):
        for content, words in (
            (
                "t,nose_x,nose_y,tail_x,tail_y\n0,1,2,3,4",
                "--point one of `nose`, `tail`; or --wide",
            ),
            ("t,bodypart,x,y\n0,nose,1,2\n0,tail,3,4", "--point one of `nose`, `tail`"),
            ("t,id,track,x,y\n0,1,2,3,4", "`id`, `track`? Name it, as in `--id track`"),
            ("time,timestamp,x,y\n0,1,2,3", "`time`, `timestamp`? Name it, as in `--time-column"),
            ("date,lon,lat\n01/02/2024,1,2", "`--dates dmy` or `--dates mdy`"),
            ("t,x (px),y (px),x (cm),y (cm)\n0,1,2,3,4", "--x and --y"),
            (LONG.replace("id", "colour"), "tells animals apart with --id"),
            ("1,2,3\n4,5,6", "--x and --y"),
            ("t,x,y\n", "no rows"),
            ("", "empty"),
            (gzip.compress(LONG.encode())[:-30], "cut short"),
            (b"\x89HDF\r\n\x1a\n" + bytes(99), "HDF5 file is damaged"),
            ("t;x;y\n0;1,234;0\n1;1.5;0", "is the `,` a decimal mark"),
            (b"PK\x03\x04\x14\x00", "spreadsheet"),
        ):
            with self.subTest(words):
                self.assertIn(words, self.refused(content))

    def test_each_fault_has_its_line(self):
        rows = [f"2024-01-01,7:00:{i:02},{15 + i * 1e-5},-22" for i in range(40)]
        rows[4] = "2024-01-01,7:00:04,NA,-22"
        rows[9] = "2024-01-01,25:00:09,15,-22"
        rows[20] = "2024-01-01,7:00:20,15.1,-22"
        rows[30] = "2024-01-01,7:00:30,15,-122"
        content = "\n".join(["date,time,lon,lat", *rows])
        found = self.measure(content)
        self.assertEqual(
            sorted(note["line"] for note in found["notes"] if note["warning"]), [6, 11, 22, 32]
        )
        self.assertAlmostEqual(found["animals"][0]["path"], 39 * 1.031, 0)
        self.assertGreater(self.paths(content, "--keep-jumps")[0], 20_000)
        self.assertAlmostEqual(
            self.paths(content, "--keep-jumps", "--max-speed=36 km/h")[0], 39 * 1.031, 0
        )

    def test_it_says_when_it_has_no_units(self):
        found = self.measure(LONG)
        self.assertEqual(found["units"], {"length": "units", "time": "frames"})
        self.assertIn("times are in frames", str(found["notes"]))
        self.assertIn("give --fps", self.refused(LONG, "--smooth=1s"))


@unittest.skipUnless(SAMPLES.is_dir(), "other labs' sample files are not here")
class Samples(Case):
    def test_each_reads_as_its_readme_says(self):
        tail = ["--point", "Butt/Proximal Tail"]
        for name, flags, animals, samples, missing, path, within in (
            ("mouse-deeplabcut.csv", tail, 1, 6000, 0, 14758.43, 0.01),
            ("mouse-deeplabcut.csv", [*tail, "--min-likelihood=0.9"], 1, 6000, 26, 14605.05, 0.01),
            (
                "two-mice-deeplabcut.csv",
                ["--point=Center", "--min-likelihood=0.9"],
                2,
                194,
                15,
                218.42 + 126.38,
                0.02,
            ),
            ("mouse-ethovision-xt.txt", [], 1, 9002, 5, 1742.51, 0.01),
            ("rat-ethovision3.csv", [], 1, 619, 3, 984.70, 0.01),
            ("mouse-tracktor.csv", [], 1, 10000, 0, 12582.19, 0.01),
            ("termites-long.csv", [], 8, 22392, 0, 134675.0, 0.1),
            ("eight-idtrackerai-wide.csv", [], 8, 8 * 508, 7, 21078.2, 0.1),
            ("eight-idtrackerai.h5", [], 8, 8 * 508, 7, 21078.2, 0.1),
            (
                "three-mice-sleap.analysis.h5",
                ["--keep-jumps"],
                3,
                3 * 601,
                228,
                4992.19 + 1644.61 + 1549.84,
                0.03,
            ),
            ("oystercatchers-movebank.csv", [], 2, 5263, 4, 229133, 50),
            ("goat-gps.csv", [], 1, 3600, 0, 1101.5, 0.05),
        ):
            with self.subTest(name):
                found = json.loads(
                    self.ecotone("measure", SAMPLES / name, "--json", *flags).stdout
                )["animals"]
                self.assertEqual(
                    (len(found), *(sum(a[key] for a in found) for key in ("samples", "missing"))),
                    (animals, samples, missing),
                )
                self.assertAlmostEqual(sum(a["path"] for a in found), path, delta=within)

    def test_the_faulty_goat(self):
        said = self.ecotone("measure", SAMPLES / "goat-gps-faulty.csv", "--json").stderr
        for words in (
            ":6: warning: `NA`",
            ":25: warning: this position is a jump",
            ":35: warning: `25:00:34`",
        ):
            self.assertIn(words, said)
