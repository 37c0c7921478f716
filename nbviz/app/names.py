"""The names in a word problem. A hypothesis keeps its numbers when the list around it is edited."""

from dataclasses import replace
from fractions import Fraction

from nbviz.app import address, options
from nbviz.datasets.problems import MOST, PROBLEMS, Problem, former_names
from nbviz.lessons.bayes_rule import Puzzle
from nbviz.model import DataError
from nbviz.text import numbers

LIKELIHOODS = [f"l{k + 1}" for k in range(MOST)]
PARAMETERS = ["h", "e", "p", "of", *LIKELIHOODS]
"""What belongs to one problem."""


def _usual() -> Problem:
    return PROBLEMS[address.read("problem", address.one_of(PROBLEMS), next(iter(PROBLEMS)))]


def problem() -> Problem:
    """The chosen problem, under the view's names."""
    named = address.read_all("h", _usual().with_hypotheses, _usual())
    return address.read("e", named.with_evidence, named)


def edit(shown: Problem) -> list[DataError]:
    """The two boxes. Gives what is wrong in them."""
    lines = "\n".join(shown.hypotheses)
    mistakes = [
        options.checked("h", "Hypotheses, one a line", lines, _store_hypotheses, lines=True),
        options.checked("e", "The evidence", shown.seen, _store_evidence),
    ]
    return [mistake for mistake in mistakes if mistake]


def _store_evidence(text: str) -> None:
    seen = _usual().with_evidence(text).seen
    address.write({"e": None if seen == _usual().seen else seen})


def _store_hypotheses(text: str) -> None:
    old = Puzzle(problem())
    new = replace(old, problem=_usual().with_hypotheses(text.splitlines()))
    names = new.problem.hypotheses
    former = former_names(old.problem.hypotheses, names)

    changes: dict[str, str | list[str] | None] = dict.fromkeys(LIKELIHOODS)
    for name, slider in new.chances.items():
        chance = old.chances[former[name]].value if name in former else 0.5
        changes[slider.key] = slider.accept(numbers.shortest(chance))

    # A newcomer gets an equal share, and the others share the rest as they did.
    was = {name: old.prior.value[before] for name, before in former.items()}
    total, equal = sum(was.values()), Fraction(1, len(names))
    prior = [len(was) * equal * was[n] / total if n in was and total else equal for n in names]
    changes["p"] = new.prior.accept(",".join(map(numbers.shortest, prior)))

    asked = address.read("of", str, old.problem.hypotheses[0])
    changes["of"] = next((name for name in names[1:] if former.get(name) == asked), None)
    address.write(changes | {"h": None if names == _usual().hypotheses else list(names)})
