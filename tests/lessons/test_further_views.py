"""Why be naive, invented rows, straight borders and the telling words."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import expit
from scipy.stats import norm, pearsonr
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from nbviz.datasets import load
from nbviz.evaluation import parameters
from nbviz.export.code import bayes_script
from nbviz.lessons.shared.lesson import Working
from tests.export.code.test_scripts import run_python
from tests.lessons.reading import Taught, plain
from tests.practice.tables import HOSTILE, every_table, upload

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
BIRDS = load("penguins").dropna(subset=BILL)
STRAIGHT = f"/contours?view=straight&x.{BILL}=44&x.{FLIPPER}=192"
INVENTED = "/independence?view=invented"


def rows_of(scene, reference):
    return scene["tables"][reference["table"]]["rows"]


def test_the_full_table_doubles_with_each_feature_and_the_naive_model_gains_two():
    taught = Taught("/independence?view=why&n=30")
    assert "needs 2,147,483,647 numbers and naive Bayes 61." in taught.takeaway
    assert "at $n = 8$ the full table already has more of them than your 342" in taught.text
    naive, full = (rows_of(taught.scene, x["value"]) for x in taught.scene["side"][-1]["items"])
    assert naive == [f"{2 * n + 1}" for n in range(1, 31)]
    assert full == [f"{2 * (2**n - 1) + 1:,}" for n in range(1, 31)]


def test_parameters_for_features_of_different_sizes():
    assert sum(parameters.full(3, [2, 5, 4])) == 3 * 2 * 5 * 4 - 1
    assert parameters.naive(3, [2, 5, 4]) == [2, 3, 12, 9]


def invented(link):
    (layer,) = Taught(link).scene["picture"][0]["layers"]
    return pd.DataFrame(layer["points"], columns=[BILL, FLIPPER, "class"])


def test_invented_gentoos_keep_their_means_and_lose_their_correlation():
    said = Taught(INVENTED).takeaway
    assert re.match(r"Within Gentoo, .* at 0\.661 in life and 0 in the model", said)

    drawn = invented(INVENTED)
    shown, real = drawn.head(342).query("`class` == 2"), BIRDS.query("species == 'Gentoo'")
    r = f"{pearsonr(shown[BILL], shown[FLIPPER]).statistic:.3f}".replace("-", "−")
    assert f"the {len(shown)} that it invents give {r} by chance" in said
    gentoos = drawn.query("`class` == 2")
    assert gentoos[BILL].corr(gentoos[FLIPPER]) == approx(0, abs=3 / math.sqrt(len(gentoos)))
    assert gentoos[BILL].mean() == approx(real[BILL].mean(), abs=0.4)


def test_a_seed_repeats_and_another_differs():
    assert invented(INVENTED).equals(invented(f"{INVENTED}&rows=10"))
    assert not invented(INVENTED).equals(invented(f"{INVENTED}&seed=1"))


def test_one_invented_row_has_no_correlation():
    assert Taught(f"{INVENTED}&rows=1").takeaway.endswith("Invent more to see it.")


def test_the_straight_border_s_weights():
    taught = Taught(STRAIGHT)
    assert "Chinstrap against Adelie are −0.7012" in taught.takeaway
    assert "0.3315 between those two" in taught.takeaway
    assert all(x in taught.text for x in ["8.7607", "44.1099", "1.14630", "0.133074", "-76.6887"])
    assert r"\ln 68 - \ln 151" in taught.text
    bill, flipper = taught.scene["live"]["terms"]
    assert (bill["weight"], flipper["weight"]) == approx((1.14630, 0.133074), rel=5e-6)
    assert bill["offset"] + flipper["offset"] + math.log(68 / 151) == approx(-76.6887, abs=5e-5)


def test_the_log_odds_follow_the_prior_and_leave_out_what_is_not_observed():
    groups = BIRDS.groupby("species")[BILL]
    sd = math.sqrt(((BIRDS[BILL] - groups.transform("mean")) ** 2).sum() / (342 - 3))
    _, chinstrap, gentoo = norm.logpdf(44, groups.mean(), sd)
    log_odds = math.log(5 / 2) + gentoo - chinstrap
    said = Taught(f"{STRAIGHT}&x.{FLIPPER}=&prior=1,2,5&of=Gentoo&against=Chinstrap").takeaway
    assert f"are {log_odds:.4f}," in said
    assert f"{expit(log_odds):.4f}" in said


def test_the_straight_border_s_script_prints_its_posterior():
    (worked,) = [block for block in Taught(STRAIGHT).blocks if isinstance(block, Working)]
    printed = run_python(bayes_script(worked.explanation).write())
    adelie, chinstrap, _ = map(float, re.findall(r": (\S+)", printed))
    assert chinstrap / (adelie + chinstrap) == approx(0.3315, abs=5e-5)


@pytest.mark.parametrize("prior", ["1,0,1", "0,1,1", "0,0,1"])
def test_a_class_with_no_prior_has_no_border(prior):
    assert "has a prior of 0, so it has no border" in Taught(f"{STRAIGHT}&prior={prior}").takeaway


def test_with_no_variance_to_share_no_line_is_drawn():
    data = upload([*"AAB"], a=[1.0, 1.0, 5.0], b=[1.0, 2.0, 4.0])
    taught = Taught("/contours?view=straight", data)
    assert "no variance to share" in taught.takeaway
    assert taught.scene["live"] is None


def test_the_ranking_is_scikit_learn_s_at_every_floor():
    messages, counter = load("messages"), CountVectorizer(token_pattern=r"\w+")
    oracle = MultinomialNB().fit(counter.fit_transform(messages["text"]), messages["label"])
    scene = Taught("/spam?view=words").scene
    for panel, (ours, theirs) in zip(scene["picture"], [(1, 0), (0, 1)], strict=True):
        logs, counts = oracle.feature_log_prob_, oracle.feature_count_
        pulls = logs[ours] - logs[theirs]
        words = zip(counter.get_feature_names_out(), pulls, *counts[[ours, theirs]], strict=True)
        ranked = sorted(words, key=lambda word: (-round(word[1], 9), -word[2], word[0]))
        floors = scene["controls"]["floor"]["nodes"]
        assert len(floors) > 5
        for floor, found in zip(floors, rows_of(scene, panel["words"]), strict=True):
            kept = [[w, approx(x), a, b] for w, x, a, b in ranked if x > 0 and a + b >= floor]
            assert found == kept[:8]


def test_the_leading_word_is_worked_from_its_counts():
    data = upload([*"AAB"], ["note"], note=["the cat", "the dog", "the the win"])
    taught = Taught("/spam?view=words", data)
    assert (
        f"“win” ({np.log(2 / 7 * 8):.3f}) for B and “cat” ({np.log(2 / 8 * 7):.3f})" in taught.text
    )
    assert "the log of 2/7 ÷ 1/8" in taught.text
    assert "The commonest is “the”" in plain(taught.lesson.question.answer("Yes"))
    assert "No word that is seen so often" in Taught("/spam?view=words&floor=5", data).takeaway


MAPPED = ["tiny", "huge", "offset", "unit sd", "rare", "blanks"]


@pytest.mark.parametrize("name", MAPPED)
@pytest.mark.parametrize("link", ["/contours?view=straight", INVENTED])
def test_an_awkward_table_gets_a_sentence_and_a_picture(link, name):
    taught = Taught(link, every_table()[name])
    assert not re.search(r"\b(nan|inf|None|undefined)\b", taught.text)
    assert taught.scene["picture"]


@pytest.mark.parametrize("link", ["/contours?view=straight", INVENTED, "/spam?view=words"])
def test_names_stay_text(link):
    labels, rows = [HOSTILE[i % 2] for i in range(12)], np.arange(12.0)
    data = upload(labels, ["t"], t=["a_b_ c", "d"] * 6, **{HOSTILE[3]: rows, "b": rows**2})
    lesson = Taught(link, data).lesson
    prose = [lesson.takeaway, *(block for block in lesson.conclusion if isinstance(block, str))]
    assert any(label in plain(lesson.takeaway) for label in labels)
    assert not [name for name in (*HOSTILE, "a_b_") if name in " ".join(prose)]
