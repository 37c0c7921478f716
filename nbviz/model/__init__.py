"""Naive Bayes as on the blackboard: prior × each likelihood = joint, and joint ÷ total = posterior.

Read `explanation` first, then `model`, then any one family.
"""

from nbviz.core.notes import DataError, Note
from nbviz.model.categorical import Categorical
from nbviz.model.counts import Counts
from nbviz.model.explanation import Explanation, bayes
from nbviz.model.gaussian import Gaussian
from nbviz.model.kde import KDE
from nbviz.model.model import Model, fit
from nbviz.model.stated import given
from nbviz.model.words import Words
from nbviz.model.working import Term

__all__ = [
    "KDE",
    "Categorical",
    "Counts",
    "DataError",
    "Explanation",
    "Gaussian",
    "Model",
    "Note",
    "Term",
    "Words",
    "bayes",
    "fit",
    "given",
]
