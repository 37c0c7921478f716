"""Any mix of features and families, added one at a time."""

import streamlit as st

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import classify
from nbviz.lessons.classifier import Classifier, smoothing_slider
from nbviz.model import Categorical
from nbviz.model.cut import Cut

VIEWS = {"steps": "Step by step", "pulls": "Pulls", "software": "Other software"}

data = shell.start("classify")

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS)


def mix() -> None:
    usual = [data.columns[data.split], *data.lead] if data.split else data.lead
    usual = list(data.columns.values()) if len(data.columns) <= 3 else usual
    with bar:
        columns = options.columns("use", "Features", list(data.columns.values()), usual, most=20)
        with st.popover("Families" if view == "steps" else "Classes and families"):
            rivals = options.rivals(data) if view == "pulls" else None
            names = [
                options.menu(
                    f"as.{c.name}",
                    c.label,
                    classify.families_for(c),
                    "cut" if c.name == data.split else None,
                )
                for c in columns
            ]
    features = tuple(
        (c.name, classify.family(data, c, n)) for c, n in zip(columns, names, strict=True)
    )
    counts = any(isinstance(family, Categorical | Cut) for _, family in features)
    classifier = Classifier(data, features, smoothing_slider() if counts else None)

    def conclude() -> None:
        if rivals:
            blocks.takeaway(classify.pulls_conclusion(classifier, *rivals))
            blocks.prose(
                "In logs, multiplying becomes adding: posterior log-odds = prior log-odds + each "
                "feature’s pull, the log of its likelihood ratio. The evidence cancels."
            )
        else:
            blocks.takeaway(classify.steps_conclusion(classifier))
            blocks.prose(
                "Each posterior is the prior for the next feature, which is right only if the "
                "features are independent given the class. The order changes the journey and "
                "never the end, since it is all one product."
            )
        blocks.worked(classifier)

    scene = classify.pulls(classifier, *rivals) if rivals else classify.steps(classifier)
    lesson.teach(scene, ask.verdict(classifier), conclude)


def software() -> None:
    shell.require(data, 1, "numeric")
    measurements = data.of_kind("numeric")
    with bar:
        columns = options.columns("measure", "Features", measurements, measurements[:2], most=20)
    here = classify.Software(data, data.features(columns))

    def conclude() -> None:
        blocks.takeaway(classify.software_conclusion(here))
        blocks.prose(
            "**Why does my software say something else?** Rounding a mean or an sd moves the third "
            "figure or so. R’s e1071 counts every labelled row in the prior, measured or not. "
            "scikit-learn divides the variance by $n$, the maximum-likelihood estimate, where the "
            "others use the unbiased $n - 1$. It also adds a billionth of the largest variance to "
            "all of them, which is left out here and matters only when units differ hugely. "
            "Under Take it away, the R and scikit-learn scripts each print their own row."
        )
        blocks.worked(here)

    lesson.teach(classify.software(here), ask.verdict(here), conclude)


if view == "software":
    software()
else:
    mix()
shell.finish()
