"""The downloads on offer for one worked example."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from types import ModuleType
from typing import Any

from nbviz.export.code import obstacles, with_nbviz, with_r, with_sklearn
from nbviz.export.code.recipe import Example, Recipe

PYTHON = "text/x-python"
Check = Callable[[Example], Iterator[str]]


@dataclass(frozen=True)
class Script:
    """Either `write()` gives the file's text, or `write` is None and `why_not` says why."""

    title: str
    file_name: str
    mime: str
    write: Callable[[], str] | None
    why_not: str | None = None


def scripts(recipe: Recipe) -> list[Script]:
    """nbviz, scikit-learn, R and a notebook. No text is made until it is asked for."""
    example = Example(recipe)

    def offer(target: ModuleType, own: Recipe | None = None, *checks: Check) -> tuple[Any, Any]:
        chosen = Example(own) if own else example
        unknown = obstacles.unknown_families(chosen, target.FAMILIES)
        why_not = next(chain(unknown, *(check(chosen) for check in checks)), None)
        return None if why_not else partial(target.write, chosen), why_not

    sklearn = offer(with_sklearn, recipe.in_sklearn, obstacles.in_sklearn)
    e1071 = offer(with_r, recipe.in_r, obstacles.in_r)
    python = [
        Script("nbviz", "naive_bayes_nbviz.py", PYTHON, *offer(with_nbviz)),
        Script("scikit-learn", "naive_bayes_sklearn.py", PYTHON, *sklearn),
    ]
    r = Script("R (e1071)", "naive_bayes_e1071.R", "text/x-r", *e1071)
    write = partial(_notebook, python)
    return [*python, r, Script("Notebook", "naive_bayes.ipynb", "application/x-ipynb+json", write)]


def _notebook(python: list[Script]) -> str:
    cells = []
    for script in python:
        cells.append(_cell("markdown", f"## With {script.title}\n\n{script.why_not or ''}"))
        if script.write:
            cells.append(_cell("code", script.write()) | {"execution_count": None, "outputs": []})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _cell(kind: str, text: str) -> dict[str, Any]:
    return {"cell_type": kind, "metadata": {}, "source": text.strip().splitlines(keepends=True)}
