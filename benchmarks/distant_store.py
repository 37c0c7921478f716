"""A hall guesses at once, on a PostgreSQL that is far away and behind a pooler.

Run as `python -m benchmarks.distant_store [SIZE]`, on Linux with PostgreSQL and PgBouncer. The
baseline is the same rush on SQLite.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from contextlib import closing

from benchmarks.classroom import STEPS
from benchmarks.harness import postgres
from benchmarks.harness.crowd import crowd, exceptions
from benchmarks.harness.relay import Relay
from benchmarks.harness.server import LAUNCHER, Server, serve
from benchmarks.harness.student import Student
from nbviz.classroom.classes import Class
from nbviz.classroom.file import Saved
from nbviz.classroom.store import Store

ROUND_TRIP = 0.07
CLASS = Saved(Class("Benchmark", "penguins").adding(STEPS))


async def rush(server: Server, store: Store, size: int) -> list[float]:
    """Each student's wait from the moment when they all press, until their guess is confirmed."""
    code, key = store.create(CLASS)
    async with crowd(server, size) as visitors:
        for visitor in visitors:
            await visitor.open("contours", f"class={code}&step=2")
        start = time.monotonic()

        async def guess(student: Student) -> float:
            await student.guess()
            return time.monotonic() - start

        waits = await asyncio.gather(*(guess(Student(v, code, n)) for n, v in enumerate(visitors)))
        assert (store.answered(code, key), exceptions(server, visitors)) == ({("2", 1): size}, 0)
    return waits


async def frozen(server: Server, code: str, database: postgres.Postgres) -> None:
    async with crowd(server, 1) as (visitor,):

        async def seconds_to_open() -> float:
            start = time.monotonic()
            await visitor.open("densities", f"class={code}&step=1")
            return time.monotonic() - start

        await seconds_to_open()  # This warms the server.
        usual = await seconds_to_open()
        with database.frozen():
            stalled = await seconds_to_open()
    print(f"A step opens in {usual:.2f} s, and in {stalled:.2f} s when PostgreSQL freezes")


def measure(name: str, url: str, size: int) -> float:
    os.environ["NBVIZ_DATABASE_URL"] = url
    with closing(Store(url)) as store, serve(LAUNCHER) as server:
        waits = asyncio.run(rush(server, store, size))
    print(f"{name:32} median {statistics.median(waits):.2f} s, last {max(waits):.2f} s")
    return max(waits)


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as folder:
        near = measure("SQLite", f"sqlite:///{folder}/classes", size)
    with postgres.running() as far, far.pooler() as port, Relay(port, ROUND_TRIP / 2) as relay:
        last = measure(
            f"PgBouncer, {1000 * ROUND_TRIP:.0f} ms away", far.database(relay.port), size
        )
        with closing(Store(os.environ["NBVIZ_DATABASE_URL"])) as store, serve(LAUNCHER) as server:
            asyncio.run(frozen(server, store.create(CLASS)[0], far))
    print(f"The last of {size} waits {last / near:.1f} times as long as on SQLite")


if __name__ == "__main__":
    main()
