"""Which columns are features, and the family of each, wherever the caller has not said."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeGuard

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from nbviz.core.frozen import FrozenMap
from nbviz.core.notes import DataError, Note, quoted
from nbviz.model.arithmetic import Number
from nbviz.model.categorical import Categorical
from nbviz.model.columns import Grouping, as_groups, as_numbers, check_names, column_of
from nbviz.model.counts import Counts
from nbviz.model.family import Family
from nbviz.model.gaussian import Gaussian
from nbviz.model.guessing import MOST_CODES, are_codes, is_text, rarely_repeat
from nbviz.model.inputs import holds_numbers, is_sparse
from nbviz.model.words import Words


@dataclass(frozen=True)
class Defaults:
    """The default family for each of `names`, or for every column, with `alpha` if it counts."""

    names: tuple[Any, ...] | None = None
    alpha: Number | None = None

    def family(self, kind: type[Categorical | Words | Counts]) -> Family:
        return kind() if self.alpha is None else kind(self.alpha)


Features = Mapping[Any, Family] | Iterable[Any] | Family | Defaults | None


def with_defaults(features: Any, alpha: Number | None = None) -> Any:
    """None and names become `Defaults`. Anything that gives a family stays as it is."""
    if isinstance(features, Mapping | Defaults) or _is_family(features):
        return features
    return Defaults(None if features is None else tuple(as_names(features)), alpha)


def choose_families(
    data: pd.DataFrame, target: Any, features: Features, weights: Any = None
) -> Mapping[Any, Family]:
    taken = {target: "the class"} | ({} if weights is None else {weights: "the weight"})
    chosen = with_defaults(features)
    if (names := named_columns(chosen)) is None:
        names = [name for name in data.columns if name not in taken]
    check_names([*taken, *names], data.columns)
    if weights is not None and weights == target:
        raise DataError(f"{quoted(target)} is the class, so it cannot be the weight too.")
    for name, part in taken.items():
        if name in names:
            raise DataError(f"{quoted(name)} is {part}, so it cannot be a feature. Leave it out.")
    if isinstance(chosen, Defaults):
        return FrozenMap((name, _default(name, column_of(data, name), chosen)) for name in names)
    if not isinstance(chosen, Mapping):
        chosen = dict.fromkeys(names, chosen) | _unsuited(data, names, chosen)
    for name, family in chosen.items():
        if isinstance(family, type) or not _is_family(family):
            raise DataError(
                f"The family of {quoted(name)} is {quoted(family)}. "
                "Use Gaussian(), KDE(), Categorical(), Counts() or Words(), with the brackets."
            )
    return FrozenMap(chosen)


def named_columns(features: Features) -> list[Any] | None:
    """The columns that `features` names, or None if it stands for every other column."""
    chosen = with_defaults(features)
    if isinstance(chosen, Defaults):
        return None if chosen.names is None else [*chosen.names]
    return [*chosen] if isinstance(chosen, Mapping) else None


def as_names(features: Any) -> list[Any]:
    names = list(features) if is_list_like(features) else [features]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise DataError(f"{quoted(twice)} is listed twice as a feature. List it once.")
    return names


def identifiers(
    data: pd.DataFrame, families: Mapping[Any, Family], classes: Grouping
) -> dict[Any, Note]:
    """Labels that rarely repeat, such as ticket numbers. Counting them only memorises the rows."""
    found = {}
    for name, family in families.items():
        if isinstance(family, Categorical) and data[name].dtype != "category":
            sizes = replace(as_groups(name, data[name]), weights=classes.weights).sizes
            if rarely_repeat(len(sizes), int(sizes.sum())):
                found[name] = Note(
                    "identifier",
                    f"{quoted(name)} has labels that rarely repeat, so it is left out. "
                    "To use it, name it in features.",
                )
    return found


def counts_if_sparse(data: Any, features: Features) -> Features:
    """A sparse matrix of words is `Counts`. One of measurements is read as if it were dense."""
    chosen = with_defaults(features)
    if not (is_sparse(data) and isinstance(chosen, Defaults) and _holds_words(data.tocsr())):
        return features
    counts = chosen.family(Counts)
    return counts if chosen.names is None else dict.fromkeys(chosen.names, counts)


def _holds_words(matrix: Any) -> bool:
    """Word counts are whole, and tf-idf scales each row to a length of 1. Neither is negative."""
    (rows, columns), cells = matrix.shape, matrix.data[~np.isnan(matrix.data)].astype(float)
    if (cells >= 0).all():
        if (cells == np.round(cells)).all():
            return True
        # A row is shorter than 1 if some of the words were dropped afterwards.
        if matrix.nnz < rows * columns and matrix.multiply(matrix).sum(axis=1).max() < 1.001:
            return True
    if np.median(np.bincount(matrix.indices, minlength=columns)) < rows / 10:
        raise DataError(
            "The sparse matrix holds fractions or negative numbers, as measurements do, but most "
            "of its columns are nearly all 0, as word counts are. Say which they are: Counts() or "
            "Gaussian() for them all, or {column: family}. Labels and texts need no encoding."
        )
    return False


def _default(name: Any, values: "pd.Series[Any]", defaults: Defaults) -> Family:
    if values.dtype.kind in "iuf":
        # A bell curve fitted to a rare 1 is so narrow that it outweighs every other feature.
        # Counting is better only with smoothing, since a count of 0 rules a class out.
        one_hot = defaults.alpha is not None and np.isin(values.dropna(), (0, 1)).all()
        return defaults.family(Categorical) if one_hot else Gaussian()
    if holds_numbers(values):  # as objects, which is also a way to mark a few codes as labels
        numbers = np.unique(as_numbers(name, values.dropna()))
        if len(numbers) > MOST_CODES or (numbers % 1).any():
            return Gaussian()
    if _is_text(name, values):
        return defaults.family(Words)
    if _has_strings(values):
        _refuse_measurements_as_text(name, values)
    return defaults.family(Categorical)


def _unsuited(data: pd.DataFrame, names: list[Any], family: Family) -> dict[Any, Family]:
    """The columns of a mixed table that keep their default, when one family is given for all."""
    if not isinstance(family, Categorical | Words):
        return {}
    found: dict[Any, Family] = {}
    whole = 0
    for name in names:
        if holds_numbers(values := column_of(data, name)):
            numbers = as_numbers(name, values.dropna())
            whole += bool((numbers == np.round(numbers)).all())
            if isinstance(family, Words) or not are_codes(np.unique(numbers), len(numbers)):
                found[name] = Gaussian()
        elif isinstance(family, Categorical) and _is_text(name, values):
            found[name] = Words()
    # Whole numbers throughout are encoded labels. A family that suits no column is meant for all.
    return {} if len(names) in (whole, len(found)) else found


def _is_text(name: Any, values: "pd.Series[Any]") -> bool:
    if not _has_strings(values):
        return False
    texts = values.astype("string")
    return is_text(name, texts.mask(texts.str.strip() == ""))


def _has_strings(values: "pd.Series[Any]") -> bool:
    """Not if its categories are declared."""
    return values.dtype != "category" and any(isinstance(v, str) for v in values.dropna().head(100))


def _refuse_measurements_as_text(name: Any, values: "pd.Series[Any]") -> None:
    """One "?" among its numbers makes pandas read a whole column as text."""
    distinct = pd.Series(as_groups(name, values).labels, dtype=object)
    numbers = pd.to_numeric(distinct, errors="coerce").dropna()
    strays = len(distinct) - len(numbers)
    if len(numbers) > MOST_CODES and strays <= 3 and (strays or (numbers % 1 > 0).any()):
        raise DataError(
            f"{quoted(name)} holds measurements as text. Convert it with "
            "pd.to_numeric(column, errors='coerce'), or with astype('category') if they are labels."
        )


def _is_family(given: Any) -> TypeGuard[Family]:
    return callable(getattr(given, "fit", None))  # a frame may have a column called fit
