"""The model whose α is to be chosen, the rows that it learns from, and its scores."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset, Features
from nbviz.evaluation.learning import MOST_SCORED
from nbviz.evaluation.tuning import AlphaCurve, alpha_curve, divide
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import MOST_SHOWN
from nbviz.lessons.shared.lesson import few_scored
from nbviz.model import KDE, Note
from nbviz.model.family import Family
from nbviz.stage import chosen
from nbviz.stage.controls import ChosenPrior, Prior
from nbviz.stage.options import Options
from nbviz.text import sentences

ALPHAS = (*(float(f"{m}e{power}") for power in range(-3, 3) for m in (1, 2, 5)), 1000.0)
USUAL_FEATURES = 8
ROWS_PER_CLASS = 7
"""Training rows to begin with: so few that some counts are 0 by accident."""
MOST_TRAINING = 2000
FIT_COST, LABEL_COST = 35_000, 400
"""What a fit costs for each feature and each label before any row, as numbers worked out."""


@dataclass(frozen=True)
class Trial:
    features: Features
    prior: ChosenPrior
    size: int
    """How many rows it learns from."""
    seed: int
    asked: int
    """How many features were chosen, of which the budget may allow fewer."""

    @classmethod
    def choose(cls, data: Dataset, options: Options, scoring: Options) -> "Trial":
        columns = [*data.columns.values()]
        simple = [c for c in columns if not c.counted and not data.is_unwieldy(c.name)]
        usual = data.lead if data.lead[0].counted else simple[:USUAL_FEATURES] or data.lead
        # α acts on counts, so a measurement is cut at its mean unless its family was chosen.
        cut = {c.name for c in data.of_kind("numeric") if not c.counted}
        used = choosing.features(data, options, "Classify with", usual, cut)
        varied = [c for c in used[:MOST_SHOWN] if len(chosen.families(c)) > 1 and not c.counted]
        choosing.families(options, varied, cut)
        features = chosen.features(data, options.view, used, 0, cut)
        rows, least = len(data.rows), len(data.classes)
        most = min(rows - 1, MOST_TRAINING)
        few = max(min(max(ROWS_PER_CLASS * least, rows // 20), rows // 2, most), least)
        size = scoring.whole("train", "Rows to learn from", few, least, most)
        seed = scoring.seed()
        prior = Prior.of(data.counts, "prior").read(options.view).value
        return cls(features, prior, size, seed, len(features)).affordable(data)

    def held_out(self, data: Dataset) -> int:
        return min(len(data.rows) - self.size, MOST_SCORED)

    def affordable(self, data: Dataset) -> "Trial":
        """Each α is a whole fit, so a very large model keeps only its first features."""
        scored, classes = min(self.size, MOST_SCORED) + self.held_out(data), len(data.classes)

        def cost(name: str, family: Family) -> int:
            labelled = data.columns[name].kind == "categorical"
            labels = data.rows[name].cat.categories.size if labelled else 0
            each = self.size if isinstance(family, KDE) else classes
            return len(ALPHAS) * (FIT_COST + labels * (LABEL_COST + classes) + scored * each)

        spent = accumulate(cost(*feature) for feature in self.features)
        kept = next((n for n, total in enumerate(spent) if total > budget.WORKED), self.asked)
        return replace(self, features=self.features[: max(kept, 1)])

    def notes(self, data: Dataset) -> Iterator[Note]:
        if self.prior != "empirical":
            message = (
                "These scores use the prior that you set. Reset brings back the empirical one."
            )
            yield Note("own_prior", message)
        if len(self.features) < self.asked:
            kept = f"the first {len(self.features):,} of the {self.asked:,} features"
            yield Note("fewer_features", f"To keep it quick, this model has only {kept}.")
        if cut := [data.columns[n].phrase for n, f in self.features if f.threshold is not None]:
            names = sentences.listed(cut) if len(cut) <= USUAL_FEATURES else f"{len(cut)} features"
            message = f"α acts on counts. For {names}, what is counted is above the mean or not."
            yield Note("cut_at_the_mean", message)
        if any(family.observes in ("words", "count") for _, family in self.features):
            yield Note("words", "Here α smooths the words too. Other lessons give them α = 1.")
        if max(self.size, len(data.rows) - self.size) > MOST_SCORED:
            yield Note("sampled", f"Each score is measured on at most {MOST_SCORED:,} rows.")
        yield from few_scored(data, self.held_out(data))
        for note in sentences.relabelled(data, scores(data, self, ALPHAS).notes[:USUAL_FEATURES]):
            yield Note(note.code, f"In training: {note.message}")


@cached_per_dataset
def scores(data: Dataset, trial: Trial, alphas: tuple[float, ...]) -> AlphaCurve:
    target = data.target.name
    split = divide(np.asarray(data.rows[target].cat.codes, np.intp), trial.size, trial.seed)
    return alpha_curve(data.rows, target, dict(trial.features), split, alphas, trial.prior)
