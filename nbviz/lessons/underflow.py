"""A message repeated until its float product is 0, while its sum of logs is not."""

import math
from collections.abc import Sequence
from dataclasses import replace

from nbviz.datasets.grid import Grid
from nbviz.evaluation.experiments import float_products, repeated
from nbviz.figures import curves
from nbviz.lessons.classifier import Classifier
from nbviz.model import Explanation
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.scene import Scene, Table
from nbviz.text import escape, numbers, sentences

THOUSAND_WORDS = (
    "With probabilities near 0.01 the float is "
    f"**{numbers.figure(math.prod([0.01] * 1000))}**, and no error is raised."
)


def repeats_slider(once: Explanation) -> Slider:
    """It reaches well past the point where the likeliest class's product becomes 0."""
    each = max(sum(t.times * t.log_likelihood[c] for t in once.terms) for c in once.classes)
    most = min(10 * math.ceil(0.14 * curves.SMALLEST_FLOAT / each), 500) if each < 0 else 10
    grid = Grid(1, most, 1)
    return Slider(
        key="repeats", label="Repeats", default=1.0, grid=grid, limits=(1, 5000), whole=True
    )


def scene(classifier: Classifier, repeats: Slider, label: str) -> Scene:
    once, most = classifier.explain(), int(repeats.grid.high)

    def products(nodes: Sequence[float]) -> list[float]:
        found = float_products(once, label, int(max(nodes)))
        return [found[int(n)] for n in nodes]

    ends = [list(repeated(once, n).log_joint.values()) for n in (1, most)]
    picture = panels.plot(
        curves.underflow(once.classes, ends[0], ends[1], most),
        "Each class’s sum of logs, which falls steadily as the message is repeated",
        panels.rule(repeats),
        reveals=True,
    )
    readout = panels.readout(
        "The joint, worked out both ways",
        (f"Float product, {label}", Table((repeats,), products), "figure"),
        (
            f"Sum of logs, {label}",
            Table.frames(repeats, lambda n: repeated(once, int(n)).log_joint[label]),
            "fixed",
        ),
    )
    return classifier.scene(
        picture,
        controls=[repeats, *classifier.controls.values()],
        factors=[replace(factor, times=repeats) for factor in classifier.factors.values()],
        aside=[readout],
    )


def conclusion(classifier: Classifier, times: int, label: str) -> str:
    once = classifier.explain()
    product, long = float_products(once, label, times)[-1], repeated(once, times)
    words, log = times * sum(term.times for term in once.terms), long.log_joint[label]
    length = f"{words:,} known word{'s' * (words != 1)}"
    start = f"After {length}, the float product for {sentences.bold(label)} is"
    total = f"the sum of logs is {sentences.bold(numbers.fixed(log))}"
    if product == 0 and math.isfinite(log):
        return f"{start} **0**, which is wrong; {total}, and {sentences.verdict(long)}."
    return f"{start} {escape.markdown(numbers.figure(product))}, and {total}."
