"""The code that opens a class, the key that changes it, and the limit on guessing either."""

import hashlib
import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable

from cachetools import LRUCache, TTLCache

from nbviz.model import DataError
from nbviz.text.typed import bounded

SYMBOLS = "2345679CFHKLMQRWXY"
"""Few that look or sound alike, and no vowels to spell a word."""
CODE_LENGTH, KEY_LENGTH = 8, 28
WRONG_A_MINUTE, WRONG_A_MINUTE_FROM_AN_ADDRESS = 10, 100


class Later(Exception):
    """Nothing is wrong with what was asked, but it cannot be answered now."""


class WrongKey(DataError):
    """The class is there, and this is not its key, or no longer is."""


def new(length: int) -> str:
    return "".join(secrets.choice(SYMBOLS) for _ in range(length))


def tidy(typed: str) -> str:
    """Letter case, spaces and dashes do not count."""
    return re.sub(r"[\W_]", "", bounded(typed)).upper()


def spaced(code: str) -> str:
    return "-".join(re.findall(".{4}", code))


def read(typed: str) -> str:
    code = tidy(typed)
    if not code:
        raise DataError("Type the class’s code, which is on the lecturer’s screen.")
    if len(code) != CODE_LENGTH or not set(code) <= set(SYMBOLS):
        raise DataError(
            f"“{typed[:40]}” is not a class’s code, which has {CODE_LENGTH} characters from "
            f"{SYMBOLS}: check the lecturer’s screen."
        )
    return code


def digest(*secret: str) -> str:
    """These are long and random, so a fast hash is enough."""
    return hashlib.sha256("\0".join(secret).encode(errors="replace")).hexdigest()


class Tries:
    """Wrong tries in the last minute, by visit and by network address.

    Past a limit, even a right code has to wait, or its answer would tell the right from the wrong.
    But a hall shares one address, so what anyone there has got right stays open to the rest.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._wrong = TTLCache[tuple[str, str], deque[float]](100_000, 60, clock)
        self._known = LRUCache[tuple[str, str], bool](10_000)

    def check(self, visit: str, address: str, tried: str) -> None:
        with self._lock:
            refused = self._blocked(("visit", visit)) or (
                self._blocked(("address", address))
                and not self._known.get((address, digest(tried)))
            )
        if refused:
            raise Later("There have been too many wrong tries from here. Wait a minute.")

    def right(self, address: str, tried: str) -> None:
        with self._lock:
            self._known[address, digest(tried)] = True

    def wrong(self, visit: str, address: str) -> None:
        limits = {
            ("visit", visit): WRONG_A_MINUTE,
            ("address", address): WRONG_A_MINUTE_FROM_AN_ADDRESS,
        }
        with self._lock:
            for who, most in limits.items():
                self._wrong[who] = deque([*self._wrong.get(who, ()), self._clock()], most)

    def _blocked(self, who: tuple[str, str]) -> bool:
        times = self._wrong.get(who)
        return bool(times and len(times) == times.maxlen and self._clock() - times[0] < 60)
