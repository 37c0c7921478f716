"""The table itself: its classes, its blanks, its summary, and seaborn's plots of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.correlation import between_classes
from nbviz.figures import maps, theme
from nbviz.lessons.data import plots
from nbviz.lessons.shared.lesson import (
    Block,
    Caption,
    FigureDownloads,
    Lesson,
    Question,
    Rows,
    bold_percent,
    in_the_tables_words,
    require,
    sampled,
)
from nbviz.stage import chosen, panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Plot, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences

VIEWS = {"table": "Table", "pairs": "Pair plot", "joint": "Joint plot"}
PLOTS = {"scatter": "Scatter", "hist": "Histogram", "kde": "KDE"}
MARKS = {
    "scatter": "Each mark is one {noun}.",
    "hist": "A deeper cell holds more {nouns}.",
    "kde": "The {nouns} are most crowded inside the innermost line.",
}
MOST_ROWS_SHOWN = 1000
MOST_LISTED = 12
QUICK_LOOK = "A quick look. The full plot follows once the server has drawn someone else’s."
ADVICE = (
    "Look for measurements on which the classes barely overlap: those will make the best "
    "evidence. A plot of all classes pooled can show humps and trends that no single class has."
)


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS | {"classes": f"By {data.target.phrase}"})
    question = _question(data)
    foot: list[Block] = [FigureDownloads(), Caption(escape.markdown(data.credit))]
    if shown == "table":
        scene, takeaway = partial(_overview, data), _conclusion(data)
        return Lesson(options, scene, question, takeaway, [[*data.notes]], [*_tables(data), *foot])
    plot, columns = _plot(data, shown, options)
    notes = [*data.notes, *sampled(data)]
    return Lesson(options, plot, question, _separation(data, columns), [notes], [ADVICE, *foot])


def _tables(data: Dataset) -> Iterator[Rows]:
    if data.of_kind("numeric"):
        yield Rows(_summary(data), "Summary of each measurement", MOST_ROWS_SHOWN)
    titles = {column.name: column.title for column in [data.target, *data.columns.values()]}
    yield Rows(data.table[list(titles)], "The rows", MOST_ROWS_SHOWN, titles)


@cached_per_dataset
def _blanks(data: Dataset) -> dict[str, int]:
    """By label, most first, for the columns that have any."""
    counts = data.table.isna().sum()
    labels = {c.name: c.label for c in [data.target, *data.columns.values()]}
    found = counts[counts > 0].sort_values(ascending=False, kind="stable")
    return {labels.get(str(name), str(name)): int(n) for name, n in found.items()}


def _overview(data: Dataset) -> Scene:
    all_rows = data.table[data.target.name].value_counts()
    cells = [[int(all_rows[label]), used] for label, used in data.counts.items()]
    caption = f"Number of {data.nouns}"
    sizes = panels.Grid(
        cells,
        ["In the table", "In the lessons"],
        alt=caption,
        caption=f"{caption}, and how many of them the lessons can use",
        reveals=True,
    )
    blanks = list(_blanks(data).items())
    caption = "Missing values: cells left blank" + (
        f", in the {MOST_LISTED} columns with most" if blanks[MOST_LISTED:] else ""
    )
    listed = blanks[:MOST_LISTED] or [("In any column", 0)]
    missing = panels.Readout.of(
        "Missing values in each column",
        *((label, n, "count") for label, n in listed),
        caption=caption,
        reveals=False,
    )
    return Scene(data.classes, [sizes, missing], layout="tiles")


def _plot(data: Dataset, shown: str, options: Options) -> tuple[Callable[[], Scene], list[Column]]:
    """One of seaborn's plots, and the measurements in it."""
    measurements = require(data, options, 1 if shown == "classes" else 2, "numeric")
    pooled = shown == "classes" or options.switch("pooled", "Pooled")
    if shown == "pairs":
        used = [
            c for c in chosen.columns(data, options.view, measurements[:4]) if c.kind == "numeric"
        ]
        columns = options.columns("measure", "Of", measurements, used[:5], most=5)
        columns = columns or measurements[:2]
        draw = partial(plots.pairs, data, tuple(columns), pooled)
        alt = "A scatter plot of each pair of measurements"
        caption = (
            f"{MARKS['scatter']} The diagonal shows where one measurement’s values are common."
        ) + " There, so many classes are pooled." * (len(data.classes) > plots.MOST_CURVES)
    elif shown == "joint":
        kind = options.tabs("kind", "Kind", PLOTS)
        across, up = columns = [*options.pair(measurements)]
        draw = partial(plots.joint, data, across, up, kind, pooled)
        alt = f"{across.label} against {up.phrase}, with each one’s own distribution along its edge"
        caption = f"{MARKS[kind]} Each edge shows where one measurement’s values are common."
    else:
        (column,) = columns = [options.column("by", "Measurement", measurements)]
        draw = partial(plots.by_class, data, column)
        alt = f"A joint histogram of {data.target.phrase} and {column.phrase}"
        caption = f"{MARKS['hist']} The bars add up the cells: each column above, each row beside."

    def scene() -> Scene:
        try:
            wide, narrow = draw()
        except plots.Busy:
            return _quick_look(data, columns, partial(plots.wait_and_draw, draw))
        filled_in = caption.format(noun=data.noun, nouns=data.nouns)
        legend = [] if pooled else theme.class_keys(data.classes, dashed=True)
        drawing = panels.Drawing(
            wide, narrow, alt=alt, caption=filled_in, legend=legend, reveals=True
        )
        return Scene(data.classes, [drawing], shows_rows=True)

    return scene, columns


