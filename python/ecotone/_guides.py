"""Guides: the command `tour`, and a guide in a world that the caller steps."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ._hosting import Hosted
from ._library import c_text, eco, eco_place_info, eco_stop, plain
from ._program import call
from ._tables import from_records
from ._types import Place, Settings, Table, Value


@dataclass(frozen=True)
class Line:
    """One thing that a guide says. A line with no `element` opens or closes her story."""

    text: str
    element: str = ""
    attitude: str = ""
    gesture: str = ""
    effect: str = ""
    reason: str = ""
    artefact: str = ""


@dataclass(frozen=True)
class Stop:
    place: str
    time: float
    """When she began it; NaN while she is on her way."""
    distance: float
    lines: tuple[Line, ...]
    question: str = ""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True)
class Guide:
    profile: str
    species: str
    id: int
    walking: bool
    finished: bool
    saying: int | None
    """The number of the line that she is saying, in her last stop."""


def _line(said: Mapping[str, Any]) -> Line:
    return Line(**{own.name: said.get(own.name) or "" for own in fields(Line)})


def _stop_from_json(stop: Mapping[str, Any]) -> Stop:
    lines = [Line(stop["opening"]), *map(_line, stop["lines"]), Line(stop["closing"])]
    spoken = tuple(line for line in lines if line.text)
    return Stop(stop["place"], stop["time"], stop["distance"], spoken, stop.get("question", ""))


def _stop_from_c(stop: eco_stop, question: str = "") -> Stop:
    lines = tuple(_line(plain(stop.lines[i])) for i in range(stop.line_count))
    return Stop((stop.place or b"").decode(), stop.time, stop.distance, lines, question)


def tour(
    scenario: Place,
    *,
    guide: str | None = None,
    ask: str | Sequence[str] | None = None,
    interview: str | None = None,
    seed: int | None = None,
    time: Value | None = None,
    set: Settings | None = None,
) -> list[Stop]:
    """Follows a guide, who first answers `ask`. With `interview`, that character only answers."""
    options = dict(locals())
    printed = call("tour", [options.pop("scenario")], json=True, **options)
    return [_stop_from_json(stop) for stop in json.loads(printed.output)]


class Guided(Hosted):
    """The part of `World` that concerns its guide."""

    def choose_guide(self, profile: str) -> None:
        """She begins a new tour with this profile, and enters the world if need be."""
        self._do(eco.eco_world_choose_guide, c_text(profile))

    def ask_guide(self, topic: str) -> None:
        """She turns to one of `model.topics`, once she has finished her sentence."""
        self._do(eco.eco_world_ask_guide, c_text(topic))

    def question_guide(self, question: str) -> None:
        """She breaks off, and her next stop answers a question in a visitor's own words."""
        self._do(eco.eco_world_question_guide, c_text(question))

    def interview(self, profile: str, question: str) -> Stop:
        """What that character answers. It changes nothing."""
        reply = eco_stop()
        with self._lock:
            self._do(eco.eco_world_interview, c_text(profile), c_text(question), reply)
            return _stop_from_c(reply, question)

    def guide(self) -> Guide | None:
        """The living guide, if there is one."""
        now = self._ask(eco.eco_world_tour)
        if now.profile < 0:
            return None
        names = list(self.model.profiles)[now.profile], list(self.model.species)[now.species]
        return Guide(*names, now.id, now.walking, now.finished, now.line if now.line >= 0 else None)

    def stops(self) -> list[Stop]:
        """Her tour so far, with any stop that she is on her way to."""
        return self._each(eco.eco_world_tour_stop, eco_stop, _stop_from_c)

    def places(self) -> Table:
        """Where she may stop."""
        places = self._each(eco.eco_world_tour_place, eco_place_info, plain)
        return from_records(places, "name title", "x y")
