"""The LaTeX download, through the real pdflatex, whatever the names in it."""

import shutil
import string
import subprocess
import unicodedata

import pandas as pd
import pytest
from pypdf import PdfReader

from nbviz.export import latex
from nbviz.model import bayes, fit
from nbviz.text import escape, working
from tests.needs import missing

pytestmark = pytest.mark.slow


def typeset(steps, folder):
    """The text of the PDF, without its spaces."""
    if not shutil.which("pdflatex"):
        missing("pdflatex is not installed. On Debian it is in texlive-latex-base.")
    (folder / "working.tex").write_text(latex.document(steps), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "working.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    pages = PdfReader(folder / "working.pdf").pages
    return "".join("".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("θ=0.2", "θ=0.2"),
        ("θ≥0.8", "θ≥0.8"),
        ("μ≈5", "µ≈5"),
        ("Здоров", "Zdorov"),
        ("企鹅", "QiE"),
        ("x\u0304", "x[U+0304]"),
        ('{\\char"41}', "char"),
    ],
)
def test_a_name_can_be_read_in_the_pdf(name, printed, tmp_path):
    explanation = bayes({name: 1, "b": 1}, {name: 0.2, "b": 0.8})
    text = typeset(working.steps(explanation, lambda _: "heads"), tmp_path)
    assert text.count(printed) == 4  # its prior, likelihood, joint and posterior


@pytest.mark.parametrize(
    "name",
    ["bill length", "a rare disorder of the liver & 50% of_it " * 4, "W" * 500, "企鹅" * 20],
    ids=["short", "many words", "one word", "spelt out"],
)
def test_nothing_runs_off_the_paper(name, tmp_path):
    classes = [f"{i} {name}" for i in range(6)]
    rows = pd.DataFrame({"x": range(12), "y": list("uv") * 6, "class": classes * 2})
    explanation = fit(rows, "class").explain({"x": 5, "y": "u"})
    text = typeset(working.steps(explanation, lambda _: f"{name} of 50 mm"), tmp_path)
    assert "meanandstandarddeviation" in text
    assert "Overfull" not in (tmp_path / "working.log").read_text(errors="replace")


def test_no_character_stops_it(tmp_path):
    codes = [*range(0x3000), *range(0x1D400, 0x1D800), *range(0x3000, 0x110000, 997)]
    text = "".join(c for c in map(chr, codes) if unicodedata.category(c) != "Cs")
    names = [string.punctuation, *(text[i : i + 40] for i in range(0, len(text), 40)), "the end"]
    steps = [working.WorkedStep(name, [f"&{escape.latex(name)}"]) for name in names]
    assert typeset(steps, tmp_path).count("theend") == 2
