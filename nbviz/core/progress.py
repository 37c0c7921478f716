"""Long work reports its progress, so that whoever waits for it can show that, or stop it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float], None]
"""Gets the work's label and the share of it that is done. It stops the work by raising."""

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_next_label: ContextVar[str] = ContextVar("next label", default="")


def track(items: Collection[T], label: str = "") -> Iterator[T]:
    """The items, with a checkpoint before each and after the last."""
    label = label or _next_label.get()
    _next_label.set("")
    for done, item in enumerate(items):
        checkpoint(label, done / len(items))
        yield item
    checkpoint(label, 1)


@contextmanager
def labelled(label: str) -> Iterator[None]:
    """Names the first loop that is tracked inside. The engine's loops have no labels."""
    _next_label.set(label)
    try:
        yield
    finally:
        _next_label.set("")


def checkpoint(label: str = "", share: float = 0) -> None:
    if report := listener.get():
        report(label, share)


def batches(length: int, size: int) -> Iterator[slice]:
    """Slices of at most `size`, with a checkpoint before each."""
    for start in range(0, length, size):
        checkpoint()
        yield slice(start, start + size)
