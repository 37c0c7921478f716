"""Reading a file to classify. The training table is known, so less has to be guessed."""

import contextlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from nbviz.core.notes import counted
from nbviz.model import DataError, Note
from nbviz.tables.layout.header import column_names
from nbviz.tables.limits import Limits
from nbviz.tables.new_rows.conforming import features_of
from nbviz.tables.new_rows.matching import Aliases, Training
from nbviz.tables.reader import Job, Reading, Table
from nbviz.tables.wording import quoted_list

_MOST_DOUBTS = 3
_MOST_SPARE = 20
_SETTLED_BY_TRAINING = {"no-header", "header-guessed", "not-numeric"}
_CHOOSE = "Choose the column for each feature, or set the separator and what the first row holds."


@dataclass(frozen=True)
class Match:
    """How a file was read, and which of its columns holds each feature."""

    reading: Reading
    notes: tuple[Note, ...]
    examples: Mapping[str, str]
    """The first cell of each of the file's columns."""
    sources: Mapping[str, str | None]
    """By feature. None where the file has no column for it."""


@dataclass(frozen=True, eq=False)
class NewRows:
    features: pd.DataFrame
    """As the model needs them."""
    given: pd.DataFrame
    """Every column of the file, with its cells as they were typed."""
    match: Match


class Doubt(DataError):
    """The verdicts might be wrong, so the file's owner must correct or confirm the `match`."""

    def __init__(self, message: str, match: Match) -> None:
        super().__init__(message)
        self.match = match


def read_new_rows(
    content: bytes,
    like: pd.DataFrame,
    *,
    used: Collection[str] = (),
    units: Mapping[str, str] | None = None,
    chosen: Mapping[str, str | None] | None = None,
    aliases: Aliases | None = None,
    confirmed: str = "",
    keep: Collection[str] = (),
    limits: Limits | None = None,
    **settings: Any,
) -> NewRows:
    """`like` is a frame from `apply_roles`, of whose features only some may be `used`.

    `units` are its columns'. The owner may have `chosen` the file's column for some features, and
    `confirmed` the message of a `Doubt`. The `settings` are those of `read_table`.
    """
    training = Training(like, used, units or {}, aliases or Aliases())
    job = Job(limits or Limits(), {*keep, *training.labels}, as_typed=True, **settings)
    is_messages = job.delimiter is None and training.is_one_text
    table = _read_messages(content, job, training) if is_messages else _read(content, job, training)
    names = list(table.typed.columns)
    notes = [note for note in table.notes if note.code not in _SETTLED_BY_TRAINING]
    if by_name := training.goes_by_name(table):
        guessed, sure = training.by_name(names, notes), True
    else:
        guessed, sure = training.by_position(table)
    choices = {name: c for name, c in (chosen or {}).items() if c is None or c in names}
    sources = {name: choices.get(name, guessed.get(name)) for name in training.features}
    present = {name: source for name, source in sources.items() if source}

    features, doubts = features_of(table, present, training, notes)
    if not sure and present.keys() - choices.keys():
        doubts.insert(0, f"It is not clear which column is which feature. {_CHOOSE}")
    if by_name:
        doubts += _perhaps_renamed(table, training, sources, {*guessed.values()}, choices)
    if not table.reading.header:
        doubts += [note.message for note in notes if note.code == "joined-lines"]
    notes += _unmatched(sources, names if table.reading.header else [])
    examples = dict(zip(names, table.typed.iloc[0].tolist(), strict=True))
    match = Match(table.reading, tuple(notes), examples, sources)
    if not present:
        raise Doubt(f"{_no_feature(names, training, by_name or bool(guessed))} {_CHOOSE}", match)
    if doubts and (doubt := _first_of(doubts)) != confirmed:
        raise Doubt(doubt, match)
    return NewRows(features, _given(table, {**guessed, **present}), match)


def _no_feature(names: list[str], training: Training, could_match: bool) -> str:
    if could_match:
        return (
            f"The file has none of the model's features: {quoted_list(training.features)}. "
            f"Its columns are {quoted_list(names)}."
        )
    return (
        f"The file has {counted(len(names), 'column')}, where the training table has "
        f"{len(training.orders[0])} besides the class, and no header names them as it does."
    )


