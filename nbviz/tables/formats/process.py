"""Running `confined.py` in a subprocess, and parsing its output."""

import io
import json
import logging
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbviz.model import DataError, Note
from nbviz.tables.limits import MEGABYTE, Limits
from nbviz.tables.values.cells import Row
from nbviz.tables.wording import quoted, quoted_list

_SECONDS = 60
_ROWS_AROUND_TABLE = 1000
_FOLDER = Path(__file__).parent
# However many visitors upload at once, memory holds only two unpacked files, or one on a host
# whose size limit is lowered.
_TWO_AT_A_TIME, _ONE_AT_A_TIME = threading.Semaphore(2), threading.Semaphore(1)


@dataclass(frozen=True)
class Reply:
    output: bytes
    messages: dict[str, Any]  # The last message of each kind, except the rows.

    def sheet(self, notes: list[Note], *, guessed: bool) -> tuple[str, tuple[str, ...]]:
        """The name of the sheet or object that was read, and those of them all."""
        name, names = self.messages["sheet"], tuple(self.messages["sheets"])
        if guessed and len(names) > 1:
            others = quoted_list(other for other in names if other != name)
            message = f"Read {quoted(name)}, the largest table in the file. The rest: {others}."
            notes.append(Note("sheet", message))
        return name, names

    def rows(self, advance: Callable[[float], None]) -> Iterator[Row]:
        stream = io.BytesIO(self.output)
        for line in stream:
            if line.startswith(b'["rows"'):
                yield from json.loads(line)[1]
                advance(stream.tell() / len(self.output))


def run(kind: str, data: bytes, size: int, wanted: str | int | None, limits: Limits) -> Reply:
    """`size` is that of the file once unpacked: a small one has no need of much memory."""
    request = {
        "reader": str(_FOLDER / ("r_process.py" if kind == "r" else "workbook_process.py")),
        "format": kind,
        "sheet": wanted[:200] if isinstance(wanted, str) else wanted,
        "rows": limits.rows + _ROWS_AROUND_TABLE,
        "columns": limits.columns,
        "bytes": 2 * limits.size,
        "memory": 200 * MEGABYTE + min(50 * MEGABYTE + 20 * size, 8 * limits.size),
        "seconds": _SECONDS,
    }
    command = [sys.executable, "-P", str(_FOLDER / "confined.py"), json.dumps(request)]
    try:
        with _ONE_AT_A_TIME if limits.megabytes < Limits.megabytes else _TWO_AT_A_TIME:
            done = subprocess.run(command, input=data, capture_output=True, timeout=2 * _SECONDS)
    except subprocess.TimeoutExpired:
        raise DataError("The file takes too long to open. Save the table as CSV.") from None
    except OSError:
        raise DataError("This server cannot open such files now. Save the table as CSV.") from None
    lines = (line for line in io.BytesIO(done.stdout) if line.endswith(b"\n"))
    messages = dict(json.loads(line) for line in lines if not line.startswith(b'["rows"'))
    if "fault" in messages or done.stderr.startswith(b"Traceback"):
        raise _internal_error(messages.get("fault") or done.stderr.decode(errors="replace"))
    if "too many rows" in messages:
        limits.check_shape(limits.rows + 1, 1)
    if "no such sheet" in messages and messages["sheets"]:
        sheets = quoted_list(messages["sheets"])
        raise DataError(f"The file has no sheet {quoted(wanted)}. Choose from {sheets}.")
    return Reply(done.stdout, messages)


def _internal_error(traceback: str) -> DataError:
    logging.getLogger(__name__).error("A reader of files failed:\n%s", traceback)
    return DataError(
        "nbviz failed while opening this file, which may well be sound. Save the table as CSV, "
        "and tell whoever runs nbviz: its log has the cause."
    )
