"""Sexes, mates, gestation and lasting links."""

import collections
import math

from population_support import Population

DAY = 86400


def meadow(life, own="", count=2000, step="1 s", duration="1 s", rest=""):
    return f"""
world: {{size: 30 m, step: {step}, duration: {duration}}}
species:
  a:
    count: {count}
    place: {{with: {{female: "mod(index, 2)"}}}}
    life: {{sexes: true, {life}}}
    {own}
{rest}
"""


NEAR = "senses: {near: {see: kin, range: 50 m}}"


class Breeding(Population):
    def test_only_females_breed_and_half_their_young_are_daughters(self):
        self.run_of(meadow("breeds: {litter: 4}"))
        births = self.events("birth")
        self.assertEqual({int(row["other_id"]) % 2 for row in births}, {1})
        self.assertEqual(len(births), 4000)
        self.assert_share(sum(row["detail"] == "female" for row in births), 4000, 0.5)

    def test_the_young_read_both_parents(self):
        young = "{by_her: mother.t, by_him: father.t, sire: father.id, his_age: father.age}"
        own = NEAR + "\n    traits: {t: 'uniform(0, 1)', by_her: -1, by_him: -1, sire: -1, his_age: -1}"  # fmt: skip
        life = f"pedigree: true, age: id * 1 s, breeds: {{mate: near, young: {young}}}"
        after = self.frames(meadow(life, own, 200), "t,by_her,by_him,sire,his_age")[1]
        born = [row for row in self.rows("o/pedigree.csv") if row["mother"]]
        self.assertEqual(len(born), 100)
        for row in born:
            own, mother, father = (after[int(row[key])] for key in ("id", "mother", "father"))
            self.assertEqual((own["by_her"], own["by_him"]), (mother["t"], father["t"]))
            self.assertEqual((own["sire"], own["his_age"] - 1), (int(row["father"]),) * 2)

    def sires(self, choice, sense=NEAR):
        text = meadow(f"pedigree: true, breeds: {{mate: near, {choice}}}", sense, 3000)
        self.run_of(text.replace("mod(index, 2)", "index >= 5"))
        return collections.Counter(int(row["other_id"]) for row in self.events("sire"))

    def test_a_mate_is_chosen_at_random_or_by_preference(self):
        for count in self.sires("").values():
            self.assert_share(count, 2995, 0.2)
        self.assertEqual(self.sires("prefer: other.id"), {4: 2995})
        self.assertEqual(self.sires("prefer: other.id, accept: other.id < 3"), {2: 2995})
        self.assertEqual(self.sires("", NEAR.replace("m}", "m, weight: 9 - other.id}")), {0: 2995})
        self.assertEqual(self.sires("accept: false"), {})

    def test_a_father_who_dies_is_still_the_father(self):
        life = "pedigree: true, breeds: {mate: near, gestation: 5 s, young: {t: father.t}}, dies: {x: male and age > 1 s}"  # fmt: skip
        text = meadow(life, NEAR + "\n    traits: {t: id + 0.5}", 2, duration="9 s", rest="measures: {p: 'count(a, pregnant)'}")  # fmt: skip
        frames = self.frames(text, "t")
        self.assertEqual(self.series("p")[:7], [0, 1, 1, 1, 1, 1, 0])
        self.assertEqual((self.events("birth")[0]["time"], frames[6][2]["t"]), ("6", 0.5))

    def test_the_time_between_litters_is_the_wait_and_the_gestation_at_any_step(self):
        life = "breeds: {when: age > 1 year, rate: 0.1 /day, gestation: 20 day}, age: 2 year"
        for step in ("6 h", "2 day"):
            self.run_of(meadow(life, "", 600, step, "300 day"))
            last, gaps = {}, []
            for row in self.events("birth"):
                time = float(row["time"]) / DAY
                gaps += [time - last[row["other_id"]]] if last.get(row["other_id"], 300) < 200 else []  # fmt: skip
                last[row["other_id"]] = time
            self.assertAlmostEqual(sum(gaps) / len(gaps), 30, delta=0.8)

    def test_a_gestation_of_no_whole_number_of_steps_is_right_on_average(self):
        """Litters come every 21 days. So the second 360 days hold 360 / 21 of them."""
        life = "log: false, breeds: {when: id < 1000, rate: 1 /day, gestation: 20 day}"
        for step, period in (("8 day", ""), ("15 day", ""), ("6 day", "period: 12 day")):
            texts = [meadow(life, period, 1000, step, f"{days} day") for days in (360, 720)]
            first, both = (self.run_of(text)["populations"]["a"] for text in texts)
            self.assertAlmostEqual((both - first) / 500, 360 / 21, delta=0.25, msg=step)
        self.assertIn("make the step no longer", self.error(meadow(life, step="30 day", duration="30 day")))  # fmt: skip

    def test_a_season_holds_its_share_of_a_rate_at_any_step(self):
        for season in ("[60 day, 100 day]", "[345 day, 20 day]"):
            life = f"age: 9 year, breeds: {{when: age > 9 year, rate: 0.05 /day, season: {season}}}"
            for step in ("1 day", "73 day", "1 year"):
                births = self.run_of(meadow(life, "", 2000, step, "2 year"))["events"]["birth"]
                self.assertAlmostEqual(births, 4000, delta=4 * math.sqrt(4000))

    def test_with_weather_a_season_keeps_to_the_calendar(self):
        life = "age: 9 year, breeds: {when: age > 8 year, season: [31 day, 32 day]}"
        self.run_of(meadow(life, "", 2, "1 day", "6 year", "weather: {start: 2023-12-01}"))
        days = [float(row["time"]) / DAY for row in self.events("birth")]
        self.assertEqual(days, [63 + n for n in (0, 366, 731, 1096, 1461, 1827)])

    def test_mistakes(self):
        for life, own, said in (
            ("breeds: {prefer: 1}", "", "need `mate`"),
            ("breeds: {young: {t: father.t}}", "traits: {t: 1}", "`father.t` is unknown"),
            ("pedigree: true, breeds: {}", "", "give the breeding a `mate`"),
            ("breeds: {mate: n}", "senses: {n: {nest: true}}", "needs a `see` or a `link`"),
            ("breeds: {gestation: 1 s}, cycle: {breed: {gestation: 1 s}}", "", "only one"),
        ):
            self.assertIn(said, self.error(meadow(life, own)))


