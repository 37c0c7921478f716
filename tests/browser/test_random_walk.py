"""A hasty student does anything in any order. Whoever opens their link sees what they see."""

import json
import random
from difflib import unified_diff

import pytest
from playwright.sync_api import TimeoutError as Gone

pytestmark = pytest.mark.usefixtures("relay")

LINKS = [
    *("/", "/bayes_rule", "/prior", "/joint_table", "/densities", "/contours", "/classify"),
    *("/smoothing", "/spam", "/confusion_matrix", "/data?view=joint"),
]
STALLED = ("/bayes_rule", "/joint_table", "/densities", "/classify")
"""In the second round of these, the network first stops for ten seconds."""
ROUNDS, STEPS = 2, 9
POPOVERS = ".st-key-options [data-testid=stPopoverButton]"
BRIEF = {"timeout": 1500}
SIDES = [("x", "width"), ("y", "height")]

SEEN = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return {
    posterior: all("[data-testid=posterior] > *", (row) => (+row.dataset.value).toFixed(9)),
    sliders: all("[type=range]", ({ name, value }) => [name, value]),
    words: all(".nb-words, .nb-table, .katex annotation", (node) => node.textContent),
    pressed: all(".stMain :is([aria-checked=true], [aria-pressed=true])", (n) => n.textContent),
    widgets: all(":is(.st-key-options, [data-testid=stPopoverBody]) input", (input) =>
      input.type === "checkbox" ? input.checked : input.value),
  };
}"""


class Walk:
    def __init__(self, student, seed):
        self.student, self.page, self.seeds = student, student.page, random.Random(seed)
        self.start = self.page.evaluate("navigation.currentEntry.index")

    def any(self, selector):
        found = self.page.locator(selector).locator("visible=true")
        share, count = self.rng.random(), found.count()
        if not count:
            raise Gone(f"There is no {selector}")
        return found.nth(int(share * count))

    def type(self):
        control = self.any(".nb-range")
        low, high = (
            float(control.locator("[type=range]").get_attribute(a, **BRIEF)) for a in ("min", "max")
        )
        control.locator("[type=text]").fill(f"{self.rng.uniform(low, high):.4g}", **BRIEF)

    def drag(self):
        grip = self.any("[type=range], .nb-draggable")
        grip.hover(**BRIEF)
        box = grip.evaluate("node => node.getBoundingClientRect().toJSON()", **BRIEF)
        place = [box[a] + self.rng.uniform(0.2, 0.8) * box[b] for a, b in SIDES]
        self.page.mouse.down()
        self.page.mouse.move(*place, steps=3)
        self.page.mouse.up()

    def click(self):
        parts = "[role=radio], .stCheckbox label"
        self.any(f".st-key-options :is({parts}), .nb-buttons button").click(delay=80, **BRIEF)

    def reset(self):
        self.student.press("Reset")

    def back(self):
        if self.page.evaluate("navigation.currentEntry.index") > self.start:
            self.page.evaluate("navigation.back().committed.then(() => {}, () => {})")

    def popover(self):
        self.any(POPOVERS).click(**BRIEF)
        try:
            self.page.get_by_test_id("stPopoverBody").wait_for(**BRIEF)
            field = self.any(
                "[data-testid=stPopoverBody] :is(input, textarea, button[aria-pressed])"
            )
            if field.get_attribute("role", **BRIEF) == "combobox":
                field.click(**BRIEF)
                self.page.get_by_role("listbox").wait_for(**BRIEF)
                self.any("[role=option]").click(**BRIEF)
            elif (tag := field.evaluate("node => node.tagName", **BRIEF)) == "BUTTON":
                field.click(**BRIEF)
            else:
                text = "Rain\nSnow\nDry" if tag == "TEXTAREA" else str(self.rng.randint(20, 30))
                is_a_range = " to " in field.input_value(**BRIEF)
                field.fill(f"{text} to 250" if is_a_range else text, **BRIEF)
        finally:
            self.close()

    def close(self):
        for _ in range(2):  # a menu, and then the popover around it
            self.page.mouse.click(700, 4)

    def step(self, undoing=1):
        """Gives what was done. A control may be absent, or go before it is reached."""
        self.rng = random.Random(self.seeds.random())  # so that one miss changes no later step
        acts = [self.type, self.drag, self.click, self.popover, self.reset, self.back]
        (act,) = self.rng.choices(acts, [3, 2, 3, 2, undoing, undoing])
        try:
            act()
        except Gone:
            return None
        return act.__name__


def seen(student):
    """With the arithmetic and each popover's content too."""
    if student.takeaway.count():
        student.scroll_to(student.takeaway)
    found = [student.unfold().page.evaluate(SEEN)]
    for popover in student.page.locator(POPOVERS).all():
        popover.click()
        student.page.get_by_test_id("stPopoverBody").locator("input, button").first.wait_for()
        found.append(student.settle().page.evaluate(SEEN))
        student.page.keyboard.press("Escape")
        student.page.get_by_test_id("stPopoverBody").wait_for(state="detached")
    return json.dumps(found, indent=1, ensure_ascii=False).splitlines()


@pytest.mark.parametrize("link", LINKS)
def test_a_second_visitor_sees_the_same(enrol, projector, relay, link):
    student, friend = enrol(projector).open(link), enrol(projector)
    walk, addresses = Walk(student, link), set()
    for round in range(ROUNDS):
        student.page.bring_to_front()
        if round and link in STALLED:
            relay.stall(10)
        done = [walk.step(undoing=int(n < STEPS - 3)) for n in range(STEPS)]
        copied = student.copy_link()
        print(done, copied)
        assert copied == student.page.url
        assert "The link’s" not in student.main.inner_text()
        mine = seen(student)
        friend.page.bring_to_front()
        theirs = seen(friend.open(copied.removeprefix(student.url)))
        assert not (difference := "\n".join(unified_diff(mine, theirs, n=1))), difference
        addresses.add(copied)
    assert addresses != {student.url + link}
