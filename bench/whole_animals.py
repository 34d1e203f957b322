"""Whole animals. The goals are for the scenarios as 0.1.0 had them; today's are shown beside."""

from __future__ import annotations

from harness import PAIRS, SCENARIOS, Flock, Programs, ceiling, compare, show, timer

OLD = SCENARIOS / "0.1.0"
YARDSTICK = Flock(10_000, 707, 5)

ISLAND = (SCENARIOS / "big-island.yaml", "--steps=100")
HALL = ("--set=mice=10000", "--set=size=50", "--steps=1500")
HERDS = (SCENARIOS / "big-herds.yaml", "--steps=300")
PUFFS = (*HERDS, "--set=panic=1", "--set=grid=0")

# A half-year of visits took this many million yardstick steps before lone observers were shown a
# vector of plants at a time. The goal is a fifth.
FARMED_BEFORE = 274


def show_cost(
    programs: Programs,
    what: str,
    run: tuple[object, ...],
    most: float | None = None,
    pairs: int = 3,
) -> None:
    result = compare(timer(programs.run(*run)), timer(programs.yardstick(YARDSTICK)), pairs)
    show(f"{what} / yardstick", result.ratio, result.nanoseconds(), most=most)


def whole_animals(programs: Programs) -> None:
    show_cost(programs, "island at 100,000 animals", ISLAND, 6)
    show_cost(programs, "  today's", (SCENARIOS / "big-island-now.yaml", "--steps=100"))
    show_cost(programs, "10,000 mice in a hall", (OLD / "mice-64.yaml", *HALL), 5)
    show_cost(programs, "  today's", ("mice-64", *HALL))
    show_cost(programs, "valley", (OLD / "valley.yaml",), 12)
    show_cost(programs, "  today's", ("valley",))
    show_cost(programs, "100,000 alarmed deer, with puffs", PUFFS, 8)
    show_cost(programs, "  on a grid", (*HERDS, "--set=panic=1", "--set=grid=1"))
    show_cost(programs, "  calm", (*HERDS, "--set=panic=0", "--set=grid=0"))
    show_cost(programs, "wolf-sheep", ("wolf-sheep",), 1.3, pairs=99)


def farmed(programs: Programs) -> None:
    run = timer(programs.run("meadow-farmed", "--set=first_visit=0s"), per=None)
    result = compare(run, timer(programs.yardstick(YARDSTICK)), pairs=3)
    what = "a half-year of meadow-farmed, million yardstick steps"
    show(what, result.ratio / 1e6, f"{result.top:.2f} s", most=FARMED_BEFORE / 5)


def threads(programs: Programs) -> None:
    birds = ("flocking", "--steps=100", *Flock(100_000, 2236, 5).settings())
    for name, run, pairs in (
        ("100,000 birds", birds, 5 * PAIRS),
        ("island", ISLAND, 3),
        ("mice", (OLD / "mice-64.yaml", *HALL), 3),
        ("puffs", PUFFS, 3),
        ("grid-population", ("grid-population",), PAIRS),
        ("spatial-population", ("spatial-population",), PAIRS),
    ):
        one, two = timer(programs.run(*run)), timer(programs.run(*run, threads=2), pinned=False)
        result = compare(one, two, pairs)
        show(f"{name}, one thread / two", result.ratio, result.nanoseconds(), least=1.7)
    ceiling(programs.run(*birds))
