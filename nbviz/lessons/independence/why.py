"""Why be naive: without the assumption, each further feature doubles the numbers to estimate."""

from collections.abc import Callable, Sequence
from functools import partial

from nbviz.datasets.dataset import Dataset
from nbviz.evaluation import parameters
from nbviz.lessons.shared.lesson import Block, FigureDownloads, Lesson, Question, looked_up
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Panel, Scene
from nbviz.text import escape, sentences

MOST = 30
FEATURES = Slider.counting("n", "Yes-or-no features, n", MOST, default=4)

Counter = Callable[[int, Sequence[int]], list[int]]


class Network(Panel):
    name: str
    needs: Lookup
    total: Lookup
    chained: bool


def lesson(data: Dataset, options: Options) -> Lesson:
    features = FEATURES.read(options.view)
    question = Question.of_choice(
        f"With two classes and {MOST} yes-or-no features, how many numbers does a model need if "
        "it assumes nothing?",
        _takeaway(MOST),
        ["Dozens", "Thousands", "Millions", "Billions"],
        "Billions",
    )
    takeaway, scene = looked_up(features, _takeaway), partial(_scene, data, features)
    more: list[Block] = [FOLDS, FigureDownloads()]
    return Lesson(options, scene, question, takeaway, [_prose(data)], more)


def _needs(count: Counter, n: float) -> list[int]:
    return count(2, [2] * int(n))


def _total(count: Counter, n: float) -> str:
    return f"{sum(_needs(count, n)):,}"


def _takeaway(n: float) -> str:
    naive, full = (_total(count, n) for count in (parameters.naive, parameters.full))
    return (
        f"With {n:.0f} yes-or-no feature{'s' * (n > 1)}, the full table needs "
        f"**{full}** numbers and naive Bayes **{naive}**."
    )


def _prose(data: Dataset) -> str:
    rows = len(data.rows)
    beyond = next(n for n in range(1, 64) if sum(_needs(parameters.full, n)) > rows)
    return (
        "An arrow means “depends on”. A feature needs one number, its chance of a yes, for each "
        "combination of what points to it; the chance of a no follows. The class needs one, its "
        "prior. The **full table** assumes nothing, so each feature depends on all the earlier "
        "ones and needs twice as many as the last. Every number must be estimated from the data, "
        f"and at $n = {beyond}$ the full table already has more of them than your "
        f"{escape.markdown(sentences.counted(rows, data))}."
    )


def _scene(data: Dataset, features: Slider) -> Scene:
    def network(name: str, count: Counter, shape: str, chained: bool) -> Panel:
        def written(n: float) -> str:
            parts = [f"{each:,}" for each in _needs(count, n)]
            shown = parts if len(parts) <= 6 else [*parts[:4], "…", parts[-1]]
            return f"{' + '.join(shown)} = {_total(count, n)}"

        alt = f"{name}: the class has an arrow to each feature, {shape}"
        needs = Lookup.frames(features, lambda n: [f"{x:,}" for x in _needs(count, n)])
        total = Lookup.frames(features, written)
        return Network(name, needs, total, chained, alt=alt, reveals=chained)

    picture = [
        network("Naive Bayes", parameters.naive, "and there are no others", False),
        network("Full table", parameters.full, "and each feature to every later one", True),
    ]
    readout = panels.Readout.of(
        "How many numbers each model needs",
        ("Naive Bayes", Lookup.frames(features, partial(_total, parameters.naive)), ""),
        ("Full table", Lookup.frames(features, partial(_total, parameters.full)), ""),
        caption="Numbers to estimate, for two classes",
    )
    picture[0].caption = "A circle is a feature. Each node says how many numbers it needs."
    return Scene(data.classes, picture, [features], aside=[readout])


FOLDS = {
    "The count in symbols": r"""
With $n$ yes-or-no features there are $2^n$ combinations. The full table has a share for each, in
each of the two classes. A class’s shares add up to 1, so the last follows from the rest; and so
does the second class’s prior. Naive Bayes needs only one share for each feature in each class.

$$
\begin{aligned}
\text{full table} &: 2(2^n - 1) + 1 \\
\text{naive Bayes} &: 2n + 1
\end{aligned}
$$

With $C$ classes and $K$ values for each feature, these become $C(K^n - 1) + C - 1$ and
$Cn(K - 1) + C - 1$.
""",
}
