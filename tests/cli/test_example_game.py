"""The example game, playing itself with no display."""

import os
import subprocess

from support import BUILD, Case


class Game(Case):
    def test_it_frightens_opens_streams_and_replays_with_no_file(self):
        env = {
            **os.environ,
            "SDL_VIDEODRIVER": "dummy",
            "TMPDIR": str(self.folder),
            "ASAN_OPTIONS": "detect_leaks=0",
        }
        printed = subprocess.check_output(
            [BUILD / "tests" / "game", "--demo"], cwd=self.folder, env=env, text=True, timeout=120
        )
        said = dict(line.split() for line in printed.splitlines())
        self.assertEqual(said["replayed"], said["hash"])
        self.assertEqual(said["gate"], "open")
        self.assertTrue(12 <= int(said["frights"]) < 200, said)
        self.assertGreaterEqual(min(int(said["parked"]), int(said["returned"])), 3)
        self.assertEqual(list(self.folder.iterdir()), [])
