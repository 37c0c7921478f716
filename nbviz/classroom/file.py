"""A class as one JSON file, to keep or to take to another server. It holds no code and no key."""

import codecs
from bisect import insort
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import msgspec

from nbviz.classroom import table
from nbviz.classroom.classes import MOST_GUESSES, TABLE, Class, Guess
from nbviz.datasets.names import named
from nbviz.model import DataError
from nbviz.tables.limits import MEGABYTE, Limits

FORMAT, VERSION = "nbviz class", 2
MEGABYTES = 20
STEPS_MEGABYTES = 4
"""Enough for the 1 MB that the store keeps, after an editor has indented or escaped it."""

_NO_CLASS_FILE = (
    "This is not a class file: choose one that “Class file” saved, or take a table to “Your data”."
)
_DAMAGED = "This class file is damaged: save the class again from the server that has it."

_Guesses = dict[str, list[list[tuple[str | float, int]]]]
"""By step, and then by round: each guess with how many made it."""


@dataclass(frozen=True)
class Saved:
    room: Class
    table: bytes | None = None
    guesses: Sequence[Guess] = ()


class _Header(msgspec.Struct):
    format: str
    version: int


class _File(_Header):
    room: msgspec.Raw = msgspec.field(name="class")
    table: msgspec.Raw
    guesses: _Guesses


def write(saved: Saved) -> bytes:
    polls = {step.name: step.poll for step in saved.room.steps if step.poll}
    guesses: _Guesses = {name: [[] for _ in range(poll.round)] for name, poll in polls.items()}
    for guess, n in Counter(saved.guesses).items():
        insort(guesses[guess.step][guess.round - 1], (guess.value, n))
    room, packed = msgspec.Raw(msgspec.json.encode(saved.room)), msgspec.Raw(saved.table or b"null")
    return msgspec.json.encode(_File(FORMAT, VERSION, room, packed, guesses))


def read(content: bytes, routes: Collection[str], limits: Limits) -> Saved:
    if len(content) > MEGABYTES * MEGABYTE:
        raise DataError(
            f"A class file has at most {MEGABYTES} MB, so choose another: this is larger."
        )
    content = content.removeprefix(codecs.BOM_UTF8)  # Notepad may add one
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format == FORMAT and 1 <= header.version <= VERSION:
            return _checked(msgspec.json.decode(content, type=_File), routes, limits)
    except (ValueError, RecursionError) as error:
        # msgspec wraps the errors that our own checks raise.
        ours = next((e for e in (error, error.__cause__) if isinstance(e, DataError)), None)
        if ours:
            raise DataError(f"This class file cannot be loaded. {ours}") from None
        raise DataError(_DAMAGED if FORMAT.encode() in content else _NO_CLASS_FILE) from None
    if header.format != FORMAT or header.version < 1:
        raise DataError(_NO_CLASS_FILE)
    raise DataError(
        f"This class file is from a newer nbviz: it has version {header.version}, and this one "
        f"reads up to {VERSION}. Upgrade nbviz here, and load it again."
    )


def _checked(file: _File, routes: Collection[str], limits: Limits) -> Saved:
    if len(file.room) > STEPS_MEGABYTES * MEGABYTE:  # before their links and words are parsed
        raise DataError("A class’s steps may take 1 MB in all. Remove some.")
    room = replace(msgspec.json.decode(file.room, type=Class), shown=0.0)  # nobody is teaching yet
    for step in room.path():
        if step.route not in routes:
            raise DataError(f"There is no page “{step.route[:40]}”.")
    packed = None
    if room.data == TABLE:
        # An editor may have spread it over many lines.
        packed = msgspec.json.format(bytes(file.table), indent=-1)
        named(table.unpack(packed, limits), dict(room.names))
    guesses: list[Guess] = []
    for name, rounds in file.guesses.items():
        poll = room.poll(name)
        for round, counts in enumerate(rounds, 1):
            for value, n in counts:
                if not (poll and round <= poll.round and poll.allows(value)):
                    raise DataError("A guess does not fit its question.")
                if not 0 < n <= MOST_GUESSES - len(guesses):
                    raise DataError(f"A class can have {MOST_GUESSES:,} guesses.")
                guesses += [Guess(name, round, value)] * n
    return Saved(room, packed, guesses)
