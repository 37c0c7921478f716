"""Prior × likelihood as areas."""

from functools import partial

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Folds, Lesson, in_the_tables_words
from nbviz.stage import panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Scene
from nbviz.stage.view import View
from nbviz.text import sentences
from nbviz.text.slots import either, phrase, same


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    classifier = Classifier.of_one(data, view, choosing.one(data, options, "Evidence"))
    scene, question = partial(_scene, classifier), classifier.question()
    conclusion = [_words(data), *classifier.worked()]
    return Lesson(options, scene, question, _takeaway(classifier), conclusion, [_folds(data)])


def _scene(classifier: Classifier) -> Scene:
    caption = "Width is the prior and height is the likelihood. The largest area, or joint, wins."
    outcome = classifier.data.target.phrase
    areas = panels.Areas(
        alt=f"A rectangle for each {outcome}, as wide as its prior and as tall as its likelihood",
        caption=caption,
        square=False,
    )
    if len(classifier.features) == 1:
        return classifier.scene(areas, open_prior=True)
    words = classifier.product("The words", classifier.case())
    updates_on_release = [*classifier.controls.values()]
    return classifier.scene(
        areas, open_prior=True, factors=[words], updates_on_release=updates_on_release
    )


def _takeaway(classifier: Classifier) -> str:
    # Under a uniform prior, the largest joint is the largest likelihood.
    unweighted = classifier.model().with_prior("uniform").explain(classifier.case())
    likeliest = sentences.names(unweighted, prior=[1] * len(unweighted.classes))
    winners, start, verdict = (
        sentences.names(classifier.explanation),
        classifier.given,
        classifier.verdict,
    )
    compared = either(
        same(likeliest, winners),
        phrase("{}, {}, which is also where the likelihood is highest.", start, verdict),
        phrase(
            "{}, the likelihood is highest for {}, but with this prior {}.",
            *(start, likeliest, verdict),
        ),
    )
    return either(either(classifier.seen, winners), compared, classifier.takeaway())


def _words(data: Dataset) -> str:
    return (
        f"The **empirical** prior gives each {data.target.phrase} its share of the {data.nouns} in "
        "the table. The **uniform** prior gives all the same share, so that the likelihood alone "
        "decides."
    )


def _folds(data: Dataset) -> Folds:
    return {
        "The verdict does not need the denominator": r"""
The verdict is the class with the largest posterior, which is called the **MAP** (maximum a
posteriori) rule:

$$
\hat{c} = \arg\max_c \frac{P(c)\,P(x \mid c)}{P(x)} = \arg\max_c \; P(c)\,P(x \mid c)
$$

Every class is divided by the same $P(x)$, so dividing cannot change which is largest. It is still
needed for a probability: prior × likelihood is the joint, and the joints do not in general add up
to 1.
""",
        "Where the prior comes from": f"""
Both the prior and the likelihoods are estimates. They assume that the {data.nouns}, the test
{data.noun} among them, were drawn independently from one population. If yours comes from somewhere
with a different mix, set the prior to that mix.
""",
    }
