"""Each family of measurements or categories against scikit-learn, SciPy or hand arithmetic."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from nbviz.model import KDE, Categorical, Gaussian, Words, fit
from nbviz.model.cut import Cut
from nbviz.model.working import Count, Kernel, Normal
from tests.model.examples import colours, measurements


@pytest.fixture
def frame():
    random = np.random.default_rng(1)
    y = random.choice(3, size=300, p=[0.5, 0.3, 0.2])
    numbers = {name: random.normal(y, 1 + y).round(1) for name in "ab"}
    counts = {name: random.binomial(3, 0.3 + 0.2 * y) for name in "cd"}
    return pd.DataFrame({"y": y, **numbers, **counts})


@pytest.mark.parametrize(
    ("columns", "family", "oracle"),
    [
        ("ab", Gaussian(ddof=0), GaussianNB(var_smoothing=0)),
        ("cd", Categorical(1), CategoricalNB(alpha=1)),
        ("cd", Categorical(0.1), CategoricalNB(alpha=0.1)),
    ],
)
def test_against_scikit_learn(frame, columns, family, oracle):
    x = frame[list(columns)]
    model, oracle = fit(frame, "y", dict.fromkeys(columns, family)), oracle.fit(x, frame["y"])
    assert_allclose(model.predict_log_proba(x), oracle.predict_log_proba(x), atol=1e-10)
    log_joint = [*model.explain(x.iloc[0]).log_joint.values()]
    assert_allclose(log_joint, oracle.predict_joint_log_proba(x)[0])
    assert model.predict(x).tolist() == oracle.predict(x).tolist()


@pytest.mark.parametrize("bandwidth", ["scott", "silverman", 0.3])
def test_kde_against_scipy(frame, bandwidth, monkeypatch):
    monkeypatch.setattr("nbviz.model.kde.PAIRS_AT_ONCE", 500)
    likelihood = fit(frame, "y", {"a": KDE(bandwidth)}).likelihoods["a"]
    x = np.array([*np.linspace(8, -8, 41), 0, 300])
    for k, values in frame.groupby("y")["a"]:
        oracle = stats.gaussian_kde(values, bandwidth)
        assert_allclose(likelihood.log_likelihood(x)[:, k], oracle.logpdf(x), rtol=1e-10)
        areas = [oracle.integrate_box_1d(low, low + 1) for low in x]
        assert_allclose(likelihood.probability(x, x + 1)[:, k], areas, atol=1e-12)
        width = oracle.covariance[0, 0] ** 0.5
        assert likelihood.working[k] == Kernel(pytest.approx(width), len(values))


def test_gaussian_areas_keep_their_digits_in_both_tails():
    likelihood = fit(measurements(), "y").likelihoods["x"]
    areas = likelihood.probability([1, 22, -np.inf, -np.inf, 3], [3, np.inf, -18, np.inf, 1])
    tail = stats.norm.sf(20)
    assert_allclose(areas[:, 0], [0.682689492137, tail, tail, 1, 0])


def test_digits_round_halves_up_as_by_hand():
    frame = pd.DataFrame({"y": list("AABB"), "x": [2.67, 2.68, 12, 12.5]})
    working = fit(frame, "y", {"x": Gaussian(digits=3)}).likelihoods["x"].working
    assert working == {"A": Normal(2.68, 0.00707, 2), "B": Normal(12.3, 0.354, 2)}


def test_a_tenth_is_exactly_a_tenth():
    working = Count(3, 4, 0.1, 2)
    assert (working.numerator, working.denominator) == (F(31, 10), F(42, 10))


def test_smoothing_keeps_the_counts():
    raw = fit(colours(), "y").likelihoods["c"]
    assert_allclose(np.exp(raw.log_likelihood(["red"])), [[3 / 4, 1 / 2]])
    smoothed = fit(colours(), "y", {"c": Categorical(2)}).likelihoods["c"]
    assert (smoothed.categories, smoothed.counts.tolist()) == (("blue", "red"), [[1, 3], [1, 1]])
    assert_allclose(np.exp(smoothed.log_likelihood(["red"])), [[5 / 8, 1 / 2]])


def test_a_cut_is_strict():
    model = fit(measurements(), "y", {"x": Cut(5)})
    cut = model.likelihoods["x"]
    assert (cut.at, cut.categories) == (5, ("not above", "above"))
    assert cut.counts.tolist() == [[3, 0], [1, 2]]
    assert [model.explain({"x": x}).terms[0].value for x in (5, 5.001)] == ["not above", "above"]
    smoothed = fit(measurements(), "y", {"x": Cut(5, alpha=1)}).likelihoods["x"]
    assert_allclose(np.exp(smoothed.log_likelihood([9])), [[1 / 5, 3 / 5]])


@pytest.mark.parametrize(
    ("family", "written", "observes", "threshold", "smoothed"),
    [
        (Gaussian(), "Gaussian(ddof=1, digits=None)", "measurement", None, Gaussian()),
        (KDE(), "KDE(bandwidth='scott')", "measurement", None, KDE()),
        (Categorical(), "Categorical(alpha=0)", "category", None, Categorical(2)),
        (Cut(0), "Cut(at=0, alpha=0)", "category", 0, Cut(0, 2)),
        (Words(), "Words(alpha=1, event='multinomial')", "words", None, Words()),
    ],
)
def test_a_family_describes_itself(family, written, observes, threshold, smoothed):
    assert (repr(family), family.observes, family.threshold) == (written, observes, threshold)
    assert family.smoothed(2) == smoothed


def test_only_a_counted_term_has_counts():
    (cut,) = fit(measurements(), "y", {"x": Cut(2)}).explain({"x": 3}).terms
    (curve,) = fit(measurements(), "y").explain({"x": 3}).terms
    assert (cut.counts, curve.counts) == ({"A": Count(1, 3, 0, 2), "B": Count(3, 3, 0, 2)}, {})
