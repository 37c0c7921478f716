"""Worked steps as a document that pdflatex can typeset."""

import re
from collections.abc import Iterable

from nbviz.text import escape
from nbviz.text.working import WorkedStep

# \fitted shrinks a formula that is wider or taller than the page.
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb,graphicx}
\raggedright
\setlength{\parskip}{1ex}
\newsavebox{\formula}
\newcommand{\fitted}[1]{\sbox{\formula}{\(\displaystyle #1\)}
  \ifdim\wd\formula>\linewidth \sbox{\formula}{\resizebox{\linewidth}{!}{\usebox{\formula}}}\fi
  \ifdim\dimexpr\ht\formula+\dp\formula>0.8\textheight
    \sbox{\formula}{\resizebox*{!}{0.8\textheight}{\usebox{\formula}}}\fi
  \usebox{\formula}}
"""
LONGEST_NAME, LONGEST_WORD = 40, 20
"""In characters. A longer name in a formula takes several lines, and a longer word may be split."""

# What `escape.latex` writes: a name, and each of its characters.
_CHARACTER = re.compile(r"\\[a-z]+\{\}|\\.|\$[^$]*\$|\{[^{}]*\}|[^\\${}]")
_NAME = re.compile(rf"\\text\{{((?:{_CHARACTER.pattern})*+)\}}")


def document(steps: Iterable[WorkedStep]) -> str:
    body = "\n\n".join(_step(i, step) for i, step in enumerate(steps, 1))
    stand_ins, body = escape.for_pdflatex(body)
    return f"{_PREAMBLE}{stand_ins}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _step(number: int, step: WorkedStep) -> str:
    """`\\text` never breaks a line, so the heading and any long name are taken out of it."""
    heading = _NAME.sub(lambda name: _breakable(name[1]), escape.latex(step.title))
    formula = _NAME.sub(_wrapped, step.formula)
    return f"\\textbf{{{number}. {heading}}}\n\\[\\fitted{{\n{formula}\n}}\\]"


def _wrapped(name: re.Match[str]) -> str:
    if len(_CHARACTER.findall(name[1])) <= LONGEST_NAME:
        return name[0]
    return rf"\parbox{{5cm}}{{\raggedright {_breakable(name[1])}}}"


def _breakable(words: str) -> str:
    """A line ends at a space if it can, and otherwise after every fifth character of a word."""

    def split(word: str) -> str:
        if len(characters := _CHARACTER.findall(word)) <= LONGEST_WORD:
            return word
        fives = ("".join(characters[i : i + 5]) for i in range(0, len(characters), 5))
        return r"\nolinebreak[1]{}".join(fives)

    return " ".join(map(split, words.split(" ")))
