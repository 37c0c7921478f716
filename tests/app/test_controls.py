"""What the browser sends, and what the address then holds."""

import numpy as np
import pytest

from nbviz.datasets.grid import Grid
from nbviz.model import DataError
from nbviz.stage.controls import Choice, Measurement, Prior, Slider, Text
from nbviz.stage.payload import finite

MASS = Measurement(key="mass", default=3750.0, grid=Grid(2000, 7000, 10), unit="g")
IN_CM = Measurement(key="bill", default=5.0, grid=Grid(2, 7, 0.01), scale=10, unit="cm")
COPIES = Slider(key="copies", default=1.0, grid=Grid(1, 20, 1), limits=(1, 1000), whole=True)
PRIOR = Prior.of({"a": 3, "b": 1}, "prior")
ISLAND = Choice(key="island", default="Biscoe", options=["Biscoe", "Dream"])


@pytest.mark.parametrize(
    ("control", "sent", "stored"),
    [
        (MASS, "4,200", "4200"),
        (MASS, "3750.0", None),
        (MASS, " ", ""),
        (MASS, "4,200 g", "4200"),
        (IN_CM, "4.5CM ", "45"),
        (IN_CM, "4,235", "42.35"),
        (IN_CM, "5", None),
        (COPIES, "1e3", "1000"),
        (PRIOR, "empirical", None),
        (PRIOR, "uniform", "uniform"),
        (PRIOR, "25%,0.750", "0.25,0.75"),
        (ISLAND, "Biscoe", None),
        (ISLAND, "", ""),
    ],
)
def test_what_is_stored(control, sent, stored):
    assert control.accept(sent) == stored


@pytest.mark.parametrize(
    ("control", "sent"),
    [
        (MASS, "heavy"),
        *((COPIES, text) for text in ["", "0", "1001", "2.5"]),
        *((PRIOR, text) for text in ["1", "1,2,3", "-1,2", "0,0", "flat"]),
        (ISLAND, "Crete"),
        (Text(key="text"), "a" * 1001),
    ],
)
def test_what_is_refused(control, sent):
    with pytest.raises(DataError):
        control.accept(sent)


@pytest.mark.parametrize(("control", "sent"), [(MASS, "4.2 kg"), (IN_CM, "45mm")])
def test_another_unit_is_not_taken_for_the_box_s_own(control, sent):
    with pytest.raises(DataError, match=f"This box is in {control.unit}"):
        control.accept(sent)


def test_what_json_cannot_hold_becomes_null():
    assert finite([np.array([1.5, -np.inf]), (float("nan"), 2)]) == [[1.5, None], [None, 2]]
