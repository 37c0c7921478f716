"""The course, taken from Home to its end as a student would, and remembered by the browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from nbviz.classroom.steps import COURSE, by_name, glossary, path
from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.gestures import held, outlast_timers, spot
from tests.browser.layout import CLIPPED, OVERFLOW, audit
from tests.browser.predict_first import holds

STEPS = path(COURSE)
LESSON = ".nb-stage, .nb-takeaway"


def erase_the_outlier(tab):
    tab.press("Erase").picture.locator(".nb-handle").press("Enter")


def paint_a_stroke(tab):
    pad = tab.press("Clear").picture.locator(".nb-is-pad svg").first
    pad.scroll_into_view_if_needed()
    tab.page.mouse.move(*spot(pad, 0.5, 1 / 16))
    tab.page.mouse.down()
    tab.page.mouse.move(*spot(pad, 0.5, 15 / 16), steps=8)
    tab.page.mouse.up()


# How each task is done: a slider and how far along it to press, a button, or a function.
MOVES = {
    "likelihood": ("l2", 0.9),
    "starting-belief": ("p.Bag one", 0.2),
    "the-rule": ("l2", 0.76),
    "meet-the-penguins": ("body_mass_g", 0.8),
    "bayes-table": ("prior.Chinstrap", 0.7),
    "curves": ("bill_length_mm", 0.25),
    "height-and-area": ("width", 0.8),
    "areas": ("bill_length_mm", 0.85),
    "naive": ("body_mass_g", 0.8),
    "two-measurements": ("flipper_length_mm", 0.8),
    "too-sure": ("copies", 0.7),
    "never-seen": ("alpha", 0.5),
    "spam-filter": "[aria-label='“dear”'] button:first-child",
    "mistakes": ".nb-grid button:text-is('58')",
    "one-outlier": erase_the_outlier,
    "best-share": ("theta", 0.13),
    "best-curve": ("sd", 0.3),
    "imagined-birds": ("seen", 0.9),
    "choosing-alpha": ("alpha", 0.45),
    "why-naive": ("n", 0.6),
    "straight-border": ("bill_length_mm", 0.7),
    "telling-words": ".nb-is-telling:first-child tbody tr:first-child button",
    "paint-a-digit": paint_a_stroke,
}
ANSWERS = {
    "check-counting": "285/418",
    "check-table": "25/31",
    "check-naive": "0.5385",  # 0.6 × 0.27 × 0.07, out of that + 0.4 × 0.03 × 0.81
    "check-smoothing": "2/17",
    "check-judging": "122/130",
    "check-estimates": "1/11",  # Beta(2, 2) and 1 of 20
    "check-parameters": "29",  # 1 + 2 × 7 × 2
}


def carry_out(tab, step):
    goal, move = tab.page.get_by_test_id("goal"), MOVES[step.name]
    expect(goal).to_be_empty()
    if callable(move):
        move(tab)
    elif isinstance(move, str):
        tab.page.locator(move).click()
    else:
        slider = tab.slider(move[0])
        slider.evaluate("node => node.scrollIntoView({ block: 'center' })")
        pointer = (
            tab.page.touchscreen.tap
            if tab.page.evaluate("navigator.maxTouchPoints")
            else tab.page.mouse.click
        )
        pointer(*spot(slider, move[1]))
    expect(goal).to_have_text(f"Done. {step.answer}")
    expect(goal).to_be_in_viewport(ratio=0.99)
    tab.settle()


def respond(tab, step):
    if step.goal:
        return carry_out(tab, step)
    if step.right:
        tab.main.get_by_role("radio", name=step.right, exact=True).click()
        tab.click("Commit")
        return expect(tab.main).to_contain_text("That is right.")
    if step.name in ANSWERS:
        tab.page.get_by_label("Your answer").fill(ANSWERS[step.name])
    else:
        tab.main.get_by_text("can be greater than 1").click()
    tab.click("Check")
    return expect(tab.page.get_by_test_id("stAlertContentSuccess")).to_be_visible()


def terms(text):
    return {term for term in glossary() if re.search(rf"(?i)\b{term}s?\b", text)}


@pytest.mark.parametrize("device", [PROJECTOR, PHONE], ids=["laptop", "phone"])
def test_from_start_here_to_the_end(enrol, browser, device):
    tab, defined, faults = enrol(browser.new_context(**device)), set(), []
    tab.open("/").click("Start here")
    for step in STEPS:
        expect(tab.page.locator("h1")).to_have_text(step.title)
        expect(tab.page.locator("h1")).to_be_in_viewport()
        own = tab.page.locator(".st-key-says, .st-key-ask, .st-key-tour, .st-key-tour-onward")
        opening = tab.main.locator(LESSON).all_inner_texts()
        respond(tab, step)
        shown = " ".join([*opening, *tab.main.locator(LESSON).all_inner_texts()])
        bold = re.findall(r"\*\*(.+?)\*\*", step.says + step.answer)
        faults += [f"{step.name}: no {x}" for x in bold if x[0].isdigit() and not holds(shown, x)]

        defined |= terms(" ".join(bold))
        text = tab.main.inner_text()
        for place in own.filter(has=tab.page.get_by_role("link")).all_inner_texts():
            text = text.replace(place, "")  # a chapter's name, or the next step's, may look ahead
        faults += [f"{step.name}: {term} is not defined yet" for term in terms(text) - defined]
        faults += [f"{step.name}: {fault}" for fault in audit(tab.page)]
        assert tab.page.evaluate(OVERFLOW) == [0, 0], step.name
        assert tab.page.evaluate(CLIPPED, ".nb-table, .stMarkdown table") == [], step.name
        assert "was ignored" not in text
        with tab.rerun():
            tab.page.locator(".st-key-tour-onward a").last.click()
    assert not faults, "\n".join(faults)
    assert tab.page.url.endswith("/your_data")


def test_a_task_is_noticed_in_mid_drag_and_only_while_it_holds(regular):
    regular.go(by_name()["areas"].address)
    goal = regular.page.get_by_test_id("goal")
    with held(regular, regular.slider("bill_length_mm")) as move:
        move(0.9)
        expect(goal).to_contain_text("Done.")
        move(0.6)
        expect(goal).to_be_empty()


@pytest.mark.parametrize("name", ["too-sure", "one-outlier"])
def test_on_a_phone_done_floats_and_then_uncovers_the_picture(new_phone, name):
    step, goal = by_name()[name], new_phone.page.get_by_test_id("goal")
    new_phone.page.set_viewport_size({"width": 390, "height": 660})  # less a browser's own bars
    carry_out(new_phone.open(step.address), step)
    expect(goal).to_have_css("position", "absolute")
    picture = new_phone.picture.bounding_box()
    assert goal.bounding_box()["y"] >= picture["y"] + picture["height"]


def test_joining_a_class_looks_like_a_button(regular):
    link = regular.go("/").main.get_by_role("link", name="Join a class")
    expect(link).to_have_css("outline-style", "solid")


def test_a_count_is_not_asked_for_as_a_share(regular):
    box = regular.go(by_name()["check-parameters"].address).page.get_by_label("Your answer")
    expect(box).to_have_attribute("placeholder", "A whole number")


def test_a_wrong_answer_leads_to_its_cure_and_back(regular):
    regular.visit(by_name()["check-counting"].address).page.get_by_label("Your answer").fill(
        "0.285"
    )
    regular.click("Check")
    for label, title in [
        ("Look again", "That was Bayes’ rule"),
        ("Back to the q", "A question on"),
    ]:
        with regular.rerun():
            regular.main.get_by_role("link", name=label).click()
        expect(regular.page.locator("h1")).to_contain_text(title)
    expect(regular.page.get_by_label("Your answer")).to_have_value("0.285")


def test_the_browser_remembers_how_far_the_student_has_come(enrol, browser):
    context = browser.new_context(**PROJECTOR)
    first = enrol(context).open("/")
    expect(first.main.get_by_role("link", name="Continue")).to_have_count(0)
    first.go(by_name()["rare-illness"].address).click("Back", "link")
    stored = first.page.evaluate("localStorage['nbviz.course']")
    assert json.loads(stored) == ["rare-illness", "the-rule"]

    later = enrol(context).open("/")
    expect(later.main.get_by_role("link", name="Counting chips")).to_contain_text("2 of 7 steps")
    later.click("Continue: That was Bayes’ rule", "link")
    assert later.params == {"step": "the-rule"}


@pytest.mark.parametrize(
    ("stored", "offer"),
    [
        ('["two-bags","curves","of-a-later-release"]', ["Continue: A curve for each species"]),
        ("{", []),
        ("7", []),
    ],
)
def test_what_a_release_stored_still_opens(regular, stored, offer):
    regular.go("/prior").page.evaluate("text => (localStorage['nbviz.course'] = text)", stored)
    expect(regular.go("/").page.locator(".st-key-tour-resume a")).to_have_text(offer)


def test_a_word_can_be_looked_up_on_a_phone(phone):
    phone.open("/contours").page.get_by_role("button", name="Glossary").tap()
    dialog = phone.page.get_by_role("dialog", name="Glossary")
    expect(dialog.get_by_text(f"{len(glossary())} words. Scroll for more.")).to_be_in_viewport()
    assert audit(phone.page) == []
    dialog.get_by_role("searchbox").fill(" Verdict")
    expect(dialog.locator("dd").first).to_have_text(glossary()["verdict"])
    expect(dialog.locator("dd").first).to_be_in_viewport(ratio=1)
    expect(dialog.locator("dt", has_text="accuracy")).to_be_visible()  # its meaning has the word
    dialog.get_by_role("searchbox").fill("bayes' rule")
    expect(dialog.locator("dt").first).to_have_text("Bayes’ rule")
    dialog.get_by_role("searchbox").fill("walrus")
    expect(dialog.get_by_role("status")).to_contain_text("No entry")
    expect(phone.press("Close").page.get_by_role("dialog")).to_have_count(0)


def test_the_outlier_must_be_erased_and_the_drawing_outlasts_a_reload(student):
    step, goal = by_name()["one-outlier"], student.page.get_by_test_id("goal")
    paper = student.open(step.address).press("Test").picture.locator(".nb-plot")
    student.page.mouse.click(*spot(paper, 0.55, 0.45))
    assert student.settle().posterior["B"] > 0.5
    expect(goal).to_be_empty()
    carry_out(student.click("Reset"), step)
    student.open(student.copy_link().removeprefix(student.url))
    expect(goal).to_contain_text("Done.")
    assert "was ignored" not in student.main.inner_text()
    assert "was ignored" not in student.click("Reset").main.inner_text()
    expect(goal).to_be_empty()


def test_the_way_back_to_a_question_outlasts_the_tab(enrol, browser):
    context = browser.new_context(**PROJECTOR)
    first = enrol(context).open(by_name()["the-rule"].address)
    expect(first.main.get_by_role("link", name="Back to the question")).to_have_count(0)
    first.go(by_name()["check-counting"].address).go(by_name()["the-rule"].address)
    later = enrol(context).open("/").click("Continue: That was Bayes’ rule", "link")
    assert later.click("Back to the question", "link").params["step"] == "check-counting"


LISTEN = """(region) => {
  window.heard = [];
  const hear = () => region.textContent && heard.push(region.textContent);
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(hear).observe(region, changes);
}"""


def test_the_verdict_is_said_once_when_a_control_rests(regular):
    region = regular.visit("/densities").page.get_by_test_id("announcement")
    expect(region).to_have_role("status")
    region.evaluate(LISTEN)
    with held(regular, regular.slider("bill_length_mm")) as move:
        for share in (0.9, 0.6, 0.2):
            move(share)
            outlast_timers(regular)
        assert regular.page.evaluate("heard") == []
    regular.type("bill_length_mm", "50")
    outlast_timers(regular)
    dragged, typed = regular.page.evaluate("heard")
    assert dragged.startswith("Adelie, at ")
    assert typed == "Gentoo, at 60.01%."


def test_a_hidden_verdict_is_not_said(regular):
    regular.go("/densities?ask=1").type("bill_length_mm", "40")
    expect(regular.page.get_by_test_id("announcement")).to_be_empty()
