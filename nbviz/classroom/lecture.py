"""A ready lecture on any table, from Bayes' rule to naive Bayes and the confusion matrix.

Each step is a lesson's view, with that lesson's own question and answer. So they are true of the
table, and a step whose lesson does not suit it is left out.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from nbviz.classroom import examples, polls
from nbviz.classroom.classes import LONGEST_TEXT, OwnStep, Poll, link_to
from nbviz.classroom.examples import Case, Cell
from nbviz.core.progress import track
from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.shared.lesson import Mark
from nbviz.stage.view import CASE, changed
from nbviz.text import escape, numbers, sentences

MINUTES, MOST_STEPS = 75, 12
_FOLLOW = "Follow the counts down the tree, and into the formula. Then drag the prior."


@dataclass(frozen=True)
class Plan:
    title: str
    route: str
    params: Mapping[str, Any]
    words: str
    then: str
    """What the lecturer might do once the room has guessed."""
    weight: int
    """Its share of the time."""
    spare: int = 0
    """If there are too many steps, the highest goes first."""
    asks: bool = True
    more: Mapping[str, Any] = field(default_factory=dict)
    """Other fields of its `OwnStep`."""


def ready(data: Dataset) -> list[OwnStep]:
    plans = [*_bayes_rule(data), *_naive_bayes(data), *_judging(data)]
    made = [(plan, step) for plan in track(plans, "Planning") if (step := _step(data, plan))]
    while len(made) > MOST_STEPS:
        made.remove(max(made, key=lambda pair: pair[0].spare))
    weights = [*accumulate((plan.weight for plan, _ in made), initial=0)]
    ends = [round(MINUTES * so_far / weights[-1]) for so_far in weights]
    return [replace(step, minutes=ends[i + 1] - ends[i]) for i, (_, step) in enumerate(made)]


def _step(data: Dataset, plan: Plan) -> OwnStep | None:
    query = changed({}, plan.params)
    step = OwnStep(
        plan.title, link_to(plan.route, query), plan.words[:LONGEST_TEXT], notes=plan.then
    )
    if plan.asks:
        if not (lesson := polls.lesson_at(plan.route, query, data)):
            return None
        notes = f"{escape.plain(lesson.takeaway)}\n{plan.then}"[-LONGEST_TEXT:]
        step = replace(step, poll=polls.of_a_lesson(lesson), notes=notes)
    return replace(step, **plan.more)


def _bayes_rule(data: Dataset) -> Iterator[Plan]:
    outcome, clues = data.target.phrase, _names(examples.features(data) or data.lead)
    answers = sentences.listed(data.classes, "or", most=6)
    yield Plan(
        "Today’s question",
        "",
        {},
        f"We know the {outcome} of {sentences.counted(len(data.rows), data)}: {answers}.\n"
        f"Can we tell it for a new {data.noun}, from {clues}? And how sure could we be?",
        "Ask which clue they would trust most, and come back to it at the end.",
        weight=3,
        asks=False,
        more={"shows": ()},
    )
    yield Plan(
        "Before any clue",
        "data",
        {},
        f"Each {outcome}’s share of the table is its prior: what to believe before we look.",
        "Ask what accuracy they would get by always naming the commonest.",
        weight=4,
        more={"shows": ("grid.1",)},
    )
    if cell := examples.flipped_cell(data):
        yield from _counting(data, cell)
    else:
        words = f"Start from one clue about a new {data.noun}."
        yield Plan("Bayes’ rule", "bayes_rule", {"problem": "table"}, words, _FOLLOW, weight=9)
    if clue := examples.overruled_clue(data) or _first_clue(data):
        yield Plan(
            "How much does the prior matter?",
            "prior",
            {"by": [*clue], **_observing(data, clue)},
            f"{_described(data, clue)} Prior × likelihood decides, and not the likelihood alone.",
            "Press Uniform, and see whether the verdict turns. Then drag the prior.",
            weight=6,
        )


def _counting(data: Dataset, cell: Cell) -> Iterator[Plan]:
    column, of = cell.column, data.target.spelled(cell.label)
    value, side = column.spelled(cell.value), cell.value
    if column.kind == "numeric":
        above = cell.value > data.mean(column.name)
        value = "above" if above else "not above"
        side = sentences.sides(data.mean(column.name), column)[int(above)]
    seen = f"{column.phrase} {side}" if column.kind == "numeric" else sentences.having(column, side)
    share, flipped = cell.count / cell.of_class, cell.count / cell.with_value
    poll = Poll(
        f"Of the “{cell.label}” {data.nouns}, what share have {seen}?",
        marks=(Mark(share), Mark(flipped, "Condition flipped")),
        answer=f"It is {cell.count:,}/{cell.of_class:,}, or {numbers.percent(share)}: the cell ÷ "
        "its row’s total. That is the likelihood.",
    )
    yield Plan(
        "Read a likelihood from the table",
        "joint_table",
        {"by": column.name, "of": of, **_observing(data, {column.name: cell.value})},
        f"Each cell counts {data.nouns}.",
        "Open Row shares and then Column shares: the same cells, out of different totals.",
        weight=7,
        asks=False,
        more={"poll": poll, "look": True, "shows": ("grid.1", "takeaway", "menus")},
    )
    problem = {"problem": "table", "by": column.name, "value": value, "of": of}
    yield Plan(
        "Bayes’ rule",
        "bayes_rule",
        problem,
        f"Now turn it round. All we know of a new {data.noun} is that it has {seen}.",
        _FOLLOW,
        weight=9,
    )
    yield Plan(
        "Mind which way round",
        "bayes_rule",
        problem | {"flip": "1"},
        f"The same {sentences.counted(cell.count, data)}, out of two different groups.",
        "Switch “Flip the condition” off and on, and watch what fades.",
        weight=4,
        spare=2,
        asks=False,
    )


def _naive_bayes(data: Dataset) -> Iterator[Plan]:
    outcome, columns = data.target.phrase, examples.features(data)
    measured = examples.measurements(data)[:2]
    if measured:
        first = examples.surprising_case(data, measured[:1])
        yield Plan(
            "A measurement as a clue",
            "densities",
            {"by": [*first], **_observing(data, first)},
            f"{_described(data, first)} Each {outcome} has a bell curve, whose height is the "
            "likelihood.",
            "Drag the line to where the verdict turns. Does a bell curve fit the bars? Try KDE.",
            weight=8,
        )
    if measured[1:]:
        case = examples.surprising_case(data, measured)
        yield Plan(
            "Two clues at once",
            "contours",
            {"across": measured[0].name, "up": measured[1].name, **_observing(data, case)},
            f"{_described(data, case)} Naive Bayes multiplies the two likelihoods.",
            "Drag the point across a border. Then drag the prior, and watch the border move.",
            weight=8,
        )
    if columns[1:]:
        case = examples.surprising_case(data, columns)
        yield Plan(
            "Naive Bayes, clue by clue",
            "classify",
            {**_using(columns), **_observing(data, case)},
            f"{_described(data, case)} Each posterior is the prior for the next clue.",
            "Have them check a row of the Bayes table. Then change one clue, or leave it out.",
            weight=9,
        )
    if texts := data.of_kind("text"):
        yield from _words(data, texts[0])
    elif not columns:
        yield Plan(
            "Naive Bayes, clue by clue",
            "classify",
            {"view": "pulls"},
            "Every feature brings a likelihood, and they multiply.",
            "Change the strongest clue, and watch the others stay as they are.",
            weight=9,
        )
    yield Plan(
        "What is naive about it?",
        "independence",
        {"view": "copies", "copies": "10"},
        "It takes every clue for fresh evidence, even one that only repeats another.",
        "Drag the copies back to 1. Which of the table’s features say the same thing twice?",
        weight=5,
    )
    if unseen := examples.unseen_value(data):
        yield Plan(
            "Never seen is not impossible",
            "smoothing",
            {"by": [*unseen], "with": "", **_observing(data, unseen)},
            f"{_described(data, unseen)} One count of 0 makes a whole product 0.",
            "Drag α up to 1, and watch what was ruled out come back.",
            weight=6,
        )


def _words(data: Dataset, column: Column) -> Iterator[Plan]:
    case = examples.surprising_case(data, [column])
    text = _observing(data, case)
    yield Plan(
        "Words as clues",
        "spam",
        {"view": "text", **text},
        f"This {data.noun} says “{case[column.name]}”. Each word is a clue, and they multiply.",
        "Take a word out of the text, and add another.",
        weight=9,
    )
    yield Plan(
        "The telling words",
        "spam",
        {"view": "words", **text},
        "A word’s weight as evidence is a ratio of two likelihoods.",
        "Click words until the verdict turns.",
        weight=6,
        spare=1,
    )
    yield Plan(
        "Why programs add logs",
        "spam",
        {"view": "logs", **text},
        "A long product gets very small.",
        "Drag the repeats up, until the product is 0.",
        weight=5,
        spare=3,
    )


def _judging(data: Dataset) -> Iterator[Plan]:
    columns = examples.features(data) if not data.of_kind("text") else []
    model = _using(columns) if columns else {}
    yield Plan(
        "How often is it right?",
        "confusion_matrix",
        model,
        f"The model gives each {data.noun} a verdict, from {_names(columns or data.lead)}.",
        "Compare the accuracy with the baseline. Under Scoring, choose k-fold.",
        weight=8,
        more={"shows": ("grid.1", "readout.1", "takeaway", "menus")},
    )
    yield Plan(
        "What a mistake costs",
        "confusion_matrix",
        {"view": "threshold", "costs": "1", **model},
        f"Say that missing “{data.rarest}” costs ten times as much as a false alarm.",
        "Drag the threshold onto the ring, and watch the total cost.",
        weight=5,
        spare=4,
        asks=False,
    )
    yield Plan(
        "Your turn",
        "practice",
        {"topic": "two_features"} if len(examples.features(data)) > 1 else {},
        "Work it by hand, and then check your answer.",
        "Let them work in pairs. Set more from the Homework tab.",
        weight=6,
        spare=1,
        asks=False,
    )


def _first_clue(data: Dataset) -> Case:
    return {column.name: data.start(column.name) for column in examples.features(data)[:1]}


def _names(columns: Sequence[Column]) -> str:
    return sentences.listed(column.phrase for column in columns)


def _using(columns: Sequence[Column]) -> dict[str, Any]:
    curves = {f"as.{column.name}": "gaussian" for column in columns if column.kind == "numeric"}
    return {"use": [column.name for column in columns], **curves}


def _observing(data: Dataset, case: Case) -> dict[str, str]:
    return {
        CASE + name: data.columns[name].spelled(x) if isinstance(x, str) else numbers.bare(x)
        for name, x in case.items()
    }


def _described(data: Dataset, case: Case) -> str:
    def has(column: Column, x: Any) -> str:
        return sentences.having(column, x if isinstance(x, str) else sentences.measured(x, column))

    clues = (has(data.columns[name], x) for name, x in case.items())
    return f"This {data.noun} has {sentences.listed(clues)}."
