"""What one visitor's table costs the server, and how long another visitor waits meanwhile.

Run as `python -m benchmarks.budget [shape …]` (Linux), with names from `harness/shapes.py`.
"""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from benchmarks.harness.crowd import crowd, exceptions
from benchmarks.harness.server import NBVIZ, Server, serve
from benchmarks.harness.shapes import SHAPES, measurements
from benchmarks.harness.visitor import Visitor
from tests.pages.views import VIEWS

BUDGET = {"CPU s": 5, "MB held": 400, "MB sent": 5, "wait s": 1}
DEAREST = [
    "/data?view=joint&kind=kde",
    "/densities?view=window&family=kde",
    "/classify?use=*",
    "/classify?view=pulls&use=*",
    "/confusion_matrix?use=*",
    "/confusion_matrix?view=compare&use=*&models=6",
    "/confusion_matrix?view=threshold&use=*",
    "/confusion_matrix?view=overfit&use=*",
    "/confusion_matrix?method=kfold&folds=20&use=*",
    "/practice",
    "/practice?view=homework&seed=1",
]
ABANDONED = [("confusion_matrix", "method=kfold&folds=20&use=*"), ("data", "view=pairs&pooled=1")]
PLOTTERS = 20


@asynccontextmanager
async def beside(neighbour: Visitor) -> AsyncIterator[list[float]]:
    """The waits of a visitor who moves the penguin four times a second."""
    waits: list[float] = []
    done, random = asyncio.Event(), Random()

    async def move() -> None:
        while not waits or not done.is_set():
            waits.append(await neighbour.move(random))
            await asyncio.sleep(0.25)

    moving = asyncio.create_task(move())
    yield waits
    done.set()
    await moving


async def bring(visitor: Visitor, content: bytes) -> None:
    await visitor.open("your_data")
    await visitor.upload("table.csv", content)
    if "data=yours" not in visitor.query:
        raise RuntimeError("The upload was refused.")


async def until_idle(server: Server) -> float:
    start = time.perf_counter()
    while True:
        waited, before = time.perf_counter() - start, server.cpu_seconds()
        await asyncio.sleep(0.2)
        if server.cpu_seconds() - before < 0.05:
            return waited


async def every_view(shape: str) -> None:
    content = SHAPES[shape]().to_csv(index=False).encode()
    with serve(NBVIZ) as server:
        async with crowd(server, 2) as (owner, neighbour):
            await neighbour.open("data", "view=joint")  # the first plot imports seaborn
            await neighbour.open(NBVIZ.map)
            async with beside(neighbour) as alone:
                await asyncio.sleep(2)
            async with beside(neighbour) as waits:
                await bring(owner, content)
            print(
                f"\n{shape}: {len(content) / 1e6:.1f} MB. Alone, the other visitor waits", end=" "
            )
            print(f"{max(alone):.2f} s; during the upload, {max(waits):.2f} s")
            print(*(f"{name:>8}" for name in [*BUDGET, "× alone"]))
            own = server.megabytes()
            for link in [*VIEWS, *DEAREST]:
                route, _, query = link[1:].partition("?")
                server.forget_peak()
                cpu, sent, bars = server.cpu_seconds(), owner.received, owner.bars
                async with beside(neighbour) as waits:
                    await owner.open(route, f"data=yours&{query}")
                held, sent = server.peak_megabytes() - own, owner.received - sent
                cost = [server.cpu_seconds() - cpu, held, sent / 1e6, max(waits)]
                over = [name for name, x in zip(BUDGET, cost, strict=True) if x > BUDGET[name]]
                over += ["(with a progress bar)"] * bool(over and owner.bars > bars)
                figures = (f"{x:8.2f}" for x in [*cost, max(waits) / max(alone)])
                print(*figures, link, *(["OVER", *over] if over else []), flush=True)

            for route, query in ABANDONED:
                for seed in range(1, 5):
                    with suppress(TimeoutError):
                        page = owner.open(route, f"data=yours&{query}&seed={seed}")
                        await asyncio.wait_for(page, 0.5)
                await owner.open("bayes_rule", "data=yours")
                print(
                    f"Asked four times and left, {query} stops in {await until_idle(server):.1f} s"
                )
            print(exceptions(server, [owner, neighbour]), "exceptions")


async def pair_plots() -> None:
    """Each of a class opens a pair plot of their own table, and then one opens the penguins'."""

    async def first_picture(visitor: Visitor, query: str) -> tuple[float, float]:
        start, page = time.perf_counter(), asyncio.create_task(visitor.open("data", query))
        while not visitor.components("scene") and not page.done():
            await asyncio.sleep(0.02)
        return time.perf_counter() - start, await page

    with serve(NBVIZ) as server:
        async with crowd(server, PLOTTERS + 2) as (neighbour, late, *students):
            await neighbour.open("data", "view=joint")
            await neighbour.open(NBVIZ.map)
            for n, student in enumerate(students):
                await bring(student, measurements(300 + n, 3, 4).to_csv(index=False).encode())
            async with beside(neighbour) as waits:
                own = asyncio.gather(*(first_picture(s, "data=yours&view=pairs") for s in students))
                await asyncio.sleep(2)
                penguins = await first_picture(late, "view=pairs")
                last = [max(times) for times in zip(*await own, strict=True)]
            print(f"\n{PLOTTERS} pair plots: seconds until a picture, and until seaborn's")
            print(*(f"{x:8.1f}" for x in last), "the last student")
            print(*(f"{x:8.1f}" for x in penguins), "the penguins")
            print(f"The other visitor waits {max(waits):.2f} s")


async def main() -> None:
    for name in sys.argv[1:] or [*SHAPES, "pair plots"]:
        await (pair_plots() if name == "pair plots" else every_view(name))


if __name__ == "__main__":
    asyncio.run(main())
