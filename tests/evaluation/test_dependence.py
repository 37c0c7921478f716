"""Correlations and the full-covariance model, against SciPy and NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from nbviz.datasets import load
from nbviz.evaluation import FullGaussian, correlations
from tests.model.examples import codes, measurements

pytestmark = pytest.mark.filterwarnings("error")

COLUMNS = ["bill_length_mm", "flipper_length_mm", "body_mass_g"]
BIRDS = load("penguins").dropna(subset=COLUMNS)


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_correlations(scale):
    birds = load("penguins")
    found = correlations(birds.assign(body_mass_g=birds["body_mass_g"] * scale), "species", COLUMNS)
    assert_allclose(found.pooled, np.corrcoef(BIRDS[COLUMNS].T))
    for label, rows in BIRDS.groupby("species"):
        assert_allclose(found.by_class[label], np.corrcoef(rows[COLUMNS].T))


def test_no_correlation_without_spread():
    found = correlations(measurements(z=[0.1, 0.1, 0.1, 3, 2, 1]), "y", ["x", "z"])
    assert_allclose([found.by_class[label].loc["x", "z"] for label in "AB"], [np.nan, -1])


def test_full_gaussian_against_scipy():
    full = FullGaussian.fit(load("penguins"), "species", COLUMNS)
    points = BIRDS[COLUMNS].to_numpy()
    partial = full.log_likelihood([[50, np.nan, 3750], [np.nan] * 3])
    for k, (label, rows) in enumerate(BIRDS.groupby("species")[COLUMNS]):
        mean, covariance = rows.mean().to_numpy(), np.cov(rows.T)
        assert_allclose(full.mean[label], mean)
        assert_allclose(full.covariance[label], covariance)
        expected = stats.multivariate_normal(mean, covariance).logpdf(points)
        assert_allclose(full.log_likelihood(points)[:, k], expected)
        marginal = stats.multivariate_normal(mean[::2], covariance[::2, ::2])
        assert_allclose(partial[:, k], [marginal.logpdf([50, 3750]), 0])
    assert (full.naive_parameters, full.full_parameters) == (3 * (3 + 3), 3 * (3 + 6))
    assert np.isfinite(full.log_likelihood([1e200, 0, 0])).all()


@pytest.mark.parametrize(
    "columns",
    [
        {"z": [2, 4, 6, 1, 2, 3]},
        {"z": [1, 1, 1, 2, 2, 2]},
        {"z": [3, 1, 4, 1, 5, 9], "y": list("ABBCCD")},
    ],
)
def test_a_singular_class_keeps_its_upright_ellipse(columns):
    frame = measurements(**columns)
    full = FullGaussian.fit(frame, "y", ["x", "z"])
    assert "singular_covariance" in codes(full)
    assert_allclose(full.log_likelihood(frame), full.naive.log_likelihood(frame))


def test_a_constant_column_is_skipped():
    full = FullGaussian.fit(measurements(k=1), "y", ["k", "x"])
    assert (full.columns, codes(full)) == (("x",), ["constant_column"])
    assert_allclose(full.log_likelihood([9, 2]), [stats.norm.logpdf([0, 4])])
    assert FullGaussian.fit(measurements(k=1), "y", ["k"]).explain({"k": 1}).winners == ("A", "B")
