"""A posterior from one category, with the priors and likelihoods estimated from counts."""

from nbviz.datasets.dataset import Dataset
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, P, Text, equals, table
from nbviz.practice.events import Event
from nbviz.practice.posterior import bayes_link, normalising, posterior, tally_link, usual_mistakes
from nbviz.practice.problem import Question, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import Tally, draw_tally, introduce


def draw(data: Dataset, rng: SeededRandom) -> Question:
    tally = draw_tally(data, rng)
    i, j = tally.pick_cell(rng)
    c, seen = tally.classes[i], tally.outcomes[j]
    rows = [(k.name, sum(row), row[j]) for k, row in zip(tally.classes, tally.counts, strict=True)]
    rule, asked = tally.explain(j), P(c.name, seen.name)

    prompt = (
        introduce(data, tally),
        table((data.target.label, "In all", f"Those {seen.whose}"), rows),
        f"For a new {data.noun}, {seen.that}. Estimate the priors and the likelihoods from the "
        f"counts, with no smoothing. By Bayes' rule, what is the probability that {c.that}?",
    )
    steps = (
        SolutionStep(
            f"A class's prior is its share of all the {data.nouns}. Its likelihood is the share "
            f"of that class {seen.whose}.",
            table(
                (data.target.label, "Prior", "Likelihood"),
                ((k, f"{size:,}/{tally.total:,}", f"{n:,}/{size:,}") for k, size, n in rows),
            ),
        ),
        SolutionStep(
            "For each class, multiply the prior by the likelihood.",
            *(
                Formula(
                    (Text(k), ": "),
                    (Over(size, tally.total), " × ", Over(n, size), equals(rule.joint[k])),
                )
                for k, size, n in rows
            ),
        ),
        *normalising(rule, asked),
    )

    link, flipped = (bayes_link(data, rule, c.name, seen.name, flip) for flip in (False, True))
    reverse = links.joint_table(data, tally, seen, "row") or flipped
    mistakes = usual_mistakes(rule, asked, link, reverse, _prior_page(data, tally, seen))
    given = tally_link(data, tally, j)
    return Question(prompt, steps, posterior(rule, c.name), tuple(mistakes), given=given)


def _prior_page(data: Dataset, tally: Tally, seen: Event) -> links.Link | None:
    """Only where the page's model is the question's: real categories, with no blanks."""
    if tally.made_up or tally.column.kind != "categorical" or tally.total < len(data.rows):
        return None
    params = {"by": tally.column.name, **links.observing(tally.column, seen)}
    return links.link(data, "prior", "See what the prior does to this case", params)
