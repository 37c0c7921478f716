"""Of all bell curves, the one with the rows' own mean and n-divisor sd makes them most likely."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from contourpy import contour_generator

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.estimates import gaussian_log_likelihood
from nbviz.figures import theme
from nbviz.figures.theme import Figure, Style
from nbviz.lessons.estimates import controls
from nbviz.lessons.estimates.controls import SLIDER_KEYS
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.lesson import Lesson, Question, require
from nbviz.model import Gaussian, Note
from nbviz.model.arithmetic import Floats
from nbviz.model.density import Sample, mean_and_sd
from nbviz.model.working import Normal
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Layer, Lookup, Plot, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences

MOST_LINES = 200
RINGS = (0.01, 0.05, 0.15, 0.3, 0.6, 1.2)
"""How far each lies below the peak, in log-likelihood per row."""
DIVISORS = ("n − 1", "n", "n + 1")


class Bell(Layer):
    """The standard curve, as `heights` at `z`, and a line up to it from each of `values`."""

    mean: Slider
    sd: Slider
    z: Floats
    heights: Floats
    values: Floats
    colour: str


@dataclass(frozen=True, eq=False)
class Measured:
    """One class's values of one measurement."""

    column: Column
    label: str
    best: Normal
    """Its sd divides by n."""
    usual: Normal
    """The model's curve, whose sd divides by n − 1."""
    scale: float
    """For the axes: the sd, or that of all classes if these values are all alike."""
    drawn: Floats

    @property
    def top(self) -> float | None:
        best = self.best
        return float(gaussian_log_likelihood(best, best.mean, best.sd)) if best.sd else None

    def written(self, x: float) -> str:
        """To about a hundredth of the sd or better, however far from 0 the values lie."""
        digits = 4 + max(int(np.log10(max(abs(x) / self.scale, 1))) - 1, 0)
        return f"{numbers.figure(x, min(digits, 10))} {self.column.unit}".strip()


def lesson(data: Dataset, options: Options) -> Lesson:
    columns = require(data, options, 1, "numeric")
    view, which = options.view, options.group("What to fit")
    usual = chosen.first(data, view, columns)[0].name
    column = which.column("by", "Measurement", columns, usual)
    which.resets("value", *SLIDER_KEYS)
    classes = _measured_classes(data, column.name)
    rows = _measure(data, column, which.label("of", "Among", data.target, classes, data.rarest))
    which.resets(*SLIDER_KEYS)
    options.items.append("Drag the point to the peak.")

    mean, sd = _sliders(rows, view)
    prompt = "The best sd divides the sum of squared distances from the mean by what?"
    question = Question.of_choice(prompt, _peak(rows), DIVISORS, "n")
    fit = float(gaussian_log_likelihood(rows.best, mean.value, sd.value))
    takeaway = f"Your curve scores {sentences.bold(numbers.fixed(fit))}. {_peak(rows)}"
    notes = [*choosing.notes(data, view, {column.name: Gaussian()})]
    if len(rows.drawn) < rows.best.n:
        notes += [Note("sampled", f"The lines are a sample. All {rows.best.n:,} values count.")]
    scene = partial(_scene, data, rows, mean, sd)
    return Lesson(options, scene, question, takeaway, [notes], [WORDS + _bessel(rows), FOLDS])


@cached_per_dataset
def _measured_classes(data: Dataset, name: str) -> list[str]:
    sizes = data.rows[name].groupby(data.rows[data.target.name]).count()
    return [c for c in data.classes if sizes.get(c)]


@cached_per_dataset
def _measure(data: Dataset, column: Column, label: str) -> Measured:
    every = data.rows[column.name]
    x = np.sort(every[data.rows[data.target.name] == label].dropna().to_numpy(float))
    best, usual = (mean_and_sd(column.name, Sample(x), ddof) for ddof in (0, 1))
    scale = best.sd or mean_and_sd(column.name, Sample(every.dropna().to_numpy(float)), 0).sd or 1
    drawn = x[np.linspace(0, len(x) - 1, min(len(x), MOST_LINES)).round().astype(int)]
    return Measured(column, label, best, usual, scale, drawn)


def _sliders(rows: Measured, view: View) -> tuple[Slider, Slider]:
    """They start with a curve that is too far left, and too wide."""
    centre, scale, unit = rows.best.mean, rows.scale, rows.column.unit
    reach = max(scale, 1e-13 * abs(centre))  # floats have no finer stops
    means = controls.grid(centre - 2.2 * reach, centre + 1.8 * reach)
    sds, per = controls.grid(0.4 * scale, 2.6 * scale), f" ({unit})" if unit else ""
    left, wide = means.nearest(centre - 1.2 * scale), sds.nearest(1.8 * scale)
    mean = Slider(key="mean", label=f"Mean{per}", default=left, grid=means, unit=unit)
    limits = (sds.step / 1000, sds.step * 1e6)
    sd = Slider(key="sd", label=f"sd{per}", default=wide, grid=sds, unit=unit, limits=limits)
    return mean.read(view), sd.read(view)


