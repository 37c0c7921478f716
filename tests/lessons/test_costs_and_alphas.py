"""The costs of errors, and the αs of words and of the prior, against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from nbviz.datasets.bundled import bundled
from nbviz.lessons.shared.lesson import Unsuited
from tests.classroom.rooms import described
from tests.lessons.reading import Taught
from tests.lessons.test_given import posterior
from tests.pages.junk import NOT_A_NUMBER
from tests.pages.uploads import WORD_COUNTS
from tests.pages.views import ROOT, VIEWS, having
from tests.sweeps import some

MESSAGES = bundled("messages")


@pytest.mark.parametrize(("alarm", "miss", "at"), [(1, 10, 0.5), (5, 1, 0.2), (2.5, 0.3, 0.77)])
def test_the_total_cost_is_that_of_the_errors_at_each_threshold(alarm, miss, at):
    birds, joints = bundled("penguins").rows, {}
    both = birds[["bill_length_mm", "flipper_length_mm"]]
    for species, own in both.groupby(birds.species):
        joints[species] = len(own) * norm.pdf(both, own.mean(), own.std()).prod(axis=1)
    p, truth = joints["Chinstrap"] / sum(joints.values()), birds.species == "Chinstrap"

    def cost(threshold):
        called = p >= threshold
        return f"{alarm * (~truth & called).sum() + miss * (truth & ~called).sum():g}"

    link = f"/confusion_matrix?view=threshold&costs=1&cost_fp={alarm}&cost_fn={miss}&threshold={at}"
    best, said = alarm / (alarm + miss), Taught(link).takeaway
    assert f"Its errors cost {cost(at)}." in said
    assert f"= {best:.4f}, where these rows’ errors cost {cost(best)}." in said


def test_the_held_out_costs_are_those_of_five_folds():
    def totals(more):
        scene = Taught(f"/confusion_matrix?view=threshold&costs=1{more}").scene
        items = scene["side"][-1]["items"][1:]
        return [scene["tables"][item["value"]["table"]]["rows"] for item in items]

    usual = totals("")
    assert usual[:2] != usual[2:] == totals("&method=kfold&folds=5")


@pytest.mark.parametrize("route", ["/spam?view=text", "/classify", "/prior"])
@pytest.mark.parametrize(("alpha", "prior_alpha"), [(0, 0), (0.5, 0.5), (1, 30)])
def test_words_and_the_prior_take_their_own_alphas(route, alpha, prior_alpha):
    words = CountVectorizer(token_pattern=r"\w+").fit(MESSAGES.rows.text)
    sizes = np.array([*MESSAGES.counts.values()]) + prior_alpha
    oracle = MultinomialNB(alpha=alpha or 1e-300, class_prior=sizes / sizes.sum())
    oracle.fit(words.transform(MESSAGES.rows.text), MESSAGES.rows.label)
    query = f"data=messages&x.text=call+you+now&word_alpha={alpha}&prior_alpha={prior_alpha}"
    taught = Taught(having(route, query))
    assert posterior(taught) == pytest.approx(
        oracle.predict_proba(words.transform(["call you now"]))[0]
    )
    assert ("prior that comes from counts is smoothed" in taught.text) == bool(prior_alpha)


def test_an_unsmoothed_exercise_and_a_link_whose_alpha_is_for_categories():
    data = described((ROOT / "tests/tables/files/sentences.csv").read_bytes())
    link = f"/spam?x.{data.lead[0].name}=cheap+fast+cheap"
    assert "junk, at 94.74%" in Taught(f"{link}&word_alpha=0", data).takeaway
    as_before = Taught(f"{link}&alpha=0", data)
    assert "junk, at 85.71%" in as_before.takeaway
    assert "Your α = 0 is for categories" in as_before.text


@pytest.mark.parametrize("link", some(VIEWS))
@pytest.mark.parametrize("data", [MESSAGES, described(WORD_COUNTS)], ids=["text", "counts"])
def test_every_view_holds_up_with_unsmoothed_words(link, data):
    for text in ("prize+lunch", "prize", "call+now"):
        query = f"word_alpha=0&prior_alpha=0.5&x.text={text}&spam.x.text={text}"
        try:
            taught = Taught(having(link, query), data)
        except Unsuited:
            assert "messages" not in VIEWS[link]
            return
        assert taught.pictures
        assert not NOT_A_NUMBER.search(taught.text)
