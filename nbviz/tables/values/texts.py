"""Many texts at once, in Arrow's arrays.

pandas holds text in these too, but each of its calls costs ten times as much, and a table may have
5,000 columns. Unlike a loop in Python, they do not hold up other visitors' threads.
"""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Texts: TypeAlias = Any  # A pyarrow.LargeStringArray. pyarrow has no types.
Mask: TypeAlias = NDArray[np.bool_]

_STR: Any = pd.StringDtype("pyarrow", na_value=np.nan)


def to_arrow(cells: "pd.Series[str] | list[str]") -> Texts:
    """A missing cell becomes an empty text."""
    texts = pa.array(cells.array if isinstance(cells, pd.Series) else cells, pa.large_string())
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
    return texts.fill_null("") if texts.null_count else texts


def to_series(texts: Texts) -> "pd.Series[str]":
    return pd.Series(_STR.__from_arrow__(texts), copy=False)


def matching(texts: Texts, pattern: str) -> Mask:
    """Which texts the pattern matches in full. Arrow's patterns run in linear time."""
    found = pc.match_substring_regex(texts, f"^(?:{pattern})$")
    return np.asarray(found.to_numpy(zero_copy_only=False), bool)


def lengths(texts: Texts) -> NDArray[np.int64]:
    return np.asarray(pc.utf8_length(texts), np.int64)


def texts_where(texts: Texts, which: Mask) -> list[str]:
    return texts.filter(which).to_pylist() if which.any() else []
