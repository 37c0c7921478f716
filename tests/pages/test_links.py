"""A good link keeps its meaning for ever, and a bad one falls back to the defaults."""

import re
from urllib.parse import urlencode

import pytest

from tests.pages.junk import FREE_TEXT, NOT_A_NUMBER, junk_mixes, keys_read, query_of
from tests.pages.links import SAMPLES
from tests.pages.views import VIEWS, having
from tests.pages.visit import visit
from tests.sweeps import some


def kinds(keys):
    return {re.sub(r"(?<=^l)\d$|(?<=\.).*", "", key) for key in keys}


@pytest.mark.parametrize("link", SAMPLES)
def test_a_sample_link_keeps_its_meaning(link):
    with keys_read() as keys:
        page = visit(link)
    assert page.notices == []
    assert set(page.params) == set(query_of(link)) <= keys
    assert all(part in page.takeaway for part in SAMPLES[link]), page.takeaway


@pytest.mark.parametrize("link", some(VIEWS, 1))
def test_every_parameter_has_a_sample_and_junk_in_it_gives_the_default_and_a_notice(link):
    with keys_read() as read:
        usual = visit(link)
    sampled = kinds(key for sample in SAMPLES for key in query_of(sample))
    # The guide's links have a step, and test_classroom.py has those with a class.
    assert kinds(read) - sampled <= {"step", "class"}

    keys = sorted(key for key in read - set(query_of(link)) if not FREE_TEXT.fullmatch(key))
    page = visit(having(link, urlencode(dict.fromkeys(keys, "**junk**"))))
    assert (page.takeaway, page.params) == (usual.takeaway, usual.params)
    assert [key for key in keys if f"“{key}”" not in " ".join(page.notices)] == []


def test_a_feature_that_the_data_lacks_gets_a_notice():
    page = visit("/contours?data=people&x.bill_length_mm=50")
    assert "x.bill_length_mm" in page.notices[0]
    assert page.params == {"data": "people"}


@pytest.mark.parametrize("link", some([*VIEWS, *(link for link in SAMPLES if "drawing" in link)]))
def test_a_mix_of_values_does_not_stop_a_page(link):
    """With the page's own parameters. tests/lessons/test_functions.py tries more mixes."""
    with keys_read() as keys:
        visit(link)
    ((mixed, has_free_text),) = junk_mixes(link, keys, 1)
    page = visit(mixed)
    assert page.scenes or page.said("info") or "sheet" in page.tools, mixed
    assert has_free_text or not NOT_A_NUMBER.search(page.takeaway), mixed