def _peak(rows: Measured) -> str:
    best, mean = rows.best, sentences.bold(rows.written(rows.best.mean))
    if rows.top is None:
        alike = "There is only one value" if best.n == 1 else "Every value is the same"
        return f"{alike}, {mean}, so a narrower curve on it always fits better: there is no peak."
    return (
        f"The peak, {sentences.bold(numbers.fixed(rows.top))}, is at the values’ own mean, {mean}, "
        f"and the sd that divides by n, {sentences.bold(rows.written(best.sd))}."
    )


def _bessel(rows: Measured) -> str:
    if rows.top is None:
        return ""
    return escape.markdown(
        f"The other lessons divide by n − 1 = {rows.best.n - 1:,}, as R does, and get "
        f"{rows.written(rows.usual.sd)}. That is not the maximum-likelihood estimate."
    )


def _scene(data: Dataset, rows: Measured, mean: Slider, sd: Slider) -> Scene:
    look, column = theme.style(data.classes.index(rows.label)), rows.column
    subject = f"{rows.label}: {sentences.counted(rows.best.n, data)}"
    z = np.linspace(-5, 5, 201)
    standard = np.exp(gaussian_log_likelihood(Normal(0, 0, 1), z, 1))
    curve = Plot.of(
        _values(rows, look),
        f"A bell curve over the {column.phrase} of {subject}",
        Bell(mean, sd, z.round(2), standard.round(6), np.unique(rows.drawn), look.colour),
        panels.Rule(mean),
        caption=f"{subject}. Each has a line, as tall as its density under your curve.",
    )
    peak = ", and × the best" if rows.best.sd else ""
    surface = Plot.of(
        _surface(rows, mean, sd, look),
        "The log-likelihood for each mean and sd, as contours round its peak",
        panels.Point(mean, sd, "Your mean and sd"),
        caption=f"The dot is your curve{peak}. Curves on one ring fit alike.",
        reveals=True,
    )

    def fits(means: list[float], sds: list[float]) -> Floats:
        logs = gaussian_log_likelihood(rows.best, means, sds)
        return np.where(logs > -1e9, np.maximum(logs, -1e9).round(2), logs)  # to save bytes

    readout = panels.Readout.of(
        "How well this curve fits",
        ("Log-likelihood", Lookup((mean, sd), fits, 1), "fixed"),
        ("At the peak", rows.top, "fixed"),
        caption="The sum of the logs of the lines’ heights.",
    )
    return Scene(
        data.classes, [curve, surface], [mean, sd], layout="pair", aside=[readout], shows_rows=True
    )


def _values(rows: Measured, look: Style) -> Figure:
    x, centre, scale = rows.drawn, rows.best.mean, rows.scale
    reach = 4.2 * max(scale, 1e-13 * abs(centre))
    low, high = min(x[0] - scale / 4, centre - reach), max(x[-1] + scale / 4, centre + reach)
    marker = {"symbol": look.symbol, "color": look.faded(0.6), "size": 8}
    return theme.figure(
        [theme.line(x, np.zeros(len(x)), look.colour, mode="markers", marker=marker)],
        xaxis=theme.axis(rows.column.title, low, high),
        yaxis=theme.axis(f"Density {rows.column.per}", -0.02 / scale, 0.6 / scale, nticks=5),
    )


def _surface(rows: Measured, mean: Slider, sd: Slider, look: Style) -> Figure:
    means, sds, best = mean.stops, sd.stops, rows.best
    logs = gaussian_log_likelihood(best, means, sds).T / best.n
    lines = contour_generator(means, sds, logs).lines
    rings = [np.asarray(ring) for drop in RINGS for ring in lines(logs.max() - drop)]
    traces = [theme.line(ring[:, 0], ring[:, 1], look.colour) for ring in rings]
    if best.sd:
        marker = {"symbol": "x", "color": theme.INK, "size": 9}
        traces.append(theme.line([best.mean], [best.sd], theme.INK, mode="markers", marker=marker))
    return theme.figure(
        traces,
        xaxis=theme.axis(mean.label, mean.grid.low, mean.grid.high),
        yaxis=theme.axis(sd.label, sd.grid.low, sd.grid.high),
    )


WORDS = """
The likelihood of a curve is the product of its heights at all the values, and the
**log-likelihood** is the sum of their logs. A narrow curve is tall in the middle but starves the
values at the edges; a wide one is low everywhere. The best mean and sd (standard deviation) are the
**maximum-likelihood estimates**.
"""
FOLDS = {
    "Why the peak is there": r"""
For $n$ values, and leaving out a constant, the log-likelihood is

$$
-n \log \sigma - \frac{\sum (x_i - \mu)^2}{2\sigma^2}
$$

Whatever $\sigma$ is, the sum of squares is least when $\mu$ is the values’ mean, $\bar x$. The
slope in $\sigma$ is then 0 at

$$
\sigma^2 = \frac{\sum (x_i - \bar x)^2}{n}
$$

Values lie closer to their own mean than to the true one, so on average this variance is too small.
Dividing by $n - 1$ makes the variance unbiased, though not its square root, the sd. scikit-learn’s
`GaussianNB` divides by $n$.
""",
}
