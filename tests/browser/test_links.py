"""The address holds the state: across pages, browsers and restarts."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PROJECTOR
from tests.browser.gestures import held, rows
from tests.browser.server import Server

BILL = "bill_length_mm"


def test_the_case_and_the_prior_follow_through_links_back_and_reset(regular):
    regular.go("/prior").type(BILL, "44.4").page.get_by_role("button", name="Uniform").click()
    carried, posterior = {f"x.{BILL}": "44.4", "prior": "uniform"}, regular.settle().posterior

    regular.reveal("Densities").click("Densities", "link")
    assert (regular.params, regular.posterior) == (carried, posterior)
    regular.type(BILL, "47.25")  # unlike a move, it is an entry in the history
    with regular.rerun():
        regular.page.get_by_role("link", name="Next:").click()
    assert "/prior" in regular.page.url
    expect(regular.box(BILL)).to_have_value("47.25")

    for _ in range(2):
        with regular.rerun():
            regular.page.go_back()
    assert "/densities" in regular.page.url
    assert (regular.params, regular.posterior) == (carried, posterior)

    regular.click("Reset")
    assert regular.params == {}
    expect(regular.box(BILL)).to_have_value("50")
    expect(regular.box("prior.Adelie")).to_have_value("0.4415")


def test_the_stage_follows_a_change_of_data_set(regular):
    regular.go(f"/contours?x.{BILL}=44").page.get_by_role("combobox", name="Data set").click()
    regular.click("People", "option")
    assert (regular.params, list(regular.posterior)) == ({"data": "people"}, ["female", "male"])
    expect(regular.picture).to_contain_text("Height (ft)")


@pytest.mark.usefixtures("relay")
def test_a_copied_link_shows_the_same_view_in_another_browser(regular, browser, enrol):
    regular.go("/densities?family=kde&prior=1,2,3")
    with held(regular, regular.slider(BILL)) as move:
        move(0.4)
    regular.slider(BILL).press("ArrowRight")  # the copy must wait for this
    regular.page.get_by_role("button", name="Copy link").click()
    expect(regular.page.locator(".nb-said")).to_contain_text("Link copied")
    link = regular.page.evaluate("navigator.clipboard.readText()")

    friend = enrol(browser.new_context(**PROJECTOR)).open(link.removeprefix(regular.url))
    assert friend.posterior == regular.posterior
    assert friend.takeaway.inner_text() == regular.takeaway.inner_text()


def test_presenter_mode_enlarges_the_type_and_hides_the_rest(regular):
    def size():
        return regular.page.locator(".nb-number").first.bounding_box()["height"]

    sidebar, usual = regular.go("/contours").page.get_by_test_id("stSidebar"), size()
    with regular.rerun():
        sidebar.get_by_text("Presenter mode").click()
    assert regular.params == {"present": "1"}
    assert size() > 1.15 * usual
    expect(sidebar).to_be_hidden()
    expect(regular.main).not_to_contain_text("Drag the point")
    for part in (regular.picture, regular.slider(BILL), regular.page.get_by_test_id("posterior")):
        expect(part).to_be_in_viewport(ratio=1)

    with regular.rerun():
        regular.main.get_by_text("Presenter mode").click()
    expect(sidebar).to_be_visible()


def test_a_guess_lifts_the_curtain(regular):
    posterior = regular.go("/contours?ask=1").page.get_by_test_id("posterior")
    regular.slider(BILL).press("ArrowRight")
    expect(regular.settle().page.locator(".nb-point")).to_be_visible()
    expect(regular.page.locator(".nb-regions, .nb-answer, .nb-winner")).to_have_count(0)
    assert [len(row) for row in rows(regular.table)] == [3] * 3  # the prior and two likelihoods
    expect(regular.table.locator("tfoot")).to_be_hidden()
    regular.main.get_by_text("Gentoo", exact=True).first.click()
    regular.click("Commit")
    expect(regular.main).to_contain_text("You guessed Gentoo")
    expect(posterior).to_be_visible()
    expect(regular.page.locator(".nb-regions")).to_be_visible()


def test_a_cold_server_takes_a_deep_link_and_a_restart_loses_nothing(enrol, projector, tmp_path):
    with Server(tmp_path / "log") as server:
        student = enrol(projector, server.url).open("/contours?prior=uniform")
        expect(student.page.get_by_role("link", name="Densities")).to_have_count(1)
        # R's log-likelihoods, −13.8483, −5.0759 and −11.0133, normalised.
        assert student.posterior["Chinstrap"] == pytest.approx(0.99721, abs=1e-5)
        assert student.faults == []

        app = student.page.get_by_test_id("stApp")
        server.stop()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        student.slider(BILL).evaluate(
            "slider => { slider.value = 44; slider.dispatchEvent(new Event('input')) }"
        )
        moved = student.posterior
        assert moved["Chinstrap"] < 0.9

        server.start()
        expect(student.takeaway).to_contain_text("bill length 44 mm")
        assert "/contours" in student.settle().page.url
        assert student.params == {"prior": "uniform", f"x.{BILL}": "44"}
        assert student.posterior == moved
        student.page.goto("about:blank")
    # The browser rightly complains of each attempt to reach a server that is down.
    student.faults[:] = [fault for fault in student.faults if not fault.startswith("Console")]
