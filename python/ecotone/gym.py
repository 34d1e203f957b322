"""Environments for reinforcement learning. They need Gymnasium.

An observation holds the agent's `percepts`, in order; the default is all of its species'. With
`control="velocity"`, an action is east and north as shares of its top speed. With "state", it is
the number of one of its brain's states. A step lasts until the species next moves or, with "state",
thinks. `reward` is given all the agent's percepts after each step that it survives; the default is
1, and a death earns 0.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._arrays import whole
from ._driver import LARGEST, RENDERING, Control, Driver, Info, Observation, Reward
from ._errors import InputError
from ._model import Model
from ._overview import CELLS, densities
from ._types import Place, Settings
from ._world import World

if TYPE_CHECKING:
    from builtins import object as ParallelEnv
else:
    try:
        from pettingzoo import ParallelEnv  # wrappers and trainers ask for an instance of this
    except ImportError:

        class ParallelEnv:
            pass


__all__ = ["AnimalEnv", "SpeciesEnv"]

Agent: TypeAlias = int | str


class AnimalEnv(gymnasium.Env[Observation, Any]):
    """The caller drives one animal, drawn at each reset. The rest keep their own brains.

    It terminates when the animal dies, and is truncated at the end of the scenario's duration.
    """

    metadata = {**RENDERING}

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        *,
        percepts: Sequence[str] | None = None,
        control: Control = "velocity",
        reward: Reward | None = None,
        set: Settings | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = render_mode
        self._driver = Driver(scenario, species, percepts, control, reward, set, render_mode)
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

    def render(self) -> Any:
        return self._driver.render()


class SpeciesEnv(EzPickle, ParallelEnv):
    """The caller drives a whole species, through PettingZoo's parallel API.

    Newborns join `agents`, the dead leave it, and an agent that is given no action keeps its own
    brain for that step. Each agent's info has its `id` in the world.

    Agents are known by their ids, and `possible_agents` grows as they are born. With `max_agents`
    it is fixed: the first so many animals of an episode are "deer_0", "deer_1" and so on, and any
    later ones keep their own brains.
    """

    metadata: Info = {"name": "ecotone_species_v0", **RENDERING}

    def __init__(
        self,
        scenario: Model | Place,
        species: str,
        *,
        percepts: Sequence[str] | None = None,
        control: Control = "velocity",
        reward: Reward | None = None,
        set: Settings | None = None,
        max_agents: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(**locals())  # a copy is a new environment with the same arguments
        self._driver = Driver(scenario, species, percepts, control, reward, set, render_mode)
        self._random = np.random.default_rng()
        self._fixed = max_agents is not None
        self._ids: dict[Agent, int] = {}
        self._named, self._newest = 0, -1
        self.percepts, self.render_mode = self._driver.percepts, render_mode
        layers = len(self._driver.model.species)
        self.state_space = spaces.Box(0, LARGEST, (layers, CELLS, CELLS), np.float32)
        self.agents: list[Agent] = []
        self.possible_agents: list[Agent]
        if max_agents is None:
            self.possible_agents = [*self._driver.founders()]
        else:
            count = whole(max_agents, 1, 10**8, "`max_agents`")
            self.possible_agents = [f"{species}_{i}" for i in range(count)]

    def __str__(self) -> str:
        return str(self.metadata["name"])

    @property
    def unwrapped(self) -> SpeciesEnv:
        return self

    @property
    def world(self) -> World:
        return self._driver.world

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    def observation_space(self, agent: Agent) -> spaces.Box:
        return self._driver.observations

    def action_space(self, agent: Agent) -> spaces.Space[Any]:
        return self._driver.actions

    @property
    def observation_spaces(self) -> dict[Agent, spaces.Box]:
        return dict.fromkeys(self.possible_agents, self._driver.observations)

    @property
    def action_spaces(self) -> dict[Agent, spaces.Space[Any]]:
        return dict.fromkeys(self.possible_agents, self._driver.actions)

    def _admit(self, living: Sequence[int]) -> dict[Agent, int]:
        """Names the newcomers. Wrappers hold `possible_agents`, so it grows in place."""
        newcomers = [id for id in living if id > self._newest]
        self._newest = max(newcomers, default=self._newest)
        if not self._fixed:
            self.possible_agents[self._named :] = newcomers
        names = self.possible_agents[self._named : self._named + len(newcomers)]
        self._named += len(names)
        return dict(zip(names, newcomers, strict=False))

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[Agent, Observation], dict[Agent, Info]]:
        """A seed is the world's own, and also decides those of later resets that give none."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._driver.begin(int(self._random.integers(2**63)) if seed is None else seed)
        self._named, self._newest = 0, -1
        self._ids = self._admit(self._driver.living())
        self.agents = list(self._ids)
        return (
            {agent: self._driver.observe(id) for agent, id in self._ids.items()},
            {agent: {"id": id} for agent, id in self._ids.items()},
        )

    def step(
        self, actions: Mapping[Agent, Any]
    ) -> tuple[
        dict[Agent, Observation],
        dict[Agent, float],
        dict[Agent, bool],
        dict[Agent, bool],
        dict[Agent, Info],
    ]:
        """Each result has every agent that was live before the step, and every newborn."""
        driver, world, before = self._driver, self.world, self._ids
        if strangers := actions.keys() - before.keys():
            raise InputError(f"{next(iter(strangers))!r} is not one of `agents`")
        for agent, action in actions.items():
            if action is not None:
                driver.order(before[agent], action)
        if before or not world.finished:
            driver.advance()
        living, over = driver.living(), world.finished
        ids = before if over else before | self._admit(living)
        alive = frozenset(living)
        survivors = {agent: id for agent, id in ids.items() if id in alive}
        observations = {agent: driver.observe(id, id in alive) for agent, id in ids.items()}
        driver.sensed = {id: driver.sensed[id] for id in survivors.values()}
        rewards = {
            agent: float(driver.reward(driver.sensed[id]))
            for agent, id in survivors.items()
            if agent in before
        }
        self._ids = {} if over else survivors
        self.agents = list(self._ids)
        return (
            observations,
            dict.fromkeys(ids, 0.0) | rewards,
            {agent: agent not in survivors for agent in ids},
            {agent: over and agent in survivors for agent in ids},
            {agent: {"id": id} for agent, id in ids.items()},
        )

    def state(self) -> NDArray[np.float32]:
        """How many of each species are in each cell of a 16 by 16 grid, in rows from the south."""
        return densities(self.world)

    def render(self) -> NDArray[np.uint8] | None:
        return self._driver.render()

    def close(self) -> None:
        self.agents, self._ids = [], {}


gymnasium.register("ecotone/Animal-v0", "ecotone.gym:AnimalEnv")
