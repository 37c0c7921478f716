"""A full class, a server that restarts, and files that do not arrive."""

import asyncio
import threading

import pytest
from playwright.sync_api import expect

from benchmarks.harness import crowd
from nbviz import practice
from nbviz.datasets.bundled import bundled
from tests.browser.conftest import PROJECTOR
from tests.browser.server import Server


def forgive_the_console(student):
    """The browser rightly complains there of each request that fails."""
    student.faults[:] = [fault for fault in student.faults if not fault.startswith("Console")]


@pytest.mark.usefixtures("relay")
def test_every_download_arrives_while_thirty_others_move(student, server):
    done, moving, waits = threading.Event(), threading.Event(), []

    async def play():
        async with crowd.crowd(server, 30) as others:
            await crowd.open_together(others, "contours")
            moving.set()
            waits.extend(await crowd.keep_moving(others, 300, until=done.is_set))

    student.open("/densities").main.get_by_text("Download this view").click()
    classmates = threading.Thread(target=lambda: asyncio.run(play()))
    classmates.start()
    try:
        assert moving.wait(180)
        for bill in range(30, 58):
            student.box("bill_length_mm").fill(str(bill))
            assert f"f({bill} " in student.download("Working as Markdown").read_text("utf-8")
    finally:
        done.set()
        classmates.join()
    assert len(waits) > 60


def test_practice_and_homework_carry_on_after_a_restart(enrol, projector, tmp_path):
    answer = practice.question(bundled("penguins"), "joint_table", 7).answer_text
    with Server(tmp_path / "log") as server:
        student = enrol(projector, server.url).open("/practice?topic=joint_table&q=7")
        student.page.get_by_label("Your answer").fill(answer)
        lecturer = enrol(projector, server.url).open("/practice?view=homework&sheets=1&seed=918273")
        lecturer.page.wait_for_url(lambda url: "seed" not in url)
        server.stop()
        for tab in (student, lecturer):
            app = tab.page.get_by_test_id("stApp")
            expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        server.start()

        assert "918273" in lecturer.download("Worked keys (HTML)").read_text(encoding="utf-8")
        student.page.bring_to_front()
        expect(student.press("Check").main).to_contain_text("The working")
        expect(student.page.get_by_label("Your answer")).to_have_value(answer)
        for tab in (student, lecturer):
            tab.page.goto("about:blank")
            forgive_the_console(tab)


@pytest.mark.parametrize("nth", [0, 1], ids=["our modules", "plotly.js"])
@pytest.mark.parametrize("failure", ["dropped", "404"])
def test_a_file_that_does_not_arrive_is_mentioned_and_fetched_again(enrol, browser, nth, failure):
    student, files, held = enrol(browser.new_context(**PROJECTOR)), [], []

    def intercept(route):
        if route.request.url not in files:
            files.append(route.request.url)
        held.append(route) if files.index(route.request.url) == nth else route.continue_()

    def next_try():
        while not held:
            student.page.wait_for_timeout(50)
        return held.pop()

    student.page.route("**/*.gz", intercept)
    student.page.goto(f"{student.url}/contours")
    expect(student.main.get_by_text("Loading the picture…")).to_be_visible()
    for _ in range(2):  # the first may be the page's own request, ahead of need
        next_try().abort() if failure == "dropped" else next_try().fulfill(status=404)
    expect(student.main.get_by_text("The picture did not arrive")).to_be_visible()
    next_try().continue_()
    assert student.settle().posterior["Chinstrap"] == pytest.approx(0.9949, abs=1e-4)
    expect(student.main).not_to_contain_text("The picture")
    forgive_the_console(student)
