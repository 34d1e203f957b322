"""`ecotone run`: its options, its files, and what is left when things go wrong."""

import json
import math
import os
import pty
import signal
import time

from support import Case, Page, files_up_to

QUICK_HUNT = ["hunt", "--steps", 300, "--set", "release_at=20", "--set", "size=700 m"]


class Files(Case):
    def test_the_files_agree_with_each_other(self):
        run = self.summary(*QUICK_HUNT, "--out", "a/b", "--tracks", 1)
        self.assertEqual(json.loads(self.read("a/b/run.json")), run)
        headers = {
            "populations": "step,time,species,count,births,deaths,",
            "events": "step,time,event,species,id,other_species,other_id,x,y,detail\n",
            "tracks": "step,time,species,id,x,y,heading,speed,state\n",
            "measures": "step,time,prey_groups,",
        }
        for name, header in headers.items():
            self.assertTrue(self.read(f"a/b/{name}.csv").startswith(header), name)

        tracks = {(int(r["step"]), r["id"]): r for r in self.rows("a/b/tracks.csv")}
        populations = self.rows("a/b/populations.csv")
        self.assertEqual(sum(int(r["count"]) for r in populations), len(tracks))
        self.assertEqual(sum(int(r["count"]) for r in populations[:-2]), run["agent_steps"])
        self.assertEqual(
            {r["species"]: int(r["count"]) for r in populations[-2:]}, run["populations"]
        )
        for r in populations:
            first = 100 if r["species"] == "prey" else 0
            self.assertEqual(int(r["count"]), first + int(r["births"]) - int(r["deaths"]))

        kills = [r for r in self.rows("a/b/events.csv") if r["event"] == "kill"]
        self.assertEqual(len(kills), run["events"]["kill"])
        self.assertGreater(len(kills), 0)
        for kill in kills:
            step, victim = int(kill["step"]), kill["other_id"]
            self.assertEqual((kill["species"], kill["other_species"]), ("predator", "prey"))
            self.assertTrue((step - 1, victim) in tracks and (step, victim) not in tracks)
            self.assertLessEqual(gap(kill, tracks[step, kill["id"]]), 6.001)
        for (step, who), row in tracks.items():
            if (step - 1, who) in tracks:
                self.assertAlmostEqual(gap(row, tracks[step - 1, who]), float(row["speed"]), 3)

        measures = self.rows("a/b/measures.csv")
        self.assertEqual(measures[0]["predator_spacing"], "")
        for name, value in run["measures"].items():
            self.assertAlmostEqual(float(measures[-1][name]), value, 9)

    def test_time_and_intervals(self):
        self.write("s.yaml", "world: {step: 0.1 s, record_every: 25 s}\nspecies: {a: {count: 1}}")
        self.assertEqual(
            self.summary("s.yaml", "--time", "1min", "--out", "o", "--tracks", 200)["steps"], 600
        )
        self.assertEqual(
            [r["time"] for r in self.rows("o/populations.csv")], ["0", "25", "50", "60"]
        )
        self.assertEqual([r["step"] for r in self.rows("o/tracks.csv")], ["0", "200", "400", "600"])

    def test_the_report_is_whole_and_text_stays_text(self):
        text = '</title><script>alert("x")</script> & <img src=x>'
        scenario = {"like": "hunt", "title": text, "doc": text, "params": {"size": {"doc": text}}}
        name = self.write("it's <b>.json", json.dumps({**scenario, "measures": {"m": "0 < 1"}}))
        self.ecotone("run", name, *QUICK_HUNT[1:], "--out", "o")
        page = Page(self.read("o/report.html"))
        self.assertEqual(page.text.count(text), 4)
        self.assertIn("ecotone run 'it'\\''s <b>.json' --seed 1 --steps 300", page.text)
        self.assertFalse({"script", "img", "link"} & set(page.tags))
        self.assertFalse({"src", "href"} & set(page.attributes))
        self.assertEqual(page.tags.count("svg"), 5 + 6 + 1 + 1)
        self.assertNotRegex(" ".join(page.attributes["d"]), "nan|inf")

    def test_a_report_of_nothing(self):
        self.ecotone("run", "flocking", "--steps", 0, "--set", "birds=0", "--out", "o")
        self.assertNotRegex(" ".join(Page(self.read("o/report.html")).attributes["d"]), "nan|inf")


def gap(a, b):
    return math.dist(*([float(row["x"]), float(row["y"])] for row in (a, b)))


