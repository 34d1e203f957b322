"""The commands `run` and `export`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ._program import call, scratch_folder
from ._results import Results, produce
from ._types import Place, Settings, Value
from ._world import World


class Run(Results):
    """Has the tables `populations`, `events` and `measures`, and any others that were asked for."""

    @property
    def hash(self) -> str:
        return str(self.run_json["hash"])

    @property
    def seed(self) -> int:
        return int(self.run_json["seed"])


def run(
    scenario: Place | None = None,
    *,
    seed: int | None = None,
    steps: int | None = None,
    time: Value | None = None,
    set: Settings | None = None,
    tracks: int | str | None = None,
    track_species: Sequence[str] | None = None,
    track_columns: Sequence[str] | None = None,
    gis: bool = False,
    profile: bool = False,
    save: Place | None = None,
    load: Place | None = None,
    replay: Place | None = None,
    threads: int | None = None,
    out: Place | None = None,
    force: bool = False,
) -> Run:
    """Runs a file or a shipped scenario. Without `out`, the files last as long as the results do.

    `tracks` is a number of steps, or a time such as "6 h". `save` writes a snapshot, and `load`
    resumes one. `replay` repeats a logged run, and raises `RunError` if it ends with another hash.
    """
    options = dict(locals())
    return produce(Run, "run", [options.pop("scenario")], **options)


def export(
    snapshot: Place | World, to: Place, *, plain_nodes: bool = False, force: bool = False
) -> Path:
    """Writes a world as a .pov, .glb, .csv or .png file, and gives that file's path."""
    with scratch_folder("export") as folder:
        if isinstance(snapshot, World):
            snapshot.save(saved := Path(folder, "world.snapshot"))
            snapshot = saved
        call("export", [snapshot], to=to, plain_nodes=plain_nodes, force=force)
    return Path(to)
