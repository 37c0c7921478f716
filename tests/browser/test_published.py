"""A published site as a student or a lecturer meets it, and a step on paper."""

import io
import re
import zipfile
from unicodedata import normalize

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.harness.files import hosted
from nbviz.classroom import polls
from nbviz.classroom.classes import TABLE, Class, OwnStep
from nbviz.classroom.steps import by_name
from nbviz.publish import site
from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.gestures import held
from tests.browser.layout import audit
from tests.browser.published import Reader, written
from tests.browser.test_classroom import lead, store  # noqa: F401
from tests.classroom import rooms
from tests.pages.uploads import as_csv
from tests.publish.reading import all_text

HIDDEN = "node => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
OUT_OF_FRAME = """() => [...document.querySelectorAll("figure > svg > text")].filter((text) => {
  const [box, frame] = [text, text.parentNode].map((node) => node.getBoundingClientRect());
  return box.right > frame.right + 1 || box.bottom > frame.bottom + 1;
}).map((text) => text.textContent)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return written(site.ours(["1", "3", "tour2"]), tmp_path_factory.mktemp("site"))


@pytest.fixture
def read(browser, folder):
    """Opens a site from disk, in a browser that has not been there before."""
    tabs = []

    def opened(step="", screen=PROJECTOR, folder=folder, context=None):
        context = context or browser.new_context(**screen, offline=True)
        tabs.append(Reader(context, f"{folder.as_uri()}/"))
        return tabs[-1].open(f"index.html#{step}")

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


def title(tab):
    return expect(tab.page.locator("h1"))


def printed(page, paper):
    pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    return [" ".join(normalize("NFKC", each.extract_text()).split()) for each in pages]


def test_it_resumes_in_another_tab_and_only_a_first_guess_counts(read):
    first = read().press("Bag two")
    expect(first.page.locator("main")).to_contain_text("nothing is reported")
    first.press("Reset").press("Bag one")
    second = read("posterior", context=first.page.context).press("98 out of 143")
    first.press("Next", "link").settle()
    title(read(context=second.page.context)).to_have_text("How red is each bag?")
    expect(second.press("Contents").page.locator("main")).to_contain_text("You have 1 of the 12 ")
    items = second.page.locator(".nb-contents small").all_inner_texts()
    assert items[:4] == ["answered", "opened", "✓", ""]


@pytest.mark.parametrize(
    ("kept", "opens_on", "right"),
    [
        ("1 curves two-bags=r likelihood=a of-a-later-release=r curves=o", "A curve for each", 1),
        ("2 what a later release keeps", "Two bags", 0),
    ],
    ids=["version 1", "a later version"],
)
def test_what_a_release_kept_still_opens(read, kept, opens_on, right):
    page = read().page
    (key,) = page.evaluate("Object.keys(localStorage)")
    assert re.fullmatch(r"nbviz\.site:/.*/:Bayes’ rule and naive Bayes", key)
    page.evaluate("([key, kept]) => (localStorage[key] = kept)", [key, kept])
    tab = read(context=page.context)
    title(tab).to_contain_text(opens_on)
    expect(tab.press("Contents").page.locator("main")).to_contain_text(f"You have {right} of")
    assert tab.page.evaluate("key => localStorage[key]", key) == kept


def test_a_tick_outlasts_new_words_but_not_another_question(read, tmp_path):
    context, ticks = None, []
    for words, poll in [
        ("Drag it.", rooms.CHOICE),
        ("Drag.", rooms.CHOICE),
        ("Drag.", rooms.CHANCE),
    ]:
        room = Class("Naive Bayes", "penguins").adding([OwnStep("A step", "/prior", words, poll)])
        tab = read(folder=written(site.of_a_class(room, None), tmp_path), context=context)
        expect(tab.slider("bill_length_mm")).to_be_disabled()
        if not context:
            expect(tab.press("lemon").slider("bill_length_mm")).to_be_enabled()
        context = tab.press("Contents").page.context
        ticks.append(tab.page.inner_text(".nb-contents small"))
    assert ticks == ["✓", "✓", "opened"]


def test_six_classes_and_three_clues_are_not_cut_off(read, tmp_path):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(50, 9, (120, 3)), columns=[f"long name {x}" for x in "abc"])
    data = rooms.described(as_csv(table.assign(grade=[*"UVWXYZ"] * 20)))
    formula = "$$" + " + ".join(rf"P(x \mid y_{n})P(y_{n})" for n in range(6)) + "$$"
    steps = [
        OwnStep("Clues", "/classify?use=*", poll=rooms.CHANCE),
        OwnStep("Matrix", "/confusion_matrix?use=*", "Some words.", rooms.CHANCE),
        OwnStep("Words", "/", formula, shows=(), formatted=True),
    ]
    tab = read(folder=written(site.of_a_class(Class("A", TABLE).adding(steps), data), tmp_path))
    page = tab.press("Presenter mode").page
    for part, presses in [(".nb-table", 3), (".nb-grid", 1), (".math.block:has(math)", 0)]:
        assert page.locator(part).evaluate(HIDDEN) == [0, 0], part
        for _ in range(presses):
            before = page.inner_text("main")
            page.keyboard.press("PageDown")
            page.wait_for_function(
                "text => document.querySelector('main').innerText !== text", arg=before
            )
            tab.settle()

    page.goto(f"{tab.url}handout.html")
    expect(page.get_by_text("The pictures are being drawn")).to_have_count(0)
    assert page.evaluate(OUT_OF_FRAME) == []


def test_a_mistake_is_named_and_leads_to_its_cure(read):
    tab = read("check-counting").answer("0.285")
    expect(tab.page.locator(".nb-exercise")).to_contain_text(
        "Prior × likelihood called the posterior"
    )
    tab.page.get_by_role("link", name="Look again at").click()
    title(tab).to_have_text("That was Bayes’ rule")
    tab.page.go_back()
    before = tab.page.locator(".nb-exercise p").first.inner_text()
    expect(tab.press("Another question").page.locator(".nb-exercise")).not_to_contain_text(before)


def test_an_address_that_names_no_step_gives_the_contents(read):
    expect(read("walrus").page.locator("main")).to_contain_text("This site has no such step.")


def test_a_clicker_reveals_and_then_moves_on_even_after_a_drag(read):
    tab = read("map").press("Presenter mode")
    keys, answer = tab.page.keyboard, tab.page.get_by_test_id("posterior")
    expect(answer).to_have_count(0)
    keys.press("PageDown")
    expect(answer).to_contain_text("99.49%")
    expect(tab.settle().takeaway).to_be_in_viewport(ratio=0.99)
    with held(tab, tab.slider("bill_length_mm")) as move:
        move(0.2)
    keys.press("ArrowRight")
    title(tab).to_have_text("Sure, and absurd")
    keys.press("PageUp")
    title(tab).to_have_text("Two measurements")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_passes_axe(read, scheme):
    tab = read(screen=PHONE | {"color_scheme": scheme})
    for step in ["two-bags", "the-rule", "check-curves", "areas", "logs", "practice", "contents"]:
        page = tab.open(f"index.html#{step}").page
        page.reload()
        if tab.settle().page.get_by_role("button", name="Skip").count():
            tab.press("Skip").settle()
        assert audit(page) == [], step
        assert page.evaluate("document.documentElement.scrollWidth") == 390, step
    expect(tab.press("Glossary").page.get_by_role("dialog")).to_contain_text("likelihood")


def test_a_step_that_does_not_arrive_says_so_and_is_asked_for_again(browser, folder):
    with hosted(folder) as url:
        tab = Reader(browser.new_context(**PHONE), url).open("")
        tab.page.route("**/steps/areas.js*", lambda route: route.abort())
        tab.page.goto(f"{url}#areas")
        expect(tab.page.locator("main")).to_contain_text("Trying again")
        tab.page.unroute_all()
        assert tab.settle().posterior["Gentoo"] == pytest.approx(0.6001, abs=1e-4)


def test_a_lecturers_text_stays_text_on_the_site_and_in_the_handout(read, tmp_path):
    text = "</script><img src=x> $a$ **b** {{ 7 }} &amp;"
    table = rooms.ORCHARD.replace(b"apple", b"<img src=x>").replace(b"colour", b"<i>$c$")
    data = rooms.described(table, role_name="left out", role_note="left out")
    poll = polls.written(text, [text, "no"], text, text)
    steps = [
        OwnStep(text, "/classify", text, poll),
        OwnStep(
            "Formatted", "/prior", "**Bold** $x^2$ <b>b</b> ![a](http://x.test/a)", formatted=True
        ),
        OwnStep("Practice", "/practice"),
    ]
    written(site.of_a_class(Class(text, TABLE).adding(steps), data), tmp_path)
    tab = read("1", folder=tmp_path).press(text).settle()
    page = tab.page
    assert page.inner_text("main").count(text) == 6
    page.get_by_text("The arithmetic").click()
    expect(page.locator("details math").first).to_be_visible()
    expect(page.locator("img, i, .katex-error")).to_have_count(0)
    words = tab.press("Next", "link").page.locator(".nb-step-words")
    expect(words.locator("strong, math")).to_have_count(2)
    expect(words).to_contain_text("<b>b</b>")

    page.goto(f"{tab.url}handout.html")
    expect(page.get_by_text("The pictures are being drawn")).to_have_count(0)
    assert page.inner_text("main").count(text) == 8
    expect(page.locator("img, i")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_keeps_each_step_on_one_page_and_the_answers_for_the_end(read, paper):
    tab = read()
    tab.page.goto(f"{tab.url}handout.html")
    expect(tab.page.get_by_text("The pictures are being drawn")).to_have_count(0)
    pages = printed(tab.page, paper)
    (answers,) = (n for n, text in enumerate(pages) if text.startswith("Answers"))
    for name in ["two-bags", "rare-illness", "highest-curve", "map", "overfit"]:
        step = by_name()[name]
        assert any(step.title in text and step.question in text for text in pages[:answers]), name
        assert tab.page.locator(f"[data-step={name}] svg[role=img]").count(), name
    for answer in ["9.17%", "99.49%", "0.6818"]:  # 90/981, the map's verdict, and 285/418
        assert answer in " ".join(pages[answers:])
    assert "9.17%" not in " ".join(pages[:answers])


@pytest.mark.parametrize("name", ["bayes-table", "map", "check-table"])
def test_a_step_of_the_app_prints_as_one_page_with_no_menus(regular, name):
    page = regular.visit(by_name()[name].address).page
    shown = page.locator("h1, .nb-takeaway, .nb-table td:last-child").all_inner_texts()
    for paper in ["A4", "Letter"]:
        (text,) = printed(page, paper)
        assert all("".join(part.split()) in text.replace(" ", "") for part in shown)
        assert not re.search("Copy link|Presenter mode|Data set|Next|Download", text)


def test_teach_gives_chosen_chapters_or_the_lecturers_class(enrol, browser, store, read, tmp_path):  # noqa: F811
    tab = enrol(browser.new_context(**PROJECTOR)).open("/teach?chapters=2")
    with zipfile.ZipFile(tab.download("Publish")) as package:
        assert len([name for name in package.namelist() if name.startswith("steps/")]) == 4

    code, key = store.create(rooms.saved())
    lead(tab, code, key, "/prior?ask=0").go(f"/teach?class={code}")
    expect(tab.main).to_contain_text("Of orchard.csv, the files hold")
    expect(tab.main).to_contain_text("not for an exam")
    with zipfile.ZipFile(tab.download("Publish")) as package:
        files = {name: package.read(name).decode() for name in package.namelist()}
        package.extractall(tmp_path)
    assert not any(secret in all_text(files) for secret in (code, key))
    student = read("2", folder=tmp_path)
    student.page.get_by_label("Your guess").fill("9")
    expect(student.press("Commit").page.locator("main")).to_contain_text("That is right.")

    student = enrol(browser.new_context(**PHONE)).open(f"/teach?class={code}")
    expect(student.main).not_to_contain_text("the files hold")
