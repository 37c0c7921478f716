"""Whether new numbers are in the unit, and on the scale, of those that a model was trained on."""

import re
from typing import Any

import numpy as np
import pandas as pd

from nbviz.model import Note
from nbviz.model.arithmetic import Floats
from nbviz.tables.values.cells import MISSING_CODES, number_label
from nbviz.tables.values.units import conversion, is_unit
from nbviz.tables.wording import quoted, quoted_list

_SEVERAL = 5
_OUTLIER_RATIO = 3
_UNIT_IN_NAME = re.compile(r"[ _(\[]([^ _(\[\])]{1,8})[)\]]?$")


def unit_in(name: str) -> str:
    """As in body_mass_g or Mass (kg)."""
    found = _UNIT_IN_NAME.search(name[-12:])
    return found[1] if found and is_unit(found[1]) else ""


def unit_doubt(name: str, unit: str, trained_unit: str) -> str:
    """Nothing if either has no unit, or they are spellings of one, as lb and lbs are."""
    same = unit + "s" == trained_unit != "ms" or trained_unit + "s" == unit != "ms"
    if same or not (unit and trained_unit) or conversion(unit, trained_unit) == 1:
        return ""
    return (
        f"{quoted(name)} has the unit {quoted(unit)} here, and {quoted(trained_unit)} in the "
        "training table. Convert it, and drop the file again."
    )


def on_training_scale(
    name: str,
    new: "pd.Series[float]",
    trained: "pd.Series[Any]",
    units: tuple[str, str],
    notes: list[Note],
) -> tuple["pd.Series[float]", str]:
    """The new numbers, converted if they can be, and any doubt. `units` has theirs first."""
    unit, trained_unit = units
    known = trained.to_numpy(np.float64)
    # A code for missing need not recur here, since the training table shows what is possible.
    if (codes := new.isin(MISSING_CODES) & (new < 2 * min(0, np.nanmin(known)))).any():
        found = quoted_list(map(number_label, new[codes].unique().tolist()))
        message = f"Taken for a code that means missing: {found} in {quoted(name)}."
        notes.append(Note("missing-codes", message))
        new = new.mask(codes)
    factor = conversion(unit, trained_unit)
    # A bare 60 beside the training table's 125K may be 60K, but a bare 60000 is converted.
    if factor and factor != 1 and (all(units) or is_off_scale(np.asarray(new, np.float64), known)):
        new = new * factor
        wanted = quoted(trained_unit) if trained_unit else "plain numbers"
        message = f"{quoted(name)} was converted to {wanted}, as in the training table."
        notes.append(Note("converted-units", message))
    elif doubt := unit_doubt(name, unit, trained_unit):
        return new, doubt
    if not is_off_scale(np.asarray(new, np.float64), known):
        return new, ""
    return new, (
        f"{quoted(name)} seems to be on another scale: it is {_span(new, unit * (not factor))} "
        f"here, and {_span(trained, trained_unit)} in the training table. If its unit differs, "
        "convert it, and drop the file again."
    )


def is_off_scale(new: Floats, trained: Floats) -> bool:
    """Whether the new numbers are typically, or any one is wildly, beyond the training range.

    Sizes are compared by ratio, as a change of unit multiplies them. Zero is on every scale.
    """
    sizes, known = (np.abs(x[np.isfinite(x) & (x != 0)]) for x in (new, trained))
    # Among numbers that keep far from it, though, zero stands for one that was not measured.
    if (new == 0).any() and not (trained <= 0).any() and known.max() / _OUTLIER_RATIO < known.min():
        return True
    if not (len(sizes) and len(known)):
        return False
    least, most = float(known.min()), float(known.max())
    spread = most / least
    # One case may be unusual. It is far less likely that most of a file's are.
    several = len(sizes) >= _SEVERAL
    low, high = np.quantile(known, [0.01, 0.99]) if several else (least, most)
    if (trained < 0).any():  # Numbers of both signs may lie as near zero as they like.
        low = least = 0
    margin, typical = 1.25 if several else 2, np.median(sizes)
    if typical < low / margin or typical / margin > high:
        return True
    # The wider the training numbers range, the farther a true one may lie beyond them.
    ratio = max(_OUTLIER_RATIO, spread)
    return bool(sizes.max() / min(ratio, 100) > most or sizes.min() < least / ratio)


def _span(numbers: "pd.Series[Any]", unit: str) -> str:
    ends = dict.fromkeys(f"{end:,.6g}" for end in (numbers.min(), numbers.max()))
    return f"{' to '.join(ends)} {unit}".strip()
