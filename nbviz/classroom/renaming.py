"""Giving a class's table other names, and the same to all that nbviz wrote for its steps."""

from collections.abc import Callable
from dataclasses import replace

from nbviz.classroom import lecture, polls
from nbviz.classroom.classes import TABLE, Class, OwnStep, Poll
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.names import Names, columns_of, named


def renaming(room: Class, old: Dataset, changes: Names) -> Callable[[Class], Class]:
    """An edit for the store. The slow work is done first, so that it holds up no one's guess.

    Words that are still as nbviz wrote them are written again. The lecturer's own stay as they are,
    but for choices that are all labels of one column.
    """
    new = named(old, {**old.names, **changes})
    texts: dict[tuple[str, str], str] = {}
    asked: dict[str, list[tuple[Poll | None, Poll | None]]] = {}
    for before, after in zip(lecture.ready(old), lecture.ready(new), strict=True):
        texts |= {
            (before.link, before.words): after.words,
            (before.link, before.notes): after.notes,
        }
        asked.setdefault(before.link, []).append((before.poll, after.poll))
    for own, step in zip(room.steps, room.path(), strict=True):
        if step.params.get("data", [TABLE]) == [TABLE]:
            pages = [polls.of_the_page(step.route, step.params, d) for d in (old, new) if own.poll]
            asked.setdefault(own.link, []).extend([(pages[0], pages[1])] if pages else [])

    def renamed(step: OwnStep) -> OwnStep:
        if step.link not in asked:  # it is about other data
            return step
        words, notes = (texts.get((step.link, text), text) for text in (step.words, step.notes))
        poll = step.poll and _poll(step.poll, asked[step.link], old, new)
        return replace(step, words=words, notes=notes, poll=poll)

    return lambda now: replace(now, names=(*new.names.items(),), steps=(*map(renamed, now.steps),))


def _poll(
    poll: Poll, known: list[tuple[Poll | None, Poll | None]], old: Dataset, new: Dataset
) -> Poll:
    """Its choices keep their places, since that is how guesses are stored."""
    names: dict[str | float, str | float] = {}
    for name in (name for name, column in columns_of(old).items() if column.kind == "categorical"):
        if not names and {*poll.choices} <= {*old.categories(name)}:
            names = dict(zip(old.categories(name), new.categories(name), strict=True))
    for before, after in known:
        if before and after:
            if poll.choices == before.choices:
                names = dict(zip(before.choices, after.choices, strict=True))
            prompt = after.prompt if poll.prompt == before.prompt else poll.prompt
            answer = after.answer if poll.answer == before.answer else poll.answer
            poll = replace(poll, prompt=prompt, answer=answer)
    choices = tuple(str(names.get(choice, choice)) for choice in poll.choices)
    marks = tuple(replace(mark, guess=names.get(mark.guess, mark.guess)) for mark in poll.marks)
    return replace(poll, choices=choices, marks=marks)
