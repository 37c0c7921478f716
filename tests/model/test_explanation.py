import math
from dataclasses import replace
from fractions import Fraction as F

import pytest
from pytest import approx

from nbviz.model import DataError, Term, bayes
from nbviz.model.explanation import explain

PRIOR = {"a": 1, "b": 3}
COIN = Term.given("coin", "heads", {"a": F(1, 2), "b": F(1, 4)})


def test_whole_numbers_and_fractions_stay_exact():
    result = bayes(PRIOR, {"b": F(1, 6), "a": 1})
    assert result.classes == ("a", "b")
    assert result.joint == {"a": F(1, 4), "b": F(1, 8)}
    assert (result.evidence, result.posterior["a"], result.winners) == (F(3, 8), F(2, 3), ("a",))
    assert result.log_evidence == approx(math.log(3 / 8))


def test_floats_and_densities_above_one():
    result = bayes({"a": 0.25, "b": 0.75}, {"a": 6.0, "b": 2.0})
    assert (result.evidence, result.winners) == (approx(3), ("a", "b"))
    assert type(result.posterior["a"]) is float


def test_numbers_beyond_the_range_of_floats():
    tiny = bayes(PRIOR, {"a": F(3, 10**400), "b": F(1, 10**400)})
    assert tiny.posterior["a"] == F(1, 2)
    assert tiny.log_evidence == approx(math.log(1.5) - 400 * math.log(10))
    huge = explain({"a": 1e308, "b": 1e308}, [Term.given("x", 0, {"a": 2e200, "b": 1e200})] * 2)
    assert (huge.evidence, huge.posterior["a"]) == (math.inf, approx(0.8))


@pytest.mark.parametrize(("times", "kind"), [(50, F), (51, float)])
def test_more_than_fifty_factors_give_floats(times, kind):
    for terms in [COIN] * times, [replace(COIN, times=times)]:
        posterior = explain(PRIOR, terms).posterior["b"]
        assert type(posterior) is kind
        assert float(posterior) == approx(3 / (2**times + 3), rel=1e-12, abs=0)


def test_each_step_is_one_more_update():
    result = explain(PRIOR, [COIN, replace(COIN, times=2)])
    assert [step.posterior["a"] for step in result.steps()] == [F(1, 4), F(2, 5), F(8, 11)]
    assert [len(step.terms) for step in result.steps()] == [0, 1, 2]
    assert result.steps()[-1] == result


def test_only_the_step_that_rules_out_says_so():
    steps = explain(PRIOR, [COIN, Term.given("x", 1, {"a": 0, "b": 0})]).steps()
    assert [[note.code for note in step.notes] for step in steps] == [[], [], ["ruled_out"]]
    assert steps[-1].table()["posterior"].isna().all()


def test_log_odds():
    zeros = [Term.given("x", 1, {"a": a, "b": b}) for a, b in [(0, 1), (1, 0), (0, 0)]]
    prior, pulls = explain(PRIOR, [replace(COIN, times=3), *zeros]).log_odds("a", "b")
    assert prior == approx(math.log(1 / 3))
    assert pulls == (approx(math.log(8)), -math.inf, math.inf, 0)


def test_a_row_of_the_table_multiplies_across():
    table = explain(PRIOR, [COIN, replace(COIN, times=2)]).table()
    assert list(table) == ["prior", "coin = heads", "coin = heads (2 times)", "joint", "posterior"]
    assert table.loc["b"].tolist() == [F(3, 4), F(1, 4), F(1, 16), F(3, 256), F(3, 11)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: bayes({"a": 1}, {"a": 1}), "at least two"),
        (lambda: bayes(PRIOR, {"a": 1}), "leaves out “b”"),
        (lambda: bayes(PRIOR, {"a": 1, "b": 1, "c": 1}), "“c”, which is not a class"),
        (lambda: bayes(PRIOR, {"a": 1, "b": -0.5}), "likelihood for “b” is -0.5"),
        (lambda: bayes(PRIOR, {"a": 1, "b": math.inf}), "finite"),
        (lambda: bayes(PRIOR, {"a": 1, "b": "half"}), "“half”"),
        (lambda: replace(COIN, times=0), "from 1 up"),
        (lambda: explain(PRIOR, []).log_odds("a", "c"), "“c”"),
    ],
)
def test_bad_input_is_named(mistake, message):
    with pytest.raises(DataError, match=message):
        mistake()
