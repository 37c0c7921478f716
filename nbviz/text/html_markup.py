"""HTML for a notebook. It sets no colour, and still reads if a sanitiser strips its styles."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Any

LONGEST_LABEL = 60
_CELL = "padding:0.25em 0.7em;text-align:right;vertical-align:top"
_RULE = "border-bottom:1px solid"


def text(words: str) -> str:
    """MathJax reads entities too, but finds no formula whose marks are in separate elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(words))


def label(name: Any) -> str:
    words = str(name)
    return text(words if len(words) <= LONGEST_LABEL else words[: LONGEST_LABEL - 1] + "…")


def table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """All of it is HTML already. Each row starts with its heading."""
    head = "".join(f'<th scope="col" style="{_CELL};{_RULE}">{h}</th>' for h in headings)
    body = "".join(
        f'<tr><th scope="row" style="{_CELL}">{name}</th>'
        + "".join(f'<td style="{_CELL};white-space:nowrap">{cell}</td>' for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return (
        f'<p style="margin:0.8em 0 0.2em">{caption}</p><div style="overflow-x:auto">'
        '<table style="border-collapse:collapse;color:inherit;margin:0;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def page(tables: Iterable[str], remarks: Iterable[str]) -> str:
    """The remarks are plain text."""
    items = "".join(f"<li>{text(remark)}</li>" for remark in remarks)
    return f"<div>{''.join(tables)}{items and f'<ul>{items}</ul>'}</div>"
