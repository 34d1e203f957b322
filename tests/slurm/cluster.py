"""Runs a study on a real one-node Slurm, cancels a task, and resumes.

Slurm listens on every address, so all of this happens in a network namespace of its own, which has
only loopback. Where Slurm cannot start, it says so and passes.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import Case  # noqa: E402

CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.sock
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/ctld.pid
SlurmdPidFile={folder}/d.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=1000 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES State=UP
"""
STUDY = ["study", "hunt", "--vary", "prey_flock=0,1", "--replicates", 80]


def ask(*words):
    return subprocess.run(words, capture_output=True, text=True, timeout=60).stdout.strip()


def eventually(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


class OnSlurm(Case):
    def daemon(self, *words):
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.send_signal, signal.SIGKILL)

    def setUp(self):
        super().setUp()
        ask("ip", "link", "set", "lo", "up")
        ask("ip", "addr", "add", "127.0.0.2/8", "dev", "lo")  # the daemons die without a second
        host = socket.gethostname().split(".")[0]
        self.write("slurm.conf", CONFIGURATION.format(host=host, folder=self.folder))
        os.environ["SLURM_CONF"] = str(self.folder / "slurm.conf")
        (self.folder / self.write("munge.key", os.urandom(64))).chmod(0o600)
        for name in ("state", "spool"):
            (self.folder / name).mkdir()
        files = {"key-file": "key", "socket": "sock", "pid-file": "pid", "seed-file": "seed"}
        self.daemon(
            "munged", "-F", "-f", *(f"--{k}={self.folder}/munge.{v}" for k, v in files.items())
        )
        eventually((self.folder / "munge.sock").exists, 10)
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D")
        if not eventually(lambda: ask("sinfo", "-h", "-o", "%T") == "idle", 40):
            self.skipTest("Slurm did not start here")

    def submit(self, *words):
        return self.ecotone(*STUDY, "--out", "on the 'cluster'", "--slurm", *words).stdout

    def drain(self):
        self.assertTrue(eventually(lambda: not ask("squeue", "-h"), 180))

    def statuses(self):
        return [run["status"] for run in self.rows("on the 'cluster'/runs.csv")]

    def test_a_cancelled_task_is_the_only_one_run_again(self):
        self.ecotone(*STUDY, "--out", "here")
        self.ecotone(*STUDY, "--out", "no", "--slurm", "--", "--partition=absent", status=1)
        words = self.submit("--tasks", 4, "--", "--comment=mine", "--time=5").split()
        array = words[words.index("job") + 1].rstrip(".")
        self.assertEqual(set(ask("squeue", "-h", "-o", "%k").split()), {"mine"})
        self.assertIn("still at work", self.refusal(*STUDY, "--out", "on the 'cluster'", "--slurm"))

        shard = self.folder / "on the 'cluster'" / "shards" / "3-of-4.shard"
        self.assertTrue(eventually(lambda: shard.exists() and shard.stat().st_size > 100, 120))
        ask("scancel", f"{array}_3")
        self.drain()
        missing = {run % 4 for run, status in enumerate(self.statuses()) if status == "missing"}
        self.assertEqual(missing, {2})

        self.assertIn("Submitted 1 task ", self.submit())
        self.drain()
        self.assertEqual(self.read("on the 'cluster'/runs.csv"), self.read("here/runs.csv"))
        self.assertEqual(len(list(shard.parents[1].glob("slurm/task-*.log"))), 5)
        self.assertIn("Report:", self.submit())

    def test_a_fit_is_concluded_by_the_merging_job(self):
        self.ecotone("run", "open-field", "--time=20s", "--tracks=5", "--out=real")
        fit = ["fit", "open-field", "real/tracks.csv", "--fit=run_speed=0.05:0.5", "--runs=60"]
        self.ecotone(*fit, "--out=here")
        self.ecotone(*fit, "--out=there", "--slurm", "--tasks=2", "--", "--time=5")
        self.drain()
        self.assertEqual(self.read("there/fitted.yaml"), self.read("here/fitted.yaml"))


def obstacle():
    for program in ("unshare", "ip", "munged", "slurmctld", "slurmd", "sbatch"):
        if not shutil.which(program):
            return f"{program} is not installed"
    if os.geteuid() or subprocess.run(["unshare", "-n", "true"]).returncode:
        return "it needs root, and a network namespace"
    return None


if __name__ == "__main__":
    os.environ["PATH"] += ":/usr/sbin"
    if sys.argv[1:] == ["inside"]:
        unittest.main(argv=sys.argv[:1], verbosity=2)
    elif obstacle():
        print(f"Skipping the test on Slurm: {obstacle()}.")
    else:
        sys.exit(subprocess.run(["unshare", "-n", sys.executable, __file__, "inside"]).returncode)
