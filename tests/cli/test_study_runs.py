"""Getting a study's runs done: interruptions, shards, failures, and changes to its files."""

import random
import signal
import sqlite3
import subprocess
import time

from support import ROOT, Case, files_up_to

SWEEP = ["flocking", "--vary", "radius=4,8,12", "--set", "birds=200", "--steps", 30]
STUDY = "scenario: s.yaml\ndesign: {grid: {radius: [5, 9]}}\nreplicates: 3\nsteps: 5\n"


class Interruptions(Case):
    def unbroken(self, words):
        began = time.monotonic()
        self.ecotone(*words, "--out", "whole", "--jobs", 1)
        return time.monotonic() - began

    def kill_until_done(self, words, seconds, chance):
        """Lives grow longer, so that it ends on a slow machine too."""
        for kills in range(200):
            with self.start(*words, "--jobs", chance.choice([1, 2, 5])) as process:
                try:
                    process.communicate(timeout=chance.uniform(0, seconds / 6) * 1.15**kills)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.communicate()
            self.assertIn(process.returncode, (0, -signal.SIGKILL))
            if process.returncode == 0:
                return kills
        raise AssertionError("it never finished")

    def test_killed_at_random_and_resumed_gives_the_same_bytes(self):
        words = ["study", *SWEEP, "--replicates", 200]
        seconds, chance = self.unbroken(words), random.Random(1)
        kills = sum(self.kill_until_done([*words, "--out", out], seconds, chance) for out in "ab")
        for shard in ("1/2", "2/2"):
            kills += self.kill_until_done(
                [*words, "--out", "c", "--shard", shard], seconds / 2, chance
            )
        self.ecotone("merge", "c")
        self.assertGreater(kills, 5)
        for out in "abc":
            for name in ("runs.csv", "summary.csv", "report.html"):
                self.assertTrue(self.read(f"{out}/{name}") == self.read(f"whole/{name}"), name)

    def test_ctrl_c_keeps_what_is_done_and_one_process_has_the_folder(self):
        words = ["study", *SWEEP, "--replicates", 100000, "--out", "o"]
        with self.start(*words) as process:
            store = self.folder / "o" / "results.sqlite"
            while process.poll() is None and not (store.exists() and store.stat().st_size > 50000):
                time.sleep(0.01)
            self.assertIn("another Ecotone", self.refusal(*words))
            process.send_signal(signal.SIGINT)
            self.assertIn("same command carries on", process.communicate()[1])
        self.assertEqual(process.returncode, 130)
        database = sqlite3.connect(store)
        self.assertGreater(database.execute("SELECT count(*) FROM runs").fetchone()[0], 5)
        database.close()

    def test_a_full_disk_loses_nothing(self):
        words = ["study", *SWEEP, "--replicates", 60]
        self.ecotone(*words, "--out", "whole")
        self.ecotone(*words, "--out", "o", status=1, preexec_fn=files_up_to(200_000))
        self.ecotone(*words, "--out", "o")
        self.assertEqual(self.read("o/runs.csv"), self.read("whole/runs.csv"))


class Shards(Case):
    def test_shards_in_folders_of_their_own_and_one_that_is_torn(self):
        words = ["study", *SWEEP, "--replicates", 5]
        self.ecotone(*words, "--out", "whole")
        for number in range(4):
            self.ecotone(*words, "--out", f"part{number}", "--shard", f"{number}/4", "--jobs", 1)
        torn = self.folder / "part1" / "shards" / "1-of-4.shard"
        torn.write_bytes(torn.read_bytes()[:-9])
        parts = ["merge", *(f"part{number}" for number in range(4)), "--out", "all"]
        self.assertIn("1 of 15 runs are missing", self.ecotone(*parts, status=1).stderr)
        self.assertEqual(
            [r["run"] for r in self.rows("all/runs.csv") if r["status"] == "missing"], ["12"]
        )
        self.assertIn(
            "3 of 4 runs are done", self.ecotone("study", "part1", "--shard", "1/4").stderr
        )
        self.ecotone(*parts)
        self.assertEqual(self.read("all/runs.csv"), self.read("whole/runs.csv"))

        self.ecotone(*words, "--seed", 2, "--out", "other", "--shard", "1/4")
        self.assertIn("cannot be mixed", self.refusal("merge", "all", "other"))
        (self.folder / "other" / "shards" / "1-of-4.shard").replace(torn)
        self.assertIn("cannot be mixed", self.refusal("merge", "part1"))
        self.assertIn("like 3/8", self.refusal(*words, "--shard", "5/4"))


