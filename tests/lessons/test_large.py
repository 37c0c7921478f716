"""On a large table a view does less and says so, and its answer stays exact."""

import json
import sys
import threading

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB, MultinomialNB

from benchmarks.harness import shapes
from nbviz.core import progress
from nbviz.datasets.uploaded import describe
from nbviz.lessons.data import plots
from nbviz.tables.provenance import remember
from tests.lessons.reading import Taught
from tests.pages.views import VIEWS, having
from tests.sweeps import some


def described(frame, **recorded):
    labels = frame.select_dtypes(exclude="number").columns.drop("text", errors="ignore")
    frame = frame.astype(dict.fromkeys(labels, "category"))
    remember(frame, **recorded)
    return describe(frame, "class", "Large", {}, [])


@pytest.fixture(scope="module")
def labels():
    return described(shapes.labels(8000, 50, 8, 1000))


@pytest.mark.parametrize("link", some(link for link in VIEWS if "football" in VIEWS[link]))
def test_many_labels_send_less_than_five_megabytes(labels, link):
    assert len(json.dumps(Taught(having(link, "use=*"), labels).scene)) < 5e6


def test_many_measurements_send_less_than_five_megabytes():
    data = described(shapes.measurements(1000, 50, 20))
    scene = Taught("/classify?view=software&measure=*", data).scene
    assert len(json.dumps(scene)) < 5e6
    assert "will answer on release" in scene["updatesOnRelease"]["remark"]


def test_rare_labels_share_a_column_and_the_answer_is_exact(labels):
    taught = Taught("/smoothing?by=c0&x.c0=v7&alpha=1", labels)
    codes = labels.rows[["c0"]].apply(lambda column: column.cat.codes)
    oracle = CategoricalNB().fit(codes.to_numpy(), labels.rows["class"])
    best = oracle.predict_proba([[labels.categories("c0").index("v7")]]).max()
    assert f"{best:.2%}" in taught.takeaway
    assert "rarer labels share the table’s last column" in taught.text


def test_the_strongest_pulls_and_the_rest_add_up():
    frame = shapes.measurements(300, 2, 100)
    case = frame.drop(columns="class").iloc[0]
    groups = frame.groupby("class")
    logs = norm.logpdf(case, groups.mean(), groups.std())
    link = "/classify?use=*&" + "&".join(f"x.{name}={x}" for name, x in case.items())
    taught = Taught(link, described(frame))
    *shown, rest = taught.scene["factors"]
    weak = ~case.index.isin([factor["label"] for factor in shown])
    assert (len(shown), rest["label"]) == (8, "The other 92 features")
    assert rest["log"] == pytest.approx(logs[:, weak].sum(axis=1))
    assert f"k{(np.log(groups.size()) + logs.sum(axis=1)).argmax()}" in taught.takeaway


def test_a_document_term_matrix_is_one_multinomial():
    frame = shapes.counts(200, 3, 25)
    frame["class"] = frame["class"].where(frame.index % 3 == 0, np.roll(frame["class"], 1))
    words = frame.drop(columns="class")
    data, oracle = (
        described(frame, word_counts=[*words]),
        MultinomialNB().fit(words, frame["class"]),
    )
    best = softmax(oracle.predict_joint_log_proba(words.head(1))).max()
    right = (oracle.predict(words) == frame["class"]).sum()
    assert f"{best:.2%}" in Taught("/classify", data).takeaway
    assert f"{right}/200" in Taught("/confusion_matrix", data).takeaway


def test_a_lesson_opens_on_a_short_feature_before_a_long_text():
    frame = shapes.texts(60, 2, 200).assign(length=np.arange(60) % 7.0)
    frame["text"] += " " + frame["class"] * 3
    assert [column.name for column in described(frame).lead] == ["length"]


def test_long_work_reports_its_progress_and_can_be_called_off():
    data, heard = described(shapes.texts(200, 2, 5)), []

    def watcher(doing, share):
        heard.extend([share] if doing == "Scoring the folds" else [])
        if len(heard) == 3:
            raise InterruptedError

    progress.listener.set(watcher)
    try:
        with pytest.raises(InterruptedError):
            Taught("/confusion_matrix?method=kfold&folds=20", data)
    finally:
        progress.listener.set(None)
    assert heard == [0, 0.05, 0.1]
    assert "/200" in Taught("/confusion_matrix?method=kfold&folds=20", data).takeaway


def test_a_pair_plot_can_be_called_off_and_leaves_seaborn_free():
    lesson = Taught("/data?view=pairs", described(shapes.measurements(30, 2, 2))).lesson
    pauses = iter(range(200))
    progress.listener.set(lambda *_: next(pauses, None) is not None or sys.exit())
    try:
        with pytest.raises(SystemExit):
            lesson.scene()
    finally:
        progress.listener.set(None)
    assert lesson.scene().picture[0].type == "drawing"


def test_a_quick_plot_stands_in_while_seaborn_draws_for_another():
    lesson = Taught("/data?view=pairs", described(shapes.measurements(30, 2, 2))).lesson
    with plots._drawing:
        quick = lesson.scene()
        waiting = threading.Thread(target=quick.wait_for_picture)
        waiting.start()
    waiting.join()
    with plots._drawing:
        full = lesson.scene()
    assert "A quick look" in quick.picture[0].caption
    assert (full.picture[0].type, full.wait_for_picture) == ("drawing", None)