def _perhaps_renamed(
    table: Table,
    training: Training,
    sources: Mapping[str, str | None],
    matched: set[str],
    chosen: Collection[str],
) -> list[str]:
    """A feature that is absent may be there under another name, or in another unit."""
    absent = [name for name, source in sources.items() if not source and name not in chosen]
    known = {*matched, *sources.values(), *training.columns}
    spare = [name for name in table.typed.columns if name not in known][:_MOST_SPARE]
    spare = [c for c in spare if any(training.could_be(n, table, c) for n in absent[:_MOST_SPARE])]
    if not spare:
        return []
    return [
        f"The file has no {quoted_list(absent)}, but it has {quoted_list(spare)}. If one is a "
        "feature under another name, choose it."
    ]


def _first_of(doubts: list[str]) -> str:
    more = len(doubts) - _MOST_DOUBTS
    return " ".join(doubts[:_MOST_DOUBTS]) + f" There are {more:,} more such doubts." * (more > 0)


def _unmatched(sources: Mapping[str, str | None], names: list[str]) -> list[Note]:
    notes, used = [], {*sources.values()}
    if absent := [name for name, source in sources.items() if source is None]:
        message = f"The file has no {quoted_list(absent)}, so the predictions go without."
        notes.append(Note("absent-columns", message))
    if extra := [name for name in names if name not in used]:
        notes.append(Note("extra-columns", f"Not features, so not used: {quoted_list(extra)}."))
    return notes


def _given(table: Table, sources: Mapping[str, str]) -> pd.DataFrame:
    """Columns without a header take the training table's names."""
    given, whole = table.typed.copy(deep=False), table.frame.select_dtypes("int64")
    # A whole number that reads back as it was typed can stay a number.
    for name in (name for name in whole if whole[name].astype("str").equals(table.typed[name])):
        given[name] = whole[name]
    if table.reading.header:
        return given
    taken_for = {source: name for name, source in sources.items()}
    given = given[[name for name in given if name in taken_for or table.typed[name].ne("").any()]]
    names = column_names([taken_for.get(name, "Unused") for name in given.columns], [])
    return given.set_axis(names, axis="columns")


def _read_messages(content: bytes, job: Job, training: Training) -> Table:
    """Messages hold commas and spaces of their own, so split them only on clear evidence."""
    with contextlib.suppress(DataError):
        table = _read(content, job, training)
        if table.reading.delimiter != " " and _is_truly_split(table, training):
            return table
    return _read(content, replace(job, delimiter=""), training)


def _is_truly_split(table: Table, training: Training) -> bool:
    if table.reading.delimiter in (None, "\t") or training.goes_by_name(table):
        return True
    if table.typed.iloc[:, 0].eq("").all():  # ;-) starts a message.
        return False
    # People put a space after a comma, and programs do not.
    after_marks = table.typed.iloc[:50, 1:50].to_numpy().flat
    spaced = [cell[:1] in ("", " ") for cell in after_marks]
    if len(table.typed) >= 3 and spaced and not any(spaced):
        return True
    sources, sure = training.by_position(table)
    # In so few lines, only a class column is evidence: "1,000 prizes" is not an ID and a message.
    proven = len(table.typed) >= 3 or table.reading.header or training.target in sources
    return sure and proven and (len(table.typed) >= 3 or not any(spaced))


def _read(content: bytes, job: Job, training: Training) -> Table:
    """The first row holds names if they are the training table's, or if it cannot be a case."""

    def read(header: bool | None) -> Table:
        # Once we know what the first row holds, it must not pass for a title.
        return replace(job, header=header, skip=None if header is None else 0).read(content)

    if job.header is not None:
        return replace(job).read(content) if job.header else read(False)
    try:
        guess = read(None)
    except DataError:
        guess = read(False)  # A single row of words looks like a header with nothing below it.
    headed = guess.reading.header
    if guess.reading.declared or (headed and training.knows(list(guess.frame.columns))):
        return guess
    try:
        bare = read(False) if headed or guess.reading.skip else guess
    except DataError:
        return guess
    first = [cell.strip() for cell in bare.typed.iloc[0]]
    may_be_names = headed or len(first) == 1 or training.is_one_text
    if training.knows(first) or (may_be_names and not training.is_case(first)):
        return guess if headed else read(True)
    return bare
