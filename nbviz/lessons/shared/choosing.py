"""The options with which the model of `stage/chosen.py` is chosen, and notes on where it stands."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.model import DataError, Note
from nbviz.model.family import Family
from nbviz.stage import chosen
from nbviz.stage.chosen import FAMILY, RANGE, USE
from nbviz.stage.controls import Prior, Slider
from nbviz.stage.options import Option, Options
from nbviz.stage.view import Changes, View
from nbviz.text import escape, numbers, sentences, slots
from nbviz.text.parsing import parse_number

MOST_FAMILIES_WRITTEN = 50
"""More would make the address too long to share."""


def features(
    data: Dataset, options: Options, label: str, usual: Sequence[Column], cut: Collection[str] = ()
) -> list[Column]:
    """Pages differ in which measurements they `cut`, so a choice also fixes the families shown."""

    def shown_families(view: View, names: Sequence[str]) -> Changes:
        measured = [c for n in names if (c := data.columns[n]).kind == "numeric" and not c.counted]
        if len(measured) > MOST_FAMILIES_WRITTEN:
            return {}
        return {
            FAMILY + c.name: chosen.family_name(view, c, "cut" if c.name in cut else "")
            for c in measured
        }

    return options.columns(USE, label, list(data.columns.values()), usual, also=shown_families)


def one(data: Dataset, options: Options, label: str) -> Column:
    """Any feature, for a view of just one."""
    usual = chosen.columns(data, options.view) or data.lead
    return options.column("by", label, list(data.columns.values()), usual[0].name)


def families(options: Options, columns: Iterable[Column], cut: Collection[str] = ()) -> None:
    for column in columns:
        titles = {name: title for name, (title, _) in chosen.families(column).items()}
        options.menu(
            FAMILY + column.name, column.label, titles, "cut" if column.name in cut else ""
        )


def axes(
    data: Dataset, options: Options, among: Sequence[Column]
) -> tuple[Dataset, Column, Column]:
    """Two measurements for a map, and the data set with the ranges that were chosen for them."""
    popover = options if options.title else options.group("Axes")
    across, up = popover.pair(chosen.first(data, options.view, among))
    return ranges(data, popover, across, up), across, up


def ranges(data: Dataset, options: Options, *columns: Column) -> Dataset:
    """A box for the ends of each axis. Emptied, it goes back to the bulk of the rows."""
    found = [(column.name, _range(data, options, column)) for column in columns]
    ends = [(name, both) for name, both in found if both]
    return data.with_ranges(*ends) if ends else data


def _range(data: Dataset, options: Options, column: Column) -> tuple[float, float] | None:
    key, whole, usual = RANGE + column.name, data.whole_grid(column.name), data.grid(column.name)

    def parse(text: str) -> tuple[float, float]:
        if text.strip().casefold() == "all":
            return whole.low, whole.high
        grouped, parts = max(whole.high, -whole.low) >= 1000, text.casefold().split("to")
        ends = [float(parse_number(part, grouped=grouped)) for part in parts * (len(parts) == 2)]
        if not ends or ends[0] >= ends[1]:
            raise DataError("Write a range like “0 to 100”, with the lower end first, or “all”.")
        return ends[0], ends[1]

    def edit(_: View, text: str) -> Changes:
        return {key: " to ".join(map(numbers.bare, parse(text))) if text.strip() else None}

    ends = options.view.read(key, parse, None)
    text = " to ".join(map(numbers.bare, ends or (usual.low, usual.high)))
    label = escape.markdown(f"Range of {column.phrase}, or “all”")
    options.items.append(Option("text", key, label, text, edit))
    return ends


def word_smoothing(options: Options, features: Features) -> None:
    if any(chosen.counts_words(family) for _, family in features):
        options.number(chosen.word_smoothing(options.view))


def smoothing_notes(view: View, used: Mapping[str, Family], prior: Prior) -> Iterator[Note]:
    """On the two αs that have no slider: that of words, and that of the prior."""
    alpha = chosen.word_smoothing(view).value
    other = chosen.smoothing(view, alpha).value
    if any(map(chosen.counts_words, used.values())) and {alpha, other} != {1}:
        message = f"Words are smoothed with α = {numbers.value(alpha)}."
        if other != alpha:
            message += f" Your α = {numbers.value(other)} is for categories. The Spam filter has"
            message += " the one for words, under Smoothing."
        yield Note("word_smoothing", message)
    if prior.alpha:
        yield chosen.smoothed_prior(prior.alpha)


def notes(
    data: Dataset, view: View, used: Mapping[str, Family], slider: Slider | None = None
) -> Iterator[Note]:
    """Where a view cannot follow what was chosen, and where α applies, with any `slider` for it."""
    # From a copy of the view: `data` may hold just one column, and must not discard the others.
    model = chosen.columns(data, View(view.query))
    if model and used and {column.name for column in model} != used.keys():
        yours, here = (
            sentences.listed(column.phrase for column in columns)
            for columns in (model, map(data.columns.__getitem__, used))
        )
        yield Note("own_features", f"Your model has {yours}. This view uses {here}.")
    for name, family in used.items():
        column = data.columns[name]
        if FAMILY + name in view.query or column.counted:
            title, wanted = chosen.families(column)[chosen.family_name(view, column)]
            if type(wanted) is not type(family):
                message = f"This view sets aside the family of {column.phrase}, “{title}”."
                yield Note("own_family", message)
    counted = {
        data.columns[name].phrase: family
        for name, family in used.items()
        if family.observes == "category"
    }
    if not counted:
        return
    alpha = slots.value(slider) if slider else numbers.value(chosen.smoothing(view).value)
    if not slider and any(family == family.smoothed(0) for family in counted.values()):
        code, message = "raw_counts", f"This view shows raw counts, without your α = {alpha}."
    else:
        names = sentences.listed(counted)
        code = "smoothed"
        message = slots.phrase("The counts of {} are smoothed with α = {}.", names, alpha)
    yield Note(code, slots.either(slots.same(alpha, "0"), "", message))
