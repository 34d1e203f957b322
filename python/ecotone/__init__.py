"""Ecotone simulates animals, plants and the people among them.

`World` steps a scenario in this process. `run`, `study`, `measure`, `fit` and the other functions
do what the commands of those names do, and take their options as keywords. `ecotone.gym` has
environments for reinforcement learning. Units are metres, seconds and radians.
"""

from ._brains import Action
from ._errors import Error, InputError, RunError
from ._fitting import CompareOptions, Comparison, Fit, compare, fit
from ._guides import Guide, Line, Stop, tour
from ._library import VERSION as __version__
from ._model import Model, Parameter, Species, load, loads
from ._results import Page, ResultFile, Results
from ._rodents import Infestation, Plan, catches, place
from ._runs import Run, export, run
from ._scenarios import check, describe, lab, new, reference, schema, shipped
from ._studies import StudyOptions, merge, show_run, study
from ._surroundings import Ground, Weather
from ._tracks import Measurement, Selection, TrackOptions, measure, selection
from ._types import Table
from ._world import World

__all__ = [
    "Action",
    "CompareOptions",
    "Comparison",
    "Error",
    "Fit",
    "Ground",
    "Guide",
    "Infestation",
    "InputError",
    "Line",
    "Measurement",
    "Model",
    "Page",
    "Parameter",
    "Plan",
    "ResultFile",
    "Results",
    "Run",
    "RunError",
    "Selection",
    "Species",
    "Stop",
    "StudyOptions",
    "Table",
    "TrackOptions",
    "Weather",
    "World",
    "__version__",
    "catches",
    "check",
    "compare",
    "describe",
    "export",
    "fit",
    "lab",
    "load",
    "loads",
    "measure",
    "merge",
    "new",
    "place",
    "reference",
    "run",
    "schema",
    "selection",
    "shipped",
    "show_run",
    "study",
    "tour",
]
