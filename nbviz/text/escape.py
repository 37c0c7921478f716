"""One escaper for each medium, so that a user's text stays text."""

import html as _html
import re
import string
import unicodedata

from anyascii import anyascii
from pylatexenc import latexencode  # type: ignore[import-untyped]

from nbviz.model.tokens import normalized

# Streamlit finds emoji codes, bare links and arrows after it has removed the backslashes. An
# invisible word joiner inside them is what stops it.
_ACTIVE = re.compile(
    r"(?<=:)(?=[\w+/-]+[:\[]|//)|(?<=www)(?=\.)|(?<=\w@)|(?<=[-<])(?=[->])|(?<=[<>~])(?==)",
    re.IGNORECASE,
)
_MARKDOWN = str.maketrans({c: "\\" + c for c in string.punctuation})
_LATEX = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "$": r"\textdollar{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "-": "-{}",
        "`": "‘",
        "𝚤": "ı",
        "−": "$-$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
    }
    | {c: "\\" + c for c in "{}%&#_"}
)
# In text, KaTeX refuses most loose accents, many signs and all private characters, unless they are
# given by number.
_BY_NUMBER = re.compile("[\u0300-\u036f\u203c\u2100-\u2bff\ue000-\uf8ff]")


def _one_line(text: object) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", str(text)).strip()


def markdown(text: object) -> str:
    """For Markdown prose, widget labels and notices."""
    return _ACTIVE.sub("\u2060", _one_line(text)).translate(_MARKDOWN)


def lines(text: str) -> str:
    """As `markdown`, where a person's line breaks are to stay."""
    return "  \n".join(filter(None, map(markdown, text.splitlines())))


def plain(prose: str) -> str:
    """One of our own sentences in Markdown, as it reads."""
    return re.sub(r"\\([!-/:-@\[-`{-~])|\*\*|\u2060", r"\1", prose)


def latex(text: object) -> str:
    """As an upright word inside a formula."""
    word = _tex(normalized("NFC", _one_line(text)))
    return r"\text{" + _BY_NUMBER.sub(lambda c: rf'{{\char"{ord(c[0]):X}}}', word) + "}"


def for_pdflatex(body: str) -> tuple[str, str]:
    """A preamble with a stand-in for each character that pdflatex may lack, and the body for it."""
    body = re.sub(r'\{\\char"(\w+)\}', lambda number: chr(int(number[1], 16)), body)
    preamble = "".join(
        rf"\ifcsname u8:\detokenize{{{c}}}\endcsname\else"
        rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{{_stand_in(c)}}}\fi" + "\n"
        for c in sorted(set(body))
        if not c.isascii()
    )
    return preamble and f"\\ifdefined\\DeclareUnicodeCharacter\n{preamble}\\fi\n", body


def _stand_in(character: str) -> str:
    """A maths symbol where LaTeX has one, or else a spelling in Latin letters."""
    spelt = _tex(anyascii(character)) or f"[U+{ord(character):04X}]"
    if shift := re.match("<(super|sub)>", unicodedata.decomposition(character)):
        return rf"\text{shift[1]}script{{{spelt}}}"
    maths = latexencode.get_builtin_uni2latex_dict().get(ord(character), "")
    if symbol := re.fullmatch(r"\\ensuremath\{(\\[A-Za-z]+)\}", maths):
        return rf"\ifdefined{symbol[1]}{maths}\else{{{spelt}}}\fi"
    return spelt


def _tex(text: str) -> str:
    return text.translate(_LATEX)


def html(text: object) -> str:
    """For HTML text and attribute values."""
    return _html.escape(str(text))


def plotly(text: object) -> str:
    """For plotly's titles and labels, which read some HTML, and maths between dollar signs."""
    return _html.escape(_one_line(text), quote=False).replace("$", "&#36;")


def matplotlib(text: object) -> str:
    """For the labels of seaborn's plots."""
    return _one_line(text).replace("$", r"\$")
