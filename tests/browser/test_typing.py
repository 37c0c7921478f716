"""A typed value is never snapped, and a mistake stays in its box beside the reason."""

import pytest
from playwright.sync_api import expect

from nbviz.datasets import load
from nbviz.model import fit

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
MODEL = fit(load("penguins").dropna(subset=BILL), "species", [BILL, FLIPPER])


def complaint(student):
    return student.page.locator(".nb-range [role=alert]:not(:empty)")


@pytest.mark.parametrize(
    ("typed", "bill"),
    [("43.217", 43.217), ("43,25", 43.25), ("130/3", 130 / 3), ("80", 80), ("-5", -5), ("", None)],
)
def test_a_typed_value_gets_its_exact_answer(regular, typed, bill):
    regular.go("/contours").type(BILL, typed)
    expected = MODEL.explain({BILL: bill, FLIPPER: 195}).posterior
    assert regular.posterior == pytest.approx(dict(expected), rel=1e-9)
    assert regular.params == {f"x.{BILL}": typed.replace(",", ".")}
    expect(regular.box(BILL)).to_have_value(typed.replace(",", "."))
    expect(complaint(regular)).to_have_count(0)


def test_a_value_off_the_map_waits_at_its_edge_with_a_warning(regular):
    regular.go("/contours").type(BILL, "80")
    expect(regular.page.locator(".nb-point[data-outside]")).to_be_visible()
    expect(regular.main).to_contain_text("No penguin in the data has bill length 80 mm")
    expect(regular.page.get_by_test_id("posterior")).to_contain_text(">99.99%")
    assert regular.posterior["Chinstrap"] == pytest.approx(0.99999996, abs=5e-9)

    regular.slider(FLIPPER).press("ArrowRight")
    assert regular.settle().params == {f"x.{BILL}": "80", f"x.{FLIPPER}": "195.5"}


@pytest.mark.parametrize(
    ("link", "name", "typed", "reason"),
    [
        ("/contours", BILL, "<b>fifty</b>", "“<b>fifty</b>” is not a number"),
        ("/contours", BILL, "1e999", "too extreme"),
        pytest.param("/bayes_rule", "l1", f"1{' ' * 3000}2", "is not a number", id="spaces"),
        pytest.param("/bayes_rule", "l1", "1" * 10_001, "10,001 characters", id="too long"),
        ("/contours", "prior.Adelie", "1.2", "not a probability"),
        ("/contours", "prior.Adelie", "", "not a probability"),
        ("/smoothing", "alpha", "-1", "cannot be -1"),
        ("/smoothing", "alpha", "", "not a number"),
        ("/independence?view=copies", "copies", "2.5", "whole number"),
    ],
)
def test_junk_is_explained_and_kept(regular, link, name, typed, reason):
    before = regular.go(link).posterior, regular.params
    regular.type(name, typed)
    expect(complaint(regular)).to_contain_text(reason)
    expect(regular.box(name)).to_have_value(typed)
    assert (regular.posterior, regular.params) == before

    regular.slider(name).press("ArrowRight")
    expect(complaint(regular.settle())).to_have_count(0)
    expect(regular.box(name)).not_to_have_value(typed)


def test_reset_clears_a_complaint_about_the_prior(regular):
    regular.go("/contours?prior=uniform").type("prior.Adelie", "lots")
    regular.click("Reset")
    expect(complaint(regular)).to_have_count(0)
    expect(regular.box("prior.Adelie")).to_have_value("0.4415")


def test_a_typed_prior_leaves_the_others_in_proportion(regular):
    regular.go("/prior?prior=2,1,3").type("prior.Adelie", "20%")
    assert regular.params == {"prior": "0.2,0.2,0.6"}


def test_evidence_that_all_rule_out_is_explained(regular):
    regular.go("/bayes_rule").type("l1", "0").type("l2", "0")
    expect(regular.page.locator(".nb-answer")).to_contain_text("ruled out")
    expect(regular.takeaway).to_contain_text("Every hypothesis rules out red")
    assert "NaN" not in regular.main.inner_text()
    assert regular.type("l2", "1/3").posterior == {"Bag one": 0, "Bag two": 1}
