"""The estimates lesson, held to the curriculum, SciPy and scikit-learn."""

import json
import re
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB

from benchmarks.harness import shapes
from nbviz.datasets.bundled import bundled
from nbviz.evaluation.estimates import Tally
from nbviz.evaluation.tuning import divide, halvings
from nbviz.lessons.shared.lesson import Unsuited
from nbviz.stage.payload import pack
from tests.lessons.reading import Taught, plain
from tests.lessons.test_large import described
from tests.pages.uploads import AWKWARD
from tests.pages.visit import visit
from tests.sweeps import some

BIRDS, MESSAGES = bundled("penguins").rows, bundled("messages").rows
BILLS = BIRDS.loc[BIRDS.species == "Chinstrap", "bill_length_mm"]
ALPHAS = [m * 10.0**power for power in range(-3, 4) for m in (1, 2, 5)][:-2]
VIEWS = ("counts", "gaussian", "beta", "alpha")


def live(scene, label):
    """The table behind a readout's line."""
    items = [item for part in scene["side"] for item in part.get("items", [])]
    (item,) = [item for item in items if item["label"] == label]
    return scene["tables"][item["value"]["table"]]["rows"]


def nodes(scene, key):
    return scene["controls"][key]["nodes"]


def words_of(binary=False):
    vectorizer = CountVectorizer(token_pattern=r"\w+", binary=binary)
    return vectorizer, vectorizer.fit_transform(MESSAGES.text).toarray()


def test_the_likelihood_of_seven_in_sixty_eight():
    taught = Taught("/estimates?theta=0.2")
    scene, thetas = taught.scene, np.array(nodes(taught.scene, "theta"))
    shares = stats.binom.pmf(7, 68, thetas) / stats.binom.pmf(7, 68, 7 / 68)
    assert "7/68 = 0.1029" in taught.takeaway
    assert f"{shares[40]:.2%} as likely" in taught.takeaway
    assert live(scene, "Share of the peak") == pytest.approx(shares)
    assert np.exp(live(scene, "Likelihood")[1:-1]) == pytest.approx(
        (thetas**7 * (1 - thetas) ** 61)[1:-1], rel=1e-9, abs=0
    )


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("theta=7/68", ["as likely as can be"]),
        ("theta=0", ["impossible"]),
        ("theta=0.999999999", ["<0.01%"]),
        ("by=island&value=Biscoe&theta=0", ["as likely as can be", "0/68 = 0."]),
        ("by=island&value=Dream&theta=0.99", [f"{0.99**68:.2%}", "68/68 = 1.000"]),
        ("value=not above", ["61/68"]),
        ("use=sex&of=Gentoo&value=male", ["61/119"]),
        ("data=football", ["2/5"]),
        ("data=tennis&of=yes&by=wind&value=strong", ["3/9"]),
        ("data=titanic", ["344/711"]),
    ],
)
def test_what_is_counted(query, parts):
    taught = Taught(f"/estimates?{query}")
    assert [part for part in parts if part not in taught.takeaway] == []
    assert taught.view.ignored == {}


@pytest.mark.parametrize("family", ["counts", "presence"])
def test_a_word_is_counted_as_its_family_counts_it(family):
    vectorizer, table = words_of(binary=family == "presence")
    spam = table[MESSAGES.label == "spam"]
    hits = spam[:, vectorizer.vocabulary_["your"]].sum()
    total = len(spam) if family == "presence" else spam.sum()
    taught = Taught(f"/estimates?data=messages&as.text={family}&value=your")
    assert f"{hits}/{total} =" in taught.takeaway


def test_more_outcomes_than_two_are_owned_up_to():
    vectorizer, table = words_of()
    oracle = MultinomialNB(alpha=2).fit(table, MESSAGES.label)
    share = np.exp(oracle.feature_log_prob_[1, vectorizer.vocabulary_["your"]])
    assert (
        f"= {share:.4g} instead"
        in Taught("/estimates?view=beta&data=messages&value=your&alpha=2").text
    )
    assert "gives 1/71" in Taught("/estimates?view=beta&by=island&value=Biscoe").text
    assert "instead" not in Taught("/estimates?view=beta").text


