import codecs
import csv
import io

import pandas as pd
import pytest

from nbviz.tables import to_csv


def reopened(frame):
    """Rows as a reader sees them: quoted cells as text, and the others as numbers."""
    data = to_csv(frame)
    assert data.startswith(codecs.BOM_UTF8)
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("label", ["=1+1", "+x", "-x", "@x", "-1+1", " =1", "\t=1", "\r=1", "＝1"])
@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_formulas_stay_text(label, dtype):
    frame = pd.DataFrame({label: pd.Series([label], dtype=dtype)})
    assert reopened(frame) == [["'" + label], ["'" + label]]


@pytest.mark.parametrize(
    "label", ["Zoë", 'a,"b"\nc', "<img src=x>", "$5 **or** 10%_{", "a=b", "-1"]
)
def test_other_labels_are_unchanged(label):
    assert reopened(pd.DataFrame({label: [label]})) == [[label], [label]]


def test_numbers_stay_numbers_in_full():
    frame = pd.DataFrame({"x": [-1 / 3, 1e-300, None], "n": [-1, 2, 3], "c": ["a", None, "b"]})
    assert reopened(frame)[1:] == [[-1 / 3, -1, "a"], [1e-300, 2, ""], ["", 3, "b"]]


def test_repeated_names_and_no_rows():
    assert reopened(pd.DataFrame(columns=["a", "a"])) == [["a", "a"]]
