from fractions import Fraction

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.practice import Question, mark, question, topics_for
from nbviz.practice.links import Link
from nbviz.practice.problem import Mistake, Slip
from nbviz.practice.tolerance import Scale, told_apart
from tests.sweeps import some

LINK = Link("joint_table", {"data": "penguins"}, "See it")
REVERSED = Mistake(Slip.REVERSED, Fraction(126, 151), "That is P(light | <b>*A*).", LINK)
ODDS = Mistake(Slip.ODDS, Fraction(126, 67), "That is the odds.", LINK)
ADELIE = Question((), (), Fraction(126, 193), (REVERSED, ODDS))


def outcome(key, scale, typed, unit=""):
    return mark(Question((), (), key, (), scale, unit), typed).outcome


@pytest.mark.parametrize(
    "typed",
    [
        *("0.65", "0,65", "65%", "126/193", "252 / 386", ".653", "0.652", "65,3 %", "65/100"),
        *("0.368/0.564", " ≈ 0.6528 ", "6.5e-1", "6.53 × 10⁻¹", "6.53*10^-1", "653/1,000"),
    ],
)
def test_every_usual_way_to_write_the_answer_is_right(typed):
    assert mark(ADELIE, typed).outcome == "right"


@pytest.mark.parametrize("typed", ["0.7", "0.6", "0.66", "1", "0", "0.8"])
def test_a_rough_answer_is_neither_passed_nor_charged(typed):
    verdict = mark(ADELIE, typed)
    assert verdict.outcome == "unreadable"
    assert "more figures" in verdict.message


@pytest.mark.parametrize("typed", ["0.5", "0.63", "0.660", "70%", "125/193", "2/3"])
def test_a_near_miss_or_a_guess_is_wrong(typed):
    assert mark(ADELIE, typed).outcome == "wrong"


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "Type an answer"),
        ("about half", "not a number"),
        ("nan", "not a number"),
        ("1/2/3", "not a number"),
        ("1/0", "divides by zero"),
        ("1e999", "too extreme"),
        ("9" * 5000, "not a number"),
        ("0.65" + " " * 300 + "9", "not a number"),
        ("0.65" + " " * 10_000, "shorten it"),
        ("65", "percentage"),
        ("-0.65", "between 0 and 1"),
        ("126:67", "written as odds"),
    ],
)
def test_what_cannot_be_read_costs_nothing_and_says_why(typed, advice):
    verdict = mark(ADELIE, typed)
    assert verdict.outcome == "unreadable"
    assert advice in verdict.message


@pytest.mark.parametrize(("typed", "mistake"), [("83%", REVERSED), ("1.88", ODDS)])
def test_a_known_mistake_is_named(typed, mistake):
    verdict = mark(ADELIE, typed)
    assert (verdict.outcome, verdict.mistake) == ("mistake", mistake)
    assert verdict.message.startswith(f"Not quite. **{mistake.name}.**")


def test_the_key_to_one_figure_is_not_taken_for_a_mistake_that_rounds_to_it_too():
    asked = question(bundled("penguins"), "frequencies", 7)
    assert asked.answer == Fraction(192, 192 + 1840)  # 0.09449, and its odds are 0.1043
    assert all("more figures" in mark(asked, typed).message for typed in ("0.1", "0,1", "0.09"))
    assert mark(asked, "0.10").mistake.name == Slip.ODDS


@pytest.mark.parametrize("topic", [t for t in topics_for(bundled("penguins")) if t != "statements"])
def test_no_rounding_of_a_key_costs_an_attempt(topic):
    for asked in (question(bundled("penguins"), topic, seed) for seed in some(range(1, 40))):
        key = float(asked.answer)
        for typed in () if asked.scale is Scale.COUNT else (f"{key:.1g}", f"{key:.1f}"):
            assert mark(asked, typed).outcome in ("right", "unreadable"), (key, typed)


