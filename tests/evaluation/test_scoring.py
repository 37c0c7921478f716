import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import GaussianNB

from nbviz.datasets import load
from nbviz.evaluation import learning_curve, score
from nbviz.evaluation.splits import k_folds, shuffle_within_classes
from nbviz.model import DataError, Gaussian
from tests.model.examples import codes, measurements

FEATURES = dict.fromkeys(["bill_length_mm", "flipper_length_mm"], Gaussian(ddof=0))
BIRDS = load("penguins").dropna(subset=list(FEATURES))


def oracle(train, test):
    model = GaussianNB(var_smoothing=0).fit(train[list(FEATURES)], train["species"])
    return model.predict_proba(test[list(FEATURES)])


@pytest.mark.parametrize(("share", "held"), [(0.1, 34), (0.5, 171), (0.95, 325)])
def test_a_hold_out_is_stratified_and_never_trained_on(share, held):
    scored = score(BIRDS, "species", FEATURES, method="holdout", share=share)
    assert (len(scored.index), scored.trained_on) == (held, 342 - held)
    assert_allclose(np.bincount(scored.truth), np.array([151, 68, 123]) * held / 342, atol=1)
    expected = oracle(BIRDS.drop(scored.index), BIRDS.loc[scored.index])
    assert_allclose(scored.proba, expected, atol=1e-10)
    assert [scored.classes[k] for k in scored.truth] == list(BIRDS.loc[scored.index, "species"])


def test_each_fold_is_stratified_and_scored_by_the_others():
    scored = score(BIRDS, "species", FEATURES, method="kfold", folds=5, seed=3)
    assert (scored.index.equals(BIRDS.index), scored.trained_on) == (True, 273)
    for _, test in k_folds(shuffle_within_classes(scored.truth, 3), 5):
        assert_allclose(np.bincount(scored.truth[test]), np.array([151, 68, 123]) / 5, atol=1)
        expected = oracle(BIRDS.drop(BIRDS.index[test]), BIRDS.iloc[test])
        assert_allclose(scored.proba[test], expected, atol=1e-10)


def test_a_seed_gives_the_same_split_in_every_release():
    # The first uniform draws of PCG64(0) are 0.64, 0.27, 0.04, 0.02, 0.81 and 0.91.
    assert shuffle_within_classes(np.array([1, 1, 1, 0, 0, 0]), 0).tolist() == [3, 4, 5, 2, 1, 0]
    held = [score(measurements(), "y", method="holdout", seed=seed).index for seed in range(6)]
    assert len({tuple(rows) for rows in held}) > 1


def test_a_class_absent_from_a_fold_gets_zero():
    scored = score(measurements(y=list("AAABBC")), "y", method="kfold", folds=10)
    assert scored.proba[5].tolist() == [pytest.approx(0, abs=1e-3), pytest.approx(1, abs=1e-3), 0]
    assert {"fewer_folds", "empty_class"} <= set(codes(scored))


def test_a_training_part_with_one_class_always_says_it():
    frame = measurements(y=list("AAAAAB"))
    scored = score(frame, "y", method="kfold", folds=6)
    assert scored.proba[5].tolist() == [1, 0]
    assert "one_class" in codes(scored)
    only_b = score(frame, "y", method="kfold", folds=6, prior={"A": 0, "B": 1})
    assert only_b.predicted.tolist() == [1, 1, 1, 1, 1, -1]


def test_rows_that_rule_out_every_class_count_as_wrong():
    frame = pd.DataFrame({"y": list("AAABB"), "a": list("ppqqq"), "b": list("pppqq")})
    scored = score(frame, "y", method="kfold", folds=5)
    assert scored.predicted.tolist() == [0, 0, -1, 1, 1]
    confusion = scored.confusion()
    assert (confusion.undecided.tolist(), confusion.accuracy) == ([1, 0], 4 / 5)
    assert "undecided_rows" in codes(scored)


@pytest.mark.parametrize("labels", [[False] * 3 + [True] * 2, [1, 1, 1, 2, 2], [1, 1, 1, "b", "b"]])
def test_unlabelled_rows_are_not_scored_and_unseen_values_are_noted(labels):
    frame = pd.DataFrame({"y": [None, *labels], "c": list("ppprqq")}, index=list("uvvwxy"))
    prior = dict.fromkeys(labels, 1)
    scored = score(frame, "y", method="kfold", folds=5, prior=prior)
    assert (list(scored.index), scored.predicted.tolist()) == (list("vvwxy"), [0, 0, 0, 1, 1])
    assert codes(scored) == ["unlabelled_rows", "unseen_category"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "guess"}, "“guess”"),
        ({"method": "holdout", "share": 1}, "between 0 and 1"),
        ({"method": "kfold", "folds": 1}, "from 2 up"),
        ({"method": "kfold", "seed": -1}, "seed is -1"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(DataError, match=message):
        score(measurements(), "y", **settings)


def test_a_small_training_set_overfits():
    curve = learning_curve(BIRDS, "species", FEATURES, repeats=10)
    # From two rows a class to 80% of the 342.
    assert (curve.sizes[0], curve.sizes[-1], codes(curve)) == (6, 273, [])
    small, *_, large = curve.training - curve.held_out
    assert small > 0.1 > 0.03 > abs(large)


def test_a_learning_curve_reaches_the_best_possible_accuracy():
    random = np.random.default_rng(0)
    y = random.integers(2, size=50_000)
    curve = learning_curve(pd.DataFrame({"y": y, "x": random.normal(2 * y)}), "y", repeats=4)
    assert curve.held_out[-1] == pytest.approx(0.8413, abs=0.02)  # Φ(1): the means are 2 sds apart
    assert (curve.sizes[-1], codes(curve)) == (2000, ["sampled"])
