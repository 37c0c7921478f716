"""A plot's labels are whole, apart, and out of reach of whatever moves on it."""

import pytest

from tests.browser.layout import CUT, check_labels
from tests.figures.test_figures import PLOTTED
from tests.pages.views import VIEWS, having

LINKS = [*PLOTTED, "/densities?by=body_mass_g&view=weighted", "/contours?data=people"]


@pytest.mark.parametrize("link", [link for link in LINKS if link not in VIEWS])
@pytest.mark.parametrize("screen", ["regular", "phone"])
def test_beyond_those_of_every_view(request, screen, link):
    check_labels(request.getfixturevalue(screen).go(link).page)


def test_in_large_type(student, subtests):
    student.open("/prior").page.add_style_tag(content="html:root { font-size: 22px !important }")
    for link in LINKS:
        with subtests.test(link):
            check_labels(student.go(having(link, "present=1")).page)


@pytest.mark.parametrize("flipper", [100, 300])
def test_a_point_off_the_map_says_so_in_full(regular, flipper):
    page = regular.go(f"/independence?x.flipper_length_mm={flipper}&x.bill_length_mm=99").page
    assert page.locator(".nb-off-map").all_text_contents() == ["Off the map"] * 2
    assert page.evaluate(CUT) == []


def test_each_live_curve_carries_its_class_s_marker(regular):
    badges = regular.go("/densities?x.bill_length_mm=").page.locator(".nb-badge")
    corners = [badge.get_attribute("d").count(",") for badge in badges.all()]
    assert corners == [12, 4, 3] * 2
