"""The screen, the address, Copy link and each download agree, and the last edit wins.

Nothing here waits for a reply before the next action, so each overtakes the one before it.
"""

import csv
import io

import pytest
from playwright.sync_api import expect

from nbviz import practice
from nbviz.datasets.bundled import bundled
from nbviz.export.sheets import answers_csv
from nbviz.lessons.shared.lesson import ARITHMETIC

pytestmark = pytest.mark.usefixtures("relay")

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"


def write(student, label, text):
    student.page.get_by_label(label, exact=True).fill(text)


def in_popover(student, name, label, text):
    student.press(name)
    write(student, label, text)
    student.page.locator("h1").click()
    expect(student.page.get_by_test_id("stPopoverBody")).to_have_count(0)


def choose(student, menu, option):
    student.page.get_by_role("combobox", name=menu).click()
    student.press(option, "option")


def view(student):
    """The address, once it has caught up. The copied link is the same."""
    assert student.copy_link() == student.page.url
    return student.params


def test_a_typed_value_outlasts_the_click_after_it(regular):
    regular.visit("/densities").box(BILL).fill("44")
    regular.press("Curves").press("KDE", "radio").press("× prior", "radio")
    assert view(regular) == {f"x.{BILL}": "44", f"as.{BILL}": "kde", "view": "weighted"}
    expect(regular.box(BILL)).to_have_value("44")
    expect(regular.takeaway).to_contain_text("44 mm")


def test_a_reply_does_not_overwrite_what_is_being_typed(regular):
    regular.visit("/contours").box(BILL).fill("44.44")
    regular.box(FLIPPER).fill("2")
    expect(regular.takeaway).to_contain_text("44.44 mm")
    regular.page.keyboard.type("01\n")
    assert view(regular) == {f"x.{BILL}": "44.44", f"x.{FLIPPER}": "201"}


def test_reset_undoes_what_came_before_it_and_not_what_came_after(regular):
    regular.visit("/densities?view=weighted&family=kde").box(BILL).fill("44")
    regular.press("Reset").press("Likelihoods", "radio")
    regular.box(BILL).fill("41")
    assert view(regular) == {f"x.{BILL}": "41"}
    expect(regular.press("Curves").page.get_by_role("radio", name="Gaussian")).to_be_checked()


def test_back_overtakes_an_edit(regular):
    regular.visit("/densities").press("Curves").click("KDE", "radio")
    sent = regular.frames_sent
    regular.press("× prior", "radio")
    while regular.frames_sent == sent:  # Streamlit sends it a tick after the click
        regular.page.wait_for_timeout(5)
    regular.page.evaluate("history.go(-1)")
    query = view(regular)
    assert "view" not in query
    expect(regular.page.get_by_role("radio", name="Likelihoods")).to_be_checked()
    expect(regular.takeaway).to_contain_text("60.33%" if query else "60.01%")


def test_a_link_waits_for_the_data_set_just_chosen(regular):
    choose(regular.visit("/contours"), "Data set", "People")
    regular.reveal("Densities").press("Densities", "link").page.wait_for_url(
        "**/densities?data=people"
    )


def test_a_closed_popover_does_not_bring_old_names_back(student):
    student.open("/bayes_rule").press("Names").page.keyboard.press("Escape")
    student.press("Medical test", "radio").page.get_by_text("Flip the condition").click()
    assert view(student) == {"problem": "test", "flip": "1"}
    expect(student.takeaway).to_contain_text("P(Ill | positive) is 10/109")


@pytest.mark.parametrize(
    ("link", "popover", "after", "left"),
    [
        ("/spam?n.money.spam=10", "Change the counts", "Smooth (α = 1)", {"smooth": "1"}),
        ("/data?view=joint&up=body_mass_g", "Axes", "Pooled", {"view": "joint", "pooled": "1"}),
        (
            f"/classify?as.{BILL}=kde",
            "Kind of likelihood",
            "Weight of each clue",
            {"view": "pulls"},
        ),
    ],
)
def test_a_closed_popover_does_not_undo_reset(regular, link, popover, after, left):
    regular.visit(link).press(popover)
    expect(regular.page.get_by_test_id("stPopoverBody")).to_be_visible()
    regular.page.keyboard.press("Escape")
    regular.click("Reset")
    regular.main.get_by_text(after, exact=True).click()
    assert view(regular) == left


