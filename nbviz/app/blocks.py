"""The blocks below the picture: the takeaway, notes, the working, and things to take away."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st

from nbviz.app import downloads, mount, shell
from nbviz.app.downloads import File
from nbviz.datasets.dataset import Dataset
from nbviz.export.code import Recipe, bayes_script, scripts
from nbviz.lessons.classifier import Classifier
from nbviz.model import DataError, Explanation, Note, Term
from nbviz.text import escape, working
from nbviz.text.working import Step

MOST_COLUMNS = 60
WARNINGS = ("beyond_the_data", "ruled_out", "no_words", "no_spread", "own_prior")


@contextmanager
def waiting(text: str) -> Iterator[None]:
    """A spinner for slow work, in a place of its own so that the stage below keeps its place."""
    with st.container(), st.spinner(text):
        yield


def takeaway(sentence: str, about: Iterable[Note] = ()) -> None:
    st.container(key="takeaway").markdown(sentence)
    notes(about)


def notes(found: Iterable[Note]) -> None:
    """The one place where notes are shown."""
    unique = list(dict.fromkeys(found))
    if loud := [escape.markdown(note.message) for note in unique if note.code in WARNINGS]:
        st.warning("\n\n".join(loud))
    if quiet := [escape.markdown(note.message) for note in unique if note.code not in WARNINGS]:
        st.caption("  \n".join(quiet))


def sampled(data: Dataset) -> list[Note]:
    message = (
        f"The points are a sample of {len(data.drawn):,} of the {len(data.rows):,} {data.nouns}. "
        "The model learns from all of them."
    )
    return [Note("sampled", message)] if len(data.drawn) < len(data.rows) else []


def table(rows: pd.DataFrame, alt: str, most: int, **more: Any) -> None:
    """The start of a table. Its cells are drawn as plain text."""
    shown = rows.iloc[:most, :MOST_COLUMNS]
    st.dataframe(shown, hide_index=True, placeholder="missing", alt=alt, **more)
    if shown.shape != rows.shape:
        (a, b), (c, d) = shown.shape, rows.shape
        st.caption(
            f"Showing {a:,} of {c:,} rows" + (f", and {b} of {d:,} columns." if b < d else ".")
        )


def problem(error: DataError) -> None:
    st.error(escape.markdown(error))


def hint(text: str) -> None:
    """A line on how to read or use the picture, beside the options."""
    if not shell.presenting():
        st.caption(text, width="stretch")


def prose(text: str) -> None:
    if not shell.presenting():
        st.markdown(text)


def fold(title: str, text: str) -> None:
    """Prose that is one click away."""
    st.expander(title).markdown(text)


def opened(title: str, key: str, draw: Callable[[], object]) -> None:
    """A fold whose content costs nothing until it is opened."""
    with (box := st.expander(title, key=key, on_change="rerun")):
        if box.open:
            draw()


def worked(classifier: Classifier, *more: Note) -> None:
    """The notes and the arithmetic for the test case as it stands."""
    explanation = classifier.explain()
    notes([*classifier.notes(explanation), *more])
    arithmetic(explanation, classifier.observation, classifier.recipe)


def arithmetic(
    explanation: Explanation,
    name: Callable[[Term], str],
    recipe: Callable[[], Recipe] | None = None,
    after: Iterable[Step] = (),
) -> None:
    steps = [*working.steps(explanation, name), *after]
    st.markdown(working.markdown(steps))
    take_away(lambda: _downloads(explanation, steps, recipe))


def only_downloads(classifier: Classifier) -> None:
    """The working to take away, on a page that does not print it."""

    def draw() -> None:
        explanation = classifier.explain()
        _downloads(
            explanation, working.steps(explanation, classifier.observation), classifier.recipe
        )

    take_away(draw)


def take_away(draw: Callable[[], object] | None = None) -> None:
    """Downloads. A view with no worked example still offers its figure."""
    opened("Take it away", "take_away", draw or _save_figure)


def _save_figure() -> None:
    mount.tool("saveFigure", name=f"nbviz-{st.session_state['route'].name or 'home'}")


def _downloads(
    explanation: Explanation, steps: list[Step], recipe: Callable[[], Recipe] | None
) -> None:
    code = scripts(recipe()) if recipe else [bayes_script(explanation)]
    _save_figure()
    downloads.offer(
        [
            File("Working as LaTeX", lambda: working.document(steps), "working.tex", "text/x-tex"),
            File(
                "Working as Markdown",
                lambda: working.markdown(steps),
                "working.md",
                "text/markdown",
            ),
            *(File(s.title, s.write, s.file_name, s.mime) for s in code if s.write),
        ]
    )
    notes(Note("no_script", f"{s.title}: {s.why_not}") for s in code if not s.write)
