"""The ways to /given: from an upload with a row for each class, and from practice."""

import io
from urllib.parse import parse_qs

import pandas as pd
import pytest

from tests.lessons.test_given import CASES, as_people_paste
from tests.pages.uploads import uploaded
from tests.pages.visit import visit
from tests.sweeps import some

SAYS = {"probabilities": "96.55%", "counts": "70.36%", "means": "69.40%", "costs": "0.7600"}


def way_there(page):
    links = [link.proto for link in page.app.main.get("page_link")]
    return next(
        (f"/given?{x.query_string}" for x in links if "table" in parse_qs(x.query_string)), None
    )


@pytest.mark.parametrize("name", CASES)
def test_a_table_with_a_row_for_each_class_is_not_fitted_and_leads_to_given(name):
    workbook = io.BytesIO()
    pd.read_csv(io.StringIO(CASES[name])).to_excel(workbook, index=False)
    for content in [
        workbook.getvalue(),
        *some(text.encode() for text in as_people_paste(CASES[name])),
    ]:
        page = uploaded(content)
        assert "one row of numbers for each class" in page.said("info")[0], content
        assert "data" not in page.params
        assert SAYS[name] in visit(way_there(page)).takeaway, content


@pytest.mark.parametrize(
    "content",
    [
        b"name,hours,total,passed\nAda,1,10,0\nBen,4,12,1\nCy,2,11,0\nDi,5,14,1\n",
        b"kind,text\njunk,buy cheap pills now today\nfine,see you at lunch today\n",
    ],
)
def test_a_small_table_of_cases_is_still_fitted(content):
    page = uploaded(content)
    assert (page.params["data"], way_there(page)) == ("yours", None)


def test_a_practice_question_opens_there_only_once_it_is_answered():
    page = visit("/practice?topic=two_features&q=3")
    while "Show the working" not in page.buttons:
        assert way_there(page) is None
        page.click("Hint")
    there = visit(way_there(page.click("Show the working")))
    answer = float(page.text.rpartition("The answer is ")[2].split()[0].rstrip("."))
    assert any(f"{100 * p:.2f}%" in there.takeaway for p in (answer, 1 - answer))


def test_an_unfinished_table_shows_its_mistake_and_no_answer():
    page = visit("/given?table=c,prior%0Aa,0.5%0Ab,0.6&ask=1")
    assert "add up to 1.1" in page.said("error")[0]
    assert (page.scenes, page.tools["sheet"]["wrong"]) == ([], [[1, 1], [2, 1]])
