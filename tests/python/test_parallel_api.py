"""SpeciesEnv against the rules of PettingZoo's ParallelEnv, its API test and its wrappers."""

import pickle
import subprocess
import sys
from pathlib import Path

import ecotone
import numpy as np
import pytest
from ecotone.gym import SpeciesEnv

# Ticks take ids too, so those of the voles have gaps.
VOLES = """
world: {size: [160, 80], step: 1 s, duration: 12 s}
species:
  vole:
    count: 10
    colour: "#102030"
    motion: {max_speed: 3}
    brain: {start: feed, graph: {feed: {until: x < 0, then: hide}, hide: {end: true}}}
    life: {breeds: {when: happens(0.3 /s)}, dies: {owl: happens(0.15 /s)}}
  tick: {count: 2, life: {breeds: {when: happens(0.2 /s)}}}
"""


def voles(**options):
    return SpeciesEnv(ecotone.loads(VOLES), "vole", **options)


def play(env, seed):
    """Checks one episode at every step, and gives all that was observed."""
    possible = env.possible_agents  # a wrapper takes this once, when it is made
    observations, infos = env.reset(seed=seed, options={"unknown": 1})
    assert list(observations) == list(infos) == env.agents
    env.action_space(env.agents[0]).seed(0)
    history, gone = [], set()
    while env.agents:
        live = set(env.agents)
        assert env.num_agents == len(live) <= env.max_num_agents == len(possible)
        assert live <= set(possible) and not live & gone
        for agent in live:
            assert env.observation_space(agent) is env.observation_spaces[agent]
            assert env.action_space(agent) is env.action_spaces[agent]
        results = env.step({agent: env.action_space(agent).sample() for agent in env.agents})
        observations, rewards, terminated, truncated, infos = results
        live |= set(env.agents)
        assert all(type(own) is dict and own.keys() == live for own in results)
        assert all(env.observation_space(agent).contains(observations[agent]) for agent in live)
        assert env.state_space.contains(env.state())
        in_the_world = set(env.world.ids("vole"))
        assert all(terminated[agent] is (infos[agent]["id"] not in in_the_world) for agent in live)
        gone |= {agent for agent in live if terminated[agent] or truncated[agent]}
        assert set(env.agents) == live - gone
        history.append({agent: own.tolist() for agent, own in observations.items()})
    assert gone == set(possible)
    return history


@pytest.mark.parametrize("control", ["velocity", "state"])
def test_agents_that_are_born_and_die(control):
    env = voles(control=control)
    founders = list(env.possible_agents)
    for seed in (1, 2):
        assert list(play(env, seed)[0])[:10] == founders
        census = env.world.census("vole")
        assert census["deaths"] > 0 and 10 < env.max_num_agents <= 10 + census["births"]
        assert env.step({}) == ({},) * 5 and env.world.time == 12


def test_with_max_agents_the_names_never_change():
    env, names = voles(max_agents=14), [f"vole_{i}" for i in range(14)]
    assert env.possible_agents == names
    for seed in (1, 2):
        play(env, seed)
        assert env.possible_agents == names and env.world.census("vole")["births"] > 4


def test_a_name_drives_the_animal_that_its_info_gives():
    env = SpeciesEnv("deer", "deer", percepts=["vx"], max_agents=3)
    _, infos = env.reset(seed=1)
    env.step({"deer_1": [0, 0], "deer_2": None})
    deer = env.world.table("deer")
    assert deer["id"][deer["speed"] == 0].tolist() == [infos["deer_1"]["id"]]


def test_a_seed_decides_its_episode_and_the_next():
    one, other = voles(), voles()
    first, second = play(one, 3), play(one, None)
    assert [play(other, 3), play(other, None)] == [first, second] and first != second
    assert play(one, 3) == first


def test_the_state_and_the_picture_lie_the_right_way_up():
    env = voles(render_mode="rgb_array")
    env.reset(seed=1)
    env.world.remove_many("tick", env.world.ids("tick"))
    env.world.move_many("vole", env.agents, 155, 12)
    assert env.state()[0, 2, 15] == env.state().sum() == 10
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((256, 512, 3), np.uint8)
    marked = np.argwhere((picture == [0x10, 0x20, 0x30]).all(2))
    assert marked.mean(0) == pytest.approx([(80 - 12) * 3.2, 155 * 3.2], abs=1)


def test_what_wrappers_ask_before_a_reset():
    env = pickle.loads(pickle.dumps(SpeciesEnv("deer", "deer", percepts=["fear"])))
    assert env.unwrapped is env and str(env) == env.metadata["name"]
    assert env.metadata["render_modes"] == ["rgb_array"] and env.render_mode is env.render() is None
    assert env.max_num_agents == 50 and env.observation_space(env.possible_agents[0]).shape == (1,)
    with pytest.raises(ecotone.InputError, match="reset"):
        env.step({})
    with pytest.raises(ecotone.InputError, match="render mode"):
        voles(render_mode="human")


def test_it_is_a_parallel_env_where_pettingzoo_is_installed():
    Path("pettingzoo.py").write_text("class ParallelEnv: pass")
    script = "import ecotone.gym as g, pettingzoo as p; assert isinstance(g.SpeciesEnv('deer', 'deer'), p.ParallelEnv)"
    subprocess.run([sys.executable, "-c", script], check=True)
