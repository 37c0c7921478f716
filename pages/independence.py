"""What "naive" assumes, and what goes wrong when it is false."""

from dataclasses import replace

from nbviz.figures import maps
from nbviz.text import escape, sentences
from nbviz.ui import ask, blocks, lesson, options, shell
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import mount
from nbviz.ui.scenes import independence

VIEWS = {"ellipses": "Upright or tilted", "correlation": "Correlation", "copies": "Count it again"}

data = shell.start("independence")

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS)


def ellipses() -> None:
    shell.require(data, 2, "numeric")
    with bar:
        across, up = options.pair(data)
    classifier = Classifier.of(data, across, up)

    def conclude() -> None:
        full = independence.with_covariance(classifier, across, up)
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

    lesson.teach(independence.ellipses(classifier, across, up), ask.verdict(classifier), conclude)


def correlation() -> None:
    shell.require(data, 2, "numeric")
    with bar:
        across, up = options.pair(data)
    found = independence.correlation_conclusion(data, across, up)
    prompt = f"Within one {data.target.phrase}, how do the two measurements move?"
    question = ask.Question(prompt, lambda _: found, ["Together", "Opposite ways", "Unrelated"])
    lesson.teach(independence.trends(data, across, up), question, lambda: blocks.takeaway(found))
    mount.still(independence.matrices(data, across, up), "matrices")
    blocks.notes([*independence.left_out(data), *blocks.sampled(data)])
    blocks.take_away()


def copies() -> None:
    with bar:
        column = options.column("by", "Feature", list(data.columns.values()), data.lead[0].name)
    classifier = Classifier.of(data, column)

    def conclude() -> None:
        blocks.takeaway(independence.copies_conclusion(classifier, column))
        explanation = independence.copied(classifier)
        (real,) = independence.overcounted(Classifier.of(data, *data.lead), 1)
        names = escape.markdown(sentences.listed(c.phrase for c in data.lead))
        blocks.prose(
            "A copy tells us nothing new, but naive Bayes multiplies it in as if it did, and the "
            f"prior counts for less each time. For comparison, on {names} with no copies, "
            f"{independence.calibration(real)}. All of these are scored on the training rows."
        )
        blocks.notes(classifier.notes(explanation))
        times = {column.name: int(independence.COPIES.value)}
        blocks.arithmetic(
            explanation, classifier.observation, lambda: replace(classifier.recipe(), copies=times)
        )

    question = ask.Question(
        "Count one feature ten times. What happens to the model’s confidence?",
        lambda _: independence.tenfold(classifier),
        ["It rises", "It stays", "It falls"],
    )
    lesson.teach(independence.copies(classifier), question, conclude)


{"ellipses": ellipses, "correlation": correlation, "copies": copies}[view]()

blocks.fold(
    "Independent given the class",
    r"""
Naive Bayes does not assume that features are independent. It assumes that they are independent
**within each class**:

$$
P(x_1, \dots, x_d \mid c) = P(x_1 \mid c) \times \dots \times P(x_d \mid c)
$$

Two features can be strongly correlated in the pooled data only because the classes differ in both,
and that breaks nothing. The reverse happens too. A correlation within a class shows that the
assumption is false there; a correlation of 0 does not prove it true.
""",
)
shell.finish()
