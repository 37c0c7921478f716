"""One server and one Chromium for all the browser tests.

Ask for `student`, a new tab on a projector-sized screen, or `phone`. Loading the app takes seconds,
so tests that leave nothing behind in the session share the tab `regular`. A test fails if its tab
had a console, page or KaTeX error, or made a request that leaves loopback. Tabs reach the
server through a relay that adds 60 ms each way, since loopback alone hides lost edits.
"""

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness.relay import Relay
from tests.browser import chromium
from tests.browser.server import HOST, Server
from tests.browser.student import Student
from tests.needs import missing

OFFLINE = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            missing("No Chromium or Chrome was found. Install one, or set NBVIZ_BROWSER.")
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "log") as running:
        yield running


@pytest.fixture(scope="session")
def relay(server):
    with Relay(server.port) as running:
        yield running


@pytest.fixture(scope="session")
def projector(browser):
    """Contexts are shared, so that Streamlit's scripts are fetched and compiled once."""
    return browser.new_context(**PROJECTOR, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture(scope="session")
def handset(browser):
    return browser.new_context(**PHONE)


@pytest.fixture
def enrol(relay):
    """Makes a tab in a context, on the shared server unless another's address is given."""
    tabs = []

    def make(context, url=relay.url):
        tabs.append(Student(context, url))
        return tabs[-1]

    yield make
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.page.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def student(enrol, projector):
    return enrol(projector)


@pytest.fixture
def phone(enrol, handset):
    return enrol(handset)


@pytest.fixture(scope="session")
def lasting_tab(projector, relay):
    return Student(projector, relay.url)


@pytest.fixture
def regular(lasting_tab):
    yield lasting_tab
    lasting_tab.page.mouse.up()
    faults, lasting_tab.faults = lasting_tab.faults, []
    assert not faults, "\n".join(faults)
