"""Each dimension of a scenario in turn is made ten times as large. No cost may outgrow its job."""

from __future__ import annotations

import json
import math
import random
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness import SCENARIOS, Command, Programs, compare, peak_bytes, show, timer, wall_timer

MOST = 13  # ten, and what a larger job loses to the cache

Document = dict[str, Any]


@dataclass(frozen=True)
class Sizes:
    agents: int = 2000  # of each species, at one density
    view: int = 100  # square metres in sight
    species: int = 2
    states: int = 2
    zones: int = 1
    walls: int = 0
    layers: int = 0
    entries: int = 0  # of the timeline; and there is a step for each
    links: int = 0
    steps: int = 100


def walker(sizes: Sizes, quarry: str) -> Document:
    reach = math.sqrt(sizes.view / math.pi)
    links = {f"link{i}": {"link": "near"} for i in range(sizes.links)}
    terms = [f"zone{i}.inside" for i in range(sizes.zones)]
    terms += [f"layer{i}" for i in range(sizes.layers)] + [
        f"{name}.distance / 1 m" for name in links
    ]
    graph = {
        f"state{i}": {"timeout": "3 s", "then": f"state{(i + 1) % sizes.states}"}
        for i in range(sizes.states)
    }
    return {
        "count": sizes.agents,
        "senses": {"near": {"see": quarry, "range": reach}, **links},
        "drives": {"felt": {"rate": " + ".join(terms)}},
        "brain": {"start": "state0", "graph": graph},
        "steer": [{"cohere": "near", "weight": "pull"}, {"wander": "5 s"}],
        "motion": {"max_speed": "1 m/s"},
    }


def scenario(sizes: Sizes) -> Document:
    draw, side = random.Random(1), math.sqrt(50 * sizes.agents)

    def point() -> list[float]:
        return [round(draw.uniform(5, side - 5), 1) for _ in range(2)]

    starts = [point() for _ in range(sizes.walls)]
    return {
        "params": {"pull": 0.1},
        "world": {"size": side, "step": "1 s", "duration": f"{max(sizes.steps, sizes.entries)} s"},
        "zones": {f"zone{i}": {"circle": 5, "centre": point()} for i in range(sizes.zones)},
        "walls": [{"along": [[x, y], [x + 3, y + 1]]} for x, y in starts],
        "layers": {
            f"layer{i}": {"formula": f"sin(x / {i + 9} m)", "cell": 5} for i in range(sizes.layers)
        },
        "species": {
            f"kind{i}": walker(sizes, f"kind{(i + 1) % sizes.species}")
            for i in range(sizes.species)
        },
        "timeline": [
            {"at": f"{i + 1} s", "set": {"pull": round(draw.uniform(0, 0.1), 6)}}
            if i % 2
            else {"at": f"{i + 1} s", "treat": "kind0", "count": 1, "does": {"felt": i}}
            for i in range(sizes.entries)
        ],
    }


# Each begins so large that it is most of the cost, or its growth could hide.
DIMENSIONS = {
    "agents": Sizes(agents=5000),
    "view": Sizes(view=2000),
    "species": Sizes(species=12, agents=500),
    "states": Sizes(states=300, agents=100),
    "zones": Sizes(zones=20),
    "walls": Sizes(walls=500),
    "layers": Sizes(layers=20),
    "entries": Sizes(entries=2000, agents=2),
    "links": Sizes(links=3),
}


def written(folder: str, sizes: Sizes) -> Path:
    path = Path(folder) / f"{abs(hash(sizes))}.json"
    path.write_text(json.dumps(scenario(sizes)))
    return path


def show_tenfold(what: str, large: Command, small: Command, most: float = MOST) -> None:
    """Times the whole process, so reading and compiling count too."""
    result = compare(wall_timer(large), wall_timer(small), pairs=5)
    show(what, result.ratio, f"{result.top:.3f} / {result.bottom:.3f} s", most=most)


def sweep(programs: Programs) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, small in DIMENSIONS.items():
            large = replace(small, **{name: 10 * getattr(small, name)})
            top, bottom = (programs.run(written(folder, sizes)) for sizes in (large, small))
            show_tenfold(f"ten times the {name}", top, bottom)


def far_sight(programs: Programs) -> None:
    for what, hawks in (("the nearest 7", 0), ("hunters and prey", 0.1)):
        large, small = (
            timer(
                programs.run(SCENARIOS / "nearest.yaml", f"--set=n={n}", f"--set=hawks={hawks}"),
                per="steps",
            )
            for n in (20_000, 2000)
        )
        result = compare(large, small, pairs=25)
        show(f"{what} at any range, 20,000 / 2,000", result.ratio, result.nanoseconds(), most=MOST)


def reports(programs: Programs) -> None:
    with tempfile.TemporaryDirectory() as folder:
        out = [Path(folder) / name for name in ("large", "small")]
        large, small = (
            [
                programs.build / "ecotone",
                "run",
                written(folder, Sizes(species=n, agents=50)),
                "--out",
                to,
                "--force",
            ]
            for n, to in zip((120, 12), out, strict=True)
        )
        show_tenfold("120 species with the report / 12", large, small, most=12)
        top, bottom = ((to / "report.html").stat().st_size for to in out)
        show("the report's size", top / bottom, f"{top / 1e6:.1f} / {bottom / 1e6:.1f} MB", most=12)


def many_tracks(programs: Programs) -> None:
    animals = 100_000
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tracks.csv"
        rows = (f"{t},{i},{i % 300 + t},{i // 300}\n" for t in range(5) for i in range(animals))
        path.write_text("time,id,x,y\n" + "".join(rows))
        peak = peak_bytes([programs.build / "ecotone", "measure", path, "--json"])
        show("bytes for each of 100,000 short tracks", peak / animals, "`measure`", most=4000)
