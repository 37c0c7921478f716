"""A message repeated until its float product is 0, while its sum of logs is not."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from nbviz.datasets.dataset import Dataset
from nbviz.evaluation.experiments import float_products, repeated
from nbviz.figures import theme
from nbviz.figures.theme import Figure
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import FigureDownloads, Lesson, Question
from nbviz.lessons.spam import message
from nbviz.model import Explanation
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Plot, Scene
from nbviz.text import escape, numbers, sentences

SMALLEST_FLOAT = math.log(math.ulp(0))
THOUSAND_WORDS = (
    "With probabilities near 0.01 the float is "
    f"**{numbers.figure(math.prod([0.01] * 1000))}**, and no error is raised."
)


PROSE = r"""
A float cannot hold a positive number below about $5 \times 10^{-324}$. Once every class’s product
is 0, the posterior is 0 ÷ 0. So programs add logs, and the log of the prior is added like the rest:

$$
\ln \text{joint} = \ln P(c) + \sum_i \ln P(w_i \mid c)
$$

That sum is the log posterior only up to a constant. To get probabilities, subtract the largest
class’s sum from each, exponentiate, and divide by the total.
"""


def lesson(data: Dataset, options: Options) -> Lesson:
    classifier = message.classifier_of(data, options)
    repeats, label = _repeats(classifier.explanation).read(options.view), classifier.data.rarest
    prompt = "Multiply a thousand word probabilities on a computer. What comes out?"
    guesses = ["A tiny number", "Exactly 0", "An error"]
    question = Question.of_choice(prompt, THOUSAND_WORDS, guesses, "Exactly 0")
    takeaway = message.nothing_known(classifier) or _takeaway(classifier, int(repeats.value), label)
    notes = [*classifier.notes(), *message.about(classifier)]
    scene = partial(_scene, classifier, repeats, label)
    return Lesson(options, scene, question, takeaway, [notes, PROSE, FigureDownloads()])


def _repeats(once: Explanation) -> Slider:
    """It reaches well past the point where the likeliest class's product becomes 0."""
    each = max(sum(t.times * t.log_likelihood[c] for t in once.terms) for c in once.classes)
    last = min(10 * math.ceil(0.14 * SMALLEST_FLOAT / each), 500) if -math.inf < each < 0 else 10
    return Slider.counting("repeats", "Repeats", last, most=5000)


def _scene(classifier: Classifier, repeats: Slider, label: str) -> Scene:
    once, most = classifier.explanation, int(repeats.grid.high)

    def products(nodes: Sequence[float]) -> list[float]:
        found = float_products(once, label, int(max(nodes)))
        return [found[int(n)] for n in nodes]

    counts = np.arange(1, most + 1)
    sums = np.array([[*repeated(once, n).log_joint.values()] for n in counts.tolist()])
    picture = Plot.of(
        _figure(once.classes, sums[0], sums[-1], most),
        "Each class’s sum of logs, which falls steadily as the message is repeated",
        panels.Rule(repeats),
        panels.Tips.of(
            counts, None, ("Sums of logs at repeat", counts, "count"), ("", sums, "fixed")
        ),
        caption="Each line is the log of a class’s prior plus the log of every word’s probability.",
        reveals=True,
    )
    readout = panels.Readout.of(
        "The joint, worked out both ways",
        (f"Float product, {label}", Lookup((repeats,), products), "figure"),
        (
            f"Sum of logs, {label}",
            Lookup.frames(repeats, lambda n: repeated(once, int(n)).log_joint[label]),
            "fixed",
        ),
    )
    return classifier.repeated_scene(picture, repeats, readout)


def _takeaway(classifier: Classifier, times: int, label: str) -> str:
    once = classifier.explanation
    product, long = float_products(once, label, times)[-1], repeated(once, times)
    words, log = times * sum(term.times for term in once.terms), long.log_joint[label]
    length = f"{words:,} known word{'s' * (words != 1)}"
    start = f"After {length}, the float product for {sentences.bold(label)} is"
    total = f"the sum of logs is {sentences.bold(numbers.fixed(log))}"
    if product == 0 and math.isfinite(log):
        return f"{start} **0**, which is wrong; {total}, and {sentences.verdict(long)}."
    return f"{start} {escape.markdown(numbers.figure(product))}, and {total}."


def _figure(classes: Sequence[str], first: Floats, last: Floats, most: int) -> Figure:
    """Each class's log joint from 1 to `most` repeats, and the depth at which a float gives 0."""
    lines = [
        theme.line([1, most], ends, look.colour, 3, look.dash, mode="lines+markers")
        | {"marker": {"symbol": look.symbol, "size": 12}, "cliponaxis": False}
        for look, *ends in zip(map(theme.style, range(len(classes))), first, last, strict=True)
    ]
    bottom = 1.05 * min([1.2 * SMALLEST_FLOAT, *filter(math.isfinite, last)])
    zone = {"type": "rect", "x0": 0, "x1": most, "y0": bottom, "y1": SMALLEST_FLOAT}
    shaded = theme.key("Where a float product is 0", theme.SHADE, shape=theme.BLOCK)
    return theme.figure(
        lines,
        [*theme.class_keys(classes, dashed=True), shaded],
        xaxis=theme.axis("Times the message is repeated", 0, most),
        yaxis=theme.axis("Sum of natural logs", bottom, 0),
        shapes=[zone | {"fillcolor": theme.SHADE, "line": {"width": 0}}],
    )
