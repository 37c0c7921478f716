"""The grid's names: its classes, and which columns belong together."""

import re

from nbviz.core.notes import quoted
from nbviz.lessons.given import headings
from nbviz.lessons.given.cells import MOST_CLASSES
from nbviz.lessons.given.entries import CellError, Entries
from nbviz.lessons.given.headings import Heading, Role

_DENIAL = re.compile(r"(?:not? |¬ ?|~)(.+)", re.I)


def check_classes(entries: Entries) -> None:
    classes = [*entries.rows.values()]
    for i, name in entries.rows.items():
        if not name or classes.count(name) > 1:
            what = f"Two classes are called {quoted(name)}" if name else "A class has no name"
            raise CellError(f"{what}. Give each its own.", (i, 0))
    if len(classes) < 2:
        raise CellError("Name at least two classes, and then give their numbers.")
    if len(classes) > MOST_CLASSES:
        raise CellError(
            f"There are {len(classes)} classes, and {MOST_CLASSES} is the most. Remove some, or "
            "press “Swap sides” if these are not the classes."
        )


def read_headings(entries: Entries) -> dict[int, Heading]:
    """By column. A name that is spelled in two cases keeps the first."""
    found: dict[int, Heading] = {}
    for j, text in enumerate(entries.cells[0][1:], 1):
        if len(text) > headings.LONGEST:
            raise CellError(
                f"A heading is too long. Keep it to {headings.LONGEST} letters.", (0, j)
            )
        if text:
            found[j] = headings.read(text)
        elif entries.typed([j]):
            raise CellError("Some numbers have no heading. Say what they are.", (0, j))
    plain = {heading.name.casefold() for heading in found.values() if heading.is_yes_or_no}
    spellings: dict[str, str] = {}
    taken = set()
    for j, (role, name, value) in found.items():
        if found[j].is_yes_or_no and (no := _DENIAL.fullmatch(name)) and no[1].casefold() in plain:
            name, value = no[1], "no"
        found[j] = Heading(role, spellings.setdefault(name.casefold(), name), value)
        if entries.typed([j]):
            spread = Role.SD if role is Role.VARIANCE else role
            if (key := (spread, name.casefold(), value or "yes")) in taken:
                twice = f"{quoted(entries.cells[0][j])} says what another heading does."
                raise CellError(f"{twice} Rename one, or remove it.", (0, j))
            taken.add(key)
    return found
