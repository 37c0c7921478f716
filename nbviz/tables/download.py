"""A frame as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
from typing import Any

import pandas as pd

from nbviz.model.inputs import holds_numbers

_FORMULA = r"[\t\r\n]|\s*[-=+@－＝＋＠]"
_SIGNED_NUMBER = r"[-+](?:[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)?%?)?"
_CHUNK_CELLS = 50_000


def to_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index. The byte-order mark tells Excel that it is UTF-8."""
    columns = [column if holds_numbers(column) else _as_text(column) for _, column in frame.items()]
    safe = pd.DataFrame(dict(enumerate(columns)), copy=False)
    output = io.BytesIO()
    safe.to_csv(
        output,
        header=_as_text(pd.Series(frame.columns)).tolist(),
        index=False,
        encoding="utf-8-sig",
        lineterminator="\r\n",
        quoting=csv.QUOTE_NONNUMERIC,
        chunksize=max(1, _CHUNK_CELLS // max(1, len(columns))),
    )
    return output.getvalue()


def _as_text(column: "pd.Series[Any]") -> "pd.Series[str]":
    """A leading apostrophe stops a spreadsheet from running a label as a formula."""
    texts = column.astype("str")
    is_formula = texts.str.match(f"(?:{_FORMULA})") & ~texts.str.fullmatch(_SIGNED_NUMBER)
    return texts.mask(is_formula, "'" + texts)
