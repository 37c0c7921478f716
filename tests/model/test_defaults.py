"""What `fit` makes of a table when it is not told, and the batches that it refuses."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from nbviz.datasets import load
from nbviz.model import Categorical, Counts, DataError, Gaussian, Words, fit
from nbviz.tables.roles.assignment import guess_roles
from tests.model.examples import case_file, codes

MIXED = case_file("mixed")
CASE = {"size": 9.123, "tint": "red"}
IRIS = load_iris(return_X_y=True)


@pytest.mark.parametrize(
    ("labels", "notes"),
    [
        (lambda y: y, []),
        (lambda y: y.to_frame(), []),
        (lambda y: y.astype("category"), []),
        (lambda y: y.to_numpy(), ["class_column"]),
        (lambda y: y.tolist(), ["class_column"]),
        (lambda y: y == "yes", ["class_column"]),
        (lambda y: y.map({"no": 0, "yes": 1}), ["class_column"]),
    ],
)
def test_the_class_is_no_feature(labels, notes):
    model = fit(MIXED, labels(MIXED["passed"]))
    assert (list(model.features), codes(model)) == (["size", "tint"], notes)
    assert model.predict_proba(pd.DataFrame([CASE])).iloc[0, 1] == approx(0.9998, abs=5e-5)


def test_the_class_is_found_among_blanks_in_an_array_and_under_one_family():
    gappy = MIXED.assign(passed=MIXED["passed"].where(MIXED.index > 0))
    assert list(fit(gappy, gappy["passed"].to_numpy(), Categorical(1)).features) == ["size", "tint"]
    assert list(fit(np.column_stack(IRIS), IRIS[1]).features) == [0, 1, 2, 3]


def test_a_feature_that_only_predicts_perfectly_stays():
    X, y = MIXED.drop(columns="passed"), MIXED["passed"]
    medal = y.map({"no": "tin", "yes": "gold"})
    assert "medal" in fit(X.assign(medal=medal), y.tolist()).features
    assert "revised" in fit(X.assign(revised=y), y).features
    assert "passed" in fit(MIXED, y.tolist(), ["passed", "size"]).features
    assert list(fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 1, 1]).features) == [0, 1]
    # Last year's result has the same name, but does not settle this year's.
    assert "passed" in fit(MIXED, y.shift(1, fill_value="no").where(y.index < 6, "yes")).features


@pytest.mark.parametrize("dtype", ["str", "string", object])
def test_sentences_are_words(dtype):
    table, case = case_file("sentences").astype({"text": dtype}), {"text": "cheap fast cheap"}
    assert fit(table, "label").explain(case).posterior["junk"] == approx(0.8571, abs=5e-5)
    assert fit(table, "label", Words(0)).explain(case).posterior["junk"] == approx(0.9474, abs=5e-5)
    assert fit(table.astype("category"), "label").features == {"text": Categorical()}


@pytest.mark.parametrize("name", ["short_messages", "no_spaces", "sentences", "newts_size"])
def test_the_engine_and_an_upload_agree_on_what_is_text(name):
    table = case_file(name)
    roles = guess_roles(table)
    words = [n for n, family in fit(table, roles.target).features.items() if family == Words()]
    assert words == [n for n, kind in roles.kinds.items() if kind == "text"]
    assert bool(words) == (name != "newts_size")


def test_long_labels_that_repeat_are_categories():
    table = MIXED.assign(tint=MIXED["tint"] + " with a white stripe")
    assert fit(table, "passed").features["tint"] == Categorical()


def test_labels_that_rarely_repeat_are_left_out_unless_asked_for():
    table = MIXED.assign(ticket=[f"T{7 * n}" for n in range(12)])
    model = fit(table, "passed")
    assert codes(model) == ["identifier"]
    assert model.explain(CASE | {"ticket": "T0"}).posterior["yes"] == approx(0.9998, abs=5e-5)
    for kept in (
        fit(table, "passed", ["ticket", "size"]),
        fit(table[["ticket", "passed"]], "passed"),
        fit(table.astype({"ticket": "category"}), "passed"),
        fit(table.assign(n=9), "passed", weights="n"),
    ):
        assert "ticket" in kept.features


def test_numbers_held_as_objects_are_measurements_unless_they_are_a_few_codes():
    table = MIXED.assign(size=MIXED["size"].map(Decimal), deck=pd.Series([1, 2] * 6, dtype=object))
    model = fit(table, "passed")
    assert model.features["deck"] == Categorical()
    assert model.explain(CASE).posterior["yes"] == approx(0.9998, abs=5e-5)


def test_measurements_as_text_are_refused():
    whole = [str(100 + n) for n in range(11)]
    for size in MIXED["size"].astype(str), [*whole, "?"]:
        with pytest.raises(DataError, match=r"“size” holds measurements as text.*to_numeric"):
            fit(MIXED.assign(size=size), "passed")
    postcodes = pd.DataFrame({"code": whole * 2, "y": [0, 1] * 11})
    assert fit(postcodes, "y").features == {"code": Categorical()}


def test_one_family_leaves_alone_what_it_does_not_suit():
    model = fit(MIXED, "passed", Categorical(alpha=1))
    assert model.explain(CASE).posterior["yes"] == approx(0.9997, abs=5e-5)
    table = case_file("sentences").assign(length=[21, 28, 19, 23, 22, 26], urgent=[0, 1] * 3)
    for family, expected in [
        (Categorical(2), [Words(), Gaussian(), Categorical(2)]),
        (Words(2), [Words(2), Gaussian(), Gaussian()]),
    ]:
        assert [*fit(table, "label", family).features.values()] == expected


def test_one_family_takes_a_table_that_is_not_mixed():
    for X in IRIS[0], np.column_stack([IRIS[0][:, 0] * 10 // 1, IRIS[0][:, 1] > 3]):
        assert {*fit(X, IRIS[1], Categorical(1)).features.values()} == {Categorical(1)}


@pytest.mark.parametrize("method", ["predict", "predict_proba", "predict_log_proba"])
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Size", "Tint"], "features: “size”, “tint”. Its columns are “Size”, “Tint”"),
        ([0, 1], "none of the model's features"),
        (["size", "Tint"], "column “Tint”, but the model's feature is “tint”"),
        (["size ", "tint"], "column “size ”, but"),
    ],
)
def test_a_feature_under_another_name_is_refused(method, names, message):
    with pytest.raises(DataError, match=message):
        getattr(fit(MIXED, "passed"), method)(case_file("renamed_new").set_axis(names, axis=1))


def test_a_training_column_is_not_taken_for_a_misspelt_feature():
    model = fit(MIXED.assign(Tint=1), "passed", ["size", "tint"])
    found = model.predict_proba(pd.DataFrame({"tint": ["red"], "SIZE_2": 0, "Tint": 1}))
    assert found["yes"][0] == approx(2 / 3)
    assert model.predict(pd.DataFrame({"size": [9.0], "Tint": 1})).tolist() == ["yes"]


def test_a_frame_numbered_from_one_is_not_shifted_against_an_array():
    frame = pd.DataFrame(IRIS[0], columns=[1, 2, 3, 4])
    expected = GaussianNB(var_smoothing=0).fit(*IRIS).predict_proba(IRIS[0])
    assert_allclose(fit(*IRIS, Gaussian(ddof=0)).predict_proba(frame), expected, atol=1e-12)


@pytest.mark.parametrize("X", [IRIS[0], IRIS[0] / 100, np.round(IRIS[0] * 10) - 30])
def test_a_sparse_matrix_of_measurements_is_read_as_a_dense_one(X):
    assert {*fit(sparse.csr_array(X), IRIS[1]).features.values()} == {Gaussian()}


def test_tf_idf_is_counts_and_anything_else_as_sparse_needs_its_family():
    texts, y = load("messages")["text"], load("messages")["label"]
    some = TfidfVectorizer().fit_transform(texts)[:, ::2]
    assert_allclose(
        fit(some, y).predict_proba(some), MultinomialNB().fit(some, y).predict_proba(some)
    )
    with_length = sparse.hstack([some, texts.str.len().to_frame() / 10])
    with pytest.raises(DataError, match=r"Say which they are: Counts\(\) or Gaussian\(\)"):
        fit(with_length, y)
    assert {*fit(with_length, y, Counts()).features.values()} == {Counts()}
