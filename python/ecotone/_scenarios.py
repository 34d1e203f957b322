"""The commands that list, start, check, describe and show scenarios."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from ._program import call, scratch_folder
from ._results import Page
from ._tables import from_records
from ._types import Place, Settings, Table

KINDS = {"Scenarios": "scenario", "Studies": "study", "Species": "species"}


def shipped() -> Table:
    """As `ecotone list`: the `name`, `kind` and `title` of each scenario, study and species."""
    rows = []
    for section in call("list").output.strip().split("\n\n"):
        heading, *lines = section.splitlines()
        for line in lines:
            name, _, title = line.strip().partition(" ")
            rows.append(
                {"name": name, "kind": KINDS[heading.split(",")[0]], "title": title.strip()}
            )
    return from_records(rows, "name kind title", "")


def new(name: Place, *, from_: str | None = None) -> Path:
    """Writes a copy of a shipped scenario or study to edit, and gives its path."""
    path = os.fspath(name)
    call("new", [path], from_=from_)
    return Path(path if path.endswith((".yaml", ".yml")) else f"{path}.yaml")


def check(name: Place, *, set: Settings | None = None) -> str:
    """Raises `InputError` for a mistake in a scenario or a study, or else gives a summary of it."""
    return call("check", [name], set=set).output


def _written(
    command: str, scenario: Place | None, out: Place | None, name: str, **options: Any
) -> str:
    with scratch_folder(command) as folder:
        path = Path(folder, name) if out is None else Path(out)
        call(command, [scenario], out=path, **options)
        return path.read_text(encoding="utf-8")


def describe(
    scenario: Place, *, set: Settings | None = None, out: Place | None = None, force: bool = False
) -> str:
    """The model's description by the ODD protocol: Markdown, or HTML if `out` ends in .html."""
    return _written("describe", scenario, out, "odd.md", set=set, force=force)


def lab(
    scenario: Place | None = None,
    *,
    height: int = 700,
    out: Place | None = None,
    force: bool = False,
) -> Page:
    """The lab, open at a file or a shipped scenario. `out` keeps it as a page to share."""
    return Page(_written("lab", scenario, out, "lab.html", force=force), height)


def reference(*, study: bool = False) -> str:
    """The manual of every key of a scenario, or of a study, as Markdown."""
    return call("reference", study=study).output


def schema(*, study: bool = False) -> dict[str, Any]:
    """The JSON Schema of scenarios, or of studies."""
    return dict(json.loads(call("schema", study=study).output))
