"""A likelihood with a pseudo-count added to every category."""

from dataclasses import replace
from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.model.working import Count
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, P, equals, shown
from nbviz.practice.events import Event
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import Tally, draw_tally, introduce
from nbviz.text.numbers import shortest

ALPHAS = tuple(map(Fraction, ("1/2", "1", "1", "1", "2", "3", "5")))


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    tally = draw_tally(data, rng, small=True)
    i, j = tally.pick_cell(rng)
    if tally.made_up and rng.chance(1, 5):  # the case that smoothing is for
        tally = tally.without(i, j)
    if 0 in tally.sizes:
        return None
    c, seen, alpha = tally.classes[i], tally.outcomes[j], rng.pick(ALPHAS)
    n, size, k = tally.counts[i][j], tally.sizes[i], len(tally.outcomes)
    count, asked, a = Count(n, size, alpha, k), P(seen.name, c.name), shown(alpha)

    prompt = (
        introduce(data, tally),
        tally.table(data.target.label),
        f"With additive (Laplace) smoothing and α = {a}, what is the likelihood {asked}?",
    )
    steps = (
        SolutionStep(
            f"A likelihood stays within one class. Find the count, and the total, in the row for "
            f"{c.name}.",
            f"The count is {n:,} out of {size:,}.",
        ),
        SolutionStep(
            "Smoothing adds α to every cell of that row. How much does the row's total grow?",
            f"The row has {k} cells, so its total grows by {k} × {a} = {shown(k * alpha)}.",
        ),
        SolutionStep(
            "Divide the new count by the new total.",
            Formula(
                (asked, " = ", Over((n, f" + {a}"), (size, f" + {k} × {a}"))),
                equals(count.share),
            ),
        ),
    )

    link = _link(data, tally, seen, alpha)
    every_cell = "Every cell of the row gains α, so the total gains α for each category."
    totals = {
        0: "That adds α to the count, but nothing to the total.",
        1: "That adds α to the total only once.",
        len(tally.classes): "That adds α to the total once for each class.",
    }
    unsmoothed = "That is the raw share, before smoothing. Add α to every cell of the row first."
    mistakes = [Mistake(Slip.UNSMOOTHED, Fraction(n, size), unsmoothed, link)]
    for cells, text in totals.items():
        if cells != k:
            share = Count(n, size, alpha, cells).share
            mistakes.append(Mistake(Slip.SMOOTHED_TOTAL, share, f"{text} {every_cell}", link))
    mistakes.append(
        Mistake(
            Slip.REVERSED,
            Count(n, tally.seen[j], alpha, len(tally.classes)).share,
            f"That smooths down the column, which estimates {P(c.name, seen.name)}; "
            "you were asked the reverse.",
            links.joint_table(data, tally, seen, "column") or link,
        )
    )
    return Question(
        prompt, steps, count.share, tuple(mistakes), given=_given(data, tally, j, alpha)
    )


def _given(data: Dataset, tally: Tally, j: int, alpha: Fraction) -> links.Link:
    """With every outcome, since their number is in the smoothed total. The j-th comes first."""
    order = sorted(range(len(tally.outcomes)), key=lambda other: other != j)
    columns = {
        links.heading(tally.column, tally.outcomes[k]): [row[k] for row in tally.counts]
        for k in order
    }
    link = links.given(data, (c.name for c in tally.classes), {"total": tally.sizes, **columns})
    return replace(link, params=link.params | {"given.alpha": shortest(alpha)})


def _link(data: Dataset, tally: Tally, seen: Event, alpha: Fraction) -> links.Link:
    name = tally.column.name
    params = {**links.observing(tally.column, seen), "alpha": shortest(alpha)}
    if tally.column.kind == "categorical":
        text = "See raw and smoothed counts side by side"
        return links.link(data, "smoothing", text, {"by": name, **params})
    if tally.cut is not None:
        params[f"as.{name}"] = "cut"
    return links.link(data, "classify", "See smoothing in a model", {"use": [name], **params})
