"""A Beta prior on a chance. The peak of its posterior is the smoothed share."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from nbviz.datasets.dataset import Dataset
from nbviz.evaluation.estimates import Tally
from nbviz.figures import theme
from nbviz.lessons.estimates.counted import Counted, choose, number, ratio
from nbviz.lessons.shared.lesson import Lesson, Question
from nbviz.model import Note
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Ladder
from nbviz.stage.options import Options
from nbviz.stage.scene import Layer, Lookup, Plot, Scene
from nbviz.text import escape, numbers, sentences

ALPHAS = (0, 0.1, 0.2, 0.5, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
MOST_STOPS = 80
NOTHING = Tally(0, 0)
TRIANGLE = theme.SHAPES[2][2]


class Powers(Layer):
    """θ^hits × (1 − θ)^misses. Each frame of `shape` is the hits, the misses and the peak."""

    shape: Lookup
    colour: str
    dash: str
    filled: bool


class Spot(Layer):
    at: Lookup
    height: float
    shape: theme.Shape


def lesson(data: Dataset, options: Options) -> Lesson:
    counted = choose(data, options)
    alpha, rows = chosen.smoothing_ladder(options.view, ALPHAS), counted.rows
    label = f"{data.nouns[0].upper()}{data.nouns[1:]} seen"
    seen = Ladder.of_whole("seen", label, _stops(rows), (0, rows), default=rows).read(options.view)
    tally = counted.after(seen.value)
    takeaway = _takeaway(tally, alpha.value)
    peak = tally.plus(alpha.value).peak
    question = Question.of_share("At which θ will the posterior peak?", takeaway, peak)
    notes = [*counted.notes, *_notes(data, counted, seen.value, alpha.value)]
    scene = partial(_scene, data, counted, alpha, seen)
    return Lesson(
        options, scene, question, takeaway, [_weights(tally, alpha.value), notes], [WORDS, FOLDS]
    )


def _stops(rows: int) -> list[int]:
    """The first few rows change the most."""
    if rows <= MOST_STOPS:
        return [*range(rows + 1)]
    return [0, *sorted({round(n) for n in np.geomspace(1, rows, MOST_STOPS)})]


def _beta(tally: Tally) -> str:
    return f"Beta({', '.join(number(x).replace(',', '') for x in tally.beta)})"


def _takeaway(tally: Tally, alpha: float) -> str:
    posterior = tally.plus(alpha)
    prior, after = escape.markdown(_beta(NOTHING.plus(alpha))), escape.markdown(_beta(posterior))
    peak, mean = (sentences.bold(ratio(each)) for each in (posterior, posterior.plus(1)))
    if not tally.total:
        shape = f"peaks at {peak}" if alpha else "is flat, with no peak"
        return f"With nothing counted, the posterior is the prior, {prior}, which {shape}."
    how = f"smoothing with α = {escape.markdown(number(alpha))}" if alpha else "the plain share"
    return (
        f"A {prior} prior gives a {after} posterior. "
        f"Its peak, {peak}, is {how}; its mean is {mean}."
    )


def _weights(tally: Tally, alpha: float) -> str:
    if not alpha or not tally.total:
        return ""
    say = numbers.percent(tally.total / tally.plus(alpha).total, 0)
    return escape.markdown(
        f"The prior adds {number(alpha)} to each side, beside the {number(tally.total)} that were "
        f"counted. So the peak is a weighted average of their share and ½, in which the data has "
        f"{say} of the weight."
    )


def _notes(data: Dataset, counted: Counted, seen: float, alpha: float) -> Iterator[Note]:
    if 0 < seen < counted.rows:
        message = f"The {counted.rows:,} {data.nouns} are seen in one fixed, random order."
        yield Note("shuffled", message)
    if alpha and (k := counted.outcomes) > 2:
        tally = counted.after(seen)
        every = ratio(Tally(tally.hits + alpha, tally.misses + alpha * (k - 1)))
        message = (
            f"Here there are two outcomes: this one, or any other. Adding α to each of the {k:,} "
            f"that the model tells apart gives {every} instead."
        )
        yield Note("more_outcomes", message)


def _scene(data: Dataset, counted: Counted, alpha: Ladder, seen: Ladder) -> Scene:
    def prior(tell: Callable[[Tally], Any]) -> Lookup:
        return Lookup.frames(alpha, lambda a: tell(NOTHING.plus(a)))

    def likelihood(tell: Callable[[Tally], Any]) -> Lookup:
        return Lookup.frames(seen, lambda n: tell(counted.after(n)))

    def posterior(tell: Callable[[Tally], Any]) -> Lookup:
        def compute(alphas: list[float], rows: list[float]) -> list[list[Any]]:
            return [[tell(counted.after(n).plus(a)) for n in rows] for a in alphas]

        return Lookup((alpha, seen), compute, 3)

    def curve(name: str, shape: Lookup, colour: str, dash: str, *, answer: bool = False) -> Layer:
        key = theme.key(name, colour, dash)
        return Powers(shape, colour, dash, filled=answer, legend=[key], reveals=answer)

    def spot(name: str, at: Lookup, height: float, shape: theme.Shape) -> Layer:
        return Spot(at, height, shape, legend=[theme.key(name, shape=shape)], reveals=True)

    colour = theme.style(data.classes.index(counted.label)).colour
    picture = Plot.of(
        theme.figure(
            [theme.line([], [], theme.INK)],  # plotly draws an axis only if a trace uses it
            xaxis=theme.axis("θ", -0.02, 1.02),
            yaxis=theme.percent_axis("Height, as a share of its peak"),
        ),
        "The prior, the likelihood and the posterior of θ",
        curve("Prior", prior(_shape), theme.GREY, theme.DOTTED),
        curve("Likelihood", likelihood(_shape), theme.INK, theme.DASHED),
        curve("Posterior", posterior(_shape), colour, theme.SOLID, answer=True),
        spot("Peak", posterior(lambda t: t.peak), 1, theme.DISC),
        spot("Mean", posterior(lambda t: t.mean), 0, TRIANGLE),
        caption=f"θ is the true share of {counted.things} that {counted.outcome}.",
    )
    given = [panels.Item("Prior", prior(_beta), ""), panels.Item("Counted", likelihood(ratio), "")]
    found = panels.Readout.of(
        "The posterior of θ",
        ("Posterior", posterior(_beta), ""),
        ("Peak (MAP)", posterior(ratio), ""),
        ("Mean", posterior(lambda t: ratio(t.plus(1))), ""),
    )
    aside = [panels.Readout(given, alt="What goes in"), found]
    return Scene(data.classes, [picture], [alpha, seen], aside=aside)


def _shape(tally: Tally) -> list[float]:
    return [tally.hits, tally.misses, tally.peak]


WORDS = r"""
Bayes’ rule works on a parameter too. A **Beta prior**, Beta(α + 1, α + 1), says how plausible each
θ is before any counting. It is not the prior over classes. Multiply it by the likelihood, and the
posterior is another Beta curve. Its peak is the **MAP estimate** (maximum a posteriori), and its
**mean** is the point on which it would balance.
"""
FOLDS = {
    "Why this is smoothing": r"""
A Beta($a$, $b$) density is proportional to $\theta^{a-1}(1 - \theta)^{b-1}$. So the prior is
$\theta^\alpha (1 - \theta)^\alpha$: the likelihood of $\alpha$ imagined rows of each kind. With $k$
of $n$ real ones, the powers add up, and the posterior is proportional to

$$
\theta^{k + \alpha}(1 - \theta)^{n - k + \alpha}
$$

$$
\text{peak} = \frac{k + \alpha}{n + 2\alpha}
$$

$$
\text{mean} = \frac{k + \alpha + 1}{n + 2\alpha + 2}
$$

The mean is smoothing too, with one more. That is why Laplace’s $(k + 1)/(n + 2)$ is both the peak
under Beta(2, 2) and the mean under the flat Beta(1, 1).

With $K$ outcomes, a Dirichlet prior takes the Beta’s place, and the peak is
$(k + \alpha)/(n + K\alpha)$.
""",
}
