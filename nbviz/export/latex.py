"""Worked steps as a document that pdflatex can typeset."""

from collections.abc import Iterable

from nbviz.text import escape
from nbviz.text.working import WorkedStep

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage{amsmath,amssymb}
"""


def document(steps: Iterable[WorkedStep]) -> str:
    body = "\n\n".join(
        f"\\noindent\\textbf{{{i}. {escape.latex(step.title)}}}\n\\[\n{step.formula}\n\\]"
        for i, step in enumerate(steps, 1)
    )
    stand_ins, body = escape.for_pdflatex(body)
    return f"{_PREAMBLE}{stand_ins}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
