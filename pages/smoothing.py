"""Never seen is not impossible: the zero count, and α."""

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import smoothing

data = shell.start("smoothing")
shell.require(data, 1, "categorical", "numeric")

with options.row():
    column = options.column(
        "by", "Count", smoothing.choices(data), smoothing.first_with_a_zero(data)
    )
    options.make_way("with", column.name)
    measurements = [c for c in data.of_kind("numeric") if c != column]
    others = (
        options.columns("with", "Along with", measurements, measurements[:2], most=4)
        if measurements
        else []
    )

classifier = smoothing.classifier(data, column, others)


def conclude() -> None:
    blocks.takeaway(smoothing.conclusion(classifier, column))
    blocks.worked(classifier)


lesson.teach(smoothing.scene(classifier, column), ask.verdict(classifier), conclude)

blocks.fold(
    "What α does",
    r"""
Pretend that every category was seen $\alpha$ more times in every class. With $K$ categories, a
class of $n$ rows gains $\alpha K$ in all:

$$
P(\text{category} \mid c) = \frac{\text{count} + \alpha}{n + \alpha K}
$$

$\alpha = 1$ is **Laplace smoothing**. As $\alpha$ grows, every likelihood tends to $1/K$ and the
feature stops counting. The prior is not smoothed.

Whether a zero should be smoothed is a question about the world. A small sample can miss something
rare; some things really cannot happen.
""",
)
blocks.fold(
    "Why R gives another answer",
    "With no smoothing, R’s e1071 puts 0.001 in place of a likelihood of 0 when it predicts, so a "
    "class that is ruled out here survives there. With `threshold = 0` it comes back as NaN, to be "
    "read as 0; the R script under Take it away does that, on the same rows. scikit-learn smooths "
    "with α = 1 unless it is told otherwise.",
)
shell.finish()