class NothingIsLost(Case):
    def test_results_are_replaced_only_when_asked(self):
        self.assertIn(
            "results/flocking/report.html", self.ecotone("run", "flocking", "--tracks", 9).stdout
        )
        self.assertIn("results/flocking-2/report.html", self.ecotone("run", "flocking").stdout)
        before = self.contents("results/flocking")
        again = ["run", "flocking", "--seed", 2, "--out", "results/flocking"]
        self.assertIn("--force", self.refusal(*again))
        self.refusal(*again, "--force", "--set", "birds=-1")
        self.assertEqual(self.contents("results/flocking"), before)
        self.ecotone(*again, "--force")
        self.assertEqual(set(self.contents("results/flocking")), set(before) - {"tracks.csv"})

    def test_a_full_disk_is_an_error_and_leaves_whole_rows(self):
        words = ["run", "flocking", "--tracks", 1, "--out", "new"]
        failed = self.ecotone(*words, status=1, preexec_fn=files_up_to(200_000))
        self.assertIn("cannot write new/tracks.csv", failed.stderr)
        self.assertGreater(len(self.rows("new/tracks.csv")), 400)
        self.assertNotIn("run.json", self.contents("new"))
        with open("/dev/full", "w") as full:
            self.ecotone("run", "flocking", "--no-files", "--json", status=1, stdout=full)

    def test_ctrl_c_leaves_whole_files(self):
        with self.start(
            "run", "flocking", "--steps", 10**9, "--out", "o", "--tracks", 1
        ) as process:
            tracks = self.folder / "o" / "tracks.csv"
            while process.poll() is None and not (tracks.exists() and tracks.stat().st_size):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            process.communicate()
        self.assertEqual(process.returncode, 130)
        run = json.loads(self.read("o/run.json"))
        self.assertEqual(run["status"], "interrupted")
        self.assertEqual(len(self.rows("o/tracks.csv")), 400 * (run["steps"] + 1))
        self.assertIn("was interrupted", self.read("o/report.html"))
        self.assertEqual(self.summary("flocking", "--steps", run["steps"])["hash"], run["hash"])

    def test_no_row_is_written_after_an_error(self):
        self.write("s.yaml", "species:\n  a:\n    count: 2\n    drives: {d: x / (5 - time)}")
        failed = self.ecotone("run", "s.yaml", "--out", "o", "--tracks", 1, status=1)
        self.assertRegex(failed.stderr, "s.yaml:4:17: error: .* for a 0 at step 6")
        for name in ("populations", "measures", "tracks"):
            self.assertEqual(self.rows(f"o/{name}.csv")[-1]["step"], "5")
        self.assertEqual(json.loads(self.read("o/run.json"))["status"], "failed")


class Commands(Case):
    def test_bad_options(self):
        cases = {
            "--stpes 5": "did you mean `--steps`?",
            "--steps": "needs a value",
            "--steps -1": "whole number",
            "--steps 1.5": "whole number",
            "--steps 1 --time 1s": "not both",
            "--time 5m": "such as 90s, 20min",
            "--threads 0": "from 1 to",
            "--tracks 1 --no-files": "not both",
            "--set brids=5": "did you mean `birds`?",
            "--set birds": "NAME=VALUE",
            "--set birds=many": "not a number",
            "--set radius=1,5": "with a point",
            "--set radius=5s": "is a length",
            "extra": "did not expect",
        }
        for words, message in cases.items():
            with self.subTest(words):
                self.assertIn(message, self.refusal("run", "flocking", *words.split()))
        self.assertIn("scalar", self.refusal("run", "flocking", env={"ECOTONE_SIMD": "mmx"}))
        self.assertIn("did you mean `run`", self.refusal("rnu"))
        self.assertEqual(os.listdir(self.folder), [])

    def test_help_version_and_list(self):
        self.assertIn("--tracks STEPS|TIME", self.ecotone("run", "--help").stdout)
        self.assertIn("check NAME|FILE", self.ecotone("--help").stdout)
        self.assertRegex(self.ecotone("--version").stdout, r"^ecotone \d+\.\d+\.\d+\n$")
        self.assertRegex(self.ecotone("list").stdout, r"\n  hunt +Flocking as a hunting")

    def test_new_makes_a_copy_that_runs(self):
        for words, original in (
            (["mine"], "starter"),
            (["hunt"], "hunt"),
            (["x", "--from=flocking"], "flocking"),
        ):
            self.ecotone("new", *words)
            copy = self.summary(f"{words[0]}.yaml", "--steps", 5)
            self.assertEqual(copy["hash"], self.summary(original, "--steps", 5)["hash"])
        self.assertIn("write hunt.yaml", self.ecotone("check", "hunt").stderr)
        self.write("mine.yaml", "precious")
        self.assertIn("already there", self.refusal("new", "mine"))
        self.assertEqual(self.read("mine.yaml"), "precious")

    def test_a_progress_bar_on_a_terminal_only(self):
        try:
            screen, terminal = pty.openpty()
        except OSError:
            self.skipTest("there are no terminals here")
        with self.start(
            "run", "flocking", "--steps", 10**9, "--no-files", stderr=terminal
        ) as process:
            os.close(terminal)
            shown = os.read(screen, 1000)
            process.terminate()
            process.communicate()
        os.close(screen)
        self.assertRegex(shown.decode(), r"\[[#.]+\] +\d+% .* steps .* left")
        self.assertEqual(self.ecotone("run", "flocking", "--no-files").stderr, "")
