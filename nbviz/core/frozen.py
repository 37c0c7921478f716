"""Containers that cannot be changed, so that one model can serve many visitors at once."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from numpy.typing import NDArray

V = TypeVar("V")
A = TypeVar("A", bound=NDArray[Any])


class FrozenMap(Mapping[Any, V]):
    """A read-only dict. Unlike `MappingProxyType`, it can be hashed, copied and pickled."""

    def __init__(self, items: Mapping[Any, V] | Iterable[tuple[Any, V]] = ()) -> None:
        self._items: dict[Any, V] = dict(items)

    def __getitem__(self, key: Any) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


def by_class(labels: Iterable[Any], values: Iterable[V]) -> Mapping[Any, V]:
    return FrozenMap(zip(labels, values, strict=True))


def read_only(array: A) -> A:
    array.flags.writeable = False
    return array
