"""What users give as arrays, in the forms that the library takes."""

from __future__ import annotations

import ctypes
import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError
from ._library import eco_cells


def whole(value: int, least: int, end: int, what: str) -> int:
    if not least <= operator.index(value) < end:
        raise InputError(f"{what} must be from {least} to {end - 1}, and {value} is not")
    return operator.index(value)


def as_ids(ids: ArrayLike) -> NDArray[np.int64]:
    given = np.atleast_1d(ids)
    if given.ndim > 1 or (given.size and given.dtype.kind not in "iu"):
        raise InputError("ids must be one whole number, or a list of them")
    return np.ascontiguousarray(given, np.int64)


def as_numbers(values: ArrayLike, count: int, what: str) -> NDArray[np.float64]:
    """One number stands for them all."""
    try:
        return np.ascontiguousarray(np.broadcast_to(np.asarray(values, np.float64), (count,)))
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be one number, or {count} of them") from error


def as_points(x: ArrayLike, y: ArrayLike, count: int) -> NDArray[np.float64]:
    return np.column_stack([as_numbers(x, count, "x"), as_numbers(y, count, "y")])


def as_cells(levels: ArrayLike, cell: float = 0) -> Any:
    """Rows run from the south."""
    grid = np.ascontiguousarray(levels, np.float32)
    if grid.ndim != 2:
        raise InputError(f"a grid must have 2 dimensions, and this has {grid.ndim}")
    values = (ctypes.c_float * grid.size).from_buffer_copy(grid.data)
    return eco_cells(grid.shape[1], grid.shape[0], cell, values)


def from_cells(cells: eco_cells) -> NDArray[np.float32]:
    return np.array(np.ctypeslib.as_array(cells.levels, (cells.up, cells.across)))
