"""Sixty visitors open every page. Run as `python -m benchmarks.tour` (Linux)."""

import asyncio
import statistics
from collections.abc import Sequence
from random import Random

from benchmarks.harness.crowd import PAUSE, TOUR, crowd, exceptions, open_together, p95
from benchmarks.harness.server import BARE, NBVIZ, App, Server, serve
from benchmarks.harness.visitor import Visitor

SIZE, LAPS = 60, ("cold", "warm")


async def walk(visitor: Visitor, pages: Sequence[tuple[str, str]], random: Random) -> list[float]:
    waits = []
    for route, query in random.sample(pages, len(pages)):
        await asyncio.sleep(random.uniform(*PAUSE))
        waits.append(await visitor.open(route, query))
    return waits


async def lap(server: Server, visitors: Sequence[Visitor], name: str) -> float:
    """The bare page is opened again and again."""
    app, cpu = server.app, server.cpu_seconds()
    pages = [("", "")] * len(TOUR) if app is BARE else TOUR
    walks = (walk(visitor, pages, Random(k)) for k, visitor in enumerate(visitors))
    waits = [wait for one in await asyncio.gather(*walks) for wait in one]
    cpu = (server.cpu_seconds() - cpu) / len(waits)
    print(
        f"{app.name:8} {name:5} {len(pages):5} {1000 * statistics.median(waits):10.0f} "
        f"{1000 * p95(waits):7.0f} {1000 * cpu:14.0f} "
        f"{server.peak_megabytes():8.0f} {exceptions(server, visitors):11}"
    )
    return p95(waits)


async def measure(app: App) -> list[float]:
    """On a server that has shown only its map, and then once more."""
    with serve(app) as server:
        async with crowd(server, SIZE) as visitors:
            await open_together(visitors, app.map)
            return [await lap(server, visitors, name) for name in LAPS]


def main() -> None:
    print("               pages  median ms  p95 ms  CPU ms a page  peak MB  exceptions")
    ours, bare = (asyncio.run(measure(app)) for app in (NBVIZ, BARE))
    for name, wait, least in zip(LAPS, ours, bare, strict=True):
        print(f"On a {name} server, p95 is {wait / least:.0f} times the bare page's")


if __name__ == "__main__":
    main()
