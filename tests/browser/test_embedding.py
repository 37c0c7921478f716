"""The snippet of docs/hosting.md, in a course page on another site."""

import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.conftest import OFFLINE, PROJECTOR
from tests.browser.server import HOST, Server
from tests.browser.student import SETTLED, Student
from tests.browser.test_uploads import drop
from tests.pages.uploads import FRUIT
from tests.pages.visit import ROOT

HOSTING = (ROOT / "docs/hosting.md").read_text()
SNIPPET = re.search(r"<iframe.*</iframe>", HOSTING, re.DOTALL)[0]
EMBEDDING = {"embed": ["true"], "embed_options": ["light_theme"]}
OTHER_SITE = "localhost"


class CoursePage(BaseHTTPRequestHandler):
    """It shows the HTML that follows the question mark."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(unquote(urlsplit(self.path).query).encode())


@contextmanager
def course_site():
    with ThreadingHTTPServer((HOST, 0), CoursePage) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


class Framed(Student):
    """`page` is the frame, and `tab` is the course page around it."""

    def __init__(self, context, url, course):
        self.course = course
        super().__init__(context, url)
        self.tab = self.page
        self.load()

    def _on_request(self, url):
        if urlsplit(url).netloc != urlsplit(self.course).netloc:
            super()._on_request(url)

    def load(self):
        self.tab.goto(self.course)
        self.page = self.tab.query_selector("iframe").content_frame()
        self.main = self.page.get_by_test_id("stMain")
        self.ways_out = self.page.get_by_role("link", name="open this view in its own tab")
        return self.settle()

    def settle(self):
        """Another site's frame is seldom told that it is idle, so this waits for a paint."""
        self.page.wait_for_function(SETTLED)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.page.wait_for_function(SETTLED)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    def is_at(self, route):
        address = urlsplit(self.page.evaluate("location.href"))
        query = parse_qs(address.query)
        assert (address.path, {key: query.get(key) for key in EMBEDDING}) == (route, EMBEDDING)
        expect(self.page.get_by_test_id("stMainMenu")).to_have_count(0)
        return self

    def copy_link(self):
        """As the course page gets it, by pasting."""
        expect(self.press("Copy link").page.locator(".nb-said")).to_contain_text("Link copied")
        box = self.tab.locator("input")
        box.press("ControlOrMeta+v")
        return box.input_value()


def course_page(host, port, link, snippet=SNIPPET):
    """`link` is the app's, up to where the snippet's parameters begin."""
    html = snippet.replace("https://nbviz.example.edu/contours?", link)
    return f"http://{host}:{port}/?{quote(html + '<input>')}"


@pytest.fixture(scope="module")
def campus(browser, tmp_path_factory):
    """A Chromium that finds the other site. Its profile lets that site's frames store things."""
    path = chromium.find(SimpleNamespace(chromium=browser.browser_type))
    flags = [*OFFLINE[:-1], f"{OFFLINE[-1]}, EXCLUDE {OTHER_SITE}"]
    launch, profile = browser.browser_type.launch_persistent_context, tmp_path_factory.mktemp("p")
    (profile / "Default").mkdir()
    (profile / "Default/Preferences").write_text('{"profile": {"cookie_controls_mode": 0}}')
    context = launch(profile, executable_path=path, args=flags, **PROJECTOR)
    with course_site() as port, context:
        yield context, port


@pytest.fixture
def embed(campus, server):
    (context, port), frames = campus, []

    def make(route, host=OTHER_SITE, url=server.url, snippet=SNIPPET):
        frames.append(Framed(context, url, course_page(host, port, url + route, snippet)))
        return frames[-1]

    yield make
    faults = [fault for frame in frames for fault in frame.faults]
    for tab in context.pages[1:]:
        tab.close()
    context.clear_cookies()
    assert not faults, "\n".join(faults)


