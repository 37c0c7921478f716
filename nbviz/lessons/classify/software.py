"""Why other software says something else: the same sum under four conventions."""

from dataclasses import dataclass, replace
from functools import partial

from nbviz.core.caching import cached_property
from nbviz.datasets.dataset import Dataset
from nbviz.export.code import Recipe
from nbviz.lessons.shared.classifier import MOST_SHOWN, Classifier
from nbviz.lessons.shared.lesson import Lesson, require
from nbviz.model import Gaussian, Note
from nbviz.stage import chosen, panels
from nbviz.stage.controls import FixedPrior, Prior, shares
from nbviz.stage.options import Options
from nbviz.stage.scene import Scene
from nbviz.stage.view import Changes, View
from nbviz.text import numbers, sentences

PROSE = (
    "**Why does my software say something else?**\n"
    "- By hand, rounding a mean or a standard deviation (sd) moves the third figure or so.\n"
    "- R’s e1071 counts every labelled row in the prior, measured or not.\n"
    "- scikit-learn divides the variance by $n$, the maximum-likelihood estimate, where the "
    "others use the unbiased $n - 1$. It also adds a billionth of the largest variance to "
    "all of them, which is left out here and matters only when units differ hugely.\n\n"
    "Under “Download this view”, the R and scikit-learn scripts each print their own row."
)


def default_features(data: Dataset, view: View, tab: str) -> Changes:
    """Its tab opens on the measurements that were chosen for the model."""
    names = [column.name for column in chosen.columns(data, view) if column.kind == "numeric"]
    return {"measure": names[:MOST_SHOWN]} if names and tab == "software" else {}


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 1, "numeric")
    chosen.columns(data, options.view)  # A note names them, so a bad list must get its notice.
    columns = options.columns(
        "measure", "Features", measurements, measurements[:2], most=MOST_SHOWN
    )
    here = Software.gaussian(data, options.view, *columns)
    scene = partial(_scene, here)
    return Lesson(options, scene, here.question(), _takeaway(here), [PROSE, *here.worked()])


@dataclass(frozen=True)
class Software(Classifier):
    """The same sum done four ways. Each counts its own prior from the table."""

    @cached_property
    def prior(self) -> Prior:
        return FixedPrior.of(self.data.counts, "prior").read(self.view)

    @cached_property
    def labelled_counts(self) -> dict[str, int]:
        """Every labelled row, measured or not."""
        labelled = self.data.table[self.data.target.name].value_counts()
        return {label: int(labelled[label]) for label in self.data.classes}

    def _with(self, family: Gaussian) -> "Software":
        return Software(self.data, self.view, tuple((name, family) for name, _ in self.features))

    @cached_property
    def variants(self) -> dict[str, tuple[Classifier, dict[str, int]]]:
        """Each one's likelihoods, and the counts behind its prior."""
        data, counts = self.data, self.data.counts
        rows = sentences.counted(len(data.rows), data)
        labelled = sentences.counted(sum(self.labelled_counts.values()), data)
        return {
            f"Here: {rows}, variance over n − 1": (self, counts),
            "By hand: means and sds to 3 figures": (self._with(Gaussian(digits=3)), counts),
            f"R’s e1071: {labelled} in the prior": (self, self.labelled_counts),
            f"scikit-learn: {rows}, variance over n": (self._with(Gaussian(ddof=0)), counts),
        }

    def recipe(self) -> Recipe:
        """Each library's script gives that library's row."""
        here = super().recipe()
        whole = replace(here, frame=self.data.table, model=None)
        return replace(
            here,
            in_sklearn=Classifier.recipe(self._with(Gaussian(ddof=0))),
            in_r=None if self.labelled_counts == self.data.counts else whole,
        )

    def notes(self) -> list[Note]:
        message = "The prior that you set is not used here: each row counts its own from the table."
        unused = Classifier(self.data, self.view, ()).prior.value != "empirical"
        return [*super().notes(), *([Note("own_prior", message)] if unused else [])]


def _scene(here: Software) -> Scene:
    rows = [
        panels.Verdict(title, [*c.factors.values()], shares([*counts.values()]))
        for title, (c, counts) in here.variants.items()
    ]
    picture = panels.Verdicts(alt="The posterior under four conventions", rows=rows, places=5)
    return here.scene(picture, controls=[*here.controls.values()])


def _takeaway(here: Software) -> str:
    case = here.case()
    found = [c.model().with_prior(counts).explain(case) for c, counts in here.variants.values()]
    label = found[0].winners[0]
    chances = [numbers.posteriors(explanation)[label] for explanation in found]
    low, high = (sentences.bold(numbers.probability(pick(chances), 5)) for pick in (min, max))
    span = f"from {low} to {high}" if low != high else f"{low} every time"
    return f"The same rule gives {sentences.bold(label)} {span}; only the estimates differ."
