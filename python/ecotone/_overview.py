"""A whole world as an array: its densities, or a picture from above."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ._world import World

CELLS = 16
PIXELS = 512
DOT = 3
GROUND = (238, 236, 226)


def _counts(world: World, species: str, rows: int, columns: int) -> NDArray[np.float64]:
    """Rows run from the south. Any agent beyond an open edge is left out."""
    width, height = world.size
    y, x = world.read(species, "y"), world.read(species, "x")
    return np.histogram2d(y, x, (rows, columns), ((0, height), (0, width)))[0]


def densities(world: World) -> NDArray[np.float32]:
    counts = [_counts(world, name, CELLS, CELLS) for name in world.model.species]
    return np.array(counts, np.float32)


def picture(world: World) -> NDArray[np.uint8]:
    """Each agent is a dot of its species' colour, with those that move on top. North is up."""
    columns, rows = (max(1, round(PIXELS * side / max(world.size))) for side in world.size)
    image = np.full((rows, columns, 3), GROUND, np.uint8)
    for species in sorted(world.model.species.values(), key=lambda own: own.moves):
        present = np.pad(_counts(world, species.name, rows, columns)[::-1] > 0, DOT // 2)
        dots = np.lib.stride_tricks.sliding_window_view(present, (DOT, DOT)).any((2, 3))
        image[dots] = list(bytes.fromhex(species.colour[1:]))
    return image
