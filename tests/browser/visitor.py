"""What a student does in WebKit or Firefox, with the pointer and the keys."""

from contextlib import contextmanager

from PIL import ImageGrab
from selenium.webdriver import ActionChains, Keys

from tests.browser.drivers import screen, until
from tests.browser.student import RUN, SETTLED, TRAVEL

WATCH = """() => {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(`${reason}`));
  console.error = (...parts) => faults.push(parts.join(" "));
  addEventListener("mousemove", (at) => {
    window.corner = [at.screenX - at.clientX, at.screenY - at.clientY];
  }, { capture: true });
}"""

FAULTS = """() => [
  ...faults.splice(0),
  ...[...document.querySelectorAll(".katex-error, [data-testid=stException]")]
    .map((node) => node.textContent),
  ...(document.body.innerText.match(/BidiComponent Error.*/g) ?? []),
]"""

FIND = """(selector, text) => [...document.querySelectorAll(selector)]
  .find((node) => node.getClientRects().length && node.textContent.includes(text))"""

REVEAL = """(node) => {
  if (typeof node === "string") node = document.querySelector(node);
  const { x, y, width, height } = node.getBoundingClientRect();
  if (y < 60 || y + height > innerHeight) node.scrollIntoView({ block: "center" });
  return [x, node.getBoundingClientRect().y, width, height];
}"""

# The middle of a thing, once it stands still and nothing covers it.
AIM = f"""async (selector, text) => {{
  const node = ({FIND})(selector, text);
  if (!node || node.closest("details")?.getAnimations().length) return null;
  const [x, y, width, height] = ({REVEAL})(node);
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const middle = [x + width / 2, y + height / 2].map(Math.round);
  const still = node.getBoundingClientRect().y === y;
  return still && node.contains(document.elementFromPoint(...middle)) && middle;
}}"""


@contextmanager
def visiting(browser, home, url):
    with screen(home) as display, browser(home, display) as driver:
        yield Visitor(driver, display, home, url).resize(1280, 720)


class Visitor:
    def __init__(self, driver, display, home, url):
        self.driver, self.display, self.home, self.url = driver, display, home, url

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def resize(self, width, height):
        def fits():
            across, down = self.run("() => [innerWidth, innerHeight]")
            outer = self.run("() => [outerWidth, outerHeight]")
            self.driver.set_window_rect(0, 0, outer[0] + width - across, outer[1] + height - down)
            return (across, down) == (width, height)

        until(fits, "Resizing")
        return self

    def open(self, link):
        self.driver.get(self.url + link)
        self.run(WATCH)
        return self.settle()

    def go(self, link):
        """Within the session, which is faster."""
        if not self.run("(url) => Boolean(window.faults) && location.origin === url", self.url):
            return self.open(link)
        with self.rerun():
            self.run(TRAVEL, link)
        return self

    def until(self, function, *arguments):
        """Wait for a script's true value, and fail as soon as anything goes wrong on the page."""

        def probe():
            found = self.run(function, *arguments)
            faults = self.run(FAULTS)
            assert not faults, faults
            return found

        return until(probe, f"{function[:80]} {arguments}")

    def settle(self):
        self.until(SETTLED)
        self.run("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        self.until(SETTLED)
        return self

    @contextmanager
    def rerun(self):
        before = self.run(RUN)
        yield
        self.until(f"(before) => ({RUN})() > before", before)
        self.settle()

    def find(self, selector, text=""):
        return self.until(FIND, selector, text)

    def spot(self, node, across=0.5, down=0.5):
        x, y, width, height = self.run(REVEAL, node)
        return round(x + across * width), round(y + down * height)

    def drag(self, *spots):
        """Press at the first spot, for as long as a finger takes, and let go at the last."""
        actions = ActionChains(self.driver, duration=0).w3c_actions
        pointer = actions.pointer_action
        pointer.move_to_location(*spots[0]).pointer_down().pause(0.08)
        for spot in spots[1:]:
            pointer.move_to_location(*spot).pause(0.05)
        pointer.pointer_up()
        actions.perform()
        return self

    def press(self, text, selector="button"):
        return self.drag(self.until(AIM, selector, text))

    def keys(self, chord, text=""):
        """Ctrl with a letter, and then some text."""
        actions = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(chord)
        actions.key_up(Keys.CONTROL).send_keys(text).perform()
        return self

    def type(self, selector, text):
        return self.press("", selector).keys("a", text)

    def upload(self, path):
        self.until("() => document.querySelector('input[type=file]')").send_keys(str(path))
        self.find(".stMain", "Classify new rows")
        return self.settle()

    def download(self, button, extension):
        """The content of the file that a button under "Download this view" gives."""
        if not self.run(FIND, "details[open] button", button):
            with self.rerun():
                self.press("Download this view", "summary")
        self.press(button)

        def whole():  # Firefox holds the name with an empty file until then
            return [path for path in self.home.glob(f"*.{extension}") if path.stat().st_size]

        (path,) = until(whole, button)
        content = path.read_bytes()
        path.unlink()
        self.resize(1280, 720)  # WebKit's list of downloads takes its room from the page
        return content

    @property
    def posterior(self):
        rows = """() => [...document.querySelectorAll("[data-testid=posterior] [data-label]")]
          .map(({ dataset }) => [dataset.label, +dataset.value])"""
        return dict(self.run(rows))

    def screenshot(self, selector):
        """From the screen, since WebKit's own screenshot hangs."""
        self.press("", "h1")  # which shows where the page is on the screen
        x, y, width, height = self.run(REVEAL, self.find(selector))
        self.settle()
        left, top = self.run("() => corner")
        box = [left + x, top + y, left + x + width, top + y + height]
        return ImageGrab.grab(xdisplay=self.display).crop(box)
