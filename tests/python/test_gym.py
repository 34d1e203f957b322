"""The environments."""

import ecotone
import gymnasium
import numpy as np
import pytest
from ecotone.gym import AnimalEnv, SpeciesEnv
from gymnasium.utils.env_checker import check_env

CLIFF = """
world: {size: 100, step: 0.5 s, duration: 20 s}
species:
  clock: {count: 1}
  goat:
    count: 3
    period: 1 s
    place: {point: [50, 50], speed: 0}
    motion: {max_speed: 10}
    life: {dies: {fall: x > 75}, breeds: {when: y > 75 and age > 1 s}}
"""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "scenario, species, control",
    [
        ("deer", "deer", "velocity"),
        ("deer", "deer", "state"),
        ("deer", "predator", "state"),
        ("wolf-sheep", "wolf", "velocity"),
        ("warehouse", "mouse", "velocity"),
    ],
)
def test_gymnasiums_checker(scenario, species, control):
    check_env(
        gymnasium.make(
            "ecotone/Animal-v0", scenario=scenario, species=species, control=control
        ).unwrapped
    )


def test_one_animal_is_driven_until_it_dies_or_time_is_up():
    env = AnimalEnv(ecotone.loads(CLIFF), "goat", percepts=["x"], reward=lambda own: own["speed"])
    env.reset(seed=1)
    steps = [env.step([1, 0]) for _ in range(3)]
    assert [(s[0][0], *s[1:4]) for s in steps] == [
        (60, 10, False, False),
        (70, 10, False, False),
        (70, 0, True, False),
    ]
    assert env.world.read("goat", "x").tolist() == [50, 50]
    with pytest.raises(ecotone.InputError, match="reset"):
        env.step([0, 0])
    env.reset()
    assert [env.step([0, 0])[3] for _ in range(20)] == [False] * 19 + [True]


def test_a_whole_species_with_births_and_deaths():
    env = SpeciesEnv(ecotone.loads(CLIFF), "goat", percepts=["x", "y"])
    observations, _ = env.reset(seed=1)
    east, north, idle = env.agents
    for _ in range(3):
        observations, rewards, ended, cut, _ = env.step({east: [1, 0], north: np.array([0, 1])})
    (kid,) = set(env.agents) - {north, idle}
    assert rewards == {east: 0, north: 1, idle: 1, kid: 0}
    assert [id for id in ended if ended[id]] == [east] and not any(cut.values())
    assert observations[kid].tolist() == [50, 80] and observations[idle].tolist() == [50, 50]
    assert all(env.observation_space(id).contains(own) for id, own in observations.items())
    with pytest.raises(ecotone.InputError):
        env.step({east: [0, 0]})


def test_a_mouse_is_driven_indoors_but_not_through_walls():
    env = AnimalEnv("warehouse", "mouse", percepts=["x", "y"], set={"tick": "1 s"})
    start, _ = env.reset(seed=1)
    ends = [[env.step(way)[0] for _ in range(200)][-1] for way in ([1, 0], [-1, 0])]
    assert ends[0][0] > ends[1][0] > 0 and ends[0][0] < env.world.size[0]
    assert ends[0][1] == ends[1][1] == start[1]


def test_every_choice_of_state_takes_hold_though_deer_think_seldom():
    env = AnimalEnv("deer", "deer", control="state", percepts=["state"])
    env.reset(seed=1)
    actions = [1, 2, 5] * 3
    assert [env.step(action)[0][0] for action in actions] == actions
