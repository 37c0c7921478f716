"""A scatter plot that the browser draws, to look at while seaborn is busy."""

from collections.abc import Sequence

from nbviz.datasets.dataset import Column, Dataset
from nbviz.figures import maps, theme
from nbviz.stage.scene import Plot, Scene

CAPTION = "A quick look. The full plot follows once the server has drawn someone else’s."


def scene(data: Dataset, columns: Sequence[Column]) -> Scene:
    """A lone measurement is set against another, or else against itself."""
    across, up, *_ = [*dict.fromkeys([*columns, *data.of_kind("numeric")]), *columns]
    points, legend = maps.points(data, across, up), theme.class_keys(data.classes)
    figure = maps.figure(data, across, up, points, legend)
    alt = f"{across.label} against {up.phrase}"
    return Scene(data.classes, [Plot.of(figure, alt, caption=CAPTION, reveals=True)])
