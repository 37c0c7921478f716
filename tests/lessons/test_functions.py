"""A lesson is a function of a data set and a view."""

import subprocess
import sys

import pytest

from nbviz.lessons.shared.lesson import Unsuited
from nbviz.stage.payload import pack
from nbviz.stage.view import View
from tests.lessons.reading import Taught
from tests.pages.views import DATA_SETS, ROOT, VIEWS, having

BILL = "x.bill_length_mm"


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


@pytest.mark.parametrize("link", VIEWS)
def test_a_lesson_says_which_data_sets_suit_it(link):
    for name in DATA_SETS - VIEWS[link]:
        with pytest.raises(Unsuited):
            Taught(having(link, f"data={name}"))
    for name in VIEWS[link]:
        lesson = Taught(having(link, f"data={name}")).lesson
        assert lesson.question.answer(None).endswith(".")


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
