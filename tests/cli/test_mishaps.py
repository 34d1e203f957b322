"""A full disk, a read-only folder, Ctrl-C and SIGKILL lose nothing that was there before."""

import contextlib
import json
import os
import re
import shutil
import signal
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from support import PROGRAM, Case, files_up_to, sealed

NOBODY = 65534
FOR_EVER = 10**8

INPUTS = {
    "lab-blank.html": '<script type="application/json" id="files"></script>',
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
    "walk.csv": "time (s),x (m),y (m)\n" + "".join(f"{t},{t},{t * t % 7}\n" for t in range(40)),
}


class Writer(NamedTuple):
    """Commands that leave results in `out`, and one that then replaces them or adds to them."""

    earlier: list
    later: str
    size: object = ""  # ends the later command. With FOR_EVER instead, a signal finds it at work
    last: str = ""  # or else it is held up as it writes this file


RUN, STUDY = "run hares.yaml --out out", "study hares.yaml --out out --jobs 1"
SAVE, SHARD = "run hares.yaml --no-files --force --save", f"{STUDY} --shard 1/1"
SERVE = "serve hares.yaml --out out --socket socket --clients 0"
COMPARE = "compare hares.yaml walk.csv --out out --jobs 1"
FIT = "fit hares.yaml walk.csv --out out --jobs 1 --fit pace=0:5 --runs 100"
PLACE = "place shed.yaml --out out --device snap --rounds 0 --replicates 2 --jobs 1"
MEASURE, LAB = "measure walk.csv --out out", "lab --out out/lab.html"
DESCRIBE = "describe hares.yaml --out out/odd.html"

WRITERS = {
    "run": Writer([f"{RUN} --tracks 1"], f"{RUN} --force --steps", 30),
    "run --save": Writer([f"{SAVE} out/s"], f"{SAVE} out/s --steps", 30),
    "serve": Writer([SERVE], f"{SERVE} --force --steps", 30),
    "study": Writer([f"{STUDY} --replicates 2"], f"{STUDY} --replicates", 30),
    "study --shard": Writer([f"{SHARD} --replicates 2"], f"{SHARD} --replicates", 30),
    "compare": Writer([f"{COMPARE} --replicates 5"], f"{COMPARE} --replicates", 30),
    "merge": Writer(
        [f"{STUDY} --replicates 2", f"{SHARD} --replicates 9"], "merge out", last="report.html"
    ),
    "fit": Writer([FIT], FIT, last="fitted.yaml"),
    "measure": Writer([MEASURE], f"{MEASURE} --smooth 3 --force", last="tracks.csv"),
    "place": Writer([f"{PLACE} --count 1"], f"{PLACE} --count 2", last="plan.html"),
    "export": Writer(
        [f"{SAVE} one", f"{SAVE} two --seed 2", "export one --to out/scene.glb"],
        "export two --to out/scene.glb --force",
        last="scene.glb",
    ),
    "describe": Writer([DESCRIBE], f"{DESCRIBE} --force --set pace=2", last="odd.html"),
    "lab": Writer([LAB], f"{LAB} hares.yaml --force", last="lab.html"),
    "new": Writer(["new out/first"], "new out/second", last="second.yaml"),
}
ONLY_PRINT = {"check", "list", "reference", "schema", "tour"}


def stored_runs(path):
    with contextlib.closing(sqlite3.connect(path)) as store:
        return set(store.execute("SELECT * FROM runs"))


def catches_ctrl_c(process):
    caught = re.search(r"SigCgt:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(caught[1], 16) >> signal.SIGINT - 1 & 1


def has_open(process, path):
    with contextlib.suppress(FileNotFoundError):
        return any(own.samefile(path) for own in Path(f"/proc/{process.pid}/fd").iterdir())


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
        for name, writer in WRITERS.items():
            with self.subTest(name):
                for folder in (self.out, self.before):
                    shutil.rmtree(folder, ignore_errors=True)
                self.out.mkdir()
                for command in writer.earlier:
                    self.ecotone(*command.split())
                shutil.copytree(self.out, self.before)
                mishap(writer, f"{writer.later} {writer.size}".split())

    def files(self, folder):
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_bytes() for path in paths}

    def start_again(self):
        shutil.rmtree(self.out)
        shutil.copytree(self.before, self.out)

    def assert_nothing_lost(self):
        """Only lists of runs may grow, and a plan may ask for more of them."""
        now = self.files(self.out)
        for name, old in self.files(self.before).items():
            self.assertIn(name, list(now))
            if name == "results.sqlite":
                self.assertLessEqual(stored_runs(self.before / name), stored_runs(self.out / name))
            elif name == "study.plan":
                self.assertTrue(now[name] == sealed(now[name][:-4]), "the plan is torn")
            elif name == "runs.csv" or name.endswith(".shard"):
                self.assertTrue(now[name].startswith(old), f"{name} has lost runs")
            else:
                self.assertTrue(now[name] == old, f"{name} has changed")

    def fill_the_disk(self, writer, words):
        """It fills in the middle of each file in turn."""
        times = {path: path.stat().st_mtime_ns for path in self.out.rglob("*")}
        self.ecotone(*words)
        written = [p for p in self.out.rglob("*") if p.stat().st_mtime_ns != times.get(p)]
        sizes = {path.stat().st_size for path in written if path.is_file()}
        for room in sorted({0} | {size * 9 // 10 for size in sizes}):
            self.start_again()
            failed = self.ecotone(*words, status=1, preexec_fn=files_up_to(room))
            self.assertRegex(failed.stderr, r"out/.*(File too large|disk)")
            self.assert_nothing_lost()
            self.assertEqual(list(self.out.rglob("*.partial")), [])
        self.ecotone(*words)

    def lock_the_folder(self, writer, words):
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
    def at_work(self, writer, words):
        """A pipe that is full, in the place of its last draft, holds up a short command."""
        if not Path("/proc/self").exists():
            self.skipTest("without /proc, nothing tells when a command is at work")
        with contextlib.ExitStack() as stack:
            draft = self.out / f"{writer.last}.partial"
            if writer.last:
                os.mkfifo(draft)
                stack.callback(draft.unlink)
                pipe = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
                stack.callback(os.close, pipe)
                os.write(pipe, bytes(1 << 22))
            process = stack.enter_context(
                self.start(*(words if writer.last else [*words[:-1], FOR_EVER]))
            )
            stack.callback(process.kill)
            deadline = time.monotonic() + 60
            while not (has_open(process, draft) if writer.last else catches_ctrl_c(process)):
                self.assertIsNone(process.poll())
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.002)
            time.sleep(0.03)
            yield process

    def send(self, number):
        def mishap(writer, words):
            with self.at_work(writer, words) as process:
                process.send_signal(number)
                process.communicate(timeout=60)
            self.assertIn(process.returncode, (-number, 128 + number))
            self.assert_nothing_lost()

        return mishap

    def test_every_command_is_covered(self):
        commands = re.findall(r"^  (\w+)", self.ecotone("--help").stdout, re.MULTILINE)
        self.assertEqual(set(commands), {name.split()[0] for name in WRITERS} | ONLY_PRINT)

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

    def interrupt(self, command):
        with self.at_work(Writer([], command), [*command.split(), "--steps", 0]) as process:
            process.send_signal(signal.SIGINT)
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
        for options, saved in (("", "s.unfinished"), ("--load s", "s")):
            reached, _ = self.interrupt(f"{SAVE} s --json {options}")
            self.assertEqual(self.summary("--load", saved, "--steps", 0)["hash"], reached)
