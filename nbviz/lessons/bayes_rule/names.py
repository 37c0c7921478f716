"""The names in a word problem. A hypothesis keeps its numbers when the list around it is edited."""

from fractions import Fraction

from nbviz.lessons.bayes_rule.problems import MOST, PROBLEMS, Problem, former_names
from nbviz.lessons.bayes_rule.puzzle import Puzzle
from nbviz.stage.options import Option
from nbviz.stage.view import Changes, View, one_of
from nbviz.text import numbers

LIKELIHOODS = [f"l{k + 1}" for k in range(MOST)]
PARAMETERS = ["h", "e", "p", "of", "by", "value", *LIKELIHOODS]
"""What belongs to one problem."""


def _usual(view: View) -> Problem:
    return PROBLEMS[view.read("problem", one_of(PROBLEMS), next(iter(PROBLEMS)))]


def problem(view: View) -> Problem:
    """The chosen problem, under the view's names."""
    named = view.read_all("h", _usual(view).with_hypotheses, _usual(view))
    return view.read("e", named.with_evidence, named)


def boxes(shown: Problem) -> list[Option]:
    return [
        Option("lines", "h", "Hypotheses, one a line", "\n".join(shown.hypotheses), _hypotheses),
        Option("text", "e", "The evidence", shown.seen, _evidence),
    ]


def _evidence(view: View, text: str) -> Changes:
    seen = _usual(view).with_evidence(text).seen
    return {"e": None if seen == _usual(view).seen else seen}


def _hypotheses(view: View, text: str) -> Changes:
    old = Puzzle(problem(view), view)
    new = Puzzle(_usual(view).with_hypotheses(text.splitlines()), View())
    names = new.problem.hypotheses
    former = former_names(old.problem.hypotheses, names)

    changes: dict[str, str | list[str] | None] = dict.fromkeys(LIKELIHOODS)
    for name, slider in new.chances.items():
        chance = old.chances[former[name]].value if name in former else 0.5
        changes[slider.key] = slider.accept(numbers.shortest(chance))

    # A new hypothesis gets an equal share, and the others share the rest as they did.
    was = {name: old.prior.value[before] for name, before in former.items()}
    total, equal = sum(was.values()), Fraction(1, len(names))
    prior = [len(was) * equal * was[n] / total if n in was and total else equal for n in names]
    changes["p"] = new.prior.accept(",".join(map(numbers.shortest, prior)))

    asked = view.read("of", str, old.problem.hypotheses[0])
    changes["of"] = next((name for name in names[1:] if former.get(name) == asked), None)
    return changes | {"h": None if names == _usual(view).hypotheses else list(names)}
