"""Reading the same file another way keeps every choice that still applies."""

import pytest

from tests.pages.uploads import FRUIT, WORD_COUNTS, drop
from tests.pages.visit import visit

CHOSEN = {
    "data": "yours",
    "use": ["weight", "colour"],
    "as.weight": "kde",
    "x.weight": "141",
    "x.colour": "red",
    "alpha": "2",
    "prior": "1,3",
}
LINK = "/your_data?data=yours&use=weight&use=colour&as.weight=kde&x.weight=141&x.colour=red&alpha=2"


def chosen(prior="1,3"):
    return drop(visit(f"{LINK}&prior={prior}"), FRUIT)


def without(*keys):
    return {key: text for key, text in CHOSEN.items() if key not in keys}


@pytest.mark.parametrize(
    ("menu", "value", "key"),
    [
        ("width", "left out", "file.role.width"),
        ("Encoding", "cp1252", "file.encoding"),
        ("One row is a…", "fruit", "file.noun"),
    ],
)
def test_everything_stays_if_it_can(menu, value, key):
    page = chosen().set(menu, value)
    assert page.params == CHOSEN | {key: value}
    assert page.notices == page.said("info") == []


def test_a_feature_that_is_left_out_takes_only_its_own_choices():
    page = chosen().set("weight", "left out")
    changed = {"use": "colour", "file.role.weight": "left out"}
    assert page.params == without("as.weight", "x.weight") | changed
    assert page.said("info") == ["Read this way, the table cannot use what you chose for weight."]


def test_without_any_chosen_feature_each_page_has_its_own_again():
    assert "use" not in chosen().set("weight", "left out").set("colour", "left out").params


def test_a_feature_of_another_kind_stays_in_the_model():
    page = chosen().set("weight", "categorical")
    assert page.params == without("as.weight", "x.weight") | {"file.role.weight": "categorical"}


def test_numbers_that_become_word_counts_are_no_longer_gaussians():
    page = drop(visit("/your_data?data=yours&use=goal&as.goal=gaussian"), WORD_COUNTS)
    page.set("The columns of numbers are", "yes")
    assert page.params == {"data": "yours", "use": "goal", "file.words": "yes"}


@pytest.mark.parametrize(("prior", "then"), [("1,3", None), ("uniform", "uniform")])
def test_weights_do_not_pass_to_other_classes(prior, then):
    page = chosen(prior).set("The class to predict", "colour")
    assert (page.params.get("prior"), page.params["use"]) == (then, "weight")
    assert ("colour and the prior" in page.said("info")[0]) == (then is None)


def test_choices_follow_a_column_that_another_encoding_renames():
    link = "/your_data?data=yours&use=вес&x.вес=141&as.вес=kde"
    page = drop(visit(link), FRUIT.replace(b"weight", "вес".encode())).set("Encoding", "cp1251")
    name = "вес".encode().decode("cp1251")
    assert [page.params[key] for key in ("use", f"x.{name}", f"as.{name}")] == [name, "141", "kde"]
    assert page.notices == []


def test_choices_outlast_a_reading_that_fails():
    page = chosen().set("Separator", "|").set("Separator", ";")
    assert page.params == CHOSEN | {"file.delimiter": ";"}


def test_another_file_starts_afresh():
    assert drop(chosen(), FRUIT.replace(b"apple", b"pear")).params == {"data": "yours"}
