"""What a host does, through Python."""

import json
import subprocess
import sys

import ecotone
import numpy as np
import pytest

TEXT = """
world: {step: 0.5 s}
terrain: {file: ground}
host: {walls: true, calls: {shot: 500 m}}
signals: {musk: {}}
measures: {smell: musk.amount}
species:
  tree: {body: {size: 1 m, solid: true}}
  deer:
    senses: {noise: {hear: shot}, herd: {see: kin, range: 20 m}}
    drives: {health: {start: 1}, fear: {jump_to: noise.meaning, when: noise.count}}
    brain: {start: graze, graph: {graze: {pose: graze, end: true}}}
    motion: {speed: 1 m/s}
"""
GROUND = np.arange(50, dtype=float).reshape(5, 10)


def model(text=TEXT):
    return ecotone.loads("like: base", files={"base": text}, grids={"ground": (GROUND, 10)})


def assert_replays(world, tmp_path):
    world.save_replay(tmp_path / "run.replay")
    command = [
        sys.executable,
        "-m",
        "ecotone",
        "run",
        "--replay",
        tmp_path / "run.replay",
        "--no-files",
        "--json",
    ]
    assert json.loads(subprocess.check_output(command))["hash"] == world.hash


def test_a_hosts_whole_run_replays(tmp_path):
    world = ecotone.World(model(), logged=True)
    assert world.size == (100, 50) and (world.heights() == GROUND).all()
    deer, trees = world.add_many("deer", [10, 20, 60], 25), world.add_many("tree", 80, [10, 40])
    world.write("deer", "health", deer[:2], [0.5, 0.25])
    world.write("deer", "heading", deer, np.pi / 2)
    world.call("shot", 1, 1, meaning=4)
    world.exude("musk", 5, 5, 2)
    world.set_heights([[7, 8]], row=1, column=3)
    world.set_wall(0, (5, 0), (5, 50))
    world.set_wall(0, (15, 0), (15, 50))
    world.remove_wall(0)
    world.move_many("tree", trees, 90, [5, 45])
    world.remove_many("tree", trees[0])
    parcel = world.park((50, 0), (100, 50))
    assert world.counts() == {"tree": 0, "deer": 2}
    world.unpark(parcel)
    world.figures("deer")
    world.advance(1.25)

    table, figures = world.table("deer", "health", "fear"), world.figures("deer")
    assert list(table["health"]) == [0.5, 0.25, 1] and list(table["fear"]) == [4] * 3
    assert figures["x"] == pytest.approx([15, 20, 60], abs=0.03)
    assert figures["y"] == pytest.approx([25.75] * 3)
    assert list(figures["id"]) == list(deer) and set(figures["pose"]) == set(figures["state"]) == {
        "graze"
    }
    assert world.measures()["smell"] == pytest.approx(2) and list(world.heights()[1, 3:5]) == [7, 8]
    assert {"herd", "musk"} <= {stroke["label"] for stroke in world.strokes("deer", int(deer[0]))}
    assert_replays(world, tmp_path)


def test_reloading_says_what_it_drops(tmp_path):
    world = ecotone.World(model(), logged=True)
    world.add_many("deer", [10, 20], 25)
    world.step(3)
    before = world.hash
    assert world.reload(model()) == [] and world.hash == before
    assert world.reload(model(TEXT.replace("health: {start: 1}, ", ""))) == ["`health` of `deer`"]
    world.step()
    assert_replays(world, tmp_path)


@pytest.mark.parametrize(
    "call",
    [
        lambda w: w.write("deer", "health", [0, 1], [1, 2, 3]),
        lambda w: w.write("deer", "health", [0.5], 1),
        lambda w: w.write("deer", "health", [-1], 1),
        lambda w: w.write("deer", "health", 0, np.nan),
        lambda w: w.add_many("deer", [1, 2], [1, 2, 3]),
        lambda w: w.set_heights([1, 2]),
        lambda w: w.set_wall(2**32, (0, 0), (1, 1)),
        lambda w: w.unpark(b"nonsense"),
        lambda w: w.step(-1),
    ],
)
def test_bad_input_changes_nothing(call):
    world = ecotone.World(model())
    world.add_many("deer", [10, 20], 25)
    before = world.hash
    with pytest.raises(ecotone.InputError):
        call(world)
    assert world.hash == before