def test_reset_clears_a_mistake_and_a_practice_answer(student):
    student.open("/contours").type(BILL, "long").click("Reset")
    expect(student.box(BILL)).to_have_value("50")
    write(student.go("/practice"), "Your answer", "0.999")
    student.click("Check")
    student.click("Reset")
    expect(student.page.get_by_label("Your answer")).to_have_value("")
    expect(student.main).not_to_contain_text("Attempts")


def type_all(student, boxes):
    for name, text in boxes.items():
        student.box(name).fill(text)
    view(student)
    assert {name: student.box(name).input_value() for name in boxes} == boxes


def test_three_typed_priors_stay_and_so_do_their_numbers_when_the_list_is_edited(student):
    in_popover(
        student.open("/bayes_rule?problem=own"), "Names", "Hypotheses, one a line", "A\nB\nC"
    )
    type_all(student, {"p.A": "0.25", "p.B": "0.35", "p.C": "0.40"})
    for name, text in {"l1": "5%", "l2": "4%", "l3": "2%"}.items():
        student.box(name).fill(text)
    expect(student.press("Copy link").takeaway).to_contain_text("25/69")

    own = view(student)
    student.press("Coins", "radio").press("Chips", "radio").press("Your own", "radio")
    assert view(student) == own

    in_popover(student, "Names", "Hypotheses, one a line", "A\nC")
    expect(student.takeaway).to_contain_text("25/41")  # 0.25 × 5% against 0.40 × 2%
    expect(student.box("l2")).to_have_value("0.02")


@pytest.mark.parametrize("link", ["/prior", "/contours", "/densities?view=weighted"])
def test_typed_priors_stay_in_any_order_and_a_second_time(regular, link):
    view_alone = regular.go(link).params
    type_all(regular, {"prior.Gentoo": "0.2", "prior.Adelie": "1/2", "prior.Chinstrap": "30%"})
    assert regular.params == view_alone | {"prior": "0.5,0.3,0.2"}
    type_all(
        regular, {"prior.Gentoo": "0.9", "prior.Chinstrap": "0.00001", "prior.Adelie": "0.09999"}
    )
    assert [float(p) for p in regular.params["prior"].split(",")] == [0.09999, 0.00001, 0.9]


def test_priors_that_cannot_all_stay_say_which_gave_way(regular):
    regular.go("/prior").type("prior.Adelie", "0.6").type("prior.Gentoo", "0.7")
    expect(regular.page.locator(".nb-prior")).to_contain_text("so Adelie is now")
    expect(regular.box("prior.Gentoo")).to_have_value("0.7")


def test_a_download_is_of_the_value_just_typed(regular):
    regular.visit("/densities").main.get_by_text("Download this view").click()
    expect(regular.page.get_by_role("button", name="Working as LaTeX")).to_be_visible()
    regular.box(BILL).fill("43.21")
    assert r"f(43.21 \mid" in regular.download("Working as LaTeX").read_text(encoding="utf-8")


def test_what_is_in_a_fold_stands_still_while_it_opens(regular):
    fold = regular.visit("/densities").unfold("Download this view").main.locator("details[open]")
    scrolled = fold.evaluate("""async (fold) => {
      const toggle = async () => {
        fold.querySelector("summary").click();
        await new Promise(requestAnimationFrame);
      };
      await toggle();
      fold.getAnimations().forEach((one) => (one.currentTime = 400));
      await toggle();
      fold.getAnimations().forEach((one) => (one.currentTime = 0));
      fold.scrollTop = 30;
      return [fold.getAnimations().length, fold.scrollTop];
    }""")
    assert scrolled == [1, 0]


