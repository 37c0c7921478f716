"""Word problems, which have stated numbers in place of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from fractions import Fraction

from nbviz.model import DataError

FEWEST, MOST = 2, 6
LONGEST_NAME = 500
RED, BLUE, GOLD, SILVER = "#e0352b", "#2b83d6", "#d9a400", "#8c939d"


@dataclass(frozen=True)
class Problem:
    title: str
    story: str
    hypotheses: tuple[str, ...]
    prior: tuple[Fraction, ...]
    likelihood: tuple[Fraction, ...]
    seen: str
    unseen: str
    size: int
    """How many cases to imagine."""
    cases: str
    each: int = 1
    """How many cases one icon stands for."""
    colours: tuple[str, str] | None = None
    """Of what is seen and of what is not, if the story gives them colours."""
    bags: tuple[int, ...] = ()
    """How many things are in each hypothesis's bag, if the story has bags."""

    def with_hypotheses(self, hypotheses: Sequence[str]) -> "Problem":
        """More or fewer hypotheses start out equally probable."""
        names = tuple(_name(name) for name in hypotheses if name.strip())
        if not FEWEST <= len(names) <= MOST:
            raise DataError(
                f"There must be {FEWEST} to {MOST} hypotheses, and there are {len(names)}. "
                "Write one on each line."
            )
        if len(set(names)) < len(names):
            raise DataError("Two hypotheses have the same name. Give each its own.")
        n = len(names)
        return replace(
            self,
            story=self.story if names == self.hypotheses else "",
            hypotheses=names,
            prior=self.prior if n == len(self.prior) else (Fraction(1, n),) * n,
            likelihood=(*self.likelihood, *[Fraction(1, 2)] * n)[:n],
        )

    def with_evidence(self, seen: str) -> "Problem":
        if not (seen := _name(seen)):
            raise DataError("The evidence has no name. Give it one, such as “positive”.")
        if seen == self.seen:
            return self
        return replace(self, story="", seen=seen, unseen=f"not {seen}", colours=None)


def _name(text: str) -> str:
    if len(text.strip()) > LONGEST_NAME:
        raise DataError(f"A name is too long. Keep each to {LONGEST_NAME} characters.")
    return text.strip()


def former_names(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Which hypothesis each new line was before an edit. One that was added has no entry."""
    former = {name: name for name in new if name in old}
    for _, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        gone = [name for name in old[i:j] if name not in new]
        come = [name for name in new[k:m] if name not in old]
        former |= dict(zip(come, gone, strict=False))
    return former


def _fractions(text: str) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, text.split()))


PROBLEMS = {
    "chips": Problem(
        "Chips",
        "Bag one holds 7 red chips and 2 blue, and bag two 5 red and 9 blue. A coin toss picks "
        "the bag, and you draw a red chip.",
        ("Bag one", "Bag two"),
        _fractions("1/2 1/2"),
        _fractions("7/9 5/14"),
        *("red", "blue", 252, "draws"),
        colours=(RED, BLUE),
        bags=(9, 14),
    ),
    "test": Problem(
        "Medical test",
        "1% of people are ill. The test is positive for 90% of the ill and for 9% of the "
        "healthy, and yours is positive.",
        ("Ill", "Healthy"),
        _fractions("0.01 0.99"),
        _fractions("0.9 0.09"),
        *("positive", "negative", 10_000, "people"),
        each=10,
    ),
    "coins": Problem(
        "Coins",
        "Three bags of ten coins hold 2, 5 and 9 gold ones. A die picks A on 1 to 3, B on 4 or 5 "
        "and C on 6, and you draw gold.",
        ("Bag A", "Bag B", "Bag C"),
        _fractions("1/2 1/3 1/6"),
        _fractions("0.2 0.5 0.9"),
        *("gold", "silver", 300, "draws"),
        colours=(GOLD, SILVER),
        bags=(10, 10, 10),
    ),
    "own": Problem(
        "Your own",
        "",
        ("First", "Second"),
        _fractions("1/2 1/2"),
        _fractions("0.8 0.4"),
        *("seen", "not seen", 1000, "cases"),
    ),
}
