"""Scenario files as people save and reuse them."""

import json

from support import ROOT, Case

SCENARIO = {
    "title": "Rådjur – and 🦌",
    "params": {"pace": 2.5, "calm": True},
    "world": {"size": ["80 m", 50], "edges": "torus", "duration": "30 s"},
    "species": {
        "räv": {
            "count": 5,
            "senses": {"s": {"see": ["hare", "kin"], "range": 20}},
            "steer": [{"seek": "s", "aim": "centre"}],
            "motion": {"speed": "pace"},
            "acts": [{"kill": "hare", "within": 2}],
        },
        "hare": {
            "count": 80,
            "traits": {"size": "normal(1, 0.1)", "mass": "size ^ 3"},
            "drives": {"fear": "threat.count * calm", "bold": {"rate": "mass - fear"}},
            "senses": {"threat": {"see": "räv", "range": 9}, "mates": {"see": "kin", "range": 9}},
            "steer": [{"flee": "threat"}, {"cohere": "mates"}, {"wander": 3}],
            "motion": {"max_speed": 2, "noise": "10 deg"},
        },
    },
}
AS_YAML = """\
title: Rådjur – and 🦌
params: {pace: 2.5, calm: yes}
world: {size: [80 m, 50], edges: torus, duration: 30 s}
species:
  räv:
    count: 5
    senses: {s: {see: [hare, kin], range: 20}}
    steer: [{seek: s, aim: centre}]
    motion: {speed: pace}
    acts: {kill: hare, within: 2}
  hare:
    count: 80
    traits:
      size: normal(1, 0.1)
      mass: size ^ 3
    drives: {fear: threat.count * calm, bold: {rate: mass - fear}}
    senses:
      threat: &eyes {see: räv, range: 9}
      mates: {<<: *eyes, see: kin}
    steer:
    - flee: threat
    - cohere: mates
    - wander: 3
    motion: {max_speed: 2, noise: 10 deg}
"""


class SavedAnotherWay(Case):
    def hash_of(self, content, *words):
        return self.summary(self.write("s.yaml", content), *words)["hash"]

    def test_encodings_and_line_ends(self):
        hunt = (ROOT / "scenarios" / "hunt.yaml").read_text()
        for text in (AS_YAML, hunt):
            clean = self.hash_of(text, "--steps", 30)
            crlf = text.replace("\n", "\r\n")
            forms = {
                "BOM": text.encode("utf-8-sig"),
                "CRLF": crlf,
                "CR": text.replace("\n", "\r"),
                "Notepad": ("\ufeff" + crlf).encode("utf-16-le"),
                "UTF-16 BE": ("\ufeff" + text).encode("utf-16-be"),
                "UTF-16 with no mark": text.encode("utf-16-le"),
                "UTF-32": text.encode("utf-32"),
                "Windows-1252": crlf.encode("cp1252", "ignore"),
                "document marks": f"%YAML 1.1\n---\n{text}---\n",
                "no last line end": text.rstrip(),
            }
            for name, content in forms.items():
                with self.subTest(name):
                    self.assertEqual(self.hash_of(content, "--steps", 30), clean)

    def test_json_in_any_order_of_keys_and_species(self):
        clean = self.summary(self.write("s.yaml", AS_YAML))
        self.assertGreater(clean["events"]["kill"], 0)
        styles = [{}, {"indent": "\t"}, {"separators": (",", ":")}, {"sort_keys": True}]
        for style in [*styles, {"ensure_ascii": False, "indent": 2}]:
            with self.subTest(style):
                self.assertEqual(self.hash_of(json.dumps(SCENARIO, **style)), clean["hash"])

    def test_an_error_keeps_its_place_in_any_form(self):
        text = AS_YAML.replace("range: 20", "rnage: 20").replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.assertEqual(
                self.refusal("check", self.write("s.yaml", text.encode(encoding))),
                "s.yaml:7:36: error: unknown key `rnage`; did you mean `range`?\n",
            )

    def test_what_is_not_a_scenario(self):
        self.assertIn(
            "not text", self.refusal("check", self.write("a.png", b"\x89PNG\r\n\x1a\n\0\0"))
        )
        self.assertIn("did you mean `flocking`", self.refusal("run", "floking"))
        self.assertIn("no file `hunt.yaml`", self.refusal("run", "hunt.yaml"))
        self.assertIn("folder", self.refusal("run", "."))
        self.assertIn("too large", self.refusal("check", "/dev/zero"))


class Reuse(Case):
    def test_a_scenario_like_another_changes_only_what_it_names(self):
        self.write("mine.yaml", "like: flocking\nparams: {birds: 50}\nmeasures: {spacing: null}")
        mine = self.summary("mine.yaml")
        self.assertEqual(mine["hash"], self.summary("flocking", "--set", "birds=50")["hash"])
        self.assertEqual(list(mine["measures"]), ["polarisation", "neighbours"])
        self.assertIn("whole number", self.refusal("run", "mine.yaml", "--set", "birds=2.5"))

    def test_species_from_files_with_their_parameters(self):
        self.write(
            "zoo/kinds/herd.yaml",
            "params: {reach: 500, other_thing: 1}\nspecies:\n"
            "  gnu: {count: 3, senses: {s: {see: gnu, range: reach}}, drives: {n: s.count}}\n"
            "  rock: {count: other_thing}",
        )
        self.write("zoo/kinds/post.yml", "count: 2\ntraits: {height: 4}")
        self.write(
            "zoo/main.yaml",
            "species:\n  cow: {like: kinds/herd#gnu, count: 6}\n  calf: {like: cow, count: 2}\n"
            "  post: {like: kinds/post.yml}\n  fish: {like: library/boid, count: 7}\n"
            "measures: {n: 'mean(cow, n)', h: 'mean(post, height)', c: 'mean(calf, n)'}",
        )
        run = self.summary("zoo/main.yaml", "--steps", 1)
        self.assertEqual(run["populations"], {"cow": 6, "calf": 2, "post": 2, "fish": 7})
        self.assertEqual(run["parameters"], {"reach": 500})
        self.assertEqual(run["measures"], {"n": 5, "h": 4, "c": 1})

    def test_two_lenders_of_one_parameter_must_agree(self):
        for name, pace in (("a", 1), ("b", 9)):
            self.write(f"{name}.yaml", f"params: {{pace: {pace}}}\nspecies: {{s: {{count: pace}}}}")
        both = "species: {p: {like: a.yaml}, q: {like: b.yaml}}"
        self.assertIn("different parameters", self.refusal("check", self.write("s.yaml", both)))
        run = self.summary(self.write("s.yaml", both + "\nparams: {pace: 4}"))
        self.assertEqual(run["populations"], {"p": 4, "q": 4})

    def test_an_error_names_the_file_that_it_is_in(self):
        self.write("base.yaml", "species:\n  a: {cuont: 1}")
        self.assertIn("base.yaml:2:7:", self.refusal("check", self.write("top.yaml", "like: base")))
        self.write("base.yaml", "like: top.yaml")
        self.assertIn("`like` itself", self.refusal("check", "top.yaml"))

    def test_an_unused_parameter_gets_a_warning(self):
        run = self.ecotone("check", self.write("s.yaml", "params: {idle: 1}\nspecies: {a: {}}"))
        self.assertIn("s.yaml:1:10: warning: nothing uses the parameter `idle`", run.stderr)
