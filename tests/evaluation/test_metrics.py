"""The confusion matrix, the curves and the reliability diagram, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.calibration import calibration_curve

from nbviz.datasets import load
from nbviz.evaluation import Confusion, precision_recall, reliability, roc, score, threshold_counts
from tests.model.examples import measurements

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=["bill_length_mm", "sex"], scope="module")
def scored(request):
    """The second has many tied posteriors, and classes that are never predicted."""
    return score(load("penguins"), "species", [request.param], method="kfold")


@pytest.mark.parametrize("seed", range(10))
def test_figures_of_the_confusion_matrix(seed):
    random, labels = np.random.default_rng(seed), [0, 1, 2, 3]
    truth, predicted = random.integers(3, size=8), random.integers(-1, 3, size=8)
    confusion = Confusion.of(truth, predicted, 4)
    assert (confusion.counts == metrics.confusion_matrix(truth, predicted, labels=labels)).all()
    assert confusion.accuracy == metrics.accuracy_score(truth, predicted)
    assert [confusion.always(k) for k in labels] == [np.mean(truth == k) for k in labels]
    expected = metrics.precision_recall_fscore_support(
        truth, predicted, labels=labels, average=None, zero_division=np.nan
    )
    assert_allclose([confusion.precision, confusion.recall, confusion.f1], expected[:3])
    tables = metrics.multilabel_confusion_matrix(truth, predicted, labels=labels)
    for k, ((tn, fp), (fn, tp)) in enumerate(tables):
        assert confusion.one_vs_rest(k) == (tp, fp, fn, tn)


@pytest.mark.parametrize("k", range(3))
def test_curves(scored, k):
    positive, posterior = scored.truth == k, scored.proba[:, k]
    curve = roc(scored, k)
    expected = metrics.roc_curve(positive, posterior, drop_intermediate=False)
    assert_allclose([curve.x, curve.y, curve.thresholds], expected)
    assert curve.area == pytest.approx(metrics.roc_auc_score(positive, posterior))

    curve = precision_recall(scored, k)
    precision, recall, _ = metrics.precision_recall_curve(positive, posterior)
    assert_allclose([curve.x, curve.y], [recall[-2::-1], precision[-2::-1]])
    assert curve.area == pytest.approx(metrics.average_precision_score(positive, posterior))


def test_a_posterior_equal_to_the_threshold_counts(scored):
    thresholds = [0, scored.proba[0, 1], 0.5, 1]
    counts = threshold_counts(scored, 1, thresholds)
    for t, tp, fp, fn, tn in zip(thresholds, *counts, strict=True):
        expected = metrics.confusion_matrix(scored.truth == 1, scored.proba[:, 1] >= t)
        assert expected.tolist() == [[tn, fp], [fn, tp]]


def test_a_class_with_no_scored_rows_has_no_area():
    scored = score(measurements(), "y", method="holdout")
    assert np.isnan([roc(scored, 0).area, precision_recall(scored, 0).area]).all()


def test_reliability(scored):
    found = reliability(scored.proba, scored.truth)
    right, confidence = scored.predicted == scored.truth, scored.proba.max(axis=1)
    expected = calibration_curve(right, confidence, n_bins=10, strategy="uniform")
    assert_allclose([found.accuracy, found.confidence], expected)


def test_reliability_by_hand():
    proba = [[1, 0], [0.8, 0.2], [0.4, 0.6], [np.nan, np.nan]]
    found = reliability(proba, [0, 1, 1, 0], bins=4)
    assert (found.count.tolist(), found.undecided) == ([1, 2], 1)
    assert_allclose([found.mean_confidence, found.overall_accuracy], [0.8, 2 / 3])
    assert found.calibration_error == pytest.approx((1 * 0.4 + 2 * 0.4) / 3)
    assert np.isnan(reliability(proba[3:], [0]).mean_confidence)
