"""One cell of a table of counts, over three different totals."""

from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, P, equals
from nbviz.practice.posterior import bayes_link, odds, tally_link
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import draw_tally, introduce


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    tally = draw_tally(data, rng)
    i, j = tally.pick_cell(rng)
    c, seen, cell = tally.classes[i], tally.outcomes[j], tally.counts[i][j]
    if cell == 0:
        return None
    out_of = {"column": tally.seen[j], "row": tally.sizes[i], "joint": tally.total}
    symbol = {
        "column": P(c.name, seen.name),
        "row": P(seen.name, c.name),
        "joint": P(f"{c.name} and {seen.name}"),
    }
    among = {
        "column": f"the {data.nouns} {seen.whose}",
        "row": f"the {data.nouns} {c.whose}",
        "joint": f"the {data.nouns} in the whole table",
    }
    event = {"column": c.that, "row": seen.that, "joint": f"{c.that} and {seen.that}"}
    way = rng.pick(("column", "column", "row", "row", "joint"))
    asked, key = symbol[way], Fraction(cell, out_of[way])

    def link(shares: str) -> links.Link:
        on_page = links.joint_table(data, tally, seen, shares)
        return on_page or bayes_link(data, tally.explain(j), c.name, seen.name, shares == "row")

    def wrong_total(taken: str) -> Mistake:
        name, relation = Slip.REVERSED, f"the reverse, {asked}"
        if "joint" in (way, taken):
            name = Slip.JOINT if way == "column" else Slip.CONDITION
            relation = f"for {asked}, a share of {among[way]}"
        message = f"That is {symbol[taken]}, a share of {among[taken]}; you were asked {relation}."
        return Mistake(name, Fraction(cell, out_of[taken]), message, link(taken))

    mistakes = [wrong_total(taken) for taken in out_of if taken != way]
    message = "That is the odds: the cell against the rest. Divide by a total that includes it."
    mistakes.append(Mistake(Slip.ODDS, odds(key), message, link(way)))
    if way == "joint":
        either = Fraction(out_of["row"] + out_of["column"] - cell, tally.total)
        message = "That counts the row and the column together: “or”. “And” is where they cross."
        mistakes.append(Mistake(Slip.UNION, either, message, link(way)))
    else:
        margin = Fraction(out_of["row" if way == "column" else "column"], tally.total)
        message = f"That is {P(asked.event)}, which makes no use of what you were told."
        mistakes.append(Mistake(Slip.NO_UPDATE, margin, message, link(way)))

    told = {"column": f" You are told that {seen.that}.", "row": f" You are told that {c.that}."}
    prompt = (
        introduce(data, tally),
        tally.table(data.target.label, margins=True),
        f"One of these {data.nouns} is picked at random.{told.get(way, '')} "
        f"What is the probability that {event[way]}?",
    )
    steps = (
        SolutionStep(
            f"From what you know, which {data.nouns} could it be? Count them.",
            f"It could be any of {among[way]}. That makes {out_of[way]:,}.",
        ),
        SolutionStep(
            f"For how many of those is it true that {event[way]}? Divide.",
            Formula(asked, " = ", Over(cell, out_of[way]), equals(key)),
        ),
    )
    return Question(prompt, steps, key, tuple(mistakes), given=tally_link(data, tally, j))
