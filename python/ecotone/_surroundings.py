"""Reads the weather, the ground, the walls and the zones of a world."""

from __future__ import annotations

from dataclasses import dataclass

from ._hosting import Hosted
from ._library import eco, eco_wall_info, eco_zone_info, plain
from ._tables import from_records
from ._types import Table


@dataclass(frozen=True)
class Weather:
    """The scenario reference gives the meaning of each, as `weather.NAME`."""

    day: float
    hour: float
    sun: float
    daylight: float
    temperature: float
    wind_east: float
    wind_north: float
    rain: float
    fog: float


@dataclass(frozen=True)
class Ground:
    height: float
    east: float
    """How much it rises in a metre eastwards."""
    north: float
    water: bool


class Surrounded(Hosted):
    """The part of `World` that reads what is round the agents."""

    def weather(self) -> Weather | None:
        """None if the scenario has no `weather`."""
        now = plain(self._ask(eco.eco_world_weather))
        return Weather(**now) if now.pop("given") else None

    def ground(self, x: float, y: float) -> Ground:
        """With no terrain, it is flat and dry."""
        return Ground(**plain(self._ask(eco.eco_world_ground, x, y)))

    def walls(self) -> Table:
        """Each straight stretch as it is now: the scenario's, and then those of `set_wall`."""
        walls = self._each(eco.eco_world_wall, eco_wall_info, plain)
        return from_records(walls, "", "x y to_x to_y thickness", "opaque standing")

    def zones(self) -> Table:
        """The centre and size of each zone; for a polygon, of the box round it."""
        zones = self._each(eco.eco_world_zone, eco_zone_info, plain)
        return from_records(zones, "name", "x y width height", "round")
