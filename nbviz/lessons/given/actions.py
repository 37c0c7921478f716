"""Weighing actions by their expected losses. The most probable class is not always the best bet."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from nbviz.core.caching import cached_property
from nbviz.lessons.shared.lesson import Mark, Question
from nbviz.model import Explanation
from nbviz.model.arithmetic import TIE, Number
from nbviz.stage import panels
from nbviz.text import escape, numbers, sentences, slots, working
from nbviz.text.slots import either, phrase

WORDS = (
    "An action’s **expected loss** is its loss in each class × that class’s posterior, added up. "
    "The best action has the least, so a rare class that is costly to miss can decide it."
)
MOST_PROBABLE = "Most probable class acted on"


@dataclass(frozen=True)
class Actions:
    explanation: Explanation
    losses: Mapping[str, Mapping[str, Fraction]]

    @cached_property
    def expected(self) -> dict[str, Number]:
        """Empty if there is no posterior. Gains and losses that cancel leave no float's noise."""
        found = self.explanation.expected_loss(self.losses) or {}
        return {
            action: x if abs(float(x)) > self._noise(action) else 0 * x
            for action, x in found.items()
        }

    def _noise(self, action: str) -> float:
        posterior = self.explanation.posterior or {}
        return TIE * sum(abs(float(p * self.losses[action][c])) for c, p in posterior.items())

    @cached_property
    def best(self) -> list[str]:
        least = min(self.expected.values(), default=0)
        return [action for action, x in self.expected.items() if x - least <= self._noise(action)]

    def _least(self, *actions: str, named: bool = False) -> panels.LeastLoss:
        rows = [[*map(float, self.losses[action].values())] for action in actions]
        return panels.LeastLoss(rows, actions if named else ())

    def readout(self) -> panels.Readout:
        return panels.Readout.of(
            "Each action’s expected loss, and the best action",
            *((action, self._least(action), "figure") for action in self.losses),
            ("Best action", self._least(*self.losses, named=True), ""),
            caption="Expected loss",
        )

    def table(self) -> panels.Grid:
        """To reason from, while the answer is hidden."""
        cells = [[float(row[c]) for row in self.losses.values()] for c in self.explanation.classes]
        title = "What each action loses"
        return panels.Grid(cells, [*self.losses], alt=title, caption=title)

    def sentence(self) -> str:
        least = numbers.figure(self.expected[self.best[0]]) if self.best else ""
        best = slots.shown(" or ".join(self.best), self._least(*self.losses, named=True))
        loss = slots.escaped(slots.shown(least, self._least(*self.losses), "figure"))
        found = phrase(
            " The best action is {}, with an expected loss of {}.", sentences.bold(best), loss
        )
        return either(best, found)

    def question(self, answer: str) -> Question:
        """Its known mistake is the action that would be best if the verdict were certain."""
        marks = [*map(Mark, self.best)]
        for verdict in self.explanation.winners[:1]:
            if (rash := min(self.losses, key=lambda a: self.losses[a][verdict])) not in self.best:
                marks.append(Mark(rash, MOST_PROBABLE))
        prompt = "Which action has the least expected loss?"
        return Question(prompt, lambda _: answer, [*self.losses], marks=lambda: marks)

    def steps(self) -> list[working.WorkedStep]:
        def line(action: str, loss: Number) -> str:
            posterior, row = self.explanation.posterior or {}, self.losses[action]
            stated = ((working.stated(p), working.stated(row[c])) for c, p in posterior.items())
            products = (rf"{p} \times {working.bracketed(cost)}" for p, cost in stated)
            total = working.result(loss, numbers.figure(loss))
            return rf"{escape.latex(action)}: &\quad {' + '.join(products)}{total}"

        lines = [line(action, loss) for action, loss in self.expected.items()]
        title = "Weigh each action’s losses by the posterior, and take the least"
        return [working.WorkedStep(title, lines)] if lines else []
