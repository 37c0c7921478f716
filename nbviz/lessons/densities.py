"""One measurement: a curve for each class, and the posterior along the axis."""

from collections.abc import Sequence

import numpy as np

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.datasets.memo import remembered
from nbviz.figures import densities
from nbviz.lessons.classifier import Classifier
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.scene import Panel, Scene, Table
from nbviz.text import escape, numbers, sentences


def _plot(classifier: Classifier, extras: Sequence[str], weighted: bool, *under: Panel) -> Panel:
    ((name, family),) = classifier.features
    data, factor = classifier.data, classifier.factors[name]
    column = data.columns[name]
    return panels.plot(
        densities.backdrop(data, column, family, tuple(sorted(extras)), weighted),
        f"The density of {column.phrase} for each {data.target.phrase}, above the posterior",
        *under,
        panels.rule(classifier.controls[name]),
        panels.curves(factor, "weighted" if weighted else "likelihood"),
        panels.curves(factor, "posterior"),
    )


def scene(classifier: Classifier, extras: Sequence[str], weighted: bool) -> Scene:
    return classifier.scene(_plot(classifier, extras, weighted), open_prior=True)


def heights(classifier: Classifier) -> str:
    """Where the likelihoods come from, if the measurement was observed."""
    if not (terms := classifier.explain().terms):
        return ""
    found = (f"{numbers.from_log(log)} for {c}" for c, log in terms[0].log_likelihood.items())
    return f"Each likelihood is a curve’s height: {escape.markdown(sentences.listed(found))}."


def width_slider(original: Dataset, column: Column) -> Slider:
    """The same widths whichever unit is shown, so that a change of unit changes nothing else."""
    step = float(f"{5 * original.grid(column.name).step / column.scale:.3g}")
    default = float(numbers.exact(original.grid(column.name).step) * 10 / column.scale)
    return Slider(
        key="width",
        label=f"Window width ({column.unit})" if column.unit else "Window width",
        default=default,
        grid=Grid(step, float(f"{20 * step:.6g}"), step),
        limits=(0, 1e100),
        scale=column.scale,
        unit=column.unit,
    )


@remembered
def _areas(
    data: Dataset, features: Features, xs: tuple[float, ...], widths: tuple[float, ...]
) -> Floats:
    """The probability of a window, for each centre, each width and each class."""
    (likelihood,) = data.model(features).likelihoods.values()
    centre, half = np.meshgrid(xs, np.array(widths) / 2, indexing="ij")
    # Without float noise many windows share their ends, which saves a KDE most of its work.
    low, high = (
        [float(f"{x:.15g}") for x in ends.ravel()] for ends in (centre - half, centre + half)
    )
    areas = likelihood.probability(low, high).reshape(*centre.shape, -1)
    # A bell curve never ends, so a window of any width holds more than 0 and less than 1.
    return np.asarray(np.where(half[..., None] > 0, areas.clip(1e-300, 1 - 1e-15), 0))


def _window(
    classifier: Classifier, label: str, xs: Sequence[float], widths: Sequence[float]
) -> Floats:
    areas = _areas(classifier.data, classifier.features, tuple(xs), tuple(widths))
    return areas[..., classifier.data.classes.index(label)]


def window_scene(classifier: Classifier, extras: Sequence[str], width: Slider, label: str) -> Scene:
    ((name, control),) = classifier.controls.items()
    factor, k = classifier.factors[name], classifier.data.classes.index(label)
    height = Table((control,), lambda xs: classifier.log_densities(name, xs)[:, k])
    areas = Table((control, width), lambda xs, widths: _window(classifier, label, xs, widths))
    readout = panels.readout(
        f"The height of the {label} curve, and the shaded area",
        (f"Height: {factor.measure}", height, "fromLog"),
        ("Shaded area: probability", areas, "probability"),
    )
    picture = _plot(classifier, extras, False, panels.shade(factor, width, k))
    return classifier.scene(picture, sliders=[width], aside=[readout])


def window_conclusion(classifier: Classifier, width: Slider, label: str) -> str:
    ((name, x),) = classifier.case().items()
    if x is None:
        return classifier.conclusion()
    column, half = classifier.data.columns[name], width.value / 2
    low, high = (float(f"{end:.12g}") for end in (x - half, x + half))
    height = numbers.from_log(classifier.explain().terms[0].log_likelihood[label])
    area = numbers.probability(_window(classifier, label, [x], [width.value])[0, 0])
    per = f" {escape.markdown(column.per)}".rstrip()
    span = escape.markdown(f"{numbers.value(low)} to {sentences.measured(high, column)}")
    return (
        f"The {sentences.bold(label)} curve’s height is {sentences.bold(height)}{per}, which "
        f"depends on the unit; its probability of {span} is the area, {sentences.bold(area)}, "
        "which does not."
    )
