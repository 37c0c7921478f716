"""A model from stated numbers, and the expected losses of actions."""

import math
from fractions import Fraction as F
from random import Random
from statistics import NormalDist

import pandas as pd
import pytest
from scipy.stats import norm

from nbviz.model import DataError, bayes, given

PRIOR = {"ripe": 7, "unripe": 3}
COLOUR = {
    "ripe": {"red": F(9, 10), "green": F(1, 10)},
    "unripe": {"red": F(1, 5), "green": F(4, 5)},
}
SIZE = {"ripe": NormalDist(14, 2), "unripe": NormalDist(9, 3)}
FRUIT = given(PRIOR, {"colour": COLOUR, "size": SIZE})
LOSSES = {"pass": {"sound": 0, "cracked": 8}, "scrap": {"sound": 1, "cracked": 0}}
PART = bayes({"sound": 95, "cracked": 5}, {"sound": F(1, 10), "cracked": F(6, 10)})


def test_fractions_stay_exact_and_a_curve_gives_its_height():
    red = FRUIT.explain({"colour": "red"})
    assert red.posterior == {"ripe": F(21, 23), "unripe": F(2, 23)}
    assert [note.code for note in red.notes] == ["unobserved"]
    assert round(FRUIT.explain({"size": 11}).posterior["ripe"], 4) == 0.5866


@pytest.mark.parametrize("seed", range(20))
def test_one_case_and_a_batch_agree_with_scipy(seed):
    random = Random(seed)
    prior = {c: random.random() for c in "abcd"[: random.randint(2, 4)]}
    curves = {c: (random.uniform(-5, 5), random.uniform(0.5, 3)) for c in prior}
    yes, x = {c: random.random() for c in prior}, random.uniform(-6, 6)
    model = given(
        prior,
        {
            "x": {c: NormalDist(*curve) for c, curve in curves.items()},
            "y": {c: {True: p, False: 1 - p} for c, p in yes.items()},
        },
    )
    joints = [prior[c] * norm.pdf(x, *curves[c]) * (1 - yes[c]) for c in prior]
    expected = pytest.approx([joint / sum(joints) for joint in joints], rel=1e-9)
    assert [*model.explain({"x": x, "y": False}).posterior.values()] == expected
    assert model.predict_proba(pd.DataFrame({"x": [x], "y": [False]})).iloc[0].tolist() == expected


def test_it_predicts_selects_and_takes_another_prior():
    assert FRUIT.predict([["green", 9], [None, 14], ["red", None]]).tolist() == [
        "unripe",
        "ripe",
        "ripe",
    ]
    even = FRUIT.select(["colour"]).with_prior("uniform")
    assert even.explain({"colour": "red"}).posterior["ripe"] == F(9, 11)
    with pytest.raises(DataError, match="no rows"):
        FRUIT.with_prior("empirical")


def test_a_sample_has_the_stated_shares_and_curves():
    rows = FRUIT.sample(20_000, seed=1)
    ripe = rows[rows["class"] == "ripe"]
    found = (
        len(ripe) / len(rows),
        (ripe.colour == "red").mean(),
        ripe["size"].mean(),
        ripe["size"].std(),
    )
    assert found == pytest.approx((0.7, 0.9, 14, 2), rel=0.02)
    assert FRUIT.predict(rows).notna().all()


def test_a_notebook_shows_the_stated_numbers_and_no_count_of_rows():
    shown = FRUIT._repr_html_()
    assert all(text in shown for text in ("7/10", "9/10", "14.00", ">sd<"))
    assert ">n<" not in shown
    assert "21/23" in FRUIT.explain({"colour": "red"})._repr_html_()


def test_a_value_that_one_class_leaves_out_has_a_share_of_0_and_one_that_all_do_is_refused():
    model = given(PRIOR, {"colour": {**COLOUR, "unripe": {"green": 1}}})
    assert model.explain({"colour": "red"}).posterior == {"ripe": 1, "unripe": 0}
    with pytest.raises(DataError, match=r"“colour” cannot be “Red”\. Use one of “red”, “green”"):
        model.explain({"colour": "Red"})


@pytest.mark.parametrize(
    ("unripe", "says"),
    [
        ({"red": 0.2, "green": 0.7}, "shares of “f” for “unripe” add up to 0.9"),
        ({"red": -0.2, "green": 1.2}, "share of “red” in “f” for “unripe” is -0.2"),
        ({"red": math.nan}, "share of “red” in “f” for “unripe” is nan"),
        (0.2, "“f” for “unripe” cannot be 0.2"),
        (NormalDist(9, 0), "sd of “f” for “unripe” is 0"),
        (NormalDist(math.inf, 1), "mean of “f” for “unripe” is inf"),
        (NormalDist(9, 1e-200), "too extreme"),
        (None, "feature “f” leaves out “unripe”"),
    ],
)
def test_a_mistake_names_its_cell(unripe, says):
    ripe = (SIZE if isinstance(unripe, NormalDist) else COLOUR)["ripe"]
    with pytest.raises(DataError, match=says):
        given(PRIOR, {"f": {"ripe": ripe} | ({"unripe": unripe} if unripe else {})})


def test_the_best_action_need_not_suit_the_most_probable_class():
    assert PART.winners == ("sound",)
    assert PART.expected_loss(LOSSES) == {"pass": F("1.92"), "scrap": F("0.76")}
    assert PART.expected_loss({"sell": {"sound": -10, "cracked": 20}}) == {"sell": F("-2.8")}
    assert bayes(PART.prior, {"sound": 0, "cracked": 0}).expected_loss(LOSSES) is None


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ({"sound": 0}, "action “pass” leaves out “cracked”"),
        ({"sound": 0, "cracked": 1, "bent": 2}, "names “bent”"),
        ({"sound": 0, "cracked": math.inf}, "action “pass” for “cracked” is inf"),
        (8, "action “pass” cannot be 8"),
    ],
)
def test_a_mistaken_loss_names_its_cell(row, says):
    with pytest.raises(DataError, match=says):
        PART.expected_loss({"pass": row})
