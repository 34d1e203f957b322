"""Makes a valid scenario from a seed. `python3 random_scenario.py SEED` prints it."""

import json
import random
import sys

STATES = ["calm", "busy", "wary"]


class Dice(random.Random):
    def number(self, least, most):
        return round(self.uniform(least, most), 3)

    def one(self, *options):
        return self.choice(options)

    def some(self, /, **keys):
        """Each of the keys, or not."""
        return {key: value for key, value in keys.items() if self.random() < 0.4}

    def several(self, make, most):
        return [make() for _ in range(self.randint(1, most))]


class World:
    """What all the species share."""

    def __init__(self, seed):
        self.dice = d = Dice(seed)
        self.crowded = d.random() < 0.5  # one species has enough agents for threads to share
        self.width, self.height = (d.randint(40, 120) * (3 if self.crowded else 1) for _ in "xy")
        self.step = d.one(0.25, 0.5, 1, 2)
        self.animals = ["hare", "fox", "crow", "vole"][: d.randint(2, 4)]
        self.edges = d.one("wall", "wall", "torus", "open")
        parts = ["terrain", "fields", "weather", "signals", "zones", "walls", "rock", "oak"]
        self.has = d.some(**dict.fromkeys(parts, True))
        if self.edges == "wall" and d.random() < 0.4:
            self.has["arena"] = True

    def point(self):
        return [self.dice.number(0.1, 0.9) * side for side in (self.width, self.height)]

    def area(self):
        d = self.dice
        shape = d.one({"circle": d.number(1, 4)}, {"box": [d.number(1, 8), d.number(1, 8)]})
        return {**shape, "centre": self.point()}

    def time(self):
        return self.step * self.dice.randint(1, 6)

    def wall(self):
        d = self.dice
        return {
            "along": [self.point() for _ in range(d.randint(2, 4))],
            **d.some(thickness=d.number(0, 2), opaque=False, when=f"time < {self.time()}"),
        }

    def signal(self):
        d = self.dice
        # Each nose meets each puff, which is slow in a crowd.
        grid = {"grid": True, "cell": d.number(4, 9), **d.some(diffusion=3, escapes=True)}
        form = grid if self.crowded else d.one(grid, {"radius": d.number(0.5, 4)})
        return {**form, **d.some(half_life=d.number(1, 9), period=self.time())}

    def cue(self):
        d = self.dice
        who = d.choice(self.animals)
        what = d.one(
            {"release": who, "count": d.randint(1, 40), **d.some(every=self.time())},
            {"visit": self.animals[-1], "count": d.randint(1, 9), "stay": self.time()},
            {"set": {"pace": d.number(0, 4)}},
            {"ramp": {"pace": d.number(0, 4)}, "over": self.time()},
        )
        return {**what, "at": self.time(), **d.some(when=f"{who}.count > 9")}

    def scenario(self):
        d = self.dice
        scenery = {
            "terrain": {"height": "5 * hills", "hill_size": 30, "cell": 4, **d.some(water=-2)},
            "fields": {"grass": {"cell": d.number(2, 9), "level": {"start": 1, "rate": 0.1}}},
            "weather": {"wind_speed": d.number(0, 4), "wind_variation": 1, "rain": 90},
            "signals": {"musk": self.signal()},
            "zones": {"den": self.area()},
            "walls": d.several(self.wall, 3),
            "arena": {"tile": 1, "margin": 1, "obstructions": d.several(self.area, 5)},
        }
        standing = {
            "rock": {"count": d.randint(1, 30), "body": {"solid": True, "size": d.number(0.5, 3)}},
            "oak": {
                "count": d.randint(1, 2500 if self.crowded else 200),
                "plant": {"radius": d.number(1, 5), "growth": 4, **d.some(lifespan=9)},
                "life": {"breeds": {"rate": 0.05, "scatter": 6}},
            },
        }
        return {
            "params": {"pace": d.number(0.5, 4)},
            "world": {"size": [self.width, self.height], "edges": self.edges, "step": self.step},
            **{key: part for key, part in scenery.items() if key in self.has},
            "species": {
                **{name: Animal(self, name).species() for name in self.animals},
                **{name: kind for name, kind in standing.items() if name in self.has},
            },
            "timeline": d.several(self.cue, 3),
            "measures": {"fed": "mean(hare, energy)", "herds": "groups(fox, 5)"},
        }


