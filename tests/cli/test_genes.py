"""Genes and pedigrees, against the laws of population genetics."""

import functools
import math
import statistics

from population_support import Population
from support import is_long, seeds

# Generations do not overlap. Each is the litters of random pairs, culled by lot to its size.
HERD = """
params: {size: 4000, litter: 6}
world: {size: 100 m, edges: torus, step: 1 year, duration: YEARS year}
species:
  a:
    count: size
    place: {with: {female: "mod(index, 2)"}}
    senses: {near: {see: kin, range: RANGE}}
    OWN
    life:
      sexes: true
      LIFE
      cycle:
        - breed: {mate: near, litter: litter}
        - survive: age == 0
        - disperse: uniform(0, 100 m)
timeline:
  - {at: 1 year, every: 1 year, remove: a, count: a.count - size}
"""


def herd(own, measures, years=1, sight=8, life="log: false"):
    text = HERD.replace("OWN", own).replace("YEARS", str(years)).replace("RANGE", str(sight))
    return text.replace("LIFE", life) + f"measures: {measures}\n"


def cross(genes, measures, years):
    """Mothers in the west have the allele throughout, and fathers in the east lack it."""
    text = herd(f"genes: {genes}", measures, years)
    place = """point: ["50 + if(mod(index, 2), -0.1, 0.1)", "uniform(0, 100)"], with:"""
    return text.replace("with:", place)


