"""A game at the other end of the socket."""

import json

from test_serve import Serving

COUNTRY = """
terrain: {cell: 10 m, height: 0 m}
host: {walls: true, calls: {shot: 500 m}}
signals: {musk: {}}
species:
  tree: {body: {size: 1 m, solid: true}}
  deer:
    senses: {noise: {hear: shot}}
    drives: {health: {start: 1}, fear: {jump_to: noise.meaning, when: noise.count}}
    motion: {speed: 0}
"""


class Game(Serving):
    def test_all_that_it_does_takes_effect_and_replays(self):
        self.serve("--steps", 3, scenario=COUNTRY)
        game = self.join()
        deer = game.ask("add_many", species="deer", points=[[10, 15], [70, 15]])["ids"]
        trees = game.ask("add_many", species="tree", points=[[50, 50], [60, 60]])["ids"]
        parcel = game.ask("park", box=[[65, 0], [100, 100]])["parcel"]
        self.assertEqual(len(game.ask("figures", species="deer")["agents"]), 1)
        for kind, more in [
            ("unpark", {"parcel": parcel}),
            ("write", {"species": "deer", "column": "health", "ids": deer, "values": [0.5, 0.25]}),
            ("move_many", {"species": "tree", "ids": trees, "points": [[50, 80], [60, 80]]}),
            ("remove_many", {"species": "tree", "ids": trees[:1]}),
            ("call", {"call": "shot", "x": 1, "y": 1, "meaning": 3}),
            ("exude", {"signal": "musk", "x": 1, "y": 1, "amount": 2}),
            ("wall", {"number": 0, "along": [[5, 0], [5, 30]]}),
            ("wall", {"number": 0, "along": [[20, 0], [20, 30]]}),
            ("wall", {"number": 0}),
            ("heights", {"column": 6, "row": 1, "heights": [[2, 2]]}),
        ]:
            self.assertEqual(game.ask(kind, **more), {"type": "ok", "request": kind})
        near, far = game.ask("figures", species="deer")["agents"]
        self.assertEqual((round(near["x"]), far["height"], far["pose"]), (20, 2, "stand"))
        self.assertIn("shot", [stroke["label"] for stroke in game.ask("strokes")["strokes"]])

        other = self.join(species="deer", ids=deer[:1], percepts=["health", "fear"])
        for kind, more, words in [
            (
                "write",
                {"species": "deer", "column": "health", "ids": deer, "values": [0, 0]},
                "belongs to client",
            ),
            (
                "write",
                {"species": "deer", "column": "health", "ids": deer[1:], "values": []},
                "one length",
            ),
            (
                "write",
                {"species": "deer", "column": "health", "ids": deer[1:], "values": ["a"]},
                "numbers",
            ),
            ("add_many", {"species": "deer", "points": [[1]]}, "[x, y]"),
            ("park", {"box": [[0, 0], [100, 100]]}, "claimed"),
            ("unpark", {"parcel": parcel}, "back already"),
            ("unpark", {"parcel": "xyz"}, "as `parked` gave it"),
            ("wall", {"number": 2**40}, "number"),
            ("heights", {"column": 0, "row": 0, "heights": [[1, 2], [3]]}, "one length"),
            ("heights", {"column": 0, "row": 0, "heights": [[1e300]]}, "finite"),
            ("strokes", {"species": "deer"}, "both"),
        ]:
            self.assertIn(words, game.ask(kind, **more)["message"])
        (sensed,) = other.ask("ready")["agents"]
        self.assertEqual(sensed["percepts"], {"health": 0.5, "fear": 3})
        other.close()
        self.ending()

    def test_figures_lie_between_the_last_two_steps(self):
        self.serve("--steps", 9, scenario="species: {deer: {count: 1, motion: {speed: 2 m/s}}}\n")
        game = self.join(species="deer")

        def place(**more):
            return game.ask("figures", species="deer", **more)["agents"][0]["x"]

        question, before = game.ask("ready"), place()
        game.answer(question, {"id": game.ids[0], "velocity": [2, 0]})
        for after, moved in [(0, 0), (0.25, 0.5), (1, 2), (7, 2)]:
            self.assertAlmostEqual(place(after=after) - before, moved, 3)
        self.assertAlmostEqual(place() - before, 2, 3)
        self.assertIn("`after`", game.ask("figures", species="deer", after=-1)["message"])

    def test_an_edit_is_taken_in_and_each_part_of_the_run_has_its_results(self):
        text = "species: {deer: {count: 2, drives: {hunger: {rate: 1}, itch: {rate: 1}}}}\n"
        self.serve("--steps", 6, scenario=text)
        game = self.join(species="deer")
        self.assertIn("`ready` first", game.ask("reload")["message"])
        question = game.answer(game.ask("ready"))

        self.write("warren.yaml", text.replace("count", "\n  cuont"))
        game.send("reload")
        self.assertRegex(game.answer(question)["message"], "warren.yaml:2: .*cuont")
        question = game.read()

        self.write(
            "warren.yaml", "species: {deer: {drives: {hunger: {rate: 10}}}, fox: {count: 1}}"
        )
        game.send("reload")
        news = game.answer(question)
        self.assertEqual((news["type"], news["step"]), ("reloaded", 3))
        self.assertEqual(news["species"]["fox"]["count"], 1)
        self.assertIn("`itch`", news["dropped"][0])
        self.assertEqual(game.ask("claim", species="deer", percepts=["hunger"])["ids"], game.ids)
        question = game.answer(game.ask("ready"))
        self.assertEqual(question["agents"][0]["percepts"], {"hunger": 3 * 1 + 2 * 10})
        self.assertEqual(game.answer(game.answer(question))["step"], 6)
        self.assertEqual(self.server.wait(60), 0)
        for folder in ("out", "out/reloaded"):
            run = json.loads((self.folder / folder / "run.json").read_text())
            again = self.summary("--replay", f"{folder}/run.replay")
            self.assertEqual(again["hash"], run["hash"])

    def test_a_reload_waits_for_the_clients_that_are_there_and_no_others(self):
        self.serve("--steps", 4, "--clients", 3, scenario="species: {deer: {count: 2}}\n")
        game, other = (self.join(species="deer", count=1) for _ in range(2))
        leaver = self.join()
        for client in (game, other, leaver):
            client.send("ready")
        question, others = game.read(), other.read()
        leaver.close()
        game.send("reload"), game.send("act", step=question["step"], actions=[])
        self.assertEqual(other.answer(others)["type"], "reloaded")
        self.assertEqual(game.read()["type"], "reloaded")
        game.send("ready")
        self.assertEqual(other.ask("claim", species="deer", count=1)["type"], "claimed")
        self.assertEqual(other.ask("ready")["step"], 1)
