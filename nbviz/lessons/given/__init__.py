"""A question's own numbers, typed as they are printed: no rows, only a table of what is given."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from nbviz.core.frozen import FrozenMap
from nbviz.core.notes import listed, quoted
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.given import actions, cells, headings, pictures
from nbviz.lessons.given.clues import CASE, Clue
from nbviz.lessons.given.reader import Reader
from nbviz.lessons.shared.lesson import Block, Lesson, Question, Unfinished, Working
from nbviz.model import Explanation, Note
from nbviz.model.arithmetic import as_written
from nbviz.model.explanation import RULED_OUT, explain
from nbviz.model.stated import StatedShares
from nbviz.stage import chosen
from nbviz.stage.controls import FixedPrior, added_to
from nbviz.stage.options import Options, Sheet
from nbviz.stage.scene import Scene
from nbviz.stage.view import Changes, View
from nbviz.tables.formats.delimited import split_rows
from nbviz.text import numbers, sentences, slots
from nbviz.text.slots import either, phrase

TABLE = "table"
EXAMPLE = "class,prior,cloudy,wind = west,wind = east\nrain,30%,0.9,3/5,\ndry,,0.4,1/4,"
BLANK = [["class", "prior"], ["", ""], ["", ""]]


def lesson(data: Dataset | None, view: View) -> Lesson:
    """It has stated numbers in place of a data set."""
    options, typed = Options(view), view.read(TABLE, cells.from_link, cells.from_link(EXAMPLE))
    options.items.append("Type the question’s table over this one, or paste it.")
    smoothing = options.group("Smooth the counts")
    alpha = smoothing.number(added_to("given.alpha", "α for the features", view))
    prior_alpha = smoothing.number(added_to("given.prior_alpha", "α for the prior", view))
    reader = Reader(typed, alpha)
    sheet = _sheet(view.query.get(TABLE, [EXAMPLE])[-1], typed, reader)
    if reader.problem:
        raise Unfinished(options, [sheet, reader.problem])

    prior, counts = _prior(reader, prior_alpha)
    clues = [Clue.of(feature, view) for feature in reader.features.values()]
    explanation = explain(prior, [term for clue in clues for term in clue.terms], (), counts)
    choice = actions.Actions(explanation, reader.losses)

    seen = slots.escaped(slots.listed(clue.seen for clue in clues))
    given = either(seen, phrase("Given {}", seen), "With nothing observed")
    action = choice.sentence() if reader.losses else ""
    takeaway = phrase("{}, {}.{}", given, sentences.verdict(explanation), action)
    question = Question.of_class("Which class is the most probable?", explanation, given)
    question = choice.question(takeaway) if len(reader.losses) > 1 else question

    names = {clue.feature.column: clue.name for clue in clues}
    worked = Working(explanation, lambda term: names[term.column](term), losses=reader.losses)
    conclusion: list[Block] = [
        actions.WORDS if reader.losses else "",
        [*_notes(reader, explanation, prior_alpha)],
        replace(worked, after=choice.steps()),
    ]

    def scene() -> Scene:
        factors, sizes = [clue.factor() for clue in clues], [*counts.values()] if counts else None
        fixed = FixedPrior(key="given.prior", default=prior, classes=reader.classes, counts=sizes)
        return Scene(
            reader.classes,
            [pictures.picture(reader.classes, clues, factors)],
            controls=[clue.control for clue in clues],
            prior=fixed.read(view),
            factors=factors,
            aside=[choice.readout()] if reader.losses else [],
            instead=[choice.table()] if reader.losses else [],
        )

    return Lesson(options, scene, question, takeaway, conclusion, [FOLDS], [sheet])


def _prior(reader: Reader, alpha: float) -> tuple[Mapping[str, Fraction], Mapping[str, int] | None]:
    """The weights, and the same again if they are whole counts."""
    if not reader.class_sizes:
        return reader.prior or FrozenMap(dict.fromkeys(reader.classes, Fraction(1))), None
    weights = FrozenMap((label, n + as_written(alpha)) for label, n in reader.class_sizes.items())
    return weights, None if alpha % 1 else {label: int(n) for label, n in weights.items()}


def _notes(reader: Reader, explanation: Explanation, prior_alpha: float) -> Iterator[Note]:
    if not reader.prior:
        yield Note("equal_prior", "No prior is given, so the classes start equally probable.")
    elif not any(
        reader.entries.typed([j]) for j, h in reader.headings.items() if h.role == "prior"
    ):
        sizes = listed(f"{n:,} {label}" for label, n in (reader.class_sizes or {}).items())
        yield Note("counted_prior", f"The prior comes from the classes’ totals: {sizes}.")
    shares = (
        [f for f in reader.features.values() if isinstance(f, StatedShares)] if reader.alpha else []
    )
    counted = {f.column: len(f.categories) for f in shares if f.term(f.categories[0]).counts}
    if counted:
        each = listed(f"the {k} values of {quoted(name)}" for name, k in counted.items())
        yield Note(
            "smoothed", f"α = {numbers.value(reader.alpha)} is added to the counts of {each}."
        )
    plain = [quoted(f.column) for f in shares if f.column not in counted]
    if prior_alpha and reader.class_sizes:
        yield chosen.smoothed_prior(prior_alpha)
    elif prior_alpha:
        plain.append("the prior")
    if plain:
        remedy = "Give counts beside their totals, or write each like 0/5."
        yield Note(
            "not_smoothed", f"Only counts can be smoothed, and not {listed(plain, 'or')}. {remedy}"
        )
    yield Note(RULED_OUT.code, either(sentences.names(explanation), "", RULED_OUT.message))


def _sheet(text: str, typed: cells.Cells, reader: Reader) -> Sheet:
    wrong = reader.problem.cells if reader.problem else ()
    read = reader.readings, reader.entries.filled, wrong
    return Sheet(text, typed, _edit, *read, headings.ADDITIONS, BLANK, cells.MOST_CLASSES)


def _edit(view: View, text: str, pasted: str) -> Changes:
    if pasted:
        rows, _ = split_rows(iter(f"{pasted}\n".splitlines(keepends=True)), None, 0, [])
        text = cells.to_link(cells.from_table([row for _, row in rows]))
    reader, changes = Reader(cells.from_link(text)), {TABLE: None if text == EXAMPLE else text}
    if reader.problem and not pasted:
        return changes
    # What was observed stays for as long as the table has that feature and that value.
    clues = [] if pasted else [Clue.of(feature, view) for feature in reader.features.values()]
    kept = {clue.control.key for clue in clues} - view.ignored.keys()
    observed = [key for key in [*view.query, *view.ignored] if key.startswith(CASE)]
    return changes | {key: None for key in observed if key not in kept}


FOLDS = {
    "What the headings can say": """
Each heading says what its numbers are. A cell takes `0.3`, `30%`, `3/10` or `3 of 10`.

| Heading | Its numbers |
|---|---|
| `prior` | The classes’ probabilities, or their counts |
| `total` | How many cases each class has. Whole numbers beside it are counts |
| `fever` | The probability of a yes-or-no feature |
| `colour = red` | The probability of one value. Give each value its own heading |
| `size: mean`, with `size: sd` or `size: variance` | A bell curve |
| `size: density` | The likelihood of what was seen, which may exceed 1 |
| `loss if treated` | What an action loses in each class. A gain is negative |

Leave a last share empty, and it fills itself in. If the question lists only some of a feature’s
values, add one for the rest and leave it empty.
""",
}