class Genes(Population):
    def test_mendel_s_ratios(self):
        genes = "{g: {loci: 2, frequency: x < 50}}"
        names = {f"c{i}{j}": f"count(a, g.locus_1 == {i} and g.locus_2 == {j})" for i in range(3) for j in range(3)}  # fmt: skip
        self.assertEqual(self.measures(cross(genes, names, 1))["c11"], 4000)
        second = self.measures(cross(genes, names, 2))
        for name, count in second.items():
            self.assert_share(count, 4000, math.prod((0.25, 0.5, 0.25)[int(n)] for n in name[1:]))

    def test_haldane_s_map_function(self):
        """In the second generation, two loci agree with the chance (1 - r)^2 + r^2 / 2."""
        genes = "{g: {loci: 9, spacing: 10, frequency: x < 50}, h: {gap: 25, frequency: x < 50}, k: {frequency: x < 50}}"  # fmt: skip
        pairs = {10: "g.locus_2", 30: "g.locus_4", 80: "g.locus_9", 105: "h.copies", 10**6: "k.copies"}  # fmt: skip
        names = {f"d{d}": f"count(a, g.locus_1 == {other})" for d, other in pairs.items()}
        for name, count in self.measures(cross(genes, names, 2)).items():
            r = (1 - math.exp(-2 * int(name[1:]) / 100)) / 2
            self.assert_share(count, 4000, (1 - r) ** 2 + r * r / 2)

    def test_crossovers_carry_on_from_word_to_word(self):
        """The variance of the copies sums the correlations of all pairs of loci."""
        text = cross("{g: {loci: 100, spacing: 1, frequency: x < 50}}", {"s": "spread(a, g.copies)"}, 2)  # fmt: skip
        variance = sum(math.exp(-abs(i - j) / 50) for i in range(100) for j in range(100)) / 2
        self.assertAlmostEqual(self.measures(text)["s"] / math.sqrt(variance), 1, delta=0.04)

    def test_mutation(self):
        text = herd("genes: {g: {loci: 70, frequency: 0, mutation: 0.01}}", {"n": "total(a, g.copies)"})  # fmt: skip
        self.assert_share(self.measures(text)["n"], 4000 * 140, 0.01)

    @is_long
    def test_heterozygosity_is_lost_at_one_over_twice_the_effective_size(self):
        """Ne is 4 over the sum of the chances that two young share a mother, and a father."""
        for males, females in ((20, 20), (5, 45)):
            text = herd("genes: {g: 512}", {"h": "heterozygosity(a)"}, 21, sight=80)
            text = text.replace("mod(index, 2)", f"index < {females}").replace("litter: litter", "litter: poisson(40)")  # fmt: skip
            text = text.replace("remove: a, count: a.count - size}", f'remove: a, where: male, count: "count(a, male) - {males}"}}\n  - {{at: 1 year, every: 1 year, remove: a, where: female, count: "count(a, female) - {females}"}}')  # fmt: skip
            rates = []
            for seed in seeds(12):
                self.run_of(text, f"--seed={seed}", f"--set=size={males + females}")
                kept = self.series("h")
                rates.append(1 - (kept[21] / kept[1]) ** (1 / 20))
            one_mother = 1 / females  # her young are all by one mate
            size = 4 / (one_mother + one_mother + (1 - one_mother) / males)
            self.assertAlmostEqual(statistics.mean(rates) * 2 * size, 1, delta=0.08)

    def test_the_breeder_s_equation(self):
        own = "genes: {g: 200}\n    traits: {mass: {value: 50, genes: g, sd: 5, heritability: 0.4}}"
        text = herd(own, {"m": "mean(a, mass)", "s": "spread(a, mass)", "chosen": "mean(a, mass, mass > 53)"})  # fmt: skip
        text = text.replace("- breed:", "- survive: mass > 53\n        - breed:")
        self.run_of(text, "--set=size=20000", "--set=litter=8")
        (before, after), chosen = self.series("m"), self.series("chosen")[0]
        self.assertAlmostEqual(self.series("s")[0], 5, delta=0.1)
        self.assertAlmostEqual((after - before) / (chosen - before), 0.4, delta=0.03)

    def test_fst_is_that_of_the_frequencies(self):
        genes = """genes: {g: {loci: 64, frequency: "if(x < 50, 0.2, 0.7)"}, h: 64}"""
        found = self.measures(herd(genes, {"g": "fst(a, g, x < 50)", "h": "fst(a, h, x < 50)", "all": "heterozygosity(a)", "one": "heterozygosity(a, g)"}), "--steps=0")  # fmt: skip
        within, between = 0.2 * 0.8 + 0.7 * 0.3, 0.2 * 0.3 + 0.8 * 0.7
        self.assertAlmostEqual(found["g"], 1 - within / between, delta=0.01)
        self.assertAlmostEqual(found["h"], 0, delta=0.001)
        self.assertAlmostEqual(found["one"], 2 * 0.45 * 0.55, delta=0.003)
        self.assertAlmostEqual(found["all"], (found["one"] + 0.5) / 2, delta=0.001)

    def test_with_no_mate_the_young_are_clones(self):
        text = """
world: {step: 1 s, duration: 4 s}
species:
  a:
    count: 50
    genes: {g: 40}
    traits: {first: g.copies + 100 * g.homozygous}
    life: {breeds: {young: {first: mother.first}}}
measures: {changed: "count(a, first != g.copies + 100 * g.homozygous)", n: a.count}
"""
        self.assertEqual(self.measures(text), {"changed": 0, "n": 800})

    def test_genes_pass_through_a_stage_that_is_another_species(self):
        text = """
world: {step: 1 s, duration: 1 s}
species:
  frog: {count: 50, genes: {g: 40}, acts: {sow: egg, seeds: 2}}
  egg: {genes: {own: 3, g: {loci: 40, frequency: 0}}}
measures: {frog: "total(frog, g.copies)", egg: "total(egg, g.copies) / 2"}
"""
        found = self.measures(text)
        self.assertEqual(found["egg"], found["frog"])
        self.assertIn("same number of loci", self.error(text.replace("g: 40", "g: 4")))

    def test_a_study_keeps_track_of_heterozygosity(self):
        self.write("s.yaml", herd("genes: {g: 64}", {"h": "heterozygosity(a)"}, 10, sight=80))
        self.ecotone("study", "s.yaml", "--viability=a", "--set=size=30", "--replicates=2", "--out=v")  # fmt: skip
        self.summary("s.yaml", "--set=size=30", "--out=o")
        kept = self.series("h")
        self.assertAlmostEqual(float(self.rows("v/runs.csv")[0]["diversity_kept"]), kept[-1] / kept[0])  # fmt: skip

    def test_mistakes(self):
        for own, said in (
            ("genes: {g: {gap: 3}}", "no genes above"),
            (
                "genes: {g: {frequency: x / 200}}\n    traits: {t: {value: 1, genes: g, sd: 1}}",
                "no one mean",
            ),
            ("genes: {g: 1000, h: 1}", "at most 1024 loci"),
            ("genes: {gene: 1}\n    traits: {t: {value: 1, genes: gen, sd: 1}}", "`gene`"),
            ("genes: {g: 1}\n    traits: {t: {value: 1, genes: g}}", "both `genes` and `sd`"),
        ):
            self.assertIn(said, self.error(herd(own, {})))
        self.assertIn("has no `genes`", self.error(herd("", {"h": "heterozygosity(a)"})))


