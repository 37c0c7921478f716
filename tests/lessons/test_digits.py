"""/digits against scikit-learn, and the figures of the curriculum."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import ndimage
from sklearn.datasets import load_digits
from sklearn.naive_bayes import BernoulliNB, CategoricalNB

from nbviz.datasets import load
from nbviz.export.code import scripts
from nbviz.lessons.digits.controls import ALPHAS
from nbviz.lessons.digits.pictures import GALLERY
from nbviz.lessons.digits.reader import DREAMT, PIXELS, held_out, reader
from nbviz.lessons.shared.lesson import Working
from nbviz.model import DataError, fit
from nbviz.model.bernoulli import Bernoulli
from nbviz.stage.payload import pack
from tests.export.code.test_scripts import has_e1071, run_file, run_python
from tests.lessons.reading import Taught
from tests.needs import missing
from tests.sweeps import some

DIGITS = load_digits()
INK = (DIGITS.data >= 8).astype(int)
TRAIN, HELD, TRUTH = INK[:1200], INK[1200:], DIGITS.target[1200:]
CORNERED = "98" + "18" * 7  # a 1, and ink in a corner where no training digit has any


def unpacked(pattern):
    return [int(bit) for bit in f"{int(pattern, 16):064b}"]


def log_joints(alpha, rows):
    """At α = 0 `BernoulliNB` has only NaN, so the pixels that vary are fitted as categories."""
    model = BernoulliNB(alpha=alpha) if alpha else CategoricalNB(alpha=0)
    used = TRAIN.any(axis=0) | bool(alpha)
    with np.errstate(divide="ignore"):
        model.fit(TRAIN[:, used], DIGITS.target[:1200])
        return model.predict_joint_log_proba(np.array(rows)[:, used])


def posteriors(alpha, rows):
    """NaN where every class is ruled out."""
    logs = log_joints(alpha, rows)
    with np.errstate(invalid="ignore"):
        joints = np.exp(logs - logs.max(axis=1, keepdims=True))
    return joints / joints.sum(axis=1, keepdims=True)


def working(link):
    (found,) = [block for block in Taught(link).blocks if isinstance(block, Working)]
    return found


def test_the_table_is_scikit_learn_s():
    pd.testing.assert_frame_equal(
        load("digits"), load_digits(as_frame=True).frame, check_dtype=False
    )
    assert "Alpaydin and Kaynak" in Taught("/digits").text
    assert "CC BY 4.0" in Taught("/digits").text


@pytest.mark.parametrize("alpha", some([*ALPHAS, 0.37]))
def test_the_engine_is_bernoulli_nb(alpha):
    found = reader(alpha).model.predict_proba(held_out()).to_numpy()
    assert found == approx(posteriors(alpha, HELD), rel=1e-9, abs=0, nan_ok=True)
    assert not TRAIN[:, 0].any()
    for query, pixels in {"row=597": HELD[596], f"ink={CORNERED}": unpacked(CORNERED)}.items():
        explanation = working(f"/digits?{query}&alpha={alpha}").explanation
        assert [*explanation.log_joint.values()] == approx(log_joints(alpha, [pixels])[0])


@pytest.mark.parametrize(
    ("alpha", "right"), [(0, 504), (0.01, 507), (1, 513), (10, 508), (100, 503), (1000, 494)]
)
def test_the_held_out_accuracy(alpha, right):
    assert alpha in ALPHAS
    assert f"{right} of 597 right" in Taught(f"/digits?view=mistakes&alpha={alpha}").takeaway


def test_it_opens_on_the_first_held_out_digit_with_laplace_smoothing():
    explanation = working("/digits").explanation
    assert [*explanation.posterior.values()] == approx(posteriors(1, HELD[:1])[0])
    assert f"held-out row 1, which is a {TRUTH[0]}," in Taught("/digits").takeaway


def test_without_smoothing_some_digits_are_impossible():
    (row,) = np.flatnonzero(np.isnan(posteriors(0, HELD)[:, 0])) + 1
    taught = Taught(f"/digits?view=pulls&alpha=0&row={row}")
    assert f"the {(~TRAIN.any(axis=0)).sum()} pixels that have no ink" in taught.text
    assert "28 give their true class a probability of 0" in taught.text
    assert "ruled out for 1 more" in taught.text
    assert "everything is ruled out" in taught.takeaway
    assert "both ruled out" in taught.takeaway


def test_the_gallery_has_every_mistake_at_every_stop():
    scene = Taught("/digits?view=mistakes").scene
    frames = scene["tables"][scene["picture"][0]["frames"]["table"]]["rows"]
    for alpha, frame in zip(ALPHAS, frames, strict=True):
        said = ["" if np.isnan(p[0]) else str(p.argmax()) for p in posteriors(alpha, HELD)]
        every = [[str(TRUTH[i]), said[i], i + 1] for i in range(597)]
        assert frame["mistakes"] == sorted(row for row in every if row[0] != row[1])


def test_a_gallery_that_overflows_says_so():
    scene = Taught("/digits?view=mistakes&alpha=1e6").scene
    frame = scene["tables"][scene["picture"][0]["frames"]["table"]]["rows"][-1]
    wrong = (posteriors(1e6, HELD).argmax(axis=1) != TRUTH).sum()
    assert frame["caption"].startswith(f"The first {GALLERY} of {wrong} mistakes")


@pytest.mark.parametrize("alpha", [0, 1, 1000])
def test_the_ten_pictures_are_smoothed_shares_of_ink(alpha):
    scene = Taught("/digits").scene
    found = scene["tables"][scene["picture"][1]["table"]["table"]]["rows"][ALPHAS.index(alpha)]
    classes = [TRAIN[DIGITS.target[:1200] == k] for k in range(10)]
    shares = [(rows.sum(axis=0) + alpha) / (len(rows) + 2 * alpha) for rows in classes]
    assert np.transpose(found) == approx(np.array(shares))


def test_the_strongest_pull():
    model = BernoulliNB().fit(TRAIN, DIGITS.target[:1200])
    chance = np.exp(model.feature_log_prob_)
    logs = np.log(np.where(HELD[9], chance, 1 - chance))
    second, first = log_joints(1, HELD[9:10])[0].argsort()[-2:]
    for query, (a, b) in {"": (first, second), "of=0&against=4": (0, 4)}.items():
        pull = logs[a] - logs[b]
        i = np.abs(pull).argmax()
        assert Taught(f"/digits?view=pulls&row=10&{query}").takeaway.endswith(
            f"Between {a} and {b}, the strongest pull is {'' if HELD[9, i] else 'no '}ink at "
            f"{i // 8 + 1} down, {i % 8 + 1} across: {abs(pull[i]):.2f} towards "
            f"{a if pull[i] > 0 else b}."
        )


def test_a_class_is_never_weighed_against_itself():
    for query in ("of=7&against=7", "against=7"):
        pair = re.search(r"Between (\d) and (\d)", Taught(f"/digits?view=pulls&{query}").takeaway)
        assert pair[1] != pair[2]


def specks(rows):
    cross = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    squares = np.reshape(rows, (-1, 8, 8))
    inky = ndimage.convolve(squares, [cross], mode="constant")
    return (inky == np.where(squares, 0, 4)).sum() / len(squares)


def test_dreams_are_the_model_s_samples_and_are_speckled():
    dreams = reader(1).model.sample(DREAMT, seed=5)
    taught = Taught("/digits?view=dreams&seed=5")
    theirs, ours = specks(dreams[[*PIXELS]].to_numpy()), specks(TRAIN)
    assert f"a dream has {theirs:.2f} specks and a real digit {ours:.2f}" in taught.takeaway
    assert theirs > 3 * ours
    scene = taught.scene
    lines = scene["tables"][scene["picture"][2]["lines"]["table"]]["rows"][ALPHAS.index(1)]
    assert unpacked(lines[0][3]) == [*dreams[dreams["target"] == "3"].iloc[0][[*PIXELS]]]
    assert (
        scene == Taught("/digits?view=dreams&seed=5").scene != Taught("/digits?view=dreams").scene
    )


def test_dreams_follow_each_pixel_s_chance():
    threes = reader(10).model.with_prior({str(k): int(k == 3) for k in range(10)})
    chance = np.exp(BernoulliNB(alpha=10).fit(TRAIN, DIGITS.target[:1200]).feature_log_prob_[3])
    assert [*threes.sample(5000, seed=0)[[*PIXELS]].mean()] == approx(chance, abs=0.03)


@pytest.mark.parametrize("junk", ["row=0", "row=598", "row=1.5", "ink=18", "ink=" + "g" * 16])
def test_a_bad_link_falls_back(junk):
    taught = Taught(f"/digits?{junk}")
    assert [*taught.view.ignored] == [junk.partition("=")[0]]
    assert taught.takeaway == Taught("/digits").takeaway


def test_another_page_s_prior_is_left_alone_and_its_alpha_is_followed():
    taught = Taught("/digits?prior=1,2,3&alpha=10&view=mistakes")
    assert "508 of 597" in taught.takeaway
    assert pack(taught.lesson.scene()).read(taught.view).covers_the_values()
    assert taught.view.ignored == {}


@pytest.mark.parametrize(("alpha", "pattern"), [(10, CORNERED), (0, "18" * 8)])
@pytest.mark.slow
def test_the_scripts_print_the_posterior(alpha, pattern, tmp_path):
    def printed(output):
        return [float(line.partition(": ")[2]) for line in output.splitlines()]

    expected = approx(posteriors(alpha, [unpacked(pattern)])[0], rel=1e-8, abs=0)
    ours, sklearn, r, _ = scripts(working(f"/digits?alpha={alpha}&ink={pattern}").recipe())
    assert printed(run_python(ours.write())) == expected
    if alpha:
        assert "BernoulliNB(alpha=10" in sklearn.write()
        assert printed(run_python(sklearn.write())) == expected
    else:
        assert "Set α above 0" in sklearn.why_not
    if not has_e1071():
        missing("R with e1071 is not installed.")
    assert printed(run_file("Rscript", r, tmp_path)) == expected


def test_the_family_skips_a_blank_and_refuses_other_numbers():
    frame = pd.DataFrame({"y": [*"AAAB"], "x": [0, 0, None, 0]})
    model = fit(frame, "y", {"x": Bernoulli(1)})
    assert dict(model.explain({"x": 1}).terms[0].likelihood) == approx({"A": 1 / 4, "B": 1 / 3})
    assert model.explain({"x": np.nan}).terms == ()
    with pytest.raises(DataError, match="only 0 and 1"):
        model.explain({"x": 16})
