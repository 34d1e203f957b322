"""Names for what several modules take and give."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from numpy.typing import NDArray

from ._errors import InputError

Table: TypeAlias = dict[str, NDArray[Any]]
"""Columns of one length, by name. `pandas.DataFrame(table)` takes it."""

Value: TypeAlias = float | str
"""A number in metres, seconds or radians; or text, such as "35 km" or the name of a choice."""

Settings: TypeAlias = Mapping[str, Value]
Place: TypeAlias = str | os.PathLike[str]


def as_text(value: Value) -> str:
    try:
        return value if isinstance(value, str) else repr(float(value)).removesuffix(".0")
    except TypeError:
        raise InputError(f"expected a number or a text, and {value!r} is neither") from None