# Each notes whom it is linked to, as the step began.
COLONY = """
world: {size: 30 m, step: 1 s, duration: 40 s}
species:
  a:
    count: 300
    senses:
      others: {see: kin, range: 5 m, where: other.female != female}
      mate: {link: others, mutual: true, until: happens(0.03 /s)}
      mum: {link: mother}
      dad: {link: father}
      young: {linked_by: mum}
    drives:
      mate_id: if(mate.count, mate.focus.id, -1)
      mum_id: if(mum.count, mum.focus.id, -1)
      dad_id: if(dad.count, dad.focus.id, -1)
      brood: young.count
      widowed: mate.lost
      orphaned: mum.lost
    motion: {speed: 1 m/s, noise: 30 deg}
    life:
      sexes: true
      pedigree: true
      breeds: {mate: mate, rate: 0.3 /s}
      dies: {crowding: happens(a.count / 3000 s)}
"""


class Links(Population):
    def test_no_link_points_at_a_stranger(self):
        frames = self.frames(COLONY, "female,mate_id,mum_id,dad_id,brood,widowed,orphaned")
        parents = {int(row["id"]): [int(row[p] or -1) for p in ("mother", "father")] for row in self.rows("o/pedigree.csv")}  # fmt: skip
        seen = collections.Counter()
        for step in range(2, 41):
            older, before, now = frames[step - 2], frames[step - 1], frames[step]
            broods = collections.Counter(parents[k][0] for k in before)
            for k in now.keys() & before.keys():
                own, mate = now[k], int(now[k]["mate_id"])
                alive = [p if p in before else -1 for p in parents[k]]
                self.assertEqual([own["mum_id"], own["dad_id"]], alive)
                self.assertEqual(own["brood"], broods[k])
                if mate >= 0:
                    self.assertNotEqual(before[mate]["female"], own["female"])
                    self.assertEqual(now.get(mate, {"mate_id": k})["mate_id"], k)
                if k in older:
                    late = before[k]["mate_id"]
                    self.assertEqual(own["widowed"], late >= 0 and late not in before)
                seen.update(paired=mate >= 0, widowed=own["widowed"], orphaned=own["orphaned"])
        self.assertGreater(min(seen.values()), 100, seen)

    def test_the_young_are_by_the_mate(self):
        frames = self.frames(COLONY, "mate_id")
        born = [row for row in self.rows("o/pedigree.csv") if row["mother"]]
        checked = 0
        for row in born:
            mother = frames[int(row["step"])].get(int(row["mother"]))
            if mother and int(row["mother"]) in frames[int(row["step"]) - 1]:
                self.assertEqual(mother["mate_id"], int(row["father"]))
                checked += 1
        self.assertGreater(checked, 500)

    def test_all_who_can_pair_do_so_at_once_and_none_has_two(self):
        own = "senses: {all: {see: kin, range: 50 m, where: other.female != female}, mate: {link: all, mutual: true}}"  # fmt: skip
        text = meadow("", own, 100, rest="measures: {n: 'total(a, mate.count)', mutual: 'total(a, mate.count * (mate.focus.id - id))'}")  # fmt: skip
        self.assertEqual(self.measures(text.replace("mod(index, 2)", "index < 30")), {"n": 60, "mutual": 0})  # fmt: skip

    def test_all_pair_though_they_want_the_same_one_and_none_who_is_unready(self):
        own = "senses: {all: {see: kin, range: 50 m, where: other.female != female, weight: other.id}, mate: {link: all, mutual: true, when: id < 900}}"
        rest = "measures: {ready: 'total(a, mate.count, id < 900)', rest: 'total(a, mate.count, id >= 900)'}"
        self.assertEqual(self.measures(meadow("", own, 1000, rest=rest)), {"ready": 900, "rest": 0})

    def test_another_s_genes_territory_and_links_can_be_read(self):
        own = """genes: {g: 40}
    traits: {his: -1}
    senses:
      home: {territory: id < 3, cell: 1 cm}
      lords: {see: kin, range: 50 m, where: other.home.count}
      lord: {link: lords, when: not home.count}"""
        life = "breeds: {when: time == 3 s, mate: lords, accept: not other.lord.count and other.id == 0, young: {his: father.g.copies}}"
        rest = "measures: {held: 'total(a, lord.focus.home.count)', his: 'most(a, his)', first: 'most(a, g.copies, id == 0)'}"
        found = self.measures(meadow(life, own, 20, duration="4 s", rest=rest))
        self.assertEqual((found["held"], found["his"]), (17, found["first"]))

    def test_young_that_depend_on_a_mother_die_after_her(self):
        life = "breeds: {when: time < 1 s, litter: 3}, dies: {shot: id == 1 and time >= 3 s, orphaned: mum.lost}"  # fmt: skip
        self.run_of(meadow(life, "senses: {mum: {link: mother}}", 4, duration="9 s"))
        cubs = [row["id"] for row in self.events("birth") if row["other_id"] == "1"]
        deaths = [(row["time"], row["id"], row["detail"]) for row in self.events("death")]
        self.assertCountEqual(deaths, [("4", "1", "shot")] + [("5", k, "orphaned") for k in cubs])

    def test_a_pack_follows_its_leader_and_the_young_are_born_into_it(self):
        text = """
world: {size: 100 m, step: 0.5 s, duration: 100 s}
species:
  wolf:
    count: 20
    traits: {alpha: id < 2}
    senses:
      alphas: {see: kin, range: 200 m, where: other.alpha and not alpha}
      leader: {link: alphas, inherited: true, when: time < 1 s}
      pack: {linked_by: leader}
    steer: [{arrive: leader, weight: 3}]
    motion: {max_speed: "if(alpha, 0, 3 m/s)"}
    life: {breeds: {when: time == 20 s and not alpha}}
measures: {led: "total(wolf, pack.count)", far: "most(wolf, leader.distance)", off: "most(wolf, pack.distance)"}
"""
        found = self.measures(text)
        self.assertEqual(found["led"], 36)
        self.assertLess(max(found["far"], found["off"]), 1)

    def test_one_hash(self):
        self.assert_one_hash(COLONY.replace("count: 300", "count: 2500").replace("3000 s", "25000 s").replace("30 m", "90 m"), 8)  # fmt: skip

    def test_mistakes(self):
        for senses, said in (
            ("{m: {link: mother, when: true}}", "made at birth"),
            ("{m: {link: father}}", "give the breeding a `mate`"),
            ("{s: {see: kin, range: 1}, m: {linked_by: s}}", "needs a `link`"),
            ("{s: {see: kin, range: 1, self: true}, m: {link: s, mutual: true}}", "only others"),
        ):
            self.assertIn(said, self.error(meadow("", f"senses: {senses}")))
