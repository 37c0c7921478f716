"""The estimator, against scikit-learn's own checks and its own naive Bayes."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder, StandardScaler
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from nbviz.datasets import load
from nbviz.estimator import NaiveBayes
from nbviz.model import KDE, Categorical, Counts, DataError, Gaussian, Words
from tests.model.examples import case_file
from tests.pages.visit import ROOT
from tests.sweeps import some

IRIS = load_iris(return_X_y=True)
TEXTS = ["win win cash", "cash now", "see you soon", "see you now", "you win"]
KINDS = ["spam", "spam", "ham", "ham", "ham"]
# Both classes have an sd of 1, so at 4 the measurement favours neither.
MIXED = [[1, "red"], [2, "red"], [3, "blue"], [5, "red"], [6, "blue"], [7, "blue"], [None, "blue"]]
SIDES = list("AAABBBB")


@parametrize_with_checks([NaiveBayes()])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or else that check is skipped
    check(estimator)


def test_columns_must_keep_their_names_and_order():
    check_dataframe_column_names_consistency("NaiveBayes", NaiveBayes())


def test_it_cross_validates_in_a_pipeline_as_gaussian_nb_does():
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), last), *IRIS, scoring="neg_log_loss")
        for last in (NaiveBayes(Gaussian(ddof=0)), GaussianNB(var_smoothing=0))
    )
    assert_allclose(ours, theirs)


@pytest.mark.slow
def test_a_search_over_features_in_two_processes():
    birds = load("penguins").dropna(subset="bill_length_mm")
    X, y = birds.drop(columns="species"), birds["species"]
    bill = {"bill_length_mm": Gaussian(ddof=0), "bill_depth_mm": Gaussian(ddof=0)}
    grid = {"features": [["sex"], bill]}
    search = GridSearchCV(NaiveBayes(), grid, n_jobs=2, error_score="raise").fit(X, y)
    oracle = GaussianNB(var_smoothing=0)
    assert search.best_params_ == {"features": bill}
    assert search.best_score_ == pytest.approx(cross_val_score(oracle, X[[*bill]], y).mean())
    expected = oracle.fit(X[[*bill]], y).predict_proba(X[[*bill]])
    for same in pickle.loads(pickle.dumps(search)), clone(search.best_estimator_).fit(X, y):
        assert_allclose(same.predict_proba(X), expected, atol=1e-12)


@pytest.mark.parametrize("vectorizer", [CountVectorizer, TfidfVectorizer])
@pytest.mark.parametrize(("features", "alpha"), [(None, 1), (Counts(0.5), 0.5)])
def test_a_sparse_matrix_is_counts(vectorizer, features, alpha):
    ours, theirs = (
        make_pipeline(vectorizer(), last).fit(TEXTS, KINDS)
        for last in (NaiveBayes(features), MultinomialNB(alpha=alpha))
    )
    new = ["win cash cash", "unheard of", "see you"]
    expected = theirs.predict_proba(new)
    assert_allclose(ours.predict_proba(new), expected)
    worked = ours[-1].model_.explain(ours[0].transform(new)[0])
    assert worked.posterior["spam"] == pytest.approx(expected[0, 1])
    assert ours[-1].model_.notes == ()


@pytest.mark.parametrize(
    "table", [list, lambda rows: np.array(rows, object), lambda rows: pd.DataFrame(rows)]
)
def test_mixed_columns_with_blanks_and_an_unseen_category(table):
    fitted = NaiveBayes().fit(table(MIXED), SIDES)
    # With α = 1, P(red) is 3/5 in A and 2/6 in B.
    new = table([[4, "red"], [None, "blue"], [4, "green"]])
    assert_allclose(fitted.predict_proba(new)[:, 0], [27 / 47, 9 / 29, 3 / 7])
    assert fitted.predict(new).tolist() == ["A", "B", "B"]
    assert fitted.model_.explain([4, "red"]).posterior["A"] == pytest.approx(27 / 47)


def test_classes_are_sorted_whatever_their_declared_order():
    y = pd.Series(pd.Categorical(SIDES, ["B", "unused", "A"]), index=range(7, 0, -1))
    fitted = NaiveBayes([1], prior={"B": 1, "A": 3}).fit(MIXED, y)
    assert fitted.classes_.tolist() == ["A", "B"]
    assert_allclose(fitted.predict_proba([[0, None]]), [[3 / 4, 1 / 4]])


def test_a_row_that_rules_out_every_class_gets_the_prior_and_a_warning():
    fitted = NaiveBayes(Categorical(0)).fit([["a", "x"], ["b", "y"], ["b", "y"]], [0, 1, 1])
    rows = [["a", "y"], ["a", "x"]]
    with pytest.warns(RuntimeWarning, match="ruled out in 1 row.*alpha=1"):
        assert_allclose(fitted.predict_proba(rows), [[1 / 3, 2 / 3], [1, 0]])
        assert fitted.predict(rows).tolist() == [1, 0]


def test_by_default_no_class_is_ruled_out_as_in_categorical_nb():
    X, y, rows = [["a", "x"], ["b", "y"], ["b", "y"]], [0, 1, 1], [["a", "y"], ["a", "x"]]
    expected = make_pipeline(OrdinalEncoder(), CategoricalNB()).fit(X, y).predict_proba(rows)
    advised = NaiveBayes(Categorical(0)).set_params(features__alpha=1)
    for ours in NaiveBayes(), NaiveBayes([0, 1]), advised:
        assert_allclose(ours.fit(X, y).predict_proba(rows), expected)


@pytest.mark.parametrize("features", some([None, ["text"], Words(), {"text": Words()}]))
def test_a_search_over_alpha_scores_as_multinomial_nb_does(features):
    messages, alphas = load("messages"), [0.01, 1, 30]
    search = GridSearchCV(NaiveBayes(features), {"features__alpha": alphas}, scoring="neg_log_loss")
    oracle = make_pipeline(CountVectorizer(token_pattern=r"\w+"), MultinomialNB())
    expected = GridSearchCV(oracle, {"multinomialnb__alpha": alphas}, scoring="neg_log_loss")
    search.fit(messages[["text"]], messages["label"])
    expected.fit(messages["text"], messages["label"])
    assert_allclose(search.cv_results_["mean_test_score"], expected.cv_results_["mean_test_score"])
    assert search.estimator.features == features


def test_columns_of_0_and_1_are_counted_as_in_bernoulli_nb():
    X = pd.get_dummies(load("penguins")[["island", "sex"]], dtype=float)
    y = load("penguins")["species"]
    assert_allclose(*(model.fit(X, y).predict_proba(X) for model in (NaiveBayes(), BernoulliNB())))


def test_alpha_reaches_the_counts_of_a_sparse_matrix_in_a_pipeline():
    ours = make_pipeline(CountVectorizer(), NaiveBayes()).set_params(naivebayes__features__alpha=3)
    theirs = make_pipeline(CountVectorizer(), MultinomialNB(alpha=3))
    assert_allclose(*(clone(p).fit(TEXTS, KINDS).predict_proba(TEXTS) for p in (ours, theirs)))


def test_a_setting_goes_to_the_families_that_have_it():
    both = NaiveBayes().set_params(features__alpha=2, features={0: KDE(), 1: Categorical()})
    assert both.set_params(features__bandwidth=0.5).features == {0: KDE(0.5), 1: Categorical(2)}
    assert NaiveBayes(Words(3)).get_params()["features__alpha"] == 3
    with pytest.raises(ValueError, match="Invalid parameter features__alpha"):
        NaiveBayes(Gaussian()).set_params(features__alpha=1)


@pytest.mark.parametrize("kind", [list, tuple, np.array])
def test_a_listed_prior_is_in_the_order_of_the_classes(kind):
    X, y = (part[::-1] for part in IRIS)
    ours = NaiveBayes(Gaussian(ddof=0), prior=kind([0.1, 0.2, 0.7])).fit(X, y)
    theirs = GaussianNB(priors=[0.1, 0.2, 0.7], var_smoothing=0).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)
    with pytest.raises(DataError, match=r"2 weights.*order: 0, 1, 2"):
        NaiveBayes(prior=kind([0.3, 0.7])).fit(X, y)


def test_the_class_is_no_feature_and_new_rows_need_not_have_it():
    table, new = case_file("mixed"), pd.DataFrame({"size": [9.123], "tint": "red"})
    named = NaiveBayes().fit(table, table["passed"])
    with pytest.warns(UserWarning, match="“passed” holds the class itself"):
        nameless = NaiveBayes().fit(table, table["passed"].tolist())
    for fitted in named, nameless:
        for rows in new, new.assign(passed="no"):
            assert fitted.predict_proba(rows)[0, 1] == pytest.approx(0.9997, abs=5e-5)
    with pytest.raises(ValueError, match="Size"):
        named.predict(case_file("renamed_new"))


def test_numbered_columns_are_matched_by_name():
    X, y = pd.DataFrame(IRIS[0]), IRIS[1]
    ours = NaiveBayes(Gaussian(ddof=0)).fit(X, y).predict(X[[3, 2, 1, 0]])
    assert ours.tolist() == GaussianNB(var_smoothing=0).fit(X, y).predict(X).tolist()


def test_whole_weights_match_gaussian_nb_and_a_weightless_class_keeps_its_column():
    X, y = IRIS
    weights = np.random.default_rng(0).integers(0, 4, len(y)) * (y > 0) * 1.0
    ours = NaiveBayes(Gaussian(ddof=0)).fit(X, y, weights).predict_proba(X)
    theirs = GaussianNB(var_smoothing=0).fit(X[y > 0], y[y > 0], weights[y > 0]).predict_proba(X)
    assert_allclose(ours, np.c_[np.zeros(len(y)), theirs], atol=1e-12)


def test_fractional_weights_are_refused_and_the_remedy_is_right():
    X, y = (part[20:] for part in IRIS)
    balanced = compute_sample_weight("balanced", y)
    with pytest.raises(DataError, match=r"whole number.*prior='uniform'"):
        NaiveBayes().fit(X, y, balanced)
    ours = NaiveBayes(Gaussian(ddof=0), prior="uniform").fit(X, y)
    theirs = GaussianNB(var_smoothing=0).fit(X, y, balanced)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("blank", [None, " ", np.nan])
def test_a_blank_label_is_refused(blank):
    with pytest.raises(DataError, match="y is blank in 1 row"):
        NaiveBayes().fit(MIXED, [*SIDES[:-1], blank])


@pytest.mark.slow
def test_without_scikit_learn_the_error_says_what_to_install():
    code = "import sys; sys.modules['sklearn'] = None; import nbviz.estimator"
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    last = ran.stderr.splitlines()[-1]
    assert last.startswith("ImportError") and "nbviz[sklearn]" in last
