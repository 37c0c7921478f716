import copy
import pickle
from dataclasses import FrozenInstanceError
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import nbviz.model
from nbviz.model import KDE, Categorical, Gaussian, Words, fit
from nbviz.model.cut import Cut
from tests.model.examples import colours, measurements

FAMILIES = [Gaussian(), KDE(), Categorical(1), Cut(3), Words(), Words(event="bernoulli")]


def test_the_public_names():
    families = {"Gaussian", "KDE", "Categorical", "Counts", "Words"}
    results = {"Model", "Explanation", "Term", "Note", "DataError"}
    assert set(nbviz.model.__all__) == {"bayes", "fit", "given"} | families | results


def test_families_follow_the_dtype():
    frame = measurements(
        nullable=pd.array([1, None, 2, 3, 4, 6], "Int64"),
        flag=[True, False] * 3,
        coded=pd.Categorical([1, 2] * 3),
        day=pd.to_datetime(["2020-01-01", "2020-01-02"] * 3),
    )
    model = fit(frame, "y")
    assert list(model.features.values()) == [Gaussian()] * 2 + [Categorical()] * 3
    assert len(model.explain(frame.iloc[0]).terms) == 5


@pytest.mark.parametrize("labels", [(2, 10), (False, True), (1.0, 2.0), ("NA", "nan"), (1, "a")])
def test_labels_keep_their_type_even_beside_a_missing_verdict(labels):
    frame = pd.DataFrame({"y": labels, "a": ["p", "q"], "b": ["p", "q"]})
    model = fit(frame, "y")
    batch = pd.DataFrame({"a": list("pqp"), "b": list("pqq")}, index=[7, 7, 3])
    for found in model.classes, model.predict(frame).tolist(), model.predict(batch).tolist()[:2]:
        assert [(type(x), x) for x in found] == [(type(x), x) for x in labels]
    assert model.predict(batch).index.tolist() == [7, 7, 3]
    assert pd.isna(model.predict(batch)[3])


def test_with_prior_and_select_make_new_models():
    model = fit(colours().assign(x=[1, 2, 3, 4, 5, 7], k=0), "y")
    changed = model.with_prior("uniform").select(["c"])
    assert changed.explain({"c": "red", "x": 1}).posterior["A"] == F(3, 5)
    assert (changed.prior_counts, changed.notes) == (None, ())
    assert changed.with_prior("empirical").prior_counts == {"A": 4, "B": 2}
    assert (model.prior["A"], list(model.features)) == (F(2, 3), ["c", "x", "k"])
    assert list(model.select(["x", "k", "c"]).likelihoods) == ["x", "c"]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_model_is_independent_of_its_table_and_can_be_copied(family):
    x = np.array([1.0, 2, 3, 2, 6, 7])
    frame = pd.DataFrame({"y": list("AAABBB"), "x": x}, copy=False)
    model = fit(frame, "y", {"x": family})
    before = model.explain({"x": 2.0})
    x[:] = 0
    for same in model, copy.deepcopy(model), pickle.loads(pickle.dumps(model)):
        assert same.explain({"x": 2.0}) == before


def test_results_cannot_be_changed():
    model = fit(colours(), "y")
    explanation = model.explain({"c": "red"})
    term = explanation.terms[0]
    mappings = [model.prior, model.likelihoods, model.features, term.likelihood, term.working]
    for mapping in [*mappings, explanation.joint, explanation.log_joint, explanation.posterior]:
        with pytest.raises(TypeError):
            mapping["A"] = 0
    with pytest.raises(FrozenInstanceError):
        explanation.posterior = None
    with pytest.raises(ValueError, match="read-only"):
        model.likelihoods["c"].counts[0, 0] = 9


@pytest.mark.parametrize("family", FAMILIES)
def test_a_batch_of_no_rows(family):
    model = fit(measurements(), "y", {"x": family})
    assert model.predict_proba(measurements().head(0)).shape == (0, 2)
    assert model.predict(measurements().head(0)).empty
    assert model.likelihoods["x"].log_likelihood([]).shape == (0, 2)


@pytest.mark.parametrize("family", FAMILIES)
def test_log_likelihood_is_the_sum_of_the_terms_across_blocks(family, monkeypatch):
    monkeypatch.setattr("nbviz.model.model.ROWS_AT_ONCE", 4)
    frame = measurements(z=[1, 5, 5, 1, 1, 5])
    model = fit(frame, "y", {"x": Gaussian(), "z": family})
    for row, logs in zip(frame.to_dict("records"), model.log_likelihood(frame), strict=True):
        log_joint = [*model.explain(row).log_joint.values()]
        assert logs + np.log(0.5) == pytest.approx(log_joint)
    assert model.likelihoods["z"].log_likelihood([None]).tolist() == [[0, 0]]


@pytest.mark.parametrize("dtype", ["Int64", "Float32", "boolean", "category", "string", object])
def test_a_blank_in_any_dtype_is_unobserved(dtype):
    frame = measurements(x=pd.array([0, 1, None, 1, 1, 0], "Int64").astype(dtype))
    model = fit(frame, "y", {"x": Gaussian()})
    assert [(c.mean, c.n) for c in model.likelihoods["x"].working.values()] == [
        (0.5, 2),
        (2 / 3, 3),
    ]
    assert model.predict_proba(frame).iloc[2].tolist() == [0.5, 0.5]
