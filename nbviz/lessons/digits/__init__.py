"""Handwritten digits: a pad to paint on, each pixel's pull, the model's mistakes and its dreams."""

import math
from dataclasses import replace
from functools import partial

from nbviz.datasets.bundled import DIGITS_CREDIT
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.digits import controls, pictures, words
from nbviz.lessons.digits.case import Case, observation
from nbviz.lessons.digits.reader import CLASSES, dreamt, held_out, real
from nbviz.lessons.shared.lesson import Block, Caption, FigureDownloads, Lesson, Question
from nbviz.model import Explanation
from nbviz.stage import chosen, panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences

VIEWS = {
    "paint": "Paint",
    "pulls": "Pixels that decide",
    "mistakes": "Mistakes",
    "dreams": "Dreams",
}
MOST_PROBABLE = "best"
MORE: list[Block] = [words.FOLDS, Caption(DIGITS_CREDIT)]


def lesson(_: Dataset, view: View) -> Lesson:
    """It has its own data, whichever data set is chosen."""
    options = Options(view)
    views = {"paint": _paint, "pulls": _pulls, "mistakes": _mistakes, "dreams": _dreams}
    return views[options.tabs("view", "View", VIEWS)](options)


def _paint(options: Options) -> Lesson:
    case = Case.of(options.view)

    def scene() -> Scene:
        return case.scene(pictures.PAD, pictures.Chances.of(case.alpha))

    conclusion = [words.PAINT, *case.worked()]
    return Lesson(options, scene, case.question(), case.takeaway(), conclusion, MORE)


def _pulls(options: Options) -> Lesson:
    case, pair = Case.of(options.view), options.group("Classes")
    named = _one_class(pair, "of", "Odds of", None)
    other = _one_class(pair, "against", "against", named)
    explanation = case.explanation
    ranked = sorted(CLASSES, key=lambda c: -explanation.log_joint[c])
    towards = named or next(c for c in ranked if c != other)
    against = other or next(c for c in ranked if c != towards)
    scene = partial(case.scene, pictures.PAD, pictures.PixelPulls(pair=(named, other)))
    takeaway = f"{case.takeaway()} {_strongest(explanation, towards, against)}"
    return Lesson(options, scene, case.question(), takeaway, [words.PULLS, *case.worked()], MORE)


def _one_class(options: Options, key: str, label: str, taken: str | None) -> str | None:
    """None for whichever is the most probable, which changes as the student paints."""
    if taken:
        options.view.exclude(key, taken)
    titles = {MOST_PROBABLE: "The most probable" if key == "of" else "The best of the rest"}
    name = options.menu(key, label, titles | {c: c for c in CLASSES if c != taken})
    return None if name == MOST_PROBABLE else name


def _strongest(explanation: Explanation, towards: str, against: str) -> str:
    names = f"{sentences.bold(towards)} and {sentences.bold(against)}"
    if max(explanation.log_joint[towards], explanation.log_joint[against]) == -math.inf:
        return f"{names} are both ruled out, so there are no odds between them."
    _, pulls = explanation.log_odds(towards, against)
    pull, term = max(zip(pulls, explanation.terms, strict=True), key=lambda pair: abs(pair[0]))
    favoured, other = map(sentences.bold, (towards, against) if pull > 0 else (against, towards))
    effect = (
        f"it rules out {other}"
        if abs(pull) == math.inf
        else f"{escape.markdown(numbers.fixed(abs(pull)))} towards {favoured}"
    )
    return f"Between {names}, the strongest pull is {observation(term)}: {effect}."


def _mistakes(options: Options) -> Lesson:
    case, total = Case.of(options.view), len(held_out())
    right, ((truth, said), times) = case.reader.right, case.reader.commonest_mistake
    share = escape.markdown(numbers.percent(right / total, 1))
    score = (
        f"The model gets **{right} of {total}** right ({share}). In {times} of the rest it takes "
        f"{words.a(truth)} for {words.a(said)}."
    )

    def scene() -> Scene:
        shown = case.scene(pictures.Gallery.of(case.alpha))
        return replace(shown, instead=[pictures.Chances.of(case.alpha)])

    prompt = f"What share of {total} digits that it has never seen will the model get right?"
    takeaway, conclusion = f"{score} {case.takeaway()}", [words.MISTAKES, *case.worked()]
    question = Question.of_share(prompt, score, right / total)
    return Lesson(options, scene, question, takeaway, conclusion, MORE)


def _dreams(options: Options) -> Lesson:
    alpha = chosen.smoothing_ladder(options.view, controls.ALPHAS)
    seed = options.seed(most=9999)

    def scene() -> Scene:
        lines = Lookup.frames(alpha, lambda a: dreamt(a, seed).lines)
        picture = [
            pictures.Chances.of(alpha),
            pictures.Sheet.of(real().lines, "Real digits"),
            pictures.Sheet.of(lines, "Digits that the model dreams up", reveals=True),
        ]
        specks = panels.Readout.of(
            "The mean number of specks in a digit",
            ("Specks in a real digit", real().specks, "fixed"),
            ("Specks in a dream", Lookup.frames(alpha, lambda a: dreamt(a, seed).specks), "fixed"),
        )
        return Scene(
            CLASSES, picture, [alpha], looks=pictures.LOOKS, aside=[specks], credit=DIGITS_CREDIT
        )

    specks = [sheet.specks for sheet in (dreamt(alpha.value, seed), real())]
    theirs, ours = map(numbers.fixed, specks)
    takeaway = (
        f"On average a dream has **{theirs}** specks and a real digit **{ours}**, because the "
        "model draws each pixel on its own: that is the naive assumption, made visible."
    )
    prompt = "The model can invent digits. Beside real ones, how will they look?"
    looks = ["Smoother", "The same", "More speckled"]
    truth = looks[1 if theirs == ours else 2 * (specks[0] > specks[1])]
    question = Question.of_choice(prompt, takeaway, looks, truth)
    return Lesson(options, scene, question, takeaway, [words.DREAMS, FigureDownloads()], MORE)
