"""Where classes are kept. A method that returns has committed, and each change checks the key."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sql
from cachetools import LRUCache, cachedmethod
from sqlalchemy.dialects import postgresql, sqlite

from nbviz.classroom import codes, polls, schema
from nbviz.classroom.classes import DAYS, MOST_CLASSES, MOST_GUESSES, Class, Guess, Poll
from nbviz.classroom.database import Database, Rows
from nbviz.classroom.file import Saved
from nbviz.classroom.schema import QUEUE_SECONDS, classes, guesses, tables
from nbviz.model import DataError
from nbviz.tables.limits import MEGABYTE

_TICK = 0.001
"""Each change moves a class's time on by at least this, so that the time is also its version."""


class Store:
    """The database may be remote, so what students do uses single statements."""

    def __init__(self, url: str = "", clock: Callable[[], float] = time.time) -> None:
        self._database, self._clock = Database(url, clock), clock
        self._tallies: LRUCache[Any, Any] = LRUCache(64)
        self._tallying = threading.Condition()

    def close(self) -> None:
        self._database.close()

    @property
    def _oldest(self) -> float:
        return self._clock() - DAYS * 86_400

    def create(self, saved: Saved) -> tuple[str, str]:
        """Gives the code and the key."""
        code, key = codes.new(codes.CODE_LENGTH), codes.new(codes.KEY_LENGTH)
        row = {"key_hash": codes.digest(key), "changed": self._clock()}
        with self._database.transaction() as db:
            # This takes a lock, so that two new classes cannot both pass the limit.
            db.execute(schema.version.update().values(version=schema.version.c.version))
            self._delete_expired(db)
            count = db.execute(sql.select(sql.func.count()).select_from(classes)).scalar_one()
            if count >= MOST_CLASSES:
                raise DataError(
                    f"This server holds {MOST_CLASSES} classes, which is its limit. Delete one of "
                    "yours, or use another server."
                )
            db.execute(classes.insert().values(code=code, content=_encoded(saved.room), **row))
            if saved.table:
                db.execute(tables.insert().values(code=code, content=saved.table))
            polls = {step.name: step.poll for step in saved.room.steps if step.poll}
            rows = [
                {"code": code, "browser": str(n), **_columns(polls[guess.step], guess)}
                for n, guess in enumerate(saved.guesses)
            ]
            if rows:
                db.execute(guesses.insert(), rows)
        return code, key

    def _delete_expired(self, db: sql.Connection) -> None:
        expired = sql.select(classes.c.code).where(classes.c.changed < self._oldest)
        for table in (guesses, tables, classes):
            db.execute(table.delete().where(table.c.code.in_(expired)))

    def read(self, code: str) -> Class:
        return _decoded(self._row(code).content)

    def table(self, code: str) -> bytes | None:
        rows = self._database.read(tables.select().where(tables.c.code == code), QUEUE_SECONDS)
        return rows[0].content if rows else None

    def _row(self, code: str, key: str | None = None) -> Any:
        return self._checked(self._database.read(classes.select().filter_by(code=code)), code, key)

    def _checked(self, rows: Rows, code: str, key: str | None) -> Any:
        if not rows:
            raise DataError(
                f"No class here has the code {codes.spaced(code)}: it may be mistyped, or the "
                "class deleted, so ask the lecturer."
            )
        if (row := rows[0]).changed < self._oldest:
            raise DataError(
                f"The class {codes.spaced(code)} expired, {DAYS} days after its lecturer last "
                "used it: ask for a new code."
            )
        if key is not None and not secrets.compare_digest(codes.digest(key), row.key_hash):
            raise codes.WrongKey("That is not this class’s key, which only its lecturer has.")
        return row

    @contextmanager
    def _locked(self, code: str, key: str | None) -> Iterator[tuple[sql.Connection, Class]]:
        """A lecturer's actions take turns, on every replica. Both databases lock at an UPDATE."""
        with self._database.transaction() as db:
            db.execute(_update(code).values(changed=classes.c.changed))
            rows = db.execute(classes.select().filter_by(code=code)).all()
            yield db, _decoded(self._checked(rows, code, key).content)

    def _replacing(self, code: str, room: Class) -> sql.Update:
        now, next_tick = self._clock(), classes.c.changed + _TICK
        changed = sql.case((next_tick > now, next_tick), else_=now)
        return _update(code).values(content=_encoded(room), changed=changed)

    # For a student.

    def guess(self, code: str, step: str, round: int, browser: str, text: str) -> str | float:
        """It takes the place of that browser's earlier one. Gives the guess as it was read."""
        seen = self._row(code)
        while True:
            poll = _decoded(seen.content).poll(step)
            if not poll or poll.revealed or poll.round != round:
                raise DataError("That guess came after the question had closed.")
            value = poll.read(text)
            row = _columns(poll, Guess(step, round, value))
            row |= {"code": code, "browser": codes.digest(code, browser)}
            if self._database.write(self._storing(row, seen.changed)):
                return value
            before, seen = seen, self._row(code)
            if seen.changed == before.changed:
                raise DataError(
                    f"This class has {MOST_GUESSES:,} guesses, which is its limit. The "
                    "lecturer can clear them."
                )

    def _storing(self, row: dict[str, object], changed: float) -> sql.Executable:
        """Changes no row if the class is full, or has changed since the guess was checked.

        Guesses share their lock on the class, so they wait for a lecturer but not for each other.
        """
        # Not by equality, since some hosts round the floats that they send.
        unchanged = classes.c.code == row["code"], classes.c.changed < changed + _TICK / 2
        own = (guesses.c[name] == value for name, value in row.items() if name != "guess")
        count = sql.select(sql.func.count()).where(guesses.c.code == row["code"])
        under_limit = (count.scalar_subquery() < MOST_GUESSES) | sql.exists().where(*own)
        values = sql.select(*map(sql.literal, row.values())).where(*unchanged, under_limit)
        insert = (postgresql.insert if self._database.is_remote else sqlite.insert)(guesses)
        return insert.from_select(
            list(row), values.with_for_update(read=True)
        ).on_conflict_do_update(index_elements=guesses.primary_key, set_={"guess": row["guess"]})

    def guessed(self, code: str, step: str, round: int, browser: str) -> str | float | None:
        """This browser's guess. Its id is stored only as a hash, which differs in each class."""
        mine = {"code": code, "step": step, "round": round, "browser": codes.digest(code, browser)}
        query = _GUESSES.filter_by(**mine).add_columns(classes.c.content)
        rows = self._database.read(query.where(classes.c.code == guesses.c.code))
        return _guesses(_decoded(rows[0].content), rows)[0].value if rows else None

    def tally(self, code: str, step: str) -> dict[str, Any] | None:
        """Nothing, until the lecturer has revealed the answer."""
        row = self._row(code)
        poll = _decoded(row.content).poll(step)
        return self._tally(code, step, row.changed, poll) if poll and poll.revealed else None

    @cachedmethod(lambda self: self._tallies, condition=lambda self: self._tallying)
    def _tally(self, code: str, step: str, changed: float, poll: Poll) -> dict[str, Any]:
        """A revealed question takes no guess, so this is done once for a version of the class."""
        alike = guesses.c.round, guesses.c.guess
        counts = (
            sql.select(*alike, sql.func.count()).filter_by(code=code, step=step).group_by(*alike)
        )
        found = self._database.read(counts)
        return polls.tally(poll, {Guess(step, round, _value(poll, x)): n for round, x, n in found})

    # For the holder of the key.

    def check_key(self, code: str, key: str) -> None:
        self._row(code, key)

    def answered(self, code: str, key: str) -> dict[tuple[str, int], int]:
        """How many guesses each step has, in each round."""
        self.check_key(code, key)
        place = guesses.c.step, guesses.c.round
        counts = sql.select(*place, sql.func.count()).where(guesses.c.code == code).group_by(*place)
        return {(step, round): n for step, round, n in self._database.read(counts)}

    def change(
        self, code: str, key: str, edit: Callable[[Class], Class], *, renames: bool = False
    ) -> Class:
        """A step's guesses are deleted if it is removed, or if its view or its choices change.

        They are stored by place, so they all stay if the edit only `renames` the choices.
        """
        with self._locked(code, key) as (db, before):
            after = edit(before)
            for step in () if renames else before.steps:
                now = next((other for other in after.steps if other.name == step.name), None)
                if step.poll and not (now and now.asks_as(step)):
                    gone = guesses.c.code == code, guesses.c.step == step.name
                    db.execute(guesses.delete().where(*gone))
            db.execute(self._replacing(code, after))
        return after

    def clear_guesses(self, code: str, key: str) -> None:
        """Every question is hidden again, as if it had never been asked."""
        with self._locked(code, key) as (db, room):
            for step in room.steps:
                room = room.asking(step.name, 1)
            room = replace(room, current="", shown=self._clock())  # so that every page hears of it
            db.execute(guesses.delete().where(guesses.c.code == code))
            db.execute(self._replacing(code, room))

    def saved(self, code: str, key: str) -> Saved:
        with self._locked(code, key) as (db, room):
            made = _guesses(room, db.execute(_GUESSES.filter_by(code=code)).all())
        return Saved(room, self.table(code), made)

    def delete(self, code: str, key: str | None) -> None:
        """The host needs no key."""
        with self._locked(code, key) as (db, _):
            for table in (guesses, tables, classes):
                db.execute(table.delete().where(table.c.code == code))

    # For the host.

    def listing(self) -> list[tuple[str, float, Class, int]]:
        """Each class with its code, its last use and its number of guesses, the latest first."""
        count = sql.select(sql.func.count()).where(guesses.c.code == classes.c.code)
        query = sql.select(*classes.c["code", "changed", "content"], count.scalar_subquery())
        query = query.where(classes.c.changed >= self._oldest).order_by(classes.c.changed.desc())
        rows = self._database.read(query, QUEUE_SECONDS)
        return [(code, changed, _decoded(content), n) for code, changed, content, n in rows]

    def new_key(self, code: str) -> str:
        key = codes.new(codes.KEY_LENGTH)
        with self._locked(code, None) as (db, _):
            db.execute(_update(code).values(key_hash=codes.digest(key)))
        return key

    def delete_expired(self) -> None:
        with self._database.transaction() as db:
            self._delete_expired(db)


_GUESSES = sql.select(guesses.c.step, guesses.c.round, guesses.c.guess).select_from(guesses)


def _update(code: str) -> sql.Update:
    return classes.update().where(classes.c.code == code)


def _columns(poll: Poll, guess: Guess) -> dict[str, object]:
    number = poll.choices.index(guess.value) if isinstance(guess.value, str) else guess.value
    return {"step": guess.step, "round": guess.round, "guess": number}


def _guesses(room: Class, rows: Rows) -> list[Guess]:
    asked = {step.name: step.poll for step in room.steps if step.poll}
    return [Guess(step, round, _value(asked[step], x)) for step, round, x, *_ in rows]


def _value(poll: Poll, stored: float) -> str | float:
    return poll.choices[int(stored)] if poll.choices else stored


def _encoded(room: Class) -> str:
    content = msgspec.json.encode(room)
    if len(content) > MEGABYTE:
        raise DataError("A class’s steps may take 1 MB in all. Remove some, or start another.")
    return content.decode()


@lru_cache(maxsize=16)  # every follower reads the same one, again and again
def _decoded(content: str) -> Class:
    return msgspec.json.decode(content, type=Class)
