"""plotly.js is the largest thing that a visitor fetches."""

from importlib.resources import files

from nbviz.stage.assets import quick_to_start
from tests.browser.conftest import PROJECTOR

FETCHED = """() => performance.getEntriesByType("resource")
  .filter(({ name, decodedBodySize }) => name.endsWith(".gz") && decodedBodySize > 500_000)
  .map(({ transferSize }) => transferSize)"""


def test_plotly_is_fetched_only_for_a_plot_compressed_and_once(enrol, browser):
    size = len(files("plotly").joinpath("package_data/plotly.min.js").read_bytes())
    student = enrol(browser.new_context(**PROJECTOR)).open("/bayes_rule")
    assert student.page.evaluate(FETCHED) == []
    (first,) = student.go("/contours").page.evaluate(FETCHED)
    assert 0 < first < size / 3
    assert student.open("/contours").page.evaluate(FETCHED) == [0]


def test_plotly_arrives_while_a_step_is_read_and_the_icons_font_never_does(enrol, browser, regular):
    regular.go("/prior")  # the server has run a page
    student = enrol(browser.new_context(**PROJECTOR)).open("/bayes_rule?step=two-bags")
    student.page.wait_for_function("window.Plotly")
    student.go("/contours").unfold().press("Glossary").settle()
    assert len([size for size in student.page.evaluate(FETCHED) if size]) == 1
    names = student.page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
    assert [name for name in names if "SourceSans" in name]
    assert not [name for name in names if "Material" in name]


def test_plotly_sets_up_only_the_kind_of_trace_that_is_drawn(regular):
    regular.go("/contours")
    assert regular.page.evaluate("Object.keys(Plotly.PlotSchema.get().traces)") == ["scatter"]


def test_a_release_of_plotly_that_looks_different_is_left_whole():
    script = b"/* licence */ window.Plotly = start(); return Plotly;"
    assert quick_to_start(script) == script
