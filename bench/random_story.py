"""A large knowledge base: a table of elements, and a scenario that tells it."""

from __future__ import annotations

import json
import random
from pathlib import Path

PLACES = 20


def write_story(folder: Path, elements: int, stories: int) -> Path:
    """The guide walks and talks in no time, and nothing is in her way: a run is all choosing."""
    draw = random.Random(1)
    rows = ["element,facts,topics,at,causes"]
    for i in range(elements):
        who, what = (f"n{draw.randrange(elements // 10)}" for _ in range(2))
        topics = f"t{draw.randrange(200)};t{draw.randrange(200)}"
        places = f"p{draw.randrange(PLACES)};p{draw.randrange(PLACES)};p{i // 50 % PLACES}"
        effect = f"e{min(i + draw.randrange(1, 20), elements - 1)}" if i + 1 < elements else ""
        rows.append(f'e{i},"did{i % 2}({who}, {what})",{topics},{places},{effect}')
    (folder / f"{elements}.csv").write_text("\n".join(rows))
    brain = {"guide": "a", "stories": stories, "pace": 1e6, "cell": 100}
    story = {
        "places": {f"p{i}": {"at": [i, i % 5]} for i in range(PLACES)},
        "profiles": {"a": {"interests": {f"t{i}": 0.5 for i in range(20)}}},
        "tables": f"{elements}.csv",
        "perspective": {"if": "did0(A, B) and profile(a)", "then": "saw(A, B) and attitude(joy)"},
        "commonsense": {"if": "saw(A, B)", "then": "knew(B, A)"},
        "expression": {"if": "attitude(joy)", "then": "gesture(raise)"},
        "templates": {f"{verb}(A, B)": "{A} met {B}." for verb in ("did0", "did1", "saw", "knew")},
    }
    guide = {"count": 1, "brain": brain, "motion": {"max_speed": 1}}
    path = folder / f"{elements}.json"
    path.write_text(json.dumps({"species": {"guide": guide}, "story": story}))
    return path
