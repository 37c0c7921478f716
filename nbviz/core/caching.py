"""`functools.cached_property`, without the lock that Python 3.11 shares between all instances.

With it, one visitor's slow calculation would hold up every other's.
"""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

V = TypeVar("V")


class cached_property(functools.cached_property[V]):  # noqa: TID251
    def __init__(self, compute: Callable[[Any], V]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()
