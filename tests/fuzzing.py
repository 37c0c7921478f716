"""Long, repetitive text, which shows up a parser whose time grows faster than its input."""

import random
import signal
from contextlib import contextmanager

PIECES = (
    *" \t\n\r\xa0019.,:;/%$-+e^*()[]{}<>\"'`\\_#@&=?|~aAxK",
    *("−", "–", "×", "²", "⁻", "é", "\u0301", "\u2060", "٣", "漢", "ß", "😀", "\x00"),
    *("1 ", "1,", "1.", "1/", "1:", "0,000", "e9", "x10^", " to ", "a ", "a.", "a@", "www.", "**"),
    "\u0301\u0316",  # two accents in the wrong order, which normalising has to sort
)
"""What patterns repeat, and what they stop at."""

STARTS = ("", "1", "0.", "a", "1/1", "1e", "-", "(", '"', "/")
ENDS = ("", "2", "!", "x", " mm", "%", "\n")


def hostile_strings(length, seed=0, mixed=100):
    """Strings of exactly `length` characters: a start, one unit many times over, and an end.

    A pattern backtracks when a long run nearly matches, and then the end does not. Every one of
    `PIECES` is a unit, bare and between "1" and "2!". Then come `mixed` units of up to three
    pieces, whose pieces, start and end are drawn from `seed`.
    """
    for piece in PIECES:
        yield _filled("", piece, "", length)
        yield _filled("1", piece, "2!", length)
    chance = random.Random(seed)
    for _ in range(mixed):
        unit = "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        yield _filled(chance.choice(STARTS), unit, chance.choice(ENDS), length)


def _filled(start, unit, end, length):
    return (start + unit * length)[: max(length - len(end), 0)] + end[:length]


@contextmanager
def hang_limit(text, seconds=10):
    """Fails if parsing `text` hangs. It counts processor time, so a busy machine cannot trip it."""

    def give_up(*_):
        raise TimeoutError(f"Hung on {text[:12]!r}…{text[-6:]!r}, of {len(text):,} characters.")

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
