import math
import random
from decimal import Decimal
from fractions import Fraction

import pandas as pd
import pytest

from nbviz.model import DataError, fit
from nbviz.text import numbers
from nbviz.text.parsing import parse_number
from tests.text.as_typed import AS_TYPED


@pytest.mark.parametrize(
    ("write", "arguments", "text"),
    [
        (numbers.fixed, [4201.754], "4,201.75"),
        (numbers.fixed, [-0.001], "0.00"),
        (numbers.fixed, [-13.84826, 4], "−13.8483"),
        (numbers.fixed, [math.exp(math.log(5 / 32)), 4], "0.1563"),
        (numbers.fixed, [-math.inf], "−∞"),
        (numbers.figure, [0.000021366], "0.00002137"),
        (numbers.figure, [9.9996], "10.00"),
        (numbers.figure, [9.6771e-7], "9.677 × 10⁻⁷"),
        (numbers.figure, [999_960], "1.000 × 10⁶"),
        (numbers.figure, [math.nan], "undefined"),
        (numbers.from_log, [-1000], "5.076 × 10⁻⁴³⁵"),
        (numbers.from_log, [-400 * math.log(10) - 1e-9], "1.000 × 10⁻⁴⁰⁰"),
        (numbers.from_log, [-math.inf], "0"),
        (numbers.probability, [Fraction(126, 193)], "0.6528"),
        (numbers.probability, [1e-9], "<0.0001"),
        (numbers.probability, [1], "1"),
        (numbers.percent, [0.99491], "99.49%"),
        (numbers.percent, [0.99999996], ">99.99%"),
        (numbers.percent, [0.004, 0], "<1%"),
        (numbers.percent, [0], "0%"),
        (numbers.value, [50.0], "50"),
        (numbers.value, [-4201.75], "−4,201.75"),
        (numbers.value, [1.5e-9], "1.5e−9"),
        (numbers.bare, [-0.0], "0"),
        (numbers.shortest, [7 / 9], "7/9"),
        (numbers.shortest, [0.09], "0.09"),
        (numbers.odds, [Fraction(1, 5)], "1 to 4"),
        (numbers.odds, [0.75], "3.000 to 1"),
        (numbers.fraction, [Fraction(98, 143)], "98/143 (68.53%)"),
        (numbers.fraction, [Fraction(1)], "100%"),
    ],
)
def test_writing(write, arguments, text):
    assert write(*arguments) == text


def test_a_figure_is_within_half_a_unit_of_its_last_place():
    dice = random.Random(0)
    for x in (10 ** dice.uniform(-4, 3) for _ in range(1000)):
        written = Decimal(numbers.figure(x).replace(",", ""))
        assert len(written.as_tuple().digits) == 4
        assert abs(written - Decimal(x)) <= Decimal("0.5001").scaleb(written.as_tuple().exponent)


@pytest.mark.parametrize("text", ["0.65", ".65", "0,65", " 65 % ", "13/20", "6.5E-1", "+1,3 / 2"])
def test_reading(text):
    assert parse_number(text) == Fraction(13, 20)


@pytest.mark.parametrize(("text", "number"), AS_TYPED.items())
def test_reading_numbers_as_students_type_them(text, number):
    assert parse_number(text) == Fraction(number)


@pytest.mark.parametrize(("text", "unit"), [("$12", "$"), ("12 m²", "m2"), ("12%", "%")])
def test_a_number_may_come_with_its_unit(text, unit):
    assert parse_number(text, unit=unit) == 12


def test_a_comma_groups_thousands_only_when_asked():
    assert parse_number("3,750") == Fraction(15, 4)
    assert parse_number("−3,750", grouped=True) == -3750
    assert parse_number("0,750", grouped=True) == Fraction(3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "%",
        "nan",
        "inf",
        "1/0",
        "1/2/3",
        "1.2.3",
        "1_0",
        "٣",
        "1e999",
        "1e-999",
        "9" * 99,
        "1 2",
        "1½",
        "5²",
        "1 1/2",
        "2–3",
    ],
)
def test_what_is_not_a_number_says_so(text):
    with pytest.raises(DataError, match=r"not a number|divides by zero|too extreme"):
        parse_number(text)


def test_what_is_written_for_the_address_reads_back_exactly():
    dice = random.Random(0)
    for _ in range(500):
        for x in (-(10 ** dice.uniform(-90, 90)), dice.randrange(999) / dice.randrange(1, 999)):
            assert float(parse_number(numbers.shortest(x))) == x
            assert float(parse_number(numbers.value(x), grouped=True)) == x


def test_certainty_is_shown_only_when_it_is_exact():
    rows = pd.DataFrame({"x": [1, 2, 5, 6], "colour": list("rrgg"), "kind": list("AABB")})

    def shown(case):
        found = numbers.posteriors(fit(rows, "kind").explain(case))
        return [numbers.percent(p) for p in found.values()]

    assert shown({"x": 1000}) == ["<0.01%", ">99.99%"]
    assert shown({"colour": "g"}) == ["0%", "100%"]


@pytest.mark.parametrize(
    ("text", "unit"),
    [("15 / 20", "out of 20"), ("15/20", "out of 20"), ("$15K", "$K"), ("15k", "$K")],
)
def test_a_number_may_be_typed_as_its_table_has_it(text, unit):
    assert parse_number(text, unit=unit) == 15