class Animal:
    """A species with a trait `bold`, and drives `energy` and `mood`."""

    def __init__(self, world, name):
        self.world, self.dice, self.name = world, world.dice, name
        self.tiled = "arena" in world.has and self.dice.random() < 0.7
        self.names = ["bold", "energy", "mood"]  # plain numbers, for its formulas
        self.names += [
            name
            for part, name in (
                ("terrain", "terrain.slope"),
                ("fields", "grass.level"),
                ("weather", "weather.daylight"),
                ("zones", "den.inside"),
                ("arena", "ground.wall"),
            )
            if part in world.has
        ]
        self.sights = ["near", "far"][: self.dice.randint(1, 2)]
        self.goals = list(self.sights)

    def formula(self, depth=2):
        """Its value is finite, whatever those of the names."""
        d = self.dice
        if not depth:
            return d.one(*self.names, str(d.number(0, 2)), "uniform(0, 1)", "normal(0, 1)")
        form = d.one(
            "({} + {})",
            "({} * {})",
            "({} / (1 + abs({})))",
            "min({}, {})",
            "if({} > 0.5, {}, 1)",
            "sin({} - {})",
            "curve_i(hypot({}, {}))",
            "exp(-abs({} - {}))",
        )
        return form.format(self.formula(depth - 1), self.formula(d.randrange(depth)))

    def condition(self):
        return f"{self.formula(1)} {self.dice.one('<', '>')} {self.dice.number(0, 1)}"

    def sight(self):
        d = self.dice
        return {
            "see": d.sample(self.world.animals, d.randint(1, 2)),
            "range": d.one(d.number(2, 20), f"{d.number(2, 12)} * bold"),
            **d.some(
                angle=d.number(1, 6),
                nearest=d.randint(1, 9),
                inner_range=1,
                self=True,
                through=True,
                where=d.one("other.energy < energy", "chance(0.5)", "abs(bearing) < 2"),
                weight=d.one("other.bold", "1 / (1 + distance / 1 m)"),
            ),
        }

    def senses(self):
        d = self.dice
        senses = {name: self.sight() for name in self.sights}
        self.names += [f"{name}.count" for name in self.sights]
        if d.random() < 0.3:
            senses |= {"team": {"see": "kin", "range": 9}, "aim": {"share": "near", "with": "team"}}
            self.goals.append("aim")
        if "signals" in self.world.has:
            senses["nose"] = {"smell": "musk"}
            self.goals.append("nose")
        if self.tiled:
            senses["marks"] = {"scent": 200, "fades": d.number(1, 50)}
            senses["home"] = {"nest": "bold > 1", **d.some(apart=3)}
            senses["way"] = {"map": f"time > {self.world.time()}", "home": "home"}
            self.goals += ["home", "way"]
        return senses

    def rule(self, depth=1):
        d, sight = self.dice, self.dice.choice(self.sights)
        goal = d.one(*self.goals, self.world.point())
        rules = [
            {d.one("cohere", "align", "pursue", "evade"): sight},
            {"separate": sight, **d.some(within=3, push=d.one("even", "offset"), average=True)},
            {d.one("seek", "flee"): goal},
            {"wander": d.number(1, 9)},
            {"follow": self.world.point(), "leash": 5},
            {"keep_inside": d.one("world", self.world.area())},
        ]
        if self.world.has.keys() & {"walls", "rock"}:
            rules.append({"avoid": d.number(1, 5)})
        if "aim" in self.goals:
            rules.append({"surround": "aim"})
        if self.tiled:
            rules += [{"walls": 0.7}, {"shun": "marks"}, {d.one("towards", "away_from"): goal}]
        if depth:
            rules.append({d.one("sum", "priority"): d.several(lambda: self.rule(0), 3)})
        return {**d.choice(rules), **d.some(weight=f"abs({self.formula()})", when=self.condition())}

    def brain(self):
        d = self.dice
        kind = d.one("graph", "hierarchy", "habits")
        states = {}
        for state in STATES:
            others = [other for other in STATES if other != state]
            choosing = {
                "graph": {
                    "next": {others[0]: self.condition()},
                    "patience": d.number(1, 9),
                    "then": others,
                    "weights": {"bold": d.number(0, 1)},
                },
                "hierarchy": {"stimuli": self.formula(), **d.some(delay=9, certainty=0.5)},
                "habits": {"chance": self.formula(), **d.some(lasts=self.world.time())},
            }
            if state == STATES[0]:
                choosing["habits"] = {}
            doing = d.some(speed=d.one(0, 2), steer=self.rule(), log=True)
            states[state] = choosing[kind] | doing
        self.names.append(f"state.{d.choice(STATES)}")
        return {kind: states, "start": STATES[0]}

    def motion(self):
        d = self.dice
        if self.tiled:
            return {"run": d.one({}, {"buffer": 2, "from": "near"})}
        turning = d.some(max_turn=d.number(0.2, 3), noise=d.number(0, 1))
        if "terrain" in self.world.has:
            turning |= d.some(climb=2)
        easing = d.some(min_speed=0.1, max_acceleration=2, drag=3) or d.some(response=1)
        return d.one(
            {"tile": d.one(0.5, 1)},
            {"speed": "pace * bold", **turning},
            {"max_speed": "0.2 + pace * energy", **turning, **easing},
        )

    def act(self):
        d, other = self.dice, self.dice.choice(self.world.animals)
        reach = {"within": d.number(1, 6), **d.some(angle=3)}
        acts = [
            {"kill": other, **reach, "when": "chance(0.1)", **d.some(prefer="-target.energy")},
            {"affect": other, **reach, "does": {"energy": "target.energy / 2"}},
            {"sow": other, "scatter": 4, "when": "chance(0.02)"},
        ]
        if "fields" in self.world.has:
            acts += [{"graze": "grass"}, {"water": "grass", "amount": 0.5}]
        if "oak" in self.world.has:
            acts.append({d.one("eat", "cut", "trample"): "oak", **reach})
        return {**d.choice(acts), **d.some(rate=d.number(0.1, 2), then={"energy": "energy + 0.3"})}

    def life(self):
        d = self.dice
        young = {"bold": "parent.bold + normal(0, 0.1)"}
        return {
            "age": "uniform(0, 30)",
            "dies": {"old_age": "age > 31", **d.some(hunger="energy < 0.05")},
            "breeds": {"rate": 0.02, **d.some(litter=3, scatter=4, young=young)},
            **d.some(stages={"young": {"size": 0.5}, "grown": 9}),
            **({} if self.name == "hare" else d.some(remains="hare")),
        }

    def species(self):
        d, world = self.dice, self.world
        crowd = world.crowded and self.name == "hare"
        # Only a few may begin on one spot, since all of them then see each other.
        places = [{}, {"ring": 15}, {"line": world.point(), "to": world.point()}]
        places += [] if crowd else [world.area(), {"point": world.point()}]
        period = world.step * d.one(1, 1, 2)
        species = {
            "count": d.randint(2300, 3000) if crowd else d.one(0, 1, 17, d.randint(2, 300)),
            "place": d.choice(places),
            "period": period,
            "traits": {"bold": {"value": "normal(1, 0.3)", "range": [0.1, 2]}},
            "senses": self.senses(),
            "drives": {
                "energy": {"start": "uniform(0, 1)", "rate": -0.02, "range": [0, 2]},
                "mood": d.one(
                    {"follow": self.formula(), "half_life": 2, "range": [-3, 3]},
                    {"jump_to": 1, "when": self.condition(), "half_life": 3},
                    {"rise": 4, "fall": 2, "rising": self.condition()},
                ),
            },
        }
        if d.random() < 0.6:
            species["brain"] = self.brain()
        if "signals" in world.has:
            species |= d.some(exudes={"musk": "bold"})
        species |= {"steer": d.several(self.rule, 4), "motion": self.motion()}
        species |= {"acts": d.several(self.act, 2), "life": self.life()}
        if not self.tiled:
            species |= d.some(think_every=2 * period, flies=True, body={"size": 0.5})
        return species | d.some(active="mod(time, 8 s) < 6 s", events={"glad": "mood > 0.5"})


def scenario_of(seed):
    return json.dumps(World(seed).scenario(), indent=1)


if __name__ == "__main__":
    print(scenario_of(int(sys.argv[1])))
