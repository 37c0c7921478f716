"""What is taken away is what was on the page."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

MARGIN = 12


def coarse(image):
    return np.asarray(image.convert("RGB").resize((48, 24), Image.Resampling.BOX), dtype=float)


def test_the_working_is_that_of_the_last_move(regular):
    regular.visit("/densities").unfold("Download this view")
    regular.type("bill_length_mm", "45")
    latex = regular.download("Working as LaTeX").read_text(encoding="utf-8")
    markdown = regular.download("Working as Markdown").read_text(encoding="utf-8")
    assert latex.startswith(r"\documentclass")
    for text in (latex, markdown):
        assert r"f(45 \mid \text{Adelie})" in text
        assert rf"\approx {regular.posterior['Gentoo']:.4f}" in text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/contours", "Flipper length (mm)"),
        ("/densities?view=window", "Posterior"),
        ("/bayes_rule", "0.6853"),
        ("/joint_table", "117"),
        ("/classify?view=pulls", "Posterior log-odds"),
        ("/data?view=joint", "Bill length (mm)"),
    ],
)
def test_the_figure_looks_like_the_page(regular, link, words):
    seen = Image.open(io.BytesIO(regular.go(link).picture.screenshot()))
    regular.unfold("Download this view")

    drawing = ElementTree.parse(regular.download("Figure as SVG")).getroot()
    source = ElementTree.tostring(drawing, encoding="unicode")
    assert words in "".join(drawing.itertext())
    assert not any(part in source for part in ["foreignObject", "var(--", "color(", regular.url])

    saved = Image.open(regular.download("Figure as PNG"))
    assert saved.width == pytest.approx(3 * (seen.width + 2 * MARGIN), abs=6)
    inner = saved.crop([3 * MARGIN] * 2 + [side - 3 * MARGIN for side in saved.size])
    blank = np.abs(coarse(seen) - 255).mean()
    assert np.abs(coarse(inner) - coarse(seen)).mean() < 0.2 * blank


@pytest.mark.parametrize(
    "link",
    [
        "/",
        "/contours",
        "/densities",
        "/independence",
        "/classify",
        "/classify?view=software",
        "/data?view=joint&kind=kde",
    ],
)
def test_a_saved_figure_names_every_class(regular, link):
    legends = regular.go(link).page.locator(".nb-legend")
    before = legends.count()
    regular.unfold("Download this view")
    drawing = ElementTree.parse(regular.download("Figure as SVG")).getroot()
    _, top, _, height = map(float, drawing.get("viewBox").split())
    texts = drawing.findall("{*}text")
    inside = {node.text for node in texts if top < float(node.get("y")) < top + height}
    assert {"Adelie", "Chinstrap", "Gentoo"} <= inside
    assert legends.count() == before
