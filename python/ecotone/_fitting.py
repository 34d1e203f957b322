"""The commands `compare` and `fit`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ._data import Data, as_files
from ._errors import InputError
from ._program import known, warn
from ._results import Kind, ResultFile, Results, produce
from ._studies import BatchOptions
from ._tables import from_records
from ._tracks import TrackOptions, checks_table
from ._types import Place, Table, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

FOUND = "comparison.json"


class CompareOptions(TrackOptions, BatchOptions, total=False):
    as_: str | None
    """The scenario's species that the data are of."""
    burn_in: Value | None
    time: Value | None
    """How long a table of counts took."""


class Comparison(Results):
    """Has the tables `measures`, with the data beside the simulations, and `runs`."""

    @property
    def json(self) -> dict[str, Any]:
        """All of comparison.json."""
        return self._json(FOUND)

    @property
    def does_not_fit(self) -> str | None:
        """The measures on which the model clearly does not fit the data, if there are any."""
        measures: str | None = self.json["does_not_fit"]
        return measures

    def _tables(self, found: Mapping[str, Any]) -> dict[str, Table]:
        return {"measures": checks_table(found["measures"])}

    def _derived(self) -> dict[str, Table]:
        """There are none while Slurm has the runs."""
        return self._tables(self.json) if (self.folder / FOUND).exists() else {}


class Fit(Comparison):
    """Also has the tables `parameters` and `held_out`."""

    @property
    def estimates(self) -> dict[str, float]:
        """Each fitted parameter's median, in metres, seconds or radians."""
        return {own["name"]: float(own["value"]) for own in self.json["parameters"]}

    @property
    def scenario(self) -> ResultFile:
        """The scenario with the fitted values, for `run`, `study`, `lab` or `World`."""
        return self.file("fitted.yaml")

    def _tables(self, found: Mapping[str, Any]) -> dict[str, Table]:
        parameters = (
            own | {"prior_low": own["prior"][0], "prior_high": own["prior"][1]}
            for own in found["parameters"]
        )
        numbers = "value low high prior_low prior_high coverage"
        return super()._tables(found) | {
            "parameters": from_records(parameters, "name", numbers, "pinned at_edge"),
            "held_out": checks_table(found["held_out"]),
        }


def _simulate(
    kind: type[Kind], command: str, scenario: Place, data: Sequence[Data], /, **options: Any
) -> Kind:
    if options.get("slurm") and not all(isinstance(one, str | os.PathLike) for one in data):
        raise InputError("with `slurm`, give the data as files, which the cluster's jobs can read")
    with as_files(data) as files:
        return produce(kind, command, [scenario, *files], **options)


def compare(
    scenario: Place, *data: Data, replicates: int | None = None, **options: Unpack[CompareOptions]
) -> Comparison:
    """Sets real tracks or counts beside simulated ones. See `CompareOptions` for other keywords."""
    given = known("compare", options, CompareOptions)
    return _simulate(Comparison, "compare", scenario, data, replicates=replicates, **given)


def fit(
    scenario: Place,
    *data: Data,
    fit: Mapping[str, tuple[Value, Value]] | None = None,
    hold_out: int | None = None,
    runs: int | None = None,
    **options: Unpack[CompareOptions],
) -> Fit:
    """Finds the parameters that real tracks or counts point to.

    `fit` gives each parameter's range; the default is those that the scenario offers. See
    `CompareOptions` for other keywords.
    """
    given = known("fit", options, CompareOptions)
    found = _simulate(Fit, "fit", scenario, data, fit=fit, hold_out=hold_out, runs=runs, **given)
    if "parameters" in found and found.does_not_fit:
        warn(f"the model does not fit the data, on {found.does_not_fit}; so there are no intervals")
    return found
