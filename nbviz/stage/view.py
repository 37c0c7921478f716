"""A view: the parameters of a link, as a lesson reads them. docs/links.md lists them.

A value that is left out takes its default. So does one that cannot be used, and the view says why.
"""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar
from urllib.parse import parse_qs

from nbviz.model import DataError

T = TypeVar("T")
Query = dict[str, list[str]]
Changes = Mapping[str, str | list[str] | None]
"""None removes a parameter."""

CASE = "x."
"""The test case's parameters begin with this."""
ALL = "*"
"""In place of a list."""
CLASS = "class"
MODES = ("ask", "present", CLASS)
"""These follow the visitor everywhere, even to another data set."""


def changed(query: Query, changes: Changes) -> Query:
    return {
        key: [text] if isinstance(text, str) else list(text)
        for key, text in {**query, **changes}.items()
        if text is not None and text != []
    }


class View:
    def __init__(self, query: Query | str = "") -> None:
        self.query = parse_qs(query, keep_blank_values=True) if isinstance(query, str) else query
        self.ignored: dict[str, str] = {}
        """Each parameter that could not be used, with the reason. It has left `query`."""

    def read(self, key: str, parse: Callable[[str], T], default: T) -> T:
        """`parse` raises `DataError` for text that it cannot use."""
        return self.read_all(key, lambda texts: parse(texts[-1]), default)

    def read_all(self, key: str, parse: Callable[[list[str]], T], default: T) -> T:
        """For a parameter that may be repeated."""
        try:
            return parse(self.query[key]) if key in self.query else default
        except DataError as error:
            self.ignore(key, str(error))
            return default

    def flag(self, key: str) -> bool:
        return self.read(key, one_of(("0", "1")), "0") == "1"

    def ignore(self, key: str, reason: str) -> None:
        self.query = changed(self.query, {key: None})
        self.ignored[key] = reason

    def exclude(self, key: str, taken: str) -> None:
        """Another option has just taken this value, so it is removed from `key`."""
        self.query = changed(self.query, {key: [t for t in self.query.get(key, []) if t != taken]})


def one_of(options: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in options:
            some = ", ".join(list(options)[:6]) + (", …" if len(options) > 6 else "")
            raise DataError(f"“{text[:40]}” is not one of {some}.")
        return text

    return parse


def some_of(options: Collection[str], most: int | None = None) -> Callable[[list[str]], list[str]]:
    """An empty parameter means none of them."""

    def parse(texts: list[str]) -> list[str]:
        every = texts == [ALL] and ALL not in options
        chosen = [*(options if every else dict.fromkeys(map(one_of(options), filter(None, texts))))]
        if most and len(chosen) > most:
            raise DataError(f"At most {most} can be chosen.")
        return chosen

    return parse


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.strip()
        if digits.isascii() and digits.isdigit() and len(text) < 20 and least <= int(text) <= most:
            return int(text)
        raise DataError(f"It takes a whole number from {least:,} to {most:,}.")

    return parse
