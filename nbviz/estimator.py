"""The engine as a scikit-learn classifier. Nothing else in nbviz needs scikit-learn."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbviz.core.notes import counted, quoted_names
from nbviz.model import DataError, fit
from nbviz.model.arithmetic import Floats, first_winner, log
from nbviz.model.columns import as_weights, is_missing
from nbviz.model.features import Features, counts_if_sparse, with_defaults
from nbviz.model.inputs import as_table, name_of, with_column
from nbviz.model.prior import Prior

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError(
        'nbviz.estimator needs scikit-learn 1.6 or later. Run: pip install "nbviz[sklearn]"'
    ) from error

__all__ = ["NaiveBayes"]


class NaiveBayes(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Naive Bayes on numbers, categories and text together, any of which may be missing.

    `features` and `prior` are as for `nbviz.model.fit`, except that categories are smoothed by
    default, and `prior` may be a list in the order of `classes_`. Once fitted, `classes_` holds the
    sorted labels, and `model_` the `Model`, whose `explain` works one row through.
    """

    def __init__(
        self, features: Features = None, prior: Prior | Sequence[float] = "empirical"
    ) -> None:
        self.features = features
        self.prior = prior

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        settings = _settings(self.features) if deep else {}
        return {**super().get_params(deep), **{f"features__{k}": v for k, v in settings.items()}}

    def set_params(self, **params: Any) -> Self:
        """Families are frozen, so `features__alpha` and the like replace them with new ones."""
        nested = [key for key in params if key.startswith("features__")]
        settings = {key.removeprefix("features__"): params.pop(key) for key in nested}
        super().set_params(**params)
        for setting, value in settings.items():
            self.features = _with_setting(with_defaults(self.features), setting, value)
        return self

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """`sample_weight` says how many cases each row stands for, in whole numbers."""
        table = self._table(X, reset=True)
        self._columns = table.columns
        self.classes_, labels = _labels(y)
        weights = None
        if sample_weight is not None:
            table, weights = with_column(table, "sample_weight", _cases(sample_weight, len(table)))
        # With α = 0, two rare labels in one row could rule out every class.
        features = counts_if_sparse(X, with_defaults(self.features, alpha=1))
        prior = _by_label(self.prior, self.classes_.tolist())
        self.model_ = fit(table, labels, features, prior=prior, weights=weights)
        for note in self.model_.notes:
            if note.code in ("class_column", "identifier"):
                warnings.warn(note.message, stacklevel=2)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        winners = first_winner(self.predict_log_proba(X).T)
        return np.asarray(self.classes_[winners])

    def predict_proba(self, X: Any) -> Floats:
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: Any) -> Floats:
        """A row that rules out every class gets the prior, since scorers cannot take a NaN."""
        check_is_fitted(self, "model_")
        table = self._table(self._as_fitted(X), reset=False).set_axis(self._columns, axis=1)
        logs = self.model_.predict_log_proba(table).to_numpy(copy=True)
        if (ruled_out := np.isnan(logs).any(axis=1)).any():
            logs[ruled_out] = [log(p) for p in self.model_.prior.values()]
            warnings.warn(
                f"Every class is ruled out in {counted(int(ruled_out.sum()), 'row')}, so the prior "
                "stands in for the posterior. Smooth the counts: set_params(features__alpha=1).",
                RuntimeWarning,
                stacklevel=2,
            )
        return logs

    def _as_fitted(self, X: Any) -> Any:
        """A frame as scikit-learn's check of its columns expects it."""
        if not isinstance(X, pd.DataFrame):
            return X
        given, fitted = set(X.columns), set(self._columns)
        # New rows may lack a column that is no feature, such as the class.
        lacks_unused = set(self.model_.features) <= given < fitted
        # scikit-learn checks the order only of names that are strings.
        unchecked = given == fitted and not hasattr(self, "feature_names_in_")
        return X.reindex(columns=self._columns) if lacks_unused or unchecked else X

    def _table(self, X: Any, *, reset: bool) -> pd.DataFrame:
        """Checked as scikit-learn does, but with each column's own type kept."""
        table = X
        if not isinstance(X, pd.DataFrame):
            dtype = object if isinstance(X, list | tuple) else None
            array = check_array(X, accept_sparse=True, dtype=dtype, ensure_all_finite=False)
            if array.dtype == object and not all(map(pd.api.types.is_hashable, array.flat)):
                raise TypeError("Each cell of the X argument must be a string, a number or blank.")
            table = as_table(array)
        validate_data(self, X, reset=reset, skip_check_array=True)
        return pd.DataFrame(table).set_axis(
            getattr(self, "feature_names_in_", table.columns), axis=1
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags


def _settings(family: Any) -> dict[str, Any]:
    if isinstance(family, type) or not is_dataclass(family):
        return {}
    return {field.name: getattr(family, field.name) for field in fields(family)}


def _with_setting(features: Any, setting: str, value: Any) -> Any:
    """The setting changed in every family that has it."""
    families = features if isinstance(features, Mapping) else {None: features}
    changed = {
        name: replace(family, **{setting: value})
        for name, family in families.items()
        if setting in _settings(family)
    }
    if not changed:
        raise DataError(
            f"Invalid parameter features__{setting}: no family in features has that setting. "
            "Give features a family that does."
        )
    return {**features, **changed} if isinstance(features, Mapping) else changed[None]


def _by_label(prior: Any, classes: list[Any]) -> Any:
    if hasattr(prior, "items") or not pd.api.types.is_list_like(prior, allow_sets=False):
        return prior
    if len(prior) != len(classes):
        raise DataError(
            f"The prior has {counted(len(prior), 'weight')}. Give one for each class, in this "
            f"order: {quoted_names(classes)}."
        )
    return dict(zip(classes, prior, strict=True))


def _labels(y: Any) -> tuple[NDArray[Any], "pd.Series[Any]"]:
    """The sorted classes, which scorers assume, and y with those as its declared order."""
    values = column_or_1d(y, warn=True)
    if blank := sum(map(is_missing, y if isinstance(y, list) else values)):
        raise DataError(f"y is blank in {counted(blank, 'row')}. Leave out rows with no label.")
    check_classification_targets(values)
    classes, codes = np.unique(values, return_inverse=True)
    labels = pd.Categorical.from_codes(codes, pd.Index(classes))
    return classes, pd.Series(labels, name=name_of(y))


def _cases(sample_weight: Any, rows: int) -> NDArray[Any]:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape not in ((), (rows,)):
        raise DataError(
            f"sample_weight has shape {weights.shape}. Give one for each of {rows} rows."
        )
    if not weights.any():
        raise DataError("Every sample_weight is zero. Give some rows a weight above zero.")
    try:
        return as_weights("sample_weight", np.broadcast_to(weights, rows))
    except DataError as error:
        raise DataError(f"{error} To balance the classes, use prior='uniform' instead.") from None
