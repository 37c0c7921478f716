from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.naive_bayes import GaussianNB

from nbviz.datasets import load
from nbviz.evaluation.correlation import between_classes
from nbviz.evaluation.experiments import counts_by_cut, float_products, overcount, repeated
from nbviz.model import Gaussian, bayes, fit

BILL, MASS = "bill_length_mm", "body_mass_g"
PENGUINS = load("penguins")
BIRDS = PENGUINS.dropna(subset=BILL)


def test_counts_on_each_side_of_each_cut():
    cuts = [0, 3750, 4200, 6300]
    for cut, counts in zip(cuts, counts_by_cut(PENGUINS, "species", MASS, cuts), strict=True):
        table = pd.crosstab(BIRDS.species, BIRDS[MASS] > cut)
        assert counts.tolist() == table.reindex(columns=[False, True], fill_value=0).values.tolist()


def test_overcounting_is_what_identical_columns_do_to_scikit_learn():
    model, copies = fit(BIRDS, "species", {BILL: Gaussian(ddof=0)}), [1, 2, 10]
    verdicts = []
    for times, found in zip(copies, overcount(model, BIRDS, "species", copies), strict=True):
        columns = np.tile(BIRDS[[BILL]], times)
        theirs = GaussianNB(var_smoothing=0).fit(columns, BIRDS.species)
        verdicts.append(theirs.predict(columns))
        confidence = theirs.predict_proba(columns).max(axis=1).mean()
        assert found.reliability.mean_confidence == pytest.approx(confidence)
        assert found.reliability.overall_accuracy == pytest.approx(
            theirs.score(columns, BIRDS.species)
        )
        assert found.changed == (verdicts[-1] != verdicts[0]).sum()


def test_a_test_that_is_positive_twice():
    once = bayes({"ill": 1, "well": 99}, {"ill": Fraction(9, 10), "well": Fraction(9, 100)})
    assert repeated(once, 2).posterior["ill"] == Fraction(100, 199)


def test_a_float_product_reaches_zero_where_logs_do_not():
    once = bayes({"a": 1, "b": 1}, {"a": 0.25, "b": 0.125})
    products = float_products(once, "a", 600)
    assert products[:3] == [1 / 2, 1 / 8, 1 / 32]
    assert products.index(0) == 537  # the smallest float is 2 to the −1074
    assert repeated(once, 600).log_joint["a"] == pytest.approx(-1201 * np.log(2))


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_the_share_between_classes_is_that_of_an_anova_in_any_unit(scale):
    f = stats.f_oneway(*(rows[BILL] for _, rows in BIRDS.groupby("species"))).statistic
    scaled = PENGUINS.assign(x=PENGUINS[BILL] * scale)
    assert between_classes(scaled, "species", "x") == pytest.approx(2 * f / (2 * f + 339))


def test_the_share_between_classes_runs_from_none_to_all():
    rows = pd.DataFrame({"kind": list("aabb"), "alike": [1, 2, 1, 2], "apart": [1, 1, 2, 2]})
    assert [between_classes(rows, "kind", name) for name in ("alike", "apart")] == [0, 1]
