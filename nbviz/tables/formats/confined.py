"""Run a reader of workbooks or R files in a subprocess, with a cap on memory and time.

Calamine lays a sheet out in full, so one cell at XFD1048576 asks for half a terabyte, and a failed
allocation ends the process. It must not be the server's. Neither this file nor the readers import
anything from nbviz, which keeps their start quick.

The request is a JSON argument, the file comes on standard input, and each line of standard output
is a JSON pair: a kind of message and its content.
"""

import contextlib
import json
import os
import re
import runpy
import sys
import threading
import time
import traceback
from itertools import islice
from pathlib import Path
from typing import Any

import psutil

_BATCH_CELLS = 20_000
# What compiled parsers raise at a bad file. They leave no frame of their own in a traceback.
_PARSE_ERRORS = {"CalamineError", "XmlError", "ZipError", "PanicException", "OSError"}


def send(kind: str, content: object = None) -> int:
    line = json.dumps([kind, content], ensure_ascii=False, separators=(",", ":")) + "\n"
    size = sys.stdout.buffer.write(line.encode(errors="replace"))
    sys.stdout.buffer.flush()
    return size


def exit_above(process: psutil.Process, most: int) -> None:
    """Windows and macOS put no cap on memory, so the program keeps to one by itself."""
    while process.memory_info().rss < most:
        time.sleep(0.002)
    os._exit(1)


def set_limits(memory: int, seconds: int) -> None:
    """`memory` is what the file may take, on top of the libraries that read it."""
    used = (process := psutil.Process()).memory_info()
    threading.Thread(target=exit_above, args=[process, used.rss + memory], daemon=True).start()
    if sys.platform == "win32":
        return
    import resource

    # A core dump would save the upload to disk.
    addresses = used.vms + memory
    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_AS: addresses, resource.RLIMIT_CPU: seconds}
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError, OSError):  # The host's own cap is lower.
            resource.setrlimit(kind, (cap, cap))


def send_rows(reader: Any, request: dict[str, Any]) -> None:
    """A reader is given the file, the request and `send`, and gives a width and the rows."""
    width, rows = reader(sys.stdin.buffer.read(), request, send)
    send("width", width)
    if rows is None or width > request["columns"]:
        return
    count = size = 0
    while batch := list(islice(rows, max(1, _BATCH_CELLS // max(1, width)))):
        count += len(batch)
        size += send("rows", batch)
        if count > request["rows"] or size > request["bytes"]:
            send("too many rows" if count > request["rows"] else "too large")
            return
    send("done")


def send_error(error: BaseException) -> None:
    """The file counts as damaged only if a library raised the error. Any other is our own bug."""
    frames, kind = traceback.extract_tb(error.__traceback__), type(error).__name__
    if Path(frames[-1].filename).parent == Path(__file__).parent and kind not in _PARSE_ERRORS:
        # Without the error's message, which might put a visitor's cells in the log.
        send("fault", "".join(frames.format()) + kind)
    else:
        send("too large" if re.search("(?i)limit|exceed", str(error)) else "damaged")


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    reader = runpy.run_path(request["reader"])["read"]
    set_limits(request["memory"], request["seconds"])
    try:
        send_rows(reader, request)
    except MemoryError:
        send("too large")
    except BaseException as error:  # A panic in Rust is not an Exception.
        send_error(error)
