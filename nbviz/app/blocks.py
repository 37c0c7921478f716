"""Drawing what a lesson has to say: prose, notes, tables, the working and its downloads."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from nbviz.app import address, downloads, mount, sheet
from nbviz.app.downloads import File
from nbviz.export.code import bayes_script, scripts
from nbviz.export.latex import document
from nbviz.lessons.shared.lesson import WARNINGS, Block, Caption, FigureDownloads, Rows, Working
from nbviz.model import DataError, Note
from nbviz.stage.options import Sheet
from nbviz.text import escape, numbers, working

MOST_COLUMNS = 60
DOWNLOADS = "Download this view"

Contents = dict[str, Callable[[], None]]
"""What draws each fold's contents, by its title."""


def draw(blocks: Iterable[Block], files: Sequence[File] = ()) -> None:
    """`files` are offered with whichever block has downloads."""
    for position, block in enumerate(blocks):
        match block:
            case str():
                if block and not address.flag("present"):
                    st.markdown(block)
            case list():
                notes(block)
            case DataError():
                problem(block)
            case Caption():
                st.caption(block.text)
            case Sheet():
                sheet.draw(block)
            case Rows():
                rows(block)
            case Mapping() if all(isinstance(text, str) for text in block.values()):
                for title, text in block.items():
                    st.expander(title).markdown(text)
            case Mapping() | Working() | FigureDownloads():
                draw_folds([block], files)
            case _ if callable(block):
                mount.still(block(), f"more{position}")


def notes(found: Iterable[Note]) -> None:
    """Those with slots are shown by the stage, and all others here."""
    unique = list(dict.fromkeys(found))
    if loud := [escape.markdown(note.message) for note in unique if note.code in WARNINGS]:
        st.warning("\n\n".join(loud))
    if quiet := [escape.markdown(note.message) for note in unique if note.code not in WARNINGS]:
        st.caption("  \n".join(quiet))


def problem(error: DataError) -> None:
    st.error(escape.markdown(error))


def rows(table: Rows, probabilities: Collection[str] = (), **more: Any) -> None:
    """The start of a table. Its cells are drawn as plain text."""
    shown, adopt = table.frame.iloc[: table.most, :MOST_COLUMNS], table.adopt
    if adopt:
        st.markdown(table.heading)
        if shown.empty:
            return
        # A click on a selected cell is not reported, though the test case may have moved since.
        # So each pick brings a new table, in which nothing is selected.
        picks = st.session_state.get("picks", 0)
        key = f"rows:{table.heading}:{picks}"

        def select() -> None:
            st.session_state["picks"] = picks + 1
            for position, _ in st.session_state[key].selection.cells:
                address.press(address.write, adopt(position))()

        more |= {"key": key, "selection_mode": "single-cell", "on_select": select}
        more |= {"height": min(38 + 35 * len(shown), 250)}
    titles: Any = table.titles
    cells: Any = shown
    if written := {name: numbers.probability for name in shown if name in probabilities}:
        cells = shown.style.format(written, na_rep="missing")  # type: ignore[arg-type]
    st.dataframe(
        cells, hide_index=True, placeholder="missing", column_config=titles, alt=table.alt, **more
    )
    if shown.shape != table.frame.shape:
        (a, b), (c, d) = shown.shape, table.frame.shape
        st.caption(
            f"Showing {a:,} of {c:,} rows" + (f", and {b} of {d:,} columns." if b < d else ".")
        )


def is_folded(block: Block) -> bool:
    return isinstance(block, Mapping | Working | FigureDownloads)


def _folds(blocks: Iterable[Block], files: Sequence[File] = ()) -> Contents:
    found: Contents = {}
    for block in blocks:
        match block:
            case Mapping():
                found |= {title: partial(_prose, text) for title, text in block.items()}
            case Working():
                found |= _folds([block.fold]) | {
                    DOWNLOADS: partial(_figure_and_files, block, files)
                }
            case FigureDownloads():
                found[DOWNLOADS] = partial(_figure_and_files, None, files)
    return found


def draw_folds(blocks: Iterable[Block], files: Sequence[File]) -> None:
    """Only those that are open are filled."""
    for title, fill in _folds(blocks, files).items():
        if (box := st.expander(title, key=title, on_change="rerun")).open:
            with box:
                fill()


def _prose(text: str | Callable[[], str]) -> None:
    st.markdown(text if isinstance(text, str) else text())


def _figure_and_files(worked: Working | None, files: Sequence[File]) -> None:
    mount.tool("saveFigure", name=f"nbviz-{address.route() or 'home'}")
    if worked:
        _downloads(worked, files)
    else:
        downloads.offer(files)


def _downloads(worked: Working, files: Sequence[File]) -> None:
    stated = bayes_script(worked.explanation, worked.losses)
    code = scripts(worked.recipe()) if worked.recipe else [stated]
    latex, markdown = (partial(write, worked.steps) for write in (document, working.markdown))
    downloads.offer(
        [
            *files,
            File("Working as LaTeX", latex, "working.tex", "text/x-tex"),
            File("Working as Markdown", markdown, "working.md", "text/markdown"),
            *(File(s.title, s.write, s.file_name, s.mime) for s in code if s.write),
        ]
    )
    notes(Note("no_script", f"{s.title}: {s.why_not}") for s in code if not s.write)
