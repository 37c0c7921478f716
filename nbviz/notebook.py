"""`nbviz.show`: a model of any table on the app's stage, in a notebook or as a file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from nbviz.datasets.dataset import Column, Dataset, Kind
from nbviz.datasets.uploaded import YOURS
from nbviz.lessons import densities
from nbviz.lessons.classify import mix
from nbviz.lessons.contours import curved
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import paragraph, sampled
from nbviz.model import DataError, Gaussian, Model, fit
from nbviz.model.columns import as_numbers, is_missing
from nbviz.model.features import Features
from nbviz.model.inputs import as_table, with_labels
from nbviz.publish import site, views
from nbviz.publish.pages import Page
from nbviz.stage.scene import Paragraph, Scene
from nbviz.stage.view import CASE, View
from nbviz.tables.limits import Limits
from nbviz.text import escape

_KINDS: dict[str, Kind] = {"category": "categorical", "words": "text"}
_LIVE_NOTES = ("beyond_the_data", "unobserved", "ruled_out")


@dataclass(frozen=True, repr=False)
class Picture:
    """It shows itself in a notebook."""

    _page: str
    _verdict: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as one HTML file, which opens from disk with no server or network."""
        Path(path).write_text(self._page, encoding="utf-8")

    def _repr_html_(self) -> str:
        # A frame keeps two pictures apart. A notebook that is not trusted removes it.
        return (
            f'<div><iframe title="A live naive Bayes model" srcdoc="{escape.html(self._page)}" '
            'style="border: 0; display: block; height: 700px; width: 100%"></iframe>'
            '<p class="nbviz-stand-in">If there is no live picture here, run this cell again or '
            "trust the notebook.</p></div>"
        )

    def __repr__(self) -> str:
        return f"<nbviz picture. {self._verdict} To see it, use a notebook or .save(path).>"


def show(
    table: pd.DataFrame, target: Any, features: Features, case: Mapping[Any, Any] | None
) -> Picture:
    model = fit(table, target, features)
    table, target = with_labels(as_table(table), target)
    if not model.likelihoods:
        why = "".join(f" {note.message}" for note in model.notes)
        raise DataError(f"There is no feature to show.{why} Name another column.")
    data = _described(model, table, target)
    view = View({} if case is None else _query(model, case))
    families = tuple((str(name), model.features[name]) for name in model.likelihoods)
    classifier = Classifier(data, view, families)
    scene = _scene(classifier)
    for key, reason in view.ignored.items():
        raise DataError(f"The case’s “{key.removeprefix(CASE)}” cannot be shown. {reason}")
    live = [note for note in classifier.notes() if note.code in _LIVE_NOTES]
    words = [Paragraph("takeaway", classifier.takeaway()), *map(paragraph, live)]
    passed_over = () if case is None else model.explain(case).notes
    notes = [
        *model.notes,
        *(note for note in passed_over if note.code not in _LIVE_NOTES),
        *(sampled(data) if scene.shows_rows else []),
    ]
    title, opening = f"Predicting {data.target.name}", [*dict.fromkeys(n.message for n in notes)]
    shown = views.of_a_scene(replace(scene, words=words), words, opening)
    page = Page(title, views=[shown], credits=views.contents(scene, data))
    return Picture(site.one_file(page), escape.plain(classifier.takeaway()))


def _scene(classifier: Classifier) -> Scene:
    match [family for _, family in classifier.features]:
        case [one] if one.observes == "measurement":
            return densities.curves(classifier, ["histogram"], weighted=False)
        case [one, other] if one == other == Gaussian():
            return curved.on_the_map(classifier, *classifier.data.columns.values())
    return mix.step_by_step(classifier)


def _described(model: Model, table: pd.DataFrame, target: Any) -> Dataset:
    """The stage knows only text and floats, so names and labels become text."""
    classes = [label for label, share in model.prior.items() if share]
    if len(classes) > Limits.classes:
        raise DataError(
            f"There are {len(classes):,} classes, and a picture has room for {Limits.classes}. "
            "Choose a class column with fewer values."
        )
    cells, columns = {str(target): _labels(table[target], classes)}, {}
    for name, likelihood in model.likelihoods.items():
        observes, text = model.features[name].observes, str(name)
        kind = _KINDS.get(observes, "numeric")
        columns[text] = Column(text, kind, text, text, counted=observes == "count")
        if kind == "categorical":
            cells[text] = _labels(table[name], likelihood.categories)
        elif kind == "text":
            cells[text] = table[name].astype("str").array
        else:
            cells[text] = as_numbers(name, table[name])
    rows = pd.DataFrame(cells).dropna(subset=str(target))
    label = Column(str(target), "categorical", str(target), "class")
    return Dataset(YOURS, "your table", rows, rows, label, columns)


def _labels(values: "pd.Series[Any]", known: Any) -> Any:
    texts = pd.Index([*map(str, known)])
    if texts.has_duplicates:
        raise DataError(f"Two values of “{values.name}” are written alike. Make them all text.")
    places = {label: place for place, label in enumerate(known)}
    return pd.Categorical.from_codes([places.get(value, -1) for value in values], texts)


def _query(model: Model, case: Mapping[Any, Any]) -> dict[str, list[str]]:
    """What the engine would pass over, such as a label that it never saw, is not observed."""
    used = {term.column: term.value for term in model.explain(case).terms}
    case = model.as_case(case)

    def text(name: Any) -> str:
        observes, value = model.features[name].observes, case.get(name, "")
        if observes == "category":
            return str(used.get(name, ""))
        return "" if is_missing(value) else str(value if observes == "words" else float(value))

    return {f"{CASE}{name}": [text(name)] for name in model.likelihoods}
