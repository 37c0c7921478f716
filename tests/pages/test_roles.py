"""Files of counts and codes, and packed ones, from the page that opens them to the lessons."""

import gzip
import io
import zipfile
from urllib.parse import urlencode

import pandas as pd
import pytest
import rdata

from nbviz import practice
from tests.pages.uploads import (
    BLANK_IN_ONE_CLASS,
    FREQUENCIES,
    FRUIT,
    WORD_COUNTS,
    drop,
    follow,
    uploaded,
)
from tests.pages.visit import visit
from tests.sweeps import some

CLASS, NUMBERS = "The class to predict", "The columns of numbers are"


def data_of(page):
    return page.app.session_state["uploaded"]


def test_a_column_counts_the_cases_until_it_is_given_another_role():
    page = uploaded(FREQUENCIES).set(CLASS, "rained")
    assert page.widget("Freq").value == "row count"
    assert "has 100 cases to learn from" in page.said("success")[0]
    assert "no (65) and yes (35)" in page.said("success")[0]
    assert "has 100 days" in page.set("One row is a…", "day").said("success")[0]
    assert "has 100 cases" in page.set("One row is a…", "").said("success")[0]
    assert "has 4 rows" in page.set("Freq", "numeric").said("success")[0]


def test_any_column_of_whole_numbers_can_be_made_the_count():
    page = uploaded(FREQUENCIES.replace(b"Freq", b"days")).set(CLASS, "rained")
    link = "/joint_table?data=yours&x.ground=wet"
    assert "30/40 (75%)" in follow(page.set("days", "row count"), link).takeaway


def test_one_choice_makes_every_column_a_word_count_and_travels_in_the_address():
    page = uploaded(WORD_COUNTS)
    assert page.widget(NUMBERS).value == "no"
    assert page.set(NUMBERS, "yes").params == {"data": "yours", "file.words": "yes"}
    assert {page.widget(word).value for word in ("goal", "match", "vote", "law")} == {"word count"}
    link = "/classify?data=yours&file.words=yes&x.goal=1&x.match=0&x.vote=1&x.law=0"
    assert "sport, at 52.85%" in drop(visit(link), WORD_COUNTS).takeaway  # MultinomialNB's
    assert page.set(NUMBERS, "no").widget("goal").value != "word count"


def test_codes_taken_as_labels_keep_their_spelling():
    page = uploaded(b"code,kind\n1.1,a\n1.10,b\n1.1,a\n1.10,b\n2.5,a\n").set("code", "categorical")
    assert data_of(page).categories("code") == ("1.1", "1.10", "2.5")


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("fruit.csv", content)
    return packed.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.csv.gz", gzip.compress), ("a.zip", zipped)])
def test_a_packed_file_opens(name, pack):
    page = drop(visit("/your_data"), pack(FRUIT), name)
    assert f"{name} has 6 rows" in page.said("success")[0]


@pytest.mark.slow
def test_an_r_file_offers_its_tables_and_no_layout(tmp_path):
    frames = {
        name: pd.DataFrame({"size": [i / 3 for i in range(n)], "kind": [0, 1] * (n // 2)})
        for name, n in (("few", 6), ("more", 10))
    }
    rdata.write_rda(tmp_path / "both.RData", frames)
    page = drop(visit("/your_data"), (tmp_path / "both.RData").read_bytes(), "both.RData")
    assert "has 6 rows" in page.set("Table", "few").said("success")[0]
    assert "has 10 rows" in page.set("Table", "more").said("success")[0]
    with pytest.raises(LookupError):
        page.widget("First row holds")


@pytest.mark.parametrize(
    ("content", "choices"),
    [(WORD_COUNTS, "file.words=yes"), (FREQUENCIES, "file.class=rained"), (BLANK_IN_ONE_CLASS, "")],
    ids=["word counts", "frequencies", "blank in one class"],
)
def test_each_mistake_in_practice_links_to_a_lesson_that_opens(content, choices):
    page = drop(visit(f"/practice?data=yours&{choices}"), content)
    data = data_of(page)
    links = {
        f"/{mistake.link.route}?{urlencode(mistake.link.params, doseq=True)}"
        for topic in practice.topics_for(data)
        for mistake in practice.question(data, topic, 3).mistakes
    }
    assert len(links) > 8
    for link in some(sorted(links)):
        lesson = follow(page, link)
        assert lesson.takeaway, link
        assert not lesson.notices + lesson.said("error"), link
