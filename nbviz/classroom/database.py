"""Talking to a database that may be far away, busy, full or frozen, without holding up a lesson."""

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, NamedTuple

import sqlalchemy as sql

from nbviz.classroom import schema
from nbviz.classroom.codes import Later

REST_SECONDS = 5
"""After a failure to reach the database, calls fail at once for this long, so no page waits."""
SILENT_SECONDS = 2.5
"""A database that has answered nobody for so long is taken to be frozen."""

_HOST = "If this lasts, the host should"
_UNREACHABLE = (
    f"The database that holds the classes cannot be reached. {_HOST} check NBVIZ_DATABASE_URL and "
    "the server’s log."
)
_BUSY = "The database that holds the classes is busy."
_FULL = "The disk that holds the classes is full, so nothing can be saved. The host must free some."
_READ_ONLY = (
    "The database that holds the classes is read-only, so nothing can be saved. The host must let "
    "nbviz write to it, or set NBVIZ_DATABASE_URL to one that it can."
)
# By SQLite's result code, PostgreSQL's SQLSTATE, or the system's error number.
_CAUSES: dict[object, str] = {
    "SQLITE_BUSY": _BUSY,
    **dict.fromkeys(["SQLITE_FULL", "53100", errno.ENOSPC, errno.EDQUOT], _FULL),
    **dict.fromkeys(["SQLITE_READONLY", "25006", errno.EROFS, errno.EACCES], _READ_ONLY),
}

Rows = Sequence[Any]


class _Result(NamedTuple):
    rows: Rows
    changed: int


class Database:
    """Every failure is raised as `Later`, with its cause."""

    def __init__(self, url: str, clock: Callable[[], float]) -> None:
        self._url, self._clock = url, clock
        self._engine: sql.Engine | None = None
        self._opening = threading.Lock()
        self._failed = self._answered = -float("inf")
        self.is_remote = url.startswith("postgres")

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()

    def read(self, query: sql.Executable, silence: float = SILENT_SECONDS) -> Rows:
        return self._execute(query, silence).rows

    def write(self, statement: sql.Executable) -> int:
        """Commits it, and gives the number of rows that changed. It must be safe to run twice."""
        return self._execute(statement, SILENT_SECONDS).changed

    def _execute(self, statement: sql.Executable, silence: float) -> _Result:
        """In one round trip."""
        if self._clock() - self._failed < REST_SECONDS:
            raise Later(_UNREACHABLE)
        with self._errors_as_later():
            if self.is_remote:
                return self._run_with_timeout(statement, silence)
            return self._run(statement)

    @contextmanager
    def transaction(self) -> Iterator[sql.Connection]:
        # This finds a frozen database, or lost connections, before anything is begun.
        self.read(sql.select(1), silence=schema.QUEUE_SECONDS)
        with self._errors_as_later(), self._open_engine().begin() as db:
            yield db

    def _open_engine(self) -> sql.Engine:
        with self._opening:
            self._engine = self._engine or schema.connect(self._url)
            return self._engine

    def _run(self, statement: sql.Executable, *, retry: bool = True) -> _Result:
        try:
            with self._open_engine().connect() as db:
                db.execution_options(isolation_level="AUTOCOMMIT", preserve_rowcount=True)
                result = db.execute(statement)
                found = _Result(result.all() if result.returns_rows else [], result.rowcount)
        except sql.exc.DBAPIError as error:
            # Servers close idle connections. To test each one first would double the round trips.
            if retry and error.connection_invalidated:
                return self._run(statement, retry=False)
            raise
        self._answered = time.monotonic()
        return found

    def _run_with_timeout(self, statement: sql.Executable, silence: float) -> _Result:
        """In a thread of its own: a frozen server's connection stays open, and never times out."""
        answer: Future[_Result] = Future()

        def ask() -> None:
            try:
                answer.set_result(self._run(statement))
            except Exception as error:
                answer.set_exception(error)

        threading.Thread(target=ask, daemon=True).start()
        asked = time.monotonic()
        while not wait([answer], 0.1).done:
            # While others get answers it is only busy, and the pool limits the wait.
            if time.monotonic() - max(asked, self._answered) > silence:
                raise TimeoutError(f"No answer came in {silence} s.")
            if time.monotonic() - asked > 2 * schema.QUEUE_SECONDS:
                raise sql.exc.TimeoutError("One connection gave no answer.")
        return answer.result()

    @contextmanager
    def _errors_as_later(self) -> Iterator[None]:
        try:
            yield
        except (sql.exc.SQLAlchemyError, OSError) as error:
            logging.getLogger("nbviz").error("The store of classes failed: %s", error)
            if (cause := _cause(error)) == _UNREACHABLE:
                self._failed = self._clock()
            raise Later(cause) from None


def _cause(error: Exception) -> str:
    if isinstance(error, sql.exc.TimeoutError):  # No connection in the pool came free.
        return _BUSY
    original = getattr(error, "orig", error)
    # SQLite's codes may have a third part, as in SQLITE_READONLY_DIRECTORY.
    sqlite = "_".join(getattr(original, "sqlite_errorname", "").split("_")[:2])
    code = sqlite or getattr(original, "sqlstate", None) or getattr(original, "errno", None)
    return _CAUSES.get(code, _UNREACHABLE)
