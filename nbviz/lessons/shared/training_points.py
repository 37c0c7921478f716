"""The layers of a map: the rows that it draws, the decision regions, and the test case."""

from collections.abc import Sequence

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import FullGaussian
from nbviz.figures import maps, theme
from nbviz.lessons.shared.classifier import Classifier
from nbviz.model import Model
from nbviz.stage import panels
from nbviz.stage.scene import Layer, Lookup


class Regions(Layer):
    """Where each class wins, from the log densities `across` and `up`."""

    across: panels.Value
    up: panels.Value
    rows: Lookup


class TrainingPoints(Layer):
    """A tooltip for each of `rows`. A press gives its values to the controls with these `keys`."""

    rows: Lookup
    keys: Sequence[str]
    columns: Sequence[tuple[str, str]]
    """The label and the unit of each axis."""
    noun: tuple[str, str]


@cached_per_dataset
def rows(data: Dataset, across: Column, up: Column, tilted: bool) -> Lookup:
    full = maps.full_gaussian(data, across, up)
    return with_likelihoods(data, across, up, full if tilted else full.naive)


def with_likelihoods(
    data: Dataset, across: Column, up: Column, model: Model | FullGaussian
) -> Lookup:
    """Each is x, y, its true class and its log-likelihoods. As a table, they are sent only once."""
    drawn = data.drawn
    for name in (across.name, up.name):
        drawn = drawn[drawn[name].between(data.grid(name).low, data.grid(name).high)]
    logs, truth = model.log_likelihood(drawn).round(6), drawn[data.target.name].cat.codes
    xs, ys = drawn[across.name].copy(), drawn[up.name].copy()  # so that the other columns can go
    return Lookup((), lambda: list(zip(xs, ys, truth, logs.tolist(), strict=True)))


def regions(classifier: Classifier, rows: Lookup) -> Layer:
    across, up = classifier.factors.values()
    return Regions(across.log, up.log, rows, legend=[theme.WRONG_VERDICT], reveals=True)


def layers(classifier: Classifier, rows: Lookup) -> list[Layer]:
    """The test case, and the rows, any of which can take its place."""
    data, (across, up) = classifier.data, classifier.controls.values()
    columns = [(data.columns[name].label, data.columns[name].unit) for name in classifier.controls]
    return [
        panels.Point(across, up, f"The test {data.noun}"),
        TrainingPoints(rows, [across.key, up.key], columns, (data.noun, data.nouns), reveals=True),
    ]
