"""One measurement: a curve for each class, and the posterior along the axis."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.lessons.densities import estimates, figure
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words, require
from nbviz.model import KDE, Gaussian
from nbviz.model.arithmetic import Floats
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Control, Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Layer, Lookup, Panel, Plot, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences, slots, working
from nbviz.text.slots import Sentence, either, phrase
from nbviz.text.wording import rewording

VIEWS = {"curves": "Likelihoods", "weighted": "× prior", "window": "Height and area"}
FAMILIES = {"gaussian": "Gaussian", "kde": "KDE"}

WEIGHTED = (
    "Each solid curve is a dotted likelihood times its prior. The dashed line is their "
    "sum, the evidence, and each class’s share of that sum is its posterior."
)


class Shade(Layer):
    """The area under the curve `of` one class, in a window round the test case."""

    log: panels.Value
    at: Control
    width: Control
    of: int


@in_the_tables_words
def lesson(original: Dataset, view: View) -> Lesson:
    data, options = original, Options(view)
    measurements = require(data, options, 1, "numeric")
    shown = options.tabs("view", "View", VIEWS)
    first = chosen.first(data, view, measurements)[0].name
    column = options.column("by", "Of", measurements, first)
    options.resets("width")
    show = options.group("Curves")
    usual_family = "kde" if chosen.family_name(view, column) == "kde" else "gaussian"
    kde = show.tabs("family", "Family", FAMILIES, usual_family) == "kde"
    # A choice is stored as the feature's family, so that other pages follow it.
    show.also(lambda _, new: {"family": None, chosen.FAMILY + column.name: new})
    other = "The Gaussian, dashed" if kde else "The KDE, dashed"
    layers = {"histogram": "Histograms", "other": other, "pooled": "All pooled, dashed"}
    usual = ["histogram"] if shown == "curves" else []
    extras = show.several("show", "Show", layers, usual, widget="ticks")
    data = choosing.ranges(data, show, column)
    if shown == "window" and options.switch("larger", f"In {column.larger.unit}"):
        data = data.in_larger_unit(column.name)
        column = data.columns[column.name]

    classifier = Classifier(data, view, ((column.name, KDE() if kde else Gaussian()),))
    if shown == "window":
        label, width = show.one_class(data, "Shade"), _width(original, column).read(view)
        areas = _area(classifier, width, label)
        scene = partial(_window_scene, classifier, extras, width, label, areas)
        takeaway, prose = _window_takeaway(classifier, width, label, areas), ""
    else:
        scene = partial(curves, classifier, extras, weighted=shown == "weighted")
        takeaway = classifier.takeaway()
        prose = WEIGHTED if shown == "weighted" else _heights(classifier)
    estimated = {"How the mean and variance are worked out": partial(_estimates, data, column)}
    conclusion = [Sentence(_density(data, column, kde)), prose, *classifier.worked()]
    return Lesson(options, scene, classifier.question(), takeaway, conclusion, [estimated, FOLDS])


def _plot(classifier: Classifier, extras: Sequence[str], weighted: bool, *under: Layer) -> Panel:
    ((name, family),) = classifier.features
    data, factor = classifier.data, classifier.factors[name]
    column = data.columns[name]
    return Plot.of(
        figure.backdrop(data, column, family, tuple(sorted(extras)), weighted),
        f"The density of {column.phrase} for each {data.target.phrase}, above the posterior",
        *under,
        panels.Rule(classifier.controls[name]),
        panels.Curves.of(factor, "weighted" if weighted else "likelihood", "x", "y"),
        panels.Curves.of(factor, "posterior", "x", "y2"),
    )


def curves(classifier: Classifier, extras: Sequence[str], weighted: bool) -> Scene:
    return classifier.scene(_plot(classifier, extras, weighted), open_prior=weighted)


def _density(data: Dataset, column: Column, kde: bool) -> str:
    per = escape.markdown(column.per or "per unit")
    curve = (
        "a **kernel density estimate** (KDE), the average of a narrow bell on every value"
        if kde
        else "a **Gaussian**, a bell with the class’s mean and its spread, or standard deviation"
    )
    return rewording(data)(
        f"A **density** says how thickly a class’s {data.nouns} lie along the axis, as "
        f"probability {per}; the area under it is 1. Here each is {curve}."
    )


def _height(classifier: Classifier, label: str) -> str:
    """Plain text: of one class's curve at the test case. Empty if that is not observed."""
    terms, k = classifier.explanation.terms, classifier.data.classes.index(label)
    text = numbers.from_log(terms[0].log_likelihood[label]) if terms else ""
    (factor,) = classifier.factors.values()
    return slots.shown(text, factor.log, "fromLog", index=k)


def _heights(classifier: Classifier) -> str:
    """Where the likelihoods come from, if the measurement was observed."""
    each = (phrase("{} for {}", _height(classifier, c), c) for c in classifier.data.classes)
    found = slots.escaped(slots.listed(each))
    return either(classifier.seen, phrase("Each likelihood is a curve’s height: {}.", found))


