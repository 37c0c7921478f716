"""One escaper for each medium, so that a user's text stays text."""

import html as _html
import re

# Streamlit finds emoji codes, bare links and arrows after it has removed the backslashes. An
# invisible word joiner inside them is what stops it.
_ACTIVE = re.compile(
    r"(?<=:)(?=[\w+/-]+[:\[]|//)|(?<=www)(?=\.)|(?<=\w@)|(?<=[-<])(?=[->])|(?<=[<>~])(?==)",
    re.IGNORECASE,
)
_LATEX = {
    "\\": r"\textbackslash{}",
    "$": r"\textdollar{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "-{}",
    "`": "‘",
    "−": "$-$",
    "≤": r"$\le$",
} | {c: "\\" + c for c in "{}%&#_"}


def _one_line(text: object) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", str(text)).strip()


def markdown(text: object) -> str:
    """For Markdown prose, widget labels and notices."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", _ACTIVE.sub("\u2060", _one_line(text)))


def latex(text: object) -> str:
    """As an upright word inside a formula."""
    return r"\text{" + "".join(_LATEX.get(c, c) for c in _one_line(text)) + "}"


def html(text: object) -> str:
    """For HTML text and attribute values."""
    return _html.escape(str(text))


def plotly(text: object) -> str:
    """For plotly's titles and labels, which read some HTML, and maths between dollar signs."""
    return _html.escape(_one_line(text), quote=False).replace("$", "&#36;")


def matplotlib(text: object) -> str:
    """For the labels of seaborn's plates."""
    return _one_line(text).replace("$", r"\$")
