"""A cache that belongs to one data set.

A bundled data set is shared by the whole process, and so is its cache. An upload lives in one
visitor's session, so whatever is computed from it stays there and goes when the session does.
"""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")


class Memo:
    """One function's most recently used results. Callers must not change what they are given."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._working: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A class that opens one link together waits for one computation, not sixty."""
        with self._lock:
            turn = self._working.setdefault(key, threading.Lock())
        try:
            with turn:
                with self._lock:
                    if key in self._results:
                        self._results.move_to_end(key)
                        return cast("T", self._results[key])
                result = compute()
                with self._lock:
                    self._results[key] = result
                    if len(self._results) > self._size:
                        self._results.popitem(last=False)
                return result
        finally:
            with self._lock:
                self._working.pop(key, None)


class HasMemos(Protocol):
    @property
    def memos(self) -> dict[object, Memo]: ...


Owner = TypeVar("Owner", bound=HasMemos)


def remembered(
    function: Callable[Concatenate[Owner, P], T], size: int = 64
) -> Callable[Concatenate[Owner, P], T]:
    """Keep a function's results on the data set that is its first argument."""

    @functools.wraps(function)
    def recall(data: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        memo = data.memos.get(function) or data.memos.setdefault(function, Memo(size))
        return memo.get((args, *kwargs.items()), lambda: function(data, *args, **kwargs))

    return recall


def briefly_remembered(
    function: Callable[Concatenate[Owner, P], T],
) -> Callable[Concatenate[Owner, P], T]:
    """For results that are as large as the table."""
    return remembered(function, size=4)
