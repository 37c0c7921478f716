"""/given as a student uses it: typed, pasted, moved and shared, with 60 ms added each way."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import spot
from tests.browser.layout import check_on_a_phone
from tests.lessons.exam_questions import EXAMS
from tests.lessons.test_given import CASES

pytestmark = pytest.mark.usefixtures("relay")


def cell(tab, name):
    return tab.page.get_by_label(name, exact=True)


def type_in(tab, exam):
    """From an empty grid, a column at a time, with Enter after each cell and no waiting."""
    (_, *headings), *rows = exam.cells
    keys = tab.press("Clear").page.keyboard
    for i, (name, *_) in enumerate(rows):
        if i > 1:
            tab.press("+ Class")
        keys.type(f"{name}\n")
    cell(tab, "Heading 1").click()
    for j, heading in enumerate(headings, 1):
        if j > 1:
            tab.press("+ Yes or no")
        keys.press("ControlOrMeta+a")
        keys.type("".join(f"{text}\n" for text in [heading, *(row[j] for row in rows)]))
    return tab.settle()


def observe(tab, feature, value):
    if tab.slider(feature).count():
        return tab.type(feature, value)
    choices = tab.page.get_by_role("group", name=feature, exact=True)
    choices.get_by_role("button", name=value or "not observed", exact=True).click()
    return tab.settle()


def paste(tab, text):
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    cell(tab, "Class 1").click()
    with tab.rerun():
        tab.page.keyboard.press("ControlOrMeta+v")


@pytest.mark.parametrize("name", EXAMS)
def test_an_exam_question_is_typed_in_and_gets_its_answer(regular, name):
    exam, tab = EXAMS[name], regular.visit("/given").click("Reset")
    type_in(tab, exam)
    if exam.alpha:
        tab.press("Smooth the counts").page.get_by_label("α for the features").fill(exam.alpha)
        with tab.rerun():
            tab.page.keyboard.press("Enter")
        tab.page.keyboard.press("Escape")
    for feature, value in exam.seen.items():
        observe(tab, feature, value)
    assert tab.posterior[exam.cells[1][0]] == pytest.approx(float(exam.first_class), rel=1e-9)
    expect(tab.main).to_contain_text(exam.says)


def test_a_paste_takes_the_grid_s_place_and_back_undoes_it(student):
    paste(student.open("/given"), CASES["counts"].replace(",", "\t"))
    assert student.posterior["cactus"] == pytest.approx(90 / 307)
    paste(student, "one\ntwo")
    expect(student.main).to_contain_text("That is not a table")
    expect(cell(student, "spiny for rose")).to_have_value("24")
    with student.rerun():
        student.page.go_back()
    expect(cell(student, "prior for rain")).to_have_value("30%")
    expect(cell(student, "prior for dry")).to_have_attribute("placeholder", "0.7")


def test_a_mistake_marks_its_cell_keeps_the_focus_and_outlasts_a_reload(student):
    cell(student.open("/given"), "cloudy for rain").fill("90")
    expect(student.main).to_contain_text("no probability is above 1")  # after a pause in typing
    expect(cell(student, "cloudy for rain")).to_be_focused()
    student.settle().page.reload()
    expect(cell(student, "cloudy for rain")).to_have_attribute("aria-invalid", "true")
    expect(student.picture).to_have_count(0)
    cell(student, "cloudy for rain").press("End")
    student.page.keyboard.type("%\n")
    expect(student.takeaway).to_contain_text("69.83%")
    expect(cell(student, "cloudy for dry")).to_be_focused()


def test_the_link_has_a_cell_that_was_just_typed_and_an_observation(student, enrol, projector):
    observe(student.open("/given"), "wind", "east")
    cell(student, "cloudy for dry").fill("0.1")
    link = student.copy_link()
    other = enrol(projector).open(link.removeprefix(student.url))
    assert other.posterior["rain"] == pytest.approx(0.108 / (0.108 + 0.0525))


def test_no_cell_is_lost_in_a_stall(student, relay):
    student.open("/given")
    relay.stall(6)
    for name, text in [("Class 1", "wet"), ("prior for wet", "1/2"), ("cloudy for dry", "0.9")]:
        cell(student, name).fill(text)
        student.page.keyboard.press("Enter")
    expect(student.takeaway).to_contain_text("wet, at 70.59%")  # 3/5 against 1/4


def test_the_best_action_follows_a_move_with_no_message(student):
    student.open("/given?table=c,mean,sd,loss+if+cut,loss+if+left%0Aa,14,2,0,3%0Ab,9,3,5,0")
    best, sent = student.page.locator(".nb-readout dd").last, student.frames_sent
    for along, action in [(0.8, "cut"), (0.3, "left")]:
        student.page.mouse.click(*spot(student.slider("measurement"), along))
        expect(best).to_have_text(action)
        expect(student.takeaway).to_contain_text(f"The best action is {action}")
    assert student.settle().frames_sent == sent


def test_the_ring_is_at_the_best_threshold(student):
    student.open("/confusion_matrix?view=threshold&costs=1&threshold=0.2")
    places = "nodes => nodes.map((node) => [node.cx, node.cy].map((x) => x.baseVal.value))"
    dots, rings = (student.picture.locator(f".nb-{kind} circle") for kind in ("dots", "rings"))
    assert dots.evaluate_all(places) != rings.evaluate_all(places)
    student.type("cost_fn", "4")
    assert dots.evaluate_all(places) == rings.evaluate_all(places) != []


def test_on_a_phone(new_phone):
    type_in(new_phone.open("/given"), EXAMS["three machines"])
    assert new_phone.posterior["C"] == pytest.approx(10 / 21)
    check_on_a_phone(new_phone.page)


def test_the_table_waits_while_the_student_looks_at_another_page(student):
    paste(student.open("/given"), CASES["counts"])
    expect(student.takeaway).to_contain_text("70.36%")
    link = student.settle().params
    student.click("The prior", "link").reveal("Given numbers").click("Given numbers", "link")
    expect(student.takeaway).to_contain_text("70.36%")
    assert student.params == link
    student.click("Reset").click("The prior", "link")
    assert student.reveal("Given numbers").click("Given numbers", "link").params == {}
