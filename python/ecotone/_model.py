"""A compiled scenario."""

from __future__ import annotations

import difflib
import itertools
import warnings
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from ._arrays import as_cells
from ._errors import InputError
from ._library import attempt, c_text, eco, eco_memory_file, eco_setting, exception_for
from ._types import Place, Value, as_text


@dataclass(frozen=True)
class Parameter:
    name: str
    doc: str
    unit: str
    value: float
    least: float
    most: float
    choices: tuple[str, ...]
    whole: bool
    fixed: bool
    """It shapes the world, so it cannot change once a world exists."""
    initial: bool
    """It only sets how the world starts."""


@dataclass(frozen=True)
class Species:
    name: str
    doc: str
    colour: str
    moves: bool
    states: tuple[str, ...]
    """The column `state` numbers these."""
    percepts: tuple[str, ...]
    """What `World.sense` gives."""
    stages: tuple[str, ...] = ()
    """Of life. The column `stage` numbers these."""


def number_of(name: str, names: Sequence[str], what: str) -> int:
    if name in names:
        return names.index(name)
    near = difflib.get_close_matches(str(name), names, 1)
    advice = f"did you mean `{near[0]}`?" if near else f"expected one of: {', '.join(names)}"
    raise InputError(f"there is no {what} `{name}`" + (f"; {advice}" if names else ""))


def _names(array: Any, count: int) -> tuple[str, ...]:
    return tuple(array[i].decode() for i in range(count))


def _parameter(c: Any) -> Parameter:
    texts = c.name.decode(), c.doc.decode(), c.unit.decode()
    return Parameter(
        *texts,
        c.value,
        c.least,
        c.most,
        _names(c.choices, c.choice_count),
        c.whole,
        c.fixed,
        c.initial,
    )


def _species(c: Any) -> Species:
    texts = c.name.decode(), c.doc.decode(), c.colour.decode()
    stages = tuple(c.stages[i].name.decode() for i in range(c.stage_count))
    return Species(
        *texts,
        c.moves,
        _names(c.states, c.state_count),
        _names(c.percepts, c.percept_count),
        stages,
    )


class Handle:
    """Owns something of the library's. Its `needs` outlive it."""

    def __init__(self, address: int, destroy: Any, *needs: object) -> None:
        self._as_parameter_ = address
        # Unlike __del__, this keeps that order even when a cycle of references is collected.
        ending: Any = weakref.finalize(self, lambda _: destroy(address), needs)
        ending.atexit = False  # a daemon thread may still be using it

    def __reduce__(self) -> str:
        raise TypeError("models and worlds cannot be pickled or copied; see World.save")


class Model:
    """Made by `load` or `loads`. It never changes, so worlds and threads may share one."""

    def __init__(self, address: int) -> None:
        self._handle = Handle(address, eco.eco_model_destroy)
        about = eco.eco_model_about(address).contents

        def each(function: Any, count: int) -> list[Any]:
            return [function(address, i) for i in range(count)]

        def until_null(function: Any) -> list[Any]:
            return list(
                itertools.takewhile(bool, (function(address, i) for i in itertools.count()))
            )

        self.title: str = about.title.decode()
        self.doc: str = about.doc.decode()
        self.source: str = about.source.decode()
        parameters = (
            _parameter(c[0]) for c in each(eco.eco_model_parameter, about.parameter_count)
        )
        self.parameters: dict[str, Parameter] = {one.name: one for one in parameters}
        species = (_species(c[0]) for c in each(eco.eco_model_species, about.species_count))
        self.species: dict[str, Species] = {one.name: one for one in species}
        self.measures: tuple[str, ...] = tuple(
            c[0].decode() for c in each(eco.eco_model_measure, about.measure_count)
        )
        self.fields: tuple[str, ...] = tuple(
            c[0].decode() for c in each(eco.eco_model_field, about.field_count)
        )
        self.events: tuple[str, ...] = tuple(
            c.decode() for c in each(eco.eco_model_event_kind, about.event_kind_count)
        )
        self.profiles: dict[str, str] = {
            c[0].name.decode(): c[0].title.decode() for c in until_null(eco.eco_model_profile)
        }
        """The title of each guide or character, by name."""
        self.topics: tuple[str, ...] = tuple(c.decode() for c in until_null(eco.eco_model_topic))
        self.language: str = (eco.eco_model_language(address) or b"").decode()
        for warning in each(eco.eco_model_warning, about.warning_count):
            warnings.warn(str(exception_for(warning[0])), stacklevel=3)

    def __repr__(self) -> str:
        return f"<Model {self.title!r} of {', '.join(self.species)}>"

    def _setting(self, name: str, value: Value) -> eco_setting:
        setting = eco_setting()
        attempt(
            eco.eco_model_read_setting, self._handle, c_text(name), c_text(as_text(value)), setting
        )
        return setting


def load(scenario: Place) -> Model:
    """Compiles a file, or the shipped scenario of that name."""
    return Model(attempt(eco.eco_model_load, c_text(scenario), None))


def loads(
    text: str | bytes,
    name: Place = "scenario.yaml",
    *,
    files: Mapping[str, str | bytes] | None = None,
    grids: Mapping[str, tuple[ArrayLike, float]] | None = None,
) -> Model:
    """Compiles YAML. Errors call it `name`, and files that it reuses are looked for beside that.

    `files` and `grids` stand in for files of those names. A grid is its rows from the south, and
    the side of a cell.
    """
    given = [
        eco_memory_file(c_text(own), data, len(data))
        for own, content in [(name, text), *(files or {}).items()]
        for data in [content.encode() if isinstance(content, str) else content]
    ]
    given += [
        eco_memory_file(c_text(own), grid=as_cells(*grid)) for own, grid in (grids or {}).items()
    ]
    return Model(
        attempt(eco.eco_model_load_memory, (eco_memory_file * len(given))(*given), len(given), None)
    )
