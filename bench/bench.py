"""make bench: every speed and memory target, as a ratio taken side by side.

Usage: bench.py BUILD_FOLDER [SECTION]...
"""

from __future__ import annotations

import itertools
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from endurance import endurance
from growth import far_sight, many_tracks, reports, sweep
from harness import (
    PAIRS,
    SCENARIOS,
    Command,
    Flock,
    Programs,
    ceiling,
    compare,
    output_of,
    peak_bytes,
    show,
    timer,
    wall_timer,
)
from hosting import hosting
from landscapes import landscapes
from populations import populations
from random_graph import random_graph
from random_story import write_story
from whole_animals import farmed, threads, whole_animals

SMALL = Flock(400, 150, 15)
MEDIUM = Flock(10_000, 707, 5)
LARGE = Flock(100_000, 2236, 5)
HUGE = Flock(1_000_000, 7071, 5)

BRIEF_PAIRS = 99  # for runs so short that one interruption shows


def flocking(programs: Programs) -> None:
    noise = compare(timer(programs.yardstick(MEDIUM)), timer(programs.yardstick(MEDIUM)))
    show("yardstick / itself (the noise)", noise.ratio, noise.nanoseconds())
    for flock in (SMALL, MEDIUM, LARGE, HUGE):
        ours, yardstick = timer(programs.flocking(flock)), timer(programs.yardstick(flock))
        result = compare(ours, yardstick, pairs={SMALL: BRIEF_PAIRS, HUGE: 5}.get(flock, PAIRS))
        show(f"flocking {flock} / yardstick", result.ratio, result.nanoseconds(), most=1.3)


def growth(programs: Programs) -> None:
    large, medium = programs.flocking(LARGE), programs.flocking(MEDIUM)
    result = compare(timer(large, per="steps"), timer(medium, per="steps"))
    detail = f"{result.top * 1e3:.2f} / {result.bottom * 1e3:.2f} ms a step"
    show("time, 100,000 birds / 10,000", result.ratio, detail, most=13)
    top, bottom = peak_bytes(large), peak_bytes(medium)
    show("their peak memory", top / bottom, f"{top / 1e6:.1f} / {bottom / 1e6:.1f} MB", most=11)


def memory(programs: Programs) -> None:
    peak = peak_bytes(programs.flocking(HUGE, steps=20))
    show("bytes a bird, at a million", peak / HUGE.birds, "the whole process's peak", most=200)


def emptiness(programs: Programs) -> None:
    scenario = SCENARIOS / "corner.yaml"
    full, empty = (timer(programs.run(scenario, f"--set=size={size}")) for size in (707, 7070))
    result = compare(empty, full)
    show(
        "the same birds in 100 times the area / as before",
        result.ratio,
        result.nanoseconds(),
        most=2,
    )


def mouse(programs: Programs) -> None:
    step = statistics.median(timer(programs.run("mouse-box", "--steps=200000"))() for _ in range(9))
    show("one mouse, simulated time / real time", 0.04 / step, f"{step * 1e9:.0f} ns", least=20_000)


def rodents(programs: Programs) -> None:
    def cost(*options: str) -> tuple[float, str]:
        """In billions of the yardstick's agent-steps."""
        run = programs.run("warehouse", "--set=burn_in=0", "--set=layout=open_floor", *options)
        runs = [json.loads(output_of(run)) for _ in range(3)]
        seconds = statistics.median(own["seconds"] for own in runs)
        mice = runs[0]["agent_steps"] / runs[0]["steps"]
        step = statistics.median(timer(programs.yardstick(MEDIUM))() for _ in range(3))
        return seconds / step / 1e9, f"{seconds:.2f} s, {mice:.0f} mice"

    show("60 days of a warehouse, billions of yardstick steps", *cost(), most=1.5)
    show("the same at a step of 1 s", *cost("--set=tick=1s"))
    for layout in ("none", "walls"):
        crowd = (SCENARIOS / "infestation.yaml", "--steps=120", f"--set=layout={layout}")
        one, two = programs.run(*crowd), programs.run(*crowd, threads=2)
        result = compare(timer(one), timer(two, pinned=False), pairs=5)
        show(f"2,000 mice, traps: {layout}, one thread / two", result.ratio, result.nanoseconds())
    scenario = SCENARIOS / "dormitory.yaml"
    asleep, awake = (timer(programs.run(scenario, f"--set=awake={on}")) for on in (0, 1))
    result = compare(asleep, awake, pairs=3)
    show("a sleeping mouse / an exploring one", result.ratio, result.nanoseconds())


