"""`ecotone selection`, against R's regression and gamma fit on the same steps."""

import subprocess

import ecotone
import pytest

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
    run = ecotone.run(
        "red-deer", set={"hinds": 2}, time="60 day", tracks="6 h", track_species=["deer"], gis=True
    )
    forest = {"forest": {"file": run.file("layer-forest.tif")}}
    fit = ecotone.selection(run, layer=forest, home_range=True, controls=40, runs=0, out="fit")
    terms = fit["coefficients"]
    ours = [fit.json["gamma"]["shape"], fit.aic, *terms["estimate"], *terms["se_within"]]
    assert {*fit["animal_coefficients"]["id"]} == {*fit["steps"]["id"]} == {"0", "1"}
    in_r = subprocess.check_output(["Rscript", "-"], input=SCRIPT, text=True)
    assert ours == pytest.approx([float(line) for line in in_r.split()], rel=1e-4)
