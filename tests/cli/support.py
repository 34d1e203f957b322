"""What the tests of the command line share."""

import csv
import itertools
import json
import os
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ECOTONE_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "ecotone"

# The sanitizers look for faults in memory and threads, which more seeds of the same code do not show.
SANITIZED = "ECOTONE_SANITIZED" in os.environ
is_long = unittest.skipIf(SANITIZED, "shorter tests take the sanitizers through its code")


def seeds(count):
    return range(min(count, 2) if SANITIZED else count)


def some(cases, every):
    """All of them; or under the sanitizers, one in `every`."""
    return itertools.islice(cases, 0, None, every if SANITIZED else 1)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], {}, ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        for name, value in attrs:
            self.attributes.setdefault(name, []).append(value)

    def handle_data(self, data):
        self.text += data


def png(rows, depth, colour, palette=b""):
    width = 8 * len(rows[0]) // (depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour])

    def chunk(name, body):
        return (
            struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        )

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, len(rows), depth, colour, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
    return (
        b"\x89PNG\r\n\x1a\n"
        + head
        + (chunk(b"PLTE", palette) if palette else b"")
        + data
        + chunk(b"IEND", b"")
    )


def fields_of(data):
    """Reads a snapshot by docs/formats.md."""
    at, fields = 12, {}
    while data[at]:
        end = data.index(0, at)
        kind, count = struct.unpack_from("<cQ", data, end + 1)
        form = f"<{count}{kind.decode()}"
        fields[data[at:end].decode()] = (end + 10, struct.unpack_from(form, data, end + 10))
        at = end + 10 + struct.calcsize(form)
    return fields


def sealed(body):
    return bytes(body) + struct.pack("<I", zlib.crc32(body))


def files_up_to(size):
    """A `preexec_fn` that stands in for a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    program = PROGRAM

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *words, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen(
            [self.program, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            **options,
        )

    def ecotone(self, *words, status=0, **options):
        with self.start(*words, **options) as process:
            out, err = process.communicate()
        if status is not None:
            self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def summary(self, *words, **options):
        files = [] if any(str(word).startswith("--out") for word in words) else ["--no-files"]
        return json.loads(self.ecotone("run", *words, *files, "--json", **options).stdout)

    def refusal(self, *words, **options):
        return self.ecotone(*words, status=2, **options).stderr

    def widths(self):
        names = ["scalar", "sse2", "avx2", "avx512", "neon"]
        runs = [
            self.ecotone("check", "flocking", env={"ECOTONE_SIMD": n}, status=None) for n in names
        ]
        return [name for name, run in zip(names, runs, strict=True) if run.returncode == 0]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        for row in rows:
            self.assertNotIn(None, [*row, *row.values()], f"a ragged row in {name}")
        return rows

    def contents(self, name):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}
