"""A table's columns and labels under other names, and the range of a long-tailed axis."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from nbviz import practice
from nbviz.datasets import names
from nbviz.datasets.bundled import bundled
from nbviz.export.code import scripts
from nbviz.lessons.shared.lesson import Rows
from nbviz.model import DataError
from nbviz.stage.options import Option
from nbviz.text.wording import rewording
from tests.classroom.rooms import described
from tests.export.code.test_scripts import run_python
from tests.lessons.reading import Taught, offered, plain
from tests.lessons.test_given import posterior, worked
from tests.pages.uploads import as_csv
from tests.pages.views import VIEWS, having
from tests.practice.test_seeds import figures
from tests.sweeps import some

RANDOM = np.random.default_rng(3)
LIVED = RANDOM.integers(0, 2, 200)
FERRY = pd.DataFrame(
    {
        "raw_fare": RANDOM.lognormal(2.5 + LIVED / 2, 1).round(2),
        "raw_age": RANDOM.normal(35 - 5 * LIVED, 9).round(1),
        "raw_class": np.where(RANDOM.random(200) < 0.3 + 0.4 * LIVED, "raw_up", "raw_down"),
        "raw_lived": np.array(["raw_no", "raw_yes"])[LIVED],
    }
)
RAW = described(as_csv(FERRY), **{"class": "raw_lived"})
NAMES = {
    "name.raw_fare": "Fare",
    "name.raw_age": "Age",
    "name.raw_class": "Deck",
    "name.raw_lived": "Fate",
    "unit.raw_fare": "£",
    "label.raw_class.raw_up": "Upper",
    "label.raw_class.raw_down": "Lower",
    "label.raw_lived.raw_no": "Lost",
    "label.raw_lived.raw_yes": "Saved",
}
NAMED = names.named(RAW, NAMES)
OF_THE_TABLE = [link for link in VIEWS if not re.match("/(digits|sandbox|given|spam)", link)]
OF_THE_TABLE += ["/classify?use=*", "/joint_table?by=raw_class", "/estimates?by=raw_class"]


def seen_in(taught):
    """All the text of a view that a student could read, leaving out the keys of its controls."""

    def texts(part, key=""):
        if isinstance(part, dict):
            return [text for name, each in part.items() for text in texts(each, name)]
        if key in ("key", "keys", "name", "control", "by", "spellings", "prior", "markup"):
            return []
        if isinstance(part, list):
            return [text for each in part for text in texts(each, key)]
        return [part] if isinstance(part, str) else []

    options = [item for item in offered(taught.lesson.options) if isinstance(item, Option)]
    question, rows = taught.lesson.question, [b for b in taught.blocks if isinstance(b, Rows)]
    return [
        *(taught.text, question.prompt, question.answer(None), *question.options),
        *texts(taught.scene),
        *(text for option in options for text in (option.label, *option.titles.values())),
        *(table.frame.rename(columns=table.titles or {}).to_csv(index=False) for table in rows),
    ]


@pytest.mark.parametrize("link", OF_THE_TABLE)
def test_a_view_shows_only_the_new_names_and_the_same_numbers(link):
    before, after = Taught(link, RAW), Taught(link, NAMED)
    assert [text for text in seen_in(after) if "raw_" in plain(text).replace("\\_", "_")] == []
    assert re.findall(r"\d+", after.takeaway) == re.findall(r"\d+", before.takeaway)


@pytest.mark.parametrize("link", OF_THE_TABLE)
def test_no_sentence_about_the_table_calls_its_outcome_a_class(link):
    taught = Taught(link, NAMED)
    question, panels = taught.lesson.question, [*taught.pictures, *taught.scene["side"]]
    said = [taught.takeaway, question.prompt, question.answer(None)]
    said += [panel.get(key, "") for panel in panels for key in ("caption", "alt")]
    said += [o.label for o in offered(taught.lesson.options) if isinstance(o, Option)]
    said += [taught.text]
    if "why" not in link:  # which is about no table
        assert [text for text in said if re.search(r"(?i)\bclass(es)?\b", text)] == []


@pytest.mark.parametrize(
    ("names", "reworded"),
    [
        (["first class", "Survived"], "An outcome’s first class, two outcomes, “a class”."),
        (["Deck", "diagnosis"], "A diagnosis’s first diagnosis, two diagnoses, “a class”."),
        (["class", "Survived"], "A class’s first class, two classes, “a class”."),
        (["Deck", "class"], "A class’s first class, two classes, “a class”."),
    ],
)
def test_the_tables_word_replaces_ours_and_never_its_own_names(names, reworded):
    table = FERRY[["raw_age"]].assign(kind=np.array(["x", "y"])[LIVED]).set_axis(names, axis=1)
    reword = rewording(described(as_csv(table), **{"class": names[1]}))
    assert reword("A class’s first class, two classes, “a class”.") == reworded


def test_links_keep_the_files_spelling():
    link = "/joint_table?by=raw_class&x.raw_class=raw_up&of=raw_no"
    taught = Taught(link, NAMED)
    assert taught.problems == []
    assert "P(Deck = Upper | Lost)" in taught.takeaway
    assert dict(taught.scene["controls"]["x.raw_class"]["spellings"])["Lower"] == "raw_down"
    assert "Fare = 20 £" in Taught("/densities?by=raw_fare&x.raw_fare=20", NAMED).takeaway


def test_a_script_has_the_files_spelling_and_the_pages_numbers():
    taught = Taught("/classify?use=*&x.raw_class=raw_up&prior=1,3", NAMED)
    for script in scripts(worked(taught).recipe())[:2]:
        assert "Upper" not in script.write()
        printed = re.search(r"raw_yes: (\S+)", run_python(script.write()))
        assert float(printed[1]) == pytest.approx(posterior(taught)[1])


@pytest.mark.parametrize("topic", practice.topics_for(RAW))
def test_a_seed_asks_the_same_question_under_the_new_names(topic):
    for seed in some(range(6)):
        before, after = (practice.question(data, topic, seed) for data in (RAW, NAMED))
        assert figures(before) == figures(after)
        said = [*after.prompt, *after.working, *(mistake.message for mistake in after.mistakes)]
        assert not re.search(r"raw_|\bclass(es)?\b(?!=)", practice.to_html(tuple(said)))
        for link in (mistake.link for mistake in after.mistakes):
            assert "raw_" not in link.text
            assert link.params.get("x.raw_class", "raw_").startswith("raw_")


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"label.raw_lived.raw_no": "raw_yes"}, "two labels"),
        ({"label.raw_lived.raw_no": "A", "label.raw_lived.raw_yes": "A"}, "two labels"),
        ({"name.raw_age": "raw_fare"}, "two columns"),
        ({"name.raw_age": "a" * 61}, "61 characters"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(given, says):
    with pytest.raises(DataError, match=says):
        names.named(RAW, given)


@pytest.mark.parametrize(
    ("target", "labels", "word", "suggested"),
    [
        ("Survived", "01", "outcome", ["Not survived", "Survived"]),
        ("is_spam", ["No", "Yes"], "outcome", ["Not spam", "Spam"]),
        ("HasHeartDisease", "01", "outcome", ["No heart disease", "Heart disease"]),
        ("target", "01", "outcome", []),
        ("Species", ["ash", "elm"], "species", []),
        ("<b>", ["ash", "elm"], "class", []),
    ],
)
def test_the_word_for_the_outcome_and_the_names_that_are_suggested(target, labels, word, suggested):
    table = FERRY[["raw_age"]].assign(**{target: np.array([*labels])[LIVED]})
    data = described(as_csv(table), **{"class": target})
    assert (data.target.phrase, [*names.suggested(data).values()]) == (word, suggested)


def x_axis(link, data=RAW):
    axis = Taught(link, data).pictures[0]["figure"]["layout"]["xaxis"]
    return axis["range"], axis["title"]["text"]


@pytest.mark.parametrize(
    "link",
    [
        *("/densities?by=raw_fare", "/contours?across=raw_fare"),
        *("/contours?view=straight&across=raw_fare", "/independence?across=raw_fare"),
        "/independence?view=invented&across=raw_fare",
    ],
)
def test_an_axis_opens_on_the_bulk_says_how_many_are_outside_and_can_be_set(link):
    fares = FERRY.raw_fare
    (low, high), title = x_axis(link)
    assert low == 0 < fares.quantile(0.95) < high < 0.6 * fares.max()
    assert title == f"raw_fare: {(fares > high).sum()} outside"
    chosen = x_axis(having(link, "range.raw_fare=10+to+40"))
    assert chosen == ([10, 40], f"raw_fare: {(~fares.between(10, 40)).sum()} outside")
    assert x_axis(having(link, "range.raw_fare=all"))[1] == "raw_fare"


def test_a_range_changes_no_estimate_and_an_even_column_keeps_all_of_its_own():
    joints = [
        len(x) * norm.pdf(150, x.mean(), x.std()) for _, x in FERRY.groupby("raw_lived").raw_fare
    ]
    taught = Taught("/densities?by=raw_fare&range.raw_fare=10+to+40&x.raw_fare=150", RAW)
    assert posterior(taught) == pytest.approx(joints / np.sum(joints))
    assert x_axis("/densities?by=raw_age")[1] == "raw_age"


def test_a_word_problem_takes_whole_counts_from_the_table():
    upper = FERRY[FERRY.raw_class == "raw_up"]
    saved = (upper.raw_lived == "raw_yes").sum()
    taught = Taught("/bayes_rule?problem=table&by=raw_class&value=raw_up&of=raw_yes", NAMED)
    assert posterior(taught)[1] * len(upper) == saved
    assert f"{saved} of the {LIVED.sum()} “Saved” have Deck = Upper" in taught.text
    assert "makes every count whole" in taught.text


def test_a_word_problem_can_count_the_texts_that_have_a_word():
    rows = bundled("messages").rows
    having_it = rows[rows.text.str.lower().str.findall(r"\w+").map(lambda words: "now" in words)]
    taught = Taught("/bayes_rule?problem=table&data=messages&value=now")
    assert posterior(taught)[1] * len(having_it) == (having_it.label == "spam").sum()
