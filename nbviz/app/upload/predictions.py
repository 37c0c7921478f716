"""Classifying a second file, and taking the predictions away."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from nbviz.app import address, blocks, downloads, fields, options
from nbviz.app.downloads import File
from nbviz.app.upload import guesses, intake
from nbviz.app.upload.attempt import KEEP, Attempt
from nbviz.core.progress import batches, labelled
from nbviz.datasets.dataset import Dataset, Features
from nbviz.lessons.shared.lesson import Rows
from nbviz.model import DataError, Model, Note
from nbviz.model.arithmetic import first_winner
from nbviz.stage import chosen
from nbviz.stage.chosen import ALPHA
from nbviz.stage.controls import Prior
from nbviz.stage.options import Options
from nbviz.stage.view import View
from nbviz.tables import Doubt, Match, read_new_rows, to_csv
from nbviz.tables.layout.header import column_names
from nbviz.tables.new_rows.matching import Aliases
from nbviz.text import escape, numbers, sentences

MOST_SHOWN = 200
_ROWS_AT_ONCE = 20_000
_FILE = "upload:unlabelled"


@dataclass(frozen=True)
class Predictions:
    table: pd.DataFrame
    notes: tuple[Note, ...]
    match: Match


@dataclass
class Unlabelled:
    """The file to classify, how its owner wants it read, and what last came of that."""

    name: str
    content: bytes
    training: bytes
    """The file that it was dropped under. It does not outlast that one."""
    settings: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str | None] = field(default_factory=dict)
    """By feature, the column that its owner chose for it."""
    confirmed: str = ""
    """The doubt that its owner has answered. Any other is asked anew."""
    wanted: object = None
    found: Predictions | DataError | None = None


def predict(attempt: Attempt, data: Dataset, model: Model, file: Unlabelled) -> Predictions:
    """The verdict and every posterior, in front of the file's own columns."""
    assert attempt.table and attempt.frame is not None
    settings: dict[str, Any] = dict(file.settings)
    if "header" in settings:
        settings["header"] = settings["header"] == "yes"
    columns = data.columns.values()
    renamed = {column.name: dict(column.renamed) for column in columns if column.renamed}
    new = read_new_rows(
        file.content,
        attempt.frame,
        used=set(model.features),
        units=attempt.table.units,
        chosen=file.sources,
        aliases=Aliases({c.name: c.label for c in columns if c.label != c.name}, renamed),
        confirmed=file.confirmed,
        keep=attempt.choices.get(KEEP, []),
        limits=intake.limits(),
        **settings,
    )
    for name in renamed.keys() & model.features.keys():
        new.features[name] = new.features[name].cat.rename_categories(renamed[name])
    verdicts, posteriors = _classified(model, new.features)
    verdicts = verdicts.rename(f"Predicted {data.target.label}")
    table = pd.concat([verdicts, posteriors, new.given], axis=1)
    table.columns = pd.Index(column_names(list(table.columns), []))
    notes = new.match.notes
    if undecided := int(verdicts.isna().sum()):
        message = (
            f"Every class is ruled out for {sentences.counted(undecided, data)}. Try smoothing."
        )
        notes += (Note("ruled_out", message),)
    return Predictions(table, notes, new.match)


def _classified(model: Model, rows: pd.DataFrame) -> tuple["pd.Series[str]", pd.DataFrame]:
    """In one pass, and in pieces: the working takes several times the memory of the answer."""
    winners, posteriors = np.empty(len(rows), int), np.empty((len(model.classes), len(rows)))
    for piece in batches(len(rows), _ROWS_AT_ONCE):
        with labelled("Classifying"):
            logs = model.predict_log_proba(rows.iloc[piece]).to_numpy().T
        # A posterior is 0 or 1 only where it is exactly so, and never by a float's rounding.
        possible, shares = np.isfinite(logs), np.exp(logs)
        uncertain = possible & (possible.sum(axis=0) > 1)
        shares[uncertain] = shares[uncertain].clip(1e-300, 1 - 1e-15)
        winners[piece], posteriors[:, piece] = first_winner(logs), shares
    verdicts = pd.array(list(model.classes), dtype="str").take(winners, allow_fill=True)
    titles = [f"P({label})" for label in model.classes]
    return pd.Series(verdicts), pd.DataFrame(posteriors.T, columns=titles, copy=False)


