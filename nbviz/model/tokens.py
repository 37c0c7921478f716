"""Splitting texts into words."""

import re
import unicodedata
from array import array
from collections.abc import Iterable
from functools import cache
from itertools import chain, groupby, pairwise
from typing import Any, Literal

import numpy as np

from nbviz.core.progress import batches
from nbviz.model.arithmetic import Ints
from nbviz.model.columns import Grouping, is_missing

# Thai, kana and Han characters, which are written with no spaces between the words.
UNSPACED = (
    r"([\u0e01-\u0e4e\u3005-\u3007\u3041-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff"
    r"\uff66-\uff9f\U00020000-\U000323af]+)"
)
TEXTS_AT_ONCE = 500
# The two half-width kana count as letters, and NFKC makes accents of them.
_MANY_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30})")


def normalized(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """`unicodedata.normalize`, in linear time.

    It sorts a run of accents in quadratic time, so a run is sorted 30 at a time. No language puts
    so many on one letter.
    """
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, part) for part in _MANY_MARKS.split(text))


def tokenize(text: str) -> list[str]:
    """The words of a text, case-folded: runs of letters and digits, with their accents.

    Where no spaces mark the words, each overlapping pair of characters stands for one.
    """
    folded = normalized("NFC", normalized("NFD", text).casefold())
    if folded.isascii():
        return re.findall(r"\w+", folded)
    runs = _run().findall(folded)
    return [word for run in runs for word in _paired(run)] if re.search(UNSPACED, folded) else runs


@cache
def _run() -> re.Pattern[str]:
    # \w leaves out combining marks, and so would break a Hindi or Thai word at every vowel.
    points = chain(range(0x20000), range(0xE0100, 0xE01F0))
    runs = groupby(map(chr, points), lambda c: unicodedata.category(c).startswith("M"))
    marks = ["".join(run) for is_mark, run in runs if is_mark]
    return re.compile(r"\w[\w" + "".join(f"{run[0]}-{run[-1]}" for run in marks) + "]*")


def _paired(run: str) -> Iterable[str]:
    for position, part in enumerate(re.split(UNSPACED, run)):
        if position % 2 and len(part) > 1:
            yield from map("".join, pairwise(part))
        elif part:
            yield part


class Tokenized(str):
    """A text that knows its words, as positions in a vocabulary that it shares with others."""

    codes: Ints
    vocabulary: tuple[str, ...]


def tokenized(values: Iterable[Any]) -> list[str | None]:
    """The same texts, for fitting on again and again: splitting them is most of a fit."""
    texts = as_texts(values)
    rows, words = bags(texts, once=False)
    codes = np.split(words.codes, np.searchsorted(rows, np.arange(1, len(texts))))
    for row, text in enumerate(texts):
        if text is not None:
            texts[row] = known = Tokenized(text)
            known.codes, known.vocabulary = codes[row], words.labels
    return texts


def as_texts(values: Iterable[Any]) -> list[str | None]:
    """None where missing. An empty text is not missing: it was seen to have no words."""
    return [v if isinstance(v, str) else None if is_missing(v) else str(v) for v in values]


def bags(texts: list[str | None], *, once: bool) -> tuple[Ints, Grouping]:
    """Every word of every text, and its row. A full rows × vocabulary table would be too large."""
    lengths, words = _recalled(texts) or _split(texts)
    rows = np.repeat(np.arange(len(texts)), np.array(lengths, np.intp))
    if once:
        pairs = np.sort(rows * len(words.labels) + words.codes)
        rows, codes = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(words.labels))
        words = Grouping(words.labels, codes)
    return rows, words


def _recalled(texts: list[Any]) -> tuple[list[int], Grouping] | None:
    known = [text for text in texts if text is not None]
    if not known or not all(isinstance(text, Tokenized) for text in known):
        return None
    words = Grouping(known[0].vocabulary, np.concatenate([text.codes for text in known]))
    return [0 if text is None else len(text.codes) for text in texts], words


def _split(texts: list[str | None]) -> tuple[list[int], Grouping]:
    position: dict[str, int] = {}
    codes, lengths = array("q"), []
    for some in batches(len(texts), TEXTS_AT_ONCE):
        for words in map(tokenize, (text or "" for text in texts[some])):
            codes.extend(position.setdefault(word, len(position)) for word in words)
            lengths.append(len(words))
    return lengths, Grouping(tuple(position), np.array(codes, np.intp))
