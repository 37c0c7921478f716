"""What is left of the model, the test case and the prior when a file is read another way."""

from operator import eq

from nbviz.app.upload.attempt import Attempt, new_names
from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.shared.classifier import control_for
from nbviz.model import DataError
from nbviz.stage.chosen import FAMILY, USE, families
from nbviz.stage.view import ALL, CASE, Changes, Query


def carry_over(query: Query, before: Attempt, now: Attempt) -> tuple[Changes, list[str]]:
    """The changes that fit the view to the new reading, and the names of what lost a choice."""
    assert before.table and before.data and now.table and now.data
    old, data = before.data, now.data
    same_sheet = before.table.reading.sheet == now.table.reading.sheet
    names = new_names([*before.table.frame.columns] if same_sheet else [], now.table)
    columns = {name: data.columns[new] for name, new in names.items() if new in data.columns}
    removed: list[str] = []
    kept: Query = {}
    lost: list[str] = []

    if (used := query.get(USE, [ALL])) not in ([ALL], [""]):
        kept[USE] = [columns[name].name for name in used if name in columns]
        lost += [name for name in used if name not in columns]

    for name, former in old.columns.items():
        column = columns.get(name)
        if texts := query.get(CASE + name):
            removed.append(CASE + name)
            if column and _is_a_value(data, column, texts[-1]):
                kept[CASE + column.name] = texts
            else:
                lost.append(name)
        if texts := query.get(FAMILY + name):
            removed.append(FAMILY + name)
            if column and families(column) == families(former):
                kept[FAMILY + column.name] = texts
            elif texts != [next(iter(families(former)))]:  # the usual family is no loss
                lost.append(name)

    # Weights belong to their classes, but a preset such as "uniform" suits any.
    before_now = [[*each.target.titles(each.classes)] for each in (old, data)]
    same_classes = names.get(old.target.name) == data.target.name and eq(*before_now)
    if "," in query.get("prior", [""])[-1] and not same_classes:
        removed.append("prior")
        lost.append("the prior")
    return {**dict.fromkeys(removed), **kept}, [*dict.fromkeys(lost)]


def _is_a_value(data: Dataset, column: Column, text: str) -> bool:
    try:
        control_for(data, column).parse(text)
    except DataError:
        return False
    return True
