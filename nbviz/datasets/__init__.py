"""The bundled tables. `load` is public; the rest describes a table to the lessons."""

from nbviz.datasets.bundled import load

__all__ = ["load"]
