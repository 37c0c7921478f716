"""Each view as a page. tests/lessons/test_functions.py runs them all on every data set."""

import re

import pytest

from nbviz.app import mount
from nbviz.app.routes import ROUTES
from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.pages.views import DATA_SETS, VIEWS, having
from tests.pages.visit import ROOT, visit
from tests.sweeps import some


def in_turn(names, link):
    """One of `names`, so that the views between them use all."""
    return sorted(names)[[*VIEWS].index(link) % len(names)]


@pytest.mark.parametrize("link", some(link for link in VIEWS if VIEWS[link] != DATA_SETS))
def test_a_view_offers_the_data_sets_that_suit_it(link):
    page = visit(having(link, f"data={in_turn(DATA_SETS - VIEWS[link], link)}"))
    assert "This needs" in page.said("info")[0]
    offers = {label for label in page.buttons if label.startswith("Use ")}
    assert offers == {f"Use {name.capitalize()}" for name in VIEWS[link]}
    assert page.click("Use People").params["data"] == "people"
    assert page.notices == page.said("error") == []
    assert page.takeaway.endswith(".")


@pytest.mark.parametrize("link", some(VIEWS, 3))
def test_a_view_teaches(link):
    data = in_turn(VIEWS[link], link)
    page = visit(having(link, f"data={data}"))
    assert page.notices == page.said("error") == []
    assert page.takeaway.endswith(".")
    assert all(panel["alt"] for scene in page.scenes for panel in scene["picture"])
    if data != "penguins":
        assert not re.search(r"(?i)(this|test|\d) penguin", page.text)
    assert "saveFigure" in page.unfold("Download this view").tools


@pytest.mark.parametrize("link", ["/independence?view=correlation", "/classify?view=software"])
def test_taking_the_offer_stays_on_the_view(link):
    page = visit(having(link, "data=football")).click("Use Penguins")
    assert page.takeaway == visit(link).takeaway


def test_the_arithmetic_is_sent_only_once_it_is_unfolded():
    page = visit("/densities")
    assert "Start from the prior" not in page.text
    assert "Start from the prior" in page.unfold(ARITHMETIC).text


def test_every_script_is_a_route_in_the_sidebar():
    scripts = {path.stem for path in (ROOT / "pages").glob("*.py")}
    assert scripts == set(ROUTES) - {""}
    assert sorted(re.findall('href="(?:./)?(.*?)"', visit("/prior").pages)) == sorted(ROUTES)


def test_an_option_writes_the_address_and_its_default_clears_it():
    page = visit("/densities").set("family", "kde")
    assert page.params == {"as.bill_length_mm": "kde"}
    assert "60.33%" in page.takeaway
    assert page.set("family", "gaussian").params == {"as.bill_length_mm": "gaussian"}


def test_the_two_axes_are_never_the_same_measurement():
    page = visit("/contours?up=body_mass_g").set("across", "body_mass_g")
    assert page.params == {"across": "body_mass_g"}
    assert page.notices == []


def test_reset_keeps_the_data_set_and_the_modes():
    page = visit("/prior?data=people&x.height_ft=5&prior=1,3&by=foot_in&present=1")
    assert page.click("Reset").params == {"data": "people", "present": "1"}


def test_a_link_to_an_upload_says_that_the_table_does_not_travel():
    page = visit("/contours?data=yours")
    assert "does not travel" in page.tools["page"]["caveat"]
    assert page.scenes == []
    assert page.params == {"data": "yours"}


def test_a_view_is_packed_once_for_all_who_open_it_and_apart_from_any_other(monkeypatch):
    packed, pack = [], mount.pack
    monkeypatch.setattr(mount, "pack", lambda *a, **k: packed.append(a) or pack(*a, **k))
    link = "/contours?x.bill_length_mm=41.234"
    first, second = visit(link), visit(link)
    assert (len(packed), first.scene) == (1, second.scene)
    asking = visit(f"{link}&ask=1")
    hidden, shown = asking.scene, asking.click("Skip").scene
    assert (shown, hidden != shown) == (first.scene, True)
    assert visit(f"{link}5").scene != shown
