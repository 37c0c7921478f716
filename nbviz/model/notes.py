"""How the engine speaks up: a note for what it worked around, an error for what it cannot."""

from collections.abc import Collection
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


def listed(names: Collection[Any], most: int = 8) -> str:
    shown = ", ".join(map(quoted, islice(names, most)))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