def plume(programs: Programs) -> None:
    step = timer(programs.run(SCENARIOS / "plume.yaml", "--steps=2000"), per="steps")
    result = compare(step, timer([programs.build / "copy"]), pairs=5)
    show("a step of a 1,024 x 1,024 grid / copying it", result.ratio, result.nanoseconds(), most=4)


def plants(programs: Programs) -> None:
    result = compare(timer(programs.run("meadow")), timer(programs.yardstick(MEDIUM)), pairs=3)
    show("meadow / yardstick", result.ratio, result.nanoseconds(), most=1)
    large, small = (
        timer(programs.run("meadow", "--time=150day", f"--set=size={size}"), per="steps")
        for size in (63.25, 20)
    )
    result = compare(large, small, pairs=3)
    show("meadow at ten times the area / as it is", result.ratio, result.nanoseconds(), most=12)


def learning(programs: Programs) -> None:
    path, options = SCENARIOS / "memory.yaml", ["--steps=300"]
    one, two = (timer(programs.run(path, *options, threads=n), pinned=n == 1) for n in (1, 2))
    result = compare(one, timer(programs.yardstick(MEDIUM)))
    show("32 remembered places / yardstick", result.ratio, result.nanoseconds(), most=8)
    result = compare(one, two)
    show("its speed on two threads / one", result.ratio, result.nanoseconds())


def graphs(programs: Programs) -> None:
    with tempfile.TemporaryDirectory() as folder:
        timers = {}
        for states in (100, 900):
            path = Path(folder) / f"{states}.json"
            path.write_text(json.dumps(random_graph(states, agents=1_000_000)))
            timers[states] = timer(programs.run(path, "--steps=40"))
        result = compare(timers[900], timer(programs.yardstick(MEDIUM)), pairs=5)
        show(
            "a million agents in 900 states / yardstick", result.ratio, result.nanoseconds(), most=2
        )
        result = compare(timers[900], timers[100], pairs=5)
        show("900 states / 100", result.ratio, result.nanoseconds(), most=2)


def stories(programs: Programs) -> None:
    count = 300
    with tempfile.TemporaryDirectory() as folder:
        small, large = (write_story(Path(folder), size, count) for size in (10_000, 100_000))
        loading = wall_timer([programs.build / "ecotone", "check", large])
        show(
            "seconds to load 100,000 story elements",
            statistics.median(loading() for _ in range(9)),
            "",
        )
        tour = output_of([programs.build / "ecotone", "tour", large, "--json", f"--time={count}"])
        if len(json.loads(tour)) != count:
            sys.exit("the guide must tell one story in each step")
        top, bottom = (
            timer(programs.run(path, f"--steps={count}"), per="steps") for path in (large, small)
        )
        result = compare(top, bottom)
        detail = f"{result.top * 1e3:.2f} / {result.bottom * 1e3:.2f} ms"
        show("a story from 100,000 elements / from 10,000", result.ratio, detail, most=12)


def write_tracks(path: Path, size: float) -> int:
    """Ten animals in a long table of short rows, which is the hardest on memory."""
    draw = random.Random(1)
    places = [f"{draw.uniform(0, 999):.1f},{draw.uniform(0, 999):.1f}\n" for _ in range(10_007)]
    with path.open("w") as file:
        written = file.write("frame,id,x,y\n")
        for frame in itertools.count():
            if written >= size:
                break
            written += file.write(
                "".join(f"{frame},{i},{places[(10 * frame + i) % 10_007]}" for i in range(10))
            )
    return written


