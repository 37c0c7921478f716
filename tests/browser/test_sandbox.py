"""Drawing by mouse, finger and key, and the browser's fit against the engine's."""

import pytest
from playwright.sync_api import expect

from nbviz.datasets.drawing import CLASSES, SHAPES, read, written
from nbviz.lessons.sandbox.learnt import MODELS
from tests.browser.gestures import held, readout, spot, touched
from tests.js.drawings import SEEDS, engine, seeded


def paper(tab):
    return tab.picture.locator(".nb-plot")


def counts(tab):
    return tab.picture.locator(".nb-drawn").evaluate_all("all => all.map(p => +p.dataset.count)")


def drawing(tab):
    tab.copy_link()
    return read(tab.params.get("points", SHAPES[tab.params.get("shape", "blobs")]))


def agrees(tab, rows):
    case = {axis: float(tab.box(axis).input_value()) for axis in "xy"}
    posterior, score = engine(rows, tab.params.get("model", "naive"), case)
    assert tab.posterior == pytest.approx(posterior, abs=1e-9)
    assert readout(tab)["Points it gets right"] == score
    assert "NaN" not in tab.main.locator(".nb-stage").inner_html()


# The stage as it is drawn for each model in turn, before Python hears of any.
PRESS_EACH = """(stage, titles) => titles.map((title) => {
  [...stage.querySelectorAll("button")].find((node) => node.textContent === title).click();
  return stage.innerHTML;
})"""


@pytest.mark.parametrize("seed", SEEDS)
def test_an_awkward_drawing_is_drawn_with_each_model(regular, seed):
    """tests/js/ holds the arithmetic of every model. Here they take turns to be the last."""
    link, rows = seeded(seed)
    titles = [[*MODELS.values()][(seed + i) % len(MODELS)] for i in range(len(MODELS))]
    frames = regular.go(link).main.locator(".nb-stage").evaluate(PRESS_EACH, titles)
    assert not [title for title, html in zip(titles, frames, strict=True) if "NaN" in html]
    agrees(regular.settle(), rows)


def test_the_fit_follows_a_dragged_point_and_the_engine_answers_on_release(regular):
    regular.go("/sandbox")
    oval = regular.picture.locator(".nb-overlay svg path").first
    with held(regular, paper(regular)) as move:
        sent, before = regular.frames_sent, (oval.get_attribute("d"), regular.posterior)
        move(0.9, 0.1)
        assert (oval.get_attribute("d"), regular.posterior) != before
        assert (counts(regular), regular.frames_sent) == ([21, 20, 20], sent)
    rows = drawing(regular)
    assert rows.iloc[-1].tolist() == ["A", *(float(regular.params[f"test.{a}"]) for a in "xy")]
    assert rows.iloc[-1]["x"] > 2
    agrees(regular, rows)
    expect(regular.takeaway).to_contain_text("of the 61 points")

    regular.page.mouse.click(*spot(paper(regular), 0.9, 0.1))  # it is picked up, not added to
    assert counts(regular) == [21, 20, 20]


def test_spray_erase_clear_and_a_shape_can_each_be_undone(regular):
    regular.go("/sandbox?shape=ring").press("Spray").press("C")
    history = [counts(regular)]
    with held(regular, paper(regular)) as move:
        move(0.3, 0.3)
    history.append(counts(regular))
    with held(regular.press("Erase"), paper(regular)) as move:
        move(0.55, 0.45)
    history.append(counts(regular))
    history.append(counts(regular.press("XOR")))
    assert counts(regular.press("Clear")) == [0, 0, 0]
    assert history[1][2] > 4 and sum(history[2]) < sum(history[1]) and history[3] == [10, 10, 0]
    assert [counts(regular.press("Undo")) for _ in history] == history[::-1]
    regular.press("Draw").press("A").copy_link()
    assert (regular.params["shape"], "points" in regular.params) == ("ring", False)


def test_a_full_drawing_says_so(regular):
    points = written(*((CLASSES[i % 2], i % 25 / 10, i // 25 / 10 - 1) for i in range(499)))
    regular.go(f"/sandbox?points={points}")
    for across in (0.15, 0.25):
        regular.page.mouse.click(*spot(paper(regular), across, 0.1))
    expect(regular.picture).to_contain_text("holds 500 points")
    assert len(drawing(regular)) == 500


def test_by_keyboard(regular):
    handle = regular.visit("/sandbox?points=none").picture.locator(".nb-handle")
    for key in ["Enter", "Shift+ArrowRight", "Enter", "Enter", "ArrowUp", "Enter", "ArrowUp"]:
        handle.press(key)
    assert drawing(regular).to_numpy().tolist() == [["A", 0.2, 0.5], ["A", 0.45, 0.55]]
    handle.press("Control+z")
    assert drawing(regular)["y"].tolist() == [0.5, 0.5]


def test_a_finger_scrolls_up_and_down_and_draws_by_a_tap_or_from_a_sideways_start(phone):
    sheet = paper(phone.open("/sandbox?points=none"))
    top = sheet.bounding_box()["y"]
    with touched(phone, sheet, 0.3, 0.1) as move:
        for across, down in [(0.4, 0.1), (0.5, 0.2), (0.5, 0.7)]:
            move(across, down)
    (point,) = read(phone.params["points"]).itertuples()
    assert (point.y < 0, sheet.bounding_box()["y"]) == (True, top)
    phone.page.touchscreen.tap(*spot(sheet, 0.8, 0.2))
    assert counts(phone.settle()) == [2, 0, 0]
    assert counts(phone.press("Undo")) == [1, 0, 0]

    with touched(phone, sheet, 0.3, 0.8) as move:
        for down in (0.7, 0.5, 0.3):
            move(0.3, down)
    assert (counts(phone), sheet.bounding_box()["y"] < top) == ([1, 0, 0], True)


@pytest.mark.usefixtures("relay")
def test_one_click_makes_it_the_data_set_of_every_lesson(student):
    student.open("/sandbox?shape=ring&x.island=Dream&prior=1,2,3")
    student.page.mouse.click(*spot(paper(student), 0.2, 0.2))
    student.click("Use this drawing in every lesson")
    here = {label: p for label, p in student.posterior.items() if label != "C"}
    student.reveal("Contours").click("Contours", "link")
    assert student.posterior == pytest.approx(here)
    expect(student.table).to_contain_text("31/61")
    assert student.open(student.copy_link().removeprefix(student.url)).posterior == pytest.approx(
        here
    )
    assert "was ignored" not in student.main.inner_text()
