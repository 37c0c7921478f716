"""How the engine speaks up: a note for what it worked around, an error for what it cannot."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any


@dataclass(frozen=True)
class Note:
    """A skip, drop or substitution. `code` is stable; `message` is plain text for people."""

    code: str
    message: str


class DataError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


def quoted(value: Any) -> str:
    """A name or value as it stands in a message."""
    text = str(value)
    text = text if len(text) <= 60 else text[:59] + "…"
    return f"“{text}”" if isinstance(value, str) else text


def quoted_names(names: Collection[Any], most: int = 8) -> str:
    """Names to choose from or to look for, where a sentence's "and" would mislead."""
    shown = ", ".join(map(quoted, islice(names, most)))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def listed(items: Iterable[str], last: str = "and", most: int = 4) -> str:
    """a, b and c; a long list ends in "and 5 more"."""
    parts = list(items)
    if len(parts) > most + 1:
        parts = [*parts[:most], f"{len(parts) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
