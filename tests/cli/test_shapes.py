"""The exporters draw the bodies in shapes/."""

import json
import struct

from support import ROOT, Case

PLANTS = {"grass", "cereal", "bellflower", "bush", "tree"}


def balls_of(piece):
    """Centres that lie in the piece, each with a radius that reaches its surface."""
    if "lump" in piece:
        return [(piece["lump"], max(piece["radii"]))]
    return [(at[:3], max(at[3:], default=0)) for at in piece.get("tube") or piece["sheet"]]


class Shapes(Case):
    def test_an_exported_body_fills_the_space_that_its_file_gives(self):
        files = [path for path in (ROOT / "shapes").iterdir() if path.stem not in PLANTS]
        species = {f"a_{path.stem}": {"count": 1, "body": path.stem} for path in files}
        self.summary(
            self.write("s.json", json.dumps({"species": species})), "--steps=0", "--save=s"
        )
        self.ecotone("export", "s", "--to", "w.glb")
        glb = (self.folder / "w.glb").read_bytes()
        tree = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
        meshes = {mesh["name"]: mesh["primitives"][0]["attributes"] for mesh in tree["meshes"]}
        for path in files:
            box = tree["accessors"][meshes[f"a_{path.stem}"]["POSITION"]]
            pieces = json.loads(path.read_text())["full"]
            balls = [ball for piece in pieces for ball in balls_of(piece)]
            for axis in range(3):
                for sign, end in ((1, "max"), (-1, "min")):
                    with self.subTest(shape=path.stem, axis=axis, end=end):
                        inner = max(sign * at[axis] for at, _ in balls)
                        outer = max(sign * at[axis] + radius for at, radius in balls)
                        self.assertTrue(inner - 1e-4 <= sign * box[end][axis] <= outer + 1e-4)
