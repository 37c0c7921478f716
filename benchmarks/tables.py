"""read_table against pandas' readers. Run as `python -m benchmarks.tables` (Linux or macOS).

Each reading has a process of its own, since peak memory can only rise. Add `--xlsx` for
workbooks too, which take a few minutes to write.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from benchmarks.harness import shapes
from nbviz.app.upload.attempt import Attempt
from nbviz.tables import Limits, read_table

SIZES = (50_000, 500_000)
T = TypeVar("T")


def mixed(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    numbers = {f"x{i}": random.normal(50, 10, rows).round(i + 1) for i in range(5)}
    labels = {f"c{i}": random.choice(["red", "green", "blue", "NA"], rows) for i in range(3)}
    return pd.DataFrame(numbers | labels)


def messages(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    words = random.choice([f"word{i}{',' * (i % 9 == 0)}" for i in range(500)], (rows, 9))
    text = [" ".join(row) for row in words.tolist()]
    return pd.DataFrame({"label": random.choice(["ham", "spam"], rows), "text": text})


# A table, and the options that pandas needs both to write it and to read it back.
FILES: dict[str, tuple[Callable[[int], pd.DataFrame], dict[str, Any]]] = {
    "mixed.csv": (mixed, {}),
    "commas.csv": (mixed, {"sep": ";", "decimal": ","}),
    "messages.csv": (messages, {}),
    "mixed.xlsx": (mixed, {}),
}


def write(path: Path, rows: int) -> None:
    make, options = FILES[path.name]
    if path.suffix == ".xlsx":
        make(rows).to_excel(path, index=False)
    else:
        make(rows).to_csv(path, index=False, **options)


def with_pandas(path: Path) -> object:
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="calamine")
    return pd.read_csv(path, **FILES[path.name][1])


def peak_megabytes(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(read: Callable[[Path], object], path: Path) -> tuple[float, float, float]:
    """Processor seconds, the rise in peak memory, and the longest that another thread waits."""
    memory, start = peak_megabytes(resource.RUSAGE_SELF), sum(os.times()[:4])
    wait, tick = 0.0, time.perf_counter()
    reading = ThreadPoolExecutor(1).submit(read, path)
    while not reading.done():
        time.sleep(0.005)
        wait, tick = max(wait, time.perf_counter() - tick), time.perf_counter()
    reading.result()
    seconds = sum(os.times()[:4]) - start
    # A workbook is unpacked in a child process, which ends before the columns are built.
    rise = peak_megabytes(resource.RUSAGE_SELF) - memory
    return seconds, max(rise, peak_megabytes(resource.RUSAGE_CHILDREN)), wait


def apart(work: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work).result()


def upload_seconds(make: Callable[[], pd.DataFrame]) -> tuple[float, float]:
    """A file's size in MB, and the processor seconds from its bytes to a fitted model."""
    content, start = make().to_csv(index=False).encode(), time.process_time()
    assert Attempt("table", content).run(Limits(), lambda share, step: None).data
    return len(content) / 2**20, time.process_time() - start


def compare_wide_with_tall() -> None:
    wide = apart(partial(upload_seconds, partial(shapes.counts, 200, 2, 4999)))
    tall = apart(partial(upload_seconds, partial(shapes.measurements, 500_000, 2, 13)))
    print("200 × 5,000: {:.0f} MB, {:.1f} s.".format(*wide), end=" ")
    print("500,000 × 14: {:.0f} MB, {:.1f} s.".format(*tall), f"Ratio {wide[1] / tall[1]:.2f}")


def main() -> None:
    compare_wide_with_tall()
    names = [name for name in FILES if name.endswith(".csv") or "--xlsx" in sys.argv]
    print("file             rows  file MB  seconds  × pandas  peak MB  × pandas  longest wait ms")
    with tempfile.TemporaryDirectory() as folder:
        for path in (Path(folder, name) for name in names):
            for rows in SIZES:
                apart(partial(write, path, rows))
                seconds, memory, wait = apart(partial(measure, read_table, path))
                their_seconds, their_memory, _ = apart(partial(measure, with_pandas, path))
                print(
                    f"{path.name:13} {rows:7,} {path.stat().st_size / 2**20:8.1f} {seconds:8.2f} "
                    f"{seconds / their_seconds:9.1f} {memory:8.0f} {memory / their_memory:9.1f} "
                    f"{wait * 1000:16.0f}"
                )


if __name__ == "__main__":
    main()
