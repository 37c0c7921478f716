"""What one action may cost the server that a whole class shares, counted in numbers.

A view's cost follows from the table's shape, so it is known before the work starts. Over the
budget, a view does less and says so. The answer for the test case itself stays exact.
"""

from nbviz.model import Model

WORKED = 200_000_000
"""About two seconds."""
HELD = 5_000_000
"""In one array, of which a calculation may have several: 40 MB."""
SENT = 120_000
"""In a scene's tables: about 2.5 MB of JSON."""
DRAWN = 40_000
"""For points, each of which has a likelihood for every class."""


def per_row(model: Model) -> int:
    """About how many numbers are worked out to classify one row."""
    classes = len(model.classes)
    return classes + sum(
        likelihood.size if model.features[name].observes == "measurement" else classes
        for name, likelihood in model.likelihoods.items()
    )


def held(result: object) -> int:
    """About how many numbers a cached result holds, or 0 if it does not say."""
    parts = result.likelihoods.values() if isinstance(result, Model) else [result]
    return sum(getattr(part, "size", 0) for part in parts)


def rows(worked: int, kept: int) -> int:
    """How many rows can be afforded, if each takes so many numbers."""
    return max(min(WORKED // worked, HELD // kept), 50)