def show(attempt: Attempt, data: Dataset) -> None:
    training = attempt.content

    def receive(name: str, content: bytes) -> None:
        st.session_state[_FILE] = Unlabelled(name, content, training)

    intake.drop_zone("A second file with the same features, and no class", "unlabelled", receive)
    file: Unlabelled | None = st.session_state.get(_FILE)
    if file is None or file.training is not training:
        st.session_state.pop(_FILE, None)
        return
    menus = st.container(horizontal=True, vertical_alignment="bottom")
    with options.offered() as offer:
        features, alpha = _features(data, offer)
        prior = Prior.of(data.counts, "prior").read(offer.view).value
    wanted = (data, features, prior, dict(file.settings), dict(file.sources), file.confirmed)
    if file.wanted != wanted:
        file.wanted = file.found = None
        try:
            with st.spinner("Classifying…"):
                model = data.model(features).with_prior(prior)
                file.found = predict(attempt, data, model, file)
        except Doubt as doubt:  # Made anew, since a traceback keeps half-made tables alive.
            file.found = Doubt(str(doubt), doubt.match)
        except DataError as error:
            file.found = DataError(str(error))
        file.wanted = wanted
    found = file.found
    match = found.match if isinstance(found, Predictions | Doubt) else None
    with menus:
        _menus(file, match)
    with st.container():  # always there, so that what follows keeps its place
        if match:
            _column_menus(file, match)
    if not isinstance(found, Predictions):
        blocks.problem(DataError(f"{file.name}: {found}"))
        if match and any(match.sources.values()):
            confirm = address.press(setattr, file, "confirmed", str(found))
            st.button("These columns are right as they are: classify", on_click=confirm)
        return
    st.markdown(
        f"Classified {sentences.counted(len(found.table), data)} of {escape.markdown(file.name)}, "
        f"with {_described(data, offer.view, features, alpha, prior)}."
    )
    blocks.notes(found.notes)
    title = "Download the predictions (CSV)"
    downloads.offer([File(title, lambda: to_csv(found.table), "predictions.csv", "text/csv")])
    posteriors = found.table.columns[1 : 1 + len(data.classes)]
    blocks.rows(Rows(found.table, "The predictions", MOST_SHOWN), probabilities=list(posteriors))


def _features(data: Dataset, offer: Options) -> tuple[Features, float]:
    """As chosen in the lessons. Without a choice, all of them, and α = 1 unless that is refused."""
    columns = chosen.columns(data, offer.view, list(data.columns.values()))
    alpha = float(chosen.smoothing(offer.view).value)
    if ALPHA not in offer.view.query:
        alpha = float(not offer.switch("raw", "Use raw counts for categories, with no smoothing"))
    return chosen.features(data, offer.view, columns, alpha), alpha


def _described(data: Dataset, view: View, features: Features, alpha: float, prior: object) -> str:
    """Markdown. A family is named where it is not the column's usual one."""
    titles = {}
    for name, family in features:
        column = data.columns[name]
        for choice, (title, _) in list(chosen.families(column).items())[1:]:
            if family == chosen.smoothed(chosen.family(data, column, choice), view, alpha):
                titles[name] = f"{title} for {sentences.bold(column.label)}"
    parts = [
        sentences.listed(sentences.bold(data.columns[n].label) for n, _ in features) or "no feature"
    ]
    parts = ["every feature above"] if len(features) == len(data.columns) else parts
    parts[0] += f" ({sentences.listed(titles.values())})" if titles else ""
    parts.append(f"the {prior} prior" if isinstance(prior, str) else "your own prior")
    if any(family.observes == "category" for _, family in features):
        parts.append(f"α = {numbers.value(alpha)} for categories")
    of_words = chosen.word_smoothing(view).value
    if of_words != 1 and any(chosen.counts_words(family) for _, family in features):
        parts.append(f"α = {numbers.value(of_words)} for words")
    return sentences.listed(parts)


def _column_menus(file: Unlabelled, match: Match) -> None:
    """A menu for each feature. Each column shows its first cell, since it may have no name."""
    titles = {name: f"{name}: {cell[:30]}" for name, cell in match.examples.items()}
    titles[""] = "Not in the file"

    def choose(name: str, source: str | None) -> None:
        for other, taken in match.sources.items():  # No column feeds two features, so they swap.
            if source and taken == source:
                file.sources[other] = match.sources[name]
        file.sources[name] = source or None

    names = guesses.paged(list(match.sources), "sources")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name in names:
            source = match.sources[name] or ""
            bound = fields.field(f"source:{name}", source, partial(choose, name), titles)
            options.select(f"{name} comes from", titles, bound, width=220)


def _menus(file: Unlabelled, match: Match | None) -> None:
    """The rarer settings are offered when a note points to them, or the file was refused."""
    how = match.reading if match else None
    noted = {note.code for note in match.notes} if match else {"encoding"}
    if how and len(how.sheets) > 1:
        _menu(file, "sheet", "Its sheet", {name: name for name in how.sheets}, how.sheet)
    guess = guesses.guessed(how).get
    if not how or how.format == "text":
        _menu(file, "delimiter", "Its separator", guesses.DELIMITERS, guess("delimiter"))
    if not how or not how.declared:
        _menu(file, "header", "Its first row holds", guesses.HEADERS, guess("header"))
    if "encoding" in noted or "encoding" in file.settings:
        _menu(file, "encoding", "Its encoding", guesses.ENCODINGS, None)
    if "ambiguous-decimal" in noted or "decimal" in file.settings:
        _menu(file, "decimal", "Its decimal mark", guesses.DECIMALS, None)


def _menu(
    file: Unlabelled, key: str, label: str, titles: Mapping[str, str], guess: str | None
) -> None:
    def overrule(choice: str | None) -> None:
        if current := st.session_state.get(_FILE):
            current.sources.clear()  # Read another way, the file may have other columns.
            current.settings.pop(key, None)
            current.settings |= {} if choice is None else {key: choice}

    value = file.settings.get(key, guess)
    guesses.menu(f"unlabelled:{key}", label, titles, value, overrule, width=170)
