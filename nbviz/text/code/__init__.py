"""Scripts that a student can take away, each of which prints the posterior that the page shows."""

from nbviz.text.code.bayes_rule import bayes_script
from nbviz.text.code.recipe import Recipe
from nbviz.text.code.script import Script, scripts

__all__ = ["Recipe", "Script", "bayes_script", "scripts"]
