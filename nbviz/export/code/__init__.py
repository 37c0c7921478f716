"""Scripts that a student can take away, each of which prints the posterior that the page shows."""

from nbviz.export.code.bayes_rule import bayes_script
from nbviz.export.code.recipe import Recipe
from nbviz.export.code.script import Script, scripts

__all__ = ["Recipe", "Script", "bayes_script", "scripts"]
