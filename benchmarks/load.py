"""A class of 60 on the map. Run as `python -m benchmarks.load [VISITORS]` (Linux)."""

import asyncio
import statistics
import sys
from collections.abc import Sequence
from random import Random

from benchmarks.harness.crowd import PAUSE, TOUR, crowd, exceptions, keep_moving, open_together, p95
from benchmarks.harness.server import BASELINE, NBVIZ, App, Server, serve
from benchmarks.harness.visitor import Visitor

SECONDS = 30


async def on_the_map(server: Server, visitors: Sequence[Visitor]) -> dict[str, float]:
    """They all open the link at once, on a server that nobody has used yet, and start moving."""
    opening = await open_together(visitors, server.app.map)
    cpu, received = server.cpu_seconds(), sum(visitor.received for visitor in visitors)
    waits = await keep_moving(visitors, SECONDS)
    received = sum(visitor.received for visitor in visitors) - received
    return {
        "the last to open it, ms": 1000 * max(opening),
        "moves answered": len(waits),
        "median wait, ms": 1000 * statistics.median(waits),
        "p95 wait, ms": 1000 * p95(waits),
        "server CPU a move, ms": 1000 * (server.cpu_seconds() - cpu) / len(waits),
        "sent a move, kB": received / 1000 / len(waits),
        "peak memory, MB": server.peak_megabytes(),
        "exceptions": exceptions(server, visitors),
    }


async def tour(visitor: Visitor, random: Random) -> list[float]:
    waits = []
    for route, query in random.sample(TOUR, len(TOUR)):
        await asyncio.sleep(random.uniform(*PAUSE))
        waits.append(await visitor.open(route, query))
    return waits


async def measure(app: App, size: int) -> tuple[dict[str, float], str]:
    with serve(app) as server:
        async with crowd(server, size) as visitors:
            figures = await on_the_map(server, visitors)
            if app is BASELINE:
                return figures, ""
            tours = await asyncio.gather(*(tour(v, Random(k)) for k, v in enumerate(visitors)))
            waits = [wait for one in tours for wait in one]
            return figures, (
                f"After every page ({len(waits)} openings, median {statistics.median(waits):.2f} s,"
                f" p95 {p95(waits):.2f} s): peak memory {server.peak_megabytes():.0f} MB,"
                f" {exceptions(server, visitors)} exceptions"
            )


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 60
    theirs, _ = asyncio.run(measure(BASELINE, size))
    ours, toured = asyncio.run(measure(NBVIZ, size))
    print(f"{size} visitors, each moving every {PAUSE[0]}–{PAUSE[1]} s, for {SECONDS} s")
    print(f"{'':24} {'baseline':>9} {'nbviz':>9} {'ratio':>8}")
    for name, figure in ours.items():
        ratio = f"{theirs[name] / figure:8.1f}" if figure else ""
        print(f"{name:24} {theirs[name]:9,.1f} {figure:9,.1f} {ratio}")
    print(toured)


if __name__ == "__main__":
    main()
