"""One measurement: histogram, KDE and Gaussian; curves weighted by the prior; density and area."""

import streamlit as st

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import densities
from nbviz.lessons.classifier import Classifier
from nbviz.model import KDE, Gaussian
from nbviz.text import estimates, working

VIEWS = {"curves": "Likelihoods", "weighted": "× prior", "window": "Height and area"}
FAMILIES = {"gaussian": "Gaussian", "kde": "KDE"}

original = data = shell.start("densities")
shell.require(data, 1, "numeric")

with options.row():
    column = options.column("by", "Of", data.of_kind("numeric"), clears=["width"])
    view = options.tabs("view", "View", VIEWS)
    smooth = options.tabs("family", "Family", FAMILIES) == "kde"
    with st.popover("Show"):
        other = "The Gaussian, dashed" if smooth else "The KDE, dashed"
        layers = {"histogram": "Histograms", "other": other, "pooled": "All classes pooled, dashed"}
        extras = options.ticks("show", layers, ["histogram"] if view == "curves" else [])
        label = options.focus(data, "Shade") if view == "window" else data.rarest
    if view == "window" and options.switch("larger", f"In {column.larger.unit}"):
        data = data.in_larger_unit(column.name)
        column = data.columns[column.name]

classifier = Classifier(data, ((column.name, KDE() if smooth else Gaussian()),))
width = densities.width_slider(original, column)


def conclude() -> None:
    if view == "window":
        blocks.takeaway(densities.window_conclusion(classifier, width, label))
    else:
        blocks.takeaway(classifier.conclusion())
    if view == "curves":
        blocks.prose(densities.heights(classifier))
    if view == "weighted":
        blocks.prose(
            "Each solid curve is a dotted likelihood times its prior. The dashed line is their "
            "sum, the evidence, and each class’s share of that sum is its posterior."
        )
    blocks.worked(classifier)


if view == "window":
    scene = densities.window_scene(classifier, extras, width, label)
else:
    scene = densities.scene(classifier, extras, weighted=view == "weighted")
lesson.teach(scene, ask.verdict(classifier), conclude)

blocks.opened(
    "How the mean and variance are worked out",
    "estimates",
    lambda: st.markdown(
        "The variance $s^2$ divides by $n - 1$. This is **Bessel’s correction**: deviations from "
        "the sample’s own mean come out a little small, and it makes $s^2$ unbiased. The "
        "maximum-likelihood estimate divides by $n$ instead, and $s$ itself is still slightly "
        "biased.\n\n" + working.markdown(estimates.mean_and_variance(data, column))
    ),
)
blocks.fold(
    "A density is not a probability",
    r"""
The likelihood of a measurement is the **height** of the class’s curve there, and not the area of a
tail. For a Gaussian with mean $\mu$ and standard deviation $\sigma$:

$$
f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\!\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)
$$

A height is probability *per unit*, so it can exceed 1, and it changes with the unit. A change of
unit multiplies every class’s height by the same number, which cancels. The posterior is a
probability, since classes are discrete.
""",
)
blocks.fold(
    "Gaussian or KDE?",
    """
A Gaussian is a modelling choice, to be checked against the histogram. The central limit theorem is
about sums and means, and does not make a measurement Gaussian.

A **kernel density estimate** (KDE) puts a narrow bell curve on every value and averages them. It
can follow a skewed or two-humped class, but it needs more rows, and its tails rest on a few.
""",
)
shell.finish()
