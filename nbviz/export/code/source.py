"""Pieces of source code. A user's text reaches a script only through these, so it stays text."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from nbviz.export.code.recipe import Example, Feature


def literal(value: Any) -> str:
    """A string or a number, written the way that both Python and R read it."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return repr(float(value)).removesuffix(".0")


def listing(opening: str, items: Iterable[str], closing: str) -> str:
    """On one line if that is short, and otherwise an item a line."""
    items = list(items)
    if len(line := opening + ", ".join(items) + closing) <= 88:
        return line
    return f"{opening}\n    " + ",\n    ".join(items) + f"\n{closing}"


def python_dict(name: str, code: Mapping[str, str]) -> str:
    return listing(f"{name} = {{", (f"{literal(key)}: {value}" for key, value in code.items()), "}")


def comment(*sentences: str) -> str:
    visible = ("".join(c if c.isprintable() else " " for c in text) for text in sentences)
    return "\n".join(f"# {line}" for text in visible for line in textwrap.wrap(text, 86))


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def csv(table: pd.DataFrame) -> str:
    """An empty cell is a missing value, and nothing else is."""
    rows = [tuple(table.columns), *table.itertuples(index=False)]
    return "".join(",".join(map(_cell, row)) + "\n" for row in rows)


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if pd.isna(value) else literal(value)
    return value if re.fullmatch(r"[\w.-]+", value) else '"' + value.replace('"', '""') + '"'


def python_table(example: Example) -> str:
    text = csv(example.table).replace("\\", "\\\\").replace("'''", r"\'\'\'")
    text_columns = [example.target, *(f.name for f in example.features if f.is_text)]
    types = ", ".join(f"{literal(name)}: str" for name in text_columns)
    return lines(
        f"CSV = '''\\\n{text}'''",
        "data = pd.read_csv(",
        "    io.StringIO(CSV),",
        f"    dtype={{{types}}},",
        '    keep_default_na=False,  # "NA" can be a real answer',
        '    na_values="",',
        ")",
    )


def python_cut(feature: Feature) -> str:
    if feature.threshold is None:
        return ""
    column = f"data[{literal(feature.name)}]"
    return lines(
        f'edges = [float("-inf"), {literal(feature.threshold)}, float("inf")]',
        f'{column} = pd.cut({column}, edges, labels=["not above", "above"])',
    )


def python_print(pairs: str) -> str:
    return (
        f'for label, probability in {pairs}:\n    print(f"{{label}}: {{float(probability):.10g}}")'
    )


PRINT_EXPLANATION = lines(
    "if explanation.posterior is None:",
    '    print("The evidence rules out every class.")',
    "else:",
    textwrap.indent(python_print("explanation.posterior.items()"), "    "),
)
