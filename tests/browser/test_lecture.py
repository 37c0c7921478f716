"""From an upload to a ready lecture, and a lecturer's own changes to it."""

import io
import re
from xml.etree import ElementTree

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.gestures import tally
from tests.browser.layout import audit, check_on_a_phone
from tests.browser.test_classroom import guess, lead, newcomer, open_fold, store  # noqa: F401
from tests.browser.test_uploads import upload
from tests.classroom import rooms
from tests.lessons.test_names import FERRY, LIVED
from tests.pages.uploads import as_csv

VOYAGE = FERRY.set_axis(["Fare", "Age", "Deck", "Survived"], axis=1).assign(Survived=LIVED)


def test_a_ready_lecture_is_given_and_renamed_as_it_runs(newcomer, server):  # noqa: F811
    lecturer = upload(newcomer(PROJECTOR), as_csv(VOYAGE))
    lecturer.click("Use “Not survived” and “Survived”").click("Make a lecture of it", "link")
    link = lecturer.click("Start a class").page.get_by_test_id("join-link").inner_text()
    expect(lecturer.click("Add a ready lecture").main).to_contain_text("75 minutes in all")
    assert audit(lecturer.page) == []
    student = newcomer(PHONE).open(link.removeprefix(server.url))
    lecturer.click("Today’s question", "link")
    expect(student.main).to_contain_text("Not survived or Survived")
    lecturer.click("Next", "link")
    guess(student, "Not survived")
    lecturer.press("Fill the screen")
    screen = Image.open(io.BytesIO(lecturer.page.screenshot()))
    assert [scanned.text for scanned in zxingcpp.read_barcodes(screen)] == [link]

    with lecturer.press("Close").rerun():
        lecturer.main.get_by_role("link", name="Class ").click()
    open_fold(lecturer, "Rename columns and labels")
    with lecturer.rerun():
        lecturer.page.get_by_label("Name for 0").fill("Died")
        lecturer.page.keyboard.press("Enter")
    expect(student.main).to_contain_text("Your guess is in: Died.")
    lecturer.click("Before any clue", "link").click("Reveal")
    assert tally(student) == {"Died": 1, "Survived": 0}

    for place in range(3, 13):
        lecturer.click("Next", "link")
        expect(student.main).to_contain_text(f"Step {place} of 12")
        check_on_a_phone(student.settle().page)
        if lecturer.page.get_by_role("button", name="Reveal").count():
            expect(student.takeaway).to_have_count(0)
            lecturer.click("Reveal")
            expect(student.takeaway).to_have_text(lecturer.takeaway.inner_text())
        assert not re.search("NaN|undefined|Not survived", lecturer.main.inner_text())


def test_a_renamed_label_is_shown_by_its_name_and_linked_by_the_files(student):
    upload(student, as_csv(VOYAGE))
    student.go(
        "/joint_table?data=yours&by=Deck&file.label.Deck.raw_up=Up&file.label.Deck.raw_down=Down"
    )
    for name in ("Up", "Down"):
        student.press(name).settle()
        assert student.params["x.Deck"] == f"raw_{name.lower()}"
        expect(student.unfold().main).to_contain_text(f"Find each likelihood of Deck = {name}")


def test_a_step_gets_formatting_fewer_panels_and_another_view(newcomer, store):  # noqa: F811
    code, key = store.create(rooms.saved())
    tab = lead(newcomer(PROJECTOR), code, key, "/prior?ask=0").go(f"/classroom?class={code}")
    tab.main.get_by_role("button", name="Edit").first.click()
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_label("Your words").fill("- $x^2$ is **bold**\n- ![a](http://example.org/a.png)")
    dialog.get_by_text("Formatting:").click()
    expect(dialog.locator("li .katex, li strong")).to_have_count(2)
    expect(dialog.locator("img")).to_have_count(0)
    dialog.get_by_text("The Bayes table").click()
    tab.settle().click("Save, and choose another view")
    assert "table" not in store.read(code).step("1").shows

    tab.click("Joint table", "link").press("Use this view for step 1").click("Save the step")
    step = store.read(code).step("1")
    assert (step.link.partition("?")[0], step.formatted, step.title) == (
        "/joint_table",
        True,
        "Weigh it",
    )
    expect(tab.page.get_by_role("button", name="Add to class")).to_be_visible()

    tab.go(f"/classroom?class={code}").press("Add words alone")
    dialog.get_by_label("Your words").fill("A break.")
    tab.click("Save the step").click("A few words", "link")
    expect(tab.main).to_contain_text("A break.")
    expect(tab.picture).to_have_count(0)


def test_the_list_of_steps_is_readable_on_a_phone(newcomer, store):  # noqa: F811
    code, key = store.create(rooms.saved())
    tab = lead(newcomer(PHONE), code, key, "/prior?ask=0").go(f"/classroom?class={code}")
    check_on_a_phone(tab.page)
    assert tab.main.get_by_role("link", name="Weigh it").locator("..").bounding_box()["width"] > 250


@pytest.mark.parametrize(
    ("part", "has", "lacks"),
    [("Bayes table", "Total (evidence)", "The prior"), ("Posterior", "Gentoo", "Joint")],
)
def test_one_panel_saves_by_itself_with_its_title(regular, part, has, lacks):
    regular.visit("/classify").unfold("Download this view")
    menu = regular.page.get_by_label("Which figure")
    menu.focus()
    menu.select_option(part)
    drawn = ElementTree.parse(regular.download("Figure as SVG")).getroot()
    texts = " ".join(drawn.itertext())
    assert (part in texts, has in texts, lacks in texts) == (True, True, False)
    box = regular.page.get_by_role("group", name=part, exact=True).bounding_box()
    assert float(drawn.get("height")) < box["height"] + 70
