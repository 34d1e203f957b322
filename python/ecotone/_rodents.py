"""The commands `place` and `catches`."""

from __future__ import annotations

import datetime
import json
from typing import Any

from ._data import Data, as_files
from ._results import ResultFile, Results, produce
from ._tables import from_records
from ._tracks import DateOrder
from ._types import Place, Settings, Table


def _printed_json(results: Results) -> dict[str, Any]:
    """No file holds these figures, so a folder that is opened later has none."""
    return dict(json.loads(results.printed or "{}"))


class Plan(Results):
    """Has the tables `positions`, `log` and `scores`. Its `report` is the plan to print."""

    _page = "plan.html"

    def _derived(self) -> dict[str, Table]:
        scores = [{"scheme": name} | own for name, own in _printed_json(self).items()]
        return {"scores": from_records(scores, "scheme", "mean low high")} if scores else {}


def place(
    scenario: Place,
    *,
    device: str | None = None,
    count: int | None = None,
    budget: float | None = None,
    start: datetime.date | str | None = None,
    rounds: int | None = None,
    search_seeds: int | None = None,
    replicates: int | None = None,
    seed: int | None = None,
    set: Settings | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    force: bool = False,
) -> Plan:
    """Proposes a `count` of one `device` for a building, or a mix within a `budget`."""
    options = dict(locals())
    return produce(Plan, "place", [options.pop("scenario")], json=True, **options)


class Infestation(Results):
    """Has the tables `numbers`, at the log's first and last dates, and `sources`."""

    @property
    def scenario(self) -> ResultFile:
        """The site as inferred, for `place`."""
        return self.file("inferred.yaml")

    def _derived(self) -> dict[str, Table]:
        numbers = [
            {"species": species, "when": when} | own
            for species, dates in _printed_json(self).items()
            for when, own in dates.items()
        ]
        table = from_records(numbers, "species when", "median low high")
        return {"numbers": table} if numbers else {}


def catches(
    scenario: Place,
    log: Data,
    *,
    positions: Data | None = None,
    since: datetime.date | str | None = None,
    dates: DateOrder | None = None,
    runs: int | None = None,
    seed: int | None = None,
    set: Settings | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    force: bool = False,
) -> Infestation:
    """Infers how many rodents there are, and where. `log` and `positions` are files or tables."""
    options = dict(locals())
    del options["scenario"], options["log"]
    with (
        as_files([log], "log") as logs,
        as_files([] if positions is None else [positions], "positions") as placed,
    ):
        options["positions"] = placed[0] if placed else None
        return produce(Infestation, "catches", [scenario, *logs], json=True, **options)
