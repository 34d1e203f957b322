"""Every command that writes, through every mishap. Nothing that was there is lost in any."""

import contextlib
import itertools
import json
import os
import re
import shutil
import signal
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from support import BUILD, PROGRAM, SANITIZED, Case, files_up_to, sealed, some

NOBODY = 65534
FOR_EVER = 10**8
RECORD = ".ecotone-files.json"

INPUTS = {
    "lab-blank.html": '<title>Ecotone lab</title><script type="application/json" id="files"></script>',
    "hares.yaml": """
        params: {pace: 1}
        world: {duration: 20 s}
        species: {hare: {count: 20, steer: {wander: 5}, motion: {speed: pace}}}
    """,
    "shed.yaml": """
        world: {size: 4, step: 10 s, duration: 1 min}
        building: {shapes: [wall: [[2, 0], [2, 3]], shelter: [[1, 1], [1, 1]]]}
        devices: {snap: {trap: 0.5, from: 20 s}}
        species: {mouse: {count: 3, motion: {indoors: {speed: 0.1}}}}
    """,
    "barn.yaml": "{like: shed.yaml, world: {step: 2 h}, species: {mouse: {motion: {indoors: {speed: 0.005}}}}}",
    "log.csv": "number,device,x,y,2027-03-01,2027-03-02\n1,snap,1,2,set,1\n",
    "walk.csv": "time (s),x (m),y (m)\n" + "".join(f"{t},{t},{t * t % 7}\n" for t in range(40)),
}


class Writer(NamedTuple):
    earlier: list  # commands that leave results in `out`
    later: str  # one that then replaces them, or adds to them
    result: str  # a file that both write
    reads: str = "hares.yaml"  # a file that the later one reads
    bad: str = "--set absent=1"  # an option that it refuses, as late as any
    endless: str = ""  # an option with which a signal finds it at work


RUN, STUDY = "run hares.yaml --out out", "study hares.yaml --out out --jobs 1"
SAVE, SHARD = "run hares.yaml --no-files --force --save", f"{STUDY} --shard 1/1"
SERVE = "serve hares.yaml --out out --socket socket --clients 0"
COMPARE = "compare hares.yaml walk.csv --out out --jobs 1"
FIT = "fit hares.yaml walk.csv --out out --jobs 1 --runs 50 --fit"
PLACE = "place shed.yaml --out out --device snap --rounds 0 --replicates 2 --jobs 1"
CATCHES = "catches barn.yaml log.csv --out out --runs 50 --jobs 1"
MEASURE, LAB = "measure walk.csv --out out", "lab --out out/lab.html"
SELECTION = "selection walk.csv --out out --controls 5 --runs 2"
DESCRIBE = "describe hares.yaml --out out/odd.html"
STEPS, NO_TASKS = f"--steps {FOR_EVER}", "--slurm --tasks 0"
MORE = f"--replicates {FOR_EVER // 100}"

# Under the sanitizers, mishaps take turns at the two halves of the writers.
FIRST_WRITERS = itertools.cycle([0, 1] if SANITIZED else [0])
WRITERS = {
    "run": Writer([f"{RUN} --tracks 1"], f"{RUN} --force --seed 2", "events.csv", endless=STEPS),
    "run --save": Writer([f"{SAVE} out/s"], f"{SAVE} out/s --seed 2", "s", endless=STEPS),
    "serve": Writer([SERVE], f"{SERVE} --force --seed 2", "run.replay", endless=STEPS),
    "study": Writer([f"{STUDY} --replicates 2"], STUDY, "summary.csv", bad=NO_TASKS, endless=MORE),
    "study --force": Writer(
        [f"{SHARD} --replicates 2", "merge out"],
        f"{STUDY} --force --seed 5",
        "summary.csv",
        bad=NO_TASKS,
        endless=MORE,
    ),
    "study --check-step": Writer(
        [f"{STUDY} --check-step"],
        f"{STUDY} --check-step --force --seed 5",
        "step_check.csv",
        endless=STEPS,
    ),
    "study --shard": Writer(
        [f"{SHARD} --replicates 2"], SHARD, "shards/1-of-1.shard", endless=MORE
    ),
    "merge": Writer(
        [f"{STUDY} --replicates 2", f"{SHARD} --replicates 9"],
        "merge out",
        "runs.csv",
        "",
        "absent",
    ),
    "compare": Writer(
        [f"{COMPARE} --replicates 5"],
        f"{COMPARE} --force --seed 5",
        "runs.csv",
        "walk.csv",
        NO_TASKS,
        MORE,
    ),
    "fit": Writer(
        [f"{FIT} pace=0:5"], f"{FIT} pace=0:4 --force", "fitted.yaml", "hares.yaml", NO_TASKS
    ),
    "measure": Writer(
        [MEASURE], f"{MEASURE} --smooth 3 --force", "tracks.csv", "walk.csv", "--zone x"
    ),
    "selection": Writer(
        [SELECTION], f"{SELECTION} --seed 2 --force", "fitted.yaml", "walk.csv", "--without absent"
    ),
    "place": Writer(
        [f"{PLACE} --count 1"], f"{PLACE} --count 2 --force", "positions.csv", "shed.yaml"
    ),
    "catches": Writer([CATCHES], f"{CATCHES} --seed 2 --force", "inferred.yaml", "log.csv"),
    "export": Writer(
        [f"{SAVE} one", f"{SAVE} two --seed 2", "export one --to out/scene.glb"],
        "export two --to out/scene.glb --force",
        "scene.glb",
        "two",
        "--absent",
    ),
    "describe": Writer([DESCRIBE], f"{DESCRIBE} --force --set pace=2", "odd.html"),
    "lab": Writer([LAB], f"{LAB} hares.yaml --force", "lab.html", bad="--absent"),
    "new": Writer(["new out/first"], "new out/second", "second.yaml", "", "--from absent"),
}
ONLY_PRINT = {"check", "list", "reference", "schema", "tour"}
TIMED = {"run.json", "report.html", "results.sqlite", RECORD}  # their bytes differ from run to run


