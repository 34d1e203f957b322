"""Ecotone simulates animals, plants and the people among them.

`World` steps a scenario in this process. `run`, `study` and `lab` do what those commands do.
`ecotone.gym` has environments for reinforcement learning. Units are metres, seconds and radians.
"""

from ._commands import Page, Results, lab, run, study
from ._errors import Error, InputError, RunError
from ._library import VERSION as __version__
from ._model import Model, Parameter, Species, load, loads
from ._types import Table
from ._world import World

__all__ = [
    "Error",
    "InputError",
    "Model",
    "Page",
    "Parameter",
    "Results",
    "RunError",
    "Species",
    "Table",
    "World",
    "__version__",
    "lab",
    "load",
    "loads",
    "run",
    "study",
]
