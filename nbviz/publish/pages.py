"""A step as a page: its words, its question, and the views that were worked out for it."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct, field

from nbviz.classroom import polls
from nbviz.classroom.classes import Poll
from nbviz.classroom.focus import asking, focused
from nbviz.classroom.steps import VIEWS, Step
from nbviz.datasets.bundled import bundled
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared.lesson import Lesson, Mark
from nbviz.model import Words
from nbviz.model.categorical import log_shares
from nbviz.publish import questions, views
from nbviz.publish.views import View
from nbviz.stage.controls import LONGEST_TEXT, Control, Text
from nbviz.stage.options import Option
from nbviz.stage.view import Changes, changed
from nbviz.stage.view import View as Address
from nbviz.text import escape, formatting

WORDS_ADDED = 3
MESSAGES = "Typing a message needs the app. Here, choose one that was worked out beforehand."
NEEDS_THE_APP = "The rest of this step needs the app."
NO_MENUS = "This lesson’s menus need the app."


class Prediction(Struct):
    """With no choices, the guess is a percentage."""

    choices: Sequence[str]
    marks: Sequence[Mark]
    right: str
    """Empty if there is no right answer."""
    answer: str
    """HTML."""
    view: View | None
    """What shows meanwhile."""


class Page(Struct):
    """It has nothing of a step that is for the lecturer alone."""

    title: str
    says: str = ""
    """HTML, as is `closing`."""
    question: str = ""
    closing: str = ""
    views: Sequence[View] = ()
    """The step opens on the first."""
    remark: str = ""
    """What it cannot do here."""
    prediction: Prediction | None = None
    task: str = ""
    """What is said once its goal is reached."""
    exercises: Sequence[questions.Exercise] = ()
    settings: str = ""
    id: str = ""
    """What its progress is kept under, if not its name."""
    credits: list[str] = field(default_factory=list)


def words_of(step: Step, poll: Poll | None = None) -> Page:
    says, closing = map(formatting.html, (step.says, step.closing))
    return Page(step.title, says, poll.prompt if poll else step.question, closing)


def page(step: Step, data: Dataset | None, poll: Poll | None = None) -> Page:
    """`poll` is a class's own. Our steps have their questions in them."""
    found = words_of(step, poll)
    lesson = data and not step.is_words_alone and _lesson(step, data, {})
    answer = escape.markdown(poll.answer) if poll else step.answer
    if not poll and (step.choices or step.chance):
        poll = polls.copied(step).poll
    hidden = None
    if data and lesson:
        scene = views.finished_scene(lesson)
        found.views, found.settings = [views.of_a_lesson(lesson, scene)], views.settings(scene)
        found.task, found.credits = step.answer if step.goal else "", [scene.credit or data.credit]
        _add_other_views(found, step, data, lesson, scene.controls)
        if poll:
            hidden = views.of_a_scene(asking(scene, step))
            hidden.above = found.views[0].above
    elif data and step.route == "practice":
        found.exercises = questions.pool(step, data)
    if not (found.views or found.exercises or step.is_words_alone):
        found.remark = NEEDS_THE_APP
    if poll:
        right = " or ".join(polls.shown(mark.guess) for mark in poll.marks if not mark.mistake)
        found.prediction = Prediction(
            poll.choices, poll.marks, right, formatting.html(answer), hidden
        )
    return found


def _lesson(step: Step, data: Dataset, changes: Changes) -> Lesson | None:
    lesson = polls.lesson_at(step.route, changed(step.params, changes), data)
    return lesson and focused(lesson, step)


def _add_other_views(
    found: Page, step: Step, data: Dataset, lesson: Lesson, controls: Sequence[Control]
) -> None:
    """In place of a text box, some other texts. A core view has its first row of tabs."""
    others: dict[str, Changes] = {}
    first, tabs = found.views[0], [x for x in lesson.options.items if isinstance(x, Option)]
    if text := next((control for control in controls if isinstance(control, Text)), None):
        first.label, found.remark = "As it is", MESSAGES
        longer = {f"With “{added}”": f"{text.value} {added}" for added in _telling(text, data)}
        others = {label: {text.key: x} for label, x in longer.items() if len(x) <= LONGEST_TEXT}
    elif step.part.path == VIEWS and tabs and tabs[0].widget == "tabs":
        row, first.label = tabs[0], tabs[0].titles[tabs[0].value]
        rest = {title: value for value, title in row.titles.items() if value != row.value}
        others = {title: row.edit(Address(step.params), value) for title, value in rest.items()}
    elif any(not isinstance(item, str) for item in lesson.options.items):
        found.remark = NO_MENUS
    for label, changes in others.items():
        if other := _lesson(step, data, changes):
            view = views.of_a_lesson(other, views.finished_scene(other))
            view.label, found.views = label, [*found.views, view]


def _telling(text: Control, data: Dataset) -> Iterator[str]:
    """Up to three of the words that tell most, for each of two classes."""
    corpus = data if text.name in data.columns and data.of_kind("text") else bundled("messages")
    (words,) = corpus.model(((text.name, Words()),)).likelihoods.values()
    logs = log_shares(words.counts, np.array(words.totals), words.alpha, words.outcomes)
    for label in dict.fromkeys([corpus.rarest, corpus.commonest]):
        k = corpus.classes.index(label)
        pulls = (logs[k] - np.delete(logs, k, axis=0).max(axis=0)).round(9)
        best = [words.vocabulary[j] for j in np.argsort(-pulls, kind="stable")[:WORDS_ADDED]]
        yield from (" ".join(best[:n]) for n in range(1, len(best) + 1))
