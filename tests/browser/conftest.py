"""One server and one Chromium for each worker.

Loading the app takes seconds, so the tests of a file share a tab: `regular`, on a projector-sized
screen, or `phone`. A test that would leave something behind in the session or the tab asks for a
new one: `student` or `new_phone`. No tab or storage outlasts its file, so files may run in any
order. A test fails if its tab had a console, page or KaTeX error, or made a request that leaves
loopback.

Loopback hides lost edits. So a test of a race uses `relay`, and its tabs then reach the server with
60 ms added each way.
"""

from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.harness.relay import Relay
from tests.browser import chromium
from tests.browser.server import HOST, Server
from tests.browser.student import Student
from tests.needs import missing

OFFLINE = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
# Chromium loads its address bar's popups for each window, which costs half as much as the app.
# This replaces Playwright's own list, so the second line repeats what matters of that.
LEAN = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,MediaRouter,PaintHolding"
)
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def launched():
    with sync_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            missing("No Chromium or Chrome was found. Install one, or set NBVIZ_BROWSER.")
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, LEAN])


@pytest.fixture(scope="module")
def browser(launched):
    yield launched
    for context in launched.contexts:
        context.close()


@pytest.fixture(scope="session")
def server(launched, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "log") as running:
        yield running


@pytest.fixture(scope="session")
def relay(server):
    with Relay(server.port) as running:
        yield running


@pytest.fixture
def url(request, server):
    return request.getfixturevalue("relay").url if "relay" in request.fixturenames else server.url


@pytest.fixture(scope="module")
def projector(browser):
    return browser.new_context(**PROJECTOR, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture(scope="module")
def handset(browser):
    return browser.new_context(**PHONE)


@pytest.fixture
def enrol(url):
    """Makes a tab in a context, on the shared server unless another's address is given."""
    tabs = []

    def make(context, url=url):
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
def new_phone(enrol, handset):
    return enrol(handset)


@pytest.fixture(scope="module")
def shared_tab():
    return cache(Student)


def lend(tab):
    tab.page.bring_to_front()
    yield tab
    tab.page.mouse.up()
    tab.page.mouse.move(0, 0)
    if tab.page.url != "about:blank":
        tab.settle()  # or the next test could take this one's last run for its own
    faults, tab.faults = tab.faults, []
    assert not faults, "\n".join(faults)


@pytest.fixture
def regular(shared_tab, projector, url):
    yield from lend(shared_tab(projector, url))


@pytest.fixture
def phone(shared_tab, handset, url):
    yield from lend(shared_tab(handset, url))
