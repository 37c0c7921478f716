"""How a class's mean and variance are worked out from its rows."""

from collections.abc import Iterator

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Gaussian
from nbviz.text import numbers, working
from nbviz.text.working import WorkedStep, bracketed, figure, over, tex

MOST_IN_FULL = 8


def mean_and_variance(data: Dataset, column: Column) -> Iterator[WorkedStep]:
    """A step for each class, with every value written out where there are few."""
    curves = data.model(((column.name, Gaussian()),)).likelihoods[column.name].working
    groups = data.rows.groupby(data.target.name, observed=False)[column.name]
    for label, rows in list(groups)[: working.MOST_CLASSES]:
        curve, values = curves[label], rows.dropna()
        if values.nunique() < 2:  # the model uses a stand-in, and has left a note
            continue
        (mean, sd), n = working.mean_and_sd(curve), curve.n
        if n <= MOST_IN_FULL:
            written = [bracketed(tex(numbers.value(float(f"{x:.12g}")))) for x in values]
            total = " + ".join(written)
            squares = " + ".join(f"({x} - {bracketed(mean)})^2" for x in written)
        else:
            total, squares = figure(values.sum(), 8), figure(curve.sd**2 * (n - 1), 8)
        variance = figure(curve.sd**2, 7)
        sums = over(r"\sum x_i", "n"), over(r"\sum (x_i - \bar{x})^2", "n - 1")
        yield WorkedStep(
            str(label),
            [
                rf"\bar{{x}} &= {sums[0]} = {over(total, n)} \approx {mean}",
                rf"s^2 &= {sums[1]} \approx {over(squares, f'{n} - 1')} \approx {variance}",
                rf"s &\approx \sqrt{{{variance}}} \approx {sd}",
            ],
        )
