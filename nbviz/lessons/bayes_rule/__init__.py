"""One problem in four linked pictures: icons, a frequency tree, a unit square and the formula."""

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.bayes_rule import counted, names, words
from nbviz.lessons.bayes_rule.problems import PROBLEMS
from nbviz.lessons.bayes_rule.puzzle import Puzzle
from nbviz.lessons.shared.lesson import Block, Caption, Lesson, Question, Working
from nbviz.stage.options import Options
from nbviz.stage.view import View
from nbviz.text import escape

OBSERVATIONS = {"once": (True,), "same": (True, True), "other": (True, False)}
TWICE = (
    "The pictures take the first posterior as their prior. That assumes that, once the "
    "hypothesis is fixed, one observation says nothing about the other: a chip is put back, and a "
    "test does not repeat its own mistake."
)


def uses_the_table(view: View) -> bool:
    return view.query.get("problem", [""])[-1] == counted.NAME


def lesson(data: Dataset, view: View) -> Lesson:
    """All but one of its problems have stated numbers in place of a data set."""
    options, titles = Options(view), {name: each.title for name, each in PROBLEMS.items()}
    titles[counted.NAME] = counted.TITLE
    if options.tabs("problem", "Problem", titles, own=names.PARAMETERS) == counted.NAME:
        problem, focus = counted.choose(data, options)
    else:
        problem, naming = names.problem(view), options.group("Names")
        naming.items += names.boxes(problem)
        focus = naming.menu("of", "Ask about", {h: h for h in problem.hypotheses})
    second = {
        "once": "Nothing more",
        "same": f"Again {problem.seen}",
        "other": f"Now {problem.unseen}",
    }
    then = options.group("Add a second clue").menu("then", "Then you see", second)
    flipped = options.switch("flip", "Flip the condition")

    puzzle = Puzzle(problem, view, OBSERVATIONS[then], focus, flipped)
    takeaway = puzzle.takeaway()
    question = Question(
        f"What is {puzzle.asked()}?", lambda _: takeaway, chance="Guess (%)", marks=puzzle.marks
    )
    worked = Working(puzzle.explanation, lambda term: term.column, after=puzzle.in_odds())
    story = [Caption(f"To start with: {escape.markdown(problem.story)}")] if problem.story else []
    conclusion: list[Block] = ["" if then == "once" else TWICE, words.explained(puzzle), worked]
    controls = [puzzle.prior, *puzzle.chances.values()]  # the glossary has their numbers in it
    return Lesson(options, puzzle.scene, question, takeaway, conclusion, [FOLDS], story, controls)


FOLDS = {
    "Where the rule comes from": r"""
The **product rule** gives the chance that a hypothesis $H$ and the evidence $E$ both hold, in
either order:

$$
P(H \cap E) = P(E \mid H)\,P(H) = P(H \mid E)\,P(E)
$$

Divide by $P(E)$, which must not be 0:

$$
P(H \mid E) = \frac{P(E \mid H)\,P(H)}{P(E)}
$$

The hypotheses $H_1, \dots, H_n$ form a **partition**: exactly one of them is true. So $E$ is the
union of its intersections with them, and those pieces do not overlap:

$$
E = (E \cap H_1) \cup \dots \cup (E \cap H_n)
$$

Their probabilities therefore add, which is the **law of total probability**. Putting that sum
under the line gives Bayes’ rule:

$$
P(H_k \mid E) = \frac{P(E \mid H_k)\,P(H_k)}{\sum_{i=1}^{n} P(E \mid H_i)\,P(H_i)}
$$
""",
}