class Changes(Case):
    def setUp(self):
        super().setUp()
        self.scenario = (ROOT / "scenarios" / "flocking.yaml").read_text()
        self.write("in/s.yaml", "like: base")
        self.write("in/base.yaml", self.scenario)
        self.ecotone("study", self.write("in/mine.yaml", STUDY))

    def test_a_changed_scenario_or_design_is_refused_and_the_old_still_opens(self):
        before = self.contents("results/mine")
        self.assertIn("study has changed", self.refusal("study", "in/mine.yaml", "--steps", 6))
        self.write("in/base.yaml", self.scenario.replace("0.05}", "0.06}"))
        self.assertIn("scenario has changed", self.refusal("study", "in/mine.yaml"))
        self.assertEqual(self.contents("results/mine"), before)
        self.ecotone("study", "results/mine")
        self.assertEqual(self.contents("results/mine")["runs.csv"], before["runs.csv"])
        self.ecotone("study", "in/mine.yaml", "--force")
        self.assertNotEqual(self.contents("results/mine")["runs.csv"], before["runs.csv"])

    def test_words_claims_and_replicates_may_change(self):
        self.write("in/base.yaml", "# note\n" + self.scenario.replace("title: F", "title: My f"))
        claim = "claims: [{claim: Some, outcome: neighbours, at_least: 0}]"
        self.write("in/mine.yaml", (STUDY + claim).encode("utf-16"))
        self.assertIn("6 of 10", self.ecotone("study", "in/mine.yaml", "--replicates", 5).stderr)
        self.assertEqual(self.rows("results/mine/claims.csv")[0]["verdict"], "holds")
        self.assertIn("would drop some", self.refusal("study", "in/mine.yaml", "--shard", "1/2"))
        self.ecotone("study", "in/mine.yaml", "--replicates", 5, "--out", "fresh")
        self.assertEqual(self.read("results/mine/runs.csv"), self.read("fresh/runs.csv"))

    def test_other_files_are_not_overwritten(self):
        self.ecotone("run", "flocking", "--out", "run")
        self.assertIn("other results", self.refusal("study", "in/mine.yaml", "--out", "run"))
        self.write("own/summary.csv", "precious")
        self.assertIn("did not write", self.refusal("study", "in/mine.yaml", "--out", "own"))
        self.write("junk/results.sqlite", "precious " * 100)
        self.assertIn("not a sound", self.refusal("study", "in/mine.yaml", "--out", "junk"))
        self.assertEqual(self.read("junk/results.sqlite"), "precious " * 100)


class Failures(Case):
    def test_a_failed_run_is_flagged_and_the_rest_go_on(self):
        self.write(
            "s.yaml", "params: {p: 1}\nspecies: {a: {count: 1, drives: {d: x / (time - p)}}}"
        )
        words = [
            "study",
            "s.yaml",
            "--vary",
            "p=50,2",
            "--steps",
            5,
            "--replicates",
            3,
            "--out",
            "o",
        ]
        for _ in range(2):
            self.assertIn("3 of 6 runs failed", self.ecotone(*words, status=1).stderr)
        runs = self.rows("o/runs.csv")
        self.assertEqual([run["status"] for run in runs], ["ok", "failed"] * 3)
        self.assertRegex(runs[1]["error"], r"^s.yaml:2:\d+: .* at step 3")
        self.assertEqual((runs[1]["hash"], runs[1]["final_a"]), ("", ""))
        self.assertEqual([row["missing"] for row in self.rows("o/summary.csv")], ["0", "3"])
        self.assertIn("3 failed", self.read("o/report.html"))


class Labels(Case):
    def test_values_are_shown_as_the_scenario_writes_them(self):
        scenario = """
            params: {risk: 0.5 /day, way: {value: left, choices: [left, right]}}
            species: {hare: {count: 9, life: {dies: {fate: way.right and happens(risk)}}}}
        """
        self.write("s.yaml", scenario)
        self.assertRegex(self.ecotone("check", "s.yaml").stdout, r"risk +0.5 /day")
        vary = ["--vary", "risk=2/day,1/s", "--vary", "way=right"]
        self.assertIn("risk=1/day or risk=1/s?", self.refusal("study", "s.yaml", "--vary=risk=1"))
        self.ecotone("study", "s.yaml", *vary, "--steps", 2, "--out", "out")
        self.assertEqual(
            {row["condition"] for row in self.rows("out/runs.csv")},
            {"risk=2/day way=right", "risk=86400/day way=right"},
        )
