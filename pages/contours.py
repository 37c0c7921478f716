"""Two measurements: contours, decision regions, and the test case as a point to drag."""

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import contours
from nbviz.lessons.classifier import Classifier

data = shell.start("contours")
shell.require(data, 2, "numeric")

with options.row():
    across, up = options.pair(data)
    blocks.hint(
        f"Drag the point. Deeper shading is a surer verdict; ringed {data.nouns} get a wrong one."
    )

classifier = Classifier.of(data, across, up)


def conclude() -> None:
    blocks.takeaway(classifier.conclusion())
    blocks.worked(classifier, *blocks.sampled(data))
    blocks.prose(contours.in_logs(classifier.explain()))


lesson.teach(contours.scene(classifier, across, up), ask.verdict(classifier), conclude)

blocks.fold(
    "How to read the map",
    r"""
The curves along the edges are each class’s densities for one measurement. Naive Bayes multiplies
them, as if the two were independent within a class:

$$
f(x, y \mid c) = f(x \mid c) \times f(y \mid c)
$$

That is why the contours are upright ellipses. The thick one holds 50% of the class’s fitted
density, and the thin one 95%. The shading is the class with the largest prior × likelihood, so
dragging the prior moves the borders and leaves the contours where they are.
""",
)
shell.finish()
