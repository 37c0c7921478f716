"""The table itself: its classes, its blanks, its summary, and seaborn's plots of it."""

from collections.abc import Sequence

import pandas as pd

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.evaluation.correlation import between_classes
from nbviz.lessons.data.plots import Plate
from nbviz.stage import panels
from nbviz.stage.scene import Scene
from nbviz.text import numbers, sentences

MOST_LISTED = 12


@remembered
def _blanks(data: Dataset) -> dict[str, int]:
    """By label, most first, for the columns that have any."""
    counts = data.table.isna().sum()
    labels = {c.name: c.label for c in [data.target, *data.columns.values()]}
    found = counts[counts > 0].sort_values(ascending=False, kind="stable")
    return {labels.get(str(name), str(name)): int(n) for name, n in found.items()}


def overview(data: Dataset) -> Scene:
    everyone = data.table[data.target.name].value_counts()
    cells = [[int(everyone[label]), used] for label, used in data.counts.items()]
    caption = f"Number of {data.nouns}"
    sizes = panels.grid(
        cells,
        ["In the table", "In the lessons"],
        caption,
        margins=False,
        caption=caption,
        reveals=True,
    )
    blanks = list(_blanks(data).items())
    caption = "Missing values" + (
        f": the {MOST_LISTED} columns with most" if blanks[MOST_LISTED:] else ""
    )
    listed = blanks[:MOST_LISTED] or [("In any column", 0)]
    missing = panels.readout(
        "Missing values in each column",
        *((label, n, "count") for label, n in listed),
        caption=caption,
        reveals=False,
    )
    return Scene(data.classes, [sizes, missing], layout="tiles")


def plate(data: Dataset, drawn: Plate, alt: str, pooled: bool) -> Scene:
    drawing = panels.drawing(drawn.wide, alt) | {"narrow": drawn.narrow, "reveals": True}
    return Scene(data.classes, [drawing] if pooled else [panels.legend(), drawing])


def conclusion(data: Dataset) -> str:
    total, used = len(data.table), len(data.rows)
    everyone = sentences.counted(total, data)
    start = f"The lessons use all **{everyone}**"
    if used < total:
        why = "with no class" if data.table[data.target.name].isna().any() else "never measured"
        start = (
            f"The lessons use **{used:,}** of the {everyone}, without the {total - used:,} {why}"
        )
    if data.rows[list(data.columns)].isna().to_numpy().any():
        return f"{start}; any other blank is skipped for its own column only."
    return f"{start}, and no feature that they use has a blank."


def separation(data: Dataset, columns: Sequence[Column]) -> str:
    """Which of the measurements in the picture the class explains most."""
    shares = {c: between_classes(data.rows, data.target.name, c.name) for c in columns}
    best = max(shares, key=shares.__getitem__)
    share = f"{sentences.bold(numbers.percent(shares[best], 0))} of the variance"
    most = ", the most of those shown" if len(columns) > 1 else ""
    return (
        f"Differences between the classes’ means make up {share} "
        f"in {sentences.bold(best.phrase)}{most}."
    )


def commonest(data: Dataset) -> str:
    most = max(data.counts.values())
    names = sentences.listed(sentences.bold(c) for c, n in data.counts.items() if n == most)
    return f"The commonest: {names}, with {most:,} of {sentences.counted(len(data.rows), data)}."


@remembered
def summary(data: Dataset) -> pd.DataFrame:
    """Of the measurements, over all the rows that the lessons use."""

    def describe(values: "pd.Series[float]") -> dict[str, str]:
        found = {"Mean": values.mean(), "SD": values.std()}
        found |= {"Least": values.min(), "Median": values.median(), "Most": values.max()}
        rounded = {name: numbers.value(float(f"{x:.6g}")) for name, x in found.items()}
        return {"Values": f"{values.count():,}"} | rounded

    rows = [{"Measurement": c.title} | describe(data.rows[c.name]) for c in data.of_kind("numeric")]
    return pd.DataFrame(rows)
