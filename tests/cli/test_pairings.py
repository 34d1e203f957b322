"""Every brain, with every sense, motion and act.

An animal waits until its sense tells it something, which cannot be before two seconds. Then its brain
has it cross the room, and on the far side it does each act.
"""

import itertools
import json
import re

from support import Case, some

GO = {"steer": {"seek": [5.05, 2.05]}}
BRAINS = {
    "graph": {
        "start": "wait",
        "graph": {"wait": {"speed": 0, "next": {"walk": "noticed"}}, "walk": {**GO, "end": True}},
    },
    "hierarchy": {
        "start": "wait",
        "hierarchy": {"wait": {"stimuli": 0.5, "speed": 0}, "walk": {**GO, "stimuli": "noticed"}},
    },
    "habits": {
        "start": "wait",
        "habits": {"wait": {"speed": 0}, "walk": {**GO, "chance": "noticed"}},
    },
    "guide": {"guide": "plain", "cell": 0.2, "walk": {"speed": "noticed"}},
}

# Each with the reading that tells.
SIGHT = {"see": "beacon", "range": 9}
SENSES = {
    "see": ({"cue": SIGHT}, "cue.count"),
    "share": (
        {"own": SIGHT, "team": {"see": "kin", "range": 9}, "cue": {"share": "own", "with": "team"}},
        "cue.count",
    ),
    "link": ({"own": SIGHT, "cue": {"link": "own"}}, "cue.count"),
    "territory": ({"cue": {"territory": "time > 2 s", "cell": 0.5}}, "cue.count"),
    "linked_by": (
        {
            "me": {"see": "kin", "range": 9, "self": True},
            "tie": {"link": "me", "when": "time > 2 s"},
            "cue": {"linked_by": "tie"},
        },
        "cue.count",
    ),
    "remember": ({"cue": {"remember": "time > 2 s", "same_within": 0.5}}, "cue.count"),
    "associate": ({"cue": {"associate": "time > 2 s", "cell": 20}}, "cue.here"),
    "hear": ({"cue": {"hear": "hoot"}}, "cue.count"),
    "smell": ({"cue": {"smell": "musk"}}, "cue.count"),
    "scent": ({"cue": {"scent": "255 * (time > 2 s)", "fades": 1}}, "cue.own > 0"),
    "nest": (
        {"cue": {"nest": "time > 2 s"}},
        "cue.count and time > 2 s",
    ),  # indoors, it has one at once
    "map": ({"cue": {"map": False}}, "cue.waypoints and time > 2 s"),
}

MOTIONS = {
    "speed": {"speed": 1},
    "max_speed": {"max_speed": 1},
    "response": {"max_speed": 1, "response": 0.2},
    "tile": {"tile": 0.1},
    "run": {"run": {}},
    "steps": {"steps": {"length": 0.1, "heed": 50, "candidates": 40}},
    "indoors": {"indoors": {"speed": 1}},
}

# Each with a measure of its effect, which is 0 until it has been done.
NEAR = {"within": 3}
ACTS = {
    "kill": ({"kill": "fly", **NEAR}, "1 - fly.count"),
    "affect": ({"affect": "bell", **NEAR, "does": {"rung": 1}}, "mean(bell, rung)"),
    "cut": ({"cut": "hay", **NEAR}, "mean(hay, standing) < 0.6"),
    "eat": ({"eat": "clover", "harm": 0, **NEAR}, "mean(clover, standing) < 0.6"),
    "trample": ({"trample": "moss", "harm": 0, **NEAR}, "mean(moss, standing) < 0.6"),
    "sow": ({"sow": "seedling"}, "seedling.count"),
    "graze": ({"graze": "turf"}, "1 - mean(turf, level)"),
    "water": ({"water": "soil", "amount": 1}, "mean(soil, level)"),
}

