"""The commands `measure` and `selection`, and how tracks are read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._data import Data, as_files
from ._program import known
from ._results import ResultFile, Results, produce
from ._tables import from_records
from ._types import Place, Table, Value

if TYPE_CHECKING:
    from typing_extensions import Unpack

DateOrder: TypeAlias = Literal["dmy", "mdy", "ymd"]
ESTIMATE = "estimate se low high se_within se_among"


class TrackOptions(TypedDict, total=False):
    """How to read tracks. `ecotone measure --help` gives the meaning of each."""

    x: str | None
    y: str | None
    id: str | Sequence[str] | None
    time_column: str | None
    date_column: str | None
    frame_column: str | None
    time_unit: str | None
    dates: DateOrder | None
    fps: float | None
    scale: Value | None
    crs: str | None
    wide: bool
    point: str | None
    min_likelihood: float | None
    sensor: str | None
    species: str | None
    arena: Sequence[float] | None
    """West, south, east and north."""
    round: bool
    torus: Sequence[float] | Literal["none"] | None
    zone: Mapping[str, Sequence[float]] | None
    """By name: a box, as `arena` is; or x, y and a radius."""
    layer: Mapping[str, Place | Mapping[str, Any]] | None
    """By name: a map's file, or the keys of a scenario's layer."""
    margin: Value | None
    pause_speed: Value | None
    min_pause: Value | None
    keep_jumps: bool
    max_speed: Value | None
    smooth: Value | None
    resample: Value | None


def checks_table(checks: Sequence[Mapping[str, Any]]) -> Table:
    """Each measure of the data, beside its range in the simulations."""
    return from_records(checks, "name", "observed mean low median high", "within")


class Measurement(Results):
    """Has the tables `animals`, `groups`, `msd` and `tracks`."""

    @property
    def json(self) -> dict[str, Any]:
        """All of measures.json, with each animal's occupancy and histograms."""
        return self._json("measures.json")

    @property
    def units(self) -> dict[str, str]:
        """Of `length` and of `time`."""
        return dict(self.json["units"])

    def _derived(self) -> dict[str, Table]:
        found = self.json
        lags = (animal | lag for animal in found["animals"] for lag in animal["msd"])
        return {
            "groups": from_records(
                found["groups"], "id", "animals polarisation milling nearest_neighbour"
            ),
            "msd": from_records(lags, "id group", "lag value"),
        }


def measure(
    *tracks: Data,
    grid: int | None = None,
    out: Place | None = None,
    force: bool = False,
    **reading: Unpack[TrackOptions],
) -> Measurement:
    """Measures tracks, from files or tables. The other keywords are those of `TrackOptions`."""
    options = known("measure", reading, TrackOptions)
    with as_files(tracks) as files:
        return produce(Measurement, "measure", files, grid=grid, out=out, force=force, **options)


class Selection(Results):
    """Has the tables `coefficients`, `animal_coefficients`, `check`, `steps` and `fixes`."""

    @property
    def json(self) -> dict[str, Any]:
        """All of selection.json."""
        return self._json("selection.json")

    @property
    def aic(self) -> float:
        return float(self.json["aic"])

    @property
    def scenario(self) -> ResultFile:
        """The fitted model, for `run`, `study`, `lab` or `World`."""
        return self.file("fitted.yaml")

    def _derived(self) -> dict[str, Table]:
        def terms(fit: Mapping[str, Any]) -> list[dict[str, Any]]:
            own = fit.get("coefficients") or {}
            return [{"id": fit.get("id"), "term": name} | term for name, term in own.items()]

        found = self.json
        each = (term for animal in found["animals"] for term in terms(animal))
        return {
            "coefficients": from_records(terms(found), "term formula", ESTIMATE, "unbounded"),
            "animal_coefficients": from_records(each, "id term", ESTIMATE, "unbounded"),
            "check": checks_table(found.get("check") or []),
        }


def selection(
    *tracks: Data,
    home_range: bool = False,
    term: Mapping[str, str] | None = None,
    without: Sequence[str] | None = None,
    controls: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    out: Place | None = None,
    force: bool = False,
    **reading: Unpack[TrackOptions],
) -> Selection:
    """Fits step selection to tracks and to the maps in `layer`.

    `term` adds formulas by name. The other keywords are those of `TrackOptions`.
    """
    options = dict(locals()) | known("selection", reading, TrackOptions)
    del options["tracks"], options["reading"]
    with as_files(tracks) as files:
        return produce(Selection, "selection", files, **options)
