"""What the tests of maps share. Maps are made, and what is written is read, by GDAL's own tools."""

import json
import subprocess

from support import Case

CRS = "EPSG:32632"  # zone 32 of UTM
WEST, SOUTH = 500_000, 5_500_000


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def on_the_map(points):
    """From metres in the world, through lists of any depth."""
    if isinstance(points[0], int | float):
        return [WEST + points[0], SOUTH + points[1]]
    return [on_the_map(each) for each in points]


def world(width, height, **rest):
    return {"crs": CRS, "extent": [WEST, SOUTH, WEST + width, SOUTH + height], **rest}


def middles(rows, side):
    """Those of a grid's cells, row by row from the north-west."""
    return [
        ((column + 0.5) * side, (len(rows) - row - 0.5) * side)
        for row in range(len(rows))
        for column in range(len(rows[0]))
    ]


def flat(rows):
    return [value for row in rows for value in row]


class MapCase(Case):
    def tool(self, *words, given=None):
        words = [str(word) for word in words]
        run = subprocess.run(
            words, cwd=self.folder, input=given, capture_output=True, text=True, check=False
        )
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def transformed(self, points, source, target):
        given = "".join(f"{x!r} {y!r}\n" for x, y in points)
        words = ["gdaltransform", "-output_xy", "-s_srs", source, "-t_srs", target]
        return [tuple(map(float, line.split())) for line in self.tool(*words, given=given).splitlines()]  # fmt: skip

    def grid(self, name, rows, side=10, corner=(WEST, SOUTH)):
        """An ESRI ASCII grid, in which None is no data."""
        head = f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner {corner[0]}\n"
        head += f"yllcorner {corner[1]}\ncellsize {side}\nNODATA_value -99\n"
        lines = (" ".join(str(-99 if value is None else value) for value in row) for row in rows)
        return self.write(name, head + "\n".join(lines) + "\n")

    def raster(self, name, rows, *options, crs=CRS, **where):
        source = self.grid("source.asc", rows, **where)
        self.tool("gdal_translate", *(["-a_srs", crs] if crs else []), *options, source, name)
        (self.folder / source).unlink()
        return name

    def features(self, name, *features, crs=CRS):
        """GeoJSON. Each feature is a type, coordinates and attributes; in the world's metres, if
        the system is the world's."""
        place = on_the_map if crs == CRS else list
        text = {"type": "FeatureCollection"}
        text |= {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
        text["features"] = [
            {"type": "Feature", "properties": own, "geometry": {"type": kind, "coordinates": place(points)}}
            for kind, points, own in features
        ]  # fmt: skip
        return self.write(name, json.dumps(text))

    def scenario(self, text):
        return self.write("s.json", json.dumps(text))

    def measured(self, text, *words, **options):
        return self.summary(self.scenario(text), *words, **options)["measures"]

    def refused(self, text, **options):
        return self.refusal("check", self.scenario({"species": {"a": {}}, **text}), **options)

    def tracked(self, text, *words):
        self.summary(self.scenario(text), "--out=out", "--force", "--tracks=1", *words)
        return self.rows("out/tracks.csv")

    def read_at(self, text, points, *expressions):
        """For each expression, what agents that stand at the points make of it."""
        names = [f"v{i}" for i in range(len(expressions))]
        probe = {"place": {"list": [list(point) for point in points]}, "count": len(points)}
        probe["traits"] = dict.fromkeys(names, 0)
        probe["place"]["with"] = dict(zip(names, expressions, strict=True))
        rows = self.tracked(
            {**text, "species": {"probe": probe}}, "--steps=1", f"--track-columns={','.join(names)}"
        )
        return [[float(row[name]) for row in rows if row["step"] == "0"] for name in names]

    def assert_close(self, got, expected, delta):
        self.assertEqual(len(got), len(expected))
        for i, (one, other) in enumerate(zip(got, expected, strict=True)):
            self.assertAlmostEqual(one, other, delta=delta, msg=f"at {i}")
