"""Text as a bag of words: either every word is a draw, or every known word is present or absent."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from math import prod
from typing import Any, ClassVar

import numpy as np

from nbviz.core.caching import cached_property
from nbviz.core.frozen import by_class
from nbviz.core.notes import DataError, Note, quoted, quoted_names
from nbviz.core.progress import track
from nbviz.model.arithmetic import Floats, Ints, Number, non_negative
from nbviz.model.categorical import commonest_first, count_by_class, log_shares, or_borrowed
from nbviz.model.columns import Grouping
from nbviz.model.explanation import MOST_EXACT_FACTORS
from nbviz.model.family import Family, constant, gaps, unobserved
from nbviz.model.tokens import as_texts, bags, tokenize
from nbviz.model.working import Count, Estimates, Term


@dataclass(frozen=True)
class Words(Family):
    """`event` is "multinomial" to count words, or "bernoulli" to see only which are present."""

    observes = "words"
    alpha: Number = 1
    event: str = "multinomial"

    def __post_init__(self) -> None:
        non_negative(self.alpha, "α")
        if self.event not in ("multinomial", "bernoulli"):
            raise DataError(f"event is {quoted(self.event)}. Use “multinomial” or “bernoulli”.")

    def fit(self, column: Any, values: Any, classes: Grouping) -> "WordCounts | WordPresence":
        texts = as_texts(values)
        written = np.array([text is not None for text in texts])
        observed = classes.tally(written)
        rows, words = bags(texts, once=self.event == "bernoulli")
        words = words.recode(sorted(compress(words.labels, words.sizes)))
        counts = count_by_class(words, classes, rows)
        totals = observed if self.event == "bernoulli" else counts.sum(axis=1)
        notes = gaps(column, observed * (totals > 0) * counts.any(), classes, self.alpha)
        if len(set(texts) - {None}) == 1:
            raise constant(column)
        length = float(counts.sum() / observed.sum())
        counts = or_borrowed(counts, self.alpha, totals)
        totals = or_borrowed(totals[:, None], self.alpha)[:, 0]
        table = column, classes.labels, words.labels, counts, self.alpha, notes, length
        if self.event == "bernoulli":
            return WordPresence(*table, tuple(totals.tolist()), outcomes=2)
        return WordCounts(*table, tuple(totals.tolist()), outcomes=len(words.labels))


@dataclass(frozen=True, eq=False)
class WordsLikelihood:
    title: ClassVar[str]
    column: Any
    classes: tuple[Any, ...]
    vocabulary: tuple[str, ...]
    counts: Ints  # unsmoothed, with a row for each class and a column for each word
    alpha: Number
    notes: tuple[Note, ...]
    length: float  # the mean number of words counted in a text
    totals: tuple[int, ...]  # what each class's counts are out of
    outcomes: int  # the K in (count + α) / (total + αK)

    @property
    def size(self) -> int:
        return self.counts.size

    def estimates(self) -> Estimates:
        entries = ((self.vocabulary[j], self._working(j)) for j in commonest_first(self.counts))
        return Estimates(self.column, self.title, len(self.vocabulary), entries)

    def _working(self, position: int) -> Mapping[Any, Count]:
        pairs = zip(self.counts[:, position].tolist(), self.totals, strict=True)
        working = [Count(n, total, self.alpha, self.outcomes) for n, total in pairs]
        return by_class(self.classes, working)

    @cached_property
    def _position(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self.vocabulary)}

    def _log_shares(self, counts: Ints) -> Floats:
        return log_shares(counts, np.array(self.totals), self.alpha, self.outcomes)

    def _text(self, words: Ints) -> str:
        return " ".join(self.vocabulary[word] for word in words)

    def _known(self, texts: list[str | None], *, once: bool) -> tuple[Ints, Ints]:
        """The row and the vocabulary position of each known word."""
        rows, words = bags(texts, once=once)
        positions = np.array([self._position.get(word, -1) for word in words.labels], np.intp)
        positions = positions[words.codes]
        return rows[positions >= 0], positions[positions >= 0]

    def _word_terms(self, words: Counter[str]) -> Iterator[Term | Note]:
        for word, times in words.items():
            if word in self._position:
                term = Term.from_counts(self.column, word, self._working(self._position[word]))
                yield replace(term, times=times)
        if unseen := quoted_names([word for word in words if word not in self._position]):
            yield Note("unseen_word", f"Not in any training text, so skipped: {unseen}.")


class WordCounts(WordsLikelihood):
    """Multinomial: each word of the text is one more draw from the class's words."""

    title = "P(word | class), commonest first"

    def log_likelihood(self, values: Any) -> Floats:
        texts = as_texts(values)
        rows, words = self._known(texts, once=False)
        return _sum_by_row(self._log_shares(self.counts), rows, words, len(texts))

    def explain(self, value: Any) -> Iterator[Term | Note]:
        if words := Counter(tokenize(as_texts([value])[0] or "")):
            yield from self._word_terms(words)
        else:
            yield Note("no_words", f"{quoted(self.column)} has no words, so it is skipped.")

    def sample(self, k: int, n: int, random: np.random.Generator) -> list[str]:
        """The model has no length, so every class gets a Poisson one with the same mean."""
        lengths, shares = random.poisson(self.length, n), np.exp(self._log_shares(self.counts)[k])
        drawn = random.choice(len(shares), lengths.sum(), p=shares / shares.sum())
        return [self._text(words) for words in np.split(drawn, lengths.cumsum())[:-1]]


