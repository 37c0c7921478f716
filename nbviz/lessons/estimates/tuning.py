"""The training and held-out scores against α, on a log axis."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from nbviz.datasets.dataset import Dataset
from nbviz.evaluation.tuning import Scores
from nbviz.figures import theme
from nbviz.figures.theme import Figure
from nbviz.lessons.estimates.trial import ALPHAS, Trial, scores
from nbviz.lessons.shared.lesson import Block, Lesson, Question, bold_percent, looked_up
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Ladder
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Plot, Scene
from nbviz.text import escape, numbers, sentences
from nbviz.text.slots import phrase

SCORES = {"probability": "Probability of the truth", "accuracy": "Accuracy"}
GUESSES = (ALPHAS[0], 1, ALPHAS[-1])
DOT_RADIUS = 7
BEST = theme.SHAPES[3]

ScoresAt = Callable[[float], tuple[float, float]]
"""The training and the held-out score at one α."""


def lesson(data: Dataset, options: Options) -> Lesson:
    if len(data.rows) == len(data.classes):
        return _nothing_to_hold_out(data, options)
    features, scoring = options.group("Features"), options.group("Scoring")
    score = scoring.menu("score", "Score", SCORES)
    trial = Trial.choose(data, features, scoring)
    alpha = chosen.smoothing_ladder(options.view, ALPHAS)
    curve: Scores = getattr(scores(data, trial, ALPHAS), score)

    def at(a: float) -> tuple[float, float]:
        tried = ALPHAS if a in ALPHAS else (a,)
        found: Scores = getattr(scores(data, trial, tried), score)
        return float(found.training[tried.index(a)]), float(found.held_out[tried.index(a)])

    def scored(a: float) -> str:
        own, held = (bold_percent(score, 1) for score in at(a))
        return f"At α = {_value(a)} it scores {own} in training and {held} held out."

    takeaway = phrase("{} {}", looked_up(alpha, scored), _best(trial, curve))
    tried = {a: at(a)[1] for a in GUESSES}
    each = sentences.listed(f"{bold_percent(p, 1)} at α = {_value(a)}" for a, p in tried.items())
    question = Question.of_choice(
        f"Which α scores best on {escape.markdown(data.nouns)} that were held out?",
        f"They score {each}.",
        [numbers.value(a) for a in GUESSES],
        *(numbers.value(a) for a in GUESSES if tried[a] == max(tried.values())),
    )
    scene = partial(_scene, data, trial, score, curve, alpha, at)
    more: list[Block] = [[*trial.notes(data)], WORDS, _selection_bias(curve), FOLDS]
    return Lesson(options, scene, question, takeaway, more=more)


def _nothing_to_hold_out(data: Dataset, options: Options) -> Lesson:
    why = "Each class has only one row, so none can be held out to choose α on."
    sizes = panels.Readout.of(
        "The table", ("Rows", len(data.rows), "count"), ("Classes", len(data.classes), "count")
    )
    question = Question.of_share("What share of these rows can be held out?", why, 0)
    return Lesson(options, partial(Scene, data.classes, [sizes]), question, why)


def _value(alpha: float) -> str:
    return escape.markdown(numbers.value(alpha))


def _best(trial: Trial, curve: Scores) -> str:
    best = [ALPHAS[i] for i in curve.best]
    if all(family.observes == "measurement" for _, family in trial.features):
        return "This model counts nothing, so α changes nothing."
    if len(best) == len(ALPHAS):
        return "Held out, every α on the curve scores the same."
    top = f"The curve’s best held-out score, {bold_percent(curve.held_out.max(), 1)},"
    first = _value(best[0])
    if best[1:]:
        return f"{top} is shared by {len(best)} values of α, from {first} to {_value(best[-1])}."
    end = {ALPHAS[0]: ", the smallest tried", ALPHAS[-1]: ", the largest tried"}.get(best[0], "")
    return f"{top} is at **α = {first}**{end}."


def _selection_bias(curve: Scores) -> str:
    if not curve.halves.size:
        return BIAS
    own, swapped = map(bold_percent, curve.hope())
    found = (
        f"{own} either way"
        if own == swapped
        else f"{own} with its own α, and {swapped} with the other half’s"
    )
    return (
        f"{BIAS}To see how much, cut the held-out rows in two, and let each half choose an α. Over "
        f"{len(curve.halves)} random cuts, a half averages {found}."
    )


def _scene(
    data: Dataset, trial: Trial, score: str, curve: Scores, alpha: Ladder, at: ScoresAt
) -> Scene:
    def dots(a: float) -> list[list[float]]:
        on_the_axis = ALPHAS[0] <= a <= ALPHAS[-1]
        return [[math.log10(a), y, DOT_RADIUS] for y in at(a) if on_the_axis]

    train, held = sentences.counted(trial.size, data), trial.held_out(data)
    picture = Plot.of(
        _figure(curve, SCORES[score]),
        "The training and held-out scores against α, on a log axis",
        panels.Rule(alpha, type="logRule"),
        panels.Trail(points=Lookup.frames(alpha, dots)),
        panels.Tips.of(
            np.log10(ALPHAS),
            None,
            ("At α =", ALPHAS, "value"),
            ("Training", curve.training, "percent"),
            ("Held out", curve.held_out, "percent"),
        ),
        caption=f"The model learns from {train}, of every kind. Held out: {held:,} more.",
        reveals=True,
    )

    def written(which: int) -> Lookup:
        return Lookup.frames(alpha, lambda a: numbers.percent(at(a)[which], 1))

    readout = panels.Readout.of(
        "The scores at this α",
        ("Training", written(0), ""),
        ("Held out", written(1), ""),
        caption=MEANINGS[score],
    )
    return Scene(data.classes, [picture], [alpha], aside=[readout])


def _figure(curve: Scores, title: str) -> Figure:
    x, (symbol, _, shape) = np.log10(ALPHAS), BEST
    lines = [("Training", curve.training, theme.DOTTED), ("Held out", curve.held_out, theme.SOLID)]
    traces = [theme.line(x, y, theme.INK, 3, dash) for _, y, dash in lines]
    keys = [theme.key(name, dash=dash) for name, _, dash in lines]
    if len(best := curve.best) < len(ALPHAS):
        marker = {"symbol": f"{symbol}-open", "color": theme.INK, "size": 16, "line": {"width": 2}}
        traces += [
            theme.line(x[best], curve.held_out[best], theme.INK, mode="markers", marker=marker)
        ]
        keys += [theme.Key(label="Best held out", colour=theme.INK, shape=shape, hollow=True)]
    both = np.concatenate([curve.training, curve.held_out])
    low, high = max(both.min() - 0.05, -0.02), min(both.max() + 0.05, 1.02)
    ticks = {"tickvals": x[::3].tolist(), "ticktext": [*map(numbers.value, ALPHAS[::3])]}
    return theme.figure(
        traces,
        keys,
        xaxis=theme.axis("α, on a log axis", x[0] - 0.2, x[-1] + 0.3, **ticks),
        yaxis=theme.axis(title, float(low), float(high), tickformat=".0%"),
    )


MEANINGS = {
    "probability": "The posterior that the true answer gets, as a geometric mean over the rows.",
    "accuracy": "The share of verdicts that are right. It moves only when one flips.",
}
WORDS = """
A tiny α trusts every count, even a 0 that was an accident, and a huge one drowns them all. The
training rows hold no surprises, so they tend to favour too little. Choose on **held-out** rows,
which the model did not learn from.
"""
BIAS = """
The best held-out score is then a little hopeful: α was picked for doing well on those very rows,
luck included.
"""
FOLDS = {
    "Why a geometric mean": """
A **geometric mean** averages the logs, and then undoes the log. So one confident mistake costs a
great deal, and a single probability of 0 makes the score 0. Minus its log is the **log loss**.
Accuracy, under Scoring, sees only which class wins, and so often misses the harm of a tiny α.
""",
    "An honest score": """
α is a **hyperparameter**: it is set before the fit, and not found by it. Rows that are used to
choose it are called a **validation set**. For a score to report, keep back a third part, the **test
set**, and use it once, after every choice is made.

With few rows, the best α depends on which were drawn: try another **seed** under Scoring. k-fold
cross-validation steadies the choice, by holding out each part in turn.
""",
}
