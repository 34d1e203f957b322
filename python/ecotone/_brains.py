"""Python functions as the brains of agents."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._errors import InputError
from ._hosting import ANYONE, Hosted
from ._library import CBrain, eco
from ._model import Species, number_of

NO_SUCH_STATE = 2**30


@dataclass(frozen=True)
class Action:
    """What is left out, the agent's own brain decides."""

    state: str | None = None
    velocity: tuple[float, float] | None = None


Brain: TypeAlias = Callable[[int, Mapping[str, float]], Action | None]
"""It is given an agent's id and percepts."""


def _fill(action: Any, answer: Action | None, species: Species) -> None:
    if answer is None:
        return
    if not isinstance(answer, Action):
        raise InputError(f"a brain must return an Action or None, and {answer!r} is neither")
    if answer.state is not None:
        action.state = number_of(answer.state, species.states, "state")
    if answer.velocity is not None:
        action.led, (action.vx, action.vy) = True, answer.velocity


class Claimed(Hosted):
    """The part of `World` that calls the caller's brains."""

    def claim(self, species: str, brain: Brain | None, id: int | None = None) -> None:
        """From now on, `brain` answers for that agent, or for the species, before each step.

        None ends the claim. An exception in the brain is raised by the step, which can be tried
        again. Snapshots hold no claims, and `reload` ends them.
        """
        who = (self._species(species), ANYONE) if id is None else self._agent(species, id)
        own = self.model.species[species]
        thoughts = self._thoughts  # the callback must not keep the world alive

        def answer(_: int, id: int, percepts: Any, action: Any) -> None:
            thoughts.running = True
            try:
                if brain and not thoughts.failure:
                    sensed = dict(zip(own.percepts, percepts[: len(own.percepts)], strict=True))
                    _fill(action.contents, brain(id, sensed), own)
            except BaseException as error:
                thoughts.failure = error
            thoughts.running = False
            if thoughts.failure:
                action.contents.state = NO_SUCH_STATE  # the only way to stop the step

        callback = CBrain(answer) if brain else CBrain()
        with self._lock:
            self._do(eco.eco_world_claim, *who, callback, None)
            thoughts.callbacks[who] = callback
