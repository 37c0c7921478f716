"""The handwritten digits, and the model that learns to read them."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached

from nbviz.core.caching import cached_property
from nbviz.datasets import load
from nbviz.model import Model, fit
from nbviz.model.arithmetic import Floats
from nbviz.model.bernoulli import OUTCOMES, Bernoulli

SIDE, LEAST_INK, TRAINED_ON, DREAMT = 8, 8, 1200, 300
TARGET = "target"
CLASSES = tuple("0123456789")
PIXELS = tuple(f"pixel_{down}_{across}" for down in range(SIDE) for across in range(SIDE))


@cache
def _digits() -> pd.DataFrame:
    """Each pixel is 1 for ink, or 0."""
    table = load("digits")
    return (table[[*PIXELS]] >= LEAST_INK).astype(int).join(table[TARGET].astype(str))


@cache
def training() -> pd.DataFrame:
    return _digits().iloc[:TRAINED_ON]


@cache
def held_out() -> pd.DataFrame:
    """Its index counts from 1, as a link does."""
    rows = _digits().iloc[TRAINED_ON:]
    return rows.set_axis(range(1, len(rows) + 1))


def patterns(digits: pd.DataFrame) -> list[str]:
    """Each digit as a link holds it: two hexadecimal figures for each line of pixels."""
    return [bytes(row).hex() for row in np.packbits(digits[[*PIXELS]], axis=1)]


def pixels(pattern: str) -> dict[str, int]:
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(pattern), np.uint8))
    return dict(zip(PIXELS, bits.tolist(), strict=True))


@dataclass(frozen=True)
class Sheet:
    """Some real or invented digits."""

    lines: Sequence[Sequence[str]]
    """The first few, each line with a pattern for each class."""
    specks: float
    """Over them all, the mean number of pixels that differ from every pixel that they adjoin."""

    @classmethod
    def of(cls, digits: pd.DataFrame, lines: int = 2) -> "Sheet":
        firsts = (patterns(group.head(lines)) for _, group in digits.groupby(TARGET))
        ink = digits[[*PIXELS]].to_numpy().reshape(-1, SIDE, SIDE)
        framed = np.pad(ink, [(0, 0), (1, 1), (1, 1)])  # beyond the edge is blank
        beside = [np.roll(framed, by, axis)[:, 1:-1, 1:-1] for by in (1, -1) for axis in (1, 2)]
        specks = (ink != np.array(beside)).all(axis=0).sum() / len(ink)
        return cls([*zip(*firsts, strict=False)], float(specks))


@dataclass(frozen=True, eq=False)
class Reader:
    """The model at one α, and how it does on the held-out digits."""

    model: Model

    @cached_property
    def logs(self) -> Floats:
        """log P(outcome | class), by pixel, blank or ink, and class. A skipped pixel has 0."""
        logs = np.zeros((len(PIXELS), len(OUTCOMES), len(CLASSES)))
        for name, likelihood in self.model.likelihoods.items():
            logs[PIXELS.index(name)] = likelihood.log_likelihood(OUTCOMES)
        return logs

    @cached_property
    def chances(self) -> Floats:
        """P(ink | class), by pixel and then class. A skipped pixel has never had ink."""
        used = [[name in self.model.likelihoods] for name in PIXELS]
        return np.where(used, np.exp(self.logs[:, 1]), 0)

    @cached_property
    def mistakes(self) -> list[tuple[str, str, int]]:
        """The true class, the verdict and the row, in that order. No verdict is an empty one."""
        rows = held_out()
        found = zip(rows[TARGET], self.model.predict(rows).fillna(""), rows.index, strict=True)
        return sorted((truth, said, row) for truth, said, row in found if truth != said)

    @property
    def right(self) -> int:
        return len(held_out()) - len(self.mistakes)

    @property
    def commonest_mistake(self) -> tuple[tuple[str, str], int]:
        return Counter((truth, said) for truth, said, _ in self.mistakes if said).most_common(1)[0]

    @cached_property
    def ruled_out(self) -> tuple[int, int]:
        """How many held-out digits give their own class 0, and how many have no posterior."""
        logs = self.model.predict_log_proba(held_out()).to_numpy()
        own = logs[np.arange(len(logs)), held_out()[TARGET].astype(int)]
        return int(np.isneginf(own).sum()), int(np.isnan(own).sum())


@cached(LRUCache(32), condition=threading.Condition())
def reader(alpha: float) -> Reader:
    return Reader(fit(training(), TARGET, dict.fromkeys(PIXELS, Bernoulli(alpha))))


@cache
def real() -> Sheet:
    return Sheet.of(training())


@cached(LRUCache(256), condition=threading.Condition())
def dreamt(alpha: float, seed: int) -> Sheet:
    """A skipped pixel comes back missing. It has never had ink, and gets none."""
    dreams = reader(alpha).model.sample(DREAMT, seed=seed)
    return Sheet.of(dreams.fillna(0).astype(dict.fromkeys(PIXELS, int)))
