"""The rows that a map draws, as the browser needs them to judge each under any prior."""

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import FullGaussian
from nbviz.lessons.shared.fitted import full_gaussian
from nbviz.model import Model
from nbviz.stage import panels
from nbviz.stage.controls import Control
from nbviz.stage.scene import Lookup, Panel


@cached_per_dataset
def rows(data: Dataset, across: Column, up: Column, tilted: bool) -> Lookup:
    full = full_gaussian(data, across, up)
    return judged(data, across, up, full if tilted else full.naive)


def judged(data: Dataset, across: Column, up: Column, model: Model | FullGaussian) -> Lookup:
    """Each is x, y, its true class and its log-likelihoods. As a table, they are sent only once."""
    drawn = data.drawn.dropna(subset=[across.name, up.name])
    logs, truth = model.log_likelihood(drawn).round(6), drawn[data.target.name].cat.codes
    xs, ys = drawn[across.name].copy(), drawn[up.name].copy()  # so that the other columns can go
    return Lookup((), lambda: list(zip(xs, ys, truth, logs.tolist(), strict=True)))


def layer(
    data: Dataset, across: Column, up: Column, *controls: Control, tilted: bool = False
) -> Panel:
    return panels.training_points(data, (across, up), rows(data, across, up, tilted), controls)
