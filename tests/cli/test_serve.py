"""Brains over a socket, and clients that misbehave."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

from support import ROOT, Case

WARREN = """
world: {size: 200, step: 0.1 s, duration: 1 h}
species:
  hare:
    count: 6
    place: {box: [40, 40], speed: 0}
    senses: {threat: {see: fox, range: 300}}
    motion: {max_speed: 5}
    brain: {start: sit, graph: {sit: {speed: 0, next: {run: threat.count}}, run: {log: true, next: {sit: not threat.count}}}}
  fox:
    motion: {max_speed: 5}
    acts: {kill: hare, within: 0.5}
"""


class Client:
    def __init__(self, address):
        if isinstance(address, tuple):
            self.socket = socket.create_connection(address, timeout=60)
        else:
            self.socket = socket.socket(socket.AF_UNIX)
            self.socket.settimeout(60)
            self.socket.connect(str(address))
        self.lines = self.socket.makefile("rb")

    def send(self, type, **more):
        self.socket.sendall(json.dumps({"type": type, **more}).encode() + b"\n")

    def read(self):
        return json.loads(self.lines.readline() or "null")

    def ask(self, type, **more):
        self.send(type, **more)
        return self.read()

    def answer(self, question, *actions):
        return self.ask("act", step=question["step"], actions=actions)

    def rest(self):
        return [json.loads(line) for line in self.lines]

    def close(self):
        self.lines.close()
        self.socket.close()


class Serving(Case):
    def serve(self, *words, scenario=WARREN, **options):
        name = self.write("warren.yaml", scenario) if "\n" in scenario else scenario
        self.server = self.start("serve", name, "--out", "out", "--json", *words, **options)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.greeting = self.server.stderr.readline()
        found = re.fullmatch(r"Listening on (\S+?)(?::(\d+) with the token (.*))?\n", self.greeting)
        self.assertTrue(found, self.greeting)
        self.address = (found[1], int(found[2])) if found[2] else self.folder / found[1]
        self.token = found[3] or ""

    def connect(self):
        client = Client(self.address)
        self.addCleanup(client.close)
        return client

    def join(self, **claim):
        client = self.connect()
        client.welcome = client.ask("hello", token=self.token)
        if claim:
            client.ids = client.ask("claim", **claim)["ids"]
        return client

    def ending(self, status=0):
        """Waits for the run to end, and checks that its log replays."""
        out, self.warnings = self.server.communicate(timeout=120)
        self.assertEqual(self.server.returncode, status, self.warnings)
        run = json.loads(out)
        self.assertEqual(self.summary("--replay", "out/run.replay")["hash"], run["hash"])
        return run

    def assert_undisturbed(self, steps):
        run = self.ending()
        self.assertEqual(run["hash"], self.summary("warren.yaml", "--steps", steps)["hash"])


class Driving(Serving):
    def test_an_error_says_whether_to_answer_again(self):
        self.serve("--steps", 120, "--no-exchange")
        client = self.join(species="hare", count=1)
        question = client.ask("ready")
        error = client.answer(question, {"id": client.ids[0], "velocity": [float("nan"), 0]})
        self.assertEqual((error["request"], error["awaited"]), (None, 0))
        while question["type"] == "sense":  # one stale action a step never has it let go
            own = {"id": client.ids[0], "state": None, "velocity": [0.1, 0]}
            error = client.answer(question, own, {"id": 99, "state": "sit"})
            self.assertEqual((error["request"], error["awaited"]), ("act", None))
            self.assertIn("action 2 of 2", error["message"])
            question = client.read()
        self.assertEqual(question["step"], self.ending()["steps"])
        self.assertNotIn("exchange.jsonl", self.contents("out"))

    def test_lockstep(self):
        self.serve("--steps", 30)
        self.assertEqual(self.address[0], "127.0.0.1")
        client = self.join(species="hare", count=1, percepts=["x", "threat.count"])
        (own,) = client.ids
        self.assertEqual(client.welcome["species"]["hare"]["states"], ["run", "sit"])
        first = question = client.ask("ready")
        for step in range(20):
            self.assertEqual((question["type"], question["step"]), ("sense", step))
            question = client.answer(question, {"id": own, "state": "run", "velocity": [2, 0]})
        (before,), (after,) = first["agents"], question["agents"]
        self.assertEqual((before["state"], after["state"]), ("sit", "run"))
        self.assertEqual(list(after["percepts"]), ["x", "threat.count"])
        self.assertAlmostEqual(after["percepts"]["x"] - before["percepts"]["x"], 4, places=3)
        self.assertEqual(client.ask("release", ids=[own])["type"], "ok")
        end = client.answer(question)
        self.assertEqual(
            (end["type"], end["step"], end["hash"]), ("end", 30, self.ending()["hash"])
        )

        self.assertNotIn(self.token, self.read("out/exchange.jsonl"))
        log = [json.loads(line) for line in self.read("out/exchange.jsonl").splitlines()]
        self.assertIn({"step": 20, "client": 1, "to": question}, log)
        self.assertEqual(sum(entry.get("from", {}).get("type") == "act" for entry in log), 21)

    def test_a_player_kills_and_the_owner_of_the_prey_hears_of_it(self):
        self.serve("--socket", "s", "--clients", 2, "--steps", 3)
        self.assertEqual(self.address.stat().st_mode & 0o077, 0)
        hares, player = self.join(species="hare"), self.join()
        hares.ask("listen", events=True)
        (fox,) = player.ask("add", species="fox", x=1, y=1)["ids"]
        hares.send("ready")
        turn, question = player.ask("ready"), hares.read()
        victim = question["agents"][2]
        player.ask("move", id=fox, x=victim["percepts"]["x"], y=victim["percepts"]["y"])
        player.send("act", step=turn["step"], actions=[{"id": fox, "velocity": [0, 0]}])
        kills = [e for e in hares.answer(question)["events"] if e["event"] == "kill"]
        self.assertEqual([(e["id"], e["other_id"]) for e in kills], [(fox, victim["id"])])
        question = hares.read()
        self.assertEqual((question["gone"], len(question["agents"])), ([victim["id"]], 5))
        player.read()
        self.assertEqual(player.ask("remove", id=fox)["type"], "ok")
        player.close(), hares.close()
        self.assertEqual(self.ending()["populations"], {"hare": 5, "fox": 0})
        self.assertFalse(self.address.exists())

    def test_a_whole_species_includes_its_newcomers(self):
        self.serve("--steps", 4, scenario=WARREN + "timeline: {at: 0.2 s, release: hare, count: 2}")
        client = self.join(species="hare")
        question, sizes = client.ask("ready"), []
        while question["type"] == "sense":
            sizes.append(len(question["agents"]))
            question = client.answer(question)
        self.assertEqual(sizes, [6, 6, 8, 8])

    def test_the_guide_is_driven_and_heard(self):
        self.serve("--time", "4min", scenario="heritage")
        client = self.join()
        profile, topic = client.welcome["profiles"][-1], client.welcome["topics"][0]
        for type, more in [
            ("listen", {"guide": True}),
            ("guide", {"profile": profile}),
            ("ask", {"topic": topic}),
        ]:
            self.assertEqual(client.ask(type, **more), {"type": "ok", "request": type})
        client.send("ready")
        heard = [m["text"] for m in client.rest() if m["type"] == "line" and m["element"]]
        tour = self.ecotone(
            "tour", "heritage", "--guide", profile, "--ask", topic, "--time", "4min", "--json"
        )
        told = [line["text"] for stop in json.loads(tour.stdout) for line in stop["lines"]]
        self.assertGreater(len(heard), 3)
        self.assertEqual(heard, told[: len(heard)])
        self.ending()

    def test_the_example_deer_brain(self):
        self.serve(
            "--time",
            "60s",
            "--set",
            "predator_at=2",
            scenario="deer",
            env={"ECOTONE_TOKEN": "sésame"},
        )
        self.assertNotIn("sésame", self.greeting)
        said = subprocess.check_output(
            [sys.executable, ROOT / "examples/python/deer_brain.py", "{}:{}".format(*self.address)],
            env={**os.environ, "ECOTONE_TOKEN": "sésame"},
            text=True,
        )
        run = self.ending()
        self.assertIn(run["hash"], said)
        self.assertGreater(run["events"]["flee"], 10)

    def test_real_time_keeps_pace_and_ignores_a_late_answer(self):
        self.serve("--real-time", "--speed", 4, "--steps", 100_000)
        client = self.join(species="hare")
        began = time.monotonic()
        question = client.ask("ready")
        time.sleep(0.5)
        late = client.answer(question, {"id": client.ids[0], "velocity": [5, 0]})
        self.assertEqual(late, {"type": "late", "step": 0})
        self.assertGreater(client.read()["step"], 1)
        self.server.send_signal(signal.SIGINT)
        run = self.ending(130)
        self.assertLess(run["time"], 4 * (time.monotonic() - began) + 0.2)
        self.assertEqual(run["hash"], self.summary("warren.yaml", "--steps", run["steps"])["hash"])
        self.assertEqual(client.rest()[-1]["status"], "interrupted")

    def test_real_time_takes_an_answer_in_time(self):
        self.serve("--real-time", "--speed", 1000, "--deadline", "30s", "--steps", 1)
        client = self.join(species="hare")
        client.answer(client.ask("ready"), {"id": client.ids[0], "state": "run"})
        self.assertEqual(self.ending()["events"]["run"], 1)

    def test_bad_options(self):
        self.write("precious", "kept")
        self.assertIn("already there", self.refusal("serve", "hunt", "--socket", "precious"))
        self.assertEqual(self.read("precious"), "kept")
        self.assertIn("--real-time", self.refusal("serve", "hunt", "--speed", 2))
        self.assertIn("not both", self.refusal("serve", "hunt", "--port", 0, "--socket", "s"))
        self.serve()
        self.assertIn("in use", self.refusal("serve", "hunt", "--port", self.address[1]))


class Misbehaving(Serving):
    def test_one_that_is_slow_is_let_go(self):
        self.serve("--deadline", "0.2s", "--steps", 50)
        client = self.join(species="hare")
        client.ask("ready")
        client.socket.sendall(b'{"type": "act", "st')
        self.assertEqual(client.read(), {"type": "closed", "message": "it missed the deadline"})
        self.assert_undisturbed(50)
        self.assertIn("client 1", self.warnings)

    def test_one_that_vanishes(self):
        self.serve("--deadline", "1h", "--steps", 50)
        client = self.join(species="hare")
        client.send("ready")
        client.socket.recv(1)
        client.close()
        self.assert_undisturbed(50)

    def test_one_that_never_reads(self):
        noisy = WARREN + "    count: 300\n    events: {blink: 'uniform(0, 1) < 0.5'}\n"
        self.serve("--deadline", "0.2s", "--steps", 3000, scenario=noisy)
        client = self.join()
        client.ask("listen", events=True)
        client.send("ready")
        self.assert_undisturbed(3000)
        self.assertIn("deadline", self.warnings)

    def test_one_that_floods(self):
        self.serve("--deadline", "0.3s", "--steps", 50)
        client = self.join(species="hare")
        client.send("ready")
        with contextlib.suppress(OSError):
            while self.server.poll() is None:
                client.socket.sendall(b"\n" * 4096)
        self.assert_undisturbed(50)

    def test_rubbish_is_refused_and_changes_nothing(self):
        self.serve("--steps", 50)
        client = self.join(species="hare")
        own = client.ids[0]
        for line, complaint in [
            (b"\xff\x00\xfe", "not a line of JSON"),
            (b"[" * 100_000, "not a line of JSON"),
            (b'{"type": "ready", "type": "ready"}', "duplicate"),
            (b"[1]", "object with a `type`"),
            (b'{"type": "clam"}', "did you mean `claim`"),
            (b'{"type": "claim", "species": "hare", "idz": []}', "idz"),
            (b'{"type": "claim", "species": "hare", "ids": [-1]}', "no living"),
            (b'{"type": "claim", "species": "hare", "percepts": ["threat.cont"]}', "threat.count"),
            (b'{"type": "claim", "species": "fox", "count": 1}', "only 0"),
            (b'{"type": "add", "species": "fox", "x": 1e300, "y": 0}', "within"),
            (b'{"type": "act", "step": -1, "actions": []}', "no answer is awaited"),
            (b'{"type": "ask", "topic": "x"}', "no guide"),
        ]:
            client.socket.sendall(line + b"\r\n")
            self.assertIn(complaint, client.read()["message"])
        question = client.ask("ready")
        for action in [{"state": "fly"}, {"velocity": [1]}, {"velocity": [1e99, 0]}, {"speed": 1}]:
            self.assertEqual(client.answer(question, {"id": own, **action})["type"], "error")
            question = client.read()
        client.socket.sendall(b"?\n" * 200)
        self.assertEqual(client.rest()[-1]["type"], "closed")
        self.assert_undisturbed(50)

    def test_strangers_get_nothing_and_keep_nobody_out(self):
        self.serve("--steps", 50)
        for type, more in [
            ("hello", {}),
            ("hello", {"token": self.token[:-1]}),
            ("hello", {"token": self.token * 2}),
            ("ready", {}),
        ]:
            stranger = self.connect()
            stranger.send(type, **more)
            self.assertEqual([message["type"] for message in stranger.rest()], ["error", "closed"])
        early = self.join()
        for _ in range(200):
            self.connect()
        self.assertEqual(self.join().welcome["client"], 2)
        self.assertEqual(early.ask("ready")["type"], "end")
        self.assert_undisturbed(50)

    def test_anothers_agents_are_out_of_reach(self):
        self.serve("--clients", 2, "--steps", 1)
        owner, thief = self.join(species="hare", count=2), self.join(species="hare", count=1)
        own = owner.ids[0]
        for type, more in [
            ("claim", {"species": "hare", "ids": [5, own]}),
            ("claim", {"species": "hare"}),
            ("release", {"ids": [own]}),
            ("move", {"id": own, "x": 1, "y": 1}),
            ("remove", {"id": own}),
        ]:
            self.assertEqual(thief.ask(type, **more)["type"], "error")
        owner.send("ready")
        question = thief.ask("ready")
        self.assertEqual([agent["id"] for agent in question["agents"]], thief.ids)
        self.assertEqual(thief.answer(question, {"id": own, "velocity": [5, 0]})["type"], "error")
        owner.answer(owner.read())
        self.assert_undisturbed(1)
