import csv
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.pages.uploads import AWKWARD, FRUIT, MARKUP, as_csv
from tests.pages.views import VIEWS, having

# The letters of each text that no box around it cuts off.
IN_SIGHT = """(nodes) => nodes.map((node) => {
  const [texts, range] = [document.createTreeWalker(node, NodeFilter.SHOW_TEXT), new Range()];
  let seen = "";
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const boxes = [text.parentElement, node.closest(".nb-panel, .nb-stage")];
    const edge = Math.min(...boxes.map((box) => box.getBoundingClientRect().right));
    for (let i = 0; i < text.length; i++) {
      range.setStart(text, i);
      range.setEnd(text, i + 1);
      if (range.getBoundingClientRect().right <= edge + 1) seen += text.data[i];
    }
  }
  return seen;
})"""


def drop(student, content, zone=0):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    student.page.locator("input[type=file]").nth(zone).set_input_files(file)


def upload(student, content):
    drop(student.open("/your_data"), content)
    expect(student.main).to_contain_text("Classify new rows")
    return student.settle()


def test_two_visitors_keep_their_own_tables_from_page_to_page(enrol, projector):
    one = upload(enrol(projector), FRUIT)
    other = upload(enrol(projector), FRUIT.replace(b"apple", b"pear"))
    for visitor, classes in [(one, {"apple", "lemon"}), (other, {"pear", "lemon"})]:
        visitor.page.bring_to_front()
        visitor.reveal("Contours").click("Contours", "link")
        assert set(visitor.posterior) == classes


def test_another_browser_is_asked_for_the_file_and_gets_the_same_view(student, enrol, handset):
    upload(student, FRUIT).reveal("Contours").click("Contours", "link")
    before = student.type("weight", "141").posterior
    other = enrol(handset).open(student.copy_link().removeprefix(student.url))
    expect(other.main).to_contain_text("Drop the same file here")
    drop(other, FRUIT)
    expect(other.box("weight")).to_have_value("141")
    assert other.settle().posterior == before


NAMELESS = ("/bayes_rule", "/spam", "/sandbox", "/digits", "/given")  # with their own data
NAMELESS += ("/independence?view=why", "/confusion_matrix?view=overfit")  # and these only count


def test_markup_stays_text_on_every_page_and_in_the_download(student):
    table = AWKWARD["markup"]
    upload(student, as_csv(table))
    drop(student, as_csv(table.drop(columns="label")), zone=1)
    with student.download("Download the predictions (CSV)").open(encoding="utf-8-sig") as file:
        verdicts = {row[0] for row in csv.reader(file)}
    assert {"'=1+1", "<img src=x>"} <= verdicts

    for link in VIEWS:
        student.go(having(link, "data=yours"))
        assert not student.main.locator('img[src="x"], a[href="b"]').count(), link
        assert "or" not in student.main.locator("strong").all_text_contents(), link
        if not link.startswith(NAMELESS):
            assert any(label in student.main.inner_text() for label in MARKUP), link
    student.go("/contours?data=yours")
    titles = student.picture.locator(".xtitle, .ytitle").all_text_contents()
    assert set(titles) == set(MARKUP[:2])


@pytest.mark.parametrize("screen", ["student", "new_phone"])
def test_long_names_that_differ_only_at_the_end_can_be_told_apart(request, screen):
    start = b"Fruit that was picked in the lower orchard before the first frost: "
    content = FRUIT.replace(b"apple", start + b"apple").replace(b"lemon", start + b"lemon")
    tab = upload(request.getfixturevalue(screen), content)
    for route in ("", "joint_table", "contours", "classify", "confusion_matrix"):
        names = tab.go(f"/{route}?data=yours").main.locator("[title^=Fruit]:visible")
        seen = names.evaluate_all(IN_SIGHT)
        assert {(text[0], text[-5:]) for text in seen} == {("F", "apple"), ("F", "lemon")}, route
        for verdict in tab.main.locator(".nb-says").evaluate_all(IN_SIGHT):
            assert verdict.endswith("%"), route


def test_a_file_that_the_server_never_got_is_asked_for_again(student):
    student.open("/your_data").page.route(
        "**/upload_file/**", lambda route: route.fulfill(status=204), times=1
    )
    drop(student, FRUIT)
    expect(student.main).to_contain_text("The file was lost on its way")
    drop(student.settle(), FRUIT)
    expect(student.main).to_contain_text("Classify new rows")


def test_homework_downloads(student):
    student.open("/practice?view=homework&sheets=3&seed=918273")
    with zipfile.ZipFile(student.download("Sheets (ZIP)")) as sheets:
        assert len(sheets.namelist()) == 4
    assert "Seed 918273" in student.download("Worked keys (HTML)").read_text(encoding="utf-8")
    with student.download("Answers (CSV)").open(encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) == 12
    bank = ElementTree.parse(student.download("Moodle XML"))
    assert len(bank.findall("question[@type='numerical']")) == 12
    with zipfile.ZipFile(student.download("Canvas QTI")) as package:
        quiz = ElementTree.fromstring(package.read(package.namelist()[-1]))
    assert len(quiz.findall(".//{*}item")) == 12


def test_the_largest_homework_arrives_though_the_browser_asks_again_meanwhile(student):
    student.open("/practice?view=homework&sheets=200&topics=*&seed=918273")
    bank = ElementTree.parse(student.download("Moodle XML"))
    assert len(bank.findall("question/questiontext")) == 2400


def test_back_undoes_a_correction(student):
    menu = upload(student, FRUIT).page.get_by_role("combobox", name="The class to predict")
    menu.scroll_into_view_if_needed()  # a scroll that lands after the click would close it again
    student.settle()
    menu.click()
    expect(student.press("colour", "option").main).to_contain_text("to predict colour")
    student.settle().page.go_back()
    expect(student.main).to_contain_text("to predict fruit")
    assert student.settle().params == {"data": "yours"}
    student.reveal("Contours").click("Contours", "link")
    assert set(student.posterior) == {"apple", "lemon"}
