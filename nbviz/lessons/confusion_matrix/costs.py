"""What the two errors cost, and the threshold that follows from that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from nbviz import evaluation
from nbviz.evaluation import Scored
from nbviz.lessons.confusion_matrix.scoring import Scoring
from nbviz.lessons.shared.classifier import Classifier
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.controls import Ladder, Slider
from nbviz.stage.scene import Lookup
from nbviz.text import numbers, sentences, slots
from nbviz.text.slots import phrase

RUNGS, LIMITS = (1, 2, 3, 4, 5, 10, 20, 50, 100), (1e-6, 1e9)
FALSE_ALARM = Ladder.of(
    RUNGS, key="cost_fp", label="Cost of a false alarm", default=1, limits=LIMITS
)
MISS = Ladder.of(RUNGS, key="cost_fn", label="Cost of a miss", default=10, limits=LIMITS)
FOLDS = 5
WORDS = (
    "If a case’s posterior is p, raising the alarm loses (1 − p) × the cost of a false alarm on "
    "average, and keeping quiet loses p × the cost of a miss. The two are equal at the **best "
    "threshold**: the first cost ÷ the sum of both. That trusts the posterior, and naive Bayes is "
    "often too sure, so another threshold may cost less on these rows."
)


@dataclass(frozen=True)
class Costs:
    scored: Scored
    held_out: Scored | None
    """The same rows, each scored by a model that did not learn from it, if `scored` is not so."""
    k: int
    threshold: Slider
    false_alarm: Slider
    miss: Slider

    @classmethod
    def of(cls, classifier: Classifier, scoring: Scoring, k: int, threshold: Slider) -> "Costs":
        in_folds = replace(scoring, method="kfold", folds=FOLDS)
        held_out = in_folds.score(classifier) if scoring.method == "training" else None
        sliders = FALSE_ALARM.read(classifier.view), MISS.read(classifier.view)
        return cls(scoring.score(classifier), held_out, k, threshold, *sliders)

    def at_best(self, compute: Callable[[Floats, Floats, Floats], ArrayLike]) -> Lookup:
        """`compute` takes the best threshold and the two costs, for every pair of costs."""

        def table(alarms: Sequence[float], misses: Sequence[float]) -> Floats:
            alarm, miss = (x.ravel() for x in np.meshgrid(alarms, misses, indexing="ij"))
            found = np.moveaxis(np.array(compute(alarm / (alarm + miss), alarm, miss)), -1, 0)
            return found.reshape(len(alarms), len(misses), *found.shape[1:])

        return Lookup((self.false_alarm, self.miss), table, width=3)

    def _cost_at_best(self, scored: Scored) -> Lookup:
        def cost(best: Floats, alarm: Floats, miss: Floats) -> Floats:
            counts = evaluation.threshold_counts(scored, self.k, best)
            return alarm * counts.fp + miss * counts.fn

        return self.at_best(cost)

    def _cost_now(self, scored: Scored) -> Lookup:
        def table(
            cuts: Sequence[float], alarms: Sequence[float], misses: Sequence[float]
        ) -> Floats:
            counts = evaluation.threshold_counts(scored, self.k, cuts)
            of_alarms, of_misses = np.outer(counts.fp, alarms), np.outer(counts.fn, misses)
            return np.asarray(of_alarms[:, :, None] + of_misses[:, None, :])

        return Lookup((self.threshold, self.false_alarm, self.miss), table, width=1)

    @property
    def _best(self) -> Lookup:
        return self.at_best(lambda best, *_: best)

    def readout(self) -> panels.Readout:
        rows = {"": self.scored} | ({", held out": self.held_out} if self.held_out else {})
        items: list[tuple[str, panels.Value, panels.Format]] = [
            ("Best threshold, in theory", self._best, "probability")
        ]
        for which, scored in rows.items():
            items.append((f"Total cost at yours{which}", self._cost_now(scored), "count"))
            items.append((f"Total cost at the best{which}", self._cost_at_best(scored), "count"))
        caption = f"Held out: each row is scored by a model of the others, in {FOLDS} folds."
        alt = "The best threshold, and the total cost of the errors"
        return panels.Readout.of(alt, *items, caption=caption if self.held_out else "")

    def sentence(self) -> str:
        def shown(table: Lookup, style: str) -> str:
            x = table.compute(*([slider.value] for slider in table.by)).item()
            return sentences.bold(slots.shown(getattr(numbers, style)(x), table, style))

        alarm, miss = (slots.escaped(slots.value(cost)) for cost in (self.false_alarm, self.miss))
        return phrase(
            "Its errors cost {}. If the posteriors are right, the best threshold is "
            "{} ÷ ({} + {}) = {}, where these rows’ errors cost {}.",
            shown(self._cost_now(self.scored), "count"),
            *(alarm, alarm, miss),
            shown(self._best, "probability"),
            shown(self._cost_at_best(self.scored), "count"),
        )
