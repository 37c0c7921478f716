"""`nbviz.show` as a function, and the example notebook. The browser's tests drag them."""

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import nbviz
from nbviz.datasets import load
from nbviz.model import DataError, Gaussian
from tests.pages.views import ROOT

PENGUINS = load("penguins")


@pytest.mark.slow
def test_the_example_runs(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "penguins.ipynb", as_version=4)
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell(f"import sys; sys.path[:0] = [{str(ROOT)!r}]")
    )
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {output.output_type for output in outputs} == {"execute_result"}  # so, no warning
    model, table, the_map, curves, score = (output.data for output in outputs)
    assert "<table" in model["text/html"]
    assert "99.49%" in table["text/html"]
    assert "Chinstrap, at 99.49%" in the_map["text/plain"]
    # 124 × 0.09327 ÷ (152 × 0.00002 + 68 × 0.1124 + 124 × 0.09327)
    assert "Gentoo, at 60.20%" in curves["text/plain"]
    assert "<iframe" in curves["text/html"]
    assert "0.9" in score["text/plain"]
    assert (tmp_path / "lesson.html").stat().st_size < 3e6


def test_it_takes_an_array_and_its_labels():
    X, y = PENGUINS[["bill_length_mm", "flipper_length_mm"]].to_numpy(), PENGUINS.species.tolist()
    assert "Chinstrap, at 99.49%" in repr(nbviz.show(X, y, case=[50, 195]))


def test_it_leaves_the_table_as_it_was():
    before = PENGUINS.copy()
    nbviz.show(PENGUINS, "species")
    pd.testing.assert_frame_equal(PENGUINS, before)


@pytest.mark.parametrize(
    ("arguments", "case", "why"),
    [
        (("kind",), None, "no column “kind”"),
        (("species", ["beak"]), None, "no column “beak”"),
        (("species", []), None, "no feature to show"),
        (("species", ["bill_length_mm"]), {"bill": 50}, "no column “bill”"),
        (("species", ["bill_length_mm"]), {"bill_length_mm": "long"}, "“long”"),
        (("species", ["bill_length_mm"]), {"bill_length_mm": 1e120}, "cannot be shown|too"),
        (("body_mass_g", ["sex"]), None, "94 classes"),
    ],
)
def test_what_cannot_be_shown_says_why(arguments, case, why):
    with pytest.raises(DataError, match=why):
        nbviz.show(PENGUINS, *arguments, case=case)


@pytest.mark.parametrize("blank", ["", pd.NA])
def test_whatever_the_engine_takes_for_a_blank_measurement_is_one(blank):
    table = pd.DataFrame({"x": [1, 3, blank, 5, 7], "y": list("aaabb")})
    # Halfway between two curves of one width, or with no value, the prior of 3 in 5 stands.
    for x in (4, blank):
        assert "is a, at 60.00%" in repr(nbviz.show(table, "y", {"x": Gaussian()}, case={"x": x}))