THERE = {"count": 1, "place": {"point": [4, 3]}}
PLANT = {**THERE, "plant": {"radius": 0.1, "growth": "1 day"}}
ROOM = {
    "world": {"size": [6, 4], "step": 0.1, "duration": 9},
    "arena": {"tile": 0.1, "margin": 0.1},
    "building": {"shapes": [{"shelter": [[0, 0], [0.4, 0.4]]}]},
    "fields": {
        "turf": {"cell": 1, "level": {"start": 1}},
        "soil": {"cell": 1, "level": {"start": 0}},
    },
    "signals": {"musk": {"half_life": 60, "radius": 3}},
    "story": {
        "places": {"far": {"at": [5, 2]}},
        "profiles": {"plain": {}},
        "elements": {"fact": {"text": "this is the far side.", "at": ["far"]}},
    },
    "timeline": [{"at": 2.1, "release": "beacon", "count": 1}],
    "measures": {
        "east": "mean(animal, x)",
        **{f"did_{name}": act[1] for name, act in ACTS.items()},
    },
}
OTHERS = {
    "beacon": {
        "place": {"point": [2, 2]},
        "exudes": {"musk": 1},
        "calls": {"hoot": {"when": True, "range": 9}},
    },
    "fly": THERE,
    "bell": {**THERE, "drives": {"rung": {"start": 0, "rate": 0}}},
    "hay": PLANT,
    "clover": PLANT,
    "moss": PLANT,
    "seedling": {**PLANT, "count": 0},
}


def scenario(brain, sense, motion, think_every):
    senses, reading = SENSES[sense]
    animal = {
        "count": 1,
        "place": {
            "point": [0.15, 0.15],
            "heading": 0,
            "speed": 0,
        },  # a corner suits a nest, and a map
        "think_every": think_every,
        "senses": senses,
        "drives": {"noticed": {"start": 0, "jump_to": 1, "when": reading}},
        "brain": BRAINS[brain],
        "motion": MOTIONS[motion],
        "acts": [{**act, "when": "state.walk and x > 3 m"} for act, _ in ACTS.values()],
    }
    return json.dumps({**ROOM, "species": {**OTHERS, "animal": animal}})


class Pairings(Case):
    def test_no_part_is_left_out(self):
        reference = self.ecotone("reference").stdout

        def section(name):
            return reference.split(f"\n## {name}\n")[1].split("\n## ")[0]

        for family, tried in (("brain", BRAINS), ("sense", SENSES), ("act", ACTS)):
            self.assertEqual(set(re.findall("^### (.*)", section(family), re.M)), set(tried))
        kinds = re.findall(r"^\| `(\w+)`.*Instead of all", section("motion"), re.M)
        self.assertEqual({*kinds, "speed", "max_speed", "response"}, set(MOTIONS))

    def test_the_sense_moves_the_brain_which_moves_the_body_which_acts(self):
        for parts in some(itertools.product(BRAINS, SENSES, MOTIONS, (0.1, 0.3)), 7):
            with self.subTest(parts):
                path = self.write("s.json", scenario(*parts))
                before = self.summary(path, "--time=2s")["measures"]
                self.assertAlmostEqual(before.pop("east"), 0.15, places=4)
                self.assertEqual(set(before.values()), {0})
                after = self.summary(path)["measures"]
                self.assertGreater(after.pop("east"), 3)
                self.assertTrue(all(after.values()), after)

    def test_a_borrowed_species_can_be_given_another_kind_of_each(self):
        base = self.write("base.json", scenario("graph", "see", "run", 0.1))
        for brain, sense, motion in (("habits", "smell", "response"), ("hierarchy", "see", "tile")):
            whole = scenario(brain, sense, motion, 0.1)
            own = json.loads(whole)["species"]["animal"]
            changes = {key: own[key] for key in ("brain", "senses", "motion")}
            merged = json.dumps({"like": base, "species": {"animal": changes}})
            self.assertEqual(
                self.summary(self.write("merged.json", merged))["hash"],
                self.summary(self.write("whole.json", whole))["hash"],
            )