def test_a_column_of_word_counts_is_a_share_of_all_the_words():
    frame = shapes.counts(200, 3, 25)
    words = frame.drop(columns="class")
    own = words[frame["class"] == "k1"]
    taught = Taught("/estimates?by=word3&of=k1", described(frame, word_counts=[*words]))
    assert f"{own.word3.sum()}/{own.to_numpy().sum()} =" in taught.takeaway


def test_the_gaussian_s_peak_divides_by_n():
    taught, (mean, sd) = Taught("/estimates?view=gaussian&mean=50.01&sd=4"), stats.norm.fit(BILLS)
    for x in (stats.norm.logpdf(BILLS, *at).sum() for at in [(50.01, 4), (mean, sd)]):
        assert f"−{-x:.2f}" in taught.takeaway
    assert f"{mean:.2f} mm" in taught.takeaway
    assert f"{sd:.3f} mm" in taught.takeaway
    assert "n − 1 = 67, as R does, and get 3.339 mm" in taught.text

    scene = taught.scene
    means, sds = np.meshgrid(nodes(scene, "mean"), nodes(scene, "sd"), indexing="ij")
    expected = stats.norm.logpdf(BILLS.to_numpy()[:, None, None], means, sds).sum(axis=0)
    assert np.array(live(scene, "Log-likelihood")) == pytest.approx(expected, abs=0.00501)


@pytest.mark.parametrize(("values", "said"), [([5], "only one value"), ([5, 5], "is the same")])
def test_values_with_no_spread_have_no_peak(values, said):
    frame = pd.DataFrame({"x": [1.0, 2, 4, *values], "class": [*"aaa", *"b" * len(values)]})
    taught = Taught("/estimates?view=gaussian", described(frame))
    assert said in taught.takeaway
    assert "no peak" in taught.takeaway
    assert "×" not in taught.scene["picture"][1]["caption"]


def test_a_class_with_only_blanks():
    data = described(pd.DataFrame({"x": [1.0, 2, 4, None], "class": [*"aaab"]}))
    assert "every θ fits alike" in Taught("/estimates", data).takeaway
    assert "posterior is the prior" in Taught("/estimates?view=beta", data).takeaway
    assert "2.333" in Taught("/estimates?view=gaussian", data).takeaway


def test_the_curriculum_s_beta_prior():
    assert Taught("/estimates?view=beta").takeaway == (
        "A Beta(2, 2) prior gives a Beta(9, 63) posterior. "
        "Its peak, 8/70 = 0.1143, is smoothing with α = 1; its mean is 9/72 = 0.1250."
    )
    assert "flat, with no peak" in Taught("/estimates?view=beta&alpha=0&seen=0").takeaway


@pytest.mark.parametrize(("hits", "misses"), [(7, 61), (0.1, 3.1), (107, 161), (0, 9), (4, 0)])
def test_a_tally_is_scipy_s_beta(hits, misses):
    tally, oracle = Tally(hits, misses), stats.beta(hits + 1, misses + 1)
    peak = optimize.minimize_scalar(lambda x: -oracle.logpdf(x), bounds=(0, 1), method="bounded").x
    assert (tally.mean, tally.sd) == pytest.approx((oracle.mean(), oracle.std()))
    assert tally.peak == pytest.approx(peak, abs=1e-4)


