"""How a model is scored: which rows it learns from, and which it is tested on."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import pandas as pd

from nbviz import evaluation
from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset, Features
from nbviz.evaluation import Method, Scored
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import few_scored
from nbviz.model import Note
from nbviz.stage.controls import ChosenPrior
from nbviz.stage.options import Options
from nbviz.text import sentences

METHODS = {"training": "Training rows", "holdout": "Hold-out", "kfold": "k-fold"}


@dataclass(frozen=True)
class Scoring:
    method: Method = "training"
    held_out: int = 10
    """As a percentage."""
    folds: int = 10
    seed: int = 0
    every_row: bool = False
    most: int = sys.maxsize
    """How many rows may be scored."""

    @classmethod
    def choose(cls, data: Dataset, options: Options) -> "Scoring":
        """Offer only the settings that the chosen method has."""
        scoring = cls(cast("Method", options.tabs("method", "Score on", METHODS)))
        if scoring.method == "holdout":
            share = options.whole("held_out", "Held out (%)", scoring.held_out, 1, 99)
            scoring = replace(scoring, held_out=share, seed=options.seed())
        if scoring.method == "kfold":
            folds = options.whole("folds", "Folds", scoring.folds, 2, 20)
            scoring = replace(scoring, folds=folds, seed=options.seed())
        if unmeasured := data.table[data.target.name].count() - len(data.rows):
            label = f"Keep the {unmeasured} unmeasured {data.nouns}"
            scoring = replace(scoring, every_row=options.switch("all", label))
        return scoring

    def affordable(self, rivals: Sequence[Classifier]) -> "Scoring":
        """Within the budget. Models that are compared are scored on the same rows."""
        cost = sum(budget.per_row(each.model()) for each in rivals)
        classes = len(rivals[0].data.classes)
        return replace(self, most=budget.rows(cost, classes * len(rivals)))

    def rows(self, data: Dataset) -> pd.DataFrame:
        return data.table if self.every_row else data.rows

    def score(self, classifier: Classifier) -> Scored:
        return _score(classifier.data, classifier.features, classifier.prior.value, self)

    def describe(self, data: Dataset, scored: Scored) -> str:
        rows = sentences.counted(len(scored.truth), data)
        some = "the " if len(scored.truth) == scored.trained_on else ""
        return {
            "training": f"Scored on {some}{rows} that it learnt from",
            "holdout": f"Learnt from {scored.trained_on:,}, and scored on {rows} held out "
            f"(seed {self.seed})",
            "kfold": f"{rows}, each scored by a model of the other folds "
            f"({min(self.folds, len(scored.truth))} stratified folds, seed {self.seed})",
        }[self.method]


@cached_per_dataset
def _score(data: Dataset, features: Features, prior: ChosenPrior, scoring: Scoring) -> Scored:
    return evaluation.score(
        scoring.rows(data),
        data.target.name,
        dict(features),
        prior=prior,
        method=scoring.method,
        share=scoring.held_out / 100,
        folds=scoring.folds,
        seed=scoring.seed,
        most=scoring.most,
        fitted=None if scoring.every_row else data.model(features),
    )


def notes(classifier: Classifier, *results: Scored) -> Iterator[Note]:
    if classifier.prior.value != "empirical":
        message = "These verdicts use the prior that you set. Reset brings back the empirical one."
        yield Note("own_prior", message)
    yield from choosing.notes(classifier.data, classifier.view, classifier.families())
    yield from choosing.smoothing_notes(classifier.view, classifier.families(), classifier.prior)
    for scored in results:
        yield from few_scored(classifier.data, len(scored.truth))
        yield from sentences.relabelled(classifier.data, scored.notes)
