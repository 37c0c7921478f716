"""The whole app in WebKit, which is Safari and every browser on an iPhone, and in Firefox."""

import io
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver import Keys

from nbviz.app.routes import ROUTES
from tests.browser.drivers import firefox, webkit
from tests.browser.test_downloads import MARGIN, coarse
from tests.browser.visitor import visiting
from tests.pages.uploads import FRUIT

BILL = '[aria-label="Bill length (mm), exact value"]'

# Loopback counts as secure, so this takes away what a page over plain http lacks.
PLAIN_HTTP = "() => { delete Navigator.prototype.clipboard }"
NOTEPAD = """() => {
  const pad = document.body.appendChild(document.createElement("textarea"));
  Object.assign(pad, { id: "pad", style: "position: fixed; inset: 40%; z-index: 9999999" });
}"""


@pytest.fixture(scope="module", params=[webkit, firefox], ids=["webkit", "firefox"])
def started(request, server, tmp_path_factory):
    with visiting(request.param, tmp_path_factory.mktemp("home"), server.url) as tab:
        yield tab


@pytest.fixture
def visitor(started, url):
    started.url = url
    return started


def params(visitor):
    return dict(parse_qsl(visitor.run("() => location.search.slice(1)")))


def slide(visitor):
    """The first slider moves the answer, and its value goes into the address."""
    slider, before = visitor.find(".nb-side [type=range]"), visitor.posterior
    visitor.drag(visitor.spot(slider, 0.5), visitor.spot(slider, 0.8)).settle()
    low, high, value = visitor.run("({ min, max, value }) => [+min, +max, +value]", slider)
    assert (value - low) / (high - low) == pytest.approx(0.8, abs=0.05)
    assert visitor.posterior != before
    assert value in map(float, params(visitor).values())


def choosing(option, selector, answer):
    def move(visitor):
        assert answer not in visitor.find(selector).get_property("textContent")
        visitor.press(option).find(selector, answer)

    return move


def smooth(visitor):
    visitor.type('[aria-label^="Smoothing α"]', "1" + Keys.ENTER).find(".nb-takeaway", "74.")
    assert [round(p, 3) for p in visitor.posterior.values()] == [0.005, 0.746, 0.249]


def draw(visitor):
    paper = visitor.find(".nb-sketch .nb-plot")
    visitor.drag(visitor.spot(paper, 0.5), visitor.spot(paper, 0.9))
    visitor.find(".nb-takeaway", "of the 61 points")
    assert float(params(visitor)["test.x"]) > 2


def paint(visitor):
    pad = visitor.press("Clear").find(".nb-is-pad svg")
    visitor.drag(visitor.spot(pad, 0.5, 0.05), visitor.spot(pad, 0.5, 0.95))
    visitor.find(".nb-takeaway", "For your painting, the verdict is 1")
    assert params(visitor) == {"ink": "18" * 8}


def upload(visitor):
    (visitor.home / "fruit.csv").write_bytes(FRUIT)
    visitor.upload(visitor.home / "fruit.csv").press("Contours", "a")
    visitor.find("[data-testid=posterior]", "lemon")
    assert set(visitor.posterior) == {"apple", "lemon"}


def answer(visitor):
    visitor.type('[aria-label="Your answer"]', "6/13").press("Check")
    visitor.find(".stMain", "Right: the answer is")


def start(visitor):
    visitor.press("Start a class").find("[data-testid=join-link]", "?class=")
    visitor.until("() => Object.keys(localStorage).some((name) => name.includes('class.key'))")
    visitor.open(f"/classroom?class={params(visitor)['class']}").find("button", "Class file")


def teach(visitor):
    visitor.press("Class 2.", "a").find(".stMain", "What do they say together?")


def state(visitor):
    visitor.type('[aria-label="cloudy for rain"]', "4/10" + Keys.ENTER)
    visitor.find(".nb-takeaway", "50.70%")  # 0.3 × 0.4 × 0.6 against 0.7 × 0.4 × 0.25


MOVES = {
    "given": state,
    "teach": teach,
    "bayes_rule": choosing("Medical test", "[data-testid=posterior]", "9.17%"),
    "data": choosing("By species", ".stMain", "71% of the variance"),
    "prior": choosing("Uniform", ".nb-takeaway", "54.64%"),
    "densities": lambda tab: choosing("KDE", ".nb-posterior", "60.33%")(tab.press("Curves")),
    "estimates": choosing("Beta prior", ".stMain", "9/72 = 0.1250"),
    "sandbox": draw,
    "smoothing": smooth,
    "spam": choosing("not looked at", "[data-testid=posterior]", "60.00%"),
    "digits": paint,
    "your_data": upload,
    "practice": answer,
    "classroom": start,
}
# The lessons all load the same scripts, so one of them stands for the rest.
LOADED_AFRESH = {"", "contours", "your_data", "practice", "classroom"}


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_opens_and_answers_a_control(visitor, route):
    arrive = visitor.open if route in LOADED_AFRESH else visitor.go
    MOVES.get(route, slide)(arrive(f"/{route}"))
    visitor.settle()