def _quick_look(data: Dataset, columns: Sequence[Column], wait: Callable[[], None]) -> Scene:
    """A scatter plot that the browser draws, to look at while seaborn is busy."""
    # A lone measurement is set against another, or else against itself.
    across, up, *_ = [*dict.fromkeys([*columns, *data.of_kind("numeric")]), *columns]
    points, legend = maps.points(data, across, up), theme.class_keys(data.classes)
    figure = maps.figure(data, across, up, points, legend)
    alt = f"{across.label} against {up.phrase}"
    picture = Plot.of(figure, alt, caption=QUICK_LOOK, reveals=True)
    return Scene(data.classes, [picture], wait_for_picture=wait)


def _conclusion(data: Dataset) -> str:
    total, used = len(data.table), len(data.rows)
    all_rows = sentences.counted(total, data)
    start = f"The lessons use all **{all_rows}**"
    if used < total:
        why = "with no class" if data.table[data.target.name].isna().any() else "never measured"
        start = (
            f"The lessons use **{used:,}** of the {all_rows}, without the {total - used:,} {why}"
        )
    if data.rows[list(data.columns)].isna().to_numpy().any():
        return f"{start}; any other blank is skipped for its own column only."
    return f"{start}, and no feature that they use has a blank."


def _separation(data: Dataset, columns: Sequence[Column]) -> str:
    """Which of the measurements in the picture the class explains most."""
    shares = {c: between_classes(data.rows, data.target.name, c.name) for c in columns}
    best = max(shares, key=shares.__getitem__)
    share = f"{bold_percent(shares[best], 0)} of the variance"
    most = ", the most of those shown" if len(columns) > 1 else ""
    return (
        f"Differences by {data.target.phrase} make up {share} "
        f"in {sentences.bold(best.phrase)}{most}."
    )


def _question(data: Dataset) -> Question:
    prompt, most = f"Which {data.target.phrase} is the commonest?", data.counts[data.commonest]
    largest = [c for c, n in data.counts.items() if n == most]
    names = sentences.listed(map(sentences.bold, largest))
    answer = f"The commonest: {names}, with {most:,} of {sentences.counted(len(data.rows), data)}."
    return Question.of_choice(prompt, answer, data.classes, *largest)


@cached_per_dataset
def _summary(data: Dataset) -> pd.DataFrame:
    """Of the measurements, over all the rows that the lessons use."""

    def describe(column: Column) -> dict[str, str]:
        x = data.rows[column.name].to_numpy(float)
        x = np.nan_to_num(x) if column.counted else x[~np.isnan(x)]
        found = {"Mean": x.mean(), "SD": x.std(ddof=1) if len(x) > 1 else 0}
        found |= {"Least": x.min(), "Median": np.median(x), "Most": x.max()}
        rounded = {name: numbers.value(float(f"{y:.6g}")) for name, y in found.items()}
        return {"Measurement": column.title, "Values": f"{len(x):,}"} | rounded

    return pd.DataFrame(map(describe, track(data.of_kind("numeric"))))