def tracks(programs: Programs) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / name for name in ("large.csv", "small.csv")]
        sizes = [write_tracks(path, size) for path, size in zip(paths, (1e9, 1e8), strict=True)]
        large, small = ([programs.build / "ecotone", "measure", path, "--json"] for path in paths)
        result = compare(wall_timer(large), wall_timer(small), pairs=3)
        detail = f"{result.top:.1f} / {result.bottom:.1f} s"
        show("measuring 1 GB of tracks / a tenth of that", result.ratio, detail, most=11)
        show("its peak memory / its size", peak_bytes(large) / sizes[0], "", most=1)


def studies(programs: Programs) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def study(*words: object) -> Command:
            return [programs.build / "ecotone", "study", *words, "--out", folder, "--force"]

        short = ["flocking", "--set=birds=20", "--steps=5", "--vary=radius=5,10"]
        few, many = (peak_bytes(study(*short, "--replicates", n // 2)) for n in (10_000, 100_000))
        detail = f"{many / 1e6:.1f} / {few / 1e6:.1f} MB"
        show("peak memory, 100,000 short runs / 10,000", many / few, detail, most=1.1)

        hunts = ["hunt-flocking", "--replicates=25", "--jobs"]
        result = compare(wall_timer(study(*hunts, 1)), wall_timer(study(*hunts, 2)))
        detail = f"{result.top:.2f} / {result.bottom:.2f} s"
        show("a study of 100 hunts, one job / two", result.ratio, detail, least=1.8)

    ceiling(programs.run("hunt", "--steps=60000", "--set=predator_count=0"))


def webassembly(programs: Programs) -> None:
    if not (programs.build / "lab-engine.mjs").exists():
        print("The WebAssembly engine is not built; `make lab-page` builds it.")
        return
    script = Path(__file__).parents[1] / "web" / "bench.mjs"
    birds = [f"{name}={value}" for name, value in vars(MEDIUM).items()]
    runs = [
        ("flocking", 200, birds),
        ("island", 12_000, []),
        ("hunt", 20_000, []),
        ("wolf-sheep", 500, []),
        ("valley", 12_000, []),
        ("mice-64", 10_000, []),
        ("meadow", 300, []),
    ]
    for name, steps, settings in runs:
        native = programs.run(name, "--steps", steps, *(f"--set={word}" for word in settings))
        result = compare(
            timer(["node", script, programs.build, name, steps, *settings]),
            timer(["env", "ECOTONE_SIMD=sse2", *native]),
            pairs=5,
        )
        show(f"{name} in WebAssembly / native SSE2", result.ratio, result.nanoseconds(), most=2)


def python(programs: Programs) -> None:
    interpreter = [
        "env",
        f"PYTHONPATH={programs.build / 'python'}",
        programs.build / "python-env" / "bin" / "python",
    ]
    birds = [f"{name}={value}" for name, value in vars(MEDIUM).items()]
    script = Path(__file__).with_name("from_python.py")
    result = compare(
        timer([*interpreter, script, 1000, *birds]), timer(programs.flocking(MEDIUM, 1000))
    )
    show(
        "10,000 birds from Python / the command line", result.ratio, result.nanoseconds(), most=1.2
    )


SECTIONS = {
    part.__name__: part
    for part in (
        flocking,
        threads,
        growth,
        far_sight,
        sweep,
        reports,
        many_tracks,
        memory,
        endurance,
        emptiness,
        whole_animals,
        farmed,
        mouse,
        rodents,
        plume,
        landscapes,
        populations,
        learning,
        plants,
        graphs,
        stories,
        tracks,
        studies,
        hosting,
        webassembly,
        python,
    )
}


def main() -> None:
    names = sys.argv[2:] or list(SECTIONS)
    if len(sys.argv) < 2 or set(names) - set(SECTIONS):
        sys.exit(f"usage: bench.py BUILD_FOLDER [{'|'.join(SECTIONS)}]...")
    for name in names:
        SECTIONS[name](Programs(Path(sys.argv[1]).resolve()))


if __name__ == "__main__":
    main()
