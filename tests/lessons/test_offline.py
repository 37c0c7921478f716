"""A view saved as one file: how large it is, and that it tells the truth about the user's rows."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from nbviz.datasets.bundled import bundled
from nbviz.lessons.shared.lesson import FigureDownloads, Working
from nbviz.publish.site import offline_page
from tests.classroom.rooms import described
from tests.lessons.reading import Taught
from tests.pages.uploads import as_csv
from tests.pages.views import VIEWS
from tests.publish.reading import unpacked
from tests.sweeps import some

RANDOM = np.random.default_rng(1)
OWN = pd.DataFrame({name: RANDOM.normal(50, 9, 60).round(3) for name in "ab"})
OWN["kind"] = ["x", "y", "z"] * 20
DATA = described(as_csv(OWN))


def scene_in(page):
    return unpacked(re.search(r'"file": "([^"]+)"', page)[1])


@pytest.mark.parametrize("link", some(VIEWS, 3))
def test_every_view_is_offered_is_under_3_mb_and_names_no_other_address(link):
    taught = Taught(link)
    assert sum(isinstance(block, Working | FigureDownloads) for block in taught.blocks) == 1
    page = offline_page(taught.lesson, bundled("penguins"), "A view")
    assert len(page.encode()) < 3e6
    assert not re.search(r"https?://|(src|href)=(?!.data:)", re.sub(r"base64,[^\"\\]+", "", page))
    (view,) = json.loads(scene_in(page))["views"]
    assert view["message"]["words"][0] == ["takeaway", taught.lesson.takeaway]


@pytest.mark.parametrize("link", some(VIEWS, 4))
def test_it_says_whether_it_holds_the_users_rows(link):
    page = offline_page(Taught(link, DATA).lesson, DATA, "A view")
    scene = scene_in(page)
    numbers = {*re.findall(r"(?<![\d.])\d\d\.\d{3}(?!\d)", scene)}
    holds = max(len(numbers & {*map(str, OWN[name])}) for name in "ab") > 10
    # In these the rows are places in seaborn's picture, or posteriors.
    holds |= link.startswith(("/data?view", "/confusion_matrix?view=threshold"))
    assert ("It holds rows of orchard.csv" in page) == holds
    assert ("It does not hold the rows" in page) != holds


def lengths(part):
    inner = [*part.values()] if isinstance(part, dict) else part if isinstance(part, list) else []
    return {len(inner)}.union(*map(lengths, inner[:20]))


@pytest.mark.parametrize("link", some(VIEWS, 5))
def test_a_scene_with_a_number_for_each_row_says_so(link):
    table = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (337, 2)), columns=[*"ab"])
    taught = Taught(link, described(as_csv(table.assign(kind=["x"] * 113 + ["y"] * 224))))
    one_each = {rows + ends for rows in (337, 113, 224) for ends in range(3)}
    assert taught.lesson.scene().shows_rows or not lengths(taught.scene) & one_each


@pytest.mark.parametrize("link", ["/digits", "/digits?view=dreams"])
@pytest.mark.parametrize("data", [DATA, bundled("penguins")], ids=["upload", "penguins"])
def test_the_digits_keep_their_credit(link, data):
    assert "Alpaydin and Kaynak" in offline_page(Taught(link, data).lesson, data, "Digits")
