"""Fit and predict against scikit-learn's GaussianNB. Run as `python -m benchmarks.engine`."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.naive_bayes import GaussianNB  # type: ignore[import-untyped, unused-ignore]

from nbviz.model import KDE, fit

COLUMNS, CLASSES, REPEATS = 20, 3, 5
SIZES = (125_000, 250_000, 500_000)


def table(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    label = random.integers(CLASSES, size=rows)
    columns = {f"x{i}": random.normal(0.3 * label) for i in range(COLUMNS)}
    return pd.DataFrame(columns | {"label": label})


def with_nbviz(frame: pd.DataFrame) -> None:
    fit(frame, "label").predict(frame)


def with_sklearn(x: pd.DataFrame, y: "pd.Series[int]") -> None:
    GaussianNB().fit(x, y).predict(x)


def cpu_seconds(work: Callable[[], object]) -> float:
    """Processor time, so that other programs on the machine matter less."""
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    print(f"Fit + predict, {COLUMNS} numeric columns, {CLASSES} classes, best of {REPEATS}")
    print("   rows  nbviz s  sklearn s  time ratio  µs a row  memory ratio")
    for rows in SIZES:
        frame = table(rows)
        ours = partial(with_nbviz, frame)
        theirs = partial(with_sklearn, frame.drop(columns="label"), frame["label"])
        a, b = np.min([(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(REPEATS)], axis=0)
        memory = peak_megabytes(ours) / peak_megabytes(theirs)
        print(f"{rows:7,} {a:8.3f} {b:10.3f} {a / b:11.2f} {a / rows * 1e6:9.2f} {memory:13.2f}")

    def kde() -> None:
        fit(frame, "label", {"x0": KDE()}).predict(frame.head(500))

    print(
        f"KDE of one column, fitted to {len(frame):,} rows and asked about 500: "
        f"{cpu_seconds(kde):.2f} s, peak {peak_megabytes(kde):.0f} MB"
    )


if __name__ == "__main__":
    main()