def test_a_bare_zero_is_still_named_as_a_count_that_was_not_smoothed():
    unsmoothed = Mistake(Slip.UNSMOOTHED, Fraction(0), "No.", LINK)
    asked = Question((), (), Fraction(1, 25), (unsmoothed,))
    assert [mark(asked, typed).mistake for typed in ("0", "0.00")] == [unsmoothed] * 2


@pytest.mark.parametrize(
    ("key", "unit", "typed"),
    [
        *((1.392, "mm²", f"1.39{u}") for u in (" mm^2", "mm2", " mm²", " MM**2", " sq mm", "")),
        *((0.0214, "per mm", f"0.021{u}") for u in ("/mm", " mm^-1", " mm⁻¹", " per mm")),
        *((-12.34, "", f"{dash}12.3") for dash in ("–", "—", "‐", "- ", "－")),
    ],
)
def test_a_unit_or_a_minus_may_be_typed_in_any_usual_way(key, unit, typed):
    assert outcome(key, Scale.AMOUNT, typed, unit) == "right"


@pytest.mark.parametrize("typed", ["1.39 cm^2", "1.39 mm"])
def test_another_unit_is_not_passed(typed):
    verdict = mark(Question((), (), 1.392, (), Scale.AMOUNT, "mm²"), typed)
    assert (verdict.outcome, "in mm²" in verdict.message) == ("unreadable", True)


def test_labels_and_typing_stay_text_in_a_message():
    assert r"\<b\>\*A\*" in mark(ADELIE, "126/151").message
    assert r"\*\*x\*\*" in mark(ADELIE, "**x**").message


def test_a_comma_may_group_thousands_or_mark_decimals():
    assert outcome(1234.0, Scale.AMOUNT, "1,234") == "right"
    assert outcome(1.234, Scale.AMOUNT, "1,234") == "right"
    assert outcome(Fraction(168, 5338), Scale.PROBABILITY, "168/5,338") == "right"


def test_trailing_zeros_may_be_rounding():
    assert outcome(Fraction(124_000), Scale.AMOUNT, "120,000") == "right"
    assert outcome(Fraction(124_000), Scale.AMOUNT, "100,000") == "unreadable"
    assert outcome(Fraction(124_000), Scale.AMOUNT, "110,000") == "wrong"


def test_a_small_answer_needs_its_own_figures():
    assert outcome(0.00214, Scale.AMOUNT, "0.0021 per mm", "per mm") == "right"
    assert outcome(0.00214, Scale.AMOUNT, "0.002") == "unreadable"
    assert outcome(0.00214, Scale.AMOUNT, "0.004") == "wrong"


@pytest.mark.parametrize("typed", ["1:4", "1 to 4", "2 : 8", "0.25"])
def test_odds_may_be_written_as_odds(typed):
    assert outcome(Fraction(1, 4), Scale.ODDS, typed) == "right"


def test_a_log_is_judged_by_its_decimal_places():
    found = [outcome(-12.34, Scale.LOG, typed) for typed in ("−12.3", "-12", "-12.50", "12.34")]
    assert found == ["right", "unreadable", "wrong", "wrong"]


def test_a_choice_is_marked_by_its_letter():
    mistake = Mistake(Slip.ODDS, "A", "No.", LINK)
    asked = Question((), (), "B", (mistake,), choices={"A": "False.", "B": "True."})
    found = [mark(asked, typed).outcome for typed in (" (b) ", "A", "C", "")]
    assert found == ["right", "mistake", "unreadable", "unreadable"]


def test_values_that_could_round_to_one_answer_are_not_told_apart():
    assert not told_apart([0.646, 0.9, 0.654], Scale.PROBABILITY)
    assert told_apart([0.646, 0.9, 0.658], Scale.PROBABILITY)
    assert told_apart([0.0010, 0.0012], Scale.PROBABILITY)


def test_a_count_must_be_exact():
    typed = ("2047", "2,047", "2048", "2000", "2046.9")
    found = [outcome(Fraction(2047), Scale.COUNT, each) for each in typed]
    assert found == ["right", "right", "wrong", "wrong", "unreadable"]
    assert told_apart([2047, 2048], Scale.COUNT)
