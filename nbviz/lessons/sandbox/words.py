"""What the sandbox says."""

from nbviz.evaluation import FullGaussian
from nbviz.lessons.sandbox.learnt import Learnt
from nbviz.model import Explanation, Model, Term
from nbviz.text import numbers, sentences

SHAPES = {
    "blobs": "Round clouds are just what naive Bayes expects.",
    "outlier": "One far point widens the whole of class A. Erase it, and see.",
    "diagonal": "Upright ovals overlap here. Tilted ones, with a full covariance, do not.",
    "ring": "The means are alike, but the variances differ, and that is enough.",
    "xor": "Neither x nor y says anything alone, so every naive posterior is exactly 1/2.",
}
MODELS = {
    "naive": "For each class, naive Bayes learns a mean and a variance of x, and of y. Its ovals "
    "hold 50% and 95% of each class’s density, and are always upright.",
    "shared": "With a **shared variance**, all classes have one variance of x and one of y. Their "
    "ovals are alike, and the borders between them are straight.",
    "full": "With a **full covariance**, each class also learns how x and y rise together, so its "
    "ovals tilt. This is no longer naive: x and y have one likelihood between them.",
}
HOW = {
    "How to draw": """
- **Draw** adds a point of the chosen class, or drags one that is there. **Spray** adds many,
  **Erase** removes them, and **Test** only moves the test point.
- The test point follows your pointer, so the Bayes table is always for the place that you touch.
- By keyboard, go to the picture and move the test point with the arrow keys; Shift moves it
  further. Enter uses the tool there. On a point, Draw picks it up, and Enter puts it down again.
  Ctrl+Z or ⌘Z undoes.
- **Copy link** carries the drawing.
"""
}


def given(case: dict[str, float]) -> str:
    return "At " + " and ".join(f"{axis} = {numbers.value(x)}" for axis, x in case.items())


def observation(term: Term) -> str:
    together = isinstance(term.column, tuple)
    pairs = zip(term.column, term.value, strict=True) if together else [(term.column, term.value)]
    return " and ".join(f"{axis} = {numbers.value(x)}" for axis, x in pairs)


def takeaway(learnt: Learnt, explanation: Explanation, given: str) -> str:
    if not learnt.counts:
        return "With no points there is nothing to learn from. Draw some of two classes."
    if learnt.model is None:
        return f"Only {sentences.winners(explanation)} has points, so it wins everywhere."
    score = sentences.bold(f"{learnt.right} of the {len(learnt.rows)}")
    return f"The model gets {score} points right. {given}, {sentences.verdict(explanation)}."


def fitted_table(model: Model | FullGaussian, counts: dict[str, int]) -> str:
    facts = {"Points": {label: str(n) for label, n in counts.items()}}
    naive = model.naive if isinstance(model, FullGaussian) else model
    for axis, likelihood in naive.likelihoods.items():
        curves = likelihood.working.items()
        facts[f"Mean of {axis}"] = {c: numbers.fixed(curve.mean, 4) for c, curve in curves}
        facts[f"SD of {axis}"] = {c: numbers.fixed(curve.sd, 4) for c, curve in curves}
    if isinstance(model, FullGaussian) and len(model.columns) == 2:
        facts["Correlation"] = {c: numbers.fixed(r[0, 1], 4) for c, r in model.correlation.items()}
    rows = [[name, *cells.values()] for name, cells in facts.items()]
    lines = [["Class", *counts], ["---", *("--:" for _ in counts)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
