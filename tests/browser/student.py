"""One browser tab: what a student does in it, and a record of all that goes wrong there."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.browser.server import HOST

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

# On a deep link Streamlit first looks for its server under the page's own path.
PROBE = re.compile(r"/\w+/_stcore/(health|host-config)$")

# The stamp of the last run to reach the page. A fragment's run shows only on the stage.
RUN = """() => Math.max(
  ...[...document.querySelectorAll("[data-sent-run], [data-run]")]
    .map(({ dataset }) => dataset.sentRun ?? dataset.run),
)"""

TRAVEL = """(link) => {
  history.pushState({}, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector(".stMain").scrollTo(0, 0);
}"""

SETTLED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const drawn = (selector, part) => all(selector).every((node) => node.querySelector(part));
  const [run] = all("[data-sent-run]");
  const shown = ({ dataset }) => all(`[data-scene="${dataset.sentScene}"]`).length;
  const current = ({ dataset }) => +dataset.run >= +run.dataset.sentRun;
  return run && all("[data-test-script-state=notRunning] h1").length
    && !all(".nb-waiting, .nb-sending, [data-stale=true]").length
    && !all(":is(.stMain, [data-testid=stPopoverBody], .stDialog) [data-testid=stSkeleton]").length
    && !all(".stMain .language-math").length
    && drawn("[class*=st-key-scene-]", ".nb-panel")
    && all("[data-sent-scene]").every(shown)
    && (!all("[class*=st-key-values-]").length || all("[data-run]").some(current))
    && drawn("[class*=st-key-tool-]", ".nb-tool")
    && drawn(".nb-backdrop", ".xtick, .nb-preview .main-svg");
}"""

# After an input, Chromium counts no time as idle until it has drawn a frame, so this asks for one.
IDLE = """() => new Promise((resolve) =>
  requestAnimationFrame(() => requestIdleCallback(resolve, { timeout: 5000 })))"""

# Whether nothing is moving. An animation that has an end is taken straight to it.
STILL = """() => {
  const running = document.getAnimations().filter(({ playState }) => playState === "running");
  for (const one of running) if (one.effect.getComputedTiming().endTime < Infinity) one.finish();
  return !running.length;
}"""


class Student:
    """`page` is Playwright's, for anything not offered here."""

    def __init__(self, context, url):
        self.url, self.faults, self.frames_sent = url, [], 0
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._on_console)
        page.on(
            "pageerror", lambda error: self.faults.append(f"Page error: {error.stack or error}")
        )
        page.on("request", lambda request: self._on_request(request.url))
        page.on("websocket", self._on_socket)
        self.main = page.get_by_test_id("stMain")
        self.picture = page.get_by_test_id("picture")
        self.takeaway = page.locator(".nb-takeaway")
        self.table = page.get_by_role("group", name="Bayes table")

    def _on_console(self, message):
        source = message.location["url"]
        if message.type == "error" and not PROBE.search(source):
            self.faults.append(f"Console error: {message.text} ({source})")

    def _on_request(self, url):
        if not url.startswith(("data:", "blob:")) and urlsplit(url).hostname != HOST:
            self.faults.append(f"Outside request: {url}")

    def _on_socket(self, socket):
        def count(_):
            self.frames_sent += 1

        self._on_request(socket.url)
        socket.on("framesent", count)

    def open(self, link):
        """Load "/contours?x.bill_length_mm=45" afresh, in a new session."""
        self.page.goto(self.url + link)
        return self.settle()

    def go(self, link):
        """As Back and Forward do, within the session. It is five times as fast as `open`."""
        if self.page.url == "about:blank":
            return self.open(link)
        with self.rerun():
            self.page.evaluate(TRAVEL, link)
        return self

    def visit(self, link):
        """As `go`, but from another page, so that no fold, draft or guess is left from before."""
        here = urlsplit(self.page.url).path
        if here == urlsplit(link).path:
            self.go("/classroom" if here == "/your_data" else "/your_data")
        return self.go(link)

    def settle(self):
        """Wait until Python has caught up and everything is drawn."""
        self.page.bring_to_front()  # a tab behind another is drawn only about once a second
        self.page.wait_for_function(SETTLED)
        # React tells the components after it has painted, and they may then draw afresh.
        self.page.evaluate(IDLE)
        self.page.wait_for_function(SETTLED)
        broken = self.page.locator(".katex-error, [data-testid=stException]")
        self.faults += [f"On the page: {text}" for text in broken.all_text_contents()]
        return self

    @contextmanager
    def rerun(self):
        """Around a use of one of Streamlit's own widgets or links: wait for the run it starts."""
        # A link first makes sure that every edit has arrived, which is a run too.
        self.page.evaluate(f"(window.onpopstate = () => {{ window.before = ({RUN})() }})()")
        yield
        self.page.wait_for_function(
            f"!document.querySelector('.nb-leaving') && ({RUN})() > window.before"
        )
        self.settle()

    def click(self, name, role="button"):
        """One of Streamlit's own buttons or links."""
        with self.rerun():
            self.press(name, role)
        return self

    def press(self, name, role="button"):
        """As long as a finger takes, and without waiting for what follows."""
        self.page.get_by_role(role, name=name, exact=True).click(delay=80)
        return self

    def reveal(self, title):
        """Open the sidebar's section that holds a page's link."""
        link = self.page.get_by_role("link", name=title, exact=True, include_hidden=True)
        section = self.page.get_by_test_id("stSidebar").locator("details", has=link)
        if section.count() and section.get_attribute("open") is None:
            section.locator("summary").click()
        self.page.wait_for_function(STILL)
        return self

    def unfold(self, title=ARITHMETIC):
        """One of the folds that Python fills only once it is open, if the page has it."""
        fold = self.main.locator("details", has_text=title)
        if fold.count() and fold.get_attribute("open") is None:
            with self.rerun():
                fold.locator("summary").click()
        elif fold.count():
            self.scroll_to(fold)
        return self

    def scroll_to(self, element):
        """What a move has outdated is fetched once it can be seen."""
        element.evaluate("node => node.scrollIntoView({ block: 'center' })")
        self.page.evaluate(IDLE)
        return self.settle()

    def copy_link(self):
        """Once the link is copied every edit has arrived, so this is also a way to wait."""
        self.press("Copy link")
        expect(self.page.locator(".nb-said")).to_contain_text("Link copied")
        return self.settle().page.evaluate("navigator.clipboard.readText()")

    def slider(self, name):
        return self.page.locator(f'input[type=range][name="{name}"]')

    def box(self, name):
        """The box for a slider's exact value."""
        return self.slider(name).locator("..").locator("input[type=text]")

    def type(self, name, text):
        self.box(name).fill(text)
        self.box(name).press("Enter")
        return self.settle()

    @property
    def posterior(self):
        """Unrounded, by class."""
        rows = self.page.get_by_test_id("posterior").locator("[data-label]")
        return dict(rows.evaluate_all("rows => rows.map(({dataset: d}) => [d.label, +d.value])"))

    @property
    def params(self):
        query = self.page.evaluate("location.search").removeprefix("?")
        return dict(parse_qsl(query, keep_blank_values=True))

    def download(self, button):
        """The path of the file that a button gives."""
        with self.page.expect_download() as started:
            self.press(button)
        return started.value.path()