def test_the_course_starts_notices_a_task_and_is_remembered(visitor):
    visitor.go("/").press("Start here").find("h1", "Two bags")
    visitor.settle().press("Bag one").press("Commit").find(".st-key-ask", "That is right.")
    visitor.settle().press("Next", "a").find("h1", "How red")
    slider = visitor.settle().find("[name=l2]")
    visitor.drag(visitor.spot(slider, 0.36), visitor.spot(slider, 0.9))
    visitor.find("[data-testid=goal]", "Done.")
    visitor.settle().open("/").press("Continue", "a").find("h1", "How red")
    visitor.settle()


def test_a_narrow_screen_neither_stretches_a_plot_nor_cuts_a_heading(visitor):
    try:
        picture = visitor.resize(500, 844).go("/estimates?view=beta").find("[data-testid=picture]")
        assert visitor.run("(node) => node.offsetHeight", picture) < 400
        heading = visitor.go("/prior").find(".nb-table .nb-clip", "Posterior")
        assert visitor.run("(node) => node.scrollWidth - node.clientWidth", heading) == 0
    finally:
        visitor.resize(1280, 720)


def test_the_point_is_dragged_to_where_plotly_draws_that_value(visitor):
    visitor.go("/contours")
    x, _ = visitor.spot(visitor.find(".xtick", "40"))
    _, y = visitor.spot(visitor.find(".ytick", "200"))
    visitor.drag(visitor.spot(visitor.find(".nb-point")), (x, y)).settle()
    case = {name: float(value) for name, value in params(visitor).items()}
    assert case == pytest.approx({"x.bill_length_mm": 40, "x.flipper_length_mm": 200}, abs=0.5)
    assert visitor.spot(visitor.find(".nb-point")) == pytest.approx((x, y), abs=3)
    visitor.find(".nb-takeaway", f"{visitor.posterior['Adelie']:.2%}")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/contours", "Flipper length (mm)"),
        ("/bayes_rule", "0.6853"),
        ("/joint_table", "117"),
        ("/data?view=joint", "Bill length (mm)"),
    ],
    ids=["plotly and canvas", "drawings", "table", "seaborn"],
)
def test_the_figure_looks_like_the_page(visitor, link, words):
    seen = visitor.go(link).screenshot("[data-testid=picture]")

    saved = Image.open(io.BytesIO(visitor.download("Figure as PNG", "png")))
    assert saved.width == pytest.approx(3 * (seen.width + 2 * MARGIN), abs=6)
    inner = saved.crop([3 * MARGIN] * 2 + [side - 3 * MARGIN for side in saved.size])
    blank = np.abs(coarse(seen) - 255).mean()
    assert np.abs(coarse(inner) - coarse(seen)).mean() < 0.2 * blank

    source = visitor.download("Figure as SVG", "svg").decode()
    assert words in "".join(ElementTree.fromstring(source).itertext())
    assert not any(part in source for part in ["foreignObject", "var(--", "color(", visitor.url])


@pytest.mark.parametrize(
    ("link", "move"),
    [
        ("/contours?view=straight", lambda tab: tab.find(".nb-border[d^=M]")),
        ("/independence?view=why&n=30", lambda tab: tab.find(".nb-network circle")),
        ("/independence?view=invented", lambda tab: tab.find(".nb-invented[d^=M]")),
        ("/spam?view=words&spam.x.text=", choosing("claim", ".nb-posterior", "84.9")),
    ],
)
def test_a_view_with_scripts_of_its_own(visitor, link, move):
    move(visitor.go(link))
    visitor.settle()


@pytest.mark.usefixtures("relay")
def test_the_working_is_that_of_a_value_just_typed(visitor):
    visitor.go("/densities").type(BILL, "45")
    latex = visitor.download("Working as LaTeX", "tex").decode()
    assert r"f(45 \mid \text{Adelie})" in latex
    assert rf"\approx {visitor.posterior['Gentoo']:.4f}" in latex
    assert latex.rstrip().endswith(r"\end{document}")


def pasted(visitor):
    visitor.find(".nb-said", "Link copied")
    visitor.run(NOTEPAD)
    visitor.press("", "#pad").keys("v", "$")
    visitor.until("() => pad.value.includes('$')")
    return visitor.run("() => document.body.removeChild(pad).value.replace('$', '')")


@pytest.mark.usefixtures("relay")
def test_copy_link_holds_a_value_just_typed(visitor):
    visitor.go("/prior").type(BILL, "46").press("Copy link")
    assert pasted(visitor) == f"{visitor.url}/prior?x.bill_length_mm=46"


@pytest.mark.usefixtures("relay")
def test_copy_link_over_plain_http(visitor):
    visitor.open("/prior").run(PLAIN_HTTP)
    said = visitor.type(BILL, "44").press("Copy link").find(".nb-said", "ink")
    # WebKit copies a selection only during the click, when the edit is still on its way.
    if "Press Copy link again" in said.get_property("textContent"):
        visitor.settle().press("Copy link")
    assert pasted(visitor) == f"{visitor.url}/prior?x.bill_length_mm=44"


@pytest.mark.usefixtures("relay")
def test_copy_link_over_plain_http_in_chromium(student):
    page = student.open("/densities").page
    page.evaluate(PLAIN_HTTP)
    student.box("bill_length_mm").fill("43")
    expect(student.press("Copy link").page.locator(".nb-said")).to_contain_text("Link copied")
    page.evaluate(NOTEPAD)
    page.locator("#pad").press("ControlOrMeta+v")
    expect(page.locator("#pad")).to_have_value(f"{student.url}/densities?x.bill_length_mm=43")
