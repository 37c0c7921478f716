"""A hall scans a class's code, follows and guesses.

Run as `python -m benchmarks.classroom [SIZE [SHARE OF A CORE]]`. It needs Linux, and uses a SQLite
file of its own unless NBVIZ_DATABASE_URL names a database.
"""

import asyncio
import re
import statistics
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

from benchmarks.harness.browser import chromium, new_visitor, open_map
from benchmarks.harness.crowd import crowd, exceptions, open_together, p95
from benchmarks.harness.server import BARE, LAUNCHER, Server, serve
from benchmarks.harness.student import Student, scratch_store
from benchmarks.harness.visitor import visit
from nbviz.classroom.classes import Class, OwnStep, Poll
from nbviz.classroom.file import Saved
from nbviz.classroom.store import Store

SCANNING, RESTING, RUSH = 20, 5, 5
"""Seconds in which they all scan the code, sit still, and all guess."""
POLL = Poll("Which species?", ("Adelie", "Chinstrap", "Gentoo"))
STEPS = [OwnStep("Look", "/densities"), OwnStep("Guess", "/contours", poll=POLL)]

FETCHED = "performance.getEntriesByType('resource').filter((e) => e.responseStatus === 200)"


def files_of(url: str) -> list[str]:
    """All that a real browser fetches for this page."""
    with chromium() as browser:
        open_map(page := new_visitor(browser), url)
        names = page.evaluate(f"{FETCHED}.map((entry) => entry.name)")
    return [urlsplit(name).path for name in [url, *names] if name.startswith("http")]


async def fetch(server: Server, paths: Sequence[str]) -> None:
    """By hand, since ten thousand requests through a client library would take the second core."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
    for path in paths:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if not (found := re.match(r"(?is)HTTP/1.1 200 .*content-length: (\d+)", head)):
            raise RuntimeError(f"{path} was answered with {head}")
        await reader.readexactly(int(found[1]))
    writer.close()


async def guess(student: Student) -> float:
    await asyncio.sleep(Random(student.number).uniform(0, RUSH))
    start = time.monotonic()
    await student.guess()
    return time.monotonic() - start


async def everyone(students: Sequence[Student], since: float) -> list[float]:
    """When each had the new page."""
    while min(student.arrived for student in students) < since:
        await asyncio.sleep(0.1)
    return [student.arrived for student in students]


async def bare_page(server: Server, size: int) -> None:
    async with crowd(server, size) as visitors:
        await open_together(visitors, "")
        report("All run the bare page at once", await open_together(visitors, ""))


def report(what: str, waits: Sequence[float]) -> None:
    figures = statistics.median(waits), p95(waits), max(waits)
    print(f"{what:32}", *(f"{1000 * seconds:8.0f}" for seconds in figures))


async def teach(server: Server, files: Sequence[str], store: Store, size: int) -> None:
    code, key = store.create(Saved(Class("Benchmark", "penguins").adding(STEPS)))
    students: list[Student] = []
    following: list[asyncio.Task[None]] = []

    async def scan(number: int) -> float:
        await asyncio.sleep(SCANNING * number / size)
        start = time.monotonic()
        await fetch(server, files)
        visitor = await tabs.enter_async_context(visit(server.url))
        await visitor.open("", f"class={code}")
        students.append(student := Student(visitor, code, number))
        await student.report()
        following.append(group.create_task(student.follow()))
        return time.monotonic() - start

    async with AsyncExitStack() as tabs, asyncio.TaskGroup() as group:
        report(f"Join within {SCANNING} s", await asyncio.gather(*map(scan, range(size))))
        for step in ("1", "2"):
            store.change(code, key, lambda c, s=step: replace(c, current=s, shown=time.time()))
            start = time.monotonic()
            report(f"Follow to step {step}", [t - start for t in await everyone(students, start)])
        cpu = server.cpu_seconds()
        await asyncio.sleep(RESTING)
        resting = (server.cpu_seconds() - cpu) / RESTING
        report(f"All guess within {RUSH} s", await asyncio.gather(*map(guess, students)))
        store.change(code, key, lambda room: room.revealing("2"))
        start = time.monotonic()
        report("See the answer", [end - start for end in await everyone(students, start)])
        for task in following:
            task.cancel()
    faults = exceptions(server, [student.visitor for student in students])
    print(f"{store.answered(code, key)['2', 1]} guesses counted, and {faults} exceptions")
    print(f"At rest they take {resting:.0%} of a core. Peak {server.peak_megabytes():.0f} MB")
    store.delete(code, key)


def main(size: str = "200", share: str = "1") -> None:
    print(f"{f'{size} on {share} core, in ms':32}   median      p95     last")
    with serve(BARE) as server, server.limited_to(float(share)):
        asyncio.run(bare_page(server, int(size)))
    with scratch_store() as store, serve(LAUNCHER) as server:
        files = files_of(f"{server.url}/{LAUNCHER.map}")
        with server.limited_to(float(share)):
            asyncio.run(teach(server, files, store, int(size)))


if __name__ == "__main__":
    main(*sys.argv[1:])
