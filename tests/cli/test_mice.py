"""Mice in arenas, from their tracks and events."""

import math
import random
from collections import Counter, defaultdict, deque

from support import Case, Page, is_long, seeds

VIDEO = [76, 11, 14, 40, 99, 20, 11, 17, 16, 43, 10, 27, 27, 27, 41, 22, 12, 25, 18, 47, 66, 30, 27, 42, 102]  # fmt: skip
LAYOUTS = {
    "mouse-box": 12,
    "mouse-tunnel": 6,
    "mouse-o-box": 8,
    "mouse-h-box": 12,
    "mouse-maze": 36,
}
CELL = 0.08


def tile(row):
    return math.floor(float(row["x"]) * 100), math.floor(float(row["y"]) * 100)


def random_maze(rng, rooms):
    """A tree of passages by a depth-first walk, with a few walls knocked through to make loops."""
    side = 3 * rooms + 1
    solid = {(x, y) for x in range(side) for y in range(side) if x % 3 == 0 or y % 3 == 0}
    seen, trail = {(0, 0)}, deque([(0, 0)])
    while trail:
        x, y = trail[-1]
        near = [(x + a, y + b) for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        near = [n for n in near if min(n) >= 0 and max(n) < rooms]
        near = [n for n in near if n not in seen or rng.random() < 0.03]
        if not near:
            trail.pop()
            continue
        u, v = rng.choice(near)
        solid -= {
            (a, b)
            for a in range(3 * min(x, u) + 1, 3 * max(x, u) + 3)
            for b in range(3 * min(y, v) + 1, 3 * max(y, v) + 3)
        }
        if (u, v) not in seen:
            seen.add((u, v))
            trail.append((u, v))
    rows = [
        "".join("#" if (x, y) in solid else "G" if (x, y) == (1, 1) else "." for x in range(side))
        for y in reversed(range(side))
    ]
    return solid, "".join(f"    {row}\n" for row in rows), side


class Mice(Case):
    def play(self, scenario, *options):
        self.ecotone("run", scenario, "--out", "out", "--force", "--tracks", 1, *options)
        return self.rows("out/tracks.csv"), self.rows("out/events.csv")

    @is_long
    def test_the_box_matches_the_video(self):
        outcomes = "".join(f"  c{i}: {{final: video.cell_{i + 1}}}\n" for i in range(25))
        study = self.write("s.yaml", f"scenario: mouse-box\nseries: {{}}\noutcomes:\n{outcomes}")
        self.ecotone("study", study, "--seed", 5001, "--replicates", 300, "--out", "s")
        runs = self.rows("s/runs.csv")
        means = [sum(float(run[f"c{i}"]) for run in runs) / len(runs) for i in range(25)]
        self.assertAlmostEqual(sum(means), 870)
        self.assertLessEqual(sum(abs(a - b) for a, b in zip(means, VIDEO, strict=False)) / 25, 9.36)

    def test_it_runs_straight_and_its_occupancy_is_that_of_its_track(self):
        track, _ = self.play("mouse-box", "--time", 200)
        turns = 0
        for before, now in zip(track[1:], track[2:], strict=False):
            turn = round(
                math.remainder(float(now["heading"]) - float(before["heading"]), math.tau)
                / math.tau
                * 8,
                3,
            )
            step = tuple(b - a for a, b in zip(tile(before), tile(now), strict=False))
            ahead = tuple(round(f(float(now["heading"]))) for f in (math.cos, math.sin))
            self.assertIn((turn, step), [(0, ahead), (0, (0, 0)), (1, (0, 0)), (-1, (0, 0))])
            turns += turn != 0
        self.assertTrue(100 < turns < len(track) / 5)

        counts = Counter(
            (5 - int(float(r["y"]) / 0.244), 1 + int(float(r["x"]) / 0.244)) for r in track[25::25]
        )
        grid = [row for row in self.rows("out/occupancy.csv") if row["occupancy"] == "video"]
        self.assertEqual(
            [int(row["count"]) for row in grid],
            [counts[int(row["row"]), int(row["column"])] for row in grid],
        )
        self.assertEqual([int(row["observed"]) for row in grid], VIDEO)
        text = Page(self.read("out/report.html")).text
        for words in ("Observed", "choice point", "scent", "mental map", "nests", "route home"):
            self.assertIn(words, text)

    @is_long
    def test_each_arena_has_its_waypoints_and_is_the_one_that_the_study_uses(self):
        for layout, (name, waypoints) in enumerate(LAYOUTS.items()):
            own = self.summary(name, "--time", "3h")
            self.assertEqual(own["events"]["waypoint"], waypoints)
            events = []
            for words in ([name], ["library/mouse-trials", "--set", f"layout={layout}"]):
                self.ecotone("run", *words, "--time", 100, "--out", "out", "--force")
                events.append(self.read("out/events.csv"))
            self.assertEqual(*events)

    def test_the_three_graphs(self):
        for states in (8, 10, 16):
            scenario = f"like: library/mouse-{states}\narena: {{obstructions: {{box: 1 m, corner: [12 cm, 22 cm]}}}}"
            track, _ = self.play(self.write("s.yaml", scenario), "--time", 600)
            seen = {row["state"] for row in track}
            self.assertGreaterEqual(len(seen), min(states, 11) - 1)
            self.assertEqual("moving_in_tunnel" in seen, states > 8)

    def test_with_no_rest_in_the_nest_sixteen_states_are_ten(self):
        arena = "arena: {obstructions: {box: [42 cm, 61 cm], corner: [70 cm, 61 cm]}}"
        ten, sixteen = (
            self.play(self.write("s.yaml", f"like: library/{mouse}\n{arena}"), "--time", 200)[0]
            for mouse in ("mouse-10", "mouse-16\nparams: {stay_in_nest: 0}")
        )
        self.assertEqual(*([(tile(r), r["state"]) for r in track] for track in (ten, sixteen)))

    def test_a_waypoint_is_found_when_it_first_comes_into_sight(self):
        for sight in (0, 20, 45):
            track, events = self.play("library/mouse-8", "--time", 300, f"--set=sight={sight}cm")
            found = {tile(e): int(e["step"]) for e in events if e["event"] == "waypoint"}
            expected = {}
            for row in track[1:]:
                for corner in ((3, 3), (3, 118), (118, 3), (118, 118)):
                    gaps = [abs(a - b) for a, b in zip(tile(row), corner, strict=True)]
                    if max(gaps) <= 2 or math.hypot(*gaps) <= sight:
                        expected.setdefault(corner, int(row["step"]))
            self.assertEqual(found, expected)
            self.assertGreater(len(found), 2)

    def test_a_wall_hides_a_waypoint(self):
        scenario = """
like: library/mouse-8
params: {sight: 2 m}
arena: {gates: [[30 cm, 30 cm]], obstructions: {box: [2 cm, 122 cm]}}
"""
        _, events = self.play(self.write("s.yaml", scenario), "--time", 1)
        found = sorted(tile(e) for e in events if e["event"] == "waypoint")
        self.assertEqual(found, [(3, 3), (3, 118), (56, 3), (56, 118)])

    def test_without_redraw_it_runs_on_when_its_state_begins_again(self):
        scenario = """
world: {{size: 10 m, step: 1 s}}
arena: {{gates: [[5 m, 5 m]]}}
species:
  vole:
    count: 1
    motion: {{run: {{redraw: {}}}}}
    brain: {{start: go, graph: {{go: {{timeout: 10 s, then: go}}}}}}
"""
        for redraw in ("true", "false"):
            track, _ = self.play(self.write("s.yaml", scenario.format(redraw)), "--time", 200)
            self.assertEqual(len({row["heading"] for row in track[5:]}) > 1, redraw == "true")

    def test_a_mouse_nests_in_a_nest_box(self):
        _, events = self.play("mouse-box", "--time", 200)
        nest = tile([e for e in events if e["event"] == "nest"][-1])
        self.assertLess(max(min(along, 121 - along) for along in nest), 12)

    def test_in_any_maze_it_gets_home_and_is_never_in_a_wall(self):
        for seed in seeds(12):
            rng = random.Random(seed)
            solid, drawing, side = random_maze(rng, rng.randint(2, 6))
            scenario = f"like: library/mouse-16\nworld: {{size: {side * CELL:.2f}}}\narena:\n  map: |\n{drawing}"
            danger = rng.randint(100, 500)
            track, events = self.play(
                self.write("maze.yaml", scenario),
                "--seed",
                seed,
                "--time",
                danger + 60,
                f"--set=danger_at={danger}s",
                f"--set=shortest_route={seed % 2}",
            )
            with self.subTest(seed):
                for x, y in {tile(row) for row in track}:
                    self.assertFalse(
                        {((x + a) // 8, (y + b) // 8) for a in (-3, 3) for b in (-3, 3)} & solid
                    )
                kinds = [event["event"] for event in events]
                nest = [e for e in events[: kinds.index("danger")] if e["event"] == "nest"][-1]
                self.assertEqual(tile(events[kinds.index("home")]), tile(nest))

    def test_it_finds_its_way_round_shapes_that_have_no_corners(self):
        scenario = """
like: library/mouse-16
arena:
  outline: {circle: 60 cm}
  obstructions: [{circle: 20 cm}, {polygon: [[0.2, 0.5], [0.3, 0.6], [0.2, 0.7], [0.12, 0.6]]}]
"""
        for seed in seeds(6):
            track, events = self.play(
                self.write("s.yaml", scenario),
                "--seed",
                seed,
                "--time",
                330,
                "--set=danger_at=300s",
            )
            self.assertIn("home", [event["event"] for event in events])
            for x, y in {tile(row) for row in track}:
                self.assertTrue(22.9 < math.hypot(x - 60.5, y - 60.5) < 57.1)

    def test_an_obstruction_that_arrives_pushes_mice_out(self):
        scenario = "like: mice-64\narena: {obstructions: {box: 3 m, when: time >= 2 s}}"
        track, _ = self.play(self.write("s.yaml", scenario), "--time", 4)
        inside = Counter(
            float(r["time"]) >= 2 for r in track if max(abs(float(r[k]) - 2) for k in "xy") < 1.53
        )
        self.assertGreater(inside[False], 1000)
        self.assertEqual(inside[True], 0)

    def test_mice_keep_a_buffer_and_their_nests_apart(self):
        track, events = self.play("mice-64", "--time", 120, "--set=mice=16", "--set=size=2")
        places, nests = defaultdict(list), {}
        for row in track:
            places[int(row["step"])].append(tile(row))
        gaps = [
            math.dist(a, b)
            for step in range(250, 3000, 5)
            for i, a in enumerate(places[step])
            for b in places[step][:i]
        ]
        self.assertTrue(7 < min(gaps) < 11, min(gaps))
        for event in (e for e in events if e["event"] == "nest"):
            nests.pop(event["id"], None)
            self.assertGreaterEqual(
                min((math.dist(tile(event), n) for n in nests.values()), default=60), 59.99
            )
            nests[event["id"]] = tile(event)
        self.assertGreater(len(nests), 5)

    @is_long
    def test_walls_draw_mice_and_a_guard_keeps_intruders_off(self):
        for scenario, vary, outcome in (
            ("mouse-box", "walls=1,0.1", "kinds.corner + kinds.wall"),
            ("mouse-defence", "guard=0,1", "trespass"),
        ):
            name, values = vary.split("=")
            first, second = values.split(",")
            study = f"""
scenario: {scenario}
design: {{grid: {{{name}: [{values}]}}}}
replicates: 20
outcomes: {{it: {{final: {outcome}}}}}
claims: {{claim: less, outcome: it, in: {{{name}: {second}}}, against: {{{name}: {first}}}, expect: lower}}
"""
            self.ecotone("study", self.write(f"{name}.yaml", study), "--out", name)
            self.assertEqual(self.rows(f"{name}/claims.csv")[0]["verdict"], "holds")

    def test_mistakes_in_an_arena_name_their_place(self):
        cases = {
            "arena:\n  map: |\n    ###\n    #x#\n": "s.yaml:5:1: error: character 2",
            "arena: {obstructions: {polygon: [[0, 0], [1, 1]]}}": "three corners",
            "arena: {tile: 7 cm}": "whole numbers of tiles",
            "arena: {gates: [[2 m, 1 m]]}": "outside the world",
            "world: {tile: 2 cm}": "the arena has a `tile` of its own",
            "occupancy: {o: {of: mouse, grid: 2, observed: [1, 2, 3]}}": "4 places",
        }
        for text, message in cases.items():
            self.assertIn(
                message,
                self.refusal("check", self.write("s.yaml", f"like: library/mouse-8\n{text}")),
            )