class Pedigrees(Population):
    KEPT = "inbreeding: true\n      pedigree: true"

    def test_full_sibs_mated_in_turn_follow_wright_s_series(self):
        text = herd("", {"least": "least(a, inbreeding)", "most": "most(a, inbreeding)"}, 5, 80, self.KEPT)  # fmt: skip
        text = text.replace("litter: litter", 'litter: 2, young: {female: "mod(id, 2)"}')
        self.run_of(text, "--set=size=2")
        self.assertEqual(self.series("least"), [0, 0, 0.25, 0.375, 0.5, 0.59375])
        self.assertEqual(self.series("most"), self.series("least"))

    def test_inbreeding_is_that_of_the_pedigree_file(self):
        """Generations overlap, fathers may die before the birth, and strangers are released."""
        text = """
world: {size: 20 m, step: 1 s, duration: 60 s}
species:
  a:
    count: 12
    senses: {near: {see: kin, range: 30 m}}
    life:
      sexes: true
      inbreeding: true
      pedigree: true
      breeds: {rate: 0.6 /s, mate: near, gestation: 3 s, litter: poisson(2)}
      dies: {crowding: happens(a.count / 150 s)}
timeline: {at: 30 s, release: a, count: 3}
"""
        frames = self.frames(text, "inbreeding,female")
        rows = {int(row["id"]): row for row in self.rows("o/pedigree.csv")}
        parents = {k: [int(row[p]) for p in ("mother", "father") if row[p]] for k, row in rows.items()}  # fmt: skip

        @functools.cache
        def kinship(a, b):
            if a == b:
                return (1 + (kinship(*parents[a]) if parents[a] else 0)) / 2
            return sum(kinship(min(a, b), p) for p in parents[max(a, b)]) / 2

        self.assertEqual(sum(not own for own in parents.values()), 15)
        seen = {k: own for frame in frames.values() for k, own in frame.items()}
        self.assertGreater(sum(own["inbreeding"] > 0 for own in seen.values()), 50)
        for k, own in seen.items():
            self.assertAlmostEqual(own["inbreeding"], 2 * kinship(k, k) - 1, places=5)
            self.assertEqual(rows[k]["sex"], "female" if own["female"] else "male")
            self.assertIn([rows[p]["sex"] for p in parents[k]], ([], ["female", "male"]))
        self.assert_one_hash(text, 60)

    def test_inbreeding_is_the_share_of_heterozygosity_that_is_lost(self):
        text = herd("genes: {g: 1024}", {"f": "mean(a, inbreeding)", "h": "mean(a, g.heterozygosity)"}, 12, 80, self.KEPT)  # fmt: skip
        found = self.measures(text, "--set=size=16")
        self.assertGreater(found["f"], 0.2)
        self.assertAlmostEqual(1 - found["h"] / 0.5, found["f"], delta=0.04)

    def test_mates_can_be_chosen_for_their_kinship(self):
        text = herd("", {"f": "mean(a, inbreeding)"}, 4, 80, self.KEPT)
        self.assertGreater(self.measures(text, "--set=size=60")["f"], 0.01)
        text = text.replace("mate: near", "mate: near, accept: kinship == 0")
        self.assertEqual(self.measures(text, "--set=size=60")["f"], 0)

    def test_one_hash(self):
        own = "genes: {g: {loci: 50, spacing: 3, mutation: 0.01}}\n    traits: {t: {value: 0, genes: g, sd: 1}}"  # fmt: skip
        self.assert_one_hash(herd(own, {}, 4, 4), 4)
