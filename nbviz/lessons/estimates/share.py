"""Of all guesses at a chance, the share that was counted makes the rows most likely."""

from functools import partial

import numpy as np

from nbviz.datasets.dataset import Dataset
from nbviz.datasets.grid import Grid
from nbviz.evaluation.estimates import Tally
from nbviz.figures import theme
from nbviz.lessons.estimates import controls
from nbviz.lessons.estimates.counted import Counted, choose, number, ratio
from nbviz.lessons.shared.lesson import Block, Lesson, Question, bold_percent, looked_up
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Plot, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences

DOT_RADIUS = 9
POINTS = 600


def lesson(data: Dataset, options: Options) -> Lesson:
    counted = choose(data, options)
    options.items.append("Drag θ to the top of the curve.")
    theta = _theta(counted.tally, options.view)
    prompt = "Which θ makes these counts most likely?"
    question = Question.of_share(prompt, _peak(counted), counted.tally.peak)
    takeaway = looked_up(theta, lambda x: f"{_guess(counted.tally, x)} {_peak(counted)}".strip())
    conclusion: list[Block] = [looked_up(theta, partial(_working, counted.tally)), [*counted.notes]]
    scene = partial(_scene, data, counted, theta)
    return Lesson(options, scene, question, takeaway, conclusion, [WORDS, FOLDS])


def _theta(tally: Tally, view: View) -> Slider:
    """From 0 to 1, unless the curve would be a needle. It starts on the slope."""
    low, high = max(tally.mean - 6 * tally.sd, 0), min(tally.mean + 6 * tally.sd, 1)
    grid = Grid(0, 1, 0.005) if high - low > 0.25 else controls.grid(low, high)
    start = grid.nearest(tally.mean + (2 if tally.mean <= 0.5 else -2) * tally.sd)
    slider = Slider(
        key="theta", label="A chance to try, θ", default=start, grid=grid, limits=(0, 1)
    )
    return slider.read(view)


def _guess(tally: Tally, theta: float) -> str:
    if not tally.total:
        return ""
    guess, share = escape.markdown(numbers.shortest(theta)), float(tally.share_of_peak(theta))
    if share in (0, 1):
        return f"θ = {guess} makes these counts {'as likely as can be' if share else 'impossible'}."
    return f"θ = {guess} makes these counts {bold_percent(share)} as likely as the best θ does."


def _peak(counted: Counted) -> str:
    if not counted.tally.total:
        return f"There are no {escape.markdown(counted.things)} to count, so every θ fits alike."
    return f"The peak is at the share that was counted, {sentences.bold(ratio(counted.tally))}."


def _working(tally: Tally, theta: float) -> str:
    if not tally.total:
        return ""
    hits, misses, guess = number(tally.hits), number(tally.misses), numbers.shortest(theta)
    height = numbers.from_log(float(tally.log_likelihood(theta)))
    return escape.markdown(
        f"The likelihood multiplies θ for each yes ({hits}) and 1 − θ for each no ({misses}). "
        f"At θ = {guess} that comes to {height}."
    )


def _scene(data: Dataset, counted: Counted, theta: Slider) -> Scene:
    tally, grid, look = counted.tally, theta.grid, theme.style(data.classes.index(counted.label))
    xs = np.union1d(np.linspace(grid.low, grid.high, POINTS), [tally.peak] if tally.total else [])
    shade = {"fill": "tozeroy", "fillcolor": look.faded(0.15)}
    figure = theme.figure(
        [theme.line(xs, tally.share_of_peak(xs), look.colour, 3, **shade)],
        xaxis=theme.axis("θ", grid.low, grid.high),
        yaxis=theme.percent_axis("Likelihood, as a share of its peak"),
    )

    def dot(x: float) -> list[list[float]]:
        return [[x, float(tally.share_of_peak(x)), DOT_RADIUS]] * (grid.low <= x <= grid.high)

    seen = f"{number(tally.hits)} of {number(tally.total)} {counted.things} {counted.outcome}."
    caption = f"{seen} θ (theta) is the chance of that."
    picture = Plot.of(
        figure,
        f"The likelihood of the counts for each θ. {seen}",
        panels.Rule(theta),
        panels.Trail(points=Lookup.frames(theta, dot)),
        caption=caption,
        reveals=True,
    )
    readout = panels.Readout.of(
        "The likelihood at this θ",
        ("Likelihood", Lookup((theta,), tally.log_likelihood, 1), "fromLog"),
        ("Share of the peak", Lookup((theta,), tally.share_of_peak, 1), "percent"),
        caption=f"Likelihood = θ{_power(tally.hits)} × (1 − θ){_power(tally.misses)}",
    )
    cells = [[tally.hits, tally.misses]]
    counts = panels.Grid(cells, ["Yes", "No"], [counted.label], alt=seen, caption=caption)
    return Scene(data.classes, [picture], [theta], aside=[readout], instead=[counts])


def _power(x: float) -> str:
    return str(int(x)).translate(numbers.SUPERSCRIPT) if x.is_integer() else f"^{number(x)}"


WORDS = """
A **parameter** is a number that the model must estimate, as θ is. Here the data stands still and
the guess moves: the curve is the probability of exactly what was seen, for each θ. The guess
at its peak is the **maximum-likelihood estimate**, and that is why the model learns by counting.
"""
FOLDS = {
    "Why the peak is at the share": r"""
With $k$ of $n$, the log of the likelihood is

$$
k \log \theta + (n - k) \log(1 - \theta)
$$

Its slope is $k/\theta - (n - k)/(1 - \theta)$, which is 0 at $\theta = k/n$. If $k$ is 0 or $n$,
the curve climbs all the way to that end, and the estimate calls whatever was never seen
impossible. A prior on θ mends that.

The curve is not a density of θ: its area need not be 1. Allowing for the same counts in any order
would multiply it by a constant, and leave the peak where it is.
""",
}
