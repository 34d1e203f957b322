"""The R package passes `R CMD check`, and works away from the checkout. Run `make r` first."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ECOTONE_BUILD", ROOT / "build"))
VALLEY = """
library(ecotone)
cat(eco_run("valley", steps = 50)$hash, eco_hash(eco_step(eco_world("valley"), 50)))
"""


class RPackage(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "library").mkdir()
        # No repository is asked for anything.
        (self.folder / "src" / "contrib").mkdir(parents=True)
        (self.folder / "src" / "contrib" / "PACKAGES").touch()
        (self.folder / "profile").write_text(
            f"options(repos = c(CRAN = '{self.folder.as_uri()}'))\n"
        )

    def shell(self, command, **variables):
        own = {"R_LIBS": self.folder / "library", "R_PROFILE_USER": self.folder / "profile"}
        done = subprocess.run(
            ["bash", "-ec", command],
            cwd=self.folder,
            env={**os.environ, **own, **variables},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_check_and_the_manual(self):
        """Building runs the vignette, so the check need not run it again."""
        log = self.shell(
            f"R CMD build '{ROOT}/r'; "
            "R CMD check --no-manual --no-vignettes --library=library ecotone_*.tar.gz",
            ECOTONE_HOME=BUILD,
            _R_CHECK_TESTS_NLINES_="0",
        )
        self.assertRegex(log, r"(?m)^Status: (OK|\d NOTEs?)$")
        self.assertIn("checking R code for possible problems ... OK", log)

        blocks = re.findall(r"```r\n(.*?)```", (ROOT / "docs" / "r.md").read_text(), re.S)
        (self.folder / "page.R").write_text("".join(["options(warn = 2)\n", *blocks]))
        self.assertIn("road_crossing", self.shell("Rscript page.R"))
        self.assertIn("pheromones", self.shell(f"Rscript '{ROOT}/examples/r/alarm.R'"))
        self.assertTrue((self.folder / "alarm.pdf").read_bytes().startswith(b"%PDF"))

    def test_from_a_git_url_it_builds_the_engine_and_runs_valley(self):
        """Given the checkout's own options, it finds the engine in ccache. Otherwise it builds
        without optimising, which is quicker and must give the same hash."""
        self.shell(
            f"""Rscript -e 'remotes::install_git("{ROOT.as_uri()}", subdir = "r", git = "external")'""",
            ECOTONE_HOME="",
            ECOTONE_LAB="no",
            ECOTONE_CMAKE_OPTIONS=os.environ.get(
                "ECOTONE_CMAKE_OPTIONS", "-DCMAKE_BUILD_TYPE=None"
            ),
            CMAKE_BUILD_PARALLEL_LEVEL="1",
        )
        run = json.loads(self.shell(f"'{BUILD}/ecotone' run valley --steps 50 --no-files --json"))
        (self.folder / "job.R").write_text(VALLEY)
        away = f"mount -t tmpfs none '{ROOT}'; test ! -e '{ROOT}/src'; Rscript job.R"
        hashes = self.shell(f"unshare -rm bash -ec {shlex.quote(away)}")
        self.assertEqual(hashes.split(), [run["hash"]] * 2)


if __name__ == "__main__":
    unittest.main()
