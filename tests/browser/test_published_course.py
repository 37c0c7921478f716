"""The whole published course, taken in three browsers, with each number beside the app's."""

from contextlib import contextmanager

import pytest

from benchmarks.harness.files import hosted
from nbviz.classroom.steps import COURSE, TOUR, VIEWS, path
from nbviz.publish import site
from tests.browser.conftest import PROJECTOR
from tests.browser.drivers import firefox, webkit
from tests.browser.published import SHOWN, Reader, written
from tests.browser.student import Student
from tests.browser.test_course import ANSWERS, MOVES
from tests.browser.visitor import WATCH, Visitor, visiting

STEPS = [*path(COURSE), *path(TOUR), *path(VIEWS)]

# An axis has more ticks, and a network more labels, where there is more space.
NUMBERS = r"""() => {
  const stage = document.querySelector(".nb-stage")?.cloneNode(true);
  const typed = [...document.querySelectorAll(".nb-stage input[type=text]")].map((x) => x.value);
  const unsure = "style, .nb-backdrop, .nb-remark, .nb-unseen, .nb-network svg, .nb-words[hidden]";
  for (const node of stage?.querySelectorAll(unsure) ?? []) node.remove();
  const exact = [...(stage?.querySelectorAll("[data-testid=posterior] [data-value]") ?? [])];
  const texts = stage ? document.createTreeWalker(stage, NodeFilter.SHOW_TEXT) : null;
  const found = [...typed, ...exact.map(({ dataset }) => (+dataset.value).toPrecision(10))];
  while (texts?.nextNode()) found.push(...(texts.currentNode.data.match(/\d[\d,.]*\d|\d/g) ?? []));
  return found;
}"""
FORMULAS = """() => [...document.querySelectorAll("details[open] annotation")]
  .map((tex) => tex.textContent.trim())"""
MOVE = """() => {
  const slider = document.querySelector(".nb-side > .nb-range [type=range]:enabled");
  if (!slider) return false;
  slider.value = Math.round(0.3 * slider.max);
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}"""

CHOOSE_A_MESSAGE = """() => {
  const menu = document.querySelector(".nb-form select");
  menu.selectedIndex = 1;
  menu.dispatchEvent(new Event("change"));
}"""
PLACE_OF = """(x, y) => {
  const plot = document.querySelector(".nb-backdrop");
  const [{ xaxis, yaxis }, { left, top }] = [plot._fullLayout, plot.getBoundingClientRect()];
  return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)].map(Math.round);
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return written(site.ours(site.chapters()), tmp_path_factory.mktemp("pages") / "nb viz")


@pytest.fixture(scope="module")
def the_app(projector, server):
    """For each lesson's step: its numbers, its working, and its numbers after a move."""
    tab, found = Student(projector, server.url), {}
    for step in (step for step in STEPS if step.route != "practice"):
        tab.visit(step.link if step.part.path == VIEWS else step.address)
        if step.in_course and step.right:
            tab.click("Skip")
        opening, working = tab.page.evaluate(NUMBERS), tab.unfold().page.evaluate(FORMULAS)
        moved = tab.page.evaluate(MOVE) and tab.settle().page.evaluate(NUMBERS)
        found[step.name] = opening, working, moved
    assert tab.faults == []
    return found


class ChromiumVisitor(Visitor):
    """The same student, through Playwright."""

    def __init__(self, page):
        self.page = page

    def run(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", arguments)

    def drag(self, *spots):
        self.page.mouse.move(*spots[0])
        self.page.mouse.down()
        for spot in spots[1:]:
            self.page.mouse.move(*spot, steps=4)
        self.page.mouse.up()
        return self

    def type(self, selector, text):
        self.page.fill(selector, text)
        return self


@contextmanager
def opened(engine, browser, folder, home):
    """Chromium has it under a sub-path of a web server, and the others from disk."""
    if engine:
        with visiting(engine, home, "") as visitor:
            visitor.driver.get((folder / "index.html").as_uri())
            yield visitor
        return
    with hosted(folder.parent) as url:
        tab = Reader(browser.new_context(**PROJECTOR), f"{url}nb%20viz/")
        yield ChromiumVisitor(tab.open("").page)
        assert tab.faults == []


def do_the_task(visitor, name):
    if name == "one-outlier":
        visitor.press("Erase").drag(visitor.run(PLACE_OF, 2.7, 1.7))
    elif name == "paint-a-digit":
        pad = ".nb-is-pad svg"
        visitor.press("Clear").drag(*(visitor.spot(pad, 0.5, n / 16) for n in range(1, 16, 2)))
    elif name == "telling-words":
        visitor.run(CHOOSE_A_MESSAGE)
    elif name == "mistakes":
        visitor.press("58", ".nb-grid button")
    elif isinstance(MOVES[name], str):
        visitor.press("", MOVES[name])
    else:
        slider, along = MOVES[name]
        visitor.drag(visitor.spot(f'[type=range][name="{slider}"]', along))
    visitor.find(".nb-goal", "Done.")


def guess(visitor, step):
    if step.chance:
        visitor.type(".nb-asking input", step.right).press("Commit")
    else:
        choices = (
            "() => [...document.querySelectorAll('.nb-asking button')].map((b) => b.innerText)"
        )
        place = visitor.run(choices).index(step.right or "Skip") + 1
        visitor.press("", f".nb-asking button:nth-child({place})")
    visitor.find(".nb-asking p" if step.right else ".nb-asking", "That is right" * bool(step.right))


@pytest.mark.parametrize("engine", [None, webkit, firefox], ids=["chromium", "webkit", "firefox"])
def test_every_step_is_taken_and_every_number_is_the_apps(
    engine, browser, folder, the_app, tmp_path
):
    with opened(engine, browser, folder, tmp_path) as visitor:
        visitor.run(WATCH)
        for step in STEPS:
            visitor.find("h1", step.title)
            visitor.until(SHOWN)
            if step.choices or step.chance:
                guess(visitor, step)
                visitor.until(SHOWN)
            if step.name in the_app:
                compare(visitor, step, *the_app[step.name])
            if step.goal:
                visitor.press("Reset").until(SHOWN)
                do_the_task(visitor, step.name)
            elif step.name in ANSWERS:
                visitor.type("[name=answer]", ANSWERS[step.name]).press("Check")
                visitor.find(".nb-exercise", "Right: the answer is")
            elif step.in_course and step.route == "practice":
                visitor.press("can be greater than 1", "label").press("Check")
            visitor.press("Next", ".nb-strip a")
        every = len(path(COURSE))
        visitor.find(".nb-onward", f"You have finished. You have {every} of the {every} questions")


def compare(visitor, step, opening, working, moved):
    assert visitor.run(NUMBERS) == opening, step.name
    if working:
        visitor.press("The arithmetic", "summary").until(FORMULAS)
        assert visitor.run(FORMULAS) == working, step.name
    if visitor.run(MOVE):
        visitor.run("() => new Promise((done) => requestAnimationFrame(() => done()))")
        found = visitor.run(NUMBERS)
        # A sentence with no slots goes after a move. It comes last.
        is_whole = visitor.run("() => !document.querySelector('.nb-words[hidden]')")
        assert found == (moved if is_whole else moved[: len(found)]), step.name
