"""Figures are plain dictionaries, so plotly's own validators are run on them here."""

import json
import re
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import pytest
from scipy import stats

from nbviz.datasets.bundled import bundled
from nbviz.figures import theme
from nbviz.lessons.data import plots
from nbviz.lessons.densities.figure import backdrop
from nbviz.lessons.home import portrait
from nbviz.lessons.independence import correlation, ellipses
from nbviz.model import Gaussian
from tests.pages.views import NUMERIC, having
from tests.pages.visit import visit
from tests.sweeps import some

PENGUINS = bundled("penguins")
BILL, FLIPPER = PENGUINS.lead
ADELIE = PENGUINS.rows.query("species == 'Adelie'")[[BILL.name, FLIPPER.name]]
KINDS = ["scatter", "hist", "kde", "pairs"]
DASHES = re.compile(r"stroke-dasharray: ([\d.,]+)")

PLOTTED = [
    "/densities?show=histogram&show=other&show=pooled",
    "/densities?view=weighted&family=kde",
    "/contours",
    "/independence",
    "/independence?view=correlation",
    "/independence?view=copies",
    "/spam?view=logs",
    "/confusion_matrix?view=threshold",
    "/confusion_matrix?view=overfit",
]


@pytest.mark.parametrize(("data", "link"), some(product(sorted(NUMERIC), PLOTTED)))
def test_plotly_accepts_each_figure(link, data):
    picture = visit(having(link, f"data={data}")).scene["picture"]
    figures = [panel["figure"] for panel in picture if panel["type"] == "plot"]
    assert figures
    for figure in figures:
        layout = go.Figure(json.loads(json.dumps(figure).replace(theme.INK, "black"))).layout
        for axis in (layout.xaxis, layout.yaxis):
            assert axis.title.text
            assert axis.range[0] < axis.range[1]


@pytest.mark.parametrize("tilted", [False, True])
def test_contours_hold_half_and_95_percent_of_the_gaussian(tilted):
    covariance = ADELIE.cov().to_numpy() if tilted else np.diag(ADELIE.var())
    traces = ellipses.figure(PENGUINS, BILL, FLIPPER, tilted)["data"]
    for trace, share in zip(traces[3:5], [0.5, 0.95], strict=True):
        offsets = np.column_stack([trace["x"], trace["y"]]) - ADELIE.mean().to_numpy()
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)
        assert stats.chi2(2).cdf(distances) == pytest.approx(share, abs=1e-3)


def test_trend_lines_are_least_squares():
    traces = correlation.trends(PENGUINS, BILL, FLIPPER)["data"]
    for trace, rows in [(traces[3], ADELIE), (traces[-1], PENGUINS.rows)]:
        line = np.polyfit(rows[BILL.name], rows[FLIPPER.name], 1)
        assert trace["y"] == pytest.approx(np.polyval(line, trace["x"]), abs=1e-2)


@pytest.mark.parametrize("extra", ["histogram", "other", "pooled"])
def test_each_density_has_area_one(extra):
    traces = backdrop(PENGUINS, BILL, Gaussian(), (extra,), False)["data"]
    areas = [np.trapezoid(trace["y"], trace["x"]) for trace in traces if trace["x"][1:]]
    assert areas == pytest.approx([1] * (1 if extra == "pooled" else 3), abs=2e-3)


def test_fifty_classes_each_have_a_look_of_their_own():
    assert len({theme.style(k) for k in range(50)}) == 50


def test_a_label_is_text_and_fits():
    assert theme.label("<b>$5") == "&lt;b&gt;&#36;5"
    assert theme.label("x" * 99, 10) == "x" * 9 + "…"


def test_rounding_keeps_a_tiny_range_and_drops_what_json_cannot_hold():
    assert theme.numbers([1e-9, 2.00000001e-9, np.nan, np.inf]) == [1e-9, 2e-9, None, None]


@pytest.mark.parametrize(("kind", "pooled"), some(product(KINDS, [False, True]), 1))
def test_a_seaborn_plot_is_svg_in_the_themes_ink_with_labels_as_text(kind, pooled):
    people = bundled("people")
    across, up = replace(people.lead[0], label="$a<b$"), people.lead[1]
    if kind == "pairs":
        layouts = plots.pairs(people, (across, up), pooled)
    else:
        layouts = plots.joint(people, across, up, kind, pooled)
    for markup in layouts:
        assert "$a<b$" in "".join(ElementTree.fromstring(markup).itertext())
        assert "currentColor" in markup
        assert "#000000" not in markup


def test_a_joint_histogram_s_edges_keep_the_classes_colours():
    markup = plots.joint(PENGUINS, BILL, FLIPPER, "hist", False).wide
    assert all(f"fill: {theme.style(k).colour}" in markup for k in range(3))


@pytest.mark.parametrize("kind", some(KINDS, 2))
def test_seaborn_s_curves_have_the_dashes_of_the_legend(kind):
    if kind == "pairs":
        markup = plots.pairs(PENGUINS, (BILL, FLIPPER), False).narrow
    else:
        markup = plots.joint(PENGUINS, BILL, FLIPPER, kind, False).narrow
    styles = [node.get("style", "") for node in ElementTree.fromstring(markup).iter()]
    # The legend's 7, 4 and 2, 3 pixels, in points.
    for colour, dashes in zip(theme.COLOURS, [None, "5.25,3", "1.5,2.25"], strict=False):
        strokes = [style for style in styles if f"stroke: {colour}" in style]
        found = {match and match[1] for match in map(DASHES.search, strokes)}
        assert found == {dashes}


def test_each_class_s_contours_have_dashes_of_their_own():
    traces = ellipses.figure(PENGUINS, BILL, FLIPPER, False)["data"][3:]
    keys = theme.class_keys(PENGUINS.classes, dashed=True)
    assert [trace["line"]["dash"] for trace in traces[::2]] == [key["dash"] for key in keys]
    assert len({key["dash"] for key in keys}) == 3


def test_a_legend_of_fifty_classes_stays_short():
    keys = theme.class_keys([f"c{k}" for k in range(50)])
    assert [key["label"] for key in keys[-2:]] == ["c11", "and 38 more"]


def test_the_portrait_has_each_part_and_stays_in_its_frame():
    drawing = ElementTree.fromstring(portrait.PENGUIN)
    for part in portrait.PARTS:
        assert drawing.find(f"*[@data-part='{part}']") is not None
        grid = PENGUINS.grid(part)
        assert portrait.stretch(part, 1e9, grid) == portrait.stretch(part, grid.high, grid)
        assert portrait.stretch(part, grid.low, grid) != portrait.stretch(part, grid.high, grid)
