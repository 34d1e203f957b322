"""`ecotone selection`, against R's regression and gamma fit on the same steps."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ECOTONE = [sys.executable, "-m", "ecotone"]
SCRIPT = """
library(survival)
steps <- read.csv("fit/steps.csv")
fit <- clogit(case ~ forest + step_length + log_step_length + turn_cosine + home_xx + home_yy +
  home_xy + strata(stratum), steps, method = "efron", eps = 1e-11)
fixes <- read.csv("fit/fixes.csv")
lengths <- unlist(lapply(split(fixes, fixes$id), function(own) sqrt(diff(own$x)^2 + diff(own$y)^2)))
spread <- log(mean(lengths)) - mean(log(lengths))
shape <- uniroot(function(k) log(k) - digamma(k) - spread, c(0.01, 100), tol = 1e-10)$root
writeLines(format(c(shape, AIC(fit), coef(fit), sqrt(diag(vcov(fit)))), digits = 12))
"""


def test_the_fit_agrees_with_clogit():
    run = "run red-deer --set hinds=2 --time 60day --tracks 6h --track-species deer --gis --out run"
    subprocess.run([*ECOTONE, *run.split()], check=True)
    words = "selection run/tracks.csv --layer forest=run/layer-forest.tif --home-range --out fit"
    subprocess.run([*ECOTONE, *words.split(), "--controls=40", "--runs=0"], check=True)
    fit = json.loads(Path("fit/selection.json").read_text())
    terms = fit["coefficients"].values()
    ours = [fit["gamma"]["shape"], fit["aic"]]
    ours += [term[key] for key in ("estimate", "se_within") for term in terms]
    in_r = subprocess.check_output(["Rscript", "-"], input=SCRIPT, text=True)
    assert ours == pytest.approx([float(line) for line in in_r.split()], rel=1e-4)
