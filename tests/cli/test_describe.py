"""The ODD description, and the profile of a run."""

import re

from support import ROOT, Case, Page

HEADINGS = [
    "1. Purpose and patterns",
    "2. Entities, state variables, and scales",
    "3. Process overview and scheduling",
    "4. Design concepts",
    *["Basic principles", "Emergence", "Adaptation", "Objectives", "Learning", "Prediction"],
    *["Sensing", "Interaction", "Stochasticity", "Collectives", "Observation"],
    "5. Initialization",
    "6. Input data",
    "7. Submodels",
]

HARES = """
title: Hares <script>
params: {hares: {value: 30, doc: How many <b>hares}}
species:
  hare:
    count: hares
    traits: {pace: "normal(4, 0.5)"}
    senses: {foxes: {see: fox, range: 15 m}}
    brain:
      start: sit
      interrupts: [{run: foxes.count > 0}]
      graph:
        sit: {speed: 0, patience: 1 min, then: run}
        run: {steer: {evade: foxes}, until: state_time > 3 s, then: sit}
    motion: {max_speed: pace}
  fox: {count: 2, motion: {speed: 2 m/s}, acts: {kill: hare, within: 1 m}}
"""


class Describe(Case):
    def describe(self, *words):
        self.ecotone("describe", *words, "--out", "odd.html", "--force")
        return self.read("odd.html")

    def test_every_shipped_scenario_has_every_heading_in_order(self):
        for path in sorted((ROOT / "scenarios").glob("*.yaml")):
            with self.subTest(path.stem):
                found = re.findall("<h[23]>(.*?)</h", self.describe(path.stem))
                self.assertEqual([own for own in found if own in HEADINGS], HEADINGS)

    def test_it_says_what_the_scenario_does(self):
        html = self.describe(self.write("hares.yaml", HARES), "--set", "hares=7")

        def under(heading):
            return Page(re.split("<h[23]>", html.split(f">{heading}</h")[1])[0]).text

        self.assertIn("7 hare, 2 fox", under("5. Initialization"))
        self.assertIn("see: hare (foxes)", under("Sensing"))
        self.assertIn("evade: hare (run)", under("Prediction"))
        self.assertIn("kill: fox", under("Interaction"))
        self.assertIn("hare pace: normal(4, 0.5)", under("Stochasticity"))
        self.assertIn("None", under("Learning"))
        mechanisms = re.findall("<h4>(.*?)</h4>", html)
        self.assertTrue({"see", "graph", "evade", "kill"} <= set(mechanisms))
        self.assertNotIn("smell", mechanisms)
        page = Page(html.split("<figure>")[1].split("</figure>")[0])
        self.assertEqual([page.tags.count(tag) for tag in ("rect", "path", "li")], [3, 3, 3])
        self.assertIn("any state → run: foxes.count > 0", page.text)

    def test_users_text_stays_text_and_an_older_page_is_kept(self):
        page = Page(self.describe(self.write("hares.yaml", HARES)))
        self.assertNotIn("script", page.tags)
        self.assertIn("How many <b>hares", page.text)
        self.assertIn("--force", self.refusal("describe", "hunt", "--out", "odd.html"))


class Profile(Case):
    def test_it_accounts_for_each_species_and_changes_nothing(self):
        plain, timed = (self.summary("wolf-sheep", *more) for more in ([], ["--profile"]))
        self.assertEqual(plain["hash"], timed["hash"])
        self.assertNotIn("profile", plain)
        rows = {(row["stage"], row["species"]) for row in timed["profile"]}
        self.assertTrue({("act", "wolf"), ("sort", "sheep"), ("sense to move", "grass")} <= rows)
        self.assertLessEqual(sum(row["seconds"] for row in timed["profile"]), timed["seconds"])
