"""What the tests of populations share."""

import collections

from support import Case

YEAR = 365 * 86400


class Population(Case):
    def run_of(self, text, *words):
        """Leaves its files in `o`."""
        return self.summary(self.write("s.yaml", text), "--out=o", "--force", *words)

    def measures(self, text, *words):
        return self.summary(self.write("s.yaml", text), *words)["measures"]

    def error(self, text):
        return self.refusal("check", self.write("s.yaml", text))

    def series(self, name):
        return [float(row[name] or "nan") for row in self.rows("o/measures.csv")]

    def events(self, kind):
        return [row for row in self.rows("o/events.csv") if row["event"] == kind]

    def frames(self, text, columns, *words):
        """For each step, each agent's values by its id."""
        self.run_of(text, "--tracks=1", f"--track-columns={columns}", *words)
        frames = collections.defaultdict(dict)
        for row in self.rows("o/tracks.csv"):
            values = {name: float(row[name]) for name in ["x", "y", *columns.split(",")]}
            frames[int(row["step"])][int(row["id"])] = values
        return frames

    def assert_share(self, count, total, chance):
        """Within four standard errors."""
        error = (chance * (1 - chance) / total) ** 0.5
        self.assertAlmostEqual(count / total, chance, delta=4 * error)

    def assert_one_hash(self, text, steps):
        """At any width and number of threads, and through a snapshot."""
        path = self.write("s.yaml", text)
        whole = self.summary(path, "--steps", steps, "--threads=2")["hash"]
        other = self.summary(path, "--steps", steps, "--threads=1", env={"ECOTONE_SIMD": "scalar"})
        self.assertEqual(other["hash"], whole)
        self.summary(path, "--steps", steps // 2, "--save=half", "--force")
        self.assertEqual(self.summary("--load=half", "--steps", steps - steps // 2)["hash"], whole)
