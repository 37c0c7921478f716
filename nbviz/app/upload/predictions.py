"""Classifying a second file, and taking the predictions away."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from nbviz.app import blocks, downloads, options
from nbviz.app.downloads import File
from nbviz.app.upload import intake
from nbviz.app.upload.attempt import KEEP, Attempt
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.lesson import Rows
from nbviz.model import DataError, Model, Note
from nbviz.tables import conform, read_table, to_csv
from nbviz.tables.layout import column_names
from nbviz.text import escape, sentences

MOST_SHOWN = 200
_FILE, _RESULT = "upload:unlabelled", "upload:predictions"


@dataclass(frozen=True)
class Predictions:
    table: pd.DataFrame
    notes: tuple[Note, ...]


def predict(attempt: Attempt, data: Dataset, model: Model, content: bytes) -> Predictions:
    """The verdict and every posterior, in front of the file's own columns."""
    assert attempt.frame is not None
    new = read_table(content, keep=attempt.choices.get(KEEP, []), limits=intake.limits())
    rows, notes = conform(new.frame, attempt.frame, target=data.target.name)
    verdicts = model.predict(rows).rename(f"Predicted {data.target.name}")
    posteriors = model.predict_proba(rows).rename(columns=lambda label: f"P({label})")
    # conform puts back a first row that was taken for a header; then only its columns are whole.
    given = new.frame if len(rows) == len(new.frame) else rows
    table = pd.concat([verdicts, posteriors, given], axis=1)
    table.columns = pd.Index(column_names(list(table.columns), []))
    if undecided := int(verdicts.isna().sum()):
        message = (
            f"Every class is ruled out for {sentences.counted(undecided, data)}. Try smoothing."
        )
        notes += (Note("ruled_out", message),)
    return Predictions(table, (*new.notes, *notes))


def show(attempt: Attempt, data: Dataset) -> None:
    def receive(name: str, content: bytes) -> None:
        st.session_state[_FILE] = (name, content)

    intake.drop_zone("A second file with the same features, and no class", "unlabelled", receive)
    if _FILE not in st.session_state:
        return
    name, content = st.session_state[_FILE]
    with options.offered() as offer:
        alpha = int(not offer.switch("raw", "Use raw counts for categories, with no smoothing"))
    wanted = (data, alpha, content)
    if st.session_state.get(_RESULT, [None])[0] != wanted:
        try:
            with st.spinner("Classifying…"):
                model = data.model(data.features(data.columns.values(), alpha))
                st.session_state[_RESULT] = (wanted, predict(attempt, data, model, content))
        except DataError as error:
            blocks.problem(DataError(f"{name}: {error}"))
            return
    found: Predictions = st.session_state[_RESULT][1]
    st.markdown(
        f"Classified {sentences.counted(len(found.table), data)} of {escape.markdown(name)}, with "
        f"every feature above, the empirical prior and α = {alpha} for categories."
    )
    blocks.notes(found.notes)
    title = "Download the predictions (CSV)"
    downloads.offer([File(title, lambda: to_csv(found.table), "predictions.csv", "text/csv")])
    blocks.rows(Rows(found.table, "The predictions", MOST_SHOWN))
