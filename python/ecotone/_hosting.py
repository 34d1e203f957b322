"""What a game, or any other host, does with a world."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_cells, as_ids, as_numbers, as_points, from_cells, whole
from ._errors import InputError
from ._library import (
    Failure,
    Pen,
    Sink,
    attempt,
    c_text,
    eco,
    eco_error,
    eco_figure,
    eco_position,
    eco_wall_info,
    exception_for,
)
from ._model import Handle, Model, number_of
from ._types import Table

Point = tuple[float, float]
ANYONE = 2**64 - 1
SHAPES = ("box", "line", "dot", "ring")
MEASURES_OF_A_STROKE = ("x", "y", "to_x", "to_y", "size", "faded")
Item = TypeVar("Item")


@dataclass
class Thoughts:
    """What a world shares with the brains that it calls."""

    callbacks: dict[tuple[int, int], object] = field(default_factory=dict)
    running: bool = False
    failure: BaseException | None = None

    def refuse_if_running(self) -> None:
        if self.running:
            raise InputError("a brain cannot use its world in mid-step; it has only its percepts")


class Hosted:
    """The part of `World` that a host needs. Of many agents, if one is refused, so are all."""

    model: Model
    _handle: Handle
    _lock: threading.RLock
    _thoughts: Thoughts

    def _ask(self, function: Any, *arguments: Any) -> Any:
        with self._lock:
            return function(self._handle, *arguments)

    def _do(self, function: Any, *arguments: Any) -> Any:
        with self._lock:
            self._thoughts.refuse_if_running()
            try:
                return attempt(function, self._handle, *arguments)
            except InputError:
                failure, self._thoughts.failure = self._thoughts.failure, None
                if failure:
                    raise failure from None
                raise

    def _each(self, function: Any, kind: Any, convert: Callable[[Any], Item]) -> list[Item]:
        """Calls a function that fills in a `kind` for each index, until it returns false."""
        items: list[Item] = []
        item, error = kind(), eco_error()
        last = [error] if function.argtypes[-1] is Failure else []
        with self._lock:
            while function(self._handle, len(items), item, *last):
                items.append(convert(item))
        if error.status:
            raise exception_for(error)
        return items

    def _species(self, name: str) -> int:
        return number_of(name, list(self.model.species), "species")

    def _agent(self, species: str, id: int) -> tuple[int, int]:
        return self._species(species), whole(id, 0, 2**63, "an id")

    def count(self, species: str) -> int:
        return int(self._ask(eco.eco_world_census, self._species(species)).count)

    # Frames

    def advance(self, seconds: float) -> None:
        """Takes the steps that fall in this much more time. `events` then gives those of all."""
        self._do(eco.eco_world_advance, seconds)

    def figures(self, species: str) -> Table:
        """A row for each agent, in order of id, as it is to be drawn between two steps."""
        with self._lock:
            rows = np.empty(self.count(species), np.dtype(eco_figure))
            self._do(eco.eco_world_figures, self._species(species), rows.ctypes.data, len(rows))
        table: Table = {name: rows[name].copy() for name in rows.dtype.names or ()}
        poses, which = np.unique(rows["pose"], return_inverse=True)
        table["id"] = rows["id"].astype(np.int64)
        table["pose"] = np.array([ctypes.string_at(int(at)).decode() for at in poses], object)[
            which
        ]
        table["state"] = np.array([*self.model.species[species].states, ""], object)[rows["state"]]
        return table

    def strokes(self, species: str | None = None, id: int | None = None) -> list[dict[str, Any]]:
        """The debug drawing: of every overlay, or of one agent's senses, steering and memories."""
        drawn: list[dict[str, Any]] = []

        def take(_: int, stroke: Any) -> None:
            s = stroke.contents
            colour = s.colour.decode() if s.colour else None
            own = {"shape": SHAPES[s.shape], "label": s.label.decode(), "colour": colour}
            drawn.append(own | {name: getattr(s, name) for name in MEASURES_OF_A_STROKE})

        if (species is None) != (id is None):
            raise InputError("give both a species and an id, or neither")
        if species is not None and id is not None:
            self._do(eco.eco_world_draw_mind, *self._agent(species, id), Pen(take), None)
        overlay = 0
        while eco.eco_model_overlay(self.model._handle, overlay):
            self._ask(eco.eco_world_overlay, overlay, ANYONE if id is None else id, Pen(take), None)
            overlay += 1
        return drawn

    # Agents

    def write(self, species: str, column: str, ids: ArrayLike, values: ArrayLike) -> None:
        """Sets a trait, a drive or the heading. One value stands for them all."""
        whose = as_ids(ids)
        numbers = as_numbers(values, len(whose), "the values")
        self._do(
            eco.eco_world_write,
            self._species(species),
            c_text(column),
            whose.ctypes.data,
            numbers.ctypes.data,
            len(whose),
        )

    def add_many(self, species: str, x: ArrayLike, y: ArrayLike) -> NDArray[np.int64]:
        """Gives their ids."""
        ids = np.empty(np.size(x) if np.ndim(x) else np.size(y), np.int64)
        points = as_points(x, y, len(ids))
        self._do(
            eco.eco_world_add_many,
            self._species(species),
            points.ctypes.data,
            len(ids),
            ids.ctypes.data,
        )
        return ids

    def move_many(self, species: str, ids: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        whose = as_ids(ids)
        points = as_points(x, y, len(whose))
        self._do(
            eco.eco_world_move_many,
            self._species(species),
            whose.ctypes.data,
            points.ctypes.data,
            len(whose),
        )

    def remove_many(self, species: str, ids: ArrayLike) -> None:
        whose = as_ids(ids)
        self._do(eco.eco_world_remove_many, self._species(species), whose.ctypes.data, len(whose))

    # Surroundings

    def call(self, name: str, x: float, y: float, meaning: float = 1) -> None:
        """Makes one of the scenario's `host.calls` there."""
        self._do(eco.eco_world_call, c_text(name), eco_position(x, y), meaning)

    def exude(self, signal: str, x: float, y: float, amount: float) -> None:
        self._do(eco.eco_world_exude, c_text(signal), eco_position(x, y), amount)

    def set_wall(
        self, number: int, start: Point, end: Point, *, thickness: float = 0, opaque: bool = True
    ) -> None:
        """Puts up the host's wall of this number, or moves it. It pushes animals aside."""
        wall = eco_wall_info(start[0], start[1], end[0], end[1], thickness, opaque, True)
        self._do(eco.eco_world_set_wall, whole(number, 0, 2**31, "a wall's number"), wall)

    def remove_wall(self, number: int) -> None:
        self._do(eco.eco_world_set_wall, whole(number, 0, 2**31, "a wall's number"), None)

    def heights(self) -> NDArray[np.float32]:
        """The terrain's cells, by row from the south and then by column from the west."""
        with self._lock:
            cells = self._ask(eco.eco_world_heights)
            if not cells.levels:
                raise InputError("the scenario has no `terrain`")
            return from_cells(cells)

    def set_heights(self, patch: ArrayLike, *, row: int = 0, column: int = 0) -> None:
        """Replaces the cells from that row and column on."""
        place = whole(column, 0, 2**31, "a column"), whole(row, 0, 2**31, "a row")
        self._do(eco.eco_world_set_heights, *place, as_cells(patch))

    # Streaming

    def park(self, south_west: Point, north_east: Point) -> bytes:
        """Takes every agent out of a box, and gives them as a parcel for `unpark`."""
        parcel = bytearray()

        def take(_: int, address: int, size: int) -> bool:
            parcel.extend(ctypes.string_at(address, size))
            return True

        self._do(
            eco.eco_world_park,
            eco_position(*south_west),
            eco_position(*north_east),
            Sink(take),
            None,
        )
        return bytes(parcel)

    def unpark(self, parcel: bytes) -> None:
        self._do(eco.eco_world_unpark, parcel, len(parcel))
