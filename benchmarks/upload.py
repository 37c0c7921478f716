"""One visitor uploads 45 MB while 60 move. Run as `python -m benchmarks.upload` (Linux)."""

import asyncio
import statistics

from benchmarks.harness.crowd import crowd, exceptions, keep_moving, open_together, p95
from benchmarks.harness.server import NBVIZ, serve
from benchmarks.harness.uploads import table, teach_with

VISITORS, MEGABYTES, SECONDS = 60, 45, 15


def report(when: str, waits: list[float]) -> None:
    figures = (statistics.median(waits), p95(waits), max(waits))
    print(f"{when:8} {len(waits):6}", *(f"{1000 * seconds:10.0f}" for seconds in figures))


async def main() -> None:
    content = table(MEGABYTES)
    with serve(NBVIZ) as server:
        async with crowd(server, VISITORS + 1) as everyone:
            uploader, *others = everyone
            await open_together(everyone, NBVIZ.map)
            before, memory = await keep_moving(others, SECONDS), server.peak_megabytes()
            uploading = asyncio.create_task(teach_with(uploader, content))
            during = await keep_moving(others, until=uploading.done)
            print("          moves  median ms     p95 ms longest ms")
            report("before", before)
            report("during", during)
            print(f"p95 is {p95(during) / p95(before):.1f} times what it was")
            print(
                f"{len(content) / 1e6:.0f} MB became a map in {await uploading:.1f} s. Peak memory "
                f"went from {memory:.0f} to {server.peak_megabytes():.0f} MB, and is now "
                f"{server.megabytes():.0f} MB; {exceptions(server, everyone)} exceptions"
            )


if __name__ == "__main__":
    asyncio.run(main())
