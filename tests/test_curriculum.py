"""Every number that the lessons teach, from the engine. Triples are Adelie, Chinstrap, Gentoo."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from pytest import approx

from nbviz.datasets import load
from nbviz.evaluation import FullGaussian, correlations, reliability, score
from nbviz.model import KDE, Categorical, Gaussian, Term, bayes, fit
from nbviz.model.cut import Cut
from nbviz.model.explanation import explain
from nbviz.model.working import Count

BILL, FLIPPER, DEPTH, MASS = "bill_length_mm", "flipper_length_mm", "bill_depth_mm", "body_mass_g"
ALL_BIRDS = load("penguins")
BIRDS = ALL_BIRDS.dropna(subset=[BILL])
PENGUIN = {BILL: 50, FLIPPER: 195, MASS: 3750}
WEIGHT = Cut(BIRDS[MASS].mean())


def explained(features, birds=BIRDS, prior="empirical", **more):
    return fit(birds, "species", features, prior=prior).explain(PENGUIN | more)


def rounded(by_class, places=4):
    return [round(float(number), places) for number in by_class.values()]


def test_the_verdict_changes_as_evidence_arrives():
    verdicts = [explained(f).winners for f in ({MASS: WEIGHT}, [BILL], [BILL, FLIPPER])]
    assert verdicts == [("Adelie",), ("Gentoo",), ("Chinstrap",)]


def test_chips():
    assert bayes({1: 1, 2: 1}, {1: F(7, 9), 2: F(5, 14)}).posterior[1] == F(98, 143)


def test_medical_test():
    positive = {"ill": F(90, 100), "well": F(9, 100)}
    once = bayes({"ill": 1, "well": 99}, positive).posterior
    assert (once["ill"], bayes(once, positive).posterior["ill"]) == (F(10, 109), F(100, 199))


def test_data():
    assert ALL_BIRDS[[BILL, FLIPPER, DEPTH, MASS, "sex"]].isna().sum().tolist() == [2, 2, 2, 2, 11]
    assert [*explained([], ALL_BIRDS).prior_counts.values()] == [152, 68, 124]
    assert [*explained([]).prior_counts.values()] == [151, 68, 123]
    assert round(WEIGHT.at, 2) == 4201.75


def test_prior():
    bill = explained([BILL])
    assert rounded(bill.prior) == [0.4415, 0.1988, 0.3596]
    assert max(bill.classes, key=bill.terms[0].likelihood.get) == "Chinstrap"
    assert rounded(explained([BILL], prior="uniform").posterior) == [0.0001, 0.5464, 0.4535]


@pytest.mark.parametrize("cut", [WEIGHT, Cut(4200)])
def test_joint_table(cut):
    model = fit(BIRDS, "species", {MASS: cut})
    assert model.likelihoods[MASS].counts.tolist() == [[126, 25], [61, 7], [6, 117]]
    light = model.explain(PENGUIN)
    assert [*light.terms[0].likelihood.values()] == [F(126, 151), F(61, 68), F(6, 123)]
    assert light.terms[0].working["Gentoo"] == Count(6, 123, 0, 2)
    assert light.evidence == F(193, 342)
    assert [*light.posterior.values()] == [F(126, 193), F(61, 193), F(6, 193)]


@pytest.mark.parametrize(
    ("column", "means", "sds"),
    [
        (BILL, [38.79, 48.83, 47.50], [2.663, 3.339, 3.082]),
        (FLIPPER, [189.95, 195.82, 217.19], [6.539, 7.132, 6.485]),
    ],
)
def test_fitted_curves(column, means, sds):
    curves = explained([column]).terms[0].working.values()
    assert [round(curve.mean, 2) for curve in curves] == means
    assert [round(curve.sd, 3) for curve in curves] == sds


def test_densities():
    bill = explained([BILL])
    assert round(bill.terms[0].likelihood["Adelie"], 7) == 0.0000214
    assert rounded(bill.terms[0].likelihood)[1:] == [0.1124, 0.0933]
    assert round(bill.evidence, 4) == 0.0559
    assert rounded(bill.posterior) == [0.0002, 0.3998, 0.6001]
    assert rounded(explained({BILL: KDE()}).posterior) == [0.0000, 0.3967, 0.6033]


@pytest.mark.parametrize(("mm", "density"), [(1, 0.1124), (10, 1.124)])
def test_a_density_is_not_a_probability(mm, density):
    model = fit(BIRDS.assign(bill=BIRDS[BILL] / mm), "species", ["bill"])
    bill = model.explain({"bill": 50 / mm})
    assert bill.terms[0].likelihood["Chinstrap"] == approx(density, rel=1e-4)
    assert round(model.likelihoods["bill"].probability(49.5 / mm, 50.5 / mm)[0, 1], 4) == 0.1120
    assert rounded(bill.posterior) == [0.0002, 0.3998, 0.6001]


def test_contours():
    both = explained([BILL, FLIPPER])
    logs = {c: sum(term.log_likelihood[c] for term in both.terms) for c in both.classes}
    assert rounded(logs) == [-13.8483, -5.0759, -11.0133]
    assert rounded(both.posterior) == [0.0003, 0.9949, 0.0047]
    assert rounded(explained([BILL, FLIPPER], **{BILL: 80}).posterior, 8)[1] == 0.99999996


@pytest.mark.parametrize(
    ("other", "expected"),
    [(DEPTH, [-0.235, 0.391, 0.654, 0.643]), (FLIPPER, [0.656, 0.326, 0.472, 0.661])],
)
def test_correlations(other, expected):
    found = correlations(BIRDS, "species", [BILL, other])
    matrices = [found.pooled, *found.by_class.values()]
    assert [round(matrix.loc[BILL, other], 3) for matrix in matrices] == expected


def test_full_covariance():
    full = FullGaussian.fit(BIRDS, "species", [BILL, FLIPPER])
    assert rounded(full.explain(PENGUIN).posterior) == [0.0004, 0.9996, 0.0000]


def test_copies_of_the_bill_add_confidence_and_not_accuracy():
    birds = BIRDS.assign(**{f"copy {i}": BIRDS[BILL] for i in range(10)})
    scores = [score(birds, "species", [f"copy {i}" for i in range(n)]) for n in range(1, 11)]
    found = [reliability(scored.proba, scored.truth) for scored in scores]
    assert [round(found[i].mean_confidence, 2) for i in (0, 9)] == [0.76, 0.94]
    assert all(0.76 <= round(each.overall_accuracy, 2) <= 0.78 for each in found)
    assert (scores[0].predicted != scores[9].predicted).any()


def test_classify():
    three = explained({MASS: WEIGHT, BILL: Gaussian(), FLIPPER: Gaussian()})
    assert rounded(three.posterior) == [0.0003, 0.9994, 0.0003]


@pytest.mark.parametrize(
    ("birds", "family", "chinstrap"),
    [
        (BIRDS, Gaussian(), 0.99491),
        (BIRDS, Gaussian(digits=3), 0.99443),
        (ALL_BIRDS, Gaussian(), 0.99487),
        (BIRDS, Gaussian(ddof=0), 0.99519),
    ],
)
def test_why_software_differs(birds, family, chinstrap):
    assert rounded(explained({BILL: family, FLIPPER: family}, birds).posterior, 5)[1] == chinstrap


def test_football():
    assert fit(load("football"), "played").explain({"weather": "sunny"}).posterior["yes"] == F(2, 3)


def test_people():
    case = {"height_ft": 5.8, "weight_lb": 185, "foot_in": 11}
    person = fit(load("people"), "sex").explain(case)
    weight = person.terms[1].working["male"]
    assert (weight.mean, round(weight.sd**2, 2)) == (176.25, 122.92)
    densities = [f"{term.likelihood['male']:.4g}" for term in person.terms]
    assert densities == ["2.041", "0.02635", "0.4027"]
    assert round(person.posterior["male"], 5) == 0.99969


@pytest.mark.parametrize(
    ("alpha", "expected"), [(0, [0.021, 0, 0.979]), (1, [0.005, 0.746, 0.249])]
)
def test_smoothing(alpha, expected):
    features = {BILL: Gaussian(), FLIPPER: Gaussian(), "island": Categorical(alpha)}
    biscoe = explained(features, island="Biscoe")
    assert rounded(biscoe.posterior, 3) == expected
    assert (biscoe.posterior["Chinstrap"] == 0) == (alpha == 0)


def test_spam_from_counts():
    counts = {"normal": Count(5, 30, 0, 2), "spam": Count(20, 20, 0, 2)}
    money = explain({"normal": 30, "spam": 20}, [Term.from_counts("money", "present", counts)])
    prior, pulls = money.log_odds("normal", "spam")
    assert (math.exp(prior + sum(pulls)), money.posterior["normal"]) == (approx(1 / 4), F(1, 5))


@pytest.mark.parametrize(
    ("features", "counts", "correct"),
    [
        ([BILL], [[144, 0, 7], [4, 6, 58], [7, 6, 110]], 260),
        ([BILL, FLIPPER], [[145, 4, 2], [5, 59, 4], [0, 1, 122]], 326),
    ],
)
def test_confusion_matrix(features, counts, correct):
    ours = score(BIRDS, "species", features).confusion()
    assert np.array_equal(ours.counts, counts)
    assert (ours.correct, ours.total, ours.always(0)) == (correct, 342, 151 / 342)
    book = score(ALL_BIRDS, "species", features).confusion()
    assert (book.correct, book.total) == (correct + 1, 344)
