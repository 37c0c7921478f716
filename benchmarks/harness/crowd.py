"""Many visitors at once."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import numpy as np

from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Visitor, visit
from nbviz.app.routes import ROUTES

PAUSE = (2, 4)

# Every page, and two of the views that seaborn draws, since only those load it.
TOUR = [*((name, "") for name in ROUTES), ("data", "view=pairs"), ("data", "view=joint")]


def p95(seconds: Sequence[float]) -> float:
    return float(np.percentile(seconds, 95))


@asynccontextmanager
async def crowd(server: Server, size: int) -> AsyncIterator[list[Visitor]]:
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(visit(server.url)) for _ in range(size)]


async def open_together(visitors: Sequence[Visitor], route: str) -> list[float]:
    return await asyncio.gather(*(visitor.open(route) for visitor in visitors))


async def keep_moving(
    visitors: Sequence[Visitor],
    seconds: float = math.inf,
    until: Callable[[], bool] = lambda: False,
) -> list[float]:
    """Each move's wait. A visitor moves 2 to 4 s after the last move, or when that is answered."""
    end = time.monotonic() + seconds
    waits: list[float] = []

    async def play(visitor: Visitor, random: Random) -> None:
        due = time.monotonic() + random.uniform(0, sum(PAUSE) / 2)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            if until():
                return
            due = time.monotonic() + random.uniform(*PAUSE)
            waits.append(await visitor.move(random))

    await asyncio.gather(*(play(v, Random(seed)) for seed, v in enumerate(visitors)))
    return waits


def exceptions(server: Server, visitors: Sequence[Visitor]) -> int:
    """Those that a visitor was shown, or that the server logged, whichever is more."""
    return max(sum(visitor.exceptions for visitor in visitors), server.tracebacks())
