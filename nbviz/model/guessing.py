"""Telling sentences from labels, and codes from measurements. Uploads use these rules too."""

import re
from string import punctuation
from typing import Any

import numpy as np
import pandas as pd

from nbviz.model.arithmetic import Floats

MOST_CODES = 10
TEXT_NAMES = frozenset({"text", "message", "review", "sentence", "sms", "tweet", "headline"})
# Chinese, Japanese and Thai put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]")


def are_codes(values: Floats, rows: int) -> bool:
    """Whether distinct values are a few whole numbers that each stand for a group of rows."""
    if not 0 < len(values) <= MOST_CODES or (values != np.round(values)).any():
        return False
    return len(values) <= 2 or (rows >= 3 * len(values) and bool(values.max() <= values.min() + 12))


def rarely_repeat(distinct: int, filled: int) -> bool:
    """Whether so many different labels, in so many filled cells, are too many to count."""
    return distinct == filled > 5 or (distinct > 50 and distinct > filled / 5)


def is_text(name: Any, texts: "pd.Series[str]") -> bool:
    """Whether a column's words should be counted: it holds sentences, or varied short phrases."""
    distinct = texts.dropna().drop_duplicates()
    count, filled = len(distinct), int(texts.count())
    if is_prose(texts) and (count > 5 or count == filled):
        return True
    named = 2 * count > filled and not TEXT_NAMES.isdisjoint(words_in(str(name))[-1:])
    return (named or count > 1000 or rarely_repeat(count, filled)) and _are_phrases(distinct)


def is_prose(texts: "pd.Series[str]") -> bool:
    """Whether texts are sentences rather than labels: several words each, and few repeats."""
    sample = texts.dropna().iloc[:: max(1, len(texts) // 1000)].tolist()
    words = sum(len(text.split()) + len(_UNSPACED.findall(text[:50])) // 3 for text in sample)
    return words >= 2.5 * len(sample) and 2 * len(set(sample)) > len(sample)


def words_in(name: str) -> list[str]:
    """The words of a column's name: PassengerId and passenger_id both give passenger, id."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _are_phrases(texts: "pd.Series[str]") -> bool:
    """Most have two words or more. Without spaces, a word is about two characters."""
    sample = texts.iloc[:: max(1, len(texts) // 200)].tolist()
    several = sum(
        sum(word.strip(punctuation).isalpha() for word in text.split()) > 1
        or len(_UNSPACED.findall(text)) > 3
        for text in sample
    )
    return 2 * several > len(sample)
