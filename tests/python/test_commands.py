"""Studies, the lab and the examples."""

import csv
import gc
import io
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import ecotone
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


def test_a_study_reads_as_pandas_and_r_read_it():
    results = ecotone.study(
        "flocking", vary={"radius": [5, "10 m"]}, replicates=4, steps=20, out="o"
    )
    pd.testing.assert_frame_equal(
        pd.DataFrame(results["summary"]),
        pd.read_csv("o/summary.csv").fillna({"unit": ""}),
        check_dtype=False,
    )
    assert len(results["runs"]["hash"]) == 8

    printed = subprocess.check_output(
        ["Rscript", ROOT / "examples/r/study.R", "o", "radius", "polarisation"], text=True
    )
    in_r = [float(value) for row in list(csv.reader(io.StringIO(printed)))[1:] for value in row]
    ours = pd.DataFrame(results["summary"]).query("outcome == 'polarisation'")
    assert in_r == pytest.approx(
        list(ours[["radius", "mean", "low", "high"]].values.flat), rel=1e-4
    )
    assert Path("study.pdf").read_bytes().startswith(b"%PDF")


def test_results_are_kept_only_when_asked_and_never_overwritten_unasked():
    results = ecotone.run("hunt", time="10 s")
    folder = results.folder
    assert results.run_json["time"] == results["populations"]["time"][-1]
    assert "<svg" in results.report.html
    del results
    gc.collect()
    assert not folder.exists() and not list(Path().iterdir())
    ecotone.run("hunt", steps=0, out="o")
    with pytest.raises(ecotone.InputError, match="already holds"):
        ecotone.run("hunt", steps=0, out="o")


def test_a_notebook_gets_the_whole_lab_in_one_frame():
    page, tags = ecotone.lab("deer"), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(page._repr_html_())
    assert tags == [("iframe", page.html)] and "WebAssembly" in page.html


def test_the_example_analysis():
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/python/alarm.py"], text=True
    )
    sight, smell = map(float, re.findall(r"peaks at ([\d.]+)", printed))
    assert 0 < sight < smell <= 1
    assert Path("alarm.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    assert len(blocks) > 2
    exec("\n".join(blocks), {})


def test_a_columns_type_does_not_depend_on_its_values():
    for results in (ecotone.run("deer", steps=0), ecotone.run("deer", time=90)):
        assert results["measures"]["fear"].dtype == results["events"]["time"].dtype == "float64"
        assert results["events"]["other_id"].dtype == "int64"
