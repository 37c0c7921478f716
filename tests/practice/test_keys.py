"""Keys and mistakes against an independent reading of each question, over thousands of seeds."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest

from nbviz.datasets.bundled import TITLES
from nbviz.practice import mark, to_html, topics_for
from nbviz.practice.tolerance import Scale
from tests.practice.oracle import solve
from tests.practice.tables import every_table, question_on
from tests.sweeps import some

TABLES = every_table()
CASES = [
    (name, topic) for name in TABLES for topic in topics_for(TABLES[name]) if topic != "statements"
]


def by_hand(x, scale):
    """As roughly as a student may write it, and then to three figures. A count is exact."""
    if scale is Scale.COUNT:
        return str(x), f"{int(x):,}"
    exact = Decimal(f"{float(x):.12e}")
    two, three = (str(Context(digits, ROUND_HALF_UP).plus(exact)) for digits in (2, 3))
    return (f"{exact:.1f}", f"{exact:.2f}") if scale is Scale.LOG and x < 0 else (two, three)


def could_be_the_key(typed, key):
    """10 may be 12.8 to the nearest ten, and 1.0 may be 0.97 to one place."""
    number = Decimal(typed) if "." in typed else Decimal(typed).normalize()
    return number and abs(float(key - Fraction(number))) <= 10.0 ** number.as_tuple().exponent / 2


def typable(x):
    return 1e-99 < abs(x) < 1e99 or (x == 0 and not isinstance(x, float))


@pytest.mark.parametrize(("name", "topic"), CASES)
def test_a_second_student_gets_the_key_and_makes_each_mistake(name, topic):
    for seed in some(range(80 if name == "penguins" else 25 if name in TITLES else 6)):
        asked = question_on(name, topic, seed)
        key, slips = solve(topic, to_html(asked.prompt))
        assert math.isclose(asked.answer, key, rel_tol=1e-9), seed

        expected = sorted((slip, float(x)) for slip, x in slips if typable(x))
        found = sorted((m.name.name, float(m.value)) for m in asked.mistakes)
        assert found == [(slip, pytest.approx(x, rel=1e-7, abs=0)) for slip, x in expected], seed

        for typed in {asked.answer_text, *by_hand(key, asked.scale)}:
            assert mark(asked, typed).outcome == "right", (seed, typed)
        for mistake in asked.mistakes:
            for typed in set(by_hand(mistake.value, asked.scale)):
                verdict = mark(asked, typed)
                if asked.scale is not Scale.COUNT and could_be_the_key(typed, key):
                    assert "more figures" in verdict.message, (seed, typed)
                else:
                    assert verdict.mistake is mistake, (seed, typed)