def test_every_frame_of_the_beta_prior():
    scene = Taught("/estimates?view=beta").scene
    counted = [0, *(int(text.split("/")[0]) for text in live(scene, "Counted")[1:])]
    assert (counted[-1], set(np.diff(counted))) == (7, {0, 1})
    posteriors, peaks, means = (live(scene, name) for name in ("Posterior", "Peak (MAP)", "Mean"))
    for i, alpha in enumerate(nodes(scene, "alpha")):
        for n, k in list(enumerate(counted))[1:]:
            a, b = map(float, re.findall(r"[\d.]+", posteriors[i][n]))
            assert (a, b) == pytest.approx((k + alpha + 1, n - k + alpha + 1))
            mean, peak = (float(table[i][n].split("= ")[1]) for table in (means, peaks))
            assert mean == pytest.approx(stats.beta.mean(a, b), rel=5.1e-4)
            assert peak == pytest.approx((a - 1) / (a + b - 2), rel=5.1e-4)


def categories():
    rows = bundled("titanic").rows
    codes = rows[["Sex", "Class", "Age"]].apply(lambda column: column.cat.codes).to_numpy()
    return bundled("titanic"), "", CategoricalNB, lambda train: codes


def cut_measurements():
    x = BIRDS[["bill_length_mm", "bill_depth_mm"]]
    codes = (x > x.mean()).astype(int).assign(island=BIRDS.island.cat.codes).to_numpy()
    query = "use=bill_length_mm&use=bill_depth_mm&use=island"
    return bundled("penguins"), query, CategoricalNB, lambda train: codes


def known_words(train):
    table = words_of()[1]
    return table[:, table[train].any(axis=0)]


def word_counts():
    return bundled("messages"), "", MultinomialNB, known_words


def word_presence():
    return bundled("messages"), "as.text=presence", BernoulliNB, known_words


def term_matrix():
    frame = shapes.counts(300, 4, 12)
    words = frame.drop(columns="class")
    return described(frame, word_counts=[*words]), "", MultinomialNB, lambda _: words.to_numpy()


@pytest.mark.parametrize("score", ["probability", "accuracy"])
@pytest.mark.parametrize(
    "case", [categories, cut_measurements, word_counts, word_presence, term_matrix]
)
def test_the_curve_is_scikit_learn_s(case, score):
    data, query, estimator, table = case()
    y = data.rows[data.target.name].cat.codes.to_numpy()
    train, held = divide(y, 41, seed=2)
    assert (len(train), set(train) & set(held)) == (41, set())
    x = table(train)

    @cache
    def by_row(alpha):
        model = estimator(alpha=alpha).fit(x[train], y[train])
        return model.predict(x) == y, model.predict_log_proba(x)[np.arange(len(y)), y]

    def oracle(alpha, rows):
        right, logs = by_row(alpha)
        return right[rows].mean() if score == "accuracy" else np.exp(logs[rows].mean())

    taught = Taught(f"/estimates?view=alpha&train=41&seed=2&alpha=0.3&score={score}&{query}", data)
    lines = taught.scene["picture"][0]["figure"]["data"]
    for line, rows in zip(lines, (train, held), strict=False):
        assert line["y"] == pytest.approx([oracle(alpha, rows) for alpha in ALPHAS], abs=1e-5)
    assert f"{oracle(0.3, held):.1%} held out" in taught.takeaway

    hoped, got = [], []
    for two in halvings(len(held)):
        assert sorted([*two[0], *two[1]]) == [*range(len(held))]
        a, b = (np.array([oracle(alpha, held[half]) for alpha in ALPHAS]) for half in two)
        hoped += [a.max(), b.max()]
        got += [a[b.argmax()], b[a.argmax()]]
    said = re.findall(r"([\d.]+)%", taught.text.partition("a half averages")[2])
    assert [float(said[i]) / 100 for i in (0, -1)] == pytest.approx(
        [np.mean(hoped), np.mean(got)], abs=5.1e-5
    )


def test_on_the_penguins_alpha_matters_at_both_ends():
    held = Taught("/estimates?view=alpha").scene["picture"][0]["figure"]["data"][1]["y"]
    assert max(held) - 0.1 > max(held[0], held[-1])


