"""The tour, as a student, a presenter and a phone show it."""

import re
from urllib.parse import parse_qs, urlencode

import pytest
from playwright.sync_api import expect

from nbviz.classroom import guide
from nbviz.classroom.steps import TOUR, by_name, path
from tests.browser import back_row
from tests.browser.layout import CLIPPED, check_in_view, check_on_a_phone
from tests.browser.predict_first import concealed, holds
from tests.pages.visit import ROOT

STEPS = path(TOUR)
ASKED = [step for step in STEPS if step.route != "practice"]
GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
LINKS = re.findall(rf"\]\({guide.HOST}(\S+)\)", GUIDE.partition("## The tour")[2])
# Figures that an answer repeats from what its question takes as given.
GIVEN = {"logs": {"180"}}
# Where each step's "Then" leads, as changes to its link.
THEN = {
    "hook": ["x.bill_length_mm=40"],
    "chips": ["problem=coins"],
    "base-rate": ["p=0.5,0.5"],
    "flip": ["flip=0"],
    "twice": [""],
    "data": ["view=pairs"],
    "table": ["shares=row", "shares=column&x.body_mass_g=5000", "data=football"],
    "density": ["family=kde", "view=weighted", "data=people"],
    "height": ["larger=0&width=8"],
    "prior": ["prior=empirical"],
    "map": ["x.bill_length_mm=40&prior=1,2,3"],
    "outside": [""],
    "within": ["view=ellipses&up=flipper_length_mm"],
    "copies": ["copies=1"],
    "software": ["view=steps", "view=pulls"],
    "zero": ["alpha=1"],
    "spam": ["word.dear=absent&word.money=absent", "word.money=absent&smooth=1", "view=text"],
    "logs": ["repeats=5"],
    "accuracy": ["cell=1,2", "view=compare", "view=threshold"],
    "costs": ["threshold=0.1", "cost_fp=20"],
    "overfit": ["view=matrix&method=holdout"],
    "practice": ["view=homework"],
    "draw": ["model=full", "shape=ring", "shape=outlier"],
    "xor": ["model=full"],
    "best-fit": ["theta=7/68", "by=island&value=Biscoe"],
    "best-bell": ["mean=48.8&sd=1.5"],
    "beta": ["seen=0", "alpha=5"],
    "tuning": ["alpha=0.001&seed=1&train=100"],
    "why": ["n=3"],
    "invented": ["rows=2000&seed=1"],
    "straight": ["x.bill_length_mm=48&prior=uniform"],
    "telling": ["floor=10"],
    "digits": ["ink=1818181818181818", "view=mistakes", "view=pulls", "view=dreams"],
}


def bold(step):
    return set(re.findall(r"\*\*(.+?)\*\*", step.answer))


def test_each_link_of_the_guide_opens_on_its_numbers_and_next_leads_to_the_same(student):
    student.open(LINKS[0])
    for step, link in zip(STEPS, LINKS, strict=True):
        assert student.page.url == student.url + link
        expect(student.main).to_contain_text(step.question)
        # The question is left out, so that it cannot supply the number itself.
        shown = student.main.inner_text().replace(step.question, "")
        for number in bold(step):
            assert re.search(rf"(?<![\d.]){re.escape(number)}(?!\.?\d)", shown), (link, number)
        if step is not STEPS[-1]:
            student.click("Next", role="link")


def check_that_the_answer_is_kept_back(tab, step):
    said = concealed(tab, step.address)
    assert "Your guess?" in said
    assert {figure for figure in bold(step) if holds(said, figure)} == GIVEN.get(step.name, set())


def check_that_every_panel_is_whole(page):
    assert page.evaluate(CLIPPED, ".nb-panel > *, .nb-posterior, .nb-table, .katex-display") == []
    check_in_view(page.locator("[data-testid=picture] .nb-panel, [data-testid=posterior]"))


def guess(tab):
    ask = tab.page.locator(".st-key-ask")
    for choice in ask.get_by_role("radio").all()[:1]:
        choice.click()
    for box in ask.get_by_role("textbox").all():
        box.fill("50")
    tab.click("Commit")
    expect(ask).to_contain_text("You guessed")


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_on_a_projector(regular, subtests, step):
    if step in ASKED:
        with subtests.test("Predict first"):
            check_that_the_answer_is_kept_back(regular, step)
    page = regular.go(f"{step.address}&present=1&ask=1").page
    if step in ASKED:
        with subtests.test("the back row, before the guess"):
            assert list(back_row.faults(regular)) == []
            assert back_row.largest_words(regular) == step.question
            expect(page.locator(".st-key-options, .nb-table, .nb-curtain:visible")).to_have_count(0)
        guess(regular)  # which is answered at more length than a skip
        with subtests.test("the back row, after the guess"):
            assert list(back_row.faults(regular)) == []
        regular.click("Ask again").click("Skip")
    with subtests.test("every panel is whole, after a skip"):
        check_that_every_panel_is_whole(page)
    for change in THEN[step.name]:
        with subtests.test("Then", change=change):
            query = step.params | parse_qs(f"{change}&present=1&ask=1")
            regular.go(f"/{step.route}?{urlencode(query, doseq=True)}")
            if page.get_by_role("button", name="Skip").count():  # other data asks again
                regular.click("Skip")
            assert "was ignored" not in regular.main.inner_text()
            # Sixteen plots share the screen, so the labels that seaborn draws are small.
            found = [*back_row.faults(regular, least_label_px=12 if "pairs" in change else 20)]
            assert found == []
            check_that_every_panel_is_whole(page)

    regular.go(f"{step.address}&present=1")
    with subtests.test("the back row"):
        assert list(back_row.faults(regular)) == []
    with subtests.test("every panel is whole"):
        check_that_every_panel_is_whole(page)
    with subtests.test("the arithmetic is whole"):
        assert regular.unfold().page.evaluate(CLIPPED, ".katex-display") == []


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_on_a_phone_before_the_guess(phone, step):
    check_on_a_phone(phone.go(f"{step.address}&ask=1").page)
    if step in ASKED:
        assert back_row.largest_words(phone) == step.question
        expect(phone.page.locator(".st-key-options")).to_have_count(0)


@pytest.mark.parametrize("step", ASKED, ids=lambda step: step.name)
def test_no_other_question_quotes_a_step_s_answer(step):
    questions = "\n".join(other.question for other in ASKED if other is not step)
    assert not [x for x in bold(step) if holds(questions, x)]


@pytest.mark.parametrize("shares", ["counts", "joint", "column"])
def test_one_kind_of_share_never_stands_in_for_another(regular, shares):
    concealed(regular, f"/joint_table?step=table&shares={shares}")
    expect(regular.picture).to_have_text("The picture appears with the answer.")


def test_the_step_on_accuracy_compares_two_different_models(regular):
    regular.go(by_name()["accuracy"].address).click("Compare", "radio")
    expect(regular.takeaway).to_contain_text("95.3% with bill length and flipper length, and 76.0%")
