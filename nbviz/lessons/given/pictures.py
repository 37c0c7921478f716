"""The densities for one curve, the map for two, and otherwise the posterior clue by clue."""

from collections.abc import Sequence

import numpy as np

from nbviz.figures import curves, maps, theme
from nbviz.lessons.given.clues import Clue, grid_of
from nbviz.lessons.shared.training_points import Regions
from nbviz.model.gaussian import GaussianLikelihood
from nbviz.stage import panels
from nbviz.stage.scene import Factor, Lookup, Panel, Plot


def picture(classes: Sequence[str], clues: Sequence[Clue], factors: Sequence[Factor]) -> Panel:
    match [clue.feature for clue in clues]:
        case [GaussianLikelihood() as one]:
            along, (factor,) = _measure(one), factors
            keys, top = theme.class_keys(classes), theme.ceiling(along.heights)
            return Plot.of(
                curves.above_the_posterior(along, [], keys, "Density", top),
                f"The density of {one.column} for each class, above the posterior",
                panels.Rule(clues[0].control),
                panels.Curves.of(factor, "likelihood", "x", "y"),
                panels.Curves.of(factor, "posterior", "x", "y2"),
            )
        case [GaussianLikelihood() as across, GaussianLikelihood() as up]:
            x, y = factors
            ovals = [
                oval
                for k, pair in enumerate(
                    zip(across.working.values(), up.working.values(), strict=True)
                )
                for oval in maps.ovals(k, *np.array([(c.mean, c.sd) for c in pair]).T)
            ]
            return Plot.of(
                curves.round_a_map(classes, _measure(across), _measure(up), ovals),
                f"{across.column} against {up.column}, with each class’s contours",
                Regions(x.log, y.log, Lookup((), list), reveals=True),
                panels.Point(clues[0].control, clues[1].control, "The observation"),
                panels.Heights.of(x, "likelihood", "x", "y3"),
                panels.Heights.of(y, "likelihood", "y", "x3"),
                caption="Ovals: 50% and 95% of each class. Deeper shading: a surer verdict.",
            )
    return panels.Verdicts.step_by_step(factors)


def _measure(feature: GaussianLikelihood) -> curves.Measure:
    grid = grid_of(feature)
    heights = np.exp(feature.log_likelihood(np.array(grid.nodes)))
    return curves.Measure(feature.column, grid, heights)
