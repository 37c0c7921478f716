"""A live dashboard for teaching Bayes' rule and naive Bayes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from nbviz.core.display import ShownAsTables

if TYPE_CHECKING:
    import pandas as pd

    from nbviz.model.features import Features
    from nbviz.notebook import Picture

__version__ = "0.1.0"


def show(
    data: "pd.DataFrame",
    target: Any,
    features: "Features" = None,
    *,
    case: Mapping[Any, Any] | None = None,
) -> "Picture":
    """The live picture of `fit(data, target, features)`, for a notebook. `.save(path)` keeps it.

    `case` is where the controls start, as for `Model.explain`. Without one, it is a typical row.
    """
    from nbviz import notebook  # here, so that `import nbviz` stays quick

    return notebook.show(data, target, features, case)


def _to_html(result: Any) -> str:
    from nbviz.text import html_tables

    return html_tables.to_html(result)


ShownAsTables._repr_html_ = _to_html
