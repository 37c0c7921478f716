"""Lets a notebook show the engine's results as tables, while the engine knows no HTML."""

from collections.abc import Callable
from typing import Any, ClassVar


class ShownAsTables:
    _repr_html_: ClassVar[Callable[[Any], str]]
    """Set in `nbviz/__init__.py`, which Python runs before any other module of the package."""
