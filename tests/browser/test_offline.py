"""Saved pages and a notebook's pictures, opened from disk with no network."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.naive_bayes import GaussianNB

import nbviz
from nbviz.datasets import load
from nbviz.datasets.bundled import bundled
from nbviz.model import KDE, Categorical, Counts, Gaussian, Words, fit
from nbviz.publish.site import offline_page
from nbviz.text.slots import Sentence
from tests.browser.drivers import firefox, webkit
from tests.browser.gestures import held, outlast_timers
from tests.browser.layout import audit
from tests.browser.published import SHOWN, Reader
from tests.browser.visitor import WATCH, visiting
from tests.lessons.reading import Taught
from tests.pages.views import VIEWS

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
PENGUINS = load("penguins").dropna(subset=BILL)


@pytest.fixture(scope="module")
def unplugged(browser):
    return browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)


@pytest.fixture
def read(unplugged, tmp_path):
    """Opens some HTML, or whatever can be saved."""
    path = tmp_path / "a lesson.html"
    reader = Reader(unplugged, path.as_uri())

    def opened(page, settle=True):
        path.write_text(page, encoding="utf-8") if isinstance(page, str) else page.save(path)
        reader.page.goto(reader.url)
        return reader.settle() if settle else reader

    yield opened
    reader.page.close()
    assert reader.faults == []


def saved(link):
    taught = Taught(link)
    return offline_page(taught.lesson, bundled(taught.view.query.get("data", ["penguins"])[0]), "T")


def sklearn_says(bill, flipper):
    """With the variance divided by n − 1, as ours is."""
    model = GaussianNB(var_smoothing=0).fit(PENGUINS[[BILL, FLIPPER]].values, PENGUINS.species)
    model.var_ *= (model.class_count_ / (model.class_count_ - 1))[:, None]
    return pytest.approx(
        dict(zip(model.classes_, model.predict_proba([[bill, flipper]])[0], strict=True))
    )


def test_the_download_is_the_view_after_the_last_edit_and_it_drags(student, read):
    student.open("/contours").unfold("Download this view").type(BILL, "45.25")
    page = read(student.download("Offline page").read_text(encoding="utf-8"))
    assert page.posterior == student.posterior == sklearn_says(45.25, 195)
    expect(page.takeaway).to_contain_text("bill length 45.25 mm")
    with held(page, page.page.locator(".nb-plot")) as move:
        move(0.3, 0.4)
        assert f"bill length {page.box(BILL).input_value()} mm" in page.takeaway.inner_text()
    at = [float(page.box(name).input_value()) for name in (BILL, FLIPPER)]
    assert at[0] < 44
    assert page.posterior == sklearn_says(*at)
    outlast_timers(page)
    assert f"at {max(page.posterior.values()):.2%}" in page.takeaway.inner_text()
    page.press("Reset")
    expect(page.box(BILL)).to_have_value("45.25")
    assert page.posterior == student.posterior
    assert page.takeaway.inner_text() == student.takeaway.inner_text()


@pytest.mark.parametrize("link", VIEWS)
def test_every_view_opens_and_its_first_slider_moves_it(read, link):
    reader, has_slots = read(saved(link)), isinstance(Taught(link).lesson.takeaway, Sentence)
    page, before = reader.page, reader.page.locator(".nb-stage").inner_html()
    for slider in page.locator(".nb-side > .nb-range [type=range]:enabled").all()[:1]:
        slider.press("End" if slider.evaluate("s => s.value < s.max") else "Home")
        expect(reader.takeaway).to_be_visible(visible=has_slots)
        assert page.locator(".nb-stage").inner_html() != before
    assert not any(word in page.inner_text("body") for word in ["NaN", "undefined", "Loading"])


def test_a_notebook_keeps_its_sentence_and_warns_of_a_case_outside_the_data(read):
    page = read(nbviz.show(PENGUINS, "species", [BILL, FLIPPER]))
    page.slider(BILL).press("End")
    expect(page.takeaway).to_contain_text("but this row lies outside the data")
    expect(page.page.locator(".nb-warning")).to_contain_text("they run from 32.1 to 59.6")


def test_a_typed_value_is_exact_or_says_that_it_is_not(read):
    page = read(saved("/contours"))
    complaint = page.slider(BILL).locator("..").get_by_role("alert")
    for typed, box, at, said in [
        ("44,5", "44.5", 44.5, ""),
        ("45.26", "45.3", 45.3, "This is the nearest to 45.26 that was worked out beforehand."),
        ("900", "900", 45.3, "Here it takes a number from 28.8 to 62.9."),
        ("46", "46", 46, ""),
    ]:
        page.type(BILL, typed)
        expect(complaint).to_have_text(said)
        expect(page.box(BILL)).to_have_value(box)
        assert page.posterior == sklearn_says(at, 195)
    assert page.type(FLIPPER, "").type(BILL, "50").posterior["Gentoo"] == pytest.approx(
        0.6001, abs=1e-4
    )
    test = read(saved("/bayes_rule?problem=test")).type("l2", "0.001")
    assert test.posterior["Ill"] == pytest.approx(0.009 / (0.009 + 0.00099))


def test_what_needs_python_is_fixed_and_marked(read):
    page = read(saved("/spam?view=words"))
    before, message = page.posterior, page.page.locator("textarea")
    text = message.input_value()
    expect(message).to_be_disabled()
    page.press("cash")
    expect(page.page.locator(".nb-side")).to_contain_text("This is fixed here")
    assert (page.posterior, message.input_value()) == (before, text)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_passes_axe_and_fits_a_phone(read, scheme):
    page = read(saved("/contours")).page
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(
        f"document.documentElement.matches('.nb-dark') === {scheme!r}.startsWith('d')"
    )
    page.wait_for_function("document.documentElement.scrollWidth === 390")
    assert audit(page) == []


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_it_opens_from_disk_and_drags_in_other_browsers(engine, tmp_path):
    (tmp_path / "map.html").write_text(saved("/contours"), encoding="utf-8")
    with visiting(engine, tmp_path, "") as visitor:
        visitor.driver.get((tmp_path / "map.html").as_uri())
        visitor.run(WATCH)
        visitor.until(SHOWN)
        assert visitor.posterior == sklearn_says(50, 195)
        plot = visitor.find(".nb-plot")
        visitor.drag(visitor.spot(plot, 0.5), visitor.spot(plot, 0.3, 0.3))
        boxes = [visitor.find(f"[name={name}]") for name in (BILL, FLIPPER)]
        at = [float(box.get_property("value")) for box in boxes]
        assert at[0] < 44
        assert visitor.posterior == sklearn_says(*at)


TENNIS = load("tennis")
NUMBERED = pd.DataFrame(
    {0: [1, 2, 2, 3, 1, 3], 1: [0, 2, 1, 5, 0, 4], 2: [3, 0, 1, 0, 2, 1], 3: [7, 7, 7, 9, 9, 9]}
)
MODELS = {
    "one curve": (PENGUINS, "species", {BILL: KDE()}, {BILL: 47.123}),
    "the map": (load("penguins"), "species", [BILL, FLIPPER], {BILL: 45, FLIPPER: 205.5}),
    "half a case": (PENGUINS, "species", [BILL, FLIPPER], {BILL: 45}),
    "two kernels": (PENGUINS, "species", {BILL: KDE(), FLIPPER: KDE()}, {BILL: 45, FLIPPER: 200}),
    "a row": (load("penguins"), "species", None, load("penguins").iloc[8]),
    "a new label": (PENGUINS, "species", ["island", "sex"], {"island": "Ross", "sex": "male"}),
    "text": (load("messages"), "label", {"text": Words()}, {"text": "call to claim"}),
    "numbers as names": (NUMBERED, 3, {0: Categorical(1), 1: Gaussian()}, {0: 2.0, 1: 3}),
    "word counts": (NUMBERED, 3, {1: Counts(), 2: Counts()}, {1: 2, 2: 1}),
    "booleans": (TENNIS.assign(windy=TENNIS.wind == "strong"), "play", ["windy"], {"windy": False}),
}


@pytest.mark.parametrize("name", MODELS)
def test_show_gives_the_engines_answer(read, name):
    *model, case = MODELS[name]
    expected = {str(c): float(p) for c, p in fit(*model).explain(case).posterior.items()}
    page = read(nbviz.show(*model, case=case))
    assert page.posterior == pytest.approx(expected, rel=1e-9)
    expect(page.table).to_be_visible()


def test_two_share_a_notebook_and_a_users_text_stays_text(read):
    names = ["</script><img src=x>", '"></iframe>&amp; $a$']
    table = pd.DataFrame({names[0]: np.arange(8.0) ** 2, names[1]: names * 4})
    views = [nbviz.show(table, names[1]), nbviz.show(PENGUINS, "species", [BILL, FLIPPER])]
    cells = "".join(view._repr_html_() for view in views)
    page = read(f'<meta charset=utf-8><body style="color: #eee; width: 800px">{cells}', False).page
    first, second = page.main_frame.child_frames
    for frame in (first, second):
        frame.wait_for_function(SHOWN)
        frame.wait_for_function("Math.abs(innerHeight - document.documentElement.offsetHeight) < 2")
        assert frame.locator("html.nb-dark").count() == 1
    expect(page.locator(".nbviz-stand-in")).to_have_count(0)
    assert first.locator("h1").inner_text() == f"Predicting {names[1]}"
    assert first.locator(".xtitle").text_content() == names[0]
    assert first.locator("img").count() == 0

    answers = [frame.get_by_test_id("posterior") for frame in (first, second)]
    before = [answer.inner_text() for answer in answers]
    second.locator(f"[name={BILL}]").press("End")
    assert [answer.inner_text() == was for answer, was in zip(answers, before, strict=True)] == [
        True,
        False,
    ]
