"""Make a file of new rows look like the table that a model was trained on."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from nbviz.model import DataError, Note
from nbviz.model.notes import counted
from nbviz.tables.cells import label_key, name_key, number_label, parse_number
from nbviz.tables.columns import holds_numbers
from nbviz.tables.layout import default_name
from nbviz.tables.provenance import recall
from nbviz.tables.roles import as_categories, checked_numbers
from nbviz.tables.wording import quoted, quoted_list


def conform(
    frame: pd.DataFrame, like: pd.DataFrame, *, target: str | None = None
) -> tuple[pd.DataFrame, tuple[Note, ...]]:
    """Every row of `frame`, with exactly the features of `like`, a frame from `apply_roles`.

    An absent feature comes back as missing throughout. `like` remembers its `target`.
    """
    target = target or recall(like).get("target")
    features = [name for name in like.columns if name != target]
    notes: list[Note] = []
    frame = _with_first_row_restored(frame, like, target, notes)
    sources = _by_position(frame, like, target, notes) or _by_name(frame, like, notes)
    if not any(name in sources for name in features):
        raise DataError(
            f"The file has none of the model's features: {quoted_list(features)}. Its columns are "
            f"{quoted_list(frame.columns)}. Give it a header with the same names as the "
            "training table."
        )
    if absent := [name for name in features if name not in sources]:
        message = f"The file has no {quoted_list(absent)}, so the predictions go without."
        notes.append(Note("absent-columns", message))
    used = {sources[name] for name in features if name in sources}
    if extra := [name for name in frame.columns if name not in used]:
        notes.append(Note("extra-columns", f"Not features, so not used: {quoted_list(extra)}."))

    markers = recall(frame).get("markers", {})
    columns = {}
    for name in features:
        source = sources.get(name)
        column = frame[source] if source else pd.Series(None, frame.index, dtype="str")
        columns[name] = _like(name, column, like[name], markers.get(source, {}), notes)
    if empty := [name for name in features if name in sources and columns[name].isna().all()]:
        notes.append(Note("unusable-columns", f"There is no usable value in {quoted_list(empty)}."))
    return pd.DataFrame(columns, copy=False), tuple(notes)


def _orders(like: pd.DataFrame, target: str | None) -> list[list[str]]:
    """What a file without a header may hold: the training file's columns, or the used ones."""
    whole, used = recall(like).get("source_columns", list(like.columns)), list(like.columns)
    return [[n for n in whole if n != target], whole, [n for n in used if n != target], used]


def _numbered(frame: pd.DataFrame) -> list[str]:
    return [default_name(position + 1) for position in range(len(frame.columns))]


def _with_first_row_restored(
    frame: pd.DataFrame, like: pd.DataFrame, target: str | None, notes: list[Note]
) -> pd.DataFrame:
    """A few rows of words look as if they had a header, until one knows the training labels."""
    names = list(frame.columns)
    order = next((order for order in _orders(like, target) if len(order) == len(names)), [])
    if names == _numbered(frame) or {*map(name_key, names)} & {*map(name_key, like.columns)}:
        return frame
    fits = [_could_be_in(like[n], cell) for n, cell in zip(order, names, strict=False) if n in like]
    if not (fits and all(fits)):
        return frame
    notes.append(Note("header-was-data", "The first row holds values, so it is classified too."))
    restored = pd.concat([pd.DataFrame([names], columns=names), frame], ignore_index=True)
    return restored.set_axis(_numbered(frame), axis="columns")


def _could_be_in(trained: "pd.Series[Any]", cell: str) -> bool:
    if isinstance(trained.dtype, pd.CategoricalDtype):
        return label_key(cell) in map(label_key, trained.cat.categories)
    return bool(parse_number(cell)) if holds_numbers(trained) else len(cell.split()) > 2


def _by_position(
    frame: pd.DataFrame, like: pd.DataFrame, target: str | None, notes: list[Note]
) -> dict[str, str]:
    if list(frame.columns) != _numbered(frame):
        return {}
    width, orders = len(frame.columns), _orders(like, target)
    for order in orders:
        if len(order) == width:
            message = f"The file has no header, so its columns were taken as {quoted_list(order)}."
            notes.append(Note("matched-by-position", message))
            return dict(zip(order, frame.columns, strict=True))
    raise DataError(
        f"The file has no header and {counted(width, 'column')}, where the training table has "
        f"{len(orders[0])} besides the class. Add a header, or give it the same columns."
    )


def _by_name(frame: pd.DataFrame, like: pd.DataFrame, notes: list[Note]) -> dict[str, str]:
    sources = {name: name for name in like.columns if name in frame.columns}
    spare = _by_key((name for name in frame.columns if name not in sources), name_key)
    for name in like.columns:
        if name not in sources and name_key(name) in spare:
            sources[name] = spare.pop(name_key(name))
    if respelled := [source for name, source in sources.items() if source != name]:
        message = (
            f"Matched to columns that are spelled a little differently: {quoted_list(respelled)}."
        )
        notes.append(Note("matched-columns", message))
    return sources


def _by_key(texts: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """Texts by their keys, less those that share a key: matching one of them would be a guess."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(key(text), []).append(text)
    return {found: group[0] for found, group in groups.items() if len(group) == 1}


def _like(
    name: str,
    column: "pd.Series[Any]",
    trained: "pd.Series[Any]",
    markers: Mapping[str, int],
    notes: list[Note],
) -> "pd.Series[Any]":
    if holds_numbers(trained):
        return checked_numbers(name, column, notes)
    labels = as_categories(column).astype("str")
    if not isinstance(trained.dtype, pd.CategoricalDtype):
        return labels
    known = trained.cat.categories.tolist()
    labels = _with_markers(name, labels, {m: n for m, n in markers.items() if m in known}, notes)
    exact, spellings = set(known), _by_key(known, _value_key)
    matches = {
        label: label if label in exact else spellings.get(_value_key(label), label)
        for label in labels.dropna().unique()
    }
    if respelled := [label for label, match in matches.items() if label != match]:
        message = f"In {quoted(name)}, {quoted_list(respelled)} took the training table's spelling."
        notes.append(Note("matched-labels", message))
    if unseen := [label for label in matches.values() if label not in exact]:
        message = (
            f"Never seen in training, so no evidence: {quoted_list(unseen)} in {quoted(name)}."
        )
        notes.append(Note("unseen-labels", message))
    return labels.map(matches).astype(pd.CategoricalDtype(known + unseen))


def _value_key(label: str) -> str:
    """As `label_key`, and the same for 01, 1 and 1.0."""
    number = parse_number(label)
    if number and not number.unit and label.isascii() and "," not in label:
        return number_label(number.with_point)
    return label_key(label)


def _with_markers(
    name: str, labels: "pd.Series[str]", markers: Mapping[str, int], notes: list[Note]
) -> "pd.Series[str]":
    """Bring back a marker that training kept as a category, and that was read as missing here."""
    for marker, count in markers.items():
        if count == labels.isna().sum():
            message = f"{quoted(marker)} is a category of {quoted(name)}, as it was in training."
            notes.append(Note("kept-marker", message))
            return labels.fillna(marker)
    if markers:
        message = (
            f"In {quoted(name)}, {quoted_list(markers)} was a category in training but is missing "
            "here. Keep it as a category when reading this file too."
        )
        notes.append(Note("lost-marker", message))
    return labels
