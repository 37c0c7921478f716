"""tests/browser/ puts awkward names through the real Markdown and KaTeX too."""

import html
import re
import string

import pytest

from nbviz.text import escape

AWKWARD = [string.punctuation, "**a** [b](c) $d$", "<script>&amp;</script>", "企鹅 é"]


@pytest.mark.parametrize("text", AWKWARD)
def test_markdown_leaves_no_punctuation_active(text):
    escaped = escape.markdown(text)
    assert not set(re.sub(r"\\.", "", escaped)) & set(string.punctuation)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u2060", "") == text


@pytest.mark.parametrize("text", [":smile:", ":red[a]", "http://a.b", "www.a.b", "a@b.c", "a -> b"])
def test_markdown_breaks_up_what_streamlit_finds_after_unescaping(text):
    assert text not in escape.markdown(text).replace("\\", "")


def test_a_line_break_cannot_start_a_block():
    assert escape.markdown("a\n\n    b\x00") == "a b"


def test_latex():
    assert escape.latex("50% of a_b & {c}") == r"\text{50\% of a\_b \& \{c\}}"
    assert escape.latex(r"$\input") == r"\text{\textdollar{}\textbackslash{}input}"


@pytest.mark.parametrize("text", AWKWARD)
def test_html_and_plotly(text):
    assert html.unescape(escape.html(text)) == html.unescape(escape.plotly(text)) == text
    assert not set(escape.html(text)) & set("<>\"'")
    assert not set(escape.plotly(text)) & set("<>$")


def test_matplotlib():
    assert escape.matplotlib("$5 to $6") == r"\$5 to \$6"


def test_signs_that_pdflatex_lacks_in_text_are_set_as_maths():
    assert escape.latex("≤ −5") == r"\text{$\le$ $-$5}"
