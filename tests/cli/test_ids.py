"""Ids, which never run out, and links from one agent to another."""

import json
import struct

from support import Case, fields_of, sealed

# Three founders never die. The rest live for three steps.
TURNOVER = {
    "species": {
        "hare": {
            "count": 3,
            "traits": {"founder": 1},
            "senses": {"mother": {"link": "parent"}},
            "life": {
                "breeds": {"when": "founder", "young": {"founder": 0}},
                "dies": {"age": "not founder and age > 1.5 s"},
            },
        }
    },
    "measures": {"linked": "total(hare, mother.count)"},
}


class Ids(Case):
    def test_they_go_on_past_32_bits_and_the_living_keep_theirs(self):
        self.summary(self.write("s.yaml", json.dumps(TURNOVER)), "--steps=0", "--save=old")
        body = bytearray((self.folder / "old").read_bytes()[:-4])
        struct.pack_into("<I", body, fields_of(body)["next_id"][0], 2**32 - 10)
        whole = self.summary("--load", self.write("old", sealed(body)), "--steps=9", "--out=whole")
        events = self.rows("whole/events.csv")
        born = [int(event["id"]) for event in events if event["event"] == "birth"]
        died = [int(event["id"]) for event in events if event["event"] == "death"]
        self.assertEqual((len(born), sorted(set(born))), (27, born))
        self.assertTrue(born[0] < 2**32 < born[-1])
        self.assertEqual(died, born[: len(died)])
        self.assertEqual({e["other_id"] for e in events if e["event"] == "birth"}, {"0", "1", "2"})
        self.assertEqual(whole["measures"]["linked"], 27 - len(died))

        self.summary("--load=old", "--steps=5", "--save=later")
        self.assertEqual(self.summary("--load=later", "--steps=4")["hash"], whole["hash"])


class Links(Case):
    def test_a_link_survives_sorting_and_ends_when_the_other_dies(self):
        """Each calf notes its mother's mark at birth. Mothers with a mark under a half die at 20 s."""
        deer = {
            "count": 300,
            "traits": {"mark": "uniform(0, 1)", "hers": -1},
            "senses": {"near": {"see": "kin", "range": 3}, "mother": {"link": "parent"}},
            "steer": [{"separate": "near"}, {"wander": 2}],
            "motion": {"speed": 2},
            "life": {
                "breeds": {"when": "time == 2", "young": {"hers": "parent.mark"}},
                "dies": {"shot": "hers < 0 and mark < 0.5 and time == 20"},
            },
        }
        measures = {
            "known": "count(deer, mother.count and mother.focus.mark == hers)",
            "linked": "total(deer, mother.count)",
            "spared": "count(deer, hers >= 0.5)",
        }
        self.write("s.yaml", json.dumps({"species": {"deer": deer}, "measures": measures}))
        before = self.summary("s.yaml", "--steps=20", "--save=s")["measures"]
        self.assertEqual((before["known"], before["linked"]), (300, 300))
        after = self.summary("--load=s", "--steps=5")["measures"]
        self.assertEqual({after["known"], after["linked"]}, {after["spared"]})
        self.assertTrue(100 < after["spared"] < 200)

    def test_a_follower_keeps_to_the_one_it_chose_when_another_comes_nearer(self):
        still = {"count": 1, "place": {"point": [30, 50]}, "traits": {"which": 1}}
        passer = {"count": 1, "place": {"point": [90, 50], "heading": "180 deg"}}
        passer |= {"traits": {"which": 2}, "motion": {"speed": 4}}
        fox = {"count": 1, "place": {"point": [50, 50]}}
        fox["senses"] = {"seen": {"see": ["a", "b"], "range": 45}, "mine": {"link": "seen"}}
        measures = {name: f"mean(fox, {name}.focus.which)" for name in ("seen", "mine")}
        scenario = {"species": {"a": still, "b": passer, "fox": fox}, "measures": measures}
        found = self.summary(self.write("s.yaml", json.dumps(scenario)), "--steps=9")["measures"]
        self.assertEqual(found, {"seen": 2, "mine": 1})