@pytest.mark.parametrize("score", ["probability", "accuracy"])
@pytest.mark.parametrize("name", ["penguins", "football", "people", "messages", "tennis"])
def test_the_sentence_names_the_top_of_the_curve(name, score):
    for seed in some(range(3)):
        taught = Taught(f"/estimates?view=alpha&data={name}&score={score}&seed={seed}")
        (tips,) = [x for x in taught.scene["picture"][0]["layers"] if x["type"] == "tips"]
        held = np.array(tips["items"][2]["value"])
        best = [f"{a:,g}" for a in np.compress(held > held.max() - 1e-12, ALPHAS)]
        if len(best) == len(ALPHAS):
            assert "every α on the curve scores the same" in taught.takeaway
        elif best[1:]:
            assert f"{len(best)} values of α, from {best[0]} to {best[-1]}." in taught.takeaway
        else:
            assert re.search(rf"is at α = {best[0]}(\.$|, the)", taught.takeaway)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("alpha=0", "and 0% held out"),
        ("use=bill_length_mm&as.bill_length_mm=gaussian", "α changes nothing"),
        ("use=", "α changes nothing"),
        ("prior=0,1,1", "every α on the curve scores the same"),
        ("train=341", "A score on 1 penguin owes much to luck"),
    ],
)
def test_the_curve_at_its_edges(query, said):
    assert said in Taught(f"/estimates?view=alpha&{query}").text


def test_a_rare_class_is_always_learnt_from():
    truth = np.array([0] * 500 + [1] + [2] * 499)
    for size in (3, 4, 50):
        train, _ = divide(truth, size, seed=0)
        assert (len(train), set(truth[train])) == (size, {0, 1, 2})


def test_one_row_a_class_leaves_nothing_to_hold_out():
    data = described(pd.DataFrame({"x": [1.0, 2], "class": [*"ab"]}))
    taught = Taught("/estimates?view=alpha", data)
    assert "none can be held out" in taught.takeaway
    assert taught.scene["picture"]


def test_a_very_wide_model_keeps_its_first_features_and_says_so():
    data = described(shapes.measurements(200, 50, 300))
    assert re.search(
        r"only the first \d+ of the 300", Taught("/estimates?view=alpha&use=*", data).text
    )


@pytest.mark.parametrize("name", some(AWKWARD, 1))
def test_an_awkward_table_gets_sentences_and_a_live_scene(name):
    frame = AWKWARD[name].rename(columns={"label": "class", "said": "text"})
    data = described(frame)
    for view in VIEWS:
        for label in (data.classes[0], data.classes[-1]):
            try:
                taught = Taught(f"/estimates?view={view}&of={label}", data)
            except Unsuited:
                assert (view, data.of_kind("numeric")) == ("gaussian", [])
                continue
            assert not re.search(r"\b(nan|inf|undefined)\b|∞", taught.takeaway)
            assert taught.takeaway.endswith(".")
            assert taught.scene["updatesOnRelease"]["keys"] == []


@pytest.mark.parametrize("view", VIEWS)
def test_predict_first_sends_no_answer(view):
    lesson = Taught(f"/estimates?view={view}").lesson
    answer = {"counts": "0.1029", "gaussian": "-177.97", "beta": "8/70", "alpha": "81.2%"}[view]
    whole, hidden = (json.loads(pack(s).json) for s in (lesson.scene(), lesson.scene().concealed()))
    assert answer in str(whole)
    assert answer not in str(hidden) + plain(lesson.question.prompt)


def test_alpha_is_written_out_to_follow_the_student():
    alpha = pack(Taught("/estimates?view=beta").lesson.scene()).controls["alpha"]
    assert [Fraction(alpha.accept(text)) for text in ("0", "1")] == [0, 1]


def test_a_new_choice_lets_go_of_what_belonged_to_the_old():
    page = visit("/estimates?by=island&value=Dream&theta=0.9").set("of", "Adelie")
    assert page.params == {"by": "island", "value": "Dream", "of": "Adelie"}
    assert page.set("view", "gaussian").params == {"view": "gaussian", "of": "Adelie"}
    assert page.notices == []
