"""A study's intervals, against R's on the same runs."""

import subprocess
from pathlib import Path

import ecotone
import pandas as pd
import pytest

SCENARIO = """
params: {p: 0}
world: {duration: 40 s}
species:
  one:
    count: 1
    traits:
      won: if(p > 0, chance(0.6), chance(0.3))
      height: normal(20, 3) + p * normal(2, 1)
      level: if(chance(0.5), 1, -1) + normal(0, 0.2)
      mass: lognormal(4, 0.6)
      litter: floor(3 * sqrt(exponential(1)) + 0.9)
      fuse: exponential(20 s)
      patience: exponential(60 s)
    events: {never: time < 0}
"""
STUDY = """
scenario: s.yaml
design: {conditions: {a: {}, b: {p: 1}}}
replicates: 24
stop_when: time >= most(one, patience)
outcomes:
  won: {final: "most(one, won)"}
  height: {final: "most(one, height)"}
  level: {final: "most(one, level)"}
  mass: {final: "most(one, mass)"}
  litter: {final: "most(one, litter)"}
  never: {events: never}
  gone: {time_until: "time >= most(one, fuse)"}
claims:
  - {claim: height ratio, outcome: height, in: b, against: a, statistic: ratio, at_least: 1}
  - {claim: level spread, outcome: level, in: a, statistic: spread, at_most: 1}
"""


def test_every_method_agrees_with_r():
    Path("s.yaml").write_text(SCENARIO)
    Path("t.yaml").write_text(STUDY)
    results = ecotone.study("t.yaml", out="o")
    script = Path(__file__).with_name("intervals.R")
    lines = subprocess.check_output(["Rscript", script, "o"], text=True).splitlines()
    in_r = {name: [float(v) for v in rest] for name, *rest in (line.split(",") for line in lines)}

    means = pd.DataFrame(results["summary"]).query("condition == 'a'").set_index("outcome")
    effects = pd.DataFrame(results["effects"]).set_index("outcome")
    claims = pd.DataFrame(results["claims"]).set_index("claim")
    curve = pd.DataFrame(results["survival"]).query("condition == 'a'")
    gone = means.loc["gone"]
    assert 0 < gone["cut_short"] < gone["censored"] < 20
    ours = {
        name: means.loc[name, ["mean", "low", "high"]]
        for name in ("won", "height", "never", "mass", "litter")
    }
    ours |= {
        f"{name} change": effects.loc[name, ["difference", "low", "high"]]
        for name in ("won", "height")
    }
    ours |= {name: claims.loc[name, ["estimate", "low", "high"]] for name in claims.index}
    ours |= {"curve times": curve["time"], "curve": curve["waiting"]}
    ours["gone"] = gone[["mean", "low" if gone["mean"] < gone["restricted_to"] / 2 else "high"]]
    assert ours.keys() == in_r.keys()
    for name, values in ours.items():
        assert list(values) == pytest.approx(in_r[name], rel=1e-6, abs=1e-9), name
