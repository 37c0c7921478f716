"""Draw the training set, and watch the model follow."""

from collections.abc import Mapping
from functools import partial

from nbviz.datasets import drawing
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.drawing import AXES, CLASSES, DRAWING, MOST_POINTS, POINTS, SHAPE, SHAPES
from nbviz.export.code import Recipe
from nbviz.figures import maps, theme
from nbviz.lessons.sandbox import words
from nbviz.lessons.sandbox.learnt import MODELS, Learnt
from nbviz.lessons.shared.lesson import Block, Lesson, Question, Working
from nbviz.model import Model
from nbviz.stage import panels, sketch
from nbviz.stage.controls import Control, FixedPrior, Pick, Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Layer, Live, Panel, Part, Plot, Scene
from nbviz.stage.view import CASE, MODES, Changes, View

MODEL = Pick(key="model", label="Model", default="naive", titles=MODELS)
START = {"x": 0.2, "y": 0.5}
TEST = [
    Slider(
        key=f"test.{axis}",
        name=axis,
        label=f"Test point’s {axis}",
        default=START[axis],
        grid=grid,
        limits=(grid.low, grid.high),
    )
    for axis, grid in AXES.items()
]


class Sandbox(Part):
    shapes: Mapping[str, str]
    controls: list[Control]


class Sketch(Plot):
    most: int = MOST_POINTS


class Marks(Layer):
    contours: list[tuple[float, float]]


class Story(Panel):
    of: Mapping[str, str]


def lesson(_: Dataset, view: View) -> Lesson:
    options = Options(view)
    if view.query.get("data") == [DRAWING]:
        options.items.append("Every other lesson now learns from this drawing.")
    else:
        options.button("Use this drawing in every lesson", _use_as_data)
    learnt, case = Learnt(drawing.read(sketch.text(view)), MODEL.read(view).value), _case(view)
    explanation, given = learnt.explain(case), words.given(case)
    prompt = "Which class is the most probable at the test point, where the dashed lines cross?"
    question = Question.of_class(prompt, explanation, given)
    model, counts, recipe = learnt.model, learnt.counts, None
    if isinstance(model, Model) and learnt.kind == "naive":
        recipe = partial(Recipe, learnt.rows, "class", model.features, "empirical", case)
    conclusion: list[Block] = [
        [*learnt.notes()],
        words.MODELS[learnt.kind],
        Working(explanation, words.observation, recipe),
        {"What the model has learnt": partial(words.fitted_table, model, counts)} if model else {},
    ]
    takeaway = words.takeaway(learnt, explanation, given)
    return Lesson(options, partial(_scene, view), question, takeaway, conclusion, [words.HOW])


def _case(view: View) -> dict[str, float]:
    return {slider.name: slider.read(view).value for slider in TEST}


def _use_as_data(view: View) -> Changes:
    """It drops the choices for the last data set, and makes the test point the test case."""
    kept = {POINTS, SHAPE, MODEL.key, *(slider.key for slider in TEST), *MODES}
    case = {CASE + axis: f"{x:g}" for axis, x in _case(view).items()}
    return dict.fromkeys(view.query.keys() - kept) | case | {"data": DRAWING}


def _scene(view: View) -> Scene:
    """It is the same for every drawing, so a change to one costs only a new conclusion."""
    (shape, points), model = sketch.controls(view), MODEL.read(view)
    x, y = test = [slider.read(view) for slider in TEST]
    across, up = (theme.axis(n, g.low, g.high, showgrid=False, dtick=1) for n, g in AXES.items())
    picture = Sketch.of(
        theme.figure([], xaxis=across, yaxis=up | {"tickvals": [0, 1, 2]}),
        "The points that are drawn, with each class’s ovals and the regions where it wins",
        Layer(type="shading", legend=[theme.WRONG_VERDICT], reveals=True),
        Marks(list(maps.CONTOURS.items())),
    )
    score = panels.Readout.of(
        "The score on the points that are drawn",
        ("Points it gets right", Live("score"), ""),
        ("Accuracy", Live("accuracy"), "percent"),
    )
    return Scene(
        CLASSES,
        [picture],
        controls=[model, shape, *test],
        prior=FixedPrior.of({"A": 1, "B": 1, "C": 0}, "prior").read(view),  # until there are points
        factors=[
            Factor("Point’s x", x, log=Live("x"), per=""),
            Factor("Point’s y", y, log=Live("y"), per=""),
            Factor("Point’s x and y together", log=Live("both"), per=""),
        ],
        aside=[score, Story(words.SHAPES, alt="What this shape shows", reveals=True)],
        heading="Posterior at the test point",
        live=Sandbox(SHAPES, [shape, points, model, *test]),
    )
