"""One problem in four linked pictures: icons, a frequency tree, a unit square and the formula."""

import streamlit as st

from nbviz.app import ask, blocks, lesson, names, options, shell
from nbviz.datasets.problems import PROBLEMS
from nbviz.lessons.bayes_rule import Puzzle
from nbviz.model import DataError
from nbviz.text import escape

OBSERVATIONS = {"once": (True,), "same": (True, True), "other": (True, False)}

shell.frame("bayes_rule")

with options.row():
    titles = {name: problem.title for name, problem in PROBLEMS.items()}
    options.tabs("problem", "Problem", titles, own=names.PARAMETERS)
    problem = names.problem()
    with st.popover("Names"):
        for mistake in (mistakes := names.edit(problem)):
            blocks.problem(mistake)
        focus = options.menu("of", "Ask about", {h: h for h in problem.hypotheses})
    second = {
        "once": "Nothing more",
        "same": f"Again {problem.seen}",
        "other": f"Now {problem.unseen}",
    }
    then = options.menu("then", "Then", second)
    flipped = options.switch("flip", "Flip the condition")

with st.container():
    if mistakes:
        blocks.problem(DataError(f"{mistakes[0]} Until then, the last good names are shown."))
    elif problem.story:
        st.caption(f"To start with: {escape.markdown(problem.story)}")

puzzle = Puzzle(problem, OBSERVATIONS[then], focus, flipped)


def conclude() -> None:
    blocks.takeaway(puzzle.conclusion())
    if then != "once":
        blocks.prose(
            "The pictures take the first posterior as their prior. That assumes that the two "
            "observations are independent once the hypothesis is fixed: a chip is put back, and a "
            "test does not repeat its own mistake."
        )
    blocks.arithmetic(puzzle.explain(), lambda term: term.column, after=puzzle.in_odds())


question = ask.share(f"What is {puzzle.asked()}?", puzzle.conclusion)
lesson.teach(puzzle.scene(), question, conclude)

blocks.fold(
    "Where the rule comes from",
    r"""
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
)
blocks.fold(
    "Odds are not probabilities",
    "Odds set the cases for against the cases *against*; a probability sets them against *all* "
    "cases. Odds of $a$ to $b$ are a probability of $a/(a+b)$. The icons are rounded to whole "
    "cases, and the tree is not, so its expected counts can have decimals.",
)
shell.finish()
