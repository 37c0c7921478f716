"""Make the columns of a file of new rows look like those that a model was trained on."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from nbviz.model import Note
from nbviz.model.inputs import holds_numbers
from nbviz.tables.new_rows.matching import Training, by_key
from nbviz.tables.new_rows.scales import on_training_scale, unit_doubt, unit_in
from nbviz.tables.reader import Table
from nbviz.tables.roles.assignment import as_categories, checked_numbers
from nbviz.tables.values.cells import BLANK, value_key
from nbviz.tables.values.columns import Column
from nbviz.tables.values.units import conversion
from nbviz.tables.wording import quoted, quoted_list


def features_of(
    table: Table, sources: Mapping[str, str], training: Training, notes: list[Note]
) -> tuple[pd.DataFrame, list[str]]:
    """Every row with exactly the model's features, and any doubts about units and scales.

    `sources` names the file's column for each feature. One that has none is missing throughout.
    """
    columns: dict[str, pd.Series[Any]] = {}
    doubts = []
    for name in training.features:
        trained, source = training.frame[name], sources.get(name)
        if source is None:
            columns[name] = pd.Series(None, table.frame.index, dtype=trained.dtype)
        elif name in training.counts:
            columns[name] = checked_numbers(name, table.frame[source], notes, counts=True)
        elif trained.dtype == "str":
            columns[name] = table.typed[source].str.strip().replace("", None)
        else:
            units = _unit(table, source), training.units.get(name) or unit_in(name)
            if holds_numbers(trained):
                numbers = checked_numbers(name, table.frame[source], notes)
                columns[name], doubt = on_training_scale(name, numbers, trained, units, notes)
                if not (doubt or units[1] or conversion(table.units.get(source, ""), "")):
                    doubt = (
                        f"{quoted(name)} has the unit {quoted(units[0])} here, and none in the "
                        "training table. If that has another, convert it, and drop the file again."
                    )
            else:
                columns[name] = _labels(
                    table, source, trained, training.aliases.labels.get(name, {}), notes
                )
                doubt = unit_doubt(name, *units) if name in training.units else ""
            doubts += [doubt] if doubt else []
    if empty := [name for name in columns if name in sources and columns[name].isna().all()]:
        notes.append(Note("unusable-columns", f"There is no usable value in {quoted_list(empty)}."))
    return pd.DataFrame(columns, copy=False), doubts


def _unit(table: Table, source: str) -> str:
    if source in table.units or holds_numbers(table.frame[source]):
        return table.units.get(source) or unit_in(source)
    # With many bad cells it was read as labels, and its numbers still have their unit.
    return Column(source, table.typed[source], ()).numerals.unit or unit_in(source)


def _labels(
    table: Table,
    source: str,
    trained: "pd.Series[Any]",
    renamed: Mapping[str, str],
    notes: list[Note],
) -> "pd.Series[Any]":
    """A cell that was typed as a training label is that label, however else it could be read."""
    name, known = trained.name, trained.cat.categories.tolist()
    cells = table.typed[source].str.strip().replace("", BLANK)
    own = {value_key(alias): label for label, alias in renamed.items()}
    cells = cells.replace(
        {x: own[key] for x in cells.unique() if x not in known and (key := value_key(x)) in own}
    )
    labels = as_categories(table.frame[source]).astype("str").mask(cells.isin(known), cells)
    exact, spellings = set(known), by_key(known, value_key)
    matches = {
        label: label if label in exact else spellings.get(value_key(label), label)
        for label in labels.dropna().unique()
    }
    if respelled := [label for label, match in matches.items() if label != match]:
        message = f"In {quoted(name)}, {quoted_list(respelled)} took the training table's spelling."
        notes.append(Note("matched-labels", message))
    if unseen := [label for label in matches.values() if label not in exact]:
        where = f"{quoted_list(unseen)} in {quoted(name)}"
        notes.append(Note("unseen-labels", f"Never seen in training, so no evidence: {where}."))
    return labels.map(matches).astype(pd.CategoricalDtype(known + unseen))
