"""Runs, studies and the lab, through the program that comes with the package."""

from __future__ import annotations

import csv
import html
import json
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error, InputError, RunError
from ._library import HOME
from ._types import Place, Settings, Table, Value, as_text

PROGRAM = HOME / "bin" / "ecotone"
MESSAGE = re.compile(r"^(.*?)(?::(\d+))?(?::(\d+))?: (error|warning): (.*)$", re.MULTILINE)
SOME_RUNS_FAILED = re.compile(r"\d+ of \d+ runs failed;")
NUMBER = re.compile(r"-?(\d+\.?\d*(e[-+]?\d+)?|inf)|")
TEXT_COLUMNS = {"species", "other_species", "event", "detail", "state", "hash", "error"}
WHOLE_COLUMNS = {"step", "id", "other_id", "count", "births", "deaths", "released", "run", "seed"}


def _call(command: str, operand: Place | None, **options: object) -> Error | None:
    """Raises bad input. Any other error is returned, since it may leave results."""
    words = [str(PROGRAM), command]
    for name, value in options.items():
        for one in value if isinstance(value, list) else [value]:
            if one is not None and one is not False:
                words.append(f"--{name}" if one is True else f"--{name}={one}")
    words += [] if operand is None else ["--", os.fspath(operand)]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    kind = InputError if done.returncode == 2 else RunError
    failure = kind(done.stderr.strip() or done.stdout.strip()) if done.returncode else None
    for file, line, column, level, message in MESSAGE.findall(done.stderr):
        error = kind(
            message,
            None if file == "ecotone" or file.startswith("--") else file,
            int(line or 0) or None,
            int(column or 0) or None,
        )
        if level == "error":
            failure = error
        else:
            warnings.warn(str(error), stacklevel=3)
    if isinstance(failure, InputError):
        raise failure
    return failure


def _column(name: str, texts: list[str]) -> NDArray[Any]:
    """Its type follows from its name, so it is the same in every run."""
    no_units = name == "unit" and not any(texts)
    if name in TEXT_COLUMNS or no_units or not all(map(NUMBER.fullmatch, texts)):
        return np.array(texts, object)
    if name in WHOLE_COLUMNS and all(re.fullmatch(r"\d*", text) for text in texts):
        return np.array(
            [int(text or -1) for text in texts], np.uint64 if name == "seed" else np.int64
        )
    return np.array([float(text or "nan") for text in texts])


class Page:
    """A web page, which a notebook shows when it is the value of a cell."""

    def __init__(self, text: str, height: int = 700) -> None:
        self.html, self.height = text, height

    def _repr_html_(self) -> str:
        style = f"width: 100%; height: {int(self.height)}px; border: 0"
        return (
            f'<iframe title="Ecotone" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'
        )


class Results(Mapping[str, Table]):
    """The CSV files of a folder of results, by name: `results["populations"]`.

    A blank is NaN, or -1 where it is an id.
    """

    def __init__(self, folder: Place) -> None:
        self.folder = Path(folder)
        if not self.folder.is_dir():
            raise InputError(f"there is no folder `{self.folder}`")
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(path.stem for path in self.folder.glob("*.csv")))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> Table:
        if name not in list(self):
            raise KeyError(f"there is no table {name!r}; these results have {', '.join(self)}")
        with open(self.folder / f"{name}.csv", newline="", encoding="utf-8") as file:
            names, *rows = csv.reader(file)
        return {own: _column(own, [row[i] for row in rows]) for i, own in enumerate(names)}

    def __repr__(self) -> str:
        return f"<Results with {', '.join(self)}>"

    @property
    def run_json(self) -> dict[str, Any]:
        """A run's run.json."""
        return dict(json.loads((self.folder / "run.json").read_text(encoding="utf-8")))

    @property
    def report(self) -> Page:
        return Page((self.folder / "report.html").read_text(encoding="utf-8"))


class _Destination:
    """The folder that the user named, or one that lasts as long as the results do."""

    def __init__(self, out: Place | None) -> None:
        self.scratch = tempfile.TemporaryDirectory(prefix="ecotone-") if out is None else None
        self.folder = os.fspath(self.scratch.name if self.scratch else out or "")

    def results(self) -> Results:
        results = Results(self.folder)
        results._scratch = self.scratch
        return results


def _levels(name: str, values: Iterable[Value]) -> str:
    if isinstance(values, str):
        raise InputError(f"give `{name}` a list of values, such as [{values!r}]")
    return f"{name}={','.join(map(as_text, values))}"


def _pairs(settings: Settings | None) -> list[str]:
    return [f"{name}={as_text(value)}" for name, value in (settings or {}).items()]


def run(
    scenario: Place,
    *,
    seed: int | None = None,
    steps: int | None = None,
    time: Value | None = None,
    set: Settings | None = None,
    tracks: int | None = None,
    threads: int | None = None,
    out: Place | None = None,
    force: bool = False,
) -> Results:
    """As `ecotone run`. Without `out`, the files last as long as the results do."""
    destination = _Destination(out)
    failure = _call(
        "run",
        scenario,
        seed=seed,
        steps=steps,
        time=time,
        set=_pairs(set),
        tracks=tracks,
        threads=threads,
        out=destination.folder,
        force=force,
    )
    if failure:
        raise failure
    return destination.results()


def study(
    name: Place,
    *,
    vary: Mapping[str, Iterable[Value]] | None = None,
    replicates: int | None = None,
    seed: int | None = None,
    steps: int | None = None,
    time: Value | None = None,
    set: Settings | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    force: bool = False,
) -> Results:
    """As `ecotone study`, of a study or a scenario. With `out`, the same call carries on."""
    destination = _Destination(out)
    levels = [_levels(*pair) for pair in (vary or {}).items()]
    failure = _call(
        "study",
        name,
        vary=levels,
        replicates=replicates,
        seed=seed,
        steps=steps,
        time=time,
        set=_pairs(set),
        jobs=jobs,
        out=destination.folder,
        force=force,
    )
    if failure and not SOME_RUNS_FAILED.search(str(failure)):
        raise failure
    if failure:
        warnings.warn(f"some runs failed; see the table `runs`: {failure}", stacklevel=2)
    return destination.results()


def lab(scenario: Place | None = None, *, height: int = 700) -> Page:
    """The lab, open at a file or a shipped scenario."""
    with tempfile.TemporaryDirectory(prefix="ecotone-") as folder:
        path = Path(folder, "lab.html")
        failure = _call("lab", scenario, out=path)
        if failure:
            raise failure
        return Page(path.read_text(encoding="utf-8"), height)