def test_it_stays_embedded_through_the_lessons_the_tour_and_the_course(embed):
    student = embed("/bayes_rule?prior=uniform&").is_at("/bayes_rule")
    with student.rerun():
        student.page.locator(".st-key-links-onward a").click()
    assert student.is_at("/data").copy_link() == f"{student.url}/data?prior=uniform"
    student.page.get_by_label("Data set").click()
    student.click("Titanic", "option").is_at("/data")
    student.click("Reset").is_at("/data").click("Home", "link").is_at("/")
    with student.rerun():
        student.page.evaluate("history.back()")
    student.is_at("/data").click("Guided tour").click("Next", "link").is_at("/bayes_rule")
    student.click("Home", "link").click("Start here").click("Next", "link").is_at("/bayes_rule")
    step = student.click("Reset").is_at("/bayes_rule").params["step"]
    with student.click("Home", "link").rerun():
        student.page.get_by_role("link", name="Continue").click()
    assert student.is_at("/bayes_rule").params["step"] == step


def test_it_stays_embedded_in_a_class_whose_file_needs_its_own_tab(embed):
    lecturer = embed("/classroom?")
    lecturer.main.get_by_text("Or load a class file").click()
    expect(lecturer.ways_out).to_be_visible()
    code = lecturer.click("Start a class").is_at("/classroom").params["class"]
    expect(lecturer.page.get_by_test_id("join-link")).to_have_text(f"{lecturer.url}/?class={code}")
    lecturer.press("Copy a tour’s steps").click("1. Bayes’ rule, and one feature")
    with lecturer.go(f"/classroom?{urlencode(EMBEDDING, doseq=True)}").rerun():
        lecturer.page.get_by_label("Your classes").get_by_role("link", name=code).click()
    expect(lecturer.is_at("/classroom").main).to_contain_text("Students follow me")

    lecturer.page.evaluate("localStorage.clear()")
    student = lecturer.load()
    student.page.get_by_label("The code on the lecturer’s screen").fill(code)
    student.click("Join").is_at("/").click("Go to the first step", "link").is_at("/")
    expect(student.main).to_contain_text("Step 1 of")


def test_another_site_offers_a_tab_for_files_and_keeps_pasted_cells(embed):
    student = embed("/your_data?")
    expect(student.ways_out).to_be_visible()
    student.press("Or paste cells").page.get_by_label("Cells from").fill(FRUIT.decode())
    student.press("Use these cells")
    expect(student.main).to_contain_text("Classify new rows")
    expect(student.ways_out).to_have_count(2)
    expect(student.page.get_by_test_id("stFileUploader").filter(visible=True)).to_have_count(0)
    expect(student.settle().main).to_contain_text("Pasted cells has")
    student.page.wait_for_function("Object.keys(sessionStorage).some((k) => /^nbviz.tab/.test(k))")

    student.load().press("Use Pasted cells")
    expect(student.main).to_contain_text("Pasted cells has")
    with student.settle().tab.context.expect_page() as opened:
        student.ways_out.last.click()
    tab = opened.value
    tab.wait_for_url(f"{student.url}/your_data?data=yours")
    drop(SimpleNamespace(page=tab), FRUIT)
    expect(tab.get_by_test_id("stMain")).to_contain_text("mine.csv has")


def uploads_unhindered(student):
    expect(student.page.get_by_test_id("stFileUploader")).to_be_visible()
    expect(student.ways_out).to_have_count(0)
    drop(student, FRUIT)
    expect(student.main).to_contain_text("Classify new rows")
    return student.settle().is_at("/your_data")


def test_the_same_site_may_upload(embed):
    uploads_unhindered(embed("/your_data?", host=HOST))


def test_a_link_is_copied_where_the_frame_was_not_given_the_clipboard(embed):
    student = embed("/classroom?", snippet=SNIPPET.replace("clipboard-write", ""))
    assert student.copy_link() == f"{student.url}/classroom"
    assert "permissions policy" in student.faults.pop().lower()


def test_another_site_may_upload_and_download_with_the_flags_of_the_docs(embed, tmp_path):
    """Chromium takes a Secure cookie from loopback, as it does over HTTPS."""
    flags = re.search("nbviz (--server.xsrf.*)", HOSTING)[1].split()
    with Server(tmp_path / "log", flags=flags) as server:
        student = uploads_unhindered(embed("/your_data?", url=server.url))
        drop(student, FRUIT, zone=1)
        with student.tab.expect_download() as started:
            student.press("Download the predictions (CSV)")
        assert "P(lemon)" in started.value.path().read_text()
        student.tab.close()
