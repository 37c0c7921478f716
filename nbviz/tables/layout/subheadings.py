"""Rows between the header and the data: units, questions in full, or Orange's types and roles."""

import re
from dataclasses import dataclass, field

from nbviz.model import Note
from nbviz.tables.layout.profile import Profile
from nbviz.tables.values.cells import Row, is_value, label_key
from nbviz.tables.values.units import is_unit
from nbviz.tables.wording import quoted_row

_BRACKETED = re.compile(r"\((.*)\)|\[(.*)\]")
_PHRASE = re.compile(r'.+[?？]|\S+ \S+ .+|\{".*')
# Orange also takes a list of the labels for a type.
_ORANGE_TYPES = {"c": "numeric", "continuous": "numeric", "d": "categorical"}
_ORANGE_TYPES |= {"discrete": "categorical", "s": "", "string": "", "text": "", "t": "", "time": ""}
_ORANGE_ROLES = {"class": "class", "c": "class", "weight": "left out", "w": "left out"}
_ORANGE_ROLES |= dict.fromkeys(["meta", "m", "ignore", "i"], "left out")


@dataclass
class Subheadings:
    """What they say of each column, by its position."""

    rows: int = 0
    units: dict[int, str] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)


def read_subheadings(below: list[Row], profile: Profile, notes: list[Note]) -> Subheadings:
    """`below` holds the rows under the header. The last of them is always data."""
    found = _orange(below, profile, notes)
    for line, cells in below[found.rows : -1]:
        if profile.votes(cells, counted=True)[0]:
            break
        if is_units_row(cells, profile):
            found.units = {i: unit for i, cell in enumerate(cells) if (unit := _unit_in(cell))}
            notes.append(Note("units-row", f"Line {line} gives units: {quoted_row(cells)}."))
        elif profile.words_over_numbers(cells) > 1 or _describes(cells, profile):
            message = f"Left out line {line}, a second header: {quoted_row(cells)}."
            notes.append(Note("second-header", message))
        else:
            break
        found.rows += 1
    return found


def _orange(below: list[Row], profile: Profile, notes: list[Note]) -> Subheadings:
    if len(below) < 3:
        return Subheadings()
    (line, types), (_, roles) = below[:2]
    named = sum(cell in _ORANGE_TYPES for cell in types)
    if not named or not all(cell in _ORANGE_TYPES or " " in cell or not cell for cell in types):
        return Subheadings()
    has_roles = all(cell in _ORANGE_ROLES for cell in roles if cell)
    like, unlike = profile.votes(types, counted=True)
    # Single letters may well be data, as they are in UCI's mushrooms.
    if not (has_roles and "class" in roles) and (like or unlike < 2 or named < 2):
        return Subheadings()
    declared = {i: _ORANGE_TYPES.get(cell, "categorical") for i, cell in enumerate(types) if cell}
    if has_roles:
        declared |= {i: _ORANGE_ROLES[cell] for i, cell in enumerate(roles) if cell}
    message = f"Line {line} gives the columns' types, as Orange writes them"
    notes.append(Note("types-row", message + ", and the next their roles" * has_roles + "."))
    return Subheadings(1 + has_roles, roles={i: role for i, role in declared.items() if role})


def _describes(cells: list[str], profile: Profile) -> bool:
    """Whether phrases stand where the table has numbers, or labels that are all shorter."""
    places = profile.numeric | profile.phrases_over_labels(cells)
    phrases = [cell for i, cell in enumerate(cells) if i in places and _PHRASE.fullmatch(cell)]
    _, unlike = profile.votes(cells, counted=True)
    return 2 * len(phrases) > unlike > 0 and (unlike > 1 or phrases[0][-1] in "?？")


def _unit_in(cell: str) -> str:
    match = _BRACKETED.fullmatch(cell)
    unit = (match[1] or match[2] or "") if match else cell
    return unit if is_value(unit) else ""


def is_units_row(cells: list[str], profile: Profile) -> bool:
    if profile.numeric and set(cells) <= {"", "-"}:  # A dash is the unit of a pure number.
        return True
    over_numbers = [cell for i, cell in enumerate(cells) if i in profile.numeric and _unit_in(cell)]
    units = sum(is_unit(cell) or bool(_BRACKETED.fullmatch(cell)) for cell in over_numbers)
    # Columns may well be called m and s, but then the columns of labels have names too.
    named = any(
        _unit_in(cell)
        and not _BRACKETED.fullmatch(cell)
        and label_key(cell) not in ("unit", "units")
        for i, cell in enumerate(cells)
        if i in profile.labels
    )
    return units > 0 and 2 * units >= len(over_numbers) and not named