def stored_runs(path):
    with contextlib.closing(sqlite3.connect(path)) as store:
        return set(store.execute("SELECT * FROM runs"))


def catches_ctrl_c(process):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(caught[1], 16) >> signal.SIGINT - 1 & 1


def unforced(words):
    return [word for word in words if word != "--force"]


class Mishaps(Case):
    def setUp(self):
        """The program is copied so that anyone can run it, and finds the lab's page beside it."""
        super().setUp()
        self.folder.chmod(0o777)
        self.program = shutil.copy(PROGRAM, self.folder)
        self.out, self.before = self.folder / "out", self.folder / "before"
        for name, text in INPUTS.items():
            self.write(name, text)

    def for_each_writer(self, mishap):
        for name, writer in some(list(WRITERS.items())[next(FIRST_WRITERS) :], 2):
            with self.subTest(name):
                for folder in (self.out, self.before):
                    shutil.rmtree(folder, ignore_errors=True)
                self.out.mkdir()
                for command in writer.earlier:
                    self.ecotone(*command.split())
                shutil.copytree(self.out, self.before)
                mishap(writer, writer.later.split())

    def files(self, folder):
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_bytes() for path in paths}

    def start_again(self):
        shutil.rmtree(self.out)
        shutil.copytree(self.before, self.out)

    def losses(self):
        """Only lists of runs may grow, and a plan may ask for more of them."""
        now = self.files(self.out)
        for name, old in self.files(self.before).items():
            if name not in now:
                kept = False
            elif name == "results.sqlite":
                kept = stored_runs(self.before / name) <= stored_runs(self.out / name)
            elif name == "study.plan":
                kept = now[name] == sealed(now[name][:-4])
            else:
                kept = name == RECORD or now[name] == old
                kept |= name.endswith((".shard", "runs.csv")) and now[name].startswith(old)
            if not kept:
                yield name

    def assert_refused(self, words, message):
        before = self.files(self.out)
        self.assertRegex(self.refusal(*words), message)
        self.assertEqual(self.files(self.out), before)

    def put_its_input_there(self, writer, words):
        """Under the name of a result it is refused, and under any other it is left alone."""
        if not writer.reads:
            return
        given = (self.folder / writer.reads).read_bytes()
        for name in (writer.result, "mine"):
            self.start_again()
            self.write(f"out/{name}", given)
            moved = [f"out/{name}" if word == writer.reads else word for word in words]
            if name == "mine":
                self.ecotone(*moved)
            elif name.endswith(".shard"):
                self.refusal(*moved)
            else:
                self.assert_refused(moved, "which this command reads")
            self.assertEqual((self.out / name).read_bytes(), given)

    def put_a_strangers_file_there(self, writer, words):
        strangers = ["notes.txt", "occupancy.csv", "sensitivity.csv", f"{writer.result}.partial"]
        for name in strangers:
            self.write(f"out/{name}", "precious")
        self.ecotone(*words)
        self.assertEqual({self.read(f"out/{name}") for name in strangers}, {"precious"})
        if words[0] == "merge":
            words = ["merge", "before", "--out", "out", "--force"]
        shutil.rmtree(self.out)
        self.write(f"out/{writer.result}", "precious")
        self.refusal(*words)
        self.assertEqual(self.read(f"out/{writer.result}"), "precious")

    def edit_a_result(self, writer, words):
        if words[0] == "new" or "--shard" in words:
            return  # the one replaces nothing, and the other only appends
        self.ecotone(*words)
        path = self.out / writer.result
        edited = path.read_bytes() + b"# mine\n"
        path.write_bytes(edited)
        self.assert_refused(unforced(words), "--force")
        self.ecotone(*unforced(words), "--force")
        self.assertNotEqual(path.read_bytes(), edited)

    def give_a_bad_option(self, writer, words):
        force = [] if words[0] == "new" or "--shard" in words else ["--force"]
        self.assert_refused([*unforced(words), *force, *writer.bad.split()], "error")
        shutil.rmtree(self.out)
        self.refusal(*unforced(words), *force, *writer.bad.split())
        self.assertFalse(self.out.exists())

    @contextlib.contextmanager
    def stalled(self, words, moment):
        """Gives the process just before that write of its own, or None if it has no more."""
        env = {"LD_PRELOAD": str(BUILD / "tests" / "libstall.so"), "STALL_AT": str(moment)}
        with self.start(*words, env=env) as process:
            try:
                seen = os.waitid(os.P_PID, process.pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
                yield process if seen.si_code == os.CLD_STOPPED else None
            finally:
                process.kill()

    def lasting_files(self):
        files = self.files(self.out).items()
        return {name: data for name, data in files if name not in TIMED and ".partial" not in name}

    def kill_at_each_write(self, _writer, words):
        """What is left is the old results; or the new, once the next command has put them in place."""
        self.ecotone(*words)
        new = self.lasting_files()
        for moment in some(itertools.count(1), 5):
            self.start_again()
            with self.stalled(words, moment) as process:
                if not process:
                    self.assertGreater(moment, 1)
                    return
            if list(self.losses()):
                self.ecotone(*unforced(words), status=None)
                self.assertEqual(self.lasting_files(), new, moment)
            self.ecotone(*words)
            self.assertEqual(self.lasting_files(), new, moment)
            if "--shard" not in words:  # which does not lock a folder that has its plan
                self.assertEqual(list(self.out.rglob("*.partial")), [])

    def start_a_second_process(self, _writer, words):
        self.ecotone(*words)
        new = self.lasting_files()
        self.start_again()
        if "--shard" in words:
            self.ecotone("study", "out", "--shard", "1/1", "--replicates", 10)
            (self.out / "shards" / "1-of-1.shard").unlink()
        with self.stalled(words, 1) as first:
            self.assert_refused([w + "-2" * (w == "socket") for w in words], "another Ecotone")
            first.send_signal(signal.SIGCONT)
            self.assertEqual(first.wait(60), 0)
        self.assertEqual(self.lasting_files().keys(), new.keys())

    def fill_the_disk(self, _writer, words):
        """It fills in the middle of each file in turn."""
        times = {path: path.stat().st_mtime_ns for path in self.out.rglob("*")}
        self.ecotone(*words)
        written = [p for p in self.out.rglob("*") if p.stat().st_mtime_ns != times.get(p)]
        sizes = {path.stat().st_size for path in written if path.is_file()}
        for room in some(sorted({0} | {size * 9 // 10 for size in sizes}), 3):
            self.start_again()
            failed = self.ecotone(*words, status=1, preexec_fn=files_up_to(room))
            self.assertRegex(failed.stderr, r"out/.*(File too large|disk)")
            self.assertEqual(list(self.losses()), [])
            self.assertEqual(list(self.out.rglob(".*.partial")), [])
        self.ecotone(*words)

    def lock_the_folder(self, _writer, words):
        """Root may write anywhere, so it runs the command as nobody."""
        paths = [self.out, *self.out.rglob("*")]
        for path in paths:
            path.chmod(0o555 if path.is_dir() else 0o444)
        try:
            failed = self.ecotone(*words, status=None, user=None if os.geteuid() else NOBODY)
        finally:
            for path in paths:
                path.chmod(0o755)
        self.assertIn(failed.returncode, (1, 2), failed.stderr)
        self.assertRegex(failed.stderr, r"out/.*(Permission denied|readonly)")
        self.assertEqual(self.files(self.out), self.files(self.before))

    @contextlib.contextmanager
    def at_work(self, words):
        if not Path("/proc/self").exists():
            self.skipTest("without /proc, nothing tells when a command is at work")
        with self.start(*words) as process:
            try:
                deadline = time.monotonic() + 60
                while not catches_ctrl_c(process):
                    self.assertIsNone(process.poll())
                    self.assertLess(time.monotonic(), deadline)
                    time.sleep(0.002)
                time.sleep(0.03)
                yield process
            finally:
                process.kill()

    def send(self, number):
        def mishap(writer, words):
            endless = self.at_work([*words, *writer.endless.split()])
            with endless if writer.endless else self.stalled(words, 1) as process:
                process.send_signal(number)
                process.send_signal(signal.SIGCONT)
                process.communicate(timeout=60)
            self.assertIn(process.returncode, (-number, 128 + number))
            self.assertEqual(list(self.losses()), [])

        return mishap

    def test_every_command_is_covered(self):
        commands = re.findall(r"^  (\w+)", self.ecotone("--help").stdout, re.MULTILINE)
        self.assertEqual(set(commands), {name.split()[0] for name in WRITERS} | ONLY_PRINT)

    def test_its_input_inside_the_output_folder(self):
        self.for_each_writer(self.put_its_input_there)

    def test_a_strangers_file(self):
        self.for_each_writer(self.put_a_strangers_file_there)

    def test_an_edited_result(self):
        self.for_each_writer(self.edit_a_result)

    def test_a_bad_option_with_force(self):
        self.for_each_writer(self.give_a_bad_option)

    def test_a_kill_in_mid_write(self):
        self.for_each_writer(self.kill_at_each_write)

    def test_a_second_process(self):
        self.for_each_writer(self.start_a_second_process)

    def test_a_full_disk(self):
        self.for_each_writer(self.fill_the_disk)

    def test_a_read_only_folder(self):
        try:
            self.ecotone("--version", user=None if os.geteuid() else NOBODY)
        except OSError:
            self.skipTest("root cannot run the program as another user here")
        self.for_each_writer(self.lock_the_folder)

    def test_ctrl_c(self):
        self.for_each_writer(self.send(signal.SIGINT))

    def test_sigkill(self):
        self.for_each_writer(self.send(signal.SIGKILL))

    def interrupt(self, command, number=signal.SIGINT):
        with self.at_work([*command.split(), "--steps", FOR_EVER]) as process:
            process.send_signal(number)
            out, err = process.communicate(timeout=60)
        return json.loads(out)["hash"], err

    def test_what_an_interrupted_run_reached_goes_beside_the_earlier_results(self):
        self.ecotone(*SERVE.split())
        for folder in ("out/unfinished", "out/unfinished-2"):
            reached, said = self.interrupt(f"{SERVE} --force --json")
            self.assertIn(f"these go to {folder}\n", said)
            self.assertEqual(json.loads(self.read(f"{folder}/run.json"))["hash"], reached)
            self.assertEqual(self.summary("--replay", f"{folder}/run.replay")["hash"], reached)
            self.assertIn("exchange.jsonl", self.contents(folder))

    def test_an_interrupted_run_replaces_only_the_snapshot_that_it_went_on_from(self):
        self.ecotone(*f"{SAVE} s".split())
        for options, saved in (("", "s.unfinished"), ("--load ./s", "s")):
            reached, _ = self.interrupt(f"{SAVE} s --json {options}")
            self.assertEqual(self.summary("--load", saved, "--steps", 0)["hash"], reached)

    def test_a_hang_up_saves_the_snapshot_though_nobody_is_left_to_read(self):
        self.ecotone(*f"{SAVE} s".split())
        with self.at_work([*f"{SAVE} s {STEPS}".split()]) as process:
            process.stdout.close()
            process.stderr.close()
            process.send_signal(signal.SIGHUP)
            process.wait(60)
        self.assertGreater(self.summary("--load", "s.unfinished", "--steps", 0)["steps"], 0)

    def test_a_file_that_comes_during_a_run_is_kept_and_so_are_the_results(self):
        with self.at_work([*f"{RUN} --save s {STEPS}".split()]) as process:
            for name in ("out/report.html", "s"):
                self.write(name, "precious")
            process.send_signal(signal.SIGINT)
            self.assertIn("The new results are in `out/new`", process.communicate(timeout=60)[1])
        self.assertEqual([self.read("out/report.html"), self.read("s")], ["precious"] * 2)
        reached = json.loads(self.read("out/new/run.json"))["hash"]
        self.assertEqual(self.summary("--load", "s.unfinished", "--steps", 0)["hash"], reached)
