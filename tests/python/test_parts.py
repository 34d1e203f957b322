"""Maps, weather, genes, learning, guides and brains, through a World."""

import math
from pathlib import Path

import ecotone
import numpy as np
import pandas as pd
import pytest

WALKER = """
world: {size: 100, step: 1 s}
species:
  goat:
    count: 2
    place: {point: [10, 10], speed: 0}
    motion: {max_speed: 10}
    brain: {start: graze, graph: {graze: {until: x < 0, then: rest}, rest: {end: true}}}
"""


def test_layers_ground_walls_and_zones():
    text = """
    world: {step: 1 s}
    terrain: {file: ground}
    layers: {soil: {file: soil}}
    zones: {pen: {box: [20, 10], centre: [20, 15]}}
    host: {walls: true}
    species: {vole: {motion: {speed: 0}}}
    """
    ramp, soil = np.tile(np.arange(4.0), (3, 1)), np.arange(12.0).reshape(3, 4)
    world = ecotone.World(ecotone.loads(text, grids={"ground": (ramp, 10), "soil": (soil, 10)}))
    world.add_many("vole", [5, 35, 15], [5, 5, 25])
    assert world.table("vole", "soil")["soil"].tolist() == [0, 3, 9]
    ground = world.ground(20, 15)
    assert (ground.height, ground.east, ground.north) == pytest.approx((1.5, 0.1, 0))
    assert [own[0] for own in world.zones().values()] == ["pen", 20, 15, 20, 10, False]
    world.set_wall(0, (1, 2), (3, 4), opaque=False)
    assert [own[-1] for own in world.walls().values()] == [1, 2, 3, 4, 0, False, True]


def test_weather_from_a_record():
    record = "date,temperature\n2024-05-01 00:00,4\n2024-05-01 12:00,16\n2024-05-02 00:00,4\n"
    text = "{world: {step: 1 h, duration: 1 day}, weather: {file: may.csv}, species: {vole: {count: 1}}}"
    world = ecotone.World(ecotone.loads(text, files={"may.csv": record}))
    world.run(until=12 * 3600)
    assert (world.weather().hour, world.weather().temperature) == (12, 16)
    assert ecotone.World(ecotone.loads(WALKER)).weather() is None


def test_sexes_ages_genes_and_the_pedigree_agree_with_the_files():
    Path("finch.yaml").write_text("""
    world: {size: 100, step: 1 year, duration: 3 year}
    species:
      finch:
        count: 20
        genes: {loci: {loci: 20}}
        traits: {beak: {value: 10, genes: loci, sd: 1, heritability: 0.6}}
        senses: {near: {see: kin, range: 200 m}}
        life: {sexes: true, pedigree: true, cycle: [breed: {mate: near, litter: 1}]}
    """)
    world = ecotone.World("finch.yaml")
    world.run()
    finches = pd.DataFrame(world.table("finch", "female", "age", "beak")).set_index("id")
    run = ecotone.run("finch.yaml", tracks=3, track_columns=["beak"])
    pedigree = pd.DataFrame(run["pedigree"]).set_index("id").sort_index()
    young = pedigree.query("mother >= 0")
    assert run.hash == world.hash and pedigree["father"].dtype == "int64"
    assert (finches["female"] == (pedigree["sex"] == "female")).all()
    assert finches.loc[young["mother"], "female"].all()
    assert finches.loc[young.index, "age"].tolist() == pytest.approx(
        list(world.time - young["time"])
    )
    last = pd.DataFrame(run["tracks"]).query("step == 3").sort_values("id")
    assert last["beak"].tolist() == pytest.approx(finches["beak"].tolist())
    assert world.census("finch")["births"] == world.event_totals()["birth"] == len(young) > 20


def test_what_an_animal_has_learnt_can_be_read():
    text = """
    world: {step: 1 s}
    species:
      tree: {count: 3, place: {point: [5, 5]}}
      dog:
        count: 1
        place: {point: [5, 8]}
        senses:
          view: {see: tree, range: 10 m}
          trees: {remember: true, of: view, same_within: 1 m}
        learns:
          food: {expect: 1, cues: {bell: true}, every: 5 s, learning: 0.5}
    """
    world = ecotone.World(ecotone.loads(text))
    world.run(until=12)
    dog = world.table("dog", "food.bell", "trees.count", "trees.distance")
    assert (dog["trees.count"][0], dog["trees.distance"][0]) == (1, 3)
    before = dog["food.bell"][0]
    world.step(5)
    assert 1 > world.read("dog", "food.bell")[0] == before + 0.5 * (1 - before)


def test_a_guide_tells_in_a_world_what_she_tells_on_a_tour():
    question = "who was Pakal"
    toured = ecotone.tour("heritage", guide="archaeologist", ask=question, time="1 min")
    assert toured[0].question == question and "Pakal" in toured[0].text

    world = ecotone.World("heritage")
    world.choose_guide("archaeologist")
    world.question_guide(question)
    world.run(until=10)
    assert world.stops()[0].lines == toured[0].lines
    assert world.stops()[0].place in world.places()["name"]
    guide = world.guide()
    assert guide.profile == "archaeologist" and guide.id in world.ids(guide.species)
    world.ask_guide(world.model.topics[0])
    with pytest.raises(ecotone.InputError):
        world.ask_guide("wifi")

    (answer,) = ecotone.tour("heritage", interview="spanish", ask=[question])
    assert ecotone.World("heritage").interview("spanish", question).lines == answer.lines
    assert ecotone.World(ecotone.loads(WALKER)).guide() is None


def test_a_function_is_a_brain_and_the_run_replays_without_it():
    world = ecotone.World(ecotone.loads(WALKER), logged=True)
    world.claim("goat", lambda id, own: ecotone.Action(velocity=(own["x"] / 10, 0)))
    world.claim("goat", lambda id, own: ecotone.Action(state="rest"), id=1)
    world.step(2)
    goats = world.table("goat")
    assert goats["x"].tolist() == pytest.approx([12.1, 10])
    assert goats["state"].tolist() == ["graze", "rest"]
    world.save_replay("goats.replay")

    again = ecotone.World.replay("goats.replay")
    again.step(2)
    assert again.replay_end == (2, again.hash) == (2, world.hash)
    assert ecotone.run(replay="goats.replay").hash == world.hash


def test_a_brains_mistake_is_raised_and_the_step_can_be_tried_again():
    world = ecotone.World(ecotone.loads(WALKER))
    for brain, kind, words in [
        (lambda id, own: 1 / 0, ZeroDivisionError, "zero"),
        (lambda id, own: "rest", ecotone.InputError, "Action"),
        (lambda id, own: ecotone.Action("rset"), ecotone.InputError, "did you mean `rest`"),
        (lambda id, own: ecotone.Action(velocity=(math.nan, 0)), ecotone.InputError, "veloc"),
        (lambda id, own: world.remove("goat", id), ecotone.InputError, "mid-step"),
    ]:
        world.claim("goat", brain)
        with pytest.raises(kind, match=words):
            world.step()
    world.claim("goat", None)
    untouched = ecotone.World(world.model)
    world.step(), untouched.step()
    assert world.hash == untouched.hash


def test_reseeding_gives_the_future_that_the_command_line_gives():
    ecotone.run("wolf-sheep", steps=5, save="early.snapshot")
    world = ecotone.World.restore("early.snapshot")
    world.reseed(2**64 - 1)
    world.step(20)
    assert world.seed == 2**64 - 1
    assert world.hash == ecotone.run(load="early.snapshot", steps=20, seed=2**64 - 1).hash
    assert world.hash != ecotone.run(load="early.snapshot", steps=20).hash
