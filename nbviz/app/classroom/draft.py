"""What the step editor holds while it is open, and its boxes for all but the question."""

import re
from dataclasses import dataclass, field
from typing import Any

import msgspec
import streamlit as st

from nbviz.classroom import focus
from nbviz.classroom.classes import LONGEST_TEXT, MOST_MINUTES, OwnStep
from nbviz.lessons.shared.lesson import Lesson
from nbviz.text import escape, formatting


class Draft(msgspec.Struct, frozen=True):
    """The open editor. The browser keeps a copy, with what is typed, for a new session."""

    id: str
    """It names the boxes, so that nothing typed in one dialog turns up in the next."""
    code: str
    link: str
    title: str
    step: str = ""
    """The step to edit or, when `adding`, the one that is open."""
    adding: bool = False
    refusal: str = ""
    typed: dict[str, str] = {}
    """By box, if it came back from the browser."""

    def box_name(self, name: str, step: OwnStep) -> str:
        """A new step, and the one that it might replace, have boxes of their own."""
        return name + step.name if self.adding else name

    def box(self, name: str, step: OwnStep, usual: str) -> dict[str, Any]:
        name = self.box_name(name, step)
        return {"value": self.typed.get(name, usual), "key": f"draft-{self.id}-{name}"}


@dataclass
class Boxes:
    """Each method draws some, and gives the step's fields as they now have them."""

    step: OwnStep
    draft: Draft
    chosen: dict[str, str] = field(default_factory=dict)
    """What was not typed, for the browser to keep too."""

    def words(self) -> dict[str, Any]:
        step, box = self.step, self.draft.box
        with st.container(horizontal=True):
            title = st.text_input("Title", **box("title", step, step.title))
            usual = box("minutes", step, str(step.minutes))
            was = (
                min(int(usual["value"]), MOST_MINUTES)
                if re.fullmatch("[0-9]{1,9}", usual["value"])
                else 0
            )
            minutes = st.number_input("Minutes", 0, MOST_MINUTES, was, key=usual["key"], width=90)
        words = st.text_area(
            "Your words, for the students", height=120, **box("words", step, step.words)
        )
        label = r"Formatting: \*emphasis\*, lists, \[links\](address) and \$maths\$"
        if formatted := self._switch("formatted", label, step.formatted):
            with st.container(border=True, key="preview"):
                st.caption("Preview")
                st.markdown(formatting.markdown(words[:LONGEST_TEXT]))
        with st.expander("Notes, for you alone"):
            notes = st.text_area(
                "Notes", label_visibility="collapsed", **box("notes", step, step.notes)
            )
        texts = {"title": title.strip(), "words": words.strip(), "notes": notes.strip()}
        return {**texts, "minutes": minutes, "formatted": formatted}

    def panels(self, lesson: Lesson | None, *, asks: bool) -> dict[str, Any]:
        if not lesson:
            return {"shows": None, "look": False}
        titles, step = focus.parts(lesson), self.step
        same_page = step.link.partition("?")[0] == self.draft.link.partition("?")[0]
        keeps = step.shows is not None and (
            step.link == self.draft.link or (same_page and step.shows)
        )
        box = self.draft.box("shows", step, " ".join(step.shows or () if keeps else titles))
        shown = st.pills(
            "What shows. With nothing, the step is words alone",
            [*titles],
            selection_mode="multi",
            wrap=True,
            default=[key for key in box["value"].split() if key in titles],
            format_func=lambda key: escape.markdown(titles[key]),
            key=box["key"],
        )
        self.chosen[self.draft.box_name("shows", step)] = " ".join(shown)
        look = asks and self._switch("look", "The picture stays while the room guesses", step.look)
        shows = None if len(shown) == len(titles) else tuple(key for key in titles if key in shown)
        return {"shows": shows, "look": look}

    def _switch(self, name: str, label: str, usual: bool) -> bool:
        box = self.draft.box(name, self.step, "on" * usual)
        on = st.toggle(label, bool(box["value"]), key=box["key"])
        self.chosen[self.draft.box_name(name, self.step)] = "on" * on
        return on
