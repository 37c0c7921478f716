"""The table, its missing values, and seaborn's plots of it."""

import streamlit as st

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons.data import lesson as scenes
from nbviz.lessons.data import plots
from nbviz.text import escape

VIEWS = {"table": "Table", "pairs": "Pair plot", "joint": "Joint plot", "classes": "By class"}
KINDS = {"scatter": "Scatter", "hist": "Histogram", "kde": "KDE"}
MOST_ROWS_SHOWN = 1000

data = shell.start("data")
measurements = data.of_kind("numeric")

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS)
if view != "table":
    shell.require(data, 1 if view == "classes" else 2, "numeric")

with bar:
    pooled = view in ("pairs", "joint") and options.switch("pooled", "Pooled")
    if view == "pairs":
        chosen = options.columns("use", "Of", measurements, measurements[:4], most=5)
        chosen = chosen or measurements[:2]
    elif view == "joint":
        kind = options.tabs("kind", "Kind", KINDS)
        with st.popover("Axes"):
            across, up = options.pair(data)
        chosen = [across, up]
    elif view == "classes":
        column = options.column("by", "Measurement", measurements)
        chosen = [column]

with blocks.waiting("Drawing…"):
    if view == "pairs":
        alt = "A scatter plot of each pair of measurements"
        scene = scenes.plate(data, plots.pairs(data, tuple(chosen), pooled), alt, pooled)
    elif view == "joint":
        alt = f"{across.label} against {up.phrase}, with each one’s own distribution along its edge"
        scene = scenes.plate(data, plots.joint(data, across, up, kind, pooled), alt, pooled)
    elif view == "classes":
        alt = f"A joint histogram of {data.target.phrase} and {column.phrase}"
        scene = scenes.plate(data, plots.by_class(data, column), alt, pooled=True)
    else:
        scene = scenes.overview(data)


def conclude() -> None:
    blocks.takeaway(scenes.conclusion(data) if view == "table" else scenes.separation(data, chosen))
    blocks.notes([*data.notes, *(blocks.sampled(data) if view != "table" else [])])


prompt = f"Which {data.target.phrase} is the commonest?"
lesson.teach(scene, ask.Question(prompt, lambda _: scenes.commonest(data), data.classes), conclude)

if view == "table":
    if measurements:
        st.dataframe(scenes.summary(data), hide_index=True, alt="Summary of each measurement")
    titles = {column.name: column.title for column in [data.target, *data.columns.values()]}
    blocks.table(data.table[list(titles)], "The rows", MOST_ROWS_SHOWN, column_config=titles)
else:
    blocks.prose(
        "Look for measurements on which the classes barely overlap: those will make the best "
        "evidence. A plot of all classes pooled can show humps and trends that no single class has."
    )
blocks.take_away()
st.caption(escape.markdown(data.credit))
shell.finish()