def test_homework_is_for_the_seed_just_typed(student):
    student.open("/practice?view=homework&sheets=1&topics=odds&topics=gaussian")
    for seed in (0, 20261225123, 7, 8):
        write(student, "Seed", str(seed))
        given = student.download("Answers (CSV)").read_bytes()
        made = practice.homework(bundled("penguins"), ["odds", "gaussian"], 1, seed)
        assert given == answers_csv(made)
        assert len(list(csv.reader(io.StringIO(given.decode())))) == 3
        assert "seed" not in student.params

    write(student, "Seed", "9" * 16)
    student.press("Answers (CSV)")
    expect(student.main).to_contain_text("“Seed” cannot be")
    expect(student.page.get_by_role("button", name="Answers (CSV)")).to_have_count(0)


def test_the_seed_outlasts_a_visit_home_and_stays_out_of_a_practice_link(student):
    write(student.open("/practice?view=homework"), "Seed", "4242")
    student.click("Home", "link")
    student.reveal("Practice").click("Practice", "link")
    student.press("Homework", "radio")
    expect(seed_box(student)).to_have_value("4242")
    assert view(student) == {"view": "homework"}
    student.press("Practice", "radio")
    assert view(student) == {}


def seed_box(student):
    return student.page.get_by_label("Seed", exact=True)


def seed_shown(student):
    expect(seed_box(student)).not_to_have_value("")
    return seed_box(student).input_value()


def history_of(student):
    return student.page.evaluate("navigation.entries().map((entry) => entry.url).join(' ')")


def test_a_seed_outlasts_a_reload_and_reaches_no_address_and_no_other_tab(enrol, projector):
    tab = enrol(projector).open("/practice?view=homework")
    drawn = seed_shown(tab)
    tab.page.reload()
    expect(seed_box(tab)).to_have_value(drawn)
    write(tab, "Seed", "918273")
    link = tab.copy_link()
    tab.page.reload()
    assert "Seed 918273" in tab.download("Worked keys (HTML)").read_text(encoding="utf-8")
    links = tab.page.evaluate("[...document.links].map((a) => a.href).join(' ')")
    assert "seed" not in link + links + history_of(tab)
    other = enrol(projector).open(link.removeprefix(tab.url))
    assert seed_shown(other) not in (drawn, "918273")


def test_a_link_with_a_seed_is_obeyed_and_then_loses_it(student):
    seed_shown(student.open("/practice?view=homework"))  # the tab holds another
    student.open("/practice?view=homework&seed=918273&sheets=2")
    expect(seed_box(student)).to_have_value("918273")
    assert view(student) == {"view": "homework", "sheets": "2"}
    assert "seed" not in history_of(student)
    student.page.reload()
    expect(seed_box(student)).to_have_value("918273")

    student.open("/practice?view=homework&seed=abc")
    expect(seed_box(student)).to_have_value("918273")
    expect(student.settle().main).to_contain_text("The link’s “seed” was ignored")


def test_the_dark_theme_outlasts_a_reload_of_any_page(enrol, browser):
    def ground():
        return student.page.locator(".stApp").evaluate("app => getComputedStyle(app).background")

    student = enrol(browser.new_context()).open("/prior")
    light = ground()
    student.page.get_by_test_id("stMainMenuButton").click()
    student.page.get_by_role("menuitemradio", name="Dark").click()
    student.page.keyboard.press("Escape")
    student.reveal("Contours").click("Contours", "link")
    dark = ground()
    assert dark != light
    for link in ("/contours", "/", "/prior"):
        student.open(link)
        assert ground() == dark


def test_a_move_reaches_the_folds_that_are_open_and_one_that_is_opened_later(regular):
    arithmetic = regular.visit("/contours").unfold().main.locator("details", has_text=ARITHMETIC)
    regular.slider(BILL).press("ArrowRight")
    regular.scroll_to(arithmetic)
    expect(arithmetic).to_contain_text("f(50.1")
    with regular.rerun():
        arithmetic.locator("summary").click()
    regular.slider(BILL).press("ArrowRight")
    expect(regular.takeaway).to_contain_text("50.2 mm")
    expect(arithmetic.locator(".katex")).to_have_count(0)
    regular.page.wait_for_function("!document.querySelector('.stMain details[open] summary p')")
    regular.unfold()
    expect(arithmetic).to_contain_text("f(50.2")
    expect(arithmetic).not_to_contain_text("f(50.1")
