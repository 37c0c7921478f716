"""A lecturer's words with emphasis, lists, links and $maths$, and nothing else of Markdown.

Streamlit's Markdown can also fetch pictures and run directives. So the words are parsed here, with
only those four things switched on, and written out again with all other text escaped.
"""

import re
from functools import cache
from textwrap import indent
from typing import TYPE_CHECKING

from nbviz.text import escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # only for a class that uses it
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    allowed = MarkdownIt("zero").enable(["emphasis", "list", "link", "newline", "escape"])
    allowed.validateLink = lambda url: bool(re.match("https?://|mailto:", url, re.I))  # type: ignore[method-assign]
    # "$5 or $10" is not maths.
    strict = {"allow_space": False, "allow_digits": False, "allow_labels": False}
    return allowed.use(dollarmath_plugin, double_inline=True, **strict)


def markdown(words: str) -> str:
    """Safe to give to Streamlit."""
    from markdown_it.tree import SyntaxTreeNode

    return _written(SyntaxTreeNode(parser().parse(words)))


@cache
def _renderer() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    full = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return full.use(dollarmath_plugin, allow_labels=False)


def html(markdown: str) -> str:
    """Of Markdown that we wrote or escaped. A formula stays as LaTeX, with the class "math"."""
    return str(_renderer().render(markdown))


def _written(node: "SyntaxTreeNode") -> str:
    parts = [_written(child) for child in node.children]
    match node.type:
        case "text":
            # Escaping trims it, and words need their spaces.
            before, after = (" " * edge.isspace() for edge in (node.content[:1], node.content[-1:]))
            return (before + escape.markdown(node.content) + after).replace("  ", " ")
        case "softbreak" | "hardbreak":
            return "  \n"
        case "em" | "strong":
            return (stars := "*" if node.type == "em" else "**") + "".join(parts) + stars
        case "link":
            return f"[{''.join(parts)}](<{node.attrs['href']}>)"
        case "math_inline" | "math_inline_double":
            return f"\u2060${_formula(node.content)}$\u2060"
        case "math_block":
            return f"$$\n{{}}{_formula(node.content)}\n$$"
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1))
            marks = [
                "- " if node.type == "bullet_list" else f"{first + i}. " for i in range(len(parts))
            ]
            items = (
                m + indent(part, " " * len(m)).lstrip()
                for m, part in zip(marks, parts, strict=True)
            )
            return "\n".join(items)
        case "root" | "list_item":
            return "\n\n".join(parts)
    return "".join(parts)


def _formula(tex: str) -> str:
    """With nothing that could end it early, or that would be a picture if something did."""
    return re.sub(r"\\?\$", r"\\char36 ", " ".join(tex.split())).replace("![", "! [") or " "
