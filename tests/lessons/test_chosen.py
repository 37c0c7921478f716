"""The features, their families and α are chosen once, and every lesson follows them."""

import math
from fractions import Fraction as F
from urllib.parse import urlencode

import pytest
from scipy.stats import gaussian_kde, norm

from nbviz.datasets import load
from nbviz.stage.options import Option
from nbviz.stage.view import changed
from tests.lessons.reading import Taught, offered

BILL, FLIPPER, MASS = "bill_length_mm", "flipper_length_mm", "body_mass_g"
BIRDS = load("penguins").dropna(subset=BILL)


def percent(joints, label):
    return f"{float(joints[label] / sum(joints.values())):.2%}"


def options_of(taught):
    return [item for item in offered(taught.lesson.options) if isinstance(item, Option)]


def after(link, key, value):
    """The address once an option of the page has been set."""
    taught = Taught(link)
    (option,) = [option for option in options_of(taught) if option.key == key]
    return urlencode(changed(taught.view.query, option.edit(taught.view, value)), doseq=True)


def bell_curves(case):
    """Each species' count, times a Gaussian density for each measurement."""
    return {
        label: len(rows)
        * math.prod(norm.pdf(x, rows[n].mean(), rows[n].std()) for n, x in case.items())
        for label, rows in BIRDS.groupby("species")
    }


@pytest.mark.parametrize("route", ["classify", "smoothing"])
def test_smoothing_counts_what_the_chosen_model_counts(route):
    query = after("/classify", "use", [MASS, BILL, FLIPPER, "island"])
    light_and_biscoe = {"Adelie": 126 * 44 / 151**2, "Chinstrap": 0, "Gentoo": 6 / 123}
    joints = {c: p * light_and_biscoe[c] for c, p in bell_curves({BILL: 50, FLIPPER: 195}).items()}
    assert percent(joints, "Gentoo") == "73.57%"
    assert "Gentoo, at 73.57%" in Taught(f"/{route}?{query}").takeaway


def test_smoothing_cuts_a_chosen_measurement_only_when_asked():
    link = f"/smoothing?use={BILL}&use={FLIPPER}&alpha=1"
    assert percent(bell_curves({BILL: 50, FLIPPER: 195}), "Chinstrap") in Taught(link).takeaway
    assert "α changes nothing" in Taught(link).takeaway
    assert "α changes nothing" not in Taught(f"{link}&with=island").takeaway
    assert [panel["type"] for panel in Taught(link).scene["picture"]] == ["verdicts"]
    assert "flipper length ≤ 200.9" in Taught(f"/smoothing?{after(link, 'by', FLIPPER)}").takeaway


@pytest.mark.parametrize(
    ("first", "cut"),
    [("/classify", {MASS}), ("/confusion_matrix", set()), ("/estimates?view=alpha", {MASS, BILL})],
)
@pytest.mark.parametrize("second", ["/classify?", "/confusion_matrix?", "/estimates?view=alpha&"])
def test_features_are_chosen_with_the_families_that_were_shown(first, cut, second):
    query = after(first, "use", [MASS, BILL, "island"]).removeprefix("view=alpha&")
    shown = {option.key: option.value for option in options_of(Taught(second + query))}
    assert {name for name in (MASS, BILL) if shown[f"as.{name}"] == "cut"} == cut


@pytest.mark.parametrize(
    ("link", "key", "value", "then"),
    [
        (f"/classify?as.{BILL}=kde", f"as.{BILL}", "gaussian", "/estimates?view=alpha&"),
        (f"/estimates?view=alpha&as.{BILL}=kde", f"as.{BILL}", "cut", "/classify?"),
        ("/estimates?by=island", "by", MASS, "/estimates?view=gaussian&"),
        ("/densities?show=", "show", ["histogram"], "/densities?view=weighted&"),
    ],
)
def test_a_choice_of_the_default_holds_where_the_default_differs(link, key, value, then):
    query = after(link, key, value).removeprefix("view=alpha").lstrip("&")
    shown = {option.key: option.value for option in options_of(Taught(then + query))}
    assert shown[key] == value


def test_no_smoothing_can_be_chosen_in_the_box():
    assert "alpha=0" in after("/confusion_matrix?use=island&alpha=2", "alpha", "0")


def test_a_larger_unit_keeps_the_other_features():
    taught = Taught(f"/densities?view=window&larger=1&use={BILL}&use=island")
    assert (taught.view.query["use"], taught.view.ignored) == ([BILL, "island"], {})


@pytest.mark.parametrize("route", ["prior", "densities", "classify"])
def test_a_family_holds(route):
    depths = BIRDS.groupby("species")["bill_depth_mm"]
    joints = {label: len(x) * gaussian_kde(x)(18)[0] for label, x in depths}
    link = f"/{route}?use=bill_depth_mm&as.bill_depth_mm=kde&x.bill_depth_mm=18"
    assert percent(joints, "Adelie") in Taught(link).takeaway


@pytest.mark.parametrize("link", ["/prior?", "/classify?", "/smoothing?with=&"])
def test_alpha_holds(link):
    joints = {"Adelie": 151 * F(51 + 2, 151 + 6), "Chinstrap": 68 * F(2, 74), "Gentoo": F(246, 129)}
    taught = Taught(f"{link}use=island&alpha=2&x.island=Torgersen")
    assert percent(joints, "Adelie") in taught.takeaway


def test_the_score_is_of_the_chosen_model():
    curves = {label: (len(x), gaussian_kde(x)) for label, x in BIRDS.groupby("species")[BILL]}
    joints = BIRDS[[]].assign(**{label: n * kde(BIRDS[BILL]) for label, (n, kde) in curves.items()})
    right = (joints.idxmax(axis=1) == BIRDS["species"]).sum()
    assert f"{right}/342" in Taught(f"/confusion_matrix?use={BILL}&as.{BILL}=kde").takeaway


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (f"/independence?as.{BILL}=kde", "sets aside the family of bill length"),
        ("/joint_table?use=island&alpha=1", "raw counts, without your α = 1"),
        ("/contours?use=island", "Your model has island. This view uses bill length and flipper"),
        ("/smoothing?use=sex&by=island", "Your model has sex. This view uses island and sex."),
    ],
)
def test_a_view_that_cannot_follow_says_so(link, said):
    assert said in Taught(link).text


def test_tennis_opens_on_the_textbook_s_day():
    taught = Taught("/classify?data=tennis")
    assert "79.54%" in taught.takeaway
    assert r"\frac{486}{611}" in taught.text


def test_the_titanic_s_lessons_count_people():
    assert "90.07%" in Taught("/classify?data=titanic").takeaway
    assert "/2,201" in Taught("/confusion_matrix?data=titanic&method=kfold").takeaway
