"""Two peers' models of a population, and memory through ten thousand generations."""

from __future__ import annotations

from endurance import show_growth
from harness import SCENARIOS, Flock, Programs, compare, show, timer


def populations(programs: Programs) -> None:
    """A step of these is a year, so an agent-step is an animal-year of the census."""
    yardstick = timer(programs.yardstick(Flock(10_000, 707, 5)))
    for name, most in (("grid-population", 7), ("spatial-population", 10)):
        result = compare(timer(programs.run(name)), yardstick)
        show(f"{name}, an animal-year / yardstick", result.ratio, result.nanoseconds(), most=most)
    runs = [programs.run(SCENARIOS / "generations.yaml", "--steps", n) for n in (1000, 10_000)]
    show_growth("peak memory, 10,000 generations / 1,000", runs)