class WordPresence(WordsLikelihood):
    """Bernoulli: every word of the vocabulary is evidence, by being present or by being absent."""

    title = "P(word is present | class), commonest first"

    def log_likelihood(self, values: Any) -> Floats:
        texts = as_texts(values)
        rows, words = self._known(texts, once=True)
        present = _sum_by_row(self._log_shares(self.counts), rows, words, len(texts))
        logs = present + self._log_absent(rows, words, len(texts))
        logs[[text is None for text in texts]] = 0.0
        return logs

    def explain(self, value: Any) -> Iterator[Term | Note]:
        (text,) = as_texts([value])
        if text is None:
            yield unobserved(self.column)
            return
        yield from self._word_terms(Counter(dict.fromkeys(tokenize(text), 1)))
        rows, words = self._known([text], once=True)
        if len(self.vocabulary) > MOST_EXACT_FACTORS:
            logs = self._log_absent(rows, words, 1)[0].tolist()
            yield Term.from_logs(self.column, None, by_class(self.classes, logs), {})
        else:
            absent = np.delete(self.counts, words, axis=1).tolist()
            products = [
                prod((Count(n - count, n, self.alpha, 2).share for count in row), start=Fraction(1))
                for row, n in zip(absent, self.totals, strict=True)
            ]
            yield Term.given(self.column, None, by_class(self.classes, products))

    def sample(self, k: int, n: int, random: np.random.Generator) -> list[str]:
        chances = np.exp(self._log_shares(self.counts)[k])
        return [self._text(np.flatnonzero(random.random(len(chances)) < chances)) for _ in range(n)]

    def _log_absent(self, rows: Ints, words: Ints, texts: int) -> Floats:
        """Σ log P(absent) over the words that a text lacks: all words, less those that it has."""
        logs = self._log_shares(np.array(self.totals)[:, None] - self.counts)

        def over_absent(table: Floats) -> Floats:
            return np.asarray(table.sum(axis=1) - _sum_by_row(table, rows, words, texts))

        # −∞ cannot be taken away again, so the zeros are counted apart from the rest.
        zero = np.isneginf(logs)
        return np.where(
            over_absent(zero.astype(float)) > 0, -np.inf, over_absent(np.where(zero, 0, logs))
        )


def _sum_by_row(table: Floats, rows: Ints, words: Ints, texts: int) -> Floats:
    """For each text and class, the sum of `table` over the text's words."""
    return np.array([np.bincount(rows, line[words], texts) for line in track(table)], np.float64).T
