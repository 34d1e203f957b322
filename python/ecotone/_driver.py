"""What the environments for reinforcement learning share."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._errors import InputError
from ._model import Model, load, number_of
from ._overview import picture
from ._types import Place, Settings
from ._world import World

Observation: TypeAlias = NDArray[np.float32]
Reward: TypeAlias = Callable[[Mapping[str, float]], float]
Control: TypeAlias = Literal["velocity", "state"]
Info: TypeAlias = dict[str, Any]
LARGEST = float(np.finfo(np.float32).max)
RENDERING: Info = {"render_modes": ["rgb_array"], "render_fps": 30}


class Driver:
    """A world, and the agents in it that are driven."""

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        percepts: Sequence[str] | None,
        control: Control,
        reward: Reward | None,
        set: Settings | None,
        render_mode: str | None,
    ) -> None:
        if render_mode is not None:
            number_of(render_mode, RENDERING["render_modes"], "render mode")
        self.render_mode = render_mode
        self.model = scenario if isinstance(scenario, Model) else load(scenario)
        number_of(species, list(self.model.species), "species")
        self.species = self.model.species[species]
        self.percepts = tuple(self.species.percepts if percepts is None else percepts)
        for name in self.percepts:
            number_of(name, self.species.percepts, "percept")
        number_of(control, ["velocity", "state"], "control")
        if not (self.species.moves if control == "velocity" else self.species.states):
            raise InputError(f"`{species}` has no {control} to control")
        self.control, self.reward, self.set = control, reward or (lambda _: 1.0), set
        self.observations = spaces.Box(-LARGEST, LARGEST, (len(self.percepts),), np.float32)
        self.actions: spaces.Space[Any] = (
            spaces.Box(-1, 1, (2,), np.float32)
            if control == "velocity"
            else spaces.Discrete(len(self.species.states))
        )
        self.sensed: dict[int, dict[str, float]] = {}
        self._world: World | None = None

    @property
    def world(self) -> World:
        if self._world is None:
            raise InputError("call reset() first")
        return self._world

    def living(self) -> list[int]:
        return sorted(map(int, self.world.ids(self.species.name)))

    def has_turn(self) -> bool:
        ask = self.world.due if self.control == "velocity" else self.world.thinks
        return ask(self.species.name)

    def begin(self, seed: int) -> None:
        """It waits for a species that is released later."""
        self._world, self.sensed = World(self.model, seed=seed, set=self.set), {}
        while not self.has_turn():
            if self.world.finished:
                raise InputError(f"no `{self.species.name}` takes a step in this scenario")
            self.world.step()

    def founders(self) -> list[int]:
        """The ids that an episode begins with, before any has begun."""
        self.begin(1)
        ids, self._world = self.living(), None
        return ids

    def observe(self, id: int, alive: bool = True) -> Observation:
        """The dead keep what they last sensed."""
        if alive:
            self.sensed[id] = self.world.sense(self.species.name, id)
        return np.array([self.sensed[id][name] for name in self.percepts], np.float32)

    def order(self, id: int, action: Any) -> None:
        if self.control == "velocity":
            if np.shape(action) != (2,):
                raise InputError(f"an action is east and north, and {action!r} is not two numbers")
            vx, vy = np.asarray(action, float) * self.sensed[id]["motion.top_speed"]
            self.world.lead(self.species.name, id, vx, vy)
        elif 0 <= int(action) < len(self.species.states):
            self.world.choose(self.species.name, id, self.species.states[int(action)])
        else:
            raise InputError(f"`{self.species.name}` has no state number {action}")

    def render(self) -> NDArray[np.uint8] | None:
        return picture(self.world) if self.render_mode else None

    def advance(self) -> None:
        name, world = self.species.name, self.world
        world.step()
        while world.count(name) and not self.has_turn() and not world.finished:
            world.step()
