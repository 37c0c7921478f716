"""Random draws that are the same on every machine and in every release.

The streams of `random` and numpy may change between versions. SHA-256 will not.
"""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """The stream of draws named by `key`. Draw n is the hash of "key/n"."""

    def __init__(self, *key: int | str) -> None:
        self._key = "/".join(map(str, key))
        self._drawn = 0

    def below(self, limit: int) -> int:
        digest = hashlib.sha256(f"{self._key}/{self._drawn}".encode()).digest()
        self._drawn += 1
        return int.from_bytes(digest, "big") % limit

    def between(self, least: int, most: int) -> int:
        """A whole number, with both ends included."""
        return least + self.below(most - least + 1)

    def chance(self, times: int, out_of: int) -> bool:
        return self.below(out_of) < times

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], size: int) -> list[T]:
        """`size` of the options in a random order, or all of them if there are fewer."""
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(min(size, len(left)))]
