"""Environments for reinforcement learning. They need Gymnasium.

An observation holds the agent's `percepts`, in order; the default is all of its species'. With
`control="velocity"`, an action is east and north as shares of its top speed. With "state", it is
the number of one of its brain's states. A step lasts until the species next moves or, with "state",
thinks. `reward` is given all the agent's percepts after each step that it survives; the default is
1, and a death earns 0.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._errors import InputError
from ._model import Model, load, number_of
from ._types import Place, Settings
from ._world import World

__all__ = ["AnimalEnv", "SpeciesEnv"]

Observation: TypeAlias = NDArray[np.float32]
Reward: TypeAlias = Callable[[Mapping[str, float]], float]
Control: TypeAlias = Literal["velocity", "state"]
Info: TypeAlias = dict[str, Any]
LARGEST = float(np.finfo(np.float32).max)


class _Driver:
    """What the two environments share: a world, and the agents in it that are driven."""

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        percepts: Sequence[str] | None,
        control: Control,
        reward: Reward | None,
        set: Settings | None,
    ) -> None:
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

    def observe(self, id: int, alive: bool = True) -> Observation:
        """The dead keep what they last sensed."""
        if alive:
            self.sensed[id] = self.world.sense(self.species.name, id)
        return np.array([self.sensed[id][name] for name in self.percepts], np.float32)

    def order(self, id: int, action: Any) -> None:
        if self.control == "velocity":
            vx, vy = np.asarray(action, float) * self.sensed[id]["motion.top_speed"]
            self.world.lead(self.species.name, id, vx, vy)
        elif 0 <= int(action) < len(self.species.states):
            self.world.choose(self.species.name, id, self.species.states[int(action)])
        else:
            raise InputError(f"`{self.species.name}` has no state number {action}")

    def advance(self) -> None:
        name, world = self.species.name, self.world
        world.step()
        while world.count(name) and not self.has_turn() and not world.finished:
            world.step()


class AnimalEnv(gymnasium.Env[Observation, Any]):
    """The caller drives one animal, drawn at each reset. The rest keep their own brains.

    It terminates when the animal dies, and is truncated at the end of the scenario's duration.
    """

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        *,
        percepts: Sequence[str] | None = None,
        control: Control = "velocity",
        reward: Reward | None = None,
        set: Settings | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError("this environment renders nothing, so `render_mode` must be None")
        self._driver = _Driver(scenario, species, percepts, control, reward, set)
        self.percepts = self._driver.percepts
        self.observation_space, self.action_space = self._driver.observations, self._driver.actions
        self._id, self._alive = 0, False

    @property
    def world(self) -> World:
        return self._driver.world

    def _info(self) -> Info:
        return {"id": self._id, "time": self.world.time}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._driver.begin(int(self.np_random.integers(2**63)) if seed is None else seed)
        self._id, self._alive = int(self.np_random.choice(self._driver.living())), True
        return self._driver.observe(self._id), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        driver = self._driver
        if not self._alive:
            raise InputError("there is no living animal to drive; call reset()")
        driver.order(self._id, action)
        driver.advance()
        self._alive = bool(self._id in self.world.ids(driver.species.name))
        observation = driver.observe(self._id, self._alive)
        reward = float(driver.reward(driver.sensed[self._id])) if self._alive else 0.0
        return (
            observation,
            reward,
            not self._alive,
            self._alive and self.world.finished,
            self._info(),
        )


class SpeciesEnv:
    """The caller drives a whole species, with the calls of PettingZoo's parallel form.

    Agents are known by their ids. Newborns join `agents`, the dead leave it, and one that is
    given no action keeps its own brain for that step.
    """

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        *,
        percepts: Sequence[str] | None = None,
        control: Control = "velocity",
        reward: Reward | None = None,
        set: Settings | None = None,
    ) -> None:
        self._driver = _Driver(scenario, species, percepts, control, reward, set)
        self._random = np.random.default_rng()
        self.percepts = self._driver.percepts
        self.agents: list[int] = []

    @property
    def world(self) -> World:
        return self._driver.world

    def observation_space(self, agent: int) -> spaces.Box:
        return self._driver.observations

    def action_space(self, agent: int) -> spaces.Space[Any]:
        return self._driver.actions

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[int, Observation], dict[int, Info]]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._driver.begin(int(self._random.integers(2**63)) if seed is None else seed)
        self.agents = self._driver.living()
        return {id: self._driver.observe(id) for id in self.agents}, {id: {} for id in self.agents}

    def step(
        self, actions: Mapping[int, Any]
    ) -> tuple[
        dict[int, Observation], dict[int, float], dict[int, bool], dict[int, bool], dict[int, Info]
    ]:
        driver, before = self._driver, frozenset(self.agents)
        if strangers := actions.keys() - before:
            raise InputError(f"{next(iter(strangers))!r} is not one of `agents`")
        for id, action in actions.items():
            driver.order(id, action)
        driver.advance()
        alive, over = frozenset(driver.living()), self.world.finished
        everyone = sorted(before | alive)
        observations = {id: driver.observe(id, id in alive) for id in everyone}
        rewards = {
            id: float(driver.reward(driver.sensed[id])) if id in alive and id in before else 0.0
            for id in everyone
        }
        driver.sensed = {id: driver.sensed[id] for id in alive}
        self.agents = [] if over else sorted(alive)
        ended = {id: id not in alive for id in everyone}
        return (
            observations,
            rewards,
            ended,
            {id: over and id in alive for id in everyone},
            {id: {} for id in everyone},
        )

    def close(self) -> None:
        self.agents = []


gymnasium.register("ecotone/Animal-v0", "ecotone.gym:AnimalEnv")
