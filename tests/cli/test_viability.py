"""A study's viability report, against closed forms and cases that can be worked out by hand."""

import math
import re
import statistics

from support import Case, Page, is_long

BIRTH_AND_DEATH = """
params: {births: 0.1 /s, deaths: {value: 0.15 /s, range: [0 /s, 1 /s]}, founders: 3}
world: {size: [40 m, 20 m], step: 0.1 s, duration: 20 s}
species:
  vole:
    count: founders
    traits: {size: "normal(10, 1)"}
    life:
      dies: {fate: happens(deaths)}
      breeds: {rate: births, young: {size: parent.size}}
"""

# Each lives for as many seconds as its `span`, so every count is known.
SCHEDULED = """
params: {first: 0, released: 4, restocked: 0, restock_at: 9 s}
world: {size: 10 m, step: 1 s, duration: 10 s}
species:
  lynx:
    count: first
    traits: {span: 1}
    drives: {lived: {start: 0, rate: 1, range: [0, 100]}}
    life: {dies: {old_age: lived >= span}}
timeline:
  - {at: 3 s, release: lynx, count: released, place: {with: {span: 2 + index}}}
  - {at: restock_at, release: lynx, count: restocked, place: {with: {span: 50}}}
"""


def gone_by(time, births, deaths, founders):
    """Kendall's chance that a linear birth-death process has died out."""
    growth = math.exp((births - deaths) * time)
    return (deaths * (growth - 1) / (births * growth - deaths)) ** founders


