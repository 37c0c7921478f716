"""A lesson is a function of a data set and a view."""

import re
import subprocess
import sys
from contextlib import suppress
from itertools import product

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.export.code import bayes_script, scripts
from nbviz.lessons.shared.lesson import FigureDownloads, Unfinished, Unsuited, Working
from nbviz.stage.payload import pack
from nbviz.stage.view import View
from tests.classroom.rooms import described
from tests.lessons.reading import Taught, offered
from tests.pages.junk import NOT_A_NUMBER, junk_mixes, keys_read
from tests.pages.links import SAMPLES
from tests.pages.uploads import AWKWARD, as_csv
from tests.pages.views import DATA_SETS, ROOT, VIEWS, having
from tests.sweeps import some

BILL = "x.bill_length_mm"


@pytest.mark.slow
def test_every_lesson_runs_where_streamlit_cannot_be_imported():
    code = """
import sys
sys.modules["streamlit"] = None
from tests.lessons.reading import Taught
from tests.pages.views import VIEWS
print(*(bool(Taught(link).scene["picture"]) for link in VIEWS if "/data?" not in link))
"""
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert set(ran.stdout.split()) == {"True"}, ran.stderr


@pytest.mark.parametrize(("name", "link"), some(product(sorted(DATA_SETS), VIEWS), 3))
def test_a_view_teaches_or_says_which_data_sets_suit_it(name, link):
    if name not in VIEWS[link]:
        with pytest.raises(Unsuited) as need:
            Taught(having(link, f"data={name}"))
        assert {other for other in DATA_SETS if need.value.suits(bundled(other))} == VIEWS[link]
        return

    taught = Taught(having(link, f"data={name}"))
    assert all(panel["alt"] for panel in taught.pictures)
    assert taught.problems == []
    assert taught.takeaway.endswith(".")
    assert taught.lesson.question.answer(None).endswith(".")
    if name != "penguins":
        captions = [item for item in offered(taught.lesson.options) if isinstance(item, str)]
        assert not re.search(r"(?i)(this|test|\d) penguin", "\n".join([taught.text, *captions]))
    (worked,) = [b for b in taught.blocks if isinstance(b, Working | FigureDownloads)]
    if isinstance(worked, Working):
        code = scripts(worked.recipe()) if worked.recipe else [bayes_script(worked.explanation)]
        assert worked.steps
        assert all(script.write or script.why_not for script in code)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_holds_up_on_an_awkward_table(name):
    data = described(as_csv(AWKWARD[name]))
    for link in some(VIEWS, [*AWKWARD].index(name)):
        try:
            taught = Taught(link, data)
        except Unsuited:
            assert VIEWS[link] != DATA_SETS, link
            continue
        assert taught.pictures, link
        assert taught.view.ignored == {}, link
        assert taught.takeaway, link
        assert not any(word in taught.takeaway for word in ("nan", "inf ", "undefined")), link


@pytest.mark.parametrize("link", some(link for link in [*VIEWS, *SAMPLES] if "drawing" not in link))
def test_no_mix_of_values_raises(link):
    with keys_read() as keys:
        assert Taught(link).pictures
    for mixed, has_free_text in junk_mixes(link, keys, 4):
        with suppress(Unsuited, Unfinished):
            taught = Taught(mixed)
            assert taught.pictures, mixed
            assert has_free_text or not NOT_A_NUMBER.search(taught.takeaway), mixed


def test_one_view_does_not_reach_into_another():
    short, usual = Taught(f"/contours?{BILL}=39"), Taught("/contours")
    assert "Adelie" in short.lesson.question.answer(None)
    assert "Chinstrap, at 99.49%" in usual.takeaway
    assert pack(short.lesson.scene()).values()["values"][BILL] == 39


def test_a_view_says_what_it_could_not_use():
    taught = Taught(f"/densities?family=flat&{BILL}=long&view=weighted")
    assert set(taught.view.ignored) == {"family", BILL}
    assert taught.view.query == {"view": ["weighted"]}
    assert "60.01%" in taught.takeaway


def test_a_scene_covers_its_stops_and_no_other_typed_value():
    payload = pack(Taught("/densities").lesson.scene())
    assert payload.read(View(f"{BILL}=44.4")).covers_the_values()
    assert not payload.read(View(f"{BILL}=44.44")).covers_the_values()