def _width(original: Dataset, column: Column) -> Slider:
    """The same widths whichever unit is shown, so that a change of unit changes nothing else."""
    step = float(f"{5 * original.whole_grid(column.name).step / column.scale:.3g}")
    default = float(numbers.exact(original.whole_grid(column.name).step) * 10 / column.scale)
    return Slider(
        key="width",
        label=f"Window width ({column.unit})" if column.unit else "Window width",
        default=default,
        grid=Grid(step, float(f"{20 * step:.6g}"), step),
        limits=(0, 1e100),
        scale=column.scale,
        unit=column.unit,
    )


@cached_per_dataset
def _areas(
    data: Dataset, features: Features, label: str, xs: tuple[float, ...], widths: tuple[float, ...]
) -> Floats:
    """The probability of a window, in one class, for each centre and each width."""
    (likelihood,) = data.model(features).likelihoods.values()
    centre, half = np.meshgrid(xs, np.array(widths) / 2, indexing="ij")
    # Without float noise many windows share their ends, which saves a KDE most of its work.
    low, high = (
        [float(f"{x:.15g}") for x in ends.ravel()] for ends in (centre - half, centre + half)
    )
    areas = likelihood.probability(low, high, [label]).reshape(centre.shape)
    # A bell curve never ends, so a window of any width holds more than 0 and less than 1.
    return np.asarray(np.where(half > 0, areas.clip(1e-300, 1 - 1e-15), 0))


def _area(classifier: Classifier, width: Slider, label: str) -> Lookup:
    (control,) = classifier.controls.values()
    cost = budget.per_row(classifier.model()) // len(classifier.data.classes)
    area = partial(_areas, classifier.data, classifier.features, label)
    return Lookup((control, width), lambda xs, widths: area(tuple(xs), tuple(widths)), 1, cost)


def _window_scene(
    classifier: Classifier, extras: Sequence[str], width: Slider, label: str, areas: Lookup
) -> Scene:
    ((name, control),) = classifier.controls.items()
    factor, k = classifier.factors[name], classifier.data.classes.index(label)
    height = Lookup((control,), lambda xs: classifier.log_densities(name, xs)[:, k], width=1)
    readout = panels.Readout.of(
        f"The height of the {label} curve, and the shaded area",
        (f"Height: density {factor.per}".strip(), height, "fromLog"),
        ("Shaded area: probability", areas, "probability"),
    )
    picture = _plot(classifier, extras, False, Shade(factor.log, control, width, k))
    return classifier.scene(picture, sliders=[width], aside=[readout])


def _window_takeaway(classifier: Classifier, width: Slider, label: str, areas: Lookup) -> str:
    ((name, control),) = classifier.controls.items()
    column, x = classifier.data.columns[name], control.value
    low, high = (slots.weighted_sum((1, control), (half, width)) for half in (-0.5, 0.5))
    area = "" if x is None else numbers.probability(areas.compute([x], [width.value])[0, 0])
    found = phrase(
        "The {} curve’s height is {}{}, which depends on the unit; its probability of {} is the "
        "area, {}, which does not.",
        sentences.bold(label),
        sentences.bold(_height(classifier, label)),
        f" {escape.markdown(column.per)}".rstrip(),
        slots.escaped(phrase("{} to {}", low, sentences.measured(high, column))),
        sentences.bold(slots.shown(area, areas, "probability")),
    )
    return either(classifier.seen, found, classifier.takeaway())


def _estimates(data: Dataset, column: Column) -> str:
    return (
        "The variance $s^2$ divides by $n - 1$. This is **Bessel’s correction**: deviations from "
        "the sample’s own mean come out a little small, and it makes $s^2$ unbiased: right on "
        "average. The maximum-likelihood estimate, which makes these values likeliest, divides by "
        "$n$ instead. The standard deviation $s$ is still slightly biased.\n\n"
        + working.markdown(estimates.mean_and_variance(data, column))
    )


FOLDS = {
    "A density is not a probability": r"""
The likelihood of a measurement is the **height** of the class’s curve there, and not the area of a
tail. For a Gaussian with mean $\mu$ and standard deviation $\sigma$:

$$
f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\!\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)
$$

A height is probability *per unit*, so it can exceed 1, and it changes with the unit. A change of
unit multiplies every class’s height by the same number, which cancels. The posterior is a
probability, since classes are discrete.
""",
    "Gaussian or KDE?": """
A Gaussian is a modelling choice, to be checked against the histogram. The central limit theorem is
about sums and means, and does not make a measurement Gaussian.

A **kernel density estimate** (KDE) puts a narrow bell curve on every value and averages them. It
can follow a skewed or two-humped class, but it needs more rows, and its tails rest on a few.
""",
}
