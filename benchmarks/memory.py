"""Peak memory with the largest tables that a small host accepts.

Run as `python -m benchmarks.memory [MB]` (Linux). The server is given the limits that it would
choose with so much memory.
"""

import asyncio
import io
import os
import sys
from contextlib import suppress

import pandas as pd
import psutil

from benchmarks.budget import bring
from benchmarks.harness import shapes
from benchmarks.harness.crowd import crowd
from benchmarks.harness.server import NBVIZ, Server, serve
from nbviz.tables.limits import MEGABYTE, Limits

VIEWS = [
    ("contours", ""),
    ("classify", "use=*"),
    ("confusion_matrix", "use=*"),
    ("data", "view=pairs"),
]


def largest_csv(frame: pd.DataFrame, limits: Limits) -> bytes:
    content = frame.to_csv(index=False).encode()[: limits.size]
    return content[: content.rindex(b"\n")]


def tables(limits: Limits) -> dict[str, bytes]:
    rows, classes, workbook = limits.rows, limits.classes, io.BytesIO()
    shapes.measurements(rows, classes, 8).to_excel(workbook, index=False)
    frames = {
        "numbers": shapes.measurements(rows, classes, 15),
        "one-figure numbers": shapes.counts(rows, classes, 50),
        "texts": shapes.texts(rows, classes, 25),
        # With many more labels, a column is left out until the visitor asks for it.
        "columns of labels": shapes.labels(
            limits.size // 3000, classes, 999, 26 * limits.megabytes
        ),
        "word counts": shapes.counts(limits.size // 10_000, 20, 4999),
    }
    files = {name: largest_csv(frame, limits) for name, frame in frames.items()}
    return files | {"workbook": workbook.getvalue()}


async def peak_with_children(server: Server, until: asyncio.Task[None]) -> float:
    peak = 0.0
    while not until.done():
        with suppress(psutil.NoSuchProcess):
            children = sum(child.memory_info().rss for child in server.process.children())
            peak = max(peak, server.megabytes() + children / 1e6)
        await asyncio.sleep(0.02)
    await until
    return max(peak, server.peak_megabytes())


async def main() -> None:
    limits = Limits().fitted_to(int(sys.argv[1] if sys.argv[1:] else 690) * MEGABYTE)
    os.environ.update(NBVIZ_MAX_MB=str(limits.megabytes), NBVIZ_MAX_ROWS=str(limits.rows))
    print(limits, "\nMB:   file   before   upload    views")
    for name, content in tables(limits).items():
        with serve(NBVIZ) as server:
            async with crowd(server, 1) as (visitor,):
                await visitor.open("data", "view=joint")  # the first plot imports seaborn
                before = server.megabytes()
                upload = await peak_with_children(
                    server, asyncio.create_task(bring(visitor, content))
                )
                server.forget_peak()
                for route, query in VIEWS:
                    await visitor.open(route, f"data=yours&{query}")
                peaks = (f"{x:8.0f}" for x in (before, upload, server.peak_megabytes()))
                print(f"{len(content) / MEGABYTE:10.1f}", *peaks, name, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
