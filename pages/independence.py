"""What "naive" assumes, and what goes wrong when it is false."""

from dataclasses import replace

from nbviz.app import ask, blocks, lesson, mount, options, shell
from nbviz.figures import maps
from nbviz.lessons import copies, correlation, ellipses
from nbviz.lessons.classifier import Classifier
from nbviz.text import sentences

VIEWS = {"ellipses": "Upright or tilted", "correlation": "Correlation", "copies": "Count it again"}

data = shell.start("independence")

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS)


def upright_or_tilted() -> None:
    shell.require(data, 2, "numeric")
    with bar:
        across, up = options.pair(data)
    classifier = Classifier.of(data, across, up)

    def conclude() -> None:
        full = ellipses.with_covariance(classifier, across, up)
        naive = sentences.verdict(classifier.explain())
        blocks.takeaway(
            f"With upright ellipses {naive}; with tilted ones {sentences.verdict(full)}."
        )
        blocks.prose(
            "Tilting an ellipse takes a covariance for every pair of features in every class. "
            "With $d$ features a class needs $2d$ parameters if it is naive and $d(d+3)/2$ if not, "
            "which soon calls for more rows than there are."
        )
        blocks.worked(classifier, *maps.full_model(data, across, up).notes, *blocks.sampled(data))

    lesson.teach(ellipses.scene(classifier, across, up), ask.verdict(classifier), conclude)


def pooled_or_within() -> None:
    shell.require(data, 2, "numeric")
    with bar:
        across, up = options.pair(data)
    found = correlation.conclusion(data, across, up)
    prompt = f"Within one {data.target.phrase}, how do the two measurements move?"
    question = ask.Question(prompt, lambda _: found, ["Together", "Opposite ways", "Unrelated"])
    lesson.teach(correlation.scene(data, across, up), question, lambda: blocks.takeaway(found))
    mount.still(correlation.matrices(data, across, up), "matrices")
    blocks.notes([*correlation.left_out(data), *blocks.sampled(data)])
    blocks.take_away()


def count_it_again() -> None:
    with bar:
        column = options.column("by", "Feature", list(data.columns.values()), data.lead[0].name)
    classifier = Classifier.of(data, column)

    def conclude() -> None:
        blocks.takeaway(copies.conclusion(classifier, column))
        explanation = copies.explain(classifier)
        blocks.prose(
            "A copy tells us nothing new, but naive Bayes multiplies it in as if it did, and the "
            "prior counts for less each time. All of this is scored on the training rows. "
            + copies.comparison(data)
        )
        blocks.notes(classifier.notes(explanation))
        times = {column.name: int(copies.COPIES.value)}
        blocks.arithmetic(
            explanation, classifier.observation, lambda: replace(classifier.recipe(), copies=times)
        )

    question = ask.Question(
        "Count one feature ten times. What happens to the model’s confidence?",
        lambda _: copies.tenfold(classifier),
        ["It rises", "It stays", "It falls"],
    )
    lesson.teach(copies.scene(classifier), question, conclude)


{"ellipses": upright_or_tilted, "correlation": pooled_or_within, "copies": count_it_again}[view]()

blocks.fold(
    "Independent given the class",
    r"""
Naive Bayes does not assume that features are independent. It assumes that they are independent
**within each class**:

$$
P(x_1, \dots, x_d \mid c) = P(x_1 \mid c) \times \dots \times P(x_d \mid c)
$$

Two features can be strongly correlated in the pooled data merely because the classes differ in
both, and that breaks nothing. The reverse happens too. A correlation within a class, larger than
chance would give in so many rows, shows that the assumption is false there; a correlation of 0 does
not prove it true.
""",
)
shell.finish()
