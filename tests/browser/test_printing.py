"""Homework as it comes out of a printer."""

import io
import re
from itertools import groupby

import pytest
from pypdf import PdfReader

from nbviz.datasets.bundled import bundled
from nbviz.export.sheets import keys_html
from nbviz.practice import TOPICS, homework
from tests.practice.test_sheets import pages


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("what", ["Sheet", "Key to sheet"])
def test_every_page_names_its_sheet_and_its_set(browser, what, paper):
    work = homework(bundled("penguins"), TOPICS, variants=3, seed=20261225123)
    with browser.new_page() as page:
        page.set_content(pages(work)["all-sheets.html"] if what == "Sheet" else keys_html(work))
        printed = [
            each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        ]

    heads = [re.findall(rf"{what} (\d), set {work.set_mark}", text) for text in printed]
    sheets = [(head, len(list(run))) for head, run in groupby(heads)]
    assert [head for head, _ in sheets] == [["1"], ["2"], ["3"]]
    assert all(length > 2 for _, length in sheets)
    for head, text in zip(heads, printed, strict=True):
        assert re.findall(r"sheet (\d):", text) in ([], head)
