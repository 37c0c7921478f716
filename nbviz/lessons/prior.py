"""Prior × likelihood as areas."""

from nbviz.lessons.classifier import Classifier
from nbviz.stage import panels
from nbviz.stage.scene import Scene
from nbviz.text import sentences


def scene(classifier: Classifier) -> Scene:
    areas = panels.population(
        "areas",
        "A rectangle for each class, as wide as its prior and as tall as its likelihood",
        "Width is the prior and height is the likelihood. The largest area wins.",
        square=False,
    )
    return classifier.scene(areas, open_prior=True)


def conclusion(classifier: Classifier) -> str:
    explanation = classifier.explain()
    if not explanation.terms or not explanation.winners:
        return classifier.conclusion()
    # Under a uniform prior, the largest joint is the largest likelihood.
    unweighted = classifier.model().with_prior("uniform").explain(classifier.case())
    start, verdict = classifier.observed(explanation), sentences.verdict(explanation)
    if unweighted.winners == explanation.winners:
        return f"{start}, {verdict}, which is also where the likelihood is highest."
    likeliest = sentences.listed(map(sentences.bold, unweighted.winners))
    return f"{start}, the likelihood is highest for {likeliest}, but with this prior {verdict}."
