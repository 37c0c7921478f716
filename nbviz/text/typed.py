"""The limit on text from a visitor, which is checked where that text enters.

A regular expression holds the interpreter's lock until it ends, so every other visitor waits for
it. Within this limit a parser that takes linear time, as tests/test_fuzz.py demands, is instant.
"""

import csv
import io
from collections.abc import Iterable

from nbviz.model import DataError

LONGEST = 10_000
"""Four times the longest drawing in a link. A pasted table is a file, and has a file's limits."""


def bounded(text: str, longest: int = LONGEST) -> str:
    """The whole text, or a `DataError`. Streamlit's `max_chars` would drop text in silence."""
    if len(text) > longest:
        raise DataError(
            f"The text has {len(text):,} characters. Nothing over {longest:,} is read: shorten it."
        )
    return text


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    """A small table as one value of a link."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")