class Viability(Case):
    def study(self, scenario, text, *words):
        self.write("s.yaml", scenario)
        self.write("t.yaml", "scenario: s.yaml\n" + text)
        self.said = self.ecotone("study", "t.yaml", "--out", "o", "--force", *words).stdout
        self.page = Page(self.read("o/report.html")).text
        self.runs = self.rows("o/runs.csv")
        return self.rows("o/viability.csv")

    def fate(self, text, *settings):
        words = [word for setting in settings for word in ("--set", setting)]
        self.table = self.study(SCHEDULED, "replicates: 1\n" + text, *words)
        return self.runs[0]["extinct"], self.runs[0]["time_to_extinction"]

    @is_long
    def test_the_chance_of_extinction_is_that_of_a_birth_death_process(self):
        count = 1500
        table = self.study(
            BIRTH_AND_DEATH,
            f"replicates: {count}\nseries: {{}}\nviability: vole\nstop_when: vole.count == 0\n"
            "design: {conditions: {harsh: {}, mild: {deaths: 0.08 /s}}}\n"
            "claims: [{claim: c, outcome: extinct, in: mild, against: harsh, expect: lower}]",
        )
        self.assertEqual([row["time"] for row in table], ["5", "10", "15", "20"] * 2)
        for row in table:
            deaths = {"harsh": 0.15, "mild": 0.08}[row["condition"]]
            truth = gone_by(float(row["time"]), 0.1, deaths, 3)
            error = math.sqrt(truth * (1 - truth) / count)
            self.assertAlmostEqual(float(row["extinct"]), truth, delta=3.5 * error)
            width = float(row["high"]) - float(row["low"])
            self.assertAlmostEqual(width / (2 * 1.96 * error), 1, delta=0.2)
        self.assertEqual(self.rows("o/claims.csv")[0]["verdict"], "holds")
        self.assertNotIn("cut short", self.said)
        shown = f"{100 * float(table[3]['extinct']):.0f}%"
        self.assertRegex(self.said, rf"by 20 s +extinct +{shown} \(")
        self.assertIn(shown, self.page)

    def test_the_bands_are_percentiles_of_the_counts_at_those_times(self):
        """A world that has emptied takes no more steps, and the last step is short of the end."""
        text = "replicates: 41\nviability: vole\nset: {founders: 6}\n"
        table = self.study(BIRTH_AND_DEATH, text, "--time", 19.95)
        for row in table[1], table[3]:
            self.study(BIRTH_AND_DEATH, text, "--time", row["time"])
            counts = [int(run["final_vole"]) for run in self.runs]
            self.assertAlmostEqual(float(row["extinct"]), counts.count(0) / 41)
            cuts = statistics.quantiles(counts, n=20, method="inclusive")
            for percent in 5, 25, 50, 75, 95:
                self.assertAlmostEqual(float(row[f"alive_{percent}"]), cuts[percent // 5 - 1])

    def test_a_species_is_at_risk_from_its_first_release(self):
        self.assertEqual(self.fate("viability: lynx"), ("1", "8"))
        found = [(row["time"], row["extinct"], row["alive_50"]) for row in self.table]
        expected = [("2", "0", "0"), ("4", "0", "4"), ("6", "0", "2"), ("8", "1", "0")]
        self.assertEqual(found, [*expected, ("10", "1", "0")])

    def test_one_that_never_lived_has_no_value(self):
        self.assertEqual(self.fate("viability: lynx", "released=0"), ("", ""))
        self.assertEqual(self.runs[0]["time_to_extinction_reached"], "")
        self.assertEqual({row["extinct"] for row in self.table}, {""})
        self.assertIn("none ever lived in 1 of 1 runs", self.said)

    def test_restocking_does_not_undo_an_extinction(self):
        for at, fate in ("9s", ("1", "8")), ("8s", ("1", "8")), ("7s", ("0", "")):
            self.assertEqual(self.fate("viability: lynx", "restocked=5", f"restock_at={at}"), fate)
            self.assertEqual(self.table[-1]["alive_50"], "5")

    def test_thresholds_and_conditions(self):
        self.assertEqual(self.fate("viability: {of: lynx, below: 3}"), ("1", "6"))
        young = "viability: {of: lynx, extinct: 'least(lynx, span) > 4'}"
        self.assertEqual(self.fate(young), ("1", "7"))
        stages = "restocked=9", "restock_at=4s"
        self.assertEqual(
            self.fate("viability: {of: lynx, below: 6, from: 0 s}", *stages), ("1", "3")
        )
        self.assertEqual(
            self.fate("viability: {of: lynx, below: 6, from: 4 s}", *stages), ("0", "")
        )
        self.assertEqual(self.fate("viability: {of: lynx, below: 6, from: 9 s}"), ("1", "8"))

    def test_a_burn_in(self):
        for branch in "false", "true":
            text = f"viability: lynx\nburn_in: 2 s\nbranch: {branch}"
            self.assertEqual(self.fate(text), ("1", "6"))
            self.assertEqual(self.table[0]["alive_50"], "4")
            self.assertEqual(self.fate(text, "first=2"), ("1", "0"))

    def test_too_few_founders_have_until_the_end_to_build_up(self):
        few = "viability: {of: lynx, below: 6}"
        self.assertEqual(self.fate(few, "restocked=9", "restock_at=4s"), ("0", ""))
        self.assertEqual(self.fate(few, "restocked=3", "restock_at=4s"), ("1", "6"))  # 7, 6, 5
        self.assertEqual(self.fate(few, "restocked=1", "restock_at=4s"), ("1", "10"))  # never 6
        self.assertEqual(self.table[-1]["extinct"], "1")
        self.assertEqual(self.fate(few), ("1", "8"))  # none is left
        young = "viability: {of: lynx, extinct: 'most(lynx, span) < 50'}"
        self.assertEqual(self.fate(young, "restocked=1", "restock_at=4s"), ("0", ""))
        self.assertEqual(
            self.fate(few + "\nburn_in: 6 s", "restocked=3", "restock_at=4s"), ("1", "0")
        )

    def test_a_species_is_watched_beyond_a_stop(self):
        self.assertEqual(self.fate("viability: lynx\nstop_when: lynx.count == 3"), ("1", "8"))
        self.assertEqual((self.runs[0]["time"], self.runs[0]["final_lynx"]), ("5", "3"))
        for length in "", "steps: 200\n":
            text = f"replicates: 30\nviability: {{of: vole, below: 2}}\n{length}"
            whole = self.study(BIRTH_AND_DEATH, text), self.rows("o/survival.csv")
            for stop in "vole.count < 3", "vole.count > 3":
                table = self.study(BIRTH_AND_DEATH, f"{text}stop_when: {stop}")
                self.assertEqual((table, self.rows("o/survival.csv")), whole)

    def test_stopping_at_extinction_changes_no_figure(self):
        text = "replicates: 30\nviability: vole\n"
        whole = self.study(BIRTH_AND_DEATH, text)
        self.assertEqual(self.study(BIRTH_AND_DEATH, text + "stop_when: vole.count == 0"), whole)
        self.assertEqual(self.study(BIRTH_AND_DEATH, text + "steps: 200"), whole)

    def test_diversity_is_of_the_runs_that_survive(self):
        text = "viability: {of: lynx, diversity: 'spread(lynx, span)'}\ntime: 6 s"
        self.fate(text)
        # Of the spans 2, 3, 4 and 5, the last two are left.
        self.assertAlmostEqual(float(self.table[-1]["diversity_kept"]), 0.2**0.5, places=6)
        text = "viability: {of: vole, below: 4, diversity: 'total(vole, size)'}\nreplicates: 40\n"
        text += (
            "set: {founders: 12, births: 0.13 /s}\noutcomes: {size: {final: 'total(vole, size)'}}"
        )
        self.study(BIRTH_AND_DEATH, text, "--steps", 0)
        first = [float(run["size"]) for run in self.runs]
        end = self.study(BIRTH_AND_DEATH, text)[-1]
        kept = [
            float(run["size"]) / size
            for run, size in zip(self.runs, first, strict=True)
            if run["extinct"] == "0"
        ]
        self.assertTrue(5 < len(kept) < 35)
        self.assertEqual(int(end["diversity_runs"]), len(kept))
        self.assertAlmostEqual(float(end["diversity_kept"]), statistics.mean(kept), places=5)

    def test_the_map_has_north_up(self):
        scenario = """
world: {size: [400 m, 200 m], step: 1 s, duration: 1 s}
layers: {wood: {formula: x < 100 m, cell: 10 m}}
species:
  owl:
    count: 2
    place: {point: ["if(index == 0, 50 m, 350 m)", "if(index == 0, 150 m, 50 m)"]}
    life: {dies: {fate: x > 200 m and chance(0.75)}}
"""
        self.study(scenario, "viability: {of: owl, cells: 4}\nreplicates: 40")
        both = statistics.mean(run["final_owl"] == "2" for run in self.runs)
        cells = [(c["x"], c["y"], float(c["occupied"])) for c in self.rows("o/viability_map.csv")]
        self.assertEqual(cells, [("50", "150", 1), ("350", "50", both)])
        picture = re.search(
            'aria-label="Map of chances".*?</svg>', self.read("o/report.html"), re.S
        )
        squares = re.findall(r'<rect x="(.*?)" y="(.*?)" width="(.*?)"', picture[0])
        middles = [round((float(v) + float(s[2]) / 2) / 125) for s in squares for v in s[:2]]
        self.assertEqual(middles, [1, 1, 7, 3])
        self.assertIn('class="relief"', picture[0])
        self.assertIn("50 m", picture[0])

    def test_shards_carrying_on_and_merging_give_the_same_files(self):
        self.write("s.yaml", BIRTH_AND_DEATH)
        words = ["study", "s.yaml", "--viability", "vole", "--vary", "founders=2,5", "--out"]
        self.ecotone(*words, "whole")
        self.ecotone(*words, "resumed", "--replicates", 4)
        self.ecotone("study", "resumed", "--replicates", 10)
        self.ecotone(*words, "one", "--shard", "1/2")
        self.ecotone(*words, "two", "--shard", "2/2")
        self.ecotone("merge", "one", "two", "--out", "merged")
        for name in "viability.csv", "viability_map.csv", "runs.csv", "report.html":
            for folder in "resumed", "merged":
                self.assertEqual(self.read(f"{folder}/{name}"), self.read(f"whole/{name}"))

    def test_every_design_has_its_figures(self):
        grid = ",".join(map(str, range(1, 19)))
        table = self.study(BIRTH_AND_DEATH, "viability: vole", "--vary", f"founders={grid}")
        self.assertEqual(len([row for row in table if row["alive_50"]]), 18 * 4)
        sampled = "design: {latin_hypercube: {deaths: [0.1 /s, 0.3 /s]}, samples: 30}"
        end = self.study(BIRTH_AND_DEATH, "viability: vole\n" + sampled)[-1]
        self.assertEqual((end["condition"], end["runs"]), ("all", "30"))
        share = statistics.mean(int(run["extinct"]) for run in self.runs)
        self.assertAlmostEqual(float(end["extinct"]), share)

    def test_it_changes_no_run_and_is_absent_unless_asked_for(self):
        self.study(BIRTH_AND_DEATH, "viability: vole")
        self.assertNotIn("diversity_kept", self.runs[0])
        self.ecotone("study", "s.yaml", "--out", "plain")
        plain = self.rows("plain/runs.csv")
        self.assertEqual([{key: run[key] for key in plain[0]} for run in self.runs], plain)
        self.assertNotIn("viability.csv", self.contents("plain"))

    def test_the_flag_keeps_a_files_threshold(self):
        self.study(SCHEDULED, "viability: {of: wolf, below: 3}", "--viability", "lynx")
        self.assertEqual(self.runs[0]["time_to_extinction"], "6")

    def test_refusals(self):
        self.write("s.yaml", SCHEDULED)
        said = self.refusal("study", "s.yaml", "--viability", "lnyx")
        self.assertRegex(said, "--viability lnyx.*no species `lnyx`.*lynx")
        for text, message in {
            "viability: {below: 3}": "`of`",
            "viability: {of: lynx, diversity: 'spread(lynx, spam)'}": "spam",
            "viability: lynx\noutcomes: {extinct: {final: lynx.count}}": "column `extinct`",
        }.items():
            self.write("t.yaml", "scenario: s.yaml\n" + text)
            self.assertIn(message, self.refusal("study", "t.yaml"))
