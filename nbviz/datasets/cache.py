"""A cache that belongs to one data set.

A bundled data set is shared by the whole process, and so is its cache. An upload lives in one
visitor's session, so whatever is computed from it stays there and goes when the session does.
"""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import methodkey

from nbviz.datasets import budget

F = TypeVar("F", bound=Callable[..., Any])

NUMBERS_PER_MEGABYTE = 125_000


def cached_per_dataset(function: F, size: int = 64) -> F:
    """Keep a function's latest results on the data set that is its first argument.

    A class that opens one link together waits for one computation, not sixty. Callers must not
    change what they are given. A large result counts as one more entry for each megabyte.
    """

    def weight(result: Any) -> int:
        return min(1 + budget.held(result) // NUMBERS_PER_MEGABYTE, size // 2)

    @functools.wraps(function)
    def wrapper(data: Any, /, *args: Any, **kwargs: Any) -> Any:
        if function not in data.caches:
            # The key leaves the data set out, so that its own cache cannot keep it alive.
            keep = cached(LRUCache(size, weight), key=methodkey, condition=threading.Condition())
            data.caches.setdefault(function, keep(function))
        return data.caches[function](data, *args, **kwargs)

    return cast("F", wrapper)


def cached_per_column(function: F) -> F:
    """For a small fact, which a model may want of every column."""
    return cached_per_dataset(function, size=8192)
