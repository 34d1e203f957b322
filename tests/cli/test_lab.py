"""`ecotone lab` and `run --replay`. The page itself is tested in web/tests."""

import base64
import json
import re
import shutil
import subprocess
import time

from support import PROGRAM, ROOT, Case

OPENING = '<script type="application/json" id="files">'
REPLAY = ROOT / "tests" / "fixtures" / "format-1.replay"


class Lab(Case):
    """Each test has a copy of the program, so that it can choose what lies beside it."""

    def lab(self, *words, blank=f"<p>{OPENING}</script>"):
        program = self.folder / "bin" / "ecotone"
        if blank:
            self.write("bin/lab-blank.html", blank)
        if not program.exists():
            program.parent.mkdir(exist_ok=True)
            shutil.copy(PROGRAM, program)
        self.write("browser", '#!/bin/sh\necho "$1" > opening; mv opening opened\n')
        (self.folder / "browser").chmod(0o755)
        env = {"BROWSER": str(self.folder / "browser"), "PATH": "/bin:/usr/bin"}
        return subprocess.run(
            [program, "lab", *words], cwd=self.folder, env=env, capture_output=True, text=True
        )

    def test_a_scenario_that_cannot_start_gets_no_page(self):
        self.write("s.yaml", "species: {deer: {count: 1, place: {point: [500 m, 5 m]}}}\n")
        run = self.lab("s.yaml", "--out", "x.html")
        self.assertEqual((run.returncode, run.stderr), (2, self.refusal("check", "s.yaml")))
        self.assertFalse((self.folder / "x.html").exists())

    def test_without_the_lab_it_says_how_to_get_it(self):
        run = self.lab("--out", "x.html", blank=None)
        self.assertNotEqual(run.returncode, 0)
        self.assertIn("make lab", run.stderr)
        self.assertFalse((self.folder / "x.html").exists())

    def test_it_packs_a_scenario_with_its_files(self):
        self.write("maps/kinds/goat.yaml", "count: 3")
        self.write("maps/s.yaml", "species: {goat: {like: kinds/goat}}")
        self.assertEqual(self.lab("maps/s.yaml", "--out", "x.html").returncode, 0)
        packed = json.loads(re.search(f"{OPENING}(.*)</script>", self.read("x.html"), re.S)[1])
        self.assertEqual(packed["scenario"], "s.yaml")
        self.assertEqual(base64.b64decode(packed["files"]["kinds/goat.yaml"]), b"count: 3")
        self.assertIn("island", packed["shipped"])
        self.assertFalse((self.folder / "opened").exists())

    def test_it_opens_the_page_unless_told_where_to_write(self):
        self.assertEqual(self.lab().returncode, 0)
        for _ in range(200):
            if not (self.folder / "opened").exists():
                time.sleep(0.05)
        self.assertTrue(self.read("opened").strip().endswith("results/lab.html"))

    def test_it_keeps_a_file_that_is_there_and_refuses_a_bad_scenario(self):
        self.write("x.html", "mine")
        self.assertIn("not a lab page", self.lab("--out", "x.html", "--force").stderr)
        bad = self.write("bad.yaml", "species: {goat: {cuont: 1}}")
        self.assertIn("bad.yaml:1:", self.lab(bad, "--out", "x.html", "--force").stderr)
        self.assertEqual(self.read("x.html"), "mine")


class Replay(Case):
    def test_format_1_replays(self):
        run = self.summary("--replay", REPLAY)
        self.assertEqual(run["steps"], 200)
        self.assertIn("another version, 0.1.0, made this log", run["warnings"][0])
        self.assertEqual(run["populations"], {"sheep": 13, "walker": 1, "boulder": 1})

    def test_a_damaged_log_is_refused(self):
        whole = REPLAY.read_bytes()
        for damaged in (whole[:-9], whole[:99] + b"?" + whole[100:], b"title: no"):
            self.assertIn(
                "x.replay", self.refusal("run", "--replay", self.write("x.replay", damaged))
            )
